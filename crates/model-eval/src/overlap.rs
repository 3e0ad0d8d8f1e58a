//! Finds a benchmark's questions in training text, by runs of words. The text is read in pieces and never kept.

use std::collections::HashMap;

use goodhart_benchmark::Item;
use serde::{Deserialize, Serialize};

/// A question of fewer words would be found anywhere.
pub const FEWEST_WORDS: usize = 4;
/// How many items are given with their passages.
pub const MOST_SHOWN: usize = 200;
/// The longest run that can be asked for, and one more.
const MEMORY: usize = 32;
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
const SIEVE_BITS: u32 = 24;
/// In bytes: what is kept of the text before, how much of it stands beside a match, and the most that waits for a space.
const KEPT: usize = 2000;
const CONTEXT: usize = 80;
const LONGEST_WAIT: usize = 1 << 16;

/// The longest match of an item, and where it was.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub file: String,
    /// What comes before, the match, and what follows.
    pub parts: [String; 3],
    runs: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// Words read.
    pub words: u64,
    pub length: usize,
    /// Items looked for, those too short to look for, those with any run found, and those with half or more.
    pub counts: [usize; 4],
    /// The most affected items: each one's place, the share of its runs that were found, and a passage.
    pub worst: Vec<(usize, f64, Passage)>,
}

/// Hashes of the last few words, from which that of any run of them follows.
struct Rolling {
    prefixes: [u64; MEMORY],
    starts: [u64; MEMORY],
    count: u64,
}

impl Rolling {
    const fn new() -> Self {
        Self { prefixes: [0; MEMORY], starts: [0; MEMORY], count: 0 }
    }

    fn push(&mut self, word: u64, start: u64) {
        let before = self.prefixes[self.back(0)];
        self.count += 1;
        (self.prefixes[self.back(0)], self.starts[self.back(0)]) =
            (before.wrapping_mul(BASE).wrapping_add(word), start);
    }

    fn back(&self, words: usize) -> usize {
        (self.count.wrapping_sub(words as u64) % MEMORY as u64) as usize
    }

    /// `power` is [`BASE`] to the `length`.
    fn run(&self, (length, power): (usize, u64)) -> Option<u64> {
        (self.count >= length as u64)
            .then(|| self.prefixes[self.back(0)].wrapping_sub(self.prefixes[self.back(length)].wrapping_mul(power)))
    }
}

/// The stretch of matches that is being read: whose it is, its bytes in the file, its runs, and its last word.
struct Streak {
    item: usize,
    span: [u64; 2],
    runs: usize,
    word: u64,
}

pub struct Search {
    length: usize,
    /// A question shorter than `length` is looked for whole.
    lengths: Vec<(usize, u64)>,
    /// Each item's runs.
    items: Vec<Vec<u64>>,
    /// For each run, the first item that has it, and whether it has been found.
    runs: HashMap<u64, (usize, bool)>,
    /// A bit for each run's top bits, which turns most words away before the map is asked.
    sieve: Vec<u64>,
    passages: HashMap<usize, Passage>,
    words: u64,
    rolling: Rolling,
    streak: Option<Streak>,
    /// The text at hand, how many bytes of it have been searched, and how many came before it.
    window: (String, usize, u64),
}

impl Search {
    pub fn new(items: &[Item], length: usize) -> Self {
        let length = length.clamp(FEWEST_WORDS, MEMORY - 1);
        let mut search = Self {
            length,
            lengths: Vec::new(),
            items: Vec::new(),
            runs: HashMap::new(),
            sieve: vec![0; 1 << (SIEVE_BITS - 6)],
            passages: HashMap::new(),
            words: 0,
            rolling: Rolling::new(),
            streak: None,
            window: Default::default(),
        };
        for (place, item) in items.iter().enumerate() {
            let (mut words, mut rolling) = (Vec::new(), Rolling::new());
            scan(&item.question, |word, _| words.push(word));
            let own = words.len().clamp(FEWEST_WORDS, length);
            let own = (own, BASE.wrapping_pow(own as u32));
            let run = |word| {
                rolling.push(word, 0);
                rolling.run(own)
            };
            let runs: Vec<_> = words.into_iter().filter_map(run).collect();
            for &run in &runs {
                search.runs.entry(run).or_insert((place, false));
                search.sieve[sift(run).0] |= sift(run).1;
            }
            search.lengths.extend((!search.lengths.contains(&own)).then_some(own));
            search.items.push(runs);
        }
        search
    }

