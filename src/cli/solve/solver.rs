//! What `maze-solve` prints: the map with its path, or the path as JSON.

use std::io::Write;

use anyhow::{Context, Result};

use crate::analyze::{Ends, FloodSteps, Walk, check_guessed_ends, longest_path};
use crate::cli::{Consumer, Entry, Origin, Session, Status, StepCount};
use crate::format::{Map, Provenance};
use crate::input::Doubt;
use crate::maze::notes::{spell_path, spell_route};
use crate::maze::{Cell, Maze, Notes};
use crate::support::text::listed;
use crate::table::json;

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

/// What is asked of one map.
struct Question<'a> {
    origin: Origin<'a>,
    provenance: &'a Provenance,
}

/// The ends that were tried, and the path or why there is none.
struct Attempt {
    start: Cell,
    goals: Vec<Cell>,
    outcome: Result<Walk, String>,
}

/// The notes with which the map is passed on, either as steps or solved, and why there is no path.
struct Answer {
    steps: Option<FloodSteps>,
    solved: Option<Notes>,
    failure: Option<String>,
}

impl Consumer for Solver {
    /// The path that is found takes its place.
    fn minds_path(&self) -> bool {
        true
    }

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        entry.check_walking(!self.finds_longest)?;
        let kept = entry.tiles_to_keep();
        if self.format != SolutionFormat::Json && kept.is_none() {
            session.remark_on(entry.origin, "a maze", &entry.lost_things());
        }
        let origin = entry.origin;
        let question = Question { origin, provenance: entry.provenance };
        let other_model = if matches!(entry.map, Map::Tiles(_)) {
            SolutionFormat::Links
        } else {
            SolutionFormat::Tiles
        };
        let purpose = "the choice of text or json; maze-convert changes a map's format";
        session.idle("--format", self.format == other_model, purpose);
        let (mut maze, tiles) = entry.map.into_cells();
        let keys = keys_of(&maze, if tiles.is_some() { "tiles" } else { "cells" });
        let answer = self.answer(session, &question, &mut maze, &keys)?;
        let mut map = tiles.map_or(Map::Maze(maze), Map::Tiles);
        for notes in answer.steps.into_iter().flatten().chain(answer.solved) {
            *map.notes_mut() = notes;
            session.relay(origin, &map, kept)?;
        }
        if let Some(reason) = answer.failure {
            session.report(Status::No, format_args!("{origin}: {reason}"));
        }
        Ok(())
    }
}

impl Solver {
    /// Writes the answer at once if it is JSON. `keys` are those that depend on the kind of map.
    fn answer(
        &self,
        session: &mut Session,
        question: &Question<'_>,
        maze: &mut Maze,
        keys: &str,
    ) -> Result<Answer> {
        if self.is_masked {
            maze.leave_out_closed_cells();
        }
        let maze = &*maze;
        let origin = question.origin;
        let guessed = question.provenance.guessed_ends;
        if !self.finds_longest && (guessed.start || guessed.goal) {
            let loose = check_guessed_ends(maze, guessed).unwrap_or_else(|own| own.cells().into());
            Doubt::of_loose_ends(&loose).map_or(Ok(()), Err)?;
        }
        let Attempt { start, goals, outcome } = self.attempt(maze, question)?;
        if self.format == SolutionFormat::Json {
            session.is_report = true;
            write_json(
                &mut session.out,
                origin,
                keys,
                maze,
                [start, goals[0]],
                outcome.as_ref().ok(),
            )?;
        }
        let steps = self.steps.filter(|_| maze.includes(start));
        let steps = steps.map(|StepCount(most)| FloodSteps::new(maze, start, &goals, most));
        let is_passed_on = self.format != SolutionFormat::Json && steps.is_none();
        let solved = outcome
            .as_ref()
            .ok()
            .filter(|_| is_passed_on)
            .map(|walk| walk.clone().into_notes(maze, &goals));
        Ok(Answer { steps, solved, failure: outcome.err() })
    }

    fn attempt(&self, maze: &Maze, question: &Question<'_>) -> Result<Attempt> {
        let Provenance { customary_start, customary_goals, .. } = question.provenance;
        let Some(ends) = Ends::given(maze, *customary_start, customary_goals) else {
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

fn keys_of(maze: &Maze, unit: &str) -> String {
    format!(
        ",\"unit\":\"{unit}\",\"shape\":\"{}\",\"crossings\":{}",
        maze.shape(),
        maze.crossings()
    )
}

fn write_json(
    out: &mut impl Write,
    origin: Origin<'_>,
    keys: &str,
    maze: &Maze,
    [start, goal]: [Cell; 2],
    walk: Option<&Walk>,
) -> Result<()> {
    let goal = walk.map_or(goal, Walk::end);
    write!(
        out,
        "{{\"map\":{},\"start\":[{},{}],\"goal\":[{},{}],",
        origin.number, start.x, start.y, goal.x, goal.y
    )?;
    if let Some(walk) = walk {
        let path =
            if maze.is_square() { spell_path(walk.steps()) } else { spell_route(walk.cells(maze)) };
        write!(out, "\"length\":{},\"path\":\"{path}\",\"cells\":", walk.steps().len())?;
        json::write(out, &json::Lazy(|| walk.cells(maze).map(|cell| [cell.x, cell.y])))?;
    } else {
        write!(out, "\"length\":null,\"path\":null,\"cells\":null")?;
    }
    if maze.notes().has_weights() {
        write!(out, ",\"cost\":{}", serde_json::json!(walk.map(Walk::cost)))?;
    }
    let origin = origin.corner.map(|[x, y]| format!(",\"origin\":[{x},{y}]")).unwrap_or_default();
    Ok(writeln!(out, "{keys}{origin}}}")?)
}
