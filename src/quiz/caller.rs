//! Puts questions to one model at one address, and tries again as its server asks.

use std::cell::Cell;

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use goodhart_endpoint::trouble::{self, Next, TRIES};
use goodhart_endpoint::{Address, Dialect, Key, Reply, Stream};
use js_sys::{Date, Math, Promise, Reflect, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, ReferrerPolicy, RequestCache, RequestCredentials,
    RequestInit, RequestMode, RequestRedirect, Response, ResponseType,
};

/// A model may think, or be loaded, for a long time before it says anything.
const PATIENCE_MILLISECONDS: u32 = 180_000;
const PROBE_MILLISECONDS: u32 = 10_000;
const DROPPED: &str = "the connection failed";

/// Why a question has no answer.
pub enum Miss {
    /// The cause, which ends a sentence.
    Question(String),
    /// A whole message: the model's other questions would fail too.
    Model(String),
}

pub struct Caller {
    address: Address,
    key: Key,
    model: String,
    pub dialect: Cell<Dialect>,
    /// In milliseconds. A rate limit holds up all of the model's questions.
    not_before: Cell<f64>,
    has_replied: Cell<bool>,
}

/// Dropping it gives up the request.
struct Line(AbortController);

impl Drop for Line {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Caller {
    pub fn new(address: Address, key: Key, model: &str, dialect: Dialect) -> Self {
        Self {
            address,
            key,
            model: model.into(),
            dialect: dialect.into(),
            not_before: Cell::default(),
            has_replied: Cell::default(),
        }
    }

    /// `tell` hears the answer so far, or what is being waited for.
    pub async fn ask(&self, prompt: &str, limit: u32, tell: &dyn Fn(String)) -> Result<Reply, Miss> {
        let mut failures = 0;
        loop {
            while self.not_before.get() > Date::now() {
                TimeoutFuture::new((self.not_before.get() - Date::now()).ceil() as u32).await;
            }
            let (cause, wait) = match self.attempt(prompt, limit, tell).await {
                Ok(reply) => return Ok(Reply { text: self.key.scrub(&reply.text), ..reply }),
                Err(Next::Stop(message)) => return Err(Miss::Model(self.key.scrub(&message))),
                Err(Next::Skip(cause)) => return Err(Miss::Question(self.key.scrub(&cause))),
                Err(Next::Retry(cause, wait)) => (self.key.scrub(&cause), wait),
                Err(Next::Adapt(dialect)) => {
                    self.dialect.update(|known| known.and(dialect));
                    continue;
                }
            };
            failures += 1;
            if cause == DROPPED && (!self.has_replied.get() || failures == TRIES) {
                self.diagnose().await.map_err(Miss::Model)?;
            }
            let seconds = wait.unwrap_or_else(|| trouble::back_off(failures, Math::random()));
            if failures < TRIES || wait.is_some() {
                self.not_before.update(|earlier| earlier.max(Date::now() + 1000.0 * seconds));
            }
            if failures == TRIES {
                return Err(Miss::Question(cause));
            }
            tell(format!("(Trying again in {:.0} s, since {cause}.)", seconds.ceil()));
        }
    }

    async fn attempt(&self, prompt: &str, limit: u32, tell: &dyn Fn(String)) -> Result<Reply, Next> {
        let dropped = || Next::Retry(DROPPED.into(), None);
        let (dialect, line) = (self.dialect.get(), Line(AbortController::new().map_err(|_| dropped())?));
        let (options, headers) = (discreet(&line), Headers::new().map_err(|_| dropped())?);
        self.address
            .headers(&self.key)
            .iter()
            .try_for_each(|(name, value)| headers.set(name, value))
            .map_err(|_| dropped())?;
        options.set_method("POST");
        options.set_redirect(RequestRedirect::Manual);
        options.set_headers(&headers);
        options.set_body(&dialect.body(&self.model, prompt, limit).into());
        let response =
            within(PATIENCE_MILLISECONDS, window().fetch_with_str_and_init(self.address.as_str(), &options)).await;
        let response: Response = response.ok_or_else(dropped)?.unchecked_into();
        self.has_replied.set(true);
        if response.type_() == ResponseType::Opaqueredirect {
            return Err(Next::Stop(trouble::REDIRECTED.into()));
        }
        if !response.ok() {
            let body = async { within(PROBE_MILLISECONDS, response.text().ok()?).await?.as_string() }
                .await
                .unwrap_or_default();
            return Err(trouble::refused(response.status(), &self.key.scrub(&body), asked_wait(&response), dialect));
        }

        let reader: ReadableStreamDefaultReader = response.body().ok_or_else(dropped)?.get_reader().unchecked_into();
        let mut stream = Stream::default();
        while !stream.is_over() {
            let piece = within(PATIENCE_MILLISECONDS, reader.read()).await;
            let Some(Ok(bytes)) =
                piece.map(|it| Reflect::get(&it, &"value".into()).and_then(JsCast::dyn_into::<Uint8Array>))
            else {
                break;
            };
            stream.push(&bytes.to_vec());
            tell(self.key.scrub(stream.text()));
        }
        stream.finish(limit).map_err(|cause| Next::Retry(cause, None))
    }

    /// A browser gives one error for a dead server, a refusal to this page and a dropped line. Two requests with no key
    /// tell them apart.
    async fn diagnose(&self) -> Result<(), String> {
        let answers = async |mode| {
            let line = Line(AbortController::new().ok()?);
            let options = discreet(&line);
            options.set_mode(mode);
            within(PROBE_MILLISECONDS, window().fetch_with_str_and_init(self.address.as_str(), &options)).await
        };
        if answers(RequestMode::NoCors).await.is_none() {
            return Err(trouble::unreachable(self.address.host()));
        }
        if self.has_replied.get() || answers(RequestMode::Cors).await.is_some() {
            return Ok(());
        }
        Err(trouble::cross_origin(self.address.host(), &window().location().origin().unwrap_or_default()))
    }
}

fn discreet(line: &Line) -> RequestInit {
    let options = RequestInit::new();
    options.set_signal(Some(&line.0.signal()));
    options.set_credentials(RequestCredentials::Omit);
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    options.set_cache(RequestCache::NoStore);
    options
}

async fn within(milliseconds: u32, promise: Promise) -> Option<JsValue> {
    match select(JsFuture::from(promise), TimeoutFuture::new(milliseconds)).await {
        Either::Left((outcome, _)) => outcome.ok(),
        Either::Right(_) => None,
    }
}

/// In seconds. A page can read these headers only if the server exposes them.
fn asked_wait(response: &Response) -> Option<f64> {
    let header = |name| response.headers().get(name).ok().flatten();
    let exact =
        header("retry-after-ms").and_then(|text| text.parse::<f64>().ok()).map(|milliseconds| milliseconds / 1000.0);
    let usual = || {
        header("retry-after").map(|text| text.parse().unwrap_or_else(|_| (Date::parse(&text) - Date::now()) / 1000.0))
    };
    exact.or_else(usual).filter(|seconds| seconds.is_finite())
}
