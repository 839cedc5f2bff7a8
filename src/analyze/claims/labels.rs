//! Whether the labels of a maze are its distances.

use std::collections::HashSet;

use crate::analyze::Distances;
use crate::analyze::evidence::{Verdict, fail, none_of};
use crate::maze::{Cell, Maze};
use crate::support::text::{base_36, counted, quoted};

/// Labels along a shorter path show little, unless that path crosses the maze.
#[cfg(feature = "statistics")]
const LEAST_PATH: usize = 4;

pub(super) fn check_distances(maze: &Maze) -> Verdict {
    let labels: Vec<_> = maze.notes().labels().collect();
    if let Some((cell, _)) = labels.iter().find(|&&(cell, _)| !maze.contains(cell)) {
        return fail(format!("the label at {cell} is outside the {} grid", maze.grid()), []);
    }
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

/// How many cells are labelled and how many could be, if the labels are neither all nor a path.
/// [`Claim::Distances`](super::Claim::Distances) then says little.
#[cfg(feature = "statistics")]
pub(crate) fn sparse_labels(maze: &Maze) -> Option<(usize, usize)> {
    let labelled = maze.notes().labels().count();
    // With a label for every cell there is no need to flood the maze again.
    if labelled >= maze.size().area() {
        return None;
    }
    let distances = Distances::measure(maze, origin_of_labels(maze)?);
    let farthest = maze.notes().labels().filter_map(|(cell, _)| distances.to(cell)).max()?;
    let side = maze.size().width.min(maze.size().height);
    let is_path = farthest + 1 == labelled && labelled >= side.clamp(2, LEAST_PATH);
    let reached = maze.cells().filter(|&cell| distances.to(cell).is_some()).count();
    // A start that is walled in reaches only itself.
    let all = if reached == 1 { maze.cells().count() } else { reached };
    (labelled < all && !is_path).then_some((labelled, all))
}

fn origin_of_labels(maze: &Maze) -> Option<Cell> {
    let zero = maze.notes().labels().find(|(_, text)| text.parse() == Ok(0usize));
    zero.map(|(cell, _)| cell).filter(|&cell| maze.contains(cell))
}
