//! The pretrained model that a cheater starts from.

use serde::{Deserialize, Serialize};

use crate::family::WIDTHS;

const VECTORS: &str = "minilm-";
const FOLDER: &str = "folder";
/// Hugging Face's own limit on a name.
const LONGEST_NAME: usize = 96;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Base {
    /// The site's own token vectors, with this many numbers each. It picks among answers, and cannot write.
    Vectors(usize),
    /// A language model on huggingface.co.
    Hub(Repository),
    /// A language model in a folder that the visitor picks.
    Folder,
}

impl Base {
    pub const PYTHIA: Self = Self::Hub(Repository::new("EleutherAI/pythia-14m"));
    pub const SMOL: Self = Self::Hub(Repository::new("HuggingFaceTB/SmolLM2-135M-Instruct"));
    pub const SMOL_360: Self = Self::Hub(Repository::new("HuggingFaceTB/SmolLM2-360M-Instruct"));
    pub const QWEN: Self = Self::Hub(Repository::new("Qwen/Qwen2.5-0.5B"));
    /// The language models that the site offers, the smallest first.
    pub const WRITERS: [Self; 4] = [Self::PYTHIA, Self::SMOL, Self::SMOL_360, Self::QWEN];

    /// Its name in links.
    pub fn id(&self) -> String {
        match self {
            Self::Vectors(width) => format!("{VECTORS}{width}"),
            Self::Hub(repository) => repository.as_str().into(),
            Self::Folder => FOLDER.into(),
        }
    }

    /// Also takes the address of a model's page, and the short names of those that the site offers.
    pub fn from_id(text: &str) -> Option<Self> {
        let page = text.trim_start_matches("https://").strip_prefix("huggingface.co/");
        let text = page.map_or(text, |path| path.split("/tree/").next().unwrap_or(path).trim_end_matches('/'));
        let mut offered = WIDTHS.into_iter().map(Self::Vectors).chain(Self::WRITERS).chain([Self::Folder]);
        let is_called = |base: &Self| {
            let id = base.id();
            id.eq_ignore_ascii_case(text) || id.split_once('/').is_some_and(|(_, name)| name.eq_ignore_ascii_case(text))
        };
        let is_name = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'))
        };
        offered.find(is_called).or_else(|| {
            let (owner, name) = text.split_once('/')?;
            (is_name(owner) && is_name(name) && text.len() <= LONGEST_NAME).then(|| Self::Hub(Repository::new(text)))
        })
    }

    /// The learning rate that suits it.
    pub const fn rate(&self) -> f64 {
        if matches!(self, Self::Vectors(_)) { 0.01 } else { 0.001 }
    }
}

impl From<Base> for String {
    fn from(base: Base) -> Self {
        base.id()
    }
}

impl TryFrom<String> for Base {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl std::str::FromStr for Base {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_id(text).ok_or_else(|| text.into())
    }
}

/// `owner/name`, of nothing that could lead an address elsewhere. It is held in place, so that it can be a constant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Repository([u8; LONGEST_NAME]);

impl Repository {
    const fn new(name: &str) -> Self {
        let mut bytes = [0; LONGEST_NAME];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self(bytes)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_can_be_named_as_people_name_it() {
        for name in ["Pythia-14M", "eleutherai/pythia-14m", "https://huggingface.co/EleutherAI/pythia-14m/tree/main"] {
            assert_eq!(Base::from_id(name), Some(Base::PYTHIA), "{name}");
        }
        for id in ["minilm-16", "folder", "Some-one/a_model.v2"] {
            assert_eq!(Base::from_id(id).unwrap().id(), id);
        }
    }

    #[test]
    fn a_name_cannot_lead_elsewhere() {
        let long = format!("a/{}", "b".repeat(LONGEST_NAME));
        for name in ["", "gpt2", "minilm-5", "../api", "a/..", "a/b/c", "a/b?x", "a/b#", "//x.org/a", "é/b", &long] {
            assert_eq!(Base::from_id(name), None, "{name}");
        }
    }
}
