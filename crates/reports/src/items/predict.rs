//! How well a few items predict the whole score, for models like those already seen and for better ones.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Badge;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::{Account, Chart, Moves, Panel, Table, Tone};
use goodhart_ranking::items::predict::{Errors, Method, Prediction};
use goodhart_words::{many, percent, signed, thousands};

const SPLITS: [&str; 2] = ["Models like those already seen", "Models better than any seen"];

pub const fn name(method: Method) -> &'static str {
    match method {
        Method::Random => "The plain average",
        Method::Ridge => "Learning from earlier models (ridge)",
        Method::Aipw => "The average, corrected (AIPW)",
        Method::Anchors => "Asking typical items (anchor points)",
        Method::Irt => "Rating each item’s difficulty (IRT)",
    }
}

fn in_sentence(method: Method) -> String {
    let (first, rest) = name(method).split_at(1);
    first.to_lowercase() + rest
}

fn badge(method: Method) -> Badge {
    Badge::new(name(method), Tone::Series([1, 0, 2, 3, 4][method as usize]))
}

fn points(gap: f64) -> String {
    signed(100.0 * gap, 1)
}

pub fn account(prediction: &Prediction, method: Method) -> Account {
    let Prediction { models, items, sizes, asked, samples, splits } = prediction;
    let gap = |split: usize, method: Method| splits[split].gaps[*asked][method as usize];
    let opening = format!("From {} of {}", sizes[*asked], many(items[0], "item"));
    let [alike, better] = [0, 1].map(|split| points(gap(split, method)));
    let verdict = match method {
        Method::Random => format!(
            "{opening}, the plain average misses a model’s score by {alike} points on average, and that of a model \
             better than any seen by {better}."
        ),
        _ => format!(
            "{opening}, {} misses a familiar model’s score by {alike} points, where the plain average misses by {}. For \
             models better than any seen it misses by {better}, against {}.",
            in_sentence(method),
            points(gap(0, Method::Random)),
            points(gap(1, Method::Random)),
        ),
    };
    let cell = |split: usize, miss: f64| match gap(split, Method::Random) {
        plain if plain > 0.0 && miss != plain => {
            let change = (100.0 * (miss / plain - 1.0)).round();
            format!("{} ({}{}%)", points(miss), if change > 0.0 { "+" } else { "" }, signed(change, 0))
        }
        _ => points(miss),
    };
    let row = |method: Method| vec![name(method).into(), cell(0, gap(0, method)), cell(1, gap(1, method))];
    let blind = vec!["No items: the known models’ mean".into(), cell(0, splits[0].blind), cell(1, splits[1].blind)];
    let left_out = match models[1] - models[0] {
        0 => String::new(),
        count => format!(" Left out for scoring nothing or lacking many items: {}.", many(count, "model")),
    };
    let sizes = Panel {
        heading: "How many items does it take?",
        sentence: format!(
            "Each point is the mean of {samples} samples. The {} share {} of {}.{left_out} The table has each miss from \
             {} items, and how it compares with the plain average’s.",
            many(models[0], "model"),
            thousands(items[0] as u32),
            many(items[1], "item"),
            sizes[*asked],
        ),
        charts: [0, 1].map(|split| by_size(prediction, split)).into(),
        table: Table::new(["Points missed by", SPLITS[0], SPLITS[1]])
            .with_rows(Method::ALL.map(row).into_iter().chain([blind])),
    };
    let charts = [0, 1].map(|split| against_truth(&splits[split], *asked, method, SPLITS[split])).into();
    Account { verdict, charts, panels: vec![sizes] }
}

