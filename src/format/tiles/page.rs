//! The characters of one layer, held until it is known what they mean.

use std::collections::{BTreeMap, HashSet};

use super::decoder::Decoder;
use crate::format::slips::near_maze::WrittenRow;
use crate::format::trail::{Arrows, Trail, arrow};
use crate::input::lines::is_words;
use crate::input::source::Line;
use crate::input::{Expected, Position, Problem, ReadError, Subject, advice};
use crate::level::{Census, Symbol};
use crate::maze::{Cell, Direction, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::limits;
use crate::support::text::listed;
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile, TileMap};

/// As in a game for four players.
const MOST_STARTS: usize = 4;

/// Rows of one byte a tile: ASCII as it is, and other characters numbered from 128.
#[derive(Debug, Clone)]
pub(crate) struct Page {
    pub(super) codes: Vec<u8>,
    /// Where each row ends in `codes`, without its trailing spaces, and how it is written.
    pub(super) rows: Vec<(u32, WrittenRow)>,
    /// The characters of the codes from 128.
    others: Vec<char>,
    is_used: [bool; 256],
    pub(super) width: usize,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            codes: Vec::new(),
            rows: Vec::new(),
            others: Vec::new(),
            is_used: [false; 256],
            width: 0,
        }
    }
}

impl Page {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn push_row(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let bytes = line.bytes.trim_ascii_end();
        let start = self.codes.len();
        limits::reserve(&mut self.codes, bytes.len())?;
        if bytes.is_ascii() {
            self.codes.extend_from_slice(bytes);
        } else {
            for character in line.text().trim_end().chars() {
                let code = self.code_of(character).ok_or_else(|| {
                    Problem::at(
                        line.position,
                        "more than 128 different characters beyond ASCII; is this a tile map?",
                    )
                })?;
                self.codes.push(code);
            }
        }
        self.note_used(start);
        self.width = self.width.max(self.codes.len() - start);
        limits::check_size(Size::new(self.width.max(1), self.rows.len() + 1))?;
        limits::reserve(&mut self.rows, 1)?;
        let len = self.codes.len() - start + line.bytes.len() - bytes.len();
        self.rows.push((self.codes.len() as u32, WrittenRow { line: line.position.line, len }));
        Ok(())
    }

    pub(super) fn recount_used(&mut self) {
        self.is_used = [false; 256];
        self.note_used(0);
    }

    fn note_used(&mut self, start: usize) {
        let row = &self.codes[start..];
        // Most rows of a large map hold nothing but walls and floor, which vector code can see.
        let common = [b'#', b'.', b' ']
            .map(|code| if self.is_used[usize::from(code)] { code } else { b'\n' });
        if !row.iter().fold(true, |all, &code| {
            all & ((code == common[0]) | (code == common[1]) | (code == common[2]))
        }) {
            for &code in row {
                self.is_used[usize::from(code)] = true;
            }
        }
    }

    fn code_of(&mut self, character: char) -> Option<u8> {
        if character.is_ascii() {
            return Some(character as u8);
        }
        let index = self.others.iter().position(|&other| other == character).unwrap_or_else(|| {
            self.others.push(character);
            self.others.len() - 1
        });
        u8::try_from(128 + index).ok()
    }

    pub(super) fn character(&self, code: u8) -> char {
        if code.is_ascii() { code.into() } else { self.others[usize::from(code) - 128] }
    }

