//! WMT 2019's news in line-aligned files: the English, the story that each line is from, and four German versions.

use goodhart_benchmark::Item;

use super::{Input, plain, tidy};
use crate::DataError;

/// Stories about crime or private people, numbered from 0 by first appearance (model-labelled).
const SKIPPED_STORIES: [usize; 19] = [3, 10, 12, 16, 19, 22, 25, 54, 64, 77, 81, 96, 98, 100, 103, 109, 111, 113, 114];

pub(super) fn read([english, ntrex, stories, german, second, third]: [Input; 6]) -> Result<Vec<Item>, DataError> {
    let count = english.text()?.lines().count();
    // The files pair up by position alone, so the count must be right.
    let lines = |file: Input| {
        let lines: Vec<_> = file.text()?.lines().map(tidy).collect();
        let wrong = || file.error(lines.len().min(count), format!("there should be {count} lines"));
        if lines.len() == count { Ok(lines) } else { Err(wrong()) }
    };
    let (english, german, stories) = (lines(english)?, lines(german)?, lines(stories)?);
    let others = [lines(second)?, lines(third)?, lines(ntrex)?];
    let mut order = stories.clone();
    order.dedup();
    let skipped: Vec<_> = SKIPPED_STORIES.iter().filter_map(|&story| order.get(story)).collect();
    let item = |line: usize| Item {
        paraphrases: others.iter().map(|version| version[line].clone()).collect(),
        ..plain(&german[line], &english[line])
    };
    Ok((0..count).filter(|&line| !skipped.contains(&&stories[line])).map(item).collect())
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn lines_are_paired_and_a_listed_story_is_skipped() {
        let numbered = |tag: &str| (0..6).map(|line| format!("{tag}{line}\r\n")).collect::<String>();
        let mut files = ["en", "n", "", "de", "p", "q"].map(numbered);
        files[2] = "a\na\nb\nc\nd\ne\n".into();
        let items = read(files.each_ref().map(|text| input(text))).unwrap();
        assert_eq!((items.len(), &items[4]), (5, &Item::new("de5", &["p5", "q5", "n5"], "en5")));
        files[4] = "one line".into();
        let short = read(files.each_ref().map(|text| input(text)));
        assert_eq!(short, Err(DataError::Unreadable("file, record 2: there should be 6 lines".into())));
    }
}
