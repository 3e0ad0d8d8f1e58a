//! A table as LaTeX in plain ASCII, cut into blocks that each fit a page of the `article` class.

use std::fmt::Write;

use goodhart_words::printable;
use unicode_normalization::UnicodeNormalization;

use crate::scene::{text_width, wrap};
use crate::{Caption, Table};

/// As [`text_width`] measures type of 8 points: the line of 345 points with some to spare, the space around a column,
/// and the widest cell.
const PAGE: f64 = 470.0;
const BETWEEN: f64 = 19.0;
const CELL: f64 = 190.0;
/// Of text in one block.
const LINES: usize = 36;

/// Each character that needs more than itself. Brackets and stars would be read as part of a line break before them.
const SPELLINGS: &str = r"& \& % \% $ \$ # \# _ \_ { \{ } \} \ \textbackslash{} ~ \textasciitilde{} ^ \textasciicircum{}
    < \textless{} > \textgreater{} | \textbar{} [ {[} * {*} − $-$ – -- — --- ‘ ` ’ ' “ `` ” '' … \dots{} · $\cdot$
    × $\times$ ± $\pm$ ≤ $\le$ ≥ $\ge$ ↓ $\downarrow$ ↑ $\uparrow$ → $\to$ ✓ $\surd$ ✗ $\times$ ◐ $\circ$ ß \ss{} ø \o{}";
const ACCENTS: [(char, char); 6] =
    [('\u{300}', '`'), ('\u{301}', '\''), ('\u{302}', '^'), ('\u{303}', '~'), ('\u{307}', '.'), ('\u{308}', '"')];

/// With its code point in place of each character that pdflatex has no glyph for.
fn settable(text: &str) -> String {
    let letter = |c: char| match c.nfkd().collect::<String>() {
        _ if spelling(c).is_some() || accented(c).is_some() => c.into(),
        plain if plain.is_ascii() => plain,
        _ => format!("<U+{:04X}>", u32::from(c)),
    };
    printable(text).nfc().map(letter).collect()
}

fn spelling(c: char) -> Option<&'static str> {
    let mut words = SPELLINGS.split_whitespace();
    std::iter::from_fn(|| words.next().zip(words.next())).find(|it| it.0.starts_with(c)).map(|it| it.1)
}

fn accented(c: char) -> Option<String> {
    let [base, mark] = c.nfd().collect::<Vec<_>>()[..] else { return None };
    let accent = ACCENTS.iter().find(|it| it.0 == mark && base.is_ascii_alphabetic())?.1;
    Some(format!("\\{accent}{{{base}}}"))
}

fn escape(settable: &str) -> String {
    settable.chars().map(|c| spelling(c).map(str::to_owned).or_else(|| accented(c)).unwrap_or(c.into())).collect()
}

/// A long word, such as a link, is given places to break.
fn paragraph(text: &str) -> String {
    let word = |word: &str| Vec::from_iter(wrap(word, CELL).iter().map(|it| escape(it))).join("\\allowbreak{}");
    Vec::from_iter(settable(text).split_whitespace().map(word)).join(" ")
}

/// Places in a row, in runs whose sizes add up to at most `room`. A run has at least one.
fn pack(sizes: impl Iterator<Item = (usize, f64)>, room: f64) -> Vec<Vec<usize>> {
    let (mut runs, mut used) = (vec![Vec::new()], 0.0);
    for (place, size) in sizes {
        if used > 0.0 && used + size > room {
            runs.push(Vec::new());
            used = 0.0;
        }
        used += size;
        runs.last_mut().into_iter().for_each(|run| run.push(place));
    }
    runs
}

pub fn latex(table: &Table, caption: &Caption) -> String {
    let lines = |text: &String, width: f64| wrap(&settable(text), width);
    let body: Vec<Vec<_>> = table.rows.iter().map(|row| row.iter().map(|it| lines(it, CELL)).collect()).collect();
    let width = |column: usize| {
        let (heading, cells) = (settable(&table.header[column]), body.iter().flat_map(|row| row.get(column)).flatten());
        heading.split(' ').chain(cells.map(String::as_str)).map(text_width).fold(60.0, f64::max).min(CELL)
    };
    let widths: Vec<_> = (0..table.header.len()).map(width).collect();
    let header: Vec<_> = table.header.iter().zip(&widths).map(|(heading, &width)| lines(heading, width)).collect();

    let mut text = String::from("% Needs \\usepackage{booktabs}\n");
    if !caption.title.is_empty() {
        writeln!(text, "{{\\raggedright\\noindent\\textbf{{{}}}\\par}}", paragraph(&caption.title)).ok();
    }
    // Each block repeats the header, and the column that names the rows.
    let room = PAGE - widths.first().map_or(0.0, |first| first + BETWEEN);
    for columns in pack(widths.iter().map(|width| width + BETWEEN).enumerate().skip(1), room) {
        let line = |cells: &Vec<Vec<String>>| {
            let cell = |&column: &usize| match cells.get(column).map_or(&[][..], Vec::as_slice) {
                [] => String::new(),
                [only] => escape(only),
                lines => {
                    let lines = Vec::from_iter(lines.iter().take(LINES).map(|it| escape(it))).join("\\\\");
                    format!("\\shortstack[{}]{{{lines}}}", if column == 0 { 'l' } else { 'r' })
                }
            };
            Vec::from_iter([0].iter().chain(&columns).map(cell)).join(" & ") + " \\\\\n"
        };
        let heights = body.iter().map(|row| row.iter().map(Vec::len).fold(1, usize::max) as f64);
        for rows in pack(heights.enumerate(), LINES as f64) {
            let (sides, rows) = ("r".repeat(columns.len()), String::from_iter(rows.iter().map(|&it| line(&body[it]))));
            let rules = format!("\\toprule\n{}\\midrule\n{rows}\\bottomrule", line(&header));
            let tabular = format!("\\begin{{tabular}}{{l{sides}}}\n{rules}\n\\end{{tabular}}");
            writeln!(text, "\\begin{{center}}\\footnotesize\n{tabular}\n\\end{{center}}").ok();
        }
    }
    for note in &caption.notes {
        writeln!(text, "{{\\footnotesize\\raggedright\\noindent {}\\par}}", paragraph(note)).ok();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_cell(text: &str) -> String {
        let written = latex(&Table::new(["A"]).with_rows([vec![text.into()]]), &Caption::default());
        written.lines().nth(6).unwrap().trim_end_matches(" \\\\").into()
    }

    #[test]
    fn a_name_is_text_in_plain_ascii() {
        assert_eq!(one_cell("[a]|<_\\x"), r"{[}a]\textbar{}\textless{}\_\textbackslash{}x");
        assert_eq!(one_cell("✓ −5% café₁"), r"$\surd$ $-$5\% caf\'{e}1");
        assert_eq!(one_cell("樺\u{202e}"), r"\textless{}U+6A3A\textgreater{}");
    }

    #[test]
    fn a_large_table_is_cut_into_blocks_that_lose_no_cell() {
        let row = |row: usize| (0..20).map(|column| format!("{row}.{column:02}")).collect();
        let written = latex(&Table::new(["Heading"; 20]).with_rows((0..100).map(row)), &Caption::default());
        assert_eq!(written.matches("\\begin{tabular}").count(), 5 * 3);
        assert_eq!([" 99.19 ", "\n99.00 "].map(|cell| written.matches(cell).count()), [1, 5]);
    }
}
