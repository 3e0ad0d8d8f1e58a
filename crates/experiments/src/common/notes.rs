//! What became of an experiment's items: what was left out, shortened or stood in for, and how they were marked.

use goodhart_benchmark::filter::MOST_CHARACTERS;
use goodhart_benchmark::names::{score, split_name};
use goodhart_benchmark::{Census, Marking, OMISSION, Scenario, Split, Threshold};
use goodhart_plot::Table;
use goodhart_words::{count, list, percent, thousands};

use super::view::known;
use crate::common::names::short_name;
use crate::{CheatResult, Finding, Scoring, Settings, Source, Test};

/// Explains the stars in [`short_name`], if there are any.
pub fn stand_ins(settings: &Settings) -> String {
    let named = settings.scenarios().into_iter().filter_map(|it| Some(format!("{} for {}", it.stand_in()?, it.name())));
    let named: Vec<_> = named.collect();
    match settings.source() {
        Source::Own => String::new(),
        Source::Published if named.is_empty() => String::new(),
        Source::Published => format!("A star marks a stand-in: {}.", list(named.iter().map(String::as_str), 9)),
        Source::Builtin => "The questions are generated, in the style of each benchmark.".into(),
    }
}

/// Why written answers have no place on a scenario's board, if they have none.
pub fn unplaced(scenario: Scenario) -> Option<String> {
    scenario.is_lettered().then(|| {
        format!(
            "HELM marks {} by a letter, and these models write their answers, so they take no place on its board. On \
             GSM8K they do.",
            scenario.name()
        )
    })
}

/// A sentence for each way in which items were left out or cut down, and one on what the filter dropped.
pub fn notes(finding: &Finding) -> (Vec<String>, Option<String>) {
    let settings = finding.settings();
    let census: Vec<_> = settings.scenarios().into_iter().zip(finding.census()).collect();
    let counted = |which: fn(&Census) -> u32| {
        let each = census.iter().filter(|(_, census)| which(census) > 0).map(|(scenario, census)| {
            let all = [census.kept, census.unfit, census.too_long].into_iter().fold(0, u32::saturating_add);
            let name = short_name(*scenario, settings.source()).replace('*', "");
            let share = percent(f64::from(which(census)) / f64::from(all.max(1)));
            format!("{} of {} in {name} ({share})", thousands(which(census)), thousands(all))
        });
        Some(each.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
    };
    let (reworded, asked) = reworded(finding);
    let notes = [
        (reworded < asked).then(|| {
            format!(
                "{} of the {} could not be reworded, and {} left out of the paraphrased score.",
                thousands(asked - reworded),
                count(asked, "question"),
                if asked - reworded == 1 { "is" } else { "are" },
            )
        }),
        scarce(finding),
        counted(|it| it.too_long).map(|text| {
            format!(
                "Left out whole, as longer than the {} characters that a model reads: {text}.",
                thousands(MOST_CHARACTERS as u32)
            )
        }),
        counted(|it| it.shortened)
            .map(|text| format!("Shortened to the sentences around the answer, and marked {OMISSION}: {text}.")),
    ];
    let dropped = counted(|it| it.unfit).map(|text| format!("Dropped as repeats or by the filter: {text}."));
    (notes.into_iter().flatten().collect(), dropped)
}

/// Says so if a cheater that was to know some paraphrases could not be given them all.
fn scarce(finding: &Finding) -> Option<String> {
    let Finding::Study(study) = finding else { return None };
    let (plan, trial) = study
        .finished()
        .filter(|(plan, _)| plan.variants > 0 && !plan.letters && plan.paraphrasers.is_empty())
        .last()?;
    let found = known(study, trial);
    (found < plan.variants.into()).then(|| {
        format!(
            "Of {} wanted for each question, {found:.1} could be found on average.",
            count(plan.variants, "known paraphrase")
        )
    })
}

/// How many of the first model's questions had a paraphrase, and how many could have had.
fn reworded(finding: &Finding) -> (u32, u32) {
    let items = finding.settings().items();
    let Finding::Study(study) = finding else {
        return (if let Finding::Run(run) = finding { run.scores().paraphrased.total } else { 0 }, items);
    };
    let totals = study.finished().take(1).flat_map(|(plan, trial)| {
        let evaluations = plan.evaluations.into_iter().zip(&trial.grades);
        let reworded =
            evaluations.filter(|(it, _)| it.test == Test::Split(Split::Paraphrased) && it.scoring != Scoring::Choice);
        reworded.map(|(_, graded)| graded.model.total())
    });
    totals.fold((0, 0), |(reworded, asked), total| (reworded + total, asked + items))
}

/// A run's final answers under HELM's rule, the usual one and fuzzy matching. Results of version 1 do not hold them.
pub fn three_ways(run: &CheatResult, threshold: Threshold) -> Option<Table> {
    let (marks, (helm, usual)) = (&run.details.as_ref()?.marks, run.settings.scenario().metric().names());
    let rules = [
        (format!("HELM’s: {helm}"), Marking::Helm),
        (format!("The usual: {usual}"), Marking::Usual),
        (format!("Fuzzy: at least {} alike", percent(threshold.value())), Marking::Fuzzy(threshold)),
    ];
    let row = |(name, marking): (String, Marking)| {
        let scores = Split::ALL.map(|split| score(marks[split].score(marking)));
        [name].into_iter().chain(scores).collect()
    };
    Some(Table::new(["Rule"].into_iter().chain(Split::ALL.map(split_name))).with_rows(rules.map(row)))
}
