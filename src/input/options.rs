//! What a reader is told about its input.

use std::path::PathBuf;
use std::sync::Arc;

use super::{EndMark, Format, Numbering, ParsedFiles, Subject, Tone, Turning, View};
use crate::game::Game;
use crate::maze::{Shape, Size};
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile};

/// What the input is known to be, apart from what it is converted to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Anything,
    /// Any likeness to a maze is chance.
    TileMap,
    /// As a tile map, and its 0s and 1s are never links.
    Mask,
}

/// An option that only some inputs have a use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    /// [`ReadOptions::numbering`], with flipping and transposing.
    Numbering,
    /// [`ReadOptions::cell`].
    CellSize,
    /// [`ReadOptions::ink`].
    Ink,
    /// [`ReadOptions::legend`].
    Legend,
    /// [`ReadOptions::layers`].
    Layers,
    /// [`ReadOptions::levels`].
    Level,
    /// The overrides that make this kind of tile.
    Terrain(Tile),
    /// The overrides that make items.
    Items,
    /// The overrides that make a device of this name.
    Devices(&'static str),
}

/// Options for a [`Reader`](crate::format::Reader). The default detects everything.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detecting it.
    pub format: Option<Format>,
    /// The model to convert each map to. Without it, whatever has a maze's shape is a maze.
    pub view: Option<View>,
    /// The shape of each maze, in place of its `@` line.
    pub shape: Option<Shape>,
    /// What the bits of `links` mean.
    pub numbering: Option<Numbering>,
    /// Each line of `links` is a column of the maze.
    pub transpose: bool,
    /// The first line of `links` is the bottom row.
    pub flip: bool,
    /// The columns and lines inside a cell of a `drawing`, or the pixels of a cell of a `picture`.
    pub cell: Option<Size>,
    /// The walls of a picture. Without it, the reading under which the border is a wall is taken.
    pub ink: Option<Tone>,
    /// What the characters of a tile map mean.
    pub legend: Option<Legend>,
    /// Characters whose meaning overrides the legend's.
    pub overrides: Legend,
    /// The layers that collide.
    pub layers: Vec<String>,
    /// The levels or worlds of an `LDtk` project to read, or the numbers of maps in any other
    /// input, from 0; all if there are none.
    pub levels: Vec<String>,
    /// With no layer picked, keep the layers apart instead of refusing the map.
    pub keep_layers: bool,
    /// Read a malformed maze to its end, to count every error.
    pub find_all_errors: bool,
    /// Closed cells are meant as a mask, so a `drawing` may have left any of them blank.
    pub masked: bool,
    /// The start, in the place of the map's own.
    pub start: Option<EndMark>,
    /// The goals, in the place of the map's own.
    pub goals: Vec<EndMark>,
    /// Every gap in the border is meant, however many there are. The note `border: open` says the same.
    pub has_open_border: bool,
    /// The parts of a map that the caller has no use for, so that a doubt about them changes nothing.
    pub unused: Vec<Subject>,
    /// The map is to be judged as a maze, so in blocks a cell that is solid is one that was never
    /// carved. Without this, such a map is tiles.
    pub(crate) judges_maze: bool,
    /// The map is to be judged as a level, so terrain that may be missing is a doubt: that of a
    /// tileset that cannot be read, of objects that cannot be placed, or below the map.
    pub judges_level: bool,
    /// The map ends at its edges. Without this it grows to hold what a jump above it may meet, and
    /// what a game says lies beyond them.
    pub(crate) keeps_edges: bool,
    /// Terrain that is off the grid keeps its true shapes.
    pub(crate) keeps_shapes: bool,
    /// A picture in which no maze is found is read as a pixel a tile, if it looks like that. Without
    /// this, it is refused.
    pub(crate) falls_back_to_pixels: bool,
    /// The rules that say what tiles and objects mean. The legend and its overrides come first.
    /// Without it, plain names mean what they say.
    pub game: Option<Arc<Game>>,
    /// Where the input is, for the tilesets, templates, levels and scenes that it refers to. Without it,
    /// no other file is opened.
    pub folder: Option<PathBuf>,
    /// Those of them that were read with these options, or with a clone.
    pub(crate) parsed_files: ParsedFiles,
    /// The bytes in the input, if that is known. One that is over a limit is then refused unread.
    pub(crate) length: Option<u64>,
    /// A print of a maze that has no labels is joined to one beside it with the same walls.
    pub(crate) needs_labels: bool,
    /// So is one that has no path.
    pub(crate) needs_path: bool,
    pub(crate) expected: Expected,
    /// Items in a maze stay items even where they form a path.
    pub(crate) keeps_items: bool,
    /// The view is only what the output needs, so a drawn picture is still looked for.
    pub(crate) is_view_implied: bool,
    /// The levels of an `LDtk` project that touch are one map.
    pub(crate) joins_rooms: bool,
    /// The things of each level are only listed, for a first game file.
    pub(crate) takes_stock: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            view: None,
            shape: None,
            numbering: None,
            transpose: false,
            flip: false,
            cell: None,
            ink: None,
            legend: None,
            overrides: Legend::empty(),
            layers: Vec::new(),
            levels: Vec::new(),
            keep_layers: false,
            find_all_errors: false,
            masked: false,
            start: None,
            goals: Vec::new(),
            has_open_border: false,
            unused: Vec::new(),
            judges_maze: false,
            judges_level: false,
            keeps_edges: false,
            keeps_shapes: false,
            falls_back_to_pixels: false,
            game: None,
            folder: None,
            parsed_files: ParsedFiles::default(),
            length: None,
            needs_labels: false,
            needs_path: false,
            expected: Expected::Anything,
            keeps_items: false,
            is_view_implied: false,
            joins_rooms: false,
            takes_stock: false,
        }
    }
}

