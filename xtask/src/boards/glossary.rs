//! What the tasks of the built-in boards measure. Model-written.

use goodhart_ranking::Task;

/// Nothing for a task whose name says it all, such as an MMLU subject.
pub fn meaning(task: &Task) -> String {
    // The longest name that fits, so that "MMLU-Pro" is not taken for "MMLU".
    let entries = include_str!("glossary.tsv").lines().filter_map(|line| line.split_once('\t'));
    let fitting = entries.filter(|(name, _)| task.name.to_lowercase().starts_with(&name.to_lowercase()));
    fitting.max_by_key(|(name, _)| name.len()).map(|(_, meaning)| meaning.into()).unwrap_or_default()
}
