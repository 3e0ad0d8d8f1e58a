//! `#/predict`: a benchmark's score from a few of its items.

use goodhart_documents::record::Kind;
use goodhart_link::Form;
use goodhart_plot::{Account, Moves};
use goodhart_ranking::items::predict::Method;
use goodhart_reports::items::predict::{self, account, name};
use goodhart_reports::stats::link::{self, GAP, PREDICT, predict};
use goodhart_reports::stats::{About, Found};
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::named;
use crate::ui::stats::{Choice, Frame, Inquiry, SetPicker, Slider, TaskPicker};

fn tell(found: &Found, _: &About, form: &Form) -> Option<Account> {
    let Found::Prediction(prediction) = found else { return None };
    Some(account(prediction, form.value(link::METHOD)))
}

fn moves(found: &Found, form: &Form) -> Option<Moves> {
    let Found::Prediction(prediction) = found else { return None };
    Some(predict::moves(prediction, form.value(link::METHOD)))
}

pub fn page(query: String) -> impl IntoView {
    let inquiry = Inquiry::provide(Page::Predict, (PREDICT, &query), |_| Some(Kind::Items), predict);
    let action = Some((Signal::stored("Draw new samples"), Callback::new(move |()| inquiry.advance(link::SEED))));
    let more = move || {
        view! {
            <p class="prose">
                "Even all the items leave some doubt. "
                <a href=move || inquiry.link_to(Page::Gap, GAP)>"Is the gap between two of these models real?"</a>
            </p>
        }
    };
    view! {
        <Frame tell moves prose="prose/predict.html" action more>
            <SetPicker label="Results, item by item" />
            <TaskPicker />
            <Choice key=link::METHOD options=named(link::METHOD, &Method::ALL.map(name)) />
            <Slider key=link::ASKED />
        </Frame>
    }
}
