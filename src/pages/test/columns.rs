//! How a file's columns were read, with a control beside everything that can be corrected.

use goodhart_model_eval::columns::{Columns, Corrections, Pointer, Role};
use leptos::prelude::*;
use strum::VariantArray;

use crate::ui::select;

#[component]
pub fn Reading(
    columns: RwSignal<Columns>,
    corrections: StoredValue<Corrections>,
    correct: Callback<Corrections>,
) -> impl IntoView {
    let change = move |edit: &dyn Fn(&mut Corrections)| {
        let mut corrected = corrections.get_value();
        edit(&mut corrected);
        correct.run(corrected);
    };
    let row = move |(column, (heading, sample, role)): (usize, (String, String, Role))| {
        let names = Role::VARIANTS.iter().copied().map(|role| role.name().to_owned()).collect::<Vec<_>>();
        let choose = move |place: usize| change(&|it| it.roles.push((column, Role::VARIANTS[place])));
        view! {
            <tr class:off=role == Role::Unused>
                <th scope="row">{heading.clone()}</th>
                <td>{select(("", format!("What {heading} is")), names, move || Some(role as usize), choose)}</td>
                <td>{sample}</td>
            </tr>
        }
    };
    move || {
        let Columns { all, has_header, pointer } = columns.get();
        let header = has_header.map(|has| {
            let names = vec!["A question".into(), "A header".into()];
            select(
                ("The first row is", String::new()),
                names,
                move || Some(has.into()),
                move |place| change(&|it| it.has_header = Some(place == 1)),
            )
        });
        let pointer = pointer.map(|pointer| {
            let (names, choose) = (
                Pointer::VARIANTS.iter().copied().map(|it| it.name().to_owned()).collect::<Vec<_>>(),
                move |place: usize| change(&|it| it.pointer = Some(Pointer::VARIANTS[place])),
            );
            select(("An answer names a choice by", String::new()), names, move || Some(pointer as usize), choose)
        });
        (!all.is_empty()).then(|| {
            view! {
                <div class="card stack" data-testid="reading">
                    <h3>"This is how I read it"</h3>
                    <p class="fine-print">"Only the question, the passage and the choices are ever put in a prompt."</p>
                    <div class="data-table reading" role="group" aria-label="Columns" tabindex="0">
                        <table>
                            <thead>
                                <tr>
                                    <th scope="col">"Column"</th>
                                    <th scope="col">"Read as"</th>
                                    <th scope="col">"Its first cell"</th>
                                </tr>
                            </thead>
                            <tbody>{all.into_iter().enumerate().map(row).collect_view()}</tbody>
                        </table>
                    </div>
                    <div class="choices">{header} {pointer}</div>
                </div>
            }
        })
    }
}