    fn used_codes(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&code| self.is_used[usize::from(code)])
    }

    pub fn used_characters(&self) -> impl Iterator<Item = char> {
        self.used_codes().map(|code| self.character(code))
    }

    pub(super) fn row_codes(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|&(end, _)| end));
        starts.zip(&self.rows).map(|(start, &(end, _))| &self.codes[start as usize..end as usize])
    }

    pub(super) fn census(&self) -> Census {
        let mut counts = [0; 256];
        let mut firsts = [Cell::default(); 256];
        for (y, row) in self.row_codes().enumerate() {
            for (x, code) in row.iter().map(|&code| usize::from(code)).enumerate() {
                if counts[code] == 0 {
                    firsts[code] = Cell::new(x, y);
                }
                counts[code] += 1;
            }
        }
        let mut census = Census::default();
        for code in self.used_codes() {
            let first = firsts[usize::from(code)];
            let position = Position::new(self.line_of(first.y), first.x + 1);
            let symbol = Symbol::Character(self.character(code));
            census.add(symbol, counts[usize::from(code)], first, Some(position));
        }
        census
    }

    /// The line on which a row stands.
    pub fn line_of(&self, y: usize) -> usize {
        self.rows[y].1.line
    }

    pub fn written_rows(&self) -> Vec<WrittenRow> {
        self.rows.iter().map(|&(_, written)| written).collect()
    }

    /// The lines of the rows that are blank.
    pub fn blank_lines(&self) -> impl Iterator<Item = usize> {
        self.row_codes()
            .zip(&self.rows)
            .filter(|(codes, _)| codes.is_empty())
            .map(|(_, (_, written))| written.line)
    }

    /// The map under the decoder's legend, padded with open tiles to `size`.
    pub fn into_map(mut self, size: Size, decoder: &mut Decoder<'_>) -> Result<TileMap, ReadError> {
        decoder.usage.symbols.characters.extend(self.used_characters());
        let legend = &decoder.legend;
        let meanings: BTreeMap<u8, Option<&Meaning>> =
            self.used_codes().map(|code| (code, legend.meaning(self.character(code)))).collect();
        let mut is_special = [false; 256];
        for (&code, meaning) in &meanings {
            is_special[usize::from(code)] =
                matches!(meaning, Some(meaning) if !matches!(meaning, Meaning::Tile(_)));
        }
        let mut specials = Vec::new();
        if is_special.contains(&true) {
            for (y, row) in self.row_codes().enumerate() {
                let found =
                    row.iter().enumerate().filter(|&(_, &code)| is_special[usize::from(code)]);
                specials.extend(found.map(|(x, &code)| ((y * size.width + x) as u32, code)));
            }
        }
        let unknown_with = |trails: bool| {
            let is_unknown = |meaning: Option<&Meaning>| {
                meaning.is_none_or(|meaning| trails && *meaning == Meaning::Trail)
            };
            let codes =
                meanings.iter().filter(|&(&code, &meaning)| code != b' ' && is_unknown(meaning));
            self.complaint(&codes.map(|(&code, _)| code).collect::<Vec<_>>(), legend)
        };
        let complaints = [unknown_with(false), unknown_with(true)];
        let pointing = |&(index, code): &(u32, u8)| {
            Some((size.cell(index as usize), arrow(self.character(code))?))
        };
        let arrows: Arrows = specials.iter().filter_map(pointing).collect();
        let may_be_walls = self.used_characters().any(|own| own == 'X');

        let blanks = self.blanks(size);
        let mut map =
            TileMap::from_tiles(size, self.take_tiles(size, &meanings)?).with_blanks(blanks);
        let is_maze = meanings.values().any(|&meaning| meaning == Some(&Meaning::Trail))
            && map.has_maze_shape();
        if let Some(complaint) = complaints.into_iter().nth(usize::from(!is_maze)).flatten() {
            decoder.notices.doubt(in_words_for(complaint?, decoder.options.expected));
        }
        let mut trail = Vec::new();
        for (index, code) in specials {
            let cell = size.cell(index as usize);
            match meanings[&code] {
                Some(meaning) if meaning.is_thing() => map.add_thing(cell, meaning),
                Some(Meaning::Trail) if is_maze => trail.push(cell),
                _ => {}
            }
        }
        if let Some(cell) = map.starts().nth(1) {
            let position = Position::new(self.line_of(cell.y), cell.x + 1);
            let problem = Problem::at(position, format!("a second start, at {cell}"));
            // A character that stands in many places is more likely terrain.
            if map.starts().count() > MOST_STARTS && decoder.options.game.is_none()
                || decoder.options.start.is_some_and(|own| own.character().is_some())
            {
                decoder.notices.doubt(problem.advising(advice::EXPLAIN_CHARACTERS));
            } else {
                decoder
                    .notices
                    .doubt(problem.about(Subject::OtherStarts).advising(advice::GIVE_ENDS));
            }
        }
        // Marks in cells show where a search has been, unless they are the usual sign of an obstacle.
        let are_in_cells =
            !may_be_walls && trail.iter().any(|mark| mark.x % 2 == 1 && mark.y % 2 == 1);
        let astray = || Problem::new("the marks do not form one path from the start");
        match (!trail.is_empty()).then(|| trail_of(&map, trail, &arrows)) {
            Some(Some(trail)) => decoder.guessed_ends = trail.add_to(map.notes_mut()),
            Some(None) if are_in_cells => {
                decoder.notices.remark(astray().followed_by("; they are left out"));
            }
            Some(None) => decoder.notices.doubt(astray().advising(advice::EXPLAIN_CHARACTERS)),
            None => {}
        }
        Ok(map)
    }

    /// The tiles that are spaces or beyond the end of their line, if there are any.
    fn blanks(&self, size: Size) -> Option<BitGrid> {
        if !self.is_used[usize::from(b' ')] && self.codes.len() == size.area() {
            return None;
        }
        let mut blanks = BitGrid::new(size);
        let mut padded = Vec::new();
        for (y, row) in self.row_codes().enumerate() {
            padded.clear();
            padded.extend_from_slice(row);
            padded.resize(size.width, b' ');
            blanks.pack_row(y, &padded, |code| code == b' ');
        }
        Some(blanks)
    }

    /// Whether it is words that happen to have only the letters of tiles. No map has its marks in
    /// lower case and is mostly letters.
    pub fn is_prose(&self) -> bool {
        let is_words = |row: &[u8]| row.is_empty() || is_words(&String::from_utf8_lossy(row));
        self.used_characters().any(|own| "hegs".contains(own)) && self.row_codes().all(is_words)
    }

    /// A doubt that names unknown characters, or an error if there is little else.
    fn complaint(&self, unknown: &[u8], legend: &Legend) -> Option<Result<Problem, ReadError>> {
        unknown.first()?;
        let mut rows = self.row_codes().zip(&self.rows);
        let position = rows.find_map(|(row, &(_, WrittenRow { line, .. }))| {
            Some(Position::new(line, 1 + row.iter().position(|code| unknown.contains(code))?))
        });
        let names = listed(
            unknown.iter().map(|&code| format!("'{}'", self.character(code).escape_debug())),
            " ",
            12,
        );
        let known =
            self.used_codes().filter(|code| *code != b' ' && !unknown.contains(code)).count();
        // In prose, a few letters are in the legend by chance.
        let has_walls = self.used_characters().any(|used| legend.tile(used) == Some(Tile::Solid));
        let is_prose = !has_walls && (unknown.len() > known.max(3) || self.is_a_word());
        Some(if known == 0 || is_prose {
            Err(Problem::at(
                position,
                format!("the map has no walls, just unknown characters ({names})"),
            )
            .advising(advice::EXPLAIN_CHARACTERS)
            .into())
        } else {
            Ok(Problem::at(position, format!("unknown characters: {names}"))
                .advising(advice::EXPLAIN_CHARACTERS))
        })
    }

    /// Nothing but letters, of three kinds or more.
    fn is_a_word(&self) -> bool {
        let used = || self.used_characters().filter(|&character| character != ' ');
        used().count() >= 3 && used().all(char::is_alphabetic)
    }

    fn take_tiles(
        &mut self,
        size: Size,
        meanings: &BTreeMap<u8, Option<&Meaning>>,
    ) -> Result<Vec<Tile>, ReadError> {
        limits::check_size(size)?;
        let mut table = [Tile::Open; 256];
        for (&code, meaning) in meanings {
            table[usize::from(code)] = meaning.map_or(Tile::Open, Meaning::tile);
        }
        let tile = |code: u8| table[usize::from(code)];
        if self.codes.len() == size.area() {
            // Collecting reuses the memory. With one kind of wall it needs no table, and is vector code.
            let terrain: Vec<_> =
                self.used_codes().filter(|&code| tile(code) != Tile::Open).collect();
            let codes = std::mem::take(&mut self.codes).into_iter();
            return Ok(match terrain[..] {
                [wall] if tile(wall) == Tile::Solid => {
                    codes.map(|code| if code == wall { Tile::Solid } else { Tile::Open }).collect()
                }
                _ => codes.map(tile).collect(),
            });
        }
        let mut tiles = limits::grid_of(size, Tile::Open)?;
        for (tiles, codes) in tiles.chunks_mut(size.width).zip(self.row_codes()) {
            tiles.iter_mut().zip(codes).for_each(|(slot, &code)| *slot = tile(code));
        }
        Ok(tiles)
    }
}

