//! What a class's codes add up to, and what came of running one again.

use std::collections::BTreeMap;

use goodhart_experiments::Mode;
use goodhart_plot::{Account, Chart};
use goodhart_words::{list, many, percent, signed};

use super::{Code, Reading, Tally};
use crate::class::charts::{Student, rankings, spread};

/// Nothing if no code is counted.
pub fn account(tally: &Tally) -> Option<Account> {
    let first = &tally.counted.first()?.2;
    let write = writer(first);
    let names: Vec<_> = first.values.iter().map(|value| value.0).collect();
    let student = |(_, code, reading): &(usize, Code, Reading)| Student {
        seed: code.seed,
        figures: reading.values.iter().map(|value| value.1).collect::<Vec<_>>(),
    };
    let students: Vec<_> = tally.counted.iter().map(student).collect();
    let summary = |place: usize| {
        let values: Vec<_> = students.iter().filter_map(|student| student.figures[place]).collect();
        let (low, high) = (values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?);
        let range = if low < high { format!(" ({} to {})", write(low), write(high)) } else { String::new() };
        Some(format!("{}{range}", write(values.iter().sum::<f64>() / values.len() as f64)))
    };
    let summary = |place| summary(place).unwrap_or("undefined".into());
    let runs = many(students.len(), "run");
    if first.rankings.is_none() {
        let each: Vec<_> = (0..names.len()).map(|place| format!("“{}” {}", names[place], summary(place))).collect();
        let verdict = format!("Over {runs}, the mean scores are {}.", list(each.iter().map(String::as_str), 4));
        return Some(Account { verdict, charts: vec![spread(&names, &students, false)], panels: Vec::new() });
    }

    let side = |side: usize| -> (usize, usize, Chart) {
        let each = tally
            .counted
            .iter()
            .filter_map(|(_, code, it)| Some(Student { seed: code.seed, figures: it.rankings?[side] }));
        let (each, mut counts): (Vec<_>, BTreeMap<_, usize>) = (each.collect(), BTreeMap::new());
        each.iter().for_each(|student| *counts.entry(student.figures).or_default() += 1);
        (counts.len(), counts.values().copied().max().unwrap_or(0), rankings(side, counts.len(), &each))
    };
    let [(before, _, direct), (after, commonest, tuned)] = [0, 1].map(side);
    let before = if before == 1 { "one ranking".into() } else { format!("{before} different rankings") };
    let after =
        if after == 1 { "just one".into() } else { format!("{after}, the commonest in {}", many(commonest, "run")) };
    let verdict = format!(
        "Tested directly, {runs} gave {before} of the same six models. After the same tuning they gave {after}. The \
         tasks’ agreement (mean tau) went from {} to {}.",
        summary(0),
        summary(1),
    );
    Some(Account { verdict, charts: vec![direct, tuned, spread(&names, &students, true)], panels: Vec::new() })
}

fn writer(reading: &Reading) -> fn(f64) -> String {
    if reading.rankings.is_some() { |tau| signed(tau, 2) } else { percent }
}

/// Whether a `claimed` code is the one that its seed gave `here`, and a sentence that says so.
pub fn reproduction(mode: Mode, claimed: Code, here: Code) -> (bool, String) {
    let seed = claimed.seed;
    if claimed.figures == here.figures {
        return (true, format!("Seed {seed} reproduces exactly: this browser got the same figures."));
    }
    let readings = Reading::new(mode, claimed.figures).zip(Reading::new(mode, here.figures));
    let differences = readings.map(|(claimed, here)| {
        let write = |value: Option<f64>| value.map_or("undefined".into(), writer(&here));
        let values = claimed.values.iter().zip(&here.values).filter(|(claimed, here)| claimed != here);
        let values =
            values.map(|(was, now)| format!(" “{}” was given as {} and is {}.", was.0, write(was.1), write(now.1)));
        values.chain((claimed.rankings != here.rankings).then(|| " The rankings differ.".into())).collect::<String>()
    });
    let example = match claimed.edition == here.edition {
        true => "A checksum catches accidents, but anyone can make a code up. Only a second run checks a claim.",
        false => "The code is from an earlier engine, which rounded differently. That can explain a small difference.",
    };
    (false, format!("Seed {seed} does not reproduce.{} {example}", differences.unwrap_or_default()))
}
