//! Settings as text: one table of keys and ranges serves both the address and the form.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use goodhart_benchmark::Scenario;

use super::{CheatSettings, DeviceChoice, Source};

/// The name of a setting.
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
}

impl Key {
    /// In the order in which a link lists them.
    pub const ALL: [Self; 8] =
        [Self::Scenario, Self::Source, Self::Items, Self::Seed, Self::Device, Self::Epochs, Self::Batch, Self::Rate];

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
        }
    }
}

/// A setting whose text is not allowed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("The setting “{}” must be {allowed}, but it is {}.", key.id(), quote(text))]
pub struct SettingError {
    /// Which setting.
    pub key: Key,
    /// What was given.
    pub text: String,
    /// What would do.
    pub allowed: String,
}

fn quote(text: &str) -> String {
    const MOST: usize = 40;
    match text.char_indices().nth(MOST) {
        _ if text.is_empty() => "empty".into(),
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}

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
        }
    }

    /// Fails with a description of what is allowed.
    fn set(&mut self, key: Key, text: &str) -> Result<(), String> {
        const WHOLE: &str = "a whole number";
        match key {
            Key::Scenario => self.scenario = one_of(text, &Scenario::ALL, Scenario::id)?,
            Key::Source => self.source = one_of(text, &Source::ALL, Source::id)?,
            Key::Items => self.items = within(text, 1..=1000, WHOLE)?,
            Key::Seed => self.seed = within(text, 0..=u32::MAX, WHOLE)?,
            Key::Device => self.device = one_of(text, &DeviceChoice::ALL, DeviceChoice::id)?,
            Key::Epochs => self.epochs = within(text, 1..=200, WHOLE)?,
            Key::Batch => self.batch = within(text, 1..=64, WHOLE)?,
            Key::Rate => self.rate = within(text, 0.000_01..=1.0, "a number")?,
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

/// The settings as they were typed or linked. A wrong one is kept, so that it can be shown and mended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft([String; Key::ALL.len()]);

impl Draft {
    /// The text of one setting.
    pub fn get(&self, key: Key) -> &str {
        &self.0[key as usize]
    }

    /// Replaces the text of one setting. A good value is rewritten in its usual form.
    pub fn set(&mut self, key: Key, text: &str) {
        let mut probe = CheatSettings::default();
        self.0[key as usize] = probe.set(key, text.trim()).map_or_else(|_| text.trim().to_owned(), |()| probe.get(key));
    }

    /// The settings, with the default in place of each wrong one, and what was wrong.
    pub fn read(&self) -> (CheatSettings, Vec<SettingError>) {
        let mut settings = CheatSettings::default();
        let errors = Key::ALL.into_iter().filter_map(|key| {
            let allowed = settings.set(key, self.get(key)).err()?;
            Some(SettingError { key, text: self.get(key).into(), allowed })
        });
        let errors = errors.collect();
        (settings, errors)
    }
}

impl From<&CheatSettings> for Draft {
    fn from(settings: &CheatSettings) -> Self {
        Self(Key::ALL.map(|key| settings.get(key)))
    }
}

impl Default for Draft {
    fn default() -> Self {
        Self::from(&CheatSettings::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(key: Key, text: &str) -> Draft {
        let mut draft = Draft::default();
        draft.set(key, text);
        draft
    }

    fn message(key: Key, text: &str) -> String {
        with(key, text).read().1[0].to_string()
    }

    #[test]
    fn the_defaults_are_allowed() {
        assert_eq!(Draft::default().read(), (CheatSettings::default(), vec![]));
    }

    #[test]
    fn case_spaces_and_notation_are_forgiven() {
        assert_eq!(with(Key::Scenario, " GSM8K ").get(Key::Scenario), "gsm8k");
        assert_eq!(with(Key::Items, "+040").get(Key::Items), "40");
        assert_eq!(with(Key::Rate, "3e-3").get(Key::Rate), "0.003");
    }

    #[test]
    fn a_refusal_names_the_limit() {
        let items = "The setting “items” must be a whole number from 1 to 1000, but it is";
        assert_eq!(message(Key::Items, "1001"), format!("{items} “1001”."));
        assert_eq!(message(Key::Items, "2.5"), format!("{items} “2.5”."));
        assert_eq!(message(Key::Items, ""), format!("{items} empty."));
        assert_eq!(message(Key::Items, &"é".repeat(99)), format!("{items} “{}…”.", "é".repeat(40)));
        assert!(message(Key::Rate, "NaN").contains("from 0.00001 to 1"));
        assert!(message(Key::Device, "tpu").contains("auto or cpu or webgpu"));
    }

    #[test]
    fn a_wrong_setting_is_kept_and_spares_the_others() {
        let mut draft = with(Key::Epochs, "0");
        draft.set(Key::Seed, "7");
        assert_eq!(draft.get(Key::Epochs), "0");
        assert_eq!(draft.read().0, CheatSettings { seed: 7, ..CheatSettings::default() });
    }
}
