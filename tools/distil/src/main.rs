//! Distils the pretrained family: embed each token alone, keep the principal components, and weigh rare tokens up.
//!
//! It takes the folder that holds the model's `vocab.txt` and `model.safetensors`, and the file to write.

mod bert;

use std::path::PathBuf;

use anyhow::{Context, Result};
use goodhart_datasets::family::{Family, WIDTH};
use safetensors::SafeTensors;

use crate::bert::{Bert, States};

/// The commonest, as many as fit in 3 MB.
const TOKENS: usize = 21_000;
/// From here on, the vocabulary is in order of frequency. Single characters come before.
const FIRST_WORD: usize = 1996;
/// A token of frequency p has the weight a / (a + p), after Arora et al. (2017). Zipf's law stands in for p.
const SMOOTHING: f32 = 1e-3;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let (folder, output) =
        arguments.next().zip(arguments.next()).context("give the model's folder, and a file to write")?;
    let (vocabulary, weights) =
        (std::fs::read_to_string(folder.join("vocab.txt"))?, std::fs::read(folder.join("model.safetensors"))?);
    let is_plain = |token: &str| {
        token.trim_start_matches("##").chars().all(|c| c.is_ascii_alphanumeric()) && !token.ends_with('#')
    };
    let (ids, tokens): (Vec<_>, Vec<_>) =
        vocabulary.lines().enumerate().filter(|(_, token)| is_plain(token)).take(TOKENS).unzip();

    let bert = Bert(SafeTensors::deserialize(&weights)?);
    let parts = ids.chunks(1000).map(|ids| bert.embed(ids)).collect::<Result<Vec<_>>>()?;
    let mut vectors = States::from_columns(&parts.iter().flat_map(|part| part.column_iter()).collect::<Vec<_>>());
    let middle = vectors.column_mean();
    vectors.column_iter_mut().for_each(|mut vector| vector -= &middle);

    let eigen = (&vectors * vectors.transpose()).cast::<f64>().symmetric_eigen();
    let mut order: Vec<_> = (0..eigen.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let reduced = eigen.eigenvectors.select_columns(&order[..WIDTH]).cast::<f32>().transpose() * vectors;

    let weighed = |(place, (id, token)): (usize, (usize, _))| {
        let frequency = 0.1 / (id.saturating_sub(FIRST_WORD) + 1) as f32;
        (token, std::array::from_fn(|axis| reduced[(axis, place)] * SMOOTHING / (SMOOTHING + frequency)))
    };
    let family: Vec<_> = ids.into_iter().zip(tokens).enumerate().map(weighed).collect();
    Ok(std::fs::write(output, Family::write(&family))?)
}
