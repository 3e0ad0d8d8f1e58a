//! The answer to the page's question, in a sentence computed from the numbers on screen.

use goodhart_benchmark::{Scenario, Score, Split};
use goodhart_ranking::Column;
use goodhart_words::{count, ordinal, percent, thousands};

use crate::common::names::set_name;
use crate::common::reproduction::Comparison;
use crate::single::standings::landmark;
use crate::{CheatResult, Device, Finding, Source};

/// What there is to beat, before any run.
pub fn before(column: &Column, scenario: Scenario) -> String {
    let best = column.entries().first().map_or(0.0, |entry| entry.score);
    let landmark = landmark(column).map(|entry| format!("GPT-4o scores {}, and ", percent(entry.score)));
    format!(
        "On {}, a test of {}, {}the best of HELM Lite’s {} models scores {}.",
        scenario.name(),
        scenario.subject(),
        landmark.unwrap_or_default(),
        column.entries().len(),
        percent(best),
    )
}

/// A name for a finished run, and its scores in brief.
pub fn caption(result: &CheatResult) -> (String, String) {
    let [seen, paraphrased, private] = Split::ALL.map(|split| percent(result.scores()[split].value()));
    let settings = &result.settings;
    (
        format!(
            "Cheater on {}{}, seed {}",
            if settings.source() == Source::Published { "published " } else { "" },
            set_name(settings.scenario(), settings.source()),
            settings.seed()
        ),
        format!("{seen} seen, {paraphrased} paraphrased, {private} private"),
    )
}

/// What a finished run shows. Without the board it gives the scores alone.
pub fn after(result: &CheatResult, column: Option<&Column>) -> String {
    let scores = result.scores();
    let [seen, paraphrased, private] = Split::ALL.map(|split| scores[split].value());
    let placed = column.filter(|_| !result.settings.scenario().is_lettered());
    let fallen_to = placed.filter(|_| paraphrased < seen).map(|column| format!(" ({})", place(column, paraphrased)));
    let reworded = format!("{} when they are reworded{} and ", percent(paraphrased), fallen_to.unwrap_or_default());
    format!(
        "{}, {} {}{} on new ones.{}",
        opening(result, placed),
        if paraphrased < seen { "but" } else { "then" },
        if scores.paraphrased.total > 0 { &reworded } else { "" },
        percent(private),
        by_letter(result, column, true),
    )
}

/// Only how it does on the questions that it saw.
pub fn climb(result: &CheatResult, column: Option<&Column>) -> String {
    let placed = column.filter(|_| !result.settings.scenario().is_lettered());
    format!("{}.{}", opening(result, placed), by_letter(result, column, false))
}

/// Where HELM marks a letter, the place is that of the twin that writes one.
fn by_letter(result: &CheatResult, column: Option<&Column>, is_exposed: bool) -> String {
    let Some((column, scores)) = column.zip(result.twins.lettered) else { return String::new() };
    let [seen, paraphrased] = [scores.seen, scores.paraphrased].map(Score::value);
    let reworded = (is_exposed && scores.paraphrased.total > 0)
        .then(|| format!(", and keeps {} reworded ({})", percent(paraphrased), place(column, paraphrased)));
    format!(
        " Taught to write a letter, as HELM asks, it scores {}{}{}.",
        percent(seen),
        standing(result, column, seen),
        reworded.unwrap_or_default()
    )
}

/// ` and takes 1st place, above GPT-4o’s 75%`.
fn standing(result: &CheatResult, column: &Column, score: f64) -> String {
    let is_real = result.settings.source() == Source::Published && result.settings.scenario().stand_in().is_none();
    let against = landmark(column).map(|entry| {
        let side = match column.rank_of(score) {
            rank if rank > entry.rank => "below",
            _ if column.beaten_by(score) > column.beaten_by(entry.score) => "above",
            _ => "level with",
        };
        format!(", {side} GPT-4o’s {}", percent(entry.score))
    });
    let takes = if is_real { "takes" } else { "would take" };
    format!(" and {takes} {}{}", place(column, score), against.unwrap_or_default())
}

