//! What one character of a drawing stands for.

use crate::maze::{Direction, Links};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Glyph {
    Blank,
    /// A piece of wall, with arms in these directions.
    Wall(Links),
    /// The `+` or `o` of a junction, which does not show which walls meet there.
    Post,
    /// A full block, whose arms are the blocks beside it.
    Block,
    /// A step of a path that is drawn in.
    Trail,
    Text,
}

pub(super) const LEVEL: Links = Links::from_low_bits(0b1010);
pub(super) const UPRIGHT: Links = Links::from_low_bits(0b0101);

/// The arms of U+2500 to U+257F as hex digits, whatever their weight. `╞ ╡ ╥ ╨` count as half
/// arms, which is how the double style uses them.
const ARMS: &[u8; 128] = b"AA55AA55AA556666CCCC333399997777\
    7777DDDDDDDDEEEEEEEEBBBBBBBBFFFF\
    FFFFFFFFFFFFAA55A5666CCC33399927\
    78DDE4EB1BFFF6C9300081248124A5A5";

impl Glyph {
    /// `post` is the drawing's post character, if this is a line of ASCII junctions.
    pub fn of(character: char, post: Option<char>) -> Self {
        match character {
            '|' => Self::Wall(UPRIGHT),
            '-' | '=' if post.is_some() => Self::Wall(LEVEL),
            _ if post == Some(character) => Self::Post,
            '█' => Self::Block,
            '*' | '•' | '·' => Self::Trail,
            _ if character.is_whitespace() => Self::Blank,
            _ => box_arms(character).map_or(Self::Text, Self::Wall),
        }
    }

    pub fn arms(self) -> Links {
        if let Self::Wall(arms) = self { arms } else { Links::NONE }
    }

    pub fn has_arm(self, way: Direction) -> bool {
        self.arms().has(way)
    }

    pub fn is_structure(self) -> bool {
        matches!(self, Self::Wall(_) | Self::Post | Self::Block)
    }

    /// Whether it can stand only on a line of junctions: anything but a plain upright wall.
    pub fn marks_a_row(self) -> bool {
        self.is_structure() && self != Self::Wall(UPRIGHT) && self != Self::Block
    }

    /// Whether it can stand only in a column of junctions.
    pub fn marks_a_column(self) -> bool {
        self.is_structure() && self != Self::Wall(LEVEL)
    }
}

pub(super) fn box_arms(character: char) -> Option<Links> {
    let digit = ARMS.get((character as usize).checked_sub(0x2500)?)?;
    char::from(*digit)
        .to_digit(16)
        .filter(|&arms| arms > 0)
        .map(|arms| Links::from_low_bits(arms as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_weight_has_the_arms_that_it_shows() {
        for glyphs in ["╵╶└╷│┌├╴┘─┴┐┤┬┼", "╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "╨╞╚╥║╔╠╡╝═╩╗╣╦╬", "╵╶╰╷╽╭┠╴╯╌┷╮╢╤╪"]
        {
            let arms: Vec<_> = glyphs.chars().filter_map(box_arms).map(Links::bits).collect();
            assert_eq!(arms, (1..16).collect::<Vec<_>>(), "{glyphs}");
        }
    }
}
