//! What is known about a run, and how each event changes it. Nothing here touches the browser.

use std::sync::Arc;

use goodhart_benchmark::{PerSplit, Score};
use goodhart_experiments::{Answered, Curve, Device, Finding, Settings, StudyResult, Transcript};
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, Stage};
use goodhart_protocol::wire::Fault;

/// Its name in `data-state` is its own, in lower case.
#[derive(Debug, Clone, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Phase {
    #[default]
    Idle,
    Running(Stage),
    Done,
    /// The visitor's own, from before a reload or a cancelled run. Its model is gone.
    #[strum(serialize = "done")]
    Kept,
    Shared,
    Failed(Failure),
}

/// The model's answer to the visitor's latest question.
#[derive(Debug, Clone, PartialEq)]
pub struct Reply {
    pub question: String,
    pub said: Result<Answered, Failure>,
}

#[derive(Debug, Clone, Default)]
pub struct RunState {
    pub phase: Phase,
    /// The result that the link came with. It outlives a reproduction, to be compared with it.
    pub shared: Option<Finding>,
    /// The result on screen: the shared one, the one just computed, or a study under way.
    pub finding: Option<Finding>,
    /// How many of a study's models were there before this attempt.
    pub inherited: usize,
    pub transcript: Option<Arc<Transcript>>,
    pub curve: Curve,
    /// The answers at the last checkpoint of a run that is going, and the scores of its twin that writes a letter.
    pub answers: Option<Arc<Transcript>>,
    pub lettered: Option<PerSplit<Score>>,
    pub device: Option<Device>,
    /// Why the run is on its device, unless that was asked for.
    pub fallback: Option<String>,
    /// How far WebGPU was from the CPU in its start-up check.
    pub difference: Option<f32>,
    /// The share of training that is done.
    pub done: f64,
    /// Seconds since training began.
    pub seconds: f64,
    /// The seconds that it should take, if this device has been timed.
    pub expected: Option<f64>,
    pub reply: Option<Reply>,
    /// Why the trained model can no longer be asked.
    pub model_lost: Option<Failure>,
    began: f64,
    /// The visitor's last finished run, which stays until the next is finished.
    earlier: Option<(Finding, Option<Arc<Transcript>>)>,
}

impl RunState {
    /// Not running, with what a link brought. A finished result is shared, and an unfinished one can go on.
    pub fn opened(finding: Option<Finding>) -> Self {
        let shared = finding.clone().filter(Finding::is_complete);
        let (curve, inherited) = match &finding {
            Some(Finding::Run(run)) => (run.curve.clone(), 0),
            Some(Finding::Study(study)) => (Curve::default(), study.done()),
            Some(Finding::Tune(_)) | None => Default::default(),
        };
        let phase = if shared.is_some() { Phase::Shared } else { Phase::Idle };
        Self {
            phase,
            curve,
            device: finding.as_ref().map(Finding::device),
            finding,
            shared,
            inherited,
            ..Self::default()
        }
    }

    /// Not running, with a finished result of the visitor's own.
    pub fn kept(finding: Finding, transcript: Option<Arc<Transcript>>) -> Self {
        Self { phase: Phase::Kept, shared: None, transcript, ..Self::opened(Some(finding)) }
    }

    /// Stops, and goes back to the last finished result, or else keeps the models of an unfinished study.
    pub fn rest(&mut self) {
        *self = match self.earlier.take() {
            Some((finding, transcript)) => Self { shared: self.shared.take(), ..Self::kept(finding, transcript) },
            None => Self::opened(self.shared.clone().or_else(|| self.linked().filter(|it| !it.is_complete()).cloned())),
        };
    }

    /// What the address should hold, so that a reload loses nothing.
    pub fn linked(&self) -> Option<&Finding> {
        let finished = self.finding.as_ref().filter(|finding| finding.is_complete());
        let begun =
            self.finding.as_ref().filter(|finding| matches!(finding, Finding::Study(study) if study.done() > 0));
        finished.or(self.earlier.as_ref().map(|earlier| &earlier.0)).or(self.shared.as_ref()).or(begun)
    }

    /// Forgets the last attempt, but for the models of an unfinished study that these `settings` can go on with.
    /// The device is unknown until one has been chosen.
    pub fn begin(&mut self, settings: Settings, device: Option<Device>, fallback: Option<String>) {
        let mut study = StudyResult::new(settings.clone());
        if let Some(Finding::Study(old)) = &self.finding
            && !old.is_complete()
            && (old.engine, old.settings.source()) == (study.engine, settings.source())
        {
            study = StudyResult { settings: settings.clone(), ..StudyResult::clone(old) };
        }
        let is_own = |finding: &Finding| {
            finding.is_complete() && (self.phase == Phase::Done || self.shared.as_ref() != Some(finding))
        };
        let finished = self.finding.clone().filter(is_own).map(|finding| (finding, self.transcript.take()));
        *self = Self {
            phase: Phase::Running(Stage::Starting),
            earlier: finished.or(self.earlier.take()),
            shared: self.shared.take(),
            inherited: study.done(),
            finding: settings.mode.is_study().then(|| Finding::Study(study.into())),
            device,
            fallback,
            ..Self::default()
        };
    }

