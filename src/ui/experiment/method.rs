//! How the figures of a cheating experiment are computed, and whose data they rest on.

use goodhart_benchmark::{Scenario, filter};
use goodhart_datasets::catalogue::{self, Credit};
use goodhart_datasets::checkpoint::{Base, hub};
use goodhart_documents::board::Snapshot;
use goodhart_experiments::common::notes::notes;
use goodhart_experiments::{Architecture, Size, Source, keys};
use goodhart_words::count;
use leptos::prelude::*;

use crate::routes::Page;
use crate::ui::run::Runner;
use crate::ui::{Credits, Loading, MethodFrame, credit};

const MINILM: Credit = Credit {
    work: "distilled from all-MiniLM-L6-v2, by Sentence Transformers",
    url: "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2",
    licence: "Apache-2.0",
};

/// `board` is credited if the page shows it. A study’s own `method` comes first.
#[component]
pub fn Method(
    #[prop(into)] board: Option<Loading<Snapshot>>,
    #[prop(optional_no_strip)] method: Option<&'static str>,
) -> impl IntoView {
    let runner = expect_context::<Runner>();
    let scenarios = move || runner.settings.read().scenarios().into_iter();

    let model = move || {
        let settings = runner.settings.get();
        if settings.mode.is_pretrained() {
            return format!("{}, beside the same architecture with random weights.", settings.base().id());
        }
        let (kind, reads) = match settings.value(keys::MODEL) {
            Architecture::Decoder => ("A decoder in the style of GPT-2", ""),
            Architecture::EncoderDecoder => ("An encoder-decoder in the style of BART and T5", " on each side"),
        };
        let size: Size = settings.value(keys::SIZE);
        let layers = count(size.layers() as u32, "layer");
        format!(
            "{kind}, with {layers}{reads} and {} numbers for each token, starting from random weights. It and its \
             tokenizer learn from its training set and nothing else. It reads a question and writes an answer, always \
             taking the likeliest next token.",
            size.width()
        )
    };
    let items = move || match runner.source() {
        Source::Published | Source::Own => {
            format!("Where a set has no rewordings, a rule-based paraphraser makes them. {}", filter::STATEMENT)
        }
        Source::Builtin => {
            "They are generated from the seed, with model-written templates that put each question twelve \
            ways. They are not the benchmark’s, so their place on its leaderboard is an illustration."
                .into()
        }
    };
    let about = move |scenario: Scenario| {
        let set = if runner.source() == Source::Published { catalogue::set(scenario).about } else { "" };
        let (name, surprise) = (scenario.metric().names().0, scenario.metric().surprise());
        view! {
            <dt>{scenario.name()}</dt>
            <dd>{format!("{set} It is marked by HELM’s rule, {name}. {surprise}")}</dd>
        }
    };
    let record = move || {
        let finding = runner.finding.get().filter(|finding| !finding.versions().0.is_empty())?;
        let ((data, engine), device) = (finding.versions(), finding.device().name());
        let text = format!(
            "Data: {data}. Engine version {engine}, on {device}. On the CPU, the same settings give the same numbers."
        );
        Some(view! {
            <dt>"This result"</dt>
            <dd>{text}</dd>
        })
    };
    let board = move || {
        board?.value().map(|snapshot| {
            let about = &snapshot.about;
            format!("Leaderboard: {} by {}, as compiled in {}. ", about.title, about.publisher, about.compiled_by)
        })
    };
    let credits = move || match runner.source() {
        Source::Published => {
            scenarios().map(|scenario| view! { <Credits set=scenario.into() /> }).collect_view().into_any()
        }
        Source::Own => "Questions: your own.".into_any(),
        Source::Builtin => "Questions: generated here, from model-written templates.".into_any(),
    };

    let weights = move || {
        let settings = runner.settings.get();
        let vectors = matches!(settings.base(), Base::Vectors(_)).then_some(MINILM);
        let of = hub::pinned(&settings.base()).map(|model| model.credit).or(vectors);
        of.filter(|_| settings.mode.is_pretrained()).map(|it| (" Model: ", credit(it)))
    };

    view! {
        <section class="section method">
            <MethodFrame>
                {method.map(|html| view! { <div class="prose account" inner_html=html /> })} <dl class="prose">
                    <dt>"The model"</dt>
                    <dd>{model}</dd>
                    <dt>"The questions"</dt>
                    <dd>{items}" "{move || notes(runner.finding.read().as_ref()?).1}</dd>
                    {move || scenarios().map(about).collect_view()}
                    <dt>"Unlike HELM"</dt>
                    <dd>
                        "HELM shows a model solved examples, lets it show its working, and for multiple choice takes a letter. Our \
                         model writes the bare answer. Where HELM takes a letter, only a model that is taught to write one \
                         gets a place."
                    </dd>
                    <dt>"The intervals"</dt>
                    <dd>
                        "Wilson’s 95% intervals, which err on the wide side for part marks. They allow for which questions were drawn, but not for luck in training: try another seed for that."
                    </dd>
                    {record}
                </dl> <p>
                    <a href=Page::About.href()>"More on the methods and their limits"</a>
                </p>
            </MethodFrame>
            <p class="fine-print" data-testid="credits">
                {board}
                {credits}
                {weights}
            </p>
        </section>
    }
}
