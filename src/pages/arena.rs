//! `#/arena`: ratings from votes, how few decide first place, and what biases them.

use goodhart_charts::Account;
use goodhart_charts::arena::{bias, flip, ratings, simulation};
use goodhart_formats::link::form::Form;
use goodhart_formats::link::stats::{ARENA, arena};
use goodhart_protocol::files::Kind;
use goodhart_protocol::stats::{About, Found};
use leptos::prelude::*;

use crate::components::Tabs;
use crate::route::Page;
use crate::stats::{Action, Deciders, Frame, Inquiry, ReportButton, Select, SetPicker, Slider, fixed};

const MODES: [(&str, &str); 4] = [
    ("ratings", "Ratings"),
    ("flip", "How few votes?"),
    ("bias", "Length and position"),
    ("simulate", "Simulate bias and selection"),
];

fn tell(found: &Found, about: &About, form: &Form) -> Option<Account> {
    Some(match found {
        Found::Ratings(rated, passes, second) => {
            let names = [about.chosen, 1 - about.chosen].map(|set| about.names.get(set).map_or("", String::as_str));
            ratings::account(rated, passes, second.as_ref(), names)
        }
        Found::Flip(rated, found) => flip::account(rated, found, form.get("removed") == "yes"),
        Found::Bias(found) => bias::account(found),
        Found::Crowd(crowd, found, gains) => simulation::account(crowd, found, gains, form.number("variants") as usize),
        _ => return None,
    })
}

#[component]
pub fn Arena(query: String) -> impl IntoView {
    let kind = |form: &Form| (form.get("mode") != "simulate").then_some(Kind::Votes);
    let inquiry = Inquiry::provide(Page::Arena, (ARENA, &query), kind, arena);
    let mode = untrack(|| inquiry.text("mode"));
    let tabs = move || {
        let tab = |(id, name)| {
            let query = inquiry.form.get().with("mode", id).write();
            (format!("{}?{query}", Page::Arena.href()), name, id == inquiry.text("mode"))
        };
        view! { <Tabs tabs=MODES.map(tab).into() /> }
    };
    let is_removed = move || inquiry.text("removed") == "yes";
    let seeded = |label, key| (Signal::stored(label), Callback::new(move |()| inquiry.advance(key)));
    let action: Option<Action> = match mode.as_str() {
        "bias" => None,
        "simulate" => Some(seeded("Draw another arena", "seed")),
        "flip" => Some((
            Signal::derive(move || if is_removed() { "Put the votes back" } else { "Remove them and refit" }),
            Callback::new(move |()| inquiry.set("removed", if is_removed() { "no" } else { "yes" })),
        )),
        _ => Some(seeded("Shuffle the votes", "shuffle")),
    };

    let names = Memo::new(move |_| inquiry.answer().map(|answer| answer.about.names.clone()).unwrap_or_default());
    let voters = Signal::derive(move || ["first", "second"].map(String::from).into_iter().zip(names.get()).collect());
    let controls = move || {
        if mode == "simulate" {
            return view! {
                <Slider key="fans" label="Raters who like long answers (%)" />
                <Slider key="variants" label="Private variants tested" />
            }
            .into_any();
        }
        let (key, label, options) = match mode.as_str() {
            "bias" => ("control", "Control for", ["Length and position", "Length", "Position"]),
            _ => ("cluster", "Intervals", ["Every vote is independent", "Clustered by pair", "Clustered by prompt"]),
        };
        view! {
            <SetPicker label="Votes" />
            <Show when=move || { names.read().len() > 1 }>
                <Select key="voters" label="Cast by" options=voters />
            </Show>
            <Select key label options=fixed(key, &options) />
        }
        .into_any()
    };
    let more = move || {
        view! {
            <Deciders />
            <Show when=move || inquiry.kind.is_some() && inquiry.answer().is_some_and(|it| it.found.is_ok())>
                <ReportButton />
            </Show>
        }
    };
    view! {
        <Frame tell prose="prose/arena.html" action tabs=move || tabs more>
            {controls()}
        </Frame>
    }
}