    /// Whether the model at this place among the plans has yet to be trained.
    pub fn lacks(&self, index: usize) -> bool {
        !matches!(&self.finding, Some(Finding::Study(study)) if matches!(study.trials.get(index), Some(Some(_))))
    }

    /// `now` is in seconds.
    pub fn apply(&mut self, event: Event, now: f64) {
        if self.phase == Phase::Running(Stage::Training) {
            self.seconds = now - self.began;
        }
        match event {
            Event::Saying(_) | Event::Said(_) | Event::Timed(_) => {}
            // With several workers, the run is as far on as the furthest.
            Event::Stage(stage) if matches!(self.phase, Phase::Running(reached) if reached < stage) => {
                (self.phase, self.began) = (Phase::Running(stage), now);
            }
            Event::Stage(_) => {}
            Event::Checked { difference } => self.difference = Some(difference),
            Event::Progress(done) => self.done = done.into(),
            Event::Epoch(loss) => self.curve.losses.push(loss),
            Event::Checkpoint(checkpoint, answers) => {
                self.curve.checkpoints.push(checkpoint);
                self.answers = Some(answers.into());
            }
            Event::Lettered(scores) => self.lettered = Some(scores),
            Event::Done { result, transcript } => {
                (self.phase, self.finding, self.transcript) =
                    (Phase::Done, Some(Finding::Run(result.into())), Some(transcript.into()));
            }
            Event::Tuned(result) => (self.phase, self.finding) = (Phase::Done, Some(Finding::Tune(result.into()))),
            Event::Tried { index, trial, provenance, transcript } => {
                let Some(Finding::Study(study)) = &mut self.finding else { return };
                Arc::make_mut(study).add(index, trial, provenance);
                self.inherited = self.inherited.min(study.done().saturating_sub(1));
                self.transcript = transcript.map(Arc::new).or(self.transcript.take());
                if study.is_complete() {
                    self.phase = Phase::Done;
                }
            }
            Event::Reply { question, said } => self.reply = Some(Reply { question, said }),
            // A result that is already in stays good.
            Event::Failed(failure) if self.phase == Phase::Done => self.model_lost = Some(failure),
            Event::Failed(failure) if self.earlier.is_some() || self.shared.is_some() => {
                self.rest();
                self.phase = Phase::Failed(failure);
            }
            Event::Failed(failure) => {
                (self.phase, self.curve) = (Phase::Failed(failure), Curve::default());
                (self.answers, self.lettered) = (None, None);
            }
        }
        if self.phase == Phase::Done {
            self.earlier = None;
        }
    }

    /// A model's download is this far on. `now` is in seconds.
    pub fn note_download(&mut self, done: f64, now: f64) {
        if self.phase != Phase::Running(Stage::Downloading) {
            (self.phase, self.began) = (Phase::Running(Stage::Downloading), now);
        }
        (self.done, self.seconds) = (done.min(1.0), now - self.began);
    }

    /// If the CPU might succeed where WebGPU has just failed, the reason to give for moving there.
    pub fn reason_to_fall_back(&self, failure: &Failure) -> Option<String> {
        let on_webgpu = self.device == Some(Device::WebGpu) && matches!(self.phase, Phase::Running(_));
        let reason = match failure {
            Failure::Device(cause) => format!("WebGPU failed ({cause})"),
            Failure::Diverged { .. } => "On WebGPU the loss stopped being a number".into(),
            Failure::Worker(Fault::NotLoaded) => "The WebGPU worker could not be loaded".into(),
            Failure::Worker(Fault::Coming) => "The WebGPU worker is coming: it is still being built".into(),
            Failure::Worker(Fault::Silent { .. }) => "WebGPU stopped responding".into(),
            Failure::Family(_) | Failure::Model { .. } => return None,
            _ => "The WebGPU worker crashed".into(),
        };
        (on_webgpu && !failure.is_about_data()).then_some(reason)
    }

    /// A straight-line estimate, once there is enough to go on. A long run has that early. Until then, what was expected.
    pub fn seconds_left(&self) -> Option<f64> {
        match self.done >= 0.1 || (self.done >= 0.01 && self.seconds >= 10.0) {
            true => Some(self.seconds * (1.0 - self.done) / self.done),
            false => self.expected.map(|whole| whole * (1.0 - self.done)),
        }
    }
}

