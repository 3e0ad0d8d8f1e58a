//! Turns cells as a page writes them, such as `14% (9–22%)`, into columns of bare numbers with the unit in the heading.

use crate::Table;

/// What a page writes where there is no figure.
const GAPS: [&str; 6] = ["", "–", "?", "unranked", "undefined", "too few scores"];

/// What stands between a cell's numbers, without units, and how the heading of each number ends.
const FORMS: [(&str, &[&str]); 8] = [
    ("#", &[""]),
    ("#–#", &[", from", ", to"]),
    ("#to#", &[", from", ", to"]),
    ("#→#", &[", before", ", after"]),
    ("#of#", &["", ", out of"]),
    ("#(#)", &["", ", in brackets"]),
    ("#(#–#)", &["", ", 95% low", ", 95% high"]),
    ("#(#to#)", &["", ", 95% low", ", 95% high"]),
];

struct Figures {
    endings: &'static [&'static str],
    numbers: Vec<String>,
    /// For each number, whether it is in per cent.
    percents: Vec<bool>,
}

fn figures(cell: &str) -> Option<Figures> {
    let (cell, mut form) = (cell.replace('−', "-"), String::new());
    let (mut rest, mut numbers, mut percents) = (cell.as_str(), Vec::new(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_ascii_digit() && !"+-.,e".contains(c)).unwrap_or(rest.len());
        let is_grouped =
            rest[..length].split(',').skip(1).all(|group| group.split('.').next().map(str::len) == Some(3));
        let number = rest[..length].trim_start_matches('+').replace(',', "");
        if is_grouped && number.parse().is_ok_and(f64::is_finite) {
            rest = &rest[length..];
            percents.push(rest.starts_with('%'));
            rest = ["%", "st", "nd", "rd", "th", " points"].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
            numbers.push(number);
            form.push('#');
        } else {
            form.extend(Some(first).filter(|&c| c != ' '));
            rest = &rest[first.len_utf8()..];
        }
    }
    // A range has its unit once, at its end.
    if let ([.., low, high], true) = (&mut percents[..], form.contains('–')) {
        *low |= *high;
    }
    let endings = FORMS.iter().find(|it| it.0 == form && it.1.len() == numbers.len())?.1;
    Some(Figures { endings, numbers, percents })
}

/// A column with any other text in it stays as it is, and so does the first, which names the rows.
pub fn numeric(table: &Table) -> Table {
    let mut split = Table { header: Vec::new(), rows: vec![Vec::new(); table.rows.len()] };
    for (column, heading) in table.header.iter().enumerate() {
        let cells = || table.rows.iter().map(|row| row.get(column).map_or("", String::as_str));
        let read = cells().map(|cell| if GAPS.contains(&cell) { Some(None) } else { figures(cell).map(Some) });
        let read: Vec<_> = read.collect::<Option<_>>().filter(|_| column > 0).unwrap_or_default();
        let widest = read.iter().flatten().max_by_key(|it| it.numbers.len());
        let is_like = |widest: &&Figures| {
            let agrees = |it: &Figures| it.percents[0] == widest.percents[0];
            read.iter().flatten().all(|it| agrees(it) && (it.numbers.len() == 1 || it.endings == widest.endings))
        };
        let Some(widest) = widest.filter(is_like) else {
            split.header.push(heading.clone());
            split.rows.iter_mut().zip(cells()).for_each(|(row, cell)| row.push(cell.into()));
            continue;
        };
        for (place, ending) in widest.endings.iter().enumerate() {
            let unit = if widest.percents[place] && !heading.contains("(%)") { " (%)" } else { "" };
            split.header.push(format!("{heading}{ending}{unit}"));
            for (row, cell) in split.rows.iter_mut().zip(&read) {
                // One number among ranges is a range from itself to itself.
                let number =
                    |it: &Figures| it.numbers.get(place).or(it.numbers.first().filter(|_| *ending == ", to")).cloned();
                row.push(cell.as_ref().and_then(number).unwrap_or_default());
            }
        }
    }
    split
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(cells: &[&str]) -> Vec<String> {
        let table = Table::new(["Row", "X"]).with_rows(cells.iter().map(|&cell| vec!["7%".into(), cell.into()]));
        let Table { header, rows } = numeric(&table);
        [header].iter().chain(&rows).map(|row| row.join("|")).collect()
    }

    #[test]
    fn a_score_with_its_interval_is_three_numbers() {
        let header = "Row|X (%)|X, 95% low (%)|X, 95% high (%)";
        assert_eq!(split(&["100% (91–100%)", "–"]), [header, "7%|100|91|100", "7%|||"]);
        assert_eq!(split(&["−3 points (−12 to 4)"])[1], "7%|-3|-12|4");
    }

    #[test]
    fn places_ranges_and_counts_are_numbers() {
        assert_eq!(split(&["3–9", "2"]), ["Row|X, from|X, to", "7%|3|9", "7%|2|2"]);
        assert_eq!(split(&["22nd of 1,092"]), ["Row|X|X, out of", "7%|22|1092"]);
        assert_eq!(split(&["1.9 (+12%)", "1.2e-7"]), ["Row|X|X, in brackets (%)", "7%|1.9|12", "7%|1.2e-7|"]);
    }

    #[test]
    fn names_and_mixed_units_stay_text() {
        for cells in [["GPT-4", "5"], ["1,2", "3"], ["2026-08-01", "4"], ["5%", "5"], ["#", "1"]] {
            assert_eq!(split(&cells)[1..], cells.map(|cell| format!("7%|{cell}")));
        }
    }
}
