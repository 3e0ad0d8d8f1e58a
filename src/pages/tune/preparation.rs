//! Who was prepared how much for which task: drawn at random, set by hand, or equal.

use goodhart_benchmark::Task;
use goodhart_datasets::family::WIDTHS;
use goodhart_experiments::tune::design::{PREPARATIONS, Preparation};
use goodhart_experiments::tune::report::{WIDTH, model_name};
use goodhart_experiments::tune::{self, Tune};
use goodhart_experiments::{Experiment, Source, keys};
use leptos::prelude::*;

use crate::ui::option;
use crate::ui::run::Runner;

#[component]
pub fn PreparationGrid() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let prepared = Memo::new(move |_| runner.settings.with(|settings| Tune::read(settings).levels()));
    let name = move |task: Task| task.name(runner.source() == Source::Builtin);
    let set = move |preparation: Preparation| runner.set(tune::PREPARATION, &preparation.id());
    let cell = move |task: Task, model: usize| {
        let level = move || prepared.get()[task as usize][model];
        let choose = move |event| {
            let mut levels = prepared.get_untracked();
            levels[task as usize][model] = event_target_value(&event).parse().unwrap_or(0);
            set(Preparation::ByHand(levels));
        };
        let option = move |(place, examples): (u8, u32)| option(place, examples, move || level() == place);
        view! {
            <td>
                <select
                    aria-label=move || format!("{} on {}", model_name(model), name(task))
                    style=move || format!("--level: {}", level())
                    on:change=choose
                >
                    {(0..).zip(PREPARATIONS).map(option).collect_view()}
                </select>
            </td>
        }
    };
    let row = move |task: Task| {
        view! {
            <tr>
                <th scope="row">{move || name(task)}</th>
                {(0..WIDTHS.len()).map(|model| cell(task, model)).collect_view()}
            </tr>
        }
    };
    let heading = |(model, width): (usize, _)| view! { <th scope="col" data-series=model>{width}</th> };
    let draw_again = move |_| {
        let settings = runner.settings.get_untracked();
        if Tune::read(&settings).preparation == Preparation::Random {
            runner.set(keys::SEED, &settings.seed().wrapping_add(1).to_string());
        }
        set(Preparation::Random);
    };
    view! {
        <fieldset class="settings preparation" disabled=move || runner.is_running()>
            <legend>
                "Examples of each task that each model has already seen "
                <span class="tag">"A constructed situation"</span>
            </legend>
            <div class="data-table">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Model size (width)"</th>
                            {(0..).zip(WIDTHS).map(heading).collect_view()}
                        </tr>
                    </thead>
                    <tbody>{Task::ALL.map(row)}</tbody>
                </table>
            </div>
            <p class="fine-print">{WIDTH}</p>
            <div class="actions">
                <button type="button" on:click=draw_again>
                    "Draw at random"
                </button>
                <button type="button" on:click=move |_| set(Preparation::Equal)>
                    "Make it equal"
                </button>
            </div>
        </fieldset>
    }
}
