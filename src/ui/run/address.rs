//! Where a result goes once it exists: into the address, and among the browser's kept runs.

use goodhart_documents::record::{Kind, Record};

use goodhart_experiments::{Draft, Finding, Transcript, keys, link};
use goodhart_link::code;
use goodhart_protocol::wire;

use crate::platform::site;
use crate::platform::storage::{self, Session};
use crate::routes::{Page, Route};

/// Where a run stands in the address.
#[derive(Clone)]
pub struct Place {
    pub page: Page,
    /// Keys of the page's own, each followed by `&`. They come before the run's.
    pub keys: String,
    /// The page writes its address itself, without the run.
    pub unwritten: bool,
}

impl Place {
    pub const fn on(page: Page) -> Self {
        Self { page, keys: String::new(), unwritten: false }
    }

    pub fn write(&self, query: &str, keep_old: bool) {
        if !self.unwritten {
            self.page.show_address(&format!("{}{query}", self.keys), keep_old);
        }
    }
}

/// A result's link names the source that was really used.
pub fn query(mut draft: Draft, finding: Option<&Finding>) -> String {
    if let Some(finding) = finding {
        draft.form.set(keys::SOURCE, finding.settings().source().into_str());
    }
    link::write(&draft, finding)
}

/// A result that is about to leave the address stays one step Back, unless the new one only carries it further.
pub fn show(place: &Place, draft: Draft, finding: Option<&Finding>) {
    let code = |query: &str| query.rsplit_once("result=").map(|(_, code)| code.to_owned());
    let (old, new) = (Route::current().query, query(draft, finding));
    let leaving =
        link::read(&old, &place.page.modes()).result.and_then(Result::ok).filter(|_| code(&old) != code(&new));
    place.write(&new, leaving.is_some_and(|old| old.is_complete() || finding.is_none()));
}

/// The link to an experiment on the page where it has all its controls.
pub fn in_full(draft: Draft, finding: Option<&Finding>) -> String {
    format!("{}?{}", Page::of(draft.mode).href(), query(draft, finding))
}

/// Fails with the reason why the browser would not keep it.
pub async fn keep(draft: Draft, finding: Finding) -> Result<(), String> {
    let link = in_full(draft, Some(&finding));
    let (name, summary) = finding.caption();
    let id = id(&link);
    storage::add(&(Record { id, kind: Kind::Run, name, summary, saved: String::new() }, link)).await.map(drop)
}

fn id(link: &str) -> String {
    format!("run-{}", goodhart_datasets::short_hash(link.as_bytes()))
}

/// Whether this browser has kept the result as one of its own runs.
pub async fn is_kept(draft: Draft, finding: &Finding) -> bool {
    storage::record(&id(&in_full(draft, Some(finding)))).await.is_ok_and(|record| record.is_some())
}

/// Where a tab has the answers of a result that it computed. Only the build that wrote them can read them.
fn answers_of(draft: Draft, finding: &Finding) -> Session {
    let (link, build) = (query(draft, Some(finding)), site::manifest().build.clone().unwrap_or_default());
    Session(format!("goodhart.answers {build} {}", id(link.rsplit("result=").next().unwrap_or_default())))
}

pub fn remember(draft: Draft, finding: &Finding, transcript: Option<&Transcript>) {
    let place = answers_of(draft, finding);
    if !transcript.is_some_and(|transcript| place.set(&code::encode(1, &wire::encode(transcript)))) {
        place.set("");
    }
}

/// Nothing unless this tab computed the result. Then its answers, if there was room for them.
pub fn recall(draft: Draft, finding: &Finding) -> Option<Option<Transcript>> {
    let (_, bytes) = code::decode(&answers_of(draft, finding).get()?, 1).unwrap_or_default();
    Some(wire::decode(&bytes).ok().map(|(transcript, _)| transcript))
}
