//! What can be claimed of one maze, and the evidence when the claim is false.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::evidence::{Evidence, KEPT, Verdict, fail};
use super::flood::Flood;
use super::paths::{Walk, cost_of, doors, ends, walk};
use super::{Distances, signatures};
use crate::generate::Algorithm;
use crate::maze::{Cell, Joint, Maze, Network, Size, Ways};
use crate::shapes::ShapedMaze;
use crate::support::text::{base_36, counted, listed, quoted};

/// How many cells a message names.
const NAMED: usize = 24;

#[derive(Debug, Clone)]
pub(crate) enum Claim {
    Size(Vec<usize>),
    Closed,
    Connected,
    Perfect,
    Braided,
    /// Only for a perfect maze.
    Signature(Algorithm),
    Distances,
    Solution,
    Longest,
    SameAs(Box<Maze>),
    SameAsShaped(Box<ShapedMaze>),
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
            Self::Longest => "longest",
            Self::SameAs(_) | Self::SameAsShaped(_) => "same-as",
        }
    }

    pub fn check(&self, maze: &impl Network) -> Verdict {
        match self {
            Self::Size(size) => check_size(maze, size),
            Self::Closed => none_of(
                || {
                    maze.gaps().map(|(cell, out)| {
                        (cell, format!("{} of {}", maze.way_name(cell, out), maze.name(cell)))
                    })
                },
                "opening",
            ),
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
            Self::Signature(algorithm) => maze.as_square().map_or_else(
                || fail("it knows square mazes only", []),
                |maze| signatures::check(*algorithm, maze),
            ),
            Self::Distances => check_distances(maze),
            Self::Solution => check_solution(maze),
            Self::Longest => check_longest(maze),
            Self::SameAs(other) => check_same(maze, &**other),
            Self::SameAsShaped(other) => check_same(maze, &**other),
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

fn check_size(maze: &impl Network, size: &[usize]) -> Verdict {
    let own = maze.dimensions();
    if own == size {
        return Ok(());
    }
    let is_swapped = own.len() == 2 && own.iter().rev().eq(size);
    let advice = if is_swapped { "; a size is WIDTHxHEIGHT, columns first" } else { "" };
    fail(format!("the size is {}, not {}{advice}", maze.grid_name(), listed(size, "x", NAMED)), [])
}

fn check_tree(maze: &impl Network, allows_loops: bool) -> Verdict {
    let mut flood = Flood::new(maze);
    let (mut regions, mut places, mut largest) = (0, 0, None);
    for region in flood.regions() {
        (regions, places) = (regions + 1, places + region.cells);
        largest = largest
            .filter(|&(cells, _)| cells >= region.cells)
            .or(Some((region.cells, region.first)));
    }
    let mut faults = Vec::new();
    let mut cells = Vec::new();
    // A tree has one passage fewer than it has places.
    if !allows_loops
        && maze.passage_count() + regions != places
        && let Some((count, ring)) = find_loop(maze, &flood)
    {
        let which = if count == 1 { "through" } else { "one through" };
        faults.push(format!(
            "{}, {which} {}",
            counted(count, "loop"),
            listed(ring.iter().map(|&place| maze.name(place)), " ", NAMED)
        ));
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
        let named = listed(cut_off.iter().chain(rest).map(|&place| maze.name(place)), " ", NAMED);
        let masked = if maze.open_ways(first) == Ways::NONE && !maze.has_mask() {
            " (--masked leaves closed cells out)"
        } else {
            ""
        };
        faults.push(format!(
            "{regions} regions, with {} cut off from {}: {named}{masked}",
            counted(count, "cell"),
            maze.name(main)
        ));
        cells.extend(cut_off);
    }
    if faults.is_empty() {
        Ok(())
    } else {
        fail(faults.join("; "), cells.into_iter().map(|place| maze.above(place)))
    }
}

/// How many loops there are, and the cells around one. Every cell is flooded.
fn find_loop<N: Network>(maze: &N, flood: &Flood<'_, N>) -> Option<(usize, Vec<Cell>)> {
    // A passage that the flood did not use closes a loop.
    let mut spare = maze.joints(|place| maze.open_ways(place)).filter(|joint| {
        flood.way_back(joint.from) != Some(joint.way)
            && flood.way_back(joint.to) != Some(joint.back)
    });
    let Joint { from: a, to: b, .. } = spare.next()?;
    let [depth_a, depth_b] = [a, b].map(|cell| flood.trail_back(cell).count());
    let level = |cell, depth: usize| flood.trail_back(cell).skip(depth - depth_a.min(depth_b));
    let (fork, _) = level(a, depth_a).zip(level(b, depth_b)).find(|(x, y)| x == y)?;
    let up_to_fork = |cell| flood.trail_back(cell).take_while(move |&cell| cell != fork);
    let mut ring: Vec<_> = up_to_fork(a).chain([fork]).collect();
    ring.reverse();
    ring.extend(up_to_fork(b));
    Some((1 + spare.count(), ring))
}

fn check_distances(maze: &impl Network) -> Verdict {
    let labels: Vec<_> = maze.notes().labels().collect();
    let Some(origin) = origin_of_labels(maze) else {
        return fail(
            if labels.is_empty() { "no cell is labelled" } else { "no cell is labelled 0" },
            [],
        );
    };
    let distances = Distances::measure(maze, origin);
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
            let truth = distances.to(cell).map_or("cannot be reached".into(), |steps| {
                let far = if maze.notes().has_weights() {
                    format!("costs {steps}")
                } else {
                    format!("is {}", counted(steps, "step"))
                };
                let digits =
                    if base == 36 { format!(" ({})", base_36(steps)) } else { String::new() };
                format!("{far}{digits} from {origin}")
            });
            (cell, format!("{} is labelled {} but {truth}", maze.name(cell), quoted(text)))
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
    none_of(|| missed().map(|cell| (cell, maze.name(cell))), "unlabelled cell")
}

/// Where the `path:` note begins and ends. It must end at a goal, unless `may_end_anywhere`.
fn ends_of_path(maze: &impl Network, may_end_anywhere: bool) -> Result<[Cell; 2], Evidence> {
    let Some((start, goals)) = ends(maze, None, &[]).filter(|_| maze.notes().has_path()) else {
        return fail("there is no path: note", []);
    };
    let end = walk(maze)
        .finish()
        .or_else(|broken| fail(broken.to_string(), [maze.above(broken.from)]))?;
    if !may_end_anywhere && !goals.contains(&end) {
        return fail(
            format!(
                "the path ends at {}, not at the goal {}",
                maze.name(end),
                listed(&goals, " or ", NAMED)
            ),
            [maze.above(end)],
        );
    }
    Ok([start, end])
}

fn check_solution(maze: &impl Network) -> Verdict {
    let [start, end] = ends_of_path(maze, false)?;
    let cost = cost_of(maze, walk(maze).map(|joint| joint.to));
    match Walk::cheapest(maze, start, &[end]).map(|walk| walk.cost()).filter(|&least| least < cost)
    {
        Some(least) if maze.notes().has_weights() => {
            fail(format!("the path costs {cost}, but the cheapest costs {least}"), [])
        }
        Some(least) => fail(
            format!("the path takes {}, but the shortest takes {least}", counted(cost, "step")),
            [],
        ),
        None => Ok(()),
    }
}

fn check_longest(maze: &impl Network) -> Verdict {
    if let Err(Evidence { message, cells }) = check_tree(maze, false) {
        return fail(format!("the maze is not perfect: {message}"), cells);
    }
    ends_of_path(maze, maze.notes().goals().next().is_none())?;
    // In a tree, only a path that turns straight back comes to a cell twice.
    let steps = || walk(maze);
    let mut turns = steps().zip(steps().skip(1));
    if let Some((Joint { to, .. }, _)) = turns.find(|(step, next)| next.way == step.back) {
        return fail(format!("the path turns back at {}", maze.name(to)), [maze.above(to)]);
    }
    let taken = steps().count();
    let Some(longest) = Walk::longest(maze).filter(|own| own.ways().len() > taken) else {
        return Ok(());
    };
    let (from, to) = (longest.start(), longest.end());
    let message = format!(
        "the path takes {}, but the longest takes {}, from {} to {}",
        counted(taken, "step"),
        longest.ways().len(),
        maze.name(from),
        maze.name(to)
    );
    fail(message, [from, to])
}

/// For the ends of a drawn path that nobody marked. Where a maze has a way in and a way out, they
/// must be those. Otherwise any will do, and those that are not even corners are returned.
pub(crate) fn check_guessed_ends(
    maze: &impl Network,
    guessed: &[Cell],
) -> Result<Vec<Cell>, Evidence> {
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
pub(crate) fn sparse_labels(maze: &impl Network) -> Option<(usize, usize)> {
    let labelled = maze.notes().labels().count();
    // With a label for every cell there is no need to flood the maze again.
    if labelled >= maze.size().area() {
        return None;
    }
    let distances = Distances::measure(maze, origin_of_labels(maze)?);
    let farthest = maze.notes().labels().filter_map(|(cell, _)| distances.to(cell)).max()?;
    let is_path = labelled > 1 && farthest + 1 == labelled;
    let reached = maze.cells().filter(|&cell| distances.to(cell).is_some()).count();
    (labelled < reached && !is_path).then_some((labelled, reached))
}

fn origin_of_labels(maze: &impl Network) -> Option<Cell> {
    maze.notes().labels().find(|(_, text)| text.parse() == Ok(0usize)).map(|(cell, _)| cell)
}

fn check_same(maze: &impl Network, other: &impl Network) -> Verdict {
    let (own, theirs) = (maze.grid_name(), other.grid_name());
    let starts = |y: usize| [maze.slot(Cell::new(0, y)), other.slot(Cell::new(0, y))];
    // A weave's cells are squares, and the picture of one with no crossing shows no more.
    if own.trim_end_matches(" weave") != theirs.trim_end_matches(" weave") {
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
