//! Everything about a test but its keys. The browser stores it: add fields with defaults.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::blind::Ballot;
use crate::digest;
use crate::runs::Run;

pub const MOST_ITEMS: u32 = 5000;
pub const MOST_TOKENS: u32 = 100_000;
pub const MOST_AT_ONCE: u32 = 16;
pub const MOST_MODELS: usize = 12;
/// The values of `reasoning_effort`. The first leaves it to the server.
pub const EFFORTS: [&str; 7] = ["", "none", "minimal", "low", "medium", "high", "xhigh"];
/// Room for a model to reason.
const TOKENS: u32 = 16_384;
const VERSION: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    /// Empty for one that runs in the tab.
    pub address: String,
    pub name: String,
    #[serde(default)]
    pub effort: String,
}

impl Model {
    pub fn new(address: &str, name: &str) -> Self {
        Self { address: address.into(), name: name.into(), effort: String::new() }
    }

    /// What its saved answers are filed under.
    pub fn key(&self) -> String {
        digest(&[&*self.address, &self.name, &self.effort][..2 + usize::from(!self.effort.is_empty())])
    }

    /// With its effort, which makes it another model.
    pub fn label(&self) -> String {
        if self.effort.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.effort) }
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
    /// The first had none.
    #[serde(default)]
    pub version: u32,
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
    /// By [`crate::runs::Runs::name`].
    pub runs: BTreeMap<String, Run>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            version: VERSION,
            set: String::new(),
            models: Vec::new(),
            settings: Settings { items: 50, seed: 1, most_tokens: TOKENS, paraphrases: Origin::Best, reorder: true },
            at_once: 4,
            writer: String::new(),
            edits: BTreeMap::new(),
            ballots: Vec::new(),
            runs: BTreeMap::new(),
        }
    }
}

impl Setup {
    /// For showing and sharing: a repeated name is numbered, and no address is in it.
    pub fn names(&self) -> Vec<String> {
        let name = |(place, model): (usize, &Model)| match self.models[..place]
            .iter()
            .filter(|it| it.label().eq_ignore_ascii_case(&model.label()))
            .count()
        {
            0 => model.label(),
            earlier => format!("{} #{}", model.label(), earlier + 1),
        };
        self.models.iter().enumerate().map(name).collect()
    }

    pub const fn is_current(&self) -> bool {
        self.version >= VERSION
    }

    /// The first version had no runs: every saved answer counted. They go on counting for the `prompts` that were open,
    /// and its default limit, which starved reasoning models, gives way to today's.
    pub fn upgrade(&mut self, prompts: &str) {
        if !self.is_current() {
            for model in &self.models {
                self.runs.entry(format!("{}/{prompts}", model.key())).or_insert(Run { began: 0, earlier: None });
            }
            self.settings.most_tokens = Some(self.settings.most_tokens).filter(|&it| it != 512).unwrap_or(TOKENS);
            self.version = VERSION;
        }
    }

    /// With whatever was changed between `before` and `after`, so that two tabs never undo each other.
    pub fn apply(&mut self, before: &Self, after: &Self) {
        fn field<T: PartialEq + Clone>(ours: &mut T, before: &T, after: &T) {
            if before != after {
                ours.clone_from(after);
            }
        }
        fn list<T: PartialEq + Clone>(ours: &mut Vec<T>, before: &[T], after: &[T]) {
            ours.retain(|it| after.contains(it) || !before.contains(it));
            let added: Vec<_> = after.iter().filter(|it| !before.contains(it) && !ours.contains(it)).cloned().collect();
            ours.extend(added);
        }
        fn map<T: PartialEq + Clone>(
            ours: &mut BTreeMap<String, T>,
            before: &BTreeMap<String, T>,
            after: &BTreeMap<String, T>,
        ) {
            ours.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            let changed = after.iter().filter(|&(key, value)| before.get(key) != Some(value));
            ours.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
        }
        field(&mut self.version, &before.version, &after.version);
        field(&mut self.set, &before.set, &after.set);
        field(&mut self.settings, &before.settings, &after.settings);
        field(&mut self.at_once, &before.at_once, &after.at_once);
        field(&mut self.writer, &before.writer, &after.writer);
        list(&mut self.models, &before.models, &after.models);
        list(&mut self.ballots, &before.ballots, &after.ballots);
        map(&mut self.edits, &before.edits, &after.edits);
        map(&mut self.runs, &before.runs, &after.runs);
        self.models.truncate(MOST_MODELS);
    }

    /// The chosen one, or else the first.
    pub fn writer(&self) -> Option<&Model> {
        self.models.iter().find(|model| model.key() == self.writer).or(self.models.first())
    }
}
