//! One task across all the sheets: its metric, its direction, and whether it counts.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Placed;
use crate::found::{Aside, Index, Score, Series, quote, some_of};
use crate::names;
use crate::reading::{Choices, Scale, TaskChoice, TaskReading};

/// Every column is named in a warning, short of a flood.
const MOST_NAMED: usize = 200;

type Test = fn(&Column) -> bool;

/// One sheet's share of a column.
pub struct Part<'a> {
    pub placed: &'a Placed,
    /// The sheet's position among them all.
    pub sheet: usize,
    pub series: &'a Series,
    pub scale: Scale,
}

impl Part<'_> {
    /// By the board's row.
    pub fn scores(&self) -> impl Iterator<Item = (usize, Score)> {
        self.placed.rows.iter().enumerate().filter_map(|(model, &row)| Some((row, self.series.get(model)?)))
    }
}

pub struct Column<'a> {
    pub name: String,
    pub metric: String,
    metrics: Vec<String>,
    pub higher_is_better: bool,
    /// Whether only its name says which way is better.
    guessed: bool,
    pub aside: Option<Aside>,
    /// What the user says that the files hold.
    pub stated_scale: Option<Scale>,
    /// Those with the chosen metric, earliest first.
    pub parts: Vec<Part<'a>>,
    /// Whether some model has only other metrics.
    pub lost: bool,
}

/// The sheets' series by task, in the order first met. Corrections that fit no task go to `misfits`.
pub fn gather<'a>(sheets: &'a [Placed], choices: &Choices, misfits: &mut Vec<String>) -> Vec<Column<'a>> {
    let (mut groups, mut index) = (Vec::<(String, Vec<Part>)>::new(), Index::default());
    for (sheet, placed) in sheets.iter().enumerate() {
        let mut uses = HashMap::new();
        for series in &placed.sheet.series {
            // A heading that comes twice in one table is two tasks.
            let key = series.task.to_lowercase();
            let nth = *uses
                .entry((key.clone(), series.metric.to_lowercase()))
                .and_modify(|count| *count += 1)
                .or_insert(1_usize);
            let (position, new) = index.number(&format!("{nth} {key}"));
            groups.extend(
                new.then(|| {
                    (if nth > 1 { format!("{} #{nth}", series.task) } else { series.task.clone() }, Vec::new())
                }),
            );
            groups[position].1.push(Part { placed, sheet, series, scale: Scale::Other });
        }
    }

    let wished: HashMap<_, Vec<_>> = choices.tasks.iter().fold(HashMap::new(), |mut all, choice| {
        all.entry(choice.name.to_lowercase()).or_default().push(choice);
        all
    });
    let column = |(name, parts): (String, _)| {
        let choice = wished.get(&name.to_lowercase()).into_iter().flatten().fold(TaskChoice::default(), |sum, next| {
            TaskChoice {
                name: String::new(),
                metric: next.metric.clone().or(sum.metric),
                higher_is_better: next.higher_is_better.or(sum.higher_is_better),
                scale: next.scale.or(sum.scale),
                used: next.used.or(sum.used),
            }
        });
        Column::new(name, parts, choice, choices.metric.as_deref(), misfits)
    };
    let columns: Vec<_> = groups.into_iter().map(column).collect();

    let known = || some_of(columns.iter().map(|column| quote(&column.name)), 20);
    let strays = choices
        .tasks
        .iter()
        .filter(|choice| columns.iter().all(|column| column.name.to_lowercase() != choice.name.to_lowercase()));
    misfits.extend(
        strays.map(|choice| format!("There is no task or column {}. The files have {}.", quote(&choice.name), known())),
    );
    let unknown =
        choices.metric.iter().filter(|metric| columns.iter().all(|column| !column.metric.eq_ignore_ascii_case(metric)));
    misfits.extend(unknown.map(|metric| format!("No task has the metric {}.", quote(metric))));
    columns
}

