//! The query of a link to `#/game`. It holds settings only: the page plays the game again.

use goodhart_protocol::quote;
use goodhart_ranking::game::{Game, Rules};

use super::{MOST_BYTES, pairs};

const VERSION: &str = "1";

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
const KEYS: [(&str, &str); 9] = [
    ("role", "designer"),
    ("tuning", "20"),
    ("rewards", "1,0.5,0"),
    ("cost", "0.001"),
    ("alpha", "0.6,0.3,0"),
    ("beta", "0.25"),
    ("range", "0.25,1"),
    ("you", "2"),
    ("effort", "0"),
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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft([String; KEYS.len()]);

impl Default for Draft {
    fn default() -> Self {
        Self(KEYS.map(|(_, default)| default.into()))
    }
}

impl Draft {
    /// Also returns a sentence for each part of the query that was left out.
    pub fn read(query: &str) -> (Self, Vec<String>) {
        let (mut draft, mut notes) = (Self::default(), Vec::new());
        if query.len() > MOST_BYTES {
            return (draft, vec![super::LinkError::TooLong.to_string()]);
        }
        for (name, text) in pairs(query) {
            match KEYS.iter().position(|key| key.0 == name) {
                Some(place) => draft.0[place] = text.trim().into(),
                None if name == "v" && text == VERSION => {}
                None if name == "v" => {
                    notes.push("This link was made by a newer version of Goodhart, and may be misread.".into())
                }
                None => notes.push(format!("This page has no setting called {}, so it was ignored.", quote(&name))),
            }
        }
        (draft, notes)
    }

    pub fn write(&self) -> String {
        let pairs = KEYS.iter().zip(&self.0).map(|(key, text)| (key.0, text.as_str()));
        // A comma is safe in a fragment, and a list should be readable.
        form_urlencoded::Serializer::new(String::new())
            .append_pair("v", VERSION)
            .extend_pairs(pairs)
            .finish()
            .replace("%2C", ",")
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
        &self.0[key as usize]
    }

    pub fn set(&mut self, key: Key, text: &str) {
        self.0[key as usize] = text.trim().into();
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
