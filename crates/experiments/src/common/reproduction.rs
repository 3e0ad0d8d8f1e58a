//! Sets a reproduced result against the one that was shared.

use std::fmt;

use goodhart_link::Key;

use crate::common::result::ENGINE_CHANGES;
use crate::scores::entry::Entry;
use crate::{Device, Finding, Twins};

/// Something that the two runs did not have in common.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    Setting { key: Key, was: String, now: String },
    Device { was: Device, now: Device },
    Data { was: String, now: String },
    Engine { was: u32, now: u32 },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { key, was, now } => write!(f, "The setting “{}” was {was} and is now {now}.", key.id),
            Self::Device { was, now } => write!(f, "The device was {} and is now {}.", was.name(), now.name()),
            Self::Data { was, now } => write!(f, "The data was “{was}” and is now “{now}”."),
            Self::Engine { was, now } => {
                write!(f, "The engine was version {was} and is now version {now}.")?;
                let since = ENGINE_CHANGES
                    .iter()
                    .skip((*was as usize).saturating_sub(1))
                    .take(now.saturating_sub(*was) as usize);
                since.into_iter().try_for_each(|change| write!(f, " {change}"))
            }
        }
    }
}

/// How a reproduction went.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    /// The final scores are equal.
    pub same_scores: bool,
    /// So is every other number: each loss, checkpoint and baseline, and the model's size.
    pub identical: bool,
    /// What could explain a difference.
    pub changes: Vec<Change>,
}

impl Comparison {
    /// Compares the `shared` result with the one computed `here`.
    pub fn new(shared: &Finding, here: &Finding) -> Self {
        // The device asked for does not matter, only the one used.
        let settings = shared.settings().binding().filter_map(|(key, was)| {
            let now = here.settings().get(key);
            (was != now).then(|| Change::Setting { key, was: was.into(), now: now.into() })
        });
        let [(old_data, old_engine), (data, engine)] = [shared, here].map(Finding::versions);
        let others = [
            (shared.device() != here.device()).then(|| Change::Device { was: shared.device(), now: here.device() }),
            (old_data != data).then(|| Change::Data { was: old_data.into(), now: data.into() }),
            (old_engine != engine).then_some(Change::Engine { was: old_engine, now: engine }),
        ];
        let (same_scores, identical) = match (shared, here) {
            (Finding::Run(a), Finding::Run(b)) => (
                a.scores() == b.scores(),
                (&a.curve, a.baselines, a.parameters) == (&b.curve, b.baselines, b.parameters)
                    // An older result has no twins.
                    && (a.twins == b.twins || a.twins == Twins::default()),
            ),
            (Finding::Study(a), Finding::Study(b)) => {
                let pairs = || a.trials.iter().flatten().zip(b.trials.iter().flatten());
                let same = pairs().all(|(a, b)| {
                    a.grades == b.grades && a.entries.iter().map(Entry::stored).eq(b.entries.iter().map(Entry::stored))
                });
                (same, same && pairs().all(|(a, b)| (a.parameters, a.evidence) == (b.parameters, b.evidence)))
            }
            (Finding::Tune(a), Finding::Tune(b)) => (a.tasks == b.tasks, a.tasks == b.tasks),
            _ => (false, false),
        };
        Self { same_scores, identical, changes: settings.chain(others.into_iter().flatten()).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mode, keys};

    use crate::{Baselines, CheatResult, Checkpoint, Curve, Loss};

    fn result() -> CheatResult {
        let checkpoints = vec![Checkpoint { epoch: 1, scores: Default::default() }];
        CheatResult {
            settings: Mode::Single.defaults(),
            device: Device::Cpu,
            data: "a".into(),
            engine: 1,
            parameters: 10,
            curve: Curve { losses: vec![Loss::new(1.0)], checkpoints },
            baselines: Baselines::default(),
            details: None,
            twins: Default::default(),
        }
    }

    fn compare(here: &CheatResult) -> Comparison {
        Comparison::new(&Finding::Run(result().into()), &Finding::Run(here.clone().into()))
    }

    #[test]
    fn asking_for_the_device_that_was_used_changes_nothing() {
        let mut here = result();
        here.settings = here.settings.with(keys::DEVICE, "cpu");
        assert_eq!(compare(&here), Comparison { same_scores: true, identical: true, changes: vec![] });
    }

    #[test]
    fn a_different_loss_or_score_is_noticed() {
        let mut here = result();
        here.curve.losses[0] = Loss::new(1.0001);
        let comparison = compare(&here);
        assert!(comparison.same_scores && !comparison.identical);
        here.curve.checkpoints[0].scores.private.points = 1;
        assert!(!compare(&here).same_scores);
    }

    #[test]
    fn whatever_differs_is_named() {
        let mut here = CheatResult { device: Device::WebGpu, data: "b".into(), engine: 2, ..result() };
        here.settings = here.settings.with(keys::SOURCE, "builtin");
        let named: Vec<_> = compare(&here).changes.iter().map(Change::to_string).collect();
        assert_eq!(
            named,
            [
                "The setting “source” was published and is now builtin.",
                "The device was the CPU and is now WebGPU.",
                "The data was “a” and is now “b”.",
                "The engine was version 1 and is now version 2. Version 2 rounds differently, and training magnifies that.",
            ]
        );
    }
}
