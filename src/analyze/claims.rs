//! What can be claimed of one maze, and the evidence when the claim is false.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::flood::Flood;
use super::paths::{Distances, doors, ends, shortest_path, walk};
use super::signatures;
use crate::generate::Algorithm;
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::text::{counted, listed, quoted};

/// How many cells a message names, and how many its evidence keeps.
const NAMED: usize = 24;
const KEPT: usize = 1000;

#[derive(Debug, Clone)]
pub(crate) enum Claim {
    Size(Size),
    Closed,
    Connected,
    Perfect,
    Braided,
    /// Only for a perfect maze.
    Signature(Algorithm),
    Distances,
    Solution,
    SameAs(Box<Maze>),
}

/// Why a claim is false.
#[derive(Debug, Clone)]
pub(crate) struct Evidence {
    pub message: String,
    pub cells: Vec<Cell>,
}

pub(super) type Verdict = Result<(), Evidence>;

pub(super) fn fail(message: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Verdict {
    Err(Evidence { message: message.into(), cells: cells.into_iter().take(KEPT).collect() })
}

impl Claim {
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
            Self::SameAs(_) => "same-as",
        }
    }

    pub fn check(&self, maze: &Maze) -> Verdict {
        match self {
            Self::Size(size) => check_size(maze, *size),
            Self::Closed => none_of(
                || maze.openings().map(|(cell, out)| (cell, format!("{out} of {cell}"))),
                "opening",
            ),
            Self::Braided => {
                let dead_ends = || {
                    maze.cells()
                        .filter(|&cell| maze.links(cell).count() == 1)
                        .map(|cell| (cell, cell))
                };
                none_of(dead_ends, "dead end")
            }
            Self::Connected => check_tree(maze, true),
            Self::Perfect => check_tree(maze, false),
            Self::Signature(algorithm) => signatures::check(*algorithm, maze),
            Self::Distances => check_distances(maze),
            Self::Solution => check_solution(maze),
            Self::SameAs(other) => check_same(maze, other),
        }
    }
}

/// Fails with the faults that `found` lists, each a cell and how to name it.
fn none_of<T: std::fmt::Display, I: Iterator<Item = (Cell, T)>>(
    found: impl Fn() -> I,
    noun: &str,
) -> Verdict {
    match found().count() {
        0 => Ok(()),
        count => {
            let names = listed(found().map(|(_, name)| name), ", ", NAMED);
            fail(format!("{}: {names}", counted(count, noun)), found().map(|(cell, _)| cell))
        }
    }
}

fn check_size(maze: &Maze, size: Size) -> Verdict {
    if maze.size() == size {
        return Ok(());
    }
    let swapped = if maze.size() == size.transposed() {
        "; a size is WIDTHxHEIGHT, columns first"
    } else {
        ""
    };
    fail(format!("the size is {}, not {size}{swapped}", maze.size()), [])
}

fn check_tree(maze: &Maze, allows_loops: bool) -> Verdict {
    let mut flood = Flood::new(maze);
    let (mut regions, mut largest) = (0, None);
    for region in flood.regions() {
        regions += 1;
        largest = largest
            .filter(|&(cells, _)| cells >= region.cells)
            .or(Some((region.cells, region.first)));
    }
    let mut faults = Vec::new();
    let mut cells = Vec::new();
    if !allows_loops && let Some((count, ring)) = find_loop(maze, &flood) {
        let which = if count == 1 { "through" } else { "one through" };
        faults.push(format!("{}, {which} {}", counted(count, "loop"), listed(&ring, " ", NAMED)));
        cells = ring;
    }
    if let Some((_, main)) = largest.filter(|_| regions > 1) {
        flood = Flood::new(maze);
        flood.fill(main);
        let (mut cut_off, mut count) = (Vec::new(), 0);
        let first = maze.cells().find(|&cell| !flood.has_seen(cell)).unwrap_or(main);
        flood.spread::<()>(first, |cell, _| {
            cut_off.extend((count < KEPT).then_some(cell));
            count += 1;
            ControlFlow::Continue(())
        });
        let rest = std::iter::repeat_n(&first, count - cut_off.len());
        let named = listed(cut_off.iter().chain(rest), " ", NAMED);
        let masked = if maze.links(first) == Links::NONE && maze.mask().is_none() {
            " (--masked leaves closed cells out)"
        } else {
            ""
        };
        faults.push(format!(
            "{regions} regions, with {} cut off from {main}: {named}{masked}",
            counted(count, "cell")
        ));
        cells.extend(cut_off);
    }
    if faults.is_empty() { Ok(()) } else { fail(faults.join("; "), cells) }
}

/// How many loops there are, and the cells around one. Every cell is flooded.
fn find_loop(maze: &Maze, flood: &Flood<'_>) -> Option<(usize, Vec<Cell>)> {
    let sides = maze.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
    // A passage that the flood did not use closes a loop.
    let mut spare = sides.filter_map(|(cell, way)| {
        let next = maze.step(cell, way)?;
        (flood.way_back(cell) != Some(way) && flood.way_back(next) != Some(way.opposite()))
            .then_some((cell, next))
    });
    let (a, b) = spare.next()?;
    let [depth_a, depth_b] = [a, b].map(|cell| flood.trail_back(cell).count());
    let level = |cell, depth: usize| flood.trail_back(cell).skip(depth - depth_a.min(depth_b));
    let (fork, _) = level(a, depth_a).zip(level(b, depth_b)).find(|(x, y)| x == y)?;
    let up_to_fork = |cell| flood.trail_back(cell).take_while(move |&cell| cell != fork);
    let mut ring: Vec<_> = up_to_fork(a).chain([fork]).collect();
    ring.reverse();
    ring.extend(up_to_fork(b));
    Some((1 + spare.count(), ring))
}

