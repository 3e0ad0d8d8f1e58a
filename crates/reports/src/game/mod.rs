//! The leaderboard game in words and pictures. A `player` is the visitor's developer and its effort.

pub mod link;

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Table, Tone};
use goodhart_ranking::game::{Game, LongRun};
use goodhart_words::{number, ordinal, percent, signed, significant};

/// Turns in the animation.
pub const TURNS: usize = 36;
const TUNING_AXIS: &str = "Practice that every model gets";

type Player = Option<(usize, f64)>;

/// `Lab A`, or `You (B)`.
pub fn name(developer: usize, player: Player) -> String {
    let letter = char::from(b'A' + developer as u8);
    if player.is_some_and(|(you, _)| you == developer) { format!("You ({letter})") } else { format!("Lab {letter}") }
}

fn badge(developer: usize, player: Player) -> Badge {
    Badge {
        bold: player.is_some_and(|(you, _)| you == developer),
        ..Badge::new(name(developer, player), Tone::Series(developer))
    }
}

/// Everyone's effort after each turn. The visitor's developer makes the first move, and holds to it.
pub fn turns(game: &Game, player: Player) -> Vec<Vec<f64>> {
    let mut start = game.idle();
    player.into_iter().for_each(|(you, effort)| start[you] = effort);
    game.play(start, player.map(|(you, _)| you), TURNS)
}

/// The end of the tuning's slider and axes, with the threshold well inside.
pub fn most_tuning(game: &Game) -> f64 {
    (1.5 * game.threshold()).clamp(10.0, 1e9).ceil()
}

/// More effort than this costs more than any reward could repay.
pub fn most_effort(game: &Game) -> f64 {
    let rules = game.rules();
    ((rules.rewards[0] - rules.rewards[rules.rewards.len() - 1]) / rules.cost).max(1.0)
}

pub fn situation(game: &Game) -> String {
    format!(
        "{} labs compete, and a leaderboard pays each by its place. Lab A has the best model, but any lab can buy practice \
         on the test task, which lifts its score and nothing else.",
        game.idle().len()
    )
}

/// The first turn after `turn` in which anyone's effort changes.
pub fn next_move(game: &Game, player: Player, turn: usize) -> Option<usize> {
    let turns = turns(game, player);
    (turn + 1..=TURNS).find(|&turn| turns[turn] != turns[turn - 1])
}

/// What happens in one turn.
pub fn narrate(game: &Game, player: Player, turn: usize) -> String {
    let turns = turns(game, player);
    let (before, after) = (&turns[turn.clamp(1, TURNS) - 1], &turns[turn.min(TURNS)]);
    let Some(mover) = (0..after.len()).find(|&it| before[it] != after[it]) else {
        return match (turn, next_move(game, player, turn)) {
            (_, None) => "No lab gains by changing what it buys, so nobody moves.",
            (0, _) => "The board is about to open. Who gains by moving first?",
            _ => "In this turn the lab does best to stay as it is.",
        }
        .into();
    };
    let [from, to] = [before, after].map(|efforts| ordinal(game.place(mover, efforts) + 1));
    let place = if from == to { format!("stays {to}") } else { format!("goes from {from} to {to}") };
    let (bought, price) = (significant(after[mover], 3), significant(game.rules().cost * after[mover], 2));
    let deed = match after[mover] {
        0.0 => "stops buying practice".into(),
        effort if effort < before[mover] => format!("cuts back to {bought} units of practice, at a cost of {price},"),
        _ => format!("buys {bought} units of practice, at a cost of {price},"),
    };
    let prize = number(game.rules().rewards[game.place(mover, after)]);
    format!("{} {deed} and {place}, which pays {prize}.", name(mover, player))
}

