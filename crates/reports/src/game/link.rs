//! The keys of `#/game`. A link holds settings only: the page plays the game again.

use goodhart_link::{Form, Key, VERSION};
use goodhart_ranking::game::{Game, Rules};

// The defaults are the worked example, with a little tuning.
pub const ROLE: Key = Key::one_of("role", &["designer", "developer"]);
pub const TUNING: Key = Key::text("tuning").or("20");
pub const REWARDS: Key = Key::text("rewards").or("1,0.5,0");
pub const COST: Key = Key::text("cost").or("0.001");
pub const ALPHA: Key = Key::text("alpha").or("0.6,0.3,0");
pub const BETA: Key = Key::text("beta").or("0.25");
pub const RANGE: Key = Key::text("range").or("0.25,1");
pub const YOU: Key = Key::text("you").or("2");
pub const EFFORT: Key = Key::text("effort").or("0");
pub const KEYS: &[Key] = &[VERSION, ROLE, TUNING, REWARDS, COST, ALPHA, BETA, RANGE, YOU, EFFORT];

/// A game, and the visitor's part in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    pub game: Game,
    /// Which developer they are, from 0, and the effort that they spend. Nothing for the designer.
    pub player: Option<(usize, f64)>,
}

impl Setup {
    /// Fails with the first setting that cannot be read, or the first assumption that is broken.
    pub fn read(form: &Form) -> Result<Self, Box<dyn std::error::Error>> {
        let one = |key| form.parse(key, "a number, with a point for its decimals", number);
        let list = |key| form.parse(key, "numbers with commas between them", numbers);
        let rules = Rules {
            capabilities: list(ALPHA)?,
            returns: one(BETA)?,
            cost: one(COST)?,
            rewards: list(REWARDS)?,
            tuning: one(TUNING)?,
            range: form.parse(RANGE, "two numbers", |text| numbers(text)?.try_into().ok())?,
        };
        let developers = rules.capabilities.len();
        let game = Game::new(rules).map_err(|broken| broken.to_string())?;
        if let Some(error) = form.errors().pop() {
            return Err(error.into());
        }
        if form.get(ROLE) == "designer" {
            return Ok(Self { game, player: None });
        }
        let allowed = format!("a whole number from 1 to {developers}");
        let you = form.parse(YOU, &allowed, |text| text.parse().ok().filter(|you| (1..=developers).contains(you)))?;
        let effort = |text: &str| number(text).filter(|effort| (0.0..=1e12).contains(effort));
        Ok(Self { game, player: Some((you - 1, form.parse(EFFORT, "from 0 to a million million", effort)?)) })
    }
}

/// Score curves that were fitted elsewhere, with evenly spaced rewards.
pub fn fitted(mut capabilities: Vec<f64>, returns: f64, range: [f64; 2]) -> Form {
    capabilities.sort_by(|a, b| b.total_cmp(a));
    let rewards: Vec<_> = (0..capabilities.len()).rev().map(|place| place as f64 / 5.0).collect();
    let list =
        |numbers: &[f64]| Vec::from_iter(numbers.iter().map(|x| ((x * 1e4).round() / 1e4).to_string())).join(",");
    let values = [(ALPHA, &capabilities[..]), (BETA, &[returns]), (RANGE, &range), (REWARDS, &rewards)];
    values.into_iter().fold(Form::new(KEYS), |form, (key, numbers)| form.with(key, &list(numbers)))
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reads_back_equal_and_names_what_it_ignores() {
        let (form, notes) = Form::read(KEYS, "v=1&role=Developer&you=3&effort=1e2&alpha=1,%200,−1&colour=red");
        assert_eq!(notes[0].to_string(), "This page has no setting called “colour”, so it was ignored.");
        let Setup { game, player } = Setup::read(&form).unwrap();
        assert_eq!((&game.rules().capabilities[..], player), (&[1.0, 0.0, -1.0][..], Some((2, 100.0))));
        assert_eq!(Form::read(KEYS, &form.write()), (form, vec![]));
    }

    #[test]
    fn a_refusal_gives_its_reason() {
        let refusal = |query| Setup::read(&Form::read(KEYS, query).0).unwrap_err().to_string();
        assert!(
            refusal("beta=0,25").contains("“beta” must be a number, with a point for its decimals, but it is “0,25”")
        );
        assert!(
            refusal("cost=0").contains("If it were free") && refusal("rewards=1,0").contains("each of the 3 places")
        );
        assert!(refusal("role=developer&you=4").contains("from 1 to 3") && refusal("tuning=inf").contains("a number"));
    }
}
