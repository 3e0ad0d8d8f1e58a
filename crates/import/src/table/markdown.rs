//! The tables in a Markdown text. Each is known by the row of dashes under its header.

use super::grid::Grid;
use crate::found::Outcome;

/// Nothing if the text has no table.
pub fn grids(text: &str) -> Outcome<Option<Vec<Grid>>> {
    let (mut grids, mut open, mut previous) = (Vec::<Grid>::new(), false, None);
    for (line, row) in (1..).zip(text.lines().map(str::trim)).filter(|(_, row)| !row.is_empty()) {
        let header = previous.replace((line, row)).filter(|(_, above): &(usize, &str)| above.contains('|'));
        match (header, grids.last_mut()) {
            (Some((start, header)), earlier) if is_rule(row) => {
                // The new header was taken for a row of the table before, unless text parted them.
                if let Some(earlier) = earlier.filter(|_| open) {
                    earlier.pop(start);
                }
                grids.push_mut(Grid::titled(format!("the table at line {start}"))).push(start, cells(header))?;
                open = true;
            }
            (_, Some(grid)) if open && row.contains('|') => grid.push(line, cells(row))?,
            _ => open = false,
        }
    }
    grids.retain(|grid| grid.len() > 0);
    Ok((!grids.is_empty()).then_some(grids))
}

fn is_rule(row: &str) -> bool {
    let is_dashes = |cell: &String| cell.trim().trim_matches(':').chars().all(|c| c == '-') && cell.contains('-');
    row.contains('|') && row.chars().all(|c| "|-: \t".contains(c)) && cells(row).iter().all(is_dashes)
}

fn cells(row: &str) -> Vec<String> {
    let row = row.strip_prefix('|').unwrap_or(row);
    let (mut cells, mut cell, mut letters) = (Vec::new(), String::new(), row.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '|' => cells.push(std::mem::take(&mut cell)),
            '\\' => cell.push(letters.next_if(char::is_ascii_punctuation).unwrap_or('\\')),
            _ => cell.push(letter),
        }
    }
    cells.extend((!cell.is_empty()).then_some(cell));
    cells.into_iter().map(|cell| cell.replace("<br>", " ").replace("<br/>", " ").replace("&nbsp;", " ")).collect()
}
