//! Lines up two of the visitor's boards.

use goodhart_ranking::harmony::{MOST_MODELS, MOST_TASKS};
use goodhart_ranking::{Board, Model, Task};
use goodhart_words::list;

/// Two boards with invented scores, for a visitor who has none.
pub fn example() -> Option<[Board; 2]> {
    const SCORES: [[[u8; 3]; 5]; 2] = [
        [[61, 34, 70], [48, 52, 66], [66, 41, 58], [52, 55, 73], [57, 29, 77]],
        [[68, 51, 74], [70, 58, 75], [73, 57, 78], [76, 64, 81], [79, 66, 85]],
    ];
    let model =
        |(letter, row): (char, [u8; 3])| Model::new(format!("Model {letter}"), row.map(|it| Some(it.into())).into());
    let board =
        |rows| Board::new(["Reading", "Sums", "Facts"].map(Task::new).into(), ('A'..).zip(rows).map(model).collect());
    Some([board(SCORES[0]).ok()?, board(SCORES[1]).ok()?])
}

/// Both boards with only what they share, in the first's order, and a sentence for each difference.
/// An error is a whole message.
pub fn align(boards: [&Board; 2]) -> Result<([Board; 2], Vec<String>), String> {
    let mut notes = Vec::new();
    let mut share = |noun: &str, names: [Vec<&str>; 2]| {
        for (side, which) in ["before", "after"].into_iter().enumerate() {
            let own: Vec<_> = names[side]
                .iter()
                .filter(|name| !names[1 - side].contains(name))
                .map(|name| format!("“{name}”"))
                .collect();
            if !own.is_empty() {
                notes.push(format!(
                    "{noun} only on the board from {which}: {}.",
                    list(own.iter().map(String::as_str), 6)
                ));
            }
        }
        let places = |(first, name): (usize, &&str)| Some([first, names[1].iter().position(|other| other == name)?]);
        names[0].iter().enumerate().filter_map(places).collect::<Vec<_>>()
    };
    if boards.iter().any(|board| board.models().len() > MOST_MODELS || board.tasks().len() > MOST_TASKS) {
        return Err(format!("A board here can have at most {MOST_MODELS} models and {MOST_TASKS} tasks."));
    }
    let models = share("Models", boards.map(|board| board.models().iter().map(|model| &*model.name).collect()));
    let tasks = share("Tasks", boards.map(|board| board.tasks().iter().map(|task| &*task.name).collect()));
    if models.len() < 3 || tasks.len() < 2 {
        let lack = format!(
            "The boards must share at least 3 models and 2 tasks, and these share {} and {}.",
            models.len(),
            tasks.len()
        );
        return Err([vec![lack], notes].concat().join("\n"));
    }

    let cut = |side: usize| {
        let pick = |cells: &[Option<f64>]| tasks.iter().filter_map(|task| cells.get(task[side]).copied()).collect();
        let rows = models.iter().map(|model| &boards[side].models()[model[side]]);
        let rows = rows.map(|row| Model { errors: pick(&row.errors), ..Model::new(&row.name, pick(&row.scores)) });
        Board::new(tasks.iter().map(|task| boards[side].tasks()[task[side]].clone()).collect(), rows.collect())
            .map_err(|error| error.to_string())
    };
    Ok(([cut(0)?, cut(1)?], notes))
}

#[cfg(test)]
mod tests {
    use goodhart_ranking::Task;

    use super::*;

    /// Each score is the product of its model's and its task's lengths.
    fn board(models: &str, tasks: &str) -> Board {
        let row = |name: &str| {
            Model::new(name, tasks.split(' ').map(|task| Some((name.len() * task.len()) as f64)).collect())
        };
        Board::new(tasks.split(' ').map(Task::new).collect(), models.split(' ').map(row).collect()).unwrap()
    }

    #[test]
    fn boards_are_joined_by_name_and_their_differences_named() {
        let (aligned, notes) = align([&board("a bb ccc d", "x yy"), &board("ccc bb a", "z yy x")]).unwrap();
        assert_eq!(aligned, [(); 2].map(|()| board("a bb ccc", "x yy")));
        assert_eq!(notes, ["Models only on the board from before: “d”.", "Tasks only on the board from after: “z”."]);
        let refusal = align([&board("a b c", "x y"), &board("a b c", "x z")]).unwrap_err();
        assert!(refusal.contains("share 3 and 1") && refusal.contains("before: “y”") && refusal.contains("after: “z”"));
    }
}
