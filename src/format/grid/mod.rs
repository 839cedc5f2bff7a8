//! `grid`: tiles as numbers. 0 is open and the rest solid, unless there are negative numbers:
//! in Tiled's CSV, -1 is open and the rest, 0 included, solid.

mod rows;
mod signs;

use std::io::{self, Write};

pub(super) use signs::{has_only_bits, has_signs, is_in, is_packed};

use self::rows::Rows;
use super::found::{Found, FoundTiles, Next};
use super::heading::{Heading, has_only_words};
use super::polarity::Polarity;
use super::slips::widths::is_size_of;
use super::tiles::shape::is_border;
use super::title::{is_number, is_title};
use crate::analyze::Claim;
use crate::input::lines::{is_separator, is_words, lines_of, text_of, tokens_of};
use crate::input::scanner::{Event, Token, numbers_of};
use crate::input::source::Line;
use crate::input::{Input, LOOKAHEAD, Position, Problem, ReadError, Source, View, advice};
use crate::level::{Census, Judge, Symbol};
use crate::maze::{Cell, Maze, Size};
use crate::tiles::{Layer, Tile, TileMap, check_names};

/// So many cells may be a maze of 0s, rather than a block of 1s in the open. A tool that counts in
/// tiles is often given such a block, and asks for as many as make a maze plain.
const LEAST_CELLS: usize = 3;
const PLAIN_CELLS: usize = 9;

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let mut heading = Heading::default();
    let mut stated = None;
    let mut is_unspaced = false;
    let Input { source, scanner, options, usage, .. } = input;
    let mut rows = Rows::new(&options.overrides, &mut usage.symbols);
    rows.symbols = options.game.as_ref().map(|_| Vec::new());
    let mut has_final_commas = false;
    loop {
        if scanner.is_between_lines() && rows.is_empty() {
            if !heading.read(source, |line, below| is_title(line, below, is_number))? {
                return heading.expect_remark(input).map(|()| None);
            }
            stated = read_size(source)?;
            let first = text_of(source.next_filled_line()?);
            is_unspaced = is_unspaced_row(&first);
            has_final_commas = first.trim_end().ends_with(',');
        } else if scanner.is_between_lines() && is_at_end(source, &rows)? {
            break;
        }
        let problems = &mut heading.problems;
        if is_unspaced {
            let Some(line) = source.line()?.filter(|line| !is_separator(&line.text())) else {
                break;
            };
            rows.add_tokens(&digits_of(line), problems)?;
            continue;
        }
        match scanner.next(source)? {
            Event::End if !rows.is_empty() => break,
            Event::End | Event::Gap => {}
            Event::Row if scanner.tokens.is_empty() => {
                let numbers = scanner.small.iter().map(|value| Some(value.bits().into()));
                rows.add(numbers, Position::new(scanner.line, 1), problems)?;
            }
            Event::Row => rows.add_tokens(&scanner.tokens, problems)?,
        }
    }
    // Without a sign of its own, the grid was detected as one of 0 and 1.
    let is_binary = options.format.is_none()
        && options.game.is_none()
        && !options.overrides.has_numbers()
        && !has_final_commas;
    if is_binary {
        input.notices.doubt(rows.odd_number());
    }
    let symbols = rows.symbols.take();
    let mut map = rows.map(rows.polarity(has_final_commas));
    if is_binary && rows.may_have_zero_walls() {
        let inverse = rows.map(Polarity::ZERO_WALLS);
        let least = if options.view == Some(View::Tiles) { PLAIN_CELLS } else { LEAST_CELLS };
        let is_maze = |maze: &Maze| {
            maze.size().area() >= least && maze.openings().count() <= 2 && maze.passage_count() > 0
        };
        let is_plain =
            |maze: &Maze| maze.size().area() >= PLAIN_CELLS && Claim::Connected.check(maze).is_ok();
        match inverse.to_maze().filter(is_maze) {
            Some(maze) if is_plain(&maze) => map = inverse,
            Some(_) => {
                let message = "the 0s are in the shape of a maze's walls";
                input.notices.doubt(Problem::new(message).advising(advice::GIVE_WALL_DIGIT));
            }
            None => {}
        }
    }
    let written = rows.finish(&mut heading.problems);
    if let Some((size, position)) = stated.filter(|&(size, _)| !is_size_of(size, map.size())) {
        let message =
            format!("this line gives the size {size}, but the grid below is {}", map.size());
        heading.problems.add(|| Problem::at(position, message));
    }
    if let Some(symbols) = symbols {
        let map = by_rules(&symbols, map.size(), input)?;
        return Ok(Some(Found::Tiles(FoundTiles { heading, is_picked: true, ..map.into() })));
    }
    Ok(Some(Found::Tiles(FoundTiles { heading, rows: written, ..map.into() })))
}

