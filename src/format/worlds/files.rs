//! Finds a game file, and the files of its levels.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::game::Game;
use crate::game::roster::Mention;
use crate::input::{Position, Problem, ReadError};
use crate::level::find_above;
use crate::support::text::quoted;

const GAME_FILE: &str = "game.toml";

/// The `game.toml` in a folder or in the nearest above it, by way of that folder.
pub fn find_game_file(folder: &Path) -> Option<PathBuf> {
    find_above(folder, GAME_FILE)
}

/// The files that the `levels` of the game file at a path name, those of each pattern in order.
///
/// # Errors
/// If a pattern is malformed or matches no file, or a folder cannot be read.
pub fn level_files(game: &Game, path: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let folder = glob::Pattern::escape(&path.parent().unwrap_or(Path::new("")).to_string_lossy());
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    for mention in &game.roster.levels {
        let pattern =
            Path::new(&folder).join(mention.text.replace('\\', "/").trim_start_matches("./"));
        let found = glob::glob_with(&pattern.to_string_lossy(), options)
            .map_err(|error| blame(mention, &format!("is no pattern: {}", error.msg)))?;
        let mut found: Vec<_> = found
            .collect::<Result<_, _>>()
            .map_err(|error| blame(mention, &format!("cannot be searched: {error}")))?;
        found.retain(|own| own.is_file() && own.file_name() != path.file_name());
        if found.is_empty() {
            return Err(blame(mention, "matches no file beside the game file"));
        }
        files.extend(found.into_iter().filter(|own| seen.insert(own.clone())));
    }
    Ok(files)
}

pub(super) fn blame(Mention { text, line }: &Mention, cause: &str) -> ReadError {
    ReadError::Refused(Problem::at(Position::new(*line, 1), format!("{} {cause}", quoted(text))))
}
