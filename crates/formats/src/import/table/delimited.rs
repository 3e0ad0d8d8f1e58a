//! CSV and its kin. The separator is whichever one makes the best table.

use super::cell;
use super::grid::Grid;
use crate::import::found::Outcome;

const SEPARATORS: [(u8, &str); 4] =
    [(b'\t', "TSV"), (b';', "CSV with semicolons"), (b',', "CSV"), (b'|', "text with bars")];
const TRIAL_ROWS: usize = 200;
const TRIAL_BYTES: usize = 4 << 20;

/// The name of the format, and its cells.
pub fn grid(text: &str) -> Outcome<(&'static str, Grid)> {
    // Excel's own way of declaring the separator.
    let declared = text
        .strip_prefix("sep=")
        .and_then(|rest| SEPARATORS.into_iter().find(|&(byte, _)| rest.as_bytes().starts_with(&[byte, b'\n'])));
    let best = SEPARATORS
        .into_iter()
        .rev()
        .filter_map(|separator| Some((merit(text, separator.0)?, separator)))
        .max_by_key(|&(merit, _)| merit);
    let Some((separator, format)) = declared.or(best.map(|(_, separator)| separator)) else {
        return Ok(("aligned text", aligned(text)?));
    };

    let (mut grid, mut reader, mut record) = (Grid::default(), reader(text, separator), csv::StringRecord::new());
    // The reader's own count of lines stops before any blank ones.
    let (mut line, mut counted) = (1, 0);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let start = record.position().map_or(0, |position| position.byte() as usize).max(counted);
        let start = start + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        if declared.is_none() || line > 1 {
            grid.push(line, &record)?;
        }
    }
    // An open quote swallows the rest of the file into one cell.
    let last = text.as_bytes()[counted..].trim_ascii_end();
    if last.contains(&b'\n') && last.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
        return Err(format!("row {line} opens a quotation mark that is never closed"));
    }
    Ok((format, grid))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The numbers and rows that a separator finds in the rows of the commonest width. Nothing if it splits too few.
fn merit(text: &str, separator: u8) -> Option<(usize, usize)> {
    let text = &text[..text.floor_char_boundary(TRIAL_BYTES)];
    let rows: Vec<_> =
        reader(text, separator).into_records().take(TRIAL_ROWS).flatten().filter(|row| row.len() > 1).collect();
    let with_width = |width: usize| rows.iter().filter(move |row| row.len() == width);
    let width = rows.iter().map(csv::StringRecord::len).max_by_key(|&width| (with_width(width).count(), width))?;
    let numbers =
        with_width(width).flat_map(|row| row.iter().take(50)).filter(|text| cell::read(text.trim(), None).is_numeric());
    (rows.len() > 1 || text.trim().lines().count() == 1).then(|| (numbers.count(), with_width(width).count()))
}

/// As a terminal prints a table: two spaces or more between cells.
fn aligned(text: &str) -> Outcome<Grid> {
    let mut grid = Grid::default();
    for (line, row) in (1..).zip(text.lines()).filter(|(_, row)| !row.trim_matches(['-', '=', ' ']).is_empty()) {
        grid.push(line, row.split("  ").filter(|cell| !cell.trim().is_empty()))?;
    }
    Ok(grid)
}
