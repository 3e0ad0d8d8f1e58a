//! Classification tasks for a model that knows some English: which kind of word does a short list mostly hold?

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::VERSION;
use crate::random::{Purpose, stream};
use crate::{Census, Dataset, Item, Task};

/// For each task, its kinds of word. The first word of a kind is its label. They are model-written.
const KINDS: [&[&str]; 5] = [
    &[
        "good superb lovely splendid charming brilliant delightful elegant flawless generous graceful \
         marvelous pleasant reliable sturdy wonderful",
        "bad awful dreadful clumsy broken filthy useless horrible tedious faulty nasty rotten shabby dull \
         miserable ugly",
        "plain average ordinary standard typical usual moderate regular common normal routine medium basic \
         neutral modest adequate",
    ],
    &[
        "food bread cheese soup rice butter honey pasta salad bacon cake noodles pepper sausage yogurt onion",
        "clothing shirt jacket scarf boots gloves trousers sweater skirt socks coat dress blouse hat belt robe",
        "tool hammer drill wrench saw shovel axe ladder screw knife rake clamp blade nail crane pump",
        "furniture sofa table chair desk shelf cabinet bench stool couch mattress dresser carpet lamp \
         curtain cradle",
    ],
    &[
        "sport tennis referee stadium goal cricket sprint coach league hockey medal tackle tournament racket \
         inning boxing",
        "music violin chorus melody drummer opera guitar rhythm album piano symphony lyrics trumpet concert \
         jazz ballad",
        "law judge verdict lawsuit jury statute appeal attorney witness contract trial warrant plaintiff \
         testimony prison clause",
        "weather storm rainfall breeze frost thunder drought humid forecast fog blizzard sunshine cloud hail \
         monsoon lightning",
        "money bank loan interest profit wages budget pension invoice currency debt mortgage tax savings \
         dividend credit",
    ],
    &[
        "joy happy cheerful delighted glad thrilled merry pleased smiling laughter bliss grateful proud \
         amused content celebrate",
        "anger furious rage annoyed hostile bitter irritated outraged shouting resentment temper fuming mad \
         hatred fury snarl",
        "fear afraid terrified panic anxious nervous dread scared horror trembling alarmed worried \
         frightened uneasy terror timid",
        "sadness grief sorrow lonely tears gloomy mourning despair weeping misery regret heartbroken unhappy \
         sobbing melancholy loss",
    ],
    &[
        "bird eagle sparrow owl swan pigeon falcon parrot crow goose robin heron hawk raven duck dove",
        "fish salmon trout shark cod tuna herring eel carp pike bass perch whale dolphin shrimp crab",
        "mammal horse wolf rabbit tiger deer goat fox bear lion sheep monkey camel otter elephant squirrel",
        "insect beetle moth wasp ant butterfly spider bee mosquito cricket larvae worm flea fly snail bug",
    ],
];
const FILLERS: &str = "today perhaps again another quite there first later nearby small several early almost old both \
    still often around second whole next north simply twice";

/// `count` different lists, each with two words of its own kind, one of another, and two of none.
pub fn classified(task: Task, count: usize, seed: u32) -> Dataset {
    let kinds: Vec<Vec<_>> = KINDS[task as usize].iter().map(|kind| kind.split(' ').collect()).collect();
    let (fillers, mut random): (Vec<_>, _) = (FILLERS.split(' ').collect(), stream(seed, Purpose::Items));
    let (mut taken, mut items) = (HashSet::new(), Vec::new());
    while items.len() < count {
        let own = random.random_range(0..kinds.len());
        let other = (own + random.random_range(1..kinds.len())) % kinds.len();
        let mut words = Vec::new();
        for (from, count) in [(&kinds[own], 2), (&kinds[other], 1), (&fillers, 2)] {
            words.extend(from.sample(&mut random, count).copied());
        }
        words.sort_unstable();
        if taken.insert(words.clone()) {
            words.shuffle(&mut random);
            items.push(Item::new(&words.join(", "), &[], kinds[own][0]));
        }
    }
    Dataset {
        items,
        version: format!("generator {VERSION}"),
        census: Census { kept: count as u32, ..Census::default() },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_labelled_by_the_kind_that_it_has_most_of() {
        for task in Task::ALL {
            for item in classified(task, 100, 1).items {
                let held = |kind: &&str| {
                    item.question.split(", ").filter(|word| kind.split(' ').any(|it| it == *word)).count()
                };
                let commonest = KINDS[task as usize].iter().find(|kind| held(kind) == 2).unwrap();
                assert!(commonest.starts_with(&item.answer), "{item:?}");
            }
        }
    }
}
