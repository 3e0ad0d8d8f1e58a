//! How little it takes to change the winner, and how far the worst case moves everyone.

use goodhart_plot::plots::Plot;
use goodhart_plot::{Chart, Pick, Table};
use goodhart_ranking::noise::{Mixer, Noise};
use goodhart_ranking::withdrawal::{Entrants, Fewest};
use goodhart_ranking::{Audit, Board, Distance, Figure, Findings, Ranking, Rule, Shaken, Worst};
use goodhart_words::{number, signed};

use super::{Cast, bump, count, names, undefined};
use crate::rank::settings::{Change, Shake};

/// At most about this many of the models below the top are drawn, evenly spaced.
const CROWD: usize = 40;
pub(super) const EXPECTED: &str = " Means are those expected if a random label scores as the task’s worst model does.";

/// The change that moves the ranking that is shown, by the board's own rule.
pub fn natural(audit: &Audit) -> Shake {
    if audit.rule == Rule::Mean { Shake::Noise } else { Shake::Withdraw }
}

/// The view that a page opens on: the board's own rule, unless only another can unseat the same leader.
pub fn opening(audit: &Audit) -> Shake {
    let is_leader = |model: usize| audit.verdict.leader() == Some(model);
    match natural(audit) {
        own if least(audit, own).is_some() => own,
        _ if matches!(&audit.noise.least, Ok(Some(upset)) if is_leader(upset.leader)) => Shake::Noise,
        _ if matches!(&audit.weak.least, Ok(Some(upset)) if is_leader(upset.leader)) => Shake::Weak,
        own => own,
    }
}

/// The least change of one kind that takes first place from the leader, if one was found.
pub fn least(audit: &Audit, shake: Shake) -> Option<Change> {
    Some(match shake {
        Shake::Noise => Change::Noise(audit.noise.least.clone().ok()??.change),
        Shake::Withdraw => Change::Withdraw(audit.withdrawals.clone().ok()?.upset?.change),
        Shake::Weak => Change::Weak(audit.weak.least.clone().ok()??.change),
    })
}

pub fn apply(Findings { scores, audit, .. }: Findings, change: &Change) -> Figure<Shaken> {
    Ok(match change {
        Change::Noise(noise) => Mixer::new(scores)?.apply(noise),
        Change::Withdraw(models) => Entrants::new(scores)?.apply(models),
        Change::Weak(models) => audit.field.as_ref().map_err(|&reason| reason)?.apply(models),
    })
}

/// What a view by another rule says first, if its leader is not the board's.
pub fn other_leader(Findings { board, audit, .. }: Findings, rule: &str, leaders: &[usize]) -> String {
    let ours = audit.verdict.leader().filter(|ours| !leaders.is_empty() && !leaders.contains(ours));
    let told = |ours| format!("By {rule} the leader differs: {}, not {}. ", names(board, leaders), board.name(ours));
    ours.map(told).unwrap_or_default()
}

/// A level of noise as a percentage, to two decimals: `0.61%`.
pub fn level(level: u32) -> String {
    let hundredths = (Noise::share(level) * 1e4).round();
    // Rounding must not say none, or all, of what is not.
    let hundredths = if level == 0 || level == Noise::ALL { hundredths } else { hundredths.clamp(1.0, 9999.0) };
    format!("{}%", number(hundredths / 100.0))
}

/// The least change that takes first place from the leader.
pub fn headline(findings: Findings, shake: Shake) -> String {
    let (rule, ranking) = match shake {
        Shake::Noise => ("mean score", findings.audit.ranking(Rule::Mean).ok().cloned()),
        Shake::Withdraw => ("win rate", findings.audit.ranking(Rule::WinRate).ok().cloned()),
        Shake::Weak => ("the paper’s win rate", findings.audit.field.as_ref().ok().map(|it| it.apply(&[]).before)),
    };
    other_leader(findings, rule, &ranking.unwrap_or_default().leaders()) + &upset(findings, shake)
}

/// A view's [`headline`], after the board's own if that is that nothing moves it.
pub fn headlines(findings: Findings, shake: Shake) -> String {
    let own = natural(findings.audit);
    let unmoved = (own != shake && least(findings.audit, own).is_none()).then(|| upset(findings, own) + " ");
    unmoved.unwrap_or_default() + &headline(findings, shake)
}

