//! Settings as they were typed or linked, right or wrong.

use super::{CheatSettings, Key, Mode, Source};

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

/// Someone's text in a message: in quotation marks, and shortened if it is long.
pub fn quote(text: &str) -> String {
    const MOST: usize = 40;
    match text.char_indices().nth(MOST) {
        _ if text.is_empty() => "empty".into(),
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}

/// The settings as they were typed or linked. A wrong one is kept, so that it can be shown and mended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    mode: Mode,
    texts: [String; Key::ALL.len()],
}

impl Draft {
    /// The experiment that these settings are for.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The text of one setting.
    pub fn get(&self, key: Key) -> &str {
        &self.texts[key as usize]
    }

    /// Replaces the text of one setting. A good value is rewritten in its usual form.
    pub fn set(&mut self, key: Key, text: &str) {
        let mut probe = CheatSettings::default();
        self.texts[key as usize] =
            probe.set(key, text.trim()).map_or_else(|_| text.trim().to_owned(), |()| probe.get(key));
    }

    /// The settings, with the default in place of each wrong one, and what was wrong.
    pub fn read(&self) -> (CheatSettings, Vec<SettingError>) {
        let mut settings = self.mode.defaults();
        let errors = self.mode.keys().filter_map(|key| {
            let allowed = settings.set(key, self.get(key)).err()?;
            Some(SettingError { key, text: self.get(key).into(), allowed })
        });
        let errors = errors.collect();
        match (settings.scenario.is_own(), settings.source) {
            (true, _) if self.mode.takes(Key::Set) => settings.source = Source::Own,
            (true, _) => settings.scenario = settings.scenario.like(),
            (false, Source::Own) => settings.source = Source::Published,
            (false, _) => {}
        }
        (settings, errors)
    }
}

impl From<&CheatSettings> for Draft {
    fn from(settings: &CheatSettings) -> Self {
        Self { mode: settings.mode, texts: Key::ALL.map(|key| settings.get(key)) }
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
        for defaults in Mode::all().map(Mode::defaults) {
            assert_eq!(Draft::from(&defaults).read(), (defaults, vec![]));
        }
    }

    #[test]
    fn case_spaces_and_notation_are_forgiven() {
        assert_eq!(with(Key::Scenario, " GSM8K ").get(Key::Scenario), "gsm8k");
        assert_eq!(with(Key::Items, "+040").get(Key::Items), "40");
        assert_eq!(with(Key::Rate, "3e-3").get(Key::Rate), "0.003");
        assert_eq!(with(Key::Held, "WMT19, mmlu,mmlu").get(Key::Held), "mmlu,wmt19");
        assert_eq!(with(Key::Threshold, ".850").get(Key::Threshold), "0.85");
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
