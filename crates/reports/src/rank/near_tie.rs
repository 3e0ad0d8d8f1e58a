//! Why a little label noise changes the winner: the gap between two leaders, task by task.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Table, Tone};
use goodhart_ranking::noise::{Mixer, Noise};
use goodhart_ranking::{Findings, Ranking, Shaken};
use goodhart_words::{number, signed, significant};

use super::{Cast, count, shake};

/// More tasks than this have no line each.
const MOST_TASKS: usize = 14;

#[derive(Debug, Clone, PartialEq)]
pub struct NearTie {
    /// The leader, and the model that the least noise puts first: each one's name, and its mean without and with noise.
    pub means: [(String, [String; 2]); 2],
    pub chart: Chart,
    /// What the same noise would do if it fell on every task.
    pub control: String,
}

/// With as many decimals as it takes to see which is larger.
fn told_apart(means: [f64; 2]) -> [String; 2] {
    let finer = (4..9).map(|decimals| means.map(|mean| signed(mean, decimals)));
    [means.map(number)].into_iter().chain(finer).find(|it| it[0] != it[1]).unwrap_or(means.map(number))
}

/// Nothing if no noise can unseat the leader.
pub fn account(findings: Findings, cast: &Cast, noise: &Noise) -> Option<NearTie> {
    let Findings { board, scores, audit } = findings;
    let (upset, mixer) = (audit.noise.least.as_ref().ok()?.as_ref()?, Mixer::new(scores).ok()?);
    let (models, Shaken { before, after, .. }) = ([upset.leader, upset.usurper], mixer.apply(noise));
    let apart = |ranking: &Ranking| Some(told_apart([ranking.of(models[0])?.value, ranking.of(models[1])?.value]));
    let (before, after) = (apart(&before)?, apart(&after)?);
    let mean = |side: usize| (board.name(models[side]).to_owned(), [before[side].clone(), after[side].clone()]);
    let [leader, rival] = models.map(|model| board.name(model));
    let tone =
        |gap: f64| if gap == 0.0 { Tone::Neutral } else { cast.badge(board, models[usize::from(gap < 0.0)]).tone };

    let mut leads = mixer.leads(models)?;
    leads.sort_by(|a, b| b.1.total_cmp(&a.1));
    let shrunk = |&(task, gap): &(usize, f64)| {
        let noisy = if noise.get(task) > 0 { " (noise)" } else { "" };
        (format!("{}{noisy}", board.tasks()[task].name), [gap, gap * (1.0 - Noise::share(noise.get(task)))], false)
    };
    let tasks: Vec<_> = leads.iter().map(shrunk).collect();
    let sum = |name: &str, counts: fn(f64) -> bool| {
        let sums = [0, 1].map(|when| tasks.iter().filter(|it| counts(it.1[0])).map(|it| it.1[when]).sum::<f64>());
        (name.to_owned(), sums, true)
    };
    let sums =
        [sum("All its leads", |it| it > 0.0), sum("All its losses", |it| it < 0.0), sum("What is left", |_| true)];
    let left = sums[2].1[0];
    let rows: Vec<_> = tasks.iter().filter(|_| tasks.len() <= MOST_TASKS).cloned().chain(sums).collect();

    let bar = |(name, [was, now], bold): &(String, [f64; 2], bool)| Bar {
        badge: Badge { bold: *bold, ..Badge::new(name, tone(*now)) },
        from: now.min(0.0),
        to: now.max(0.0),
        dot: None,
        note: if was == now {
            significant(*now, 3)
        } else {
            format!("{} → {}", significant(*was, 3), significant(*now, 3))
        },
    };
    let row = |(name, gaps, _): &(String, [f64; 2], bool)| vec![name.clone(), number(gaps[0]), number(gaps[1])];
    let axis = Axis::around(
        format!("← {rival} is ahead · points · {leader} is ahead →"),
        rows.iter().flat_map(|it| [0.0, it.1[0]]),
    );
    let chart = Chart {
        title: format!("{leader}’s lead over {rival}, task by task"),
        summary: format!("Nobody wins on a random label, so noise shrinks a task’s gap.{}", shake::EXPECTED),
        table: Table::new(["Task", "Lead without noise", "Lead with noise"]).with_rows(rows.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis, bars: rows.iter().map(bar).collect() }),
    };
    let control = format!(
        "We aimed the noise at the {} that {leader} wins. The same {} on every task would shrink both sides alike, and \
         leave it {} ahead in all. So the lesson is how near the tie was, not that noise favours anyone.",
        count(upset.change.levels().count(), "task"),
        shake::level(noise.most()),
        significant(left * (1.0 - Noise::share(noise.most())), 3),
    );
    Some(NearTie { means: [0, 1].map(mean), chart, control })
}

#[cfg(test)]
mod tests {
    use goodhart_ranking::{Audit, Board, Model, Rule, Scores, Selection, Task};

    use super::*;
    use crate::rank::evidence;
    use crate::rank::settings::Shake;

    #[test]
    fn noise_lowers_both_scores_and_shrinks_the_gap_where_it_falls() {
        let rows = [("A", [90.0, 70.0]), ("B", [80.0, 78.0]), ("C", [50.0, 50.0])];
        let models = rows.map(|(name, scores)| Model::new(name, scores.map(Some).into()));
        let board = Board::new(["x", "y"].map(Task::new).into(), models.into()).unwrap();
        let scores = Scores::new(&board, &Selection::default());
        let findings =
            Findings { board: &board, scores: &scores, audit: &Audit::new(&scores, Rule::Mean, &mut |_| {}) };
        let mut noise = Noise::default();
        noise.set(0, Noise::level(0.5));
        let NearTie { means, chart, control } = account(findings, &Cast::default(), &noise).unwrap();
        // Half of A's 90 and B's 80 on x give way to C's 50.
        assert_eq!(means.map(|it| it.1), [["80", "70"], ["79", "71.5"]]);
        assert_eq!(
            [&chart.table.rows[0], &chart.table.rows[4]],
            [&["x (noise)", "10", "5"], &["What is left", "2", "−3"]]
        );
        assert!(control.contains("The same 50% on every task") && control.contains("leave it 1 ahead"), "{control}");

        // Gaps of 10 and −8 have a mean of 1 and an error of 9, and Student's 12.7 at one degree of freedom.
        let figures = Vec::from_iter(evidence::all(findings, Shake::Noise).into_iter().map(|it| it.figure));
        assert_eq!([&figures[0], &figures[2]], ["1 ± 110", "20.01%"]);
    }
}
