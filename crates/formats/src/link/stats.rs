//! The settings of `#/arena`, `#/predict`, `#/gap` and `#/ladder`, and the questions that they put.

use goodhart_protocol::stats::{Poll, Question};
use goodhart_ranking::arena::Cluster;
use goodhart_ranking::arena::simulate::{Crowd, MOST_VARIANTS};
use goodhart_ranking::items::predict::{MOST_CHOSEN, Method};
use goodhart_ranking::ladder::Attack;

use super::form::Allowed::{Number, OneOf, Text, Whole};
use super::form::{Field, Form};

const SOURCE: Field = ("source", "published", OneOf(&["published", "builtin"]));
const SEED: Field = ("seed", "1", Whole(0, u32::MAX));
const DATA: Field = ("data", "", Text);

pub const ARENA: &[Field] = &[
    ("mode", "ratings", OneOf(&["ratings", "flip", "bias", "simulate"])),
    SOURCE,
    ("set", "llmfao", Text),
    ("voters", "first", OneOf(&["first", "second"])),
    ("cluster", "none", OneOf(&Cluster::IDS)),
    ("shuffle", "1", Whole(0, u32::MAX)),
    ("removed", "no", OneOf(&["no", "yes"])),
    ("control", "both", OneOf(&["both", "length", "position"])),
    ("fans", "50", Whole(0, 100)),
    ("variants", "10", Whole(1, MOST_VARIANTS as u32)),
    SEED,
    ("second", "", Text),
    DATA,
    ("second-data", "", Text),
];

pub const PREDICT: &[Field] = &[
    SOURCE,
    ("set", "items-mmlu", Text),
    ("task", "", Text),
    ("items", "50", Whole(2, MOST_CHOSEN as u32)),
    ("method", "ridge", OneOf(&Method::IDS)),
    SEED,
    DATA,
];

pub const GAP: &[Field] =
    &[SOURCE, ("set", "items-ifeval", Text), ("task", "", Text), ("a", "", Text), ("b", "", Text), SEED, DATA];

pub const LADDER: &[Field] = &[
    ("items", "1000", Whole(10, 10_000)),
    ("submissions", "1000", Whole(1, 5000)),
    ("step", "0.01", Number(0.001, 0.2)),
    SEED,
];

/// Each of these takes a form with no faults.
pub fn arena(form: &Form) -> Question {
    let cluster = Cluster::ALL[form.number("cluster") as usize];
    let about = match form.get("mode") {
        "simulate" => return Question::Crowd(crowd(form.number("fans") / 100.0, form.number("seed") as u32)),
        "flip" => Poll::Flip(cluster),
        "bias" => Poll::Bias(["position", "length"].map(|only| form.get("control") != only)),
        _ => Poll::Ratings(cluster, form.number("shuffle") as u32),
    };
    Question::Votes { second: form.get("voters") == "second", about }
}

/// The simulation of raters who like length. It has votes enough that luck seldom reorders it.
pub const fn crowd(fans: f64, seed: u32) -> Crowd {
    Crowd { models: 8, votes: 20_000, fans, seed }
}

pub fn predict(form: &Form) -> Question {
    Question::Predict { task: form.get("task").into(), size: form.number("items") as usize }
}

pub fn gap(form: &Form) -> Question {
    Question::Compare { task: form.get("task").into(), models: ["a", "b"].map(|key| form.get(key).into()) }
}

pub fn ladder(form: &Form) -> Question {
    let [items, submissions, seed] = ["items", "submissions", "seed"].map(|key| form.number(key) as u32);
    Question::Ladder(Attack { items, submissions, step: form.number("step"), seed })
}
