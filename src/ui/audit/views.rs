//! The picture of a shaken board, the button that shakes it, and whatever is wrong.

use goodhart_datasets::catalogue::{self, File};
use goodhart_reports::rank::settings::{Change, Shake, View};
use goodhart_reports::rank::shake;
use goodhart_words::download_size;
use leptos::prelude::*;

use super::Auditor;
use crate::ui::job::Status;
use crate::ui::{ChartCard, DownloadOffer, Failure, LoadError, Progress, RunButton};

/// The top of the board, before and after the change that is being made, or else the `least` that unseats the leader.
#[component]
pub fn Shaken(#[prop(into)] main: Signal<bool>, #[prop(optional, into)] least: Signal<bool>) -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let chart = auditor.chart(move |findings, cast| {
        let kind = auditor.shake.get();
        let shaken = match shake::least(findings.audit, kind).filter(|_| least.get()) {
            Some(change) => shake::apply(findings, &change)?,
            None => auditor.shaken.get()?,
        };
        Ok(shake::chart(findings.board, cast, kind, &shaken))
    });
    view! { <ChartCard chart on_pick=auditor.on_pick() main /> }
}

/// Makes the change that the headline names, and takes it back.
#[component]
pub fn RunBar() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let witness = Memo::new(move |_| shake::least(&auditor.case.get()?.audit, auditor.shake.get()));
    let is_shown = Memo::new(move |_| witness.get() == Some(auditor.change.get()));
    let is_searched = move || {
        auditor.shake.get() == Shake::Withdraw
            && auditor.with(|it| it.audit.withdrawals.as_ref().is_ok_and(|it| !it.is_exact))
    };
    // A press before the audit has arrived is kept for it.
    let pressed = RwSignal::new(false);
    Effect::new(move |_| {
        if !pressed.get() || auditor.status().is_running() {
            return;
        }
        pressed.set(false);
        if let Some(witness) = witness.get_untracked() {
            let change = if is_shown.get_untracked() { Change::none(witness.kind()) } else { witness };
            auditor.change(&|it| {
                it.make(change.clone());
                // The controls come into view.
                it.view.take_if(|view| *view == View::Evidence);
            });
        }
    });

    let status = Signal::derive(move || auditor.status());
    let is_stopped = move || matches!(status.get(), Status::Idle | Status::Failed(_));
    let label = move || match (is_stopped(), is_shown.get()) {
        (true, _) => "Audit the board",
        (_, true) => "Put it back",
        _ => "Change the winner",
    };
    let text = Signal::derive(move || {
        match status.get() {
            Status::Idle => "The audit was cancelled.",
            Status::Running { .. } => "Auditing…",
            Status::Failed(_) => "There is no audit.",
            Status::Done if is_searched() && witness.read().is_none() => "The search found no way to do it here.",
            Status::Done if is_searched() => "The fewest that a search found. With gaps, fewer may do.",
            Status::Done if witness.read().is_none() => "This kind of change cannot do it here.",
            Status::Done if is_shown.get() => "Exact: nothing smaller does it.",
            Status::Done => "Sets the controls to the least change that does it.",
        }
        .to_owned()
    });
    let primary = move || !is_shown.get() && (witness.read().is_some() || status.get() != Status::Done);
    view! {
        <div class="run-bar">
            <RunButton label primary press=move || if is_stopped() { auditor.try_again() } else { pressed.set(true) } />
            <Progress status text cancel=move || auditor.cancel() />
        </div>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let message = Signal::derive(move || {
        let problems = auditor.problems.get().into_iter().map(|problem| problem.to_string());
        Some(problems.chain(auditor.failure()).collect::<Vec<_>>().join("\n")).filter(|message| !message.is_empty())
    });
    let offer = move || {
        let label = format!("Download {}", download_size(catalogue::set(auditor.lacking()?).bytes() as u64));
        let message = format!("You can fetch it from {}, or choose another board.", File::HOST);
        Some(view! { <DownloadOffer message label accept=move || auditor.download() /> })
    };
    view! {
        <LoadError file=auditor.boards name="The list of boards" />
        <Failure message />
        {offer}
    }
}
