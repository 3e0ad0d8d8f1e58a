//! Chooses the device before any worker is downloaded, since WebGPU's is several megabytes.

use goodhart_experiments::Device;
use js_sys::Promise;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::task::within;

const PATIENCE_SECONDS: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Adapter {
    Unsupported,
    Missing,
    Software,
    Hardware,
}

/// No `choice` is `auto`. Gives the device to try first, and the reason if WebGPU was wanted and it is not that.
pub async fn choose(choice: Option<Device>) -> (Device, Option<&'static str>) {
    if choice == Some(Device::Cpu) { (Device::Cpu, None) } else { decide(choice, probe().await.0) }
}

/// As much as the browser tells of its adapter.
pub async fn name() -> String {
    probe().await.1
}

fn decide(choice: Option<Device>, adapter: Adapter) -> (Device, Option<&'static str>) {
    match adapter {
        Adapter::Unsupported => (Device::Cpu, Some("This browser does not offer WebGPU")),
        Adapter::Missing => (Device::Cpu, Some("WebGPU found no graphics card here")),
        Adapter::Software if choice.is_none() => {
            (Device::Cpu, Some("WebGPU is only emulated in software here, which is far slower"))
        }
        Adapter::Software | Adapter::Hardware => (Device::WebGpu, None),
    }
}

// web-sys keeps WebGPU behind an unstable flag. wgpu's `AdapterInfo` leaves out the vendor and the architecture, which
// are all that Chromium tells of an adapter.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "gpu"], js_name = requestAdapter)]
    fn request_adapter(options: &JsValue) -> Result<Promise, JsValue>;
}

/// An adapter, or its `info`. The flag has moved from the one to the other.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Described {
    info: Option<Box<Described>>,
    vendor: String,
    architecture: String,
    description: String,
    is_fallback_adapter: bool,
}

async fn probe() -> (Adapter, String) {
    let options = js_sys::JSON::parse(r#"{"powerPreference": "high-performance"}"#).unwrap_or_default();
    let Ok(request) = request_adapter(&options) else { return (Adapter::Unsupported, String::new()) };
    let adapter = within(PATIENCE_SECONDS, JsFuture::from(request)).await.and_then(Result::ok).unwrap_or_default();
    let Ok(adapter) = serde_wasm_bindgen::from_value::<Described>(adapter) else {
        return (Adapter::Missing, String::new());
    };
    let info = adapter.info.unwrap_or_default();
    let names = [info.vendor, info.architecture, info.description].join(" ");
    // Not every software adapter sets the flag.
    let is_software = adapter.is_fallback_adapter || info.is_fallback_adapter || is_software(&names);
    (if is_software { Adapter::Software } else { Adapter::Hardware }, names)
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
        assert_eq!(on_webgpu(None), [false, false, false, true]);
        assert_eq!(on_webgpu(Some(Device::WebGpu)), [false, false, true, true]);
    }

    #[test]
    fn software_is_known_by_name() {
        assert!(is_software("google SwiftShader ") && !is_software("nvidia ampere "));
    }
}
