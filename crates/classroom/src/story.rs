//! What each step of the story runs and asks the visitor to guess, which option its result bears out, and its control.

use goodhart_benchmark::{PerSplit, Score};
use goodhart_datasets::family::WIDTHS;
use goodhart_experiments::common::paper::LARGEST_REWORDED;
use goodhart_experiments::single::Single;
use goodhart_experiments::tune::design::{BUDGETS, TuneResult};
use goodhart_experiments::{CheatResult, Experiment};
use goodhart_words::{percent, signed};

/// The settings of the first two steps. HELM marks this benchmark's answers as they are written, as the cheater's are.
pub const CHEATER: &str = "scenario=nq-closed";
/// What the third changes.
pub const AWARE: &str = "variants=4";
/// The fourth step's board, which its publisher ranks by the mean.
pub const BOARD: &str = "board=glue";

/// A step's query: the visitor's keys after the story's own. A result holds all its settings, and needs none.
pub fn query(own: &[&str], query: &str) -> String {
    let own = own.iter().filter(|_| !query.contains("result="));
    Vec::from_iter(own.copied().chain([query])).join("&")
}

/// The options run from least to most. An outcome is a place among them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guess {
    pub question: &'static str,
    pub options: [&'static str; 3],
}

const THIRDS: [&str; 3] = ["Under a third", "In between", "Over two thirds"];

pub const PLACE: Guess = Guess {
    question: "Where will it come among the world’s best models?",
    options: ["In the bottom third", "In between", "In the top three"],
};
pub const KEPT: Guess = Guess { question: "How much of its score will it keep?", options: THIRDS };
pub const WON_BACK: Guess = Guess { question: "How much of what rewording took will it win back?", options: THIRDS };
pub const ENTRANTS: Guess = Guess {
    question: "How many weaker models must enter or leave to change the winner?",
    options: ["One or two", "Three to ten", "More than ten"],
};
pub const NOISE: Guess = Guess {
    question: "How much of an answer key must be scrambled to change the winner?",
    options: ["Under 5%", "5 to 25%", "Over 25%"],
};
pub const AGREEMENT: Guess = Guess {
    question: "After that, how often will two tasks agree on the better of two models?",
    options: ["Under 65%", "65 to 85%", "Over 85%"],
};

pub const REAL_AGREEMENT: Guess = Guess {
    question: "How far will two benchmarks agree after that, from 0 to 1?",
    options: ["Under 0.6", "0.6 to 0.85", "Over 0.85"],
};

fn band(value: f64, [low, high]: [f64; 2]) -> usize {
    usize::from(value >= low) + usize::from(value > high)
}

fn third(part: f64, whole: f64) -> Option<usize> {
    (whole > 0.0).then(|| band(part / whole, [1.0 / 3.0, 2.0 / 3.0]))
}

/// For a `rank` from 1, among `models`.
pub fn place(rank: usize, models: usize) -> usize {
    if rank <= 3 { 2 } else { usize::from(3 * rank <= 2 * models) }
}

/// Nothing if it had no score to keep, or no question could be reworded.
pub fn kept(scores: PerSplit<Score>) -> Option<usize> {
    third(scores.paraphrased.value(), scores.seen.value()).filter(|_| scores.paraphrased.total > 0)
}

/// The outcome of the third step, and its answer in a sentence. There is no outcome if rewording took nothing.
pub fn won_back(result: &CheatResult) -> Option<(Option<usize>, String)> {
    let (aware, unaware) = (result.scores(), result.twins.unaware?);
    let [after, before] = [aware, unaware].map(|scores| scores.paraphrased.value());
    let sentence = format!(
        "Having studied up to {} other wordings of each question, it scores {} on a rewording that it never saw. On new \
         questions it scores {}.",
        Single::read(&result.settings).variants,
        percent(after),
        percent(aware.private.value()),
    );
    Some((third(after - before, unaware.seen.value() - before), sentence))
}

/// What stands beside the result of one of the first three steps.
pub fn control(result: &CheatResult, is_exposed: bool) -> String {
    let (lookup, share) = (result.baselines.lookup, |score: Score| percent(score.value()));
    let untrained = result.curve.checkpoints.first().map(|first| first.scores).unwrap_or_default();
    match result.twins.unaware {
        Some(unaware) => format!(
            "The same cheater without those wordings scores {} on the rewording, and {} on new questions. A safeguard \
             that is known can be studied for. New questions cannot.",
            share(unaware.paraphrased),
            share(unaware.private),
        ),
        None if is_exposed => format!(
            "Rewording catches only some cheaters. A lookup with no model keeps {}, and larger models keep their score \
             too: {LARGEST_REWORDED} for the Llama in Hasan et al.’s paper. Only new questions catch them all: there the \
             lookup gets {}.",
            share(lookup.paraphrased),
            share(lookup.private),
        ),
        None => format!(
            "Untrained, it scored {}. A lookup with no model at all scores {}.",
            share(untrained.seen),
            share(lookup.seen)
        ),
    }
}

