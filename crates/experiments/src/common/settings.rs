//! Any experiment's settings, as its link holds them. [`crate::Experiment::read`] gives them their own type.

use std::str::FromStr;

use goodhart_benchmark::{Marking, Rewording, Scenario, Task, Threshold};
use goodhart_datasets::Published;
use goodhart_datasets::checkpoint::Base;
use goodhart_link::{Form, Key, SettingError};
use serde::{Deserialize, Serialize};

use crate::scores::{self, HelmScore};
use crate::{Device, Mode, Rule, Size, Source, keys};

/// The settings as they were typed or linked, right or wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub mode: Mode,
    pub form: Form,
}

impl Draft {
    pub fn new(mode: Mode) -> Self {
        Self { mode, form: Form::new(mode.keys()) }
    }

    /// The settings, with the default in place of each wrong one, and what was wrong.
    pub fn read(&self) -> (Settings, Vec<SettingError>) {
        let mut settings = Settings { mode: self.mode, form: self.form.clone() };
        settings.form.mend();
        let settings = match (settings.scenario(), settings.source()) {
            (own, _) if own.is_own() && self.mode.takes(keys::SET) => settings.with(keys::SOURCE, "own"),
            (own, _) if own.is_own() => settings.with(keys::SCENARIO, own.like().into_str()),
            (_, Source::Own) => settings.with(keys::SOURCE, "published"),
            _ => settings,
        };
        (settings, self.form.errors())
    }
}

impl From<&Settings> for Draft {
    fn from(settings: &Settings) -> Self {
        Self { mode: settings.mode, form: settings.form.clone() }
    }
}

/// Settings that are all allowed. With the data and the engine, they decide a result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "(String, String)", try_from = "(String, String)")]
pub struct Settings {
    pub mode: Mode,
    form: Form,
}

impl Mode {
    pub fn defaults(self) -> Settings {
        Settings { mode: self, form: Form::new(self.keys()) }
    }
}

/// Where an experiment lacks a key, each of these gives the key's own default.
impl Settings {
    /// As a link spells it.
    pub fn get(&self, key: Key) -> &str {
        self.form.get(key)
    }

    pub fn value<T: FromStr>(&self, key: Key) -> T {
        self.form.value(key)
    }

    pub fn with(&self, key: Key, value: impl ToString) -> Self {
        Self { mode: self.mode, form: self.form.clone().with(key, &value.to_string()) }
    }

    /// The settings that decide a result.
    pub fn binding(&self) -> impl Iterator<Item = (Key, &str)> {
        self.mode.keys().iter().filter(|&&key| keys::binds(key)).map(|&key| (key, self.get(key)))
    }

    pub fn scenario(&self) -> Scenario {
        match self.mode {
            Mode::OtherScores => self.value::<HelmScore>(scores::SCORE).scenario(),
            _ => self.value(keys::SCENARIO),
        }
    }

    /// An experiment that offers no choice generates its items.
    pub fn source(&self) -> Source {
        if self.mode.takes(keys::SOURCE) { self.value(keys::SOURCE) } else { Source::Builtin }
    }

    pub fn items(&self) -> u32 {
        self.value(keys::ITEMS)
    }

    pub fn seed(&self) -> u32 {
        self.value(keys::SEED)
    }

    pub fn epochs(&self) -> u32 {
        self.value(keys::EPOCHS)
    }

    /// The one that the visitor asks for, or nothing for `auto`.
    pub fn device(&self) -> Option<Device> {
        self.get(keys::DEVICE).parse().ok()
    }

    pub fn base(&self) -> Base {
        self.value(keys::BASE)
    }

    /// The learning rate that suits the model.
    pub fn usual_rate(&self) -> f64 {
        if self.mode.is_pretrained() { self.base().rate() } else { self.value::<Size>(keys::SIZE).rate() }
    }

    pub fn rewording(&self) -> Rewording {
        Rewording { rules_only: self.get(keys::REWORDING) == "rules", strength: self.value(keys::STRENGTH) }
    }

