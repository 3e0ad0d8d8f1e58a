//! Hands the visitor a file. An error is a whole message.

use futures_util::future::LocalBoxFuture;
use gloo_timers::callback::Timeout;
use goodhart_plot::{Look, Scene};
use goodhart_protocol::files::Text;
use goodhart_protocol::wire::Call;
use js_sys::{Array, Promise};
use leptos::prelude::document;
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, HtmlCanvasElement};

use crate::platform::worker;

/// Over 300 dots to the inch at the width of a page.
const PNG_SCALE: f64 = 4.0;
const REFUSED: &str = "The browser would not make the file. If memory is short, close some tabs and try again.";

/// What a file is to hold. It is made only when it is saved.
pub struct Content(LocalBoxFuture<'static, Result<Blob, String>>);

impl Content {
    pub fn text(text: String) -> Self {
        Self(Box::pin(async { Blob::new_with_str_sequence(&Array::of1(&text.into())).map_err(|_| REFUSED.into()) }))
    }

    /// Written by the files worker.
    pub fn made(call: impl Call<Reply = Text> + 'static) -> Self {
        Self(Box::pin(async { Self::text(worker::call(call).await??).0.await }))
    }

    pub fn png(scene: Scene) -> Self {
        Self(Box::pin(async move { png(&scene).await.map_err(|_| REFUSED.into()) }))
    }
}

/// The file is named after `title`.
pub async fn save(content: Content, title: &str, ending: &str) -> Result<(), String> {
    download(&content.0.await?, &format!("{}.{ending}", slug(title))).map_err(|_| REFUSED.into())
}

/// Sizes the canvas to the scene, and draws it.
pub fn paint(canvas: &HtmlCanvasElement, scene: &Scene, look: &Look) -> Option<()> {
    let (width, height) = scene.size(look);
    canvas.set_width(width);
    canvas.set_height(height);
    scene.draw(&CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area(), look).ok()
}

async fn png(scene: &Scene) -> Result<Blob, JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    paint(&canvas, scene, &Look::print(PNG_SCALE)).ok_or(JsValue::NULL)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        drop(canvas.to_blob(&resolve).or_else(|error| reject.call1(&error, &error).map(drop)))
    });
    JsFuture::from(encoded).await?.dyn_into()
}

fn download(blob: &Blob, name: &str) -> Result<(), JsValue> {
    let (link, address) = (
        document().create_element("a")?.unchecked_into::<HtmlAnchorElement>(),
        gloo_file::ObjectUrl::from(blob.clone()),
    );
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // The browser reads it in its own time.
    Timeout::new(60_000, move || drop(address)).forget();
    Ok(())
}

fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(words.join("-").to_lowercase().chars().take(60).collect())
        .filter(|_| !words.is_empty())
        .unwrap_or_else(|| "goodhart".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_makes_a_safe_file_name() {
        assert_eq!(
            ["95% ranges (of ../places)", "通义 7B", "?!"].map(slug),
            ["95-ranges-of-places", "通义-7b", "goodhart"]
        );
    }
}
