//! The pretrained family: a vector for each token, distilled from all-MiniLM-L6-v2 by `cargo xtask family`.
//!
//! The vectors' axes are principal components, so the first few numbers of each are a smaller model of their own.

use std::collections::HashMap;

use goodhart_benchmark::random::{Purpose, stream};
use rand::RngExt;

/// How many numbers each model has for a token.
pub const WIDTHS: [usize; 6] = [4, 8, 16, 32, 64, 128];
/// Where the site keeps it.
pub const PATH: &str = "family/minilm-v1.bin";
/// The largest model's.
pub const WIDTH: usize = WIDTHS[WIDTHS.len() - 1];

/// The file is this line, a token to a line, an empty line, and for each token an `f32` scale and [`WIDTH`] signed bytes.
const HEADER: &str = "goodhart-family 1\n";
const ROW: usize = 4 + WIDTH;

#[derive(Default)]
pub struct Family<'a> {
    tokens: HashMap<&'a str, &'a [u8; ROW]>,
}

impl<'a> Family<'a> {
    /// Nothing if the file is cut off, or is not one.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let bytes = bytes.strip_prefix(HEADER.as_bytes())?;
        let end = bytes.windows(2).position(|pair| pair == b"\n\n")?;
        let (tokens, (rows, rest)) = (str::from_utf8(&bytes[..end]).ok()?.lines(), bytes[end + 2..].as_chunks());
        (rest.is_empty() && rows.len() == tokens.clone().count()).then(|| Self { tokens: tokens.zip(rows).collect() })
    }

    pub fn write(vectors: &[(&str, [f32; WIDTH])]) -> Vec<u8> {
        let tokens: String = vectors.iter().flat_map(|(token, _)| [token, "\n"]).collect();
        let row = |(_, vector): &(&str, [f32; WIDTH])| {
            let scale = vector.iter().fold(f32::MIN_POSITIVE, |most, x| most.max(x.abs())) / 127.0;
            scale.to_le_bytes().into_iter().chain(vector.map(|x| (x / scale).round() as i8 as u8))
        };
        format!("{HEADER}{tokens}\n").bytes().chain(vectors.iter().flat_map(row)).collect()
    }

    /// The file of a family with the same tokens, and vectors that are random and all about as long.
    pub fn randomised(&self, seed: u32) -> Vec<u8> {
        let (mut random, mut tokens): (_, Vec<_>) = (stream(seed, Purpose::Weights), self.tokens.keys().collect());
        tokens.sort_unstable();
        let vector = |&token| (token, std::array::from_fn(|_| random.random_range(-1.0..1.0)));
        Self::write(&tokens.into_iter().map(vector).collect::<Vec<_>>())
    }

    /// The number of tokens.
    pub fn size(&self) -> usize {
        self.tokens.len()
    }

    /// The direction of the sum of a text's vectors. Words are cut into the longest known pieces, as in WordPiece,
    /// and a character that is in no piece is passed over.
    pub fn embed(&self, text: &str) -> [f32; WIDTH] {
        let (mut sum, text) = ([0.0; WIDTH], text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), " "));
        for word in text.split_whitespace() {
            let mut start = 0;
            while start < word.len() {
                let piece = |end| {
                    let spelling = format!("{}{}", if start > 0 { "##" } else { "" }, &word[start..end]);
                    Some((end, *self.tokens.get(&*spelling)?))
                };
                let found = (start + 1..=word.len().min(start + 20)).rev().find_map(piece);
                if let Some((_, [a, b, c, d, numbers @ ..])) = found {
                    let scale = f32::from_le_bytes([*a, *b, *c, *d]);
                    sum.iter_mut().zip(numbers).for_each(|(sum, &byte)| *sum += scale * f32::from(byte as i8));
                }
                start = found.map_or(start + 1, |(end, _)| end);
            }
        }
        let length = sum.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        sum.map(|x| x / length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_the_sum_of_its_longest_pieces() {
        let along = |axis: usize, length: f32| std::array::from_fn(|place| if place == axis { length } else { 0.0 });
        let bytes = Family::write(&[("cat", along(0, 3.0)), ("ca", along(2, 1.0)), ("##s", along(1, -4.0))]);
        let family = Family::read(&bytes).unwrap();
        assert!(family.embed("Cats, é!")[..3].iter().zip([0.6, -0.8, 0.0]).all(|(a, b)| (a - b).abs() < 1e-6));
        assert_eq!(family.embed("?"), [0.0; WIDTH]);
        assert!((1..bytes.len()).all(|end| Family::read(&bytes[..end]).is_none()));
    }

    #[test]
    fn the_shipped_family_is_under_three_megabytes_and_knows_some_english() {
        let bytes = std::fs::read(format!("../../public/{PATH}")).unwrap();
        let family = Family::read(&bytes).unwrap();
        let alike = |a, b| family.embed(a).iter().zip(family.embed(b)).map(|(x, y)| x * y).sum::<f32>();
        assert!(bytes.len() <= 3_000_000);
        for [word, near, far] in [["doctor", "physician", "volcano"], ["a happy dog", "joyful puppies", "tax law"]] {
            assert!(alike(word, near) > alike(word, far) + 0.3, "{word}");
        }
    }
}
