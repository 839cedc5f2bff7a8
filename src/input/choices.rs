//! The names among which the options choose.

use crate::support::names::named_enum;

named_enum! {
    /// A file format. `maze(5)` describes each.
    #[non_exhaustive]
    pub enum Format {
        /// A number from 0 to 15 a cell; the pipe format for mazes.
        Links = "links",
        /// An array of rows of link masks.
        Json = "json",
        /// `+---+`, box characters or underscores. Read only: [`crate::draw`] makes them.
        Drawing = "drawing",
        /// A hex digit of wall bits a cell.
        Hex = "hex",
        /// The 256 bytes of a micromouse maze.
        Maz = "maz",
        /// `X Y N E S W` a line.
        Num = "num",
        /// A maze whose walls are `#` tiles.
        Blocks = "blocks",
        /// A character a tile; the pipe format for tile maps.
        Tiles = "tiles",
        /// A number a tile.
        Grid = "grid",
        /// A pixel a tile.
        Png = "png",
        /// The Tiled editor's TMX and JSON. Read only.
        Tiled = "tiled" | "tmx",
        /// The Moving AI benchmarks' `.map`. Read only.
        Movingai = "movingai",
        /// The `LDtk` editor's projects and level files. Read only.
        Ldtk = "ldtk" | "ldtkl",
        /// The scenes of Godot 4. Read only.
        Godot = "godot" | "tscn",
        /// A drawn maze in PNG, JPEG, GIF, BMP, PNM or SVG. Read only: [`crate::draw`] makes them.
        Picture = "picture" | "image",
    }
}

named_enum! {
    /// Which of the two models a map is read as.
    #[non_exhaustive]
    pub enum View {
        /// Cells with thin walls.
        Maze = "maze",
        /// Whole tiles.
        Tiles = "tiles",
    }
}

named_enum! {
    /// Which pixels of a picture are its walls.
    pub enum Tone {
        /// Those that are darker than their paper.
        Dark = "dark",
        /// Those that are lighter.
        Light = "light",
    }
}

impl Format {
    /// Whether it is written from a tile map of any shape.
    pub(crate) fn holds_tiles(self) -> bool {
        matches!(self, Self::Tiles | Self::Grid | Self::Png)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Maz | Self::Png)
    }

    /// Whether its rows may be an array in a language's syntax.
    pub(crate) fn holds_numbers(self) -> bool {
        matches!(self, Self::Links | Self::Json | Self::Grid)
    }

    /// Whether an editor saves it, with coordinates of its own.
    pub(crate) fn is_from_an_editor(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk | Self::Godot)
    }

    pub(crate) fn holds_one_map(self) -> bool {
        self.is_binary() || matches!(self, Self::Tiled | Self::Godot | Self::Picture)
    }
}
