//! The stream of mazes that `maze-gen` prints.

use std::io::Write;

use anyhow::Result;

use crate::cli::Session;
use crate::format::links::spell_row;
use crate::format::{Format, Writer};
use crate::generate::Generator;
use crate::maze::{Links, Notes};
use crate::shapes::Grid;

pub struct MazeStream {
    writer: Writer,
    line: Vec<u8>,
}

impl Default for MazeStream {
    fn default() -> Self {
        Self { writer: Writer::new(Format::Links), line: Vec::new() }
    }
}

impl MazeStream {
    /// Prints one maze, a row at a time if its algorithm allows.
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
        if let Some(grid) = grid {
            let mut maze = generator.generate_on(grid, seed)?;
            *maze.notes_mut() = heading;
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
