//! The query of a link to `#/game`. It holds settings only: the page plays the game again.

use goodhart_protocol::quote;
use goodhart_ranking::game::{Game, Rules};

use super::form::Allowed::Text;
use super::form::{Field, Form};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Role,
    Tuning,
    Rewards,
    Cost,
    Alpha,
    Beta,
    Range,
    You,
    Effort,
}

/// Each key's name and its default. The defaults are the worked example, with a little tuning.
const KEYS: &[Field] = &[
    ("role", "designer", Text),
    ("tuning", "20", Text),
    ("rewards", "1,0.5,0", Text),
    ("cost", "0.001", Text),
    ("alpha", "0.6,0.3,0", Text),
    ("beta", "0.25", Text),
    ("range", "0.25,1", Text),
    ("you", "2", Text),
    ("effort", "0", Text),
];

impl Key {
    pub const fn id(self) -> &'static str {
        KEYS[self as usize].0
    }
}

/// A game, and the visitor's part in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    pub game: Game,
    /// Which developer they are, from 0, and the effort that they spend. Nothing for the designer.
    pub player: Option<(usize, f64)>,
}

/// The settings as they were typed or linked. A wrong one is kept, so that it can be shown and mended.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft(Form);

impl Default for Draft {
    fn default() -> Self {
        Self(Form::new(KEYS))
    }
}

impl Draft {
    /// Also returns a sentence for each part of the query that was left out.
    pub fn read(query: &str) -> (Self, Vec<String>) {
        let (form, notes) = Form::read(KEYS, query);
        (Self(form), notes)
    }

    pub fn write(&self) -> String {
        self.0.write()
    }

    /// Score curves that were fitted elsewhere, with evenly spaced rewards.
    pub fn fitted(mut capabilities: Vec<f64>, returns: f64, range: [f64; 2]) -> Self {
        capabilities.sort_by(|a, b| b.total_cmp(a));
        let rewards: Vec<_> = (0..capabilities.len()).rev().map(|place| place as f64 / 5.0).collect();
        let mut draft = Self::default();
        for (key, numbers) in
            [(Key::Alpha, &capabilities[..]), (Key::Beta, &[returns]), (Key::Range, &range), (Key::Rewards, &rewards)]
        {
            draft
                .set(key, &numbers.iter().map(|x| ((x * 1e4).round() / 1e4).to_string()).collect::<Vec<_>>().join(","));
        }
        draft
    }

    pub fn get(&self, key: Key) -> &str {
        self.0.get(key.id())
    }

    pub fn set(&mut self, key: Key, text: &str) {
        self.0.set(key.id(), text);
    }

    /// An error is a whole message: the first setting that cannot be read, or the first assumption that is broken.
    pub fn setup(&self) -> Result<Setup, String> {
        let rules = Rules {
            capabilities: self.list(Key::Alpha)?,
            returns: self.number(Key::Beta)?,
            cost: self.number(Key::Cost)?,
            rewards: self.list(Key::Rewards)?,
            tuning: self.number(Key::Tuning)?,
            range: self.list(Key::Range)?.try_into().map_err(|_| self.wrong(Key::Range, "two numbers"))?,
        };
        let developers = rules.capabilities.len();
        let game = Game::new(rules).map_err(|broken| broken.to_string())?;
        let player = match &*self.get(Key::Role).to_lowercase() {
            "designer" => None,
            "developer" => {
                let you = self.get(Key::You).parse().ok().filter(|you| (1..=developers).contains(you));
                let you = you.ok_or_else(|| self.wrong(Key::You, &format!("a whole number from 1 to {developers}")))?;
                let effort = Some(self.number(Key::Effort)?).filter(|effort| (0.0..=1e12).contains(effort));
                Some((you - 1, effort.ok_or_else(|| self.wrong(Key::Effort, "from 0 to a million million"))?))
            }
            _ => return Err(self.wrong(Key::Role, "designer or developer")),
        };
        Ok(Setup { game, player })
    }

    fn number(&self, key: Key) -> Result<f64, String> {
        parse(self.get(key)).ok_or_else(|| self.wrong(key, "a number, with a point for its decimals"))
    }

    fn list(&self, key: Key) -> Result<Vec<f64>, String> {
        self.get(key)
            .split(',')
            .map(parse)
            .collect::<Option<_>>()
            .ok_or_else(|| self.wrong(key, "numbers with commas between them"))
    }

    fn wrong(&self, key: Key, allowed: &str) -> String {
        format!("The setting “{}” must be {allowed}, but it is {}.", key.id(), quote(self.get(key)))
    }
}

fn parse(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reads_back_equal_and_names_what_it_ignores() {
        let (draft, notes) = Draft::read("v=1&role=Developer&you=3&effort=1e2&alpha=1,%200,−1&colour=red");
        assert_eq!(notes, ["This page has no setting called “colour”, so it was ignored."]);
        let Setup { game, player } = draft.setup().unwrap();
        assert_eq!((&game.rules().capabilities[..], player), (&[1.0, 0.0, -1.0][..], Some((2, 100.0))));
        assert_eq!(Draft::read(&draft.write()), (draft, vec![]));
    }

    #[test]
    fn a_refusal_gives_its_reason() {
        let refusal = |query| Draft::read(query).0.setup().unwrap_err();
        assert!(
            refusal("beta=0,25").contains("“beta” must be a number, with a point for its decimals, but it is “0,25”")
        );
        assert!(
            refusal("cost=0").contains("If it were free") && refusal("rewards=1,0").contains("each of the 3 places")
        );
        assert!(refusal("role=developer&you=4").contains("from 1 to 3") && refusal("tuning=inf").contains("a number"));
    }
}
