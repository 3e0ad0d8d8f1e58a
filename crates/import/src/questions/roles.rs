//! What each column is for, by its heading or else by its place. A column that is not recognised is not used.

use goodhart_model_eval::columns::Role;

use super::sheet::Sheet;

/// Each list is in order of preference. A heading may also end in one, after a dot.
const QUESTION: &str =
    "question|stem|question stem|query|prompt|problem|input|instruction|q|question text|sentence|text";
const ANSWER: &str = "answer idx|answerkey|answer key|answer index|gold|correct option|correct choice|ideal|correct answer|\
    right answer|final answer|answer|answers|answers text|expected|expected answer|expected output|target|reference|\
    ground truth|correct|label|output|a|response|solution";
const PASSAGE: &str = "context|passage|paragraph|article|story";
const PARAPHRASE: &str =
    "paraphrase|paraphrases|paraphrased|paraphrased question|rephrased|rephrase|rewording|reworded";
const CHOICE: &str = "choices|options|choices text|options text|endings|choice|option";
const ID: &str = "id|question id|item id|qid|item|uid";

/// In lower case, with a space for each mark.
fn words(heading: &str) -> String {
    heading
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The role and how well it fits, 0 being best.
fn fit(heading: &str) -> Option<(Role, usize)> {
    let among = |list: &str, name: &str| list.split('|').position(|known| known == name);
    // `choice0`, `options.A`, `paraphrase 2`.
    let numbered = |list: &str, name: &str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        among(list, stem).or(name.rsplit_once(' ').filter(|it| it.1.len() == 1).and_then(|it| among(list, it.0)))
    };
    let endings = [heading].into_iter().chain(heading.match_indices('.').map(|(dot, _)| &heading[dot + 1..]));
    endings.enumerate().find_map(|(depth, ending)| {
        let name = words(ending);
        // Bare words such as “text” and “label” say nothing once they lie inside something else.
        let is_telling = depth == 0 || !["text", "label", "id", "a", "q"].contains(&&*name);
        let fits = [
            (Role::Label, among("choices label|options label", &name)),
            (Role::Choice, numbered(CHOICE, &name).or(numbered("answer", &name).filter(|_| name != "answer"))),
            (Role::Question, among(QUESTION, &name)),
            (Role::Answer, among(ANSWER, &name)),
            (Role::Passage, among(PASSAGE, &name)),
            (Role::Paraphrase, numbered(PARAPHRASE, &name)),
            (Role::Id, among(ID, &name)),
        ];
        fits.into_iter().find_map(|(role, rank)| Some((role, rank.filter(|_| is_telling)?)))
    })
}

pub fn by_heading(heading: &str) -> Option<Role> {
    fit(heading).map(|(role, _)| role)
}

/// The columns of choices, in the order of the letters or numbers that end their headings, since the key goes by those.
pub fn choices(headings: &[String], roles: &[Role]) -> Vec<usize> {
    let place = |&column: &usize| {
        let name = words(&headings[column]);
        let number = name.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
        number.or(name.rsplit(' ').next()?.parse::<char>().ok().map(u32::from))
    };
    let mut columns: Vec<_> = (0..roles.len()).filter(|&column| roles[column] == Role::Choice).collect();
    if columns.iter().all(|column| place(column).is_some()) {
        columns.sort_by_key(place);
    }
    columns
}

pub fn guess(sheet: &Sheet) -> Vec<Role> {
    let names: Vec<_> = sheet.headings.iter().map(|heading| words(heading)).collect();
    let has_letters = ["a", "b"].iter().all(|letter| names.iter().any(|name| name == letter));
    let is_letter = |name: &str| has_letters && name.len() == 1 && ("a"..="j").contains(&name);
    let fits: Vec<_> = sheet
        .headings
        .iter()
        .zip(&names)
        .map(|(heading, name)| if is_letter(name) { Some((Role::Choice, 0)) } else { fit(heading) })
        .collect();
    let is_best = |column: usize, (role, rank): (Role, usize)| {
        let rivals =
            fits.iter().enumerate().filter_map(|(other, fit)| fit.filter(|it| it.0 == role).map(|it| (it.1, other)));
        ![Role::Question, Role::Answer, Role::Id].contains(&role) || rivals.min() == Some((rank, column))
    };
    let role = |(column, fit): (usize, &Option<(Role, usize)>)| {
        fit.filter(|&fit| is_best(column, fit)).map_or(Role::Unused, |fit| fit.0)
    };
    let mut roles: Vec<_> = fits.iter().enumerate().map(role).collect();
    if roles.contains(&Role::Question) {
        return roles;
    }
    // MMLU's order: the question, any choices, and the answer. A column of numbers may come first.
    let is_wordy = |&column: &usize| sheet.column(column).flatten().any(|cell| cell.contains(char::is_alphabetic));
    let first = (0..roles.len()).filter(|&column| roles[column] == Role::Unused).find(is_wordy).unwrap_or(0);
    let last = (0..roles.len()).rfind(|&column| sheet.column(column).any(|cell| !cell.is_empty())).unwrap_or(0);
    if !roles.contains(&Role::Answer) && last > first {
        let is_key = sheet.column(last).flatten().all(|cell| cell.len() == 1);
        let answer = if is_key && last > first + 2 { last } else { first + 1 };
        roles[first + 1..answer].fill(Role::Choice);
        roles[answer] = Role::Answer;
    }
    roles.iter_mut().skip(first).take(1).for_each(|role| *role = Role::Question);
    roles
}
