//! The authors' own 61 models, before and after their tuning.

use goodhart_datasets::{Published, catalogue};
use goodhart_documents::board::About;
use goodhart_experiments::tune::compare::{self, Pair};

use leptos::prelude::*;

use super::Headline;
use super::findings::{Analysis, Answer, Findings};

use crate::routes::Page;
use crate::ui::experiment::{RealModels, Taus};
use crate::ui::{Credits, LinkBox, LoadError, Loading, Prose};

#[component]
pub fn Recorded() -> impl IntoView {
    let lacking = || {
        view! {
            <Headline mode="recorded">
                <p class="verdict" data-testid="verdict">
                    <span data-testid="run-state" data-state="idle">
                        {catalogue::set(Published::Harmony).about}
                    </span>
                </p>
            </Headline>
        }
    };
    view! { <RealModels shown=|file| shown(file).into_any() lacking /> }
}

fn shown(file: Loading<Pair>) -> impl IntoView {
    let set = catalogue::set(Published::Harmony);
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
