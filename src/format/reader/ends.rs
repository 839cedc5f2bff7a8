//! Where a path through a maze runs, as far as the way in which it was written tells.

use super::Provenance;
use crate::analyze::claims::check_guessed_ends;
use crate::analyze::{Ends, Evidence};
use crate::input::{Doubt, Problem, advice};
use crate::maze::{Cell, Maze};
use crate::support::text::listed;

impl Provenance {
    /// The ends of the maze that was read: its own, else those that are usual in its format, else
    /// what [`Ends::of`] takes. `None` if no cell is open.
    ///
    /// # Errors
    /// If the input seems to mark other ends, or the maze has a door.
    pub fn ends(&self, maze: &Maze) -> Result<Option<Ends>, Doubt> {
        self.check_walking(maze, true)?;
        if self.guessed_ends.start || self.guessed_ends.goal {
            let loose = self.weigh_guessed_ends(maze);
            loose.unwrap_or_else(|own| of_loose_ends(own.cells())).map_or(Ok(()), Err)?;
        }
        Ok(Ends::given(maze, self.customary_start, &self.customary_goals))
    }

    /// For an answer that hangs on where one can walk. `has_ends` if that is between the maze's ends.
    pub(crate) fn check_walking(&self, maze: &Maze, has_ends: bool) -> Result<(), Doubt> {
        if let Some(cell) = self.lock {
            let message = format!(
                "what is at {cell} comes or goes with what the player holds, and only a game's check follows that"
            );
            return Err(Doubt::new(
                Problem::new(message).in_cell(cell).advising("use maze-game --route"),
            ));
        }
        if let Some((cell, _)) = maze.notes().devices().find(|(_, own)| own.name() == "door") {
            let message =
                format!("there is a door at {cell}, and only a level's platforms follow doors");
            return Err(Doubt::new(Problem::new(message).in_cell(cell).advising(
                "use maze-platforms --route, or make them floor with --empty or by removing their notes",
            )));
        }
        match &self.doubt_of_ends {
            Some(doubt) if has_ends => Err(doubt.clone()),
            _ => Ok(()),
        }
    }

    /// Whether a drawn path with no ends marked may stop where it does, and a doubt if that is unusual.
    pub(crate) fn weigh_guessed_ends(&self, maze: &Maze) -> Result<Option<Doubt>, Evidence> {
        check_guessed_ends(maze, self.guessed_ends).map(|loose| of_loose_ends(&loose))
    }
}

fn of_loose_ends(ends: &[Cell]) -> Option<Doubt> {
    let message = format!(
        "the drawn path stops at {}, which is no opening and no far corner, and is not marked S or G",
        listed(ends, " and ", 2)
    );
    (!ends.is_empty()).then(|| Doubt::new(Problem::new(message).advising(advice::GIVE_ENDS)))
}
