//! A second set of votes beside the first, such as a model's beside people's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cluster, Ratings};
use crate::Figure;
use crate::distance::Ruler;
use crate::records::{Outcome, Votes};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Second {
    pub ratings: Ratings,
    /// Kendall's tau between the two sets of ratings, if each is of one group.
    pub tau: Option<f64>,
    /// On the same prompt and two models, how often a winner from each set is the same, and in how many comparisons.
    pub between: [f64; 2],
    /// The same for two winners from the first set, and for two from the second.
    pub within: [[f64; 2]; 2],
}

impl Second {
    pub fn new((first, rated): (&Votes, &Ratings), second: &Votes, cluster: Cluster) -> Figure<Self> {
        let ratings = Ratings::new(second, cluster)?;
        let shared = rated.models.iter().filter_map(|it| Some((it.rating, ratings.named(&it.name)?.rating)));
        let (ours, theirs): (Vec<_>, Vec<_>) = shared.unzip();
        let is_comparable = ours.len() > 1 && rated.groups() == 1 && ratings.groups() == 1;
        let tau = is_comparable.then(|| Ruler::new(&ours).correlation(&theirs)).flatten();

        let lower = |names: &[String]| names.iter().map(|name| name.to_lowercase()).collect::<Vec<_>>();
        let names = [first, second].map(|votes| (lower(&votes.models), lower(&votes.prompts)));
        let mut wins = BTreeMap::<_, [[f64; 2]; 2]>::new();
        for (set, (votes, (models, prompts))) in [first, second].into_iter().zip(&names).enumerate() {
            for vote in votes.votes.iter().filter(|vote| vote.outcome != Outcome::Tie) {
                let (Some(prompt), [a, b]) = (vote.prompt, vote.models.map(|it| &models[it as usize])) else {
                    continue;
                };
                let side = usize::from((vote.outcome == Outcome::First) == (a < b));
                wins.entry((&prompts[prompt as usize], a.min(b), a.max(b))).or_default()[set][side] += 1.0;
            }
        }
        let (mut between, mut within) = ([0.0; 2], [[0.0; 2]; 2]);
        for [ours, theirs] in wins.into_values() {
            between[0] += ours[0] * theirs[0] + ours[1] * theirs[1];
            between[1] += (ours[0] + ours[1]) * (theirs[0] + theirs[1]);
            for (within, [a, b]) in within.iter_mut().zip([ours, theirs]) {
                within[0] += (a * (a - 1.0) + b * (b - 1.0)) / 2.0;
                within[1] += (a + b) * (a + b - 1.0) / 2.0;
            }
        }
        Ok(Self { ratings, tau, between, within })
    }
}
