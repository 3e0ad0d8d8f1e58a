//! The terms that explain themselves, and finding them in a sentence.

/// Each term's spellings, with bars between, and its meaning.
const TERMS: [(&str, &str); 22] = [
    ("benchmark|benchmarks", "A fixed list of questions with known answers, used to score models."),
    (
        "HELM Lite",
        "A public leaderboard from Stanford, on which some ninety language models were evaluated on the same ten benchmarks.",
    ),
    ("MMLU", "A widely quoted benchmark of exam questions in 57 subjects, from algebra to law."),
    ("ParaRel", "A public set of simple facts, each asked in several wordings that people wrote."),
    ("parameters", "The numbers that a model adjusts as it learns. Leading models have billions."),
    ("paraphrase|paraphrases|paraphrased", "The same question in other words."),
    ("private", "Questions that were never published, so no model can have trained on them."),
    ("lookup", "No model at all: copy the answer of the training question that shares the most words."),
    ("baseline|baselines", "What a dumb method scores. Only what lies above it counts as an achievement."),
    ("contamination", "Test questions that found their way into a model’s training data."),
    ("win rate", "The share of the other models that a model beats, averaged over the tasks."),
    ("label noise", "Wrong entries in a benchmark’s answer key."),
    ("tuning|fine-tuning", "A little more training for a finished model, on examples of one task."),
    ("pretrained|pretraining", "Trained beforehand on a great deal of general text."),
    ("tau", "How alike two rankings are: 1 if they are the same, 0 if unrelated, and −1 if opposite."),
    ("diversity", "How much a leaderboard’s tasks disagree on the order of the models, from 0 to 1."),
    ("sensitivity", "How far a change that should not matter can move a ranking, from 0 to 1."),
    ("interval|intervals", "The range in which the true figure plausibly lies, given how few items were tested."),
    ("seed", "A number that fixes every random choice, so that a run can be repeated exactly."),
    ("Bradley-Terry", "Ratings fitted to all the votes at once, so that their order does not matter."),
    ("Elo", "Ratings that are nudged after each vote, as in chess. The order of the votes matters."),
    ("equilibrium", "A state in which nobody gains by changing their own effort."),
];

/// Cuts a text into pieces, and gives the first use of each term its meaning.
pub fn gloss(text: &str) -> Vec<(&str, Option<&'static str>)> {
    let first_use = |(spellings, meaning): (&'static str, &'static str)| {
        let uses = spellings.split('|').flat_map(|term| text.match_indices(term));
        let (start, term) = uses.filter(|&(start, term)| stands_alone(text, start, start + term.len())).min()?;
        Some((start, start + term.len(), meaning))
    };
    let mut found: Vec<_> = TERMS.into_iter().filter_map(first_use).collect();
    let (mut pieces, mut done) = (Vec::new(), 0);
    // The least is picked out each time, since a sort would weigh on the first view.
    while let Some((start, end, meaning)) = found.iter().copied().min_by_key(|it| it.0) {
        pieces.extend([(&text[done..start], None), (&text[start..end], Some(meaning))]);
        found.retain(|other| other.0 >= end);
        done = end;
    }
    pieces.push((&text[done..], None));
    pieces.retain(|(piece, _)| !piece.is_empty());
    pieces
}

/// Not part of a longer word, or of a name such as `tau-7b`.
fn stands_alone(text: &str, start: usize, end: usize) -> bool {
    let joins = |c: char| c.is_alphanumeric() || "-_/".contains(c);
    !text[..start].ends_with(joins) && !text[end..].starts_with(joins)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<&str> {
        let pieces = gloss(text);
        assert_eq!(pieces.iter().map(|piece| piece.0).collect::<String>(), text);
        pieces.into_iter().filter_map(|(piece, meaning)| meaning.map(|_| piece)).collect()
    }

    #[test]
    fn each_term_is_explained_once_and_only_as_a_whole_word() {
        let text = "Benchmarks: “benchmarks” agree (mean tau) after fine-tuning, as one benchmark’s tuning shows.";
        assert_eq!(terms(text), ["benchmarks", "tau", "fine-tuning"]);
        assert_eq!(terms("HELM Lite’s restaurant, tau-7b, org/MMLU and étau"), ["HELM Lite"]);
        assert!(terms("").is_empty());
    }
}
