//! The options that several tools take.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, TypedValueParser};

use super::Session;
use super::reading_flag::ReadingFlag;
use crate::input::{EndMark, Expected, Format, Numbering, ReadOptions, Setting, Tone, View};
use crate::maze::{Shape, Size};
use crate::support::names::{self, Named};
use crate::support::text::parse_ranges;
use crate::tiles::{Device, Legend, Tile};

const READING: &str = "Reading";

/// Parses a named enum, and lists its names in the help and the completions.
pub fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct Parser<T>(PhantomData<T>);

    impl<T: Named> TypedValueParser for Parser<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &clap::Command,
            arg: Option<&clap::Arg>,
            value: &OsStr,
        ) -> Result<T, clap::Error> {
            names::parse::<T>.parse_ref(command, arg, value)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(T::NAMES.iter().map(|(_, names)| PossibleValue::new(names[0]))))
        }
    }

    Parser(PhantomData)
}

/// The size of a maze of any shape, such as `12x6`, `8` or `5x5x3`.
#[derive(Debug, Clone)]
pub struct Dimensions(pub Vec<usize>);

impl std::str::FromStr for Dimensions {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split(['x', 'X', '×']).map(|number| number.trim().parse().ok());
        numbers.collect::<Option<_>>().map(Self).ok_or("expected a size WxH, such as 12x6")
    }
}

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct InputArgs {
    /// Files to read; standard input by default, or for -
    #[arg(value_name = "FILE", help_heading = None)]
    pub(super) files: Vec<PathBuf>,

    #[command(flatten)]
    pub read: ReadArgs,
}

impl InputArgs {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(AsRef::as_ref).chain(stdin)
    }
}

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct EndArgs {
    /// Where the path begins: a place, or the character that marks it
    #[arg(long, value_name = "X,Y|CHAR")]
    start: Option<EndMark>,

    /// Where it ends; may be repeated, and the nearest counts
    #[arg(long, value_name = "X,Y|CHAR")]
    goal: Vec<EndMark>,
}

impl EndArgs {
    pub fn apply_to(&self, options: &mut ReadOptions) {
        options.start = self.start;
        options.goals.clone_from(&self.goal);
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = READING, about = None, long_about = None)]
pub struct ReadArgs {
    /// The format, instead of detecting it; see maze(5)
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>())]
    from: Option<Format>,

    /// Read each map as a maze or as tiles
    #[arg(long = "as", value_name = "MODEL", value_parser = one_of::<View>())]
    view: Option<View>,

    /// The shape of each maze, in place of its @ line; cylinder and torus join the edges of any map
    #[arg(long, value_parser = one_of::<Shape>())]
    shape: Option<Shape>,

    /// The directions of 1, 2, 4 and 8, such as nsew; walls or walls:nsew if a set bit is a wall
    #[arg(long, value_name = "ORDER")]
    bits: Option<Numbering>,

    /// Each line of numbers is a column of the maze
    #[arg(long)]
    transpose: bool,

    /// The first line of numbers is the bottom row
    #[arg(long)]
    flip: bool,

    /// The columns and lines inside a cell of a drawing; in a picture, the pixels from cell to cell
    #[arg(long, value_name = "WxH")]
    cell: Option<Size>,

    /// Whether the walls of a picture are darker or lighter than its paper
    #[arg(long, value_name = "TONE", value_parser = one_of::<Tone>())]
    ink: Option<Tone>,

    /// Every gap in the border is meant, and no sign of lost rows
    #[arg(long)]
    open_border: bool,

    /// The game file: what tiles and objects mean, and how the body moves; see maze(5)
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,

    /// What a tile map's characters mean: default, pacman, movingai, smb, so_long, or a JSON file
    #[arg(long, value_name = "NAME|FILE")]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    legend: Option<PathBuf>,

    /// These characters are solid; in a grid of numbers or an editor's map, these numbers, such as 2,10-14
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    solid: Vec<String>,

    /// These characters or numbers are open
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    empty: Vec<String>,

    /// These characters or numbers are one-way platforms
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    one_way: Vec<String>,

    /// These characters or numbers are ladders
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    ladder: Vec<String>,

    /// These characters or numbers are hazards
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    hazard: Vec<String>,

    /// These characters or numbers are items of a kind
    #[arg(long, value_name = "CHARS=KIND", allow_hyphen_values = true)]
    item: Vec<String>,

    /// These characters or numbers are springs, from which the body may jump so high
    #[arg(long, value_name = "CHARS=HEIGHT", allow_hyphen_values = true, value_parser = spring)]
    spring: Vec<(String, Device)>,

    /// These characters or numbers are the tracks of moving platforms
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    lift: Vec<String>,

    /// Each of these characters or numbers is a door, joined to the others like it
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    door: Vec<String>,

    /// A layer that collides; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,

    /// The map to read: its number in a stream, from 0, or an LDtk level or world; may be repeated
    #[arg(long, value_name = "N|NAME")]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    map: Vec<String>,
}

fn spring(text: &str) -> Result<(String, Device), &'static str> {
    let parts = text.rsplit_once('=').filter(|(chars, _)| !chars.is_empty());
    parts
        .and_then(|(chars, height)| Some((chars.into(), Device::parse("spring", height.trim())?)))
        .ok_or("expected CHARS=HEIGHT with a height above 0, such as J=6")
}

/// Each number is a door of its own, so a range takes an entry for each.
const MAX_DOOR_NUMBERS: usize = 1000;

