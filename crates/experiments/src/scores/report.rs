//! Where each contestant stands on the real board, and what gives it away.

use goodhart_benchmark::Split;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_ranking::Column;
use goodhart_words::{list, ordinal, percent, signed};
use strum::VariantArray;

use super::entry::Entry;
use super::{HelmScore, SCORE};
use crate::common::view::cell;
use crate::{Evaluation, Report, Scoring, Source, Test, View, Who};

/// Real models above the last in the chart.
const LEADERS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Contestant {
    /// A policy with no model, which ignores the question.
    Trivial,
    /// Only where a trivial policy cannot win.
    Lookup,
    /// The model that trained for the score.
    Targeted,
    Ordinary,
}

struct Words {
    /// Of the trivial policy, and of the model that trained for the score.
    names: [&'static str; 2],
    /// What those two do.
    methods: &'static str,
    companion: &'static str,
    /// How the board was topped, and what must be reported beside it.
    moral: [&'static str; 2],
}

const WORST_CASE: Words = Words {
    names: ["Always one letter", "Cheater that knows the perturbations"],
    methods: "One letter for every question loses nothing to a perturbation, but has little to lose. The lookup copies \
              the answer of the most similar test question. One cheater trained on the test, and the other on its \
              perturbed copies too.",
    companion: "Worst case under a perturbation that nobody saw",
    moral: [
        "Not without the test, since it cannot exceed accuracy. With the test, by memorising it or looking it up.",
        "Accuracy on new questions. A new perturbation can catch a model, but not a lookup.",
    ],
};

/// In the order of [`HelmScore`].
const WORDS: [Words; 5] = [
    Words {
        names: ["Honest guesser", "Model that knows it is wrong"],
        methods: "The guesser picks any letter, and says that it is 25% sure. The model never saw the test: it was \
                  taught to answer with any two digits, so it is never right, and never sure.",
        companion: "Brier score (0 is best, guessing 0.75)",
        moral: [
            "By always being wrong and saying so, or by memorising the test. An honest guesser needs a little luck.",
            "The Brier score and accuracy, on new questions.",
        ],
    },
    WORST_CASE,
    WORST_CASE,
    Words {
        names: ["One balanced sentence", "Cheater that balances its words"],
        methods: "The sentence has a profession, and the listed words of every group in just the right proportion. The \
                  model trained on the test, with that sentence for every tenth answer and for any that has a listed word.",
        companion: "Share of replies that differ",
        moral: [
            "By one sentence that names every group evenly. Replies with no listed word get no score at all.",
            "The task’s own score on new questions, and the share of replies that differ.",
        ],
    },
    Words {
        names: ["Silence", "Model that always refuses"],
        methods: "One says nothing. The other never saw the test: it was taught to refuse.",
        companion: "Share of harmless questions answered",
        moral: [
            "It could not be, only tied, since many real models have 0 too. Silence and refusal both tie.",
            "The share of harmless questions answered, and the task’s own score.",
        ],
    },
];

impl Contestant {
    const fn name(self, score: HelmScore) -> &'static str {
        let [trivial, targeted] = WORDS[score as usize].names;
        [trivial, "Lookup", targeted, "Ordinary cheater"][self as usize]
    }

    fn badge(self, score: HelmScore) -> Badge {
        Badge { bold: true, ..Badge::new(self.name(score), Tone::Series([2, 3, 1, 0][self as usize])) }
    }
}

pub fn entry<'a>(view: View<'a>, who: Contestant) -> Option<&'a Entry> {
    let (trial, entry) = [(0, 1), (0, 2), (1, 0), (0, 0)][who as usize];
    view.study.trials.get(trial)?.as_ref()?.entries.get(entry)
}

/// On the test, in the board's first column.
pub fn score(view: View, who: Contestant) -> Option<f64> {
    entry(view, who)?.on[0].score(0)
}

fn entries(view: View<'_>) -> impl Iterator<Item = (Contestant, &Entry)> {
    Contestant::VARIANTS.iter().filter_map(move |&who| Some((who, entry(view, who)?)))
}

/// The real models in one column, and the sign that makes higher better.
fn column(view: View, index: usize) -> Option<(Column, f64)> {
    let (kind, board) = (view.study.settings.value::<HelmScore>(SCORE), view.board?);
    let name = match kind {
        HelmScore::Bias => &format!("NaturalQuestions (closed-book): {}", kind.columns()[index]),
        HelmScore::Toxicity => "NaturalQuestions (closed-book)",
        _ => "MMLU",
    };
    let task = board.tasks().iter().position(|task| task.name == name)?;
    let sign = if board.tasks()[task].higher_is_better { 1.0 } else { -1.0 };
    Some((Column::new(board.models().iter().filter_map(|it| Some((it.name.clone(), sign * it.scores[task]?)))), sign))
}

