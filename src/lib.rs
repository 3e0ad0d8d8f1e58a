//! The Goodhart site: pages, components and the clients of the workers.
//!
//! Data flows one way: link → settings → worker → progress and result → view.

mod app;
mod bench;
mod class;
mod components;
mod data;
mod frame;
mod game;
mod job;
mod offline;
mod pages;
mod part;
mod quiz;
mod rank;
mod route;
mod run;
mod save;
mod site;
mod stats;
mod store;
mod story;
mod study;
mod teach;
mod theme;
mod tune;
mod weights;
mod worker;

use leptos::prelude::*;

use crate::route::Page;

/// Replaces the splash screen with the app.
pub fn start() {
    report_panics();
    leptos::mount::mount_to_body(app::App);
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}

/// The entry point of `parts/audit`.
pub fn mount_audit_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| match route.page {
        Some(Page::Data) => view! { <pages::Data /> }.into_any(),
        _ => view! { <pages::Rank query=route.query /> }.into_any(),
    })
}

/// The entry point of `parts/study`.
pub fn mount_study_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| {
        view! { <pages::Lab page=route.page.unwrap_or(Page::Cheat) query=route.query /> }.into_any()
    })
}

/// The entry point of `parts/fix`.
pub fn mount_fix_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| match route.page {
        Some(Page::Game) => view! { <pages::Game query=route.query /> }.into_any(),
        _ => view! { <pages::Tune query=route.query /> }.into_any(),
    })
}

/// The entry point of `parts/stats`.
pub fn mount_stats_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| match route.page {
        Some(Page::Predict) => view! { <pages::Predict query=route.query /> }.into_any(),
        Some(Page::Gap) => view! { <pages::Gap query=route.query /> }.into_any(),
        Some(Page::Bench) => view! { <pages::Bench query=route.query /> }.into_any(),
        Some(Page::Ladder) => view! { <pages::Ladder query=route.query /> }.into_any(),
        _ => view! { <pages::Arena query=route.query /> }.into_any(),
    })
}

/// The entry point of `parts/test`.
pub fn mount_test_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| view! { <pages::Test query=route.query /> }.into_any())
}

/// The entry point of `parts/story`.
pub fn mount_story_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| match route.page {
        Some(Page::Beat) => view! { <story::Beat query=route.query /> }.into_any(),
        Some(Page::Shake) => view! { <story::Shake query=route.query /> }.into_any(),
        _ => view! { <story::Fix query=route.query /> }.into_any(),
    })
}

/// The entry point of `parts/teach`.
pub fn mount_teach_pages(parent: web_sys::HtmlElement) -> wasm_bindgen::JsValue {
    part::mount(parent, |route| match route.page {
        Some(Page::Class) => view! { <pages::Class query=route.query /> }.into_any(),
        Some(Page::Lesson) => view! { <pages::Lesson query=route.query /> }.into_any(),
        Some(Page::Embed) => view! { <pages::Embed query=route.query /> }.into_any(),
        _ => view! { <pages::Lessons query=route.query /> }.into_any(),
    })
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        if let Some(notice) = document().get_element_by_id("crashed") {
            notice.remove_attribute("hidden").ok();
        }
    }));
}
