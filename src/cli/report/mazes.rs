//! The stream of mazes that `maze-gen` prints.

use std::io::Write;

use anyhow::Result;

use crate::cli::{Session, StepCount};
use crate::format::links::spell_row;
use crate::format::{Format, Writer};
use crate::generate::Generator;
use crate::maze::{Links, Network, Notes};
use crate::shapes::Grid;

pub struct MazeStream {
    writer: Writer,
    line: Vec<u8>,
    steps: Option<StepCount>,
}

impl MazeStream {
    pub fn new(steps: Option<StepCount>) -> Self {
        Self { writer: Writer::new(Format::Links), line: Vec::new(), steps }
    }

    /// Prints one maze or its steps, a row at a time if its algorithm allows.
    pub fn write(
        &mut self,
        session: &mut Session,
        generator: &Generator,
        grid: Option<&Grid>,
        seed: u64,
        notes: &[(&str, String)],
    ) -> Result<()> {
        let mut heading = Notes::default();
        for (name, value) in notes {
            heading.add(name, value);
        }
        if let Some(StepCount(most)) = self.steps {
            let (writer, out) = (&mut self.writer, &mut session.out);
            return Ok(match grid {
                Some(grid) => (generator.steps_on(grid, seed, most)?)
                    .try_for_each(|maze| writer.write_shaped(out, &headed(maze, &heading))),
                None => (generator.steps(seed, most)?)
                    .try_for_each(|maze| writer.write_maze(out, &headed(maze, &heading)).map(drop)),
            }?);
        }
        if let Some(grid) = grid {
            let maze = headed(generator.generate_on(grid, seed)?, &heading);
            return Ok(self.writer.write_shaped(&mut session.out, &maze)?);
        }
        if let Some(mut rows) = generator.stream(seed)? {
            self.writer.begin_rows(&mut session.out, &heading)?;
            while let Some(row) = rows.next_row() {
                self.write_row(session, row)?;
            }
            return Ok(());
        }
        let maze = generator.generate(seed)?;
        self.writer.begin_rows(&mut session.out, &heading)?;
        maze.rows().try_for_each(|row| self.write_row(session, row))
    }

    fn write_row(&mut self, session: &mut Session, row: &[Links]) -> Result<()> {
        self.line.clear();
        spell_row(row, &mut self.line);
        Ok(session.out.write_all(&self.line)?)
    }
}

/// A maze with some notes before its own.
fn headed<M: Network>(mut maze: M, heading: &Notes) -> M {
    *maze.notes_mut() = heading.clone().over(maze.notes());
    maze
}
