//! The settings of a page, as they were typed or linked.

use std::str::FromStr;

use goodhart_words::quote;

use crate::{Key, MOST_BYTES, SettingError};

/// The format of a link that lists it. It is always written as this build's.
pub const VERSION: Key = Key::text("v").or("1");

/// A part of a query that was left out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Note {
    #[error("This page has no setting called {}, so it was ignored.", quote(.0))]
    Unknown(String),
    #[error("This link was made by a newer version of Goodhart, and may be misread.")]
    Version(String),
    #[error("This link is over the limit of 1 MB, so it was not read.")]
    TooLong,
}

/// A text for each key. A wrong one is kept, so that it can be shown and mended.
#[derive(Debug, Clone)]
pub struct Form {
    keys: &'static [Key],
    texts: Vec<Option<String>>,
}

impl Form {
    pub fn new(keys: &'static [Key]) -> Self {
        Self { keys, texts: vec![None; keys.len()] }
    }

    /// Reads the part of an address after the `?`.
    pub fn read(keys: &'static [Key], query: &str) -> (Self, Vec<Note>) {
        let mut form = Self::new(keys);
        let notes = form.fill(query);
        (form, notes)
    }

    /// Sets whatever a query names. Of a key that comes twice, the last counts.
    pub fn fill(&mut self, query: &str) -> Vec<Note> {
        if query.len() > MOST_BYTES {
            return vec![Note::TooLong];
        }
        let mut notes = Vec::new();
        for (name, text) in pairs(query) {
            match self.keys.iter().find(|key| key.id == name) {
                Some(&key) if key == VERSION => notes.extend((text != key.default).then_some(Note::Version(text))),
                Some(&key) => self.set(key, &text),
                None => notes.push(Note::Unknown(name)),
            }
        }
        notes
    }

    pub fn write(&self) -> String {
        query(self.pairs())
    }

    /// Every setting is spelt out, since defaults change, except those that are empty by default and still are.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().filter(|&&key| !self.is_unset(key)).map(|&key| (key.id, self.get(key)))
    }

    /// This form's own version of a key, with its default and label.
    pub fn key(&self, key: Key) -> Key {
        self.place(key).map_or(key, |place| self.keys[place])
    }

    /// Nothing if neither the link nor the visitor has set it.
    pub fn given(&self, key: Key) -> Option<&str> {
        self.texts[self.place(key)?].as_deref()
    }

    pub fn get(&self, key: Key) -> &str {
        self.given(key).unwrap_or(self.key(key).default)
    }

    /// The default stands in for a wrong setting.
    pub fn value<T: FromStr>(&self, key: Key) -> T {
        let texts = self.given(key).filter(|_| self.error(key).is_none()).into_iter().chain([self.key(key).default]);
        texts.filter_map(|text| text.parse().ok()).next().expect("a key is read as the type of its default")
    }

    /// For a key that its user checks. `allowed` describes what `parse` takes.
    pub fn parse<T>(&self, key: Key, allowed: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, SettingError> {
        parse(self.get(key)).ok_or_else(|| SettingError { key, text: self.get(key).into(), allowed: allowed.into() })
    }

    /// A good value is rewritten in its usual spelling. A key that the form lacks is passed over.
    pub fn set(&mut self, key: Key, text: &str) {
        if let Some(place) = self.place(key) {
            self.texts[place] = Some(self.keys[place].allowed.check(text.trim()).unwrap_or(text.trim().into()));
        }
    }

    pub fn with(mut self, key: Key, text: &str) -> Self {
        self.set(key, text);
        self
    }

    pub fn errors(&self) -> Vec<SettingError> {
        self.keys.iter().filter_map(|&key| self.error(key)).collect()
    }

    /// Gives each wrong setting its default.
    pub fn mend(&mut self) {
        self.errors().into_iter().for_each(|error| self.set(error.key, error.key.default));
    }

    fn error(&self, key: Key) -> Option<SettingError> {
        let (key, text) = (self.key(key), self.given(key).filter(|_| !self.is_unset(key))?);
        key.allowed.check(text).err().map(|allowed| SettingError { key, text: text.into(), allowed: allowed.into() })
    }

    fn is_unset(&self, key: Key) -> bool {
        self.key(key).default.is_empty() && self.get(key).is_empty()
    }

    fn place(&self, key: Key) -> Option<usize> {
        self.keys.iter().position(|&other| other == key)
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.pairs().eq(other.pairs())
    }
}

