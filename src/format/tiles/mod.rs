//! `tiles`, the pipe format for tile maps: one character a tile, under notes.
//!
//! `blocks` is the same text when it has the shape of a maze.

pub(super) mod page;
mod printed;
pub(super) mod shape;
pub(super) mod write;

use std::collections::BTreeSet;

use self::page::Page;
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, split_note};
use super::source::{Line, text_of};
use super::{Context, View};
use crate::limits;
use crate::maze::notes::{Note, split_place};
use crate::maze::{Cell, Size};
use crate::tiles::{Layer, Legend};

/// The name of a first layer that has no `layer:` note.
pub(super) const UNNAMED: &str = "main";

/// The text of one map, cut into layers.
#[derive(Default)]
struct Sheets {
    heading: Heading,
    pages: Vec<(String, Page)>,
    /// `item:` notes, with the layer that each stands above.
    items: Vec<(usize, String, Position)>,
    /// Blank lines, which are rows only if a row follows, with their widths.
    blanks: Vec<(Position, usize)>,
    /// The name of a layer whose rows have not begun.
    next_name: Option<String>,
}

impl Sheets {
    fn is_in_rows(&self) -> bool {
        !self.pages.is_empty() && self.next_name.is_none()
    }

    /// Whether a line, which follows a blank one or is a title, begins the next maze of a batch.
    fn is_whole_maze_before(&self, line: &str, below: &str) -> bool {
        let [(_, page)] = &self.pages[..] else { return false };
        !self.blanks.is_empty() && page.is_maze_before(line)
            || page.is_maze_before(below) && is_title(line, below, None, &Legend::empty())
    }

    fn add_row(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        if !self.is_in_rows() {
            self.keep_only_rows_of_spaces(line.bytes.len());
            self.pages
                .push((self.next_name.take().unwrap_or_else(|| UNNAMED.into()), Page::default()));
        }
        self.add_blanks()?;
        self.pages.last_mut().map_or(Ok(()), |(_, page)| page.push_row(line))
    }

    /// At either end of a map a blank line is a row only if it is spaces, as wide as the map.
    fn keep_only_rows_of_spaces(&mut self, width: usize) {
        self.blanks.retain(|&(_, blank_width)| blank_width == width && width > 1);
    }

    fn add_blanks(&mut self) -> Result<(), ReadError> {
        let Some((_, page)) = self.pages.last_mut() else { return Ok(()) };
        self.blanks
            .drain(..)
            .try_for_each(|(position, _)| page.push_row(Line { bytes: b"", position }))
    }

    fn end_page(&mut self) -> Result<(), ReadError> {
        if self.is_in_rows() {
            self.keep_only_rows_of_spaces(self.pages.last().map_or(0, |(_, page)| page.width()));
            self.add_blanks()?;
        }
        self.blanks.clear();
        Ok(())
    }

    fn read(&mut self, context: &mut Context<'_>) -> Result<(), ReadError> {
        let Context { source, options, .. } = context;
        while let Some(line) = source.line()? {
            let position = line.position;
            if line.is_blank() {
                self.blanks.push((position, line.bytes.len()));
                continue;
            }
            let is_dashes = line.bytes.trim_ascii_end() == b"---";
            if self.is_in_rows()
                && !is_dashes
                && (!self.blanks.is_empty() || line.bytes[0].is_ascii_alphabetic())
            {
                let line = line.text().into_owned();
                if self.is_whole_maze_before(&line, &text_of(source.next_filled_line()?)) {
                    source.unread();
                    self.blanks.clear();
                    break;
                }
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
                Some(("item", item)) => self.items.push((self.pages.len(), item.into(), position)),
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
                    } else if self.pages.is_empty()
                        && is_title(&text, &below, options.legend.as_ref(), &options.overrides)
                    {
                        self.heading.add_title(&text, position);
                    } else {
                        self.add_row(source.current())?;
                        continue;
                    }
                }
            }
            self.blanks.clear();
        }
        self.end_page()?;
        self.pages.extend(self.next_name.take().map(|name| (name, Page::default())));
        Ok(())
    }
}

