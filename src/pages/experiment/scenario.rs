//! Choosing the benchmark: a listed one, or one of the visitor's own.

use goodhart_benchmark::Scenario;
use goodhart_documents::record::{Kind, Record};
use goodhart_documents::suite;
use goodhart_experiments::{Mode, keys};
use goodhart_model_eval::Suite;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::storage;
use crate::ui::Select;
use crate::ui::run::Runner;

async fn find(id: &str) -> Option<Suite> {
    suite::read(&storage::content(id).await.ok()??).ok()
}

#[component]
pub(super) fn ScenarioField() -> impl IntoView {
    let (runner, kept) = (expect_context::<Runner>(), RwSignal::new(Vec::<Record>::new()));
    runner.inputs.benchmarks.set_value(Some(|id| Box::pin(async move { Some(find(&id).await?.dataset(&id)) })));
    if runner.mode.takes(keys::SET) {
        spawn_local(async move {
            kept.try_set(storage::list_of(Kind::Benchmark).await);
        });
    }
    let chosen = move || {
        runner.settings.with(|it| it.get(if it.scenario().is_own() { keys::SET } else { keys::SCENARIO }).to_owned())
    };
    let options = move || {
        let listed = Scenario::ALL.map(|it| (it.into_str().to_owned(), name(it, runner.mode)));
        let own = kept.get().into_iter().map(|it| (it.id, format!("Yours: {}", it.name)));
        let mut options: Vec<_> = listed.into_iter().chain(own).collect();
        let linked = untrack(chosen);
        options.extend(
            options.iter().all(|option| option.0 != linked).then(|| (linked, "Someone’s own benchmark".into())),
        );
        options
    };
    let set = move |id: String| {
        if Scenario::ALL.iter().any(|it| it.into_str() == id) {
            runner.set(keys::SCENARIO, &id);
            runner.set(keys::SET, "");
            return runner.set(keys::SOURCE, runner.settings.get_untracked().source().into_str());
        }
        spawn_local(async move {
            let (Some(suite), Some(settings)) = (find(&id).await, runner.settings.try_get_untracked()) else { return };
            runner.set(keys::SCENARIO, suite.scenario().into_str());
            runner.set(keys::SET, &id);
            runner.set(keys::ITEMS, &settings.items().min(suite.most_leaked()).to_string());
        });
    };
    view! { <Select key=keys::SCENARIO.labelled("Benchmark") options chosen set /> }
}

fn name(scenario: Scenario, mode: Mode) -> String {
    let remark = match (mode.takes(keys::SOURCE), scenario.stand_in()) {
        (false, _) if scenario.is_learnable() => "can be learnt",
        (false, _) => "mostly memory",
        (true, Some(own)) => &format!("{own} stands in"),
        (true, None) => scenario.subject(),
    };
    format!("{}: {remark}", scenario.name())
}
