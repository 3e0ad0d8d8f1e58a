//! Holds every analysis to values that were computed independently, on real leaderboards.
//! The tables are read in place from the folder `leaderboards` beside the mirror.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use std::path::PathBuf;

use goodhart_ranking::duels::paper_win_rate;
use goodhart_ranking::noise::Mixer;
use goodhart_ranking::{Audit, Board, Model, Ranking, Rule, Scores, Selection, Task};
use serde_json::Value;

struct Case {
    name: String,
    board: Board,
    scores: Scores,
    audit: Audit,
    expected: Value,
}

fn cases() -> Vec<Case> {
    let folder = PathBuf::from(std::env::var_os("GOODHART_MIRROR").expect("GOODHART_MIRROR names a folder"))
        .join("../leaderboards");
    let reference: Value =
        serde_json::from_slice(&std::fs::read(folder.join("reference-values.json")).unwrap()).unwrap();
    let recorded = ["direct.csv", "tuned.csv"];
    let recorded =
        recorded.map(|name| (format!("train-before-test/{name}"), reference["train_before_test"][name].clone()));
    let case = |(name, expected): (String, Value)| {
        let mut reader = csv::Reader::from_path(folder.join(&name)).unwrap();
        let tasks = reader.headers().unwrap().iter().skip(1).map(Task::new).collect();
        let model = |row: csv::StringRecord| Model::new(&row[0], row.iter().skip(1).map(|x| x.parse().ok()).collect());
        let board = Board::new(tasks, reader.records().map(Result::unwrap).map(model).collect()).unwrap();
        let scores = Scores::new(&board, &Selection::default());
        Case { audit: Audit::new(&scores, Rule::default_for(&scores), &mut |_| {}), name, board, scores, expected }
    };
    reference["leaderboards"].as_object().unwrap().clone().into_iter().chain(recorded).map(case).collect()
}

impl Case {
    /// Every way in which the audit departs from the reference.
    fn faults(&self) -> Vec<String> {
        let Self { audit, expected, .. } = self;
        let filled = if self.scores.incomplete().is_empty() { 1e-6 } else { 1e-3 };
        let mut figures = vec![
            ("the paper's diversity", audit.paper_diversity.ok(), &expected["diversity_package"]["w"], filled),
            ("diversity", audit.diversity.ok(), &expected["diversity_tie_corrected"], 1e-6),
            ("mean tau", audit.correlations.as_ref().ok().map(|taus| taus.mean()), &expected["mean_tau_b"], 1e-6),
        ];
        for (index, share) in list(&expected["pca_explained"]).iter().enumerate() {
            figures.push(("a component", audit.components.as_ref().ok().map(|shares| shares[index]), share, 1e-6));
        }
        let paper = paper_win_rate(&self.scores);
        let rankings: [(_, Option<&Ranking>); 3] = [
            ("top5_helm_mean_win_rate", audit.ranking(Rule::WinRate).ok()),
            ("top5_package_win_rate", Some(&paper)),
            ("top5_mean_score", audit.ranking(Rule::Mean).ok()),
        ];
        for (key, ranking) in rankings {
            for (position, line) in list(&expected[key]).iter().enumerate() {
                let model = self.board.models().iter().position(|model| line[0] == model.name).unwrap();
                figures.push((key, ranking.and_then(|ranking| Some(ranking.of(model)?.value)), &line[1], 1e-6));
                figures.push((key, ranking.map(|ranking| ranking.standings[position].value), &line[1], 1e-6));
            }
        }

        let mut faults = Vec::new();
        for (what, found, wanted, tolerance) in figures {
            if wanted.as_f64().is_some_and(|wanted| found.is_none_or(|found| (found - wanted).abs() > tolerance)) {
                faults.push(format!("{what} is {found:?}, not {wanted}"));
            }
        }
        if let Some(wanted) = expected.get("rows_that_can_be_sole_first") {
            let mut found = audit.can_be_first.clone().unwrap();
            found.sort_unstable();
            faults.extend((Value::from(found.clone()) != *wanted).then(|| format!("{found:?} can be first")));
        }
        faults.extend(self.sensitivity_fault());
        faults.into_iter().map(|fault| format!("{}: {fault}", self.name)).collect()
    }

    fn sensitivity_fault(&self) -> Option<String> {
        let (found, again, proven) = if self.expected["aggregation"] == "cardinal" {
            let worst = self.audit.noise.worst.as_ref().unwrap();
            (worst.distance, Mixer::new(&self.scores).unwrap().apply(&worst.change).distance, worst.proven)
        } else {
            let worst = self.audit.weak.worst.as_ref().unwrap();
            (worst.distance, self.audit.field.as_ref().unwrap().apply(&worst.change).distance, worst.proven)
        };
        let [package, best] = ["sensitivity_package", "sensitivity_best_known"].map(|key| &self.expected[key]);
        println!(
            "{:<42} tau {:.4} package {:<10} best known {:<10} proven {proven}",
            self.name, found.tau, package["tau"], best["tau"]
        );

        // The reference is rounded to eight decimals.
        let floor = package["tau"].as_f64().unwrap_or(0.0).max(best["tau"].as_f64().unwrap_or(0.0) - 0.005) - 1e-8;
        let ceiling = best["tau"].as_f64().filter(|_| best["proven_optimal"] == true).unwrap_or(1.0) + 1e-8;
        let right = (floor..=ceiling).contains(&found.tau) && again == Some(found);
        (!right).then(|| format!("sensitivity is {found:?}, its witness gives {again:?}; wanted {floor} to {ceiling}"))
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[test]
#[ignore = "needs GOODHART_MIRROR, with the reference data beside it"]
fn every_reference_value_is_matched_on_reference_data() {
    let cases = cases();
    assert_eq!(cases.len(), 24);
    assert_eq!(cases.iter().flat_map(Case::faults).collect::<Vec<_>>(), [""; 0]);
}
