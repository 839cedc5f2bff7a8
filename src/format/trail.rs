//! Turns the marks of a path that is drawn into a maze into its start, its goal and its steps.

use std::collections::HashMap;

use crate::analyze::GuessedEnds;
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Maze, Notes};

pub(super) type Arrows = HashMap<Cell, Direction>;

/// Where a character points, if it is an arrow.
pub(super) fn arrow(sign: char) -> Option<Direction> {
    let index = ["^↑", ">→", "vV↓", "<←"].iter().position(|arrows| arrows.contains(sign))?;
    Some(Direction::ALL[index])
}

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

    /// Like [`Self::through`], if the `arrows` among the marks point along it.
    pub fn pointed(maze: &Maze, marks: &[Cell], ends: &Notes, arrows: &Arrows) -> Option<Self> {
        let trail = Self::through(maze, marks, ends)?;
        if trail.obeys(maze, arrows) {
            return Some(trail);
        }
        let mut turned = Notes::default();
        turned.push(Note::Start(trail.end));
        let has_ends = ends.start().is_some() || ends.goals().next().is_some();
        Self::through(maze, marks, &turned).filter(|back| !has_ends && back.obeys(maze, arrows))
    }

    /// An arrow shows the step out of its cell, or in some programs the step into it.
    fn obeys(&self, maze: &Maze, arrows: &Arrows) -> bool {
        let steps = || {
            self.steps.iter().scan(self.start, |at, &way| {
                let from = std::mem::replace(at, maze.step(*at, way)?);
                Some(([from, *at], way))
            })
        };
        let agrees = |cell: &Cell, way| arrows.get(cell).is_none_or(|&shown| shown == way);
        [0, 1].iter().any(|&end| steps().all(|(cells, way)| agrees(&cells[end], way)))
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
        notes.set_route(self.start, &goals, Some(self.steps.into_iter().map(Into::into).collect()));
        guessed
    }
}
