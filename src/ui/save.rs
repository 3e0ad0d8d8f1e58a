//! Buttons that save what is on screen.

use goodhart_plot::{Table, TableFormat};
use goodhart_protocol::files::WriteTable;
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::IntoEnumIterator;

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

/// A button for each format of table.
pub(super) fn table_buttons(titled: Callback<(), Option<(String, Table)>>) -> impl IntoView {
    TableFormat::iter()
        .map(|format| {
            let (label, ending) = format.names();
            let content =
                move |()| titled.run(()).map(|(title, table)| (title, Content::made(WriteTable { table, format })));
            view! { <SaveButton label ending content=Callback::new(content) /> }
        })
        .collect_view()
}

#[component]
pub fn SaveTable(#[prop(into)] name: Signal<String>, table: Callback<(), Table>) -> impl IntoView {
    let buttons = table_buttons(Callback::new(move |()| Some((name.get(), table.run(())))));
    view! {
        <div class="saves" role="group" aria-label=move || format!("Save the table: {}", name.get())>
            "Save the table as"
            {buttons}
        </div>
    }
}
