//! The boosting attack on a private test set, with and without the Ladder.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Badge;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::{Account, Tone};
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
    let curve = |name, tone, of: fn(&Gain) -> f64| {
        let points = gains.iter().map(|gain| (f64::from(gain.submissions), (1e3 * of(gain)).round() / 10.0));
        (Badge::new(name, tone), points.collect::<Vec<_>>())
    };
    let curves = vec![
        curve("Every score is reported", Tone::Series(0), |gain| gain.open),
        curve("The Ladder reports only clear gains", Tone::Series(1), |gain| gain.ladder),
        curve("The luckiest single guess", Tone::Neutral, |gain| gain.luckiest),
        curve("The attacker’s answers on new items", Tone::Series(2), |gain| gain.fresh),
    ];
    let chart = Curves {
        x: Axis { whole: true, ..Axis::new("Submissions", 0.0, attack.submissions.into()) },
        y: Axis::around("Score (%)", curves.iter().flat_map(|it| &it.1).map(|point| point.1)),
        joined: gains.len() > 1,
        curves,
    };
    let summary = format!(
        "A simulation, averaged over {ROUNDS} attacks. The attacker submits random answers, keeps those that it hears \
         were lucky, and takes their majority. The Ladder blunts this attack; others still gain against it."
    );
    Account { verdict, charts: vec![chart.chart("The boosting attack", &summary)], panels: Vec::new() }
}
