//! `grid`: tiles as numbers. 0 is open and the rest solid, unless there are negative numbers:
//! in Tiled's CSV, -1 is open and the rest, 0 included, solid.

use std::io::{self, Write};

use super::Context;
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, is_separator};
use super::links::first_lines::is_title;
use super::links::scanner::{Event, Scanner, Token};
use super::source::{Source, text_of};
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
    let mut heading = Heading::default();
    let (mut tiles, mut row) = (Vec::new(), Vec::new());
    let (mut size, mut has_negatives, mut packed) = (Size::new(0, 0), false, false);
    loop {
        if size.height == 0 && scanner.is_between_lines() {
            if !heading.read(source, is_title)? {
                return heading.expect_nothing().map(|()| None);
            }
            packed = is_packed(&text_of(source.next_filled_line()?));
        }
        if size.height > 0 && scanner.is_between_lines() && ends_a_maze(source, &tiles, size.width)?
        {
            break;
        }
        row.clear();
        let position = if packed {
            let Some(line) = source.line()?.filter(|line| !is_separator(&line.text())) else {
                break;
            };
            let tokens = line
                .text()
                .trim()
                .chars()
                .zip(1..)
                .map(|(digit, column)| Token {
                    position: Position { column, ..line.position },
                    value: digit
                        .to_digit(10)
                        .map(i64::from)
                        .ok_or_else(|| digit.to_string().into()),
                })
                .collect::<Vec<_>>();
            row.extend(
                tokens
                    .iter()
                    .enumerate()
                    .map(|(x, token)| tile(token, Cell::new(x, size.height), &mut heading)),
            );
            line.position
        } else {
            match scanner.next(source)? {
                Event::End if size.height > 0 => break,
                Event::End | Event::Gap => continue,
                Event::Row if scanner.tokens.is_empty() => {
                    row.extend(
                        scanner
                            .small
                            .iter()
                            .map(|value| if value.bits() == 0 { ZERO } else { Tile::Solid }),
                    );
                    Position::new(scanner.line, 1)
                }
                Event::Row => {
                    let tokens = scanner.tokens.iter().enumerate();
                    row.extend(
                        tokens
                            .map(|(x, token)| tile(token, Cell::new(x, size.height), &mut heading)),
                    );
                    has_negatives |=
                        scanner.tokens.iter().any(|token| matches!(token.value, Ok(..0)));
                    scanner.tokens[0].position
                }
            }
        };
        if row.is_empty() {
            continue;
        }
        if size.height == 0 {
            size.width = row.len();
        } else if row.len() != size.width {
            let cell = Cell::new(row.len().min(size.width), size.height);
            heading.problems.add(|| super::ragged_row(position, cell, row.len(), size.width));
            row.resize(size.width, ZERO);
        }
        limits::reserve_row(&mut tiles, size.width)?;
        tiles.extend_from_slice(&row);
        size.height += 1;
    }
    let zero = if has_negatives { Tile::Solid } else { Tile::Open };
    for tile in &mut tiles {
        *tile = if *tile == ZERO { zero } else { *tile };
    }
    Ok(Some((TileMap::from_tiles(size, tiles), heading)))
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

fn tile(token: &Token, cell: Cell, heading: &mut Heading) -> Tile {
    match &token.value {
        Ok(-1) => Tile::Open,
        Ok(0) => ZERO,
        Ok(_) => Tile::Solid,
        Err(text) => {
            let problem =
                || Problem::at(token.position, format!("tile {cell} {}", Token::complaint(text)));
            heading.problems.add(|| problem().in_cell(cell));
            ZERO
        }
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
