//! The four figures that a code keeps of each experiment.

use goodhart_datasets::family::WIDTHS;
use goodhart_experiments::tune::design::{BUDGETS, PerModel, TuneResult};
use goodhart_experiments::tune::report;
use goodhart_experiments::{Finding, Mode, Who};

/// A figure that the run could not give.
const MISSING: u16 = u16::MAX;
const MODELS: u16 = WIDTHS.len() as u16;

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
    let measures = finding.settings().mode.measures();
    match finding {
        Finding::Run(run) => measures.map(|measure| {
            let score = if measure.who == Who::Model { run.scores() } else { run.baselines.lookup }[measure.split];
            rounded((score.total > 0).then(|| score.value()))
        }),
        Finding::Study(study) => measures.map(|measure| rounded(measure.of(study))),
        Finding::Tune(result) => {
            let tau = |budget: usize| rounded(report::tau(result, BUDGETS[budget]).map(|tau| tau + 1.0));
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
                mode.measures().into_iter().zip(figures).map(|(it, figure)| Some((it.name, value(figure, 0.0)?)));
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