impl<'a> Column<'a> {
    fn new(
        name: String,
        mut parts: Vec<Part<'a>>,
        choice: TaskChoice,
        everywhere: Option<&str>,
        misfits: &mut Vec<String>,
    ) -> Self {
        let first_aside = parts.iter().filter_map(|part| part.series.aside).min();
        parts.retain(|part| part.series.present().next().is_some());
        let counts = parts.iter().any(|part| part.series.aside.is_none());
        parts.retain(|part| !counts || part.series.aside.is_none());

        let (mut metrics, mut index) = (Vec::new(), Index::default());
        for part in parts.iter().filter(|part| !part.series.metric.is_empty()) {
            index.place(&part.series.metric, &mut metrics);
        }
        let find = |wanted: &str| metrics.iter().find(|metric| metric.eq_ignore_ascii_case(wanted));
        if let Some(wanted) = choice.metric.as_ref().filter(|wanted| find(wanted).is_none()) {
            let known = some_of(metrics.iter().map(|metric| quote(metric)), 20);
            misfits.push(format!(
                "{} has no metric {}. It has {}.",
                quote(&name),
                quote(wanted),
                if known.is_empty() { "none" } else { &known }
            ));
        }
        let main = parts.iter().find(|part| part.series.main).map(|part| &part.series.metric);
        let wanted = choice.metric.as_deref().and_then(find).or(everywhere.and_then(find)).or(main);
        let metric =
            wanted.or(metrics.iter().min_by_key(|metric| names::preference(metric))).cloned().unwrap_or_default();

        // A table that names no metric is taken to hold the one that the other files name.
        let rows =
            |parts: &[Part]| parts.iter().flat_map(Part::scores).map(|(row, _)| row).collect::<HashSet<_>>().len();
        let before = if metrics.len() > 1 { rows(&parts) } else { 0 };
        parts.retain(|part| part.series.metric.is_empty() || part.series.metric.eq_ignore_ascii_case(&metric));
        let declared = parts.iter().find_map(|part| part.series.higher_is_better);
        let stated = choice.higher_is_better.or(declared).or(names::stated_direction(&format!("{name} {metric}")));
        let aside = match choice.used {
            Some(false) => Some(Aside::Dropped),
            Some(true) if !parts.is_empty() => None,
            _ => first_aside.filter(|_| !counts).or(parts.is_empty().then_some(Aside::Empty)),
        };
        if choice.used == Some(true) && parts.is_empty() {
            misfits.push(format!("{} cannot be kept, since it is not a column of numbers.", quote(&name)));
        }
        Self {
            higher_is_better: stated.unwrap_or_else(|| {
                !names::counts_down(if metric.is_empty() {
                    &name
                } else {
                    metric.split(',').next().unwrap_or_default()
                })
            }),
            guessed: stated.is_none() && metric.is_empty(),
            lost: before > 0 && rows(&parts) < before,
            stated_scale: choice.scale,
            name,
            metric,
            metrics,
            aside,
            parts,
        }
    }

    pub fn reading(&self, category: Option<&str>, common: Option<Scale>) -> TaskReading {
        let first = self.parts.first().map_or(Scale::Other, |part| part.scale);
        let scored: HashSet<_> = self.parts.iter().flat_map(Part::scores).map(|(row, _)| row).collect();
        TaskReading {
            name: self.name.clone(),
            metric: self.metric.clone(),
            metrics: self.metrics.clone(),
            higher_is_better: self.higher_is_better,
            scale: common.filter(|_| self.parts.iter().any(|part| part.scale != first)).unwrap_or(first),
            scored: scored.len(),
            set_aside: self.aside.map(|aside| aside.reason().into()),
            category: category.map(Into::into),
        }
    }
}

/// Tells of every column that was set aside or turned, or that perhaps should have been.
pub fn warn(columns: &[Column], warnings: &mut Vec<String>) {
    let mut asides = BTreeMap::<_, Vec<_>>::new();
    columns
        .iter()
        .filter_map(|column| Some((column.aside?, quote(&column.name))))
        .for_each(|(aside, name)| asides.entry(aside).or_default().push(name));
    warnings.extend(
        asides
            .into_iter()
            .map(|(aside, names)| format!("Set aside as {}: {}.", aside.reason(), some_of(names, MOST_NAMED))),
    );

    let kinds: [(&str, Test); 4] = [
        ("A repeated heading is kept as a task of its own, and numbered", |it| {
            it.name.rsplit_once(" #").is_some_and(|(start, _)| it.parts.iter().any(|part| part.series.task == start))
        }),
        ("Turned, since lower is better", |it| !it.higher_is_better),
        ("Read as higher is better, though the name may say otherwise", |it| {
            it.higher_is_better && it.guessed && names::may_count_down(&it.name)
        }),
        ("Some models have only other metrics than the one taken, and so a gap", |it| it.lost),
    ];
    for (what, applies) in kinds {
        let named = |column: &Column| {
            if column.metric.is_empty() {
                quote(&column.name)
            } else {
                format!("{} ({})", quote(&column.name), column.metric)
            }
        };
        let names =
            some_of(columns.iter().filter(|column| column.aside.is_none() && applies(column)).map(named), MOST_NAMED);
        warnings.extend((!names.is_empty()).then(|| format!("{what}: {names}.")));
    }
}
