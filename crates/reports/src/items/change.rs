//! A candidate against its baseline: the same sentence and figures for the page, the command and a pull request.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Caption, Chart, Panel, Table, TableFormat, Tone, export};
use goodhart_ranking::evidence::Kind;
use goodhart_ranking::items::change::{Change, Changed, Judgement, Reliability, TaskChange};
use goodhart_ranking::items::difference::Difference;
use goodhart_words::{list, many, number, percent, quote, some_of, thousands};
use serde_json::{Value, json};

use super::gap::Units;

const VERSION: u32 = 1;
/// The tasks that are drawn, those that fell furthest first.
const MOST_DRAWN: usize = 60;

fn told(judgement: Judgement) -> String {
    judgement.into_str().replace('_', " ")
}

fn interval(units: Units, difference: Difference) -> Option<String> {
    let [low, high] = difference.interval();
    low.is_finite().then(|| format!("{} to {}", units.gap(low), units.gap(high)))
}

fn means(change: &Change) -> [f64; 2] {
    [0, 1].map(|side| change.tasks.iter().map(|task| task.means[side]).sum::<f64>() / change.tasks.len() as f64)
}

/// To rule out a loss of the margin, had nothing changed.
fn more_items(change: &Change) -> Option<usize> {
    let more = change.items_for(change.margin)? - change.items() as f64;
    (change.judgement == Judgement::Unsure && !change.is_unalike && more > 0.0).then_some(more.min(4e9) as usize)
}

pub fn sentence(change: &Change) -> String {
    let (Change { names: [base, new], tasks, overall, .. }, units) = (change, Units(change.are_shares));
    let margin = units.points(change.margin);
    let fallen = tasks.iter().filter(|task| task.judgement == Judgement::Worse && tasks.len() > 1);
    let fallen: Vec<_> =
        fallen.map(|it| format!("{} by {}", quote(&it.name), units.points(-it.difference.mean))).collect();
    let answer = match change.judgement {
        _ if change.is_unalike => {
            format!("{new} and {base} were marked in different ways, so neither can be called better")
        }
        Judgement::Worse if !fallen.is_empty() => {
            format!(
                "{new} is worse than {base}: beyond luck, it falls on {}",
                list(fallen.iter().map(String::as_str), 3)
            )
        }
        Judgement::Worse => format!("{new} is worse than {base}"),
        Judgement::Better => format!("{new} is better than {base}"),
        Judgement::NoWorse => format!("{new} is no worse than {base}: a loss of {margin} is ruled out"),
        Judgement::Unsure => format!("It is unsure whether {new} is better or worse than {base}"),
    };
    let scope = match &tasks[..] {
        [only] => quote(&only.name),
        _ => format!("{} of equal weight", many(tasks.len(), "task")),
    };
    let basis = match tasks.iter().filter(|task| task.items == 0).count() {
        0 => format!("On {} in {scope}", many(change.items(), "shared item")),
        all if all == tasks.len() => format!("From the totals alone, on {scope}"),
        some => format!("On {scope}, {some} of them by totals alone"),
    };
    let [before, after] = means(change);
    // A mean of scores that count both ways, or on several scales, says nothing.
    let is_plain =
        ((after - before).abs() - overall.mean.abs()).abs() < 1e-9 && (change.are_shares || tasks.len() == 1);
    let scores = format!("it scores {} against {}, a gap", units.score(after), units.score(before));
    let way =
        if is_plain && (after - before) * overall.mean < 0.0 { " Lower is better, so a fall is a gain." } else { "" };
    let doubt = interval(units, *overall).map(|interval| format!("with a 95% interval of {interval}"));
    let more = more_items(change)
        .map(|more| format!(" Ruling out a loss of {margin} would take about {}.", many(more, "more item")));
    format!(
        "{answer}. {basis}, {} of {}, {}.{way}{}",
        if is_plain { &scores } else { "there is a gap" },
        units.points(overall.mean),
        doubt.unwrap_or("which cannot be tested without items or standard errors".into()),
        more.unwrap_or_default(),
    )
}

