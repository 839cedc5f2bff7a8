//! One map of the input, with all that is to be said of it.

use anyhow::Result;

use super::verdicts::Verdicts;
use crate::check::{Tally, Verdict};
use crate::cli::{Origin, Session};
use crate::draw::write_evidence;
use crate::input::Problems;
use crate::maze::Grid;

/// How much room a map's faults may take.
#[derive(Debug, Clone, Copy)]
pub(super) struct Room {
    pub errors: usize,
    /// Of the drawing. There is none in 0.
    pub lines: usize,
}

impl Room {
    /// A maze of 25 rows is drawn whole.
    pub const AMPLE: Self = Self { errors: usize::MAX, lines: 51 };
    pub const NO_DRAWING: Self = Self { lines: 0, ..Self::AMPLE };
    /// The example of a batch, whose whole report is to be under 20 lines.
    pub const EXAMPLE: Self = Self { errors: 3, lines: 14 };
}

pub(super) enum Case {
    Judged(Verdict),
    /// Nothing is claimed of it.
    Valid(Grid),
    Malformed(Problems),
}

impl Case {
    pub fn holds(&self) -> bool {
        match self {
            Self::Judged(verdict) => verdict.holds(),
            Self::Valid(_) => true,
            Self::Malformed(_) => false,
        }
    }

    pub fn add_to(&self, tally: &mut Tally) {
        match self {
            Self::Judged(verdict) => tally.add(verdict),
            _ => tally.count(self.holds()),
        }
    }

    pub fn write(
        &self,
        session: &mut Session,
        verdicts: Verdicts,
        origin: Origin<'_>,
        room: Room,
    ) -> Result<()> {
        let verdict = match self {
            Self::Judged(verdict) => verdict,
            Self::Valid(grid) => return verdicts.valid(session, origin, grid),
            Self::Malformed(own) => return verdicts.malformed(session, origin, own, room.errors),
        };
        verdicts.sound(session, origin, verdict)?;
        let cells = verdict.cells();
        if room.lines > 0 && !cells.is_empty() && verdicts != Verdicts::Json {
            let mut drawing = Vec::new();
            let has_color = session.has_color_in_messages();
            // The verdict stands without a drawing that is over a limit.
            if write_evidence(&mut drawing, &verdict.maze, &cells, room.lines, has_color).is_ok() {
                session.print(&drawing);
            }
        }
        Ok(())
    }
}
