//! The page's end of the service worker, which keeps the site's files. `docs/hosting.md` has the rules.

use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use goodhart_protocol::manifest::SERVICE_WORKER;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

use crate::platform::{fetch, site};

/// No such file exists: the service worker answers with the files that it lacks.
const LACKING: &str = "lacking.json";
const POLL_MILLISECONDS: u32 = 250;

/// The service worker answers only once it has a whole file, and bad wifi takes its time.
const PATIENCE_SECONDS: u32 = 600;

// web-sys would not catch a browser that has no service workers, or refuses to show them.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "serviceWorker"])]
    async fn register(script: &str) -> Result<JsValue, JsValue>;
}

#[derive(Clone)]
pub struct ServiceWorker {
    container: ServiceWorkerContainer,
    registration: ServiceWorkerRegistration,
}

impl ServiceWorker {
    /// Nothing on a plain `http:` host, with storage blocked, or under `trunk serve`.
    pub async fn register() -> Option<Self> {
        site::manifest().build?;
        let registration = register(SERVICE_WORKER).await.ok()?.dyn_into().ok()?;
        Some(Self { container: window().navigator().service_worker(), registration })
    }

    /// Names this page's build, so that older builds' files can go once no page needs them.
    pub fn report_in(&self) {
        self.registration.active().and_then(|worker| worker.post_message(&site::manifest().build.into()).ok());
    }

    pub fn has_update(&self) -> bool {
        self.registration.waiting().is_some() && self.container.controller().is_some()
    }

    pub fn update(&self) {
        let reload = || drop(window().location().reload());
        // Another tab may have taken it already.
        let Some(waiting) = self.registration.waiting() else { return reload() };
        EventListener::once(&self.container, "controllerchange", move |_| reload()).forget();
        waiting.post_message(&"take over".into()).ok();
    }

    /// Each file that is not kept yet, with its size. It first waits for those that every visit keeps. An error is a
    /// cause.
    pub async fn lacking(&self) -> Result<Vec<(String, u64)>, String> {
        for _ in 0..1000 * PATIENCE_SECONDS / POLL_MILLISECONDS {
            if self.container.controller().is_some() {
                return serde_json::from_str(&fetch::text(LACKING).await?).map_err(|error| error.to_string());
            }
            match self.registration.active().or(self.registration.waiting()).or(self.registration.installing()) {
                // After a forced reload, the page has to be claimed again.
                Some(_) => self.report_in(),
                None => return Err("the connection failed, or the browser’s storage is full".into()),
            }
            TimeoutFuture::new(POLL_MILLISECONDS).await;
        }
        Err("the first files had not arrived after ten minutes".into())
    }

    /// The service worker keeps whatever passes through it.
    pub async fn fetch(&self, path: &str) -> Result<(), String> {
        fetch::bytes(path, PATIENCE_SECONDS).await.map(drop)
    }
}