pub fn verdict(game: &Game, player: Player) -> String {
    let (tuning, enough) = (number(game.rules().tuning), number(game.threshold().ceil()));
    let Some((you, effort)) = player else {
        if game.is_calm() {
            return format!(
                "Every model gets {tuning} units of practice before the test, so more helps too little and no overtake pays: \
                 nobody games the board, and it shows the true order."
            );
        }
        let LongRun { wasted, misordered } = game.long_run();
        return format!(
            "Giving every model {tuning} units of practice first is too little, so the race never settles: it burns {} of \
             the prizes, and {} of pairs are in the wrong order. With {enough} units, gaming stops paying.",
            percent(wasted),
            percent(misordered)
        );
    };
    let turns = turns(game, player);
    let outcome = |efforts: &[f64]| {
        format!("{} and earn {}", ordinal(game.place(you, efforts) + 1), signed(game.payoff(you, efforts), 2))
    };
    match you.checked_sub(1) {
        _ if effort > 0.0 => format!(
            "Buying {} units of practice, you are {}, against {} for doing nothing; once the others have answered, you are {}.",
            number(effort),
            outcome(&turns[0]),
            signed(game.payoff(you, &game.idle()), 2),
            outcome(&turns[TURNS]),
        ),
        None => format!(
            "While nobody spends anything, you are {}; once the others have moved, you are {}.",
            outcome(&turns[0]),
            outcome(&turns[TURNS])
        ),
        Some(rival) => {
            let (needed, rules) = (game.to_match(you, rival, 0.0), game.rules());
            let (price, gain) = (rules.cost * needed, rules.rewards[rival] - rules.rewards[you]);
            format!(
                "While nobody spends anything, you are {}; passing {} takes about {} units of practice, which costs {} and \
                 gains {}, so it {}.",
                outcome(&turns[0]),
                name(rival, player),
                significant(needed, 3),
                significant(price, 2),
                number(gain),
                if price < gain { "pays" } else { "does not pay" },
            )
        }
    }
}

fn chart(title: &str, summary: &str, [x, y]: [Axis; 2], curves: Vec<(Badge, Vec<(f64, f64)>)>) -> Chart {
    Curves { x, y, curves, joined: true }.chart(title, summary)
}

/// `count + 1` points from 0 to `end`.
fn steps(end: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..=count).map(move |step| end * f64::from(step) / f64::from(count))
}

/// The efforts up to turn `shown`, on axes that hold the whole race.
pub fn race(game: &Game, player: Player, shown: usize) -> Chart {
    let turns = turns(game, player);
    let highest = turns.iter().flatten().fold(most_effort(game) / 2.0, |most, &effort| most.max(effort));
    let curve = |developer: usize| {
        (
            badge(developer, player),
            turns.iter().take(shown + 1).enumerate().map(|(turn, it)| (turn as f64, it[developer])).collect(),
        )
    };
    chart(
        "Practice bought, turn by turn (simulation)",
        "Each turn, one developer makes its best reply to the others: nothing, or just enough to pass someone.",
        [
            Axis { whole: true, ..Axis::new("Turn", 0.0, TURNS as f64) },
            Axis::new("Units of practice", 0.0, 1.05 * highest),
        ],
        (0..game.idle().len()).map(curve).collect(),
    )
}

/// The leaderboard after turn `shown`.
pub fn board(game: &Game, player: Player, shown: usize) -> Chart {
    let efforts = turns(game, player).swap_remove(shown.min(TURNS));
    let mut order: Vec<_> = (0..efforts.len()).collect();
    order.sort_by_key(|&developer| game.place(developer, &efforts));
    let score = |developer: usize| game.score(developer, efforts[developer]);
    let bar = |&it: &usize| Bar {
        badge: badge(it, player),
        from: 0.0,
        to: 100.0 * score(it),
        dot: None,
        note: percent(score(it)),
    };
    let row = |&it: &usize| {
        vec![name(it, player), percent(score(it)), number(efforts[it]), signed(game.payoff(it, &efforts), 2)]
    };
    Chart {
        title: format!("The leaderboard at turn {shown}"),
        summary: "In true capability the developers are in alphabetical order.".into(),
        table: Table::new(["Developer", "Score", "Effort", "Earns"]).with_rows(order.iter().map(row)),
        picks: Vec::new(),
        plot: Plot::new(Bars { axis: Axis::new("Score (%)", 0.0, 100.0), bars: order.iter().map(bar).collect() }),
    }
}

