//! LegalBench's tab-separated tasks: a label and a text. The files hold no question, so each task is given one.

use goodhart_benchmark::Item;

use super::{Input, plain};
use crate::DataError;

const YES_OR_NO: &[&str] = &["Yes", "No"];
/// How CUAD marks text that was withheld.
const REDACTIONS: [&str; 4] = ["**", "* *", "<omitted>", "[*]"];

pub(super) struct Task {
    question: &'static str,
    labels: &'static [&'static str],
}

/// In the catalogue's order.
pub(super) const TASKS: [Task; 4] = [
    Task {
        question: "How distinctive is the mark?",
        labels: &["generic", "descriptive", "suggestive", "arbitrary", "fanciful"],
    },
    Task { question: "Does this let a private party sue?", labels: YES_OR_NO },
    Task { question: "Is this hearsay?", labels: YES_OR_NO },
    Task { question: "Does assigning the contract require consent or notice?", labels: YES_OR_NO },
];

impl Task {
    pub fn read(&self, file: Input) -> Result<Vec<Item>, DataError> {
        let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(file.bytes);
        let mut items = Vec::new();
        for (index, record) in reader.records().enumerate() {
            let record = record.map_err(|error| file.error(index, error))?;
            let known = record.get(0).filter(|label| self.labels.contains(label)).zip(record.get(1));
            let (label, text) =
                known.ok_or_else(|| file.error(index, "it is not one of the task’s labels and a text"))?;
            if !REDACTIONS.iter().any(|mark| text.contains(mark)) {
                let choices = self.labels.iter().map(|&label| label.into()).collect();
                items.push(Item { choices, ..plain(&format!("{text} {}", self.question), label) });
            }
        }
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn the_text_gets_its_question_and_never_its_hint() {
        let items = TASKS[2]
            .read(input("label\ttext\tslice\nNo\t\"Al \"\"ran\"\".\"\tconduct\nYes\tA [***] fee\tx\n"))
            .unwrap();
        let choices = vec!["Yes".into(), "No".into()];
        assert_eq!(items, [Item { choices, ..plain("Al \"ran\". Is this hearsay?", "No") }]);
        assert!(TASKS[0].read(input("label\ttext\nYes\tx\n")).unwrap_err().to_string().contains("file, record 1"));
    }
}