impl ReadArgs {
    pub(super) fn game_file(&self) -> Option<&Path> {
        self.game.as_deref()
    }

    fn given(&self) -> Vec<ReadingFlag> {
        let flags = [
            (self.bits.is_some(), "--bits", Setting::Numbering),
            (self.transpose, "--transpose", Setting::Numbering),
            (self.flip, "--flip", Setting::Numbering),
            (self.cell.is_some(), "--cell", Setting::CellSize),
            (self.ink.is_some(), "--ink", Setting::Ink),
            (self.legend.is_some(), "--legend", Setting::Legend),
            (!self.solid.is_empty(), "--solid", Setting::Terrain(Tile::Solid)),
            (!self.empty.is_empty(), "--empty", Setting::Terrain(Tile::Open)),
            (!self.one_way.is_empty(), "--one-way", Setting::Terrain(Tile::OneWay)),
            (!self.ladder.is_empty(), "--ladder", Setting::Terrain(Tile::Ladder)),
            (!self.hazard.is_empty(), "--hazard", Setting::Terrain(Tile::Hazard)),
            (!self.item.is_empty(), "--item", Setting::Items),
            (!self.spring.is_empty(), "--spring", Setting::Devices("spring")),
            (!self.lift.is_empty(), "--lift", Setting::Devices("lift")),
            (!self.door.is_empty(), "--door", Setting::Devices("door")),
            (!self.layer.is_empty(), "--layer", Setting::Layers),
            (!self.map.is_empty(), "--map", Setting::Level),
        ];
        let given = flags.into_iter().filter(|&(is_given, ..)| is_given);
        given.map(|(_, name, setting)| ReadingFlag { name, setting }).collect()
    }

    /// What the flags say that characters and numbers mean.
    fn overrides(&self) -> Result<Legend> {
        let tiles = [
            (&self.empty, Tile::Open),
            (&self.solid, Tile::Solid),
            (&self.one_way, Tile::OneWay),
            (&self.ladder, Tile::Ladder),
            (&self.hazard, Tile::Hazard),
        ];
        let mut overrides = Legend::empty();
        for (values, tile) in tiles {
            for value in values {
                let numbered = |legend: Legend, range| legend.with_numbered_tiles(range, tile);
                overrides = parse_ranges(value)
                    .into_iter()
                    .fold(overrides.with_tiles(value, tile), numbered);
            }
        }
        for item in &self.item {
            let Some((chars, kind)) =
                item.rsplit_once('=').filter(|(chars, kind)| !chars.is_empty() && !kind.is_empty())
            else {
                bail!("--item takes CHARS=KIND, such as '$=coin'");
            };
            let numbered = |legend: Legend, range| legend.with_numbered_items(range, kind);
            overrides =
                parse_ranges(chars).into_iter().fold(overrides.with_items(chars, kind), numbered);
        }
        let lifts = self.lift.iter().map(|chars| (chars.clone(), Device::Lift));
        for (chars, device) in lifts.chain(self.spring.iter().cloned()) {
            for range in parse_ranges(&chars) {
                overrides = overrides.with_numbered_devices(range, device.clone());
            }
            overrides = overrides.with_devices(&chars, device);
        }
        for chars in &self.door {
            for name in chars.chars().map(String::from) {
                overrides = overrides.with_devices(&name, Device::Door(name.clone()));
            }
            for (nth, number) in parse_ranges(chars).into_iter().flatten().enumerate() {
                ensure!(nth < MAX_DOOR_NUMBERS, "--door takes at most {MAX_DOOR_NUMBERS} numbers");
                let door = Device::Door(number.to_string());
                overrides = overrides.with_numbered_devices(number..=number, door);
            }
        }
        Ok(overrides)
    }

    /// For a tool that counts in cells wherever it can.
    pub fn options(&self, session: &mut Session) -> Result<ReadOptions> {
        session.unused_flags = self.given();
        Ok(ReadOptions {
            format: self.from,
            view: self.view,
            shape: self.shape,
            numbering: self.bits,
            transpose: self.transpose,
            flip: self.flip,
            cell: self.cell,
            ink: self.ink,
            has_open_border: self.open_border,
            legend: self.legend.as_deref().map(|name| session.read_legend(name)).transpose()?,
            overrides: self.overrides()?,
            layers: self.layer.clone(),
            levels: self.map.clone(),
            game: self.game.as_deref().map(|path| session.load_game(path)).transpose()?,
            expected: if self.view == Some(View::Tiles) || self.from == Some(Format::Tiles) {
                Expected::TileMap
            } else {
                Expected::Anything
            },
            ..ReadOptions::default()
        })
    }

    /// For a tool that always counts in tiles.
    pub fn tile_options(&self, session: &mut Session) -> Result<ReadOptions> {
        session.idle("--as", self.view == Some(View::Maze), "tools that can count in cells");
        if let Some(shape) = self.shape.filter(|&shape| shape != Shape::Square) {
            bail!("this needs a square maze, and a {shape} grid has no tiles; leave out --shape");
        }
        session.heeds_divide = true;
        Ok(ReadOptions { view: Some(View::Tiles), ..self.options(session)? })
    }
}

/// What `--steps[=N]` asks for: every step, or at most so many.
#[derive(Debug, Clone, Copy)]
pub struct StepCount(pub Option<NonZeroUsize>);

impl std::str::FromStr for StepCount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            return Ok(Self(None));
        }
        text.parse().map(|most| Self(Some(most))).map_err(|_| "expected a number from 1, or all")
    }
}
