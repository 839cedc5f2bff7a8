//! What people call the notes that change an answer, and how they misspell them.

use crate::maze::notes::{has_a_place, parse_path};

const STARTS: [&str; 8] =
    ["start", "entrance", "entry", "begin", "source", "from", "player", "spawn"];
const GOALS: [&str; 7] = ["goal", "end", "exit", "finish", "target", "destination", "to"];
/// What may follow the name of an end, as in `startPos` or `goal_x`.
const SUFFIXES: [&str; 14] = [
    "", "s", "pos", "position", "point", "cell", "node", "coords", "location", "x", "y", "row",
    "col", "column",
];
/// The other notes whose values begin with a place.
const PLACED: [&str; 6] = ["label", "weight", "item", "door", "spring", "lift"];

/// `start` or `goal`, for a name of either in lower case.
pub(crate) fn end_named(name: &str) -> Option<&'static str> {
    let letters = name.replace(['_', '-', ' '], "");
    let stems = || SUFFIXES.iter().filter_map(|suffix| letters.strip_suffix(suffix));
    let is_named = |names: &&[&str]| stems().any(|stem| names.contains(&stem));
    [&STARTS[..], &GOALS].into_iter().find(is_named).map(|names| names[0])
}

/// Whether a line names an end and goes on with a place, as in `Start at (1,1)`.
pub(crate) fn speaks_of_an_end(line: &str) -> bool {
    const LONGEST: usize = 200;
    if line.len() > LONGEST {
        return false;
    }
    let line = line.to_lowercase().replace(" at ", " ").replace(" is ", " ");
    let gives_place = |(at, _)| {
        let name = line[..at].rsplit(' ').next().unwrap_or_default();
        end_named(name.trim_end_matches(':')).is_some() && has_a_place(&line[at..])
    };
    line.match_indices(' ').any(gives_place)
}

/// The note that a line was surely meant to be, by its first word and the look of what follows.
pub(crate) fn meant_by(word: &str, value: &str) -> Option<&'static str> {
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
