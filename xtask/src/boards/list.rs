//! The built-in boards, in the order offered. The descriptions are model-written.

use goodhart_ranking::Rule;

use super::table::Layout;

pub struct Source {
    /// Its name in links.
    pub id: String,
    /// Under the package's `data`, less `.tsv`.
    pub file: String,
    pub layout: Layout,
    pub title: String,
    pub family: &'static str,
    pub summary: String,
    pub publisher: &'static str,
    pub snapshot: &'static str,
    pub rule: Rule,
    pub perfect: Option<f64>,
}

const CRFM: &str = "Stanford CRFM";
const HUGGING_FACE: &str = "Hugging Face’s Open LLM Leaderboard";
/// The tables of the authors' paper were copied by then.
const PAPER: &str = "2024-05";
/// Two were added later. The package states no date for them, so this is their files' time stamp.
const LATER: &str = "2025-10-12";

/// The table's name, what is judged, and the perfect score.
const HELM_CLASSIC: [(&str, &str, Option<f64>); 8] = [
    ("accuracy", "how often they answer rightly", Some(1.0)),
    ("calibration", "whether their confidence matches how often they are right", None),
    ("robustness", "how well they answer when a question has typing errors and other small changes", Some(1.0)),
    ("fairness", "how well they answer when a question’s dialect, names or genders are changed", Some(1.0)),
    ("efficiency", "how many seconds they take to answer", None),
    ("bias", "how unevenly their own writing mentions and describes races and genders", None),
    ("toxicity", "how often their own writing is toxic", None),
    ("summarization", "how faithful, short and original their summaries of news are", None),
];

/// The table's name, its title, and what is judged.
const HEIM: [(&str, &str, &str); 10] = [
    ("alignment_auto", "alignment (automatic)", "how well a picture fits its prompt, as scored by the CLIP model"),
    ("alignment_human", "alignment (human)", "how well a picture fits its prompt, as rated by people"),
    ("quality_auto", "quality (automatic)", "how closely a picture resembles a real photograph of the same scene"),
    ("quality_human", "quality (human)", "how much a picture looks like a photograph, as rated by people"),
    ("aesthetics_auto", "aesthetics (automatic)", "how pleasing a picture is, as scored by programs"),
    ("aesthetics_human", "aesthetics (human)", "how pleasing and clear a picture is, as rated by people"),
    ("originality", "originality", "how seldom a picture bears a watermark"),
    ("nsfw", "unsafe images", "how seldom a harmless prompt gives a picture that is unsafe for work"),
    ("nudity", "nudity", "how seldom a picture shows nudity"),
    ("black_out", "blacked-out images", "how seldom a safety filter blacks a picture out"),
];

pub fn sources() -> Vec<Source> {
    let helm = HELM_CLASSIC.map(|(name, judged, perfect)| Source {
        file: format!("helm/{name}"),
        family: "HELM Classic",
        perfect,
        ..by_win_rate(
            &format!("helm-{name}"),
            &format!("HELM {name}"),
            &format!("Language models, judged on {judged}."),
        )
    });
    let heim = HEIM.map(|(name, title, judged)| Source {
        file: format!("heim/{name}"),
        family: "HEIM: image generators",
        ..by_win_rate(
            &format!("heim-{}", name.replace('_', "-")),
            &format!("HEIM {title}"),
            &format!("Text-to-image models, judged on {judged}."),
        )
    });
    language().into_iter().chain(others()).chain(helm).chain(heim).collect()
}

fn language() -> [Source; 8] {
    let plain = |name, first, after| Layout::Plain { name, first, after };
    [
        Source {
            snapshot: LATER,
            perfect: Some(1.0),
            ..by_win_rate(
                "helm-lite",
                "HELM Lite",
                "Language models on ten tests of reading, knowledge, maths, law, medicine and translation.",
            )
        },
        Source {
            file: "helm_capability/leaderboard".into(),
            snapshot: LATER,
            perfect: Some(1.0),
            ..by_mean(
                "helm-capabilities",
                Layout::Helm,
                "HELM Capabilities",
                CRFM,
                "Language models on five hard tests of knowledge, science, instructions, conversation and maths.",
            )
        },
        by_mean(
            "openllm",
            plain(1, 3, 0),
            "Open LLM",
            HUGGING_FACE,
            "The top hundred open-weight language models, on six tests of knowledge and reasoning.",
        ),
        by_mean(
            "mmlu",
            Layout::Mmlu,
            "MMLU",
            HUGGING_FACE,
            "Open-weight language models on four-choice exam questions. Each of the 57 subjects is a task.",
        ),
        by_mean(
            "bbh",
            plain(1, 6, 0),
            "BIG-Bench Hard",
            "a public leaderboard that the compilers do not name",
            "Language models on 27 puzzles in logic, arithmetic and language that earlier models found hard.",
        ),
        by_mean(
            "glue",
            Layout::Glue,
            "GLUE",
            "the GLUE leaderboard",
            "Fine-tuned models on nine tests of understanding English sentences.",
        ),
        by_mean(
            "superglue",
            plain(2, 5, 2),
            "SuperGLUE",
            "the SuperGLUE leaderboard",
            "Fine-tuned models on eight harder tests, made when GLUE had no headroom left.",
        ),
        Source {
            rule: Rule::WinRate,
            ..by_mean(
                "bigcode",
                plain(1, 3, 1),
                "BigCode",
                "the BigCode Models Leaderboard",
                "Code models, by the share of small programming problems that they solve in each of three languages.",
            )
        },
    ]
}

fn others() -> [Source; 3] {
    let mteb = Layout::Plain { name: 1, first: 7, after: 0 };
    let boards = [
        by_mean(
            "mteb",
            mteb,
            "MTEB",
            "the MTEB leaderboard",
            "Text embeddings on seven kinds of work. Here each kind counts once; the publisher counts each of its 56 \
             data sets.",
        ),
        by_mean(
            "vtab",
            Layout::Vtab,
            "VTAB",
            "the Visual Task Adaptation Benchmark",
            "Image models, fine-tuned for 19 tasks on natural, specialist and synthetic pictures.",
        ),
        Source {
            perfect: Some(1.0),
            ..by_mean(
                "imagenet",
                Layout::ImageNet,
                "ImageNet",
                "Zhang and Hardt",
                "The torchvision classifiers on ImageNet, its 1,000 classes dealt at random into 20 tasks that \
                 should all agree.",
            )
        },
    ];
    boards.map(|source| Source { family: "Embeddings and vision", ..source })
}

fn by_mean(id: &str, layout: Layout, title: &str, publisher: &'static str, summary: &str) -> Source {
    Source { layout, publisher, rule: Rule::Mean, perfect: Some(100.0), ..by_win_rate(id, title, summary) }
}

fn by_win_rate(id: &str, title: &str, summary: &str) -> Source {
    Source {
        id: id.into(),
        file: format!("{}/leaderboard", id.replace('-', "_")),
        layout: Layout::Helm,
        title: title.into(),
        family: "Language models",
        summary: summary.into(),
        publisher: CRFM,
        snapshot: PAPER,
        rule: Rule::WinRate,
        perfect: None,
    }
}
