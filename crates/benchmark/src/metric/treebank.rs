//! Splits one sentence into the Penn Treebank's words, as NLTK 3.10 does for HELM's BLEU.
//!
//! NLTK would first split a text into sentences with a trained model. Without it, only the last full stop is a token.

use super::text::{is_digit, is_space, is_word, split};

const OPENING: &str = "``";
const CLOSING: &str = "''";
/// Each is always a token of its own.
const ALONE: &str = "«“‘„»”’;@#$%&‒–—―?!*[](){}<>";
/// Words that count as two.
const FUSED: [(&str, &str); 8] = [
    ("can", "not"),
    ("d", "'ye"),
    ("gim", "me"),
    ("gon", "na"),
    ("got", "ta"),
    ("lem", "me"),
    ("more", "'n"),
    ("wan", "na"),
];

pub(super) fn tokens(text: &str) -> Vec<String> {
    let spaced = space_out(&text.chars().collect::<Vec<_>>());
    let words = split(&spaced).flat_map(|word| part_ending(word, &["'s", "'S", "'m", "'M", "'d", "'D", "'"]));
    let words = words.flat_map(|word| part_ending(word, &["'ll", "'LL", "'re", "'RE", "'ve", "'VE", "n't", "N'T"]));
    words.flat_map(part_fused).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Puts spaces around every mark that is a token.
fn space_out(chars: &[char]) -> String {
    let (stop, mut spaced, mut at) = (final_stop(chars), String::new(), 0);
    // Of two commas or colons in a row, the second stays with what follows it.
    let mut follows_pause = false;
    while let Some(&c) = chars.get(at) {
        let (before, after) = (at.checked_sub(1).map(|at| chars[at]), &chars[at + 1..]);
        let run = chars[at..].iter().take_while(|&&other| other == c).count();
        let is_pause = matches!(c, ':' | ',') && after.first().is_none_or(|next| !follows_pause && !is_digit(next));
        let token = match c {
            _ if is_pause || stop == Some(at) || ALONE.contains(c) => Some((1, None)),
            '"' => Some((1, Some(if at == 0 || opens_quote(chars, at) { OPENING } else { CLOSING }))),
            '\'' if run > 1 => Some((2, Some(if opens_quote(chars, at) { OPENING } else { CLOSING }))),
            '`' => Some((run.min(2), None)),
            '-' if run > 1 => Some((2, None)),
            '.' if run > 1 => Some((run, None)),
            _ => None,
        };
        follows_pause = is_pause;
        if let Some((length, spelling)) = token {
            let spelling = spelling.map_or_else(|| chars[at..at + length].iter().collect(), str::to_owned);
            spaced += &format!(" {spelling} ");
            at += length;
            continue;
        }
        let closes = |next: &char| *next == ' ' || ":,;@#$%&‒–—―?!".contains(*next) || stop == Some(at + 1);
        if c == '\'' && after.first().is_some_and(closes) {
            spaced.push(' ');
        }
        spaced.push(c);
        if c == '\'' && !before.is_some_and(is_word) && starts_quoted_word(after) {
            spaced.push(' ');
        }
        at += 1;
    }
    spaced
}

fn opens_quote(chars: &[char], at: usize) -> bool {
    at > 0 && (" ([{<«“‘„`".contains(chars[at - 1]) || (at == 1 && chars[0] == '"'))
}

/// Whether a word follows, other than the tail of a contraction.
fn starts_quoted_word(after: &[char]) -> bool {
    let word = after.iter().take_while(|&&c| is_word(c)).collect::<String>().to_lowercase();
    !["", "re", "ve", "ll", "m", "t", "s", "d", "n"].contains(&word.as_str())
}

/// The full stop that only closing marks follow, unless it ends an ellipsis.
fn final_stop(chars: &[char]) -> Option<usize> {
    let end = chars.iter().rposition(|&c| !is_space(c))?;
    let closes = |at: usize| match chars[at] {
        '"' => !opens_quote(chars, at),
        '\'' => !(chars.get(at + 1) == Some(&'\'') && opens_quote(chars, at)),
        other => "])}>»”’ ".contains(other),
    };
    (0..=end).rfind(|&at| !closes(at)).filter(|&at| at > 0 && chars[at] == '.' && chars[at - 1] != '.')
}

/// `["do", "n't"]`, or the word and nothing.
fn part_ending<'a>(word: &'a str, endings: &[&str]) -> [&'a str; 2] {
    let stem = endings.iter().find_map(|ending| word.strip_suffix(ending)).filter(|stem| !stem.ends_with('\''));
    word.split_at(stem.map_or(word.len(), str::len)).into()
}

fn part_fused(word: &str) -> Vec<&str> {
    let lower = word.to_ascii_lowercase();
    let found = FUSED.iter().find_map(|(head, tail)| {
        let start = lower.find(&format!("{head}{tail}"))?;
        let (middle, end) = (start + head.len(), start + head.len() + tail.len());
        let ends = if *head == "wan" { end == word.len() } else { !word[end..].starts_with(is_word) };
        (ends && !word[..start].ends_with(is_word)).then(|| {
            [part_fused(&word[..start]), vec![&word[start..middle], &word[middle..end]], part_fused(&word[end..])]
                .concat()
        })
    });
    found.unwrap_or_else(|| vec![word])
}
