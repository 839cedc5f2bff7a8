//! Whether the path of a maze is a solution, or a longest.

use super::labels::check_numbering;
use super::tree::check_perfect_first;
use crate::analyze::ends::{Ends, GuessedEnds, doors};
use crate::analyze::evidence::{Evidence, NAMED, Verdict, fail};
use crate::analyze::paths::{cost_of, longest_path, shortest_path, walk};
use crate::maze::{Cell, Joint, Maze, Size};
use crate::support::text::{counted, listed};

/// Where the `path:` note begins and ends. It must end at a goal, unless `may_end_anywhere`.
fn ends_of_path(maze: &Maze, may_end_anywhere: bool) -> Result<[Cell; 2], Evidence> {
    let Some(Ends { start, goals }) = Ends::of(maze).filter(|_| maze.notes().has_path()) else {
        if maze.has_all_labels() {
            return fail(
                "every cell has a label, so none shows the path; label only those on it",
                [],
            );
        }
        check_numbering(maze)?;
        return fail(
            "there is no path: number its cells, mark them with *, or add a path: note",
            [],
        );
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

pub(super) fn check_solution(maze: &Maze) -> Verdict {
    let [start, end] = ends_of_path(maze, false)?;
    let cost = cost_of(maze, walk(maze).map(|joint| joint.to));
    match shortest_path(maze, start, &[end]).map(|walk| walk.cost()).filter(|&least| least < cost) {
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

pub(super) fn check_longest(maze: &Maze) -> Verdict {
    check_perfect_first(maze)?;
    ends_of_path(maze, maze.notes().goals().next().is_none())?;
    // In a tree, only a path that turns straight back comes to a cell twice.
    let steps = || walk(maze);
    let mut turns = steps().zip(steps().skip(1));
    if let Some((Joint { to, .. }, _)) = turns.find(|(step, next)| next.way == step.back) {
        return fail(format!("the path turns back at {}", maze.name(to)), [maze.above(to)]);
    }
    let taken = steps().count();
    let Some(longest) = longest_path(maze).filter(|own| own.steps().len() > taken) else {
        return Ok(());
    };
    let (from, to) = (longest.start(), longest.end());
    let message = format!(
        "the path takes {}, but the longest takes {}, from {} to {}",
        counted(taken, "step"),
        longest.steps().len(),
        maze.name(from),
        maze.name(to)
    );
    fail(message, [from, to])
}

/// Checks the ends of a drawn path that nobody marked, which [`Claim::Solution`](super::Claim::Solution) takes on trust.
/// It returns those that are in doubt, being neither openings nor the usual corners. It fails
/// if the maze has a way in and a way out, and an end is at neither.
pub(crate) fn check_guessed_ends(maze: &Maze, guessed: GuessedEnds) -> Result<Vec<Cell>, Evidence> {
    let is_goal_guessed = guessed.goal;
    let start = maze.notes().start().filter(|_| guessed.start);
    let goals = maze.notes().goals().filter(|_| guessed.goal);
    let guessed: Vec<_> = start.into_iter().chain(goals).collect();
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
    let (corners, mut loose): (Vec<_>, Vec<_>) = guessed.into_iter().partition(is_corner);
    // A path crosses the maze, or runs down its west side as in the book.
    let is_usual = |(start, goal): (Cell, Cell)| {
        let (across, down) = (start.x.abs_diff(goal.x), start.y.abs_diff(goal.y));
        down == height - 1 && (across == width - 1 || start.x + goal.x == 0)
    };
    let ends = maze.notes().start().zip(maze.notes().goals().next());
    if is_goal_guessed && loose.is_empty() && !ends.is_some_and(is_usual) {
        loose.extend(corners.last());
    }
    Ok(loose)
}
