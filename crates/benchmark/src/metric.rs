//! Whether an answer is right, by HELM's rules (Liang et al., 2023), surprises included.

/// A rule that marks one answer right or wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// The texts are equal once trimmed. An empty answer is wrong.
    ExactMatch,
    /// The last numbers in the texts are equal as text, so `15.0` is not `15`.
    FinalNumber,
}

impl Metric {
    /// Marks `answer` against the `reference`.
    pub fn accepts(self, answer: &str, reference: &str) -> bool {
        match self {
            Self::ExactMatch => !answer.trim().is_empty() && answer.trim() == reference.trim(),
            Self::FinalNumber => final_number(answer).is_some_and(|number| Some(number) == final_number(reference)),
        }
    }
}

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
        let mut end = skip(digits, |c| c.is_ascii_digit() || *c == ',');
        if end == digits {
            start += 1;
            continue;
        }
        let tail = skip(end + 1, char::is_ascii_digit);
        if tail > end + 1 && chars[end] != '\n' {
            end = tail;
        }
        last = Some(start..end);
        start = end;
    }
    last.map(|range| chars[range].iter().filter(|&&c| c != ',').collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_match_only_trims() {
        let accepts = |answer, reference| Metric::ExactMatch.accepts(answer, reference);
        assert!(accepts(" True, False\n", "True, False"));
        assert!(!accepts("true, false", "True, False")); // case counts
        assert!(!accepts(" ", "")); // saying nothing is never right
    }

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
    fn final_numbers_are_compared_as_text() {
        let accepts = |answer, reference| Metric::FinalNumber.accepts(answer, reference);
        assert!(accepts("It is 1,200", "1200"));
        assert!(!accepts("15.0", "15"));
        assert!(!accepts("none", "none"));
    }
}
