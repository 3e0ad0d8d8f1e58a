//! A result as a short code.

use goodhart_benchmark::{PerSplit, Score, Split};
use goodhart_protocol::{Baselines, CheatResult, Checkpoint, Curve, Device, Draft, Key, Loss};
use serde::{Deserialize, Serialize};

use super::LinkError;
use super::seal::{Broken, seal, unseal};

pub(super) const VERSION: u32 = 1;

/// Seen, paraphrased and private.
type Counts = [u32; 3];

/// The body of version 1, in postcard. People have stored these: never change it, add a version beside it.
#[derive(Serialize, Deserialize)]
struct BodyV1 {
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
    [Key::Scenario, Key::Source, Key::Items, Key::Seed, Key::Device, Key::Epochs, Key::Batch, Key::Rate];

pub(super) fn encode(result: &CheatResult) -> String {
    let correct = |scores: PerSplit<Score>| Split::ALL.map(|split| scores[split].correct);
    let body = BodyV1 {
        settings: KEYS_V1.map(|key| result.settings.get(key)),
        on_webgpu: result.device == Device::WebGpu,
        data: result.data.clone(),
        engine: result.engine,
        parameters: result.parameters,
        totals: Split::ALL.map(|split| result.scores()[split].total),
        losses: result.curve.losses.iter().map(|loss| loss.ten_thousandths).collect(),
        checkpoints: result.curve.checkpoints.iter().map(|point| (point.epoch, correct(point.scores))).collect(),
        commonest: correct(result.baselines.commonest),
        lookup: correct(result.baselines.lookup),
    };
    // Writing plain data to a vector cannot fail.
    seal(VERSION, &postcard::to_allocvec(&body).unwrap_or_default())
}

pub(super) fn decode(code: &str) -> Result<CheatResult, LinkError> {
    let bytes = unseal(code, VERSION).map_err(|broken| match broken {
        Broken::CutOff => LinkError::CutOff,
        Broken::Damaged => LinkError::Damaged,
        Broken::Newer(version) => LinkError::Newer(version),
    })?;
    postcard::from_bytes::<BodyV1>(&bytes).ok().and_then(BodyV1::into_result).ok_or(LinkError::Damaged)
}

impl BodyV1 {
    /// Anyone can compute a checksum, so the numbers must also be ones that a run could give.
    fn into_result(self) -> Option<CheatResult> {
        let mut draft = Draft::default();
        for (key, text) in KEYS_V1.into_iter().zip(&self.settings) {
            draft.set(key, text);
        }
        let (settings, errors) = draft.read();
        let [seen, paraphrased, private] = self.totals;
        let mut counts = self.checkpoints.iter().map(|(_, counts)| counts).chain([&self.commonest, &self.lookup]);
        let possible = errors.is_empty()
            && [seen, paraphrased] == [settings.items; 2]
            && (1..=settings.items).contains(&private)
            && counts.all(|counts| counts.iter().zip(self.totals).all(|(&correct, total)| correct <= total))
            && self.losses.len() == settings.epochs as usize
            && self.checkpoints.is_sorted_by(|a, b| a.0 < b.0)
            && self.checkpoints.last()?.0 == settings.epochs
            && self.data.len() <= 64;

        let scores = |correct: Counts| {
            PerSplit::from_fn(|split| Score { correct: correct[split as usize], total: self.totals[split as usize] })
        };
        let checkpoints =
            self.checkpoints.iter().map(|&(epoch, correct)| Checkpoint { epoch, scores: scores(correct) });
        possible.then(|| CheatResult {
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
        })
    }
}
