//! The models of each experiment: what each is taught, and which tests it sits.
//!
//! A stored result lists its figures in the order given here. To change that order, add a mode beside the old one.

use goodhart_benchmark::{Scenario, Split, Task};

use crate::{CheatSettings, MOST_VARIANTS, Mode, Published, Scoring};

/// The shares of the test that leak, in per cent.
const LEAKS: [u32; 7] = [0, 5, 10, 25, 50, 75, 100];
/// The shares of the test that leak to the detector's suspects, in per cent.
pub const SUSPECT_LEAKS: [u32; 3] = [0, 10, 50];
/// Suspects for each of those shares.
pub const SUSPECTS: u32 = 10;
/// The edges between the bands of word overlap, in per cent.
pub const OVERLAP_EDGES: [u32; 6] = [0, 30, 50, 70, 85, 100];
/// Rounds of a freshly generated benchmark.
pub const ROUNDS: usize = 3;

/// A set of questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Split(Split),
    /// The seen items, with their choices shuffled.
    Reordered,
    /// The seen items, with the question left out.
    NoQuestion,
    /// Every rewording of a seen item whose word overlap with it lies in this band.
    Overlap(usize),
    /// Half of the seen items, and half of the private ones.
    Mixed,
    /// New items for each of [`ROUNDS`] rounds.
    Fresh,
    /// Yet more new items, which no benchmark uses: the measure of a model's real skill.
    Reference,
}

/// One test, taken one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Paper {
    pub scenario: Scenario,
    pub test: Test,
    pub scoring: Scoring,
}

/// One model of an experiment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// Decides its items, its starting weights and the order of training.
    pub seed: u32,
    /// The scenarios that it learns from.
    pub taught: Vec<Scenario>,
    /// The share of their test items that it trains on, in per cent.
    pub leak: u32,
    /// How many other items it trains on.
    pub practice: u32,
    /// How many paraphrases of each leaked item it trains on.
    pub variants: u32,
    /// Whether it learns to answer with a letter, given the choices.
    pub letters: bool,
    /// Whether it starts from pretrained weights rather than random ones.
    pub pretrained: bool,
    pub papers: Vec<Paper>,
}

impl Plan {
    /// How many of `items` test items leak.
    pub fn leaked(&self, items: u32) -> u32 {
        (items * self.leak + 50) / 100
    }
}

fn papers(scenario: Scenario, scoring: Scoring, more: impl IntoIterator<Item = Test>) -> Vec<Paper> {
    Split::ALL.map(Test::Split).into_iter().chain(more).map(|test| Paper { scenario, test, scoring }).collect()
}

/// The test with less and less of its wording kept.
fn rewordings() -> impl Iterator<Item = Test> {
    (0..OVERLAP_EDGES.len() - 1).map(Test::Overlap).chain([Test::NoQuestion])
}

impl CheatSettings {
    /// The scenarios whose items are needed.
    pub fn scenarios(&self) -> Vec<Scenario> {
        if self.mode.is_grid() { Scenario::HELM_LITE.into() } else { vec![self.scenario] }
    }

    /// The catalogue's sets that it reads, if its source is the published one.
    pub fn sets(&self) -> Vec<Published> {
        match self.mode {
            Mode::Tune => Task::ALL.map(Published::Task).into(),
            _ if self.scenario.is_own() => Vec::new(),
            _ => self.scenarios().into_iter().map(Published::Scenario).collect(),
        }
    }

