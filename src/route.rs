//! Routes live in the address's fragment, so that any static host and any sub-path will do.

use goodhart_formats::link;
use goodhart_protocol::Mode;
use goodhart_teach::class;
use goodhart_teach::embed::Embed;
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Home,
    Caught,
    Beat,
    Shake,
    Fix,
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
    Lessons,
    Lesson,
    Embed,
    Class,
    Bench,
    About,
}

impl Page {
    /// The navigation: what people come for, and its pages.
    pub const GROUPS: [(&str, &[Self]); 4] = [
        ("Learn", &[Self::Home, Self::Cheat, Self::Probe, Self::Tune, Self::Game, Self::About]),
        ("Audit", &[Self::Rank, Self::Arena, Self::Predict, Self::Data]),
        ("Test", &[Self::Test, Self::Gap, Self::Ladder]),
        ("Teach", &[Self::Lessons, Self::Class, Self::Bench]),
    ];
    /// The steps of the story.
    pub const STORY: [Self; 5] = [Self::Home, Self::Caught, Self::Beat, Self::Shake, Self::Fix];

    pub fn listed() -> impl Iterator<Item = Self> {
        Self::GROUPS.into_iter().flat_map(|(_, pages)| pages.iter().copied())
    }

    /// The page under which the navigation lists it.
    pub const fn parent(self) -> Self {
        match self {
            Self::Caught | Self::Beat | Self::Shake | Self::Fix => Self::Home,
            Self::Lesson | Self::Embed => Self::Lessons,
            page => page,
        }
    }

    pub const fn href(self) -> &'static str {
        match self {
            Self::Home => "#/",
            Self::Caught => "#/story/2",
            Self::Beat => "#/story/3",
            Self::Shake => "#/story/4",
            Self::Fix => "#/story/5",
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
            Self::Lessons => "#/lessons",
            Self::Lesson => "#/lesson",
            Self::Embed => "#/embed",
            Self::Class => "#/class",
            Self::Bench => "#/bench",
            Self::About => "#/about",
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "Start",
            Self::Caught => "Get caught",
            Self::Beat => "Beat the safeguard",
            Self::Shake => "Shake a leaderboard",
            Self::Fix => "Fix it",
            Self::Cheat => "Cheat",
            Self::Probe => "Probe",
            Self::Rank => "Shake",
            Self::Arena => "Arena",
            Self::Predict => "Predict",
            Self::Gap => "Gap",
            Self::Ladder => "Ladder",
            Self::Tune => "Tune",
            Self::Game => "Game",
            Self::Test => "Your model",
            Self::Data => "Your data",
            Self::Lessons => "Lessons",
            Self::Lesson => "Lesson",
            Self::Embed => "Embed",
            Self::Class => "Class",
            Self::Bench => "Speed",
            Self::About => "About",
        }
    }

    /// The headline: the question that the page answers.
    pub const fn question(self) -> &'static str {
        match self {
            Self::Home => "Can a tiny model top a real leaderboard?",
            Self::Caught => "Does it survive being asked in other words?",
            Self::Beat => "What if the cheater expects the rewording?",
            Self::Shake => "Is first place safe when nobody cheats?",
            Self::Fix => "Can a leaderboard be mended?",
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
            Self::Lessons => "How can I teach with this?",
            Self::Lesson => "A lesson",
            Self::Embed => "How do I put this in my own page?",
            Self::Class => "Does the whole class get the same result?",
            Self::Bench => "How fast does this device train?",
            Self::About => "How does this work, and what can’t it show?",
        }
    }

    /// The experiments that it runs, its default first.
    pub const fn modes(self) -> &'static [Mode] {
        match self {
            Self::Home | Self::Caught => &[Mode::Single],
            Self::Beat => &[Mode::Recovery],
            Self::Cheat => Mode::CHEAT,
            Self::Probe => Mode::PROBE,
            Self::Tune | Self::Fix => &[Mode::Tune],
            Self::Class => class::MODES,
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
        format!("{}{}?{query}", site_address(), self.href())
    }

    /// Goes to this page.
    pub fn open(self, query: &str) {
        window().location().set_hash(&format!("{}?{query}", self.href())).ok();
    }

    /// Writes the address bar without loading the page again. `keep_old` leaves the old address to the Back button.
    pub fn show_address(self, query: &str, keep_old: bool) {
        let (Ok(history), address) = (window().history(), format!("{}?{query}", self.href())) else { return };
        // Browsers refuse too many changes a second. The share box holds the link all the same.
        if keep_old {
            history.push_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
        } else {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
        }
    }
}

/// The options of this view, if it is inside another page.
pub fn embedding() -> Option<Embed> {
    Embed::read(&window().location().search().ok()?)
}

/// What stands before the `#` in a link for someone else. That opens the whole site, even from an embedded view.
pub fn site_address() -> String {
    let here = window().location().href().unwrap_or_default();
    let ends: &[char] = if embedding().is_some() { &['?', '#'] } else { &['#'] };
    here.split(ends).next().unwrap_or_default().into()
}

/// The last value of a key in a query.
pub fn value(query: &str, key: &str) -> Option<String> {
    link::pairs(query).into_iter().rfind(|(name, _)| name == key).map(|(_, text)| text.trim().to_owned())
}

pub fn set_title(headline: &str) {
    document().set_title(&format!("{headline} · Goodhart"));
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

    pub fn parse(fragment: &str) -> Self {
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let bare = |path: &str| path.trim_matches(['#', '/']).to_ascii_lowercase();
        let mut pages = Page::listed().chain(Page::STORY).chain([Page::Lesson, Page::Embed]);
        let first_step = ["story", "story/1"].contains(&&*bare(path)).then_some(Page::Home);
        Self { page: pages.find(|page| bare(page.href()) == bare(path)).or(first_step), query: query.into() }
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
        assert_eq!(["#/story/1", "#/story/4", "#/che"].map(page), [Some(Page::Home), Some(Page::Shake), None]);
        assert_eq!(Route::parse("#/cheat?seed=2&x=?").query, "seed=2&x=?");
    }
}
