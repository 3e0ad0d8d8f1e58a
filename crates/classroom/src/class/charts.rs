//! A whole class's results side by side. A row of each table is a student's run.

use goodhart_datasets::family::WIDTHS;
use goodhart_experiments::tune::compare::SIDES;
use goodhart_experiments::tune::design::PerModel;
use goodhart_experiments::tune::report::model_name;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::strips::Strips;
use goodhart_plot::plots::swarm::Swarm;
use goodhart_plot::{Chart, Table};
use goodhart_words::{percent, signed};

#[derive(Debug, Clone, PartialEq)]
pub struct Student<T> {
    pub seed: u32,
    pub figures: T,
}

/// Each student's ranking of the live family, given as places from 0. `side` is 0 before tuning and 1 after.
pub fn rankings(side: usize, different: usize, students: &[Student<PerModel<usize>>]) -> Chart {
    // Letters run from the largest model down, so the order by size reads ABCDEF.
    let models = || (0..WIDTHS.len()).rev();
    let strip = |student: &Student<PerModel<usize>>| {
        let mut order: Vec<_> = models().enumerate().collect();
        order.sort_by_key(|&(_, model)| student.figures[model]);
        order.into_iter().map(|(letter, _)| letter).collect()
    };
    let row = |student: &Student<PerModel<usize>>| {
        [student.seed.to_string()].into_iter().chain(models().map(|it| (student.figures[it] + 1).to_string())).collect()
    };
    let names = ('A'..).zip(models()).map(|(letter, model)| format!("{letter} ({})", model_name(model).to_lowercase()));
    Chart {
        title: format!(
            "{}: {}",
            SIDES[side],
            if different == 1 { "one ranking".into() } else { format!("{different} different rankings") }
        ),
        summary:
            "Each column is one run’s leaderboard, by mean score. A is the largest model, and F the smallest. Tied \
                  models stand in order of size."
                .into(),
        table: Table::new(["Seed".to_owned()].into_iter().chain(names)).with_rows(students.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Strips { depth: WIDTHS.len(), strips: students.iter().map(strip).collect() }),
    }
}

/// Each student has a figure for each of `names`: a tau, or else a share.
pub fn spread(names: &[&'static str], students: &[Student<Vec<Option<f64>>>], are_taus: bool) -> Chart {
    let values = || students.iter().flat_map(|student| student.figures.iter().flatten().copied());
    let (title, axis, scale) = match are_taus {
        true => {
            let lowest = (values().fold(0.0, f64::min) * 5.0).floor() / 5.0;
            ("How well the five tasks agree, run by run", Axis::new("Agreement (mean tau)", lowest, 1.0), 1.0)
        }
        false => ("The class’s scores, run by run", Axis::new("Score (%)", 0.0, 100.0), 100.0),
    };
    let write = |value: f64| if are_taus { signed(value, 3) } else { percent(value) };
    let row = |student: &Student<Vec<Option<f64>>>| {
        [student.seed.to_string()]
            .into_iter()
            .chain(student.figures.iter().map(|it| it.map_or("–".into(), write)))
            .collect()
    };
    let lane = |(place, &name): (usize, &&'static str)| {
        (name, students.iter().map(|student| Some(scale * student.figures.get(place).copied()??)).collect())
    };
    Chart {
        title: title.into(),
        summary: "Each dot is one run. They differ only in their seeds, so their spread is luck alone.".into(),
        table: Table::new(["Seed"].iter().chain(names).copied()).with_rows(students.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Swarm { axis, lanes: names.iter().enumerate().map(lane).collect() }),
    }
}
