//! The prompts of a test: a sample of the items, each as it stands, reworded, and with its choices reordered.

use std::collections::HashMap;

use goodhart_benchmark::filter::key;
use goodhart_benchmark::paraphrase::{paraphrase, paraphrase_v1};
use goodhart_benchmark::random::{Purpose, stream};
use goodhart_endpoint::{Ending, Reply};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::setup::{MOST_ITEMS, Model, Origin, Setup};
use crate::{Entry, Grading, Suite, digest, letter};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Form {
    Original,
    Paraphrased,
    Reordered,
}

impl Form {
    pub const ALL: [Self; 3] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();

    pub const fn name(self) -> &'static str {
        ["Original", "Paraphrased", "Reordered"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt {
    pub text: String,
    digest: String,
}

impl Prompt {
    fn new(text: String) -> Self {
        Self { digest: digest(&[&text]), text }
    }

    /// What an answer to it is filed under, given its run's key.
    pub fn key(&self, model: &str) -> String {
        format!("{model}/{}", self.digest)
    }
}

/// Every answer at hand, by [`Prompt::key`].
#[derive(Debug, Clone, Default)]
pub struct Answers {
    pub replies: HashMap<String, Reply>,
    /// Why others failed. These are not saved, so the next run asks them again.
    pub failures: HashMap<String, String>,
}

impl Answers {
    /// One that was cut off no longer counts once it may be longer.
    pub fn get(&self, key: &str, most_tokens: u32) -> Option<&Reply> {
        self.replies.get(key).filter(|reply| reply.ending != Ending::CutOff || reply.limit >= most_tokens)
    }
}

/// One item of the sample.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// Its own, or else its number in the benchmark.
    pub id: String,
    pub is_open: bool,
    /// For each [`Form`] that it has, the item as it is put, and its prompt.
    pub forms: [Option<(Entry, Prompt)>; 3],
    /// The paraphrase on offer, even if it was left out: its origin, and what an edit to it is filed under.
    pub offer: Option<(Origin, String)>,
    /// What a model is asked so as to write one.
    pub rewording: Prompt,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PromptSet {
    pub lines: Vec<Line>,
    /// A digest of all the prompts.
    pub id: String,
}

impl PromptSet {
    /// A larger sample only adds to a smaller one.
    ///
    /// Prompts that were run or edited in the paraphraser's first wordings keep them, or their answers would be lost.
    pub fn new(suite: &Suite, setup: &Setup, answers: &Answers) -> Self {
        let today = Self::reworded_by(paraphrase, suite, setup, answers);
        let has_run = |set: &Self| setup.runs.keys().any(|name| name.ends_with(&set.id));
        if has_run(&today) || (setup.runs.is_empty() && setup.edits.is_empty() && setup.is_current()) {
            return today;
        }
        let first = Self::reworded_by(paraphrase_v1, suite, setup, answers);
        let edits =
            |set: &Self| set.lines.iter().filter(|line| matches!(line.offer, Some((Origin::Edited, _)))).count();
        if has_run(&first) || !setup.is_current() || edits(&first) > edits(&today) { first } else { today }
    }

    fn reworded_by(
        paraphrase: fn(&str, u32, u32) -> Option<String>,
        suite: &Suite,
        setup: &Setup,
        answers: &Answers,
    ) -> Self {
        let settings = setup.settings;
        let mut places: Vec<_> = (0..suite.items.len()).collect();
        places.shuffle(&mut stream(settings.seed, Purpose::Split));
        places.truncate(settings.items.min(MOST_ITEMS) as usize);
        places.sort_unstable();
        let writer = setup.writer().map(Model::key).unwrap_or_default();
        let line = |place: usize| {
            let (entry, is_open) = (&suite.items[place], suite.is_open(&suite.items[place]));
            // By the question and not its place, so that adding an item changes no other's prompts.
            let seed = entry
                .question
                .bytes()
                .fold(settings.seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
            let rewording = Prompt::new(format!("{REWORD}\n\n{}", entry.question));
            let from_file = || Some((Origin::File, entry.paraphrases.first()?.clone()));
            let by_rules = || Some((Origin::Rules, paraphrase(&entry.question, 100, seed)?));
            let written = answers.replies.get(&rewording.key(&writer)).filter(|reply| reply.ending == Ending::Complete);
            let offered = match settings.paraphrases {
                _ if is_open => None,
                Origin::Best => from_file().or_else(by_rules),
                Origin::File => from_file(),
                Origin::Rules => by_rules(),
                Origin::Model => written.map(|it| (Origin::Model, crate::spoken(&it.text))),
                Origin::Edited | Origin::None => None,
            };
            let offered = offered.map(|(origin, text)| {
                let filed = digest(&[&entry.question, &text]);
                setup
                    .edits
                    .get(&filed)
                    .map_or(((origin, filed.clone()), text), |edit| ((Origin::Edited, filed), edit.clone()))
            });
            let (offer, wording) = offered.unzip();
            let is_new = |text: &String| !text.is_empty() && key(text) != key(&entry.question);
            let reworded = wording.filter(is_new).map(|question| Entry { question, ..entry.clone() });
            let moved =
                (settings.reorder && !is_open && suite.metric.letters(entry)).then(|| reordered(entry, seed)).flatten();
            let put = |entry: Entry| {
                let prompt = prompt(&entry, if is_open { Grading::Open } else { suite.metric });
                (entry, Prompt::new(prompt))
            };
            let id = if entry.id.is_empty() { (place + 1).to_string() } else { entry.id.clone() };
            Line {
                id,
                is_open,
                forms: [Some(entry.clone()), reworded, moved].map(|form| form.map(put)),
                offer,
                rewording,
            }
        };
        let mut set = Self { lines: places.into_iter().map(line).collect(), id: String::new() };
        set.id = digest(&Vec::from_iter(set.prompts().map(|prompt| prompt.digest.as_str())));
        set
    }

    pub fn prompts(&self) -> impl Iterator<Item = &Prompt> + Clone {
        self.lines.iter().flat_map(|line| line.forms.iter().flatten().map(|form| &form.1))
    }
}

const REWORD: &str = "Rewrite this question in other words. Keep its meaning, names and numbers. Do not answer it, and \
    reply with only the new question.";

/// Saved answers are filed by their prompts, so a change here makes everyone pay for them again.
fn prompt(entry: &Entry, grading: Grading) -> String {
    let lettered = grading.letters(entry);
    let choice = |(place, choice): (usize, &String)| {
        if lettered { format!("{}. {choice}", letter(place)) } else { format!("- {choice}") }
    };
    let choices = entry.choices.iter().enumerate().map(choice).collect::<Vec<_>>().join("\n");
    let instruction = match grading {
        _ if lettered => "Reply with only the letter of the right choice.",
        Grading::Number if entry.answers.iter().any(|key| grading.number(key).is_some()) => {
            "End your reply with the number that answers it."
        }
        Grading::Open => "",
        _ => "Reply with only the answer.",
    };
    [&entry.passage, &entry.question, &choices, instruction]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Every choice moves, so that a remembered letter is never right. Nothing if a choice speaks of the others.
fn reordered(entry: &Entry, seed: u32) -> Option<Entry> {
    let refers = |choice: &String| {
        let is_letters =
            choice.split([' ', ',', '(', ')']).filter(|word| word.len() == 1 && ("A"..="E").contains(word)).count() > 1;
        is_letters
            || ["the above", "of these", "both a ", "neither a "].iter().any(|it| choice.to_lowercase().contains(it))
    };
    let (mut moved, mut random) = (entry.clone(), stream(seed, Purpose::Reorder));
    // Sattolo's shuffle.
    for last in (1..moved.choices.len()).rev() {
        moved.choices.swap(last, random.random_range(0..last));
    }
    (moved != *entry && !entry.choices.iter().any(refers)).then_some(moved)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prompts(change: impl Fn(&mut Setup), answers: &Answers) -> PromptSet {
        let mut setup = Setup::default();
        change(&mut setup);
        PromptSet::new(&Suite::example(), &setup, answers)
    }

    #[test]
    fn a_prompt_and_its_key_never_change() {
        let prompts = prompts(|_| {}, &Answers::default());
        let prompt = prompts.prompts().nth(3).unwrap();
        assert_eq!(
            prompt.text,
            "What is the capital of Australia?\n\nA. Sydney\nB. Melbourne\nC. Canberra\nD. Perth\n\nReply with only the letter of the right choice."
        );
        assert_eq!(prompt.key(&Model::new("a", "b").key()), "59b271ae1bbcb1d31d419298/d8bdeee67b7a1a5ea93457f9");
        assert_eq!(prompts.prompts().count(), 36);
    }

    #[test]
    fn every_choice_moves_and_a_larger_sample_keeps_the_smaller() {
        let [few, more] = [4, 9].map(|items| prompts(|setup| setup.settings.items = items, &Answers::default()).lines);
        assert!(few.len() == 4 && few.iter().all(|line| more.contains(line)));
        for [original, _, moved] in more.into_iter().map(|line| line.forms.map(|form| form.unwrap().0.choices)) {
            assert!(original.iter().zip(&moved).all(|(a, b)| a != b && moved.contains(a)));
        }
        let fixed = |choices| reordered(&Entry::typed(["q", choices, "x", ""]).unwrap(), 1).is_none();
        assert_eq!(["x\nAll of the above", "x\nA and B", "x\nA cat"].map(fixed), [true, true, false]);
    }

    #[test]
    fn a_paraphrase_is_labelled_by_origin_and_can_be_changed_or_left_out() {
        let (model, mut answers) = (Model::new("", "m"), Answers::default());
        let first = |edit: Option<(&String, &str)>, answers: &Answers| {
            let change = |setup: &mut Setup| {
                (setup.models, setup.settings.paraphrases) = (vec![model.clone()], Origin::Model);
                setup.edits.extend(edit.map(|(filed, text)| (filed.clone(), text.into())));
            };
            prompts(change, answers).lines.remove(0)
        };
        let line = first(None, &answers);
        assert!(line.offer.is_none() && !line.rewording.text.contains("Carbon"));
        let reply = Reply { text: " Why? ".into(), ending: Ending::Complete, tokens: None, limit: 9 };
        answers.replies.insert(line.rewording.key(&model.key()), reply);
        let told = |line: Line| (line.offer.unwrap().0, line.forms[1].as_ref().map(|form| form.0.question.clone()));
        let filed = first(None, &answers).offer.unwrap().1;
        assert_eq!(told(first(None, &answers)), (Origin::Model, Some("Why?".into())));
        assert_eq!(told(first(Some((&filed, "How?")), &answers)), (Origin::Edited, Some("How?".into())));
        assert_eq!(told(first(Some((&filed, "")), &answers)), (Origin::Edited, None));
    }
}
