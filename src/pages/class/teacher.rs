//! The teacher's page: the link to hand out, the pasted codes, and what they add up to.

use goodhart_classroom::class::{Experiment, Tally, account};
use goodhart_words::many;
use leptos::prelude::*;

use super::check::Check;
use super::invite::Invite;
use crate::routes::Page;
use crate::ui::experiment::Notices;
use crate::ui::run::Runner;
use crate::ui::{Charts, Failure, LinkBox, Loading, Sentence, Warnings};

const NO_CODES: &str = "Hand out the link, paste the codes that come back, and the class’s spread appears here.";
/// So many rejected codes are in view, and the rest folded away.
const FAULTS_SHOWN: usize = 8;

#[component]
pub fn Teacher(codes: String) -> impl IntoView {
    let runner = expect_context::<Runner>();
    runner.link.place.write().unwritten = true;
    let experiment = Memo::new(move |_| Experiment::new(&runner.next_settings()));
    let pasted = RwSignal::new(codes.replace(',', "\n"));
    let count = move |text: &str| experiment.get().map(|it| Tally::new(text, &it)).unwrap_or_default();
    let own = Memo::new(move |_| count(&pasted.read()));

    // Until there are codes, a recorded class stands in, if one ran this very experiment.
    let recorded = Loading::new("lessons/class.txt".into(), Ok);
    let is_recorded = Memo::new(move |_| pasted.read().trim().is_empty());
    let shown = Memo::new(move |_| match is_recorded.get() {
        true => recorded.value().map(|text| count(&text)).unwrap_or_default(),
        false => own.get(),
    });
    let told = Memo::new(move |_| account(&shown.read()));
    let query = Memo::new(move |_| experiment.get().map(|it| it.query(&own.read().codes())).unwrap_or_default());
    // The codes go into the address, so a reload keeps them. The chat around them does not.
    Effect::watch(move || query.get(), |query, _, _| Page::Class.show_address(query, false), false);

    let status = move || match own.with(|own| (own.counted.len(), own.rejected.len())) {
        _ if is_recorded.get() => "Names and chatter around them do no harm, and are not kept.".into(),
        (0, 0) => "There is no code in this text. A code starts with GH1 and a dash.".into(),
        (counted, 0) => format!("{} counted.", many(counted, "code")),
        (counted, rejected) => format!("{} counted, and {rejected} left out:", many(counted, "code")),
    };
    let tag = Signal::derive(move || {
        told.read().as_ref().map(|_| if is_recorded.get() { "Recorded runs" } else { "Self-reported" })
    });
    let faults = Signal::derive(move || own.read().rejected.iter().map(ToString::to_string).collect());

    view! {
        <div class="headline">
            <h1>{Page::Class.question()}</h1>
            <Sentence
                text=move || told.get().map_or(NO_CODES.into(), |told| told.verdict)
                is_final=move || told.read().is_some()
                tag=tag
            />
        </div>
        <Failure message=move || experiment.get().err().map(|error| error.to_string()) />
        <Notices pinned=true />
        <div class="pair class-steps">
            {move || experiment.get().ok().map(|experiment| view! { <Invite experiment /> })}
            <section class="card stack">
                <h2>"2. Paste the codes"</h2>
                <label class="field">
                    "Straight from a chat log or a spreadsheet column"
                    <textarea rows="5" spellcheck="false" data-testid="codes" bind:value=pasted />
                </label>
                <p role="status" data-testid="counted" data-value=move || own.read().counted.len()>
                    {status}
                </p>
                <Warnings warnings=faults shown=FAULTS_SHOWN />
            </section>
        </div>
        <Charts main=true charts=Memo::new(move |_| told.get().map(|told| told.charts).unwrap_or_default()) />
        <Check experiment shown pasted />
        <Show when=move || !own.read().counted.is_empty()>
            <LinkBox
                address=move || Page::Class.address(&query.read())
                label="A link to the class’s results"
            />
        </Show>
    }
}
