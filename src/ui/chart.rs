//! A chart on a canvas at the screen's density, with its summary, a read-out, its table and the ways to save it.

use goodhart_plot::{Chart, Pick, Scene};
use goodhart_protocol::files::WriteSvg;
use goodhart_ranking::Figure;
use goodhart_reports::rank::undefined;
use goodhart_words::undirected;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDetailsElement, ResizeObserver};

use super::caption::captioner;
use super::save::table_buttons;
use super::{DataTable, SaveButton};
use crate::platform::save::{Content, paint};
use crate::platform::theme::Theme;

/// A longer table is built only once it is opened.
const MOST_EAGER_ROWS: usize = 200;
const LEAST_ZOOM: f64 = 0.4;

/// A chart that is undefined says why in its place. A page has one `main` picture.
#[component]
pub fn ChartCard(
    chart: Memo<Figure<Chart>>,
    #[prop(optional)] on_pick: Option<Callback<Pick>>,
    #[prop(optional, into)] main: Signal<bool>,
) -> impl IntoView {
    let reason = Memo::new(move |_| chart.read().as_ref().err().copied());
    move || match reason.get() {
        Some(reason) => view! { <p class="card quiet">{undefined("This chart", reason)}</p> }.into_any(),
        None => untrack(|| figure(chart, on_pick, main).into_any()),
    }
}

