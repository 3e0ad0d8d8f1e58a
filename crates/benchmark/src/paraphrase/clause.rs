//! "If A, B?" becomes "B, if A?".

use super::word::{self, Word, capitalised};

const LEADS: [&str; 9] = ["If", "When", "After", "Before", "Because", "Since", "While", "Although", "Assuming"];

/// The text with the leading clause of its last sentence moved to the end, if it has such a clause.
pub(super) fn moved(text: &str) -> Option<String> {
    let words = word::split(text);
    let sentence = &words[words.iter().rposition(|word| word.opens)?..];
    let (lead, last) = (sentence.first()?, sentence.last()?);
    // With a second comma, it is not clear where the clause ends.
    let [main] = sentence[1..].iter().filter(|word| !word.joined).collect::<Vec<&Word>>()[..] else { return None };
    let clause = text[lead.end()..main.start].trim_end().strip_suffix(',')?;
    let mark = text[last.end()..].trim_end();
    let fits = lead.free && LEADS.contains(&lead.text) && main.free && main.text.len() > 1 && main.text != "then";
    (fits && [".", "?"].contains(&mark)).then(|| {
        let main = capitalised(&text[main.start..last.end()]);
        format!("{}{main}, {}{clause}{mark}", &text[..lead.start], lead.text.to_lowercase())
    })
}

/// "A. B?" becomes "B? A.", if the last of several sentences is a question.
pub(super) fn question_first(text: &str) -> Option<String> {
    let words = word::split(text);
    let last = words.iter().skip(1).rfind(|word| word.opens).filter(|word| word.free && word.has_capital())?;
    let (statements, question) = text.trim_end().split_at(last.start);
    question.ends_with('?').then(|| format!("{question} {}", statements.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_clause_is_moved() {
        assert_eq!(moved("Hi. If Al has 1,200, who wins?").as_deref(), Some("Hi. Who wins, if Al has 1,200?"));
        for unclear in ["If a, b, who wins?", "If so, then who?", "If so, x is?", "If so, it is", "If $a, b c$.", ""] {
            assert_eq!(moved(unclear), None, "{unclear}");
        }
    }
}
