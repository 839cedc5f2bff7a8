//! Puts each maze of the input to the claims, and gathers the batch for the tests that need one.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::batch::{self, Tally};
use super::json::OfBatch;
use super::verdicts::Verdicts;
use crate::analyze::{
    Batch, Census, Claim, Evidence, GuessedEnds, Outcome, Untestable, check_claims,
    check_guessed_ends, sparse_labels,
};
use crate::cli::input::broken_path;
use crate::cli::{Consumer, Dimensions, Entry, Origin, Session, one_of};
use crate::draw::write_evidence;
use crate::format::{Map, RowReader, other_numbering, other_shape};
use crate::generate::{Algorithm, Pick};
use crate::input::{Doubt, Format, Problem, Problems, ReadOptions, Subject, View};
use crate::maze::{Maze, Size};
use crate::support::text::counted;

/// The largest maze whose evidence is drawn, and how many such drawings are shown.
const DRAWN_SIZE: Size = Size::new(25, 25);
const DRAWINGS: usize = 3;
/// Other numberings are tried on mazes up to this size, and on this many that fail.
const HINTED_CELLS: usize = 1 << 20;
const HINTS: usize = 20;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Claims", about = None, long_about = None)]
pub struct ClaimArgs {
    /// Exactly one path joins any two cells
    #[arg(long)]
    perfect: bool,

    /// Every cell can be reached
    #[arg(long)]
    connected: bool,

    /// There are no dead ends
    #[arg(long)]
    braided: bool,

    /// The border has no openings
    #[arg(long)]
    closed: bool,

    /// The maze has this size, as maze-gen takes it
    #[arg(long, value_name = "WxH")]
    size: Option<Dimensions>,

    /// Leave fully closed cells out of the claims
    #[arg(long)]
    pub masked: bool,

    /// The mazes are perfect and look like this algorithm's; false alarms are under 0.1%
    #[arg(short, long, value_name = "NAME", value_parser = one_of::<Algorithm>())]
    algorithm: Option<Algorithm>,

    /// The rule or mix of --algorithm growing-tree; without it, any common one will do
    #[arg(long, value_name = "RULE", requires = "algorithm")]
    pick: Option<Pick>,

    /// Rank the algorithms by how much the mazes look like theirs
    #[arg(long)]
    identify: bool,

    /// In a batch of small perfect mazes, each possible one is equally likely (chi-square, 0.001)
    #[arg(long)]
    uniform: bool,

    /// The labels, in base 36 or decimal, are the distances from the cell labelled 0
    #[arg(long)]
    distances: bool,

    /// The path: note can be walked, ends at the goal and is shortest
    #[arg(long)]
    solution: bool,

    /// The maze is perfect, and no path in it is longer than its path: note
    #[arg(long)]
    longest: bool,

    /// The walls are those of the maze in FILE, in any format; or of each of its mazes in turn
    #[arg(long, value_name = "FILE")]
    same_as: Option<PathBuf>,
}

impl ClaimArgs {
    /// Whether any claim is about perfect mazes.
    pub fn needs_perfect(&self) -> bool {
        self.perfect || self.uniform || self.identify || self.algorithm.is_some()
    }

    /// Whether any claim is about where a path begins and ends.
    pub fn needs_ends(&self) -> bool {
        self.solution || self.longest
    }
}

pub struct Checker<'a> {
    args: &'a ClaimArgs,
    options: &'a ReadOptions,
    claims: Vec<Claim>,
    verdicts: Verdicts,
    passes_on: bool,
    batch: Batch,
    census: Census,
    tally: Tally,
    /// The mazes of `--same-as`, if it has several. Each is for the input's maze of that number.
    others: Vec<Claim>,
}

impl<'a> Checker<'a> {
    pub fn new(
        session: &mut Session,
        args: &'a ClaimArgs,
        options: &'a ReadOptions,
        verdicts: Verdicts,
        passes_on: bool,
    ) -> Result<Self> {
        if args.pick.is_some() && args.algorithm != Some(Algorithm::GrowingTree) {
            bail!("--pick goes with --algorithm growing-tree");
        }
        let other = ReadOptions {
            view: options.view,
            shape: options.shape,
            masked: options.masked,
            judges_maze: options.judges_maze,
            has_open_border: options.has_open_border,
            unused: Subject::MARKS.into(),
            ..ReadOptions::default()
        };
        let alike = ReadOptions {
            game: options.game.clone(),
            legend: options.legend.clone(),
            overrides: options.overrides.clone(),
            layers: options.layers.clone(),
            levels: options.levels.clone(),
            ..other.clone()
        };
        // A snapshot of a level has neither its layers nor its game's characters.
        let read = |path| {
            let maps = session.read_some(path, &alike, usize::MAX);
            maps.or_else(|error| session.read_some(path, &other, usize::MAX).or(Err(error)))
        };
        let others = args.same_as.as_deref().map(read).transpose()?;
        let same_as = |(other, _): (Map, _)| Claim::SameAs(Box::new(other.into_maze()));
        let mut others: Vec<_> =
            others.into_iter().flat_map(|(maps, _)| maps).map(same_as).collect();
        let only_other = if others.len() == 1 { others.pop() } else { None };
        let needs_perfect = args.needs_perfect();
        let claims = [
            args.size.clone().map(|size| Claim::Size(size.0)),
            args.closed.then_some(Claim::Closed),
            args.connected.then_some(Claim::Connected),
            needs_perfect.then_some(Claim::Perfect),
            args.algorithm.map(Claim::Signature),
            args.braided.then_some(Claim::Braided),
            args.distances.then_some(Claim::Distances),
            args.solution.then_some(Claim::Solution),
            args.longest.then_some(Claim::Longest),
            only_other.or_else(|| others.first().cloned()),
        ];
        let counts_cells = needs_perfect || args.connected || args.needs_ends();
        session.idle(
            "--masked",
            args.masked && !counts_cells,
            "claims such as --perfect and --connected",
        );
        session.is_check = true;
        session.is_report = !passes_on;
        session.tells_origin = passes_on || verdicts == Verdicts::Json;
        Ok(Self {
            args,
            options,
            claims: claims.into_iter().flatten().collect(),
            verdicts,
            passes_on,
            batch: Batch::default(),
            census: Census::default(),
            tally: Tally::default(),
            others,
        })
    }

