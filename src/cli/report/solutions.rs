//! What `maze-solve` prints: the map with its path, or the path as JSON.

use std::io::Write;

use anyhow::{Context, Result, bail};

use super::json;
use crate::analyze::ends::doors;
use crate::analyze::{Ends, FloodSteps, GuessedEnds, NoPath, Walk};
use crate::cli::entry::IN_CELLS;
use crate::cli::{Entry, Origin, Session, Status, StepCount};
use crate::format::Map;
use crate::maze::notes::{Note, spell_path, spell_route};
use crate::maze::{Cell, Network, Notes};
use crate::shapes::ShapedMaze;
use crate::support::text::listed;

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
    pub steps: Option<StepCount>,
    pub format: SolutionFormat,
}

/// What is asked of one map.
struct Question<'a> {
    origin: Origin<'a>,
    start: Option<Cell>,
    goals: Vec<Cell>,
    guessed: GuessedEnds,
    is_halved: bool,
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

impl Solver {
    pub fn solve(&self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let kept = entry.tiles_to_keep();
        if self.format == SolutionFormat::Text && kept.is_none() {
            session.remark_on(entry.origin, "a maze", &entry.lost_things());
        }
        let ((start, goals), origin) = (self.ends_of(&entry), entry.origin);
        let question = Question {
            origin,
            start,
            goals,
            guessed: entry.reader.guessed_ends(),
            is_halved: entry.is_halved(),
        };
        let other_model = if matches!(entry.map, Map::Tiles(_)) { "links" } else { "tiles" };
        let applies = !session.flags.has("--format", other_model);
        session.flags.need(
            &["--format"],
            applies,
            "the choice of text or json; maze-convert changes a map's format",
        );
        let (answer, mut map) = if let Map::Shaped(mut maze) = entry.map {
            let keys = keys_of(&maze);
            (self.answer(session, &question, &mut maze, &keys)?, Map::Shaped(maze))
        } else {
            let (mut maze, tiles) = entry.map.into_cells();
            let keys = format!(",\"unit\":\"{}\"", if tiles.is_some() { "tiles" } else { "cells" });
            (
                self.answer(session, &question, &mut maze, &keys)?,
                tiles.map_or(Map::Maze(maze), Map::Tiles),
            )
        };
        for notes in answer.steps.into_iter().flatten().chain(answer.solved) {
            *map.notes_mut() = notes;
            session.relay(origin, &map, kept)?;
        }
        if let Some(reason) = answer.failure {
            session.report(Status::No, format_args!("{origin}: {reason}"));
        }
        Ok(())
    }

    /// Writes the answer at once if it is JSON. `keys` are those that depend on the kind of map.
    fn answer(
        &self,
        session: &mut Session,
        question: &Question<'_>,
        maze: &mut impl Network,
        keys: &str,
    ) -> Result<Answer> {
        if self.is_masked {
            maze.leave_out_closed_cells();
        }
        let (maze, &Question { origin, guessed, is_halved, .. }) = (&*maze, question);
        let Attempt { start, goals, outcome } = self.attempt(maze, question)?;
        let is_drawn = |is_guessed: bool, end: Option<Cell>, corner: Option<Cell>| {
            is_guessed
                && end != corner
                && !doors(maze).into_iter().flatten().any(|door| Some(door) == end)
        };
        if !self.finds_longest
            && (is_drawn(guessed.start && self.start.is_none(), Some(start), maze.cells().next())
                || is_drawn(
                    guessed.goal && self.goals.is_empty(),
                    goals.first().copied(),
                    maze.cells().next_back(),
                ))
        {
            session.remark(
                origin,
                "the ends are taken from the path that is drawn in; --start and --goal give others",
            );
        }
        // Those are the tiles that cells stand on, so they may well have been counted in the file.
        let is_odd = |cell: &Cell| cell.x % 2 == 1 && cell.y % 2 == 1;
        let given = || self.start.iter().chain(&self.goals);
        if is_halved && !self.has_unit && given().count() > 1 && given().all(is_odd) {
            session.remark(origin, "the ends are counted in cells, since the map has a maze's shape; --as tiles counts in tiles, and --as maze says that cells are meant");
        }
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
        let is_passed_on = self.format == SolutionFormat::Text && steps.is_none();
        let solved =
            outcome.as_ref().ok().filter(|_| is_passed_on).map(|walk| walk.as_notes(maze, &goals));
        Ok(Answer { steps, solved, failure: outcome.err() })
    }

    /// The ends that are given, else those of the notes or of custom.
    fn ends_of(&self, entry: &Entry<'_>) -> (Option<Cell>, Vec<Cell>) {
        let (start, goals) = entry.reader.customary_ends(&entry.map);
        (self.start.or(start), if self.goals.is_empty() { goals } else { self.goals.clone() })
    }

    fn attempt(&self, maze: &impl Network, question: &Question<'_>) -> Result<Attempt> {
        let Some(ends) = Ends::given(maze, question.start, &question.goals) else {
            let outcome = Err("no path: no cell is open".into());
            return Ok(Attempt { start: Cell::default(), goals: vec![Cell::default()], outcome });
        };
        if self.finds_longest {
            let path = Walk::longest(maze).context("--longest needs a perfect maze, and this one has loops; maze-check --perfect shows one")?;
            return Ok(Attempt { start: path.start(), goals: vec![path.end()], outcome: Ok(path) });
        }
        let outcome = match Walk::between(maze, &ends) {
            Ok(walk) => Ok(walk),
            Err(error @ NoPath::Outside { .. }) => {
                bail!("{error}{}", if question.is_halved { IN_CELLS } else { "" })
            }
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

fn keys_of(maze: &ShapedMaze) -> String {
    format!(
        ",\"unit\":\"cells\",\"shape\":\"{}\",\"crossings\":{}",
        maze.grid().shape(),
        maze.crossings()
    )
}

fn write_json(
    out: &mut impl Write,
    origin: Origin<'_>,
    keys: &str,
    maze: &impl Network,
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
        let path = match walk.note(maze) {
            Note::Path(steps) => spell_path(&steps),
            _ => spell_route(walk.cells(maze)),
        };
        write!(out, "\"length\":{},\"path\":\"{path}\",\"cells\":", walk.ways().len())?;
        json::write(out, &json::Lazy(walk.cells(maze).map(|cell| [cell.x, cell.y])))?;
    } else {
        write!(out, "\"length\":null,\"path\":null,\"cells\":null")?;
    }
    if maze.notes().has_weights() {
        write!(out, ",\"cost\":{}", serde_json::json!(walk.map(Walk::cost)))?;
    }
    Ok(writeln!(out, "{keys}{}}}", json::origin(origin.corner))?)
}
