//! From bytes to text, however it was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::found::Outcome;

/// The text with plain line ends, and a warning if its encoding had to be assumed.
pub fn decode(bytes: &[u8]) -> Outcome<(String, Option<String>)> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err("it is UTF-32 text. Save it as UTF-8".into());
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let (text, warning) = match encoding.decode_without_bom_handling(&bytes[mark..]) {
        (text, false) => (text, None),
        // Where some of it is sound UTF-8 beyond ASCII, another encoding would only garble that too.
        (text, true) if mark > 0 || encoding != UTF_8 || is_mostly_sound(&text) => {
            (text, Some(format!("Some bytes are not valid {}, and are shown as “\u{fffd}”.", encoding.name())))
        }
        _ => {
            let warning =
                "The file is not UTF-8, so it was read as Windows-1252. If names look wrong, save it as UTF-8.";
            (WINDOWS_1252.decode_without_bom_handling(bytes).0, Some(warning.into()))
        }
    };
    // Some systems pad a file, or end it with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err("it is not text, or any other kind of file that is known here".into());
    }
    Ok((uncoloured(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"), warning))
}

/// UTF-16 gives itself away by the zeros beside its digits and commas.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(2000)];
    let zeros = |parity: usize| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > start.len() / 8 && odd > 4 * even => UTF_16LE,
        (even, odd) if even > start.len() / 8 && even > 4 * odd => UTF_16BE,
        _ => UTF_8,
    }
}

fn is_mostly_sound(text: &str) -> bool {
    2 * text.matches('\u{fffd}').count() <= text.chars().filter(|c| !c.is_ascii()).count()
}

/// Without the colour codes that a copy from a terminal brings.
fn uncoloured(text: &str) -> String {
    let after_code = |part: &'_ str| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').map(str::len)
    };
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(parts.map(|part| after_code(part).map_or(part, |kept| &part[part.len() - kept..])))
        .collect()
}
