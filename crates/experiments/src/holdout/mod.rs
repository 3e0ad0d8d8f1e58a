//! Train on nine scenarios and test on the tenth: the paper's n/1.

use goodhart_benchmark::Scenario;
use goodhart_link::{Allowed, Key};
use strum::VariantNames;

use crate::common::measure::Measure;
use crate::common::paper::{self, Paper};
use crate::keys::*;
use crate::transfer::{self, Transfer};
use crate::{Experiment, Group, Plan, Report, Settings, Study, Training, View};

pub const HELD: Key = Key::new("held", "all", Allowed::Custom(held)).labelled("Hold out");

/// In HELM Lite's order. An error is what would do.
fn scenarios(text: &str) -> Result<Vec<Scenario>, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Scenario::HELM_LITE.into());
    }
    let check = |id: &str| Allowed::OneOf(&Scenario::VARIANTS[..Scenario::HELM_LITE.len()]).check(id.trim());
    let named: Vec<_> =
        text.split(',').map(check).collect::<Result<_, _>>().map_err(|ids| format!("all, or a list of {ids}"))?;
    Ok(Scenario::HELM_LITE.iter().copied().filter(|it| named.iter().any(|id| id == it.into_str())).collect())
}

fn held(text: &str) -> Result<String, String> {
    let ids: Vec<_> = scenarios(text)?.iter().map(Scenario::into_str).collect();
    Ok(if ids.len() == Scenario::HELM_LITE.len() { "all".into() } else { ids.join(",") })
}

pub struct HoldOut {
    pub training: Training,
    /// Each is held out in its turn.
    pub held: Vec<Scenario>,
}

impl Experiment for HoldOut {
    const ID: &str = "holdout";
    const GROUP: Group = Group::Cheat;
    const NAME: &str = "Train on nine";
    const SUMMARY: &str = "Each model memorises nine benchmarks’ tests, and is then evaluated on the tenth. Does \
                           breadth make it any wiser?";
    const KEYS: &[Key] =
        &[SOURCE, ITEMS.or("8"), SEED, DEVICE, EPOCHS, BATCH, RATE, MODEL, SIZE, HELD, MARKING, THRESHOLD];
    const PAPER: Paper = paper::MEMORISING;
    const MEASURES: [Measure; 4] = Transfer::MEASURES;

    fn read(settings: &Settings) -> Self {
        Self { training: Training::read(settings), held: scenarios(settings.get(HELD)).unwrap_or_default() }
    }

    fn plans(&self) -> Vec<Plan> {
        let others = |held| Scenario::HELM_LITE.iter().copied().filter(|&it| it != held).collect();
        self.held.iter().map(|&held| transfer::row(self.training, others(held))).collect()
    }
}

impl Study for HoldOut {
    const METHOD: &str = include_str!("method.html");

    fn report(&self, view: View) -> Report {
        transfer::report::report(view)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;

    #[test]
    fn a_held_out_scenario_is_tested_and_never_trained_on() {
        let plans = Mode::HoldOut.defaults().with(HELD, "gsm8k,wmt19").plans();
        assert_eq!(plans.len(), 2);
        for (plan, held) in plans.iter().zip([Scenario::Gsm8k, Scenario::Wmt19]) {
            assert!(plan.trained_on.len() == 9 && !plan.trained_on.contains(&held));
            assert!(plan.evaluations.iter().any(|it| it.scenario == held));
        }
    }
}
