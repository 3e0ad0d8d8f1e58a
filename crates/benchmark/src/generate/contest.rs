//! MATH's counterpart: short contest problems, with the answer in a box.

use rand::RngExt;

use super::{Draft, Templates};
use crate::random::Random;

pub(super) fn draw(random: &mut Random) -> Draft {
    let [a, b, c]: [u32; 3] = [(); 3].map(|()| random.random_range(2..=99));
    let (templates, numbers, answer) = if random.random() {
        (&EQUATION, [a, b, b + c], fraction(c, a))
    } else {
        (&SEQUENCE, [a, b, c], (a + b * (c - 1)).to_string())
    };
    let slots = ["{a}", "{b}", "{c}"].into_iter().zip(numbers.map(|number| number.to_string())).collect();
    Draft::new(templates, slots, format!(r"\boxed{{{answer}}}"))
}

/// In lowest terms.
fn fraction(above: u32, below: u32) -> String {
    let common = (1..=below).rfind(|&n| above.is_multiple_of(n) && below.is_multiple_of(n)).unwrap_or(1);
    match (above / common, below / common) {
        (whole, 1) => whole.to_string(),
        (above, below) => format!(r"\frac{{{above}}}{{{below}}}"),
    }
}

/// (c − b) ÷ a
const EQUATION: Templates = [
    "Solve ${a}x + {b} = {c}$ for $x$.",
    "Multiplying a number by {a} and then adding {b} gives {c}. What is the number?",
    "Where does the line $y = {a}t + {b}$ reach a height of {c}? Give $t$.",
    "Let $f(n) = {a}n + {b}$. Which input does $f$ send to {c}?",
    "{c} exceeds {a} times some quantity by {b}. Determine that quantity.",
    "Find the root of ${a}z + {b} - {c}$.",
    "Take {b} away from {c}, and divide what remains into {a} equal parts. How large is each?",
    "For which real $k$ are ${b} + {a}k$ and ${c}$ equal?",
    "A tank holding {b} litres gains {a} every minute. After how many minutes does it contain {c}?",
    "Express in lowest terms the value $u$ satisfying ${c} - {a}u = {b}$.",
    "If {a} identical weights, together with {b} grams, balance {c} grams, one weight has what mass?",
    "Compute the slope $m$, given that $y = mx + {b}$ passes through $({a}, {c})$.",
];

/// a + b × (c − 1)
const SEQUENCE: Templates = [
    "An arithmetic sequence starts at {a} with common difference {b}. Find term number {c}.",
    "Let $s_1 = {a}$, and let each later $s_n$ exceed the one before by {b}. Compute $s_n$ at $n = {c}$.",
    "Counting up in steps of {b}, a child says {c} numbers, beginning with {a}. Which is said last?",
    "Row 1 of a hall has {a} seats; every further row has {b} more. How many are in row {c}?",
    "Evaluate ${a} + {b}(k - 1)$ when $k = {c}$.",
    "What is the largest of {c} integers spaced {b} apart, if the smallest is {a}?",
    "A list of length {c} opens with {a} and climbs by {b} each time. Give its final entry.",
    "On day 1 Pat runs {a} metres, adding {b} daily. Determine the distance on day {c}.",
    "Posts stand {b} cm from one another, the nearest being {a} cm away. Where is post {c}?",
    "Given $g(1) = {a}$ and $g(x + 1) = g(x) + {b}$, calculate $g({c})$.",
    "In position {c} of the progression whose first member is {a} and whose gap is {b}, we find:",
    "A frog lands first on {a}, then always hops {b} further. Locate landing number {c}.",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Metric;
    use crate::random::{Purpose, stream};

    #[test]
    fn the_answer_solves_the_problem() {
        let mut random = stream(3, Purpose::Items);
        for draft in (0..200).map(|_| draw(&mut random)) {
            let [a, b, c] = [0, 1, 2].map(|slot| draft.slots[slot].1.parse::<u32>().unwrap());
            let expected = match draft.templates[0].starts_with("Solve") {
                true => f64::from(c - b) / f64::from(a),
                false => (a..).step_by(b as usize).nth(c as usize - 1).unwrap().into(),
            };
            assert_eq!(Metric::Boxed.usual_mark(&expected.to_string(), &draft.answer), 1.0, "{}", draft.answer);
        }
        assert_eq!([fraction(6, 4), fraction(8, 4)], [r"\frac{3}{2}", "2"]);
    }
}
