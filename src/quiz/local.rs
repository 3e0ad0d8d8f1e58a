//! Puts questions to a language model that runs in this tab, on the CPU.

use futures_channel::mpsc::{UnboundedReceiver, unbounded};
use goodhart_charts::words::percent;
use goodhart_endpoint::{Ending, Reply};
use goodhart_protocol::{Base, Device, Event, Failure, Request};

use super::caller::Miss;
use crate::site;
use crate::weights::{self, Held};
use crate::worker::{Heard, Worker};

/// Dropping it ends the worker.
pub struct Local {
    held: Held,
    worker: Worker,
    heard: UnboundedReceiver<Heard<Event>>,
}

impl Local {
    /// Downloads the model if it is not kept, and also says why it could not be kept. An error is a whole message.
    pub async fn open(name: &str, tell: &dyn Fn(String)) -> Result<(Self, Option<String>), String> {
        let gone = "It is no longer kept in this browser. Load it again as a pretrained cheater.";
        let base = Base::from_id(name).ok_or(gone)?;
        let (held, unkept) = match weights::kept().await.into_iter().find(|held| held.base == base) {
            Some(held) => (held, None),
            None => {
                let size = weights::pinned_size(&base).ok_or(gone)? as f64;
                let progress = |bytes: u64| {
                    tell(format!("(Downloading: {})", percent((100.0 * bytes as f64 / size).floor() / 100.0)));
                    true
                };
                weights::fetch(base, progress).await.map_err(|failure| failure.to_string())?
            }
        };
        let (sender, heard) = unbounded();
        let script = &site::manifest().language_workers[Device::Cpu as usize];
        let worker = Worker::spawn(script, move |heard| drop(sender.unbounded_send(heard)));
        Ok((Self { held, worker: worker.map_err(|fault| Failure::Worker(fault).to_string())?, heard }, unkept))
    }

    pub async fn ask(&mut self, prompt: &str, limit: u32, tell: &dyn Fn(String)) -> Result<Reply, Miss> {
        self.worker.send(&Request::Chat {
            base: self.held.base,
            model: self.held.files(),
            prompt: prompt.into(),
            most_tokens: limit,
        });
        let failure = loop {
            match self.heard.recv().await {
                Ok(Heard::Message(Event::Saying(text))) => tell(text),
                Ok(Heard::Message(Event::Said(Ok(said)))) => {
                    let ending = if said.is_whole { Ending::Complete } else { Ending::CutOff };
                    return Ok(Reply { text: said.text, ending, tokens: Some(said.tokens), limit });
                }
                Ok(Heard::Message(Event::Said(Err(Failure::TooLong { tokens, most })))) => {
                    return Err(Miss::Question(format!("it has {tokens} tokens, and this model reads at most {most}")));
                }
                Ok(Heard::Message(Event::Said(Err(failure)) | Event::Failed(failure))) => break failure,
                Ok(Heard::Fault(fault)) => break Failure::Worker(fault),
                Ok(_) => {}
                Err(_) => return Err(Miss::Model("Its worker has gone.".into())),
            }
        };
        if matches!(failure, Failure::Model { damaged: true, .. }) {
            weights::remove(&self.held.base).await.ok();
        }
        Err(Miss::Model(failure.to_string()))
    }
}
