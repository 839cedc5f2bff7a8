//! The flags that say what the coordinates of `maze-walls` count in.

use anyhow::{Result, ensure};

use crate::cli::place::units_of;
use crate::tiles::{TileMap, Units};

/// Beyond this a number with four decimals no longer fits 64 bits.
const MAX_COORDINATE: f64 = 9e14;

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CoordinateArgs {
    /// Count in the editor's pixels, from its origin
    #[arg(long)]
    pub(super) pixels: bool,

    /// Multiply coordinates by this, or x and y apart
    #[arg(long, value_name = "N|XxY", default_value = "1", value_parser = scale)]
    scale: [f64; 2],

    /// y points up, from the map's bottom edge
    #[arg(long)]
    pub(super) y_up: bool,
}

fn scale(text: &str) -> Result<[f64; 2], &'static str> {
    let (x, y) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let factor = |text: &str| text.parse().ok().filter(|factor| (1e-4..=1e6).contains(factor));
    factor(x)
        .zip(factor(y))
        .map(Into::into)
        .ok_or("expected a number from 0.0001 to 1000000, or two as in 16x8")
}

impl CoordinateArgs {
    pub(super) fn units(self, map: &TileMap) -> Result<Units> {
        let units =
            units_of(map, self.pixels, Units::tiles(map))?.scaled(self.scale[0], self.scale[1]);
        ensure!(
            units.reach(map.size().width) < MAX_COORDINATE,
            "the coordinates would be over the limit of {MAX_COORDINATE}"
        );
        Ok(if self.y_up { units.y_up() } else { units })
    }
}