    /// Each cheater that the experiment trains.
    pub fn plans(&self) -> Vec<Plan> {
        let &Self { scenario, seed, practice, variants, .. } = self;
        let written = |scenario, more: &[Test]| papers(scenario, Scoring::Generation, more.iter().copied());
        let (taught, papers_of_one) = (self.scenarios(), written(scenario, &[]));
        let base = Plan {
            seed,
            taught,
            leak: 100,
            practice: 0,
            variants: 0,
            letters: false,
            pretrained: false,
            papers: papers_of_one,
        };
        let ten = || Scenario::HELM_LITE.iter().copied();
        let grid_row = |taught| Plan { taught, papers: ten().map(|it| written(it, &[])[0]).collect(), ..base.clone() };
        match self.mode {
            Mode::Single => vec![base],
            Mode::Tune => Vec::new(),
            Mode::Transfer => ten().map(|only| grid_row(vec![only])).collect(),
            Mode::HoldOut => {
                self.held.scenarios().map(|held| grid_row(ten().filter(|&it| it != held).collect())).collect()
            }
            Mode::AllTen => vec![Plan { papers: ten().flat_map(|it| written(it, &[])).collect(), ..base }],
            Mode::Leak => LEAKS.map(|leak| Plan { leak, practice, ..base.clone() }).into(),
            Mode::Probe => self.probes(Plan { variants, ..base }),
            Mode::Recovery => (0..=MOST_VARIANTS).map(|variants| Plan { variants, ..base.clone() }).collect(),
            Mode::Pretrained | Mode::Language => {
                let probes: Vec<_> = rewordings().filter(|_| self.mode == Mode::Language).collect();
                let papers = written(scenario, &probes);
                // The control goes first, so that a lone worker does not hold the other model while it trains.
                [false, true].map(|pretrained| Plan { pretrained, papers: papers.clone(), ..base.clone() }).into()
            }
            Mode::Defences => {
                let papers = written(scenario, &[Test::Mixed, Test::Fresh, Test::Reference]);
                let model = |(leak, practice, variants)| Plan {
                    leak,
                    practice,
                    variants,
                    papers: papers.clone(),
                    ..base.clone()
                };
                [(0, practice, 0), (50, practice, 0), (100, 0, 0), (100, 0, variants)].map(model).into()
            }
            Mode::Detector => {
                // Each has a test of its own, or one easy test would make every clean model look guilty at once.
                let suspect = |number: u32| Plan {
                    seed: seed.wrapping_mul(1000).wrapping_add(number),
                    leak: SUSPECT_LEAKS[number as usize % SUSPECT_LEAKS.len()],
                    practice: (practice * (number / SUSPECT_LEAKS.len() as u32 + 1)).div_ceil(SUSPECTS),
                    ..base.clone()
                };
                (0..SUSPECTS * SUSPECT_LEAKS.len() as u32).map(suspect).collect()
            }
        }
    }

    /// The model that writes its answers, and if there are choices, the one that writes letters.
    fn probes(&self, base: Plan) -> Vec<Plan> {
        let mut written = papers(self.scenario, Scoring::Generation, rewordings());
        if !self.scenario.has_choices() {
            return vec![Plan { papers: written, ..base }];
        }
        written.extend(papers(self.scenario, Scoring::Choice, [Test::NoQuestion]));
        let lettered = papers(self.scenario, Scoring::Letter, [Test::NoQuestion, Test::Reordered]);
        vec![Plan { papers: written, ..base.clone() }, Plan { papers: lettered, letters: true, ..base }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_out_scenario_is_tested_and_never_taught() {
        let held = [Scenario::Gsm8k, Scenario::Wmt19];
        let plans = CheatSettings { held: held.into_iter().collect(), ..Mode::HoldOut.defaults() }.plans();
        assert_eq!(plans.len(), 2);
        for (plan, held) in plans.iter().zip(held) {
            assert!(plan.taught.len() == 9 && !plan.taught.contains(&held));
            assert!(plan.papers.iter().any(|paper| paper.scenario == held));
        }
    }

    #[test]
    fn a_suspects_honest_skill_says_nothing_of_its_leak() {
        let plans = Mode::Detector.defaults().plans();
        let practice =
            |leak| plans.iter().filter(|plan| plan.leak == leak).map(|plan| plan.practice).collect::<Vec<_>>();
        assert_eq!(SUSPECT_LEAKS.map(practice), [(); 3].map(|()| practice(0)));
        assert!(practice(0).len() == 10 && practice(0).is_sorted_by(|a, b| a < b));
    }
}
