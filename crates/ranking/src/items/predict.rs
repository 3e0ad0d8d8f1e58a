//! A model's score from a few items, given other models' results on all of them (Zhang, Dorner and Hardt, 2025).

use nalgebra::{DMatrix, DVector};
use rand::seq::{SliceRandom, index};
use serde::{Deserialize, Serialize};

use super::{Matrix, anchors, irt, ridge};
use crate::ranks::mean;
use crate::undefined::require;
use crate::{Figure, Undefined};

/// So that each half of either split holds two.
pub const LEAST_MODELS: usize = 8;
pub const MOST_CHOSEN: usize = 200;
/// The sizes of sample that are always tried.
const SIZES: [usize; 5] = [5, 10, 20, 50, 100];
/// A model with less than this share of the items that most models have is left out, rather than they.
const COVERAGE: f64 = 0.9;
/// Cells for which there is time to split the models once, with three samples of each size.
const WORK: usize = 300_000;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    Random,
    Ridge,
    Aipw,
    Anchors,
    Irt,
}

impl Method {
    pub const ALL: [Self; 5] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();
}

/// Which models are predicted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// A random quarter, from the rest: interpolation.
    Alike,
    /// The strongest 30%, from the weakest half: extrapolation.
    Better,
}

impl Split {
    pub const ALL: [Self; 2] = [Self::Alike, Self::Better];
}

#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    pub methods: Vec<Method>,
    /// Numbers of items, ascending.
    pub sizes: Vec<usize>,
    /// How often the models are split, and how many samples are drawn each time.
    pub draws: usize,
    pub samples: usize,
    pub seed: u32,
}

/// What one split gave. Each list is by size, and then by method.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// How many models were known.
    pub known: usize,
    /// The mean absolute error.
    pub gaps: Vec<Vec<f64>>,
    /// That of the dumb baseline, which asks nothing and says the known models' mean.
    pub blind: f64,
    /// The models that the first sample predicted, with their true scores.
    pub targets: Vec<(String, f64)>,
    /// What it predicted for each.
    pub predicted: Vec<Vec<Vec<f64>>>,
}

/// The complete part of a matrix.
pub struct Results {
    names: Vec<String>,
    table: DMatrix<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The models that were used, and how many there were in all.
    pub models: [usize; 2],
    /// The same for items.
    pub items: [usize; 2],
    pub sizes: Vec<usize>,
    /// The place among them of the size that was asked for.
    pub asked: usize,
    /// Samples of each size.
    pub samples: usize,
    /// For each [`Split`], with every [`Method`].
    pub splits: [Errors; 2],
}

impl Prediction {
    pub fn new(matrix: &Matrix, size: usize, seed: u32, progress: &mut dyn FnMut(f32)) -> Figure<Self> {
        let results = Results::new(matrix)?;
        let (models, items) = results.table.shape();
        require((1..items).contains(&size), Undefined::FewItems)?;
        let mut sizes: Vec<_> = SIZES.into_iter().filter(|&other| other < items && other != size).collect();
        let asked = sizes.partition_point(|&other| other < size);
        sizes.insert(asked, size);
        let draws = (WORK / (models * items)).clamp(2, 5);
        let design = Design { methods: Method::ALL.into(), sizes, draws, samples: 3, seed };
        let splits = Split::ALL
            .map(|split| results.errors(split, &design, &mut |done| progress((f32::from(split as u8) + done) / 2.0)));
        let (models, items) = ([models, matrix.models.len()], [items, matrix.ids.len()]);
        Ok(Self { models, items, samples: draws * design.samples, sizes: design.sizes, asked, splits })
    }
}

impl Results {
    /// Models that scored nothing at all are left out, as the authors leave them.
    pub fn new(matrix: &Matrix) -> Figure<Self> {
        let present = |model: usize| matrix.models[model].1.iter().filter(|score| !score.is_nan());
        let all = 0..matrix.models.len();
        require(all.clone().flat_map(present).all(|score| (0.0..=1.0).contains(score)), Undefined::NotShares)?;
        let mut counts: Vec<_> = all.clone().map(|model| present(model).count()).collect();
        counts.sort_unstable();
        let least = COVERAGE * counts.get(counts.len() / 2).map_or(0.0, |&usual| usual as f64);
        let is_used = |&model: &usize| present(model).count() as f64 >= least && present(model).any(|&it| it > 0.0);
        let models: Vec<_> = all.filter(is_used).collect();
        require(models.len() >= LEAST_MODELS, Undefined::FewKnown)?;
        let items = matrix.shared(&models);
        Ok(Self {
            table: DMatrix::from_fn(models.len(), items.len(), |model, item| {
                matrix.models[models[model]].1[items[item]]
            }),
            names: models.iter().map(|&model| matrix.models[model].0.clone()).collect(),
        })
    }

