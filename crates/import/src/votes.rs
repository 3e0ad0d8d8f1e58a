//! Collects votes, numbering models, prompts and answers as they come.

use std::collections::HashMap;

use goodhart_ranking::check_size;
use goodhart_ranking::records::{Answer, MOST_VOTES, Outcome as Verdict, Vote, Votes};

use crate::found::{Index, Outcome};

const TOO_MANY: &str = "it is over the limit of 5 million votes";

#[derive(Default)]
pub struct Ballots {
    pub votes: Votes,
    models: Index,
    prompts: Index,
    answers: HashMap<Answer, u32>,
}

impl Ballots {
    pub fn cast(
        &mut self,
        names: [&str; 2],
        outcome: Verdict,
        prompt: Option<&str>,
        answers: Option<[Answer; 2]>,
    ) -> Outcome<()> {
        let models = names.map(|name| self.models.place(name, &mut self.votes.models) as u32);
        let prompt = prompt.map(|id| self.prompts.place(id, &mut self.votes.prompts) as u32);
        let answers = answers.map(|answers| answers.map(|answer| self.number(answer)));
        self.votes.votes.push(Vote { models, outcome, prompt, answers });
        check_size(self.votes.models.len(), 1).map_err(|error| error.to_string())?;
        if self.votes.votes.len() > MOST_VOTES { Err(TOO_MANY.into()) } else { Ok(()) }
    }

    /// Takes all of another table's votes, or none.
    pub fn add(&mut self, more: &Votes) -> Outcome<()> {
        if self.votes.votes.len() + more.votes.len() > MOST_VOTES {
            return Err(TOO_MANY.into());
        }
        let models: Vec<_> =
            more.models.iter().map(|name| self.models.place(name, &mut self.votes.models) as u32).collect();
        let prompts: Vec<_> =
            more.prompts.iter().map(|id| self.prompts.place(id, &mut self.votes.prompts) as u32).collect();
        let answers: Vec<_> = more.answers.iter().map(|answer| self.number(answer.clone())).collect();
        self.votes.votes.extend(more.votes.iter().map(|vote| Vote {
            models: vote.models.map(|model| models[model as usize]),
            prompt: vote.prompt.map(|prompt| prompts[prompt as usize]),
            answers: vote.answers.map(|given| given.map(|answer| answers[answer as usize])),
            outcome: vote.outcome,
        }));
        Ok(())
    }

    fn number(&mut self, answer: Answer) -> u32 {
        *self.answers.entry(answer).or_insert_with_key(|answer| {
            self.votes.answers.push(answer.clone());
            self.votes.answers.len() as u32 - 1
        })
    }
}
