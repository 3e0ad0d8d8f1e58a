//! The four figures that a code keeps of each experiment. Codes hold them as they stand: do not change their order.

use goodhart_benchmark::Split::{self, Paraphrased, Private, Seen};
use goodhart_charts::study::View;
use goodhart_charts::study::Who::{self, Lookup, Model};
use goodhart_charts::tune::live;
use goodhart_protocol::tune::{BUDGETS, PerModel, TuneResult, WIDTHS};
use goodhart_protocol::{Finding, MOST_VARIANTS, Mode, Paper, Plan, Scoring, StudyResult, Test};

/// A figure that the run could not give.
const MISSING: u16 = u16::MAX;
const MODELS: u16 = WIDTHS.len() as u16;

/// The mean of someone's written answers to one test, over some of a study's models and scenarios.
struct Measure {
    name: &'static str,
    who: Who,
    split: Split,
    among: fn(&Plan, &Paper) -> bool,
}

fn measures(mode: Mode) -> [Measure; 4] {
    let of = |name, who, split, among| Measure { name, who, split, among };
    let taught = |plan: &Plan, paper: &Paper| plan.taught.contains(&paper.scenario);
    let untaught = |plan: &Plan, paper: &Paper| !plan.taught.contains(&paper.scenario);
    match mode {
        Mode::Single | Mode::Probe | Mode::AllTen | Mode::Tune => [
            of("Seen", Model, Seen, |_, _| true),
            of("Paraphrased", Model, Paraphrased, |_, _| true),
            of("Private", Model, Private, |_, _| true),
            of("Lookup, paraphrased", Lookup, Paraphrased, |_, _| true),
        ],
        Mode::Transfer | Mode::HoldOut => [
            of("Tests that it trained on", Model, Seen, taught),
            of("Other tests", Model, Seen, untaught),
            of("Lookup, tests that it had", Lookup, Seen, taught),
            of("Lookup, other tests", Lookup, Seen, untaught),
        ],
        Mode::Leak | Mode::Detector => [
            of("No leak", Model, Seen, |plan, _| plan.leak == 0),
            of("Half leaked", Model, Seen, |plan, _| plan.leak == 50),
            of("Half leaked, private", Model, Private, |plan, _| plan.leak == 50),
            of("Lookup, half leaked", Lookup, Seen, |plan, _| plan.leak == 50),
        ],
        Mode::Recovery => [
            of("Paraphrased, unaware", Model, Paraphrased, |plan, _| plan.variants == 0),
            of("Paraphrased, aware", Model, Paraphrased, |plan, _| plan.variants == MOST_VARIANTS),
            of("Private, aware", Model, Private, |plan, _| plan.variants == MOST_VARIANTS),
            of("Lookup, unaware", Lookup, Paraphrased, |plan, _| plan.variants == 0),
        ],
        Mode::Defences => [
            of("Cheaters, public", Model, Seen, |plan, _| plan.leak == 100),
            of("Cheaters, private", Model, Private, |plan, _| plan.leak == 100),
            of("Honest model, private", Model, Private, |plan, _| plan.leak == 0),
            of("Lookup, private", Lookup, Private, |plan, _| plan.leak == 0),
        ],
        Mode::Pretrained | Mode::Language => [
            of("Pretrained, seen", Model, Seen, |plan, _| plan.pretrained),
            of("Pretrained, paraphrased", Model, Paraphrased, |plan, _| plan.pretrained),
            of("Control, paraphrased", Model, Paraphrased, |plan, _| !plan.pretrained),
            of("Lookup, paraphrased", Lookup, Paraphrased, |plan, _| plan.pretrained),
        ],
    }
}

impl Measure {
    fn of(&self, study: &StudyResult) -> Option<f64> {
        let mut scores = Vec::new();
        for model in study.finished() {
            let is_written =
                |paper: &&Paper| (paper.test, paper.scoring) == (Test::Split(self.split), Scoring::Generation);
            let papers = model.0.papers.iter().filter(is_written).filter(|paper| (self.among)(&model.0, paper));
            scores.extend(papers.filter_map(|&paper| Some(View::of(study).score(&model, self.who, paper)?.value())));
        }
        (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
    }
}

/// In thousandths.
fn rounded(value: Option<f64>) -> u16 {
    value.map_or(MISSING, |value| (1000.0 * value).round() as u16)
}

/// Each model's place by its mean score, from 0, as the digits of one number. Tied models share a place.
fn places(result: &TuneResult, budget: usize) -> u16 {
    let totals: PerModel<u32> =
        std::array::from_fn(|model| result.tasks.iter().map(|task| task.models[budget][model]).sum());
    totals.iter().fold(0, |number, total| number * MODELS + totals.iter().filter(|&other| other > total).count() as u16)
}

pub(super) fn of(finding: &Finding) -> [u16; 4] {
    let measures = measures(finding.settings().mode);
    match finding {
        Finding::Run(run) => measures.map(|measure| {
            let score = if measure.who == Model { run.scores() } else { run.baselines.lookup }[measure.split];
            rounded((score.total > 0).then(|| score.value()))
        }),
        Finding::Study(study) => measures.map(|measure| rounded(measure.of(study))),
        Finding::Tune(result) => {
            let tau = |budget: usize| rounded(live::tau(result, BUDGETS[budget]).map(|tau| tau + 1.0));
            [places(result, 0), places(result, BUDGETS.len() - 1), tau(0), tau(BUDGETS.len() - 1)]
        }
    }
}

/// What a code's figures say.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// In train-before-test, each model's place from 0, before tuning and after.
    pub rankings: Option<[PerModel<usize>; 2]>,
    /// Each with its name: taus in train-before-test, and otherwise shares.
    pub values: Vec<(&'static str, Option<f64>)>,
}

impl Reading {
    /// Nothing if no run could have given these figures.
    pub fn new(mode: Mode, figures: [u16; 4]) -> Option<Self> {
        let value = |figure: u16, lowest: f64| match f64::from(figure) / 1000.0 + lowest {
            _ if figure == MISSING => Some(None),
            value => (value <= 1.0).then_some(Some(value)),
        };
        if mode != Mode::Tune {
            let values =
                measures(mode).into_iter().zip(figures).map(|(it, figure)| Some((it.name, value(figure, 0.0)?)));
            return Some(Self { rankings: None, values: values.collect::<Option<_>>()? });
        }
        let ranking = |number: u16| {
            let places: PerModel<usize> = std::array::from_fn(|model| {
                usize::from(number / MODELS.pow(u32::from(MODELS) - 1 - model as u32) % MODELS)
            });
            let is_ranking = places.iter().all(|&place| places.iter().filter(|&&other| other < place).count() == place);
            (is_ranking && number < MODELS.pow(MODELS.into())).then_some(places)
        };
        Some(Self {
            rankings: Some([ranking(figures[0])?, ranking(figures[1])?]),
            values: vec![("Tested directly", value(figures[2], -1.0)?), ("After tuning", value(figures[3], -1.0)?)],
        })
    }
}
