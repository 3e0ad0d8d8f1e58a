//! The table of pages. Routes live in the address's fragment, so that any static host and any sub-path will do.

use goodhart_classroom::embed::Embed;
use goodhart_experiments::{Group, Mode};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use wasm_bindgen::JsValue;

use crate::pages::*;

/// Where the navigation lists a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    /// In the group of this name.
    In(&'static str),
    /// Nowhere: it belongs to another.
    Under(Page),
}

macro_rules! pages {
    ($($page:ident: $href:literal, $name:literal, $menu:expr, $view:path, $question:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
        pub enum Page { $($page),* }

        impl Page {
            pub const fn href(self) -> &'static str { [$($href),*][self as usize] }
            pub const fn name(self) -> &'static str { [$($name),*][self as usize] }
            /// The headline: the question that the page answers.
            pub const fn question(self) -> &'static str { [$($question),*][self as usize] }
            pub const fn menu(self) -> Menu { use {Menu::*, Page::*}; [$($menu),*][self as usize] }
            /// Whatever calls this links every page, so the first view does not.
            pub fn view(self, query: String) -> AnyView { match self { $(Self::$page => $view(query).into_any()),* } }
        }
    };
}

// In the order of the navigation.
pages! {
    Home: "#/", "Start", In("Learn"), story::home, "Can a tiny model top a real leaderboard?";
    Caught: "#/story/2", "Get caught", Under(Home), story::caught, "Does it survive being asked in other words?";
    Beat: "#/story/3", "Beat the safeguard", Under(Home), story::beat, "What if the cheater expects the rewording?";
    Shake: "#/story/4", "Shake a leaderboard", Under(Home), story::shake, "Is first place safe when nobody cheats?";
    Fix: "#/story/5", "Fix it", Under(Home), story::fix, "Can a leaderboard be mended?";
    Cheat: "#/cheat", "Cheat", In("Learn"), experiment::cheat, "What does training on the test set buy?";
    Probe: "#/probe", "Probe", In("Learn"), experiment::probe, "Does rewording catch it, and what if the cheater knows?";
    Tune: "#/tune", "Tune", In("Learn"), tune::page, "Do benchmarks agree once every model gets the same preparation?";
    Game: "#/game", "Game", In("Learn"), game::page, "When does gaming a leaderboard stop paying?";
    About: "#/about", "About", In("Learn"), about::page, "How does this work, and what can’t it show?";
    Rank: "#/rank", "Shake", In("Audit"), rank::page, "How little does it take to change the winner?";
    Arena: "#/arena", "Arena", In("Audit"), arena::page, "How many votes decide first place?";
    Predict: "#/predict", "Predict", In("Audit"), predict::page, "Can 50 items stand in for the benchmark?";
    Data: "#/data", "Your data", In("Audit"), data::page, "Is my first place real?";
    Test: "#/test", "Your model", In("Test"), test::page, "How does my model do on my questions?";
    Gap: "#/gap", "Gap", In("Test"), gap::page, "Is this gap real?";
    Ladder: "#/ladder", "Ladder", In("Test"), ladder::page, "Does a private test set stay private?";
    Lessons: "#/lessons", "Lessons", In("Teach"), lessons::page, "How can I teach with this?";
    Lesson: "#/lesson", "Lesson", Under(Lessons), lesson::page, "A lesson";
    Embed: "#/embed", "Embed", Under(Lessons), embed::page, "How do I put this in my own page?";
    Class: "#/class", "Class", In("Teach"), class::page, "Does the whole class get the same result?";
    Bench: "#/bench", "Speed", In("Teach"), bench::page, "How fast does this device train?";
}

impl Page {
    /// The steps of the story.
    pub const STORY: [Self; 5] = [Self::Home, Self::Caught, Self::Beat, Self::Shake, Self::Fix];

    pub fn listed() -> impl Iterator<Item = Self> {
        Self::iter().filter(|page| matches!(page.menu(), Menu::In(_)))
    }

    /// The experiments that it runs, its default first.
    pub fn modes(self) -> Vec<Mode> {
        match self {
            Self::Home | Self::Caught => vec![Mode::Single],
            Self::Beat => vec![Mode::Aware],
            Self::Cheat => Group::Cheat.modes(),
            Self::Probe => Group::Probe.modes(),
            Self::Tune | Self::Fix => Group::Tune.modes(),
            Self::Class => Mode::all().collect(),
            _ => Vec::new(),
        }
    }

    /// The page on which an experiment has all its controls.
    pub const fn of(mode: Mode) -> Self {
        [Self::Cheat, Self::Probe, Self::Tune][mode.group() as usize]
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
        let first_step = ["story", "story/1"].contains(&&*bare(path)).then_some(Page::Home);
        Self { page: Page::iter().find(|page| bare(page.href()) == bare(path)).or(first_step), query: query.into() }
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
