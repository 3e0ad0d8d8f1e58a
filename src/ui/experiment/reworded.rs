//! A wording, with the words marked that another wording lacks.

use goodhart_benchmark::overlap::changes;
use leptos::prelude::*;

#[component]
pub fn Reworded(text: String, against: String) -> impl IntoView {
    let stretch = |(stretch, new): (&str, bool)| {
        let (words, space) = stretch.split_at(stretch.trim_end().len());
        if new {
            view! {
                <mark>{words.to_owned()}</mark>
                {space.to_owned()}
            }
            .into_any()
        } else {
            stretch.to_owned().into_any()
        }
    };
    view! { <p class="question">{changes(&text, &against).into_iter().map(stretch).collect_view()}</p> }
}