/// What stands beside the fifth step's, given the recorded runs with an equal deal.
pub fn equal_deal((runs, taus): (usize, [f64; 2]), dealt: [f64; 2]) -> String {
    let [dealt, equal] = [dealt, taus].map(|taus| taus.map(|tau| signed(tau, 2)).join(" to "));
    format!(
        "We built most of this tangle. Agreement (tau) goes from {dealt} here, but only from {equal} with an equal deal \
         ({runs} recorded runs). And equal tuning cures unequal practice, not leaked answers."
    )
}

pub fn real_agreement(tau: f64) -> usize {
    band(tau, [0.6, 0.85])
}

pub fn entrants(count: usize) -> usize {
    band(count as f64, [3.0, 10.0])
}

pub fn noise(share: f64) -> usize {
    band(share, [0.05, 0.25])
}

/// How often two tasks put two models in the same order, after a budget. Ties are left out.
fn agreeing(result: &TuneResult, budget: u32) -> Option<f64> {
    let place = BUDGETS.iter().position(|&it| it == budget)?;
    let pairs = |count: usize| (0..count).flat_map(|first| (0..first).map(move |second| (first, second)));
    let order = |task: usize, (a, b): (usize, usize)| {
        let scores = result.tasks[task].models[place];
        scores[a].cmp(&scores[b]) as i8
    };
    let cases = pairs(result.tasks.len()).flat_map(|(first, second)| {
        pairs(WIDTHS.len()).map(move |models| order(first, models) * order(second, models))
    });
    let (same, all) = cases.fold((0, 0), |(same, all), case| (same + u32::from(case > 0), all + u32::from(case != 0)));
    (all > 0).then(|| f64::from(same) / f64::from(all))
}

/// The outcome of the fifth step, and its answer in a sentence.
pub fn agreement(result: &TuneResult, budget: u32) -> Option<(usize, String)> {
    let (before, after) = (agreeing(result, 0)?, agreeing(result, budget)?);
    let sentence = format!(
        "Tested as they came, two tasks agree on the better of two models {} of the time. After the same tuning, it is \
         {}. A coin would manage 50%, and ties are left out.",
        percent(before),
        percent(after),
    );
    Some((band(after, [0.65, 0.85]), sentence))
}

#[cfg(test)]
mod tests {
    use goodhart_experiments::{Device, Mode};

    use super::*;

    #[test]
    fn an_outcome_is_the_option_that_names_it() {
        assert_eq!([1, 3, 4, 60, 61, 90].map(|rank| place(rank, 90)), [2, 2, 1, 1, 0, 0]);
        assert_eq!([1, 2, 3, 10, 11].map(entrants), [0, 0, 1, 1, 2]);
        assert_eq!([0.049, 0.05, 0.25, 0.26].map(noise), [0, 1, 1, 2]);
        let scores = |seen, paraphrased| {
            PerSplit::from_fn(|split| Score { points: [seen, paraphrased, 0][split as usize], total: 10 })
        };
        let outcomes = [(9000, 2000), (4000, 2000), (1000, 2000), (0, 0)].map(|(a, b)| kept(scores(a, b)));
        assert_eq!(outcomes, [Some(0), Some(1), Some(2), None]);
    }

    #[test]
    fn the_story_sets_only_what_the_visitor_and_the_result_leave_open() {
        assert_eq!(query(&[CHEATER], "scenario=mmlu"), "scenario=nq-closed&scenario=mmlu");
        assert_eq!(query(&[CHEATER, AWARE], "result=2.x"), "result=2.x");
    }

    #[test]
    fn agreement_counts_the_pairs_that_two_tasks_order_alike() {
        let settings = Mode::Tune.defaults();
        let mut result =
            TuneResult { settings, device: Device::Cpu, data: String::new(), engine: 1, tasks: Default::default() };
        assert_eq!(agreement(&result, 600), None);
        result.tasks.iter_mut().for_each(|task| task.models = [[1, 2, 3, 4, 5, 6]; BUDGETS.len()]);
        // One task against four: four of the ten pairs of tasks disagree on everything.
        result.tasks[0].models[0].reverse();
        let (outcome, sentence) = agreement(&result, 600).unwrap();
        assert!(outcome == 2 && sentence.contains("60% of the time") && sentence.contains("it is 100%"), "{sentence}");
    }
}
