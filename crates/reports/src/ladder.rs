//! The boosting attack on a private test set, with and without the Ladder.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Badge;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::{Account, Chart, Moves, Tone};
use goodhart_ranking::ladder::{Attack, Gain, ROUNDS};
use goodhart_words::{count, number, percent};

pub fn account(attack: &Attack, gains: &[Gain]) -> Account {
    let last = gains.last().copied().unwrap_or_default();
    let verdict = format!(
        "With {} and no knowledge at all, an attacker scores {} on {} if every score is reported, and {} under the \
         Ladder at a step of {}. On new items it scores {}.",
        count(attack.submissions, "submission"),
        percent(last.open),
        count(attack.items, "private two-choice item"),
        percent(last.ladder),
        number(attack.step),
        percent(last.fresh),
    );
    Account { verdict, charts: vec![chart(attack, gains, usize::MAX)], panels: Vec::new() }
}

pub fn moves(attack: &Attack, gains: &[Gain]) -> Moves {
    let last = gains.last().copied().unwrap_or_default();
    let told = [
        format!(
            "Send in coin flips, {}. Most score about 50%, and the luckiest {}.",
            count(attack.submissions, "time"),
            percent(last.luckiest)
        ),
        format!(
            "Keep the lucky ones, and give each question the answer that most of them gave. That scores {}.",
            percent(last.open)
        ),
        format!("Is that skill? On new questions the same method scores {}. It was all leak.", percent(last.fresh)),
        format!(
            "The defence, called the Ladder: the board tells you a new score only if it beats your best by {}. Now the \
             same attack reaches {}.",
            percent(attack.step),
            percent(last.ladder)
        ),
    ];
    Moves {
        situation: format!(
            "A leaderboard keeps {} secret, and tells you only your score. You know none of the answers, but you may \
             enter again and again.",
            count(attack.items, "yes-or-no question")
        ),
        moves: (1..).zip(told).map(|(shown, told)| (told, vec![chart(attack, gains, shown)])).collect(),
    }
}

/// The first so many curves, on axes that hold them all.
fn chart(attack: &Attack, gains: &[Gain], shown: usize) -> Chart {
    let curve = |name, tone, of: fn(&Gain) -> f64| {
        let points = gains.iter().map(|gain| (f64::from(gain.submissions), (1e3 * of(gain)).round() / 10.0));
        (Badge::new(name, tone), points.collect::<Vec<_>>())
    };
    let mut curves = vec![
        curve("The luckiest single guess", Tone::Neutral, |gain| gain.luckiest),
        curve("Every score is reported", Tone::Series(0), |gain| gain.open),
        curve("The attacker’s answers on new items", Tone::Series(2), |gain| gain.fresh),
        curve("The Ladder reports only clear gains", Tone::Series(1), |gain| gain.ladder),
    ];
    let y = Axis::around("Score (%)", curves.iter().flat_map(|it| &it.1).map(|point| point.1));
    curves.truncate(shown);
    let x = Axis { whole: true, ..Axis::new("Submissions", 0.0, attack.submissions.into()) };
    let summary = format!(
        "A simulation, averaged over {ROUNDS} attacks. The attacker submits random answers, keeps those that it hears \
         were lucky, and takes their majority. The Ladder blunts this attack; others still gain against it."
    );
    Curves { x, y, curves, joined: gains.len() > 1 }.chart("The boosting attack", &summary)
}