fn check_distances(maze: &Maze) -> Verdict {
    let labels: Vec<_> = maze.notes().labels().collect();
    let Some(origin) = origin_of_labels(maze) else {
        return fail(
            if labels.is_empty() { "no cell is labelled" } else { "no cell is labelled 0" },
            [],
        );
    };
    let distances = Distances::new(maze, origin);
    let wrong_in = |base: u32| {
        let is_wrong = |&&(cell, text): &&(Cell, &str)| {
            distances.to(cell).is_none_or(|steps| usize::from_str_radix(text, base) != Ok(steps))
        };
        labels.iter().filter(is_wrong).collect::<Vec<_>>()
    };
    let (base, wrong) = [10, 36]
        .map(|base| (base, wrong_in(base)))
        .into_iter()
        .min_by_key(|(_, wrong)| wrong.len())
        .unwrap_or_default();
    let described = || {
        wrong.iter().map(|&&(cell, text)| {
            let truth = distances.to(cell).map_or("cannot be reached".into(), |steps| match base {
                36 => format!("is {} ({}) from {origin}", counted(steps, "step"), base_36(steps)),
                _ => format!("is {} from {origin}", counted(steps, "step")),
            });
            (cell, format!("{cell} is labelled {} but {truth}", quoted(text)))
        })
    };
    none_of(described, "wrong distance")?;
    // Along one path no distance comes twice. If one does, every cell should have its label.
    if labels.iter().map(|&(cell, _)| distances.to(cell)).collect::<HashSet<_>>().len()
        == labels.len()
    {
        return Ok(());
    }
    let labelled: HashSet<_> = labels.iter().map(|&(cell, _)| cell).collect();
    let missed =
        || maze.cells().filter(|&cell| distances.to(cell).is_some() && !labelled.contains(&cell));
    none_of(|| missed().map(|cell| (cell, cell)), "unlabelled cell")
}

fn base_36(value: usize) -> String {
    let rests = std::iter::successors(Some(value), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let digits: Vec<_> =
        rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    digits.iter().rev().collect()
}

fn check_solution(maze: &Maze) -> Verdict {
    let (Some(steps), Some((start, goals))) = (maze.notes().path(), ends(maze, None, &[])) else {
        return fail("there is no path: note", []);
    };
    let mut end = start;
    for step in walk(maze) {
        match step {
            Ok((from, way)) => end = maze.step(from, way).unwrap_or(from),
            Err(stumble) => return fail(stumble.to_string(), [stumble.from]),
        }
    }
    if !goals.contains(&end) {
        return fail(
            format!("the path ends at {end}, not at the goal {}", listed(&goals, " or ", NAMED)),
            [end],
        );
    }
    match shortest_path(maze, start, &[end]).map(|path| path.steps().len()) {
        Some(shortest) if shortest < steps.len() => fail(
            format!(
                "the path takes {}, but the shortest takes {shortest}",
                counted(steps.len(), "step")
            ),
            [],
        ),
        _ => Ok(()),
    }
}

/// For the ends of a drawn path that nobody marked. Where a maze has a way in and a way out, they
/// must be those. Otherwise any will do, and those that are not even corners are returned.
pub(crate) fn check_guessed_ends(maze: &Maze, guessed: &[Cell]) -> Result<Vec<Cell>, Evidence> {
    if let Some([first, last]) = doors(maze) {
        let stray = guessed.iter().find(|&&end| end != first && end != last);
        stray.map_or(Ok(()), |&end| {
            fail(format!("the path stops at {end}, not at the opening {first} or {last}"), [end])
        })?;
        return Ok(Vec::new());
    }
    let Size { width, height } = maze.size();
    let is_corner =
        |cell: &Cell| [0, width - 1].contains(&cell.x) && [0, height - 1].contains(&cell.y);
    Ok(guessed.iter().copied().filter(|end| !is_corner(end)).collect())
}

/// How many cells are labelled and how many could be, if the labels are neither all nor a path.
pub(crate) fn sparse_labels(maze: &Maze) -> Option<(usize, usize)> {
    let labelled = maze.notes().labels().count();
    // With a label for every cell there is no need to flood the maze again.
    if labelled >= maze.size().area() {
        return None;
    }
    let distances = Distances::new(maze, origin_of_labels(maze)?);
    let farthest = maze.notes().labels().filter_map(|(cell, _)| distances.to(cell)).max()?;
    let is_path = labelled > 1 && farthest + 1 == labelled;
    let reached = maze.cells().filter(|&cell| distances.to(cell).is_some()).count();
    (labelled < reached && !is_path).then_some((labelled, reached))
}

fn origin_of_labels(maze: &Maze) -> Option<Cell> {
    maze.notes().labels().find(|(_, text)| text.parse() == Ok(0usize)).map(|(cell, _)| cell)
}

fn check_same(maze: &Maze, other: &Maze) -> Verdict {
    let size = maze.size();
    if size != other.size() {
        return fail(format!("the size is {size}, and the other maze's is {}", other.size()), []);
    }
    let differences = || {
        size.cells().filter(|&cell| maze.links(cell) != other.links(cell)).flat_map(move |cell| {
            // An inner wall is named once, from the cell to its west or north.
            let is_own = move |&way: &Direction| {
                matches!(way, Direction::East | Direction::South)
                    || size.neighbour(cell, way).is_none()
            };
            let ways = Direction::ALL.into_iter().filter(is_own);
            ways.filter(move |&way| maze.links(cell).has(way) != other.links(cell).has(way)).map(
                move |way| {
                    let state = if maze.links(cell).has(way) { "open" } else { "closed" };
                    (cell, format!("{way} of {cell} is {state} here"))
                },
            )
        })
    };
    none_of(differences, "different wall")
}
