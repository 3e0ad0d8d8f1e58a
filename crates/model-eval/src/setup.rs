//! Everything about a test but its keys. The browser stores it: add fields with defaults.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::blind::Ballot;
use crate::digest;

pub const MOST_ITEMS: u32 = 5000;
pub const MOST_TOKENS: u32 = 100_000;
pub const MOST_AT_ONCE: u32 = 16;
pub const MOST_MODELS: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    /// Empty for one that runs in the tab.
    pub address: String,
    pub name: String,
}

impl Model {
    /// What its saved answers are filed under.
    pub fn key(&self) -> String {
        digest(&[&self.address, &self.name])
    }
}

/// Where paraphrases come from. Links hold these by their place: only add at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The file's own where an item has one, and otherwise the rules'.
    Best,
    File,
    Rules,
    Model,
    /// The visitor changed it.
    Edited,
    None,
}

impl Origin {
    pub const fn name(self) -> &'static str {
        [
            "The file’s, or else the paraphraser’s",
            "From the file",
            "From the paraphraser",
            "Model-written",
            "Edited by you",
            "None",
        ][self as usize]
    }
}

/// What decides the prompts. Links hold it as it stands: do not change the fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The most items that are asked.
    pub items: u32,
    pub seed: u32,
    pub most_tokens: u32,
    pub paraphrases: Origin,
    pub reorder: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// The id of a kept benchmark. Empty for the example.
    pub set: String,
    pub models: Vec<Model>,
    pub settings: Settings,
    pub at_once: u32,
    /// The key of the model that writes paraphrases.
    pub writer: String,
    /// Paraphrases that the visitor changed, or emptied to leave them out, by the digest of what was offered.
    pub edits: BTreeMap<String, String>,
    pub ballots: Vec<Ballot>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            set: String::new(),
            models: Vec::new(),
            settings: Settings { items: 50, seed: 1, most_tokens: 512, paraphrases: Origin::Best, reorder: true },
            at_once: 4,
            writer: String::new(),
            edits: BTreeMap::new(),
            ballots: Vec::new(),
        }
    }
}

impl Setup {
    /// For showing and sharing: a repeated name is numbered, and no address is in it.
    pub fn names(&self) -> Vec<String> {
        let name = |(place, model): (usize, &Model)| match self.models[..place]
            .iter()
            .filter(|it| it.name.eq_ignore_ascii_case(&model.name))
            .count()
        {
            0 => model.name.clone(),
            earlier => format!("{} #{}", model.name, earlier + 1),
        };
        self.models.iter().enumerate().map(name).collect()
    }

    /// The chosen one, or else the first.
    pub fn writer(&self) -> Option<&Model> {
        self.models.iter().find(|model| model.key() == self.writer).or(self.models.first())
    }
}
