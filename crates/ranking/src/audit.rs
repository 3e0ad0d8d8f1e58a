//! Every analysis of one board.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::agreement::{self, Correlations};
use crate::duels::{Condorcet, Tournament};
use crate::evidence::Conflict;
use crate::groups::{Groups, Link};
use crate::index::Index;
use crate::intervals::Intervals;
use crate::noise::{self, Mixer, Noise};
use crate::verdict::{Gap, Verdict};
use crate::weak::{self, Field};
use crate::withdrawal::{Entrants, Fewest};
use crate::{Board, Figure, Ranking, Rule, Scores, Standing, Undefined, Upset, Worst, crown};

/// An analysis whose work grows faster than the board, and which therefore looks only at the top of a large one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Analysis {
    /// Copeland, minimax, the Condorcet winner, added models, and the filling of gaps.
    Duels,
    /// Kendall's tau between tasks, and the components.
    Correlations,
    /// Who is tried. Every complete row is still a rival.
    Crowning,
    Intervals,
}

impl Analysis {
    /// Chosen to keep each to a few seconds. A board of 2,000 models and 20 tasks is within them all.
    fn most_rows(self, rows: usize, tasks: usize) -> usize {
        let (rows, tasks) = (rows as u64, tasks.max(1) as u64);
        let most = match self {
            Self::Duels => (400_000_000 / tasks).isqrt().min(3000),
            Self::Correlations => (100_000_000 / (tasks * tasks)).max(25),
            // It counts its own work as it goes.
            Self::Crowning => rows,
            Self::Intervals => 500_000 / tasks,
        };
        most.min(rows) as usize
    }
}

/// The two searches for one kind of change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Searches<C> {
    /// `None` is a proof that no such change unseats the leader.
    pub least: Figure<Option<Upset<C>>>,
    pub worst: Figure<Worst<C>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// The board's own rule.
    pub rule: Rule,
    pub verdict: Verdict,
    pub gap: Option<Gap>,
    /// If that is the rule.
    pub index: Option<Index>,
    /// The models that a chain of shared tasks connects, the largest group first, and what alone holds one together.
    pub groups: Vec<Vec<usize>>,
    pub links: Vec<Link>,
    /// In the order of [`Rule`].
    rankings: Vec<Figure<Ranking>>,
    pub condorcet: Figure<Condorcet>,
    pub diversity: Figure<f64>,
    pub paper_diversity: Figure<f64>,
    pub correlations: Figure<Correlations>,
    pub components: Figure<Vec<f64>>,
    pub noise: Searches<Noise>,
    pub field: Figure<Field>,
    pub weak: Searches<Vec<usize>>,
    pub withdrawals: Figure<Fewest>,
    /// Best first.
    pub can_be_first: Figure<Vec<usize>>,
    pub intervals: Figure<Intervals>,
    /// The analyses that looked at only the top rows, and at how many.
    pub limited: Vec<(Analysis, usize)>,
}

impl Audit {
    /// `progress` is told the share of the analyses that are done, from 0 to 1.
    pub fn new(scores: &Scores, rule: Rule, progress: &mut dyn FnMut(f32)) -> Self {
        let share = if rule == Rule::Index { 0.9 } else { 0.0 };
        let index = (rule == Rule::Index).then(|| Index::new(scores, &mut |done| progress(share * done)));
        let mut progress = |done: f32| progress(share + (1.0 - share) * done);
        let own = rule;
        let mut top = Top::new(scores, rule);
        let dueling = top.rows(Analysis::Duels);
        let tournament = Tournament::new(&dueling);
        let rank = |rule: Rule| match rule {
            Rule::Copeland => tournament.clone().map(|tournament| tournament.copeland),
            Rule::Minimax => tournament.clone().map(|tournament| tournament.minimax),
            Rule::Index if own != rule && !Index::suits(scores) => Err(Undefined::NotSparse),
            _ => rule.rank(scores),
        };
        let rankings = Rule::iter().map(rank).collect();
        progress(0.1);

        let correlating = top.rows(Analysis::Correlations);
        let (correlations, components) = (Correlations::new(&correlating), agreement::components(&correlating));
        let paper_diversity =
            agreement::paper_diversity(if scores.incomplete().is_empty() { scores } else { &dueling });
        progress(0.2);

        let mixer = Mixer::new(scores);
        let noise = Searches {
            least: borrow(&mixer).map(Mixer::least),
            worst: borrow(&mixer).and_then(|mixer| noise::worst(mixer, None)),
        };
        progress(0.4);

        let field = Field::new(&dueling);
        let weak = Searches { least: borrow(&field).map(Field::fewest), worst: borrow(&field).and_then(weak::worst) };
        progress(0.6);

        let can_be_first = crown::can_be_first(scores, &top.order).map(|(crowned, tried)| {
            top.limited.extend((tried < top.order.len()).then_some((Analysis::Crowning, tried)));
            crowned
        });
        progress(0.9);

        let (intervals, verdict) = match &index {
            Some(Ok(index)) if index.intervals.models.is_empty() => (Err(Undefined::FewScores), index.verdict.clone()),
            Some(Ok(index)) => (Ok(index.intervals.clone()), index.verdict.clone()),
            Some(Err(reason)) => (Err(*reason), Verdict::default()),
            None => (Intervals::new(&top.rows(Analysis::Intervals), rule), Verdict::new(scores, rule)),
        };
        let groups = Groups::new(scores);
        Self {
            intervals,
            verdict,
            gap: Gap::of_leader(scores, rule),
            index: index.and_then(Result::ok),
            groups: groups.models(scores),
            links: groups.links,
            condorcet: tournament.map(|tournament| tournament.condorcet),
            diversity: agreement::diversity(scores),
            limited: top.limited,
            withdrawals: Entrants::new(scores).map(|entrants| entrants.fewest()),
            rule,
            rankings,
            paper_diversity,
            correlations,
            components,
            noise,
            field,
            weak,
            can_be_first,
        }
    }

