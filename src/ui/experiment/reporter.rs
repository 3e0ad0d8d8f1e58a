//! What the components of a study share besides the run: its report, as the visitor has chosen to look at it.

use std::sync::Arc;

use goodhart_documents::board::Snapshot;
use goodhart_experiments::{Finding, Report, StudyResult, View, keys};
use goodhart_plot::{Chart, Panel};
use goodhart_ranking::{Figure, Undefined};
use leptos::prelude::*;

use super::story::board;
use crate::ui::Loading;
use crate::ui::run::Runner;

#[derive(Clone, Copy)]
pub struct Reporter {
    runner: Runner,
    /// Only for the studies that are set against it.
    pub board: Option<Loading<Snapshot>>,
    /// Before a run, the study that the settings would make, with nothing in it.
    study: Memo<Arc<StudyResult>>,
    report: Signal<Option<Report>>,
}

impl Reporter {
    pub fn provide(runner: Runner) -> Self {
        let study = Memo::new(move |_| match runner.shown() {
            Some(Finding::Study(study)) => study,
            _ => StudyResult::new(runner.next_settings()).into(),
        });
        let wanted = Memo::new(move |_| runner.settings.read().board());
        let board = wanted.get_untracked().map(|first| board(Signal::derive(move || wanted.get().unwrap_or(first))));
        let bare = Self { runner, board, study, report: Signal::stored(None) };
        let reporter = Self { report: Memo::new(move |_| bare.with(|view| view.report())).into(), ..bare };
        provide_context(reporter);
        reporter
    }

    pub fn with<T>(self, read: impl FnOnce(View) -> T) -> T {
        let (settings, board, study) =
            (self.runner.settings.get(), self.board.and_then(Loading::value), self.study.get());
        let board = board.as_ref().map(|snapshot| &snapshot.board);
        read(View { study: &study, marking: settings.marking(), scoring: settings.value(keys::SCORING), board })
    }

    /// Nothing until the study is complete.
    pub fn verdict(self) -> Option<String> {
        self.report.read().as_ref()?.verdict.clone()
    }

    pub fn chart(self) -> Memo<Figure<Chart>> {
        Memo::new(move |_| self.report.read().as_ref().map(|it| it.chart.clone()).ok_or(Undefined::NoScores))
    }

    pub fn panels(self) -> Memo<Vec<Panel>> {
        Memo::new(move |_| self.report.read().iter().flat_map(|it| it.panels.clone()).collect())
    }
}