impl ReadOptions {
    /// Converts each map to tiles, unless a view is set. Unlike setting [`Self::view`], this leaves
    /// a drawn picture to be read as the maze that it shows.
    pub fn prefer_tiles(&mut self) {
        self.falls_back_to_pixels = true;
        self.is_view_implied |= self.view.is_none();
        self.view.get_or_insert(View::Tiles);
    }

    /// For [`Walls`](crate::walls::Walls). Each map ends at its edges, and its start, goals and items
    /// do not matter. If a level's terrain is off its grid, its map keeps the true shapes and is not
    /// divided.
    pub fn for_colliders(&mut self) {
        self.keeps_edges = true;
        self.keeps_shapes = true;
        self.unused = Subject::MARKS.into();
    }

    /// Tells the readers of the ends that are given: of their characters, and that the map's own
    /// are of no use.
    pub(crate) fn spread_ends(&mut self) {
        let start = self.start.iter().map(|&mark| (mark, Meaning::Start, Subject::Start));
        let goals = self.goals.iter().map(|&mark| (mark, Meaning::Goal, Subject::Goal));
        for (mark, meaning, subject) in start.chain(goals) {
            self.unused.push(subject);
            if let Some(character) = mark.character() {
                self.overrides = self.overrides.clone().with_end(character, meaning);
            }
        }
    }

    /// The numbers of the maps that are picked.
    pub(crate) fn picks(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().filter_map(|name| name.parse::<u32>().ok()).map(|own| own as usize)
    }

    pub(crate) fn joins_views(&self) -> bool {
        self.needs_labels || self.needs_path
    }

    pub(crate) fn has_ends(&self) -> bool {
        self.start.is_some() || !self.goals.is_empty()
    }

    /// For a game's level, in which any likeness to a maze is chance, unless the options say otherwise.
    pub(crate) fn count_in_tiles(&mut self) {
        if self.view != Some(View::Maze) && self.format != Some(Format::Blocks) {
            self.view = Some(View::Tiles);
            if self.expected == Expected::Anything {
                self.expected = Expected::TileMap;
            }
        }
    }

    /// Whether each pixel of a picture is a tile, whatever it shows.
    #[cfg(feature = "picture")]
    pub(crate) fn wants_pixels(&self) -> bool {
        self.view == Some(View::Tiles) && !self.is_view_implied
    }

    /// The numbering that makes the rows agree as they come, before they are turned the right way.
    pub(crate) fn row_numbering(&self) -> Numbering {
        let turning = Turning { flip: self.flip, transpose: self.transpose };
        self.numbering.unwrap_or_default().as_written(turning)
    }

    /// The shape that is given, unless it is square.
    pub(crate) fn other_shape(&self) -> Option<Shape> {
        self.shape.filter(|&shape| shape != Shape::Square)
    }

    /// Whether it says what a game's own characters or layers mean.
    #[cfg(feature = "cli")]
    pub(crate) fn is_for_a_game(&self) -> bool {
        self.has_legend() || !self.layers.is_empty() || !self.levels.is_empty()
    }

    /// For a stored copy of a level, which has neither its layers nor its game's characters.
    #[cfg(feature = "cli")]
    pub(crate) fn for_a_snapshot(&self) -> Self {
        let mut plain = Self {
            game: None,
            legend: None,
            overrides: Legend::empty(),
            layers: Vec::new(),
            levels: self.picks().map(|number| number.to_string()).collect(),
            ..self.clone()
        };
        if self.game.is_some() {
            plain.count_in_tiles();
        }
        plain
    }

    pub(crate) fn has_legend(&self) -> bool {
        self.legend.is_some() || !self.overrides.is_empty() || self.game.is_some()
    }
}
