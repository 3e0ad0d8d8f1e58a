//! How a file's columns were read, with a control beside everything that can be corrected.

use goodhart_model_eval::columns::{Columns, Corrections, Pointer, Role};
use leptos::prelude::*;
use strum::VariantArray;

use crate::ui::{TableFrame, select};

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
        let names = Role::VARIANTS.iter().map(|role| role.name());
        let choose = move |place: usize| change(&|it| it.roles.push((column, Role::VARIANTS[place])));
        view! {
            <tr class:off=role == Role::Unused>
                <th scope="row">{heading.clone()}</th>
                <td>{select(("", &format!("What {heading} is")), names, move || Some(role as usize), choose)}</td>
                <td>{sample}</td>
            </tr>
        }
    };
    move || {
        let Columns { all, has_header, pointer } = columns.get();
        let header = has_header.map(|has| {
            let choose = move |place| change(&|it| it.has_header = Some(place == 1));
            select(("The first row is", ""), ["A question", "A header"], move || Some(has.into()), choose)
        });
        let pointer = pointer.map(|pointer| {
            let names = Pointer::VARIANTS.iter().map(|it| it.name());
            let choose = move |place: usize| change(&|it| it.pointer = Some(Pointer::VARIANTS[place]));
            select(("An answer names a choice by", ""), names, move || Some(pointer as usize), choose)
        });
        (!all.is_empty()).then(|| {
            view! {
                <div class="card stack" data-testid="reading">
                    <h3>"This is how I read it"</h3>
                    <p class="fine-print">"Only the question, the passage and the choices are ever put in a prompt."</p>
                    <TableFrame label="Columns" header=["Column", "Read as", "Its first cell"] class:reading=true>
                        {all.into_iter().enumerate().map(row).collect_view()}
                    </TableFrame>
                    <div class="choices">{header} {pointer}</div>
                </div>
            }
        })
    }
}
