//! The Goodhart site: pages, components and the client of the training workers.
//!
//! Data flows one way: link → settings → worker → progress and result → view.

mod app;
mod components;
mod data;
mod job;
mod pages;
mod rank;
mod route;
mod run;
mod save;
mod site;
mod store;
mod theme;
mod worker;

use leptos::prelude::document;

/// Replaces the splash screen with the app.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        if let Some(notice) = document().get_element_by_id("crashed") {
            notice.remove_attribute("hidden").ok();
        }
    }));
    leptos::mount::mount_to_body(app::App);
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}
