//! `grid`: tiles as numbers. 0 is open and the rest solid, unless there are negative numbers:
//! in Tiled's CSV, -1 is open and the rest, 0 included, solid.

use std::io::{self, Write};

use super::Context;
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, is_separator};
use super::links::first_lines::is_title;
use super::links::scanner::{Event, Scanner, Token};
use super::source::{Line, Source, text_of};
use super::tiles::shape::{is_border, is_maze};
use crate::limits;
use crate::maze::{Cell, Size};
use crate::tiles::{Tile, TileMap};

/// Whether the line is several 0s and 1s with nothing between them.
pub(super) fn is_packed(line: &str) -> bool {
    line.trim().len() > 1 && line.trim().bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Until the end shows whose grid it is, a 0 is held as this tile.
const ZERO: Tile = Tile::Ladder;

pub(super) fn read(
    context: &mut Context<'_>,
    scanner: &mut Scanner,
) -> Result<Option<(TileMap, Heading)>, ReadError> {
    let source = &mut context.source;
    let (mut grid, mut is_unspaced) = (Grid::default(), false);
    loop {
        if scanner.is_between_lines() && grid.tiles.is_empty() {
            if !grid.heading.read(source, is_title)? {
                return grid.heading.expect_nothing().map(|()| None);
            }
            is_unspaced = is_packed(&text_of(source.next_filled_line()?));
        } else if scanner.is_between_lines() && ends_a_maze(source, &grid.tiles, grid.width)? {
            break;
        }
        if is_unspaced {
            let Some(line) = source.line()?.filter(|line| !is_separator(&line.text())) else {
                break;
            };
            grid.add_tokens(&digits_of(line))?;
            continue;
        }
        match scanner.next(source)? {
            Event::End if !grid.tiles.is_empty() => break,
            Event::End | Event::Gap => {}
            Event::Row if scanner.tokens.is_empty() => {
                let row = scanner.small.iter().map(|value| tile(value.bits().into()));
                grid.add_row(row.collect(), Position::new(scanner.line, 1))?;
            }
            Event::Row => grid.add_tokens(&scanner.tokens)?,
        }
    }
    Ok(Some(grid.finish()))
}

#[derive(Default)]
struct Grid {
    heading: Heading,
    tiles: Vec<Tile>,
    width: usize,
    height: usize,
    has_negatives: bool,
}

impl Grid {
    fn add_tokens(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        let Some(first) = tokens.first() else { return Ok(()) };
        for (x, Token { position, value }) in tokens.iter().enumerate() {
            let cell = Cell::new(x, self.height);
            match value {
                Ok(value) => self.has_negatives |= *value < 0,
                Err(text) => self.heading.problems.add(|| {
                    Problem::at(*position, format!("tile {cell} {}", Token::complaint(text)))
                        .in_cell(cell)
                }),
            }
        }
        let row =
            tokens.iter().map(|token| token.value.as_ref().map_or(ZERO, |&value| tile(value)));
        self.add_row(row.collect(), first.position)
    }

    fn add_row(&mut self, mut row: Vec<Tile>, position: Position) -> Result<(), ReadError> {
        if self.height == 0 {
            self.width = row.len();
        } else if row.len() != self.width {
            let cell = Cell::new(row.len().min(self.width), self.height);
            self.heading.problems.add(|| super::ragged_row(position, cell, row.len(), self.width));
            row.resize(self.width, ZERO);
        }
        limits::reserve_row(&mut self.tiles, self.width)?;
        self.tiles.append(&mut row);
        self.height += 1;
        Ok(())
    }

    fn finish(self) -> (TileMap, Heading) {
        let zero = if self.has_negatives { Tile::Solid } else { Tile::Open };
        let tiles = self.tiles.into_iter().map(|tile| if tile == ZERO { zero } else { tile });
        (TileMap::from_tiles(Size::new(self.width, self.height), tiles.collect()), self.heading)
    }
}

fn digits_of(line: Line<'_>) -> Vec<Token> {
    let token = |(digit, column): (char, usize)| Token {
        position: Position { column, ..line.position },
        value: digit.to_digit(10).map(i64::from).ok_or_else(|| digit.to_string().into()),
    };
    line.text().trim().chars().zip(1..).map(token).collect()
}

/// Whether a blank line comes next, between a whole maze and the top of another.
fn ends_a_maze(source: &mut Source<'_>, tiles: &[Tile], width: usize) -> Result<bool, ReadError> {
    let walls = |row: &[Tile]| row.iter().map(|&tile| tile == Tile::Solid).collect::<Vec<_>>();
    if !source.is_at_blank_line()? || !is_border(&walls(&tiles[tiles.len() - width..])) {
        return Ok(false);
    }
    let top: Vec<_> = source
        .next_filled_line()?
        .iter()
        .filter(|byte| byte.is_ascii_digit())
        .map(|&digit| digit != b'0')
        .collect();
    Ok(is_border(&top) && is_maze(tiles.chunks(width).map(walls), width))
}

fn tile(value: i64) -> Tile {
    match value {
        -1 => Tile::Open,
        0 => ZERO,
        _ => Tile::Solid,
    }
}

pub(super) fn write(out: &mut impl Write, map: &TileMap) -> io::Result<()> {
    for row in map.rows() {
        let mut text: Vec<_> =
            row.iter().flat_map(|&tile| [b'0' + u8::from(tile == Tile::Solid), b' ']).collect();
        text[2 * row.len() - 1] = b'\n';
        out.write_all(&text)?;
    }
    Ok(())
}
