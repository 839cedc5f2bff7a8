//! A maze as it grows. The algorithm runs once and its changes are logged, so their number is known
//! before the first is shown.

use std::num::NonZeroUsize;

use super::observer::Observer;
use super::{GenerateError, Generator};
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Maze, Size, Spacing, Ways};

#[derive(Debug, Clone, Copy)]
struct Change {
    slot: u32,
    number: Ways,
    begins_step: bool,
}

#[derive(Default)]
struct Log(Vec<Change>);

impl Observer for Log {
    const IS_PRESENT: bool = true;

    fn step(&mut self, cells: impl Iterator<Item = (usize, Ways)>) {
        let change =
            |(nth, (slot, number))| Change { slot: slot as u32, number, begins_step: nth == 0 };
        self.0.extend(cells.enumerate().map(change));
    }

    fn transpose(&mut self, size: Size) {
        for change in &mut self.0 {
            let Cell { x, y } = size.cell(change.slot as usize);
            change.slot = size.transposed().index(Cell::new(y, x)) as u32;
            change.number = change.number.links().map(Direction::transposed).into();
        }
    }
}

/// The blank grid, and then the maze after each change. The last is the maze of the seed.
///
/// Those between have the cells that have just changed as their [active](crate::maze::Notes::active)
/// ones. It takes about 16 bytes a cell, and 45 for division.
///
/// ```
/// use mazekit::generate::{Algorithm, Generator};
/// use mazekit::maze::Size;
///
/// let kruskal = Generator::new(Algorithm::Kruskal, Size::new(5, 4));
/// assert_eq!(kruskal.steps(1, None)?.count(), 20);
/// assert_eq!(kruskal.steps(1, None)?.last(), Some(kruskal.generate(1)?));
/// # Ok::<(), mazekit::generate::GenerateError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Steps {
    maze: Maze,
    /// Those that are still to come.
    changes: std::iter::Peekable<std::vec::IntoIter<Change>>,
    /// How many steps have been applied.
    taken: usize,
    shown: Spacing,
}

impl Steps {
    fn new(blank: Maze, Log(changes): Log, most: Option<NonZeroUsize>) -> Self {
        let steps = changes.iter().filter(|change| change.begins_step).count();
        let shown = Spacing::new(steps + 1, most);
        Self { maze: blank, changes: changes.into_iter().peekable(), taken: 0, shown }
    }
}

impl Iterator for Steps {
    type Item = Maze;

    fn next(&mut self) -> Option<Maze> {
        let wanted = self.shown.next()?;
        let mut active = Vec::new();
        while let Some(change) = self.changes.next_if(|own| !own.begins_step || self.taken < wanted)
        {
            if change.begins_step {
                self.taken += 1;
                active.clear();
            }
            let cell = self.maze.place(change.slot as usize);
            self.maze.set_number(cell, change.number);
            active.push(cell);
        }
        let mut frame = self.maze.clone();
        // A step that changes every cell is at work on none in particular.
        if self.changes.len() > 0 && (1..frame.slots()).contains(&active.len()) {
            frame.notes_mut().push(Note::Active(active));
        }
        Some(frame)
    }
}

impl Generator {
    /// The maze of a seed as it grows: every step, or at `most` so many, evenly spaced.
    ///
    /// # Errors
    /// As [`Self::generate`].
    pub fn steps(&self, seed: u64, most: Option<NonZeroUsize>) -> Result<Steps, GenerateError> {
        let mut log = Log::default();
        self.make(seed, &mut log)?;
        Ok(Steps::new(Maze::new(self.grid.clone())?, log, most))
    }
}
