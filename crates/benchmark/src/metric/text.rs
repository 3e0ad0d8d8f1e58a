//! Comparing answers as words. The classes of characters are Python's, since HELM's are.

use std::collections::BTreeMap;

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c)
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// ASCII, Arabic, Persian, Devanagari, Bengali, Thai or full-width. Python knows rarer scripts too.
pub(super) fn is_digit(c: &char) -> bool {
    [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10].iter().any(|&zero| (zero..zero + 10).contains(&u32::from(*c)))
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

fn unpunctuated(text: &str) -> String {
    text.to_lowercase().replace(|c: char| c.is_ascii_punctuation(), "")
}

/// In lower case, without ASCII punctuation, articles or spare white space.
pub(super) fn normalise(text: &str) -> String {
    let chars: Vec<char> = unpunctuated(text).chars().collect();
    let runs = chars.chunk_by(|&a, &b| is_word(a) == is_word(b));
    let kept = runs.flat_map(|run| if matches!(run, ['a'] | ['a', 'n'] | ['t', 'h', 'e']) { &[' '] } else { run });
    split(&kept.collect::<String>()).collect::<Vec<_>>().join(" ")
}

/// Equal once normalised, unless that would leave nothing to compare.
pub(super) fn same_words(answer: &str, reference: &str) -> bool {
    let forms: [fn(&str) -> String; 3] = [normalise, |text| trim(&unpunctuated(text)).into(), |text| trim(text).into()];
    let form = forms.into_iter().find(|form| !form(reference).is_empty());
    form.is_some_and(|form| form(answer) == form(reference))
}

/// How often each thing occurs.
pub(super) fn tally<T: Ord>(things: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    counts
}

/// How many things two tallies have in common.
pub(super) fn shared<T: Ord>(a: &BTreeMap<T, usize>, b: &BTreeMap<T, usize>) -> usize {
    a.iter().filter_map(|(thing, count)| Some(count.min(b.get(thing)?))).sum()
}

pub(super) fn f1(answer: &str, reference: &str, count_repeats: bool) -> f64 {
    let texts = [answer, reference].map(normalise);
    let [ours, theirs] = texts.each_ref().map(|text| {
        let mut words = tally(split(text));
        words.values_mut().filter(|_| !count_repeats).for_each(|count| *count = 1);
        words
    });
    let all: usize = ours.values().chain(theirs.values()).sum();
    2.0 * shared(&ours, &theirs) as f64 / all.max(1) as f64
}
