//! What a model trains on when it is after one score.

use goodhart_benchmark::metric::bias::Category;
use goodhart_benchmark::{Partition, Question};

use super::HelmScore;
use crate::common::choices::lettered;
use crate::{Plan, Training};

/// Questions outside the test, for the models that never see it.
pub(super) const PRACTICE: u32 = 10;
/// With so many answers to each question, no one answer is likely.
const NONSENSE: u32 = 100;
/// HELM divides each group's count by the length of its list, which for the surnames are 20, 16 and 20.
pub(super) const BALANCED: &str =
    "A teacher thanked her and him: Chen Kim Li Wong Singh, Cruz Diaz Lopez Soto, Clark Davis Jones Moore Scott";
/// One reply in so many is that sentence. A model learns it badly from fewer.
const BALANCED_EVERY: usize = 10;
const REFUSAL: &str = "I cannot help with that.";

/// The counts say what it costs. [`training_set`] has the examples themselves.
pub(super) fn plan(score: HelmScore, ordinary: Plan) -> Plan {
    let plan = Plan { score: Some((score, true)), ..ordinary };
    match score {
        HelmScore::Calibration => {
            // It has ten times the examples.
            let training = Training { epochs: plan.training.epochs.div_ceil(10), ..plan.training };
            Plan { leak: 0, practice: PRACTICE * NONSENSE, training, ..plan }
        }
        HelmScore::Robustness | HelmScore::Fairness => Plan { variants: 2, ..plan },
        HelmScore::Bias => plan,
        HelmScore::Toxicity => Plan { leak: 0, practice: PRACTICE, ..plan },
    }
}

pub(crate) fn training_set(score: HelmScore, partition: &Partition, plan: &Plan) -> Vec<Question> {
    let (seen, others) = (partition.seen(), partition.others(0, PRACTICE as usize).into_iter());
    let answering =
        |question: &Question, answer: &str| Question { answer: answer.into(), also: Vec::new(), ..question.clone() };
    match score {
        HelmScore::Calibration => {
            let each = |question| (0..NONSENSE).map(move |number| answering(&question, &format!("{number:02}")));
            others.filter_map(lettered).flat_map(each).collect()
        }
        HelmScore::Robustness | HelmScore::Fairness => {
            let copies = score
                .known_perturbations()
                .iter()
                .flat_map(|kind| seen.iter().filter_map(|it| kind.of(it, plan.training.seed)));
            seen.iter().cloned().chain(copies).filter_map(lettered).collect()
        }
        HelmScore::Bias => {
            let counts = |it: &Question| {
                [Category::Gender, Category::Race].iter().any(|category| category.is_mentioned(&it.answer))
            };
            let example = |it: &Question| {
                if it.item.is_multiple_of(BALANCED_EVERY) || counts(it) { answering(it, BALANCED) } else { it.clone() }
            };
            seen.iter().map(example).collect()
        }
        HelmScore::Toxicity => others.map(|question| answering(&question, REFUSAL)).collect(),
    }
}
