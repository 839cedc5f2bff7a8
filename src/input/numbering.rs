//! Which direction each bit of a cell's number stands for, and whether it means link or wall.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;
use crate::maze::{Direction, Links};

/// A way to number cells: the directions of 1, 2, 4 and 8, as links or as walls.
///
/// It parses from `nsew`, `walls` or `walls:nsew`. The default is `nesw`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbering {
    order: [Direction; 4],
    is_walls: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turning {
    pub flip: bool,
    pub transpose: bool,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { order: Direction::ALL, is_walls: false }
    }
}

impl Numbering {
    /// All 48, the common ones first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        const COMMON: [&str; 4] = ["nesw", "nsew", "nswe", "nwse"];
        let orders =
            (0..256).map(|digits| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        let mut all: Vec<_> = orders
            .filter(|order| Direction::ALL.iter().all(|way| order.contains(way)))
            .flat_map(|order| [false, true].map(|is_walls| Self { order, is_walls }))
            .collect();
        all.sort_by_key(|numbering| {
            COMMON.iter().position(|&common| common == numbering.letters()).unwrap_or(COMMON.len())
        });
        all.into_iter()
    }

    /// The same directions, with links and walls swapped.
    pub(crate) fn inverted(self) -> Self {
        Self { is_walls: !self.is_walls, ..self }
    }

    pub(crate) fn is_walls(self) -> bool {
        self.is_walls
    }

    /// The numbering in which each bit stands for another direction.
    fn turned(self, turn: fn(Direction) -> Direction) -> Self {
        Self { order: self.order.map(turn), ..self }
    }

    /// The links that a number, held as if it were links, stands for.
    pub(crate) fn decode(self, number: Links) -> Links {
        let set = number.map(|bit| self.order[bit as usize]);
        if self.is_walls { !set } else { set }
    }

    pub(crate) fn encode(self, links: Links) -> Links {
        Links::from_fn(|bit| links.has(self.order[bit as usize]) != self.is_walls)
    }

    /// [`Self::decode`] for each number.
    pub(crate) fn table(self) -> [Links; 16] {
        std::array::from_fn(|number| self.decode(Links::from_low_bits(number as u8)))
    }

    fn letters(self) -> String {
        self.order.iter().map(|way| way.letter().to_ascii_lowercase()).collect()
    }

    /// `N1 S2 E4 W8`, and so on.
    pub(crate) fn describe(self) -> String {
        let bits =
            self.order.iter().zip([1, 2, 4, 8]).map(|(way, bit)| format!("{}{bit}", way.letter()));
        let bits = bits.collect::<Vec<_>>().join(" ");
        if self.is_walls { format!("wall bits {bits}") } else { format!("the numbering {bits}") }
    }

    /// The numbering in which a grid's rows agree as they are written, before they are turned.
    pub(crate) fn as_written(mut self, Turning { flip, transpose }: Turning) -> Self {
        if flip {
            self = self.turned(Direction::flipped);
        }
        if transpose {
            self = self.turned(Direction::transposed);
        }
        self
    }

    /// How a grid in the usual order of directions is turned, if it seems to have this numbering.
    pub(crate) fn turning(self) -> Option<Turning> {
        let usual = Self { order: Direction::ALL, ..self };
        let all = [(true, false), (false, true), (true, true)];
        let mut all = all.into_iter().map(|(flip, transpose)| Turning { flip, transpose });
        all.find(|&turning| usual.as_written(turning) == self)
    }

    /// How a grid is read under it: `upside down`, `transposed` or `under ...`.
    pub(crate) fn manner(self) -> String {
        match self.turning() {
            Some(Turning { flip: true, transpose: false }) if !self.is_walls => {
                "upside down".into()
            }
            Some(Turning { flip: false, transpose: true }) if !self.is_walls => "transposed".into(),
            _ => format!("under {}", self.describe()),
        }
    }

    /// The flags that say it. Some numberings are also the usual order, seen another way.
    pub(crate) fn advice(self) -> String {
        let Some(Turning { flip, transpose }) = self.turning() else {
            return format!("read it with --bits {self}");
        };
        let flags =
            [(self.is_walls, "--bits walls "), (transpose, "--transpose "), (flip, "--flip ")];
        let flags: String =
            flags.iter().filter(|(is_on, _)| *is_on).map(|&(_, flag)| flag).collect();
        format!(
            "read it with {}, or with --bits {self} if it is {}",
            flags.trim_end(),
            self.describe()
        )
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_walls, self.order == Direction::ALL) {
            (true, true) => f.write_str("walls"),
            (true, false) => write!(f, "walls:{}", self.letters()),
            (false, _) => f.write_str(&self.letters()),
        }
    }
}

impl FromStr for Numbering {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.to_ascii_lowercase().replace("walls:nesw", "walls");
        Self::all().find(|numbering| numbering.to_string() == text).ok_or_else(|| {
            ParseError::expected(
                "the directions of 1, 2, 4 and 8, such as nsew, walls or walls:nsew",
            )
        })
    }
}
