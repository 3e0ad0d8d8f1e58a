//! The votes that decide first place, and the whole audit as a file.

use goodhart_protocol::compute::Statistics;
use goodhart_ranking::arena::flip::Listed;
use goodhart_ranking::records::{Answer as Said, Outcome};
use goodhart_reports::stats::{Found, Poll, Question, link};
use goodhart_words::{many, thousands};
use leptos::prelude::*;

use crate::platform::save::{self, Content};
use crate::platform::worker;
use crate::ui::Failure;
use crate::ui::job::Job;
use crate::ui::stats::Inquiry;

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
            <section class="section" class:removed=move || inquiry.text(link::REMOVED) == "yes">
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
    let (inquiry, job) = (expect_context::<Inquiry>(), Job::new());
    let click = move |_| {
        let form = inquiry.form.get().with(link::MODE, "flip");
        let (Some(source), Question::Votes { second, about: Poll::Flip(cluster) }, false) =
            (inquiry.source(), link::arena(&form), job.is_running())
        else {
            return;
        };
        job.run(async move {
            let question = Question::Votes { second, about: Poll::Report(cluster) };
            match worker::call(Statistics { data: source.data.clone(), question, seed: form.value(link::SEED) })
                .await??
                .found
            {
                Ok(Found::Report(json)) => save::save(Content::text(json), "votes audit", "json").await,
                _ => Err("There are no ratings to report.".into()),
            }
        });
    };
    view! {
        <div class="saves">
            "Save the ratings and the deciding votes as"
            <button type="button" class="plain" aria-busy=move || job.is_running().to_string() on:click=click>
                "JSON"
            </button>
        </div>
        <Failure message=move || job.failure() />
    }
}
