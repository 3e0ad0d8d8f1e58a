//! `#/lesson`: a lesson from its link, or one that ships with the site.

mod player;

use goodhart_classroom::lesson::{self, SHIPPED};
use goodhart_link::{Form, Key};
use goodhart_words::quote;
use leptos::prelude::*;

use self::player::Player;
use crate::routes::Page;
use crate::ui::lesson::shipped;
use crate::ui::{Failure, LoadError};

const ID: Key = Key::text("id");
const DATA: Key = Key::text("data");
const STEP: Key = Key::text("step");
const PROJECTOR: Key = Key::text("projector");

pub fn page(query: String) -> impl IntoView {
    let form = Form::read(&[ID, DATA, STEP, PROJECTOR], &query).0;
    let first = form.given(STEP).and_then(|step| step.parse::<usize>().ok()).unwrap_or(1).saturating_sub(1);
    let projects = form.given(PROJECTOR).is_some_and(|value| value != "0");
    let id = form.given(ID).unwrap_or(SHIPPED[0]);
    match (form.given(DATA), SHIPPED.into_iter().find(|&known| known == id)) {
        (Some(data), _) => match lesson::Lesson::unpack(data).and_then(|lesson| Ok((lesson.pack()?, lesson))) {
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
        (None, None) => refusal(format!("The setting “id” must be {}, but it is {}.", SHIPPED.join(" or "), quote(id))),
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
