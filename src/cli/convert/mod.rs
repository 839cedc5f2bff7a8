//! `maze-convert`: changes format.

mod cells;
pub(super) mod graph;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::ValueEnum;

use self::cells::CellReport;
use self::graph::write_graph;
use super::tables::TableArgs;
use super::{Common, EndArgs, InputArgs, Session, Tool};
use crate::format::Writer;
use crate::input::{Format, ReadOptions, Subject};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Links,
    Json,
    Hex,
    Maz,
    Num,
    Blocks,
    Tiles,
    Grid,
    Png,
    Csv,
    Sql,
    Dot,
    #[value(alias = "toml")]
    Game,
}

/// Change the format of mazes and tile maps
///
/// Reads any format of maze(5) and writes another. It refuses to lose what changes play, such as
/// hazards, items, weights or layers, and says on standard error what else the target cannot hold.
/// csv and sql give the tables cells, passages and items, and dot a graph for Graphviz. A maze that
/// is not square can be written as those, and as links.
///
/// game drafts a file for --game: it lists what the levels hold, and guesses rules from the names.
#[derive(clap::Parser)]
#[command(name = "maze-convert")]
struct Args {
    /// The format to write [default: what the extension of -o names]
    #[arg(long, value_name = "FORMAT", visible_alias = "format")]
    to: Option<Target>,

    /// Leave out what the format cannot hold, even if that changes play
    #[arg(long)]
    lossy: bool,

    #[command(flatten)]
    ends: EndArgs,

    #[command(flatten)]
    tables: TableArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    common: Common,
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        (
            "Write a maze and its solution as the 42 school does",
            "maze-gen | maze-solve | maze-convert --to hex",
        ),
        (
            "Write a maze for the mms simulator",
            "maze-gen 16x16 --braid 0.3 | maze-convert -o practice.num",
        ),
        ("List the passages", "maze-gen 3x3 | maze-convert --to csv --table passages"),
    ];

    const USUAL: &'static [&'static str] =
        &["to", "lossy", "from", "bits", "game", "legend", "layer", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let target = session
            .format(self.to)?
            .context("say what to write with --to FORMAT; --help lists the formats")?;
        self.tables.judge(session, target == Target::Csv, &[]);
        session.is_lossy = self.lossy;
        let format = match target {
            Target::Links => Format::Links,
            Target::Json => Format::Json,
            Target::Hex => Format::Hex,
            Target::Maz => Format::Maz,
            Target::Num => Format::Num,
            Target::Blocks => Format::Blocks,
            Target::Tiles => Format::Tiles,
            Target::Grid => Format::Grid,
            Target::Png => Format::Png,
            Target::Dot => {
                let options = self.options(session)?;
                return session.each_map(&self.input, &options, write_graph);
            }
            Target::Game => return session.draft_game(&self.input, self.common.output.as_deref()),
            Target::Csv | Target::Sql => {
                let options = CellReport::options(self.options(session)?);
                let mut report = CellReport::new(session, target == Target::Sql, &self.tables)?;
                session
                    .each_map(&self.input, &options, |session, entry| report.add(session, entry))?;
                return report.finish(session);
            }
        };
        let mut options = self.options(session)?;
        // A format that cannot hold the note says so.
        (options.keep_layers, session.tells_origin, session.heeds_divide) = (true, true, true);
        if matches!(target, Target::Tiles | Target::Grid | Target::Png) {
            options.prefer_tiles();
        }
        let mut writer = Writer::new(format).lossy(self.lossy);
        session.each_map(&self.input, &options, |session, entry| {
            session.lose(entry.origin, format, &entry.lost_things())?;
            session.write_map(&mut writer, entry.origin, &entry.map)
        })
    }
}

impl Args {
    fn options(&self, session: &mut Session) -> Result<ReadOptions> {
        let mut options = self.input.read.options(session)?;
        self.ends.apply_to(&mut options);
        if self.lossy {
            options.unused = Subject::MARKS.into();
        }
        Ok(options)
    }
}
