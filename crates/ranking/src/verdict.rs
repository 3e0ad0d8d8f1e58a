//! Is first place sure? One rule answers for boards, items and votes. `docs/ranking.md` has the tests.

use serde::{Deserialize, Serialize};

use crate::index::Index;
use crate::intervals::{DRAWS, WORK, jitter};
use crate::items::difference::Difference;
use crate::ranks::{TIE, mean};
use crate::rules::{row_means, win_shares};
use crate::significance::{LEVEL, t_test, z_test};
use crate::{Ranking, Rule, Scores};

/// A board with more cells is not redrawn, and its tasks are the sample instead.
const MOST_REDRAWN: usize = 100_000;
/// Degrees of freedom at which Student's distribution is the normal one.
const NORMAL: f64 = 1e6;

/// What a test leaves to chance, from the most that a board can say to the least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Chance {
    Votes,
    Items,
    Tasks,
    /// One task with no errors cannot be tested.
    #[default]
    Untested,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The model shown first, and then any that share its place. Empty if no model is ranked.
    pub leaders: Vec<usize>,
    /// Those that it is not shown to beat, in the order shown.
    pub rivals: Vec<usize>,
    pub ranked: usize,
    /// The weakest test that was made of a rival, or of any model if there are none.
    pub chance: Chance,
}

/// The leader's gap over the next model, as the verdict tests it: in the mean, or under any other rule in the win rate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub difference: Difference,
    pub p_value: f64,
    pub chance: Chance,
}

impl Gap {
    const UNTESTED: Self = Self {
        difference: Difference { mean: 0.0, error: f64::INFINITY, freedom: 1.0 },
        p_value: 1.0,
        chance: Chance::Untested,
    };

    /// Nothing for the index, which has intervals of its own, or if there is nothing to test.
    pub fn of_leader(scores: &Scores, rule: Rule) -> Option<Self> {
        let ranking = (rule != Rule::Index).then(|| rule.rank(scores).ok())??;
        let [first, second, ..] = ranking.first_group() else { return None };
        let rows = scores.rows_by_model();
        Some(tester(scores, rule, &ranking, rows[first.model])(rows[second.model]))
            .filter(|it| it.chance != Chance::Untested)
    }
}

/// Tests the gap over any other row.
fn tester<'a>(scores: &'a Scores, rule: Rule, ranking: &Ranking, leader: usize) -> Box<dyn Fn(usize) -> Gap + 'a> {
    match rule {
        Rule::Mean => Box::new(move |row| by_mean(scores, [leader, row])),
        _ => by_win_rate(scores, ranking, leader),
    }
}

impl Verdict {
    pub fn new(scores: &Scores, rule: Rule) -> Self {
        if rule == Rule::Index {
            return Index::new(scores, &mut |_| {}).map(|index| index.verdict).unwrap_or_default();
        }
        let ranking = rule.rank(scores).unwrap_or_default();
        let Some((first, others)) = ranking.standings.split_first() else { return Self::default() };
        let rows = scores.rows_by_model();
        let test = tester(scores, rule, &ranking, rows[first.model]);
        let (own, apart) = others.split_at(ranking.first_group().len() - 1);
        let tests = own.iter().chain(apart.iter().filter(|line| line.place == 1)).map(|line| {
            let Gap { p_value, chance, .. } = test(rows[line.model]);
            (line.model, if line.place == 1 { 1.0 } else { p_value }, chance)
        });
        Self { ranked: ranking.standings.len(), ..Self::of_tests(ranking.leaders(), tests.collect()) }
    }

    /// From the p-value of the leader's gap over each other model, by Hochberg's step-up rule.
    pub(crate) fn of_tests(leaders: Vec<usize>, tests: Vec<(usize, f64, Chance)>) -> Self {
        let mut p_values: Vec<_> = tests.iter().map(|test| test.1).collect();
        p_values.sort_unstable_by(|a, b| b.total_cmp(a));
        let passed = p_values.iter().zip(1..).take_while(|&(&p_value, step)| p_value >= LEVEL / f64::from(step));
        let least = passed.last().map_or(f64::INFINITY, |(&p_value, _)| p_value);
        let rivals = || tests.iter().filter(|test| test.1 >= least);
        let among = tests.iter().filter(|test| test.1 >= least || least.is_infinite());
        let chance = among.map(|test| test.2).filter(|&chance| chance != Chance::Untested).max();
        let rivals = rivals().map(|test| test.0).collect();
        Self { leaders, rivals, ranked: tests.len() + 1, chance: chance.unwrap_or_default() }
    }

