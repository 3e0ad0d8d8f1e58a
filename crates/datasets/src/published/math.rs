//! TAL-SCQ5K's JSON Lines. Only problems that stand without their choices, and have a number for an answer, are used.

use goodhart_benchmark::Item;
use serde::Deserialize;

use super::{Input, mentions, plain};
use crate::DataError;

const NEEDS_MORE: [&str; 10] =
    ["following", "below", "above", "figure", "diagram", "picture", "shown", "table", "graph", "which"];
/// Problems that name these are someone else's to license.
const OTHER_CONTESTS: [&str; 4] = ["AMC", "Kangaroo", "Olympiad", "Examination"];

#[derive(Deserialize)]
struct Record {
    problem: String,
    answer_option_list: Vec<[Choice; 1]>,
    answer_value: String,
}

#[derive(Deserialize)]
struct Choice {
    #[serde(rename = "aoVal")]
    letter: String,
    content: String,
}

pub(super) fn read(file: Input) -> Result<Vec<Item>, DataError> {
    let item = |Record { problem, answer_option_list, answer_value }| {
        let [right] = answer_option_list.iter().find(|[choice]| choice.letter == answer_value)?;
        let content = right.content.replace(['$', '~'], "");
        let number = content.trim().trim_end_matches('.');
        let is_number = number.parse::<f64>().is_ok() && !number.contains(char::is_alphabetic);
        let stands_alone = !mentions(&problem, &NEEDS_MORE) && !mentions(&problem, &OTHER_CONTESTS);
        (is_number && stands_alone).then(|| plain(&problem.replace("$$", "$"), &format!(r"\boxed{{{number}}}")))
    };
    Ok(file.json_lines()?.into_iter().filter_map(item).collect())
}

#[cfg(test)]
mod tests {
    use super::super::input;
    use super::*;

    #[test]
    fn only_a_plain_number_is_kept_and_it_is_boxed() {
        let read_one = |problem: &str, content: &str| {
            let choices =
                [[("A", "1")], [("B", content)]].map(|[(a, b)]| [serde_json::json!({"aoVal": a, "content": b})]);
            let record = serde_json::json!({"problem": problem, "answer_option_list": choices, "answer_value": "B"});
            read(input(&record.to_string())).unwrap()
        };
        assert_eq!(read_one("Halve $$-5$$. ", "$$-2.5$$~. "), [plain("Halve $-5$.", r"\boxed{-2.5}")]);
        assert_eq!(
            [read_one("Halve it.", "$$2$$ days"), read_one("Which is odd?", "3"), read_one("x", "inf")].concat(),
            []
        );
    }
}
