//! A whole audit as a few headed sections: what the command line prints, and what the HTML report is made of.

use goodhart_plot::{Chart, Panel, Table};
use goodhart_ranking::verdict::Verdict;
use goodhart_ranking::{Board, Findings, Rule, Scores, Selection, Standing};
use goodhart_words::{Digits, list, number};
use strum::IntoEnumIterator;

use super::{Cast, agreement, count, crown, fronts, index, intervals, lead, listing, rules, saturation, shake};
use crate::rank::settings::{Change, Listing, Shake};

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

impl From<Panel> for Section {
    fn from(Panel { heading, sentence, charts, table }: Panel) -> Self {
        Self { heading, sentences: vec![sentence], charts, table: Some(table).filter(|it| !it.rows.is_empty()) }
    }
}

/// What a sparse board, or one of a single task, shows first.
pub fn leading(findings: Findings, cast: &Cast) -> Vec<Panel> {
    let panels = [index::panel, index::without_each, lead::panel];
    panels.into_iter().filter_map(|panel| panel(findings, cast)).collect()
}

/// Cost, time and saturation, as far as the board can support them.
pub fn context(findings: Findings, cast: &Cast) -> Vec<Panel> {
    [fronts::cost(findings, cast), fronts::time(findings, cast), saturation::panel(findings)]
        .into_iter()
        .flatten()
        .collect()
}

/// `91 models, 10 tasks, ordered by win rate`.
pub fn shape(Findings { scores, audit, .. }: Findings) -> String {
    let rule = rules::name(audit.rule).to_lowercase();
    format!("{}, {}, ordered by {rule}", count(scores.models().len(), "model"), count(scores.tasks().len(), "task"))
}

/// Who leads, whether that is sure, and if not, why.
pub fn verdict(Findings { board, scores, audit }: Findings) -> String {
    crate::verdict::of_board(board, scores, audit.rule, &audit.verdict)
}