/// Words, or the two numbers of a size, as opposed to a row of tiles that happen to be letters.
fn is_title(line: &str, below: &str, legend: Option<&Legend>, overrides: &Legend) -> bool {
    let (line, below) = (line.trim_end(), below.trim_end());
    let is_word = |word: &str| {
        let letters: BTreeSet<_> = word.chars().flat_map(char::to_lowercase).collect();
        letters.len() >= if word.is_ascii() { 3 } else { 2 }
    };
    let core = line.trim_start_matches("# ").trim_matches(['=', '-', '*', ' ']);
    let wordy = core.chars().filter(|&c| c.is_alphanumeric() || c == ' ').count();
    let has_words = core.split(|c: char| !c.is_alphabetic()).any(is_word)
        && 10 * wordy >= 7 * core.chars().count();
    let is_size = line.parse::<Cell>().is_ok()
        && line.contains(' ')
        && !below.contains(|c: char| c.is_ascii_digit());
    if !has_words && !is_size || below.is_empty() || line.ends_with(['#', '%']) {
        return false;
    }
    let legend = legend
        .cloned()
        .unwrap_or_else(|| Legend::detect(&below.chars().collect::<Vec<_>>(), overrides));
    let is_foreign =
        |c: char| c.is_alphanumeric() && legend.meaning(c).or(overrides.meaning(c)).is_none();
    // A line as wide as the next is a row, unless it alone has characters that mean nothing.
    line.chars().count() != below.chars().count()
        && (legend == Legend::standard() || line.contains(is_foreign))
        || line.contains(is_foreign) && !below.contains(is_foreign)
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<(Vec<Layer>, Heading)>, ReadError> {
    let mut sheets = Sheets::default();
    sheets.read(context)?;
    let Sheets { heading, mut pages, items, .. } = sheets;
    if pages.iter().all(|(_, page)| page.width() == 0) {
        return heading.expect_nothing().map(|()| None);
    }
    let used: Vec<_> = pages.iter().flat_map(|(_, page)| page.used_characters()).collect();
    let overrides = &context.options.overrides;
    let legend = context.options.legend.clone().unwrap_or_else(|| Legend::detect(&used, overrides));
    context.legend = legend.overridden_by(overrides);
    if let [(_, page)] = &mut pages[..] {
        page.tidy_printed_maze(context.options.view != Some(View::Tiles));
    }
    let largest =
        |side: fn(&Page) -> usize| pages.iter().map(|(_, page)| side(page)).max().unwrap_or(0);
    let size = Size::new(largest(Page::width), largest(Page::height));
    limits::check_size(Size::new(size.width, size.height.saturating_mul(pages.len())))?;

    let mut layers = Vec::new();
    for (name, page) in pages {
        let first_blank = page.blank_lines().next();
        let map = page.into_map(size, context)?;
        if let Some(line) = first_blank.filter(|_| size.width >= 5 && map.has_maze_shape()) {
            let message =
                "this blank line is read as an open row of one maze; write --- between mazes";
            context.warnings.push(Problem::at(Position::new(line, 1), message));
        }
        layers.push(Layer { name, map });
    }
    for (layer, item, position) in items {
        let place =
            split_place(&item).ok().filter(|&(cell, kind)| size.contains(cell) && !kind.is_empty());
        let expected = format!(
            "bad 'item:' note: expected a tile of the {size} map and a kind, such as 3,4 coin"
        );
        let (cell, kind) = place.ok_or_else(|| Problem::at(position, expected))?;
        let last = layers.len() - 1;
        layers[layer.min(last)].map.set_item(cell, Some(kind));
    }
    Ok(Some((layers, heading)))
}

/// The note that makes the notes above a map of maze shape count in tiles for every tool.
const UNIT: (&str, &str) = ("unit", "tiles");

pub(super) fn is_unit(note: &Note) -> bool {
    matches!(note, Note::Other { name, value } if (name.as_str(), value.as_str()) == UNIT)
}

/// Whether a note from another format would mean something else in this one.
pub(super) fn is_reserved(note: &Note) -> bool {
    matches!(note.name(), "item" | "layer")
}
