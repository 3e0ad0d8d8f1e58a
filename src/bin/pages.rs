//! Every page but the first view's, as a module that is loaded when one of them is opened.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn mount(parent: web_sys::HtmlElement) -> JsValue {
    goodhart::app::mount_page(parent)
}

fn main() {}
