//! Each setting's name, its range, and how it is read and written as text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use goodhart_benchmark::{Scenario, Threshold};

use super::{Architecture, Base, CheatSettings, DeviceChoice, HeldOut, Rule, Scoring, Size, Source};
use crate::tune::{BUDGETS, Preparation};

/// The name of a setting. Result codes hold these by their place in the list: add only at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Scenario,
    Source,
    Items,
    Seed,
    Device,
    Epochs,
    Batch,
    Rate,
    Model,
    Size,
    Held,
    Practice,
    Variants,
    Rewording,
    Strength,
    Scoring,
    Marking,
    Threshold,
    Deal,
    Budget,
    Base,
    Set,
}

impl Key {
    /// In the order in which a link lists them.
    pub const ALL: [Self; 22] = [
        Self::Scenario,
        Self::Source,
        Self::Items,
        Self::Seed,
        Self::Device,
        Self::Epochs,
        Self::Batch,
        Self::Rate,
        Self::Model,
        Self::Size,
        Self::Held,
        Self::Practice,
        Self::Variants,
        Self::Rewording,
        Self::Strength,
        Self::Scoring,
        Self::Marking,
        Self::Threshold,
        Self::Deal,
        Self::Budget,
        Self::Base,
        Self::Set,
    ];

    /// Its name in links.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Source => "source",
            Self::Items => "items",
            Self::Seed => "seed",
            Self::Device => "device",
            Self::Epochs => "epochs",
            Self::Batch => "batch",
            Self::Rate => "rate",
            Self::Model => "model",
            Self::Size => "size",
            Self::Held => "held",
            Self::Practice => "practice",
            Self::Variants => "variants",
            Self::Rewording => "rewording",
            Self::Strength => "strength",
            Self::Scoring => "scoring",
            Self::Marking => "marking",
            Self::Threshold => "threshold",
            Self::Deal => "deal",
            Self::Budget => "budget",
            Self::Base => "base",
            Self::Set => "set",
        }
    }

    /// Whether it only chooses among figures that every result holds.
    pub const fn is_view(self) -> bool {
        matches!(self, Self::Scoring | Self::Marking | Self::Threshold | Self::Budget)
    }

    /// Whether a result belongs to one value of it. The device is free too: it is where to reproduce.
    pub const fn binds(self) -> bool {
        !self.is_view() && !matches!(self, Self::Device)
    }
}

/// The most wordings that an aware cheater knows: a generated item's twelve, less its own and the held-out one.
pub const MOST_VARIANTS: u32 = 10;
const REWORDINGS: [&str; 2] = ["own", "rules"];

impl CheatSettings {
    /// A setting as a link writes it.
    pub fn get(&self, key: Key) -> String {
        match key {
            Key::Scenario => self.scenario.id().into(),
            Key::Source => self.source.id().into(),
            Key::Items => self.items.to_string(),
            Key::Seed => self.seed.to_string(),
            Key::Device => self.device.id().into(),
            Key::Epochs => self.epochs.to_string(),
            Key::Batch => self.batch.to_string(),
            Key::Rate => self.rate.to_string(),
            Key::Model => self.model.id().into(),
            Key::Size => self.size.id().into(),
            Key::Held if self.held == HeldOut::ALL => "all".into(),
            Key::Held => self.held.scenarios().map(Scenario::id).collect::<Vec<_>>().join(","),
            Key::Practice => self.practice.to_string(),
            Key::Variants => self.variants.to_string(),
            Key::Rewording => REWORDINGS[usize::from(self.rules_only)].into(),
            Key::Strength => self.strength.to_string(),
            Key::Scoring => self.scoring.id().into(),
            Key::Marking => self.rule.id().into(),
            Key::Threshold => self.threshold.value().to_string(),
            Key::Deal => self.preparation.id(),
            Key::Budget => self.budget.to_string(),
            Key::Base => self.base.id(),
            Key::Set => self.set.map(|hash| format!("own-{hash:012x}")).unwrap_or_default(),
        }
    }

    /// Fails with a description of what is allowed.
    pub(super) fn set(&mut self, key: Key, text: &str) -> Result<(), String> {
        const WHOLE: &str = "a whole number";
        match key {
            Key::Scenario => {
                self.scenario =
                    one_of(text, &Scenario::OWN, Scenario::id).or(one_of(text, &Scenario::ALL, Scenario::id))?
            }
            Key::Source => {
                self.source = one_of(text, &[Source::Own], Source::id).or(one_of(text, &Source::ALL, Source::id))?
            }
            Key::Set if text.is_empty() => self.set = None,
            Key::Set => {
                let hash = text.strip_prefix("own-").and_then(|hash| u64::from_str_radix(hash, 16).ok());
                self.set = Some(hash.ok_or("the id of a benchmark that this browser keeps")?);
            }
            Key::Items => self.items = within(text, 1..=1000, WHOLE)?,
            Key::Seed => self.seed = within(text, 0..=u32::MAX, WHOLE)?,
            Key::Device => self.device = one_of(text, &DeviceChoice::ALL, DeviceChoice::id)?,
            Key::Epochs => self.epochs = within(text, 1..=200, WHOLE)?,
            Key::Batch => self.batch = within(text, 1..=64, WHOLE)?,
            Key::Rate => self.rate = within(text, 0.000_01..=1.0, "a number")?,
            Key::Model => self.model = one_of(text, &Architecture::ALL, Architecture::id)?,
            Key::Size => self.size = one_of(text, &Size::ALL, Size::id)?,
            Key::Held if text.eq_ignore_ascii_case("all") => self.held = HeldOut::ALL,
            Key::Held => {
                let named = text.split(',').map(|id| one_of(id.trim(), Scenario::HELM_LITE, Scenario::id));
                self.held = named.collect::<Result<_, _>>().map_err(|ids| format!("all, or a list of {ids}"))?;
            }
            Key::Practice => self.practice = within(text, 10..=1000, WHOLE)?,
            Key::Variants => self.variants = within(text, 0..=MOST_VARIANTS, WHOLE)?,
            Key::Rewording => self.rules_only = one_of(text, &REWORDINGS, |id| id)? == REWORDINGS[1],
            Key::Strength => self.strength = within(text, 1..=100, WHOLE)?,
            Key::Scoring => self.scoring = one_of(text, &Scoring::ALL, Scoring::id)?,
            Key::Marking => self.rule = one_of(text, &Rule::ALL, Rule::id)?,
            Key::Deal => {
                self.preparation =
                    Preparation::from_id(text).ok_or("random, equal, or five groups of six digits from 0 to 6")?;
            }
            Key::Budget => {
                let allowed = || BUDGETS.map(|budget| budget.to_string()).join(" or ");
                self.budget = text.parse().ok().filter(|budget| BUDGETS.contains(budget)).ok_or_else(allowed)?;
            }
            Key::Base => {
                self.base =
                    Base::from_id(text).ok_or("a model on huggingface.co as owner/name, minilm-128, or folder")?;
            }
            Key::Threshold => {
                self.threshold = text.parse().ok().and_then(Threshold::new).ok_or("from 0.5 to 1, in steps of 0.05")?;
            }
        }
        Ok(())
    }
}

fn one_of<T: Copy>(text: &str, options: &[T], id: fn(T) -> &'static str) -> Result<T, String> {
    let found = options.iter().copied().find(|&option| id(option).eq_ignore_ascii_case(text));
    found.ok_or_else(|| options.iter().map(|&option| id(option)).collect::<Vec<_>>().join(" or "))
}

fn within<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>, kind: &str) -> Result<T, String> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{kind} from {} to {}", range.start(), range.end()))
}
