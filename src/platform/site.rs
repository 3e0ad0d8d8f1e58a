//! What is deployed beside the page, and where.

use goodhart_protocol::manifest::{self, Manifest};
use leptos::prelude::{document, window};
use web_sys::Url;

/// What this build has. Without a manifest it has nothing, and a run says that its worker is missing.
pub fn manifest() -> Manifest {
    let text = document().get_element_by_id(manifest::ELEMENT_ID).and_then(|element| element.text_content());
    text.and_then(|text| serde_wasm_bindgen::from_value(js_sys::JSON::parse(&text).ok()?).ok()).unwrap_or_default()
}

/// The absolute address of a path, for a worker, whose own base is elsewhere.
pub fn address_of(path: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    Url::new_with_base(path, &here).map_or_else(|_| path.to_owned(), |url| url.href())
}
