//! Loads the module that holds every page but the first view's.

use gloo_timers::callback::Timeout;
use goodhart_protocol::manifest::Module;
use js_sys::Function;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::platform::task::Task;
use crate::platform::{fetch, site};
use crate::routes::Page;
use crate::ui::Failure;

const FAILED: &str =
    "This page could not be loaded. Check your connection, and reload: your settings are in the address.";
const LATE: &str =
    "This page has not arrived yet. Wait, or check your connection and reload: your settings are in the address.";

#[wasm_bindgen(
    inline_js = "export const load = (address) => import(address).then((it) => it.default().then(() => it.mount));"
)]
extern "C" {
    /// Gives the module's `mount`.
    #[wasm_bindgen(catch)]
    async fn load(address: &str) -> Result<JsValue, JsValue>;
}

/// Stands in for `page` until the module has arrived, and then holds it.
#[component]
pub fn LaterPage(page: Page) -> impl IntoView {
    let (parent, failure) = (NodeRef::<Div>::new(), RwSignal::new(None::<String>));
    let unmount = RwSignal::new_local(None::<Function>);
    Task::new().start(async move {
        // It goes on waiting, since the wifi may only be slow.
        let _patience = Timeout::new(1000 * fetch::PATIENCE, move || _ = failure.try_set(Some(LATE.into())));
        let mount =
            load(&site::address_of(site::manifest().script(Module::Pages))).await.ok().zip(parent.get_untracked());
        match mount.and_then(|(mount, parent)| mount.unchecked_into::<Function>().call1(&JsValue::NULL, &parent).ok()) {
            Some(function) => unmount.set(Some(function.unchecked_into())),
            None => failure.set(Some(FAILED.into())),
        }
    });
    on_cleanup(move || _ = unmount.try_get_untracked().flatten().map(|unmount| unmount.call0(&JsValue::NULL)));

    view! {
        <Show when=move || unmount.read().is_none()>
            <div class="headline">
                <p class="heading-to-come" aria-hidden="true">
                    {page.question()}
                </p>
                <p class="verdict" role="status">
                    {move || failure.read().is_none().then_some("Loading…")}
                </p>
            </div>
            <Failure message=failure>
                <button type="button" on:click=|_| drop(window().location().reload())>
                    "Reload"
                </button>
            </Failure>
        </Show>
        <div class="part" node_ref=parent />
    }
}
