//! How far one ranking is from another.

use serde::{Deserialize, Serialize};

use crate::ranks::{average_ranks, best_first, ties};

/// Zhang and Hardt's two distances. Both are 0 between identical rankings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Distance {
    /// Half of one minus Kendall's tau-b. Without ties, it is the share of pairs that swapped.
    pub tau: f64,
    /// The largest change of rank, as a share of the largest possible.
    pub mrc: f64,
}

impl Distance {
    /// Nothing if either ranking is one big tie.
    pub(crate) fn between(first: &[f64], second: &[f64]) -> Option<Self> {
        let tau = Ruler::new(first).distance(second)?;
        let moves = average_ranks(first).into_iter().zip(average_ranks(second)).map(|(a, b)| (a - b).abs());
        Some(Self { tau, mrc: moves.fold(0.0, f64::max) / (first.len() - 1) as f64 })
    }
}

/// Measures many rankings against one, without allocating. No value may be missing.
pub(crate) struct Ruler {
    /// For each item: its position in the reference, and the range of positions that are tied with it.
    positions: Vec<[usize; 3]>,
    untied_pairs: u64,
    /// The last order measured. A search's next one is nearly the same, and so quick to sort.
    order: Vec<usize>,
    /// A bit for each position of the reference.
    passed: Vec<u64>,
}

impl Ruler {
    pub fn new(reference: &[f64]) -> Self {
        let order = best_first(reference);
        let (mut positions, mut untied_pairs) = (vec![[0; 3]; order.len()], 0);
        for (ahead, tied) in ties(&order, reference) {
            untied_pairs += (ahead * tied.len()) as u64;
            for (position, &item) in (ahead..).zip(tied) {
                positions[item] = [position, ahead, ahead + tied.len()];
            }
        }
        Self { passed: vec![0; order.len() / 64 + 1], positions, untied_pairs, order }
    }

    /// Kendall's tau-b between the reference and `values`.
    pub fn correlation(&mut self, values: &[f64]) -> Option<f64> {
        self.order.sort_unstable_by(|&a, &b| values[b].total_cmp(&values[a]));
        self.passed.fill(0);
        let (mut balance, mut untied_pairs) = (0, 0);
        for (ahead, tied) in ties(&self.order, values) {
            untied_pairs += (ahead * tied.len()) as u64;
            for &item in tied {
                let [_, start, end] = self.positions[item];
                let concordant = count_below(&self.passed, start);
                let not_discordant = if end == start + 1 { concordant } else { count_below(&self.passed, end) };
                balance += concordant + not_discordant - ahead as i64;
            }
            for &item in tied {
                let [position, ..] = self.positions[item];
                self.passed[position / 64] |= 1 << (position % 64);
            }
        }
        let pairs = self.untied_pairs as f64 * untied_pairs as f64;
        (pairs > 0.0).then(|| balance as f64 / pairs.sqrt())
    }

    /// [`Distance::tau`] between the reference and `values`.
    pub fn distance(&mut self, values: &[f64]) -> Option<f64> {
        self.correlation(values).map(|tau| (1.0 - tau) / 2.0)
    }
}

fn count_below(bits: &[u64], position: usize) -> i64 {
    let whole: u32 = bits[..position / 64].iter().map(|word| word.count_ones()).sum();
    i64::from(whole + (bits[position / 64] & ((1 << (position % 64)) - 1)).count_ones())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_ends_of_the_scale() {
        let up = [1.0, 2.0, 3.0];
        assert_eq!(Distance::between(&up, &up), Some(Distance { tau: 0.0, mrc: 0.0 }));
        assert_eq!(Distance::between(&up, &[3.0, 2.0, 1.0]), Some(Distance { tau: 1.0, mrc: 1.0 }));
        assert_eq!((Distance::between(&up, &[5.0; 3]), Distance::between(&[1.0], &[1.0])), (None, None));
    }

    #[test]
    fn the_ruler_agrees_with_counting_every_pair() {
        let mut random = crate::random();
        for length in [20, 63, 64, 65, 200] {
            let mut draw = || -> Vec<f64> { (0..length).map(|_| f64::from(random.random_range(0..30))).collect() };
            let (x, y) = (draw(), draw());
            let sign = |v: &[f64], a: usize, b: usize| f64::from(v[a].total_cmp(&v[b]) as i8);
            let sum = |u: &[f64], v: &[f64]| -> f64 {
                (0..length).flat_map(|a| (0..a).map(move |b| sign(u, a, b) * sign(v, a, b))).sum()
            };
            let expected = sum(&x, &y) / (sum(&x, &x) * sum(&y, &y)).sqrt();
            assert_eq!(Ruler::new(&x).correlation(&y), Some(expected));
        }
    }
}
