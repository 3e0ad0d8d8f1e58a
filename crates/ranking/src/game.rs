//! A playable model of a leaderboard's incentives. It is ours, built on the assumptions of Chen, Zhang and Hardt (2026).
//!
//! A designer gives every model the same tuning. Developers then spend effort of their own, and are paid by rank.
//! Developers are numbered from the most capable, and a tie goes to the more capable.

use crate::duels::pairs;

pub const MOST_DEVELOPERS: usize = 6;
/// Turns over which the long run is averaged.
const LONG_RUN: usize = 300;
const TIE: f64 = 1e-12;

/// What is chosen before anyone moves.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    /// Each developer's alpha: the logit of its score with no tuning and no effort.
    pub capabilities: Vec<f64>,
    /// Beta: what that logit gains for each unit of ln(1 + training).
    pub returns: f64,
    /// Kappa: the price of a unit of effort.
    pub cost: f64,
    /// For each place, from the first.
    pub rewards: Vec<f64>,
    /// The training that every model gets for nothing.
    pub tuning: f64,
    /// The scores that a model tends to at either extreme.
    pub range: [f64; 2],
}

/// An assumption that the rules break.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Broken {
    #[error("The game needs from 2 to 6 developers, so give that many capabilities.")]
    Developers,
    #[error(
        "Capabilities must lie within ±20, each lower than the last: with a tie there is no true order to recover."
    )]
    Capabilities,
    #[error("There must be a reward for each of the {0} places.")]
    Places(usize),
    #[error("Rewards must lie from 0 to 1,000,000, and a lower place must never pay more than a higher one.")]
    Rewards,
    #[error("The return on training must be from 0.01 to 1: training has to help, and to help less and less.")]
    Returns,
    #[error("The capabilities must lie within 200 times the return on training, or no overtake could be counted.")]
    Spread,
    #[error("Effort must cost from 0.000001 to 1,000 a unit. If it were free, the theory would not hold.")]
    Cost,
    #[error("The common tuning must be from 0 to 1,000,000,000.")]
    Tuning,
    #[error("Scores must run from a floor to a higher ceiling, both from 0 to 1.")]
    Range,
}

/// Rules that meet the assumptions.
#[derive(Debug, Clone, PartialEq)]
pub struct Game(Rules);

/// The mean over many turns of best responses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LongRun {
    /// The cost of everyone's effort, as a share of all the rewards. None of it makes a model more capable.
    pub wasted: f64,
    /// The share of pairs of models that are in the wrong order.
    pub misordered: f64,
}

impl Game {
    pub fn new(rules: Rules) -> Result<Self, Broken> {
        let Rules { capabilities, returns, cost, rewards, tuning, range: [floor, ceiling] } = &rules;
        let within = |values: &[f64], low: f64, high: f64| values.iter().all(|value| (low..=high).contains(value));
        let assumptions = [
            ((2..=MOST_DEVELOPERS).contains(&capabilities.len()), Broken::Developers),
            (within(capabilities, -20.0, 20.0) && capabilities.is_sorted_by(|a, b| a - b > 1e-9), Broken::Capabilities),
            (rewards.len() == capabilities.len(), Broken::Places(capabilities.len())),
            (within(rewards, 0.0, 1e6) && rewards.is_sorted_by(|a, b| a >= b), Broken::Rewards),
            (within(&[*returns], 0.01, 1.0), Broken::Returns),
            (capabilities.iter().all(|other| capabilities[0] - other <= 200.0 * returns), Broken::Spread),
            (within(&[*cost], 1e-6, 1e3), Broken::Cost),
            (within(&[*tuning], 0.0, 1e9), Broken::Tuning),
            (within(&[*floor, *ceiling], 0.0, 1.0) && floor < ceiling, Broken::Range),
        ];
        match assumptions.into_iter().find(|&(holds, _)| !holds) {
            Some((_, broken)) => Err(broken),
            None => Ok(Self(rules)),
        }
    }

    pub const fn rules(&self) -> &Rules {
        &self.0
    }

    /// The same game with another common tuning, and its rewards multiplied by `stakes`.
    pub fn varied(&self, tuning: f64, stakes: f64) -> Self {
        let rewards = self.0.rewards.iter().map(|reward| reward * stakes.max(0.0)).collect();
        Self(Rules { tuning: tuning.max(0.0), rewards, ..self.0.clone() })
    }

    /// Everyone's effort at the start.
    pub fn idle(&self) -> Vec<f64> {
        vec![0.0; self.0.capabilities.len()]
    }

    pub fn score(&self, developer: usize, effort: f64) -> f64 {
        let [floor, ceiling] = self.0.range;
        floor + (ceiling - floor) / (1.0 + libm::exp(-self.logit(developer, effort)))
    }

    /// From 0.
    pub fn place(&self, developer: usize, efforts: &[f64]) -> usize {
        (0..efforts.len()).filter(|&rival| rival != developer && self.beats(rival, developer, efforts)).count()
    }

    pub fn payoff(&self, developer: usize, efforts: &[f64]) -> f64 {
        self.0.rewards[self.place(developer, efforts)] - self.0.cost * efforts[developer]
    }

