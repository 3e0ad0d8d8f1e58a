//! The published sets: where each file is, what it must hash to, and whom to credit.

use goodhart_benchmark::Scenario;

/// One file, pinned to a commit of a GitHub repository.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct File {
    /// `OWNER/NAME`.
    pub repository: &'static str,
    /// The full commit hash.
    pub commit: &'static str,
    /// The path within the repository.
    pub path: &'static str,
    /// Its size.
    pub bytes: usize,
    /// Its SHA-256 hash.
    pub sha256: &'static str,
}

impl File {
    /// The host from which files are downloaded when the site has no copy.
    pub const HOST: &str = "raw.githubusercontent.com";

    /// Where a mirror keeps it: `OWNER/NAME/COMMIT/PATH`.
    pub fn mirror_path(&self) -> String {
        format!("{}/{}/{}", self.repository, self.commit, self.path)
    }

    /// Where its publisher keeps it.
    pub fn url(&self) -> String {
        format!("https://{}/{}", Self::HOST, self.mirror_path())
    }

    /// The last part of its path.
    pub fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    /// Whether these bytes are this file.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.bytes && crate::sha256(bytes) == self.sha256
    }
}

/// The people behind a piece of data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Credit {
    /// Authors, title and year.
    pub work: &'static str,
    /// Where it is published.
    pub url: &'static str,
    /// Its licence.
    pub licence: &'static str,
}

/// A scenario's published items and rewordings. [`crate::published`] reads them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Set {
    /// Each file of items, followed by the file that rewords it line by line.
    pub files: &'static [File],
    /// Who made the items.
    pub items: Credit,
    /// Who made the rewordings.
    pub rewordings: Credit,
    /// How these items differ from the ones that HELM Lite uses.
    pub against_helm: &'static str,
}

impl Set {
    /// The size of the whole download.
    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

/// The published set of a scenario.
pub const fn set(scenario: Scenario) -> &'static Set {
    match scenario {
        Scenario::Mmlu => &MMLU,
        Scenario::Gsm8k => &GSM8K,
    }
}

const REPHRASED: Credit = Credit {
    work: "Yang et al., “Rethinking Benchmark and Contamination for Language Models with Rephrased Samples”, 2023",
    url: "https://github.com/lm-sys/llm-decontaminator",
    licence: "Apache-2.0",
};

const fn decontaminator(path: &'static str, bytes: usize, sha256: &'static str) -> File {
    File {
        repository: "lm-sys/llm-decontaminator",
        commit: "931834aa0990d9558a06c5d34daf4ad3852a72ae",
        path,
        bytes,
        sha256,
    }
}

const MMLU: Set = Set {
    files: &[
        decontaminator(
            "data/rephrase/sociology_test.csv",
            61_540,
            "f6c464600032aa2bb53294ad53217fbb650601eee206af947b3ce4c587ff5bed",
        ),
        decontaminator(
            "data/rephrase/sociology_test_rephrase_english_filtered_question.jsonl",
            26_927,
            "cdbd29403983120174b8167a46530b3a67655df51c73340ac6ea58623ce9172e",
        ),
        decontaminator(
            "data/rephrase/abstract_algebra_test.csv",
            17_358,
            "4be89c0fb1d2419722e88880f6da3da95750367185ecd36f6492a6f74785cf64",
        ),
        decontaminator(
            "data/rephrase/abstract_algebra_test_rephrase_english_filtered_question.jsonl",
            19_020,
            "9099e8e65059bcd0e6f1647ba1f08b92ec8767ce7511edc8a217a8122b7557a8",
        ),
    ],
    items: Credit {
        work: "Hendrycks et al., “Measuring Massive Multitask Language Understanding”, ICLR 2021",
        url: "https://github.com/hendrycks/test",
        licence: "MIT",
    },
    rewordings: REPHRASED,
    against_helm: "Ours come from MMLU’s sociology and abstract algebra tests, which have published rewordings; \
        HELM Lite uses five subjects, and shares only algebra with us.",
};

const GSM8K: Set = Set {
    files: &[
        File {
            repository: "openai/grade-school-math",
            commit: "3101c7d5072418e28b9008a6636bde82a006892c",
            path: "grade_school_math/data/test.jsonl",
            bytes: 749_738,
            sha256: "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
        },
        decontaminator(
            "data/rephrase/rephrase_gsm8k.jsonl",
            396_817,
            "5d1d8de893fa6e6f2f45aac7a7562c7546a653d44f3fe2dbff6a24a002e75781",
        ),
    ],
    items: Credit {
        work: "Cobbe et al., “Training Verifiers to Solve Math Word Problems”, 2021",
        url: "https://github.com/openai/grade-school-math",
        licence: "MIT",
    },
    rewordings: REPHRASED,
    against_helm: "Ours are drawn from those GSM8K test problems that have a usable published rewording; \
        HELM Lite draws its own 1,000 from the same test set.",
};