fn figure(chart: Memo<Figure<Chart>>, on_pick: Option<Callback<Pick>>, main: Signal<bool>) -> impl IntoView {
    let theme = expect_context::<Theme>();
    let (canvas, ruler) = (NodeRef::<Canvas>::new(), NodeRef::<Div>::new());
    let (resized, focus, opened) = (on_resize(ruler), RwSignal::new(None::<usize>), RwSignal::new(false));
    let text = move |part: fn(&Chart) -> &String| {
        chart.read().as_ref().map(|chart| undirected(part(chart))).unwrap_or_default()
    };
    let title = Memo::new(move |_| text(|chart| &chart.title));
    // What was last drawn, and how many CSS pixels each of its own takes.
    let drawn = StoredValue::new((Scene::default(), 1.0));

    let look = Memo::new(move |_| {
        resized.track();
        Some((theme.look()?, ruler.get()?.client_width()))
    });
    Effect::new(move |_| {
        let (canvas, (mut look, width)) = (canvas.get()?, look.get().filter(|&(_, width)| width > 0)?);
        let lay_out = |zoom: f64| Some(chart.read().as_ref().ok()?.scene(f64::from(width) / zoom, focus.get()));
        let mut zoom = look.scale / window().device_pixel_ratio();
        let mut scene = lay_out(zoom)?;
        // A projector's style sheet limits the height, and the type then shrinks to fit.
        let style = window().get_computed_style(&canvas).ok()??.get_property_value("max-height").ok()?;
        let tallest = style.trim_end_matches("px").parse().unwrap_or(f64::MAX);
        while scene.height * zoom > tallest && zoom > LEAST_ZOOM {
            zoom *= 0.95;
            scene = lay_out(zoom)?;
        }
        look.scale = zoom * window().device_pixel_ratio();
        // A canvas that cannot be drawn on still leaves the summary and the table.
        paint(&canvas, &scene, &look);
        drawn.set_value((scene, zoom));
        Some(())
    });

    let row_at = move |event: &MouseEvent| {
        let (scene, zoom) = &*drawn.read_value();
        scene.row_near((f64::from(event.offset_x()) / zoom, f64::from(event.offset_y()) / zoom))
    };
    let point = move |event: PointerEvent| {
        if focus.get_untracked() != row_at(&event) {
            focus.set(row_at(&event));
        }
    };
    // A finger leaves as soon as it lifts, before the read-out can be read.
    let leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            focus.set(None);
        }
    };
    let pick = move |row: Option<usize>| {
        let pick = chart.read_untracked().as_ref().ok().and_then(|chart| chart.picks.get(row?)?.clone());
        if let Some((on_pick, pick)) = on_pick.zip(pick) {
            // What is picked may take another row, or leave the chart.
            focus.set(None);
            on_pick.run(pick);
        }
    };
    let key = move |event: KeyboardEvent| {
        let last = chart.read_untracked().as_ref().ok().and_then(|chart| chart.table.rows.len().checked_sub(1));
        let Some(last) = last else { return };
        match (event.key().as_str(), focus.get_untracked()) {
            ("ArrowLeft" | "ArrowUp", row) => focus.set(Some(row.map_or(last, |row| row.saturating_sub(1)))),
            ("ArrowRight" | "ArrowDown", row) => focus.set(Some(row.map_or(0, |row| last.min(row + 1)))),
            ("Enter" | " ", row @ Some(_)) => pick(row),
            _ => return,
        }
        event.prevent_default();
    };
    let hint =
        move || chart.read().as_ref().ok().filter(|_| on_pick.is_some())?.picks.iter().flatten().next().map(Pick::hint);
    let summary = move || format!("{} {}", text(|chart| &chart.summary), hint().unwrap_or_default());
    let row = move || chart.read().as_ref().ok()?.table.describe(focus.get()?).map(|row| undirected(&row));
    let table = move || {
        let table = chart
            .read()
            .as_ref()
            .ok()
            .filter(|chart| opened.get() || chart.table.rows.len() <= MOST_EAGER_ROWS)?
            .table
            .clone();
        Some(view! { <DataTable table label=title.get() /> })
    };

    let captioner = captioner(ruler);
    let caption = move || captioner.run(format!("{}. {}", title.get(), text(|chart| &chart.summary)));
    let titled = move |make: fn(Scene, String) -> Content| {
        Callback::new(move |()| {
            let (figure, caption) = (chart.read().as_ref().ok()?.figure(), caption());
            Some((title.get(), make(caption.around(figure), caption.title)))
        })
    };
    let svg = titled(|scene, title| Content::made(WriteSvg { scene, title }));
    let saved = move |_| {
        let table = chart.read().as_ref().ok()?.table.clone();
        Some((title.get(), table, caption()))
    };
    let tables = table_buttons(Callback::new(saved));

    view! {
        <figure class="card chart" data-testid=move || main.get().then_some("picture")>
            <figcaption>{title}</figcaption>
            <div node_ref=ruler />
            <canvas
                node_ref=canvas
                role="img"
                tabindex="0"
                class:pickable=move || hint().is_some()
                aria-label=move || format!("{}. {} The arrow keys step through it.", title.get(), summary())
                on:pointermove=point
                on:pointerdown=point
                on:pointerleave=leave
                on:click=move |event| pick(row_at(&event))
                on:blur=move |_| focus.set(None)
                on:keydown=key
            />
            <div class="readout">
                <p class:covered=move || row().is_some()>{summary}</p>
                <p aria-live="polite">{row}</p>
            </div>
            <details on:toggle=move |event| opened.set(event_target::<HtmlDetailsElement>(&event).open())>
                <summary>"Table and downloads"</summary>
                <div class="saves">
                    "Figure:" <SaveButton label="SVG" ending="svg" content=svg />
                    <SaveButton label="PNG" ending="png" content=titled(|scene, _| Content::png(scene)) />
                    "Table:" {tables}
                </div>
                {table}
            </details>
        </figure>
    }
}

/// Fires whenever the element's width changes, which zooming does too. It has no height, so drawing cannot change it.
fn on_resize(ruler: NodeRef<Div>) -> Trigger {
    let resized = Trigger::new();
    let watch = StoredValue::new_local(None);
    ruler.on_load(move |ruler| {
        let callback = Closure::<dyn Fn()>::new(move || resized.notify());
        if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
            observer.observe(&ruler);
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
