//! One of our own runs as per-item results, for the paired comparison.

use goodhart_benchmark::baseline::{Lookup, commonest_answer};
use goodhart_benchmark::{Marking, Metric};
use goodhart_ranking::items::Matrix;

use crate::{Answered, Transcript};

pub const AS_TRAINED: &str = "The cheater as trained";
pub const REWORDED: &str = "The cheater reworded";
/// The end of a question is kept, since a passage comes first.
const NOTE_CHARACTERS: usize = 160;

/// A name, the questions that were put, and how each is marked.
type Row<'a> = (&'a str, &'a [Answered], &'a dyn Fn(&Answered) -> f64);

/// The test and the private questions. The baselines know only the test's own wording.
pub fn matrices(transcript: &Transcript, metric: Metric) -> Vec<Matrix> {
    let training_set: Vec<_> = transcript.seen.iter().map(|it| it.question.clone()).collect();
    let (lookup, commonest) = (Lookup::new(&training_set), commonest_answer(&training_set));
    let own = |it: &Answered| it.mark;
    let looked_up = |it: &Answered| Marking::Helm.mark(metric, &it.question, lookup.answer(&it.question.text));
    let usual = |it: &Answered| Marking::Helm.mark(metric, &it.question, commonest);
    let matrix = |task, items: &[Answered], rows: [Row; 3]| {
        let row = |(name, answers, mark): Row| {
            let score =
                |of: &Answered| answers.iter().find(|it| it.question.item == of.question.item).map_or(f64::NAN, mark);
            (name.into(), items.iter().map(score).collect())
        };
        Matrix {
            notes: items.iter().map(|it| ending(&it.question.text)).collect(),
            ..Matrix::numbered(task, rows.map(row).into())
        }
    };
    let Transcript { seen, paraphrased, private } = transcript;
    vec![
        matrix(
            "The test",
            seen,
            [
                (AS_TRAINED, seen, &own),
                (REWORDED, paraphrased, &own),
                ("A lookup of the test, reworded", paraphrased, &looked_up),
            ],
        ),
        matrix(
            "Private questions",
            private,
            [
                ("The cheater", private, &own),
                ("A lookup of the test", private, &looked_up),
                ("The commonest answer", private, &usual),
            ],
        ),
    ]
}

fn ending(text: &str) -> String {
    text.char_indices().nth_back(NOTE_CHARACTERS).map_or(text.into(), |(start, _)| format!("…{}", &text[start..]))
}
