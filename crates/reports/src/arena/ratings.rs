//! The ratings, who beat whom, and what the order of the votes does to running Elo.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Plot;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::plots::grid::{Cell, Grid};
use goodhart_plot::scene::shorten;
use goodhart_plot::{Account, Chart, Panel, Table};
use goodhart_ranking::arena::elo::{Pass, STEP};
use goodhart_ranking::arena::judge::Second;
use goodhart_ranking::arena::{Cluster, Ratings};
use goodhart_words::{many, number, signed};

use super::{badge, leaders, main_group, orders, points, second, standings};
use crate::verdict;

/// `names` are those of this set of votes and of any second one.
pub fn account(ratings: &Ratings, passes: &[Pass; 2], other: Option<&Second>, names: [&str; 2]) -> Account {
    let shift = |of: fn(&Pass) -> &[f64]| {
        of(&passes[0]).iter().zip(of(&passes[1])).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    };
    let shuffling = format!(
        "Shuffling the votes moves a running Elo by up to {} points, and these ratings by {}.",
        points(shift(Pass::elo)),
        points(shift(|pass| &pass.fitted)),
    );
    let order = Panel {
        heading: "Does the order of the votes matter?",
        sentence: format!(
            "Elo nudges two ratings by up to {STEP} points after each vote, so late votes count for most. Bradley-Terry \
             fits all the votes at once. {shuffling}"
        ),
        charts: vec![running(ratings, &passes[0], "in their own order"), running(ratings, &passes[1], "shuffled")],
        table: Table::default(),
    };
    let [table, meetings] = tables(ratings);
    let second = other.map(|other| second::panel(ratings, other, names));
    Account {
        verdict: format!("{} {shuffling}", sentence(ratings)),
        charts: vec![chart(ratings), shuffled(ratings, passes)],
        panels: second.into_iter().chain([meetings, order, table]).collect(),
    }
}

pub fn chart(ratings: &Ratings) -> Chart {
    leaders(ratings, ratings, "The leaders’ ratings (Bradley-Terry)")
}

pub fn sentence(ratings: &Ratings) -> String {
    let group = main_group(ratings);
    let Some(first) = group.first() else { return String::new() };
    let (verdict, name) = (&ratings.verdict, |position: usize| ratings.models[position].name.as_str());
    let leads = if verdict.leaders.len() > 1 {
        verdict::tie(verdict, name) + " among"
    } else {
        format!("{} leads", first.name)
    };
    let among = if ratings.groups() > 1 { ", the largest group that can be compared," } else { "" };
    format!(
        "On {}, {leads} {}{among} with a rating of {} ± {}{}.",
        many(ratings.votes, "vote"),
        many(group.len(), "model"),
        points(first.rating),
        points(first.margin),
        verdict::sureness(verdict, name, None),
    )
}

/// Every model, and the head-to-head matrix.
pub fn tables(ratings: &Ratings) -> [Panel; 2] {
    let sentence = match ratings.cluster {
        (Cluster::None, _) if ratings.wanted == Cluster::Prompt => {
            "The votes do not repeat several prompts, so the intervals treat each as independent.".into()
        }
        (Cluster::None, _) => {
            "The intervals treat every vote as independent. Where several votes are on the same answers, they are too \
             narrow: cluster them to see by how much."
                .into()
        }
        (Cluster::Pair, count) => {
            format!("The intervals allow for votes’ being alike within each of {}.", many(count, "pair"))
        }
        (Cluster::Prompt, count) => {
            format!("The intervals take the {} for a sample of all that might have been asked.", many(count, "prompt"))
        }
    };
    let all = Panel { heading: "Every model", sentence, table: standings(ratings, usize::MAX), ..Panel::default() };
    let count = ratings.meetings.len();
    let met = ratings.meetings.iter().flatten().filter(|meeting| **meeting != [0; 3]).count() / 2;
    let sentence = format!(
        "Of the {} among the first {count}, {met} met. The ratings join the others through common opponents.",
        many(count * count.saturating_sub(1) / 2, "pair"),
    );
    [all, Panel { heading: "Who beat whom?", sentence, charts: vec![head_to_head(ratings)], ..Panel::default() }]
}

fn head_to_head(ratings: &Ratings) -> Chart {
    let names: Vec<_> = ratings.models.iter().take(ratings.meetings.len()).map(|it| &it.name).collect();
    let cells =
        || names.iter().zip(&ratings.meetings).flat_map(|(a, row)| names.iter().zip(row).map(move |it| (a, it)));
    let net = |&[wins, losses, ties]: &[u32; 3]| {
        (wins + losses + ties > 0).then(|| (f64::from(wins) - f64::from(losses)) / f64::from(wins + losses + ties))
    };
    let rows = cells().map(|(model, (rival, meeting))| {
        let lead = net(meeting).map_or("never met".into(), |net| signed(100.0 * net, 0));
        [model, rival]
            .map(|name| name.to_string())
            .into_iter()
            .chain(meeting.map(|it| it.to_string()))
            .chain([lead])
            .collect()
    });
    let short: Vec<_> = names.iter().map(|name| shorten(name, 150.0)).collect();
    Chart {
        title: "Head to head".into(),
        summary: "The row’s wins less its losses, for each hundred votes between the two. A grey cell had no votes."
            .into(),
        table: Table::new(["Model", "Against", "Wins", "Losses", "Ties", "Net wins in 100"]).with_rows(rows),
        picks: Vec::new(),
        plot: Plot::new(Grid {
            cells: cells().map(|(_, (_, meeting))| Cell { share: net(meeting), ..Cell::default() }).collect(),
            rows: ("Model", short.clone()),
            columns: ("Against", short),
        }),
    }
}

fn shuffled(ratings: &Ratings, [filed, shuffled]: &[Pass; 2]) -> Chart {
    let order = |values: &[f64]| {
        let mut order: Vec<_> = main_group(ratings).iter().map(|it| (it.name.as_str(), values[it.model])).collect();
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        order
    };
    let columns = [
        ("Fitted", order(&filed.fitted)),
        ("Fitted, shuffled", order(&shuffled.fitted)),
        ("Elo", order(filed.elo())),
        ("Elo, shuffled", order(shuffled.elo())),
    ];
    orders(ratings, &columns, "The same votes in another order", "The fitted places stand still. Running Elo’s do not.")
}

fn running(ratings: &Ratings, pass: &Pass, how: &str) -> Chart {
    let curve = |it: &goodhart_ranking::arena::Rated| {
        let points = pass.running.iter().map(|(votes, elo)| (*votes as f64, elo[it.model].round()));
        (badge(ratings, &it.name), points.collect::<Vec<_>>())
    };
    let curves: Vec<_> = main_group(ratings).iter().take(4).map(curve).collect();
    let y = Axis::around("Elo", curves.iter().flat_map(|(_, points)| points).map(|point| point.1));
    let x = Axis { whole: true, ..Axis::new("Votes so far", 0.0, ratings.votes as f64) };
    let summary = format!("Every model starts at {}.", number(goodhart_ranking::arena::CENTRE));
    Curves { x, y, curves, joined: true }.chart(&format!("Running Elo, with the votes {how}"), &summary)
}