/// The verdict on a board that has only just been read, and the top of its table.
pub fn first_look(board: &Board, rule: Option<Rule>, top: usize) -> (String, Table) {
    let scores = Scores::new(board, &Selection::default());
    let rule = rule.unwrap_or_else(|| Rule::default_for(&scores));
    let name = rules::name(rule);
    let (ranking, tasks) = (rule.rank(&scores), &board.tasks()[..board.tasks().len().min(MOST_PREVIEWED)]);
    let sentence = crate::verdict::of_board(board, &scores, rule, &Verdict::new(&scores, rule));
    let (standings, digits) = (ranking.unwrap_or_default().standings, listing::digits(board, MOST_PREVIEWED));
    let overall = Digits::of(standings.iter().map(|line| line.value));
    let row = |line: &Standing| {
        let cells = digits.iter().zip(&board.models()[line.model].scores).map(|(digits, &score)| digits.write(score));
        [board.name(line.model).into(), line.place.to_string(), overall.write(Some(line.value))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let header = ["Model", "Rank", name].into_iter().map(String::from).chain(tasks.iter().map(listing::label));
    (sentence, Table::new(header).with_rows(standings.iter().take(top).map(row)))
}

/// The first `top` models, each with its place and how sure that is.
pub fn standings(findings: Findings, top: usize) -> Table {
    let Findings { board, audit, .. } = findings;
    let [own, means, rates] = [audit.rule, Rule::Mean, Rule::WinRate].map(|rule| findings.lines(rule));
    let row = |model: usize| {
        let range = audit.intervals.as_ref().ok().and_then(|all| all.of(model)).map(intervals::range);
        let [mean, rate] = [&means, &rates].map(|lines| lines[model].map(|line| number(line.value)));
        let index = own[model].filter(|_| audit.rule == Rule::Index).map(|line| goodhart_words::signed(line.value, 1));
        [Some(board.name(model).into()), own[model].map(|line| line.place.to_string()), range, index, mean, rate]
    };
    let rows: Vec<_> = findings.order(audit.rule).into_iter().take(top).map(row).collect();
    let defined: Vec<_> = (0..6).filter(|&column| rows.iter().any(|row| row[column].is_some())).collect();
    let cells = |row: &[Option<String>; 6]| defined.iter().map(|&it| row[it].clone().unwrap_or("–".into())).collect();
    Table::new(defined.iter().map(|&column| ["Model", "Rank", "95% range", "Index", "Mean", "Win rate"][column]))
        .with_rows(rows.iter().map(cells))
}

/// The chief findings, less those that the board cannot have.
pub fn brief(findings: Findings) -> Vec<String> {
    let (audit, natural) = (findings.audit, shake::natural(findings.audit));
    let is_shaken = if natural == Shake::Noise { audit.noise.least.is_ok() } else { audit.withdrawals.is_ok() };
    let has_tasks = findings.scores.tasks().len() > 1 && audit.verdict.ranked > 1;
    let panels = [index::panel, fronts::cost].into_iter().filter_map(|panel| panel(findings, &Cast::default()));
    let panels: Vec<_> = panels.map(|panel| panel.sentence).collect();
    let findings: [(bool, &dyn Fn() -> String); 4] = [
        (is_shaken, &|| shake::headlines(findings, shake::opening(audit))),
        (true, &|| rules::sentence(findings)),
        (audit.diversity.is_ok(), &|| agreement::sentence(findings)),
        (audit.can_be_first.is_ok(), &|| crown::sentence(findings)),
    ];
    let defined = findings.into_iter().filter(|&(is_defined, _)| is_defined && has_tasks);
    panels.into_iter().chain(defined.map(|(_, sentence)| sentence())).collect()
}

/// The table of the whole board, best first.
pub fn scores(findings: Findings) -> Table {
    listing::table(findings, &Listing::default(), false)
}

pub fn sections(findings: Findings) -> Vec<Section> {
    let Findings { board, audit, .. } = findings;
    let cast = Cast::new(findings, None);
    let mut kinds = [Shake::Noise, Shake::Withdraw, Shake::Weak];
    kinds.sort_by_key(|&kind| kind != shake::natural(audit));
    let names = |models: &[usize]| list(models.iter().map(|&model| board.name(model)), MOST_NAMED);
    let sentences = |kind: Shake| {
        let witness = shake::least(audit, kind).map(|change| match change {
            Change::Noise(noise) => {
                let tasks = noise.levels().map(|(task, _)| board.tasks()[task].name.as_str());
                format!(" The noise goes on {}.", list(tasks, MOST_NAMED))
            }
            Change::Withdraw(models) => format!(" Withdrawn: {}.", names(&models)),
            Change::Weak(models) => format!(" Entered: {}.", names(&models)),
        });
        let worst = match kind {
            Shake::Noise => Some(shake::worst_noise(&audit.noise.worst, None)),
            Shake::Withdraw => None,
            Shake::Weak => Some(shake::worst_weak(&audit.weak.worst)),
        };
        [shake::headline(findings, kind) + &witness.unwrap_or_default()].into_iter().chain(worst)
    };
    let chart =
        |kind| Some(shake::chart(board, &cast, kind, &shake::apply(findings, &shake::least(audit, kind)?).ok()?));
    let measures = agreement::measures(findings).map(|it| vec![it.name.into(), it.text, it.note]);
    let pair = agreement::pair(findings, None);
    let crowned = audit.can_be_first.as_ref().ok().filter(|models| models.len() > 1);
    let crowned = crowned.map(|models| format!("They are {}.", names(models)));
    let panels = [leading(findings, &cast), context(findings, &cast)].concat();
    let always = [
        Section {
            heading: "How little does it take to change the winner?",
            sentences: kinds.into_iter().flat_map(sentences).collect(),
            table: None,
            charts: kinds.into_iter().filter_map(chart).collect(),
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
    ];
    panels.into_iter().map(Section::from).chain(always).collect()
}
