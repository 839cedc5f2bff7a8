//! The flood that finds a path, one wave at a time.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::flood::Flood;
use super::shortest_path;
use crate::maze::notes::Note;
use crate::maze::{Cell, Maze, Notes, Spacing};

/// The notes of a maze as a flood spreads through it, from the start until it meets a goal.
///
/// Each has the distances so far as its labels, and the farthest cells as its
/// [active](Notes::active) ones. If there is a path, the last has that instead.
///
/// ```
/// use mazekit::analyze::FloodSteps;
/// use mazekit::format::read_maze;
/// use mazekit::maze::Cell;
///
/// let maze = read_maze("2 10 8".as_bytes())?;
/// let steps: Vec<_> = FloodSteps::new(&maze, Cell::new(0, 0), &[Cell::new(2, 0)], None).collect();
/// let labels: Vec<_> = steps.iter().map(|notes| notes.labels().count()).collect();
/// assert_eq!((labels, steps[3].path().map(<[_]>::len)), (vec![1, 2, 3, 0], Some(2)));
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct FloodSteps {
    /// What every wave has.
    notes: Notes,
    /// The nearest first.
    reached: Vec<Reached>,
    /// How many of those each wave has reached.
    waves: Vec<usize>,
    solved: Option<Notes>,
    shown: Spacing,
}

#[derive(Debug, Clone, Copy)]
struct Reached {
    cell: Cell,
    distance: usize,
    /// The flood passes under the cell, whose label is not for that.
    is_underneath: bool,
}

impl FloodSteps {
    /// Every step, or at `most` so many, evenly spaced.
    ///
    /// # Panics
    /// If `start` is outside the maze.
    pub fn new(maze: &Maze, start: Cell, goals: &[Cell], most: Option<NonZeroUsize>) -> Self {
        let (is_goal, mut reached) = (goals.iter().collect::<HashSet<_>>(), Vec::new());
        let mut nearest_goal = usize::MAX;
        Flood::by_cost(maze).spread(start, |place, distance| {
            if distance > nearest_goal {
                return ControlFlow::Break(());
            }
            if is_goal.contains(&place) {
                nearest_goal = distance;
            }
            let cell = maze.above(place);
            reached.push(Reached { cell, distance, is_underneath: cell != place });
            ControlFlow::Continue(())
        });
        let ends_wave = |&count: &usize| {
            reached.get(count).is_none_or(|next| next.distance > reached[count - 1].distance)
        };
        let waves: Vec<_> = (1..=reached.len()).filter(ends_wave).collect();
        let solved = shortest_path(maze, start, goals).map(|walk| walk.into_notes(maze, goals));
        let mut notes = maze.notes().clone();
        notes.retain(|note| !matches!(note, Note::Label(..) | Note::Active(_)));
        notes.set_route(start, goals, None);
        let shown = Spacing::new(waves.len() + usize::from(solved.is_some()), most);
        Self { notes, reached, waves, solved, shown }
    }
}

impl Iterator for FloodSteps {
    type Item = Notes;

    fn next(&mut self) -> Option<Notes> {
        let Some(&count) = self.waves.get(self.shown.next()?) else { return self.solved.take() };
        let (mut notes, reached) = (self.notes.clone(), &self.reached[..count]);
        let wave = reached.chunk_by(|a, b| a.distance == b.distance).next_back()?;
        notes.push(Note::Active(wave.iter().map(|own| own.cell).collect()));
        for own in reached.iter().filter(|own| !own.is_underneath) {
            notes.add_label(own.cell, own.distance.to_string());
        }
        Some(notes)
    }
}
