//! The characters of one layer, held until it is known what they mean.

use std::collections::BTreeMap;

use super::shape::{is_border, is_maze};
use crate::format::Context;
use crate::format::error::{Position, Problem, ReadError};
use crate::format::source::Line;
use crate::limits;
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Size};
use crate::text::listed;
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile, TileMap, tile_of};

/// Rows of one byte a tile: ASCII as it is, and other characters numbered from 128.
#[derive(Debug)]
pub(crate) struct Page {
    codes: Vec<u8>,
    /// Where each row ends in `codes`, without its trailing spaces, and its line.
    rows: Vec<(u32, usize)>,
    /// The characters of the codes from 128.
    others: Vec<char>,
    is_used: [bool; 256],
    width: usize,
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
        let (bytes, start) = (line.bytes.trim_ascii_end(), self.codes.len());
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
        self.rows.push((self.codes.len() as u32, line.position.line));
        Ok(())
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
        if character.is_ascii() || character == '\u{a0}' {
            return Some(if character.is_ascii() { character as u8 } else { b' ' });
        }
        let index = self.others.iter().position(|&other| other == character).unwrap_or_else(|| {
            self.others.push(character);
            self.others.len() - 1
        });
        u8::try_from(128 + index).ok()
    }

    fn character(&self, code: u8) -> char {
        if code.is_ascii() { code.into() } else { self.others[usize::from(code) - 128] }
    }

    fn used_codes(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&code| self.is_used[usize::from(code)])
    }

    pub fn used_characters(&self) -> impl Iterator<Item = char> {
        self.used_codes().map(|code| self.character(code))
    }

    fn row_codes(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|&(end, _)| end));
        starts.zip(&self.rows).map(|(start, &(end, _))| &self.codes[start as usize..end as usize])
    }

    /// The lines of the rows that are blank.
    pub fn blank_lines(&self) -> impl Iterator<Item = usize> {
        self.row_codes()
            .zip(&self.rows)
            .filter(|(codes, _)| codes.is_empty())
            .map(|(_, &(_, line))| line)
    }

    fn is_wall(&self, code: u8) -> bool {
        matches!(self.character(code), '#' | '█')
    }

    /// Whether the page is a whole maze, and a line the top of another.
    pub fn is_maze_before(&self, line: &str) -> bool {
        let walls = |row: &[u8]| row.iter().map(|&code| self.is_wall(code)).collect::<Vec<_>>();
        let top: Vec<_> = line.trim_end().chars().map(|c| matches!(c, '#' | '█')).collect();
        let last = self
            .rows
            .len()
            .checked_sub(2)
            .map(|before| &self.codes[self.rows[before].0 as usize..]);
        is_border(&top)
            && last.is_some_and(|last| is_border(&walls(last)))
            && is_maze(self.row_codes().map(walls), self.width)
    }

    /// Undoes what printing does to a maze in blocks: blank lines, an indent, and if `may_halve`
    /// two characters a tile. No level has a maze's shape after that by chance.
    pub fn tidy_printed_maze(&mut self, may_halve: bool) {
        let filled = || self.row_codes().zip(&self.rows).filter(|(row, _)| !row.is_empty());
        let indent =
            filled().map(|(row, _)| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
        let tile = |codes: &[u8]| codes.iter().copied().find(|&code| code != b' ').unwrap_or(b' ');
        let tiles = |row: &[u8], step| row[indent..].chunks(step).map(tile).collect::<Vec<_>>();
        let is_maze_at = |step: usize| {
            let walls = filled()
                .map(|(row, _)| tiles(row, step).iter().map(|&code| self.is_wall(code)).collect());
            filled().count() >= 5 && is_maze(walls, (self.width - indent).div_ceil(step))
        };
        // A wall is `##` throughout, or `# ` throughout.
        let pairs = || {
            filled()
                .flat_map(|(row, _)| row[indent..].as_chunks().0)
                .map(|pair| pair.map(|code| self.is_wall(code)))
        };
        let is_doubled = || pairs().all(|[a, b]| a == b) || pairs().all(|[_, b]| !b);
        let step = if may_halve && is_maze_at(2) && is_doubled() {
            2
        } else if (indent > 0 || filled().count() < self.height()) && is_maze_at(1) {
            1
        } else {
            return;
        };
        let mut codes = Vec::new();
        let rows = filled().map(|(row, &(_, line))| {
            codes.extend(tiles(row, step));
            (codes.len() as u32, line)
        });
        (self.rows, self.width) = (rows.collect(), (self.width - indent).div_ceil(step));
        self.codes = codes;
    }

    /// The map under the context's legend, padded with open tiles to `size`.
    pub fn into_map(mut self, size: Size, context: &mut Context<'_>) -> Result<TileMap, ReadError> {
        let legend = &context.legend;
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

        let mut map = TileMap::from_tiles(size, self.take_tiles(size, &meanings)?);
        let is_maze = meanings.values().any(|&meaning| meaning == Some(&Meaning::Trail))
            && map.has_maze_shape();
        if let Some(complaint) = complaints.into_iter().nth(usize::from(!is_maze)).flatten() {
            context.warnings.push(complaint?);
        }
        let mut trail = Vec::new();
        for (index, code) in specials {
            let cell = size.cell(index as usize);
            match meanings[&code] {
                Some(Meaning::Item(kind)) => map.set_item(cell, Some(kind)),
                Some(Meaning::Goal) => map.notes_mut().push(Note::Goal(cell)),
                Some(Meaning::Start) if map.notes().start().is_none() => {
                    map.notes_mut().push(Note::Start(cell));
                }
                Some(Meaning::Start)
                    if !context
                        .warnings
                        .last()
                        .is_some_and(|last| last.message().contains("second start")) =>
                {
                    let position = Position::new(self.rows[cell.y].1, cell.x + 1);
                    context.warnings.push(Problem::at(
                        position,
                        format!("a second start, at {cell}; the first one counts"),
                    ));
                }
                Some(Meaning::Trail) if is_maze => trail.push(cell),
                _ => {}
            }
        }
        if !trail.is_empty() && !add_path(&mut map, &trail) {
            context.warnings.push(Problem::new(
                "the + or X marks do not form one path from the start; they are left out",
            ));
        }
        Ok(map)
    }

    /// A warning that names unknown characters, or an error if there is little else.
    fn complaint(&self, unknown: &[u8], legend: &Legend) -> Option<Result<Problem, ReadError>> {
        const ADVICE: &str = "say what characters mean with --legend NAME|FILE or --solid CHARS";
        unknown.first()?;
        let mut rows = self.row_codes().zip(&self.rows);
        let position = rows.find_map(|(row, &(_, line))| {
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
        let is_prose = !has_walls && unknown.len() > known.max(3);
        Some(if known == 0 || is_prose {
            Err(Problem::at(
                position,
                format!("the map has no walls, just unknown characters ({names}); {ADVICE}"),
            )
            .into())
        } else {
            Ok(Problem::at(
                position,
                format!("unknown characters are taken as open: {names}; {ADVICE}"),
            ))
        })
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
            // Collecting reuses the memory, which a large map is mostly the cost of.
            return Ok(std::mem::take(&mut self.codes).into_iter().map(tile).collect());
        }
        let mut tiles = limits::grid_of(size, Tile::Open)?;
        for (tiles, codes) in tiles.chunks_mut(size.width).zip(self.row_codes()) {
            tiles.iter_mut().zip(codes).for_each(|(slot, &code)| *slot = tile(code));
        }
        Ok(tiles)
    }
}

/// Turns the marks of a solution into notes, unless they are not one path.
fn add_path(map: &mut TileMap, trail: &[Cell]) -> bool {
    let tiles = map.to_open_cells();
    let in_trail = |cell: Cell| {
        trail.binary_search_by_key(&cell.reading_order(), |mark| mark.reading_order()).is_ok()
    };
    let mut goals: Vec<_> = map.notes().goals().collect();
    let is_marked = |from, way: Direction| {
        tiles.step(from, way).is_some_and(|next| in_trail(next) || goals.contains(&next))
    };
    let is_an_end =
        |&cell: &Cell| Direction::ALL.into_iter().filter(|&way| is_marked(cell, way)).count() <= 1;
    let start = map
        .notes()
        .start()
        .or_else(|| trail.iter().copied().find(is_an_end))
        .unwrap_or(tile_of(Cell::default()));
    let steps = tiles.follow(start, is_marked);
    let visited = steps.iter().scan(start, |at, &way| {
        *at = tiles.step(*at, way)?;
        Some(*at)
    });
    let visited: Vec<_> = std::iter::once(start).chain(visited).collect();
    if visited.iter().filter(|&&cell| in_trail(cell)).count() != trail.len() {
        return false;
    }
    if goals.is_empty() {
        goals.extend(visited.last());
    }
    map.notes_mut().set_route(start, &goals, Some(steps));
    true
}
