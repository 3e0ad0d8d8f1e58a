//! The words of a text, and which of them may be changed.

use std::ops::Range;

/// What opens a stretch that must stay as it is, and what closes it.
const FENCES: [(&str, &str); 10] = [
    ("$$", "$$"),
    ("$", "$"),
    (r"\(", r"\)"),
    (r"\[", r"\]"),
    ("{", "}"),
    ("`", "`"),
    ("“", "”"),
    ("\"", "\""),
    ("‘", "’"),
    ("'", "'"),
];
const OPERATORS: [&str; 9] = ["=", "+", "-", "*", "/", "<", ">", "×", "÷"];

/// What lies between two spaces, less the punctuation at its end.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    /// It begins a sentence.
    pub opens: bool,
    /// Only a space lies between it and the word before.
    pub joined: bool,
    /// It is plain English: no name, number, formula or quotation.
    pub free: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn has_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_article(&self) -> bool {
        ["a", "an"].iter().any(|article| self.text.eq_ignore_ascii_case(article))
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

pub(super) fn split(text: &str) -> Vec<Word<'_>> {
    let fenced = fenced(text);
    let (mut words, mut start, mut marks) = (Vec::new(), 0, ".");
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end().trim_end_matches(['.', ',', '?', '!', ':', ';']);
        if !piece.trim_end().is_empty() {
            let opens = marks.ends_with(['.', '?', '!']);
            let letters = word.strip_prefix(|c: char| opens && c.is_ascii_uppercase()).unwrap_or(word);
            let plain = !word.is_empty() && letters.chars().all(|c| c.is_ascii_lowercase());
            let free = plain && !fenced.iter().any(|stretch| stretch.contains(&start));
            words.push(Word { text: word, start, opens, joined: marks.is_empty(), free });
            marks = &piece.trim_end()[word.len()..];
        }
        start += piece.len();
    }
    for place in 1..words.len() {
        let [before, word] = &mut words[place - 1..=place] else { continue };
        // "Big" begins a name in "Big Ben", "a" is a label in "Vitamin A", and a word beside "=" is a variable.
        before.free &= !(word.joined && word.has_capital() && before.has_capital() && !is_function_word(before.text));
        before.free &= !OPERATORS.contains(&word.text);
        word.free &= !OPERATORS.contains(&before.text) && (before.free || !before.is_article());
    }
    words
}

/// Words that begin sentences and never names.
pub(super) fn is_function_word(word: &str) -> bool {
    ["If", "When", "After", "Before", "Because", "Since", "While", "Although", "Suppose", "Assuming", "Once", "A"]
        .contains(&word)
}

/// The quotations and formulas, in bytes.
pub(super) fn fenced(text: &str) -> Vec<Range<usize>> {
    let (mut stretches, mut from) = (Vec::new(), 0);
    for (at, _) in text.char_indices() {
        let fence = FENCES.iter().find(|(open, _)| at >= from && text[at..].starts_with(open));
        let Some(&(open, close)) = fence else { continue };
        let (inside, is_quote) = (at + open.len(), ["'", "‘"].contains(&open));
        // An apostrophe within a word is no quotation mark, and "$5 and $2" is no formula.
        let closes = |&end: &usize| {
            let next = text[end + close.len()..].chars().next();
            !next.is_some_and(|next| if is_quote { next.is_alphanumeric() } else { open == "$" && next.is_numeric() })
        };
        let mut ends = text[inside..].match_indices(close).map(|(offset, _)| inside + offset);
        let end = if is_quote { ends.find(closes) } else { ends.next().filter(closes) };
        if let Some(end) = end.filter(|_| !(is_quote && text[..at].ends_with(char::is_alphanumeric))) {
            from = end + close.len();
            stretches.push(at..from);
        }
    }
    stretches
}
