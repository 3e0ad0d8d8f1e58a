//! The query of a link to `#/test`. It can name no address, so it can neither cause a request nor redirect a key.

use goodhart_quiz::scores::Scores;

use super::LinkError;
use super::form::Allowed::Text;
use super::form::Field;
use super::seal::{Broken, seal, unseal};

const VERSION: u32 = 1;

pub const FIELDS: &[Field] = &[("set", "", Text), ("data", "", Text), ("result", "", Text)];

pub fn encode(scores: &Scores) -> String {
    // Plain data always encodes.
    seal(VERSION, &postcard::to_allocvec(scores).unwrap_or_default())
}

/// An error is a whole message.
pub fn decode(code: &str) -> Result<Scores, String> {
    let (_, body) = unseal(code, VERSION).map_err(|broken| match broken {
        Broken::CutOff => LinkError::CutOff.to_string(),
        Broken::Damaged => LinkError::Damaged.to_string(),
        Broken::Newer(_) => "This link was made by a newer version of Goodhart. Reload to get the latest page.".into(),
    })?;
    postcard::from_bytes(&body).ok().filter(Scores::is_possible).ok_or_else(|| LinkError::Damaged.to_string())
}
