//! Bytes as a part of a link that can tell when it has been mangled: `VERSION.BODY.CHECKSUM`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

const CHECKSUM_DIGITS: usize = 8;

/// What to say of a link whose result is cut off.
pub const CUT_OFF: &str = "This link is cut off: its end is missing, as happens when a message breaks a long line. \
                           Ask for the whole link, or run the settings that are left.";

/// What to say of a link whose result is damaged.
pub const DAMAGED: &str = "This link is damaged: its result fails a check, so it is not shown. Ask for the link \
                           again, or run its settings yourself.";

pub enum Broken {
    CutOff,
    Damaged,
    Newer(u32),
}

pub fn encode(version: u32, bytes: &[u8]) -> String {
    let body = BASE64.encode(bytes);
    format!("{version}.{body}.{}", checksum(&body))
}

/// The version, which is at most `newest`, and the body.
pub fn decode(code: &str, newest: u32) -> Result<(u32, Vec<u8>), Broken> {
    // A link in a sentence picks up the full stop or bracket after it, and in an e-mail, line breaks.
    let code: String = code.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).split_whitespace().collect();
    let mut parts = code.splitn(3, '.');
    let version = match parts.next().filter(|text| !text.is_empty()).ok_or(Broken::CutOff)?.parse() {
        Ok(newer) if newer > newest => return Err(Broken::Newer(newer)),
        Ok(version @ 1..) => version,
        _ => return Err(Broken::Damaged),
    };
    let (body, sum) = parts.next().zip(parts.next()).ok_or(Broken::CutOff)?;
    if sum.len() < CHECKSUM_DIGITS {
        return Err(Broken::CutOff);
    }
    BASE64.decode(body).ok().filter(|_| sum == checksum(body)).map(|bytes| (version, bytes)).ok_or(Broken::Damaged)
}

fn checksum(body: &str) -> String {
    format!("{:0CHECKSUM_DIGITS$x}", crc32fast::hash(body.as_bytes()))
}
