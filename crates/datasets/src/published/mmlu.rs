//! MMLU's headerless CSV (question, four choices, answer letter), with a rewording of each question.

use goodhart_benchmark::Item;

use super::{Input, plain, tidy};
use crate::DataError;

/// Records, from 0, whose rewording is empty, gives the answer away or changes the meaning (model-labelled).
const UNUSABLE: [(&str, &[usize]); 2] = [
    (
        "sociology_test.csv",
        &[
            0, 1, 5, 12, 16, 19, 21, 22, 36, 39, 44, 47, 49, 54, 55, 64, 67, 70, 72, 76, 77, 80, 95, 113, 117, 119,
            120, 123, 124, 128, 142, 155, 176, 184, 190, 195, 199,
        ],
    ),
    (
        "abstract_algebra_test.csv",
        &[
            0, 3, 10, 11, 12, 15, 18, 19, 24, 26, 32, 37, 39, 42, 43, 44, 45, 58, 60, 62, 65, 67, 73, 76, 77, 78, 80,
            81, 83, 84, 86, 91, 92, 94, 96,
        ],
    ),
];

pub(super) fn read(originals: Input, rewordings: Input) -> Result<Vec<Item>, DataError> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(originals.bytes);
    let items = reader.records().enumerate().map(|(index, record)| {
        let record = record.map_err(|error| originals.error(index, error))?;
        item(&record).map_err(|reason| originals.error(index, reason))
    });
    let mut items = items.collect::<Result<Vec<_>, _>>()?;

    let unusable = UNUSABLE.iter().find(|(name, _)| *name == originals.name).map_or(&[][..], |(_, records)| records);
    for (index, text) in rewordings.rewordings(items.len())?.iter().enumerate() {
        if !unusable.contains(&index) {
            items[index].paraphrases.push(tidy(text));
        }
    }
    Ok(items)
}

fn item(record: &csv::StringRecord) -> Result<Item, String> {
    let fields: Vec<_> = record.iter().collect();
    let [question, a, b, c, d, letter] = fields[..] else {
        return Err(format!("there are {} fields instead of 6", fields.len()));
    };
    let answer = match letter.trim() {
        "A" => a,
        "B" => b,
        "C" => c,
        "D" => d,
        other => return Err(format!("the answer is “{other}” instead of A, B, C or D")),
    };
    Ok(Item { choices: [a, b, c, d].map(tidy).into(), ..plain(question, answer) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: &str = "\"Pick one,\nplease\",red,\"green, dark\",blue,grey,B\r\nAnd now?,1,2,3,4,D\r\n";
    const REWORDED: &str = "{\"text\": \"Choose.\"}\n{\"text\": \" Next? \"}\n";

    fn read_text(name: &str, csv: &str, jsonl: &str) -> Result<Vec<Item>, DataError> {
        read(Input { name, bytes: csv.as_bytes() }, Input { name: "b.jsonl", bytes: jsonl.as_bytes() })
    }

    #[test]
    fn the_letter_becomes_the_text_of_its_choice() {
        let items = read_text("a.csv", TWO, REWORDED).unwrap();
        assert_eq!((&*items[0].question, &*items[0].answer), ("Pick one, please", "green, dark"));
        assert_eq!((&*items[1].paraphrases[0], &*items[1].answer), ("Next?", "4"));
    }

    #[test]
    fn a_listed_rewording_is_dropped_and_its_item_kept() {
        let items = read_text("abstract_algebra_test.csv", TWO, REWORDED).unwrap();
        assert_eq!((items[0].paraphrases.len(), items[1].paraphrases.len()), (0, 1));
    }

    #[test]
    fn errors_name_the_file_and_the_record() {
        let unreadable = |text: &str| Err(DataError::Unreadable(text.into()));
        assert_eq!(
            read_text("a.csv", "q,1,2,3,4,A\nq,1", ""),
            unreadable("a.csv, record 2: there are 2 fields instead of 6")
        );
        assert_eq!(
            read_text("a.csv", "q,1,2,3,4,E", ""),
            unreadable("a.csv, record 1: the answer is “E” instead of A, B, C or D")
        );
        assert_eq!(
            read_text("a.csv", TWO, "{\"text\": \"\"}"),
            unreadable("b.jsonl, record 2: there should be 2 rewordings")
        );
    }
}