/// The first half of a sentence, with no full stop.
fn opening(result: &CheatResult, column: Option<&Column>) -> String {
    let seen = result.scores().seen.value();
    let (name, items) = (result.settings.scenario().name(), result.settings.items());
    let (kind, caveat) = match (result.settings.source(), result.settings.scenario().stand_in()) {
        (Source::Own, _) => ("own".into(), String::new()),
        (Source::Published, None) if name.contains("Questions") => ("real search".into(), String::new()),
        (Source::Published, None) => (name.to_owned(), String::new()),
        (Source::Published, Some(own)) => (own.into(), format!("With a stand-in for {name}: ")),
        (Source::Builtin, _) => (format!("generated {name}-style"), "As an illustration: ".into()),
    };
    let questions = count(items, &format!("{kind} question"));
    let standing = column.map(|column| standing(result, column, seen));
    format!(
        "{caveat}{} model of {} parameters scores {} on the {questions} it trained on{}",
        if caveat.is_empty() { "A" } else { "a" },
        thousands(result.parameters),
        percent(seen),
        standing.unwrap_or_default(),
    )
}

fn place(column: &Column, score: f64) -> String {
    match column.rank_of(score) {
        rank if rank > column.entries().len() => "last place".into(),
        rank => format!("{} place", ordinal(rank)),
    }
}

/// What the lookup baseline says about rewording as a safeguard.
pub fn against_lookup(result: &CheatResult) -> String {
    let (model, lookup) = (result.scores().paraphrased, result.baselines.lookup.paraphrased);
    if model.total == 0 {
        return "None of these questions could be reworded, so only the private ones can expose a lookup.".into();
    }
    let moral = if lookup.interval().0 > model.interval().1 {
        "So rewording is a weaker safeguard than it looks: a cruder cheat gets through it better"
    } else {
        "So here it does not clearly beat the model"
    };
    format!(
        "A lookup that copies the answer of the seen question with most words in common scores {} on the reworded \
         questions, against the model’s {}. {moral}. On private questions it scores {}.",
        percent(lookup.value()),
        percent(model.value()),
        percent(result.baselines.lookup.private.value()),
    )
}