    /// Gives the verdicts on the batch.
    pub fn finish(self, session: &mut Session) -> Result<()> {
        let Self { args, verdicts, tally, .. } = self;
        // Ranking the other algorithms is most of the work, and a quiet pass has no use for it.
        let passes_quietly = |claimed| {
            verdicts == Verdicts::Quiet
                && self.batch.is_ample()
                && self.batch.test(claimed, args.pick).is_some_and(|own| own.fits)
        };
        let has_texture = !self.batch.is_empty();
        if has_texture && (args.identify || !args.algorithm.is_some_and(passes_quietly)) {
            let is_brief = !args.identify && verdicts != Verdicts::Json;
            let ranking = self.batch.rank(args.algorithm, args.pick, is_brief);
            if let Some(claimed) = args.algorithm {
                let rivals = self.batch.rivals_in(&ranking, claimed);
                batch::texture(session, verdicts, claimed, tally, &ranking, &rivals)?;
            }
            if args.identify {
                batch::ranking(session, verdicts, tally.mazes - tally.failures, &ranking)?;
            }
        }
        match self.census.test() {
            Ok(result) => batch::uniformity(session, verdicts, tally, result)?,
            Err(Untestable::Empty) => {}
            Err(untestable) => {
                tally.doubt(
                    session,
                    verdicts,
                    "uniform",
                    format!("--uniform {}", untestable.need()),
                )?;
            }
        }
        if !self.others.is_empty() && self.others.len() != tally.mazes {
            let text =
                format!("same-as fails: the other file has {}", counted(self.others.len(), "maze"));
            return tally.conclude(session, verdicts, (false, &text), OfBatch::new("same-as", &[]));
        }
        let has_last_word = has_texture || args.uniform;
        if verdicts == Verdicts::Text
            && !has_last_word
            && (1..tally.mazes).contains(&tally.failures)
        {
            tally.conclude(session, verdicts, (false, ""), OfBatch::default())?;
        }
        Ok(())
    }

    fn prepared(&self, mut maze: Maze) -> Maze {
        if self.args.masked {
            maze.leave_out_closed_cells();
        }
        maze
    }

    fn holds_of(&self, maze: Maze) -> bool {
        check_claims(&self.claims, &self.prepared(maze)).iter().all(Outcome::holds)
    }

    /// Another way to read a maze, under which the claims hold.
    fn hint(&self, maze: &Maze, origin: Origin<'_>) -> Option<String> {
        if maze.size().area() > HINTED_CELLS || self.tally.failures > HINTS {
            return None;
        }
        if let Some(shape) = other_shape(maze, |other| self.holds_of(other)) {
            return Some(format!(
                "the claims hold if its edges are joined: read it with --shape {shape}"
            ));
        }
        // Wall bits are always valid as links.
        let ReadOptions { view, flip, transpose, numbering, .. } = *self.options;
        let is_numbers = matches!(origin.format, Some(Format::Links | Format::Json));
        if !is_numbers || view == Some(View::Tiles) || flip || transpose {
            return None;
        }
        let other =
            other_numbering(maze, numbering.unwrap_or_default(), |other| self.holds_of(other))?;
        Some(format!("the claims hold {}: {}", other.manner(), other.advice()))
    }

