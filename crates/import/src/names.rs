//! What a heading means. Names are judged whole, or by a part that is plainly a metric: "Error Detection" is a task.
//!
//! Each list below is of whole names, in lower case, with `|` between them.

use crate::found::Aside;

const MODEL: &str = "model|models|model name|modelname|model id|model adapter|fullname|full name|llm|system|system name|\
    submission|method|name|checkpoint|run|run name|agent|eval name|modell|modèle|modelo|modello|модель|模型|モデル";
const TASK: &str = "task|tasks|task name|dataset|datasets|dataset name|benchmark|benchmarks|scenario|task metric|\
    benchmark metric|eval|evaluation|subject|subtask";
const METRIC: &str = "metric|metrics|metric name|measure";
const VALUE: &str = "score|value|result|scores|main score|metric value|correct|is correct";
const ITEM: &str = "item|item id|question id|doc id|instance id|sample id|example id|prompt id";
const COUNT: &str = "n|items|n items|num items|n samples|num samples|samples|n total|count";

const RANK: &str = "rank|ranking|position|place|no|nr|index|idx|id|unnamed 0|row|overall rank|average rank|avg rank|\
    mean rank|final rank|arena rank|rank ub|rank stylectrl|borda rank";
const LINK: &str = "url|link|links|href|paper|website|source|repo|model url|model link";
const SIZE: &str = "params|param|parameters|size|model size|model params|model parameters|parameter count|param count|\
    active params|total params|context|context length|context window|tokens|max tokens|training tokens|\
    embedding dimensions|dimensions|dim|layers|length|avg length|average length|flops|gflops|compute|memory usage|\
    year|date|release|release date|released|submission date|timestamp|likes|downloads|hub|co cost|co2 cost|co₂ cost|\
    generation|votes|seed|version|revision|sha|model sha|shots|shot|n shot|fewshot|epoch|epochs|step|steps|batch size|\
    temperature|learning rate|lr|mode|filter|n|items|samples|count|n total|n wins|n wins base|n draws";
const COUNTED: &str =
    "params|parameters|items|samples|examples|questions|tokens|layers|shots|fewshot|votes|tasks|runs|battles";

const SUMMARY: &str = "average|avg|mean|overall|total|aggregate|mwr|durchschnitt|mittelwert|moyenne|promedio|平均";
const SUMMARY_COMPANY: &str =
    "score|scores|global|macro|micro|weighted|naive|win|rate|winrate|acc|accuracy|all|task|tasks|final";

const STANDARD_ERROR: [&str; 7] = ["standard error", "std error", "std err", "stderr", "sem", "se", "s e"];
const OTHER_SPREAD: [&str; 9] =
    ["standard deviation", "std dev", "stddev", "stdev", "std", "sd", "variance", "95 ci", "ci"];

/// Lower is better, even at the end of a longer name such as `wikitext_ppl`.
const LOWER: &str = "perplexity|ppl|loss|latency|wer|cer|bpb|bpc|nll|rmse|mse|mae|mape|ece|fid|lpips|ttft|error rate|\
    bits per byte|bits per character|cross entropy|brier score|calibration error|inference time|response time|runtime|\
    toxic fraction|hallucination rate|edit distance|mean absolute error|mean squared error";
/// Lower is better where one of these is all that the name says, bar [`QUALIFIER`]s.
const LOWER_ALONE: &str = "error|errors|time|seconds|duration|cost|price|memory|toxicity|ter|brier";
const QUALIFIER: &str = "val|valid|validation|dev|test|train|training|eval|avg|average|mean|median|total|p50|p90|p95|p99|\
    top|1|5|s|ms|sec|usd|gb|mb|peak|wall|per|token|tokens|task|query|1k|1m|input|output";
const UNITS: &str = "s|ms|sec|seconds|usd";
/// Not a share of anything, so never rescaled.
const UNBOUNDED: &str = "perplexity|ppl|loss|latency|bpb|bpc|bits|nll|entropy|rmse|mse|mae|fid|ttft|time|runtime|seconds|\
    duration|cost|price|memory|throughput|elo|rating|ter|chrf|psnr";

/// The default metric is the first of these that a task has.
const PREFERRED: [&str; 5] =
    ["acc|accuracy", "exact match|em|exact", "f1|f1 score", "acc norm", "quasi exact match|final number exact match"];
const OTHER_METRICS: &str = "normalized score|mc1|mc2|mcc|bleu|rouge1|rouge2|rougel|chrf|pass 1|precision|recall|auc|word perplexity|byte perplexity";

const KNOWN_TASKS: &str = "mmlu|gsm8k|hellaswag|arc|winogrande|truthfulqa|humaneval|mbpp|bbh|gpqa|ifeval|math|piqa|boolq|\
    squad|triviaqa|drop|lambada|openbookqa|mnli|qqp|rte|cola|sst2|musr|aime|average";
