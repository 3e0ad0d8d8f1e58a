//! Questions on a short text that holds the answer: a story (NarrativeQA) or an article (open-book NaturalQuestions).

use rand::RngExt;

use super::{Draft, PERSON, TOWN, Templates, name, pick};
use crate::random::Random;

const TREASURES: [&str; 10] = ["key", "map", "ring", "letter", "coin", "flute", "compass", "medal", "locket", "diary"];
const PLACES: [&str; 12] = [
    "under the stairs",
    "behind the clock",
    "inside a boot",
    "beneath an oak",
    "in the hayloft",
    "up the chimney",
    "among the reeds",
    "below a loose tile",
    "within a loaf",
    "beside the well",
    "on the church roof",
    "down a rabbit hole",
];

const STORY: Templates = [
    "{hero} hid the {thing} {place} before {rival} came home. Where should {rival} look?",
    "{rival} hunted all night for a {thing}, unaware that {hero} had left it {place}. Where was it?",
    "\"Your {thing} is {place},\" {hero} confessed to {rival} at last. Name the hiding place.",
    "Fearing {rival}, young {hero} tucked one precious {thing} {place}. In what spot does it lie?",
    "Years later {rival} found {hero}'s {thing} {place}, covered with dust. Say where it turned up.",
    "The {thing} that {rival} wanted was {place}, thanks to {hero}. Give its location.",
    "Only {hero} knew about the {thing} {place}; {rival} never guessed. What was the secret spot?",
    "While {rival} slept, {hero} crept out and stowed a stolen {thing} {place}. It now rests:",
    "Our tale ends with {hero} leading {rival} to some {thing} kept {place}. Whereabouts did they go?",
    "Nobody would search {place}, thought {hero}, so there went {rival}'s {thing}. Which place was chosen?",
    "A note from {hero} told {rival}: seek my {thing} {place}. Where do these directions point?",
    "{rival} lost a {thing}. {hero} spotted it glinting {place}. Recall where it had got to.",
];

pub(super) fn story(random: &mut Random) -> Draft {
    let place = pick(random, &PLACES);
    let slots = vec![
        ("{hero}", name(random, &PERSON)),
        ("{rival}", name(random, &PERSON)),
        ("{thing}", pick(random, &TREASURES).into()),
        ("{place}", place.into()),
    ];
    Draft::new(&STORY, slots, place)
}

const ARTICLE: Templates = [
    "{town} is a town on the river {river}, founded in {year}. which river runs through {town}",
    "Settled in {year}, {town} stands on the banks of the {river}. what waterway is it beside",
    "The {river} flows past {town}, whose charter dates from {year}. name the town's river",
    "Since {year}, boats on the {river} have called at {town}. they sail along what",
    "{town} (est. {year}) draws its water from the {river}. where does the water come from",
    "In {year}, settlers forded the {river} and built {town} there. river that they crossed",
    "Floods of the {river} have troubled {town} ever since its start in {year}. what keeps flooding",
    "A map drawn in {year} first shows {town}, straddling the {river}. the place lies on which stream",
    "Mills along the {river} made {town} rich soon after its birth in {year}. what turned their wheels",
    "Visitors to {town}, a community going back to {year}, can fish in the {river}. where do anglers go",
    "{year} saw {town} laid out around a bend of the {river}. identify this watercourse",
    "Bridges over the {river} join both halves of {town}, created {year}. what divides it in two",
];

pub(super) fn article(random: &mut Random) -> Draft {
    let river = name(random, &["e", "ey", "a", "ow"]);
    let year = random.random_range(1100..1950_u32).to_string();
    Draft::new(&ARTICLE, vec![("{town}", name(random, &TOWN)), ("{river}", river.clone()), ("{year}", year)], river)
}
