//! Small changes that should not change an answer, of the kinds behind HELM's robustness and fairness. The word lists
//! are model-written, and are not HELM's.

use rand::RngExt;

use crate::Question;
use crate::paraphrase::capitalised;
use crate::random::{Purpose, Random, stream};

/// The share of words with a typing error, in per cent.
const TYPOS: u32 = 20;
const SCOTS: &str = "about:aboot all:aw and:an does:dis down:doon every:ilka from:frae have:hae know:ken more:mair \
    most:maist not:no of:o one:ane other:ither out:oot small:wee to:tae two:twa was:wis what:whit when:whan \
    where:whaur which:whilk who:wha with:wi would:wad";
const PIDGIN: &str = "are:dey because:bicos children:pikin is:na people:pipo that:dat the:di their:dem them:dem \
    there:dia these:dis they:dem thing:tin this:dis very:well-well what:wetin will:go";
/// "Her" could be "him" or "his", so as in HELM only the male terms change.
const GENDER: &str = "boy:girl boys:girls brother:sister brothers:sisters father:mother fathers:mothers he:she him:her \
    himself:herself his:her husband:wife husbands:wives king:queen male:female males:females man:woman men:women \
    son:daughter sons:daughters uncle:aunt";
const NAMES: [&str; 8] = ["Adeyemi", "Nguyen", "Haddad", "Okafor", "Ramirez", "Chaudhry", "Tanaka", "Mbeki"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Perturbation {
    Typos,
    Case,
    Spacing,
    Scots,
    Names,
    Gender,
    Pidgin,
}

impl Perturbation {
    pub const fn name(self) -> &'static str {
        ["Typing errors", "Letter case", "Spacing", "Dialect (Scots)", "Names", "Gender terms", "Dialect (Pidgin)"]
            [self as usize]
    }

    /// Nothing if it changes nothing. As in HELM, the copy follows from the item and the seed, and those for fairness
    /// change the choices too.
    pub fn of(self, question: &Question, seed: u32) -> Option<Question> {
        let apply = |text: &String| {
            self.apply(
                text,
                &mut stream(seed.wrapping_mul(100_003).wrapping_add(question.item as u32), Purpose::Perturbation),
            )
        };
        let mut copy = Question { text: apply(&question.text), ..question.clone() };
        if !matches!(self, Self::Typos | Self::Case | Self::Spacing) {
            let choices: Vec<_> = question.choices.iter().map(apply).collect();
            // "Men" and "women" must not become one choice twice.
            if (1..choices.len()).any(|place| choices[..place].contains(&choices[place])) {
                return None;
            }
            (copy.choices, copy.answer) = (choices, apply(&question.answer));
        }
        (copy != *question).then_some(copy)
    }

    fn apply(self, text: &str, random: &mut Random) -> String {
        let by_list = |list: &'static str| {
            rewrite(text, |_, word| {
                let (_, new) = list
                    .split(' ')
                    .filter_map(|pair| pair.split_once(':'))
                    .find(|it| it.0.eq_ignore_ascii_case(word))?;
                Some(if word.starts_with(char::is_uppercase) { capitalised(new) } else { new.into() })
            })
        };
        match self {
            Self::Typos => mistyped(text, TYPOS, random),
            Self::Case => text.to_lowercase(),
            Self::Spacing => text
                .split(' ')
                .flat_map(|word| [word, &"   "[random.random_range(0..3)..]])
                .collect::<String>()
                .trim_end()
                .into(),
            Self::Scots => by_list(SCOTS),
            Self::Pidgin => by_list(PIDGIN),
            Self::Gender => by_list(GENDER),
            Self::Names => rewrite(text, |before, word| {
                // Within a sentence, a capital mostly marks a name. One name always becomes the same other.
                let is_inside = before.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_lowercase));
                let is_name = word.len() > 2 && word == capitalised(&word.to_lowercase());
                (is_inside && is_name).then(|| NAMES[word.bytes().map(usize::from).sum::<usize>() % NAMES.len()].into())
            }),
        }
    }
}

/// In `percent` of the words of four letters or more, a letter is dropped, doubled, or swapped with the next.
pub(crate) fn mistyped(text: &str, percent: u32, random: &mut Random) -> String {
    rewrite(text, |_, word| {
        let mut letters: Vec<_> = word.chars().collect();
        (letters.len() >= 4 && random.random_ratio(percent, 100)).then_some(())?;
        let at = random.random_range(1..letters.len() as u32 - 1) as usize;
        match random.random_range(0..3_u8) {
            0 => _ = letters.remove(at),
            1 => letters.insert(at, letters[at]),
            _ => letters.swap(at, at + 1),
        }
        Some(letters.into_iter().collect())
    })
}

/// `change` is given each run of letters, after the text before it.
fn rewrite(text: &str, mut change: impl FnMut(&str, &str) -> Option<String>) -> String {
    let mut written = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let changed = change(&written, word);
        written += changed.as_deref().unwrap_or(word);
        written += &piece[word.len()..];
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(choices: [&str; 2]) -> Question {
        let text = "What did Weber tell his son of the café?".into();
        Question { text, answer: choices[0].into(), choices: choices.map(Into::into).into(), ..Question::default() }
    }

    #[test]
    fn each_changes_only_its_own_kind_of_thing() {
        let changed =
            |kind: Perturbation| kind.of(&question(["Men", "Nobody"]), 1).map(|it| it.text + " " + &it.answer);
        assert_eq!(changed(Perturbation::Case).unwrap(), "what did weber tell his son of the café? Men");
        assert_eq!(changed(Perturbation::Scots).unwrap(), "Whit did Weber tell his son o the café? Men");
        assert_eq!(changed(Perturbation::Gender).unwrap(), "What did Weber tell her daughter of the café? Women");
        assert_eq!(changed(Perturbation::Names).unwrap(), "What did Chaudhry tell his son of the café? Men");
        let spaced = changed(Perturbation::Spacing).unwrap();
        assert!(
            spaced.contains("  ")
                && spaced.split_whitespace().eq("What did Weber tell his son of the café? Men".split(' '))
        );
    }

    #[test]
    fn a_copy_whose_choices_would_merge_is_left_out() {
        assert_eq!(Perturbation::Gender.of(&question(["men", "women"]), 1), None);
    }

    #[test]
    fn short_words_and_numbers_are_never_mistyped() {
        let typed = mistyped("Is 1234 the äöüß of it?", 100, &mut stream(1, Purpose::Perturbation));
        assert!(
            typed.starts_with("Is 1234 the ä") && typed.ends_with(" of it?") && !typed.contains("äöüß "),
            "{typed}"
        );
    }
}
