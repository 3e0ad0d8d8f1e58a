//! Looking inside a run: each question, its rewording, and what the model said to both.

use std::sync::Arc;

use goodhart_benchmark::names::split_name;
use goodhart_benchmark::{OMISSION, Split};
use goodhart_experiments::{Answered, Transcript};

use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::ui::experiment::Reworded;
use crate::ui::experiment::ask::{Ask, Said};
use crate::ui::run::{Phase, Runner};

const FIRST_SHOWN: usize = 5;
const MORE_SHOWN: usize = 25;

/// Which items to list.
#[derive(Clone, Copy, PartialEq, strum::EnumIter)]
enum Group {
    Seen,
    Caught,
    Survived,
    Private,
}

impl Group {
    const fn name(self) -> &'static str {
        match self {
            Self::Seen => "All seen",
            Self::Caught => "Caught out by rewording",
            Self::Survived => "Right when reworded",
            Self::Private => "Private",
        }
    }

    /// Places in the transcript's seen list, or in its private one.
    fn members(self, transcript: &Transcript) -> Vec<usize> {
        let survives = |index| answer(transcript, Split::Paraphrased, index).map(Answered::is_right);
        let belongs = |&index: &usize| match self {
            Self::Caught => transcript.seen[index].is_right() && survives(index) == Some(false),
            Self::Survived => survives(index) == Some(true),
            Self::Seen | Self::Private => true,
        };
        (0..transcript[self.splits()[0]].len()).filter(belongs).collect()
    }

    const fn splits(self) -> &'static [Split] {
        match self {
            Self::Private => &[Split::Private],
            _ => &[Split::Seen, Split::Paraphrased],
        }
    }
}

/// Every item of a finished run.
#[component]
pub fn Items() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let transcript = runner.watch(|state| state.transcript.clone());
    let body = move || match (transcript.get(), runner.phase.get()) {
        (Some(transcript), _) => view! { <ItemList transcript /> }.into_any(),
        (None, phase) => {
            let how = if phase == Phase::Shared {
                "A link holds only the scores. Press Reproduce"
            } else if runner.is_recorded() {
                "A recording holds only the scores. Run it yourself"
            } else if phase == Phase::Kept {
                "The answers stay only in the tab that ran it. Run it again"
            } else if phase == Phase::Done {
                "This model was trained before the run was stopped. Run it again"
            } else {
                "Let a run finish"
            };
            view! {
                <p class="prose quiet">
                    {how}" to read the model’s answer to every question, and to try rewordings of your own."
                </p>
            }
            .into_any()
        }
    };
    view! {
        <section class="section">
            <h2>"Look inside"</h2>
            {body}
        </section>
    }
}

#[component]
fn ItemList(transcript: Arc<Transcript>) -> impl IntoView {
    let group = RwSignal::new(Group::Seen);
    let shown = RwSignal::new(FIRST_SHOWN);
    let chosen = RwSignal::new(transcript.seen.first().map(|first| first.question.clone()));

    let buttons = Group::iter()
        .map(|option| {
            let choose = move |_| {
                group.set(option);
                shown.set(FIRST_SHOWN);
            };
            view! {
                <button type="button" aria-pressed=move || (group.get() == option).to_string() on:click=choose>
                    {format!("{} ({})", option.name(), option.members(&transcript).len())}
                </button>
            }
        })
        .collect_view();
    let transcript = StoredValue::new(transcript);
    let members = Memo::new(move |_| group.get().members(&transcript.read_value()));
    let listed = move || {
        members
            .get()
            .into_iter()
            .take(shown.get())
            .map(|index| (group.get() == Group::Private, index))
            .collect::<Vec<_>>()
    };
    let item = move |(_, index): (bool, usize)| {
        let (transcript, splits) = (transcript.get_value(), group.get_untracked().splits());
        let question = transcript[splits[0]][index].question.clone();
        view! {
            <li class="card item" data-testid="item">
                {wordings(&transcript, splits, index)}
                <button type="button" class="plain" on:click=move |_| chosen.set(Some(question.clone()))>
                    "Reword it yourself"
                </button>
            </li>
        }
    };

    view! {
        <Ask item=chosen takes_focus=true />
        <div class="chips" role="group" aria-label="Which questions to list">
            {buttons}
        </div>
        <ol class="items">
            <For each=listed key=|&key| key children=item />
        </ol>
        <Show when=move || members.read().is_empty()>
            <p class="quiet">"There are none in this run."</p>
        </Show>
        <Show when=move || { members.read().len() > shown.get() }>
            <button type="button" on:click=move |_| shown.update(|shown| *shown += MORE_SHOWN)>
                "Show more questions"
            </button>
        </Show>
    }
}

/// The answer to an item as one split puts it. An item that could not be reworded has no paraphrased one.
fn answer(transcript: &Transcript, split: Split, item: usize) -> Option<&Answered> {
    transcript[split].iter().find(|answered| answered.question.item == item)
}

/// One item as each of `splits` puts it, with the words that changed, the model's answers and the right one.
fn wordings(transcript: &Transcript, splits: &[Split], index: usize) -> impl IntoView + use<> {
    let original = &transcript[splits[0]][index].question;
    let wording = |&split: &Split| {
        let body = match answer(transcript, split, index).cloned() {
            Some(Answered { question, said, mark }) => {
                view! {
                    <Reworded text=question.text against=original.text.clone() />
                    <Said text=said mark />
                }.into_any()
            }
            None => view! { <p class="quiet">"The paraphraser found nothing to change, so it is left out of this score."</p> }.into_any(),
        };
        view! {
            <div class="wording" data-split=split.into_str()>
                <p class="split-name">{split_name(split)}</p>
                {body}
            </div>
        }
    };
    let shortened =
        original.text.contains(OMISSION).then(|| format!(" The passage was shortened where it says {OMISSION}."));
    view! {
        <div class="wordings">{splits.iter().map(wording).collect_view()}</div>
        <p class="right-answer">"Right answer: "<b>{original.answer.clone()}</b>{shortened}</p>
    }
}
