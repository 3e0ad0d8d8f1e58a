//! What an export says of itself. It is read off the page, so that the two always agree.

use goodhart_documents::record::OWN_BOARD;
use goodhart_plot::Caption;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

use crate::routes::{Page, Route};

/// What a page's figures are of: the models, the benchmark and the size of the sample. Pages put it in context.
#[derive(Clone, Copy)]
pub struct Subject(pub Signal<String>);

/// Makes the caption for the buttons in `place`, given a line on what is shown.
pub fn captioner(place: NodeRef<Div>) -> Callback<String, Caption> {
    let subject = use_context::<Subject>();
    Callback::new(move |what: String| {
        let text = |found: Option<Element>| found?.text_content();
        let on_page = |selector| text(document().query_selector(selector).ok()?);
        let section = place.get_untracked().and_then(|place| place.closest(".section").ok()?);
        let finding = section.and_then(|section| text(section.query_selector(":scope > p.prose").ok()?));
        let notes = [
            Some(what),
            subject.map(|subject| subject.0.get_untracked()),
            on_page("[data-testid=credits], [data-testid=credit]"),
            Some(link().map_or("Made with Goodhart.".into(), |link| format!("Made with Goodhart: {link}"))),
        ];
        let title = finding.or_else(|| on_page("[data-testid=verdict]")).unwrap_or_default();
        // Whose figures they are is said of every export, and not only of the verdict's.
        let tag = on_page("[data-testid=verdict] > .tag");
        Caption {
            title: tag.map_or(title.clone(), |tag| format!("{tag}: {}", title.trim_start_matches(&tag).trim_start())),
            notes: notes.into_iter().flatten().filter(|note| !note.is_empty()).collect(),
        }
    })
}

/// The settings, without the long code of their result. Nothing if they name or hold one's own data.
fn link() -> Option<String> {
    let Route { page, query } = Route::current();
    let is_private = query.contains(OWN_BOARD) || query.contains("data=") || query.contains("base=folder");
    let page = page.filter(|page| !is_private && ![Page::Test, Page::Data, Page::Audit, Page::Class].contains(page))?;
    Some(page.address(query.split("&result=").next()?).trim_end_matches('?').into())
}
