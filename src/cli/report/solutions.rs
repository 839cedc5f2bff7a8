//! What `maze-solve` prints: the map with its path, or the path as JSON.

use std::io::Write;

use anyhow::{Result, ensure};

use super::json;
use crate::analyze::flood::Flood;
use crate::analyze::paths::ends;
use crate::analyze::{Path, longest_path, shortest_path};
use crate::cli::{Entry, Session, Status};
use crate::format::Map;
use crate::maze::notes::spell_path;
use crate::maze::{Cell, Maze};
use crate::text::{counted, listed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolutionFormat {
    #[value(alias = "links", alias = "tiles")]
    Text,
    Json,
}

pub struct Solver {
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub finds_longest: bool,
    pub is_masked: bool,
    pub format: SolutionFormat,
}

/// The ends that were tried, and the path or why there is none.
struct Attempt {
    start: Cell,
    goals: Vec<Cell>,
    outcome: Result<Path, String>,
}

impl Solver {
    pub fn solve(&self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        if self.format == SolutionFormat::Text {
            entry.warn_of_lost_tiles(session);
        }
        let (mut maze, tiles) = entry.map.into_cells();
        if self.is_masked {
            maze.leave_out_closed_cells();
        }
        let Attempt { start, goals, outcome } = self.attempt(&maze)?;
        if self.format == SolutionFormat::Json {
            session.is_report = true;
            write_json(
                &mut session.out,
                entry.origin.number,
                &maze,
                start,
                goals[0],
                outcome.as_ref().ok(),
            )?;
        }
        let path = match outcome {
            Ok(path) if self.format == SolutionFormat::Text => Some(path.steps().to_vec()),
            Ok(_) => return Ok(()),
            Err(reason) => {
                session.report(Status::No, format_args!("{}: {reason}", entry.origin));
                return Ok(());
            }
        };
        if let Some(mut map) = tiles {
            map.notes_mut().set_route(start, &goals, path);
            return session.relay(entry.origin, &Map::Tiles(map));
        }
        maze.notes_mut().set_route(start, &goals, path);
        session.relay(entry.origin, &Map::Maze(maze))
    }

    fn attempt(&self, maze: &Maze) -> Result<Attempt> {
        let Some((start, goals)) = ends(maze, self.start, self.goal) else {
            return Ok(Attempt {
                start: Cell::default(),
                goals: vec![Cell::default()],
                outcome: Err("no path: no cell is open".into()),
            });
        };
        if self.finds_longest {
            let path = longest_path(maze).ok_or_else(|| anyhow::anyhow!("--longest needs a perfect maze, and this one has loops; maze-check --perfect shows one"))?;
            return Ok(Attempt { start: path.start(), goals: vec![path.end()], outcome: Ok(path) });
        }
        let named =
            || std::iter::once(("start", start)).chain(goals.iter().map(|&goal| ("goal", goal)));
        for (name, cell) in named() {
            ensure!(
                maze.size().contains(cell),
                "the {name} {cell} is outside the {} grid; x and y count from 0",
                maze.size()
            );
        }
        let path = maze.includes(start).then(|| shortest_path(maze, start, &goals)).flatten();
        let outcome = path.ok_or_else(|| {
            let reason = match named().find(|&(_, cell)| !maze.includes(cell)) {
                Some((name, cell)) => format!("the {name} {cell} is not an open cell"),
                None => format!(
                    "the goal is cut off from the start, which reaches {}",
                    counted(Flood::new(maze).fill(start).cells, "cell")
                ),
            };
            let is_masked_off =
                maze.mask().is_none() && named().any(|(_, cell)| maze.links(cell).count() == 0);
            let advice = if is_masked_off {
                "; in a masked maze, --masked finds ends that are open"
            } else {
                ""
            };
            format!("no path from {start} to {}: {reason}{advice}", listed(&goals, " or ", 5))
        });
        Ok(Attempt { start, goals, outcome })
    }
}

fn write_json(
    out: &mut impl Write,
    number: usize,
    maze: &Maze,
    start: Cell,
    goal: Cell,
    path: Option<&Path>,
) -> Result<()> {
    let goal = path.map_or(goal, Path::end);
    write!(
        out,
        "{{\"map\":{number},\"start\":[{},{}],\"goal\":[{},{}],",
        start.x, start.y, goal.x, goal.y
    )?;
    let Some(steps) = path.map(Path::steps) else {
        return Ok(writeln!(out, "\"length\":null,\"path\":null,\"cells\":null}}")?);
    };
    write!(out, "\"length\":{},\"path\":\"{}\",\"cells\":", steps.len(), spell_path(steps))?;
    let mut steps = steps.iter();
    let cells = std::iter::successors(Some(start), |&cell| maze.step(cell, *steps.next()?));
    json::list(out, cells, |out, cell| write!(out, "[{},{}]", cell.x, cell.y))?;
    Ok(writeln!(out, "}}")?)
}
