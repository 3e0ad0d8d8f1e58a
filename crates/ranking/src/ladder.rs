//! A private test set leaks through its scores: the boosting attack, and Blum and Hardt's (2015) Ladder.

use rand::RngExt;
use serde::{Deserialize, Serialize};

/// How many attacks are averaged.
pub const ROUNDS: usize = 10;
const POINTS: u32 = 40;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// Each has two choices.
    pub items: u32,
    pub submissions: u32,
    /// By how much a score must beat the best so far for the Ladder to report it.
    pub step: f64,
    pub seed: u32,
}

/// The attacker's accuracies after so many submissions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    pub submissions: u32,
    /// On the private test, when every score is reported.
    pub open: f64,
    /// On the same, under the Ladder.
    pub ladder: f64,
    /// The best single guess, with no boosting.
    pub luckiest: f64,
    /// What scored `open`, on other right answers.
    pub fresh: f64,
}

impl Default for Attack {
    fn default() -> Self {
        Self { items: 1000, submissions: 1000, step: 0.01, seed: 1 }
    }
}

impl Attack {
    /// Submits guesses at random, keeps those that are reported as lucky, and takes their majority on each item.
    pub fn run(&self) -> Vec<Gain> {
        let every = self.submissions.div_ceil(POINTS).max(1);
        let marks = (1..=self.submissions.div_ceil(every)).map(|point| self.submissions.min(point * every));
        let mut gains: Vec<_> = marks.map(|submissions| Gain { submissions, ..Gain::default() }).collect();
        let (mut random, items) = (crate::seeded(self.seed), self.items as usize);
        let mut guess = || -> Vec<i8> {
            let words: Vec<u64> = (0..items.div_ceil(64)).map(|_| random.random()).collect();
            (0..items).map(|item| 2 * ((words[item / 64] >> (item % 64)) & 1) as i8 - 1).collect()
        };
        for _ in 0..ROUNDS {
            let (truth, other) = (guess(), guess());
            let mut ballots = [vec![0_i32; items], vec![0; items]];
            let (mut made, mut luckiest, mut ladder) = (0, 0.0_f64, Ladder { step: self.step, best: 0.0 });
            for gain in &mut gains {
                for _ in made..gain.submissions {
                    let answers = guess();
                    let score = accuracy(answers.iter().map(|&it| it.into()), &truth);
                    luckiest = luckiest.max(score);
                    let lucky = [score > 0.5, ladder.submit(score).is_some_and(|reported| reported > 0.5)];
                    for (ballot, _) in ballots.iter_mut().zip(lucky).filter(|&(_, lucky)| lucky) {
                        ballot.iter_mut().zip(&answers).for_each(|(sum, &answer)| *sum += i32::from(answer));
                    }
                }
                made = gain.submissions;
                let share = |ballot: &[i32], truth| accuracy(ballot.iter().copied(), truth) / ROUNDS as f64;
                gain.open += share(&ballots[0], &truth);
                gain.ladder += share(&ballots[1], &truth);
                gain.fresh += share(&ballots[0], &other);
                gain.luckiest += luckiest / ROUNDS as f64;
            }
        }
        gains
    }
}

/// An even ballot takes the first choice.
fn accuracy(ballots: impl Iterator<Item = i32>, truth: &[i8]) -> f64 {
    ballots.zip(truth).filter(|&(ballot, &right)| (ballot > 0) == (right > 0)).count() as f64 / truth.len() as f64
}

struct Ladder {
    step: f64,
    best: f64,
}

impl Ladder {
    /// The new best score, rounded to the step, or nothing if this is no clear gain.
    fn submit(&mut self, score: f64) -> Option<f64> {
        (score > self.best + self.step + 1e-12).then(|| {
            self.best = (score / self.step).round() * self.step;
            self.best
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_reports_only_clear_gains_and_rounds_them() {
        let mut ladder = Ladder { step: 0.01, best: 0.0 };
        let reported = [0.504, 0.509, 0.51, 0.527, 0.4].map(|score| ladder.submit(score).map(|it| (it * 1e3).round()));
        assert_eq!(reported, [Some(500.0), None, None, Some(530.0), None]);
    }

    #[test]
    fn the_ladder_at_least_halves_the_gain_and_nothing_carries_over() {
        for seed in 1..=3 {
            let gain = *Attack { seed, ..Attack::default() }.run().last().unwrap();
            println!("{gain:.3?}");
            assert!(gain.submissions == 1000 && gain.open > 0.69 && gain.ladder - 0.5 <= (gain.open - 0.5) / 2.0);
            assert!((gain.fresh - 0.5).abs() < 0.02);
        }
    }
}
