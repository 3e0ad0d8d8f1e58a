//! Byte-level byte-pair encoding, after Sennrich et al. (2016) and GPT-2 (Radford et al., 2019).
//!
//! Tokens 0 to 255 are bytes, so any text can be encoded. Two markers follow, then the learnt merges.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// An index into the vocabulary.
pub type Token = usize;

/// Stands between a question and its answer. No text encodes to it.
pub const ANSWER: Token = 256;
/// Ends an answer. No text encodes to it.
pub const END: Token = 257;

/// How a model's questions and answers are spelt.
pub trait Vocabulary: Clone {
    /// A question, and whatever calls for its answer. At least one token.
    fn prompt(&self, question: &str) -> Vec<Token>;

    /// An answer, without its end.
    fn answer(&self, answer: &str) -> Vec<Token>;

    /// The token that ends an answer.
    fn end(&self) -> Token;

    /// An answer as text.
    fn spell(&self, tokens: &[Token]) -> String;
}

impl Vocabulary for Tokenizer {
    fn prompt(&self, question: &str) -> Vec<Token> {
        [self.encode(question), vec![ANSWER]].concat()
    }

    fn answer(&self, answer: &str) -> Vec<Token> {
        self.encode(answer)
    }

    fn end(&self) -> Token {
        END
    }

    fn spell(&self, tokens: &[Token]) -> String {
        self.decode(tokens)
    }
}

type Pair = (Token, Token);

/// A vocabulary and the merges that built it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tokenizer {
    /// The bytes of each token.
    spellings: Vec<Vec<u8>>,
    /// The token that each pair merges into. A lower token was learnt earlier.
    merges: HashMap<Pair, Token>,
}

impl Tokenizer {
    /// Merges the commonest pair of neighbours, again and again, until there are `most_tokens`
    /// or no pair occurs twice.
    pub fn train<'a>(texts: impl IntoIterator<Item = &'a str>, most_tokens: usize) -> Self {
        let mut occurrences = BTreeMap::<&str, isize>::new();
        for word in texts.into_iter().flat_map(words) {
            *occurrences.entry(word).or_default() += 1;
        }
        let mut corpus: Vec<_> = occurrences.into_iter().map(|(word, count)| (bytes(word), count)).collect();
        let mut counts = HashMap::new();
        for (word, count) in &corpus {
            tally(&mut counts, word, *count);
        }

        let spellings = (0..=u8::MAX).map(|byte| vec![byte]).chain([vec![], vec![]]).collect();
        let mut tokenizer = Self { spellings, merges: HashMap::new() };
        while tokenizer.size() < most_tokens {
            // The pair itself breaks ties, because the map's order changes from run to run.
            let Some((&pair, 2..)) = counts.iter().max_by_key(|&(pair, count)| (count, Reverse(pair))) else {
                break;
            };
            let token = tokenizer.size();
            tokenizer.merges.insert(pair, token);
            tokenizer.spellings.push([&tokenizer.spellings[pair.0][..], &tokenizer.spellings[pair.1]].concat());
            for (word, count) in corpus.iter_mut().filter(|(word, _)| pairs(word).any(|other| other == pair)) {
                tally(&mut counts, word, -*count);
                merge(word, pair, token);
                tally(&mut counts, word, *count);
            }
        }
        tokenizer
    }

    /// The number of tokens.
    pub fn size(&self) -> usize {
        self.spellings.len()
    }

    /// Replays the merges on each word, in the order in which they were learnt.
    pub fn encode(&self, text: &str) -> Vec<Token> {
        let encode_word = |word| {
            let mut word = bytes(word);
            while let Some((token, pair)) = pairs(&word).filter_map(|pair| Some((*self.merges.get(&pair)?, pair))).min()
            {
                merge(&mut word, pair, token);
            }
            word
        };
        words(text).flat_map(encode_word).collect()
    }

    /// The text of some tokens. A model can emit bytes that are not UTF-8; they become U+FFFD.
    pub fn decode(&self, tokens: &[Token]) -> String {
        let bytes: Vec<u8> = tokens.iter().filter_map(|&token| self.spellings.get(token)).flatten().copied().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// Runs of letters, of digits or of anything else, each with the space before it. No merge crosses two.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let kind = |c: char| (c.is_alphabetic(), c.is_numeric());
    std::iter::from_fn(move || {
        let mut chars = text.char_indices().skip(usize::from(text.starts_with(' ')));
        let first = chars.next().map(|(_, c)| kind(c));
        let end = chars.find(|&(_, c)| c == ' ' || Some(kind(c)) != first).map_or(text.len(), |(index, _)| index);
        let (word, rest) = text.split_at(end);
        text = rest;
        (!word.is_empty()).then_some(word)
    })
}

fn bytes(word: &str) -> Vec<Token> {
    word.bytes().map(Token::from).collect()
}

fn pairs(word: &[Token]) -> impl Iterator<Item = Pair> {
    word.windows(2).map(|pair| (pair[0], pair[1]))
}

fn tally(counts: &mut HashMap<Pair, isize>, word: &[Token], change: isize) {
    for pair in pairs(word) {
        let count = counts.entry(pair).or_default();
        *count += change;
        if *count == 0 {
            counts.remove(&pair);
        }
    }
}

fn merge(word: &mut Vec<Token>, pair: Pair, token: Token) {
    word.dedup_by(|next, previous| {
        let found = (*previous, *next) == pair;
        if found {
            *previous = token;
        }
        found
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn pieces(tokenizer: &Tokenizer, text: &str) -> Vec<String> {
        tokenizer.encode(text).iter().map(|&token| tokenizer.decode(&[token])).collect()
    }

    #[test]
    fn words_keep_the_space_before_them() {
        assert_eq!(words("It's 42nd, né? ").collect::<Vec<_>>(), ["It", "'", "s", " 42", "nd", ",", " né", "?", " "]);
    }

    #[test]
    fn only_pairs_seen_twice_are_merged() {
        let tokenizer = Tokenizer::train(["low", "lower", "slow"], 2048);
        assert_eq!(tokenizer.size(), 260); // the bytes, the markers, "lo" and "low"
        assert_eq!(pieces(&tokenizer, "slower lot"), ["s", "low", "e", "r", " ", "lo", "t"]);
    }

    #[test]
    fn the_vocabulary_stops_at_its_limit() {
        let tokenizer = Tokenizer::train(["aaaaa", "aaaaa"], 259);
        assert_eq!(pieces(&tokenizer, "aaaaa"), ["aa", "aa", "a"]); // overlapping pairs merge from the left
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn any_text_survives_the_round_trip(corpus in "[abé 1.]{0,80}", text in "[abé 1.]{0,20}(?s:.){0,20}") {
            let tokenizer = Tokenizer::train([corpus.as_str()], 300);
            let tokens = tokenizer.encode(&text);
            prop_assert!(!tokens.contains(&ANSWER) && !tokens.contains(&END));
            prop_assert_eq!(tokenizer.decode(&tokens), text);
            prop_assert_eq!(tokenizer, Tokenizer::train([corpus.as_str()], 300));
        }
    }
}
