//! The first step: choosing, reading or typing a benchmark.

use goodhart_experiments::Mode;
use goodhart_import::reading::Input;
use goodhart_model_eval::columns::{Columns, Corrections};
use goodhart_model_eval::{Entry, Grading, Suite};
use goodhart_protocol::files::ReadQuestions;
use goodhart_words::{many, quote};
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::VariantArray;

use super::columns::Reading;
use super::{Evaluation, TestState};
use crate::platform::files::{self, Handle};
use crate::routes::Page;
use crate::ui::job::Job;
use crate::ui::{Failure, FilePicker, Warnings, on_drop, select};

/// How many of the latest items are listed for removing.
const LISTED: usize = 30;

#[component]
pub fn Questions() -> impl IntoView {
    let (test, evaluation) = (expect_context::<TestState>(), expect_context::<Evaluation>());
    let (inputs, job) = (StoredValue::new(Vec::<Input>::new()), Job::new());
    let (columns, corrections, refusal) =
        (RwSignal::new(Columns::default()), StoredValue::new(Corrections::default()), RwSignal::new(None));
    let read = move |is_revision: bool| {
        job.ask(
            ReadQuestions { files: inputs.get_value(), corrections: corrections.get_value() },
            move |(found, suite)| {
                columns.set(found);
                refusal.set(suite.map(|suite| test.adopt(suite, is_revision)).err());
            },
        );
    };
    let take = move |handles: Vec<Handle>| {
        if !handles.is_empty() && !untrack(|| evaluation.is_running()) {
            spawn_local(async move {
                if inputs.try_set_value(files::read(handles, 0).await).is_none() {
                    corrections.set_value(Corrections::default());
                    read(false);
                }
            });
        }
    };
    on_drop(RwSignal::new(false), take);
    let correct = Callback::new(move |corrected: Corrections| {
        corrections.set_value(corrected);
        read(refusal.read_untracked().is_none());
    });

    let picker = move || {
        let kept = test.kept.get();
        let ids: Vec<_> = [String::new()].into_iter().chain(kept.iter().map(|it| it.id.clone())).collect();
        let names =
            [Suite::example().title].into_iter().chain(kept.iter().map(|it| format!("{} ({})", it.name, it.summary)));
        let ids = StoredValue::new(ids);
        let chosen = move || ids.try_with_value(|ids| ids.iter().position(|id| *id == test.setup.read().set)).flatten();
        select(("Benchmark", ""), names, chosen, move |place| {
            columns.set(Columns::default());
            refusal.set(None);
            spawn_local(test.choose(ids.read_value()[place].clone()));
        })
    };
    let metric = select(
        ("Marked by", ""),
        Grading::VARIANTS.iter().map(|it| it.name()),
        move || Some(test.suite.read().metric as usize),
        move |place| {
            test.adopt(Suite { metric: Grading::VARIANTS[place], ..Suite::clone(&test.suite.get_untracked()) }, true)
        },
    );
    let summary = move || {
        if job.is_running() {
            return "Reading…".into();
        }
        let suite = test.suite.get();
        let count = |holds: &dyn Fn(&Entry) -> bool| suite.items.iter().filter(|entry| holds(entry)).count();
        let kinds = [
            count(&|it| !it.choices.is_empty()),
            count(&|it| !it.paraphrases.is_empty()),
            count(&|it| suite.is_open(it)),
        ];
        format!(
            "{}: {} with choices, {} with a paraphrase and {} open. ",
            many(suite.items.len(), "item"),
            kinds[0],
            kinds[1],
            kinds[2]
        )
    };
    let cheating = Memo::new(move |_| {
        let (suite, set) = (test.suite.get(), test.setup.read().set.clone());
        let is_usable = !set.is_empty() && suite.items.iter().filter(|entry| !entry.answers.is_empty()).count() > 1;
        // A large set has at least the default to spare, and is slow to count.
        let items = if suite.items.len() > 2000 { 100 } else { suite.most_leaked().min(100) };
        is_usable.then(|| format!("&scenario={}&set={set}&items={items}", suite.scenario().into_str()))
    });
    let next = move || {
        let link = |mode| format!("{}{}", Page::link_to(mode), cheating.get().unwrap_or_default());
        cheating.read().is_some().then(|| {
            view! {
                <a href=link(Mode::Single)>"Cheat on it"</a>
                " or "
                <a href=link(Mode::Reword)>"probe that cheater"</a>
                "."
            }
        })
    };
    let failure = move || job.failure().or(refusal.get());

    view! {
        <div class="choices">
            {picker} <div class="own-files"><FilePicker label="Read a file of questions" id="file-input" take /></div>
            {metric}
        </div>
        <p class="prose" role="status" data-testid="item-count" data-value=move || test.suite.read().items.len()>
            {summary}
            {next}
        </p>
        <Failure message=failure />
        <Warnings warnings=move || test.suite.read().warnings.clone() />
        <Reading columns corrections correct />
        <Typing />
    }
}

#[component]
fn Typing() -> impl IntoView {
    let (test, refusal) = (expect_context::<TestState>(), RwSignal::new(None));
    let texts: [RwSignal<String>; 4] = Default::default();
    let is_example = move || test.setup.read().set.is_empty();
    let revise = move |change: &dyn Fn(&mut Vec<Entry>)| {
        let fresh = Suite { title: "My questions".into(), metric: Grading::Open, ..Suite::default() };
        let mut suite = if untrack(is_example) { fresh } else { Suite::clone(&test.suite.get_untracked()) };
        // A metric that the visitor chose stays.
        let was_suited = suite.metric == Grading::suiting(&suite.items);
        change(&mut suite.items);
        suite.metric = if was_suited { Grading::suiting(&suite.items) } else { suite.metric };
        test.adopt(suite, true);
    };
    let add = move |_| {
        let typed = texts.map(|text| text.get_untracked());
        let added =
            Entry::typed(typed.each_ref().map(String::as_str)).map(|entry| revise(&|items| items.push(entry.clone())));
        texts.iter().filter(|_| added.is_ok()).for_each(|text| text.set(String::new()));
        refusal.set(added.err().map(String::from));
    };
    let labels = [
        "Question",
        "Choices, one to a line (optional)",
        "Right answer (none for an open question)",
        "Another wording (optional)",
    ];
    let field = |(label, text): (&'static str, RwSignal<String>)| view! { <label class="field">{label}<textarea rows="2" bind:value=text /></label> };
    let listed = move || {
        let suite = test.suite.get();
        let line = |(place, entry): (usize, &Entry)| {
            let answer = entry.answers.first().map_or("open".into(), |answer| quote(answer));
            view! {
                <li value={place + 1}>
                    {format!("{} ({answer}) ", entry.question.chars().take(200).collect::<String>())}
                    <button
                        type="button"
                        class="plain"
                        aria-label=format!("Remove item {}", place + 1)
                        on:click=move |_| revise(&|items| drop(items.remove(place)))
                    >
                        "Remove"
                    </button>
                </li>
            }
        };
        (!is_example()).then(|| {
            suite.items.iter().enumerate().skip(suite.items.len().saturating_sub(LISTED)).map(line).collect_view()
        })
    };
    view! {
        <details class="fold">
            <summary>"Type questions in"</summary>
            <div class="stack">
                <div class="choices">{labels.into_iter().zip(texts).map(field).collect_view()}</div>
                <button type="button" on:click=add>
                    {move || if is_example() { "Start a benchmark with this question" } else { "Add this question" }}
                </button>
                <Failure message=refusal />
                <ol class="typed">{listed}</ol>
            </div>
        </details>
    }
}
