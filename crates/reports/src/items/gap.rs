//! Whether the gap between two models is real, and which others cannot be told apart.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Account, Chart, Panel, Table, Tone};
use goodhart_ranking::items::change::Change;
use goodhart_ranking::items::paired::{Comparison, Gap, MOST_GROUPED};
use goodhart_words::{list, many, number, percent, signed, significant, span, thousands};

use super::change;

const MOST_GROUPS: usize = 12;
/// A sample of this size is often said to be enough.
const FEW: f64 = 50.0;

/// Shares are told in per cent and their gaps in points. Any other score keeps its own units.
#[derive(Clone, Copy)]
pub struct Units(pub(super) bool);

impl Units {
    pub const SHARES: Self = Self(true);

    pub fn of(comparison: &Comparison) -> Self {
        Self(comparison.models.iter().all(|model| (0.0..=1.0).contains(&model.1)))
    }

    pub fn score(self, value: f64) -> String {
        if self.0 { percent(value) } else { number(value) }
    }

    pub(super) fn scale(self, gap: f64) -> f64 {
        if self.0 { 100.0 * gap } else { gap }
    }

    pub fn gap(self, gap: f64) -> String {
        if self.0 { signed(100.0 * gap, 1) } else { significant(gap, 3) }
    }

    /// With its unit.
    pub(super) fn points(self, gap: f64) -> String {
        self.gap(gap) + if self.0 { " points" } else { "" }
    }

    pub fn interval(self, gap: &Gap) -> String {
        format!("{} to {}", self.gap(gap.interval[0]), self.gap(gap.interval[1]))
    }
}

/// What the data allows to be said of a gap.
pub fn judgement(gap: &Gap) -> &'static str {
    match (gap.is_clear(), gap.excludes_zero()) {
        (true, _) => "more than luck",
        (_, true) => "borderline",
        _ => "within luck",
    }
}

/// `field` is every model, if there are items.
pub fn account(found: &Change, field: Option<&Comparison>) -> Account {
    let groups = field.filter(|field| field.models.len() > 2).map(|field| groups(field, Units::of(field)));
    Account {
        verdict: change::sentence(found),
        charts: [change::chart(found)].into_iter().chain(power(found, Units(found.are_shares))).collect(),
        panels: [change::changed(found), change::reliability(found), groups].into_iter().flatten().collect(),
    }
}

/// Whether a small sample would have shown the gap. Nothing unless there are more items than that.
pub fn with_few(found: &Change) -> Option<String> {
    let (units, least) = (Units(found.are_shares), found.detectable(FEW));
    let answer = if found.overall.mean.abs() >= least { "Probably" } else { "Probably not" };
    (found.items() as f64 > FEW && found.items_for(1.0).is_some()).then(|| {
        format!(
            "Would {FEW} items have shown the gap? {answer}: so few show one of {}, four times in five, and this one is {}.",
            units.points(least),
            units.gap(found.overall.mean.abs()),
        )
    })
}

fn power(gap: &Change, units: Units) -> Option<Chart> {
    let (needed, items) = (gap.items_for(1.0).map(|_| gap.items_for(gap.overall.mean))?, gap.items() as f64);
    let end = 1.25 * needed.unwrap_or(0.0).clamp(2.0 * items, 20.0 * items);
    let counts = (2..=40).map(|step| (end * f64::from(step) / 40.0).ceil());
    let least: Vec<_> = counts.map(|count| (count, units.scale(gap.detectable(count)))).collect();
    let size = units.scale(gap.overall.mean.abs());
    let takes = needed.map_or("No number of items would show a gap of zero.".into(), |needed| {
        format!("A true gap of this size would take about {}.", many(needed.min(4e9) as usize, "item"))
    });
    let summary = format!(
        "{takes} These {} can show one of {}. “Show” means four times in five.",
        thousands(gap.items() as u32),
        units.points(gap.detectable(items)),
    );
    let curves = Curves {
        x: Axis { whole: true, ..Axis::new("Items", 0.0, end) },
        y: Axis::new("Gap (points)", 0.0, 1.1 * least[0].1.max(size)),
        curves: vec![
            (Badge::new("The least gap that they can show", Tone::Series(1)), least),
            (Badge::new("This gap", Tone::Neutral), vec![(0.0, size), (end, size)]),
        ],
        joined: true,
    };
    Some(curves.chart("How many items would it take?", &summary))
}

fn groups(comparison: &Comparison, units: Units) -> Panel {
    let Comparison { models, groups, tests: [tests, alone, corrected], .. } = comparison;
    let members = |&[first, last]: &[usize; 2]| &models[first..=last];
    let row = |(index, group): (usize, &[usize; 2])| {
        let scores = format!("{} to {}", units.score(models[group[1]].1), units.score(models[group[0]].1));
        let names = list(members(group).iter().map(|it| it.0.as_str()), 6);
        vec![format!("Group {}", index + 1), span(group.map(|place| place + 1)), scores, names]
    };
    let bar = |(index, group): (usize, &[usize; 2])| Bar {
        badge: Badge::new(format!("Group {}", index + 1), if index == 0 { Tone::Series(1) } else { Tone::Neutral }),
        from: group[0] as f64 + 0.6,
        to: group[1] as f64 + 1.4,
        dot: None,
        note: span(group.map(|place| place + 1)),
    };
    let shown = || groups.iter().take(MOST_GROUPS).enumerate();
    let last = shown().map(|(_, group)| group[1]).max().unwrap_or(0);
    let chart = Chart {
        title: "Places that cannot be told apart".into(),
        summary: "No two models in a bar differ by more than luck. The bars overlap, since that is not the same as being equal.".into(),
        table: Table::new(["Group", "Places", "Scores", "Models"]).with_rows(shown().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars {
            axis: Axis { whole: true, ..Axis::new("Place", 0.5, last as f64 + 1.5) },
            bars: shown().map(bar).collect(),
        }),
    };
    let line = |(place, (name, score)): (usize, &(String, f64))| {
        let own = [groups.partition_point(|it| it[1] < place) + 1, groups.partition_point(|it| it[0] <= place)];
        vec![name.clone(), (place + 1).to_string(), units.score(*score), span(own)]
    };
    let top = if models.len() > MOST_GROUPED {
        format!(" among the first {MOST_GROUPED} of {} models", models.len())
    } else {
        String::new()
    };
    let leading = match groups.first().map_or(0, |group| members(group).len()) {
        ..=1 => "The best model stands alone.".into(),
        count => format!("The best {count} models cannot be told apart."),
    };
    Panel {
        heading: "Who cannot be told apart?",
        sentence: format!(
            "{leading} Of {}{top}, {} differ when each is tested alone, and {} after Holm’s correction for testing so many.",
            many(*tests, "pair"),
            thousands(*alone as u32),
            thousands(*corrected as u32),
        ),
        charts: vec![chart],
        table: Table::new(["Model", "Place", "Score", "Groups"])
            .with_rows(models.iter().take(MOST_GROUPED).enumerate().map(line)),
    }
}