fn upset(findings: Findings, shake: Shake) -> String {
    let Findings { board, scores, audit } = findings;
    match shake {
        Shake::Noise => {
            let complete = scores.models().len() - scores.incomplete().len();
            let among = match (audit.rule, complete < scores.models().len()) {
                (_, true) => format!(" by mean score, among the {complete} with every score"),
                (Rule::Mean, _) => String::new(),
                _ => " by mean score".into(),
            };
            match (&audit.noise.least, audit.ranking(Rule::Mean)) {
                (Ok(Some(upset)), _) => format!(
                    "Randomise {} of the answer key on {} of {}, and {} takes first place from {}{among}. \
                     No task’s own ranking changes.",
                    level(upset.change.most()),
                    upset.change.levels().count(),
                    count(scores.tasks().len(), "task"),
                    board.name(upset.usurper),
                    board.name(upset.leader),
                ),
                (Ok(None), Ok(ranking)) => format!(
                    "No label noise can take first place from {}{among}: no other model is better on any task.",
                    names(board, &ranking.leaders()),
                ),
                (&Err(reason), _) | (_, Err(reason)) => undefined("The effect of label noise", reason),
            }
        }
        Shake::Withdraw => match (&audit.withdrawals, audit.ranking(Rule::WinRate)) {
            (Ok(Fewest { upset: Some(upset), .. }), _) => format!(
                "Withdraw {} from lower down, and {} takes first place from {}{}. No score changes.",
                count(upset.change.len(), "model"),
                board.name(upset.usurper),
                board.name(upset.leader),
                if audit.rule == Rule::WinRate { "" } else { " by win rate" },
            ),
            (Ok(Fewest { is_exact, .. }), Ok(ranking)) => format!(
                "No withdrawal of models from lower down {} first place from {}.",
                if *is_exact { "can take" } else { "was found that takes" },
                board.name(ranking.standings[0].model),
            ),
            (&Err(reason), _) | (_, Err(reason)) => undefined("The effect of withdrawals", reason),
        },
        Shake::Weak => match (&audit.weak.least, &audit.field) {
            (Ok(Some(upset)), Ok(field)) => format!(
                "Rank the top {} by win rate, and {} is first. Enter {} from lower down, and {} takes its place. \
                 No score changes.",
                field.top().len(),
                board.name(upset.leader),
                count(upset.change.len(), "model"),
                board.name(upset.usurper),
            ),
            (Ok(None), Ok(field)) => format!(
                "Rank the top {} by win rate, and no choice of models from lower down can take first place from {}.",
                field.top().len(),
                names(board, &field.apply(&[]).before.leaders()),
            ),
            (&Err(reason), _) | (_, &Err(reason)) => undefined("The effect of added models", reason),
        },
    }
}

/// What the worst noise does, and how much of it that takes. `cap` is the most that was allowed.
pub fn worst_noise(worst: &Figure<Worst<Noise>>, cap: Option<u32>) -> String {
    let within = cap.map_or(String::new(), |cap| format!(" within {}", level(cap)));
    worst_case(worst, &format!("noise{within}"), |noise| {
        format!("up to {} noise on {}", level(noise.most()), count(noise.levels().count(), "task"))
    })
}

/// What the worst added models do, and how many that takes.
pub fn worst_weak(worst: &Figure<Worst<Vec<usize>>>) -> String {
    worst_case(worst, "set of added models", |added| count(added.len(), "added model"))
}

fn worst_case<C>(worst: &Figure<Worst<C>>, kind: &str, size: impl Fn(&C) -> String) -> String {
    match worst {
        Err(reason) => undefined("The worst case", *reason),
        Ok(Worst { distance, proven: true, .. }) if distance.tau == 0.0 => {
            format!("No {kind} moves the ranking: proven.")
        }
        Ok(Worst { distance, .. }) if distance.tau == 0.0 => {
            format!("The search found no {kind} that moves the ranking, but has not proven that there is none.")
        }
        Ok(Worst { change, distance, proven }) => format!(
            "The worst {kind} moves the ranking by {}{:.3}, with {}. {}",
            if *proven { "" } else { "at least " },
            distance.tau,
            size(change),
            if *proven { "It is proven: every set was tried." } else { "That is a lower bound, found by search." },
        ),
    }
}

/// The largest move in places, from the share that a distance holds.
pub fn largest_move(shaken: &Shaken, distance: Distance) -> String {
    let places = (2.0 * distance.mrc * (shaken.before.standings.len() - 1) as f64).round() / 2.0;
    format!("{} place{}", number(places), if places == 1.0 { "" } else { "s" })
}

/// Who leads now.
pub fn state(board: &Board, shaken: &Shaken) -> String {
    let (before, after) = (shaken.before.leaders(), shaken.after.leaders());
    let leads = format!("{} {}", names(board, &after), if after.len() == 1 { "is first" } else { "share first place" });
    if before.len() == after.len() && before.iter().all(|model| after.contains(model)) {
        format!("{leads}, as before.")
    } else {
        format!("Now {leads}. It was {}.", names(board, &before))
    }
}

/// The top of the ranking before and after.
pub fn chart(board: &Board, cast: &Cast, shake: Shake, shaken: &Shaken) -> Chart {
    let top = |rule: &str| format!("The top {}, by {rule}", shaken.before.standings.len());
    let (title, figure, before, after) = match shake {
        Shake::Noise => ("Places by mean score".into(), "Mean", "Without noise", "With noise"),
        Shake::Withdraw => (top("win rate"), "Win rate", "With every model", "With fewer models"),
        Shake::Weak => (top("the paper’s win rate"), "Win rate", "Among themselves", "With more models"),
    };
    let (mut plot, models) = bump(board, cast, &[(before, &shaken.before), (after, &shaken.after)], 2);
    let mut landed = vec![0; board.models().len()];
    shaken.after.standings.iter().enumerate().for_each(|(position, line)| landed[line.model] = position);
    let others = shaken.before.standings.iter().enumerate().step_by(plot.positions.div_ceil(CROWD).max(1));
    plot.crowd = others
        .filter(|(_, line)| !models.contains(&line.model))
        .map(|(position, line)| [position, landed[line.model]])
        .collect();
    let cells = |ranking: &Ranking, model| {
        ranking.of(model).into_iter().flat_map(|it| [it.place.to_string(), signed(it.value, 4)])
    };
    let row = |&model: &usize| {
        [board.name(model).into()]
            .into_iter()
            .chain(cells(&shaken.before, model))
            .chain(cells(&shaken.after, model))
            .collect()
    };
    let header = ["Model", "Place before", &format!("{figure} before"), "Place after", &format!("{figure} after")];
    Chart {
        title,
        summary: state(board, shaken) + if shake == Shake::Noise { EXPECTED } else { "" },
        table: Table::new(header).with_rows(models.iter().map(row)),
        picks: models.into_iter().map(|model| Some(Pick::Model(model))).collect(),
        plot: Plot::new(plot),
    }
}