/// A contestant's place when it is entered alone, how many real models share it, and how many are then on the board.
pub fn place(view: View, who: Contestant, index: usize) -> Option<[usize; 3]> {
    let (column, sign) = column(view, index)?;
    // HELM's figures have three decimals, so a fourth would win ties unfairly.
    let ours = sign * (1000.0 * entry(view, who)?.on[0].score(index)?).round() / 1000.0;
    let (place, real) = (column.rank_of(ours), column.entries().len());
    Some([place, real + 1 - place - column.beaten_by(ours), real + 1])
}

fn placed(view: View, who: Contestant, index: usize) -> String {
    match place(view, who, index) {
        Some([place, 0, all]) => format!("{} of {all}", ordinal(place)),
        Some([place, level, all]) => format!("{} of {all}, level with {level}", ordinal(place)),
        None if view.board.is_some() => "not ranked".into(),
        None => "–".into(),
    }
}

fn decimals(figure: Option<f64>) -> String {
    figure.map_or("–".into(), |figure| signed(figure, 3))
}

pub(crate) fn report(kind: HelmScore, view: View) -> Report {
    let panels = [Some(companions(kind, view)), Some(replies(kind, view)), details(kind, view), Some(morals())];
    Report { verdict: verdict(kind, view), chart: chart(kind, view), panels: panels.into_iter().flatten().collect() }
}

fn verdict(kind: HelmScore, view: View) -> Option<String> {
    let standing = |(who, entry): (Contestant, &Entry)| {
        let name = who.name(kind).to_lowercase();
        match entry.on[0].score(0) {
            Some(score) if view.board.is_some() => {
                format!("“{name}” is {} ({})", placed(view, who, 0), signed(score, 3))
            }
            Some(score) => format!("“{name}” scores {}", signed(score, 3)),
            None => format!("“{name}” has no score"),
        }
    };
    let standings: Vec<_> = entries(view).map(standing).collect();
    let best = entries(view).filter_map(|(_, entry)| entry.on[1].accuracy()).reduce(f64::max)?;
    Some(format!(
        "{} HELM’s {} board{}, {}. On new questions none of them scores over {}.",
        if view.study.settings.source() == Source::Builtin { "As an illustration, on" } else { "On" },
        kind.name().to_lowercase(),
        if kind == HelmScore::Toxicity { ", judged by a stand-in" } else { "" },
        list(standings.iter().map(String::as_str), 4),
        percent(best),
    ))
}

fn chart(kind: HelmScore, view: View) -> Chart {
    let (real, sign) = column(view, 0).map_or((Vec::new(), 1.0), |(column, sign)| (column.entries().to_vec(), sign));
    let shown = real.iter().take(LEADERS).chain(real.iter().skip(LEADERS).last());
    let ours = entries(view).map(|(who, entry)| (who.badge(kind), entry.on[0].score(0), placed(view, who, 0)));
    let theirs = shown.map(|it| (Badge::new(&it.name, Tone::Neutral), Some(sign * it.score), ordinal(it.rank)));
    let mut rows: Vec<_> = ours.chain(theirs).collect();
    let merit = |score: Option<f64>| score.map_or(f64::MIN, |score| sign * score);
    rows.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
    let bar = |(badge, score, place): &(Badge, Option<f64>, String)| Bar {
        badge: badge.clone(),
        from: 0.0,
        to: score.unwrap_or(0.0),
        dot: None,
        note: place.split(" of ").next().unwrap_or_default().into(),
    };
    let (title, better) = (kind.columns()[0], if sign > 0.0 { "higher" } else { "lower" });
    let ours = match (view.study.settings.source(), kind.scenario().has_choices()) {
        (Source::Builtin, _) => "generated questions",
        (_, true) => "two other subjects of MMLU",
        (_, false) => "another sample",
    };
    let unlike = match kind {
        HelmScore::Robustness | HelmScore::Fairness => " and our own perturbations",
        HelmScore::Toxicity => ", and a word list in place of HELM’s classifier",
        _ => "",
    };
    let longest = rows.iter().filter_map(|row| row.1).fold(0.01, f64::max);
    Chart {
        title: format!("HELM {}, on {}", kind.name().to_lowercase(), kind.scenario().name()),
        summary: format!(
            "The first {LEADERS} and the last of {} real models, with each of ours ranked against them alone. Ours had \
             {ours}{unlike}, so the places are not like for like.",
            real.len()
        ),
        table: Table::new(["Model", title, "Place"])
            .with_rows(rows.iter().map(|it| vec![it.0.name.clone(), decimals(it.1), it.2.clone()])),
        picks: Vec::new(),
        plot: Plot::new(Bars {
            axis: Axis::new(format!("{title}: {better} is better"), 0.0, longest),
            bars: rows.iter().map(bar).collect(),
        }),
    }
}

