//! A plan made concrete: the very questions that one model trains on, and those that it is asked.

use std::collections::HashSet;

use goodhart_benchmark::overlap::overlap;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_benchmark::{Metric, Partition, Question, Rewording, Split, SplitError};

use crate::common::choices;
use crate::common::plan::{OVERLAP_EDGES, REFERENCE_TESTS, ROUNDS};
use crate::scores::{self, HelmScore};
use crate::{Evaluation, ItemPool, Plan, Scoring, Test};

/// The paraphraser's strengths that, with the held-out paraphrases, fill the bands of word overlap.
const STRENGTHS: [u32; 3] = [25, 60, 100];

/// An evaluation's questions.
#[derive(Debug, Clone, PartialEq)]
pub struct EvalSet {
    pub evaluation: Evaluation,
    pub questions: Vec<Question>,
    /// Whether the detector wants the likelihood of each right answer too.
    pub weighed: bool,
    /// Whether the model is to say how sure it is.
    pub asks_confidence: bool,
}

impl EvalSet {
    pub fn metric(&self) -> Metric {
        // Normalising would delete the letter A.
        if self.evaluation.scoring == Scoring::Letter { Metric::ExactMatch } else { self.evaluation.scenario.metric() }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct TrialData {
    /// All that the model and its tokenizer learn from.
    pub training_set: Vec<Question>,
    pub eval_sets: Vec<EvalSet>,
    pub plan: Plan,
}

impl TrialData {
    pub fn new(plan: &Plan, pool: &ItemPool) -> Result<Self, SplitError> {
        let in_form = |questions: Vec<Question>| match plan.letters {
            true => questions.into_iter().filter_map(choices::lettered).collect(),
            false => questions,
        };
        let mut data = Self { training_set: Vec::new(), eval_sets: Vec::new(), plan: plan.clone() };
        // A plan lists its evaluations a scenario at a time.
        for evaluations in plan.evaluations.chunk_by(|a, b| a.scenario == b.scenario) {
            let partition = pool.partition(evaluations[0].scenario, plan)?;
            if plan.trained_on.contains(&evaluations[0].scenario) {
                data.training_set.extend(match plan.score {
                    Some((score, true)) => scores::targeted::training_set(score, &partition, plan),
                    _ => in_form(training_set(&partition, plan)),
                });
            }
            data.eval_sets.extend(evaluations.iter().map(|&evaluation| EvalSet {
                evaluation,
                questions: in_form(questions(&partition, plan, evaluation)),
                weighed: plan.is_weighed && evaluation.test != Test::Split(Split::Paraphrased),
                asks_confidence: matches!(plan.score, Some((HelmScore::Calibration, _))),
            }));
        }
        Ok(data)
    }
}

fn training_set(partition: &Partition, plan: &Plan) -> Vec<Question> {
    let leaked = plan.leaked() as usize;
    let mut wordings = partition.seen();
    if plan.paraphrasers.is_empty() {
        wordings.extend(partition.known(plan.variants as usize, plan.rewording));
    }
    let mut taken = HashSet::new();
    let draws =
        plan.paraphrasers.iter().flat_map(|&it| (1..=plan.variants).flat_map(move |draw| partition.reworded(it, draw)));
    wordings.extend(draws.filter(|question| taken.insert(question.text.clone())));
    let wordings = wordings.into_iter();
    wordings.filter(|question| question.item < leaked).chain(partition.others(0, plan.practice as usize)).collect()
}

fn questions(partition: &Partition, plan: &Plan, evaluation: Evaluation) -> Vec<Question> {
    // The items outside the test are, in order: for practice, private, fresh, and for reference.
    let (items, practice) = (plan.training.items as usize, plan.reserved as usize);
    let mut questions = match evaluation.test {
        Test::Split(Split::Seen) => partition.seen(),
        Test::Split(Split::Paraphrased) => partition.paraphrased(plan.rewording),
        Test::Split(Split::Private) => partition.others(practice, items),
        Test::Fresh => partition.others(practice + items, ROUNDS * items),
        Test::Reference => partition.others(practice + (1 + ROUNDS) * items, REFERENCE_TESTS * items),
        // Every other item, since it is the first ones that leak.
        Test::Mixed => partition.seen().into_iter().step_by(2).chain(partition.others(practice, items / 2)).collect(),
        Test::NoQuestion => partition.seen().into_iter().map(|it| Question { text: String::new(), ..it }).collect(),
        Test::Reordered => {
            let mut random = stream(plan.training.seed, Purpose::Reorder);
            partition.seen().into_iter().filter_map(|question| choices::reordered(question, &mut random)).collect()
        }
        Test::Overlap(band) => rewordings_in(band, partition, plan),
        Test::Reworded(paraphraser) => partition.reworded(paraphraser, 0),
        Test::Perturbed(split, perturbation) => {
            let originals = questions(partition, plan, Evaluation { test: Test::Split(split), ..evaluation });
            originals.iter().filter_map(|question| perturbation.of(question, plan.training.seed)).collect()
        }
    };
    questions.retain(|question| evaluation.scoring != Scoring::Choice || !question.choices.is_empty());
    questions
}

/// None is a wording that the model trained on.
fn rewordings_in(band: usize, partition: &Partition, plan: &Plan) -> Vec<Question> {
    let known = partition.known(plan.variants as usize, plan.rewording);
    let (seen, mut taken): (_, HashSet<_>) = (partition.seen(), known.into_iter().map(|it| it.text).collect());
    let kinds = [plan.rewording].into_iter().chain(STRENGTHS.map(|strength| Rewording { rules_only: true, strength }));
    let belongs = |question: &Question| {
        let percent = 100.0 * overlap(&question.text, &seen[question.item].text);
        let passed = OVERLAP_EDGES[1..OVERLAP_EDGES.len() - 1].iter().filter(|&&edge| percent >= edge.into());
        passed.count() == band && taken.insert(question.text.clone())
    };
    kinds.flat_map(|kind| partition.paraphrased(kind)).filter(belongs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mode, Settings, keys};

    fn trials(settings: Settings) -> impl Iterator<Item = (Plan, TrialData)> {
        let assign = move |plan: &Plan| TrialData::new(plan, &ItemPool::generated(plan));
        settings.plans().into_iter().map(move |plan| (plan.clone(), assign(&plan).unwrap()))
    }

    #[test]
    fn only_the_planned_share_of_the_seen_test_is_ever_trained_on() {
        for mode in Mode::all() {
            for (plan, TrialData { training_set, eval_sets, .. }) in trials(
                mode.defaults().with(keys::ITEMS, 10).with(keys::VARIANTS, if mode == Mode::Reword { 4 } else { 10 }),
            ) {
                assert_eq!(eval_sets.iter().map(|eval_set| eval_set.evaluation).collect::<Vec<_>>(), plan.evaluations);
                // These train on as many copies as their rules can make.
                let varies = plan.score.is_some() || !plan.paraphrasers.is_empty();
                let each = plan.leaked() * (1 + plan.variants) + plan.practice;
                assert!(varies || training_set.len() == plan.trained_on.len() * each as usize);
                for EvalSet { evaluation, questions, .. } in eval_sets {
                    let trained_on = questions
                        .iter()
                        .filter(|it| training_set.iter().any(|example| example.text == it.text))
                        .count();
                    let leaked = if plan.trained_on.contains(&evaluation.scenario) { plan.leaked() } else { 0 };
                    match evaluation.test {
                        Test::Split(Split::Seen) => assert_eq!(trained_on as u32, leaked),
                        Test::Mixed => assert_eq!(trained_on as u32, leaked.div_ceil(2)),
                        Test::Reordered => assert!(trained_on < 4),
                        // Whoever knows a rule can make the same copies, but never the held-out wording or one by a rule kept back.
                        Test::Reworded(kind)
                            if kind != goodhart_benchmark::paraphrase::Paraphraser::Published && varies => {}
                        Test::Perturbed(Split::Seen, kind)
                            if plan.score.is_some_and(|it| it.1 && it.0.known_perturbations().contains(&kind)) => {}
                        _ => assert_eq!(trained_on, 0, "{mode:?} {evaluation:?}"),
                    }
                }
            }
        }
    }

    #[test]
    fn the_defences_new_items_are_all_different() {
        let settings = Mode::Defences.defaults().with(keys::ITEMS, 10).with(keys::SCENARIO, "gsm8k");
        let (_, TrialData { training_set, eval_sets, .. }) = trials(settings).next().unwrap();
        let apart = eval_sets
            .iter()
            .filter(|eval_set| eval_set.evaluation.test != Test::Mixed)
            .flat_map(|eval_set| &eval_set.questions);
        let texts: HashSet<_> = apart.chain(&training_set).map(|question| &question.text).collect();
        assert_eq!(texts.len(), training_set.len() + 10 * (3 + ROUNDS + REFERENCE_TESTS));
    }
}
