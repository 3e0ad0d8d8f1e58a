//! The whole board as a table: searched, sorted and cut into pages.

use goodhart_plot::Table;
use goodhart_ranking::{Board, Findings, Rule, Standing, Task};
use goodhart_words::{Digits, number};

use super::rules;
use crate::rank::settings::{Listing, Sort};

pub const PAGE_ROWS: usize = 20;

/// The rule that the table ranks by.
pub fn rule(findings: Findings, listing: &Listing) -> Rule {
    listing.rule.unwrap_or(findings.audit.rule)
}

/// A task's name, with its metric unless that is plain from it.
pub fn label(Task { name, metric, .. }: &Task) -> String {
    if name.contains(metric) { name.clone() } else { format!("{name} ({metric})") }
}

/// How each of the board's first `most` tasks is written.
pub fn digits(board: &Board, most: usize) -> Vec<Digits> {
    (0..board.tasks().len().min(most))
        .map(|task| Digits::of(board.models().iter().filter_map(|model| model.scores[task])))
        .collect()
}

/// The models that match the search, with their lines. Those that are switched off, or lack the score that is
/// sorted by, come last either way.
pub fn rows(findings: Findings, listing: &Listing) -> Vec<(usize, Option<Standing>)> {
    let (board, rule) = (findings.board, rule(findings, listing));
    let (lines, search) = (findings.lines(rule), listing.search.to_lowercase());
    let mut listed = vec![false; lines.len()];
    let mut models = findings.order(rule);
    models.iter().for_each(|&model| listed[model] = true);
    models.extend((0..lines.len()).filter(|&model| !listed[model]));
    models.retain(|&model| search.split_whitespace().all(|word| board.name(model).to_lowercase().contains(word)));

    let badness = |model: usize| match listing.sort {
        Sort::Rank => lines[model].map(|line| line.place as f64),
        Sort::Name => Some(0.0),
        Sort::Task(task) => {
            let score = (*board.models()[model].scores.get(task)?)?;
            Some(if board.tasks()[task].higher_is_better { -score } else { score })
        }
    };
    let name = |model: usize| if listing.sort == Sort::Name { board.name(model).to_lowercase() } else { String::new() };
    let mut keyed: Vec<_> = models.into_iter().map(|model| (badness(model), name(model), model)).collect();
    keyed.sort_by(|a, b| match (a.0, b.0) {
        (Some(x), Some(y)) if listing.reversed => y.total_cmp(&x).then(b.1.cmp(&a.1)),
        (Some(x), Some(y)) => x.total_cmp(&y).then(a.1.cmp(&b.1)),
        _ => a.0.is_none().cmp(&b.0.is_none()),
    });
    keyed.into_iter().map(|(.., model)| (model, lines[model])).collect()
}

/// Every model that counts, in the listing's order and with its scores in full or else `rounded` as on screen. A gap is an
/// empty cell.
pub fn table(findings: Findings, listing: &Listing, rounded: bool) -> Table {
    let digits = digits(findings.board, usize::MAX);
    let overall = Digits::of(findings.lines(rule(findings, listing)).iter().flatten().map(|line| line.value));
    let (board, tasks) = (findings.board, findings.tasks());
    let heading = |&task: &usize| {
        let task = &board.tasks()[task];
        format!("{}{}", label(task), if task.higher_is_better { "" } else { " ↓" })
    };
    // So headed that a reader, ours included, sees that it is not a task.
    let header =
        ["Model".into(), "Rank".into(), format!("Overall ({})", rules::name(rule(findings, listing)).to_lowercase())];
    let mut counts = vec![false; board.models().len()];
    findings.scores.models().iter().for_each(|&model| counts[model] = true);
    let row = |(model, line): (usize, Option<Standing>)| {
        let scores = tasks.iter().map(|&task| {
            board.models()[model].scores[task]
                .map(|score| if rounded { digits[task].write(Some(score)) } else { score.to_string() })
        });
        let lead = [
            Some(board.name(model).into()),
            line.map(|it| it.place.to_string()),
            line.map(|it| if rounded { overall.write(Some(it.value)) } else { number(it.value) }),
        ];
        lead.into_iter().chain(scores).map(Option::unwrap_or_default).collect()
    };
    let listed = rows(findings, listing).into_iter().filter(|&(model, _)| counts[model]);
    Table::new(header.into_iter().chain(tasks.iter().map(heading))).with_rows(listed.map(row))
}
