//! `#/predict`: a benchmark's score from a few of its items.

use goodhart_charts::Account;
use goodhart_charts::items::predict::{account, name};
use goodhart_formats::link::form::Form;
use goodhart_formats::link::stats::{GAP, PREDICT, predict};
use goodhart_protocol::files::Kind;
use goodhart_protocol::stats::{About, Found};
use goodhart_ranking::items::predict::Method;
use leptos::prelude::*;

use crate::route::Page;
use crate::stats::{Frame, Inquiry, Select, SetPicker, Slider, TaskPicker, fixed};

fn tell(found: &Found, _: &About, form: &Form) -> Option<Account> {
    let Found::Prediction(prediction) = found else { return None };
    Some(account(prediction, Method::ALL[form.number("method") as usize]))
}

#[component]
pub fn Predict(query: String) -> impl IntoView {
    let inquiry = Inquiry::provide(Page::Predict, (PREDICT, &query), |_| Some(Kind::Items), predict);
    let action = Some((Signal::stored("Draw new samples"), Callback::new(move |()| inquiry.advance("seed"))));
    let more = move || {
        view! {
            <p class="prose">
                "Even all the items leave some doubt. "
                <a href=move || inquiry.link_to(Page::Gap, GAP)>"Is the gap between two of these models real?"</a>
            </p>
        }
    };
    view! {
        <Frame tell prose="prose/predict.html" action more>
            <SetPicker label="Results, item by item" />
            <TaskPicker />
            <Select key="method" label="Method" options=fixed("method", &Method::ALL.map(name)) />
            <Slider key="items" label="Items asked" />
        </Frame>
    }
}
