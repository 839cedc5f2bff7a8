//! The rows of a grid, held until its end shows what a 0 means.

use super::signs::mark_of;
use crate::format::polarity::Polarity;
use crate::format::slips::near_maze::WrittenRow;
use crate::format::slips::widths::Widths;
use crate::format::tiles::shape::{is_border, is_maze};
use crate::input::scanner::Token;
use crate::input::{Position, Problem, Problems, ReadError, advice};
use crate::level::Symbol;
use crate::maze::notes::Note;
use crate::maze::{Cell, Notes, Size};
use crate::support::limits;
use crate::tiles::legend::{Meaning, Symbols};
use crate::tiles::{Legend, Tile, TileMap};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slot {
    Zero,
    One,
    Known(Tile),
}

/// In Tiled's CSV the top four bits of 32 say how a tile is flipped, and the first makes it negative.
#[inline]
fn unflipped(number: i64) -> i64 {
    const FIRST_FLIP: i64 = 1 << 28;
    let is_flipped = (i64::from(i32::MIN)..-FIRST_FLIP).contains(&number)
        || (FIRST_FLIP..=i64::from(u32::MAX)).contains(&number);
    if is_flipped { number & (FIRST_FLIP - 1) } else { number }
}

pub(super) struct Rows<'a> {
    overrides: &'a Legend,
    used: &'a mut Symbols,
    tiles: Vec<Slot>,
    things: Vec<(Cell, &'a Meaning)>,
    /// Those among the numbers that a flag names.
    letters: Vec<(Cell, &'a Meaning)>,
    written: Vec<WrittenRow>,
    marks: Notes,
    widths: Widths,
    size: Size,
    has_negatives: bool,
    /// The first number over 1 that no flag names.
    odd: Option<(i64, Position)>,
    /// What is written on each tile, if a game's rules are to judge it.
    pub symbols: Option<Vec<(Cell, Symbol)>>,
}

impl<'a> Rows<'a> {
    pub fn new(overrides: &'a Legend, used: &'a mut Symbols) -> Self {
        Self {
            overrides,
            used,
            tiles: Vec::new(),
            things: Vec::new(),
            letters: Vec::new(),
            written: Vec::new(),
            marks: Notes::default(),
            widths: Widths::default(),
            size: Size::new(0, 0),
            has_negatives: false,
            odd: None,
            symbols: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn add_tokens(
        &mut self,
        tokens: &[Token],
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let Some(first) = tokens.first() else { return Ok(()) };
        for (x, Token { position, value }) in tokens.iter().enumerate() {
            let cell = Cell::new(x, self.size.height);
            let Err(text) = value else { continue };
            let letter = text.parse().ok().filter(|own: &char| !own.is_ascii_digit());
            if let Some(meaning) = letter.and_then(|letter| self.overrides.meaning(letter)) {
                self.used.characters.extend(letter);
                self.letters.push((cell, meaning));
                continue;
            }
            let mark = mark_of(text).map(|mark| mark(cell));
            let is_second_start =
                matches!(mark, Some(Note::Start(_))) && self.marks.start().is_some();
            if let Some(mark) = mark
                && !is_second_start
            {
                self.marks.push(mark);
            } else {
                let message = || format!("tile {cell} {}", Token::complaint(text));
                let problem = || Problem::at(*position, message()).in_cell(cell);
                problems
                    .add(|| problem().advising_if(letter.is_some(), advice::EXPLAIN_CHARACTERS));
            }
        }
        let numbers = tokens.iter().map(|token| token.value.as_ref().ok().copied());
        self.add(numbers, first.position, problems)?;
        if let Some(symbols) = &mut self.symbols {
            let row = symbols.len() - tokens.len().min(self.size.width);
            for ((_, symbol), token) in symbols[row..].iter_mut().zip(tokens) {
                let letter = token.value.as_ref().err().and_then(|text| text.chars().next());
                *symbol = letter.map_or(*symbol, Symbol::Character);
            }
        }
        Ok(())
    }

    /// A letter is `None`.
    pub fn add(
        &mut self,
        numbers: impl ExactSizeIterator<Item = Option<i64>>,
        position: Position,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let y = self.size.height;
        if y == 0 {
            self.size.width = numbers.len();
        }
        self.widths.check(numbers.len(), |_| position, problems);
        limits::reserve_row(&mut self.tiles, self.size.width)?;
        for (x, number) in numbers.take(self.size.width).enumerate() {
            self.has_negatives |= number.is_some_and(|own| own < 0);
            let number = number.map(unflipped);
            if let Some(symbols) = &mut self.symbols {
                symbols.push((Cell::new(x, y), Symbol::Number(number.unwrap_or(0))));
            }
            let Some(number) = number else {
                self.tiles.push(Slot::Known(Tile::Open));
                continue;
            };

            self.tiles.push(match (self.overrides.look_up_number(number, self.used), number) {
                (Some(meaning), _) => {
                    if meaning.is_thing() {
                        self.things.push((Cell::new(x, y), meaning));
                    }
                    Slot::Known(meaning.tile())
                }
                (None, -1) => Slot::Known(Tile::Open),
                (None, 0) => Slot::Zero,
                (None, 1) => Slot::One,
                (None, _) => {
                    self.odd.get_or_insert((number, position));
                    Slot::Known(Tile::Solid)
                }
            });
        }
        self.written.push(WrittenRow { line: position.line, len: self.size.width });
        self.size.height += 1;
        self.tiles.resize(self.size.area(), Slot::Zero);
        Ok(())
    }

    pub fn is_whole_maze(&self) -> bool {
        // The corner of a maze is a wall.
        let walls = |row: &[Slot]| row.iter().map(|&own| own == self.tiles[0]).collect();
        let mut rows = self.tiles.chunks(self.size.width).map(walls);
        rows.clone().next_back().is_some_and(|last: Vec<_>| is_border(&last))
            && is_maze(&mut rows, self.size.width)
    }

    /// A doubt for a grid of 0 and 1 that has some other number in it.
    pub fn odd_number(&self) -> Option<Problem> {
        if self.has_negatives {
            return None;
        }
        let (number, position) = self.odd?;
        let message = format!("this row has a {number} among the 0s and 1s");
        Some(Problem::at(position, message).advising(format!(
            "say what it is with --empty {number}, --solid {number} or the like"
        )))
    }

    /// `is_from_ldtk` if its rows end as that editor writes them, where 0 is always empty.
    pub fn polarity(&self, is_from_ldtk: bool) -> Polarity {
        let given = Polarity::given(self.overrides);
        if self.has_negatives {
            Polarity { zero: Tile::Solid, one: Tile::Solid }
        } else if is_from_ldtk || self.odd.is_some() {
            Polarity { zero: Tile::Open, ..given }
        } else {
            given
        }
    }

    /// Whether it begins as a maze does whose walls are 0.
    pub fn may_have_zero_walls(&self) -> bool {
        let mut posts = self.tiles[..self.size.width].iter().step_by(2);
        !self.has_negatives
            && posts.all(|&own| own == Slot::Zero)
            && self.tiles.get(self.size.width + 1).is_some_and(|&cell| cell != Slot::Zero)
    }

    pub fn map(&self, Polarity { zero, one }: Polarity) -> TileMap {
        // Two choices in turn need no branch, and a match does.
        let tiles = self.tiles.iter().map(|&own| {
            let binary = if own == Slot::One { one } else { zero };
            if let Slot::Known(tile) = own { tile } else { binary }
        });
        let mut map = TileMap::from_tiles(self.size, tiles.collect());
        let is_inside = |cell: Cell| self.size.contains(cell);
        for mark in self.marks.iter().filter(|mark| mark.cell().is_some_and(is_inside)) {
            let meaning =
                if matches!(mark, Note::Start(_)) { Meaning::Start } else { Meaning::Goal };
            if self.overrides.yielded_to(meaning).is_end() {
                map.notes_mut().push(mark.clone());
            }
        }
        for &(cell, meaning) in self.things.iter().chain(&self.letters) {
            if is_inside(cell) {
                map.set_tile(cell, meaning.tile());
                map.add_thing(cell, meaning);
            }
        }
        map
    }

    pub fn finish(self, problems: &mut Problems) -> Vec<WrittenRow> {
        self.widths.settle_blame(problems);
        self.written
    }
}