    /// The next piece of a file.
    pub fn read(&mut self, piece: &str, file: &str, last: bool) {
        let (mut text, from, before) = std::mem::take(&mut self.window);
        text.push_str(piece);
        let space = text[from..].rfind(char::is_whitespace).map_or(from, |at| from + at);
        let to = if last || text.len() - space > LONGEST_WAIT { text.len() } else { space };
        scan(&text[from..to], |word, [start, end]| {
            self.words += 1;
            self.rolling.push(word, before + (from + start) as u64);
            for place in 0..self.lengths.len() {
                let Some(item) = self.rolling.run(self.lengths[place]).and_then(|run| self.find(run)) else { continue };
                let span =
                    [self.rolling.starts[self.rolling.back(self.lengths[place].0 - 1)], before + (from + end) as u64];
                match self.streak.as_mut().filter(|streak| streak.item == item && streak.word + 1 >= self.words) {
                    Some(streak) => (streak.span[1], streak.runs, streak.word) = (span[1], streak.runs + 1, self.words),
                    None => {
                        self.record(&text, before, file);
                        self.streak = Some(Streak { item, span, runs: 1, word: self.words });
                    }
                }
            }
        });
        self.record(&text, before, file);
        if last {
            (self.rolling, self.streak) = (Rolling::new(), None);
        } else {
            let start = text.floor_char_boundary(to.saturating_sub(KEPT));
            self.window = (text[start..].into(), to - start, before + start as u64);
        }
    }

    pub fn findings(&self) -> Overlap {
        let found = |runs: &'_ Vec<u64>| -> Vec<usize> {
            runs.iter().map(|run| self.runs[run]).filter(|run| run.1).map(|run| run.0).collect()
        };
        let hit = |(place, runs): (usize, &Vec<u64>)| {
            let owners = found(runs);
            Some((
                place,
                owners.len() as f64 / runs.len() as f64,
                if owners.contains(&place) { place } else { *owners.first()? },
            ))
        };
        let mut hits: Vec<_> = self.items.iter().enumerate().filter_map(hit).collect();
        hits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let short = self.items.iter().filter(|runs| runs.is_empty()).count();
        let shown = |&(place, share, owner): &(usize, f64, usize)| {
            (place, share, self.passages.get(&owner).cloned().unwrap_or_default())
        };
        Overlap {
            words: self.words,
            length: self.length,
            counts: [self.items.len() - short, short, hits.len(), hits.iter().filter(|hit| hit.1 >= 0.5).count()],
            worst: hits.iter().take(MOST_SHOWN).map(shown).collect(),
        }
    }

    fn find(&mut self, run: u64) -> Option<usize> {
        let (item, found) = Some(run)
            .filter(|&run| self.sieve[sift(run).0] & sift(run).1 != 0)
            .and_then(|run| self.runs.get_mut(&run))?;
        *found = true;
        Some(*item)
    }

    /// Keeps the streak's passage, if it is its item's longest yet.
    fn record(&mut self, text: &str, before: u64, file: &str) {
        let Some(&Streak { item, span, runs, .. }) = self.streak.as_ref() else { return };
        if self.passages.get(&item).is_none_or(|best| best.runs < runs) {
            let [start, end] = span.map(|at| at.saturating_sub(before) as usize);
            let end = end.min(start + KEPT);
            let [a, b, c, d] =
                [start.saturating_sub(CONTEXT), start, end, end + CONTEXT].map(|at| text.floor_char_boundary(at));
            self.passages.insert(
                item,
                Passage { file: file.into(), parts: [&text[a..b], &text[b..c], &text[c..d]].map(Into::into), runs },
            );
        }
    }
}

