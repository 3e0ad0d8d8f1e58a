//! MATH's rule (Hendrycks et al., 2021): two boxed formulas are the same if they are spelt alike once tidied.

use super::number::{same_value, value};

/// Spelling that does not change a formula, in the order in which it is replaced.
const RESPELT: [(&str, &str); 10] = [
    ("\n", ""),
    (r"\!", ""),
    (r"\\", r"\"),
    ("tfrac", "frac"),
    ("dfrac", "frac"),
    (r"\left", ""),
    (r"\right", ""),
    (r"^{\circ}", ""),
    (r"^\circ", ""),
    (r"\$", ""),
];

pub(super) fn equivalent(answer: &str, reference: &str) -> bool {
    match (boxed(answer), boxed(reference)) {
        (Some(ours), Some(theirs)) => tidy(ours).zip(tidy(theirs)).map_or(ours == theirs, |(a, b)| a == b),
        (ours, theirs) => ours == theirs,
    }
}

/// Needs no box, and compares numbers and fractions by their value.
pub(super) fn equal_in_value(answer: &str, reference: &str) -> bool {
    let [ours, theirs] = [answer, reference].map(|text| {
        let formula = boxed(text).unwrap_or(text);
        tidy(formula).unwrap_or_else(|| formula.into())
    });
    let number = |text: &str| value(&text.replace(r"\frac{", "").replace("}{", "/").replace('}', ""));
    // `1\frac{1}{2}` must not be read as 11/2.
    let plain =
        |text: &str| !text.trim_start_matches('-').contains(r"\frac") || text.trim_start_matches('-').starts_with('\\');
    (!ours.is_empty() && ours == theirs)
        || (plain(&ours) && plain(&theirs) && same_value(number(&ours), number(&theirs)))
}

/// What the last `\boxed{…}` holds.
pub(super) fn boxed(text: &str) -> Option<&str> {
    let inside = text.rsplit_once(r"\boxed")?.1.strip_prefix('{')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(&inside[..end])
}

/// Nothing if the formula is so malformed that HELM gives up, and compares it as it stands.
fn tidy(formula: &str) -> Option<String> {
    let text = RESPELT.iter().fold(formula.to_owned(), |text, (from, to)| text.replace(from, to));
    let ([text] | [text, _]) = text.split(r"\text{ ").collect::<Vec<_>>()[..] else { return None };
    let text = text.replace(r"\%", "").replace(" .", " 0.").replace("{.", "{0.");
    let text = if text.starts_with('.') { format!("0{text}") } else { text };
    let text = match text.split('=').collect::<Vec<_>>()[..] {
        [name, rest] if name.chars().count() <= 2 => rest,
        _ => &text,
    };
    let text = brace_fractions(&brace_roots(text)?.replace(' ', ""))?;
    let is_whole = |part: &str| part.parse::<i128>().is_ok_and(|number| number.to_string() == part);
    Some(match text.split_once('/') {
        Some((above, below)) if is_whole(above) && is_whole(below) => format!(r"\frac{{{above}}}{{{below}}}"),
        _ if text == "0.5" => r"\frac{1}{2}".into(),
        _ => text,
    })
}

/// `\sqrt3` becomes `\sqrt{3}`.
fn brace_roots(text: &str) -> Option<String> {
    let mut parts = text.split(r"\sqrt");
    let start = parts.next()?.to_owned();
    parts.try_fold(start, |done, part| {
        let mut rest = part.chars();
        Some(match rest.next()? {
            '{' => format!(r"{done}\sqrt{part}"),
            first => format!(r"{done}\sqrt{{{first}}}{}", rest.as_str()),
        })
    })
}

/// `\frac12` and `\frac1{2}` become `\frac{1}{2}`.
fn brace_fractions(text: &str) -> Option<String> {
    let mut parts = text.split(r"\frac");
    let mut done = parts.next()?.to_owned();
    for part in parts {
        let mut rest = part.chars();
        done += &match (rest.next()?, rest.next()) {
            ('{', _) => format!(r"\frac{part}"),
            (_, None) => return Some(text.into()),
            (above, Some('{')) => format!(r"\frac{{{above}}}{{{}", rest.as_str()),
            (above, Some(below)) => format!(r"\frac{{{above}}}{{{below}}}{}", rest.as_str()),
        };
    }
    Some(done)
}
