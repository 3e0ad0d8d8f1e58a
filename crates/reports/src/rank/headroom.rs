//! How much room a board has left above its best model.

use goodhart_ranking::{Findings, Rule};
use goodhart_words::number;

use super::count;

/// A task counts as used up once its best score is within this share of perfect.
const NEARLY: f64 = 0.95;
const PACK: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Headroom {
    /// The best mean score, as a share of the perfect one.
    pub used: f64,
    pub sentence: String,
}

impl Headroom {
    /// `perfect` is the highest score that any task allows.
    pub fn new(Findings { board, scores, audit }: Findings, perfect: f64) -> Option<Self> {
        let means = &audit.ranking(Rule::Mean).ok()?.standings;
        let (best, points) = (means.first()?.value, |score: f64| number((1000.0 * score / perfect).round() / 10.0));
        let pack = means
            .get(PACK - 1)
            .map(|fifth| format!(", and the top {PACK} are within {} of each other", points(best - fifth.value)));
        let reached = |&&task: &&usize| {
            scores
                .models()
                .iter()
                .filter_map(|&model| board.models()[model].scores[task])
                .any(|score| score >= NEARLY * perfect)
        };
        let used_up = match scores.tasks().iter().filter(reached).count() {
            0 => String::new(),
            some => format!(" Some model has reached 95 on {some} of {}.", count(scores.tasks().len(), "task")),
        };
        let sentence = format!(
            "The best mean score leaves {} points of 100 to gain{}.{used_up}",
            points(perfect - best),
            pack.unwrap_or_default(),
        );
        Some(Self { used: best / perfect, sentence })
    }
}
