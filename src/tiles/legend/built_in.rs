//! The built-in legends, a row each.

use super::{Legend, Meaning};
use crate::tiles::Tile;

const SOLID: Is = Is::Terrain(Tile::Solid);
const OPEN: Is = Is::Terrain(Tile::Open);

/// What a character of a built-in legend is.
#[derive(Clone, Copy)]
enum Is {
    Terrain(Tile),
    Item(&'static str),
    Start,
    Goal,
    Trail,
}

/// What a legend says of all its maps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Genre {
    /// A map that has the shape of a maze is one.
    Any,
    /// The maps are a game's levels, which count in tiles whatever their shape.
    Game,
    /// Such levels, which are seen from above. Play must first take every item of the kind.
    FromAbove(Option<&'static str>),
    /// Such levels, which all run from the far left to the far right.
    SideScroller,
}

pub(super) struct BuiltIn {
    pub name: &'static str,
    /// It is detected in a map that has all of these characters; with none, never.
    pub signs: &'static str,
    genre: Genre,
    characters: &'static [(&'static str, Is)],
}

/// The first is the default, and the others are tried in order. Letters may be in either case.
pub(super) const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn {
        name: "default",
        signs: "",
        genre: Genre::Any,
        characters: &[
            ("#█", SOLID),
            (". ", OPEN),
            ("=", Is::Terrain(Tile::OneWay)),
            ("H", Is::Terrain(Tile::Ladder)),
            ("^", Is::Terrain(Tile::Hazard)),
            ("*", Is::Item("pellet")),
            ("o", Is::Item("power-pellet")),
            ("c", Is::Item("cherry")),
            ("S", Is::Start),
            ("GE", Is::Goal),
            ("+X", Is::Trail),
        ],
    },
    // The `.lay` files of the Berkeley Pac-Man projects.
    BuiltIn {
        name: "pacman",
        signs: "%",
        genre: Genre::FromAbove(Some("pellet")),
        characters: &[
            ("%", SOLID),
            (" ", OPEN),
            (".", Is::Item("pellet")),
            ("o", Is::Item("power-pellet")),
            ("G0123456789", Is::Item("ghost")),
            ("P", Is::Start),
        ],
    },
    BuiltIn {
        name: "movingai",
        signs: "",
        genre: Genre::FromAbove(None),
        characters: &[("@OTW", SOLID), (".GS", OPEN)],
    },
    // Super Mario Bros. as the Video Game Level Corpus writes it.
    BuiltIn {
        name: "smb",
        signs: "-X",
        genre: Genre::SideScroller,
        characters: &[("XS?Q<>[]Bb", SOLID), ("-E", OPEN), ("o", Is::Item("coin"))],
    },
    // The `.ber` files of the 42 school's game.
    BuiltIn {
        name: "so_long",
        signs: "1P",
        genre: Genre::FromAbove(Some("coin")),
        characters: &[
            ("1", SOLID),
            ("0", OPEN),
            ("C", Is::Item("coin")),
            ("P", Is::Start),
            ("E", Is::Goal),
        ],
    },
];

impl BuiltIn {
    pub fn legend(&self) -> Legend {
        let mut legend = Legend::empty().of_genre(self.genre);
        for &(characters, what) in self.characters {
            let meaning = match what {
                Is::Terrain(tile) => Meaning::Tile(tile),
                Is::Item(kind) => Meaning::Item(kind.into()),
                Is::Start => Meaning::Start,
                Is::Goal => Meaning::Goal,
                Is::Trail => Meaning::Trail,
            };
            legend = legend
                .with(&characters.to_ascii_lowercase(), &meaning)
                .with(&characters.to_ascii_uppercase(), &meaning);
        }
        legend
    }
}
