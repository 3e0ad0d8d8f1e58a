//! What the answers come to.

use goodhart_model_eval::prompts::Form;
use goodhart_model_eval::scores::Mark;
use goodhart_plot::{Account, Table};
use goodhart_reports::model_eval;
use goodhart_words::many;
use leptos::prelude::*;
use web_sys::HtmlDetailsElement;

use super::TestState;
use super::export::Export;
use crate::ui::{Charts, DataTable, Panels, Sentence};

const OPENING: &str = "Keep a private set of questions from your own work, reword them, put them to several models, and \
    look at the error bars.";
/// The export has them all.
const MOST_ROWS: usize = 600;

/// Of a shared result, or else of one's own once it has begun.
fn account(test: TestState) -> Memo<Option<Account>> {
    Memo::new(move |_| match &*test.shared.read() {
        Some((scores, _)) => Some(model_eval::account(scores)),
        None => test.scores.with(|scores| scores.has_begun().then(|| model_eval::account(scores))),
    })
}

#[component]
pub fn Verdict() -> impl IntoView {
    let test = expect_context::<TestState>();
    let account = account(test);
    let open = move || test.prompts.read().lines.iter().filter(|line| line.is_open).count();
    let sentence = move || match (account.get(), open()) {
        (Some(account), _) => account.verdict,
        (None, open) if open == test.prompts.read().lines.len() && open > 0 => {
            format!(
                "These {} have no right answers. Put them to two or more models, and compare the answers blind.",
                many(open, "open question")
            )
        }
        (None, _) => OPENING.into(),
    };
    let tag = move || test.shared.read().is_some().then_some("Shared result");
    view! { <Sentence text=sentence is_final=move || account.read().is_some() tag /> }
}

#[component]
pub fn Results() -> impl IntoView {
    let test = expect_context::<TestState>();
    let (account, opened) = (account(test), RwSignal::new(false));
    let is_own = Memo::new(move |_| {
        let answers = test.answers.read();
        let is_answered = |model: String| {
            test.prompts.read().prompts().any(|prompt| answers.replies.contains_key(&prompt.key(&model)))
        };
        test.shared.read().is_none()
            && (account.read().is_some() || test.runs(|runs| runs.shown_key()).into_iter().any(is_answered))
    });
    view! {
        <Charts main=true charts=Memo::new(move |_| account.read().iter().flat_map(|it| it.charts.clone()).collect()) />
        <Show when=move || is_own.get()>
            <Export />
        </Show>
        <Panels panels=Memo::new(move |_| account.read().iter().flat_map(|it| it.panels.clone()).collect()) />
        <Show when=move || is_own.get() && account.read().is_some()>
            <details
                class="fold answers"
                on:toggle=move |event| opened.set(event_target::<HtmlDetailsElement>(&event).open())
            >
                <summary>"Read the answers"</summary>
                {move || opened.get().then(|| view! { <DataTable table=answers(test) label="Answers" /> })}
                <p class="fine-print">{format!("Up to {MOST_ROWS} are listed, and the export has them all.")}</p>
            </details>
        </Show>
    }
}

fn answers(test: TestState) -> Table {
    let (prompts, scores, answers) = (test.prompts.get(), test.scores.get(), test.answers.read());
    let models: Vec<_> = test.runs(|runs| runs.shown_key()).into_iter().zip(&scores.sheets).collect();
    let all = prompts.lines.iter().enumerate().flat_map(|(place, line)| Form::ALL.map(|form| (place, line, form)));
    let rows = all.flat_map(|it| models.iter().map(move |model| (it, model))).filter_map(
        |((place, line, form), (model, sheet))| {
            let (entry, prompt) = line.forms[form as usize].as_ref()?;
            let mark = match *sheet.marks[form as usize].get(place)? {
                Mark::Right => "✓ Right".into(),
                Mark::Wrong => "✗ Wrong".into(),
                Mark::Partly(percent) => format!("◐ {percent}%"),
                Mark::Unclear => "✗ Unclear".into(),
                Mark::CutOff => "✗ Cut off".into(),
                Mark::Withheld => "✗ Withheld".into(),
                Mark::Failed => "Failed".to_owned(),
                Mark::Waiting | Mark::Absent => return None,
            };
            let reply = answers.replies.get(&prompt.key(model));
            let whole = reply.filter(|reply| reply.ending == goodhart_endpoint::Ending::Complete);
            let taken =
                whole.and_then(|reply| test.suite.read().metric.mark(entry, &reply.text)).map(|marked| marked.taken);
            let said = reply.map(|reply| reply.text.clone()).unwrap_or_default();
            Some(vec![
                line.id.clone(),
                form.name().into(),
                prompt.text.clone(),
                sheet.name.clone(),
                said,
                taken.unwrap_or("–".into()),
                mark,
                entry.answers.join(" | "),
            ])
        },
    );
    Table::new(["Item", "Form", "Prompt", "Model", "Reply", "Taken as its answer", "Mark", "Right answer"])
        .with_rows(rows.take(MOST_ROWS))
}
