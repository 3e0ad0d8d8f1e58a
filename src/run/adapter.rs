//! Chooses the device before any worker is downloaded, since WebGPU's is several megabytes.

use gloo_timers::callback::Timeout;
use goodhart_protocol::{Device, DeviceChoice};
use js_sys::{Array, Function, Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

const PATIENCE_MILLISECONDS: u32 = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Adapter {
    Unsupported,
    Missing,
    Software,
    Hardware,
}

/// The device to try first, and the reason if WebGPU was wanted and it is not that. `quicker` is known if both
/// have been timed.
pub async fn choose(choice: DeviceChoice, quicker: Option<Device>) -> (Device, Option<&'static str>) {
    match (choice, quicker) {
        (DeviceChoice::Prefer(Device::Cpu), _) => (Device::Cpu, None),
        (DeviceChoice::Auto, Some(Device::Cpu)) => {
            (Device::Cpu, Some("By this device’s timings, it is the quicker for this job"))
        }
        _ => decide(choice, probe().await.0),
    }
}

/// As much as the browser tells of its adapter.
pub async fn name() -> String {
    probe().await.1
}

fn decide(choice: DeviceChoice, adapter: Adapter) -> (Device, Option<&'static str>) {
    match adapter {
        Adapter::Unsupported => (Device::Cpu, Some("This browser does not offer WebGPU")),
        Adapter::Missing => (Device::Cpu, Some("WebGPU found no graphics card here")),
        Adapter::Software if choice == DeviceChoice::Auto => {
            (Device::Cpu, Some("WebGPU is only emulated in software here, which is far slower"))
        }
        Adapter::Software | Adapter::Hardware => (Device::WebGpu, None),
    }
}

// web-sys still keeps its WebGPU bindings behind an unstable flag, hence the reflection.
async fn probe() -> (Adapter, String) {
    let get = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
    let gpu = get(&window().navigator(), "gpu");
    let options = Object::new();
    Reflect::set(&options, &"powerPreference".into(), &"high-performance".into()).ok();
    let Some(request) =
        get(&gpu, "requestAdapter").dyn_ref::<Function>().and_then(|ask| ask.call1(&gpu, &options).ok())
    else {
        return (Adapter::Unsupported, String::new());
    };

    let give_up = Promise::new(&mut |resolve, _| {
        Timeout::new(PATIENCE_MILLISECONDS, move || drop(resolve.call0(&JsValue::NULL))).forget();
    });
    let adapter = JsFuture::from(Promise::race(&Array::of2(&request, &give_up))).await.unwrap_or_default();
    if !adapter.is_object() {
        return (Adapter::Missing, String::new());
    }
    let info = get(&adapter, "info");
    let names = ["vendor", "architecture", "description"]
        .map(|field| get(&info, field).as_string().unwrap_or_default())
        .join(" ");
    // The flag has moved from the adapter to its info, and not every software adapter sets it.
    let flagged = [&info, &adapter].into_iter().any(|object| get(object, "isFallbackAdapter").is_truthy());
    (if flagged || is_software(&names) { Adapter::Software } else { Adapter::Hardware }, names)
}

fn is_software(names: &str) -> bool {
    ["swiftshader", "llvmpipe", "lavapipe", "basic render"].iter().any(|name| names.to_ascii_lowercase().contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_software_adapter_is_used_only_on_request() {
        let adapters = [Adapter::Unsupported, Adapter::Missing, Adapter::Software, Adapter::Hardware];
        let on_webgpu = |choice| adapters.map(|adapter| decide(choice, adapter) == (Device::WebGpu, None));
        assert_eq!(on_webgpu(DeviceChoice::Auto), [false, false, false, true]);
        assert_eq!(on_webgpu(DeviceChoice::Prefer(Device::WebGpu)), [false, false, true, true]);
    }

    #[test]
    fn software_is_known_by_name() {
        assert!(is_software("google SwiftShader ") && !is_software("nvidia ampere "));
    }
}
