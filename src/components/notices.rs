//! Whatever stands in the way of a run, each with a way on.

use goodhart_charts::study::items;
use goodhart_charts::words::{list, memory, thousands};
use goodhart_formats::catalogue::{self, File};
use goodhart_protocol::{Key, Source};
use goodhart_study::cost::{MOST_MEGABYTES, TooLarge};
use leptos::prelude::*;

use super::smaller::Smaller;
use crate::run::{Phase, Runner};

/// A message, and perhaps a button that changes one setting.
#[derive(Clone, PartialEq)]
struct Problem {
    message: String,
    remedy: Option<(String, Key, String)>,
}

fn problems(runner: Runner) -> Vec<Problem> {
    let link = runner.link_error.get().map(|error| Problem { message: error.to_string(), remedy: None });
    let settings = runner.setting_errors.get().into_iter().map(|error| {
        let default = runner.mode.defaults().get(error.key);
        Problem { message: error.to_string(), remedy: Some((format!("Use {default}"), error.key, default)) }
    });
    let too_large = runner.too_large().map(|TooLarge { megabytes, batch }| Problem {
        message: format!(
            "These settings would need about {} of memory for one model, and the limit is {}. A batch of {batch} \
             would fit.",
            memory(megabytes),
            memory(MOST_MEGABYTES),
        ),
        remedy: Some((format!("Use a batch of {batch}"), Key::Batch, batch.to_string())),
    });
    let run = match runner.phase.get() {
        Phase::Failed(failure) => Some(Problem {
            message: failure.to_string(),
            remedy: (failure.is_about_data() && runner.source() != Source::Own)
                .then(|| ("Use generated questions".into(), Key::Source, Source::Builtin.id().into())),
        }),
        _ => None,
    };
    link.into_iter().chain(settings).chain(too_large).chain(run).collect()
}

/// With `pinned` settings, no smaller run is offered.
#[component]
pub fn Notices(#[prop(optional)] pinned: bool) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let problems = Memo::new(move |_| problems(runner));

    let problem = move |Problem { message, remedy }| {
        let button = remedy.map(|(label, key, text)| {
            view! {
                <button type="button" on:click=move |_| runner.set(key, &text)>
                    {label}
                </button>
            }
        });
        view! {
            <p>{message}</p>
            {button}
        }
    };
    let ignored = move || {
        let keys = runner.ignored_keys.get();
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
            view! {
                <div class="notice">
                    <p>{message}</p>
                    <button type="button" data-testid="download" on:click=move |_| runner.download_and_start()>
                        {format!("Download {} KB and run", thousands(kilobytes as u32))}
                    </button>
                </div>
            }
        })
    };

    view! {
        <Show when=move || !problems.read().is_empty()>
            <div class="notice notice-error" role="alert" data-testid="error">
                {move || problems.get().into_iter().map(problem).collect_view()}
            </div>
        </Show>
        {ignored}
        {move || {
            runner
                .unsaved
                .get()
                .map(|cause| {
                    view! {
                        <p class="notice" data-testid="unsaved">
                            {format!(
                                "This run was not saved in your browser: {cause}. Its link still holds all of it.",
                            )}
                        </p>
                    }
                })
        }}
        {offer}
        {(!pinned).then(|| view! { <Smaller /> })}
    }
}

/// The items that the result on screen left out or cut down.
#[component]
pub fn LeftOut() -> impl IntoView {
    let runner = expect_context::<Runner>();
    move || {
        let (notes, _) = items::notes(runner.finding.read().as_ref()?);
        (!notes.is_empty()).then(|| {
            view! {
                <div class="fine-print left-out" data-testid="left-out">
                    {notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view()}
                </div>
            }
        })
    }
}
