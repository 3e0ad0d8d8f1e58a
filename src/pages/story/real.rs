//! Step 6: the same fix on 61 real models, and where to go from here.

use goodhart_classroom::story::{REAL_AGREEMENT, real_agreement};
use goodhart_datasets::Published;
use goodhart_experiments::Mode;
use goodhart_experiments::tune::compare::{self, Pair};
use goodhart_ranking::Undefined;
use goodhart_words::signed;
use leptos::prelude::*;

use super::{Control, Guessing, NextStep, Opening, Steps};
use crate::routes::Page;
use crate::ui::experiment::RealModels;
use crate::ui::{ChartCard, Credits, LoadError, Loading, Prose, RunButton, Sentence, StatusLine};

const LEDE: &str = "We dealt that practice ourselves. Real models come with whatever their makers gave them, so Zhang, \
                    Dominguez-Olmedo and Hardt tuned 61 of them alike.";

pub fn real(_: String) -> impl IntoView {
    let page = Page::Real;
    view! {
        <Steps page />
        <RealModels shown lacking=move || view! { <Opening page lede=LEDE /><Ending /> } />
        <Prose path="prose/tune.html">
            <p class="fine-print" data-testid="credits">
                <Credits set=Published::Harmony />
            </p>
        </Prose>
    }
}

fn shown(file: Loading<Pair>) -> AnyView {
    let (page, pressed) = (Page::Real, RwSignal::new(false));
    let spread = Memo::new(move |_| compare::spread(&*file.value()?, pressed.get()));
    let means = move || Some(spread.read().as_ref()?.1);
    let done = Signal::derive(move || pressed.get() && means().is_some());
    let sentence = move || match means().map(|means| means.map(|tau| signed(tau, 2))) {
        Some([before, after]) if done.get() => {
            format!(
                "Tested as they came, two benchmarks agree at {before}. After the same tuning, they agree at {after}."
            )
        }
        Some([before, _]) => format!("Tested as they came, two benchmarks agree at {before}, on average."),
        None => "Fetching their scores…".into(),
    };
    let state = move || match (file.error(), means()) {
        (Some(_), _) => "failed",
        (_, None) => "running",
        _ if done.get() => "done",
        _ => "idle",
    };
    let control = move || {
        let cautions = compare::cautions(&*file.value().filter(|_| done.get())?);
        Some(format!("Unrelated rankings would agree at 0. {cautions}"))
    };
    let outcome = Signal::derive(move || Some(real_agreement(means().filter(|_| done.get())?[1])));

    view! {
        <div class="hero">
            <div class="pitch">
                <Opening page lede=LEDE />
                <Guessing guess=REAL_AGREEMENT chosen=RwSignal::new(None) outcome />
                <div class="run-bar">
                    <RunButton label="Show them tuned alike" primary=move || !done.get() press=move || pressed.set(true) />
                    <StatusLine state text="Nothing is trained here: the scores are the authors’." />
                </div>
                <LoadError file name="The authors’ scores" />
                <Sentence text=sentence is_final=move || done.get() tag="The paper’s data" />
                <Control text=control />
            </div>
            <div class="board">
                <Show when=move || means().is_some() fallback=|| view! { <div class="card awaited" /> }>
                    <ChartCard chart=Memo::new(move |_| spread.get().map(|it| it.0).ok_or(Undefined::NoScores)) main=true />
                </Show>
            </div>
            <NextStep page done full=Signal::stored(format!("{}?mode=recorded", Page::Tune.href())) />
        </div>
        <Show when=move || done.get()>
            <Ending />
        </Show>
    }
    .into_any()
}

#[component]
fn Ending() -> impl IntoView {
    let ways = [
        (
            Page::link_to(Mode::AllTen),
            "Learn more",
            "You cheated on one benchmark. Train on all ten, and top the whole of HELM Lite.",
        ),
        (
            Page::Audit.href().into(),
            "Audit your results",
            "Drop in your own result files, and find how little changes your winner.",
        ),
        (
            Page::Test.href().into(),
            "Test your model",
            "Keep your own questions, reword them, and compare models with error bars.",
        ),
        (Page::Lessons.href().into(), "Teach it", "Take a ready lesson, or have a whole class run one experiment."),
    ];
    let way = |(href, title, text): (String, &'static str, &'static str)| {
        view! {
            <a class="card" href=href>
                <h3>{title}</h3>
                <p>{text}</p>
            </a>
        }
    };
    view! {
        <section class="section" data-testid="finale">
            <h2>"When a measure becomes a target, it stops measuring"</h2>
            <p class="prose">
                "That is Goodhart’s law. So keep some questions private, ask how little would change the winner, and prepare every model alike before you compare them."
            </p>
            <div class="next-step ways">{ways.map(way)}</div>
        </section>
    }
}
