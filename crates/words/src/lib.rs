//! Numbers and names as the pages write them.

/// A share as a percentage, with a decimal only if it needs one: `100%`, `74.8%`.
pub fn percent(share: f64) -> String {
    format!("{}%", format!("{:.1}", share * 100.0).trim_end_matches(".0"))
}

/// `1st`, `12th`, `92nd`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// `52,416`.
pub fn thousands(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 question`, `1,000 questions`.
pub fn count(number: u32, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// [`count`] for the length of a list.
pub fn many(number: usize, noun: &str) -> String {
    count(number as u32, noun)
}

/// `3`, or `3–9`.
pub fn span([first, last]: [usize; 2]) -> String {
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// A fixed number of decimals, with a true minus sign and never a negative zero.
pub fn signed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{digits}") } else { digits }
}

/// A score to five significant digits, without trailing zeros: `91.278`, `0.5`, `1.2e-7`.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size < 1e-12 {
        return "0".into();
    }
    if !(1e-4..1e9).contains(&size) {
        return format!("{value:.1e}").replace('-', "−");
    }
    let decimals = [1e4, 1e3, 1e2, 1e1, 1.0, 1e-1, 1e-2, 1e-3].iter().take_while(|&&bound| size < bound).count();
    let digits = signed(value, decimals);
    if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.').into() } else { digits }
}

/// To so many significant digits.
pub fn significant(value: f64, digits: usize) -> String {
    number(format!("{value:.0$e}", digits - 1).parse().unwrap_or(value))
}

/// Writes the scores of one column alike, to as many decimals as they need, up to four significant digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digits(Option<usize>);

impl Digits {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let size = values.clone().fold(0.0, |most: f64, value| most.max(value.abs()));
        let most = [1e3, 1e2, 1e1, 1.0, 1e-1].iter().take_while(|&&bound| size < bound).count();
        let fits = |&decimals: &usize| {
            let factor = [1.0, 1e1, 1e2, 1e3, 1e4][decimals];
            values.clone().all(|value| (value * factor - (value * factor).round()).abs() < 1e-6)
        };
        Self((size == 0.0 || (1e-3..1e9).contains(&size)).then(|| (0..most).find(fits).unwrap_or(most)))
    }

    /// A gap is a dash.
    pub fn write(self, value: Option<f64>) -> String {
        value.map_or("–".into(), |value| self.0.map_or_else(|| number(value), |decimals| signed(value, decimals)))
    }
}

/// `a`, `a and b`, `a, b and c`, and past `most` names, `a, b and 5 more`.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > most {
        let more = names.drain(most - 1..).count();
        names.push(format!("{more} more"));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// With a space for each control character, which XML cannot hold and a terminal would obey, and [`undirected`].
pub fn printable(text: &str) -> String {
    undirected(text).replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Without Unicode's overrides, embeddings and isolates, with which a name could reverse the sentence around it.
pub fn undirected(text: &str) -> String {
    text.chars().filter(|c| !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')).collect()
}

/// Rounded up to the next ten: `1,240 MB`.
pub fn memory(megabytes: f64) -> String {
    format!("{} MB", thousands((megabytes / 10.0).ceil() as u32 * 10))
}

/// `71 KB`, `30 MB`.
pub fn download_size(bytes: u64) -> String {
    match bytes {
        ..999_500 => format!("{} KB", bytes.div_ceil(1000).min(999)),
        _ => format!("{} MB", thousands((bytes as f64 / 1e6).round() as u32)),
    }
}

/// A rough time: `4 s`, `35 s`, `3 min`, `2 h`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..15.0 => format!("{:.0} s", seconds.max(1.0)),
        ..115.0 => format!("{:.0} s", (seconds / 5.0).round() * 5.0),
        ..7000.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.0} h", seconds / 3600.0),
    }
}

/// Someone's text in a message: in quotation marks, and shortened if it is long.
pub fn quote(text: &str) -> String {
    const MOST: usize = 40;
    match text.char_indices().nth(MOST) {
        _ if text.is_empty() => "empty".into(),
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}

/// The first few names in alphabetical order, and how many more there are.
pub fn some_of<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    const SHOWN: usize = 4;
    let mut names: Vec<_> = names.map(|name| format!("“{name}”")).collect();
    names.sort_unstable();
    let more = if names.len() > SHOWN { format!(" and {} more", names.drain(SHOWN..).count()) } else { String::new() };
    (!names.is_empty()).then(|| names.join(", ") + &more)
}

/// `1000 items`, as stored summaries and the command’s readings have it.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_people_write_them() {
        assert_eq!([0.0, 0.748, 0.1, 1.0, 0.999].map(percent), ["0%", "74.8%", "10%", "100%", "99.9%"]);
        assert_eq!([1, 2, 3, 11, 21, 92, 113].map(ordinal), ["1st", "2nd", "3rd", "11th", "21st", "92nd", "113th"]);
        assert_eq!([0, 999, 1000, 1_002_030].map(thousands), ["0", "999", "1,000", "1,002,030"]);
        assert_eq!([0.2, 33.0, 170.0, 7200.0].map(duration), ["1 s", "35 s", "3 min", "2 h"]);
        assert_eq!([1, 2].map(|n| count(n, "epoch")), ["1 epoch", "2 epochs"]);
        assert_eq!(
            [91.27777, 0.5, -0.01234567, 1200.0, 123456.7].map(number),
            ["91.278", "0.5", "−0.012346", "1200", "123457"]
        );
        assert_eq!([1.2e-7, -3e20, 1e-17].map(number), ["1.2e−7", "−3.0e20", "0"]);
        assert_eq!([signed(-0.001, 2), signed(-0.25, 2)], ["0.00", "−0.25"]);
        assert_eq!(
            [1, 2, 3, 5].map(|n| list(["a", "b", "c", "d", "e"].into_iter().take(n), 3)),
            ["a", "a and b", "a, b and c", "a, b and 3 more"]
        );
        let column = |values: [f64; 2]| values.map(|value| Digits::of(values.into_iter()).write(Some(value)));
        assert_eq!(
            [[0.7, 0.845], [91.27777, 8.0], [3e-7, 0.0]].map(column),
            [["0.700", "0.845"], ["91.28", "8.00"], ["3.0e−7", "0"]]
        );
    }

    #[test]
    fn a_name_cannot_turn_its_sentence_round() {
        assert_eq!(printable("a\u{202e}b\u{2067}c\nשלום"), "abc שלום");
    }
}
