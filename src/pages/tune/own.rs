//! Two of the visitor's own boards, from before and after their tuning.

use goodhart_documents::board::About;
use goodhart_documents::record::{Kind, Record};
use goodhart_experiments::tune::compare::{Pair, align, example};
use goodhart_link::{Form, Key};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Headline;
use super::findings::{Analysis, Answer, Findings};
use crate::platform::storage;
use crate::platform::task::Task;
use crate::routes::Page;
use crate::ui::audit::load::load;
use crate::ui::experiment::Taus;
use crate::ui::{Failure, Prose, RunButton, ShareBox, Warnings, option};

/// The keys of the two boards' ids, and of the boards themselves.
const KEYS: [[Key; 2]; 2] =
    [[Key::text("before"), Key::text("before-data")], [Key::text("after"), Key::text("after-data")]];

/// In place of both ids.
const EXAMPLE: &str = "example";

fn write(chosen: [Chosen; 2]) -> String {
    let put = |form: Form, ([key, data], (id, packed)): ([Key; 2], Chosen)| {
        form.with(key, &id).with(data, &packed.unwrap_or_default())
    };
    format!("mode=own&{}", KEYS.into_iter().zip(chosen).fold(Form::new(KEYS.as_flattened()), put).write())
}

/// A board's id, and the board itself if a link brought it.
type Chosen = (String, Option<String>);

#[derive(Clone, PartialEq)]
struct Compared {
    pair: Pair,
    differences: Vec<String>,
}

async fn compare([before, after]: [Chosen; 2]) -> Result<Compared, String> {
    if before.0 == EXAMPLE && after.0 == EXAMPLE {
        let differences = vec!["This is an example, and its scores are invented.".into()];
        return Ok(Compared { pair: Pair::new(example().ok_or("There is no example.")?), differences });
    }
    let loaded = [load(&before.0, before.1).await?, load(&after.0, after.1).await?];
    let (boards, differences) = align(loaded.each_ref().map(|it| &it.snapshot.board))?;

    Ok(Compared { pair: Pair::new(boards), differences })
}

#[component]
pub fn Own(query: String) -> impl IntoView {
    let form = Form::read(KEYS.as_flattened(), &query).0;
    // An id becomes part of a path, so it can hold nothing that leads elsewhere.
    let id = |key| form.get(key).replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
    let chosen = RwSignal::new(KEYS.map(|[key, data]| (id(key), form.given(data).map(str::to_owned))));
    let (kept, outcome) = (RwSignal::new(Vec::<Record>::new()), RwSignal::new(None::<Result<Compared, String>>));
    spawn_local(async move {
        kept.try_set(storage::list_of(Kind::Board).await);
    });
    let is_chosen = move || chosen.read().iter().all(|(id, _)| !id.is_empty());
    let task = Task::new();
    Effect::new(move || {
        task.stop();
        outcome.set(None);
        if is_chosen() {
            task.start(async move { outcome.set(Some(compare(chosen.get_untracked()).await)) });
        }
    });
    let compared = move || outcome.get()?.ok();
    let analysis = Analysis::new(Memo::new(move |_| Some(compared()?.pair)));
    let state = Signal::derive(move || match &*outcome.read() {
        Some(Ok(_)) => analysis.status().into_str(),
        Some(Err(_)) => "failed",
        None if is_chosen() => "running",
        None => "idle",
    });

    let picker = move |side: usize, label: &'static str| {
        let is = move |id: &str| chosen.read()[side].0 == id;
        let option =
            move |Record { id, name, summary, .. }| option(id.clone(), format!("{name} ({summary})"), move || is(&id));
        let choose = move |event| {
            chosen.write().iter_mut().filter(|it| it.0 == EXAMPLE).for_each(|it| it.0.clear());
            chosen.write()[side] = (event_target_value(&event), None);
            Page::Tune.show_address(&write(chosen.get_untracked()), false);
        };
        view! {
            <label class="field">
                {label} <select on:change=choose>
                    <option value="">{move || if is("") || is(EXAMPLE) { "Choose a board" } else { "The one in the link" }}</option>
                    {move || kept.get().into_iter().map(option).collect_view()}
                </select>
            </label>
        }
    };
    let waiting = "Choose two boards with the same models and tasks: one from before you tuned them all alike, and \
        one from after.";
    view! {
        <Headline mode="own">
            <Answer analysis state waiting=Signal::stored(waiting.to_owned()) />
        </Headline>
        <div class="card stack">
            <div class="pair">{picker(0, "Before tuning")} {picker(1, "After tuning")}</div>
            <p class="fine-print">
                "These are the boards kept in this browser. "<a href=Page::Data.href()>"Read in each set of results"</a>
                " first."
            </p>
            <Show when=move || !is_chosen()>
                <RunButton
                    label="Try an example"
                    press=|| Page::Tune.open(&write([0, 1].map(|_| (EXAMPLE.into(), None))))
                />
            </Show>
        </div>
        <Failure message=move || outcome.get()?.err() />
        <Warnings warnings=move || compared().map(|it| it.differences).unwrap_or_default() />
        <Taus taus=Signal::derive(move || analysis.taus()) />
        <Findings
            analysis
            about=Signal::stored(About {
                title: "Your board".into(),
                ..About::default()
            })
        >
            <ShareBox link=Signal::derive(move || format!("{}?{}", Page::Tune.href(), write(chosen.get()))) />
        </Findings>
        <Prose path="prose/tune.html" />
    }
}