    /// Gives the verdict on one maze, and says whether it is good.
    fn judge(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        maze: &Maze,
        guessed: GuessedEnds,
    ) -> Result<bool> {
        let mut outcomes = check_claims(&self.claims, maze);
        weigh_passes(maze, guessed, self.options.view, &mut outcomes)?;
        if outcomes.iter().any(|own| matches!(own.claim, Claim::Perfect) && own.holds()) {
            if self.args.algorithm.is_some() || self.args.identify {
                self.batch.add_perfect(maze);
            }
            if self.args.uniform {
                self.census.add_perfect(maze);
            }
        }
        if outcomes.iter().all(Outcome::holds) {
            if !self.args.identify {
                self.verdicts.sound(session, origin, maze.grid(), &outcomes, None)?;
            }
            return Ok(true);
        }
        self.tally.failures += 1;
        let hint = self.hint(maze, origin);
        self.verdicts.sound(session, origin, maze.grid(), &outcomes, hint.as_deref())?;
        self.draw_evidence(session, maze, &outcomes);
        Ok(false)
    }

    fn draw_evidence(&self, session: &mut Session, maze: &Maze, outcomes: &[Outcome<'_>]) {
        let cells: Vec<_> = outcomes
            .iter()
            .flat_map(|own| &own.evidence)
            .flat_map(Evidence::cells)
            .copied()
            .collect();
        let is_small = maze.size().width <= DRAWN_SIZE.width
            && maze.size().height <= DRAWN_SIZE.height
            || !maze.is_square() && maze.slots() <= DRAWN_SIZE.area() / 2;
        if is_small
            && !cells.is_empty()
            && self.tally.failures <= DRAWINGS
            && matches!(self.verdicts, Verdicts::Text | Verdicts::Messages)
        {
            let mut drawing = Vec::new();
            // The verdict stands without a drawing that is over a limit.
            if write_evidence(&mut drawing, maze, &cells, session.has_color_in_messages()).is_ok() {
                session.print(&drawing);
            }
        }
    }
}

/// Doubts a maze that fails no claim only because the input leaves little to check.
fn weigh_passes(
    maze: &Maze,
    guessed: GuessedEnds,
    view: Option<View>,
    outcomes: &mut [Outcome<'_>],
) -> Result<(), Doubt> {
    let mut doubt = None;
    for Outcome { claim, evidence } in outcomes.iter_mut().filter(|own| own.holds()) {
        match claim {
            Claim::Distances => doubt = doubt.or(sparse_labels(maze).map(Doubt::of_sparse_labels)),
            Claim::Perfect | Claim::Connected | Claim::Braided if view.is_none() => {
                doubt = doubt.or_else(|| Doubt::of_bare_tiles(maze));
            }
            Claim::Solution => match check_guessed_ends(maze, guessed) {
                Ok(loose) => doubt = doubt.or(Doubt::of_loose_ends(&loose)),
                Err(fault) => *evidence = Some(fault),
            },
            _ => {}
        }
    }
    doubt.filter(|_| outcomes.iter().all(Outcome::holds)).map_or(Ok(()), Err)
}

impl Consumer for Checker<'_> {
    const JUDGES_FORM: bool = true;

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let kept = entry.tiles_to_keep();
        if let (Some(other), Some(claim)) =
            (self.others.get(self.tally.mazes), self.claims.last_mut())
        {
            claim.clone_from(other);
        }
        if self.passes_on && kept.is_none() {
            session.remark_on(entry.origin, "a maze", &entry.lost_things());
        }
        let (origin, guessed) = (entry.origin, entry.provenance.guessed_ends);
        let judges_path = self.args.needs_ends();
        if origin.format == Some(Format::Picture) && (judges_path || self.args.distances) {
            let message = "only the walls of a picture are read; print a path or labels as text";
            bail!(Doubt::new(Problem::new(message)));
        }
        if !judges_path && let Some(broken) = broken_path(&entry.map) {
            let problem = Problem::new(broken.to_string()).in_cell(broken.from);
            return self.malformed(session, origin, &problem.into());
        }
        self.tally.mazes += 1;
        let args = self.args;
        if args.needs_perfect() || args.connected || args.distances || judges_path {
            entry.check_walking(args.solution)?;
        }
        let (maze, tiles) = entry.map.into_cells();
        let maze = self.prepared(maze);
        ensure!(
            maze.is_square() || args.algorithm.is_none() && !args.identify,
            "--algorithm and --identify know square mazes only, and this one is {}",
            maze.shape()
        );
        if self.judge(session, origin, &maze, guessed)? && self.passes_on {
            let map = tiles.map_or(Map::Maze(maze), Map::Tiles);
            session.relay(origin, &map, kept)?;
        }
        Ok(())
    }

    fn rows(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        rows: &mut RowReader<'_, '_>,
    ) -> Result<bool> {
        let (width, notes) = (rows.width(), rows.notes());
        if !self.claims.is_empty() || self.passes_on || notes.has_path() {
            return Ok(false);
        }
        let mut height = 0;
        while rows.next_row()?.is_some() {
            height += 1;
        }
        self.tally.mazes += 1;
        self.verdicts
            .sound(session, origin, &Size::new(width, height).into(), &[], None)
            .map(|()| true)
    }

    fn malformed(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
    ) -> Result<()> {
        self.tally.mazes += 1;
        self.tally.failures += 1;
        self.verdicts.malformed(session, origin, problems)
    }

    fn minds_path(&self) -> bool {
        true
    }
}
