//! The readers on the real files. `cargo xtask test` runs these whenever it has a mirror.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::OnceLock;

use goodhart_benchmark::paraphrase::paraphrase;
use goodhart_benchmark::{Dataset, Item, Scenario, Task, generate};
use goodhart_datasets::{Published, catalogue, published};
use goodhart_experiments::cost::{self, Lengths};
use goodhart_experiments::tune::examples;
use goodhart_experiments::{Mode, Source, check_items, keys, published_items};

fn contents(set: impl Into<Published>) -> Vec<Vec<u8>> {
    let mirror = std::env::var_os("GOODHART_MIRROR").expect("GOODHART_MIRROR names a folder");
    let read = |file: &catalogue::File| std::fs::read(Path::new(&mirror).join(file.mirror_path()));
    catalogue::set(set).files.iter().map(|file| read(file).expect("the mirror has the file")).collect()
}

fn read(scenario: Scenario) -> &'static Dataset {
    static READ: [OnceLock<Dataset>; Scenario::ALL.len()] = [const { OnceLock::new() }; Scenario::ALL.len()];
    READ[scenario as usize].get_or_init(|| published::read(scenario, &contents(scenario)).expect("the set can be read"))
}

/// All items, and those with a rewording.
fn counts(items: &[Item]) -> (usize, usize) {
    (items.len(), items.iter().filter(|item| !item.paraphrases.is_empty()).count())
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_readers_find_the_known_numbers_of_items() {
    let found =
        Scenario::ALL.map(|scenario| counts(&published::read_unfiltered(scenario, &contents(scenario)).unwrap()));
    let plain = [500, 783, 1352, 1149, 240, 3610, 1252].map(|items| (items, 0));
    assert_eq!(found[..], [&[(301, 229), (1319, 1068)][..], &plain, &[(1742, 1742), (2416, 2416)]].concat());
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_filtered_sets_are_the_ones_that_links_name() {
    let found = Scenario::ALL.map(|scenario| (read(scenario).items.len(), &*read(scenario).version));
    let expected = [
        (300, "60bacab64a21"),
        (1319, "583af036cd28"),
        (498, "f44af34ce5a3"),
        (675, "1097a1592414"),
        (907, "5cc2c78b6575"),
        (1094, "d7062f38f6e8"),
        (239, "4f33d18ca24f"),
        (3599, "99484448bbe4"),
        (1251, "cca6ae0e2044"),
        (1740, "57d5deeef3d0"),
        (2401, "1da4c06dde93"),
    ];
    assert_eq!(found, expected);
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn at_most_a_tenth_of_a_set_is_too_long_and_a_shortened_passage_keeps_its_answer() {
    for scenario in Scenario::ALL {
        let Dataset { items, census, .. } = read(scenario);
        assert!(10 * census.too_long <= census.kept + census.too_long, "{scenario:?} {census:?}");
        assert!(
            items.iter().all(|item| item.passage.is_empty() || item.passage.contains(&item.answer)),
            "{scenario:?}"
        );
        assert!(
            items.iter().all(|item| item.choices.is_empty() || item.choices.contains(&item.answer)),
            "{scenario:?}"
        );
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_cost_estimate_knows_the_lengths_of_every_set() {
    for scenario in Scenario::ALL {
        let generated = generate::dataset(scenario, 500, 1);
        for (source, items) in [(Source::Published, &read(scenario).items), (Source::Builtin, &generated.items)] {
            let measure = |length: fn(&Item) -> usize| {
                [items.iter().map(length).sum::<usize>() / items.len(), items.iter().map(length).max().unwrap()]
                    .map(|it| it as u16)
            };
            let [mean_prompt, longest_prompt] = measure(|item| item.put(&item.question, 0).text.len());
            let [mean_answer, longest_answer] = measure(|item| item.answer.len());
            assert_eq!(
                cost::lengths(scenario, source),
                Lengths { mean_prompt, longest_prompt, mean_answer, longest_answer }
            );
        }
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_paraphraser_keeps_every_number_name_and_negation_of_real_items() {
    let kept = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| {
            word.contains(char::is_numeric)
                || word.chars().skip(1).any(char::is_uppercase)
                || ["not", "no", "never", "t"].contains(word)
        });
        let mut words: Vec<_> = words.map(str::to_owned).collect();
        words.sort();
        words
    };
    for scenario in Scenario::ALL.into_iter().filter(|scenario| scenario.is_english()) {
        for (seed, item) in (0..).zip(read(scenario).items.iter().step_by(8)) {
            let Some(reworded) = paraphrase(&item.question, 100, seed) else { continue };
            assert_eq!(kept(&reworded), kept(&item.question), "{reworded}");
            let pairs = item.question.split(' ').zip(item.question.split(' ').skip(1));
            let mut names = pairs
                .filter(|(before, word)| before.ends_with(char::is_alphabetic) && word.starts_with(char::is_uppercase));
            assert!(names.all(|(_, name)| reworded.contains(name.trim_end_matches(['.', ',', '?']))), "{reworded}");
        }
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn no_prompt_carries_an_answer_marker() {
    for scenario in Scenario::ALL {
        for item in &read(scenario).items {
            assert!(
                item.paraphrases.iter().all(|text| !text.contains("Answer:") && !text.contains("####")),
                "{item:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn each_task_has_its_known_items_and_labels() {
    let found = Task::ALL.map(|task| {
        let Dataset { items, version, .. } = published::read_task(task, &contents(task)).unwrap();
        assert!(items.len() >= examples::TESTING.end, "{task:?} {}", items.len());
        (items.len(), items.iter().map(|item| &item.answer).collect::<BTreeSet<_>>().len(), version)
    });
    let expected = [
        (2976, 2, "56284794ef38"),
        (4201, 20, "5c73f71c9aab"),
        (4497, 10, "c90c1b0d4123"),
        (3605, 4, "1beb7bbbe825"),
        (1499, 2, "602c491d2855"),
    ];
    assert_eq!(found, expected.map(|(items, labels, version)| (items, labels, version.to_owned())));
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn too_many_items_are_refused_at_the_number_that_a_set_has() {
    for scenario in Scenario::ALL {
        let (all, reworded) = counts(&read(scenario).items);
        assert_eq!(
            published_items(scenario),
            Some([all, if reworded > 0 { reworded } else { all }].map(|it| it as u32))
        );
    }
    let refusal = |items| check_items(&Mode::Single.defaults().with(keys::ITEMS, items)).map(|it| it.0.to_string());
    assert_eq!(refusal(228), None);
    assert!(refusal(229).unwrap().starts_with("How many leak: the setting “items” must be at most 228, since MMLU"));
}
