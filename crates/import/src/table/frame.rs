//! Finds the table in a grid: its header below any title, and its rows without the notes.

use super::cell::{self, Cell};
use super::grid::Grid;
use crate::found::{Outcome, quote, some_of};
use crate::names::{self, Role};
use crate::reading::Decimal;

/// How far down a header, and the table's width, are looked for.
const LOOKAHEAD: usize = 200;
const NOTE_WORDS: [&str; 9] =
    ["note", "notes", "source", "sources", "legend", "generated", "exported", "updated", "last updated"];

/// How many of a column's cells are of each kind.
#[derive(Debug, Clone, Copy, Default)]
pub struct Profile {
    pub numbers: usize,
    pub texts: usize,
}

impl Profile {
    pub fn is_text(self) -> bool {
        self.texts > self.numbers
    }
}

pub struct Frame<'a> {
    pub grid: &'a Grid,
    /// A name for each column. It may be empty.
    pub header: Vec<String>,
    /// The grid's rows that hold data.
    pub body: Vec<usize>,
    pub profiles: Vec<Profile>,
    pub decimal: Option<Decimal>,
    pub warnings: Vec<String>,
}

impl<'a> Frame<'a> {
    pub fn new(grid: &'a Grid, decimal: Option<Decimal>) -> Outcome<Self> {
        let (mut header, (body, notes)) = if grid.headed && grid.len() > 0 {
            (grid.cells(0).map(cell::name).collect(), ((1..grid.len()).collect(), Vec::new()))
        } else {
            let (header, first) = header(grid)?;
            let rows = body(grid, &header, first);
            (header, rows)
        };
        if body.is_empty() {
            return Err("it has a header but no rows".into());
        }
        if grid.padded {
            header.resize(body.iter().map(|&row| grid.width(row)).fold(header.len(), usize::max), String::new());
        }
        let mut frame = Self {
            grid,
            profiles: vec![Profile::default(); header.len()],
            header,
            body,
            decimal,
            warnings: Vec::new(),
        };
        let told =
            |&row: &usize| format!("row {} ({})", grid.line(row), quote(grid.filled(row).next().unwrap_or_default()));
        frame
            .warnings
            .extend((!notes.is_empty()).then(|| format!("Left out as notes: {}.", some_of(notes.iter().map(told), 5))));
        frame.check_widths()?;
        frame.survey();
        Ok(frame)
    }

    pub fn text(&self, row: usize, column: usize) -> &'a str {
        self.grid.cell(row, column)
    }

    /// The column whose heading best fits a role. "Agent" above scores is a task, so a column of names must be of
    /// text, or else the first, where steps and years may stand.
    pub fn find(&self, role: Role) -> Option<usize> {
        let names = matches!(role, Role::Model | Role::Task | Role::Metric);
        let may = |&column: &usize| !names || self.profiles[column].is_text() || self.columns().next() == Some(column);
        let fits = self
            .columns()
            .filter_map(|column| Some((role.fit(&self.header[column])?, column)))
            .filter(|(_, column)| may(column));
        fits.min().map(|(_, column)| column)
    }

    /// The columns with a heading, or with something in them.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let used = |&column: &usize| {
            !self.header[column].is_empty() || self.profiles[column].numbers + self.profiles[column].texts > 0
        };
        (0..self.header.len()).filter(used)
    }

    /// A column's heading, or its number if it has none.
    pub fn heading(&self, column: usize) -> String {
        Some(self.header[column].clone())
            .filter(|heading| !heading.is_empty())
            .unwrap_or_else(|| format!("Column {}", column + 1))
    }

    /// An error in one cell.
    pub fn fault(&self, row: usize, column: usize, cause: &str) -> String {
        let heading =
            if self.header[column].is_empty() { String::new() } else { format!(" ({})", quote(&self.header[column])) };
        format!("row {}, column {}{heading}: {cause}", self.grid.line(row), column + 1)
    }

    /// A cell that must name something.
    pub fn name(&self, row: usize, column: usize) -> Outcome<String> {
        match self.text(row, column) {
            "" => Err(self.fault(row, column, "the name is missing")),
            text if text.lines().skip(1).any(|line| line.contains([',', ';', '\t'])) => {
                Err(self.fault(row, column, "a quotation mark here runs on over several rows"))
            }
            text => Ok(cell::name(text)),
        }
    }

    fn check_widths(&mut self) -> Outcome<()> {
        let (grid, wanted) = (self.grid, self.header.len());
        if let Some(&row) = self.body.iter().find(|&&row| grid.cells(row).skip(wanted).any(|cell| !cell.is_empty())) {
            return Err(format!(
                "row {}, column {}: the row has {} cells, but the header has {wanted}. A name or a number with the \
                 separator in it needs quotation marks",
                grid.line(row),
                wanted + 1,
                grid.width(row),
            ));
        }
        let named = self.header.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        let short = self.body.iter().filter(|&&row| !grid.padded && grid.width(row) < named);
        let short = some_of(short.map(|&row| format!("row {}", grid.line(row))), 5);
        self.warnings.extend((!short.is_empty()).then(|| {
            format!("Shorter than the header, so the last columns were taken for gaps: {short}. Check that the file is whole.")
        }));
        Ok(())
    }

    /// Counts each column's kinds of cell, and settles the decimal mark if every cell that shows it agrees.
    fn survey(&mut self) {
        let mut proven = [false; 2];
        for &row in &self.body {
            for (profile, text) in self.profiles.iter_mut().zip(self.grid.cells(row)) {
                let cell = cell::read(text, None);
                profile.numbers += usize::from(cell.is_numeric());
                profile.texts += usize::from(cell == Cell::Text);
                if let Cell::Number(cell::Number { proves: Some(mark), .. }) = cell {
                    proven[mark as usize] = true;
                }
            }
        }
        self.decimal = self.decimal.or(match proven {
            [true, false] => Some(Decimal::Point),
            [false, true] => Some(Decimal::Comma),
            _ => None,
        });
    }
}

