//! LegalBench's counterpart. It can be learnt: a clause's verb decides what kind of clause it is.

use super::{Draft, TOWN, Templates, name, pick};
use crate::random::Random;

const KINDS: [(&str, [&str; 5]); 4] = [
    ("a duty", ["shall", "must", "is obliged to", "undertakes to", "is bound to"]),
    ("a right", ["may", "is entitled to", "is free to", "can elect to", "has leave to"]),
    ("a ban", ["is forbidden to", "is never to", "promises not to", "is denied permission to", "refuses ever to"]),
    ("a mere hope", ["hopes to", "aspires to", "is encouraged to", "would like to", "is invited to"]),
];
const ACTS: [&str; 12] = [
    "sublet the premises",
    "audit the accounts",
    "insure the cargo",
    "publish the findings",
    "renew the licence",
    "hire subcontractors",
    "alter the design",
    "store the records abroad",
    "raise the fee",
    "inspect the site",
    "transfer the shares",
    "use the trade mark",
];

const TEMPLATES: Templates = [
    "The contract says that {party} Ltd {verb} {act}. What does this clause create?",
    "Classify the following term: \"{party} {verb} {act}.\"",
    "Under their agreement, {party} {verb} {act}. In law, that amounts to:",
    "A judge reads that the firm {party} {verb} {act}. How is it construed?",
    "{party} {verb} {act}, according to one paragraph. Which kind of provision is it?",
    "What is the legal effect of writing that {party} {verb} {act}?",
    "Counsel points to wording whereby {party} {verb} {act}. Name its type.",
    "If both sides sign a deed stating {party} {verb} {act}, they have set down:",
    "Review this draft for a client. It provides: {party} {verb} {act}. Your label?",
    "An annex adds that {party} {verb} {act}. Say what has been established.",
    "Buried in the small print, we find {party} {verb} {act}. Lawyers would call this:",
    "Into which category falls any stipulation like \"{party} {verb} {act}\"?",
];

pub(super) fn draw(random: &mut Random) -> Draft {
    let (kind, verbs) = pick(random, &KINDS);
    let slots = vec![
        ("{party}", name(random, &TOWN)),
        ("{verb}", pick(random, &verbs).into()),
        ("{act}", pick(random, &ACTS).into()),
    ];
    Draft::new(&TEMPLATES, slots, kind).among(KINDS.map(|(kind, _)| kind))
}
