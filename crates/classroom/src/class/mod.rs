//! One experiment, run by a whole class with a seed each, and the short codes that bring the results together.

mod account;
mod charts;
mod code;
mod figures;
mod tally;

use goodhart_benchmark::generate;
use goodhart_datasets::checkpoint::Base;
use goodhart_datasets::{catalogue, family};
use goodhart_experiments::link::{self, RESULT};
use goodhart_experiments::{Device, Draft, ENGINE_VERSION, Finding, Mode, Settings, Source, keys};
use goodhart_link::{Form, Key};

pub use self::account::{account, reproduction};
pub use self::code::{Code, MOST_SEED};
pub use self::figures::Reading;
pub use self::tally::{Fault, MOST_CODES, Rejected, Tally};

/// The key that marks a student's link, and pins its data.
pub const JOIN: Key = Key::text("join");
/// The key under which the teacher's link holds the codes.
const CODES: Key = Key::text("codes");

/// What a query of `#/class` says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    /// The edition that a student's link pins. The teacher's has none.
    pub join: Option<String>,
    pub codes: String,
    pub has_seed: bool,
    /// The experiment's own keys, with the CPU as the device.
    pub settings: String,
}

impl Query {
    pub fn read(query: &str) -> Self {
        let form = Form::read(&[JOIN, CODES, keys::SEED, RESULT], query).0;
        let pairs = goodhart_link::pairs(query);
        let rest = pairs.iter().filter(|(name, _)| [JOIN, CODES, keys::DEVICE].iter().all(|key| key.id != name));
        Self {
            join: form.given(JOIN).map(Into::into),
            codes: form.value(CODES),
            has_seed: form.given(keys::SEED).or(form.given(RESULT)).is_some(),
            settings: goodhart_link::query(
                [(keys::DEVICE.id, "cpu")].into_iter().chain(rest.map(|it| (&*it.0, &*it.1))),
            ),
        }
    }
}

/// Everything that a class has in common: all settings but the seed.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment(Settings);

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "This experiment needs a benchmark or a model that only your browser has, so a class cannot run it. Choose a \
     published or generated one."
)]
pub struct Unshareable;

impl Experiment {
    /// `settings` name the source that is really used.
    pub fn new(settings: &Settings) -> Result<Self, Unshareable> {
        let is_own =
            settings.source() == Source::Own || (settings.mode.is_pretrained() && settings.base() == Base::Folder);
        let common = settings.with(keys::DEVICE, "cpu").with(keys::SEED, 0);
        if is_own { Err(Unshareable) } else { Ok(Self(common)) }
    }

    pub const fn settings(&self) -> &Settings {
        &self.0
    }

    /// The query of the teacher's page, with any codes.
    pub fn query(&self, codes: &[Code]) -> String {
        let written = link::write(&Draft::from(&self.0), None);
        let keys = written.split('&').filter(|pair| !pair.starts_with("seed=") && !pair.starts_with("mode="));
        let codes: Vec<_> = codes.iter().map(Code::to_string).collect();
        let codes = (!codes.is_empty()).then(|| format!("{}={}", CODES.id, codes.join(",")));
        let mode = format!("mode={}", self.0.mode.id());
        [&*mode].into_iter().chain(keys).chain(codes.as_deref()).collect::<Vec<_>>().join("&")
    }

    /// The query of the link that a class is given.
    pub fn invitation(&self) -> String {
        format!("{}={}&{}", JOIN.id, self.pin(), self.query(&[]))
    }

    /// Names the data and the engine, as this build has them.
    pub fn pin(&self) -> String {
        format!("{:08x}", self.edition(ENGINE_VERSION))
    }

    /// Whether a link's pin names this build's data. An earlier engine only rounds differently.
    pub fn accepts(&self, pin: &str) -> bool {
        self.editions().any(|edition| format!("{edition:08x}") == pin)
    }

    fn editions(&self) -> impl Iterator<Item = u32> {
        (1..=ENGINE_VERSION).map(|engine| self.edition(engine))
    }

    /// The code of a finished run of it. Nothing for any other, or for a seed that no class draws.
    pub fn code(&self, finding: &Finding) -> Option<Code> {
        let settings = finding.settings();
        let is_ours = Self::new(settings).is_ok_and(|other| other.fingerprint() == self.fingerprint());
        let is_comparable = finding.device() == Device::Cpu && finding.versions().1 == ENGINE_VERSION;
        let is_sound = is_ours && is_comparable && finding.is_complete() && settings.seed() <= MOST_SEED;
        is_sound
            .then(|| Code::new(self.fingerprint(), self.edition(ENGINE_VERSION), settings.seed(), figures::of(finding)))
    }

    /// Codes hold it, so a setting that is added later must count only where it is not at its default.
    fn fingerprint(&self) -> u32 {
        let keys = self.0.binding().filter(|&(key, text)| key != keys::SEED && (key == keys::SET || !text.is_empty()));
        let settings: String = keys.map(|(key, text)| format!("&{}={text}", key.id)).collect();
        crc32fast::hash(format!("{}{settings}", self.0.mode.id()).as_bytes())
    }

    fn edition(&self, engine: u32) -> u32 {
        let files = self.0.sets().into_iter().flat_map(|set| catalogue::set(set).files);
        let items: String = match self.0.source() {
            Source::Published => files.map(|file| file.sha256).collect(),
            _ => generate::VERSION.to_string(),
        };
        let uses_family = self.0.mode == Mode::Tune || matches!(self.0.base(), Base::Vectors(_));
        crc32fast::hash(format!("{engine} {items} {}", if uses_family { family::PATH } else { "" }).as_bytes())
    }
}
