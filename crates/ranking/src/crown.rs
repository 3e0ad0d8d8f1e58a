//! Can some weighting of the tasks make a given model sole first? A linear programme answers exactly.
//!
//! It maximises the model's smallest lead over a rival, with each weight from 0.01 to 1. Few rivals matter, so they
//! are brought in as the weights so far let them win. Everything here uses the complete rows.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use serde::{Deserialize, Serialize};

use crate::agreement::dot;
use crate::noise::Noise;
use crate::{Figure, Scores, Undefined};

const LEAST_WEIGHT: f64 = 0.01;
/// A lead in the weighted sum must be larger than this to count.
const LEAST_LEAD: f64 = 1e-7;
const RIVALS_PER_ROUND: usize = 12;
/// Cells visited in the search for all who can be first. Work is counted, not timed, so that every machine stops alike.
const WORK: u64 = 1_500_000_000;

/// Either answer comes with evidence that can be checked by hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Crown {
    /// The weights that give it the widest lead, as the label noise that would leave them.
    Possible(Noise),
    /// Rivals with shares that add up to 1. Under any weights their blend scores at least as well as the model,
    /// and so one of them does.
    Impossible(Vec<(usize, f64)>),
}

/// Weights that crown `model`, or the proof that none do.
pub fn crown(scores: &Scores, model: usize) -> Figure<Crown> {
    let complete = scores.complete()?;
    let row = complete.models().iter().position(|&entrant| entrant == model).ok_or(Undefined::NotEntered)?;
    solve(&complete, row, true, &mut 0)
}

/// Those of `candidates` that some weights make sole first, in the order given, and how many of them were tried.
/// That is all of them unless the board is very large.
pub fn can_be_first(scores: &Scores, candidates: &[usize]) -> Figure<(Vec<usize>, usize)> {
    let complete = scores.complete()?;
    let (mut crowned, mut work) = (Vec::new(), 0);
    for (tried, &model) in candidates.iter().enumerate() {
        if work > WORK {
            return Ok((crowned, tried));
        }
        let Some(row) = complete.models().iter().position(|&entrant| entrant == model) else { continue };
        crowned.extend(matches!(solve(&complete, row, false, &mut work)?, Crown::Possible(_)).then_some(model));
    }
    Ok((crowned, candidates.len()))
}

/// Stops at the first weights that work, unless the `widest` lead is wanted.
fn solve(scores: &Scores, row: usize, widest: bool, work: &mut u64) -> Figure<Crown> {
    let ours = scores.row(row);
    let leads = |rival: usize| ours.iter().zip(scores.row(rival)).map(|(ours, theirs)| ours - theirs);
    let others = || (0..scores.models().len()).filter(|&other| other != row);
    let (rows, tasks) = (scores.models().len() as u64, ours.len() as u64);
    let conqueror = others().find(|&rival| best_lead(leads(rival)) <= LEAST_LEAD);
    *work += conqueror.map_or(rows, |rival| rival as u64) * tasks;
    if let Some(rival) = conqueror {
        return Ok(Crown::Impossible(vec![(scores.models()[rival], 1.0)]));
    }

    let (mut weights, mut promised, mut rivals) = (vec![1.0; ours.len()], f64::INFINITY, Vec::new());
    loop {
        let total = dot(ours, &weights);
        let mut margins: Vec<_> = others().map(|rival| (total - dot(scores.row(rival), &weights), rival)).collect();
        let wins = margins.iter().all(|&(margin, _)| margin > LEAST_LEAD);
        margins.retain(|(margin, rival)| *margin < promised && !rivals.contains(rival));
        if wins && (!widest || margins.is_empty()) {
            return Ok(Crown::Possible(Noise::leaving(scores.tasks(), &weights)));
        }
        let newcomers = (ours.len() / 2).clamp(RIVALS_PER_ROUND, 4 * RIVALS_PER_ROUND).min(margins.len());
        if newcomers < margins.len() {
            margins.select_nth_unstable_by(newcomers, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        rivals.extend(margins[..newcomers].iter().map(|&(_, rival)| rival));
        rivals.sort_unstable();

        *work += (rows + 4 * (rivals.len() as u64).pow(2)) * tasks;
        let table: Vec<Vec<f64>> = rivals.iter().map(|&rival| leads(rival).collect()).collect();
        let optimum = Optimum::of(&table).ok_or(Undefined::Unsolved)?;
        if optimum.lead <= LEAST_LEAD || newcomers == 0 {
            let blend = rivals.iter().zip(optimum.shares).filter(|&(_, share)| share > 0.0);
            let mut blend: Vec<_> = blend.map(|(&rival, share)| (scores.models()[rival], share)).collect();
            blend.sort_by(|a, b| b.1.total_cmp(&a.1));
            return Ok(Crown::Impossible(blend));
        }
        (weights, promised) = (optimum.weights, optimum.lead);
    }
}

/// The widest lead that any weights give over one rival, from the lead on each task.
fn best_lead(leads: impl Iterator<Item = f64>) -> f64 {
    leads.map(|lead| lead.max(LEAST_WEIGHT * lead)).sum()
}

struct Optimum {
    weights: Vec<f64>,
    lead: f64,
    /// The dual solution: how much each rival holds the lead down.
    shares: Vec<f64>,
}

impl Optimum {
    /// `table` has the model's lead on each task over each rival.
    fn of(table: &[Vec<f64>]) -> Option<Self> {
        // The solver's tolerances suit numbers near 1.
        let scale = table.iter().flatten().fold(f64::MIN_POSITIVE, |most, lead| most.max(lead.abs()));
        let tasks = table.first()?.len();
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let lead = problem.add_var(1.0, (-(tasks as f64) - 1.0, tasks as f64 + 1.0));
        let weights: Vec<_> = (0..tasks).map(|_| problem.add_var(0.0, (LEAST_WEIGHT, 1.0))).collect();
        for leads in table {
            let terms =
                weights.iter().zip(leads).filter(|(_, lead)| **lead != 0.0).map(|(&w, lead)| (w, -lead / scale));
            problem.add_constraint([(lead, 1.0)].into_iter().chain(terms), ComparisonOp::Le, 0.0);
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        Some(Self {
            weights: weights.iter().map(|&weight| solution.var_value(weight).clamp(LEAST_WEIGHT, 1.0)).collect(),
            lead: solution.objective() * scale,
            shares: solution.duals()?.iter().map(|dual| dual.abs()).collect(),
        })
    }
}