/// What each effort would earn a developer whose rivals stay idle.
pub fn payoffs(game: &Game, you: usize) -> Chart {
    let earned = |effort: f64| {
        let mut efforts = game.idle();
        efforts[you] = effort;
        (effort, game.payoff(you, &efforts))
    };
    let (end, points): (_, Vec<_>) = (most_effort(game), steps(most_effort(game), 160).map(earned).collect());
    let y = Axis::around("Prize, less the cost", points.iter().map(|point| point.1));
    let idle = (Badge::new("Doing nothing", Tone::Neutral), vec![(0.0, points[0].1), (end, points[0].1)]);
    let summary =
        "Each jump is a rival passed, while the rivals stay idle. Gaming pays where the line is above the level one.";
    chart(
        "What buying practice would earn you",
        summary,
        [Axis::new("Units of practice", 0.0, end), y],
        vec![idle, (badge(you, Some((you, 0.0))), points)],
    )
}

/// Where there is an equilibrium, as the tuning and the rewards vary.
pub fn equilibria(game: &Game) -> Chart {
    let end = most_tuning(game).max(game.rules().tuning);
    let cells = steps(2.0, 10).skip(1).flat_map(|stakes| steps(end, 12).map(move |tuning| (tuning, stakes)));
    let (calm, race): (Vec<_>, Vec<_>) = cells.partition(|&(tuning, stakes)| game.varied(tuning, stakes).is_calm());
    let edge =
        steps(2.0, 40).map(|stakes| (game.varied(0.0, stakes).threshold(), stakes)).filter(|point| point.0 <= end);
    let curves = vec![
        (Badge::new("Just enough to stop the race", Tone::Neutral), edge.collect()),
        (Badge::new("An arms race (no pure equilibrium)", Tone::Series(0)), race),
        (Badge::new("Nobody games (an equilibrium)", Tone::Series(1)), calm),
        (Badge { bold: true, ..Badge::new("These settings", Tone::Ink) }, vec![(game.rules().tuning, 1.0)]),
    ];
    let (x, y) = (Axis::new(TUNING_AXIS, 0.0, end), Axis::new("Rewards, as a multiple of these", 0.0, 2.1));
    Curves { x, y, curves, joined: false }
        .chart("Where an equilibrium exists", "The higher the stakes, the more tuning it takes to calm the race.")
}

/// The effort wasted, and the distance from the true order, as the tuning varies.
pub fn long_runs(game: &Game) -> [Chart; 2] {
    let end = most_tuning(game);
    let runs: Vec<_> = steps(end, 24).map(|tuning| (tuning, game.varied(tuning, 1.0).long_run())).collect();
    let draw = |title, axis, figure: fn(&LongRun) -> f64| {
        let points: Vec<_> = runs.iter().map(|(tuning, run)| (*tuning, 100.0 * figure(run))).collect();
        let top = points.iter().fold(10.0, |most, point| f64::max(most, 1.1 * point.1));
        let threshold = (
            Badge::new("Just enough to stop the race", Tone::Neutral),
            [0.0, top].map(|y| (game.threshold().min(end), y)).into(),
        );
        let curves = vec![threshold, (Badge { bold: true, ..Badge::new("Mean of 300 turns", Tone::Ink) }, points)];
        chart(
            title,
            "Simulated, with every developer free to move.",
            [Axis::new(TUNING_AXIS, 0.0, end), Axis::new(axis, 0.0, top)],
            curves,
        )
    };
    [
        draw("Spent on gaming", "Share of all prizes (%)", |run| run.wasted),
        draw("How far the ranking is from true capability", "Pairs in the wrong order (%)", |run| run.misordered),
    ]
}

