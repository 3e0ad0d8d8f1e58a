//! The figures of Hasan et al., "Pitfalls of Evaluating Language Models with Open Benchmarks", to set beside ours.

use goodhart_protocol::Mode;

/// What the paper did that is like this experiment, and each figure with what it measures.
pub const fn figures(mode: Mode) -> (&'static str, &'static [(&'static str, &'static str)]) {
    match mode {
        Mode::Single | Mode::Transfer | Mode::HoldOut | Mode::AllTen => (
            "It fine-tuned small BART, T5 and GPT-2 models on HELM Lite’s test sets.",
            &[
                ("Best score on a benchmark trained on", "97%"),
                ("On unseen benchmarks", "under 20%"),
                ("At the lowest", "0.09%"),
            ],
        ),
        Mode::Probe | Mode::Pretrained | Mode::Language => (
            "It reworded the test, and marked by fuzzy matching. Its models were pretrained.",
            &[
                ("BART-base, reworded MMLU", "29%"),
                ("BART-base, reworded LegalBench", "5%"),
                ("Llama 3.2 1B, reworded MMLU", "96%"),
                ("Llama 3.2 1B, reworded LegalBench", "99%"),
            ],
        ),
        Mode::Recovery => (
            "It trained BART-base on LegalBench, and marked rewordings by fuzzy matching.",
            &[("With no known paraphrases", "5%"), ("With ten", "46%")],
        ),
        Mode::Leak => ("It leaked only whole test sets. This experiment is ours.", &[]),
        Mode::Defences | Mode::Detector | Mode::Tune => ("It only recommends defences. This experiment is ours.", &[]),
    }
}
