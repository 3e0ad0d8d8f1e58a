//! WMT's counterpart: one errand, told twelve ways in German, with one English translation.

use super::{Draft, PERSON, Templates, name, pick};
use crate::random::Random;

const DAYS: [(&str, &str); 7] = [
    ("Montag", "Monday"),
    ("Dienstag", "Tuesday"),
    ("Mittwoch", "Wednesday"),
    ("Donnerstag", "Thursday"),
    ("Freitag", "Friday"),
    ("Samstag", "Saturday"),
    ("Sonntag", "Sunday"),
];
const NUMBERS: [(&str, &str); 8] = [
    ("zwei", "two"),
    ("drei", "three"),
    ("vier", "four"),
    ("fünf", "five"),
    ("sechs", "six"),
    ("sieben", "seven"),
    ("acht", "eight"),
    ("neun", "nine"),
];
/// Plurals that are the same in every case.
const THINGS: [(&str, &str); 10] = [
    ("Lampen", "lamps"),
    ("Tassen", "cups"),
    ("Kerzen", "candles"),
    ("Birnen", "pears"),
    ("Hemden", "shirts"),
    ("Rosen", "roses"),
    ("Uhren", "clocks"),
    ("Decken", "blankets"),
    ("Gabeln", "forks"),
    ("Karten", "cards"),
];

const TEMPLATES: Templates = [
    "{name} kaufte am {day} {number} {things}.",
    "Am {day} hat {name} {number} {things} gekauft.",
    "Genau {number} {things} erwarb {name} an einem {day}.",
    "Es war {day}, als sich {name} {number} {things} zulegte.",
    "Von {name} wurden am {day} {number} {things} erstanden.",
    "Der {day} war der Tag, an dem {name} {number} {things} einkaufte.",
    "Was {name} am {day} besorgte, waren {number} {things}.",
    "Für {number} {things} gab {name} am {day} Geld aus.",
    "{name} tätigte den Kauf von {number} {things}, und zwar am {day}.",
    "Beim Einkauf am {day} nahm {name} {number} {things} mit.",
    "Durch Kauf kam {name} am {day} zu {number} {things}.",
    "Im Laufe vom {day} schaffte {name} {number} {things} an.",
];

pub(super) fn draw(random: &mut Random) -> Draft {
    let (name, day, number) = (name(random, &PERSON), pick(random, &DAYS), pick(random, &NUMBERS));
    let things = pick(random, &THINGS);
    let english = format!("{name} bought {} {} on {}.", number.1, things.1, day.1);
    let slots = [("{name}", &*name), ("{day}", day.0), ("{number}", number.0), ("{things}", things.0)];
    Draft::new(&TEMPLATES, slots.map(|(slot, text)| (slot, text.into())).into(), english)
}