fn numbers(grid: &Grid, row: usize) -> usize {
    grid.filled(row).filter(|text| cell::read(text, None).is_numeric()).count()
}

/// The columns' names, and the first row below them. The header is the first row that spans the table.
fn header(grid: &Grid) -> Outcome<(Vec<String>, usize)> {
    let ahead = 0..grid.len().min(LOOKAHEAD);
    let filled = |row: usize| grid.filled(row).count();
    let is_title =
        |row: usize| is_note(grid.filled(row).next().unwrap_or_default()) && grid.filled(row).next() != Some("#");
    let widest = ahead.clone().filter(|&row| !is_title(row)).map(filled).max().filter(|&widest| widest > 1);
    let widest = widest.ok_or("it is not a table, or any other kind of file that is known here")?;
    let margin = ahead
        .clone()
        .filter(|&row| filled(row) == widest)
        .filter_map(|row| grid.cells(row).position(|cell| !cell.is_empty()))
        .min();
    let has_corner = |row: usize| !grid.cell(row, margin.unwrap_or_default()).is_empty();
    let spans = |&row: &usize| !is_title(row) && filled(row) + usize::from(!has_corner(row)) >= widest;
    let spanning = ahead.clone().find(spans).unwrap_or_default();

    // Years and steps can be headings, but only beside a corner that says what the rows are.
    let is_header = |row: usize| {
        let labels = |text: &str| [Role::Model, Role::Task, Role::Metric].iter().any(|role| role.fit(text).is_some());
        let mostly_text = numbers(grid, row) == 0
            || (3 * numbers(grid, row) < filled(row)
                && row + 1 < grid.len()
                && numbers(grid, row + 1) > numbers(grid, row));
        (filled(row) > 1 || !has_corner(row) || widest == 2)
            && (mostly_text || !has_corner(row) || grid.filled(row).take(3).any(labels))
    };
    let row = (0..=spanning).rev().find(|&row| is_header(row) && (row == spanning || !is_title(row)));
    let row = row.ok_or_else(|| {
        format!("row {} holds scores, and there is no header above it to name the columns", grid.line(spanning))
    })?;
    let mut header: Vec<_> = grid.cells(row).map(cell::name).collect();

    let mut below = ahead.clone().skip(row + 1).filter(|&other| numbers(grid, other) > 0).peekable();
    if !grid.padded && has_corner(row) && below.peek().is_some() && below.all(|other| is_unheaded(grid, other, &header))
    {
        header.insert(0, String::new());
    }
    let repeats = header
        .iter()
        .take(LOOKAHEAD)
        .enumerate()
        .any(|(column, name)| !name.is_empty() && header[..column].contains(name));
    let is_second = |next: usize| {
        next + 1 < grid.len() && filled(next) > 1 && numbers(grid, next) == 0 && numbers(grid, next + 1) > 0
    };
    if repeats && is_second(row + 1) {
        return Ok((stack(grid, row, grid.cells(row + 1).map(cell::name).collect()), row + 2));
    }
    if repeats && row > 0 && filled(row - 1) > 1 {
        header = stack(grid, row - 1, header);
    }
    Ok((header, row + 1))
}

