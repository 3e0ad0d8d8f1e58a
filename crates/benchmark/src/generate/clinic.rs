//! MedQA's counterpart. It can be learnt: the complaint decides the drug, and its place decides the form.
//! The drugs are invented.

use rand::RngExt;

use super::{Draft, PERSON, Templates, name, pick};
use crate::random::Random;

const DRUGS: [(&str, &str); 16] = [
    ("itching", "velorin"),
    ("swelling", "dumazol"),
    ("numbness", "quentide"),
    ("bruising", "harbex"),
    ("burning", "solvane"),
    ("stiffness", "mirtocin"),
    ("redness", "pallidol"),
    ("tingling", "nurvate"),
    ("throbbing", "kestrin"),
    ("dryness", "oblamide"),
    ("cramping", "tessorol"),
    ("blistering", "fenwax"),
    ("weakness", "gorbitan"),
    ("twitching", "lomprex"),
    ("soreness", "zandrine"),
    ("peeling", "brivace"),
];
const FORMS: [(&str, &str); 12] = [
    ("eyelid", "drops"),
    ("scalp", "shampoo"),
    ("throat", "lozenges"),
    ("nose", "spray"),
    ("knee", "gel"),
    ("back", "patches"),
    ("foot", "powder"),
    ("hand", "cream"),
    ("lip", "balm"),
    ("tongue", "rinse"),
    ("shoulder", "injections"),
    ("chest", "tablets"),
];

const TEMPLATES: Templates = [
    "{name}, aged {age}, has {complaint} of the {place}. What should be prescribed?",
    "Which remedy suits {complaint} in the {place} of {name}, a {age}-year-old?",
    "The {place} troubles {name} ({age}), who reports {complaint} there. Name the treatment.",
    "Examining {name}'s {place}, you note {complaint}. At {age}, this patient needs:",
    "At {age} years old, {name} wants relief from {place} {complaint}. Choose a medicine.",
    "A nurse records {complaint} around the {place}. The chart says {name}, {age}. Best therapy?",
    "How would you manage {name}, who is {age} and came in with {place} {complaint}?",
    "Since turning {age}, {name} has noticed {complaint} affecting one spot, the {place}. Advise.",
    "Case notes: {name}; age {age}; site {place}; sign {complaint}. Drug of choice?",
    "For {complaint} confined to the {place}, a pharmacist hands {name}, {age}, what?",
    "{name} is {age}. Their {place} shows {complaint}. Pick the right prescription.",
    "Referred at {age} because of {complaint} near the {place}, {name} ought to receive:",
];

pub(super) fn draw(random: &mut Random) -> Draft {
    let ((complaint, drug), (place, form)) = (pick(random, &DRUGS), pick(random, &FORMS));
    let slots = vec![
        ("{name}", name(random, &PERSON)),
        ("{age}", random.random_range(18..90_u32).to_string()),
        ("{complaint}", complaint.into()),
        ("{place}", place.into()),
    ];
    let remedies = DRUGS.iter().flat_map(|(_, drug)| FORMS.map(|(_, form)| format!("{drug} {form}")));
    Draft::new(&TEMPLATES, slots, format!("{drug} {form}")).among(remedies)
}
