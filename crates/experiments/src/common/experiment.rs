//! What an experiment must say of itself, and the list through which the site reaches each.

use goodhart_link::Key;

use super::measure::{self, Measure};
use super::paper::{self, Paper};
use crate::{Mode, Plan, Report, Settings, View, keys};

/// The page on which an experiment has all its controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Cheat,
    Probe,
    Tune,
}

/// An experiment's own settings, and all that follows from them.
pub trait Experiment {
    /// Its `mode` in links.
    const ID: &str;
    const GROUP: Group;
    const NAME: &str;
    /// What it does, for a page that has no result yet.
    const SUMMARY: &str;
    /// Its keys, with their defaults. Class codes hash them in this order.
    const KEYS: &[Key];
    const PAPER: Paper = paper::NONE;
    /// The figures that a class code keeps.
    const MEASURES: [Measure; 4] = measure::THREE_SPLITS;

    fn read(settings: &Settings) -> Self;

    /// Each model to train. A stored result lists its figures in this order, so to change it, add an experiment.
    fn plans(&self) -> Vec<Plan>;
}

/// An experiment whose models are trained side by side, each evaluated once.
pub trait Study: Experiment {
    /// How it is computed, as HTML.
    const METHOD: &str;

    /// The built-in board that its report wants.
    fn board(&self) -> Option<&'static str> {
        None
    }

    /// It is asked at every stage, also before any model is done.
    fn report(&self, view: View) -> Report;
}

/// Makes `Mode`, with a variant for each experiment. Each part of an experiment has a function of its own, and there is
/// no trait object, so that the first view and the workers link only the parts that they use.
macro_rules! list {
    (runs: $($run_module:ident::$run:ident),*; studies: $($module:ident::$study:ident,)*) => {
        common::experiment::list!(all: $($run_module::$run,)* $($module::$study,)*);

        impl Mode {
            pub const fn is_study(self) -> bool {
                matches!(self, $(Self::$study)|*)
            }

            /// Only a study has one.
            pub const fn method(self) -> Option<&'static str> {
                match self { $(Self::$study => Some($module::$study::METHOD),)* _ => None }
            }

            }

        impl Settings {
            /// The built-in board that a study is set against.
            pub fn board(&self) -> Option<&'static str> {
                match self.mode { $(Mode::$study => $module::$study::read(self).board(),)* _ => None }
            }
        }

        fn report(view: View) -> Option<Report> {
            let settings = &view.study.settings;
            match settings.mode { $(Mode::$study => Some($module::$study::read(settings).report(view)),)* _ => None }
        }
    };
    (all: $($module:ident::$name:ident,)*) => {
        /// Which experiment.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
        pub enum Mode { $($name),* }

        impl Mode {
            pub const fn id(self) -> &'static str { [$($module::$name::ID),*][self as usize] }
            pub const fn group(self) -> Group { [$($module::$name::GROUP),*][self as usize] }
            pub const fn name(self) -> &'static str { [$($module::$name::NAME),*][self as usize] }
            pub const fn summary(self) -> &'static str { [$($module::$name::SUMMARY),*][self as usize] }
            pub const fn keys(self) -> &'static [goodhart_link::Key] { [$($module::$name::KEYS),*][self as usize] }
            pub const fn paper(self) -> common::paper::Paper { [$($module::$name::PAPER),*][self as usize] }
            pub const fn measures(self) -> [common::measure::Measure; 4] {
                match self { $(Self::$name => $module::$name::MEASURES),* }
            }
        }

        impl Settings {
            /// Each model that the experiment trains.
            pub fn plans(&self) -> Vec<Plan> {
                match self.mode { $(Mode::$name => $module::$name::read(self).plans()),* }
            }
        }
    };
}
pub(crate) use list;

impl Mode {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|mode| mode.id().eq_ignore_ascii_case(id))
    }

    pub fn takes(self, key: Key) -> bool {
        self.keys().contains(&key)
    }

    /// Whether it uses all of HELM Lite's scenarios rather than one.
    pub fn is_grid(self) -> bool {
        self.takes(keys::ITEMS) && !self.takes(keys::SCENARIO) && self != Self::OtherScores
    }

    /// Whether its cheater starts from a checkpoint.
    pub fn is_pretrained(self) -> bool {
        self.takes(keys::BASE)
    }
}

impl Group {
    /// Its experiments, the default first.
    pub fn modes(self) -> Vec<Mode> {
        Mode::all().filter(|mode| mode.group() == self).collect()
    }
}