/// R writes no cell above its row names, so that every row is one longer than the header and starts with a name.
fn is_unheaded(grid: &Grid, row: usize, header: &[String]) -> bool {
    let is_text = |column| cell::read(grid.cell(row, column), None) == Cell::Text;
    let is_named = header.iter().any(|heading| Role::Model.fit(heading).or(Role::Task.fit(heading)).is_some());
    grid.width(row) == header.len() + 1
        && !grid.cell(row, header.len()).is_empty()
        && is_text(0) != is_named
        && is_text(1) == is_named
}

/// Joins a header of two rows, where a task stands above each run of its metrics.
fn stack(grid: &Grid, upper: usize, lower: Vec<String>) -> Vec<String> {
    let mut group = String::new();
    let join = |(column, name): (usize, String)| {
        if !grid.cell(upper, column).is_empty() {
            group = cell::name(grid.cell(upper, column));
        }
        match format!("{group}/{name}") {
            _ if name.is_empty() => cell::name(grid.cell(upper, column)),
            _ if group.is_empty() || group == name || Role::Model.fit(&name).is_some() => name,
            joined if names::task_and_metric(&joined).is_some() => joined,
            _ => format!("{group} - {name}"),
        }
    };
    lower.into_iter().enumerate().map(join).collect()
}

/// "Source: …", or a comment.
fn is_note(text: &str) -> bool {
    text.split_once(':').is_some_and(|(start, _)| NOTE_WORDS.contains(&names::words(start).as_str()))
        || text.starts_with("# ") && !text.starts_with("# of")
}

/// Whether a text reads as a remark and not as a name.
fn is_prose(text: &str) -> bool {
    const SMALL_WORDS: [&str; 12] = ["is", "are", "was", "were", "the", "of", "in", "on", "by", "from", "all", "not"];
    let words: Vec<_> = text.split_whitespace().map(str::to_lowercase).take(6).collect();
    let joined =
        words.len() > 2 && (text.ends_with('.') || words.iter().any(|word| SMALL_WORDS.contains(&word.as_str())));
    joined || words.len() > 5 || text.contains(": ") || text.starts_with(['*', '†', '‡', '#'])
}

/// The rows of data, and the rows of notes. A name with no scores is a model, unless it looks like a remark.
fn body(grid: &Grid, header: &[String], first: usize) -> (Vec<usize>, Vec<usize>) {
    let lead = |row: usize| grid.filled(row).next().unwrap_or_default();
    let has_number = |row: usize| grid.filled(row).any(|text| cell::read(text, None).is_numeric());
    let is_short = |row: usize| !grid.padded && grid.width(row) < header.len();
    let is_sentence = |row: usize| is_prose(lead(row));
    let is_remark = |row: usize| is_note(lead(row)) || (is_short(row) && is_sentence(row));
    let last_scored = (first..grid.len()).rfind(|&row| has_number(row) && !is_remark(row));
    let is_votes = super::votes::Columns::find(header).is_some();

    let (mut body, mut notes, mut parted) = (Vec::new(), Vec::new(), false);
    for row in (first..grid.len()).filter(|&row| !grid.cells(row).eq(header.iter().map(String::as_str))) {
        let trailing = last_scored.is_some_and(|last| row > last);
        parted |= trailing && grid.line(row) > grid.line(row - 1).saturating_add(1);
        let is_alone = grid.filled(row).nth(1).is_none();
        let is_note = if is_remark(row) || is_votes {
            is_remark(row) || is_alone
        } else if is_alone {
            is_short(row) || is_sentence(row) || parted
        } else {
            trailing
                && (is_short(row) || is_sentence(row) || parted)
                && grid.filled(row).all(|text| cell::read(text, None) == Cell::Text)
        };
        parted |= trailing && is_note;
        if is_note { notes.push(row) } else { body.push(row) }
    }
    (body, notes)
}
