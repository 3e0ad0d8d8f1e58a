//! Label noise. Randomising a share of a task's answer key shrinks its score gaps by that share. The task's own
//! ranking stays as it was, but it counts for less in the mean. Everything here uses the complete rows.

mod worst;

use serde::{Deserialize, Serialize};

use crate::agreement::dot;
use crate::ranks::{TIE, mean};
use crate::{Figure, Scores, Shaken, Upset};

pub use worst::worst;

/// The step in which the least noise is found: 0.01%.
const STEP: u32 = Noise::ALL / 10_000;

/// The share of each task's labels that is random, in billionths, so that a link can hold it exactly.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noise(Vec<u32>);

impl Noise {
    /// Every label of a task.
    pub const ALL: u32 = 1_000_000_000;

    /// The nearest level to a share from 0 to 1.
    pub fn level(share: f64) -> u32 {
        (share.clamp(0.0, 1.0) * f64::from(Self::ALL)).round() as u32
    }

    /// A level as a share from 0 to 1.
    pub fn share(level: u32) -> f64 {
        f64::from(level) / f64::from(Self::ALL)
    }

    /// The level on a task, by its index in the board.
    pub fn get(&self, task: usize) -> u32 {
        self.0.get(task).copied().unwrap_or_default()
    }

    pub fn set(&mut self, task: usize, level: u32) {
        self.0.resize(self.0.len().max(task + 1), 0);
        self.0[task] = level.min(Self::ALL);
        self.0.truncate(self.0.iter().rposition(|&level| level > 0).map_or(0, |last| last + 1));
    }

    /// The tasks that have any, with their levels.
    pub fn levels(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().copied().enumerate().filter(|&(_, level)| level > 0)
    }

    /// The level on the noisiest task.
    pub fn most(&self) -> u32 {
        self.0.iter().copied().max().unwrap_or_default()
    }

    /// The noise that leaves each task with this weight, from 0 to 1.
    pub(crate) fn leaving(tasks: &[usize], weights: &[f64]) -> Self {
        let mut noise = Self::default();
        tasks.iter().zip(weights).for_each(|(&task, weight)| noise.set(task, Self::level(1.0 - weight)));
        noise
    }
}

/// The complete rows, ready to be ranked again and again as a slider moves.
#[derive(Debug, Clone)]
pub struct Mixer {
    scores: Scores,
    before: Vec<f64>,
    /// The worst score on each task.
    floors: Vec<f64>,
}

impl Mixer {
    pub fn new(scores: &Scores) -> Figure<Self> {
        let scores = scores.comparable()?;
        let floors = scores.columns().iter().map(|column| column.iter().copied().fold(f64::MAX, f64::min)).collect();
        Ok(Self { before: weighted_means(&scores, &Noise::default()), floors, scores })
    }

    /// The ranking by mean, without and with the noise. A value is the mean that is expected. No board says what a random
    /// label scores, so the task's worst score stands in for that; no gap depends on it.
    pub fn apply(&self, noise: &Noise) -> Shaken {
        // The order comes from the weighted mean, in which heavy noise cannot shrink a gap into a tie.
        let mut shaken =
            Shaken::new(self.scores.models(), &self.before, &weighted_means(&self.scores, noise)).by_name(&self.scores);
        let shares = || self.scores.tasks().iter().map(|&task| Noise::share(noise.get(task)));
        let (random, guessed) = (mean(shares()), mean(shares().zip(&self.floors).map(|(share, floor)| share * floor)));
        shaken.after.standings.iter_mut().for_each(|line| line.value = (1.0 - random) * line.value + guessed);
        if self.scores.counts_down() {
            return Shaken { before: shaken.before.negated(), after: shaken.after.negated(), ..shaken };
        }
        shaken
    }

    /// How far one model is ahead of another on each task, before any noise. Nothing if either lacks a score.
    pub fn leads(&self, models: [usize; 2]) -> Option<Vec<(usize, f64)>> {
        let [ours, theirs] = models.map(|model| self.scores.models().iter().position(|&it| it == model));
        let gaps = self.scores.row(ours?).iter().zip(self.scores.row(theirs?)).map(|(ours, theirs)| ours - theirs);
        Some(self.scores.tasks().iter().copied().zip(gaps).collect())
    }

    /// The least noise, on the noisiest task, that takes first place from the leader. Nothing if no noise can.
    ///
    /// A rival gains most when every task that it loses has all the noise allowed. If it leads by `ahead` on its
    /// own tasks and trails by `behind` on the rest, it wins once the noise passes `1 - ahead / behind`.
    pub fn least(&self) -> Option<Upset<Noise>> {
        let scores = &self.scores;
        let leader = scores.rows_by_model()[scores.ranking(&self.before).standings[0].model];
        let leads = |row: usize| scores.row(row).iter().zip(scores.row(leader)).map(|(theirs, ours)| theirs - ours);
        let threshold = |row: usize| {
            let ahead: f64 = leads(row).filter(|&lead| lead > TIE).sum();
            let behind: f64 = leads(row).filter(|&lead| lead < 0.0).map(f64::abs).sum();
            (ahead > 0.0).then_some((row, 1.0 - ahead / behind))
        };
        let (rival, share) = (0..scores.models().len()).filter_map(threshold).min_by(|a, b| a.1.total_cmp(&b.1))?;

        // At the threshold itself they tie, so step on until the ranking really changes.
        (Noise::level(share) / STEP..=Noise::ALL / STEP).find_map(|steps| {
            let mut change = Noise::default();
            let lost = scores.tasks().iter().zip(leads(rival)).filter(|&(_, lead)| lead < 0.0);
            lost.for_each(|(&task, _)| change.set(task, steps * STEP));
            let leader = scores.models()[leader];
            self.apply(&change).usurper(leader).map(|usurper| Upset { change, leader, usurper })
        })
    }
}

fn weighted_means(scores: &Scores, noise: &Noise) -> Vec<f64> {
    let weights: Vec<_> = scores.tasks().iter().map(|&task| 1.0 - Noise::share(noise.get(task))).collect();
    // With no labels left, every model scores the same.
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    scores.rows().map(|row| dot(row, &weights) / total).collect()
}
