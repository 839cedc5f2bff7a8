//! A first game file, made from what some levels hold.

mod guesses;
mod listing;
mod quests;
mod spelling;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use crate::game::thing::Role;
use crate::game::words::plain_end_of;
use crate::input::Stock;
use crate::maze::Size;
use crate::support::text::{Decimal, stem_of};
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
    /// The pixels of the first player that a level holds, and whether some level holds none.
    body: Option<[f64; 2]>,
    lacks_body: bool,
    has_worlds: bool,
    /// As `levels` takes them.
    files: Vec<String>,
    /// The stems and the titles, in lower case.
    levels: BTreeSet<String>,
    /// The stems of the files with a start, and whether the last that was added has one.
    starts: Vec<String>,
    has_start: bool,
}

impl GameDraft {
    pub(crate) fn add_map(&mut self, map: &TileMap) {
        self.maps += 1;
        self.levels.extend(map.notes().title().map(str::to_lowercase));
        self.tile_pixels = self.tile_pixels.or(map.tile_pixels());
        self.body = self.body.or(map.body());
        self.lacks_body |= map.body().is_none();
        self.lacks_tile_pixels |= map.tile_pixels().is_none();
    }

    pub(crate) fn add_stock(&mut self, mut stock: Stock, has_worlds: bool) {
        self.has_worlds |= has_worlds;
        self.has_start = !has_worlds
            && stock.things.keys().any(|thing| plain_end_of(thing) == Some(Role::Start));
        self.stock.layers.append(&mut stock.layers);
        self.stock.borders.append(&mut stock.borders);
        for (thing, &count) in &stock.things {
            self.stock.add(thing, count, None);
        }
    }

    /// Says where the input is that was added last, as seen from the game file. Properties that name
    /// it are then taken for exits.
    pub fn name_level(&mut self, path: &Path) {
        let stem = stem_of(&path.to_string_lossy()).to_owned();
        self.levels.insert(stem.to_lowercase());
        if self.has_start {
            self.starts.push(stem);
        }
        let is_wild = |own: char| "*?[]".contains(own);
        let spelled = path.to_string_lossy().replace('\\', "/");
        self.files.push(
            spelled
                .chars()
                .map(|own| if is_wild(own) { format!("[{own}]") } else { own.into() })
                .collect(),
        );
    }

    fn write_levels(&self, f: &mut fmt::Formatter<'_>, has_exits: bool) -> fmt::Result {
        if self.files.is_empty() {
            return Ok(());
        }
        let files: Vec<_> = self.files.iter().map(|own| spelling::string(own)).collect();
        writeln!(f, "levels = [{}] # for maze-game; * matches any text", files.join(", "))?;
        let values = self.stock.things.keys().flat_map(|thing| &thing.properties);
        let entered: BTreeSet<_> = values.map(|(_, value)| stem_of(value)).collect();
        let unentered = self.starts.iter().find(|stem| !entered.contains(stem.as_str()));
        if let Some(first) = unentered.or(self.starts.first())
            && has_exits
        {
            writeln!(f, "first = {}", spelling::string(first))?;
        }
        writeln!(f)
    }

    /// Whether no level has been added.
    pub fn is_empty(&self) -> bool {
        self.stock.layers.is_empty()
    }

    /// The numbers are those of the default movement, so that taking out the `#` changes little.
    fn write_settings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.tile_pixels.unwrap_or(Size::new(16, 16));
        let usual = [(width * 4).div_ceil(5), (height * 9).div_ceil(10)].map(|side| side as f64);
        let [across, down] = self.body.unwrap_or(usual).map(Decimal);
        let (whose, mark) = match self.body {
            None => ("", "# "),
            Some(_) if self.lacks_body => ("; the player's own shape, which some levels lack", ""),
            Some(_) => ("; without them it is the player's own shape, as here", "# "),
        };
        writeln!(f, "[body] # pixels{whose}\n{mark}width = {across}\n{mark}height = {down}\n")?;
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
        // Godot calls a character that has no floor floating.
        let is_floating = |(name, value): &(String, String)| name == "motion_mode" && value == "1";
        let mut players =
            self.stock.things.keys().filter(|own| plain_end_of(own) == Some(Role::Start));
        let mark =
            if players.any(|own| own.properties.iter().any(is_floating)) { "" } else { "# " };
        writeln!(f, "{mark}view = \"top\" # for a game that is seen from above")?;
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
        let rules = guesses::rules_for(&self.stock, self.maps, &self.levels);
        self.write_levels(f, rules.iter().any(|rule| rule.role == Role::Exit))?;
        self.write_settings(f)?;
        rules.iter().try_for_each(|rule| spelling::write_rule(f, rule))?;
        listing::write(f, &self.stock, &rules)
    }
}
