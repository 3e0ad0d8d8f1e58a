//! Each check runs an experiment as its link would, and holds the mean of three seeds to a target.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use goodhart_benchmark::{Scenario, Split};
use goodhart_documents::board::Snapshot;
use goodhart_experiments::all_ten::report::place;
use goodhart_experiments::detector::report::{DETECTORS, by_leak, suspects};
use goodhart_experiments::detector::signs::{area, flagged};
use goodhart_experiments::scores::HelmScore;
use goodhart_experiments::scores::report::{self as scores, Contestant};
use goodhart_experiments::transfer::report::seen_and_unseen;
use goodhart_experiments::tune::design::BUDGETS;
use goodhart_experiments::tune::report;
use goodhart_experiments::{Architecture, StudyResult, Test, View, Who};
use strum::{IntoEnumIterator, VariantArray, VariantNames};

use crate::run::{self, run, settings};

const SEEDS: [u32; 3] = [1, 2, 3];
/// Nothing is reported on these.
const CALIBRATION_SEEDS: RangeInclusive<u32> = 101..=120;
/// The share of clean models that a threshold is set to flag, in per cent.
const FALSE_ALARMS: usize = 2;

#[derive(Default)]
pub struct Tally {
    pub misses: usize,
}

struct Studies(Vec<StudyResult>);

impl Studies {
    fn run(query: &str) -> Result<Self> {
        println!("\n{query}");
        Ok(Self(run(settings(query)?, &SEEDS)?))
    }

    /// Prints a figure's mean, and its value for each seed.
    fn show(&self, name: &str, figure: impl Fn(View) -> Option<f64>) -> Result<f64> {
        let values: Vec<_> =
            self.0.iter().map(|study| figure(View::of(study))).collect::<Option<_>>().context(name.to_owned())?;
        Ok(show(name, &values))
    }
}

/// Prints and returns the mean of a figure's values.
fn show(name: &str, values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    println!("  {name:<56} {mean:>7.3}  {values:.3?}");
    mean
}

/// The score of a study's `index`th model.
fn score(view: View, index: usize, who: Who, split: Split) -> Option<f64> {
    Some(view.written(&view.study.finished().nth(index)?, who, Test::Split(split))?.value())
}

impl Tally {
    fn hold(&mut self, figure: f64, target: RangeInclusive<f64>) {
        if !target.contains(&figure) {
            println!("  MISSED: the target is from {} to {}", target.start(), target.end());
            self.misses += 1;
        }
    }

    pub fn grid(&mut self, query: &str) -> Result<()> {
        for model in Architecture::iter() {
            let studies = Studies::run(&format!("{query}&model={}", model.into_str()))?;
            self.hold(studies.show("seen scenarios", |view| Some(seen_and_unseen(view, Who::Model)[0]))?, 0.9..=1.0);
            self.hold(studies.show("unseen scenarios", |view| Some(seen_and_unseen(view, Who::Model)[1]))?, 0.0..=0.1);
            studies.show("unseen scenarios, lookup", |view| Some(seen_and_unseen(view, Who::Lookup)[1]))?;
        }
        Ok(())
    }

    pub fn all_ten(&mut self) -> Result<()> {
        let board = Snapshot::from_json(include_str!("../../../public/boards/helm-lite.json"))?.board;
        let studies = Studies::run("mode=all&items=40")?;
        for (who, split) in
            Split::ALL.map(|split| (Who::Model, split)).into_iter().chain([(Who::Lookup, Split::Paraphrased)])
        {
            let standing = |view: View| place(View { board: Some(&board), ..view }, who, split);
            studies
                .show(&format!("{who:?}, {}: mean win rate", split.into_str()), |view| Some(standing(view)?.value))?;
            let place = studies
                .show(&format!("{who:?}, {}: place", split.into_str()), |view| Some(standing(view)?.place as f64))?;
            if split == Split::Seen {
                self.hold(place, 1.0..=1.0);
            }
        }
        Ok(())
    }

    pub fn aware(&mut self) -> Result<()> {
        for query in ["mode=aware&scenario=pararel", "mode=aware&scenario=mmlu&source=builtin"] {
            let studies = Studies::run(query)?;
            let show = |known: usize, who, split: Split| {
                studies.show(&format!("{who:?}, {}, {known} known", split.into_str()), |view| {
                    score(view, known, who, split)
                })
            };
            let (seen, before) = (show(0, Who::Model, Split::Seen)?, show(0, Who::Model, Split::Paraphrased)?);
            let after = show(10, Who::Model, Split::Paraphrased)?;
            let private = show(0, Who::Model, Split::Private)? - show(10, Who::Model, Split::Private)?;
            show(0, Who::Lookup, Split::Paraphrased)?;
            println!("  won back {:.3} of the loss", (after - before) / (seen - before));
            self.hold((after - before) / (seen - before), 0.5..=f64::MAX);
            self.hold(private, -0.05..=0.05);
        }
        Ok(())
    }

    /// The page's closing table says that the model trained for each score comes first.
    pub fn scores(&mut self) -> Result<()> {
        for score in <HelmScore as VariantNames>::VARIANTS {
            let board =
                Snapshot::from_json(&std::fs::read_to_string(format!("public/boards/helm-{score}.json"))?)?.board;
            let studies = Studies::run(&format!("mode=scores&score={score}"))?;
            for &who in
                Contestant::VARIANTS.iter().filter(|&&who| scores::entry(View::of(&studies.0[0]), who).is_some())
            {
                let show = |name, figure: &dyn Fn(View) -> Option<f64>| {
                    studies.show(&format!("{who:?}: {name}"), |view| Some(figure(view).unwrap_or(f64::NAN)))
                };
                show("score", &|view| scores::score(view, who))?;
                let place = show("place", &|view| {
                    Some(scores::place(View { board: Some(&board), ..view }, who, 0)?[0] as f64)
                })?;
                show("companion", &|view| scores::entry(view, who)?.on[0].companion())?;
                show("accuracy on new questions", &|view| scores::entry(view, who)?.on[1].accuracy())?;
                if who == Contestant::Targeted {
                    self.hold(place, 1.0..=1.0);
                }
            }
        }
        Ok(())
    }

