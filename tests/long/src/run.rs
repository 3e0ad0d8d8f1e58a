//! Runs a study natively, a model to each core, as a page's workers would.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use goodhart_formats::{catalogue, link, published};
use goodhart_lab::{Backend, trial};
use goodhart_protocol::{CheatSettings, Mode, Source, StudyResult};
use goodhart_study::Library;

/// The settings of a link's query.
pub fn settings(query: &str) -> Result<CheatSettings> {
    let link = link::read_among(query, &Mode::all().collect::<Vec<_>>());
    link.result.transpose()?;
    ensure!(link.ignored.is_empty(), "this mode has no setting called {}", link.ignored.join(" or "));
    let (settings, errors) = link.draft.read();
    errors.into_iter().next().map_or(Ok(settings), |error| Err(error.into()))
}

/// Runs the same experiment with each of the `seeds`.
pub fn run(settings: CheatSettings, seeds: &[u32]) -> Result<Vec<StudyResult>> {
    let published = (settings.source == Source::Published).then(|| read(&settings)).transpose()?;
    let studies: Vec<_> = seeds.iter().map(|&seed| StudyResult::new(CheatSettings { seed, ..settings })).collect();
    let jobs = studies.iter().enumerate().flat_map(|(study, StudyResult { settings, .. })| {
        settings.plans().into_iter().enumerate().map(move |(index, plan)| (study, *settings, index, plan))
    });
    let (jobs, studies) = (Mutex::new(jobs.collect::<Vec<_>>()), Mutex::new(studies));
    let work = || {
        while let Some((study, settings, index, plan)) = jobs.lock().ok().and_then(|mut jobs| jobs.pop()) {
            let generated = published.is_none().then(|| Library::generated(&settings, plan.seed));
            let library = published.as_ref().or(generated.as_ref()).context("there are no items")?;
            let (trial, _) = pollster::block_on(trial::run(settings, &plan, library, &Backend::cpu(), async |_| {}))?;
            studies.lock().ok().context("a model crashed")?[study].add(index, trial, library.provenance.clone());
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

fn read(settings: &CheatSettings) -> Result<Library> {
    let mirror =
        PathBuf::from(std::env::var_os("GOODHART_MIRROR").context("GOODHART_MIRROR must name the published sets")?);
    let mut sets = Vec::new();
    for scenario in settings.scenarios() {
        let paths = catalogue::set(scenario).files.iter().map(|file| mirror.join(file.mirror_path()));
        let contents = paths.map(|path| std::fs::read(&path).with_context(|| path.display().to_string()));
        sets.push((scenario, published::read(scenario, &contents.collect::<Result<Vec<_>>>()?)?));
    }
    Ok(published::library(sets))
}
