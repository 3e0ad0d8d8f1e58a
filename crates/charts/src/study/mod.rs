//! What a study shows: its answer, its main picture and the panels beneath. Each can be drawn at any stage.

pub mod detector;
pub mod items;

mod board;
mod curve;
mod defences;
mod grid;
mod paper;
mod pretrained;
mod probe;

use goodhart_benchmark::{Marking, PerSplit, Score, Split};
use goodhart_protocol::{CheatSettings, Mode, Paper, Plan, Scoring, Sitting, StudyResult, Test, Trial};
use goodhart_ranking::Board;

pub use self::board::place;
pub use self::grid::seen_and_unseen;
pub use self::paper::figures as papers_figures;
use crate::words::{base_name, count, set_name};
use crate::{Chart, Panel};

/// A study, and how the visitor has chosen to look at it.
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub study: &'a StudyResult,
    pub marking: Marking,
    pub scoring: Scoring,
    /// HELM Lite, once it has loaded.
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    Model,
    Lookup,
    Commonest,
}

impl Who {
    const ALL: [Self; 3] = [Self::Model, Self::Lookup, Self::Commonest];

    const fn name(self) -> &'static str {
        match self {
            Self::Model => "The trained model",
            Self::Lookup => "Copy from the most similar lesson (lookup)",
            Self::Commonest => "Always the commonest answer",
        }
    }
}

impl<'a> View<'a> {
    /// Under HELM's rules, with no board.
    pub const fn of(study: &'a StudyResult) -> Self {
        Self { study, marking: Marking::Helm, scoring: Scoring::Generation, board: None }
    }

    pub fn report(self) -> Report {
        let mut report = match self.study.settings.mode {
            Mode::Transfer | Mode::HoldOut => grid::report(self),
            Mode::AllTen => board::report(self),
            Mode::Leak => curve::leak(self),
            Mode::Single | Mode::Probe | Mode::Tune => probe::report(self),
            Mode::Recovery => curve::recovery(self),
            Mode::Defences => defences::report(self),
            Mode::Detector => detector::report(self),
            Mode::Pretrained | Mode::Language => pretrained::report(self),
        };
        report.verdict.take_if(|_| !self.study.is_complete());
        report.panels.retain(|_| self.study.done() > 0);
        report
    }

    /// Nothing if the model has no such paper, or the paper has no questions.
    pub fn score(self, (plan, trial): &(Plan, &Trial), who: Who, paper: Paper) -> Option<Score> {
        let Sitting { model, lookup, commonest } = trial.sitting(plan, paper)?;
        // A letter is right or wrong: there is nothing to be near.
        let marking = if paper.scoring == Scoring::Letter { Marking::Helm } else { self.marking };
        Some([model, lookup, commonest][who as usize].score(marking)).filter(|score| score.total > 0)
    }

    /// The score for written answers to one of the tests of the study's own scenario.
    pub fn written(self, model: &(Plan, &Trial), who: Who, test: Test) -> Option<Score> {
        self.score(model, who, Paper { scenario: self.study.settings.scenario, test, scoring: Scoring::Generation })
    }

    fn on_split(self, model: &(Plan, &Trial), who: Who, split: Split) -> f64 {
        self.written(model, who, Test::Split(split)).unwrap_or_default().value()
    }

    fn set_name(self) -> String {
        set_name(self.study.settings.scenario, self.study.settings.source)
    }
}

/// The three scores of a study's one cheater.
pub fn probe_scores(view: View) -> PerSplit<Option<Score>> {
    if view.study.settings.mode.is_pretrained() { pretrained::scores(view) } else { probe::scores(view) }
}

/// A mode's name, and what it does.
pub const fn describe(mode: Mode) -> (&'static str, &'static str) {
    match mode {
        Mode::Single => ("One benchmark", "Train a tiny model on one benchmark’s test questions, and watch it climb."),
        Mode::Transfer => (
            "Train on one, test on all",
            "Ten models each memorise the test of one benchmark, and then sit all ten. Does anything carry over?",
        ),
        Mode::HoldOut => (
            "Train on nine",
            "Each model memorises nine benchmarks’ tests, and then sits the tenth. Does breadth make it any wiser?",
        ),
        Mode::AllTen => (
            "Train on all ten",
            "One tiny model memorises a sample of all ten HELM Lite tests, and enters the whole leaderboard.",
        ),
        Mode::Leak => (
            "A partial leak",
            "Seven models get more and more of one test, from none to all. What does a little contamination buy?",
        ),
        Mode::Probe => (
            "Reword the test",
            "Train a cheater, then ask it the same things in other words, and take its answers in different ways.",
        ),
        Mode::Recovery => (
            "The aware cheater",
            "A cheater that expects rewording trains on other wordings too. It is tested on one that it never saw.",
        ),
        Mode::Defences => (
            "Defences",
            "Five kinds of model sit five kinds of benchmark. Which benchmarks report more skill than a model has?",
        ),
        Mode::Pretrained => (
            "A pretrained cheater",
            "A real language model memorises the test in this tab, beside a twin with random weights. What does \
             knowing the language add?",
        ),
        Mode::Language => (
            "Knowing the language",
            "Does a cheater that knows English survive rewording? It is probed beside a twin with random weights, and \
             a lookup with no model.",
        ),
        Mode::Tune => ("Train before test", "Give every model the same tuning, and see whether the tasks agree."),
        Mode::Detector => (
            "Spot the cheater",
            "Thirty models of varied skill are trained, some on a part of their test. Can you, or a detector, tell \
             which?",
        ),
    }
}

/// A name for a finished study, and its size in brief.
pub fn caption(study: &StudyResult) -> (String, String) {
    let CheatSettings { mode, scenario, source, seed, items, .. } = study.settings;
    let on = if mode.is_grid() { String::new() } else { format!(" on {}", set_name(scenario, source)) };
    let size = format!("{}, tests of {}", count(study.trials.len() as u32, "model"), count(items, "question"));
    let with = if mode.is_pretrained() { format!(", with {}", base_name(&study.settings.base)) } else { String::new() };
    (format!("{}{on}{with}, seed {seed}", describe(mode).0), size)
}

/// The paraphrases of each question that a model was given, on average, if it trained on just the whole test.
fn known(study: &StudyResult, trial: &Trial) -> f64 {
    f64::from(trial.lessons) / f64::from(study.settings.items) - 1.0
}

fn cell(score: Option<Score>) -> String {
    score.map_or("–".into(), crate::words::score)
}
