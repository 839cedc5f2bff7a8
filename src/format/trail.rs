//! Turns the marks of a path that is drawn into a maze into its start, its goal and its steps.

use crate::analyze::GuessedEnds;
use crate::maze::{Cell, Direction, Maze, Notes};

pub(super) struct Trail {
    pub start: Cell,
    pub steps: Vec<Direction>,
    pub end: Cell,
}

impl Trail {
    /// The one path through all of `marks`, which are in reading order, if they are one. It begins
    /// at the start that `ends` has, else at the end that comes first and is no goal.
    pub fn through(maze: &Maze, marks: &[Cell], ends: &Notes) -> Option<Self> {
        let is_mark = |cell: Cell| {
            marks.binary_search_by_key(&cell.reading_order(), |mark| mark.reading_order()).is_ok()
        };
        let goals: Vec<_> = ends.goals().collect();
        let leads_on = |from, way: Direction| {
            maze.step(from, way).is_some_and(|next| is_mark(next) || goals.contains(&next))
        };
        let is_an_end = |cell: &Cell| {
            !goals.contains(cell)
                && Direction::ALL.into_iter().filter(|&way| leads_on(*cell, way)).count() <= 1
        };
        let start = ends.start().filter(|&start| maze.size().contains(start));
        let start = start.or_else(|| marks.iter().copied().find(is_an_end))?;
        let steps = maze.follow(start, leads_on);
        let mut ahead = steps.iter();
        let cells = std::iter::successors(Some(start), |&at| maze.step(at, *ahead.next()?));
        let (end, met) =
            cells.fold((start, 0), |(_, met), at| (at, met + usize::from(is_mark(at))));
        (met == marks.len()).then_some(Self { start, steps, end })
    }

    /// The path from each cell to the next, whatever walls are between, if they are neighbours.
    pub fn along(maze: &Maze, cells: &[Cell]) -> Option<Self> {
        let step = |pair: &[Cell]| {
            Direction::ALL
                .into_iter()
                .find(|&way| maze.size().neighbour(pair[0], way) == Some(pair[1]))
        };
        let steps = cells.windows(2).map(step).collect::<Option<_>>()?;
        Some(Self { start: *cells.first()?, steps, end: *cells.last()? })
    }

    /// Makes it the route of some notes, whose goals stay if they have any.
    pub fn add_to(self, notes: &mut Notes) -> GuessedEnds {
        let mut goals: Vec<_> = notes.goals().collect();
        let guessed = GuessedEnds { start: notes.start().is_none(), goal: goals.is_empty() };
        goals.extend(guessed.goal.then_some(self.end));
        notes.set_route(self.start, &goals, Some(self.steps));
        guessed
    }
}
