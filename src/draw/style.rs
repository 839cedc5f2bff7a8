//! The characters of each style.

use crate::maze::Links;
use crate::support::names::named_enum;

named_enum! {
    /// The look of the walls.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Style {
        /// `┌─┐`
        #[default]
        Light = "light",
        /// `╭─╮`
        Rounded = "rounded",
        /// `┏━┓`
        Heavy = "heavy",
        /// `╔═╗`
        Double = "double",
        /// `+---+`, as in *Mazes for Programmers*.
        Ascii = "ascii",
        /// `███`
        Blocks = "blocks",
        /// The outlines of the solid tiles, with the items between them, as in Pac-Man.
        Outline = "outline",
    }
}

/// A style's wall pieces.
#[derive(Debug, Clone, Copy)]
pub(super) struct Glyphs {
    /// By the mask of the walls that meet there.
    junctions: [char; 16],
    pub level: char,
    pub upright: char,
}

impl Glyphs {
    pub fn of(style: Style) -> Self {
        let (junctions, level, upright) = match style {
            Style::Light => (" ╵╶└╷│┌├╴┘─┴┐┤┬┼", '─', '│'),
            Style::Rounded | Style::Outline => (" ╵╶╰╷│╭├╴╯─┴╮┤┬┼", '─', '│'),
            Style::Heavy => (" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", '━', '┃'),
            // Unicode has no double half arms, so a wall ends in a cap.
            Style::Double => (" ╨╞╚╥║╔╠╡╝═╩╗╣╦╬", '═', '║'),
            Style::Ascii => ("+", '-', '|'),
            Style::Blocks => ("█", '█', '█'),
        };
        let mut characters = junctions.chars().cycle();
        Self {
            junctions: std::array::from_fn(|_| characters.next().unwrap_or(' ')),
            level,
            upright,
        }
    }

    pub fn junction(&self, arms: Links) -> char {
        self.junctions[arms.index()]
    }
}
