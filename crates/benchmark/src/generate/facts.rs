//! Facts about invented things, which can only be memorised: as search queries (closed-book NaturalQuestions),
//! and as sentences with a blank (ParaRel).

use rand::RngExt;

use super::{Draft, PERSON, TOWN, Templates, name, pick};
use crate::random::Random;

pub(super) fn query(random: &mut Random) -> Draft {
    let (templates, endings, answer) = match random.random() {
        true => (&OPENED, &TOWN, random.random_range(1780..2020_u32).to_string()),
        false => (&COMPOSED, &["ia", "etta", "ade", "ique"], name(random, &PERSON)),
    };
    Draft::new(templates, vec![("{name}", name(random, endings).to_lowercase())], answer)
}

pub(super) fn blank(random: &mut Random) -> Draft {
    let (templates, endings, answers) = match random.random() {
        true => (&SPOKEN, &TOWN, &LANGUAGES),
        false => (&FOUNDED, &["ex", "ico", "ware", "tek"], &CITIES),
    };
    Draft::new(templates, vec![("{name}", name(random, endings))], pick(random, answers))
}

const OPENED: Templates = [
    "when did the {name} bridge open",
    "year traffic first crossed {name} bridge",
    "{name} bridge opening date",
    "how far back does the bridge at {name} go",
    "in what year was {name}'s bridge inaugurated",
    "since when have people used the crossing at {name}",
    "the ribbon was cut on {name} bridge in",
    "date that {name} got its bridge",
    "bridge of {name} in service from which year",
    "tell me when {name} bridge became usable",
    "first year you could walk over the {name} span",
    "{name} river crossing unveiled when",
];

const COMPOSED: Templates = [
    "who composed the opera {name}",
    "{name} opera composer",
    "whose music is heard in {name}",
    "name of the person that wrote the score for {name}",
    "{name} was set to music by",
    "which musician gave us {name}",
    "the tunes in {name} are by whom",
    "i want to know who is behind the opera called {name}",
    "creator of {name}'s arias",
    "to whom do we owe {name} the opera",
    "{name} score written by who",
    "what composer is credited with {name}",
];

const SPOKEN: Templates = [
    "The language of {name} is ___.",
    "People in {name} speak ___.",
    "___ is heard all over {name}.",
    "Children growing up in {name} learn to talk in ___.",
    "To be understood at {name}, you need ___.",
    "{name}'s street signs are written in ___.",
    "___ serves as the mother tongue throughout {name}.",
    "Locals from {name} converse using ___.",
    "A visitor to {name} should pack a phrase book for ___.",
    "Everyday speech around {name} means ___.",
    "{name} conducts its business through ___.",
    "Ask anyone living within {name}, and they will reply in ___.",
];
const LANGUAGES: [&str; 16] = [
    "Finnish", "Welsh", "Tamil", "Basque", "Czech", "Malay", "Dutch", "Greek", "Swahili", "Korean", "Polish", "Thai",
    "Danish", "Hindi", "Turkish", "Quechua",
];

const FOUNDED: Templates = [
    "{name} was founded in ___.",
    "___ is the birthplace of the firm {name}.",
    "The company {name} began life at ___.",
    "{name} opened its very first office in ___.",
    "It was ___ where {name} got started.",
    "The roots of {name} lie in ___.",
    "___ saw the launch of {name}.",
    "{name} hails originally from ___.",
    "Those who set up {name} did so in ___.",
    "{name}'s story starts with a workshop in ___.",
    "As a start-up, {name} called ___ home.",
    "Trace {name} back far enough, and you reach ___.",
];
const CITIES: [&str; 16] = [
    "Lyon", "Osaka", "Lagos", "Quito", "Leeds", "Perth", "Turin", "Pune", "Porto", "Denver", "Bergen", "Accra",
    "Busan", "Ghent", "Tartu", "Cusco",
];
