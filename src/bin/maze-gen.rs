//! `maze-gen`: makes mazes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use mazekit::cli::report::MazeStream;
use mazekit::cli::{self, Common, PipeFormat, Session, Tool, one_of};
use mazekit::generate::{Algorithm, Bias, Generator, Pick};
use mazekit::maze::Size;
use rand::TryRng;

/// Make mazes
///
/// Prints perfect mazes as links; see maze(5). One seed gives the same maze on every platform and
/// in every later release.
///
/// binary-tree, sidewinder and eller stream, in memory independent of the height, unless they are
/// braided. The others hold the maze: about 1 byte a cell, and 13 for kruskal.
#[derive(clap::Parser)]
#[command(name = "maze-gen")]
struct Args {
    /// Columns by rows [default: 10x10, or the size of the mask]
    #[arg(value_name = "WxH")]
    size: Option<Size>,

    /// How to make the maze
    #[arg(short, long, default_value = "backtracker", value_parser = one_of::<Algorithm>())]
    algorithm: Algorithm,

    /// The seed [default: a random one]
    #[arg(short, long)]
    seed: Option<u64>,

    /// How many mazes to make; maze k, from 0, uses SEED+k
    #[arg(short = 'n', long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Put the algorithm and the seed above each maze
    #[arg(long)]
    notes: bool,

    /// For binary-tree: the corner where its two corridors meet [default: ne]
    #[arg(long, value_parser = one_of::<Bias>())]
    bias: Option<Bias>,

    /// For growing-tree: newest, oldest, random, or a mix such as newest:75,random:25 [default: newest,random]
    #[arg(long, value_name = "RULE")]
    pick: Option<Pick>,

    /// Remove this share of the dead ends, from 0 to 1
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    braid: Option<f64>,

    /// Cut an entrance at the top left and an exit at the bottom right
    #[arg(long)]
    openings: bool,

    /// Carve only the cells that are on: X is off and . is on, or in a PNG dark is off
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("Draw a maze", "maze-gen 12x6 -s 1 | maze-draw"),
        (
            "Remove half of the dead ends, and cut a way in and out",
            "maze-gen 20x10 -a wilson --braid 0.5 --openings",
        ),
        ("Measure a batch", "maze-gen 20x20 -a kruskal -n 100 | maze-stats --summary"),
    ];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        session.format::<PipeFormat>(None)?;
        let generator = self.generator(session)?;
        let first = self.seed.map_or_else(|| rand::rngs::SysRng.try_next_u32().map(u64::from), Ok);
        let first = first.ok().context("the system gave no random seed; give one with -s")?;
        let mut stream = MazeStream::default();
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
        let generator = Generator::new(self.algorithm, self.size.unwrap_or(Size::new(10, 10)))
            .bias(self.bias.unwrap_or_default())
            .pick(self.pick.unwrap_or_default())
            .braid(self.braid.unwrap_or(0.0))
            .openings(self.openings);
        let Some(path) = &self.mask else { return Ok(generator) };
        let mask = session.read_mask(path)?;
        ensure!(
            self.size.is_none_or(|size| size == mask.size()),
            "the mask is {}, which sets the size; leave out WxH",
            mask.size()
        );
        Ok(generator.mask(mask))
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
            self.braid.map(|share| ("braid", share.to_string())),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn main() -> ExitCode {
    cli::main::<Args>()
}
