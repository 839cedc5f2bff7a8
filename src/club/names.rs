//! Tells which exercise a file is, by its name.

use std::path::Path;

use crate::support::text::stem_of;

/// Words that people add to an exercise's name.
const FILLERS: [&str; 7] = ["demo", "maze", "algorithm", "algo", "output", "out", "and"];
/// Stems that say nothing, so that the folder's name counts.
const BLANK_STEMS: [&str; 4] = ["", "main", "index", "run"];

/// A name without all that may vary: letter case, what parts its words, plurals, fillers and numbers.
pub(super) fn key(name: &str) -> String {
    // Words may be run together, so an s or a filler is dropped wherever it stands.
    let mut key = words_of(name).concat().replace('s', "");
    for filler in FILLERS {
        key = key.replace(filler, "");
    }
    key
}

/// Without the numbers that count files or give a size, such as `7`, `ch04` and `20x20`.
fn words_of(name: &str) -> Vec<String> {
    let lower = name.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric());
    let unnumbered = words.filter(|word| !word.split('x').all(|side| side.parse::<u64>().is_ok()));
    let bare = unnumbered.map(|word| word.trim_end_matches(|own: char| own.is_ascii_digit()));
    bare.filter(|word| !["ch", "chapter", "ex", "exercise"].contains(word))
        .map(Into::into)
        .collect()
}

/// The key of a file's stem, or of its folder if the stem says nothing.
pub(super) fn key_of_file(path: &Path) -> String {
    let own = key(stem_of(&path.to_string_lossy()));
    match path.parent().and_then(Path::file_name) {
        Some(folder) if BLANK_STEMS.contains(&own.as_str()) => key(&folder.to_string_lossy()),
        _ => own,
    }
}

pub(super) fn is_demo(path: &Path) -> bool {
    let stem = stem_of(&path.to_string_lossy()).to_lowercase();
    stem.contains("demo") || stem.contains("maze")
}
