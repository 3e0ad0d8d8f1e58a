//! "This is how I read it", with a control beside everything that can be corrected.

use goodhart_import::reading::{Choices, Decimal, FileReading, Layout, Scale, TaskReading};
use goodhart_words::thousands;
use leptos::prelude::*;
use strum::VariantArray;

use super::Importer;
use super::intake::Picker;
use crate::ui::Warnings;

/// The command line lists them all.
const MOST_ROWS: usize = 300;

#[component]
pub fn Reading() -> impl IntoView {
    let importer = expect_context::<Importer>();
    let reading = Memo::new(move |_| importer.read.get().map(|read| read.reading.clone()).unwrap_or_default());
    let warnings = Signal::derive(move || reading.read().warnings.clone());
    let more = |all: usize, noun: &str| {
        (all > MOST_ROWS).then(|| format!("Only the first {MOST_ROWS} of {} {noun} are listed.", thousands(all as u32)))
    };

    let files = move || reading.read().files.iter().take(MOST_ROWS).map(|file| file_row(importer, file)).collect_view();
    let tasks = move || reading.read().tasks.iter().take(MOST_ROWS).map(|task| task_row(importer, task)).collect_view();
    let decimal = move || {
        let marks = [None, Some(Decimal::Point), Some(Decimal::Comma)];
        let chosen = marks.iter().position(|&mark| mark == importer.choices.read().decimal);
        let names = ["Judge from the file", "Point: 1,234.5", "Comma: 1.234,5"].map(String::from);
        choice(importer, "Decimal mark".into(), names.into(), chosen, move |choices, index| {
            choices.decimal = marks[index]
        })
    };
    let by_category = move || {
        reading.read().tasks.iter().any(|task| task.category.is_some()).then(|| {
            let flip = move |_| importer.correct(&|choices| choices.by_category ^= true);
            view! {
                <label class="check">
                    <input type="checkbox" prop:checked=move || importer.choices.read().by_category on:change=flip />
                    "Average the tasks by category"
                </label>
            }
        })
    };
    let header =
        |names: &[&'static str]| names.iter().map(|&name| view! { <th scope="col">{name}</th> }).collect_view();

    view! {
        <Show when=move || !reading.read().files.is_empty()>
            <section class="section" data-testid="reading">
                <h2>"This is how I read it"</h2>
                <p class="prose">"Anything here can be corrected, and the board follows at once."</p>
                <Warnings warnings shown=8 />
                <Show when=move || !reading.read().tasks.is_empty()>
                    <div class="card">
                        <div class="data-table reading" role="group" aria-label="Columns" tabindex="0">
                            <table>
                                <thead>
                                    <tr>{header(&["Column", "Metric", "Better", "Scale in the files", "Read as"])}</tr>
                                </thead>
                                <tbody>{tasks}</tbody>
                            </table>
                        </div>
                        <p class="fine-print">{move || more(reading.read().tasks.len(), "columns")}</p>
                    </div>
                </Show>
                <div class="card stack">
                    <div class="data-table reading" role="group" aria-label="Files" tabindex="0">
                        <table>
                            <thead>
                                <tr>{header(&["File", "Format", "Which way round", "Found"])}</tr>
                            </thead>
                            <tbody>{files}</tbody>
                        </table>
                    </div>
                    <div class="actions">
                        <span class="field">"Decimal mark"{decimal}</span>
                        <Picker label="Add more files" besides=true id="more-input" />
                        {by_category}
                        <button
                            type="button"
                            class="plain"
                            on:click=move |_| importer.correct(&|choices| *choices = Choices::default())
                        >
                            "Undo my corrections"
                        </button>
                        <span class="fine-print">{move || more(reading.read().files.len(), "files")}</span>
                    </div>
                </div>
            </section>
        </Show>
    }
}

/// Boxed, so that every list is one type of view.
type Setter = Box<dyn Fn(&mut Choices, usize)>;

/// A list to choose from. `set` is told the position of the choice.
fn choice(
    importer: Importer,
    label: String,
    names: Vec<String>,
    chosen: Option<usize>,
    set: impl Fn(&mut Choices, usize) + 'static,
) -> AnyView {
    let option = |(index, name): (usize, String)| {
        view! {
            <option value=index prop:selected=chosen == Some(index)>
                {name}
            </option>
        }
    };
    let options = names.into_iter().enumerate().map(option).collect_view();
    let set: Setter = Box::new(set);
    let change = move |event| {
        event_target_value(&event)
            .parse()
            .into_iter()
            .for_each(|index| importer.correct(&|choices| set(choices, index)))
    };
    view! {
        <select aria-label=label on:change=change>
            {chosen.is_none().then(|| view! { <option value="">"–"</option> })}
            {options}
        </select>
    }
    .into_any()
}

fn file_row(importer: Importer, file: &FileReading) -> impl IntoView + use<> {
    let path = file.path.clone();
    // A table that failed may only be the wrong way round.
    let layout = (file.layout.is_some() || file.error.is_some()).then(|| {
        let (names, chosen) = (
            Layout::VARIANTS.iter().copied().map(|layout| layout.name().to_owned()).collect::<Vec<_>>(),
            file.layout.map(|layout| layout as usize),
        );
        choice(importer, format!("Which way round {path} is"), names, chosen, move |it, index| {
            it.layouts.push((path.clone(), Layout::VARIANTS[index]))
        })
    });
    view! {
        <tr class:off=file.error.is_some()>
            <th scope="row">{file.path.clone()}</th>
            <td>{file.format.clone()}</td>
            <td>{layout}</td>
            <td>{file.error.as_ref().map_or(file.summary.clone(), |error| format!("Not read: {error}."))}</td>
        </tr>
    }
}

fn task_row(importer: Importer, task: &TaskReading) -> impl IntoView + use<> {
    let (used, label) = (task.set_aside.is_none(), |what: &str| format!("{what} of {}", task.name));
    let (name, metrics) = (task.name.clone(), task.metrics.clone());
    let metric = if used && metrics.len() > 1 {
        let (name, chosen) = (name.clone(), metrics.iter().position(|metric| *metric == task.metric));
        choice(importer, label("Metric"), metrics.clone(), chosen, move |it, index| {
            it.task(&name).metric = metrics.get(index).cloned()
        })
    } else {
        task.metric.clone().into_any()
    };
    let direction = used.then(|| {
        let (name, chosen) = (name.clone(), usize::from(!task.higher_is_better));
        choice(importer, label("Direction"), vec!["higher".into(), "lower".into()], Some(chosen), move |it, index| {
            it.task(&name).higher_is_better = Some(index == 0)
        })
    });
    let scale = used.then(|| {
        let (name, names) =
            (name.clone(), Scale::VARIANTS.iter().copied().map(|scale| scale.name().to_owned()).collect::<Vec<_>>());
        choice(importer, label("Scale"), names, Some(task.scale as usize), move |it, index| {
            it.task(&name).scale = Some(Scale::VARIANTS[index])
        })
    });
    let category = task.category.as_ref().map(|category| format!(", in {category}")).unwrap_or_default();
    let told = task
        .set_aside
        .as_ref()
        .map_or(format!("A task{category}; scores: {}", thousands(task.scored as u32)), |reason| {
            format!("Set aside: {reason}")
        });
    let flip = move |_| importer.correct(&|it| it.task(&name).used = Some(!used));
    view! {
        <tr class:off=!used>
            <th scope="row">
                <label class="check">
                    <input type="checkbox" prop:checked=used disabled=task.scored == 0 on:change=flip />
                    {task.name.clone()}
                </label>
            </th>
            <td>{metric}</td>
            <td>{direction}</td>
            <td>{scale}</td>
            <td>{told}</td>
        </tr>
    }
}
