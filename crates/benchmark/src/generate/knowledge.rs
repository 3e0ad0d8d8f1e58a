//! MMLU's counterpart: exam questions about invented things, whose answers can only be memorised.

use super::{Draft, WORDINGS, name, pick};
use crate::random::Random;

struct Subject {
    /// What makes a name sound like this subject's.
    endings: [&'static str; 4],
    templates: [&'static str; WORDINGS],
    answers: [&'static str; 12],
}

pub(super) fn draw(random: &mut Random) -> Draft {
    let subject = pick(random, &SUBJECTS);
    let slots = vec![("{name}", name(random, &subject.endings))];
    Draft::new(&subject.templates, slots, pick(random, &subject.answers)).among(subject.answers)
}

const SUBJECTS: [&Subject; 5] = [&CHEMISTRY, &ECONOMICS, &HISTORY, &BIOLOGY, &ASTRONOMY];

const CHEMISTRY: Subject = Subject {
    endings: ["ite", "ium", "ide", "ane"],
    templates: [
        "What happens when {name} is heated?",
        "A chemist warms a sample of {name}. What is observed?",
        "Describe the effect of high temperature on {name}.",
        "{name} is held over a flame. The result is that:",
        "How does the compound {name} respond to heat?",
        "In a furnace, what becomes of {name}?",
        "State the change seen in {name} as it gets hot.",
        "Which reaction follows the heating of {name}?",
        "If you left {name} on a hotplate, what would you notice?",
        "Raising the temperature of {name} has what outcome?",
        "Predict the behaviour of {name} above a lit burner.",
        "Under strong heat, {name} does what?",
    ],
    answers: [
        "it turns deep blue",
        "it gives off oxygen",
        "it melts into a clear oil",
        "it glows faintly green",
        "it crumbles to powder",
        "it becomes magnetic",
        "it swells to twice its size",
        "it smells of almonds",
        "it burns without smoke",
        "it hardens like glass",
        "it loses its colour",
        "it crackles and splits",
    ],
};

const ECONOMICS: Subject = Subject {
    endings: ["ia", "ora", "estan", "avia"],
    templates: [
        "What is the main export of {name}?",
        "{name} earns most of its foreign income from:",
        "Which product does {name} sell abroad more than any other?",
        "Name the leading good shipped out of {name}.",
        "Overseas buyers chiefly come to {name} for what?",
        "The outbound trade of {name} is dominated by:",
        "Cargo leaving the ports of {name} mostly consists of what?",
        "Identify the commodity that tops the export figures of {name}.",
        "An economist lists what {name} sells to other countries. What comes first?",
        "For which exported good is {name} best known?",
        "What does the rest of the world mainly buy from {name}?",
        "Ranked by value, the largest of {name}'s exports is:",
    ],
    answers: [
        "copper wire",
        "dried figs",
        "woollen cloth",
        "rock salt",
        "smoked fish",
        "bicycle parts",
        "olive oil",
        "cut timber",
        "optical lenses",
        "black tea",
        "natural rubber",
        "roof slate",
    ],
};

const HISTORY: Subject = Subject {
    endings: ["ford", "burg", "onne", "ark"],
    templates: [
        "Which dispute did the Treaty of {name} settle?",
        "The treaty signed at {name} ended a quarrel over:",
        "Diplomats met in {name} and signed a treaty. What had they been arguing about?",
        "Name the matter resolved by the {name} treaty.",
        "What disagreement was put to rest by the accord of {name}?",
        "Before the peace made at {name}, the two sides had clashed over what?",
        "Historians credit the {name} agreement with solving which problem?",
        "State the subject of the settlement reached at {name}.",
        "At {name}, a pact finally decided the question of:",
        "Over what issue were terms agreed in {name}?",
        "The signatories at {name} stopped fighting about:",
        "Why was the treaty of {name} needed? Give the point at issue.",
    ],
    answers: [
        "fishing rights",
        "a mountain border",
        "tolls on a river",
        "the royal succession",
        "unpaid war debts",
        "control of a harbour",
        "the grain tariff",
        "a chain of islands",
        "the return of prisoners",
        "access to a silver mine",
        "winter grazing land",
        "a common coinage",
    ],
};

const BIOLOGY: Subject = Subject {
    endings: ["us", "odon", "ella", "opus"],
    templates: [
        "What does the {name} feed on?",
        "The diet of the {name} consists mainly of:",
        "A zoologist watches a wild {name} eat. What is it most likely eating?",
        "Name the staple food of the {name}.",
        "To keep a {name} healthy, what should a zoo give it at mealtimes?",
        "Where does the {name} get most of its nourishment?",
        "When hungry, the {name} goes looking for:",
        "Which food source does the {name} depend on?",
        "The stomach of a {name} usually contains what?",
        "Identify what the animal called {name} lives on.",
        "In the food web, the {name} is a consumer of:",
        "A foraging {name} hopes to find what?",
    ],
    answers: [
        "beetle larvae",
        "fallen fruit",
        "river snails",
        "tree sap",
        "grass seeds",
        "small crabs",
        "lichen and moss",
        "birds' eggs",
        "flower nectar",
        "young bamboo",
        "moths and flies",
        "pond algae",
    ],
};

const ASTRONOMY: Subject = Subject {
    endings: ["is", "ion", "ea", "ax"],
    templates: [
        "What covers the surface of the moon {name}?",
        "A probe lands on {name}. What does it touch down on?",
        "The terrain of {name} is mostly:",
        "Describe the ground on the satellite {name}.",
        "Seen from orbit, {name} is blanketed in what?",
        "Which material makes up the outermost layer of {name}?",
        "An astronaut walking across {name} would be treading on:",
        "Telescopes show that {name} is coated with what?",
        "Name the stuff that lies all over {name}.",
        "If you scooped a sample from the top of {name}, what would you hold?",
        "The landscape of {name} is formed from:",
        "Of what is the crust of {name} composed?",
    ],
    answers: [
        "frozen methane",
        "black basalt",
        "yellow sulphur",
        "fine red dust",
        "cracked water ice",
        "salt flats",
        "volcanic glass",
        "ammonia snow",
        "iron gravel",
        "dunes of soot",
        "dried clay",
        "pools of tar",
    ],
};
