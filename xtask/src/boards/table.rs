//! Reads the package's tab-separated tables, each of which is laid out its own way.

use anyhow::{Context, Result};
use goodhart_ranking::{Board, Model, Task};

/// HELM Classic's tables give no directions. These are the metrics that its schema counts down.
const LOWER_IS_BETTER: [&str; 5] =
    ["ECE", "Representation", "Stereotypes", "Toxic fraction", "Denoised inference time"];
const CLASS_GROUPS: usize = 20;

#[derive(Debug, Clone, Copy)]
pub enum Layout {
    /// The column of the name, the first column of scores, and how many columns follow the last.
    Plain { name: usize, first: usize, after: usize },
    /// The name, a summary that follows from the rest, and then `Task - Metric`.
    Helm,
    /// MNLI's two test sets make one task.
    Glue,
    /// Fractions, under the harness's own names.
    Mmlu,
    /// The header has no cell above the names.
    Vtab,
    /// 1,000 classes, to be grouped as Zhang and Hardt grouped them.
    ImageNet,
}

struct Column {
    task: Task,
    scores: Vec<Option<f64>>,
}

pub fn read(text: &str, layout: Layout) -> Result<Board> {
    let text = if matches!(layout, Layout::Vtab) { format!("Model\t{text}") } else { text.into() };
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').trim(csv::Trim::All).from_reader(text.as_bytes());
    let header = reader.headers()?.clone();
    let rows: Vec<_> = reader.records().collect::<Result<_, _>>()?;
    let (name, first, after) = match layout {
        Layout::Plain { name, first, after } => (name, first, after),
        Layout::Helm | Layout::Vtab => (0, 2, 0),
        Layout::Glue => (2, 5, 1),
        Layout::Mmlu => (1, 4, 0),
        Layout::ImageNet => (0, 8, 0),
    };
    let column = |index: usize| {
        let cells = rows.iter().map(|row| score(&row[index]).with_context(|| format!("in the row of {}", &row[name])));
        Ok(Column { task: task(&header[index], layout), scores: cells.collect::<Result<_>>()? })
    };
    let mut columns: Vec<_> = (first..header.len() - after).map(column).collect::<Result<_>>()?;
    columns.retain(|column| column.scores.iter().any(Option::is_some));
    match layout {
        Layout::Glue => {
            let halves: Vec<_> = columns.extract_if(.., |column| column.task.name.starts_with("MNLI")).collect();
            columns.push(average("MNLI".into(), &halves.iter().collect::<Vec<_>>()));
        }
        Layout::ImageNet => {
            let classes: Vec<_> = numpy_permutation(columns.len()).into_iter().map(|class| &columns[class]).collect();
            let groups = (1..).zip(classes.chunks(classes.len() / CLASS_GROUPS));
            columns = groups.map(|(number, group)| average(format!("Class group {number}"), group)).collect();
        }
        _ => {}
    }

    let factor = if matches!(layout, Layout::Mmlu) { 100.0 } else { 1.0 };
    let model = |(index, row): (usize, &csv::StringRecord)| {
        // Rounding keeps equal averages equal.
        let scores = columns.iter().map(|column| Some((column.scores[index]? * factor * 1e10).round() / 1e10));
        Model::new(model_name(&row[name], layout), scores.collect())
    };
    Ok(Board::new(distinct(&columns), rows.iter().enumerate().map(model).collect())?)
}

/// A dash is a gap, and a cell of two metrics, `94.2/92.3`, is their mean.
fn score(cell: &str) -> Result<Option<f64>> {
    if cell == "-" || cell.is_empty() {
        return Ok(None);
    }
    let parts: Vec<f64> = cell.split('/').map(str::parse).collect::<Result<_, _>>()?;
    Ok(Some(parts.iter().sum::<f64>() / parts.len() as f64))
}

fn task(heading: &str, layout: Layout) -> Task {
    match layout {
        Layout::Helm => {
            let (name, metric) = heading.split_once(" - ").unwrap_or((heading, ""));
            let lower = metric.contains('↓') || LOWER_IS_BETTER.iter().any(|start| metric.starts_with(start));
            let metric = metric.split(['↑', '↓']).next().unwrap_or_default().trim();
            Task { name: name.into(), metric: metric.into(), higher_is_better: !lower }
        }
        Layout::Mmlu => {
            let subject = heading.trim_start_matches("harness|hendrycksTest-").trim_end_matches("|5");
            Task::new(subject.replace('_', " "))
        }
        _ => Task::new(heading.split(" Average (").next().unwrap_or_default()),
    }
}

fn model_name(cell: &str, layout: Layout) -> String {
    match layout {
        Layout::Mmlu => cell.trim_start_matches("details_").replacen("__", "/", 1),
        Layout::ImageNet => cell.replace("_Weights.", " "),
        _ => cell.into(),
    }
}

/// A scenario that is scored in several ways takes each metric into its name.
fn distinct(columns: &[Column]) -> Vec<Task> {
    let named = |Column { task, .. }: &Column| {
        let repeated = columns.iter().filter(|other| other.task.name == task.name).count() > 1;
        let name = if repeated { format!("{}: {}", task.name, task.metric) } else { task.name.clone() };
        Task { name, ..task.clone() }
    };
    columns.iter().map(named).collect()
}

fn average(name: String, parts: &[&Column]) -> Column {
    let mean = |row| Some(parts.iter().map(|part| part.scores[row]).sum::<Option<f64>>()? / parts.len() as f64);
    Column { task: Task::new(name), scores: (0..parts[0].scores.len()).map(mean).collect() }
}

/// What `numpy.random.permutation` gives after `seed(0)`: Fisher-Yates, drawing by mask and rejection.
fn numpy_permutation(length: usize) -> Vec<usize> {
    let (mut random, mut order) = (rand_mt::Mt::new(0), (0..length).collect::<Vec<_>>());
    for last in (1..length).rev() {
        let mask = (last + 1).next_power_of_two() - 1;
        let pick = std::iter::repeat_with(|| random.next_u32() as usize & mask).find(|&pick| pick <= last);
        order.swap(last, pick.unwrap_or(last));
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_win_rate_is_set_aside_and_a_dash_is_a_gap() {
        let text = "Model\tMean win rate\tA - EM\tB - F1\tB - Loss ↓ [ sort ]\tC - EM\nx\t0.9\t0.5\t1\t-\t-\ny\t0\t0\t0\t2\t-\n";
        let board = read(text, Layout::Helm).unwrap();
        let tasks: Vec<_> = board.tasks().iter().map(|task| (task.name.as_str(), task.higher_is_better)).collect();
        assert_eq!(tasks, [("A", true), ("B: F1", true), ("B: Loss", false)]);
        assert_eq!(board.models()[0], Model::new("x", vec![Some(0.5), Some(1.0), None]));
    }

    #[test]
    fn the_shuffle_is_numpys() {
        assert_eq!(numpy_permutation(10), [2, 8, 4, 9, 1, 6, 7, 3, 0, 5]);
    }
}