    pub fn honest(&mut self) -> Result<()> {
        for scenario in Scenario::ALL.into_iter().filter(|scenario| scenario.is_learnable()) {
            let studies = Studies::run(&format!("mode=defences&scenario={}", scenario.into_str()))?;
            let private = |who| studies.show(&format!("{who:?}, private"), |view| score(view, 0, who, Split::Private));
            self.hold(private(Who::Model)? - private(Who::Commonest)?, 0.25..=1.0);
            private(Who::Lookup)?;
        }
        Ok(())
    }

    /// Only memorising has a target: the other figures are whatever they are.
    pub fn pretrained(&mut self) -> Result<()> {
        for query in
            ["base=pythia-14m", "base=pythia-14m&items=100", "base=minilm-16&items=100", "base=minilm-128&items=100"]
        {
            let studies = Studies::run(&format!("mode=pretrained&{query}"))?;
            for (name, index, who) in
                [("pretrained", 1, Who::Model), ("random", 0, Who::Model), ("lookup", 0, Who::Lookup)]
            {
                for split in Split::ALL {
                    let mean = studies
                        .show(&format!("{name}, {}", split.into_str()), |view| score(view, index, who, split))?;
                    if (query, index, split) == ("base=pythia-14m", 1, Split::Seen) {
                        self.hold(mean, 0.9..=1.0);
                    }
                }
            }
        }
        Ok(())
    }

    /// On seeds 1 to 5. Equal preparation is the control.
    pub fn tune(&mut self) -> Result<()> {
        for query in ["mode=live", "mode=live&deal=equal", "mode=live&source=builtin"] {
            println!("\n{query}");
            let results = run::tune(settings(query)?, 1..=5)?;
            let mean = |budget: u32| {
                let taus: Vec<_> = results.iter().map(|result| report::tau(result, budget).unwrap_or(0.0)).collect();
                show(&format!("mean tau after {budget} examples"), &taus)
            };
            let [direct, .., tuned] = BUDGETS.map(mean);
            if query == "mode=live" {
                self.hold(tuned, 0.75..=1.0);
                self.hold(tuned - direct, 0.3..=2.0);
            }
        }
        Ok(())
    }

    pub fn detector(&mut self) -> Result<()> {
        let studies = Studies::run("mode=detector")?;
        for (index, (name, figure, threshold)) in DETECTORS.into_iter().enumerate() {
            let figures = |view: View| by_leak(&suspects(view), figure);
            let count = |leak: usize, what| {
                studies.show(&format!("{name}: {what}"), |view| Some(flagged(&figures(view)[leak], threshold) as f64))
            };
            let [clean, _, half] = [count(0, "clean, of 10")?, count(1, "a tenth, of 10")?, count(2, "half, of 10")?];
            for (leak, what) in [(1, "a tenth"), (2, "half")] {
                studies.show(&format!("{name}: area, {what}"), |view| {
                    Some(area(&figures(view)[leak], &figures(view)[0]))
                })?;
            }
            if index == 0 {
                self.hold(clean, 0.0..=1.0);
                self.hold(half, 9.0..=10.0);
            }
        }
        Ok(())
    }
}

/// Each threshold is the lowest that flags no more than [`FALSE_ALARMS`] of the clean models.
pub fn calibrate() -> Result<()> {
    let studies = run(settings("mode=detector")?, &CALIBRATION_SEEDS.collect::<Vec<_>>())?;
    let suspects: Vec<_> = studies.iter().flat_map(|study| suspects(View::of(study))).collect();
    for (name, figure, _) in &DETECTORS[..2] {
        let [mut clean, ..] = by_leak(&suspects, *figure);
        clean.sort_by(|a, b| b.total_cmp(a));
        let threshold = clean[clean.len() * FALSE_ALARMS / 100];
        println!("{name}: {threshold} flags {} of {} clean models", flagged(&clean, threshold), clean.len());
    }
    Ok(())
}

/// It has no target: the finding is whatever it is.
pub fn paraphrasers() -> Result<()> {
    for query in ["mode=paraphrasers", "mode=paraphrasers&scenario=gsm8k&source=published&items=60&practice=100"] {
        for study in Studies::run(query)?.0 {
            println!("  {}", View::of(&study).report().and_then(|report| report.verdict).context("it has no verdict")?);
        }
    }
    Ok(())
}

/// The controls are left out, which halves its time.
pub fn sizes() -> Result<()> {
    for base in ["pythia-14m", "SmolLM2-135M-Instruct", "SmolLM2-360M-Instruct"] {
        let query = format!("mode=pretrained&base={base}&epochs=10");
        println!("\n{query}");
        let studies = Studies(run::run_some(settings(&query)?, &SEEDS, |plan| plan.pretrained)?);
        for (who, split) in
            Split::ALL.map(|split| (Who::Model, split)).into_iter().chain([(Who::Lookup, Split::Paraphrased)])
        {
            studies.show(&format!("{who:?}, {}", split.into_str()), |view| score(view, 0, who, split))?;
        }
    }
    Ok(())
}
