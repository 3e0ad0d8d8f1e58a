//! A chart's numbers as an HTML table.

use goodhart_plot::Table;
use leptos::prelude::*;

/// An interval in brackets is set small, and is never broken across lines.
fn cell(mut text: String) -> impl IntoView {
    let aside = text.find("% (").map(|percent| percent + 1).map(|space| text.split_off(space + 1));
    view! { <td>{text}{aside.map(|aside| view! { <small>{aside}</small> })}</td> }
}

#[component]
pub fn DataTable(table: Table, #[prop(into)] label: String) -> impl IntoView {
    let rows = table.rows.into_iter().map(|row| {
        let mut cells = row.into_iter();
        view! {
            <tr>
                <th scope="row">{cells.next()}</th>
                {cells.map(cell).collect_view()}
            </tr>
        }
    });
    view! { <TableFrame label header=table.header>{rows.collect_view()}</TableFrame> }
}

/// The children are the rows. It is focusable, so that it can be scrolled from the keyboard.
#[component]
pub fn TableFrame(
    #[prop(into)] label: String,
    header: impl IntoIterator<Item: ToString>,
    children: Children,
) -> impl IntoView {
    let header = header.into_iter().map(|heading| view! { <th scope="col">{heading.to_string()}</th> }).collect_view();
    view! {
        <div class="data-table" role="group" aria-label=label tabindex="0">
            <table>
                <thead>
                    <tr>{header}</tr>
                </thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}