fn by_rules(
    symbols: &[(Cell, Symbol)],
    size: Size,
    input: &mut Input<'_>,
) -> Result<TileMap, ReadError> {
    check_names([Layer::UNNAMED].into_iter(), &input.options.layers)?;
    let mut census = Census::default();
    for same in symbols.chunk_by(|a, b| a.1 == b.1) {
        census.add(same[0].1, same.len(), same[0].0, None);
    }
    let mut judge = Judge::new(&input.options, &mut input.notices, &mut input.usage);
    let meanings = judge.meanings(Layer::UNNAMED, census)?;
    judge.end_level();
    let mut map = TileMap::new(size)?;
    for (cell, symbol) in symbols {
        map.set_tile(*cell, meanings[symbol].tile());
        map.add_thing(*cell, &meanings[symbol]);
    }
    Ok(map)
}

/// Digits with nothing between them, nearly all 0 and 1.
fn is_unspaced_row(line: &str) -> bool {
    let line = line.trim();
    let odd = line.bytes().filter(|byte| !b"01SGEsge".contains(byte)).count();
    is_packed(line)
        || tokens_of(line).eq([line]) && (line.len() > 4 && odd == 1 || line.len() > 2 && odd == 0)
}

/// Takes a line of one or two numbers that stands above wider rows.
fn read_size(source: &mut Source<'_>) -> Result<Option<(Size, Position)>, ReadError> {
    let Some(line) = source.piece()? else { return Ok(None) };
    let text = line.text().into_owned();
    let position = line.position;
    let sides =
        numbers_of(&text).take(3).map(|side| side?.try_into().ok().filter(|&side| side > 0));
    let size = match sides.collect::<Option<Vec<usize>>>().as_deref() {
        _ if text.contains(['[', '(']) => None,
        Some(&[width, height]) => Some(Size::new(width, height)),
        Some(&[side]) if text.trim().len() <= 3 => Some(Size::new(side, side)),
        _ => text.trim().parse().ok(),
    };
    let below = text_of(source.next_filled_line()?);
    let is_wider = tokens_of(&below).nth(2).is_some()
        || below.trim_start().starts_with('[')
        || is_packed(&below) && below.trim().len() > 3.max(text.trim().len());
    let size = size.filter(|size| is_wider && size.area() > 1);
    if size.is_none() {
        source.unread();
    }
    Ok(size.map(|size| (size, position)))
}

/// Whether only a remark is left, or a whole maze is followed by a title or by another maze.
fn is_at_end(source: &mut Source<'_>, rows: &Rows<'_>) -> Result<bool, ReadError> {
    let is_after_gap = source.is_at_blank_line()?;
    let starts_a_maze = |line: &[u8]| {
        let digits = line.iter().filter(|byte| byte.is_ascii_digit());
        let is_size = !is_packed(&text_of(line)) && tokens_of(&text_of(line)).nth(2).is_none();
        let corner = digits.clone().next();
        is_size || is_border(&digits.map(|digit| Some(digit) == corner).collect::<Vec<_>>())
    };
    let has_words =
        |line: &[u8]| line.iter().take(80).any(u8::is_ascii_alphabetic) && is_words(&text_of(line));
    let next = source.next_filled_line()?;
    if !has_words(next) {
        return Ok(is_after_gap && starts_a_maze(next) && rows.is_whole_maze());
    }
    let is_row = |line: &&[u8]| !line.trim_ascii().is_empty() && !has_words(line);
    let is_next_maze = lines_of(source.peek(LOOKAHEAD)?).find(is_row).is_some_and(starts_a_maze)
        && rows.is_whole_maze();
    Ok(is_next_maze || has_only_words(source)?)
}

fn digits_of(line: Line<'_>) -> Vec<Token> {
    let token = |(digit, column): (char, usize)| Token {
        position: Position { column, ..line.position },
        value: digit.to_digit(10).map(i64::from).ok_or_else(|| digit.to_string().into()),
    };
    line.text().trim().chars().zip(1..).map(token).collect()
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
