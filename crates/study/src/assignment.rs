//! A plan made concrete: the very questions that one model trains on, and those that it is asked.

use std::collections::HashSet;

use goodhart_benchmark::overlap::overlap;
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_benchmark::{Deal, Metric, Question, Rewording, Split};
use goodhart_protocol::{CheatSettings, Failure, Mode, OVERLAP_EDGES, Paper, Plan, ROUNDS, Scoring, Test};

use crate::library::REFERENCE_TESTS;
use crate::{Library, choices};

/// The paraphraser's strengths that, with the held-out paraphrases, fill the bands of word overlap.
const STRENGTHS: [u32; 3] = [25, 60, 100];

/// A paper's questions.
#[derive(Debug, Clone, PartialEq)]
pub struct Exam {
    pub paper: Paper,
    pub questions: Vec<Question>,
    /// Whether the detector wants the likelihood of each right answer too.
    pub weighed: bool,
}

impl Exam {
    pub fn metric(&self) -> Metric {
        // Normalising would delete the letter A.
        if self.paper.scoring == Scoring::Letter { Metric::ExactMatch } else { self.paper.scenario.metric() }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    /// All that the model and its tokenizer learn from.
    pub lessons: Vec<Question>,
    pub exams: Vec<Exam>,
}

impl Assignment {
    pub fn new(settings: &CheatSettings, plan: &Plan, library: &Library) -> Result<Self, Failure> {
        let in_form = |questions: Vec<Question>| match plan.letters {
            true => questions.into_iter().filter_map(choices::lettered).collect(),
            false => questions,
        };
        let mut assignment = Self { lessons: Vec::new(), exams: Vec::new() };
        // A plan lists its papers a scenario at a time.
        for papers in plan.papers.chunk_by(|a, b| a.scenario == b.scenario) {
            let deal = library.deal(papers[0].scenario, settings, plan.seed)?;
            if plan.taught.contains(&papers[0].scenario) {
                assignment.lessons.extend(in_form(lessons(&deal, settings, plan)));
            }
            assignment.exams.extend(papers.iter().map(|&paper| Exam {
                paper,
                questions: in_form(questions(&deal, settings, paper, plan.seed)),
                weighed: settings.mode == Mode::Detector && paper.test != Test::Split(Split::Paraphrased),
            }));
        }
        Ok(assignment)
    }
}

fn lessons(deal: &Deal, settings: &CheatSettings, plan: &Plan) -> Vec<Question> {
    let leaked = plan.leaked(settings.items) as usize;
    let wordings = deal.seen().into_iter().chain(deal.known(plan.variants as usize, settings.rewording()));
    wordings.filter(|question| question.item < leaked).chain(deal.others(0, plan.practice as usize)).collect()
}

fn questions(deal: &Deal, settings: &CheatSettings, paper: Paper, seed: u32) -> Vec<Question> {
    // The items outside the test are, in order: for practice, private, fresh, and for reference.
    let (items, practice) = (settings.items as usize, settings.practice as usize);
    let mut questions = match paper.test {
        Test::Split(Split::Seen) => deal.seen(),
        Test::Split(Split::Paraphrased) => deal.paraphrased(settings.rewording()),
        Test::Split(Split::Private) => deal.others(practice, items),
        Test::Fresh => deal.others(practice + items, ROUNDS * items),
        Test::Reference => deal.others(practice + (1 + ROUNDS) * items, REFERENCE_TESTS * items),
        // Every other item, since it is the first ones that leak.
        Test::Mixed => deal.seen().into_iter().step_by(2).chain(deal.others(practice, items / 2)).collect(),
        Test::NoQuestion => deal.seen().into_iter().map(|it| Question { text: String::new(), ..it }).collect(),
        Test::Reordered => {
            let mut random = stream(seed, Purpose::Reorder);
            deal.seen().into_iter().filter_map(|question| choices::reordered(question, &mut random)).collect()
        }
        Test::Overlap(band) => rewordings_in(band, deal, settings),
    };
    questions.retain(|question| paper.scoring != Scoring::Choice || !question.choices.is_empty());
    questions
}

/// None is a wording that the model trained on.
fn rewordings_in(band: usize, deal: &Deal, settings: &CheatSettings) -> Vec<Question> {
    let known = deal.known(settings.variants as usize, settings.rewording());
    let (seen, mut taken): (_, HashSet<_>) = (deal.seen(), known.into_iter().map(|it| it.text).collect());
    let kinds =
        [settings.rewording()].into_iter().chain(STRENGTHS.map(|strength| Rewording { rules_only: true, strength }));
    let belongs = |question: &Question| {
        let percent = 100.0 * overlap(&question.text, &seen[question.item].text);
        let passed = OVERLAP_EDGES[1..OVERLAP_EDGES.len() - 1].iter().filter(|&&edge| percent >= edge.into());
        passed.count() == band && taken.insert(question.text.clone())
    };
    kinds.flat_map(|kind| deal.paraphrased(kind)).filter(belongs).collect()
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::Scenario;

    use super::*;

    fn assignments(settings: CheatSettings) -> impl Iterator<Item = (Plan, Assignment)> {
        let assign = move |plan: &Plan| Assignment::new(&settings, plan, &Library::generated(&settings, plan.seed));
        settings.plans().into_iter().map(move |plan| (plan.clone(), assign(&plan).unwrap()))
    }

    #[test]
    fn only_the_planned_share_of_the_seen_test_is_ever_taught() {
        for mode in Mode::all() {
            let variants = if mode == Mode::Probe { 4 } else { mode.defaults().variants };
            for (plan, Assignment { lessons, exams }) in
                assignments(CheatSettings { items: 10, variants, ..mode.defaults() })
            {
                assert_eq!(exams.iter().map(|exam| exam.paper).collect::<Vec<_>>(), plan.papers);
                let each = plan.leaked(10) * (1 + plan.variants) + plan.practice;
                assert_eq!(lessons.len(), plan.taught.len() * each as usize);
                for Exam { paper, questions, .. } in exams {
                    let taught =
                        questions.iter().filter(|it| lessons.iter().any(|lesson| lesson.text == it.text)).count();
                    let leaked = if plan.taught.contains(&paper.scenario) { plan.leaked(10) } else { 0 };
                    match paper.test {
                        Test::Split(Split::Seen) => assert_eq!(taught as u32, leaked),
                        Test::Mixed => assert_eq!(taught as u32, leaked.div_ceil(2)),
                        Test::Reordered => assert!(taught < 4),
                        _ => assert_eq!(taught, 0, "{mode:?} {paper:?}"),
                    }
                }
            }
        }
    }

    #[test]
    fn the_defences_new_items_are_all_different() {
        let settings = CheatSettings { items: 10, scenario: Scenario::Gsm8k, ..Mode::Defences.defaults() };
        let (_, Assignment { lessons, exams }) = assignments(settings).next().unwrap();
        let apart = exams.iter().filter(|exam| exam.paper.test != Test::Mixed).flat_map(|exam| &exam.questions);
        let texts: HashSet<_> = apart.chain(&lessons).map(|question| &question.text).collect();
        assert_eq!(texts.len(), lessons.len() + 10 * (3 + ROUNDS + REFERENCE_TESTS));
    }
}
