//! The page's end of the service worker, which keeps the site's files. `docs/architecture.md` has the rules.

use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use goodhart_formats::manifest::SERVICE_WORKER;
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, ServiceWorkerContainer, ServiceWorkerRegistration};

use crate::site;

/// No such file exists: the service worker answers with the files that it lacks.
const LACKING: &str = "lacking.json";
const POLL_MILLISECONDS: u32 = 250;

#[derive(Clone)]
pub struct Keeper {
    container: ServiceWorkerContainer,
    registration: ServiceWorkerRegistration,
}

impl Keeper {
    /// Nothing on a plain `http:` host, with storage blocked, or under `trunk serve`.
    pub async fn register() -> Option<Self> {
        site::manifest().build?;
        let container = js_sys::Reflect::get(&window().navigator(), &"serviceWorker".into()).ok()?;
        let container: ServiceWorkerContainer = container.dyn_into().ok()?;
        let registration = JsFuture::from(container.register(SERVICE_WORKER)).await.ok()?.dyn_into().ok()?;
        Some(Self { container, registration })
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
        while self.container.controller().is_none() {
            match self.registration.active().or(self.registration.waiting()).or(self.registration.installing()) {
                // After a forced reload, the page has to be claimed again.
                Some(_) => self.report_in(),
                None => return Err("the connection failed, or the browser’s storage is full".into()),
            }
            TimeoutFuture::new(POLL_MILLISECONDS).await;
        }
        serde_json::from_str(&site::fetch_text(LACKING).await?).map_err(|error| error.to_string())
    }

    /// The service worker keeps whatever passes through it. Bad wifi may take its time.
    pub async fn fetch(&self, path: &str) -> Result<(), String> {
        let response = JsFuture::from(window().fetch_with_str(path)).await.map_err(|_| "the connection failed")?;
        match response.unchecked_into::<Response>().status() {
            200 => Ok(()),
            status => Err(format!("the server answered {status}")),
        }
    }
}