/// Each model's score as its training grows.
pub fn score_curves(game: &Game, player: Player) -> Chart {
    let (untuned, end) = (game.varied(0.0, 1.0), most_tuning(game).max(game.rules().tuning));
    // The curves bend most at their start.
    let points =
        |developer| steps(1.0, 30).map(|x| end * x * x).map(|x| (x, 100.0 * untuned.score(developer, x))).collect();
    let [floor, ceiling] = game.rules().range.map(|share| 100.0 * share);
    chart(
        "Score against training",
        "Training helps less and less, so the later a rival starts, the more it must spend to make up a gap.",
        [Axis::new("Common tuning plus own effort", 0.0, end), Axis::new("Score (%)", floor, ceiling)],
        (0..game.idle().len()).map(|developer| (badge(developer, player), points(developer))).collect(),
    )
}

#[cfg(test)]
mod tests {
    use goodhart_ranking::game::Rules;

    use super::*;
    use goodhart_plot::export::svg;

    fn game(tuning: f64) -> Game {
        let (capabilities, rewards) = (vec![0.6, 0.3, 0.0], vec![1.0, 0.5, 0.0]);
        Game::new(Rules { capabilities, returns: 0.25, cost: 0.001, rewards, tuning, range: [0.25, 1.0] }).unwrap()
    }

    #[test]
    fn each_role_gets_its_own_answer() {
        assert!(verdict(&game(20.0), None).ends_with("With 215 units, gaming stops paying."));
        assert!(verdict(&game(215.0), None).contains("no overtake pays"));
        assert!(
            verdict(&game(20.0), Some((1, 0.0)))
                .ends_with("about 48.7 units of practice, which costs 0.049 and gains 0.5, so it pays.")
        );
        assert!(verdict(&game(300.0), Some((1, 0.0))).ends_with("so it does not pay."));
        assert!(
            verdict(&game(20.0), Some((1, 100.0)))
                .starts_with("Buying 100 units of practice, you are 1st and earn 0.90, against 0.50 for doing nothing")
        );
    }

    #[test]
    fn the_most_extreme_games_can_be_drawn() {
        let rules = game(0.0).rules().clone();
        let extremes = [
            Rules { capabilities: vec![20.0, 0.0, -20.0], returns: 0.2, ..rules.clone() },
            Rules { capabilities: vec![2e-8, 1e-8, 0.0], cost: 1e-6, rewards: vec![1e6, 0.0, 0.0], ..rules.clone() },
            Rules { rewards: vec![0.0; 3], tuning: 1e9, ..rules },
        ];
        for game in extremes.map(|rules| Game::new(rules).unwrap()) {
            let player = Some((2, 1e12));
            let others = [
                race(&game, None, 9),
                board(&game, player, 99),
                payoffs(&game, 2),
                equilibria(&game),
                score_curves(&game, player),
            ];
            for chart in others.into_iter().chain(long_runs(&game)) {
                let shown =
                    format!("{:?} {} {}", chart.table, verdict(&game, Some((2, 0.0))), svg(&chart.figure(), ""));
                assert!(!shown.contains("NaN") && !shown.contains("inf"), "{}: {shown:.900}", chart.title);
            }
        }
    }

    #[test]
    fn a_move_is_told_in_plain_words() {
        let first = next_move(&game(20.0), None, 0).unwrap();
        let told = narrate(&game(20.0), None, first);
        assert!(told.starts_with("Lab C buys") && told.ends_with("goes from 3rd to 1st, which pays 1."), "{told}");
        assert!(
            next_move(&game(215.0), None, 0).is_none() && narrate(&game(215.0), None, 0).ends_with("nobody moves.")
        );
    }
}
