//! `tiles`, the pipe format for tile maps: one character a tile, under notes.
//!
//! `blocks` is the same text when it has the shape of a maze.

pub(super) mod page;
pub(super) mod write;

use std::collections::BTreeSet;

use self::page::Page;
use super::Context;
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, split_note};
use super::source::{Line, text_of};
use crate::limits;
use crate::maze::Size;
use crate::maze::notes::split_place;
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

/// Words, as opposed to a row of tiles that happen to be letters.
fn is_title(line: &str, below: &str, legend: Option<&Legend>, overrides: &Legend) -> bool {
    let standard = Legend::standard();
    let foreign_letters = |text: &str| {
        let is_known =
            |c| legend.unwrap_or(&standard).meaning(c).or(overrides.meaning(c)).is_some();
        text.chars().filter(|&c| c.is_alphabetic() && !is_known(c)).collect::<BTreeSet<_>>()
    };
    let (line, below) = (line.trim_end(), below.trim_end());
    let (length, foreign) = (line.chars().count(), foreign_letters(line));
    let wordy = line.chars().filter(|&c| c.is_alphanumeric() || c == ' ').count();
    let is_like_the_next = length == below.chars().count() && !foreign_letters(below).is_empty();
    foreign.len() >= 2
        && 10 * wordy >= 7 * length
        && !is_like_the_next
        && !line.ends_with(['#', '%'])
        && !below.is_empty()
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
        page.drop_blank_rows_of_a_maze(&context.legend);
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
pub(super) const UNIT: (&str, &str) = ("unit", "tiles");
