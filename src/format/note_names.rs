//! What people call the notes that change an answer, and how they misspell them.

use crate::maze::notes::{has_a_place, parse_path};

const STARTS: [&str; 5] = ["start", "entrance", "entry", "begin", "source"];
const GOALS: [&str; 6] = ["goal", "end", "exit", "finish", "target", "destination"];
/// The other notes whose values begin with a place.
const PLACED: [&str; 6] = ["label", "weight", "item", "door", "spring", "lift"];

/// `start` or `goal`, for a name of either in lower case.
pub(super) fn end_named(name: &str) -> Option<&'static str> {
    [&STARTS[..], &GOALS].into_iter().find(|names| names.contains(&name)).map(|names| names[0])
}

/// The note that a line was surely meant to be, by its first word and the look of what follows.
pub(super) fn meant_by(word: &str, value: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    let is_near = |name: &&str| strsim::osa_distance(name, &word) <= 1;
    if has_a_place(value) {
        let mut names = ["start", "goal", "path"].into_iter().chain(PLACED);
        let weight = matches!(&*word, "cost" | "costs").then_some("weight");
        return end_named(&word).or(weight).or_else(|| names.find(is_near));
    }
    let is_path = parse_path(value).is_ok_and(|steps| steps.len() > 1 && value.is_ascii())
        && !value.contains(char::is_lowercase);
    let name = if is_path { "path" } else { value.parse::<u8>().ok().map(|_| "divide")? };
    is_near(&name).then_some(name)
}
