//! The Goodhart site: pages, components and the client of the training workers.
//!
//! Data flows one way: link → settings → worker → progress and result → view.

mod app;
mod components;
mod pages;
mod route;
mod run;
mod site;
mod theme;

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
