//! The book's demos print one maze several times: plain, with its distances, and with a path.
//!
//! A print that lacks what the caller needs is joined to its neighbours with the same walls.

use super::{Reader, Reading};
use crate::input::ReadOptions;
use crate::map::Map;
use crate::maze::Maze;
use crate::maze::notes::Note;

impl Reader<'_> {
    pub(super) fn next_joined(&mut self) -> Option<Reading> {
        let mut joined = self.ahead.take().or_else(|| self.next_picked())?;
        while self.input.options.joins_views()
            && maze_of(&joined).is_some()
            && let Some(next) = self.next_picked()
        {
            let options = &self.input.options;
            match (maze_of(&joined), maze_of(&next)) {
                (Some(first), Some(second)) if are_views(first, second, options) => {
                    let keeps_first = worth(first, options) >= worth(second, options);
                    joined = if keeps_first { join(joined, next) } else { join(next, joined) };
                }
                _ => {
                    self.ahead = Some(next);
                    break;
                }
            }
        }
        Some(joined)
    }
}

fn maze_of(reading: &Reading) -> Option<&Maze> {
    if let Ok(Map::Maze(maze)) = &reading.map { Some(maze) } else { None }
}

fn are_views(first: &Maze, second: &Maze, options: &ReadOptions) -> bool {
    // Labels on some cells may be a broken path, which must not be hidden.
    let lacks = |maze: &Maze| {
        let has_no_labels = maze.notes().labels().next().is_none();
        let has_no_path = !maze.notes().has_path() && (has_no_labels || maze.has_all_labels());
        options.needs_labels && has_no_labels || options.needs_path && has_no_path
    };
    let would_hide_labels =
        options.needs_labels && first.has_all_labels() && second.has_all_labels();
    first.grid() == second.grid()
        && !would_hide_labels
        && first.numbers().eq(second.numbers())
        && (lacks(first) || lacks(second))
}

/// Of two views, the one of more worth gives the ends and the path.
fn worth(maze: &Maze, options: &ReadOptions) -> [bool; 3] {
    let has_labels = maze.notes().labels().next().is_some();
    let has_a_numbered_path = has_labels && !maze.has_all_labels();
    let has_path = maze.notes().has_path();
    [options.needs_path && (has_path || has_a_numbered_path), has_labels, has_path]
}

/// The kept view gets the other's labels if it has none, or if its own only spell a path.
fn join(mut kept: Reading, mut other: Reading) -> Reading {
    kept.provenance.remarks.append(&mut other.provenance.remarks);
    if let (Ok(Map::Maze(maze)), Some(other)) = (&mut kept.map, maze_of(&other))
        && maze.notes().has_path()
        && other.notes().labels().count() > maze.notes().labels().count()
    {
        maze.notes_mut().retain(|note| !matches!(note, Note::Label(..)));
        other.notes().labels().for_each(|(cell, text)| maze.notes_mut().add_label(cell, text));
    }
    kept
}
