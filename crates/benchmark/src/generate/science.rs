//! OpenBookQA's counterpart. It can be learnt: what happens depends on the material and the test, not on the object.

use rand::RngExt;

use super::{Draft, PERSON, Templates, name, pick};
use crate::random::Random;

/// Each test, with what happens if the material passes it, and if not.
const TESTS: [(&str, [&str; 2]); 4] = [
    ("dropped in water", ["it floats", "it sinks"]),
    ("held near a magnet", ["it is attracted", "it stays put"]),
    ("wired into a circuit", ["the bulb lights", "the bulb stays dark"]),
    ("put over a candle", ["it catches fire", "it only gets hot"]),
];
const MATERIALS: [(&str, [bool; 4]); 14] = [
    ("iron", [false, true, true, false]),
    ("steel", [false, true, true, false]),
    ("nickel", [false, true, true, false]),
    ("cobalt", [false, true, true, false]),
    ("copper", [false, false, true, false]),
    ("silver", [false, false, true, false]),
    ("brass", [false, false, true, false]),
    ("granite", [false, false, false, false]),
    ("marble", [false, false, false, false]),
    ("cork", [true, false, false, true]),
    ("pine", [true, false, false, true]),
    ("balsa", [true, false, false, true]),
    ("cedar", [true, false, false, true]),
    ("willow", [true, false, false, true]),
];
const OBJECTS: [&str; 10] = ["rod", "cube", "ring", "peg", "disc", "bead", "wedge", "button", "key", "spindle"];

const TEMPLATES: Templates = [
    "{name}'s {object} is solid {material}. What happens when it is {test}?",
    "A {object} of {material} is {test} by {name}. Predict the result.",
    "Once it has been {test}, what does {name} observe about a {object} cut from {material}?",
    "In class, {name} watches as some {material}, shaped like a {object}, gets {test}. Then:",
    "Which outcome should {name} expect if the {material} {object} were {test}?",
    "Experiment: {material} {object}, {test}. {name} writes down that:",
    "{name} bets on how one {material} {object} will behave after being {test}. The winning guess?",
    "Made entirely of {material}, this {object} was {test} while {name} looked on. Describe what followed.",
    "Help {name} finish the report: \"When our {material} {object} got {test}, ...\"",
    "Suppose {name} owns a {object}, all {material}, and sees it {test}. What comes next?",
    "The {object} that {name} found turns out to be {material}. Say how it responds to being {test}.",
    "For homework, {name} must explain a {object} in {material} being {test}. State the effect.",
];

pub(super) fn draw(random: &mut Random) -> Draft {
    let ((material, passes), test) = (pick(random, &MATERIALS), random.random_range(0..TESTS.len()));
    let (action, outcomes) = TESTS[test];
    let slots = vec![
        ("{name}", name(random, &PERSON)),
        ("{object}", pick(random, &OBJECTS).into()),
        ("{material}", material.into()),
        ("{test}", action.into()),
    ];
    Draft::new(&TEMPLATES, slots, outcomes[usize::from(!passes[test])]).among(TESTS.iter().flat_map(|test| test.1))
}
