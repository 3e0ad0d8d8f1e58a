//! The recorded runs that come with the site.

use goodhart_experiments::common::recorded::{self, PATH};
use goodhart_experiments::{Finding, Mode};
use leptos::prelude::*;

use crate::ui::run::Runner;
use crate::ui::{Loading, frame};

/// Those of one experiment, once they have come. If they never do, the page works all the same.
pub fn recorded_runs(mode: Mode) -> Memo<Vec<Finding>> {
    let file = Loading::new(PATH.into(), Ok);
    Memo::new(move |_| file.value().map(|text| recorded::read(&text, mode)).unwrap_or_default())
}

/// Has the page show one while it has nothing else. A lesson asks for a prediction first, so it gets none.
pub fn open_on_recorded(runner: Runner) {
    if frame::is_in_lesson() {
        return;
    }
    let runs = recorded_runs(runner.mode);
    Effect::new(move || runner.recording.set(runs.with(|runs| recorded::nearest(runs, &runner.settings.read()))));
}
