//! Whatever stands in the way of a run, each with a next step.

use goodhart_datasets::catalogue::{self, File};
use goodhart_experiments::common::notes;
use goodhart_experiments::cost::{MOST_MEGABYTES, TooLarge};
use goodhart_experiments::{Source, check_items, keys};
use goodhart_link::Key;
use goodhart_words::{list, memory, thousands};
use leptos::prelude::*;

use crate::ui::experiment::smaller::Smaller;
use crate::ui::run::{Phase, Runner};
use crate::ui::{DownloadOffer, Failure};

/// A message, and perhaps a button that changes one setting.
#[derive(Clone, PartialEq)]
struct Problem {
    message: String,
    remedy: Option<(String, Key, String)>,
}

fn problems(runner: Runner) -> Vec<Problem> {
    let link = runner.link.fault.get().map(|error| Problem { message: error.to_string(), remedy: None });
    let settings = runner.link.errors.get().into_iter().map(|error| {
        let default = runner.mode.defaults().get(error.key).to_owned();
        Problem { message: error.to_string(), remedy: Some((format!("Use {default}"), error.key, default)) }
    });
    let too_many = check_items(&runner.next_settings()).map(|(error, most)| Problem {
        message: error.to_string(),
        remedy: Some((format!("Use {most}"), error.key, most.to_string())),
    });
    let too_large = runner.too_large().map(|TooLarge { megabytes, batch }| Problem {
        message: format!(
            "These settings would need about {} of memory for one model, and the limit is {}. A batch of {batch} \
             would fit.",
            memory(megabytes),
            memory(MOST_MEGABYTES),
        ),
        remedy: Some((format!("Use a batch of {batch}"), keys::BATCH, batch.to_string())),
    });
    let run = match runner.phase.get() {
        Phase::Failed(failure) => Some(Problem {
            message: failure.to_string(),
            remedy: (failure.is_about_data() && runner.source() != Source::Own)
                .then(|| ("Use generated questions".into(), keys::SOURCE, Source::Builtin.into_str().into())),
        }),
        _ => None,
    };
    link.into_iter().chain(settings).chain(too_many).chain(too_large).chain(run).collect()
}

/// With `pinned` settings, no smaller run is offered.
#[component]
pub fn Notices(#[prop(optional)] pinned: bool) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let problems = Memo::new(move |_| problems(runner));

    let message =
        Signal::derive(move || problems.get().into_iter().map(|it| it.message).reduce(|all, next| all + "\n" + &next));
    let remedy = move |(label, key, text): (String, Key, String)| {
        view! { <button type="button" on:click=move |_| runner.set(key, &text)>{label}</button> }
    };
    let download = move || {
        let lacking = untrack(|| runner.lacking());
        runner.inputs.downloads.write().extend(lacking);
        // This button does not say how large a checkpoint is.
        if untrack(|| runner.inputs.label("")).is_empty() {
            runner.start();
        }
    };
    let ignored = move || {
        let keys = runner.link.ignored.get();
        let named: String = keys.join(", ").chars().take(80).collect();
        (!keys.is_empty()).then(|| view! { <p class="notice">"This page has no setting called “"{named}"”, so that part of the link was ignored."</p> })
    };
    let offer = move || {
        let lacking = runner.lacking();
        let kilobytes = lacking.iter().map(|&set| catalogue::set(set).bytes()).sum::<usize>().div_ceil(1000);
        (!lacking.is_empty()).then(|| {
            let message = format!(
                "This site has no copy of the published {} questions, so a run uses generated ones. \
                 You can fetch the real ones from their publishers, at {}.",
                list(lacking.iter().map(|it| it.name()), 4),
                File::HOST,
            );
            let label = format!("Download {} KB and run", thousands(kilobytes as u32));
            view! { <DownloadOffer message label accept=download /> }
        })
    };

    let remedies = move || problems.get().into_iter().filter_map(|it| it.remedy).map(remedy).collect_view();
    let unsaved = move || {
        let text = format!(
            "This run was not saved in your browser: {}. Its link still holds all of it.",
            runner.unsaved.get()?
        );
        Some(view! { <p class="notice" data-testid="unsaved">{text}</p> })
    };
    view! {
        <Failure message>{remedies}</Failure>
        {ignored}
        {unsaved}
        {offer}
        {(!pinned).then(|| view! { <Smaller /> })}
    }
}

/// The items that the result on screen left out or cut down.
#[component]
pub fn LeftOut() -> impl IntoView {
    let runner = expect_context::<Runner>();
    move || {
        let (notes, _) = notes::notes(runner.finding.read().as_ref()?);
        (!notes.is_empty()).then(|| {
            view! {
                <div class="fine-print left-out" data-testid="left-out">
                    {notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view()}
                </div>
            }
        })
    }
}
