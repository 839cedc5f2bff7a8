//! Whether the labels of a maze are its distances.

use std::collections::HashSet;

use crate::analyze::Distances;
use crate::analyze::evidence::{Verdict, fail, none_of};
use crate::maze::{Cell, Maze};
use crate::support::text::{LABEL_BASES, base_36, counted, quoted};

/// Labels along a shorter path show little, unless that path crosses the maze.
#[cfg(feature = "statistics")]
const LEAST_PATH: usize = 4;

pub(super) fn check_distances(maze: &Maze) -> Verdict {
    let labels: Vec<_> = maze.notes().labels().collect();
    if let Some((cell, _)) = labels.iter().find(|&&(cell, _)| !maze.contains(cell)) {
        return fail(format!("the label at {cell} is outside the {} grid", maze.grid()), []);
    }
    let Some(origin) = labelled(maze, 0) else {
        return match labelled(maze, 1).filter(|&origin| are_one_too_high(maze, origin)) {
            Some(origin) => fail(
                format!("every label is one too high: {origin} is the start, so it is 0 and not 1"),
                [origin],
            ),
            None if labels.is_empty() => fail("no cell is labelled", []),
            None => fail("no cell is labelled 0", []),
        };
    };
    let distances = Distances::measure(maze, origin);
    let wrong_in = |base: u32| {
        let is_wrong = |&&(cell, text): &&(Cell, &str)| {
            distances.to(cell).is_none_or(|steps| usize::from_str_radix(text, base) != Ok(steps))
        };
        labels.iter().filter(is_wrong).collect::<Vec<_>>()
    };
    let (base, wrong) = LABEL_BASES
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
                let digits = match base {
                    16 => format!(" ({steps:x})"),
                    36 => format!(" ({})", base_36(steps)),
                    _ => String::new(),
                };
                format!("{far}{digits} from {origin}")
            });
            (cell, format!("{} is labelled {} but {truth}", maze.name(cell), quoted(text)))
        })
    };
    let is_one_too_high = |&&(cell, text): &&(Cell, &str)| {
        distances.to(cell).is_some_and(|steps| usize::from_str_radix(text, base) == Ok(steps + 1))
    };
    if wrong.len() > 1 && wrong.len() + 1 == labels.len() && wrong.iter().all(is_one_too_high) {
        return fail(format!("every label but the 0 at {origin} is one too high"), [origin]);
    }
    none_of(described, "wrong distance")?;
    // Along one path no distance comes twice. If one does, every cell should have its label.
    if labels.iter().map(|&(cell, _)| distances.to(cell)).collect::<HashSet<_>>().len()
        == labels.len()
    {
        return Ok(());
    }
    let has_label: HashSet<_> = labels.iter().map(|&(cell, _)| cell).collect();
    let missed =
        || maze.cells().filter(|&cell| distances.to(cell).is_some() && !has_label.contains(&cell));
    none_of(|| missed().map(|cell| (cell, maze.name(cell))), "unlabelled cell")
}

/// How many cells are labelled and how many could be, if the labels are neither all nor a path.
/// [`Claim::Distances`](super::Claim::Distances) then says little.
#[cfg(feature = "statistics")]
pub(crate) fn sparse_labels(maze: &Maze) -> Option<(usize, usize)> {
    let count = maze.notes().labels().count();
    // With a label for every cell there is no need to flood the maze again.
    if count >= maze.size().area() {
        return None;
    }
    let distances = Distances::measure(maze, labelled(maze, 0)?);
    let farthest = maze.notes().labels().filter_map(|(cell, _)| distances.to(cell)).max()?;
    let side = maze.size().width.min(maze.size().height);
    let is_path = farthest + 1 == count && count >= side.clamp(2, LEAST_PATH);
    let reached = maze.cells().filter(|&cell| distances.to(cell).is_some()).count();
    // A start that is walled in reaches only itself.
    let all = if reached == 1 { maze.cells().count() } else { reached };
    (count < all && !is_path).then_some((count, all))
}

/// The first cell with a number of one digit.
fn labelled(maze: &Maze, number: usize) -> Option<Cell> {
    let found = maze.notes().labels().find(|(_, text)| text.parse() == Ok(number));
    found.map(|(cell, _)| cell).filter(|&cell| maze.contains(cell))
}

fn are_one_too_high(maze: &Maze, origin: Cell) -> bool {
    let distances = Distances::measure(maze, origin);
    LABEL_BASES.into_iter().any(|base| {
        maze.notes().labels().all(|(cell, text)| {
            distances
                .to(cell)
                .is_some_and(|steps| usize::from_str_radix(text, base) == Ok(steps + 1))
        })
    })
}

/// Where labels that were meant to number a path first fail to.
pub(super) fn check_numbering(maze: &Maze) -> Verdict {
    let numbered = |base| {
        let labels = maze.notes().labels().filter(|&(cell, _)| maze.contains(cell));
        let read =
            labels.map(|(cell, text)| Some((usize::from_str_radix(text, base).ok()?, cell, text)));
        let mut cells = read.collect::<Option<Vec<_>>>()?;
        cells.sort_by_key(|&(number, ..)| number);
        Some(cells)
    };
    let breaks = |cells: &Vec<(usize, Cell, &str)>| {
        cells.windows(2).filter(|pair| pair[1].0.abs_diff(pair[0].0) != 1).count()
    };
    let cells = LABEL_BASES.into_iter().filter_map(numbered).min_by_key(breaks).unwrap_or_default();
    for (&(number, from, text), &(next, to, next_text)) in cells.iter().zip(cells.iter().skip(1)) {
        let leads_there = |way| maze.grid().step(from, way).is_some_and(|(cell, _)| cell == to);
        let slip = if next == number {
            format!("the path forks: {from} and {to} are both {text}")
        } else if next > number + 1 {
            format!("the path skips from {text} at {from} to {next_text} at {to}")
        } else if !maze.grid().ways(from).iter().any(leads_there) {
            format!(
                "the path jumps from {text} at {from} to {next_text} at {to}, which is not beside it"
            )
        } else {
            continue;
        };
        return fail(slip, [from, to]);
    }
    Ok(())
}
