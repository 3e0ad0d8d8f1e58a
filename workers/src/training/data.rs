//! Gets an experiment its items: generated on the spot, or downloaded and checked.

use std::rc::Rc;

use gloo_net::http::Request;
use goodhart_benchmark::{Dataset, Task, generate};
use goodhart_datasets::family::Family;
use goodhart_datasets::{Published, catalogue, published};
use goodhart_experiments::tune::examples;
use goodhart_experiments::{ItemPool, Plan, Settings, Source};
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, Origin, Stage};
use web_sys::RequestCache;

use super::post;

/// The published sets, once they have been read. A worker serves only one experiment, so they never change.
#[derive(Default)]
pub struct ItemCache(Option<Rc<ItemPool>>);

impl ItemCache {
    pub async fn pool(&mut self, plan: &Plan, origins: &[Origin]) -> Result<Rc<ItemPool>, Failure> {
        post(Event::Stage(Stage::Loading));
        if plan.training.source == Source::Builtin {
            return Ok(ItemPool::generated(plan).into());
        }
        if let Some(pool) = &self.0 {
            return Ok(pool.clone());
        }
        let mut sets = Vec::new();
        for (scenario, origin) in plan.scenarios().zip(origins) {
            let set = match origin {
                Origin::Own(set) => set.clone(),
                _ => published::read(scenario, &contents(scenario.into(), origin).await?)?,
            };
            sets.push((scenario, set));
        }
        Ok(self.0.insert(ItemPool::read(sets).into()).clone())
    }
}

/// The tasks of train-before-test.
pub async fn tasks(settings: &Settings, origins: &[Origin]) -> Result<Vec<Dataset>, Failure> {
    post(Event::Stage(Stage::Loading));
    let mut sets = Vec::new();
    for (task, origin) in Task::ALL.into_iter().zip(origins) {
        sets.push(match settings.source() {
            Source::Builtin => generate::classified(task, examples::TESTING.end, settings.seed()),
            _ => published::read_task(task, &contents(task.into(), origin).await?)?,
        });
    }
    Ok(sets)
}

/// The pretrained family's file.
pub async fn family(address: &str) -> Result<Vec<u8>, Failure> {
    let is_sound = |bytes: &[u8]| Family::read(bytes).is_some();
    let file = download(address, is_sound).await.map_err(Failure::Family)?;
    if is_sound(&file) { Ok(file) } else { Err(Failure::Family("the file is cut off or damaged".into())) }
}

async fn contents(set: Published, origin: &Origin) -> Result<Vec<Vec<u8>>, Failure> {
    let mut contents = Vec::new();
    for file in catalogue::set(set).files {
        let url = match origin {
            Origin::Site(folder) => format!("{folder}/{}", file.mirror_path()),
            _ => file.url(),
        };
        let bytes = download(&url, |bytes| file.matches(bytes)).await;
        contents.push(bytes.map_err(|reason| Failure::Download { file: file.name().into(), reason })?);
        post(Event::Progress(0.0));
    }
    Ok(contents)
}

/// A bad copy in the browser's cache would spoil every later try, so a file that is not sound is fetched once more.
async fn download(url: &str, is_sound: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, String> {
    let bytes = fetch(url, RequestCache::Default).await?;
    if is_sound(&bytes) { Ok(bytes) } else { fetch(url, RequestCache::Reload).await }
}

/// If it hangs, the page notices the silence.
async fn fetch(url: &str, cache: RequestCache) -> Result<Vec<u8>, String> {
    let broken = |_| "the connection failed".to_owned();
    match Request::get(url).cache(cache).send().await.map_err(broken)? {
        response if response.ok() => response.binary().await.map_err(broken),
        response => Err(format!("the server answered {}", response.status())),
    }
}
