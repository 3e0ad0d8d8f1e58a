//! One's own results in a link: its file, deflated and encoded.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use goodhart_link::MOST_BYTES;
use goodhart_link::code::{self, Broken};

use crate::board::Snapshot;

const VERSION: u32 = 1;

/// Why a link's data is not shown.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DataError {
    #[error(
        "This link is cut off, as happens when a message breaks a long line. Ask for the whole link, or for the \
         data as a file."
    )]
    CutOff,
    #[error(
        "This link is damaged: its data fails a check, so it is not shown. Ask for the link again, or for the board \
         as a file."
    )]
    Damaged,
    #[error(
        "This link was made by a newer version of Goodhart (data format {0}; this page reads up to {VERSION}). \
         Reload to get the latest page."
    )]
    Newer(u32),
    #[error("This link’s data is over the limit of 1 MB once inflated, so it was not read. Ask for it as a file.")]
    TooLarge,
    #[error("This link’s board cannot be shown: {0}.")]
    Board(String),
}

/// Nothing if the file is over a link's limit.
pub fn pack(json: &str) -> Option<String> {
    if json.len() > MOST_BYTES {
        return None;
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(json.as_bytes()).ok()?;
    Some(code::encode(VERSION, &encoder.finish().ok()?))
}

pub fn unpack(code: &str) -> Result<Snapshot, DataError> {
    Snapshot::from_json(&inflate(code)?).map_err(|error| DataError::Board(error.to_string()))
}

/// The file, whatever it holds.
pub fn inflate(code: &str) -> Result<String, DataError> {
    let (_, deflated) = code::decode(code, VERSION).map_err(|broken| match broken {
        Broken::CutOff => DataError::CutOff,
        Broken::Damaged => DataError::Damaged,
        Broken::Newer(version) => DataError::Newer(version),
    })?;
    let mut json = Vec::new();
    let mut inflater = DeflateDecoder::new(deflated.as_slice()).take(MOST_BYTES as u64 + 1);
    if inflater.read_to_end(&mut json).map_err(|_| DataError::Damaged)? > MOST_BYTES {
        return Err(DataError::TooLarge);
    }
    String::from_utf8(json).map_err(|_| DataError::Damaged)
}