    /// The order under any rule.
    pub fn ranking(&self, rule: Rule) -> Figure<&Ranking> {
        borrow(&self.rankings[rule as usize])
    }
}

/// An audit beside what it was made from: all that it takes to put it in words.
#[derive(Debug, Clone, Copy)]
pub struct Findings<'a> {
    pub board: &'a Board,
    pub scores: &'a Scores,
    pub audit: &'a Audit,
}

impl Findings<'_> {
    /// Every model that is switched on, best first by `rule`. Those that it leaves unranked come last, by name.
    pub fn order(self, rule: Rule) -> Vec<usize> {
        let standings = self.audit.ranking(rule).map_or(&[][..], |ranking| &ranking.standings);
        let mut ranked = vec![false; self.board.models().len()];
        standings.iter().for_each(|standing| ranked[standing.model] = true);
        let mut rest: Vec<_> = self.scores.models().iter().copied().filter(|&model| !ranked[model]).collect();
        rest.sort_unstable_by_key(|&model| self.board.name(model));
        standings.iter().map(|standing| standing.model).chain(rest).collect()
    }

    /// Each row of the board's line under `rule`.
    pub fn lines(self, rule: Rule) -> Vec<Option<Standing>> {
        let rows = self.board.models().len();
        self.audit.ranking(rule).map_or_else(|_| vec![None; rows], |ranking| ranking.by_model(rows))
    }

    /// Those among the models and tasks that count.
    pub fn conflicts(self) -> Vec<Conflict> {
        self.board.conflicts(self.scores)
    }

    pub fn is_sure(self) -> bool {
        self.audit.verdict.beats_all() && self.conflicts().is_empty()
    }

    /// The tasks that count, in the board's order.
    pub fn tasks(self) -> Vec<usize> {
        let mut tasks = self.scores.tasks().to_vec();
        tasks.sort_unstable();
        tasks
    }
}

fn borrow<T>(figure: &Figure<T>) -> Figure<&T> {
    figure.as_ref().map_err(|&reason| reason)
}

/// Hands each analysis as much of the board as it can afford, and notes which went short.
struct Top<'a> {
    scores: &'a Scores,
    /// Best first by the board's rule, and then the models that it leaves unranked.
    order: Vec<usize>,
    /// For each row of the board, its position in `order`.
    positions: Vec<usize>,
    limited: Vec<(Analysis, usize)>,
}

impl<'a> Top<'a> {
    fn new(scores: &'a Scores, rule: Rule) -> Self {
        let mut order = scores.models().to_vec();
        let mut positions = vec![usize::MAX; order.iter().max().map_or(0, |last| last + 1)];
        let ranked = rule.rank(scores).unwrap_or_default().standings;
        ranked.iter().enumerate().for_each(|(position, standing)| positions[standing.model] = position);
        order.sort_by_key(|&model| positions[model]);
        order.iter().enumerate().for_each(|(position, &model)| positions[model] = position);
        Self { scores, order, positions, limited: Vec::new() }
    }

    fn rows(&mut self, analysis: Analysis) -> Cow<'a, Scores> {
        let (scores, (rows, tasks)) = (self.scores, self.scores.shape());
        let most = analysis.most_rows(rows, tasks);
        if most == rows {
            return Cow::Borrowed(scores);
        }
        self.limited.push((analysis, most));
        Cow::Owned(scores.keep(|row| self.positions[scores.models()[row]] < most))
    }
}
