//! Light or dark: the system's choice, until the visitor makes one.

use gloo_events::EventListener;
use goodhart_plot::Look;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::storage::Local;

/// Holds `light` or `dark`.
const CHOSEN: Local = Local("goodhart.theme.v1");
const ATTRIBUTE: &str = "data-theme";
/// An event on the window, since a page in another module cannot see this one's signals.
const CHANGED: &str = "goodhart-theme";

#[derive(Debug, Clone, Copy)]
pub struct Theme {
    dark: RwSignal<bool>,
    /// A canvas does not redraw itself when a font arrives.
    fonts: Trigger,
}

impl Theme {
    /// Applies the theme and offers it to every component.
    pub fn provide() -> Self {
        let theme = Self::follow();
        let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let follow = {
            let system = system.clone();
            move || {
                let chosen = CHOSEN.get();
                apply(chosen.map_or(system.as_ref().is_some_and(|query| query.matches()), |name| name == "dark"));
            }
        };
        follow();
        // A lesson's view is a document of its own, and learns of a choice this way.
        let again = follow.clone();
        EventListener::new(&window(), "storage", move |_| again()).forget();
        if let Some(system) = system {
            EventListener::new(&system, "change", move |_| follow()).forget();
        }
        theme
    }

    /// Offers components the theme that the document has, now and whenever it changes.
    pub fn follow() -> Self {
        let is_dark = || {
            document()
                .document_element()
                .and_then(|root| root.get_attribute(ATTRIBUTE))
                .is_some_and(|it| it == name(true))
        };
        let theme = Self { dark: RwSignal::new(is_dark()), fonts: Trigger::new() };
        let listener = window_event_listener_untyped(CHANGED, move |_| theme.dark.set(is_dark()));
        on_cleanup(move || listener.remove());
        leptos::task::spawn_local(async move {
            JsFuture::from(document().fonts().load("1em 'Source Sans 3'")).await.ok();
            theme.fonts.notify();
        });
        provide_context(theme);
        theme
    }

    pub fn is_dark(self) -> bool {
        self.dark.get()
    }

    pub fn toggle(self) {
        let dark = !self.dark.get_untracked();
        apply(dark);
        // With storage blocked, the choice simply lasts until the tab is closed.
        CHOSEN.set(name(dark));
    }

    /// The style sheet's palette and type, for a canvas.
    pub fn look(self) -> Option<Look> {
        self.dark.track();
        self.fonts.track();
        let style = window().get_computed_style(&document().document_element()?).ok()??;
        let property = |name: &str| style.get_property_value(name).unwrap_or_default();
        let colour = |name: &str| Look::colour(&property(&format!("--{name}"))).unwrap_or_default();
        let root_size: f64 = property("font-size").trim_end_matches("px").parse().ok()?;
        Some(Look {
            scale: window().device_pixel_ratio() * root_size / 16.0,
            type_scale: 1.0,
            font: property("--sans"),
            paper: colour("card"),
            ink: colour("ink"),
            muted: colour("muted"),
            neutral: colour("neutral"),
            rule: colour("rule"),
            series: std::array::from_fn(|index| colour(&format!("series-{index}"))),
        })
    }
}

fn apply(dark: bool) {
    document().document_element().and_then(|root| root.set_attribute(ATTRIBUTE, name(dark)).ok());
    web_sys::Event::new(CHANGED).and_then(|event| window().dispatch_event(&event)).ok();
}

const fn name(dark: bool) -> &'static str {
    if dark { "dark" } else { "light" }
}
