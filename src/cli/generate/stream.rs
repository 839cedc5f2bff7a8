//! The stream of mazes that `maze-gen` prints.

use anyhow::Result;

use crate::cli::{Session, StepCount};
use crate::format::Writer;
use crate::generate::Generator;
use crate::input::Format;
use crate::maze::{Maze, Notes};

pub struct MazeStream {
    writer: Writer,
    steps: Option<StepCount>,
}

impl MazeStream {
    pub fn new(steps: Option<StepCount>) -> Self {
        Self { writer: Writer::new(Format::Links), steps }
    }

    /// Prints one maze or its steps, a row at a time if its algorithm allows.
    pub fn write(
        &mut self,
        session: &mut Session,
        generator: &Generator,
        seed: u64,
        notes: &[(&str, String)],
    ) -> Result<()> {
        let mut heading = Notes::default();
        for (name, value) in notes {
            heading.add(name, value);
        }
        let out = &mut session.out;
        if let Some(StepCount(most)) = self.steps {
            for maze in generator.steps(seed, most)? {
                self.writer.write_maze(out, &headed(maze, &heading))?;
            }
        } else if let Some(mut rows) = generator.rows(seed)? {
            self.writer.begin_rows(out, &heading)?;
            while let Some(row) = rows.next_row() {
                self.writer.write_row(out, row)?;
            }
        } else {
            self.writer.write_maze(out, &generator.generate(seed)?.with_notes(heading))?;
        }
        Ok(())
    }
}

/// A maze with some notes before its own.
fn headed(maze: Maze, heading: &Notes) -> Maze {
    let notes = heading.clone().over(maze.notes());
    maze.with_notes(notes)
}
