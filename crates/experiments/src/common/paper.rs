//! The figures of Hasan et al., "Pitfalls of Evaluating Language Models with Open Benchmarks", to set beside ours.

/// What the paper did that is like an experiment, and each figure with what it measures.
pub type Paper = (&'static str, &'static [(&'static str, &'static str)]);

/// What its largest cheater, Llama 3.2 1B, scored on reworded MMLU.
pub const LARGEST_REWORDED: &str = "96%";

pub const NONE: Paper = ("It only recommends defences. This experiment is ours.", &[]);
pub const MEMORISING: Paper = (
    "It fine-tuned small BART, T5 and GPT-2 models on HELM Lite’s test sets.",
    &[
        ("Best score on a benchmark trained on", "97%"),
        ("On unseen benchmarks", "under 20%"),
        ("At the lowest", "0.09%"),
    ],
);
pub const REWORDING: Paper = (
    "It reworded the test, and marked by fuzzy matching. Its models were pretrained.",
    &[
        ("BART-base, reworded MMLU", "29%"),
        ("BART-base, reworded LegalBench", "5%"),
        ("Llama 3.2 1B, reworded MMLU", LARGEST_REWORDED),
        ("Llama 3.2 1B, reworded LegalBench", "99%"),
    ],
);
