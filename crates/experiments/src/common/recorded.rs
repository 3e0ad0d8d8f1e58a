//! The runs that a page shows before its own. They are links, one to a line, made by `tests/recorded.ts`.

use crate::tune::report;
use crate::{Finding, Mode, Settings, link};

pub const PATH: &str = "recorded/runs.txt";

/// Those of one experiment.
pub fn read(text: &str, mode: Mode) -> Vec<Finding> {
    text.lines().filter_map(|line| link::read(line.split_once('?')?.1, &[mode]).result?.ok()).collect()
}

/// The one that is most like the settings. It stands on the same board, and for a single run on the same column.
pub fn nearest(runs: &[Finding], settings: &Settings) -> Option<Finding> {
    let mut alike = runs.iter().filter(|run| run.settings().board() == settings.board());
    let same = alike.clone().find(|run| run.settings().scenario() == settings.scenario());
    same.or(alike.next().filter(|_| settings.mode != Mode::Single)).cloned()
}

/// The control of train-before-test: how many runs had an equal deal, and their mean tau before and after tuning.
pub fn equal_deal(runs: &[Finding], budget: u32) -> Option<(usize, [f64; 2])> {
    let taus = runs.iter().filter_map(|run| match run {
        Finding::Tune(it) if it.has_equal_deal() => report::tau(it, 0).zip(report::tau(it, budget)),
        _ => None,
    });
    let mean = |side: fn((f64, f64)) -> f64| super::mean(taus.clone().map(side));
    Some((taus.clone().count(), [mean(|it| it.0)?, mean(|it| it.1)?]))
}

#[cfg(test)]
mod tests {
    use goodhart_benchmark::Scenario;
    use strum::VariantNames;

    use super::*;
    use crate::scores::{HelmScore, SCORE};
    use crate::{ENGINE_VERSION, keys};

    #[test]
    fn every_experiment_has_a_run_of_todays_engine_with_its_default_settings() {
        let text = std::fs::read_to_string(format!("../../public/{PATH}")).unwrap();
        let singles = Scenario::ALL.map(|it| Mode::Single.defaults().with(keys::SCENARIO, it.into_str()));
        let scores = HelmScore::VARIANTS.iter().map(|score| Mode::OtherScores.defaults().with(SCORE, score));
        for settings in Mode::all().map(Mode::defaults).chain(singles).chain(scores) {
            let run = nearest(&read(&text, settings.mode), &settings).unwrap_or_else(|| panic!("{settings:?}"));
            assert_eq!(Vec::from_iter(run.settings().binding()), Vec::from_iter(settings.binding()));
            assert!(run.is_complete() && run.versions().1 == ENGINE_VERSION, "{settings:?}");
        }
        assert_eq!(equal_deal(&read(&text, Mode::Tune), 600).map(|it| it.0), Some(5));
    }
}
