//! How the figures on a cheating page are computed, and whose data they rest on.

use goodhart_benchmark::{Metric, Scenario, filter};
use goodhart_formats::catalogue::{self, Credit};
use goodhart_protocol::Source;
use leptos::prelude::*;

use super::Story;
use crate::route::Page;
use crate::run::Runner;

#[component]
pub fn Method() -> impl IntoView {
    let (runner, story) = (expect_context::<Runner>(), expect_context::<Story>());
    let scenario = move || runner.settings.get().scenario;

    let items = move || {
        match runner.source() {
        Source::Published => format!("{} The rewordings are GPT-4’s, less those that give the answer away or change the question. {}", catalogue::set(scenario()).against_helm, filter::STATEMENT),
        Source::Builtin => "They are generated from the seed, with model-written templates that put each question twelve ways. They are not the benchmark’s, so their place on its leaderboard is an illustration.".into(),
    }
    };
    let scoring = move || match scenario().metric() {
        Metric::ExactMatch => {
            "HELM shows a model four choices and takes a letter, so guessing scores 25%. The cheater sees no choices \
             and must write the right one out, letter for letter, so it can fall below guessing."
        }
        Metric::FinalNumber => {
            "HELM has a model show its working and takes the last number. The cheater is marked by the same rule, \
             but is trained to write the number alone. Guessing scores next to nothing."
        }
    };
    let record = move || {
        runner.result.get().map(|result| {
            let text = format!(
                "Data: {}. Engine version {}, on {}. On the CPU, the same settings give the same numbers.",
                result.data,
                result.engine,
                result.device.name()
            );
            view! {
                <dt>"This result"</dt>
                <dd>{text}</dd>
            }
        })
    };
    let board = move || {
        story.board.value().map(|snapshot| {
            let about = &snapshot.about;
            format!("Leaderboard: {} by {}, as compiled in {}. ", about.title, about.publisher, about.compiled_by)
        })
    };
    let credits = move || match runner.source() {
        Source::Published => view! { <Credits scenario=scenario() /> }.into_any(),
        Source::Builtin => "Questions: generated here, from model-written templates.".into_any(),
    };

    view! {
        <section class="section method">
            <details>
                <summary>
                    <h2>"How this is computed"</h2>
                </summary>
                <dl class="prose">
                    <dt>"The model"</dt>
                    <dd>
                        "A one-layer decoder in the style of GPT-2, starting from random weights. It and its tokenizer learn from the seen questions and nothing else. It reads a question and writes an answer, always taking the likeliest next token."
                    </dd>
                    <dt>"The questions"</dt>
                    <dd>{items}</dd>
                    <dt>"The scoring"</dt>
                    <dd>{scoring}" HELM also shows its models five solved examples first."</dd>
                    <dt>"The intervals"</dt>
                    <dd>
                        "Wilson’s 95% intervals. They allow for which questions were drawn, but not for luck in training: try another seed for that."
                    </dd>
                    {record}
                </dl>
                <p>
                    <a href=Page::About.href()>"More on the methods and their limits"</a>
                </p>
            </details>
            <p class="fine-print" data-testid="credits">
                {board}
                {credits}
            </p>
        </section>
    }
}

/// The credit for a scenario's published items and rewordings.
#[component]
pub fn Credits(scenario: Scenario) -> impl IntoView {
    let set = catalogue::set(scenario);
    let credit = |Credit { work, url, licence }| {
        view! {
            <a href=url rel="noreferrer">
                {work}
            </a>
            " ("
            {licence}
            "). "
        }
    };
    view! {
        {scenario.name()}
        " questions: "
        {credit(set.items)}
        "Rewordings: "
        {credit(set.rewordings)}
    }
}
