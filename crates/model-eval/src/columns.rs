//! How a file's columns make items, and the visitor's corrections to that.

use serde::{Deserialize, Serialize};

/// Only the question, the passage and the choices ever reach a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Role {
    Unused,
    Question,
    Passage,
    Choice,
    /// What the answer calls each choice.
    Label,
    Answer,
    Paraphrase,
    Id,
}

impl Role {
    pub const fn name(self) -> &'static str {
        ["Not used", "Question", "Passage", "Choices", "Labels of the choices", "Right answer", "Paraphrase", "Id"]
            [self as usize]
    }
}

/// How an answer names a choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Pointer {
    Label,
    Letter,
    FromZero,
    FromOne,
    Text,
}

impl Pointer {
    pub const fn name(self) -> &'static str {
        ["its label", "its letter", "its number, from 0", "its number, from 1", "its text"][self as usize]
    }
}

/// Whatever is left out is left to the reader.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corrections {
    pub has_header: Option<bool>,
    /// By the column's place.
    pub roles: Vec<(usize, Role)>,
    pub pointer: Option<Pointer>,
}

/// "This is how I read it."
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    /// Each one's heading, its first cell, and its role.
    pub all: Vec<(String, String, Role)>,
    /// Nothing where the format leaves no doubt.
    pub has_header: Option<bool>,
    /// Nothing if there are no choices.
    pub pointer: Option<Pointer>,
}
