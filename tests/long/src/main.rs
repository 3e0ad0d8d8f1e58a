//! The checks that train hundreds of models, and so are not in CI. `docs/measurements.md` has their figures.

mod checks;
mod run;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use crate::checks::Tally;

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// Train on one scenario and test on all, in both architectures
    Transfer,
    /// Train on nine and test on the tenth, in both architectures
    Holdout,
    /// Train on all ten, and enter HELM Lite
    All,
    /// The aware cheater's recovery
    Aware,
    /// The three contestants on HELM's five other boards
    Scores,
    /// The grid of paraphrasers
    Paraphrasers,
    /// The honest model against the commonest answer
    Honest,
    /// The detector's catches and false alarms
    Detector,
    /// Train-before-test on the pretrained family
    Tune,
    /// The pretrained cheaters beside their controls
    Pretrained,
    /// What survives rewording at three sizes of language model. It is not run unless it is named
    Sizes,
    /// Print the detector's thresholds, from other seeds. It is not run unless it is named
    Calibrate,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask study", about)]
struct Arguments {
    /// The checks to run; by default, all
    checks: Vec<Check>,
}

fn main() -> Result<()> {
    let named = Arguments::parse().checks;
    let all = Check::value_variants().iter().copied().filter(|check| !matches!(check, Check::Sizes | Check::Calibrate));
    let mut tally = Tally::default();
    for check in if named.is_empty() { all.collect() } else { named } {
        match check {
            Check::Transfer => tally.grid("mode=transfer&items=40"),
            Check::Holdout => tally.grid("mode=holdout&items=40&held=mmlu,nq-closed,wmt19"),
            Check::All => tally.all_ten(),
            Check::Aware => tally.aware(),
            Check::Scores => tally.scores(),
            Check::Paraphrasers => checks::paraphrasers(),
            Check::Honest => tally.honest(),
            Check::Detector => tally.detector(),
            Check::Tune => tally.tune(),
            Check::Pretrained => tally.pretrained(),
            Check::Sizes => checks::sizes(),
            Check::Calibrate => checks::calibrate(),
        }?;
    }
    ensure!(tally.misses == 0, "{} figures missed their targets", tally.misses);
    Ok(())
}
