//! `maze-walls`: wall components and their outlines.

mod coordinates;
mod report;

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::coordinates::CoordinateArgs;
use self::report::{WallFormat, WallReport};
use super::tables::TableArgs;
use super::{Common, InputArgs, Place, Session, Tool, one_of};
use crate::input::Subject;
use crate::tiles::Tile;
use crate::walls::{Connectivity, WallOptions};

/// Open tiles have a flag of their own.
fn kind() -> impl TypedValueParser<Value = Tile> {
    let kinds = [Tile::Solid, Tile::OneWay, Tile::Hazard, Tile::Ladder];
    PossibleValuesParser::new(kinds.map(Tile::name)).try_map(|name| name.parse::<Tile>())
}

/// Find wall components and their outlines
///
/// Finds the connected components of solid tiles, numbered in reading order, and traces each
/// one's outline, keeping only the corners. Slopes and other shapes of a level keep their true form. A ring starts at its top left corner
/// and has the wall on its right hand. Every polygon is valid by the OGC's rules.
///
/// The tables are components, rings, corners, rectangles and convex. Time is linear in the tiles.
#[derive(clap::Parser)]
#[command(name = "maze-walls")]
struct Args {
    /// Tiles are joined by their sides (4), or by their corners too (8)
    #[arg(long, default_value = "4", value_parser = one_of::<Connectivity>())]
    connectivity: Connectivity,

    /// Take this kind of tile, and name each component's; may be repeated [default: solid]
    #[arg(long, value_delimiter = ',', value_parser = kind(), conflicts_with = "open")]
    kind: Vec<Tile>,

    /// Take the open regions instead of the walls
    #[arg(long)]
    open: bool,

    /// Add the fewest rectangles that tile each component
    #[arg(long)]
    rectangles: bool,

    /// Add convex pieces of at most 8 corners; they tile each component
    #[arg(long)]
    convex: bool,

    /// Give only sizes and boxes
    #[arg(long)]
    no_outlines: bool,

    /// Report just the component at this tile; exit 1 if there is none
    #[arg(long, value_name = "X,Y")]
    at: Option<Place>,

    #[command(flatten)]
    coordinates: CoordinateArgs,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<WallFormat>,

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
        ("Trace the walls of a maze", "maze-gen 4x3 | maze-walls"),
        (
            "Get box colliders for 16-pixel tiles",
            "maze-gen | maze-walls --rectangles --no-outlines --scale 16 --format json",
        ),
        ("Look at the components", "maze-gen 20x12 --braid 1 | maze-walls -o walls.svg"),
    ];

    const USUAL: &'static [&'static str] = &[
        "kind",
        "open",
        "rectangles",
        "convex",
        "pixels",
        "scale",
        "game",
        "layer",
        "format",
        "output",
    ];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let mut options = WallOptions {
            connectivity: self.connectivity,
            open: self.open,
            outlines: !self.no_outlines,
            rectangles: self.rectangles,
            convex: self.convex,
            ..WallOptions::default()
        };
        let has_kinds = !self.kind.is_empty();
        if has_kinds {
            options.kinds.clone_from(&self.kind);
        }
        let format = session.format(self.format)?.unwrap_or(WallFormat::Text);
        let mut report = WallReport::new(
            session,
            format,
            options,
            &self.tables,
            self.at,
            self.coordinates,
            has_kinds,
        )?;
        let mut read = self.input.read.tile_options(session)?;
        read.for_colliders();
        if self.kind.iter().any(|&kind| kind != Tile::Solid) {
            read.unused.retain(|&subject| subject != Subject::Kinds);
        }
        session.each_map(&self.input, &read, |session, entry| report.add(session, entry))?;
        report.finish(session)
    }
}