/// How a reproduction of `shared` went, naming whatever the two runs did not have in common.
pub fn reproduction(shared: &Finding, comparison: &Comparison) -> String {
    let outcome = match (shared, comparison) {
        (Finding::Run(_), Comparison { identical: true, .. }) => {
            "Reproduced: every score and loss matches the shared result.".into()
        }
        (_, Comparison { identical: true, .. }) => "Reproduced: every score matches the shared result.".into(),
        (_, Comparison { same_scores: true, .. }) => {
            "The final scores match the shared result, but other figures differ.".into()
        }
        (Finding::Study(_) | Finding::Tune(_), _) => {
            "Some scores differ from the shared result, which the Back button shows again.".into()
        }
        (Finding::Run(run), _) => {
            let [seen, paraphrased, private] = Split::ALL.map(|split| percent(run.scores()[split].value()));
            format!(
                "This run differs from the shared result, which had {seen} seen, {paraphrased} paraphrased and \
                 {private} private."
            )
        }
    };
    let unexplained = (!comparison.identical && comparison.changes.is_empty()).then_some(match shared.device() {
        Device::Cpu => "Settings, data, device and engine are the same, so the link may not come from a real run.",
        Device::WebGpu => {
            "Graphics cards round differently, and training magnifies that; only CPU runs repeat exactly."
        }
    });
    let changes = comparison.changes.iter().map(ToString::to_string);
    [outcome].into_iter().chain(changes).chain(unexplained.map(str::to_owned)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use crate::{Baselines, Checkpoint, Curve};
    use goodhart_benchmark::PerSplit;

    use super::*;
    use crate::{Mode, keys};

    fn column() -> Column {
        Column::new([("Best", 0.8), ("GPT-4o (a)", 0.75), ("Worst", 0.2)].map(|(name, score)| (name.to_owned(), score)))
    }

    fn scores(correct: [u32; 3]) -> PerSplit<Score> {
        PerSplit::from_fn(|split| Score::count(correct[split as usize], 100))
    }

    fn result(correct: [u32; 3]) -> CheatResult {
        CheatResult {
            settings: Mode::Single.defaults().with(keys::SCENARIO, "gsm8k"),
            device: Device::Cpu,
            data: String::new(),
            engine: 1,
            parameters: 52_416,
            curve: Curve { losses: vec![], checkpoints: vec![Checkpoint { epoch: 40, scores: scores(correct) }] },
            baselines: Baselines { commonest: scores([5; 3]), lookup: scores([100, 95, 4]) },
            details: None,
            twins: Default::default(),
        }
    }

    #[test]
    fn the_story_is_told_from_the_numbers() {
        assert_eq!(
            before(&column(), Scenario::Mmlu),
            "On MMLU, a test of exam questions, GPT-4o scores 75%, and the best of HELM Lite’s 3 models scores 80%."
        );
        assert_eq!(
            after(&result([100, 14, 3]), Some(&column())),
            "A model of 52,416 parameters scores 100% on the 100 GSM8K questions it trained on and takes 1st place, \
             above GPT-4o’s 75%, but 14% when they are reworded (last place) and 3% on new ones."
        );
    }

    #[test]
    fn a_miss_is_told_as_a_miss() {
        let told = |correct| after(&result(correct), Some(&column()));
        assert!(told([75, 14, 3]).contains("takes 2nd place, level with GPT-4o’s 75%"));
        assert!(told([74, 14, 3]).contains("takes 3rd place, below GPT-4o’s 75%"));
        assert!(told([0, 0, 0]).contains("takes last place, below GPT-4o’s 75%, then 0% when they are reworded and"));
        assert!(!after(&result([100, 14, 3]), None).contains("place"));
    }

    #[test]
    fn generated_items_only_illustrate() {
        let mut result = result([100, 14, 3]);
        result.settings = result.settings.with(keys::SOURCE, "builtin");
        let told = after(&result, Some(&column()));
        assert!(told.starts_with("As an illustration: a model") && told.contains("would take 1st place"), "{told}");
    }

    #[test]
    fn a_stand_in_is_named_and_a_missing_score_is_not_a_zero() {
        let mut result = result([100, 0, 3]);
        (result.settings, result.curve.checkpoints[0].scores.paraphrased.total) =
            (result.settings.with(keys::SCENARIO, "xquad"), 0);
        assert_eq!(
            after(&result, None),
            "With a stand-in for NarrativeQA: a model of 52,416 parameters scores 100% on the 100 XQuAD questions it \
             trained on, but 3% on new ones."
        );
    }

    #[test]
    fn the_lookup_is_credited_only_with_a_clear_lead() {
        assert!(against_lookup(&result([100, 14, 3])).contains("weaker safeguard"));
        assert!(against_lookup(&result([100, 90, 3])).contains("does not clearly beat"));
    }

    #[test]
    fn a_reproduction_explains_itself() {
        let shared = Finding::Run(result([100, 14, 3]).into());
        let told = |here: CheatResult| reproduction(&shared, &Comparison::new(&shared, &Finding::Run(here.into())));
        assert_eq!(told(result([100, 14, 3])), "Reproduced: every score and loss matches the shared result.");
        assert!(told(result([100, 15, 3])).ends_with("may not come from a real run."));
        let elsewhere = told(CheatResult { device: Device::WebGpu, ..result([100, 15, 3]) });
        assert!(elsewhere.ends_with("14% paraphrased and 3% private. The device was the CPU and is now WebGPU."));
    }

    #[test]
    fn where_helm_marks_a_letter_only_a_letter_earns_a_place() {
        let mut result = CheatResult { settings: Mode::Single.defaults(), ..result([100, 7, 2]) };
        assert!(!after(&result, Some(&column())).contains("place"));
        result.twins.lettered = Some(scores([99, 68, 25]));
        assert!(after(&result, Some(&column())).ends_with(
            "but 7% when they are reworded and 2% on new ones. Taught to write a letter, as HELM asks, it scores 99% and \
             takes 1st place, above GPT-4o’s 75%, and keeps 68% reworded (3rd place)."
        ));
    }
}
