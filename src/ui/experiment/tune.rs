//! What the pages on train-before-test share: its two figures, the authors' real models, and its credits.

use goodhart_benchmark::Task;
use goodhart_datasets::catalogue::{self, File};
use goodhart_datasets::{Published, harmony};
use goodhart_experiments::Source;
use goodhart_experiments::tune::compare::Pair;
use goodhart_protocol::manifest::MIRROR_FOLDER;
use goodhart_words::signed;
use leptos::prelude::*;

use crate::platform::site;
use crate::ui::run::Runner;
use crate::ui::{Credits, DownloadOffer, Loading, glossed};

/// The two figures that the page is about.
#[component]
pub fn Taus(taus: Signal<[Option<f64>; 2]>) -> impl IntoView {
    let runner = use_context::<Runner>();
    let tile = move |side: usize, id: &'static str, name: &'static str| {
        let tau = move || taus.get()[side];
        view! {
            <div class="card">
                <dt>{glossed(name)}</dt>
                <dd data-testid=id data-value=move || tau().filter(|_| !runner.is_some_and(Runner::is_recorded))>
                    {move || tau().map_or("?".into(), |tau| signed(tau, 2))}
                </dd>
            </div>
        }
    };
    view! {
        <dl class="tiles">
            {tile(0, "tau-direct", "Agreement of two tasks (mean tau), tested directly")}
            {tile(1, "tau-tuned", "After every model got the same tuning")}
        </dl>
    }
}

fn read(text: String) -> Result<Pair, String> {
    let harmony::Recorded { boards, perplexity } = harmony::read(&text)?;
    let sizes = boards[0].models().iter().map(|model| harmony::compute(&model.name).map(f64::log10)).collect();
    let categories = boards[0].tasks().iter().map(|task| harmony::category(&task.name).unwrap_or("Other")).collect();
    Ok(Pair {
        boards, sizes: Some(("Training compute (log₁₀ FLOP)", sizes)), categories, perplexity: Some(perplexity)
    })
}

/// Has the authors' scores `shown`. Where the site has no copy, it offers the download after what is `lacking`.
#[component]
pub fn RealModels(shown: fn(Loading<Pair>) -> AnyView, #[prop(into)] lacking: ViewFn) -> impl IntoView {
    let (set, mirrored) = (catalogue::set(Published::Harmony), site::manifest().mirrors(Published::Harmony));
    let path = RwSignal::new(mirrored.then(|| format!("{MIRROR_FOLDER}/{}", set.files[0].mirror_path())));
    move || match path.get() {
        Some(path) => untrack(|| shown(Loading::new(path, read))),
        None => {
            let message = format!(
                "This site has no copy of the authors’ scores. You can fetch them from their publishers, at {}.",
                File::HOST
            );
            let label = format!("Download {} KB", set.bytes().div_ceil(1000));
            view! { {lacking.run()} <DownloadOffer message label accept=move || path.set(Some(set.files[0].url())) /> }
                .into_any()
        }
    }
}

#[component]
pub fn TuneCredits() -> impl IntoView {
    let runner = expect_context::<Runner>();
    let credits = move || match runner.source() {
        Source::Published | Source::Own => Task::ALL
            .map(|task| {
                view! {
                    <Credits set=task.into() />
                    {catalogue::set(task).about}
                    <br />
                }
            })
            .into_any(),
        Source::Builtin => "Tasks: generated here, from model-written lists of words. ".into_any(),
    };
    view! {
        <p class="fine-print" data-testid="credits">
            {credits}
            "Models: distilled from sentence-transformers’ all-MiniLM-L6-v2 ("
            <a href="family/LICENSE.txt">"Apache-2.0"</a>
            ")."
        </p>
    }
}
