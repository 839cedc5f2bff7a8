//! The stream of mazes that `maze-gen` prints.

use anyhow::Result;

use crate::cli::{Session, StepCount};
use crate::format::{Format, Writer};
use crate::generate::Generator;
use crate::maze::{Grid, Network, Notes};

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
        if let Some(mut rows) = generator.rows(seed)? {
            self.writer.begin_rows(&mut session.out, &heading)?;
            while let Some(row) = rows.next_row() {
                self.writer.write_row(&mut session.out, row)?;
            }
            return Ok(());
        }
        let maze = generator.generate(seed)?;
        self.writer.begin_rows(&mut session.out, &heading)?;
        Ok(maze.rows().try_for_each(|row| self.writer.write_row(&mut session.out, row))?)
    }
}

/// A maze with some notes before its own.
fn headed<M: Network>(mut maze: M, heading: &Notes) -> M {
    *maze.notes_mut() = heading.clone().over(maze.notes());
    maze
}
