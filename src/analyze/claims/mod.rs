//! What can be claimed of one maze.

mod closed;
mod labels;
mod path;
mod tree;

pub use labels::sparse_labels;
pub use path::check_guessed_ends;

use self::closed::check_closed;
use self::labels::check_distances;
use self::path::{check_longest, check_solution};
use self::tree::{check_perfect_first, check_tree};
use super::evidence::{Evidence, NAMED, Verdict, fail, none_of};
use super::signatures;
use crate::generate::Algorithm;
use crate::maze::{Cell, Grid, Maze, Shape};
use crate::support::text::listed;

/// Something that may be true of a maze of any shape.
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
    /// Its labels are the distances from the cell that is labelled 0. [`sparse_labels`] says if
    /// they are too few to show much.
    Distances,
    /// Its path can be walked, ends at a goal and is a shortest. A path that is drawn in with no
    /// ends marked is taken to end where it stops, so give it to [`check_guessed_ends`] too.
    Solution,
    /// It is perfect, and no path in it is longer than its own.
    Longest,
    /// It has the walls of this maze.
    SameAs(Box<Maze>),
}

/// A claim, with the evidence against it if there is any.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome<'a> {
    /// What was claimed.
    pub claim: &'a Claim,
    /// `None` if it holds.
    pub evidence: Option<Evidence>,
}

impl Outcome<'_> {
    /// Whether the claim is true.
    pub fn holds(&self) -> bool {
        self.evidence.is_none()
    }
}

/// Checks some claims in order. A signature is left out if the maze was already found not perfect.
///
/// ```
/// use mazekit::analyze::{Claim, check_claims};
/// use mazekit::format::read_maze;
///
/// let (maze, claims) = (read_maze("2 8".as_bytes())?, [Claim::Perfect, Claim::Braided]);
/// let outcomes = check_claims(&claims, &maze);
/// assert_eq!([outcomes[0].holds(), outcomes[1].holds()], [true, false]);
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
pub fn check_claims<'a>(claims: &'a [Claim], maze: &Maze) -> Vec<Outcome<'a>> {
    let (mut outcomes, mut is_perfect) = (Vec::new(), None);
    for claim in claims {
        let verdict = match (claim, is_perfect) {
            (Claim::Signature(_), Some(false)) => continue,
            (Claim::Signature(algorithm), Some(true)) => signatures::check(*algorithm, maze),
            _ => claim.check(maze),
        };
        if matches!(claim, Claim::Perfect) {
            is_perfect = Some(verdict.is_ok());
        }
        outcomes.push(Outcome { claim, evidence: verdict.err() });
    }
    outcomes
}

impl Claim {
    /// What `maze-check` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Size(_) => "size",
            Self::Closed => "closed",
            Self::Connected => "connected",
            Self::Perfect => "perfect",
            Self::Braided => "braided",
            Self::Signature(_) => "algorithm",
            Self::Distances => "distances",
            Self::Solution => "solution",
            Self::Longest => "longest",
            Self::SameAs(_) => "same-as",
        }
    }

    /// Tests the claim on a maze.
    ///
    /// # Errors
    /// If it is false.
    pub fn check(&self, maze: &Maze) -> Result<(), Evidence> {
        let is_about_cells = !matches!(self, Self::Size(_) | Self::SameAs(_));
        if is_about_cells && maze.cells().next().is_none() {
            return fail("no cell is open, so there is nothing to check", []);
        }
        match self {
            Self::Size(size) => check_size(maze, size),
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
            Self::SameAs(other) => check_same(maze, other),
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

fn check_same(maze: &Maze, other: &Maze) -> Verdict {
    let own = maze.grid();
    let theirs = other.grid();
    let starts = |y: usize| [maze.slot(Cell::new(0, y)), other.slot(Cell::new(0, y))];
    // A weave's cells are squares, and the picture of one with no crossing shows no more.
    let shape =
        |grid: &Grid| if grid.shape() == Shape::Weave { Shape::Square } else { grid.shape() };
    if shape(own) != shape(theirs) || own.dimensions() != theirs.dimensions() {
        return fail(format!("the size is {own}, and the other maze's is {theirs}"), []);
    }
    if let Some(y) = (1..=maze.size().height).find(|&y| starts(y)[0] != starts(y)[1]) {
        return fail(
            format!("row {} has another number of cells than the other maze's", y - 1),
            [],
        );
    }
    let differences = || {
        let cells = (0..starts(maze.size().height)[0]).map(|slot| maze.place(slot));
        cells.flat_map(|cell| {
            let [own, theirs] = [maze.open_ways(cell), other.open_ways(cell)];
            // An inner wall is named once, from the earlier cell.
            let is_own = move |way| {
                maze.beyond(cell, way).is_none_or(|(next, _)| maze.slot(cell) < maze.slot(next))
            };
            (own & !theirs | theirs & !own).filter(is_own).iter().map(move |way| {
                let state = if own.has(way) { "open" } else { "closed" };
                (
                    cell,
                    format!("{} of {} is {state} here", maze.way_name(cell, way), maze.name(cell)),
                )
            })
        })
    };
    none_of(differences, "different wall")
}
