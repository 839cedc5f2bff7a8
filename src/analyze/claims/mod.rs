//! What can be claimed of one maze.

mod closed;
mod labels;
mod mask;
mod path;
mod tree;

#[cfg(feature = "statistics")]
pub(crate) use labels::sparse_labels;
pub(crate) use path::check_guessed_ends;

use self::closed::check_closed;
use self::labels::check_distances;
use self::mask::check_mask;
use self::path::{check_longest, check_solution};
use self::tree::{check_perfect_first, check_tree};
use super::evidence::{Evidence, NAMED, Verdict, fail, none_of};
use super::signatures;
use crate::generate::Algorithm;
use crate::maze::{Mask, Maze};
use crate::support::text::listed;

/// Something that may be true of a maze of any shape. A `check::Judge` also doubts a claim that
/// holds only because there is little to check.
///
/// ```
/// use mazekit::analyze::Claim;
/// use mazekit::format::read_maze;
///
/// let ring = read_maze("6 12\n3 9\n".as_bytes())?;
/// assert!(Claim::Connected.check(&ring).is_ok());
/// let evidence = Claim::Perfect.check(&ring).unwrap_err();
/// assert_eq!(evidence.to_string(), "1 loop, through (0,0) (0,1) (1,1) (1,0)");
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Claim {
    /// It has these dimensions: for squares, its width and its height.
    Size(Vec<usize>),
    /// Just the cells that are on in this mask have a link.
    Mask(Mask),
    /// Its border has no openings. If its cells are tiles, no floor leads out of the map.
    Closed,
    /// Every cell can be reached.
    Connected,
    /// Exactly one path joins any two cells.
    Perfect,
    /// It has no dead ends.
    Braided,
    /// It is perfect, and obeys the rule that every maze of an algorithm does. Only binary tree,
    /// sidewinder, the backtracker and division have one. For the others any perfect maze passes, and
    /// it takes a `Batch` to tell them apart.
    Signature(Algorithm),
    /// Its labels are the distances from the cell that is labelled 0.
    Distances,
    /// Its path can be walked, ends at a goal and is a shortest. A path that is drawn in with no
    /// ends marked is taken to end where it stops.
    Solution,
    /// It is perfect, and no path in it is longer than its own.
    Longest,
}

impl Claim {
    /// What `maze-check` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Size(_) => "size",
            Self::Mask(_) => "mask",
            Self::Closed => "closed",
            Self::Connected => "connected",
            Self::Perfect => "perfect",
            Self::Braided => "braided",
            Self::Signature(_) => "algorithm",
            Self::Distances => "distances",
            Self::Solution => "solution",
            Self::Longest => "longest",
        }
    }

    /// Tests the claim on a maze.
    ///
    /// # Errors
    /// If it is false.
    pub fn check(&self, maze: &Maze) -> Result<(), Evidence> {
        let is_about_cells = !matches!(self, Self::Size(_) | Self::Mask(_));
        if is_about_cells && maze.cells().next().is_none() {
            return fail("no cell is open, so there is nothing to check", []);
        }
        match self {
            Self::Size(size) => check_size(maze, size),
            Self::Mask(mask) => check_mask(maze, mask),
            Self::Closed => check_closed(maze),
            Self::Braided if maze.passage_count() == 0 => fail("there is no passage", []),
            Self::Braided => {
                let dead_ends = || {
                    maze.cells()
                        .filter(|&cell| maze.open_ways(cell).count() == 1)
                        .map(|cell| (cell, maze.name(cell)))
                };
                none_of(dead_ends, "dead end")
            }
            Self::Connected => check_tree(maze, true),
            Self::Perfect => check_tree(maze, false),
            Self::Signature(algorithm) => {
                check_perfect_first(maze).and_then(|()| signatures::check(*algorithm, maze))
            }
            Self::Distances => check_distances(maze),
            Self::Solution => check_solution(maze),
            Self::Longest => check_longest(maze),
        }
    }
}

fn check_size(maze: &Maze, size: &[usize]) -> Verdict {
    let own = maze.grid().dimensions();
    if own == size {
        return Ok(());
    }
    let is_swapped = own.len() == 2 && own.iter().rev().eq(size);
    let advice = if is_swapped { "; a size is WIDTHxHEIGHT, columns first" } else { "" };
    fail(format!("the size is {}, not {}{advice}", maze.grid(), listed(size, "x", NAMED)), [])
}
