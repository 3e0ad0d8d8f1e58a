//! What the experiments share: settings, plans, grading, results and their links.

pub mod cost;
pub mod curve;
pub mod keys;
pub mod link;
pub mod measure;
pub mod names;
pub mod notes;
pub mod paper;
pub mod plan;
pub mod recorded;
pub mod reproduction;
pub mod transcript;
pub mod view;

pub(crate) mod choices;
pub(crate) mod experiment;
pub(crate) mod grade;
pub(crate) mod item_pool;
pub(crate) mod result;
pub(crate) mod settings;
pub(crate) mod study;
pub(crate) mod trial_data;
pub(crate) mod values;

/// Nothing if there are no values.
pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
