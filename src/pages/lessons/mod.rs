//! `#/lessons`: the lessons that ship, the button for use offline, and one's own lesson.

mod draft;
mod editor;

use goodhart_classroom::lesson::{Lesson, SHIPPED};
use goodhart_link::{Form, Key};
use goodhart_words::many;
use leptos::prelude::*;

use self::draft::Draft;
use self::editor::Editor;
use crate::routes::Page;
use crate::ui::LoadError;
use crate::ui::lesson::{KeepOffline, shipped};

const ID: Key = Key::text("id");
const DATA: Key = Key::text("data");
const VIEW: Key = Key::text("view");

pub fn page(query: String) -> impl IntoView {
    let form = Form::read(&[ID, DATA, VIEW], &query).0;
    let draft = Draft::open();
    if let Some(address) = form.given(VIEW) {
        draft.add(address);
    }
    if let Some(data) = form.given(DATA) {
        draft.receive(Lesson::unpack(data).map_err(|error| error.to_string()));
    }
    if !query.is_empty() {
        // Or a reload would add it all again.
        Page::Lessons.show_address("", false);
        request_animation_frame(|| document().get_element_by_id("editor").iter().for_each(|it| it.scroll_into_view()));
    }

    let wanted = form.given(ID);
    let card = |id: &'static str| {
        let file = shipped(id);
        if wanted == Some(id) {
            Effect::new(move |_| file.value().map(|lesson| draft.receive(Ok(Lesson::clone(&lesson)))));
        }
        view! {
            <a class="card" href=format!("{}?id={id}", Page::Lesson.href())>
                <span class="tag">{id}" minutes"</span>
                <h3>{move || file.value().map_or("…".into(), |lesson| lesson.name().to_owned())}</h3>
                <p>{move || file.value().map(|lesson| many(lesson.steps.len(), "step"))}</p>
            </a>
            <LoadError file name="A lesson" />
        }
    };

    view! {
        <div class="headline">
            <h1>{Page::Lessons.question()}</h1>
            <p class="lede prose">
                "A lesson is a row of live views, each with a note. It is one link, steps by arrow key on a projector, and runs with no network."
            </p>
        </div>
        <section class="section">
            <h2>"Take a ready one"</h2>
            <div class="next-step ways">{SHIPPED.map(card)}</div>
            <p class="prose">
                "The longer two have " <a href=Page::Class.href()>"the whole class run one experiment"</a>
                ", and put everyone’s results in one picture."
            </p>
        </section>
        <section class="section">
            <h2>"Don’t trust the wifi"</h2>
            <KeepOffline />
        </section>
        <Editor draft />
    }
}
