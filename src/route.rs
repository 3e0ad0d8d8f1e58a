//! Routes live in the address's fragment, so that any static host and any sub-path will do.

use goodhart_protocol::Mode;
use leptos::prelude::window;
use wasm_bindgen::JsValue;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Home,
    Cheat,
    Probe,
    Rank,
    Arena,
    Predict,
    Gap,
    Ladder,
    Tune,
    Game,
    Test,
    Data,
    About,
}

impl Page {
    /// In the order of the navigation.
    pub const LISTED: [Self; 11] = [
        Self::Home,
        Self::Cheat,
        Self::Probe,
        Self::Rank,
        Self::Arena,
        Self::Predict,
        Self::Tune,
        Self::Game,
        Self::Test,
        Self::Data,
        Self::About,
    ];
    /// These are reached from other pages.
    const UNLISTED: [Self; 2] = [Self::Gap, Self::Ladder];

    pub const fn href(self) -> &'static str {
        match self {
            Self::Home => "#/",
            Self::Cheat => "#/cheat",
            Self::Probe => "#/probe",
            Self::Rank => "#/rank",
            Self::Arena => "#/arena",
            Self::Predict => "#/predict",
            Self::Gap => "#/gap",
            Self::Ladder => "#/ladder",
            Self::Tune => "#/tune",
            Self::Game => "#/game",
            Self::Test => "#/test",
            Self::Data => "#/data",
            Self::About => "#/about",
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "Start",
            Self::Cheat => "Cheat",
            Self::Probe => "Probe",
            Self::Rank => "Shake",
            Self::Arena => "Arena",
            Self::Predict => "Predict",
            Self::Gap => "Gap",
            Self::Ladder => "Ladder",
            Self::Tune => "Tune",
            Self::Game => "Game",
            Self::Test => "Test",
            Self::Data => "Your data",
            Self::About => "About",
        }
    }

    /// The headline: the question that the page answers.
    pub const fn question(self) -> &'static str {
        match self {
            Self::Home => "Can a tiny model top a real leaderboard?",
            Self::Cheat => "What does training on the test set buy?",
            Self::Probe => "Does rewording catch it, and what if the cheater knows?",
            Self::Rank => "How little does it take to change the winner?",
            Self::Arena => "How many votes decide first place?",
            Self::Predict => "Can 50 items stand in for the benchmark?",
            Self::Gap => "Is this gap real?",
            Self::Ladder => "Does a private test set stay private?",
            Self::Tune => "Do benchmarks agree once every model gets the same preparation?",
            Self::Game => "When does gaming a leaderboard stop paying?",
            Self::Test => "How does my model do on my questions?",
            Self::Data => "Is my first place real?",
            Self::About => "How does this work, and what can’t it show?",
        }
    }

    /// The experiments that it runs, its default first.
    pub const fn modes(self) -> &'static [Mode] {
        match self {
            Self::Home => &[Mode::Single],
            Self::Cheat => Mode::CHEAT,
            Self::Probe => Mode::PROBE,
            Self::Tune => &[Mode::Tune],
            _ => &[],
        }
    }

    /// The page on which an experiment has all its controls.
    pub fn of(mode: Mode) -> Self {
        [Self::Probe, Self::Tune].into_iter().find(|page| page.modes().contains(&mode)).unwrap_or(Self::Cheat)
    }

    /// The link to an experiment with its default settings.
    pub fn link_to(mode: Mode) -> String {
        format!("{}?mode={}", Self::of(mode).href(), mode.id())
    }

    /// The whole address of this page with a query.
    pub fn address(self, query: &str) -> String {
        let here = window().location().href().unwrap_or_default();
        format!("{}{}?{query}", here.split('#').next().unwrap_or_default(), self.href())
    }

    /// Goes to this page.
    pub fn open(self, query: &str) {
        window().location().set_hash(&format!("{}?{query}", self.href())).ok();
    }

    /// Writes the address bar without loading the page again. `keep_old` leaves the old address to the Back button.
    pub fn show_address(self, query: &str, keep_old: bool) {
        let (Ok(history), address) = (window().history(), self.address(query)) else { return };
        // Browsers refuse too many changes a second. The share box holds the link all the same.
        if keep_old {
            history.push_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
        } else {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    /// Nothing if there is no such page.
    pub page: Option<Page>,
    pub query: String,
}

impl Route {
    pub fn current() -> Self {
        Self::parse(&window().location().hash().unwrap_or_default())
    }

    fn parse(fragment: &str) -> Self {
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let bare = |path: &str| path.trim_matches(['#', '/']).to_ascii_lowercase();
        Self {
            page: Page::LISTED.into_iter().chain(Page::UNLISTED).find(|page| bare(page.href()) == bare(path)),
            query: query.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_names_a_page_and_a_query() {
        let page = |fragment| Route::parse(fragment).page;
        assert_eq!(["", "#", "#/", "#/?seed=2"].map(page), [Some(Page::Home); 4]);
        assert_eq!(["#/cheat", "#/Cheat/", "#cheat"].map(page), [Some(Page::Cheat); 3]);
        assert_eq!(page("#/che"), None);
        assert_eq!(Route::parse("#/cheat?seed=2&x=?").query, "seed=2&x=?");
    }
}
