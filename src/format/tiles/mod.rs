//! `tiles`, the pipe format for tile maps: one character a tile, under notes.
//!
//! `blocks` is the same text when it has the shape of a maze.

pub(super) mod decoder;
mod guesses;
pub(super) mod page;
mod printed;
pub(super) mod shape;
pub(super) mod write;

use std::collections::BTreeSet;

use self::decoder::Decoder;
use self::page::Page;
use self::shape::is_border;
use super::container::{Container, Layout};
use super::found::{Found, FoundTiles, Next};
use super::heading::{Heading, has_only_words, leave_out_rest};
use super::title::{is_as_wide, is_title};
use crate::game::Pattern;
use crate::input::lines::{END_OF_BLOCK, is_words, lines_of, split_note, text_of};
use crate::input::source::Line;
use crate::input::{
    Format, Input, Position, Problem, ReadError, ReadOptions, Source, View, advice,
};
use crate::level::{Judge, Symbol};
use crate::maze::notes::{Note, split_place};
use crate::maze::{Cell, Size};
use crate::support::limits;
use crate::tiles::legend::{Genre, Meaning};
use crate::tiles::{Layer, Legend, Tile, check_names};

/// An `item:` note.
struct ItemNote {
    /// The layer that it stands above.
    layer: usize,
    item: String,
    position: Position,
}

/// The text of one map, cut into layers.
#[derive(Default)]
struct Sheets {
    heading: Heading,
    pages: Vec<(String, Page)>,
    items: Vec<ItemNote>,
    /// Blank lines, which are rows only if a row follows, with their widths.
    blanks: Vec<(Position, usize)>,
    /// The name of a layer whose rows have not begun.
    next_name: Option<String>,
    /// All that is left of the input is words.
    has_remark: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum After {
    Maze,
    Remark,
}

impl Sheets {
    fn is_in_rows(&self) -> bool {
        !self.pages.is_empty() && self.next_name.is_none()
    }

    /// What the line that was just read is, if it is no row of the whole maze above it.
    fn after_maze(
        &self,
        source: &mut Source<'_>,
        options: &ReadOptions,
    ) -> Result<Option<After>, ReadError> {
        let [(_, page)] = &self.pages[..] else { return Ok(None) };
        let line = source.current().text().into_owned();
        let below = text_of(source.next_filled_line()?);
        let is_next = !self.blanks.is_empty() && page.is_border(&line)
            || page.is_border(&below)
                && is_title(&line, &below, |token| token.contains(&page.corner()[..]));
        let after = if is_next {
            After::Maze
        } else if is_words(&line)
            && is_foreign(&line, page, options)
            && split_note(&line).is_none()
            && has_only_words(source)?
        {
            After::Remark
        } else {
            return Ok(None);
        };
        Ok(page.is_whole_maze(options.view != Some(View::Tiles)).then_some(after))
    }

    fn add_row(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        if !self.is_in_rows() {
            self.keep_only_rows_of_spaces(line.bytes.len(), |own| line.bytes.contains(&own));
            self.pages.push((
                self.next_name.take().unwrap_or_else(|| Layer::UNNAMED.into()),
                Page::default(),
            ));
        }
        self.add_blanks()?;
        self.pages.last_mut().map_or(Ok(()), |(_, page)| page.push_row(line))
    }

    /// At either end of a map a blank line is a row only if it is spaces, as wide as the map,
    /// and the map does not write its open tiles as dots.
    fn keep_only_rows_of_spaces(&mut self, width: usize, uses: impl Fn(u8) -> bool) {
        let may_be_rows = width > 1 && (uses(b' ') || !uses(b'.'));
        self.blanks.retain(|&(_, blank_width)| blank_width == width && may_be_rows);
    }

    fn add_blanks(&mut self) -> Result<(), ReadError> {
        let Some((_, page)) = self.pages.last_mut() else { return Ok(()) };
        self.blanks
            .drain(..)
            .try_for_each(|(position, _)| page.push_row(Line { bytes: b"", position }))
    }

    fn end_page(&mut self) -> Result<(), ReadError> {
        if self.is_in_rows() {
            let page = self.pages.last().map(|(_, page)| page);
            let used: Vec<_> = page.into_iter().flat_map(Page::used_characters).collect();
            let width = page.map_or(0, Page::width);
            self.keep_only_rows_of_spaces(width, |own| used.contains(&own.into()));
            self.add_blanks()?;
        }
        self.blanks.clear();
        Ok(())
    }

