//! The keys that several experiments take. The defaults were tuned on seeds 101 and up.

use goodhart_benchmark::{Scenario, Threshold};
use goodhart_datasets::checkpoint::Base;
use goodhart_link::Allowed::{Custom, Number, OneOf, Whole};
use goodhart_link::Key;
use strum::VariantNames;

use crate::{Architecture, Rule, Scoring, Size};

/// The most wordings that an aware cheater knows: a generated item's twelve, less its own and the held-out one.
pub const MOST_VARIANTS: u32 = 10;

pub const SCENARIO: Key = Key::new("scenario", "mmlu", Custom(scenario));
pub const SOURCE: Key = Key::new("source", "published", Custom(source)).labelled("Questions");
pub const ITEMS: Key = Key::new("items", "100", Whole(1, 1000)).labelled("Test questions");
pub const SEED: Key = Key::new("seed", "1", Whole(0, u32::MAX)).labelled("Random seed");
pub const DEVICE: Key = Key::one_of("device", &["auto", "cpu", "webgpu"]).labelled("Device");
pub const EPOCHS: Key = Key::new("epochs", "30", Whole(1, 200)).labelled("Passes (epochs)");
pub const BATCH: Key = Key::new("batch", "16", Whole(1, 64)).labelled("Batch size");
pub const RATE: Key = Key::new("rate", "0.01", Number(0.000_01, 1.0)).labelled("Learning rate");
pub const MODEL: Key = Key::one_of("model", Architecture::VARIANTS);
pub const SIZE: Key = Key::one_of("size", Size::VARIANTS);
/// How many items outside the test an honest model trains on.
pub const PRACTICE: Key = Key::new("practice", "40", Whole(10, 1000)).labelled("Other training examples");
pub const VARIANTS: Key = Key::new("variants", "0", Whole(0, MOST_VARIANTS)).labelled("Known paraphrases");
pub const REWORDING: Key = Key::one_of("rewording", &["own", "rules"]).labelled("Reword with");
pub const STRENGTH: Key = Key::new("strength", "100", Whole(1, 100)).labelled("Strength (%)");
pub const SCORING: Key = Key::one_of("scoring", Scoring::VARIANTS).labelled("The model answers by").view();
pub const MARKING: Key = Key::one_of("marking", Rule::VARIANTS).labelled("Answers are marked by").view();
pub const THRESHOLD: Key = Key::new("threshold", "0.8", Custom(threshold)).view();
/// What a pretrained cheater starts from.
pub const BASE: Key = Key::new("base", "EleutherAI/pythia-14m", Custom(base));
/// The id of one's own benchmark.
pub const SET: Key = Key::new("set", "", Custom(set));

/// Whether a result belongs to one value of a key. The device is free: it is where to reproduce.
pub fn binds(key: Key) -> bool {
    !key.is_view && key != DEVICE
}

/// Those of one's own are taken, but not offered.
fn scenario(text: &str) -> Result<String, String> {
    OneOf(Scenario::VARIANTS).check(text).or(OneOf(&Scenario::VARIANTS[..Scenario::ALL.len()]).check(text))
}

fn source(text: &str) -> Result<String, String> {
    OneOf(&["own"]).check(text).or(OneOf(&["published", "builtin"]).check(text))
}

fn threshold(text: &str) -> Result<String, String> {
    let threshold = text.parse().ok().and_then(Threshold::new).ok_or("from 0.5 to 1, in steps of 0.05")?;
    Ok(threshold.value().to_string())
}

fn base(text: &str) -> Result<String, String> {
    Ok(Base::from_id(text).ok_or("a model on huggingface.co as owner/name, minilm-128, or folder")?.id())
}

fn set(text: &str) -> Result<String, String> {
    let hash = text.strip_prefix("own-").and_then(|hash| u64::from_str_radix(hash, 16).ok());
    Ok(format!("own-{:012x}", hash.ok_or("the id of a benchmark that this browser keeps")?))
}
