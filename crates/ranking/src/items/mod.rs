//! What results item by item can say: whether a gap is real, and whether a few items can stand in for all.

pub mod paired;
pub mod predict;

mod anchors;
mod irt;
mod ridge;

use std::collections::HashMap;

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::ranks::mean;
use crate::records::ItemLog;
use crate::significance::sigmoid;

/// Several models' scores on the items of one task.
#[derive(Debug, Clone, Default)]
pub struct Matrix {
    pub task: String,
    pub ids: Vec<String>,
    /// For each item, its question or its right answer. It is empty, or stops short, where none is known.
    pub notes: Vec<String>,
    /// Each model's name and its score on each item, or NaN.
    pub models: Vec<(String, Vec<f64>)>,
}

impl Matrix {
    /// Joins one task's logs by item id. An id that comes twice in a log gets the mean. Nothing if the table would have
    /// over `most_cells`.
    pub fn join(task: &str, logs: &[&ItemLog], most_cells: usize) -> Option<Self> {
        let (mut matrix, mut places) = (Self { task: task.into(), ..Self::default() }, HashMap::new());
        for item in logs.iter().flat_map(|log| &log.items).filter(|item| !item.validation) {
            places.entry(item.id.as_str()).or_insert_with(|| {
                matrix.ids.push(item.id.clone());
                matrix.notes.push(item.target.clone().unwrap_or_default());
                matrix.ids.len() - 1
            });
        }
        if logs.len().saturating_mul(places.len()) > most_cells {
            return None;
        }
        let mut copies = HashMap::new();
        for log in logs {
            let mut sums = vec![(0.0, 0.0); places.len()];
            for item in log.items.iter().filter(|item| !item.validation) {
                let (sum, count) = &mut sums[places[item.id.as_str()]];
                (*sum, *count) = (*sum + item.score, *count + 1.0);
            }
            let name = match *copies.entry(log.model.to_lowercase()).and_modify(|copy| *copy += 1).or_insert(1) {
                1 => log.model.clone(),
                copy => format!("{} #{copy}", log.model),
            };
            matrix.models.push((name, sums.into_iter().map(|(sum, count)| sum / count).collect()));
        }
        Some(matrix)
    }

    /// Several tasks as one, with their models matched by name. Nothing if it would have over `most_cells`.
    pub fn pool(tasks: &[Self], name: &str, most_cells: usize) -> Option<Self> {
        let (mut pooled, mut rows) = (Self { task: name.into(), ..Self::default() }, HashMap::new());
        let items = tasks.iter().map(|task| task.ids.len()).sum();
        for task in tasks {
            let start = pooled.ids.len();
            pooled.ids.extend(task.ids.iter().map(|id| format!("{}: {id}", task.task)));
            pooled.notes.resize(start, String::new());
            pooled.notes.extend(task.notes.iter().cloned());
            for (model, scores) in &task.models {
                let row = *rows.entry(model.to_lowercase()).or_insert_with(|| {
                    pooled.models.push((model.clone(), vec![f64::NAN; items]));
                    pooled.models.len() - 1
                });
                pooled.models[row].1[start..start + scores.len()].copy_from_slice(scores);
                if pooled.models.len().saturating_mul(items) > most_cells {
                    return None;
                }
            }
        }
        Some(pooled)
    }

    /// Made-up results: each model has a general ability and a lesser knack, and each item its own demands on both.
    pub fn simulated(seed: u32) -> Self {
        let mut random = crate::seeded(seed);
        let mut normal = || random.sample::<f64, _>(StandardNormal);
        let items: Vec<_> = (0..500).map(|_| [1.0 + 0.3 * normal(), 0.5 * normal(), 1.5 * normal()]).collect();
        let abilities: Vec<_> = (0..80).map(|_| [normal(), normal()]).collect();
        let model = |(index, [ability, knack]): (usize, [f64; 2])| {
            let chances = items.iter().map(|item| sigmoid(item[0] * ability + item[1] * knack - item[2]));
            (format!("Model {}", index + 1), chances.map(|chance| (random.random::<f64>() < chance).into()).collect())
        };
        let models = abilities.into_iter().enumerate().map(model).collect();
        Self::numbered("Simulated items", models)
    }

    /// For a table whose items have no ids.
    pub fn numbered(task: &str, models: Vec<(String, Vec<f64>)>) -> Self {
        let items = models.first().map_or(0, |(_, scores)| scores.len());
        Self { task: task.into(), ids: (1..=items).map(|it| it.to_string()).collect(), notes: Vec::new(), models }
    }

    /// Over the items that each has.
    pub fn means(&self) -> Vec<f64> {
        self.models.iter().map(|(_, scores)| mean(scores.iter().copied())).collect()
    }

    /// The items that all of these models have.
    pub fn shared(&self, models: &[usize]) -> Vec<usize> {
        (0..self.ids.len()).filter(|&item| models.iter().all(|&model| !self.models[model].1[item].is_nan())).collect()
    }
}
