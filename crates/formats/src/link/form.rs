//! The query of a link that holds only settings, from which the page computes again.

use goodhart_protocol::quote;

use super::{LinkError, MOST_BYTES, pairs};

const VERSION: &str = "1";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Allowed {
    OneOf(&'static [&'static str]),
    Whole(u32, u32),
    Number(f64, f64),
    /// Whoever uses it checks it.
    Text,
}

/// A key, its default, and what it may be.
pub type Field = (&'static str, &'static str, Allowed);

/// The settings as they were typed or linked. A wrong one is kept, so that it can be shown and mended.
#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    fields: &'static [Field],
    values: Vec<String>,
}

impl Form {
    pub fn new(fields: &'static [Field]) -> Self {
        Self { fields, values: fields.iter().map(|field| field.1.into()).collect() }
    }

    /// Also returns a sentence for each part of the query that was left out.
    pub fn read(fields: &'static [Field], query: &str) -> (Self, Vec<String>) {
        let (mut form, mut notes) = (Self::new(fields), Vec::new());
        if query.len() > MOST_BYTES {
            return (form, vec![LinkError::TooLong.to_string()]);
        }
        for (name, text) in pairs(query) {
            match form.place(&name) {
                Some(_) => form.set(&name, &text),
                None if name == "v" && text == VERSION => {}
                None if name == "v" => {
                    notes.push("This link was made by a newer version of Goodhart, and may be misread.".into())
                }
                None => notes.push(format!("This page has no setting called {}, so it was ignored.", quote(&name))),
            }
        }
        (form, notes)
    }

    /// Every setting is spelt out, since defaults change, except those that are empty by default and still are.
    pub fn write(&self) -> String {
        let set = self.fields.iter().zip(&self.values).filter(|(field, text)| !field.1.is_empty() || !text.is_empty());
        // A comma is safe in a fragment, and a list should be readable.
        form_urlencoded::Serializer::new(String::new())
            .append_pair("v", VERSION)
            .extend_pairs(set.map(|(field, text)| (field.0, text)))
            .finish()
            .replace("%2C", ",")
    }

    /// Empty if there is no such key.
    pub fn get(&self, key: &str) -> &str {
        self.place(key).map_or("", |place| &self.values[place])
    }

    pub fn set(&mut self, key: &str, text: &str) {
        if let Some(place) = self.place(key) {
            let is_choice = matches!(self.fields[place].2, Allowed::OneOf(_));
            self.values[place] = if is_choice { text.trim().to_lowercase() } else { text.trim().into() };
        }
    }

    pub fn with(mut self, key: &str, text: &str) -> Self {
        self.set(key, text);
        self
    }

    pub fn allowed(&self, key: &str) -> Allowed {
        self.place(key).map_or(Allowed::Text, |place| self.fields[place].2)
    }

    /// A number, or a choice's place in its list. It is 0 if the setting is wrong.
    pub fn number(&self, key: &str) -> f64 {
        self.place(key).and_then(|place| self.value(place)).unwrap_or(0.0)
    }

    /// A whole message for each setting that is wrong.
    pub fn faults(&self) -> Vec<String> {
        let fault = |place: usize| {
            let allowed = match self.fields[place].2 {
                Allowed::OneOf(choices) => choices.join(" or "),
                Allowed::Whole(least, most) => format!("a whole number from {least} to {most}"),
                Allowed::Number(least, most) => {
                    format!("a number from {least} to {most}, with a point for its decimals")
                }
                Allowed::Text => String::new(),
            };
            format!(
                "The setting “{}” must be {allowed}, but it is {}.",
                self.fields[place].0,
                quote(&self.values[place])
            )
        };
        (0..self.fields.len()).filter(|&place| self.value(place).is_none()).map(fault).collect()
    }

    /// Gives each wrong setting its default.
    pub fn mend(&mut self) {
        for place in 0..self.fields.len() {
            if self.value(place).is_none() {
                self.values[place] = self.fields[place].1.into();
            }
        }
    }

    fn place(&self, key: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.0 == key)
    }

    fn value(&self, place: usize) -> Option<f64> {
        let text = &self.values[place];
        match self.fields[place].2 {
            Allowed::OneOf(choices) => choices.iter().position(|choice| choice == text).map(|place| place as f64),
            Allowed::Whole(least, most) => {
                text.parse().ok().filter(|it| (least..=most).contains(it)).map(|it: u32| it.into())
            }
            Allowed::Number(least, most) => text.parse().ok().filter(|it| (least..=most).contains(it)),
            Allowed::Text => Some(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELDS: &[Field] = &[
        ("way", "up", Allowed::OneOf(&["up", "down"])),
        ("size", "5", Allowed::Whole(1, 9)),
        ("who", "", Allowed::Text),
    ];

    #[test]
    fn a_form_reads_back_equal_and_a_wrong_setting_is_named_and_can_be_mended() {
        let (mut form, notes) = Form::read(FIELDS, "WAY=Down&size=12&who=a%26b&utm=x");
        assert_eq!((form.number("way"), form.get("who"), notes.len()), (1.0, "a&b", 1));
        assert_eq!(Form::read(FIELDS, &form.write()), (form.clone(), vec![]));
        assert_eq!(form.faults(), ["The setting “size” must be a whole number from 1 to 9, but it is “12”."]);
        form.mend();
        assert_eq!(form.with("who", "").write(), "v=1&way=down&size=5");
    }
}