/// A query's keys, in lower case, with their values.
pub fn pairs(query: &str) -> Vec<(String, String)> {
    // Copying from HTML leaves `&amp;` between the keys.
    let name = |raw: &str| raw.trim().trim_start_matches("amp;").to_lowercase();
    form_urlencoded::parse(query.as_bytes()).map(|(raw, text)| (name(&raw), text.trim().into())).collect()
}

/// An address without the punctuation of the sentence that it was copied from.
pub fn without_punctuation(mut address: &str) -> &str {
    // A name may end in a full stop or a bracket of its own.
    const NAMES: [&str; 6] = ["model=", "q=", "a=", "b=", "task=", "adapter="];
    const ENDS: [char; 6] = ['.', ',', ';', ':', '!', '?'];
    const PAIRS: [(&str, &str); 4] = [("(", ")"), ("[", "]"), ("%3C", "%3E"), ("%E2%80%9C", "%E2%80%9D")];
    loop {
        let last = address.rsplit(['?', '&']).next().unwrap_or_default();
        let is_name = NAMES.iter().any(|key| last.starts_with(key)) && !last.ends_with("decoder.");
        let stray = |(open, close): (&str, &str)| {
            address.strip_suffix(close).filter(|_| last.matches(close).count() > last.matches(open).count())
        };
        let shorter = address.strip_suffix(ENDS).filter(|_| !is_name);
        let unquoted = || address.strip_suffix("%22").filter(|_| last.matches("%22").count() % 2 == 1);
        match shorter.or_else(|| PAIRS.into_iter().find_map(stray)).or_else(unquoted) {
            Some(shorter) => address = shorter,
            None => return address,
        }
    }
}

/// Commas and colons stay as they are: both are safe in a fragment, and a list should be readable.
pub fn query<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    encoded.replace("%2C", ",").replace("%3A", ":")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Allowed;

    const WAY: Key = Key::one_of("way", &["up", "down"]);
    const SIZE: Key = Key::new("size", "5", Allowed::Whole(1, 9));
    const WHO: Key = Key::text("who");
    const KEYS: &[Key] = &[VERSION, WAY, SIZE, WHO];

    #[test]
    fn a_form_reads_back_equal_and_a_wrong_setting_is_named_and_can_be_mended() {
        let (mut form, notes) = Form::read(KEYS, "WAY=Down&size=12&who=a%26b&utm=x");
        assert_eq!((form.get(WAY), form.get(WHO), notes), ("down", "a&b", vec![Note::Unknown("utm".into())]));
        assert_eq!(Form::read(KEYS, &form.write()), (form.clone(), vec![]));
        assert_eq!(
            form.errors()[0].to_string(),
            "The setting “size” must be a whole number from 1 to 9, but it is “12”."
        );
        assert_eq!(form.value::<u32>(SIZE), 5);
        form.mend();
        assert_eq!(form.with(WHO, "").write(), "v=1&way=down&size=5");
    }

    #[test]
    fn an_empty_value_is_given_and_another_version_is_noted() {
        let (form, notes) = Form::read(KEYS, "v=2&who=");
        assert_eq!((form.given(WHO), form.given(WAY), notes), (Some(""), None, vec![Note::Version("2".into())]));
        assert_eq!(form.write(), "v=1&way=up&size=5");
    }

    #[test]
    fn a_link_survives_the_sentence_around_it() {
        for ending in [".", ")", ").", "],", "?", "%3E", "!%22"] {
            assert_eq!(without_punctuation(&format!("#/rank?board=glue{ending}")), "#/rank?board=glue");
        }
        assert_eq!(without_punctuation("#/rank."), "#/rank");
        assert_eq!(without_punctuation("#/cheat?model=decoder."), "#/cheat?model=decoder");
        assert_eq!(without_punctuation("#/gap?a=GPT-4%20(0613))"), "#/gap?a=GPT-4%20(0613)");
        assert_eq!(without_punctuation("#/rank?model=Acme+Inc."), "#/rank?model=Acme+Inc.");
    }
}
