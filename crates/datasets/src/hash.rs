//! Names for contents.

use sha2::{Digest, Sha256};

/// The SHA-256 hash, in lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The first twelve digits of [`sha256`]: enough to tell versions apart, and short enough for a link.
pub fn short_hash(bytes: &[u8]) -> String {
    sha256(bytes)[..12].to_owned()
}
