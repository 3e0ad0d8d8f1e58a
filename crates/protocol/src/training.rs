//! Messages to and from a training worker. A worker serves one run or some trials, then questions to its model.

use goodhart_benchmark::{Dataset, PerSplit, Question, Scenario, Score};
use goodhart_datasets::checkpoint::Base;
use goodhart_experiments::speed::step::Shape;
use goodhart_experiments::tune::design::TuneResult;
use goodhart_experiments::{Answered, CheatResult, Checkpoint, Loss, Provenance, Settings, Transcript, Trial};
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::manifest::Module;
use crate::wire::{self, Call};

/// Where the catalogue's files are fetched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The site's own copies, under this absolute address.
    Site(String),
    /// The publishers' addresses. Only at the visitor's request.
    Source,
    /// Nowhere: these are the items of the visitor's own benchmark.
    Own(Dataset),
}

/// Where a worker finds a pretrained model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelFiles {
    /// Each file's name and absolute address: a configuration, a tokenizer and weights, or just the family.
    pub files: Vec<(String, String)>,
    /// The megabytes that a model may use on this device.
    pub room: f64,
}

/// From the page to a worker. There is an origin for each of the settings' sets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Train a cheater.
    Run { settings: Settings, origins: Vec<Origin> },
    /// Train and test one model of a study.
    Trial { settings: Settings, index: usize, origins: Vec<Origin> },
    /// The same for a study of a pretrained model, which has workers of its own.
    Adapt { settings: Settings, index: usize, origins: Vec<Origin>, model: ModelFiles },
    /// Prepare and tune the pretrained family, which is at this absolute address.
    Tune { settings: Settings, origins: Vec<Origin>, family: String },
    /// Put a prompt to a language model as it was published.
    /// A chat model's `frame` is what stands before the prompt, what stands after it, and the token that ends its turn.
    Chat { base: Base, model: ModelFiles, prompt: String, frame: Option<[String; 3]>, most_tokens: u32 },
    /// Put a question to the trained model, and mark its answer as this scenario would.
    Ask(Question, Scenario),
    /// Time so many laps after the warm-up, each of some reference steps and then one read-back.
    Time { shape: Shape, laps: u32, steps: u32 },
}

/// What a worker is busy with, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Waiting for the page to fetch a pretrained model.
    Downloading,
    /// Being downloaded and started.
    Starting,
    /// Comparing WebGPU's arithmetic with the CPU's.
    Checking,
    /// Fetching or generating the items.
    Loading,
    /// Training and scoring.
    Training,
}

/// A language model's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub text: String,
    /// Whether the model ended it.
    pub is_whole: bool,
    /// Read and written.
    pub tokens: [u32; 2],
}

/// From a worker to the page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The worker has moved on.
    Stage(Stage),
    /// WebGPU passed its check: the largest difference from the CPU's numbers.
    Checked { difference: f32 },
    /// The share of training that is done, from 0 to 1. Also the worker's sign of life.
    Progress(f32),
    /// An epoch has ended.
    Epoch(Loss),
    /// The model has been scored, on these answers.
    Checkpoint(Checkpoint, Transcript),
    /// So has its twin that writes a letter.
    Lettered(PerSplit<Score>),
    /// The run is over.
    Done { result: Box<CheatResult>, transcript: Transcript },
    /// A trial is over. With a transcript, its model can be asked more.
    Tried { index: usize, trial: Trial, provenance: Provenance, transcript: Option<Transcript> },
    /// The family has been tuned and tested.
    Tuned(Box<TuneResult>),
    /// The reply to [`Request::Ask`].
    Reply { question: String, said: Result<Answered, Failure> },
    /// The answer to [`Request::Chat`] so far.
    Saying(String),
    /// And all of it.
    Said(Result<Said, Failure>),
    /// Each lap's milliseconds and loss, the warm-up included.
    Timed(Vec<(f64, f32)>),
    /// The worker is of no more use.
    Failed(Failure),
}

impl Event {
    /// Whether it ends the answer to a request.
    pub fn is_last(&self) -> bool {
        matches!(
            self,
            Self::Done { .. }
                | Self::Tried { .. }
                | Self::Tuned(_)
                | Self::Reply { .. }
                | Self::Said(_)
                | Self::Timed(_)
                | Self::Failed(_)
        )
    }
}

impl Call for Request {
    const WORKER: Module = Module::TrainCpu;
    type Update = Event;
    type Reply = Event;

    fn encode(self) -> Vec<u8> {
        wire::encode(&self)
    }
}
