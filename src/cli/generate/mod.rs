//! `maze-gen`: makes mazes.

mod stream;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use rand::TryRng;

use self::stream::MazeStream;
use super::{Common, Dimensions, IsKept, PipeFormat, Session, StepCount, Tool, name_of, one_of};
use crate::generate::{Algorithm, Bias, Generator, Pick};
use crate::maze::{Grid, GridError, Mask, Shape, Size};

/// Make mazes
///
/// Prints perfect mazes as links; see maze(5). One seed gives the same maze on every platform and
/// in every later release.
///
/// binary-tree, sidewinder and eller stream, in memory independent of the height, unless they are
/// braided or culled. The others hold the maze.
#[derive(clap::Parser)]
#[command(name = "maze-gen")]
struct Args {
    /// Columns by rows; for polar the rings, for sphere the rows, for cube the side, for 3d WxHxL
    /// [default: 10x10 or the like, or the size of the mask]
    #[arg(value_name = "SIZE")]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    size: Option<Dimensions>,

    /// The grid
    #[arg(long, default_value = "square", value_parser = one_of::<Shape>())]
    shape: Shape,

    /// How to make the maze
    #[arg(short, long, default_value = "backtracker", value_parser = one_of::<Algorithm>())]
    algorithm: Algorithm,

    /// The seed [default: a random one]
    #[arg(short, long)]
    seed: Option<u64>,

    /// How many mazes to make; maze k, from 0, uses SEED+k
    #[arg(short = 'n', long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Print the maze as it grows: once for each change, or at most N times
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    steps: Option<StepCount>,

    /// Put the algorithm and the seed above each maze
    #[arg(long)]
    notes: bool,

    /// For binary-tree: the corner where its two corridors meet [default: ne]
    #[arg(long, value_parser = one_of::<Bias>())]
    bias: Option<Bias>,

    /// For growing-tree: newest or last, oldest or first, random, middle, or a mix such as newest:75,random:25 [default: newest,random]
    #[arg(long, value_name = "RULE")]
    pick: Option<Pick>,

    /// For division: leave one in four of the regions under N by N whole, as rooms
    #[arg(long, value_name = "N")]
    rooms: Option<usize>,

    /// For kruskal on a weave: the tries for a crossing, for each cell [default: 1]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    crossings: Option<f64>,

    /// Remove this share of the dead ends, from 0 to 1
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    braid: Option<f64>,

    /// Close every dead end, N times over; check the result with --masked
    #[arg(long, value_name = "N")]
    cull: Option<usize>,

    /// Cut an entrance at the top left and an exit at the bottom right
    #[arg(long)]
    openings: bool,

    /// Carve only the cells that are on: X is off and . is on, or in a PNG dark is off
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("Draw a maze", "maze-gen 12x6 -s 1 | maze-draw"),
        (
            "Remove half of the dead ends, and cut a way in and out",
            "maze-gen 20x10 -a wilson --braid 0.5 --openings",
        ),
        ("Make a round maze of 8 rings", "maze-gen --shape polar 8 | maze-draw"),
    ];

    // A maze does not hold its mask. Saying so keeps the readers out of this program.
    const IS_KEPT: IsKept = |_, _| false;

    const USUAL: &'static [&'static str] =
        &["shape", "algorithm", "seed", "count", "steps", "braid", "openings", "mask", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        session.format::<PipeFormat>(None)?;
        let generator = self.generator(session)?;
        let first = self.seed.map_or_else(|| rand::rngs::SysRng.try_next_u32().map(u64::from), Ok);
        let first = first.ok().context("the system gave no random seed; give one with -s")?;
        let mut stream = MazeStream::new(self.steps);
        session.start_work();
        (0..self.count)
            .map(|k| first.wrapping_add(k))
            .try_for_each(|seed| stream.write(session, &generator, seed, &self.notes(seed)))
    }
}

