//! Small boards for the tests.

use goodhart_ranking::{Audit, Board, Model, Rule, Scores, Selection, Task};

/// A gap.
pub const NA: f64 = f64::NAN;

/// Rows are named `m0`, `m1`… and columns `t0`, `t1`… Those in `lower` count down.
#[expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]
pub fn board(rows: &[impl AsRef<[f64]>], lower: &[usize]) -> Board {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    let tasks =
        (0..width).map(|task| Task { higher_is_better: !lower.contains(&task), ..Task::new(format!("t{task}")) });
    let scores = |row: &[f64]| row.iter().map(|&score| (!score.is_nan()).then_some(score)).collect();
    let models = rows.iter().enumerate().map(|(index, row)| Model::new(format!("m{index}"), scores(row.as_ref())));
    Board::new(tasks.collect(), models.collect()).unwrap()
}

pub fn scores(board: &Board) -> Scores {
    Scores::new(board, &Selection::default())
}

pub fn audit(board: &Board) -> Audit {
    let scores = scores(board);
    Audit::new(&scores, Rule::default_for(&scores), &mut |_| {})
}
