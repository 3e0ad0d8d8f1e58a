//! `#/gap`: two models compared item by item.

use goodhart_charts::Account;
use goodhart_charts::items::gap::{Units, account};
use goodhart_formats::link::form::Form;
use goodhart_formats::link::stats::{GAP, PREDICT, gap};
use goodhart_protocol::files::Kind;
use goodhart_protocol::stats::{About, Found};
use leptos::prelude::*;

use crate::route::Page;
use crate::stats::{Frame, Inquiry, Select, SetPicker, TaskPicker};

const KEYS: [&str; 2] = ["a", "b"];

fn tell(found: &Found, _: &About, _: &Form) -> Option<Account> {
    if let Found::Comparison(comparison) = found { Some(account(comparison)) } else { None }
}

#[component]
pub fn Gap(query: String) -> impl IntoView {
    let inquiry = Inquiry::provide(Page::Gap, (GAP, &query), |_| Some(Kind::Items), gap);
    // Each model as an option, and the two that are shown.
    let shown = Memo::new(move |_| {
        let answer = inquiry.answer()?;
        let Ok(Found::Comparison(it)) = &answer.found else { return None };
        let units = Units::of(it);
        let option = |(name, score): &(String, f64)| (name.clone(), format!("{}: {name}", units.score(*score)));
        Some((it.models.iter().map(option).collect::<Vec<_>>(), it.pair.map(|place| it.models[place].0.clone())))
    });
    let pair = move || shown.get().map(|it| it.1).unwrap_or_default();
    let compare = move |names: [String; 2]| {
        inquiry.change(&|form| KEYS.iter().zip(&names).for_each(|(key, name)| form.set(key, name)))
    };
    let picker = move |side: usize, label| {
        let on_choice = Callback::new(move |name: String| {
            let mut names = pair();
            // Choosing the other one swaps them.
            if names[1 - side] == name {
                names.reverse()
            } else {
                names[side] = name
            }
            compare(names);
        });
        let options = Signal::derive(move || shown.get().map(|it| it.0).unwrap_or_default());
        view! { <Select key=KEYS[side] label options chosen=Signal::derive(move || pair()[side].clone()) on_choice /> }
    };
    let next = move |()| {
        let Some((options, [first, second])) = shown.get() else { return };
        let onward = options.iter().cycle().skip_while(|it| it.0 != second).skip(1).find(|it| it.0 != first);
        compare([first.clone(), onward.map_or(second.clone(), |it| it.0.clone())]);
    };
    let more = move || {
        view! {
            <p class="prose">
                "Could fewer items have done? "
                <a href=move || inquiry.link_to(Page::Predict, PREDICT)>"Try predicting these scores from 50."</a>
            </p>
        }
    };
    view! {
        <Frame
            tell
            prose="prose/gap.html"
            action=Some((Signal::stored("Try the next rival"), Callback::new(next)))
            more
        >
            <SetPicker label="Results, item by item" />
            <TaskPicker />
            {picker(0, "This model")}
            {picker(1, "Against")}
        </Frame>
    }
}
