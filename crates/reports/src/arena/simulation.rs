//! A made-up arena with raters who like length, and a provider that publishes its luckiest variant.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Badge;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::{Account, Tone};
use goodhart_ranking::arena::Ratings;
use goodhart_ranking::arena::bias::Bias;
use goodhart_ranking::arena::simulate::{Crowd, SPACING, VARIANT_VOTES};
use goodhart_words::{many, percent};

use super::{order, orders, points};

/// `gains` are for one private variant, two, and so on.
pub fn account(crowd: &Crowd, bias: &Bias, gains: &[[f64; 2]], variants: usize) -> Account {
    let mut truth = bias.plain.clone();
    truth.models.sort_by_key(|it| it.model);
    truth.models.iter_mut().for_each(|it| it.rating = crowd.truth(it.model));
    let right = |ratings: &Ratings| ratings.models.iter().filter(|it| it.rank == it.model + 1).count();
    let [gain, fresh] = gains[variants - 1];
    let verdict = format!(
        "When {} of raters like length, plain ratings put {} of {} in the right place, and controlled ones {}. \
         Publishing the best of {} adds {} points of pure luck.",
        percent(crowd.fans),
        right(&bias.plain),
        many(crowd.models, "model"),
        right(&bias.controlled),
        many(variants, "equal variant"),
        points(gain),
    );
    let columns = [("Truth", order(&truth)), ("Plain", order(&bias.plain)), ("Controlled", order(&bias.controlled))];
    let summary = format!(
        "The models are truly {SPACING} points apart, and how wordy each is was drawn at random. There are {}.",
        many(crowd.votes, "vote"),
    );

    let curve = |name, tone, which: usize| {
        let points = (1..).map(f64::from).zip(gains.iter().map(|gain| (gain[which] * 10.0).round() / 10.0));
        (Badge::new(name, tone), points.collect())
    };
    let most = gains.iter().map(|gain| gain[0]).fold(1.0, f64::max);
    let selection = Curves {
        x: Axis { whole: true, ..Axis::new("Private variants tested", 1.0, gains.len() as f64) },
        y: Axis::new("Points above the truth", -0.1 * most, 1.1 * most),
        curves: vec![
            curve("The published rating", Tone::Series(0), 0),
            curve("The same variant on fresh votes", Tone::Series(1), 1),
            (Badge::new("Your choice", Tone::Neutral), vec![(variants as f64, fresh), (variants as f64, gain)]),
        ],
        joined: true,
    };
    let told = format!("The variants are all equally good, and each gets {VARIANT_VOTES} votes against its equals.");
    let charts = vec![
        orders(&truth, &columns, "Raters who like length", &summary),
        selection.chart("Publishing only the best variant", &told),
    ];
    Account { verdict, charts, panels: Vec::new() }
}
