//! Whether a maze is connected, and whether it has a loop.

use crate::analyze::evidence::{Evidence, KEPT, NAMED, Verdict, fail};
use crate::analyze::flood::Flood;
use crate::maze::{Cell, Joint, Maze, Ways};
use crate::support::text::{counted, listed};

const LOOP: &str = "with a loop";
const CUT_OFF: &str = "with cells cut off";

/// For a claim that is only about perfect mazes.
pub(super) fn check_perfect_first(maze: &Maze) -> Verdict {
    check_tree(maze, false).map_err(|evidence| Evidence {
        message: format!("the maze is not perfect: {evidence}"),
        ..evidence
    })
}

pub(super) fn check_tree(maze: &Maze, allows_loops: bool) -> Verdict {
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
    let has_loop = !faults.is_empty();
    if let Some((_, main)) = largest.filter(|_| regions > 1) {
        flood = Flood::new(maze);
        flood.fill(main);
        let unseen = || maze.places().filter(|&place| !flood.has_seen(place));
        let (first, count) = (unseen().next().unwrap_or(main), unseen().count());
        let cut_off: Vec<_> = unseen().take(KEPT).collect();
        let rest = std::iter::repeat_n(&first, count - cut_off.len());
        let named = listed(cut_off.iter().chain(rest).map(|&place| maze.name(place)), " ", NAMED);
        let may_be_masked = maze.open_ways(first) == Ways::NONE && !maze.has_mask();
        let cause = match uncarved_line(maze) {
            Some(line) => format!("; {line} was never carved"),
            None if may_be_masked => " (--masked leaves closed cells out)".into(),
            None => String::new(),
        };
        faults.push(format!(
            "{regions} regions, with {} cut off from {}: {named}{cause}",
            counted(count, "cell"),
            maze.name(main)
        ));
        cells.extend(cut_off);
    }
    if faults.is_empty() {
        Ok(())
    } else {
        let kinds: &[_] = match (has_loop, regions > 1) {
            (true, true) => &[LOOP, CUT_OFF],
            (true, false) => &[LOOP],
            (false, _) => &[CUT_OFF],
        };
        fail(faults.join("; "), cells.into_iter().map(|place| maze.above(place)))
            .map_err(|evidence| Evidence { faults: kinds, ..evidence })
    }
}

/// The rows and the columns in which every cell is closed, if no other cell is. That is a loop which
/// stops one short.
fn uncarved_line(maze: &Maze) -> Option<String> {
    let size = maze.size();
    if maze.has_mask() || maze.grid().area() != size.area() || size.width.min(size.height) < 2 {
        return None;
    }
    let is_closed = |x, y| maze.open_ways(Cell::new(x, y)) == Ways::NONE;
    let is_closed_row = |&y: &usize| (0..size.width).all(|x| is_closed(x, y));
    let is_closed_column = |&x: &usize| (0..size.height).all(|y| is_closed(x, y));
    let rows = (0..size.height).filter(is_closed_row).count();
    let columns = (0..size.width).filter(is_closed_column).count();
    let closed = size.cells().filter(|cell| is_closed(cell.x, cell.y)).count();
    if rows > 1
        || columns > 1
        || closed != rows * size.width + columns * size.height - rows * columns
    {
        return None;
    }
    let row = (0..size.height).find(is_closed_row).map(|y| format!("row {y}"));
    let column = (0..size.width).find(is_closed_column).map(|x| format!("column {x}"));
    match (row, column) {
        (Some(row), Some(column)) => Some(format!("{row}, like {column},")),
        (row, column) => row.or(column),
    }
}

/// How many loops there are, and the cells around one. Every cell is flooded.
fn find_loop(maze: &Maze, flood: &Flood<'_>) -> Option<(usize, Vec<Cell>)> {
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
