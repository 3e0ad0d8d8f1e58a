//! Runs a study natively, a model to each core, as a page's workers would.

use goodhart_experiments::keys;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use goodhart_benchmark::{Scenario, Task, generate};
use goodhart_datasets::checkpoint::{Base, hub, shape};
use goodhart_datasets::family::{self, Family};
use goodhart_datasets::{Published, catalogue, published};
use goodhart_experiments::tune::design::TuneResult;
use goodhart_experiments::tune::examples;
use goodhart_experiments::{ItemPool, Mode, Plan, Settings, Source, StudyResult, link};
use goodhart_models::pretrained::Start;
use goodhart_models::{Backend, trial, tune};
use pollster::block_on;

/// The settings of a link's query.
pub fn settings(query: &str) -> Result<Settings> {
    let link = link::read(query, &Mode::all().collect::<Vec<_>>());
    link.result.transpose()?;
    ensure!(link.ignored.is_empty(), "this mode has no setting called {}", link.ignored.join(" or "));
    let (settings, errors) = link.draft.read();
    errors.into_iter().next().map_or(Ok(settings), |error| Err(error.into()))
}

/// Runs the same experiment with each of the `seeds`.
pub fn run(settings: Settings, seeds: &[u32]) -> Result<Vec<StudyResult>> {
    run_some(settings, seeds, |_| true)
}

/// The same, for only the models that are `wanted`.
pub fn run_some(settings: Settings, seeds: &[u32], wanted: fn(&Plan) -> bool) -> Result<Vec<StudyResult>> {
    let published = (settings.source() == Source::Published).then(|| read(&settings)).transpose()?;
    let start = settings.mode.is_pretrained().then(|| open(&settings.base())).transpose()?;
    let studies: Vec<_> = seeds.iter().map(|&seed| StudyResult::new(settings.with(keys::SEED, seed))).collect();
    let jobs = studies.iter().enumerate().flat_map(|(study, StudyResult { settings, .. })| {
        settings
            .plans()
            .into_iter()
            .enumerate()
            .filter(move |it| wanted(&it.1))
            .map(move |(index, plan)| (study, index, plan))
    });
    let (jobs, studies) = (Mutex::new(jobs.collect::<Vec<_>>()), Mutex::new(studies));
    let work = || {
        while let Some((study, index, plan)) = jobs.lock().ok().and_then(|mut jobs| jobs.pop()) {
            let generated = published.is_none().then(|| ItemPool::generated(&plan));
            let pool = published.as_ref().or(generated.as_ref()).context("there are no items")?;
            let trial = match &start {
                Some(start) => block_on(start.run(&plan, pool, &Backend::cpu(), async |_| {}))?.0,
                None => block_on(trial::run(&plan, pool, &Backend::cpu(), async |_| {}))?.0,
            };
            studies.lock().ok().context("a model crashed")?[study].add(index, trial, pool.provenance.clone());
        }
        anyhow::Ok(())
    };
    let cores = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().ok().context("a model crashed")?)
    })?;
    studies.into_inner().ok().context("a model crashed")
}

/// Runs train-before-test with each of the `seeds`.
pub fn tune(settings: Settings, seeds: RangeInclusive<u32>) -> Result<Vec<TuneResult>> {
    let file = std::fs::read(format!("public/{}", family::PATH))?;
    let family = Family::read(&file).context("the family's file is damaged")?;
    let run = |seed| {
        let set = |task: Task| match settings.source() {
            Source::Builtin => Ok(generate::classified(task, examples::TESTING.end, seed)),
            _ => anyhow::Ok(published::read_task(task, &contents(task.into())?)?),
        };
        let sets = Task::ALL.into_iter().map(set).collect::<Result<Vec<_>>>()?;
        let data = (&sets[..], &family, published::tuning_version(&sets, &file));
        Ok(block_on(tune::run(settings.with(keys::SEED, seed), data, &Backend::cpu(), async |_| {}))?)
    };
    seeds.map(run).collect()
}

fn open(base: &Base) -> Result<Start<(String, Vec<u8>)>> {
    if let &Base::Vectors(width) = base {
        return Ok(Start::Vectors(std::fs::read(format!("public/{}", family::PATH))?, width));
    }
    let models = std::env::var_os("GOODHART_MODELS").context("GOODHART_MODELS must name the language models")?;
    let file = |name: &str| Ok((name.into(), std::fs::read(PathBuf::from(&models).join(base.id()).join(name))?));
    let files = hub::FILES.into_iter().map(file).collect::<Result<_>>()?;
    Ok(block_on(Start::language(base, files, shape::MOST_MEGABYTES))?)
}

fn read(settings: &Settings) -> Result<ItemPool> {
    let set = |scenario: Scenario| Ok((scenario, published::read(scenario, &contents(scenario.into())?)?));
    Ok(ItemPool::read(settings.scenarios().into_iter().map(set).collect::<Result<_>>()?))
}

fn contents(set: Published) -> Result<Vec<Vec<u8>>> {
    let mirror =
        PathBuf::from(std::env::var_os("GOODHART_MIRROR").context("GOODHART_MIRROR must name the published sets")?);
    let paths = catalogue::set(set).files.iter().map(|file| mirror.join(file.mirror_path()));
    paths.map(|path| std::fs::read(&path).with_context(|| path.display().to_string())).collect()
}