pub fn warnings(change: &Change) -> Vec<String> {
    let tasks =
        |is_so: fn(&TaskChange) -> bool| some_of(change.tasks.iter().filter(|it| is_so(it)).map(|it| it.name.as_str()));
    let left_out = some_of(change.left_out.iter().map(String::as_str));
    [
        left_out.map(|names| format!("Left out, since the two share fewer than two items there: {names}.")),
        (change.unmatched > 0)
            .then(|| format!("Left out, since only one of the two has them: {}.", many(change.unmatched, "item"))),
        tasks(|it| it.items == 0).map(|names| {
            format!("Compared by totals and their standard errors, which is less sharp than item by item: {names}.")
        }),
        tasks(|it| it.clusters == 1 && it.difference.freedom + 1.0 == it.items as f64)
            .map(|names| format!("A single cluster was ignored, on {names}.")),
        tasks(|it| it.clusters > 1 && it.clusters < it.items)
            .map(|names| format!("Items in one cluster are not taken as independent, on {names}.")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A name, the items, both scores, their difference and its judgement.
type Line<'a> = (&'a str, usize, Option<[f64; 2]>, Difference, Judgement);

/// Any overall figure, and then the tasks, those that fell furthest first.
fn lines(change: &Change) -> Vec<Line<'_>> {
    let mut tasks: Vec<_> =
        change.tasks.iter().map(|it| (&*it.name, it.items, Some(it.means), it.difference, it.judgement)).collect();
    tasks.sort_by(|a, b| a.3.mean.total_cmp(&b.3.mean));
    let overall = (tasks.len() > 1).then_some(("Overall", change.items(), None, change.overall, change.judgement));
    overall.into_iter().chain(tasks).collect()
}

pub fn table(change: &Change) -> Table {
    let (units, [base, new]) = (Units(change.are_shares), &change.names);
    let row = |(name, items, means, difference, judgement): Line| {
        let [before, after] = means.map(|means| means.map(|mean| units.score(mean))).unwrap_or_default();
        let items = if items == 0 { "totals".into() } else { thousands(items as u32) };
        let interval = interval(units, difference).unwrap_or("unknown".into());
        vec![name.into(), items, before, after, units.gap(difference.mean), interval, told(judgement)]
    };
    Table::new(["Task", "Items", base, new, "Gap", "95% interval", "Verdict"])
        .with_rows(lines(change).into_iter().map(row))
}

pub fn chart(change: &Change) -> Chart {
    let units = Units(change.are_shares);
    let bar = |(name, _, means, difference, judgement): Line| {
        let tone = match judgement {
            Judgement::Better => Tone::Series(1),
            Judgement::Worse => Tone::Series(0),
            _ => Tone::Muted,
        };
        let [from, to] =
            difference.interval().map(|end| units.scale(if end.is_finite() { end } else { difference.mean }));
        let badge = Badge { bold: means.is_none(), ..Badge::new(name, tone) };
        Bar { badge, from, to, dot: Some(units.scale(difference.mean)), note: told(judgement) }
    };
    let bars: Vec<_> = lines(change).into_iter().take(MOST_DRAWN).map(bar).collect();
    let corrected = if change.tasks.len() > 1 {
        " A task’s verdict allows for testing them all; its interval does not."
    } else {
        ""
    };
    let title = if change.are_shares { "Gap (points)" } else { "Gap" };
    Chart {
        title: "The gap on each task, with its 95% interval".into(),
        summary: format!("Right of zero, {} is better.{corrected}", change.names[1]),
        table: table(change),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis: Axis::around(title, bars.iter().flat_map(|it| [it.from, it.to, 0.0])), bars }),
    }
}

/// Nothing without reruns.
pub fn reliability(change: &Change) -> Option<Panel> {
    let all = change.tasks.iter().flat_map(|task| task.reliability.iter().map(move |it| (&task.name, it)));
    let row = |(task, it): (&String, &Reliability)| {
        let counts = [task.clone(), it.runs.to_string(), thousands(it.items as u32)];
        counts.into_iter().chain(it.all.into_iter().chain(it.any).map(percent)).collect()
    };
    let sides =
        ["pass^k", "pass@k"].into_iter().flat_map(|it| change.names.iter().map(move |name| format!("{it}: {name}")));
    let table = Table::new(["Task", "k", "Items"].map(String::from).into_iter().chain(sides)).with_rows(all.map(row));
    let sentence = "Items were run more than once. pass^k is the chance that k runs all succeed, and pass@k that one does. \
        Neither enters the verdict, for which each item counts once.";
    let panel = Panel { heading: "Does it succeed every time?", sentence: sentence.into(), charts: Vec::new(), table };
    (!panel.table.rows.is_empty()).then_some(panel)
}

