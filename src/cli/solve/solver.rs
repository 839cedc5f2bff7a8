//! What `maze-solve` prints: the map with its path, or the path as JSON.

use anyhow::{Context, Result};

use super::json;
use crate::analyze::{Ends, FloodSteps, Walk, longest_path};
use crate::cli::{Consumer, Entry, Session, Status, StepCount};
use crate::format::{Map, Provenance};
use crate::maze::{Cell, Maze, Notes};
use crate::support::text::listed;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolutionFormat {
    Text,
    Json,
    // Text by the name of its format, which the map decides.
    #[value(hide = true)]
    Links,
    #[value(hide = true)]
    Tiles,
}

pub struct Solver {
    pub finds_longest: bool,
    pub is_masked: bool,
    pub steps: Option<StepCount>,
    pub format: SolutionFormat,
}

impl Consumer for Solver {
    /// The path that is found takes its place.
    fn minds_path(&self) -> bool {
        true
    }

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let kept = entry.tiles_to_keep();
        if self.format != SolutionFormat::Json && kept.is_none() {
            session.remark_on(entry.origin, "a maze", &entry.lost_things());
        }
        let origin = entry.origin;
        let other_model = if matches!(entry.map, Map::Tiles(_)) {
            SolutionFormat::Links
        } else {
            SolutionFormat::Tiles
        };
        let purpose = "the choice of text or json; maze-convert changes a map's format";
        session.idle("--format", self.format == other_model, purpose);
        let (mut maze, tiles) = entry.map.into_cells();
        if self.is_masked {
            maze.leave_out_closed_cells();
        }
        let Attempt { start, goals, outcome } = self.attempt(&maze, entry.provenance)?;
        let (walk, failure) = match outcome {
            Ok(walk) => (Some(walk), None),
            Err(reason) => (None, Some(reason)),
        };
        if self.format == SolutionFormat::Json {
            session.is_report = true;
            let unit = if tiles.is_some() { "tiles" } else { "cells" };
            json::write(&mut session.out, origin, &maze, unit, [start, goals[0]], walk.as_ref())?;
        } else {
            let frames: Box<dyn Iterator<Item = Notes>> = match self.steps {
                Some(StepCount(most)) if maze.includes(start) => {
                    Box::new(FloodSteps::new(&maze, start, &goals, most))
                }
                _ => Box::new(walk.map(|walk| walk.into_notes(&maze, &goals)).into_iter()),
            };
            let mut map = tiles.map_or(Map::Maze(maze), Map::Tiles);
            for notes in frames {
                *map.notes_mut() = notes;
                session.relay(origin, &map, kept)?;
            }
        }
        if let Some(reason) = failure {
            session.report(Status::No, format_args!("{origin}: {reason}"));
        }
        Ok(())
    }
}

/// The ends that were tried, and the path or why there is none.
struct Attempt {
    start: Cell,
    goals: Vec<Cell>,
    outcome: Result<Walk, String>,
}

impl Solver {
    fn attempt(&self, maze: &Maze, provenance: &Provenance) -> Result<Attempt> {
        let ends = if self.finds_longest {
            provenance.check_walking(maze, false)?;
            Ends::of(maze)
        } else {
            provenance.ends(maze)?
        };
        let Some(ends) = ends else {
            let outcome = Err("no path: no cell is open".into());
            return Ok(Attempt { start: Cell::default(), goals: vec![Cell::default()], outcome });
        };
        if self.finds_longest {
            let path = longest_path(maze).context("--longest needs a perfect maze, and this one has loops; maze-check --perfect shows one")?;
            return Ok(Attempt { start: path.start(), goals: vec![path.end()], outcome: Ok(path) });
        }
        let outcome = match Walk::between(maze, &ends) {
            Ok(walk) => Ok(walk),
            Err(reason) => {
                let is_closed = |(_, cell)| maze.open_ways(cell).count() == 0;
                let advice = if !maze.has_mask() && ends.named().any(is_closed) {
                    "; in a masked maze, --masked finds ends that are open"
                } else {
                    ""
                };
                let goals = listed(&ends.goals, " or ", 5);
                Err(format!("no path from {} to {goals}: {reason}{advice}", ends.start))
            }
        };
        Ok(Attempt { start: ends.start, goals: ends.goals, outcome })
    }
}
