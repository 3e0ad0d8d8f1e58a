//! One setting of a link: its name, its default and what it may be.

use goodhart_words::quote;

#[derive(Debug, Clone, Copy)]
pub enum Allowed {
    OneOf(&'static [&'static str]),
    Whole(u32, u32),
    Number(f64, f64),
    /// Whoever uses it checks it.
    Text,
    /// Works as [`Self::check`] does.
    Custom(fn(&str) -> Result<String, String>),
}

impl Allowed {
    /// The usual spelling of a value, or else a description of what would do.
    pub fn check(self, text: &str) -> Result<String, String> {
        match self {
            Self::OneOf(ids) => {
                let id = ids.iter().find(|id| id.eq_ignore_ascii_case(text));
                id.map(|&id| id.into()).ok_or_else(|| ids.join(" or "))
            }
            Self::Whole(least, most) => match text.parse::<u32>() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("a whole number from {least} to {most}")),
            },
            Self::Number(least, most) => match text.parse::<f64>() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("a number from {least} to {most}, with a point for its decimals")),
            },
            Self::Text => Ok(text.into()),
            Self::Custom(check) => check(text),
        }
    }
}

/// Keys are equal if their ids are, so a page may give a shared key its own default or label.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    pub id: &'static str,
    /// If this is empty, a link leaves the key out until it is set.
    pub default: &'static str,
    pub allowed: Allowed,
    /// What its control is called.
    pub label: &'static str,
    /// Whether it only chooses among figures that a result already holds.
    pub is_view: bool,
}

impl Key {
    pub const fn new(id: &'static str, default: &'static str, allowed: Allowed) -> Self {
        Self { id, default, allowed, label: id, is_view: false }
    }

    /// Any text, and none by default.
    pub const fn text(id: &'static str) -> Self {
        Self::new(id, "", Allowed::Text)
    }

    /// The first is the default.
    pub const fn one_of(id: &'static str, choices: &'static [&'static str]) -> Self {
        Self::new(id, choices[0], Allowed::OneOf(choices))
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub const fn view(self) -> Self {
        Self { is_view: true, ..self }
    }

    /// A message about it begins with its field's name, if it has one.
    fn opening(self) -> String {
        if self.label == self.id { "The".into() } else { format!("{}: the", self.label) }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// A setting whose text is not allowed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{} setting “{}” must be {allowed}, but it is {}.", key.opening(), key.id, quote(text))]
pub struct SettingError {
    pub key: Key,
    pub text: String,
    pub allowed: Box<str>,
}