/// A mask has no options that say what its characters mean.
fn in_words_for(complaint: Problem, expected: Expected) -> Problem {
    if expected == Expected::Mask {
        complaint.without_advice().followed_by("; write X for off and . for on")
    } else {
        complaint
    }
}

/// The path that marked tiles form. In a maze they may be only those of the cells.
fn trail_of(map: &TileMap, mut marks: Vec<Cell>, arrows: &Arrows) -> Option<Trail> {
    let tiles = map.to_open_cells();
    let notes = map.notes();
    if marks.iter().all(|mark| mark.x % 2 == 1 && mark.y % 2 == 1) {
        let cells: HashSet<_> =
            marks.iter().copied().chain(notes.start()).chain(notes.goals()).collect();
        let between = |(cell, way): (Cell, Direction)| {
            let gap = tiles.step(cell, way)?;
            tiles.step(gap, way).filter(|next| cells.contains(next)).map(|_| gap)
        };
        let gaps: Vec<_> = marks
            .iter()
            .flat_map(|&mark| Direction::ALL.map(|way| (mark, way)))
            .filter_map(between)
            .collect();
        marks.extend(gaps);
        marks.sort_by_key(|mark| mark.reading_order());
        marks.dedup();
    }
    Trail::pointed(&tiles, &marks, notes, arrows)
}
