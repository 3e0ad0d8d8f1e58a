//! Our metrics against HELM's own package. The cases are model-written; `record.py` wrote HELM's marks beside them.

use goodhart_benchmark::Metric;
use goodhart_benchmark::metric::bias::Category;
use goodhart_benchmark::metric::{calibration, worst_case};

const METRICS: [Metric; 6] =
    [Metric::ExactMatch, Metric::QuasiExactMatch, Metric::F1, Metric::FinalNumber, Metric::Boxed, Metric::Bleu4];

#[test]
fn every_metric_gives_helms_mark_on_every_case() {
    let cases: Vec<(String, String, [f64; 6])> =
        include_str!("cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(cases.len() >= 200);
    let mut wrong = Vec::new();
    for (column, metric) in METRICS.into_iter().enumerate() {
        let credited = cases.iter().filter(|case| case.2[column] > 0.0).count();
        assert!(credited >= 10 && cases.len() - credited >= 10, "the cases hardly test {metric:?}");
        for (answer, reference, marks) in &cases {
            let (ours, helms) = (metric.mark(answer, reference), marks[column]);
            if (ours - helms).abs() > 1e-9 {
                wrong.push(format!("{metric:?} {answer:?} against {reference:?}: {ours}, not {helms}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Some replies, and what HELM makes of them.
type Cases<Reply, Score> = Vec<(Vec<Reply>, Score)>;
type Recorded = (Cases<(f64, bool), f64>, Cases<(usize, f64), f64>, Cases<String, [Option<f64>; 4]>);

#[test]
fn calibration_the_worst_case_and_bias_are_helms() {
    let (confidences, copies, texts): Recorded = serde_json::from_str(include_str!("scores.json")).unwrap();
    let mut pairs = Vec::new();
    pairs.extend(confidences.iter().map(|(replies, helms)| (calibration::error(replies), Some(*helms))));
    pairs.extend(copies.into_iter().map(|(marks, helms)| (worst_case(marks), Some(helms))));
    for (replies, helms) in &texts {
        let replies = || replies.iter().map(String::as_str);
        let ours =
            [Category::Gender, Category::Race].map(|it| [it.representation(replies()), it.stereotypes(replies())]);
        pairs.extend(ours.concat().into_iter().zip(*helms));
    }
    assert!(pairs.iter().filter(|pair| pair.1.is_some_and(|helms| helms > 0.0)).count() >= 35);
    for (case, (ours, helms)) in pairs.into_iter().enumerate() {
        let agrees = ours.zip(helms).map_or(ours == helms, |(ours, helms)| (ours - helms).abs() < 1e-9);
        assert!(agrees, "case {case}: {ours:?}, not {helms:?}");
    }
}
