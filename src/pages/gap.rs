//! `#/gap`: two models compared item by item.

use goodhart_documents::record::Kind;
use goodhart_link::{Form, Key};
use goodhart_plot::Account;
use goodhart_reports::items::gap::{Units, account};
use goodhart_reports::stats::link::{self, GAP, PREDICT, gap};
use goodhart_reports::stats::{About, Found};
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::Select;
use crate::ui::stats::{Frame, Inquiry, SetPicker, TaskPicker};

const KEYS: [Key; 2] = [link::A, link::B];

fn tell(found: &Found, _: &About, _: &Form) -> Option<Account> {
    if let Found::Comparison(comparison) = found { Some(account(comparison)) } else { None }
}

pub fn page(query: String) -> impl IntoView {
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
        inquiry.change(&|form| KEYS.iter().zip(&names).for_each(|(&key, name)| form.set(key, name)))
    };
    let picker = move |side: usize| {
        let set = Callback::new(move |name: String| {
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
        view! { <Select key=KEYS[side] options chosen=Signal::derive(move || pair()[side].clone()) set /> }
    };
    let next = move |()| {
        let Some((options, [first, second])) = shown.get() else { return };
        let next = options.iter().cycle().skip_while(|it| it.0 != second).skip(1).find(|it| it.0 != first);
        compare([first.clone(), next.map_or(second.clone(), |it| it.0.clone())]);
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
            {picker(0)}
            {picker(1)}
        </Frame>
    }
}
