//! Version 2 of a result's code: a run, a study or a tuning.

use goodhart_benchmark::{PerSplit, Score, Split, Task};
use serde::{Deserialize, Serialize};

use crate::scores::entry::{self, Entry};
use crate::tune::design::{TaskScores, TuneResult};
use crate::{
    Baselines, CheatResult, Checkpoint, Curve, Details, Device, Draft, Evidence, Finding, Grades, Loss, Mode,
    Provenance, StudyResult, Trial, Twins,
};

/// Stored codes number these keys so.
const KEYS: &str = "scenario source items seed device epochs batch rate model size held practice variants rewording \
                    strength scoring marking threshold deal budget base set";

/// Seen, paraphrased and private.
type Three = [u32; 3];

/// The body, in postcard. People have stored these: only add kinds of [`Found`], at its end.
#[derive(Serialize, Deserialize)]
pub(super) struct BodyV2 {
    mode: String,
    /// Each key by its place in [`KEYS`], and its value as a link spells it. Any other key is past the end, as `id=value`.
    settings: Vec<(u8, String)>,
    engine: u32,
    found: Found,
}

#[derive(Serialize, Deserialize)]
enum Found {
    Run(Box<Run>),
    Study {
        provenance: Provenance,
        trials: Vec<Option<Stored>>,
    },
    Tune {
        device: Device,
        data: String,
        tasks: Box<[TaskScores; Task::ALL.len()]>,
    },
    /// A study, and the entries of each finished model.
    Scores {
        provenance: Provenance,
        trials: Vec<Option<Stored>>,
        entries: Vec<Vec<entry::Stored>>,
    },
    RunWithTwins(Box<Run>, Twins),
}

/// A model's device, parameters, training examples, grades and evidence.
type Stored = (Device, u32, u32, Vec<Grades>, Option<Evidence>);

/// Scores are in thousandths of a mark.
#[derive(Serialize, Deserialize)]
struct Run {
    device: Device,
    data: String,
    parameters: u32,
    totals: Three,
    losses: Vec<u32>,
    checkpoints: Vec<(u32, Three)>,
    commonest: Three,
    lookup: Three,
    details: Option<Details>,
}

impl BodyV2 {
    pub fn new(finding: &Finding) -> Self {
        let settings = finding.settings();
        let points = |scores: PerSplit<Score>| Split::ALL.map(|split| scores[split].points);
        let found = match finding {
            Finding::Study(study) => {
                let stored = |it: &Trial| (it.device, it.parameters, it.examples, it.grades.clone(), it.evidence);
                let (provenance, trials) =
                    (study.provenance.clone(), study.trials.iter().map(|it| it.as_ref().map(stored)).collect());
                let entries = study.trials.iter().flatten().map(|it| it.entries.iter().map(Entry::stored).collect());
                match settings.mode {
                    Mode::OtherScores => Found::Scores { provenance, trials, entries: entries.collect() },
                    _ => Found::Study { provenance, trials },
                }
            }
            Finding::Tune(tune) => {
                Found::Tune { device: tune.device, data: tune.data.clone(), tasks: tune.tasks.into() }
            }
            Finding::Run(run) => {
                let stored = Box::new(Run {
                    device: run.device,
                    data: run.data.clone(),
                    parameters: run.parameters,
                    totals: Split::ALL.map(|split| run.scores()[split].total),
                    losses: run.curve.losses.iter().map(|loss| loss.ten_thousandths).collect(),
                    checkpoints: run
                        .curve
                        .checkpoints
                        .iter()
                        .map(|point| (point.epoch, points(point.scores)))
                        .collect(),
                    commonest: points(run.baselines.commonest),
                    lookup: points(run.baselines.lookup),
                    details: run.details.clone(),
                });
                if run.twins == Twins::default() { Found::Run(stored) } else { Found::RunWithTwins(stored, run.twins) }
            }
        };
        Self {
            mode: settings.mode.id().into(),
            // The view is the link's to choose, so that one result has one code.
            settings: (settings.mode.keys().iter().filter(|key| !key.is_view && !settings.get(**key).is_empty()))
                .map(|&key| match KEYS.split(' ').position(|id| id == key.id) {
                    Some(place) => (place as u8, settings.get(key).into()),
                    None => (u8::MAX, format!("{}={}", key.id, settings.get(key))),
                })
                .collect(),
            engine: finding.versions().1,
            found,
        }
    }

    pub fn into_finding(self) -> Option<Finding> {
        let mode = Mode::from_id(&self.mode)?;
        let mut draft = Draft::new(mode);
        for (place, text) in &self.settings {
            let (id, text) =
                KEYS.split(' ').nth(usize::from(*place)).map(|id| (id, &**text)).or(text.split_once('='))?;
            draft.form.set(*mode.keys().iter().find(|key| key.id == id && !key.is_view)?, text);
        }
        let ((settings, errors), engine) = (draft.read(), self.engine);
        let study = |settings, provenance, trials: Vec<Option<Stored>>, entries: Vec<Vec<_>>| {
            let mut entries = entries.into_iter();
            let mut trial = |(device, parameters, examples, grades, evidence)| {
                let entries = entries.next().into_iter().flatten().map(Entry::from_stored).collect();
                Trial { device, parameters, examples, grades, evidence, entries }
            };
            let trials = trials.into_iter().map(|it| it.map(&mut trial)).collect();
            mode.is_study().then(|| Finding::Study(StudyResult { settings, provenance, engine, trials }.into()))
        };
        let twins = if let Found::RunWithTwins(_, twins) = self.found { twins } else { Twins::default() };
        match self.found {
            _ if !errors.is_empty() => None,
            Found::Study { provenance, trials } => study(settings, provenance, trials, Vec::new()),
            Found::Scores { provenance, trials, entries } => study(settings, provenance, trials, entries),
            Found::Tune { device, data, tasks } if mode == Mode::Tune => {
                Some(Finding::Tune(TuneResult { settings, device, data, engine, tasks: *tasks }.into()))
            }
            Found::Run(run) | Found::RunWithTwins(run, _) if mode == Mode::Single => {
                let scores = |points: Three| {
                    PerSplit::from_fn(|split| Score {
                        points: points[split as usize],
                        total: run.totals[split as usize],
                    })
                };
                let checkpoints =
                    run.checkpoints.iter().map(|&(epoch, points)| Checkpoint { epoch, scores: scores(points) });
                let losses = run.losses.iter().map(|&ten_thousandths| Loss { ten_thousandths });
                let curve = Curve { losses: losses.collect(), checkpoints: checkpoints.collect() };
                let baselines = Baselines { commonest: scores(run.commonest), lookup: scores(run.lookup) };
                let Run { device, data, parameters, details, .. } = *run;
                Some(Finding::Run(
                    CheatResult { settings, device, data, engine, parameters, curve, baselines, details, twins }.into(),
                ))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys;

    #[test]
    fn a_key_that_has_no_number_goes_by_its_name() {
        let finding = Finding::Study(StudyResult::new(Mode::Leak.defaults().with(keys::ITEMS, "7")).into());
        let with_items = |text: &str| {
            let mut body = BodyV2::new(&finding);
            body.settings[2] = (u8::MAX, text.into());
            body.into_finding()
        };
        assert_eq!(with_items("items=7").as_ref(), Some(&finding));
        assert_eq!([with_items("nothing=7"), with_items("7")], [None, None]);
    }
}
