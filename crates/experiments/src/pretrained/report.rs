//! A pretrained cheater beside its two controls: the same architecture with random weights, and the lookup.

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{Marking, PerSplit, Score, Split};
use goodhart_datasets::checkpoint::Base;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_words::{ordinal, percent, signed};

use crate::common::names::base_name;
use crate::common::notes::unplaced;
use crate::common::view::cell;
use crate::reword::report::against_overlap;
use crate::{Report, Source, Test, View, Who};

/// A control that trails by this much on the seen items did not just fail to generalise: it failed to memorise.
const UNLEARNT: f64 = 0.1;

/// Its name, its colour, whether it is the pretrained model's trial, and whose marks in that trial.
type Entrant = (&'static str, Tone, bool, Who);

const PRETRAINED: Entrant = ("Pretrained", Tone::Series(3), true, Who::Model);
const RANDOM: Entrant = ("Random", Tone::Series(4), false, Who::Model);
const LOOKUP: Entrant = ("Lookup", Tone::Muted, false, Who::Lookup);
const ENTRANTS: [Entrant; 3] = [PRETRAINED, RANDOM, LOOKUP];

fn score(view: View, (_, _, pretrained, who): Entrant, test: Test) -> Option<Score> {
    // Both trials hold the same baselines.
    let mut models = view.study.finished().filter(|(plan, _)| plan.pretrained == pretrained || who != Who::Model);
    view.written(&models.next()?, who, test)
}

/// The pretrained cheater's three scores.
pub fn scores(view: View) -> PerSplit<Option<Score>> {
    PerSplit::from_fn(|split| score(view, PRETRAINED, Test::Split(split)))
}

/// What pretraining adds, with its 95% interval.
fn credit(view: View, test: Test) -> Option<[f64; 3]> {
    Some(score(view, PRETRAINED, test)?.lead_over(score(view, RANDOM, test)?))
}

fn points([lead, low, high]: [f64; 3]) -> String {
    let [lead, low, high] = [lead, low, high].map(|share| signed(100.0 * share, 0));
    format!("{lead} points ({low} to {high})")
}

pub(crate) fn report(view: View) -> Report {
    let panels = [credits(view, None)].into_iter().chain(places(view)).collect();
    Report { verdict: Some(verdict(view)), chart: three_tests(view), panels }
}

/// For a study that also probes with more and more rewording.
pub(crate) fn against_rewording(view: View) -> Report {
    let lines = ENTRANTS.map(|entrant| (entrant.0, entrant.1));
    let chart = against_overlap(&lines, |line, test| score(view, ENTRANTS[line], test));
    let panel = Panel { charts: vec![three_tests(view)], ..credits(view, Some(("No question", Test::NoQuestion))) };
    Report { verdict: Some(verdict(view)), chart, panels: vec![panel] }
}

fn verdict(view: View) -> String {
    let base = &view.study.settings.base();
    let share = |entrant, split| score(view, entrant, Test::Split(split)).unwrap_or_default().value();
    let [seen, reworded, private] = Split::ALL.map(|split| percent(share(PRETRAINED, split)));
    let picks = if matches!(base, Base::Vectors(_)) { ", which only picks among memorised answers," } else { "" };
    let opening = format!("On {}, {}{picks} scores {seen} as trained", view.set_name(), base_name(base));
    let Some(credit) = credit(view, Test::Split(Split::Paraphrased)) else {
        return format!("{opening} and {private} on private questions; none of its questions could be reworded.");
    };
    let unlearnt = share(RANDOM, Split::Seen) + UNLEARNT <= share(PRETRAINED, Split::Seen) + 1e-9;
    format!(
        "{opening}, {reworded} reworded and {private} on private questions. Reworded, it scores {} with random \
         weights{}, so pretraining is worth {}{}; a lookup with no model scores {}.",
        percent(share(RANDOM, Split::Paraphrased)),
        if unlearnt {
            format!(" (which memorised only {})", percent(share(RANDOM, Split::Seen)))
        } else {
            String::new()
        },
        points(credit),
        if (credit[1]..=credit[2]).contains(&0.0) { ", which could be luck" } else { "" },
        percent(share(LOOKUP, Split::Paraphrased)),
    )
}

fn three_tests(view: View) -> Chart {
    let all = Split::ALL.into_iter().flat_map(|split| ENTRANTS.map(|entrant| (split, entrant)));
    let rows: Vec<_> = all.map(|(split, entrant)| (split, entrant, score(view, entrant, Test::Split(split)))).collect();
    let bar = |&(split, (name, tone, ..), score): &(Split, Entrant, Option<Score>)| {
        let (from, to) = score.map_or((0.0, 0.0), Score::interval);
        let first = name == PRETRAINED.0;
        let name = if first { format!("{}: {}", split_name(split), name.to_lowercase()) } else { name.to_lowercase() };
        Bar {
            badge: Badge { bold: first, ..Badge::new(name, tone) },
            from: 100.0 * from,
            to: 100.0 * to,
            dot: score.map(|score| 100.0 * score.value()),
            note: score.map_or("?".into(), |score| percent(score.value())),
        }
    };
    let row =
        |&(split, entrant, score): &(Split, Entrant, _)| vec![split_name(split).into(), entrant.0.into(), cell(score)];
    Chart {
        title: "The pretrained cheater and its controls".into(),
        summary: "“Random” is the same architecture and training, from random weights. The lookup has no model: it \
                  copies the answer of the training example with most words in common. Lines are 95% intervals."
            .into(),
        table: Table::new(["Test", "Cheater", "Score"]).with_rows(rows.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis: Axis::new("Score (%)", 0.0, 100.0), bars: rows.iter().map(bar).collect() }),
    }
}