impl Args {
    fn generator(&self, session: &mut Session) -> Result<Generator> {
        ensure!(
            self.bias.is_none() || self.algorithm == Algorithm::BinaryTree,
            "--bias goes with -a binary-tree"
        );
        ensure!(
            self.pick.is_none() || self.algorithm == Algorithm::GrowingTree,
            "--pick goes with -a growing-tree"
        );
        ensure!(
            self.rooms.is_none() || self.algorithm == Algorithm::Division,
            "--rooms goes with -a division"
        );
        session.idle(
            "--rooms",
            matches!(self.rooms, Some(..=2)),
            "an N of 3 or more, since a room is at least 2 by 2",
        );
        session.idle(
            "--cull",
            self.cull.is_some() && self.braid == Some(1.0),
            "dead ends, and --braid 1 has removed them",
        );
        ensure!(
            self.crossings.is_none()
                || (self.algorithm, self.shape) == (Algorithm::Kruskal, Shape::Weave),
            "--crossings goes with --shape weave -a kruskal"
        );
        let mask = self.mask.as_ref().map(|path| session.read_mask(path)).transpose()?;
        let size = self.dimensions(mask.as_ref().map(Mask::size))?;
        let grid = match (self.shape, &size[..]) {
            (Shape::Square, [count]) if self.steps.is_some() => bail!(
                "{}; for {count} steps write --steps={count}",
                GridError::Dimensions(Shape::Square)
            ),
            (Shape::Square, [_] | [_, _, _, ..]) => {
                bail!("{}, such as 12x6", GridError::Dimensions(Shape::Square))
            }
            (shape, size) => Grid::new(shape, size)?,
        };
        let size = grid.size();
        let pieces = grid.pieces(mask.as_ref().filter(|mask| mask.size() == size));
        if pieces > 1 {
            let (place, what) = self
                .mask
                .as_deref()
                .map_or((size.to_string(), "grid"), |path| (name_of(path), "mask"));
            session.remark(
                place,
                format_args!("the {what} is in {pieces} pieces, and no passage will join them"),
            );
        }
        let generator = Generator::new(self.algorithm, grid)
            .bias(self.bias.unwrap_or_default())
            .pick(self.pick.unwrap_or_default())
            .rooms(self.rooms.unwrap_or(0))
            .crossings(self.crossings.unwrap_or(1.0))
            .braid(self.braid.unwrap_or(0.0))
            .cull(self.cull.unwrap_or(0))
            .openings(self.openings);
        Ok(match mask {
            Some(mask) => generator.mask(mask),
            None => generator,
        })
    }

    fn dimensions(&self, mask: Option<Size>) -> Result<Vec<usize>> {
        let given = self.size.clone().map(|size| size.0);
        if let Some(mask) = mask.filter(|_| self.shape.dimensions().len() == 2) {
            let own = vec![mask.width, mask.height];
            ensure!(
                given.is_none_or(|given| given == own),
                "the mask is {mask}, which sets the size; leave out WxH"
            );
            return Ok(own);
        }
        Ok(given.unwrap_or_else(|| match self.shape {
            Shape::Polar | Shape::Cube => vec![6],
            Shape::Sphere => vec![10],
            Shape::Levels => vec![5, 5, 3],
            _ => vec![10, 10],
        }))
    }

    /// What it takes to make the maze again.
    fn notes(&self, seed: u64) -> Vec<(&'static str, String)> {
        if !self.notes {
            return Vec::new();
        }
        let notes = [
            Some(("algorithm", self.algorithm.to_string())),
            Some(("seed", seed.to_string())),
            self.bias.map(|bias| ("bias", bias.to_string())),
            self.pick.map(|pick| ("pick", pick.to_string())),
            self.rooms.map(|side| ("rooms", side.to_string())),
            self.crossings.map(|tries| ("crossings", tries.to_string())),
            self.braid.map(|share| ("braid", share.to_string())),
            self.cull.map(|rounds| ("cull", rounds.to_string())),
        ];
        notes.into_iter().flatten().collect()
    }
}
