//! Searches for the added models that move the top group furthest: ordinal sensitivity.

use rand::{Rng, RngExt};

use super::{Field, add};
use crate::agreement::dot;
use crate::distance::Ruler;
use crate::ranks::{TIE, average_ranks};
use crate::{Figure, Undefined, Worst};

/// With no more useful models than this, every subset is tried.
const MOST_TO_ENUMERATE: usize = 21;
/// Rows ranked in one search. Work is counted, not timed, so that every machine finds the same answer.
const WORK: usize = 6_000_000;
/// Steps in one cooling, for each model that can be added.
const SWEEPS: usize = 400;

/// The change is a list of models in ascending order.
pub fn worst(field: &Field) -> Figure<Worst<Vec<usize>>> {
    let mut walk = Walk::new(field).ok_or(Undefined::AllTied)?;
    let proven = walk.useful.len() <= MOST_TO_ENUMERATE;
    if proven {
        walk.enumerate();
    } else {
        walk.anneal(&mut crate::random());
    }
    let change = walk.best();
    let distance = field.apply(&change).distance.ok_or(Undefined::AllTied)?;
    Ok(Worst { change, distance, proven })
}

/// A subset that changes one model at a time, and remembers the best that it has been.
struct Walk<'a> {
    field: &'a Field,
    /// The weak models that some top models beat by more than others do. The rest can change nothing.
    useful: Vec<usize>,
    added: Vec<bool>,
    count: usize,
    sums: Vec<f64>,
    ruler: Ruler,
    /// The largest tau so far, with the size and the members of the smallest subset that gave it.
    record: (f64, usize, Vec<bool>),
}

impl<'a> Walk<'a> {
    fn new(field: &'a Field) -> Option<Self> {
        let mut ruler = Ruler::new(&field.base);
        ruler.distance(&field.base)?;
        let uneven = |&weak: &usize| field.gains[weak].iter().any(|gain| (gain - field.gains[weak][0]).abs() > TIE);
        let useful: Vec<_> = (0..field.weak.len()).filter(uneven).collect();
        let added = vec![false; useful.len()];
        Some(Self { field, useful, record: (0.0, 0, added.clone()), added, count: 0, sums: field.base.clone(), ruler })
    }

    fn best(&self) -> Vec<usize> {
        self.field.models(self.useful.iter().zip(&self.record.2).filter(|(_, added)| **added).map(|(&weak, _)| weak))
    }

    fn flip(&mut self, index: usize) {
        self.added[index] ^= true;
        self.count = if self.added[index] { self.count + 1 } else { self.count - 1 };
        add(&mut self.sums, &self.field.gains[self.useful[index]], if self.added[index] { 1.0 } else { -1.0 });
    }

    fn measure(&mut self) -> f64 {
        let tau = self.ruler.distance(&self.sums).unwrap_or_default();
        if tau > self.record.0 || (tau == self.record.0 && self.count < self.record.1) {
            (self.record.0, self.record.1) = (tau, self.count);
            self.record.2.copy_from_slice(&self.added);
        }
        tau
    }

    /// In Gray code, so that each subset is one flip from the last.
    fn enumerate(&mut self) {
        for step in 1..1_u32 << self.useful.len() {
            self.flip(step.trailing_zeros() as usize);
            self.measure();
        }
    }

    /// Cools again and again, each time from the subset that most favours the lower half of the top group.
    fn anneal(&mut self, random: &mut impl Rng) {
        let (top, steps) = (self.sums.len(), WORK / self.sums.len());
        let cooling = steps.min(SWEEPS * self.useful.len());
        let lowliness: Vec<_> = average_ranks(&self.field.base).iter().map(|x| x - (top + 1) as f64 / 2.0).collect();
        let one_swap = 2.0 / (top * (top - 1)) as f64;
        for _ in 0..steps / cooling {
            for index in 0..self.useful.len() {
                if self.added[index] != (dot(&self.field.gains[self.useful[index]], &lowliness) > 0.0) {
                    self.flip(index);
                }
            }
            let mut tau = self.measure();
            for step in 0..cooling {
                let temperature = one_swap * (0.6 - 0.5 * step as f64 / cooling as f64);
                let flips = [(); 2].map(|()| random.random_range(0..self.useful.len()));
                let flips = &flips[..random.random_range(1..=2)];
                flips.iter().for_each(|&index| self.flip(index));
                let next = self.measure();
                if next >= tau || random.random::<f64>() < libm::exp((next - tau) / temperature) {
                    tau = next;
                } else {
                    flips.iter().for_each(|&index| self.flip(index));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Model, Scores, Selection, Task};

    #[test]
    fn annealing_finds_what_enumeration_proves() {
        let mut random = crate::random();
        for _ in 0..4 {
            let mut model = |_| Model::new("m", (0..7).map(|_| Some(random.random())).collect());
            let board = Board::new(vec![Task::new("t"); 7], (0..20).map(&mut model).collect()).unwrap();
            let field = Field::new(&Scores::new(&board, &Selection::default())).unwrap();
            let mut walk = Walk::new(&field).unwrap();
            walk.anneal(&mut random);
            let exact = worst(&field).unwrap();
            assert!(exact.proven && exact.distance.tau > 0.0);
            assert_eq!(walk.record.0, exact.distance.tau);
        }
    }
}