fn sift(run: u64) -> (usize, u64) {
    ((run >> (70 - SIEVE_BITS)) as usize, 1 << ((run >> (64 - SIEVE_BITS)) & 63))
}

/// Each word's hash, whatever its case, and its bytes. JSON's escapes are undone, and an ideograph is a word.
fn scan(text: &str, mut visit: impl FnMut(u64, [usize; 2])) {
    let (mut word, mut chars) = (None::<(u64, usize)>, text.chars());
    let mut end = |word: &mut Option<(u64, usize)>, at: usize| {
        if let Some((hash, start)) = word.take() {
            visit((hash ^ (hash >> 29)).wrapping_mul(BASE), [start, at]);
        }
    };
    loop {
        let at = text.len() - chars.as_str().len();
        let Some(mut c) = chars.next() else { return end(&mut word, at) };
        if c == '\\' {
            let rest = chars.as_str();
            let coded = rest.strip_prefix('u').and_then(|it| u32::from_str_radix(it.get(..4)?, 16).ok());
            let skipped = if coded.is_some() { 5 } else { rest.starts_with(['n', 'r', 't']).into() };
            (c, chars) = (coded.and_then(char::from_u32).unwrap_or(' '), rest[skipped..].chars());
        }
        if !c.is_alphanumeric() || ('\u{2e80}'..'\u{a000}').contains(&c) {
            end(&mut word, at);
        }
        if c.is_alphanumeric() {
            let (hash, _) = word.get_or_insert((0xcbf2_9ce4_8422_2325, at));
            let lower = if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
            *hash = (*hash ^ u64::from(lower)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

/// By its first piece. Archives and workbooks have zeros at their start.
pub fn is_text(start: &str) -> bool {
    !start.starts_with("%PDF") && !start.chars().take(2000).any(|c| c == '\0')
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUESTIONS: [&str; 5] = [
        "Which café in the old town sells the best plum cake?",
        "Who built the mill?",
        "Why so?",
        "Name the three rivers that meet at the foot of the hill.",
        "这座桥是谁建造的",
    ];
    const TEXT: &str = "{\"text\": \"Quiz. WHICH caf\\u00e9 in the old\\ntown sells the best plum cake? Why so? They say: who built the \
        mill! And the three rivers that meet here. 请问这座桥是谁建造的\"}";

    fn search(pieces: &[&str]) -> Overlap {
        let mut search = Search::new(&QUESTIONS.map(|question| Item::new(question, &[], "")), 5);
        pieces.iter().enumerate().for_each(|(place, piece)| search.read(piece, "f", place + 1 == pieces.len()));
        search.findings()
    }

    #[test]
    fn whole_and_partial_copies_are_found_with_their_passages() {
        let found = search(&[TEXT]);
        let shares: Vec<_> = found.worst.iter().map(|it| (it.0, it.1, it.2.parts[1].as_str())).collect();
        let first = "WHICH caf\\u00e9 in the old\\ntown sells the best plum cake";
        assert_eq!(
            shares,
            [
                (0, 1.0, first),
                (1, 1.0, "who built the mill"),
                (4, 1.0, QUESTIONS[4]),
                (3, 0.125, "the three rivers that meet")
            ]
        );
        assert_eq!(found.counts, [4, 1, 4, 3]);
    }

    #[test]
    fn the_pieces_do_not_matter() {
        let brief = |found: Overlap| {
            (found.words, found.worst.into_iter().map(|it| (it.0, it.1, it.2.parts[1].clone())).collect::<Vec<_>>())
        };
        let whole = brief(search(&[TEXT]));
        let characters: Vec<_> = TEXT.chars().collect();
        for size in 1..40 {
            let pieces: Vec<_> = characters.chunks(size).map(String::from_iter).collect();
            assert_eq!(brief(search(&Vec::from_iter(pieces.iter().map(String::as_str)))), whole);
        }
    }
}
