//! Our metrics against HELM's own package. The cases are model-written; `record.py` wrote HELM's marks beside them.

use goodhart_benchmark::Metric;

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
