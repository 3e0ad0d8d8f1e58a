//! Numbers in an answer: as HELM reads them, and by their value.

use super::text::is_digit;

/// The last number in `text`, without its commas: `1200` in "3 boxes cost $1,200".
///
/// A number is an optional minus, a run of digits and commas, and optionally any one character
/// followed by more digits. So `3/4` is one number, and so is a lone comma.
pub fn final_number(text: &str) -> Option<String> {
    let chars: Vec<char> = text.chars().collect();
    let skip =
        |from: usize, wanted: fn(&char) -> bool| from + chars.iter().skip(from).take_while(|c| wanted(c)).count();
    let (mut start, mut last) = (0, None);
    while start < chars.len() {
        let digits = start + usize::from(chars[start] == '-');
        let mut end = skip(digits, |c| is_digit(c) || *c == ',');
        if end == digits {
            start += 1;
            continue;
        }
        let tail = skip(end + 1, is_digit);
        if tail > end + 1 && chars[end] != '\n' {
            end = tail;
        }
        last = Some(start..end);
        start = end;
    }
    last.map(|range| chars[range].iter().filter(|&&c| c != ',').collect())
}

/// The value of `12`, `-1.50` or `3/4`.
pub(super) fn value(text: &str) -> Option<f64> {
    let read = |text: &str| text.trim().parse::<f64>().ok();
    let value = match text.split_once('/') {
        Some((above, below)) => read(above)? / read(below)?,
        None => read(text)?,
    };
    value.is_finite().then_some(value)
}

/// The value of the last number, where a comma or a space between digits is not part of one.
pub(super) fn final_value(text: &str) -> Option<f64> {
    let runs = text.rsplit(|c: char| !c.is_ascii_digit() && !"-.,/".contains(c));
    let last = runs.into_iter().find(|run| run.contains(|c: char| c.is_ascii_digit()))?;
    let last = last.trim_end_matches(|c: char| !c.is_ascii_digit()).replace(',', "");
    // In `10-15` the dash is not a sign.
    value(&last).or_else(|| value(last.rsplit('-').next()?))
}

pub(super) fn same_value(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).is_some_and(|(a, b)| (a - b).abs() <= 1e-12 * a.abs().max(b.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_final_number_is_read_as_helm_reads_it() {
        assert_eq!(final_number("3 boxes cost $1,200.").as_deref(), Some("1200"));
        assert_eq!(final_number("so x = -2.5").as_deref(), Some("-2.5"));
        assert_eq!(final_number("3/4").as_deref(), Some("3/4")); // any one character joins digits
        assert_eq!(final_number("3\n4").as_deref(), Some("4")); // except a line break
        assert_eq!(final_number("1.2.3").as_deref(), Some("3")); // and only once
        assert_eq!(final_number("15 eggs, I think").as_deref(), Some("")); // a lone comma
        assert_eq!(final_number("well - no idea -"), None);
    }

    #[test]
    fn the_final_value_is_what_a_reader_would_take() {
        let read = ["15 eggs, I think", "$1,200.50.", "3/4", "pages 10-15", "x = -2", "1 2", "none", "1/0"];
        assert_eq!(
            read.map(final_value),
            [Some(15.0), Some(1200.5), Some(0.75), Some(15.0), Some(-2.0), Some(2.0), None, None]
        );
    }
}
