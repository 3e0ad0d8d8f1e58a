//! What a study leaves behind. Links hold the parts of a [`Trial`] as they stand: do not change their fields.

use goodhart_benchmark::{Census, Marks};
use serde::{Deserialize, Serialize};

use crate::scores::entry::{self, Entry};
use crate::{Device, ENGINE_VERSION, Evaluation, Plan, Settings};

/// One evaluation's marks: the model's, and those of two dumb baselines that were given the same training set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grades {
    pub model: Marks,
    /// Copying the answer of the training example that shares most words.
    pub lookup: Marks,
    /// Always giving the training set's commonest answer.
    pub commonest: Marks,
}

/// Three signs of training on the test, each in hundredths of a standard error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// It does worse when the test is reworded.
    pub drop: i32,
    /// It does worse on private items.
    pub gap: i32,
    /// It finds the test's answers likelier than private ones, by Min-K% Prob.
    pub min_k: i32,
}

/// One model, trained and tested.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub device: Device,
    pub parameters: u32,
    /// Questions trained on, counting each wording.
    pub examples: u32,
    /// One for each of its plan's evaluations.
    pub grades: Vec<Grades>,
    /// Only for the detector's suspects.
    pub evidence: Option<Evidence>,
    /// Only for HELM's other scores: its own entry, and then those of the policies that share its training set.
    pub entries: Vec<Entry>,
}

/// The items that a study drew from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// Their hash, or the generator's version.
    pub data: String,
    /// One for each of the settings' scenarios.
    pub census: Vec<Census>,
}

/// A study, finished or not, with everything needed to go on with it or repeat it.
#[derive(Debug, Clone, PartialEq)]
pub struct StudyResult {
    /// Every setting, with the source that was really used.
    pub settings: Settings,
    pub provenance: Provenance,
    /// The [`ENGINE_VERSION`] that made it.
    pub engine: u32,
    /// One for each plan. Nothing where that model has yet to be trained.
    pub trials: Vec<Option<Trial>>,
}

impl StudyResult {
    /// A study that has not begun.
    pub fn new(settings: Settings) -> Self {
        let trials = vec![None; settings.plans().len()];
        Self { settings, provenance: Provenance::default(), engine: ENGINE_VERSION, trials }
    }

    /// Files a trial. Any that were made from other items do not belong with it, and go.
    pub fn add(&mut self, index: usize, trial: Trial, provenance: Provenance) {
        if provenance != self.provenance {
            (*self, self.provenance) = (Self::new(self.settings.clone()), provenance);
        }
        if let Some(place) = self.trials.get_mut(index) {
            *place = Some(trial);
        }
    }

    /// How many of its models are done.
    pub fn done(&self) -> usize {
        self.trials.iter().flatten().count()
    }

    pub fn is_complete(&self) -> bool {
        self.done() == self.trials.len()
    }

    /// WebGPU only if every model so far was trained there.
    pub fn device(&self) -> Device {
        let on_cpu = self.trials.iter().flatten().any(|trial| trial.device == Device::Cpu);
        if on_cpu { Device::Cpu } else { Device::WebGpu }
    }

    /// The models that are done, with their plans.
    pub fn finished(&self) -> impl Iterator<Item = (Plan, &Trial)> {
        self.settings.plans().into_iter().zip(&self.trials).filter_map(|(plan, trial)| Some((plan, trial.as_ref()?)))
    }

    /// Whether a study could have given these numbers.
    pub fn is_possible(&self) -> bool {
        let is_sound = |(plan, trial): (Plan, &Trial)| {
            let is_marked = |Grades { model, lookup, commonest }: &Grades| {
                [model, lookup, commonest].iter().all(|marks| marks.is_possible() && marks.total() == model.total())
            };
            trial.grades.len() == plan.evaluations.len()
                && trial.grades.iter().all(is_marked)
                && trial.evidence.is_some() == plan.is_weighed
                && entry::are_possible(&plan, &trial.entries)
        };
        self.trials.len() == self.settings.plans().len()
            && self.provenance.census.len() == self.settings.scenarios().len()
            && self.done() > 0
            && self.finished().all(is_sound)
    }
}

impl Trial {
    /// Its marks on one evaluation, if its `plan` has that one.
    pub fn graded(&self, plan: &Plan, evaluation: Evaluation) -> Option<&Grades> {
        self.grades.get(plan.evaluations.iter().position(|&other| other == evaluation)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;

    #[test]
    fn trials_on_other_items_are_not_mixed_in() {
        let trial = Trial {
            device: Device::Cpu,
            parameters: 1,
            examples: 1,
            grades: vec![],
            evidence: None,
            entries: Vec::new(),
        };
        let from = |data: &str| Provenance { data: data.into(), census: vec![] };
        let mut study = StudyResult::new(Mode::Transfer.defaults());
        study.add(0, trial.clone(), from("a"));
        study.add(1, trial.clone(), from("a"));
        assert_eq!((study.done(), study.is_complete()), (2, false));
        study.add(2, trial, from("b"));
        assert_eq!((study.done(), &study.provenance), (1, &from("b")));
    }
}
