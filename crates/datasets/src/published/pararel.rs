//! ParaRel's JSON Lines: a relation's sentence patterns, and the facts that fill them.

use std::collections::HashMap;

use goodhart_benchmark::Item;
use serde::Deserialize;

use super::{Input, plain, tidy};
use crate::DataError;

#[derive(Deserialize)]
struct Pattern {
    pattern: String,
}

#[derive(Deserialize)]
struct Fact {
    sub_label: String,
    obj_label: String,
}

/// The patterns take turns at being the question.
pub(super) fn read(patterns: Input, facts: Input) -> Result<Vec<Item>, DataError> {
    let patterns: Vec<Pattern> = patterns.json_lines()?;
    let facts: Vec<Fact> = facts.json_lines()?;
    let mut occurrences = HashMap::<_, usize>::new();
    facts.iter().for_each(|fact| *occurrences.entry(fact.sub_label.to_lowercase()).or_default() += 1);
    // A subject that is listed twice may have two answers.
    let is_fair = |fact: &Fact| {
        let (subject, answer) = (fact.sub_label.to_lowercase(), fact.obj_label.to_lowercase());
        let leaks = subject.contains(&answer) || answer.contains(&subject);
        occurrences[&subject] == 1 && !leaks
    };
    let item = |(turn, fact): (usize, Fact)| {
        let fill =
            |it: &Pattern| tidy(&it.pattern.replace("[Y]", "___").replace(" .", ".").replace("[X]", &fact.sub_label));
        let mut paraphrases: Vec<_> = patterns.iter().map(fill).collect();
        let question = paraphrases.remove(turn.checked_rem(patterns.len())?);
        Some(Item { paraphrases, ..plain(&question, &fact.obj_label) })
    };
    Ok(facts.into_iter().filter(is_fair).enumerate().filter_map(item).collect())
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn a_repeated_subject_and_a_fact_that_gives_itself_away_are_dropped() {
        let fact = |(subject, answer)| format!(r#"{{"sub_label": "{subject}", "obj_label": "{answer}"}}"#);
        let facts =
            [("Tarn", "Ely"), ("Ash", "Ely"), ("Ash", "Rye"), ("Ely Vale", "Ely"), ("Holm", "Rye")].map(fact).concat();
        let items = read(input(r#"{"pattern": "[X] is in [Y] ."} {"pattern": "[Y] has [X]"}"#), input(&facts));
        let expected = [("Tarn is in ___.", "___ has Tarn", "Ely"), ("___ has Holm", "Holm is in ___.", "Rye")];
        assert_eq!(items, Ok(expected.map(|(question, other, answer)| Item::new(question, &[other], answer)).into()));
    }
}
