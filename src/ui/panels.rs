//! Parts of a page that are worked out elsewhere. Each stays in place while its figures change.

use goodhart_plot::{Chart, Panel};
use leptos::prelude::*;

use super::{ChartCard, DataTable, SaveTable, glossed};

/// A view for each thing in a list, built again only when the list's length changes.
fn each<T, V>(list: Memo<Vec<T>>, view: impl Fn(Memo<T>) -> V + Send + 'static) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let length = Memo::new(move |_| list.read().len());
    move || {
        let one = |(place, first): (usize, T)| {
            // While the list is getting shorter, what is about to go keeps its last value.
            view(Memo::new(move |last: Option<&T>| list.read().get(place).or(last).unwrap_or(&first).clone()))
        };
        // A memo follows its sources only once it has been read.
        length.get();
        untrack(|| list.get().into_iter().enumerate().map(one).collect_view())
    }
}

/// Two to a row, where there is room. They may be a page's `main` picture. Any children follow in the same rows.
#[component]
pub fn Charts(
    charts: Memo<Vec<Chart>>,
    #[prop(optional)] main: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let card = |chart: Memo<Chart>| view! { <ChartCard chart=Memo::new(move |_| Ok(chart.get())) /> };
    view! {
        <div class="pair charts" data-testid=main.then_some("picture")>
            {each(charts, card)}
            {children.map(|children| children())}
        </div>
    }
}

#[component]
pub fn Panels(panels: Memo<Vec<Panel>>) -> impl IntoView {
    each(panels, |panel| {
        let (charts, table) =
            (Memo::new(move |_| panel.read().charts.clone()), Memo::new(move |_| panel.read().table.clone()));
        let heading = move || panel.read().heading;
        view! {
            <section class="section" data-testid="panel">
                <h2>{heading}</h2>
                <p class="prose">{move || glossed(&panel.read().sentence)}</p>
                <Charts charts>
                    <Show when=move || !table.read().rows.is_empty()>
                        <div class="card">
                            {move || view! { <DataTable table=table.get() label=heading() /> }}
                            <SaveTable
                                name=Signal::derive(move || heading().to_owned())
                                table=Callback::new(move |_| table.get())
                            />
                        </div>
                    </Show>
                </Charts>
            </section>
        }
    })
}
