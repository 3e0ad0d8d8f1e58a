//! GSM8K's counterpart: two-step arithmetic, told as a small story.

use rand::RngExt;

use super::{Draft, WORDINGS, pick};
use crate::random::Random;

const PLACES: [&str; 12] = [
    "school", "museum", "shop", "library", "hotel", "club", "farm", "theatre", "hospital", "market", "workshop", "zoo",
];
const THINGS: [&str; 12] = [
    "pencils",
    "candles",
    "apples",
    "mugs",
    "badges",
    "towels",
    "lamps",
    "posters",
    "notebooks",
    "spoons",
    "baskets",
    "balloons",
];

pub(super) fn draw(random: &mut Random) -> Draft {
    let (a, b, c): (u32, u32, u32) =
        (random.random_range(4..=24), random.random_range(4..=24), random.random_range(2..=15));
    let (templates, numbers, answer) = match random.random_range(0..4_u8) {
        0 => (&BOXES, [a, b, c], a * b - c),
        1 => (&PRICES, [a, b, c], (a + b) * c),
        2 => (&SHELVES, [a * c + b, b, c], a),
        _ => (&DAYS, [a, b, c], a + b * c),
    };
    let mut slots = vec![("{place}", pick(random, &PLACES).to_owned()), ("{things}", pick(random, &THINGS).to_owned())];
    slots.extend(["{a}", "{b}", "{c}"].into_iter().zip(numbers.map(|number| number.to_string())));
    Draft::new(templates, slots, answer.to_string())
}

/// a × b − c
const BOXES: [&str; WORDINGS] = [
    "A {place} buys {a} boxes of {b} {things} each and gives {c} of the {things} away. How many are left?",
    "After donating {c} {things} from {a} cartons that held {b} apiece, how many does the {place} still have?",
    "There are {b} {things} to a pack. The {place} opens {a} packs, then loses {c} {things}. Count what remains.",
    "Find the number of {things} a {place} keeps if it orders {a} sets of {b} and returns {c} single ones.",
    "{c} {things} went missing from a delivery of {a} crates, {b} to a crate. How many reached the {place}?",
    "The {place} had {a} bags, each with {b} {things} inside. With {c} {things} now used up, what is its stock?",
    "Each of the {place}'s {a} drawers holds {b} {things}. Take out {c} altogether. How many stay put?",
    "How many good {things} does a {place} own, if {c} are faulty among its {a} batches of {b}?",
    "{a} trays arrive at the {place}, carrying {b} {things} per tray. Once {c} {things} are handed out, the rest \
     number:",
    "Work out how many {things} the {place} is left with: it began with {a} bundles of {b} and sold {c} {things}.",
    "All but {c} of the {things} at a {place} are new. They fill {a} rows, {b} in every row. How many are new?",
    "Suppose a {place} stacks {things} in {a} piles, {b} high, and {c} {things} fall off. What total is still stacked?",
];

/// (a + b) × c
const PRICES: [&str; WORDINGS] = [
    "A {place} sells {a} {things} in the morning and {b} in the afternoon, at ${c} each. How much does it earn?",
    "At ${c} apiece, what do the {place}'s two orders of {a} and {b} {things} cost together?",
    "The {place} needs {a} large and {b} small {things}. Either kind costs ${c}. Find the bill in dollars.",
    "How many dollars does a {place} pay for {a} {things} today and {b} more tomorrow, if one costs ${c}?",
    "The price of {things} is ${c} each. One visitor to the {place} takes {a} and another takes {b}. What is the \
     total?",
    "Having bought {a} {things}, the {place} adds another {b}. Work out its spending at ${c} per item.",
    "Every one of the {things} is worth ${c}. With {a} upstairs and {b} downstairs, the {place}'s stock is worth:",
    "{a} {things} went on Monday and {b} on Tuesday. If the {place} charged ${c} for each, what were its takings?",
    "Calculate the invoice sent to a {place} for {a} red and {b} green {things}, given a unit price of ${c}.",
    "A supplier asks ${c} per piece. What does the {place} owe for a box of {a} {things} plus a box of {b}?",
    "To replace {a} lost and {b} damaged {things}, at ${c} a time, a {place} must spend how much?",
    "Suppose the {place} raises ${c} from each of its {things}, selling {a} online and {b} in person. Give the sum \
     raised.",
];

/// (a − b) ÷ c
const SHELVES: [&str; WORDINGS] = [
    "A {place} has {a} {things}. It keeps {b} and puts the rest equally on {c} shelves. How many go on each shelf?",
    "Of {a} {things}, {b} are set aside. {c} teams at the {place} split the others evenly. What does one team get?",
    "{c} rooms of a {place} share its {things} equally. There were {a}, but {b} broke first. Find each room's share.",
    "How many {things} fit in each of {c} equal parcels, if the {place} packs all but {b} of its {a}?",
    "After {b} of the {place}'s {a} {things} are sold, the remainder is divided into {c} equal groups. How big is a \
     group?",
    "The {place} deals {a} {things} onto {c} tables, the same on each, and has {b} to spare. Count those on one table.",
    "Take {b} {things} from the {a} at the {place}, then make {c} matching piles. Each pile holds:",
    "With {b} {things} held in reserve out of {a}, what can a {place} give to each of {c} guests, treating all alike?",
    "Work out the {things} per bag when a {place} fills {c} identical bags from a stock of {a} and {b} are left over.",
    "{a} {things} reach the {place}; {b} are sent back. The others last {c} weeks at a steady rate. How many is that \
     a week?",
    "Suppose {c} helpers carry equal loads of a {place}'s {a} {things}, leaving {b} behind. What is one load?",
    "A {place} lines up {things} in {c} equal rows. Starting from {a}, it does not use {b}. Give the length of a row.",
];

/// a + b × c
const DAYS: [&str; WORDINGS] = [
    "A {place} starts with {a} {things} and gets {b} more every day. How many does it have after {c} days?",
    "For {c} weeks, {b} {things} a week are added to the {a} already at the {place}. What is the final count?",
    "{c} donors each bring {b} {things} to a {place} that owns {a}. Find its new total.",
    "How many {things} are at the {place} once {c} deliveries of {b} join its original {a}?",
    "The {place} has {a} loose {things}, as well as {c} sealed packs of {b}. Count them all.",
    "Gaining {b} {things} a month from a base of {a}, a {place} will hold how many in {c} months?",
    "Besides the {a} {things} on show, the {place} stores {b} in each of {c} cupboards. Altogether there are:",
    "Work out a {place}'s stock of {things} if it had {a} and then bought {b} on each of {c} trips.",
    "Every hour, {b} {things} arrive at the {place}. There were {a} at dawn. What is the number {c} hours later?",
    "Add {c} cartons, holding {b} {things} apiece, to the {place}'s existing {a}. What does that make?",
    "Suppose {a} {things} were left at the {place} from last year, and {c} classes contribute {b} each. Give the sum.",
    "After receiving {b} {things} {c} times over, how many has a {place} that began with {a}?",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, stream};

    #[test]
    fn the_answer_follows_from_the_story() {
        let mut random = stream(3, Purpose::Items);
        for draft in (0..200).map(|_| draw(&mut random)) {
            let [a, b, c] = [2, 3, 4].map(|slot| draft.slots[slot].1.parse::<f64>().unwrap());
            let expected = match draft.templates[0] {
                story if story.contains("boxes") => a * b - c,
                story if story.contains("earn") => a * c + b * c,
                story if story.contains("shelves") => (a - b) / c,
                _ => a + b * c,
            };
            assert!(expected > 0.0);
            assert_eq!(draft.answer, expected.to_string());
        }
    }
}