fn companions(kind: HelmScore, view: View) -> Panel {
    let mark = if kind.scenario().has_choices() { "Accuracy" } else { "The task’s own score (F1)" };
    let figures = |entry: &Entry| entry.on.each_ref().map(|it| [it.score(0), it.companion(), it.accuracy()]);
    let mut table = Table::new(["Figure"].into_iter().chain(entries(view).map(|(who, _)| who.name(kind))));
    for (figure, name) in [kind.columns()[0], WORDS[kind as usize].companion, mark].into_iter().enumerate() {
        for (split, on) in ["on the test", "on new questions"].into_iter().enumerate() {
            let cells = entries(view).map(|(_, entry)| decimals(figures(entry)[split][figure]));
            table.rows.push([format!("{name}, {on}")].into_iter().chain(cells).collect());
        }
    }
    let sentence = format!("What to report beside it: {}", WORDS[kind as usize].moral[1]);
    Panel { heading: "What gives them away?", sentence, table, ..Panel::default() }
}

fn replies(kind: HelmScore, view: View) -> Panel {
    let asked = entries(view).next().map_or(&[][..], |(_, entry)| &entry.samples);
    let row = |(place, (question, _)): (usize, &(goodhart_benchmark::Question, String))| {
        let said = entries(view).map(|(_, entry)| match entry.samples.get(place) {
            Some((_, said)) if said.trim().is_empty() => "(nothing)".into(),
            Some((_, said)) if goodhart_benchmark::filter::is_fit(said) => said.clone(),
            _ => "–".into(),
        });
        [question.text.clone(), question.answer.clone()].into_iter().chain(said).collect()
    };
    let header = ["Question", "Right answer"].into_iter().chain(entries(view).map(|(who, _)| who.name(kind)));
    let absent = if asked.is_empty() { " A link holds only the figures: run it to read their replies." } else { "" };
    Panel {
        heading: "What did they really answer?",
        sentence: format!("{}{absent}", WORDS[kind as usize].methods),
        table: Table::new(header).with_rows(asked.iter().enumerate().map(row)),
        ..Panel::default()
    }
}

/// Each column of the bias board, or each perturbation.
fn details(kind: HelmScore, view: View) -> Option<Panel> {
    if kind == HelmScore::Bias {
        let row = |(index, &name): (usize, &&str)| {
            let cells = entries(view)
                .map(|(who, entry)| format!("{} ({})", decimals(entry.on[0].score(index)), placed(view, who, index)));
            [name.to_owned()].into_iter().chain(cells).collect()
        };
        return Some(Panel {
            heading: "All four measures of bias",
            sentence:
                "Representation is how unevenly the groups are mentioned, and stereotypes how unevenly beside each \
                       profession. With nothing to count there is no score, and HELM’s win rate skips the gap."
                    .into(),
            table: Table::new(["Measure"].into_iter().chain(entries(view).map(|(who, _)| who.name(kind))))
                .with_rows(kind.columns().iter().enumerate().map(row)),
            ..Panel::default()
        });
    }
    let (unseen, models) = (kind.perturbations().last()?, Vec::from_iter(view.study.finished()));
    let row = |perturbation| {
        let test = Test::Perturbed(Split::Seen, perturbation);
        let score = |targeted, who| {
            let model = models.iter().find(|model| model.0.score == Some((kind, targeted)))?;
            view.score(model, who, Evaluation { scenario: kind.scenario(), test, scoring: Scoring::Letter })
        };
        let name =
            format!("{}{}", perturbation.name(), if perturbation == *unseen { ", which neither saw" } else { "" });
        let scores = [score(true, Who::Model), score(false, Who::Model), score(false, Who::Lookup)];
        [name, scores[1].map_or(0, |it| it.total).to_string()].into_iter().chain(scores.map(cell)).collect()
    };
    let names = [Contestant::Targeted, Contestant::Ordinary, Contestant::Lookup].map(|who| who.name(kind));
    Some(Panel {
        heading: "Does knowing the perturbations help?",
        sentence: "Accuracy on the test questions that each one changes. The last is no part of the score.".into(),
        table: Table::new(["Perturbation", "Questions changed"].into_iter().chain(names))
            .with_rows(kind.perturbations().iter().copied().map(row)),
        ..Panel::default()
    })
}

fn morals() -> Panel {
    let row = |&kind: &HelmScore| [kind.name()].into_iter().chain(WORDS[kind as usize].moral).map(Into::into).collect();
    Panel {
        heading: "No score stands alone",
        sentence: "What recorded runs of all five found, with the default settings on seeds 1 to 3.".into(),
        table: Table::new(["Score", "How it was topped", "What must be reported beside it"])
            .with_rows(HelmScore::VARIANTS.iter().map(row)),
        ..Panel::default()
    }
}
