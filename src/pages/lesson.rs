//! `#/lesson`: a lesson from its link, or one that ships with the site.

use goodhart_protocol::quote;
use goodhart_teach::lesson::{self, SHIPPED};
use leptos::prelude::*;

use crate::components::{Failure, LoadError};
use crate::route::Page;
use crate::route::value;
use crate::teach::{Player, shipped};

#[component]
pub fn Lesson(query: String) -> impl IntoView {
    let first = value(&query, "step").and_then(|step| step.parse::<usize>().ok()).unwrap_or(1).saturating_sub(1);
    let projects = value(&query, "projector").is_some_and(|value| value != "0");
    let id = value(&query, "id").unwrap_or(SHIPPED[0].into());
    match (value(&query, "data"), SHIPPED.into_iter().find(|&known| known == id)) {
        (Some(data), _) => match lesson::Lesson::unpack(&data).and_then(|lesson| Ok((lesson.pack()?, lesson))) {
            Ok((data, lesson)) => {
                view! { <Player lesson source=format!("data={data}") id=None first projects /> }.into_any()
            }
            Err(error) => refusal(error.to_string()),
        },
        (None, Some(id)) => {
            let file = shipped(id);
            let player = move || {
                let lesson = lesson::Lesson::clone(&*file.value()?);
                Some(untrack(|| view! { <Player lesson source=format!("id={id}") id=Some(id) first projects /> }))
            };
            view! {
                <LoadError file name="The lesson" />
                {player}
            }
            .into_any()
        }
        (None, None) => {
            refusal(format!("The setting “id” must be {}, but it is {}.", SHIPPED.join(" or "), quote(&id)))
        }
    }
}

fn refusal(message: String) -> AnyView {
    view! {
        <h1>"This lesson cannot be shown"</h1>
        <Failure message=Some(message)>
            <p>
                <a href=Page::Lessons.href()>"Open a lesson file, or take a ready lesson"</a>
            </p>
        </Failure>
    }
    .into_any()
}