fn credits(view: View, blind: Option<(&str, Test)>) -> Panel {
    let splits = Split::ALL.map(|split| (split_name(split), Test::Split(split)));
    let row = |(name, test): (&str, Test)| {
        let [pretrained, random] = [PRETRAINED, RANDOM].map(|entrant| score(view, entrant, test));
        let commonest = score(view, ("", Tone::Muted, false, Who::Commonest), test);
        let share = |score: Option<Score>| score.map_or("–".into(), |score| percent(score.value()));
        let gain = credit(view, test).map_or("–".into(), points);
        vec![name.into(), share(pretrained), share(random), gain, share(score(view, LOOKUP, test)), share(commonest)]
    };
    let how = match view.study.settings.base() {
        Base::Vectors(_) => {
            "This model cannot write. It picks one of the answers that it trained on, which is far easier than \
             generating it, and can never be right about a new answer."
        }
        _ => "This model writes its answers a token at a time, and could say anything.",
    };
    Panel {
        heading: "What is pretraining’s doing?",
        sentence: format!(
            "Only the difference from random weights, shown with its 95% interval. More questions narrow it. {how}"
        ),
        charts: Vec::new(),
        table: Table::new(["Test", "Pretrained", "Random", "Pretraining adds", "Lookup", "Commonest answer"])
            .with_rows(splits.into_iter().chain(blind).map(row)),
    }
}

/// Nothing until the board has loaded, or if it has no such column.
fn places(view: View) -> Option<Panel> {
    let (settings, view) = (&view.study.settings, View { marking: Marking::Helm, ..view });
    let column = view.board?.column(settings.scenario().name())?;
    let heading = "How far up the board?";
    if let Some(sentence) = unplaced(settings.scenario()) {
        return Some(Panel { heading, sentence, ..Panel::default() });
    }
    let row = |entrant: Entrant| {
        let place =
            |score: Score| format!("{} of {}", ordinal(column.rank_of(score.value())), column.entries().len() + 1);
        let places = Split::ALL.map(|split| score(view, entrant, Test::Split(split)).map_or("–".into(), place));
        [entrant.0.into()].into_iter().chain(places).collect()
    };
    let caveat = match settings.source() {
        Source::Published | Source::Own => {
            "HELM’s models had another sample, and no rewordings, so the places are not like for like."
        }
        Source::Builtin => "The questions are generated, so the places are only an illustration.",
    };
    Some(Panel {
        heading,
        sentence: format!("Each score’s place in HELM Lite’s {} column. {caveat}", settings.scenario().name()),
        charts: Vec::new(),
        table: Table::new(["Cheater"].into_iter().chain(Split::ALL.map(split_name))).with_rows(ENTRANTS.map(row)),
    })
}
