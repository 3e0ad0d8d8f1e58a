//! The visitor guesses which of a few unnamed models cheated, and only then sees the truth and the detector's view.

use goodhart_experiments::detector::report::{Suspect, everyone, few};
use goodhart_words::percent;
use leptos::prelude::*;

use super::findings::Study;
use crate::ui::experiment::Reporter;
use crate::ui::{ChartCard, Checkbox};

pub fn view() -> impl IntoView {
    view! { <Study above=LineUp /> }
}

#[component]
fn LineUp() -> impl IntoView {
    let reporter = expect_context::<Reporter>();
    let suspects = Memo::new(move |_| reporter.with(few));
    move || Some(suspects.get()).filter(|suspects| !suspects.is_empty()).map(|suspects| view! { <Guess suspects /> })
}

#[component]
fn Guess(suspects: Vec<Suspect>) -> impl IntoView {
    let (reporter, revealed) = (expect_context::<Reporter>(), RwSignal::new(false));
    let guesses: Vec<_> = suspects.into_iter().map(|suspect| (suspect, RwSignal::new(false))).collect();
    let card = move |(letter, &(suspect, accused)): (char, &(Suspect, RwSignal<bool>))| {
        let flip = move || *accused.write() ^= true;
        let truth = move || {
            let right = accused.get() == (suspect.leak > 0);
            view! {
                <p class="said" class:right=right class:wrong=!right>
                    <span class="mark">{if right { "✓ You were right." } else { "✗ You were wrong." }}</span>
                    " "
                    <b>{suspect.truth()}</b>
                </p>
                <p class="fine-print">{suspect.finding()}</p>
            }
        };
        view! {
            <li class="card" data-testid="suspect">
                <span>{format!("Model {letter} scores")}</span>
                <span class="split-score" data-value=suspect.score>
                    {percent(suspect.score)}
                </span>
                <Checkbox label=format!("{letter} cheated") checked=accused disabled=revealed flip />
                {move || revealed.get().then(truth)}
            </li>
        }
    };
    let cards = ('A'..).zip(&guesses).map(card).collect_view();
    let tally = move || {
        let right = |said: fn(&(Suspect, RwSignal<bool>)) -> bool| {
            guesses.iter().filter(|it| said(it) == (it.0.leak > 0)).count()
        };
        let (yours, its) = (right(|it| it.1.get()), right(|it| it.0.is_flagged()));
        revealed.get().then(|| format!("You judged {yours} of {} rightly, and the detector {its}.", guesses.len()))
    };
    view! {
        <section class="stack" data-testid="line-up">
            <h2>"Your guess first: which of these saw their test?"</h2>
            <p class="prose">
                "They are drawn at random from the thirty, and you have what a leaderboard has: the score. Any \
                 number of them may have cheated."
            </p>
            <ul class="line-up">{cards}</ul>
            <div class="actions">
                <button type="button" class="primary" disabled=revealed on:click=move |_| revealed.set(true)>
                    "Reveal the answers"
                </button>
                <p role="status">{tally}</p>
            </div>
            <Show when=move || revealed.get()>
                <ChartCard chart=Memo::new(move |_| Ok(reporter.with(everyone))) />
            </Show>
        </section>
    }
}
