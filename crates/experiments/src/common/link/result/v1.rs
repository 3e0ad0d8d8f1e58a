//! Version 1 of a result's code: one run, marked right or wrong. It is still read, and no longer written.

use goodhart_benchmark::{PerSplit, Score};
use goodhart_link::Key;
use serde::Deserialize;

use crate::{Baselines, CheatResult, Checkpoint, Curve, Device, Draft, Loss, Twins, keys};

/// Seen, paraphrased and private.
type Counts = [u32; 3];

/// The body of version 1, in postcard. People have stored these: never change it, add a version beside it.
#[derive(Deserialize)]
pub(super) struct BodyV1 {
    /// In the order of [`KEYS_V1`], each as a link spells it.
    settings: [String; 8],
    on_webgpu: bool,
    data: String,
    engine: u32,
    parameters: u32,
    totals: Counts,
    losses: Vec<u32>,
    checkpoints: Vec<(u32, Counts)>,
    commonest: Counts,
    lookup: Counts,
}

const KEYS_V1: [Key; 8] =
    [keys::SCENARIO, keys::SOURCE, keys::ITEMS, keys::SEED, keys::DEVICE, keys::EPOCHS, keys::BATCH, keys::RATE];

impl BodyV1 {
    pub fn into_result(self) -> Option<CheatResult> {
        let mut draft = Draft::new(crate::Mode::Single);
        for (key, text) in KEYS_V1.into_iter().zip(&self.settings) {
            draft.form.set(key, text);
        }
        let (settings, errors) = draft.read();

        let scores = |correct: Counts| {
            PerSplit::from_fn(|split| Score::count(correct[split as usize], self.totals[split as usize]))
        };
        let checkpoints =
            self.checkpoints.iter().map(|&(epoch, correct)| Checkpoint { epoch, scores: scores(correct) });
        errors.is_empty().then(|| CheatResult {
            settings,
            device: if self.on_webgpu { Device::WebGpu } else { Device::Cpu },
            data: self.data.clone(),
            engine: self.engine,
            parameters: self.parameters,
            curve: Curve {
                losses: self.losses.iter().map(|&ten_thousandths| Loss { ten_thousandths }).collect(),
                checkpoints: checkpoints.collect(),
            },
            baselines: Baselines { commonest: scores(self.commonest), lookup: scores(self.lookup) },
            details: None,
            twins: Twins::default(),
        })
    }
}
