//! The readers on the real files. `cargo xtask test` runs these whenever it has a mirror.

use std::path::Path;

use goodhart_benchmark::{Item, Scenario};
use goodhart_formats::{catalogue, published};

fn contents(scenario: Scenario) -> Vec<Vec<u8>> {
    let mirror = std::env::var_os("GOODHART_MIRROR").expect("GOODHART_MIRROR names a folder");
    let read = |file: &catalogue::File| std::fs::read(Path::new(&mirror).join(file.mirror_path()));
    catalogue::set(scenario).files.iter().map(|file| read(file).expect("the mirror has the file")).collect()
}

/// All items, and those with a rewording.
fn counts(items: &[Item]) -> (usize, usize) {
    (items.len(), items.iter().filter(|item| !item.paraphrases.is_empty()).count())
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_readers_find_the_known_numbers_of_items() {
    for (scenario, expected) in [(Scenario::Mmlu, (301, 229)), (Scenario::Gsm8k, (1319, 1068))] {
        assert_eq!(counts(&published::read_unfiltered(scenario, &contents(scenario)).unwrap()), expected);
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_filtered_sets_are_the_ones_that_links_name() {
    for (scenario, expected, version) in
        [(Scenario::Mmlu, (300, 228), "60bacab64a21"), (Scenario::Gsm8k, (1319, 1068), "583af036cd28")]
    {
        let dataset = published::read(scenario, &contents(scenario)).unwrap();
        assert_eq!((counts(&dataset.items), dataset.version.as_str()), (expected, version));
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn no_prompt_carries_an_answer_marker() {
    for scenario in Scenario::ALL {
        for item in published::read(scenario, &contents(scenario)).unwrap().items {
            assert!(
                item.paraphrases.iter().all(|text| !text.contains("Answer:") && !text.contains("####")),
                "{item:?}"
            );
        }
    }
}
