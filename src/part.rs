//! Pages that live in a module of their own, so that the first view does not have to download them.

use js_sys::Function;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::components::Failure;
use crate::route::{Page, Route};
use crate::site;
use crate::theme::Theme;

#[wasm_bindgen(
    inline_js = "export const load = (address) => import(address).then((it) => it.default().then(() => it.mount));"
)]
extern "C" {
    /// Gives the module's `mount`.
    #[wasm_bindgen(catch)]
    async fn load(address: &str) -> Result<JsValue, JsValue>;
}

/// Stands in for `page` until the module at `path` has arrived, and then holds it.
#[component]
pub fn Part(page: Page, path: String) -> impl IntoView {
    let (parent, arrived) = (NodeRef::<Div>::new(), RwSignal::new(None::<bool>));
    let unmount = StoredValue::new_local(None::<Function>);
    spawn_local(async move {
        let mount = load(&site::address_of(&path)).await;
        // The visitor may have left meanwhile.
        let Some(Some(parent)) = parent.try_get_untracked() else { return };
        let mounted = mount.and_then(|mount| mount.unchecked_into::<Function>().call1(&JsValue::NULL, &parent));
        arrived.set(Some(mounted.is_ok()));
        unmount.set_value(mounted.ok().map(JsCast::unchecked_into));
    });
    on_cleanup(move || {
        drop(unmount.try_update_value(Option::take).flatten().map(|unmount| unmount.call0(&JsValue::NULL)))
    });

    let failure = "This page could not be loaded. Check your connection, and reload: your settings are in the address.";
    let message = Signal::derive(move || (arrived.get() == Some(false)).then(|| failure.to_owned()));
    view! {
        <Show when=move || arrived.get() != Some(true)>
            <div class="headline">
                <p class="heading-to-come" aria-hidden="true">
                    {page.question()}
                </p>
                <Show when=move || arrived.get().is_none()>
                    <p class="verdict" role="status">
                        "Loading…"
                    </p>
                </Show>
            </div>
            <Failure message>
                <button type="button" on:click=|_| drop(window().location().reload())>
                    "Reload"
                </button>
            </Failure>
        </Show>
        <div class="part" node_ref=parent />
    }
}

/// The other end: what a module's `mount` does.
pub fn mount(parent: HtmlElement, page: fn(Route) -> AnyView) -> JsValue {
    crate::report_panics();
    let handle = leptos::mount::mount_to(parent, move || {
        Theme::follow();
        page(Route::current())
    });
    Closure::once_into_js(move || drop(handle))
}
