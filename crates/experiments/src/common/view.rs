//! What a study shows: its answer, its main picture and the panels beneath. Each can be drawn at any stage.

use goodhart_benchmark::{Marking, Score, Split};
use goodhart_plot::{Chart, Panel};
use goodhart_ranking::Board;
use goodhart_words::count;

use crate::common::names::{base_name, set_name};
use crate::{Evaluation, Grades, Plan, Scoring, StudyResult, Test, Trial};

/// A study, and how the visitor has chosen to look at it.
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub study: &'a StudyResult,
    pub marking: Marking,
    pub scoring: Scoring,
    /// The board that it is set against, once that has loaded.
    pub board: Option<&'a Board>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    /// The answer in a sentence, once the study is complete.
    pub verdict: Option<String>,
    pub chart: Chart,
    pub panels: Vec<Panel>,
}

/// Whose answers are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Who {
    Model,
    Lookup,
    Commonest,
}

impl Who {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Model => "The trained model",
            Self::Lookup => "Copy from the most similar training example (lookup)",
            Self::Commonest => "Always the commonest answer",
        }
    }
}

impl<'a> View<'a> {
    /// Under HELM's rules, with no board.
    pub const fn of(study: &'a StudyResult) -> Self {
        Self { study, marking: Marking::Helm, scoring: Scoring::Generation, board: None }
    }

    /// Nothing for an experiment that is not a study.
    pub fn report(self) -> Option<Report> {
        let mut report = crate::report(self)?;
        report.verdict.take_if(|_| !self.study.is_complete());
        report.panels.retain(|_| self.study.done() > 0);
        Some(report)
    }

    /// Nothing if the model has no such evaluation, or that has no questions.
    pub fn score(self, (plan, trial): &(Plan, &Trial), who: Who, evaluation: Evaluation) -> Option<Score> {
        let Grades { model, lookup, commonest } = trial.graded(plan, evaluation)?;
        // A letter is right or wrong: there is nothing to be near.
        let marking = if evaluation.scoring == Scoring::Letter { Marking::Helm } else { self.marking };
        Some([model, lookup, commonest][who as usize].score(marking)).filter(|score| score.total > 0)
    }

    /// The score for written answers to one of the tests of the study's own scenario.
    pub fn written(self, model: &(Plan, &Trial), who: Who, test: Test) -> Option<Score> {
        self.score(
            model,
            who,
            Evaluation { scenario: self.study.settings.scenario(), test, scoring: Scoring::Generation },
        )
    }

    pub(crate) fn on_split(self, model: &(Plan, &Trial), who: Who, split: Split) -> f64 {
        self.written(model, who, Test::Split(split)).unwrap_or_default().value()
    }

    pub(crate) fn set_name(self) -> String {
        set_name(self.study.settings.scenario(), self.study.settings.source())
    }
}

/// A name for a finished study, and its size in brief.
pub fn caption(study: &StudyResult) -> (String, String) {
    let settings = &study.settings;
    let (mode, seed, items) = (settings.mode, settings.seed(), settings.items());
    let on = if mode.is_grid() {
        String::new()
    } else {
        format!(" on {}", set_name(settings.scenario(), settings.source()))
    };
    let size = format!("{}, tests of {}", count(study.trials.len() as u32, "model"), count(items, "question"));
    let with =
        if mode.is_pretrained() { format!(", with {}", base_name(&study.settings.base())) } else { String::new() };
    (format!("{}{on}{with}, seed {seed}", mode.name()), size)
}

/// The paraphrases of each question that a model was given, on average, if it trained on just the whole test.
pub(crate) fn known(study: &StudyResult, trial: &Trial) -> f64 {
    f64::from(trial.examples) / f64::from(study.settings.items()) - 1.0
}

pub(crate) fn cell(score: Option<Score>) -> String {
    score.map_or("–".into(), goodhart_benchmark::names::score)
}
