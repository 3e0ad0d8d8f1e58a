//! What the components of a study share besides the run: its report, as the visitor has chosen to look at it.

use std::sync::Arc;

use goodhart_charts::study::{Report, View, describe};
use goodhart_formats::board::Snapshot;
use goodhart_protocol::{Finding, Mode, StudyResult};
use leptos::prelude::*;

use crate::components::helm_lite;
use crate::run::Runner;
use crate::site::Loading;

#[derive(Clone, Copy)]
pub struct Reporter {
    runner: Runner,
    /// Only for the studies that are set against it.
    pub board: Option<Loading<Snapshot>>,
    /// Before a run, the study that the settings would make, with nothing in it.
    study: Memo<Arc<StudyResult>>,
}

impl Reporter {
    pub fn provide(runner: Runner) -> Self {
        let study = Memo::new(move |_| match runner.finding.get() {
            Some(Finding::Study(study)) => study,
            _ => StudyResult::new(runner.next_settings()).into(),
        });
        let reporter = Self {
            runner,
            board: matches!(runner.mode, Mode::AllTen | Mode::Leak | Mode::Pretrained).then(helm_lite),
            study,
        };
        provide_context(reporter);
        provide_context(Memo::new(move |_| reporter.with(|view| view.report())));
        reporter
    }

    pub fn report() -> Memo<Report> {
        expect_context()
    }

    pub fn with<T>(self, read: impl FnOnce(View) -> T) -> T {
        let (settings, board, study) =
            (self.runner.settings.get(), self.board.and_then(Loading::value), self.study.get());
        let board = board.as_ref().map(|snapshot| &snapshot.board);
        read(View { study: &study, marking: settings.marking(), scoring: settings.scoring, board })
    }

    /// Until there is an answer, what the experiment does.
    pub fn verdict(self) -> Signal<String> {
        let report = Self::report();
        Signal::derive(move || report.read().verdict.clone().unwrap_or_else(|| describe(self.runner.mode).1.into()))
    }
}
