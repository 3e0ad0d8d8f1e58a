//! The votes that decide first place, and the whole audit as a file.

use goodhart_charts::words::{many, thousands};
use goodhart_protocol::stats::{Answer, Found, Poll, Question, Reply};
use goodhart_ranking::arena::flip::Listed;
use goodhart_ranking::records::{Answer as Said, Outcome};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Inquiry;
use crate::components::Failure;
use crate::save::{self, Content};
use crate::{site, worker};

const FIRST_SHOWN: usize = 20;

#[component]
pub fn Deciders() -> impl IntoView {
    let (inquiry, all) = (expect_context::<Inquiry>(), RwSignal::new(false));
    let answer = Memo::new(move |_| inquiry.answer());
    move || {
        let answer = answer.get()?;
        let Ok(Found::Flip(_, Ok(flip))) = &answer.found else { return None };
        let shown = flip.listed.len().min(if all.get() { usize::MAX } else { FIRST_SHOWN });
        let cut = (shown < flip.removed.len())
            .then(|| format!(" The first {shown} are shown, and the report numbers them all."));
        let more = (shown < flip.listed.len()).then(|| {
            view! {
                <button type="button" on:click=move |_| all.set(true)>
                    "Show more votes"
                </button>
            }
        });
        Some(view! {
            <section class="section" class:removed=move || inquiry.text("removed") == "yes">
                <h2>{format!("The {} behind it", many(flip.removed.len(), "vote"))}</h2>
                <p class="prose">
                    "Nothing is wrong with them: they are the most surprising ones that favour the leader. Fewer may do, \
                     since the search is greedy." {cut}
                </p>
                <ol class="items">{flip.removed.iter().zip(&flip.listed).take(shown).map(vote).collect_view()}</ol>
                {more}
            </section>
        })
    }
}

fn vote((index, vote): (&usize, &Listed)) -> impl IntoView + use<> {
    let side = |side: usize| {
        let result = match vote.outcome {
            Outcome::Tie => "Tied",
            outcome if outcome as usize == side => "Won",
            _ => "Lost",
        };
        let said = vote.answers.as_ref().map(|answers| match &answers[side] {
            Said { length: 0, .. } => "(a blank answer)".into(),
            Said { text: Some(text), .. } => text.clone(),
            Said { length, .. } => format!("(an answer of length {}, which is not shown)", thousands(*length)),
        });
        view! {
            <div class="wording">
                <p>
                    <span class="tag">{result}</span>
                    " "
                    <b>{vote.models[side].clone()}</b>
                </p>
                {said
                    .map(|said| {
                        view! {
                            <p class="quoted" tabindex="0">
                                {said}
                            </p>
                        }
                    })}
            </div>
        }
    };
    view! {
        <li class="card item" data-testid="vote">
            <p class="asked">
                <b>{format!("Vote {}. ", thousands(*index as u32 + 1))}</b>
                {vote.prompt.clone()}
            </p>
            <div class="wordings">{[side(0), side(1)]}</div>
        </li>
    }
}

/// Saves what `goodhart audit --json` prints.
#[component]
pub fn ReportButton() -> impl IntoView {
    let (inquiry, busy, error) = (expect_context::<Inquiry>(), RwSignal::new(false), RwSignal::new(None));
    let click = move |_| {
        let form = inquiry.form.get().with("mode", "flip");
        let (Some(source), Question::Votes { second, about: Poll::Flip(cluster) }, false) =
            (inquiry.source(), goodhart_formats::link::stats::arena(&form), busy.get())
        else {
            return;
        };
        busy.set(true);
        spawn_local(async move {
            let request =
                (&source.data, Question::Votes { second, about: Poll::Report(cluster) }, form.number("seed") as u32);
            let saved = match worker::once::<Reply>(&site::manifest().stats_worker, &request).await {
                Ok(Ok(Answer { found: Ok(Found::Report(json)), .. })) => {
                    save::save(Content::Text(json), "votes audit", "json").await
                }
                Ok(reply) => Err(reply.err().unwrap_or("There are no ratings to report.".into())),
                Err(fault) => Err(format!("The statistics worker {fault}")),
            };
            error.try_set(saved.err());
            busy.try_set(false);
        });
    };
    view! {
        <div class="saves">
            "Save the ratings and the deciding votes as"
            <button type="button" class="plain" aria-busy=move || busy.get().to_string() on:click=click>
                "JSON"
            </button>
        </div>
        <Failure message=error />
    }
}