    pub fn threshold(&self) -> Threshold {
        Threshold::new(self.value(keys::THRESHOLD)).unwrap_or_default()
    }

    pub fn marking(&self) -> Marking {
        match self.value(keys::MARKING) {
            Rule::Helm => Marking::Helm,
            Rule::Usual => Marking::Usual,
            Rule::Fuzzy => Marking::Fuzzy(self.threshold()),
        }
    }

    /// The scenarios whose items are needed.
    pub fn scenarios(&self) -> Vec<Scenario> {
        if self.mode.is_grid() { Scenario::HELM_LITE.into() } else { vec![self.scenario()] }
    }

    /// The catalogue's sets that it reads, if its source is the published one.
    pub fn sets(&self) -> Vec<Published> {
        match self.mode {
            Mode::Tune => Task::ALL.map(Published::Task).into(),
            _ if self.scenario().is_own() => Vec::new(),
            _ => self.scenarios().into_iter().map(Published::Scenario).collect(),
        }
    }
}

/// A worker is sent the mode and the query.
impl From<Settings> for (String, String) {
    fn from(settings: Settings) -> Self {
        (settings.mode.id().into(), settings.form.write())
    }
}

impl TryFrom<(String, String)> for Settings {
    type Error = String;

    fn try_from((mode, query): (String, String)) -> Result<Self, String> {
        Mode::from_id(&mode).map(|mode| Self { mode, form: Form::read(mode.keys(), &query).0 }).ok_or(mode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::holdout::HELD;

    fn with(key: Key, text: &str) -> Draft {
        let mode = if key == HELD { Mode::HoldOut } else { Mode::Single };
        Draft { mode, form: Form::new(mode.keys()).with(key, text) }
    }

    fn message(key: Key, text: &str) -> String {
        with(key, text).read().1[0].to_string()
    }

    #[test]
    fn the_defaults_are_allowed_in_their_usual_spelling() {
        for defaults in Mode::all().map(Mode::defaults) {
            let (form, notes) = Form::read(defaults.mode.keys(), &defaults.form.write());
            assert_eq!((Draft { mode: defaults.mode, form }.read(), notes), ((defaults.clone(), vec![]), vec![]));
            assert_eq!(Mode::from_id(defaults.mode.id()), Some(defaults.mode));
        }
    }

    #[test]
    fn case_spaces_and_notation_are_forgiven() {
        let spelt = |key, text| with(key, text).form.get(key).to_owned();
        assert_eq!(spelt(keys::SCENARIO, " GSM8K "), "gsm8k");
        assert_eq!(spelt(keys::ITEMS, "+040"), "40");
        assert_eq!(spelt(keys::RATE, "3e-3"), "0.003");
        assert_eq!(spelt(HELD, "WMT19, mmlu,mmlu"), "mmlu,wmt19");
        assert_eq!(spelt(keys::THRESHOLD, ".850"), "0.85");
    }

    #[test]
    fn a_refusal_names_the_limit() {
        let items = "How many leak: the setting “items” must be a whole number from 1 to 1000, but it is";
        assert_eq!(message(keys::ITEMS, "1001"), format!("{items} “1001”."));
        assert_eq!(message(keys::ITEMS, "2.5"), format!("{items} “2.5”."));
        assert_eq!(message(keys::ITEMS, ""), format!("{items} empty."));
        assert_eq!(message(keys::ITEMS, &"é".repeat(99)), format!("{items} “{}…”.", "é".repeat(40)));
        assert!(message(keys::RATE, "NaN").contains("from 0.00001 to 1"));
        assert!(message(keys::DEVICE, "tpu").contains("auto or cpu or webgpu"));
    }

    #[test]
    fn a_wrong_setting_is_kept_and_spares_the_others() {
        let mut draft = with(keys::EPOCHS, "0");
        draft.form.set(keys::SEED, "7");
        assert_eq!(draft.form.get(keys::EPOCHS), "0");
        assert_eq!(draft.read().0, Mode::Single.defaults().with(keys::SEED, 7));
    }
}