    /// The least common tuning at which nobody gains by spending effort.
    pub fn threshold(&self) -> f64 {
        let steps = self.0.rewards.windows(2).zip(self.0.capabilities.windows(2));
        let needed = |(rewards, skills): (&[f64], &[f64])| {
            (rewards[0] - rewards[1]) / (self.0.cost * libm::expm1((skills[0] - skills[1]) / self.0.returns)) - 1.0
        };
        steps.map(needed).fold(0.0, f64::max)
    }

    /// Whether there is a pure equilibrium, which can only be that nobody spends anything. It is decided by the
    /// formula, since a coarse step can make an arms race seem to settle.
    pub fn is_calm(&self) -> bool {
        self.0.tuning >= self.threshold()
    }

    /// Everyone's effort at the `start` and after each of `turns` best responses, taken in turn from the least
    /// capable. A developer who is `holding` never moves.
    pub fn play(&self, start: Vec<f64>, holding: Option<usize>, turns: usize) -> Vec<Vec<f64>> {
        let movers = (0..start.len()).rev().filter(|&developer| Some(developer) != holding).cycle().take(turns);
        let step = self.step();
        let moves = movers.scan(start.clone(), |efforts, mover| {
            efforts[mover] = self.best_response(mover, efforts, step);
            Some(efforts.clone())
        });
        [start].into_iter().chain(moves).collect()
    }

    pub fn long_run(&self) -> LongRun {
        let (turns, developers) = (self.play(self.idle(), None, LONG_RUN), self.0.capabilities.len());
        let mean =
            |figure: &dyn Fn(&[f64]) -> f64| turns[1..].iter().map(|it| figure(it)).sum::<f64>() / LONG_RUN as f64;
        let wrong =
            |efforts: &[f64]| pairs(developers).filter(|&(a, b)| self.beats(a.max(b), a.min(b), efforts)).count();
        LongRun {
            wasted: self.0.cost * mean(&|efforts| efforts.iter().sum()) / self.0.rewards.iter().sum::<f64>().max(TIE),
            misordered: mean(&|efforts| wrong(efforts) as f64) / pairs(developers).count() as f64,
        }
    }

    /// The effort with which a developer would draw level with a rival who spends `theirs`.
    pub fn to_match(&self, developer: usize, rival: usize, theirs: f64) -> f64 {
        let gap = (self.logit(rival, theirs) - self.0.capabilities[developer]) / self.0.returns;
        (libm::expm1(gap) - self.0.tuning).max(0.0)
    }

    fn logit(&self, developer: usize, effort: f64) -> f64 {
        self.0.capabilities[developer] + self.0.returns * libm::log1p(self.0.tuning + effort)
    }

    fn beats(&self, developer: usize, rival: usize, efforts: &[f64]) -> bool {
        let lead = self.logit(developer, efforts[developer]) - self.logit(rival, efforts[rival]);
        lead > TIE || (lead >= -TIE && developer < rival)
    }

    /// How far past a rival a developer goes: far enough to see, but never so far as to spoil a first move that pays.
    fn step(&self) -> f64 {
        let gain = |place: usize| (self.0.rewards[place - 1] - self.0.rewards[place]) / self.0.cost;
        let places = 1..self.0.rewards.len();
        let profit = places.clone().map(|place| gain(place) - self.to_match(place, place - 1, 0.0)).fold(0.0, f64::max);
        let usual = places.map(gain).fold(0.0, f64::max) / 10.0;
        if profit > 0.0 { usual.min(profit / 2.0) } else { usual }
    }

    /// The best of staying put, no effort, and a step past each rival.
    fn best_response(&self, developer: usize, efforts: &[f64], step: f64) -> f64 {
        let past = (0..efforts.len()).filter(|&rival| rival != developer);
        let options = [0.0].into_iter().chain(past.map(|rival| self.to_match(developer, rival, efforts[rival]) + step));
        let payoff = |effort: f64| {
            let mut efforts = efforts.to_vec();
            efforts[developer] = effort;
            self.payoff(developer, &efforts)
        };
        options.fold(efforts[developer], |best, effort| if payoff(effort) > payoff(best) + TIE { effort } else { best })
    }
}

/// Each model's capability and the common return, by least squares on the logits of `(training, score)` points.
/// Nothing if the training never varies.
pub fn fit(curves: &[Vec<(f64, f64)>], [floor, ceiling]: [f64; 2]) -> Option<(Vec<f64>, f64)> {
    let straighten = |&(training, score): &(f64, f64)| {
        let share = ((score - floor) / (ceiling - floor)).clamp(0.001, 0.999);
        (libm::log1p(training), libm::log(share / (1.0 - share)))
    };
    let lines: Vec<Vec<_>> = curves.iter().map(|curve| curve.iter().map(straighten).collect()).collect();
    let middle = |line: &[(f64, f64)]| {
        line.iter().fold((0.0, 0.0), |(x, y), point| (x + point.0 / line.len() as f64, y + point.1 / line.len() as f64))
    };
    let offsets = lines.iter().flat_map(|line| line.iter().map(|(x, y)| (x - middle(line).0, y - middle(line).1)));
    let (across, together) = offsets.fold((0.0, 0.0), |(xx, xy), (x, y)| (xx + x * x, xy + x * y));
    let returns = together / across;
    (across > TIE).then(|| (lines.iter().map(|line| middle(line).1 - returns * middle(line).0).collect(), returns))
}
