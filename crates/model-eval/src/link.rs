//! The query of a link to `#/test`. It can name no address, so it can neither cause a request nor redirect a key.

use goodhart_link::Key;
use goodhart_link::code::{self, Broken, CUT_OFF, DAMAGED};

use crate::scores::Scores;

const VERSION: u32 = 1;

pub const SET: Key = Key::text("set");
pub const DATA: Key = Key::text("data");
pub const RESULT: Key = Key::text("result");
pub const KEYS: &[Key] = &[goodhart_link::VERSION, SET, DATA, RESULT];

pub fn encode(scores: &Scores) -> String {
    // Plain data always encodes.
    code::encode(VERSION, &postcard::to_allocvec(scores).unwrap_or_default())
}

/// An error is a whole message.
pub fn decode(code: &str) -> Result<Scores, String> {
    let (_, body) = code::decode(code, VERSION).map_err(|broken| match broken {
        Broken::CutOff => CUT_OFF.to_owned(),
        Broken::Damaged => DAMAGED.into(),
        Broken::Newer(_) => "This link was made by a newer version of Goodhart. Reload to get the latest page.".into(),
    })?;
    postcard::from_bytes(&body).ok().filter(Scores::is_possible).ok_or_else(|| DAMAGED.to_owned())
}
