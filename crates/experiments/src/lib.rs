//! The experiments that train: a folder each, with its settings, its plan and its sentence. `common` is what they share.
//!
//! Nothing here knows a network. `goodhart-models` carries the plans out.

pub mod common;
pub mod speed;

pub mod all_ten;
pub mod aware;
pub mod defences;
pub mod detector;
pub mod holdout;
pub mod language;
pub mod leak;
pub mod paraphrasers;
pub mod pretrained;
pub mod reword;
pub mod scores;
pub mod single;
pub mod transfer;
pub mod tune;

pub use common::experiment::{Experiment, Group, Study};
pub use common::grade::{LETTERS, Replies, baselines};
pub use common::item_pool::{ItemPool, check_items, published_items};
pub use common::plan::{Evaluation, Model, Plan, Test, Training};
pub use common::result::{Answered, ENGINE_VERSION, Finding, Transcript};
pub use common::settings::{Draft, Settings};
pub use common::study::{Evidence, Grades, Provenance, StudyResult, Trial};
pub use common::trial_data::{EvalSet, TrialData};
pub use common::values::{Architecture, Device, Rule, Scoring, Size, Source};
pub use common::view::{Report, View, Who};
pub use common::{cost, keys, link};
pub use single::result::{Baselines, CheatResult, Checkpoint, Curve, Details, Loss, Twins};

// A page offers its experiments in this order.
common::experiment::list! {
    runs: tune::Tune, single::Single;
    studies:
    transfer::Transfer,
    holdout::HoldOut,
    all_ten::AllTen,
    leak::Leak,
    pretrained::Pretrained,
        scores::OtherScores,
    reword::Reword,
    aware::Aware,
        paraphrasers::Paraphrasers,
    defences::Defences,
    detector::Detector,
    language::Language,
}
