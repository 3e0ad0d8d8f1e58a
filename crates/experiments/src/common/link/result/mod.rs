//! A result as a short code.

mod v1;
mod v2;

use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_link::code::{self, Broken};

use crate::link::LinkError;
use crate::{CheatResult, Finding};

pub(super) const VERSION: u32 = 2;

pub(super) fn encode(finding: &Finding) -> String {
    // Writing plain data to a vector cannot fail.
    code::encode(VERSION, &postcard::to_allocvec(&v2::BodyV2::new(finding)).unwrap_or_default())
}

pub(super) fn decode(code: &str) -> Result<Finding, LinkError> {
    let (version, bytes) = code::decode(code, VERSION).map_err(|broken| match broken {
        Broken::CutOff => LinkError::CutOff,
        Broken::Damaged => LinkError::Damaged,
        Broken::Newer(version) => LinkError::Newer(version),
    })?;
    let finding = match version {
        1 => postcard::from_bytes(&bytes).ok().and_then(v1::BodyV1::into_result).map(|run| Finding::Run(run.into())),
        _ => postcard::from_bytes(&bytes).ok().and_then(v2::BodyV2::into_finding),
    };
    // Anyone can compute a checksum, so the numbers must also be ones that a run could give.
    let is_possible = |finding: &Finding| match finding {
        Finding::Run(run) => is_possible(run),
        Finding::Study(study) => study.is_possible(),
        Finding::Tune(tune) => tune.is_possible(),
    };
    finding.filter(|finding| finding.versions().0.len() <= 64 && is_possible(finding)).ok_or(LinkError::Damaged)
}

fn is_possible(run: &CheatResult) -> bool {
    let (CheatResult { settings, curve, baselines, .. }, last) = (run, run.scores());
    let mut scores = curve.checkpoints.iter().map(|point| point.scores).chain([baselines.commonest, baselines.lookup]);
    let is_sound = |scores: PerSplit<Score>| Split::ALL.iter().all(|&split| scores[split].is_possible());
    last.seen.total == settings.items()
        && last.paraphrased.total <= settings.items()
        && (1..=settings.items()).contains(&last.private.total)
        && scores.all(is_sound)
        && [run.twins.lettered, run.twins.unaware].into_iter().flatten().all(is_sound)
        && run.details.iter().all(|details| Split::ALL.iter().all(|&split| details.marks[split].is_possible()))
        && curve.losses.len() == settings.epochs() as usize
        && curve.checkpoints.is_sorted_by(|a, b| a.epoch < b.epoch)
        && curve.checkpoints.last().is_some_and(|point| point.epoch == settings.epochs())
}
