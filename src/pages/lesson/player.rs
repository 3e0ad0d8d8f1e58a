//! Shows a lesson a step at a time. Each view is the site itself, in a frame.

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use goodhart_classroom::embed::Embed;
use goodhart_classroom::lesson::Lesson;
use leptos::ev::KeyboardEvent;
use leptos::html::Iframe;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::platform::storage::Session;
use crate::routes::{self, Page};
use crate::ui::frame::LARGE;
use crate::ui::lesson::{KeepOffline, LessonHandout, view_address};

const REMEMBER_MILLISECONDS: u32 = 200;
/// These have their own use for the arrow keys.
const STEERED: &str = "input, select, textarea, canvas, .data-table, [role=slider]";
/// The attribute of a view's root that keeps its answer back.
const HELD: &str = "data-held";

/// `source` is the key and value that name the lesson, and `first` the step to open on, from 0.
#[component]
pub fn Player(lesson: Lesson, source: String, id: Option<&'static str>, first: usize, projects: bool) -> impl IntoView {
    let (count, name) = (lesson.steps.len(), lesson.name().to_owned());
    let (place, projects) = (RwSignal::new(first.min(count.saturating_sub(1))), RwSignal::new(projects));
    let (frame, heard) = (NodeRef::<Iframe>::new(), StoredValue::new_local(None));
    let is_asked = RwSignal::new(false);
    let edit = format!("{}?{source}", Page::Lessons.href());
    // Where each view was left, so that going back to it, or a reload, brings back its result.
    let (steps, lesson_id) = (StoredValue::new(lesson.steps.clone()), goodhart_datasets::short_hash(source.as_bytes()));
    let lesson_id = StoredValue::new(lesson_id);
    let left = move |place: usize| Session(format!("goodhart.step {} {place}", lesson_id.read_value()));
    steps
        .write_value()
        .iter_mut()
        .enumerate()
        .for_each(|(place, step)| step.link = left(place).get().unwrap_or(std::mem::take(&mut step.link)));
    let inner = move || frame.get_untracked()?.content_window();
    routes::set_title(&name);

    let remember = move || {
        let (place, link) =
            (place.try_get_untracked()?, inner()?.location().hash().ok().filter(|link| link.starts_with("#/"))?);
        left(place).set(&link);
        steps.write_value().get_mut(place).map(|step| step.link = link)
    };
    // A view rewrites its address silently.
    let watching = (
        Interval::new(REMEMBER_MILLISECONDS, move || _ = remember()),
        EventListener::new(&window(), "pagehide", move |_| _ = remember()),
    );
    let watching = StoredValue::new_local(Some(watching));

    let turn = move |by: isize| {
        let Some(next) = place.get_untracked().checked_add_signed(by).filter(|&next| next < count) else { return };
        remember();
        is_asked.set(false);
        place.set(next);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    let key = move |event: &KeyboardEvent| {
        // It may come from the frame, whose classes are not this document's.
        let is_steered =
            event.target().is_some_and(|it| matches!(it.unchecked_into::<Element>().closest(STEERED), Ok(Some(_))));
        match (event.key().as_str(), projects.get_untracked()) {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() || is_steered => return,
            // A presenter's clicker sends the paging keys.
            ("ArrowRight", _) | ("PageDown", true) => turn(1),
            ("ArrowLeft", _) | ("PageUp", true) => turn(-1),
            ("a", true) => *is_asked.write() ^= true,
            ("Escape", true) => projects.set(false),
            _ => return,
        }
        event.prevent_default();
    };
    let listener = window_event_listener(leptos::ev::keydown, move |event| key(&event));
    let dress = move |on: bool| {
        for root in [Some(document()), inner().and_then(|view| view.document())].into_iter().flatten() {
            root.document_element().and_then(|root| root.toggle_attribute_with_force(LARGE, on).ok());
        }
    };
    let hold = move || -> Option<bool> {
        let is_held = projects.get() && !is_asked.get();
        inner()?.document()?.document_element()?.toggle_attribute_with_force(HELD, is_held).ok()
    };
    Effect::new(move || _ = hold());
    let was_large = routes::embedding().is_some_and(|embed| embed.large);
    on_cleanup(move || {
        listener.remove();
        drop(watching.try_update_value(Option::take));
        document().document_element().and_then(|root| root.toggle_attribute_with_force(LARGE, was_large).ok());
    });
    Effect::new(move || {
        dress(projects.get() || was_large);
        let projector = if projects.get() { "&projector=1" } else { "" };
        Page::Lesson.show_address(&format!("step={}{projector}&{source}", place.get() + 1), false);
    });

    let arrive = move |_| {
        dress(projects.get_untracked() || was_large);
        let options = gloo_events::EventListenerOptions::enable_prevent_default();
        untrack(hold);
        // To run a step is to ask for its answer.
        let press = move |event: &web_sys::Event| {
            let run = event
                .target()
                .and_then(|it| it.unchecked_into::<Element>().closest(".run:not([data-repeats])").ok()?);
            run.into_iter().for_each(|_| is_asked.set(true));
        };
        let listen = |view: web_sys::Window| {
            let first = gloo_events::EventListenerOptions::run_in_capture_phase();
            [
                EventListener::new_with_options(&view, "keydown", options, move |event| key(event.unchecked_ref())),
                EventListener::new_with_options(&view, "click", first, press),
            ]
        };
        heard.set_value(inner().map(listen));
    };
    // A frame of its own for each step: a new address in the old one would pile up behind the Back button.
    let view = move |place: usize| {
        let step = steps.read_value().get(place).cloned().unwrap_or_default();
        let address = view_address(&Embed { limits: step.limits, large: projects.get_untracked() }, &step.link);
        view! {
            <iframe
                node_ref=frame
                class="view"
                data-testid="view"
                data-fit=""
                title=format!("Step {} of the lesson", place + 1)
                height="600"
                src=address
                on:load=arrive
            />
        }
    };
    let button = move |label: &'static str, by: isize| {
        let is_at_end = move || place.get().checked_add_signed(by).is_none_or(|next| next >= count);
        // Disabling it would drop the keyboard's place.
        view! {
            <button type="button" class:primary={by > 0} aria-disabled=move || is_at_end().to_string() on:click=move |_| turn(by)>
                {label}
            </button>
        }
    };

    view! {
        <div class="lesson" class:projects=projects>
            <div class="actions lesson-bar">
                <h1 class="grows">{name}</h1>
                <button
                    type="button"
                    class="plain"
                    aria-pressed=move || projects.get().to_string()
                    on:click=move |_| projects.update(|on| *on = !*on)
                >
                    {move || if projects.get() { "Leave projector mode" } else { "Projector mode" }}
                </button>
                <button
                    type="button"
                    class="plain"
                    data-testid="reveal"
                    hidden=move || !projects.get()
                    on:click=move |_| *is_asked.write() ^= true
                >
                    {move || if is_asked.get() { "Hide the answer" } else { "Show the answer" }}
                </button>
                <div class="actions">{button("← Back", -1)} {button("Next →", 1)}</div>
            </div>
            <div class="note" aria-live="polite" aria-atomic="true">
                <b data-testid="lesson-step" data-value=move || place.get() + 1>
                    {move || format!("Step {} of {count}", place.get() + 1)}
                </b>
                <p data-testid="note">{move || steps.read_value().get(place.get()).map(|step| step.note.clone())}</p>
            </div>
        </div>
        <For each=move || [place.get()] key=|&place| place children=view />
        <details class="lesson-tools">
            <summary>"Hand this lesson out, keep it offline, or edit it"</summary>
            <div class="stack">
                <LessonHandout lesson=Signal::stored(lesson) id />
                <KeepOffline />
                <a href=edit>"Edit a copy of this lesson"</a>
            </div>
        </details>
    }
}
