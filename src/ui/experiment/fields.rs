//! The controls for an experiment's settings.

use goodhart_benchmark::Scenario;
use goodhart_experiments::holdout::HELD;
use goodhart_experiments::keys;
use goodhart_experiments::scores::{HelmScore, SCORE};
use goodhart_link::{Allowed, Key};
use leptos::prelude::*;
use strum::VariantArray;

use crate::ui::run::Runner;
use crate::ui::{Select, TextField, named};

/// Each option is a value as a link spells it, and its name.
pub fn choice(runner: Runner, key: Key, options: Vec<(String, String)>) -> AnyView {
    let chosen = Signal::derive(move || runner.settings.read().get(key).to_owned());
    view! { <Select key options chosen set=move |text: String| runner.set(key, &text) /> }.into_any()
}

/// The usual control for a key. Its label is the experiment's own.
pub fn field(runner: Runner, key: Key) -> AnyView {
    let key = runner.link.draft.read_untracked().form.key(key);
    let options = match key.allowed {
        _ if key == HELD => held_options(runner.settings.read_untracked().get(key).into()),
        _ if key == keys::SOURCE => named(Key::one_of("", &["published", "builtin"]), &["Published", "Generated"]),
        _ if key == SCORE => named(key, &Vec::from_iter(HelmScore::VARIANTS.iter().map(|it| it.name()))),
        _ if key == keys::DEVICE => named(key, &["Automatic", "CPU", "WebGPU"]),
        _ if key == keys::REWORDING => named(key, &["The set’s own wordings first", "The paraphraser only"]),
        Allowed::OneOf(ids) => named(key, ids),
        _ => {
            let text = Signal::derive(move || runner.link.text(key));
            return view! { <TextField key text set=move |text: String| runner.set(key, &text) /> }.into_any();
        }
    };
    choice(runner, key, options)
}

/// A link can name any list, which is then offered too.
fn held_options(linked: String) -> Vec<(String, String)> {
    let each = Scenario::HELM_LITE.iter().map(|it| (it.into_str().to_owned(), format!("Only {}", it.name())));
    let mut options: Vec<_> =
        [("all".to_owned(), "Each of the ten in turn".to_owned())].into_iter().chain(each).collect();
    options
        .extend(options.iter().all(|option| option.0 != linked).then(|| (linked.clone(), linked.replace(',', ", "))));
    options
}
