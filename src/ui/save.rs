//! Buttons that save what is on screen.

use goodhart_plot::{Caption, Table, TableFormat};
use goodhart_protocol::files::WriteTable;
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::IntoEnumIterator;

use super::caption::captioner;
use crate::platform::save::{self, Content};

/// `content` is asked at the click for the file's title and what it holds.
#[component]
pub fn SaveButton(
    label: &'static str,
    ending: &'static str,
    content: Callback<(), Option<(String, Content)>>,
) -> impl IntoView {
    let (busy, error) = (RwSignal::new(false), RwSignal::new(None));
    let click = move |_| {
        let Some((title, content)) = untrack(|| content.run(())).filter(|_| !busy.get_untracked()) else { return };
        busy.set(true);
        spawn_local(async move {
            error.try_set(save::save(content, &title, ending).await.err());
            busy.try_set(false);
        });
    };
    view! {
        <button type="button" class="plain" aria-busy=move || busy.get().to_string() on:click=click>
            {label}
        </button>
        <super::Failure message=error />
    }
}

/// A button for each format. `saved` gives a file's title, its table and its caption.
pub(super) fn table_buttons(saved: Callback<TableFormat, Option<(String, Table, Caption)>>) -> impl IntoView {
    let button = move |format: TableFormat| {
        let (label, ending) = format.names();
        let content = move |()| {
            saved
                .run(format)
                .map(|(title, table, caption)| (title, Content::made(WriteTable { table, caption, format })))
        };
        view! { <SaveButton label ending content=Callback::new(content) /> }
    };
    TableFormat::iter().map(button).collect_view()
}

/// `table` is told the format, since only a file for reading should be rounded.
#[component]
pub fn SaveTable(#[prop(into)] name: Signal<String>, table: Callback<TableFormat, Table>) -> impl IntoView {
    let place = NodeRef::new();
    let caption = captioner(place);
    let saved = move |format| {
        let name = name.get();
        Some((name.clone(), table.run(format), caption.run(if name.ends_with('?') { name } else { name + "." })))
    };
    view! {
        <div node_ref=place class="saves" role="group" aria-label=move || format!("Save the table: {}", name.get())>
            "Save the table as"
            {table_buttons(Callback::new(saved))}
        </div>
    }
}
