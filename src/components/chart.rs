//! A chart on a canvas at the screen's density, with its summary, a read-out and its table.

use goodhart_charts::LineChart;
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use super::table::DataTable;
use crate::theme::Theme;

#[component]
pub fn Chart(chart: Memo<LineChart>) -> impl IntoView {
    let theme = expect_context::<Theme>();
    let canvas = NodeRef::<Canvas>::new();
    let resized = on_resize(canvas);
    let focus = RwSignal::new(None::<usize>);
    // Where each step was last drawn, in CSS pixels.
    let steps = StoredValue::new(Vec::<f64>::new());

    let look = Memo::new(move |_| {
        resized.track();
        theme.look()
    });
    Effect::new(move |_| {
        resized.track();
        let (canvas, look, density) = (canvas.get()?, look.get()?, window().device_pixel_ratio());
        let size =
            [canvas.client_width(), canvas.client_height()].map(|length| (f64::from(length) * density).round() as u32);
        canvas.set_width(size[0]);
        canvas.set_height(size[1]);
        let area = CanvasBackend::with_canvas_object(canvas).filter(|_| size[0] > 0)?.into_drawing_area();
        // A canvas that cannot be drawn on still leaves the summary and the table.
        let drawn = chart.read().draw(&area, &look, focus.get()).ok()?;
        steps.set_value(drawn.into_iter().map(|x| f64::from(x) / density).collect());
        Some(())
    });

    let point = move |event: PointerEvent| {
        let distances = steps.get_value().into_iter().map(|x| (x - f64::from(event.offset_x())).abs());
        focus.set(distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(step, _)| step));
    };
    // A finger leaves as soon as it lifts, before the read-out can be read.
    let leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            focus.set(None);
        }
    };
    let key = move |event: KeyboardEvent| {
        let Some(last) = steps.read_value().len().checked_sub(1) else { return };
        let step = focus.get_untracked().unwrap_or(last);
        match event.key().as_str() {
            "ArrowLeft" => focus.set(Some(step.saturating_sub(1))),
            "ArrowRight" => focus.set(Some(last.min(step + 1))),
            _ => return,
        }
        event.prevent_default();
    };
    let readout = move || {
        let chart = chart.read();
        focus.get().and_then(|step| chart.table.describe(step)).unwrap_or_else(|| chart.summary.clone())
    };
    let title = chart.read_untracked().title;

    view! {
        <figure class="card chart">
            <figcaption>{title}</figcaption>
            <canvas
                node_ref=canvas
                role="img"
                tabindex="0"
                aria-label=move || format!("{title}. {} The arrow keys step through it.", chart.read().summary)
                on:pointermove=point
                on:pointerdown=point
                on:pointerleave=leave
                on:blur=move |_| focus.set(None)
                on:keydown=key
            />
            <p class="readout" aria-live=move || if focus.read().is_some() { "polite" } else { "off" }>{readout}</p>
            <details>
                <summary>"Table"</summary>
                {move || view! { <DataTable table=chart.read().table.clone() label=title /> }}
            </details>
        </figure>
    }
}

/// Fires whenever the canvas's box changes size, which zooming does too.
fn on_resize(canvas: NodeRef<Canvas>) -> Trigger {
    let resized = Trigger::new();
    let watch = StoredValue::new_local(None);
    canvas.on_load(move |canvas| {
        let callback = Closure::<dyn Fn()>::new(move || resized.notify());
        if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
            observer.observe(&canvas);
            watch.set_value(Some((observer, callback)));
        }
    });
    on_cleanup(move || {
        if let Some(Some((observer, _))) = watch.try_update_value(Option::take) {
            observer.disconnect();
        }
    });
    resized
}
