//! The rule-based paraphraser, to try on any text.

use goodhart_benchmark::overlap::overlap;
use goodhart_benchmark::paraphrase::paraphrase;
use goodhart_words::percent;
use leptos::prelude::*;

use crate::ui::Slider;
use crate::ui::experiment::Reworded;
use crate::ui::run::Runner;

const EXAMPLE: &str = "Nadia usually buys 12 big boxes every week, but she does not buy any in May. If each box \
    contains $n + 3$ pens, how many pens does the shop need to order in total?";

#[component]
pub fn Paraphraser() -> impl IntoView {
    let settings = expect_context::<Runner>().settings;
    let (text, strength) =
        (RwSignal::new(EXAMPLE.to_owned()), RwSignal::new(settings.get_untracked().rewording().strength));
    let reworded = move || match paraphrase(&text.read(), strength.get(), settings.get().seed()) {
        Some(reworded) => {
            let kept = format!("Word overlap with the original: {}.", percent(overlap(&reworded, &text.read())));
            view! {
                <Reworded text=reworded against=text.get() />
                <p class="fine-print">{kept}</p>
            }
            .into_any()
        }
        None => view! {
            <p class="quiet">
                "It changes nothing here. Such a question is left out of the paraphrased score, and counted."
            </p>
        }
        .into_any(),
    };
    let (value, shown) = (move || f64::from(strength.get()), move || format!("{}%", strength.get()));
    view! {
        <section class="section">
            <h2>"Try the paraphraser"</h2>
            <p class="prose">
                "Where a benchmark has no rewordings, these rules make them. They swap phrases and move clauses, and \
                 leave numbers, names, negation and formulas alone. They do not understand the text, so now and then \
                 they pick the wrong sense."
            </p>
            <div class="card wordings">
                <div class="wording">
                    <label class="field">
                        "Any English question" <textarea rows="4" maxlength="2000" bind:value=text />
                    </label>
                    <Slider label="Strength" max=100.0 value shown set=move |to| strength.set(to as _) />
                </div>
                <div class="wording" data-split="paraphrased" data-testid="reworded" aria-live="polite">
                    <p class="split-name">"Paraphrased"</p>
                    {reworded}
                </div>
            </div>
        </section>
    }
}
