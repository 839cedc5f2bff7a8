//! The flags that say what is claimed.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::analyze::Claim;
use crate::check::Demands;
use crate::cli::{Dimensions, Session, one_of};
use crate::generate::{Algorithm, Pick};
use crate::input::{ReadOptions, Subject};
use crate::maze::Maze;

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
    masked: bool,

    /// Exactly the cells that are on in this mask were carved; implies --masked
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,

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

    /// The labels are the distances from the one that is 0; in base 10, 16 or 36
    #[arg(long)]
    distances: bool,

    /// The marked path can be walked, ends at the goal and is shortest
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
    /// All but the mazes of `--same-as`.
    pub fn demands(&self, session: &mut Session) -> Result<Demands> {
        ensure!(
            self.pick.is_none() || self.algorithm == Some(Algorithm::GrowingTree),
            "--pick goes with --algorithm growing-tree"
        );
        let mask = self.mask.as_ref().map(|path| session.read_mask(path)).transpose()?;
        let claims = [
            self.size.clone().map(|size| Claim::Size(size.0)),
            mask.map(Claim::Mask),
            self.closed.then_some(Claim::Closed),
            self.connected.then_some(Claim::Connected),
            self.perfect.then_some(Claim::Perfect),
            self.braided.then_some(Claim::Braided),
            self.distances.then_some(Claim::Distances),
            self.solution.then_some(Claim::Solution),
            self.longest.then_some(Claim::Longest),
        ];
        let demands = Demands {
            claims: claims.into_iter().flatten().collect(),
            masked: self.masked || self.mask.is_some(),
            algorithms: self.algorithm.into_iter().collect(),
            pick: self.pick,
            identify: self.identify,
            uniform: self.uniform,
            same_as: Vec::new(),
        };
        let is_idle = self.masked && self.mask.is_none() && !demands.counts_cells();
        session.idle("--masked", is_idle, "claims such as --perfect and --connected");
        Ok(demands)
    }

    /// The mazes of `--same-as`, read as the input is.
    pub fn others(&self, session: &mut Session, options: &ReadOptions) -> Result<Vec<Maze>> {
        self.same_as.as_deref().map_or(Ok(Vec::new()), |path| read_alike(session, path, options))
    }
}

fn read_alike(session: &mut Session, path: &Path, options: &ReadOptions) -> Result<Vec<Maze>> {
    let alike = ReadOptions {
        view: options.view,
        shape: options.shape,
        masked: options.masked,
        judges_maze: options.judges_maze,
        has_open_border: options.has_open_border,
        unused: Subject::MARKS.into(),
        game: options.game.clone(),
        legend: options.legend.clone(),
        overrides: options.overrides.clone(),
        layers: options.layers.clone(),
        levels: options.levels.clone(),
        ..ReadOptions::default()
    };
    let maps = session.read_some(path, &alike, usize::MAX);
    let (maps, _) = maps.or_else(|error| {
        session.read_some(path, &alike.for_a_snapshot(), usize::MAX).or(Err(error))
    })?;
    Ok(maps.into_iter().map(|(map, _)| map.into_maze()).collect())
}
