//! A first game file, made from what some levels hold.

mod guesses;
mod listing;
mod spelling;

use std::fmt;

use crate::input::Stock;
use crate::maze::Size;
use crate::tiles::TileMap;

/// Displays as a game file that loads: guesses as rules, and all that the levels hold as comments.
///
/// ```
/// use mazekit::format::{GameDraft, ReadOptions, read_game};
///
/// let mut draft = GameDraft::default();
/// draft.add_level("S.G\n###\n".as_bytes(), ReadOptions::default())?;
/// read_game(draft.to_string().as_bytes())?;
/// assert_eq!(draft.to_string().matches("[[rule]]").count(), 3);
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
#[derive(Debug, Default)]
pub struct GameDraft {
    stock: Stock,
    maps: usize,
    /// Of the first level that gives them.
    tile_pixels: Option<Size>,
    lacks_tile_pixels: bool,
    has_worlds: bool,
}

impl GameDraft {
    pub(crate) fn add_map(&mut self, map: &TileMap) {
        self.maps += 1;
        self.tile_pixels = self.tile_pixels.or(map.tile_pixels());
        self.lacks_tile_pixels |= map.tile_pixels().is_none();
    }

    pub(crate) fn add_stock(&mut self, mut stock: Stock, has_worlds: bool) {
        self.has_worlds |= has_worlds;
        self.stock.layers.append(&mut stock.layers);
        self.stock.borders.append(&mut stock.borders);
        for (thing, &count) in &stock.things {
            self.stock.add(thing, count, None);
        }
    }

    /// Whether no level has been added.
    pub fn is_empty(&self) -> bool {
        self.stock.layers.is_empty()
    }

    /// The numbers are those of the default movement, so that taking out the `#` changes little.
    fn write_settings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.tile_pixels.unwrap_or(Size::new(16, 16));
        writeln!(
            f,
            "[body] # pixels\n# width = {}\n# height = {}\n",
            (width * 4).div_ceil(5),
            (height * 9).div_ceil(10)
        )?;
        writeln!(
            f,
            "[movement] # pixels and seconds; without them a jump is 3 tiles high and 5 long"
        )?;
        writeln!(
            f,
            "# gravity = {}\n# jump-speed = {}\n# run-speed = {}",
            24 * height,
            12 * height,
            5 * width
        )?;
        writeln!(
            f,
            "# drop-through = true\n# air-jumps = 1 # and wall-jump, dash, coyote, step, crouch, max-fall-speed\n\n[map]\n# divide = 1 # snaps to whole tiles; without it, tiles are cut as finely as the terrain needs"
        )?;
        if self.lacks_tile_pixels {
            writeln!(f, "# tile = {width} # pixels; [body] and [movement] need it")?;
        }
        if self.has_worlds {
            writeln!(f, "# world = true # joins the levels into one map")?;
        }
        Ok(())
    }
}

impl fmt::Display for GameDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# A first game file. Its rules are guesses from names: read each one.")?;
        writeln!(f, "# The first rule that holds decides. See maze(5).\n")?;
        self.write_settings(f)?;
        let rules = guesses::rules_for(&self.stock, self.maps);
        rules.iter().try_for_each(|rule| spelling::write_rule(f, rule))?;
        listing::write(f, &self.stock, &rules)
    }
}