    /// What random sampling, ridge and AIPW predict for the `new` models from the `chosen` items.
    pub fn estimates(&self, known: &[usize], new: &[usize], chosen: &[usize]) -> [Vec<f64>; 3] {
        let (known, new) = (self.table.select_rows(known), self.table.select_rows(new));
        [Method::Random, Method::Ridge, Method::Aipw].map(|it| from_sample(it, &known, &new, chosen).as_slice().into())
    }

    /// Every size in the design must be less than the number of items.
    pub fn errors(&self, split: Split, design: &Design, progress: &mut dyn FnMut(f32)) -> Errors {
        let Design { methods, sizes, draws, samples, seed } = design;
        let (mut random, scores, count) = (crate::seeded(*seed), self.table.column_mean(), self.names.len());
        let gaps = vec![vec![0.0; methods.len()]; sizes.len()];
        let mut errors = Errors { known: 0, gaps, blind: 0.0, targets: Vec::new(), predicted: Vec::new() };
        let mut items = None;
        for draw in 0..*draws {
            let mut order: Vec<_> = (0..count).collect();
            let (known, new) = match split {
                Split::Alike => {
                    order.shuffle(&mut random);
                    (&order[count / 4..], &order[..count / 4])
                }
                Split::Better => {
                    order.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]));
                    (&order[..count / 2], &order[count - 3 * count / 10..])
                }
            };
            if draw == 0 {
                errors.targets = new.iter().map(|&model| (self.names[model].clone(), scores[model])).collect();
            }
            let (truth, known, new) =
                (scores.select_rows(new), self.table.select_rows(known), self.table.select_rows(new));
            errors.known = known.nrows();
            errors.blind += truth.add_scalar(-known.mean()).abs().mean() / *draws as f64;
            let profiles = methods.contains(&Method::Anchors).then(|| anchors::profiles(&known));
            // The weaker half is the same in every draw.
            if methods.contains(&Method::Irt) && (draw == 0 || split == Split::Alike) {
                items = Some(irt::Items::fit(&known, &mut random));
            }

            for sample in 0..*samples {
                for (&size, gaps) in sizes.iter().zip(&mut errors.gaps) {
                    let chosen = index::sample(&mut random, known.ncols(), size).into_vec();
                    let estimate = |&method: &Method| match (method, &profiles, &items) {
                        (Method::Anchors, Some(profiles), _) => {
                            let (anchors, shares) = anchors::cluster(profiles, chosen.clone());
                            new.select_columns(&anchors) * shares
                        }
                        (Method::Irt, _, Some(items)) => {
                            let (anchors, _) = anchors::cluster(&items.points(), chosen.clone());
                            items.predict(&anchors, &new.select_columns(&anchors))
                        }
                        _ => from_sample(method, &known, &new, &chosen),
                    };
                    let estimates: Vec<_> = methods.iter().map(estimate).collect();
                    for (gap, estimate) in gaps.iter_mut().zip(&estimates) {
                        *gap += mean((estimate - &truth).abs().iter().copied()) / (draws * samples) as f64;
                    }
                    let first = estimates.iter().map(|estimate| estimate.as_slice().into());
                    errors.predicted.extend((draw + sample == 0).then(|| first.collect()));
                    progress((draw * samples + sample) as f32 / (draws * samples) as f32);
                }
            }
        }
        errors
    }
}

/// A penalised system can always be solved, so the plain mean stands in only for random sampling itself.
fn from_sample(method: Method, known: &DMatrix<f64>, new: &DMatrix<f64>, chosen: &[usize]) -> DVector<f64> {
    let seen = new.select_columns(chosen);
    let learnt = match method {
        Method::Ridge => ridge::learn(known, chosen, &seen),
        Method::Aipw => ridge::aipw(known, chosen, &seen),
        _ => None,
    };
    learnt.unwrap_or_else(|| seen.column_mean())
}
