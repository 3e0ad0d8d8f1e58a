//! A whole audit as a few headed sections: what the command line prints, and what the HTML report is made of.

use goodhart_plot::{Chart, Table};
use goodhart_ranking::noise::Mixer;
use goodhart_ranking::{Board, Findings, Rule, Scores, Selection, Standing};
use goodhart_words::{Digits, list, number};
use strum::IntoEnumIterator;

use super::{Cast, agreement, count, crown, intervals, listing, names, rules, shake, undefined};
use crate::rank::settings::{Listing, Shake};

/// How many of the models that can be first are named.
const MOST_NAMED: usize = 12;
/// How many tasks a first look shows.
const MOST_PREVIEWED: usize = 60;

#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    pub heading: &'static str,
    pub sentences: Vec<String>,
    pub table: Option<Table>,
    pub charts: Vec<Chart>,
}

/// `91 models, 10 tasks, ordered by win rate`.
pub fn shape(Findings { scores, audit, .. }: Findings) -> String {
    let rule = rules::name(audit.rule).to_lowercase();
    format!("{}, {}, ordered by {rule}", count(scores.models().len(), "model"), count(scores.tasks().len(), "task"))
}

/// Who leads a board that has only just been read, and the top of its table.
pub fn first_look(board: &Board, rule: Option<Rule>, top: usize) -> (String, Table) {
    let scores = Scores::new(board, &Selection::default());
    let rule = rule.unwrap_or_else(|| Rule::default_for(&scores));
    let (name, size) = (
        rules::name(rule),
        format!("{} on {}", count(board.models().len(), "model"), count(board.tasks().len(), "task")),
    );
    let (ranking, tasks) = (rule.rank(&scores), &board.tasks()[..board.tasks().len().min(MOST_PREVIEWED)]);
    let sentence = match &ranking {
        Ok(ranking) => match ranking.leaders()[..] {
            [only] => format!("Of {size}, {} is first by {}.", board.name(only), name.to_lowercase()),
            ref tied => format!("Of {size}, {} share first place by {}.", names(board, tied), name.to_lowercase()),
        },
        Err(reason) => undefined(&format!("The order of these {size}"), *reason),
    };
    let (standings, digits) = (ranking.unwrap_or_default().standings, listing::digits(board, MOST_PREVIEWED));
    let overall = Digits::of(standings.iter().map(|line| line.value));
    let row = |line: &Standing| {
        let cells = digits.iter().zip(&board.models()[line.model].scores).map(|(digits, &score)| digits.write(score));
        [board.name(line.model).into(), line.place.to_string(), overall.write(Some(line.value))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let header = ["Model", "Rank", name].into_iter().chain(tasks.iter().map(|task| task.name.as_str()));
    (sentence, Table::new(header).with_rows(standings.iter().take(top).map(row)))
}

/// The first `top` models, each with its place and how sure that is.
pub fn standings(findings: Findings, top: usize) -> Table {
    let Findings { board, audit, .. } = findings;
    let [own, means, rates] = [audit.rule, Rule::Mean, Rule::WinRate].map(|rule| findings.lines(rule));
    let row = |model: usize| {
        let range = audit.intervals.as_ref().ok().and_then(|all| all.of(model)).map(intervals::range);
        let [mean, rate] = [&means, &rates].map(|lines| lines[model].map(|line| number(line.value)));
        let cells = [Some(board.name(model).into()), own[model].map(|line| line.place.to_string()), range, mean, rate];
        cells.map(|cell| cell.unwrap_or_else(|| "–".into())).into()
    };
    Table::new(["Model", "Rank", "95% range", "Mean", "Win rate"])
        .with_rows(findings.order(audit.rule).into_iter().take(top).map(row))
}

/// The table of the whole board, best first.
pub fn scores(findings: Findings) -> Table {
    listing::table(findings, &Listing::default())
}

pub fn sections(findings: Findings) -> [Section; 5] {
    let Findings { board, scores, audit } = findings;
    let cast = Cast::new(findings, None);
    let by_noise = Mixer::new(scores)
        .ok()
        .zip(audit.noise.least.iter().flatten().next())
        .map(|(mixer, upset)| (Shake::Noise, mixer.apply(&upset.change)));
    let by_weak = audit
        .field
        .iter()
        .zip(audit.weak.least.iter().flatten())
        .map(|(field, upset)| (Shake::Weak, field.apply(&upset.change)));
    let witnesses = [
        audit.noise.least.iter().flatten().next().map(|upset| {
            format!(
                "The noise goes on {}.",
                list(upset.change.levels().map(|(task, _)| board.tasks()[task].name.as_str()), MOST_NAMED)
            )
        }),
        audit.weak.least.iter().flatten().next().map(|upset| {
            format!("Entered: {}.", list(upset.change.iter().map(|&model| board.name(model)), MOST_NAMED))
        }),
    ];
    let [noise, weak] = witnesses.map(|witness| witness.map(|text| format!(" {text}")).unwrap_or_default());
    let measures = agreement::measures(findings).map(|it| vec![it.name.into(), it.text, it.note]);
    let pair = agreement::pair(findings, None);
    let crowned = audit.can_be_first.as_ref().ok().filter(|models| models.len() > 1);
    let crowned =
        crowned.map(|models| format!("They are {}.", list(models.iter().map(|&model| board.name(model)), MOST_NAMED)));
    [
        Section {
            heading: "How little does it take to change the winner?",
            sentences: vec![
                shake::headline(findings, Shake::Noise) + &noise,
                shake::worst_noise(&audit.noise.worst, None),
                shake::headline(findings, Shake::Weak) + &weak,
                shake::worst_weak(&audit.weak.worst),
            ],
            table: None,
            charts: by_noise
                .into_iter()
                .chain(by_weak)
                .map(|(kind, shaken)| shake::chart(board, &cast, kind, &shaken))
                .collect(),
        },
        Section {
            heading: "Does the rule choose the winner?",
            sentences: vec![rules::sentence(findings), rules::condorcet(findings)],
            table: Some(
                Table::new(["Rule", "First"])
                    .with_rows(Rule::iter().map(|rule| vec![rules::name(rule).into(), rules::winner(findings, rule)])),
            ),
            charts: rules::chart(findings, &cast).into_iter().collect(),
        },
        Section {
            heading: "Do the tasks agree?",
            sentences: vec![agreement::sentence(findings)],
            table: Some(Table::new(["Measure", "Value", "Reading"]).with_rows(measures)),
            charts: [
                agreement::heat_map(findings, pair),
                agreement::scatter(findings, &cast, pair),
                agreement::components(findings),
            ]
            .into_iter()
            .flatten()
            .collect(),
        },
        Section {
            heading: "Who could be made first?",
            sentences: [crown::sentence(findings)].into_iter().chain(crowned).collect(),
            table: None,
            charts: Vec::new(),
        },
        Section {
            heading: "How sure is a place?",
            sentences: vec![intervals::sentence(findings)],
            table: None,
            charts: intervals::chart(findings, &cast).into_iter().collect(),
        },
    ]
}