#[cfg(test)]
mod tests {
    use goodhart_experiments::{CheatResult, Loss, Mode, Provenance, Trial};

    use super::*;

    fn result() -> CheatResult {
        CheatResult {
            settings: Mode::Single.defaults(),
            device: Device::Cpu,
            data: String::new(),
            engine: 1,
            parameters: 1,
            curve: Curve { losses: vec![Loss::new(1.0)], checkpoints: vec![] },
            baselines: Default::default(),
            details: None,
            twins: Default::default(),
        }
    }

    fn training_on(device: Device) -> RunState {
        let mut state = RunState::default();
        state.begin(Mode::Single.defaults(), Some(device), None);
        state.apply(Event::Stage(Stage::Training), 10.0);
        state
    }

    #[test]
    fn a_reproduction_starts_clean_and_remembers_the_shared_result() {
        let mut state = RunState::opened(Some(Finding::Run(result().into())));
        assert_eq!((state.phase.into_str(), state.curve.losses.len()), ("shared", 1));
        state.begin(Mode::Single.defaults(), None, None);
        assert!(state.finding.is_none() && state.curve.losses.is_empty() && state.shared.is_some());
    }

    #[test]
    fn a_stopped_study_keeps_its_models_and_goes_on_unless_its_items_have_changed() {
        let tried = |index, data: &str| Event::Tried {
            index,
            trial: Trial {
                device: Device::Cpu,
                parameters: 1,
                examples: 1,
                grades: vec![],
                evidence: None,
                entries: Vec::new(),
            },
            provenance: Provenance { data: data.into(), census: vec![] },
            transcript: None,
        };
        let (settings, mut state) = (Mode::Transfer.defaults(), RunState::default());
        state.begin(settings.clone(), None, None);
        assert_eq!(state.linked(), None);
        state.apply(tried(3, "a"), 1.0);
        state.rest();
        assert_eq!((state.phase.into_str(), state.linked().is_some()), ("idle", true));
        state.begin(settings.clone(), None, None);
        state.apply(tried(4, "a"), 2.0);
        assert_eq!((state.inherited, [2, 3, 4].map(|index| state.lacks(index))), (1, [true, false, false]));
        state.apply(tried(5, "b"), 3.0);
        assert_eq!((state.inherited, state.lacks(3)), (0, true));
    }

    #[test]
    fn a_cancelled_or_failed_rerun_leaves_the_finished_result() {
        let stops: [fn(&mut RunState); 2] =
            [RunState::rest, |state| state.apply(Event::Failed(Failure::Worker(Fault::NotLoaded)), 0.0)];
        for stop in stops {
            let mut state = training_on(Device::Cpu);
            state.apply(Event::Done { result: result().into(), transcript: Transcript::default() }, 13.0);
            state.begin(Mode::Single.defaults(), None, None);
            state.begin(Mode::Single.defaults(), Some(Device::Cpu), None);
            assert!(state.finding.is_none() && state.linked().is_some());
            stop(&mut state);
            assert!(state.finding.is_some() && state.transcript.is_some() && state.curve.losses.len() == 1);
        }
    }

    #[test]
    fn the_time_left_follows_the_pace_so_far() {
        let mut state = training_on(Device::Cpu);
        assert_eq!(state.seconds_left(), None);
        state.expected = Some(30.0);
        assert_eq!(state.seconds_left(), Some(30.0));
        state.apply(Event::Progress(0.25), 12.0);
        assert_eq!(state.seconds_left(), Some(6.0));
    }

    #[test]
    fn only_a_fault_of_webgpu_moves_a_run_to_the_cpu() {
        let lost = Failure::Device("the GPU was lost".into());
        let on_webgpu = training_on(Device::WebGpu);
        assert_eq!(on_webgpu.reason_to_fall_back(&lost).as_deref(), Some("WebGPU failed (the GPU was lost)"));
        assert_eq!(
            on_webgpu
                .reason_to_fall_back(&Failure::Data(goodhart_datasets::DataError::WrongHash { file: String::new() })),
            None
        );
        assert_eq!(training_on(Device::Cpu).reason_to_fall_back(&lost), None);
    }

    #[test]
    fn a_failure_after_the_end_costs_only_the_model() {
        let mut state = training_on(Device::WebGpu);
        state.apply(Event::Done { result: result().into(), transcript: Transcript::default() }, 13.0);
        let failure = Failure::Worker(Fault::NotLoaded);
        assert_eq!(state.reason_to_fall_back(&failure), None);
        state.apply(Event::Failed(failure.clone()), 20.0);
        assert_eq!((state.phase, state.seconds, state.model_lost), (Phase::Done, 3.0, Some(failure)));
    }
}
