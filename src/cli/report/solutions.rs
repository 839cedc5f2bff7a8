//! What `maze-solve` prints: the map with its path, or the path as JSON.

use std::io::Write;

use anyhow::{Result, ensure};

use super::json;
use crate::analyze::flood::Flood;
use crate::analyze::paths::{doors, ends};
use crate::analyze::{Path, longest_path, micromouse_ends, shortest_path};
use crate::cli::input::IN_CELLS;
use crate::cli::{Entry, Origin, Session, Status};
use crate::format::{Format, Map};
use crate::maze::notes::spell_path;
use crate::maze::{Cell, Maze};
use crate::text::{counted, listed};
use crate::tiles::cell_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolutionFormat {
    #[value(alias = "links", alias = "tiles")]
    Text,
    Json,
}

pub struct Solver {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
    /// `--as` says what the ends count in.
    pub has_unit: bool,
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
        let guessed = entry.guessed_ends;
        let (is_halved, (start, goals)) = (entry.is_halved(), self.ends_of(&entry));
        let (mut maze, tiles) = entry.map.into_cells();
        let other_model = if tiles.is_some() { "links" } else { "tiles" };
        let applies = !session.flags.has("--format", other_model);
        session.flags.need(
            &["--format"],
            applies,
            "the choice of text or json; maze-convert changes a map's format",
        );
        if self.is_masked {
            maze.leave_out_closed_cells();
        }
        let Attempt { start, goals, outcome } = self.attempt(&maze, start, &goals, is_halved)?;
        let is_drawn = |is_guessed: bool, end: Option<Cell>, corner: Option<Cell>| {
            is_guessed
                && end != corner
                && !doors(&maze).into_iter().flatten().any(|door| Some(door) == end)
        };
        if !self.finds_longest
            && (is_drawn(guessed.start && self.start.is_none(), Some(start), maze.cells().next())
                || is_drawn(
                    guessed.goal && self.goals.is_empty(),
                    goals.first().copied(),
                    maze.cells().next_back(),
                ))
        {
            session.warn(
                entry.origin,
                "the ends are taken from the path that is drawn in; --start and --goal give others",
            );
        }
        // Those are the tiles that cells stand on, so they may well have been counted in the file.
        let is_odd = |cell: &Cell| cell.x % 2 == 1 && cell.y % 2 == 1;
        let given = || self.start.iter().chain(&self.goals);
        if is_halved && !self.has_unit && given().count() > 1 && given().all(is_odd) {
            session.warn(entry.origin, "the ends are counted in cells, since the map has a maze's shape; --as tiles counts in tiles, and --as maze says that cells are meant");
        }
        if self.format == SolutionFormat::Json {
            session.is_report = true;
            write_json(
                &mut session.out,
                entry.origin,
                if tiles.is_some() { "tiles" } else { "cells" },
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

    /// The ends that are given, else those that the kind of file has by custom and its notes lack.
    fn ends_of(&self, entry: &Entry<'_>) -> (Option<Cell>, Vec<Cell>) {
        let (start, goals) = match (&entry.map, entry.origin.format) {
            (Map::Maze(maze), Some(Format::Maz | Format::Num))
                if doors(maze).is_none() && !self.is_masked =>
            {
                let (start, goals) = micromouse_ends(maze.size());
                (Some(start), goals)
            }
            _ => (None, only_dot(entry).into_iter().collect()),
        };
        let notes = entry.map.notes();
        let has_goals = !self.goals.is_empty() || notes.goals().next().is_some();
        (self.start.or(notes.start()).or(start), if has_goals { self.goals.clone() } else { goals })
    }

    fn attempt(
        &self,
        maze: &Maze,
        start: Option<Cell>,
        goals: &[Cell],
        is_halved: bool,
    ) -> Result<Attempt> {
        let Some((start, goals)) = ends(maze, start, goals) else {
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
                "the {name} {cell} is outside the {} grid; x and y count from 0{}",
                maze.size(),
                if is_halved { IN_CELLS } else { "" }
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

/// The goal of a Pac-Man layout that has one pellet.
fn only_dot(entry: &Entry<'_>) -> Option<Cell> {
    let items = match &entry.map {
        Map::Tiles(map) => map.items(),
        _ => &entry.left_behind.as_ref()?.items,
    };
    let mut pellets = items.of_kind("pellet");
    let dot = pellets
        .next()
        .filter(|_| pellets.next().is_none() && entry.legend.has_dots_for_pellets())?;
    Some(match &entry.map {
        Map::Maze(maze) if entry.is_halved() => cell_of(dot, maze.size()),
        _ => dot,
    })
}

fn write_json(
    out: &mut impl Write,
    origin: Origin<'_>,
    unit: &str,
    maze: &Maze,
    start: Cell,
    goal: Cell,
    path: Option<&Path>,
) -> Result<()> {
    let goal = path.map_or(goal, Path::end);
    write!(
        out,
        "{{\"map\":{},\"start\":[{},{}],\"goal\":[{},{}],",
        origin.number, start.x, start.y, goal.x, goal.y
    )?;
    let tail = format!(",\"unit\":\"{unit}\"{}}}", json::origin(origin.corner));
    let Some(steps) = path.map(Path::steps) else {
        return Ok(writeln!(out, "\"length\":null,\"path\":null,\"cells\":null{tail}")?);
    };
    write!(out, "\"length\":{},\"path\":\"{}\",\"cells\":", steps.len(), spell_path(steps))?;
    let mut steps = steps.iter();
    let cells = std::iter::successors(Some(start), move |&cell| maze.step(cell, *steps.next()?));
    json::write(out, &json::Lazy(cells.map(|cell| [cell.x, cell.y])))?;
    Ok(writeln!(out, "{tail}")?)
}
