//! Choosing how answers are taken and marked. A result holds every choice, so none needs a new run.

use goodhart_benchmark::Metric;
use goodhart_experiments::common::names::scoring_name;
use goodhart_experiments::common::notes::three_ways;
use goodhart_experiments::{Rule, Scoring, keys};
use goodhart_words::percent;
use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::ui::experiment::choice;
use crate::ui::run::Runner;
use crate::ui::{DataTable, SaveTable, Slider, named};

#[component]
pub(super) fn Marking() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let rules = named(keys::MARKING, &["HELM’s own rules", "The usual rules", "Fuzzy matching"]);
    let has_ways = move || runner.mode.takes(keys::SCORING) && runner.settings.get().scenario().has_choices();
    let ways = || named(keys::SCORING, &Vec::from_iter(Scoring::iter().map(scoring_name)));
    let remark = move || {
        let settings = runner.settings.get();
        let (helm, usual) = settings.scenario().metric().names();
        match (settings.value(keys::MARKING), runner.mode.is_grid()) {
            (Rule::Fuzzy, _) => FUZZY.into(),
            (Rule::Helm, true) => {
                format!("Each benchmark has its own rule, surprises included. {}", Metric::FinalNumber.surprise())
            }
            (Rule::Usual, true) => {
                "Numbers are compared by value, case is ignored, and BLEU counts runs of one to four words.".into()
            }
            (Rule::Helm, false) => format!("Here that is {helm}. {}", settings.scenario().metric().surprise()),
            (Rule::Usual, false) => format!("Here that is {usual}."),
        }
    };
    view! {
        <div class="card marking">
            <Show when=has_ways>
                {choice(runner, keys::SCORING, ways())}
            </Show>
            {choice(runner, keys::MARKING, rules)}
            <Show when=move || runner.settings.read().get(keys::MARKING) == "fuzzy">
                <Threshold />
            </Show>
            <p class="fine-print">{remark}</p>
        </div>
    }
}

const FUZZY: &str = "An answer passes if few enough of its letters must change to make it right. The paper’s own \
    definition could not be found, so this one is ours.";

#[component]
fn Threshold() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let value = move || runner.settings.get().threshold().value();
    let (shown, set) = (move || percent(value()), move |to: f64| runner.set(keys::THRESHOLD, &to.to_string()));
    view! { <Slider label="Least likeness" name=keys::THRESHOLD.id min=0.5 max=1.0 step=0.05 value shown set /> }
}

/// A single run's final answers under each rule.
#[component]
pub fn ThreeWays() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let table = Memo::new(move |_| three_ways(&*runner.result.get()?, runner.settings.get().threshold()));
    let surprise = move || runner.settings.get().scenario().metric().surprise();
    view! {
        <Show when=move || table.read().is_some()>
            <section class="section" data-testid="three-ways">
                <h2>"Does the marking matter?"</h2>
                <p class="prose">
                    "The scores above follow HELM’s rule. "{surprise}" Fuzzy matching is kinder. "{FUZZY}
                </p>
                <div class="card marking">
                    {move || table.get().map(|table| view! { <DataTable table label="Marking" /> })} <Threshold />
                    <SaveTable name="Marking" table=Callback::new(move |_| table.get().unwrap_or_default()) />
                </div>
            </section>
        </Show>
    }
}