    fn read(&mut self, input: &mut Input<'_>) -> Result<(), ReadError> {
        let Input { source, options, .. } = input;
        while let Some(line) = source.line()? {
            let position = line.position;
            if line.is_blank() {
                self.blanks.push((position, line.bytes.len()));
                continue;
            }
            if line.bytes == END_OF_BLOCK.as_bytes() {
                if self.pages.is_empty() {
                    continue;
                }
                break;
            }
            let is_dashes = line.bytes.trim_ascii_end() == b"---";
            if self.is_in_rows()
                && !is_dashes
                && (!self.blanks.is_empty() || line.bytes[0].is_ascii_alphabetic())
                && let Some(after) = self.after_maze(source, options)?
            {
                source.unread();
                self.blanks.clear();
                self.has_remark = after == After::Remark;
                break;
            }
            let line = source.current();
            let may_be_words = !self.is_in_rows()
                || line.bytes[0].is_ascii_alphabetic() && line.bytes.contains(&b':');
            if !is_dashes && !may_be_words {
                self.add_row(line)?;
                continue;
            }
            let text = line.text().into_owned();
            match split_note(&text) {
                Some(("layer", name)) => {
                    self.end_page()?;
                    if let Some(empty) = self.next_name.replace(name.into()) {
                        self.pages.push((empty, Page::default()));
                    }
                    continue;
                }
                Some(_) if self.is_in_rows() => {
                    source.unread();
                    break;
                }
                Some(("item", item)) => {
                    let layer = self.pages.len();
                    self.items.push(ItemNote { layer, item: item.into(), position });
                }
                Some(_) => _ = self.heading.take_note(&text, position),
                None => {
                    let below = text_of(source.next_filled_line()?).into_owned();
                    let width = self
                        .pages
                        .last()
                        .map_or(below.trim_end().chars().count(), |(_, page)| page.width());
                    let before_a_note = split_note(&below).is_some_and(|(name, _)| name != "layer");
                    if is_dashes && (width != 3 || before_a_note) {
                        if !self.pages.is_empty() {
                            break;
                        }
                    } else if self.pages.is_empty() && is_heading(&text, source, options)? {
                        self.heading.add_title(&text, position);
                    } else {
                        self.add_row(source.current())?;
                        continue;
                    }
                }
            }
            self.blanks.clear();
        }
        self.heading.read_other_names();
        self.end_page()?;
        self.pages.extend(self.next_name.take().map(|name| (name, Page::default())));
        Ok(())
    }
}

/// The characters that flags or a game's rules name, so that a row of them is not taken for words.
fn named_characters(options: &ReadOptions) -> Legend {
    let names =
        options.game.iter().flat_map(|game| game.rules()).flat_map(|rule| rule.names.iter());
    let characters = names.map(Pattern::text).filter(|name| name.chars().count() == 1);
    Legend::empty()
        .with_tiles(&characters.collect::<String>(), Tile::Open)
        .overridden_by(&options.overrides)
}

/// Whether a line has letters of two kinds that are no tiles, here or by any legend in force.
fn is_foreign(line: &str, page: &Page, options: &ReadOptions) -> bool {
    let legend = options.legend.clone().unwrap_or_else(Legend::standard);
    let named = named_characters(options);
    let is_tile = |letter: char| {
        legend.meaning(letter).or(named.meaning(letter)).is_some()
            || page.used_characters().any(|used| used == letter)
    };
    let letters: BTreeSet<_> = line.chars().filter(|&c| c.is_alphabetic() && !is_tile(c)).collect();
    letters.len() >= 2
}

/// Whether the line just read is a title or a size, as opposed to tiles that happen to be letters.
fn is_heading(
    line: &str,
    source: &mut Source<'_>,
    options: &ReadOptions,
) -> Result<bool, ReadError> {
    const ENOUGH: usize = 1 << 16;
    let mut lines =
        lines_of(source.peek(ENOUGH)?).map(text_of).filter(|own| !own.trim().is_empty());
    let Some(below) = lines.next() else { return Ok(false) };
    let line = line.trim_end();
    let below = below.trim_end();
    let is_size = line.parse::<Cell>().is_ok() && line.contains(' ')
        || line.parse() == Ok(below.chars().count()) && below.len() > 4;
    if is_size || !line.contains(char::is_alphabetic) {
        return Ok(is_size && !below.contains(|c: char| c.is_ascii_digit()));
    }
    let named = named_characters(options);
    let used: Vec<_> = below.chars().collect::<BTreeSet<_>>().into_iter().collect();
    let legend = options.legend.clone().unwrap_or_else(|| Legend::detect(&used, &named));
    let is_tile =
        |own: &char| legend.meaning(*own).or(named.meaning(*own)).is_some() || used.contains(own);
    let is_wide = is_as_wide(line, below);
    // Nothing stands on the roof of a maze.
    let is_on_a_maze = !is_wide && lines.next().is_some_and(|next| is_top_of_a_maze(below, &next));
    let fits = |token: &str| {
        let core = token.trim_matches(['=', '-', '*']);
        let letters: BTreeSet<_> =
            core.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        let known = core.chars().filter(is_tile).count();
        let is_known = known == core.chars().count();
        // No word has one letter three times running.
        let is_run = |run: &[u8]| run[0].is_ascii_alphabetic() && run == [run[0]; 3];
        if is_wide && token == line && core.as_bytes().windows(3).any(is_run) {
            true
        } else if letters.len() < 3 && core.is_ascii() {
            letters.len() < 2 || !is_on_a_maze
        } else if core.chars().all(char::is_alphabetic) && !core.contains(&used[..]) {
            is_known && (is_wide || legend.genre() != Genre::Any)
        } else {
            let is_plain = core.trim_end_matches(['.', ':', '!']).chars().all(char::is_alphabetic);
            let is_key = core.ends_with(':') && !is_tile(&':');
            2 * known >= core.chars().count()
                && (is_wide && !is_key || !is_plain || !core.contains(char::is_lowercase))
        }
    };
    Ok(is_title(line, below, fits))
}

/// Whether two lines are a border and a row of cells, in whatever the corner is made of.
fn is_top_of_a_maze(top: &str, next: &str) -> bool {
    let wall = top.trim().chars().next();
    let walls = |line: &str| line.trim().chars().map(|own| Some(own) == wall).collect::<Vec<_>>();
    let top = walls(top);
    let next = walls(next);
    is_border(&top) && next.len() == top.len() && next[0] && next.contains(&false)
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    container.text(&[Layout::Picture, Layout::Digits]).is_some()
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let mut sheets = Sheets::default();
    sheets.read(input)?;
    let Sheets { heading, mut pages, items, has_remark, .. } = sheets;
    if pages.iter().all(|(_, page)| page.width() == 0) {
        return heading.expect_nothing().map(|()| None);
    }
    for (_, page) in &mut pages {
        guesses::close_up(page, &input.options);
    }
    let mut decoder = Decoder::new(input);
    let has_rules = decoder.options.game.is_some();
    if has_rules {
        check_names(pages.iter().map(|(name, _)| name.as_str()), &decoder.options.layers)?;
    } else {
        guess_legend(&mut pages, &mut decoder)?;
    }
    let size = size_of(&pages)?;
    let rows = if let [(_, page)] = &pages[..] { page.written_rows() } else { Vec::new() };
    let is_guessed = pages.len() == 1 && !has_rules;
    let mut layers = Vec::new();
    let mut legends = legends_by_rules(&pages, &mut decoder)?.into_iter();
    for (name, page) in pages {
        if let Some(legend) = legends.next() {
            decoder.legend = legend;
        }
        let first_blank =
            if has_rules || size.width < 5 { None } else { page.blank_lines().next() };
        let solved =
            if is_guessed { guesses::with_drawn_path(&page, size, &mut decoder) } else { None };
        let map = solved.map_or_else(|| page.into_map(size, &mut decoder), Ok)?;
        if let Some(line) = first_blank
            && map.has_maze_shape()
        {
            let message = "this blank line may be an open row or part two mazes; write --- between mazes, and dots for an open row";
            decoder.notices.slip(Problem::at(Position::new(line, 1), message));
        }
        layers.push(Layer { name, map });
    }
    for ItemNote { layer, item, position } in items {
        let (cell, kind) = parse_item(&item, position, size)?;
        let last = layers.len() - 1;
        layers[layer.min(last)].map.set_item(cell, Some(kind));
    }
    let found = FoundTiles { heading, rows, ..decoder.finish(layers) };
    if has_remark {
        leave_out_rest(input)?;
    }
    Ok(Some(Found::Tiles(found)))
}

/// Without a game file, the legend is a built-in one with what the map itself makes plain.
fn guess_legend(pages: &mut [(String, Page)], decoder: &mut Decoder<'_>) -> Result<(), ReadError> {
    let used: Vec<_> = pages.iter().flat_map(|(_, page)| page.used_characters()).collect();
    let overrides = &decoder.options.overrides;
    let legend = decoder.options.legend.clone().unwrap_or_else(|| Legend::detect(&used, overrides));
    decoder.legend = legend.overridden_by(overrides);
    // A maze that is only drawn with a game's wall is no level of that game.
    let is_terrain = |&own: &char| matches!(decoder.legend.meaning(own), Some(Meaning::Tile(_)));
    let is_level = decoder.options.legend.is_some() || !used.iter().all(is_terrain);
    if decoder.legend.genre() != Genre::Any && is_level {
        decoder.count_in_tiles();
    }
    if let [(_, page)] = &mut pages[..] {
        guesses::number_the_rest(page, decoder);
        guesses::find_wall(page, decoder);
        guesses::find_ends(page, decoder);
        if !decoder.options.has_legend() && page.is_prose() {
            let position = Position::new(page.line_of(0), 1);
            return Err(Problem::at(position, "this is words, and no map")
                .advising(advice::EXPLAIN_CHARACTERS)
                .into());
        }
        let is_wall = |character| decoder.legend.tile(character) == Some(Tile::Solid);
        page.tidy_printed_maze(&is_wall, decoder.options.view != Some(View::Tiles));
        decoder.notices.doubt(guesses::doubt_of_spaces(page, decoder));
        if decoder.options.format != Some(Format::Tiles) {
            decoder.notices.slip(guesses::doubt_of_short_row(page, &decoder.legend));
        }
    }
    Ok(())
}

/// The legend of each layer under a game file; none without one.
pub(super) fn legends_by_rules(
    pages: &[(String, Page)],
    decoder: &mut Decoder<'_>,
) -> Result<Vec<Legend>, Problem> {
    let Decoder { options, notices, usage, .. } = decoder;
    if options.game.is_none() {
        return Ok(Vec::new());
    }
    let given =
        options.legend.clone().unwrap_or_else(Legend::empty).overridden_by(&options.overrides);
    let mut judge = Judge::new(options, notices, usage);
    let mut legends = Vec::new();
    for (layer, page) in pages {
        if let Some(stock) = &mut judge.usage.stock
            && page.height() > 2
            && page.is_framed()
        {
            stock.borders.extend(page.corner().first());
        }
        let mut legend = given.clone();
        for (symbol, meaning) in judge.meanings(layer, page.census())? {
            if let Symbol::Character(character) = symbol {
                legend = legend.with(&character.to_string(), &meaning);
            }
        }
        legends.push(legend);
    }
    judge.end_level();
    Ok(legends)
}

/// The size that holds every layer.
fn size_of(pages: &[(String, Page)]) -> Result<Size, ReadError> {
    let largest =
        |side: fn(&Page) -> usize| pages.iter().map(|(_, page)| side(page)).max().unwrap_or(0);
    let size = Size::new(largest(Page::width), largest(Page::height));
    limits::check_size(Size::new(size.width, size.height.saturating_mul(pages.len())))?;
    Ok(size)
}

fn parse_item(note: &str, position: Position, size: Size) -> Result<(Cell, &str), Problem> {
    let place =
        split_place(note).ok().filter(|&(cell, kind)| size.contains(cell) && !kind.is_empty());
    let expected =
        format!("bad 'item:' note: expected a tile of the {size} map and a kind, such as 3,4 coin");
    place.ok_or_else(|| Problem::at(position, expected))
}

/// Whether a note from another format would mean something else in this one.
pub(super) fn is_reserved(note: &Note) -> bool {
    matches!(note.name(), "item" | "layer")
}