/// Nothing without items.
pub fn changed(change: &Change) -> Option<Panel> {
    let (Change { names: [base, new], changed, ahead, tasks, .. }, all) = (change, change.ahead[0] + change.ahead[1]);
    let is_binary = changed.iter().flat_map(|item| item.scores).all(|score| score == 0.0 || score == 1.0);
    let mark = |score: f64| {
        if is_binary { ["✗ wrong", "✓ right"][usize::from(score == 1.0)].into() } else { number(score) }
    };
    let cells = |Changed { task, id, question, scores, replies }: &Changed| {
        let id = if tasks.len() > 1 { format!("{}: {id}", tasks[*task].name) } else { id.clone() };
        [id, question.clone(), mark(scores[0]), replies[0].clone(), mark(scores[1]), replies[1].clone()]
    };
    let rows: Vec<_> = changed.iter().map(cells).collect();
    let header = ["Item", "Question or answer", base, "Its reply", new, "Its reply"];
    let cut = if all > rows.len() {
        format!(" The first {} are listed.", thousands(rows.len() as u32))
    } else {
        String::new()
    };
    (change.items() > 0).then(|| Panel {
        heading: "Where they differ",
        sentence: format!(
            "They differ on {}: {new} is better on {}, and {base} on {}. Only these say anything about the gap.{cut}",
            many(all, "item"),
            ahead[1],
            ahead[0],
        ),
        charts: Vec::new(),
        table: super::filled(header, &rows),
    })
}

/// Scripts rely on these fields: add to them, never change them.
pub fn json(change: &Change, conflicts: &[(Kind, String)], warnings: &[String]) -> Value {
    let task = |it: &TaskChange| {
        let [lower, upper] = it.difference.interval();
        let sides = |[base, new]: [f64; 2]| json!({"base": base, "new": new});
        let runs = |it: &Reliability| json!({"k": it.runs, "items": it.items, "pass^k": sides(it.all), "pass@k": sides(it.any)});
        json!({
            "name": it.name,
            "items": it.items,
            "base": it.means[0],
            "new": it.means[1],
            "difference": it.difference.mean,
            "standard_error": it.difference.error,
            "lower": lower,
            "upper": upper,
            "p": it.difference.p_value(),
            "verdict": it.judgement.into_str(),
            "reliability": Value::from_iter(it.reliability.iter().map(runs)),
        })
    };
    let conflict =
        |(kind, task): &(Kind, String)| json!({"kind": kind.into_str(), "task": task, "models": change.names});
    let [lower, upper] = change.overall.interval();
    json!({
        "version": VERSION,
        "kind": "comparison",
        "verdict": change.judgement.into_str(),
        "sentence": sentence(change),
        "difference": change.overall.mean,
        "standard_error": change.overall.error,
        "lower": lower,
        "upper": upper,
        "p": change.overall.p_value(),
        "margin": change.margin,
        "unmatched_items": change.unmatched,
        "more_items_needed": more_items(change),
        "tasks": Value::from_iter(change.tasks.iter().map(task)),
        "conflicts": Value::from_iter(conflicts.iter().map(conflict)),
        "warnings": warnings,
    })
}

/// For a comment on a pull request.
pub fn markdown(change: &Change, warnings: &[String]) -> String {
    let written = |table: &Table| export::table(table, &Caption::default(), TableFormat::Markdown);
    let head = format!("### Verdict: {}\n\n{}\n", told(change.judgement), export::markdown(&sentence(change)));
    let notes =
        warnings.iter().map(|warning| format!("- {}\n", export::markdown(warning))).reduce(|all, next| all + &next);
    let parts =
        [head, written(&table(change))].into_iter().chain(reliability(change).map(|panel| written(&panel.table)));
    parts.chain(notes).collect::<Vec<_>>().join("\n")
}