    pub fn leader(&self) -> Option<usize> {
        self.leaders.first().copied()
    }

    /// A conflict overrules this: see [`crate::Findings::is_sure`].
    pub fn beats_all(&self) -> bool {
        self.ranked > 1 && self.rivals.is_empty()
    }
}

fn by_mean(scores: &Scores, [leader, rival]: [usize; 2]) -> Gap {
    if let Some(tasks) = scores.differences(leader, rival) {
        let overall = Difference::overall(&tasks);
        let p_value = if overall.mean > TIE { overall.p_value() } else { 1.0 };
        return Gap { difference: overall, p_value, chance: Chance::Items };
    }
    let gaps: Vec<_> = scores.row(leader).iter().zip(scores.row(rival)).map(|(ours, theirs)| ours - theirs).collect();
    match scores.errors(leader).zip(scores.errors(rival)) {
        Some((ours, theirs)) => {
            let error = ours.iter().chain(theirs).fold(0.0, |sum: f64, &error| sum.hypot(error));
            let sum = gaps.iter().sum::<f64>();
            let difference = Difference { mean: sum, error, freedom: NORMAL }.times(1.0 / gaps.len() as f64);
            Gap { difference, p_value: z_test(sum / error), chance: Chance::Items }
        }
        None => over_tasks(&gaps, 0.0),
    }
}

fn by_win_rate<'a>(scores: &'a Scores, ranking: &Ranking, leader: usize) -> Box<dyn Fn(usize) -> Gap + 'a> {
    let ((rows, tasks), columns) = (scores.shape(), scores.columns());
    let Some(errors) = scores.error_columns().filter(|_| rows * tasks <= MOST_REDRAWN) else {
        let shares: Vec<_> = columns.iter().map(|column| win_shares(column)).collect();
        // One place's worth each way, or a few tasks that agree would prove anything.
        let padding = 2.0 / (ranking.standings.len() as f64 - 1.0).powi(2);
        return Box::new(move |row| {
            let gaps = shares.iter().map(|column| column[leader] - column[row]).filter(|gap| !gap.is_nan());
            over_tasks(&gaps.collect::<Vec<_>>(), padding)
        });
    };
    let draws = (WORK / (rows * tasks)).clamp(*DRAWS.start(), *DRAWS.end());
    // For each row: the draws in which it caught the leader, and the sums of the gap and of its square.
    let (mut random, mut tallies) = (crate::random(), vec![[0.0; 3]; rows]);
    let rates = row_means(&Vec::from_iter(columns.iter().map(|column| win_shares(column))), rows);
    for _ in 0..draws {
        let drawn = columns.iter().zip(&errors).map(|(x, error)| win_shares(&jitter(x, error, &mut random)));
        let rates = row_means(&drawn.collect::<Vec<_>>(), rows);
        for ([caught, sum, squares], gap) in tallies.iter_mut().zip(rates.iter().map(|rate| rates[leader] - rate)) {
            (*caught, *sum, *squares) = (*caught + f64::from(gap <= TIE), *sum + gap, *squares + gap * gap);
        }
    }
    Box::new(move |row| match scores.row(leader).iter().zip(scores.row(row)).all(|(a, b)| (a - b).is_nan()) {
        true => Gap::UNTESTED,
        false => {
            let [caught, gap, square] = tallies[row].map(|sum| sum / draws as f64);
            let error = (square - gap * gap).max(0.0).sqrt();
            let difference = Difference { mean: rates[leader] - rates[row], error, freedom: NORMAL };
            Gap { difference, p_value: (2.0 * caught).min(1.0), chance: Chance::Items }
        }
    })
}

/// Student's paired test, with `padding` added to the sum of squares.
fn over_tasks(gaps: &[f64], padding: f64) -> Gap {
    let (tasks, gap) = (gaps.len() as f64, mean(gaps.iter().copied()));
    if gaps.len() < 2 {
        return Gap::UNTESTED;
    }
    let squares = padding + gaps.iter().map(|it| (it - gap) * (it - gap)).sum::<f64>();
    let error = (squares / (tasks * (tasks - 1.0))).sqrt();
    let p_value = match squares.sqrt() > TIE {
        _ if gap <= TIE => 1.0,
        true => t_test(gap / error, tasks - 1.0),
        false => libm::exp2(1.0 - tasks),
    };
    Gap { difference: Difference { mean: gap, error, freedom: tasks - 1.0 }, p_value, chance: Chance::Tasks }
}
