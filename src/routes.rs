//! The table of pages. Routes live in the address's fragment, so that any static host and any sub-path will do.

use goodhart_classroom::embed::Embed;
use goodhart_experiments::{Group, Mode};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use wasm_bindgen::JsValue;

use crate::pages::*;

/// The way to a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    /// It is one of the three in the masthead.
    Door,
    /// This door lists it.
    In(Page),
    /// It belongs to another page.
    Under(Page),
}

macro_rules! pages {
    ($($page:ident: $href:literal, $name:literal, $menu:expr, $view:path, $question:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
        pub enum Page { $($page),* }

        impl Page {
            pub const fn href(self) -> &'static str { [$($href),*][self as usize] }
            /// What it is: for a page behind a door, in a line.
            pub const fn name(self) -> &'static str { [$($name),*][self as usize] }
            /// The headline: the question that the page answers.
            pub const fn question(self) -> &'static str { [$($question),*][self as usize] }
            pub const fn menu(self) -> Menu { use {Menu::*, Page::*}; [$($menu),*][self as usize] }
            /// Whatever calls this links every page, so the first view does not.
            pub fn view(self, query: String) -> AnyView { match self { $(Self::$page => $view(query).into_any()),* } }
        }
    };
}

// In the order in which the doors list them.
pages! {
    Learn: "#/learn", "Learn", Door, doors::learn, "How do leaderboards break?";
    Home: "#/", "The story, in six short steps", In(Learn), story::home, "Can a tiny model top a real leaderboard?";
    Caught: "#/story/2", "Get caught", Under(Home), story::caught, "Does it survive being asked in other words?";
    Beat: "#/story/3", "Beat the safeguard", Under(Home), story::beat, "What if the cheater expects the rewording?";
    Shake: "#/story/4", "Shake a near tie", Under(Home), story::shake, "Is first place safe when nobody cheats?";
    Fix: "#/story/5", "Practise, then fix it", Under(Home), story::fix, "Can a weaker model win without cheating?";
    Real: "#/story/6", "See real models", Under(Home), story::real, "Does the fix work on real models?";
    Cheat: "#/cheat", "Leak one test or ten, to tiny models or real ones", In(Learn), experiment::cheat, "What does training on the test set buy?";
    Probe: "#/probe", "Paraphrases, defences and a detector", In(Learn), experiment::probe, "Does rewording catch it, and what if the cheater knows?";
    Ladder: "#/ladder", "Steal a secret test through its scores", In(Learn), ladder::page, "Does a private test set stay private?";
    Tune: "#/tune", "Train before you test", In(Learn), tune::page, "Do benchmarks agree once every model gets the same preparation?";
    Game: "#/game", "Play a lab, or the board’s designer", In(Learn), game::page, "When does gaming a leaderboard stop paying?";
    About: "#/about", "Methods, limits and credits", In(Learn), about::page, "How does this work, and what can’t it show?";
    Audit: "#/audit", "Audit", Door, data::door, "Can this result be trusted?";
    Rank: "#/rank", "Real leaderboards, or your own", In(Audit), rank::page, "How little does it take to change the winner?";
    Gap: "#/gap", "Two models or two runs, item by item", In(Audit), gap::page, "Is this gap real?";
    Arena: "#/arena", "Ratings from votes, and their biases", In(Audit), arena::page, "How many votes decide first place?";
    Predict: "#/predict", "Cheaper evaluation, and where it fails", In(Audit), predict::page, "Can 50 items stand in for the benchmark?";
    Test: "#/test", "Your questions, put to your models", In(Audit), test::page, "How does my model do on my questions?";
    Data: "#/data", "Your files, and all that this browser keeps", In(Audit), data::page, "Is my first place real?";
    Teach: "#/teach", "Teach", Door, doors::teach, "What do I need for a class?";
    Lessons: "#/lessons", "Ready lessons of 10, 45 and 90 minutes, or your own", In(Teach), lessons::page, "How can I teach with this?";
    Lesson: "#/lesson", "Lesson", Under(Lessons), lesson::page, "A lesson";
    Class: "#/class", "One experiment, with a seed for each student", In(Teach), class::page, "Does the whole class get the same result?";
    Embed: "#/embed", "Any view, in a course page or slides", In(Teach), embed::page, "How do I put this in my own page?";
    Bench: "#/bench", "Try the classroom’s laptops beforehand", In(Teach), bench::page, "How fast does this device train?";
}

impl Page {
    /// The steps of the story.
    pub const STORY: [Self; 6] = [Self::Home, Self::Caught, Self::Beat, Self::Shake, Self::Fix, Self::Real];

    pub fn listed(menu: Menu) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |page| page.menu() == menu)
    }

    pub fn door(self) -> Self {
        match self.menu() {
            Menu::Door => self,
            Menu::In(above) | Menu::Under(above) => above.door(),
        }
    }

    /// The experiments that it runs, its default first.
    pub fn modes(self) -> Vec<Mode> {
        match self {
            Self::Home | Self::Caught | Self::Beat => vec![Mode::Single],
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
        let fragment = goodhart_link::without_punctuation(fragment);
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
        assert_eq!(Route::parse("#/cheat?x=?&seed=2).").query, "x=?&seed=2");
    }
}