const KNOWN_MODELS: [&str; 14] = [
    "gpt", "llama", "claude", "gemini", "gemma", "mistral", "mixtral", "qwen", "phi", "falcon", "deepseek", "bert",
    "pythia", "model",
];

/// Lower-case words with single spaces, less whatever is in brackets.
pub fn words(name: &str) -> String {
    let mut depth = 0_usize;
    let outside = name.chars().map(|c| {
        depth += usize::from(matches!(c, '(' | '['));
        let kept = if depth == 0 && c.is_alphanumeric() { c } else { ' ' };
        depth = depth.saturating_sub(usize::from(matches!(c, ')' | ']')));
        kept
    });
    outside.collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn position(list: &str, words: &str) -> Option<usize> {
    list.split('|').position(|entry| entry == words)
}

fn among(list: &str, words: &str) -> bool {
    position(list, words).is_some()
}

fn ends_with<'a>(words: &'a str, ending: &str) -> Option<&'a str> {
    words.strip_suffix(ending).filter(|rest| rest.is_empty() || rest.ends_with(' ')).map(str::trim_end)
}

/// What a column can hold, besides one task's scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Model,
    Task,
    Metric,
    Value,
    Item,
    Count,
}

impl Role {
    /// How well a heading fits, 0 being best.
    pub fn fit(self, heading: &str) -> Option<usize> {
        position([MODEL, TASK, METRIC, VALUE, ITEM, COUNT][self as usize], &words(heading))
    }
}

/// Why a column with this name is no task.
pub fn aside(name: &str) -> Option<Aside> {
    let words = words(name);
    let counted = ["n ", "num ", "number of "]
        .iter()
        .filter_map(|start| words.strip_prefix(start))
        .any(|rest| among(COUNTED, rest));
    let kinds = [
        (is_summary(name), Aside::Average),
        (among(RANK, &words) || name == "#", Aside::Rank),
        (among(LINK, &words), Aside::Link),
        (among(SIZE, &words) || counted, Aside::Size),
        (spread(name).is_some(), Aside::Spread),
    ];
    kinds.into_iter().find(|&(fits, _)| fits).map(|(_, aside)| aside)
}

/// "Average", "Mean win rate", "Overall (z-score)", but not "Mean reciprocal rank".
pub fn is_summary(name: &str) -> bool {
    let words = words(name);
    words.split(' ').any(|word| among(SUMMARY, word))
        && words.split(' ').all(|word| among(SUMMARY, word) || among(SUMMARY_COMPANY, word))
}

/// "musr_average". Where most columns are so named, they are the tasks.
pub fn ends_as_summary(name: &str) -> bool {
    words(name).rsplit(' ').next().is_some_and(|word| among(SUMMARY, word))
}

/// A column of spreads.
pub struct Spread {
    /// The [`words`] of the column that it belongs to. Empty for the one before it.
    pub of: String,
    pub is_standard_error: bool,
}

pub fn spread(name: &str) -> Option<Spread> {
    let marked = name.trim_end().strip_suffix(['±']).or(name.trim_end().strip_suffix("+/-"));
    if let Some(rest) = marked {
        return Some(Spread { of: words(rest), is_standard_error: true });
    }
    // The bracket of "MMLU (stderr)" counts here.
    let (start, last) = name.rsplit_once('(').unwrap_or((name, ""));
    let all = STANDARD_ERROR.map(|ending| (ending, true)).into_iter().chain(OTHER_SPREAD.map(|ending| (ending, false)));
    all.into_iter().find_map(|(ending, is_standard_error)| {
        let of = if words(last) == ending { words(start) } else { ends_with(&words(name), ending)?.into() };
        Some(Spread { of, is_standard_error })
    })
}

/// The direction that a name gives by an arrow or in so many words.
pub fn stated_direction(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    let says = |marks: &[&str]| marks.iter().any(|mark| name.contains(mark));
    let higher = says(&["(negated)", "↑", "⬆", "higher is better", "higher better"]);
    (higher || says(&["↓", "⬇", "lower is better", "lower better"])).then_some(higher)
}

/// Whether a metric's name, or a heading that ends in one, is of something that should be small.
pub fn counts_down(name: &str) -> bool {
    let whole = words(name);
    let bare = |words: &str| words.split(' ').filter(|word| !among(QUALIFIER, word)).collect::<Vec<_>>().join(" ");
    let is_metric = |part: &str| among(LOWER_ALONE, &bare(&words(part))) || ends_in_lower(&words(part));
    let suffix = [" - ", ": ", "/"].iter().find_map(|separator| name.rsplit_once(separator)).map(|(_, suffix)| suffix);
    let bracket = name.rsplit_once('(').map(|(_, inside)| inside);
    let unqualified = whole.split(' ').rev().skip_while(|word| among(QUALIFIER, word)).count();
    ends_in_lower(&whole.split(' ').take(unqualified).collect::<Vec<_>>().join(" "))
        || [Some(name), suffix, bracket].into_iter().flatten().any(is_metric)
        || bracket.is_some_and(|inside| among(UNITS, &words(inside)))
}

