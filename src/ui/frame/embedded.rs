//! Turns the document into a view for another page: no masthead, and some controls hidden or locked.

use goodhart_classroom::embed::{Control, Embed};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MutationObserver, MutationObserverInit, ResizeObserver};

/// The root's attribute for a projector's type.
pub const LARGE: &str = "data-large";

/// The root's attribute in a lesson's frame.
const FIT: &str = "data-fit";

pub fn is_in_lesson() -> bool {
    document().document_element().is_some_and(|root| root.has_attribute(FIT))
}

/// Where a kind of control is, on any page.
const fn selector(control: Control) -> &'static str {
    match control {
        Control::Data => {
            ".own-files, [data-key=base], label:has([name=scenario], [name=source], [name=set], [name=board], \
             [name=task], [name=held], [name=base])"
        }
        Control::Seed => "label:has([name=seed])",
        Control::Device => "label:has([name=device])",
        Control::Settings => {
            ".settings, .choices, .picker label, .shaker-controls, .shaker-run .chips, .marking, .controls .slider, \
             .game > .stack, .smaller, .noise"
        }
        Control::Run => ".run",
        Control::Tabs => ".tabs, .views, .story-steps, .next-step, .finale",
        Control::Sharing => ".share, .saves, .sharing",
        Control::Details => ".section:not(.method, .in-view *)",
    }
}

/// Pages come and go, and other modules draw them, so it is done to the document and not to each component.
pub fn embed(Embed { limits, large }: &Embed) {
    let Some(root) = document().document_element() else { return };
    root.set_attribute("data-embedded", "").ok();
    root.toggle_attribute_with_force(LARGE, *large).ok();

    let any =
        |controls: &[Control]| format!(":is({})", Vec::from_iter(controls.iter().map(|&it| selector(it))).join(","));
    let (hidden, locked) = (any(&limits.hide), any(&limits.lock));
    if let Ok(style) = document().create_element("style") {
        style.set_text_content(Some(&format!("{hidden} {{ display: none !important }}")));
        root.append_child(&style).ok();
    }
    let within = format!(":is({locked}, {locked} *)");
    let rules = [
        (format!("{within}:is(button, input, select, textarea):not([disabled])"), "disabled", ""),
        (format!("{within}:is(a):not([inert])"), "inert", ""),
        // Few other sites let themselves be framed.
        ("a[href^=http]:not([target])".into(), "target", "_blank"),
    ];
    let enforce = Closure::<dyn Fn()>::new(move || {
        for (selector, name, value) in &rules {
            let Ok(found) = document().query_selector_all(selector) else { continue };
            for element in (0..found.length()).filter_map(|place| found.get(place)) {
                element.unchecked_into::<Element>().set_attribute(name, value).ok();
            }
        }
    });
    let changes = MutationObserverInit::new();
    changes.set_subtree(true);
    changes.set_child_list(true);
    changes.set_attributes(true);
    MutationObserver::new(enforce.into_js_value().unchecked_ref())
        .and_then(|it| it.observe_with_options(&root, &changes))
        .ok();

    fit(root);
}

/// A lesson's frame grows with its view, so that there is only one scroll bar.
fn fit(root: Element) -> Option<()> {
    let frame = window().frame_element().ok()?.filter(|frame| frame.has_attribute(FIT))?;
    root.set_attribute(FIT, "").ok();
    let body = document().body()?;
    let resize = Closure::<dyn Fn()>::new({
        let body = body.clone();
        move || drop(frame.set_attribute("height", &(body.offset_height() + 1).to_string()))
    });
    ResizeObserver::new(resize.into_js_value().unchecked_ref()).ok().map(|observer| observer.observe(&body))
}
