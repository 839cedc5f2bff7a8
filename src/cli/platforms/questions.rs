//! The questions that `maze-platforms` asks of a level.

use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};

use crate::ParseError;
use crate::cli::{Place, Session};
use crate::input::{EndMark, ReadOptions, Setting, Subject};
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::tiles::{Legend, TileMap, Units, bottom_middle};

/// A change to one tile: `X,Y=CHAR`.
#[derive(Debug, Clone, Copy)]
struct Edit(Place, char);

impl FromStr for Edit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts = text.split_once('=').and_then(|(place, character)| {
            Some(Self(place.parse().ok()?, character.parse().ok()?))
        });
        parts.ok_or_else(|| ParseError::expected("X,Y=CHAR with one character, such as '3,4=#'"))
    }
}

/// A start or a goal: a place, which may have decimals, or the character that marks it.
#[derive(Debug, Clone, Copy)]
pub(super) enum End {
    At(Place),
    Character(char),
}

impl FromStr for End {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::Character).or_else(|_| text.parse().map(Self::At))
    }
}

impl End {
    fn place(&self) -> Option<Place> {
        if let Self::At(place) = *self { Some(place) } else { None }
    }

    fn mark(&self) -> Option<EndMark> {
        if let Self::Character(own) = *self { Some(EndMark::Character(own)) } else { None }
    }
}

#[derive(Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct LevelArgs {
    /// Give each link the points of its path
    #[arg(long)]
    pub(super) paths: bool,

    /// Find the cheapest way from the start to a goal; exit 1 if there is none
    #[arg(long)]
    pub(super) route: bool,

    /// Say whether it can be finished: exit 1 if the goal or an item is out of reach, or there is a soft-lock
    #[arg(long)]
    check: bool,

    /// Check, and say how much the jump could shrink: in percent, with the move that decides
    #[arg(long)]
    pub(super) slack: bool,

    /// Check, and exit 1 if the slack is under P percent
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(i32).range(0..=100))]
    pub(super) margin: Option<i32>,

    /// Check, and suggest edits: up to three of one tile, each of which mends what is found
    #[arg(long)]
    pub(super) suggest: bool,

    /// Report in the editor's pixels; the other flags still count tiles
    #[arg(long)]
    pub(super) pixels: bool,

    /// The tile to start from, or its character; --route alone guesses the lowest at the far left
    #[arg(long, value_name = "X,Y|CHAR", allow_hyphen_values = true)]
    pub(super) start: Option<End>,

    /// A tile to reach, or its character; --route alone guesses any at the far right
    #[arg(long, value_name = "X,Y|CHAR", allow_hyphen_values = true)]
    pub(super) goal: Vec<End>,

    /// Change a tile first, to a character of the legend; may be repeated
    #[arg(long, value_name = "X,Y=CHAR", allow_hyphen_values = true)]
    set: Vec<Edit>,
}

impl LevelArgs {
    /// Just `--check`.
    pub(super) fn of_a_check() -> Self {
        Self { check: true, ..Self::default() }
    }

    pub(super) fn checks(&self) -> bool {
        self.check || self.slack || self.margin.is_some() || self.suggest
    }

    /// Says which characters mark the ends, and which of the map's own ends are of no use.
    pub fn apply_to(&self, options: &mut ReadOptions) {
        options.start = self.start.as_ref().and_then(End::mark);
        options.goals = self.goal.iter().filter_map(End::mark).collect();
        let is_played = self.route || self.checks();
        options.judges_level = self.checks();
        if self.checks() {
            options.unused.push(Subject::OtherStarts);
        }
        if self.start.is_some() || !is_played {
            options.unused.push(Subject::Start);
        }
        if self.has_goals() || !is_played {
            options.unused.push(Subject::Goal);
        }
    }

    /// An edit may use a character that the map itself does not have.
    pub(super) fn judge_legend_flags(&self, session: &mut Session) {
        if !self.set.is_empty() {
            session.unused_flags.retain(|flag| {
                !matches!(flag.setting, Setting::Terrain(_) | Setting::Items | Setting::Devices(_))
            });
        }
    }

    /// Applies the edits, and puts the ends that were given in place of the map's marks.
    pub(super) fn prepare(&self, map: &mut TileMap, legend: &Legend) -> Result<()> {
        for &Edit(place, character) in &self.set {
            let tiles = place
                .tiles(map, Units::editor_tiles(map))
                .map_err(|error| anyhow!("--set: {error}"))?;
            ensure!(
                map.write_character(&tiles, character, legend),
                "--set: the legend has no '{}'; --solid CHARS and its like add one",
                character.escape_debug()
            );
        }
        if let Some(start) = self.start.as_ref().and_then(End::place) {
            map.move_start(bottom_middle(&open_tiles("--start", start, map)?));
        }
        map.notes_mut().retain(|note| match note {
            Note::Path(_) => false,
            Note::Goal(_) => {
                self.goal.is_empty() || self.goal.iter().any(|own| own.mark().is_some())
            }
            _ => true,
        });
        for goal in self.goal.iter().filter_map(End::place) {
            map.add_goal(open_tiles("--goal", goal, map)?);
        }
        Ok(())
    }

    fn has_goals(&self) -> bool {
        self.goal.iter().any(|own| own.place().is_some())
    }
}

fn open_tiles(flag: &str, place: Place, map: &TileMap) -> Result<Vec<Cell>> {
    let mut tiles =
        place.tiles(map, Units::editor_tiles(map)).map_err(|error| anyhow!("{flag}: {error}"))?;
    tiles.retain(|&tile| !map.tile(tile).blocks());
    ensure!(
        !tiles.is_empty(),
        "{flag}: {place} is inside a solid or hazard tile; give a tile above the floor"
    );
    Ok(tiles)
}