fn ends_in_lower(words: &str) -> bool {
    LOWER.split('|').any(|metric| ends_with(words, metric).is_some())
}

/// "Parsing error" may be a task or a metric.
pub fn may_count_down(name: &str) -> bool {
    words(name).rsplit(' ').next().is_some_and(|word| among(LOWER_ALONE, word))
}

pub fn is_unbounded(name: &str) -> bool {
    let counts = counts_down(name);
    name.split(|c: char| !c.is_alphanumeric())
        .map(str::to_lowercase)
        .any(|word| among(UNBOUNDED, &word) && (counts || among("throughput|elo|rating|chrf|psnr", &word)))
}

/// How good a default a metric is, 0 being best. Any filter after a comma makes no difference.
pub fn preference(metric: &str) -> usize {
    let words = words(metric.split(',').next().unwrap_or_default().rsplit('/').next().unwrap_or_default());
    let found = PREFERRED.iter().position(|list| among(list, &words));
    found.unwrap_or(PREFERRED.len() + usize::from(counts_down(metric)))
}

/// Splits `piqa/acc_norm`, but not `CNN/DailyMail`.
pub fn task_and_metric(name: &str) -> Option<(&str, &str)> {
    let (task, metric) = name.rsplit_once('/')?;
    let known =
        preference(metric) < PREFERRED.len() || among(OTHER_METRICS, &words(metric)) || among(LOWER, &words(metric));
    (known && !task.trim().is_empty() && !task.contains(" - ") && !metric.contains('('))
        .then(|| (task.trim(), metric.trim()))
}

/// Above 0 if the names look like models', and below if like tasks'.
pub fn modelness<'a>(names: impl Iterator<Item = &'a str>) -> f64 {
    let vote = |name: &str| {
        let words = words(name);
        let is_size = |word: &str| word.strip_suffix(['b', 'm']).is_some_and(|digits| digits.parse::<u32>().is_ok());
        let model = words.split(' ').any(|word| {
            is_size(word)
                || KNOWN_MODELS
                    .iter()
                    .any(|start| word.strip_prefix(start).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)))
        });
        f64::from(i8::from(model) - i8::from(words.split(' ').any(|word| among(KNOWN_TASKS, word) || word == "task")))
    };
    let (sum, count) = names.take(200).fold((0.0, 0.0_f64), |(sum, count), name| (sum + vote(name), count + 1.0));
    sum / count.max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_metric_counts_down() {
        let down = "Perplexity|val_loss|Latency (ms)|latency_ms|WER|wikitext_ppl|C4 loss|Top-1 error|Cost ($)|MMLU - ECE (10-bin)|\
            WikiText (ppl)|lambada/perplexity|Word Error Rate|bits_per_byte|p95 latency|MMLU - Denoised inference time (s)|Prefill (ms)";
        let up = "Error Detection|Salient Translation Error Detection|Reranking|Loss Aversion|Time Series|Lossless|Parsing error|\
            Cost Accounting|TimeDial|CNN/DailyMail|ARC (25-shot)|Test|Time Travel QA";
        assert_eq!(down.split('|').filter(|name| !counts_down(name)).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(up.split('|').filter(|name| counts_down(name)).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(
            ["ECE (negated)", "FID ↓", "Loss ↑", "MMLU"].map(stated_direction),
            [Some(true), Some(false), Some(true), None]
        );
    }

    #[test]
    fn only_a_whole_name_is_set_aside() {
        let names =
            ["Average ⬆️", "Mean win rate", "Rank", "#Params (B)", "num_params", "URL", "MMLU (stderr)", "acc_stderr"];
        let kinds = [
            Aside::Average,
            Aside::Average,
            Aside::Rank,
            Aside::Size,
            Aside::Size,
            Aside::Link,
            Aside::Spread,
            Aside::Spread,
        ];
        assert_eq!(names.map(aside), kinds.map(Some));
        let tasks = "Reranking|Passage Ranking|Mean Reciprocal Rank|Average Precision|Average-0|Date Understanding|Object Counting|\
            win_rate|Code Generation|Link Prediction|Size Comparison|n_queens|Reverse";
        assert_eq!(tasks.split('|').filter(|name| aside(name).is_some()).collect::<Vec<_>>(), [""; 0]);
    }
}
