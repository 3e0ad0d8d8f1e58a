//! What the verdict rests on: the gap and its error, the rules that agree, and the least change that unseats the leader.

use goodhart_ranking::verdict::Chance;
use goodhart_ranking::{Findings, Rule};
use goodhart_words::{list, percent, signed, significant};
use strum::IntoEnumIterator;

use super::settings::{Change, Shake};
use super::{count, rules, shake};

/// A figure, with what it is and how to read it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    pub name: String,
    pub figure: String,
    pub note: String,
}

/// Less those that the board cannot have.
pub fn all(findings: Findings, kind: Shake) -> Vec<Evidence> {
    let has_tasks = findings.scores.tasks().len() > 1;
    let others = [agreeing(findings), least(findings, kind)].into_iter().filter(|_| has_tasks);
    [gap(findings)].into_iter().chain(others).flatten().collect()
}

fn gap(Findings { board, audit, .. }: Findings) -> Option<Evidence> {
    let [first, second, ..] = audit.ranking(audit.rule).ok()?.first_group() else { return None };
    let write =
        |gap: f64| if audit.rule == Rule::WinRate { percent(gap).replace('-', "−") } else { significant(gap, 2) };
    let name = format!("The lead over {}, by {}", board.name(second.model), rules::name(audit.rule).to_lowercase());
    let lead = write((first.value - second.value).abs());
    let Some(gap) = audit.gap else {
        let interval =
            |line: usize| Some(audit.index.as_ref()?.models.get(line)?.interval?.map(|it| signed(it, 1)).join(" to "));
        let note =
            interval(0).zip(interval(1)).map(|(ours, theirs)| format!("Their 95% intervals are {ours} and {theirs}."));
        return Some(Evidence {
            name,
            figure: lead,
            note: note.unwrap_or("The board gives nothing to put an error on it.".into()),
        });
    };
    let [low, high] = gap.difference.interval();
    let sample = if gap.chance == Chance::Tasks { "tasks" } else { "items" };
    let reading = if gap.p_value < 0.05 { "The lead is more than luck" } else { "The lead is within luck" };
    let note = format!("{reading} in the choice of {sample}, at 95%.");
    Some(Evidence { name, figure: format!("{lead} ± {}", write((high - low) / 2.0)), note })
}

fn agreeing(Findings { audit, .. }: Findings) -> Option<Evidence> {
    let leader = audit.verdict.leader()?;
    let agrees = |rule| Some((rule, audit.ranking(rule).ok()?.leaders().contains(&leader)));
    let (same, others): (Vec<_>, Vec<_>) = Rule::iter().filter_map(agrees).partition(|it| it.1);
    let note = match others.len() {
        0 => "The choice of rule makes no difference.".into(),
        _ => format!("Another is first by: {}.", list(others.iter().map(|it| rules::name(it.0)), 4)),
    };
    let figure = format!("{} of {}", same.len(), same.len() + others.len());
    Some(Evidence { name: "Rules of ranking that put it first".into(), figure, note })
}

fn least(Findings { board, audit, .. }: Findings, kind: Shake) -> Option<Evidence> {
    audit.verdict.leader()?;
    let (figure, note) = match shake::least(audit, kind) {
        Some(Change::Noise(noise)) => {
            let tasks = list(noise.levels().map(|(task, _)| board.tasks()[task].name.as_str()), 4);
            (shake::level(noise.most()), format!("Of the answer key is made random, on {tasks}."))
        }
        Some(Change::Withdraw(models)) => (count(models.len(), "model"), "Withdrawn, from lower down.".into()),
        Some(Change::Weak(models)) => (count(models.len(), "model"), "Entered, from lower down.".into()),
        None => ("None found".into(), "Among changes of this kind.".into()),
    };
    Some(Evidence { name: "The least change that unseats a leader".into(), figure, note })
}
