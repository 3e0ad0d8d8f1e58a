//! A table as CSV, Markdown or LaTeX.

use goodhart_words::printable;

use super::latex::latex;
use super::numeric::numeric;
use crate::{Caption, Table, TableFormat};

pub fn table(table: &Table, caption: &Caption, format: TableFormat) -> String {
    match format {
        TableFormat::Csv => csv(table, caption),
        TableFormat::Markdown => pipes(table, caption),
        TableFormat::Latex => latex(table, caption),
    }
}

/// With a byte-order mark, without which Excel garbles every name beyond ASCII. CSV has no comments, so the caption
/// is the first cell of a last column.
fn csv(table: &Table, caption: &Caption) -> String {
    let mut table = numeric(table);
    if let Some(about) = caption.paragraphs().map(str::to_owned).reduce(|all, next| all + " " + &next) {
        table.header.push("Notes".into());
        let cells = [about].into_iter().chain(std::iter::repeat(String::new()));
        table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    let text = |cell: &String| {
        let cell = printable(cell);
        // A spreadsheet would run these as formulas.
        if cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to a vector cannot fail.
    writer.write_record(table.header.iter().map(text)).ok();
    for row in &table.rows {
        let is_number = |cell: &str| cell.parse().is_ok_and(f64::is_finite);
        let cell =
            |(column, cell): (usize, &String)| if column > 0 && is_number(cell) { cell.clone() } else { text(cell) };
        writer.write_record(row.iter().enumerate().map(cell)).ok();
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

/// Text for Markdown. A quotation mark is escaped too, or a reader could take what follows for a cell of CSV.
pub fn markdown(text: &str) -> String {
    printable(text)
        .chars()
        .flat_map(|c| "\\`*_[]<>|&~$#!@\"".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn pipes(table: &Table, caption: &Caption) -> String {
    let escape = |cell: &String| markdown(cell);
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = (0..table.header.len()).map(|column| if column == 0 { ":---" } else { "---:" }.into());
    let rows = table.rows.iter().map(|row| line(row.iter().map(escape).collect()));
    let title = (!caption.title.is_empty()).then(|| format!("**{}**\n\n", markdown(caption.title.trim())));
    let head = [line(table.header.iter().map(escape).collect()), line(rule.collect())];
    let notes = caption.notes.iter().map(|note| format!("\n{}\n", markdown(note)));
    title.into_iter().chain(head).chain(rows).chain(notes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: TableFormat) -> Vec<String> {
        let rows =
            [["=1+1", "−0.5"], ["-2", "12.5"], ["[a](b)|<i>_\\x,\n", ""]].map(|row| row.map(String::from).into());
        table(&Table::new(["Model", "@x ↓"]).with_rows(rows), &Caption::default(), format)
            .lines()
            .map(Into::into)
            .collect()
    }

    #[test]
    fn a_spreadsheet_gets_numbers_and_never_a_formula() {
        assert_eq!(
            written(TableFormat::Csv),
            ["\u{feff}Model,'@x ↓", "'=1+1,-0.5", "'-2,12.5", "\"[a](b)|<i>_\\x, \","]
        );
    }

    #[test]
    fn markdown_gets_no_links_or_tags() {
        let lines = written(TableFormat::Markdown);
        assert_eq!(lines[..2], ["| Model | \\@x ↓ |", "| :--- | ---: |"]);
        assert_eq!(lines[4], "| \\[a\\](b)\\|\\<i\\>\\_\\\\x,  |  |");
    }

    #[test]
    fn each_format_carries_the_caption() {
        let caption = Caption { title: "A leads".into(), notes: vec!["Of 2 models.".into()] };
        let scores = Table::new(["Model", "Score"]).with_rows(["A", "B"].map(|name| vec![name.into(), "50%".into()]));
        let written = |format| table(&scores, &caption, format);
        assert_eq!(written(TableFormat::Csv), "\u{feff}Model,Score (%),Notes\nA,50,A leads Of 2 models.\nB,50,\n");
        for text in [TableFormat::Markdown, TableFormat::Latex].map(written) {
            assert!(text.contains("A leads") && text.contains("Of 2 models."), "{text}");
        }
    }
}
