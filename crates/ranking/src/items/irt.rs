//! Item-response theory: a two-parameter logistic model in ten dimensions, as in Polo et al.'s (2024) p-IRT.

use nalgebra::{DMatrix, DVector, SMatrix, SVector};
use rand::{Rng, RngExt};

const DIMENSIONS: usize = 10;
const SWEEPS: usize = 60;
const RATE: f32 = 0.15;

/// A model's abilities and then a 1, or an item's demands on them and then its easiness.
type Traits = SVector<f32, { DIMENSIONS + 1 }>;

pub struct Items(Vec<Traits>);

impl Items {
    /// The likeliest parameters under normal priors, by Adam. The first dimension starts as general ability.
    pub fn fit(known: &DMatrix<f64>, random: &mut impl Rng) -> Self {
        let mut start = |count, prior: Traits| {
            let noisy = |_| prior + Traits::from_fn(|_, _| random.random_range(-0.1..0.1));
            Adam { values: (0..count).map(noisy).collect(), moments: vec![[Traits::zeros(); 2]; count] }
        };
        let (mut models, mut items) = (start(known.nrows(), ability_prior()), start(known.ncols(), item_prior()));
        for sweep in 1..=SWEEPS {
            models.values.iter_mut().for_each(|model| model[DIMENSIONS] = 1.0);
            let mut model_slopes: Vec<_> = models.values.iter().map(|model| ability_prior() - model).collect();
            let slope = |(item, results): (&Traits, nalgebra::DVectorView<f64>)| {
                let mut slope = (item_prior() - item).component_mul(&item_firmness());
                for ((model, model_slope), &result) in models.values.iter().zip(&mut model_slopes).zip(results.iter()) {
                    let surprise = result as f32 - chance(model, item);
                    slope += model * surprise;
                    *model_slope += item * surprise;
                }
                slope
            };
            let item_slopes: Vec<_> = items.values.iter().zip(known.column_iter()).map(slope).collect();
            models.step(&model_slopes, sweep);
            items.step(&item_slopes, sweep);
        }
        Self(items.values)
    }

    /// A column for each item, padded to a multiple of four for SIMD.
    pub fn points(&self) -> DMatrix<f32> {
        DMatrix::from_fn(DIMENSIONS + 2, self.0.len(), |row, item| self.0[item].get(row).copied().unwrap_or(0.0))
    }

    /// Each new model's own results on the chosen items, and its expected ones on the others.
    pub fn predict(&self, chosen: &[usize], seen: &DMatrix<f64>) -> DVector<f64> {
        DVector::from_fn(seen.nrows(), |model, _| {
            let results = seen.row(model);
            let ability = self.ability(chosen, results.iter().copied());
            let expected = |item: &Traits| f64::from(chance(&ability, item));
            let others =
                self.0.iter().map(expected).sum::<f64>() - chosen.iter().map(|&it| expected(&self.0[it])).sum::<f64>();
            (results.sum() + others) / self.0.len() as f64
        })
    }

    /// By Newton's method.
    fn ability(&self, chosen: &[usize], results: impl Iterator<Item = f64> + Clone) -> Traits {
        let mut ability = ability_prior();
        for _ in 0..8 {
            let (mut slope, mut hessian) = (-ability.fixed_rows::<DIMENSIONS>(0), SMatrix::identity());
            for (item, result) in chosen.iter().map(|&item| &self.0[item]).zip(results.clone()) {
                let (chance, demands) = (chance(&ability, item), item.fixed_rows::<DIMENSIONS>(0));
                slope += demands * (result as f32 - chance);
                hessian += demands * demands.transpose() * (chance * (1.0 - chance));
            }
            let Some(step) = hessian.cholesky().map(|it| it.solve(&slope)) else { break };
            let mut free = ability.fixed_rows_mut::<DIMENSIONS>(0);
            free += step.cap_magnitude(1.5);
            if step.amax() < 1e-3 {
                break;
            }
        }
        ability
    }
}

fn chance(model: &Traits, item: &Traits) -> f32 {
    1.0 / (1.0 + libm::expf(-model.dot(item)))
}

fn ability_prior() -> Traits {
    Traits::ith(DIMENSIONS, 1.0)
}

fn item_prior() -> Traits {
    Traits::ith(0, 1.0)
}

/// One over the prior's variance: loose for easiness, and tight for the lesser dimensions.
fn item_firmness() -> Traits {
    Traits::from_fn(|row, _| match row {
        0 => 1.0,
        DIMENSIONS => 0.2,
        _ => 4.0,
    })
}

struct Adam {
    values: Vec<Traits>,
    moments: Vec<[Traits; 2]>,
}

impl Adam {
    /// Uphill, at a rate that falls to nothing.
    fn step(&mut self, slopes: &[Traits], sweep: usize) {
        let [first, second] = [0.8, 0.99].map(|decay| 1.0 - libm::powf(decay, sweep as f32));
        let rate = RATE * 2.0_f32.min(4.0 * (1.0 - (sweep - 1) as f32 / SWEEPS as f32));
        for ((value, [mean, square]), slope) in self.values.iter_mut().zip(&mut self.moments).zip(slopes) {
            *mean = 0.8 * *mean + 0.2 * slope;
            *square = 0.99 * *square + 0.01 * slope.component_mul(slope);
            *value += mean.zip_map(square, |mean, square| rate * mean / first / ((square / second).sqrt() + 1e-6));
        }
    }
}
