//! The authors' own 61 models, before and after their tuning.

use goodhart_datasets::catalogue::{self, File};
use goodhart_datasets::{Published, harmony};
use goodhart_documents::board::About;
use goodhart_experiments::tune::compare::{self, Pair};
use goodhart_protocol::manifest::MIRROR_FOLDER;
use leptos::prelude::*;

use super::Headline;
use super::findings::{Analysis, Answer, Findings};
use crate::platform::site;
use crate::routes::Page;
use crate::ui::experiment::Taus;
use crate::ui::{Credits, DownloadOffer, LinkBox, LoadError, Loading, Prose};

fn read(text: String) -> Result<Pair, String> {
    let harmony::Recorded { boards, perplexity } = harmony::read(&text)?;
    let sizes = boards[0].models().iter().map(|model| harmony::compute(&model.name).map(f64::log10)).collect();
    let categories = boards[0].tasks().iter().map(|task| harmony::category(&task.name).unwrap_or("Other")).collect();
    Ok(Pair {
        boards, sizes: Some(("Training compute (log₁₀ FLOP)", sizes)), categories, perplexity: Some(perplexity)
    })
}

#[component]
pub fn Recorded() -> impl IntoView {
    let set = catalogue::set(Published::Harmony);
    let mirrored = site::manifest().mirrors(Published::Harmony);
    let path = RwSignal::new(mirrored.then(|| format!("{MIRROR_FOLDER}/{}", set.files[0].mirror_path())));
    let offer = move || {
        let message = format!(
            "This site has no copy of the authors’ scores. You can fetch them from their publishers, at {}, or tune \
             six small models here instead.",
            File::HOST
        );
        let label = format!("Download {} KB", set.bytes().div_ceil(1000));
        view! {
            <Headline mode="recorded">
                <p class="verdict" data-testid="verdict">
                    <span data-testid="run-state" data-state="idle">
                        {set.about}
                    </span>
                </p>
            </Headline>
            <DownloadOffer message label accept=move || path.set(Some(set.files[0].url())) />
        }
    };
    move || path.get().map_or_else(|| offer().into_any(), |path| untrack(|| shown(path).into_any()))
}

fn shown(path: String) -> impl IntoView {
    let (set, file) = (catalogue::set(Published::Harmony), Loading::new(path, read));
    let pair = Memo::new(move |_| file.value().map(|pair| Pair::clone(&pair)));
    let analysis = Analysis::new(pair);
    let state = Signal::derive(move || match (file.error(), pair.read().is_some()) {
        (Some(_), _) => "failed",
        (None, true) => analysis.status().into_str(),
        (None, false) => "running",
    });
    let about = About {
        title: "Train-before-test".into(),
        summary: set.about.into(),
        publisher: "Zhang, Dominguez-Olmedo and Hardt".into(),
        compiled_by: "their lm-harmony repository (MIT licence)".into(),
        snapshot: format!("commit {:.12}", set.files[0].commit),
        ..About::default()
    };
    view! {
        <Headline mode="recorded">
            <Answer analysis state waiting=Signal::stored(set.about.to_owned()) />
        </Headline>
        <LoadError file name="The authors’ scores" />
        <p class="notice" data-testid="cautions">
            <span class="tag">"Recorded by the authors"</span>
            " "
            {set.about}
            " "
            {move || pair.read().as_ref().map(compare::cautions)}
        </p>
        <Taus taus=Signal::derive(move || analysis.taus()) />
        <Findings analysis about=Signal::stored(about)>
            <LinkBox address=Page::Tune.address("mode=recorded") label="Send this page to a friend" />
        </Findings>
        <Prose path="prose/tune.html">
            <p class="fine-print" data-testid="credits">
                <Credits set=Published::Harmony />
            </p>
        </Prose>
    }
}
