//! Where a model's files are on huggingface.co. Three of those that the site offers are pinned by commit and hash.

use super::{CONFIG, TOKENIZER, WEIGHTS};
use crate::catalogue::Credit;
use crate::checkpoint::Base;

pub const HOST: &str = "huggingface.co";
/// What is fetched, in this order, so that a model can be refused before its weights are.
pub const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];

/// Where a chat template is: in the first, or in a file of its own.
pub const TEMPLATES: [&str; 2] = ["tokenizer_config.json", "chat_template.jinja"];

pub struct Pinned {
    pub base: Base,
    pub commit: &'static str,
    /// The size and SHA-256 of each of [`FILES`].
    pub files: [(u64, &'static str); 3],
    /// The SHA-256 of the first of [`TEMPLATES`], if it is a chat model.
    pub template: Option<&'static str>,
    pub credit: Credit,
}

pub static PINNED: [Pinned; 3] = [
    Pinned {
        base: Base::PYTHIA,
        commit: "cf967c0a9a04383db6f7b1108d86b2962634b4ac",
        files: [
            (698, "f97f966a66c444890ed461fff2a51eefb15d74303df05b948124719f199b0b17"),
            (2_114_042, "870f4e2baa6b683221fa52004d5d6f40ab8c9d31961617304b78c910c2c3caf2"),
            (28_143_920, "116a02532db461f91386a5b20f942ff2c8d4de7341e21b55caafc3d7b25f49a1"),
        ],
        template: None,
        credit: Credit {
            work: "Pythia, by EleutherAI",
            url: "https://huggingface.co/EleutherAI/pythia-14m",
            licence: "Apache-2.0",
        },
    },
    Pinned {
        base: Base::SMOL,
        commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        files: [
            (861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
            (2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
            (269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
        ],
        template: Some("4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
        credit: Credit {
            work: "SmolLM2, by Hugging Face",
            url: "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct",
            licence: "Apache-2.0",
        },
    },
    Pinned {
        base: Base::SMOL_360,
        commit: "a10cc1512eabd3dde888204e902eca88bddb4951",
        files: [
            (846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
            (2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
            (723_674_912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
        ],
        template: Some("4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
        credit: Credit {
            work: "SmolLM2, by Hugging Face",
            url: "https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct",
            licence: "Apache-2.0",
        },
    },
];

pub fn pinned(base: &Base) -> Option<&'static Pinned> {
    PINNED.iter().find(|model| model.base == *base)
}

/// Any other model is taken as it stands today.
pub fn url(base: &Base, file: &str) -> String {
    format!("https://{HOST}/{}/resolve/{}/{file}", base.id(), pinned(base).map_or("main", |model| model.commit))
}