pub fn moves(prediction: &Prediction, method: Method) -> Moves {
    let Prediction { models, items, sizes, asked, splits, .. } = prediction;
    let miss = |split: usize, method: Method| points(splits[split].gaps[*asked][method as usize]);
    let chart = |split: usize, method| against_truth(&splits[split], *asked, method, SPLITS[split]);
    let plain = format!(
        "Ask {} at random, and take the plain average. It misses the full score by {} points, on average.",
        sizes[*asked],
        miss(0, Method::Random)
    );
    let clever = format!(
        "Now also use how earlier models did on every item, by {}. The miss is {} points.",
        in_sentence(method),
        miss(0, method)
    );
    let better = format!(
        "But the model worth testing is better than any before it. There the miss is {} points, and the plain average’s {}.",
        miss(1, method),
        miss(1, Method::Random)
    );
    let clever = (method != Method::Random).then(|| (clever, vec![chart(0, method)]));
    let last = (better, vec![chart(0, method), chart(1, method)]);
    Moves {
        situation: format!(
            "This benchmark has {}, and you can afford to ask a new model only {}. You have the full results of some of \
             its {} to learn from.",
            many(items[0], "item"),
            sizes[*asked],
            many(models[0], "model")
        ),
        moves: [(plain, vec![chart(0, Method::Random)])].into_iter().chain(clever).chain([last]).collect(),
    }
}

fn against_truth(errors: &Errors, asked: usize, method: Method, title: &str) -> Chart {
    let methods: Vec<_> = [Method::Random].into_iter().chain((method != Method::Random).then_some(method)).collect();
    let guesses = |method: Method| errors.targets.iter().zip(&errors.predicted[asked][method as usize]);
    let dots =
        |&method: &Method| (badge(method), guesses(method).map(|(it, guess)| (100.0 * it.1, 100.0 * guess)).collect());
    let mut curves: Vec<(_, Vec<_>)> = methods.iter().map(dots).collect();
    let x = Axis::around("True score (%)", errors.targets.iter().map(|it| 100.0 * it.1));
    let heights = curves.iter().flat_map(|it| &it.1).map(|point| point.1);
    let y = Axis::around("Predicted (%)", heights.chain([x.start, x.end]));
    let ends = [x.start, x.end];
    curves.insert(0, (Badge::new("A perfect prediction", Tone::Neutral), ends.map(|end| (end, end)).into()));

    let line = ends.map(|end| vec!["–".into(), "Perfect".into(), percent(end / 100.0), percent(end / 100.0)]);
    let rows = methods.iter().flat_map(|&method| {
        guesses(method).map(move |((model, truth), guess)| {
            vec![model.clone(), name(method).into(), percent(*truth), percent(*guess)]
        })
    });
    let summary = format!(
        "The first sample: {}, predicted from {}. Below the line a model is underrated.",
        many(errors.targets.len(), "new model"),
        many(errors.known, "known one"),
    );
    let table = Table::new(["Model", "Method", "True", "Predicted"]).with_rows(line.into_iter().chain(rows));
    Chart { table, ..Curves { x, y, curves, joined: false }.chart(title, &summary) }
}

fn by_size(Prediction { sizes, splits, .. }: &Prediction, split: usize) -> Chart {
    let curve = |method: Method| {
        let gaps = splits[split].gaps.iter().map(|gaps| (1e4 * gaps[method as usize]).round() / 100.0);
        (badge(method), sizes.iter().map(|&size| size as f64).zip(gaps).collect())
    };
    // Both charts have the same scale.
    let most =
        splits.iter().flat_map(|errors| errors.gaps.iter().flatten()).fold(0.01, |most: f64, &gap| most.max(gap));
    let curves = Curves {
        x: Axis { whole: true, ..Axis::new("Items asked", 0.0, sizes.last().map_or(1.0, |&size| size as f64)) },
        y: Axis::new("Mean miss (points)", 0.0, 105.0 * most),
        curves: Method::ALL.map(curve).into(),
        joined: sizes.len() > 1,
    };
    let summary = [
        "A random quarter of the models is predicted from the rest.",
        "The best 30% are predicted from the weaker half.",
    ];
    curves.chart(SPLITS[split], summary[split])
}
