//! The lines of one drawing, laid out by display column.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::glyph::Glyph;
use crate::format::error::{Position, ReadError};
use crate::format::heading::{is_separator, split_note};
use crate::format::source::Source;
use crate::limits;
use crate::maze::{Direction, Links, Size};

pub(super) struct SheetLine {
    pub text: String,
    /// One for each display column.
    pub glyphs: Vec<Glyph>,
    pub number: usize,
}

impl SheetLine {
    pub fn new(text: &str, number: usize, post: Option<char>) -> Self {
        let text = plain(text);
        let post = post.filter(|&post| is_post_line(&text, post));
        let mut glyphs = Vec::with_capacity(text.len());
        if text.chars().all(is_one_column) {
            glyphs.extend(text.chars().map(|character| Glyph::of(character, post)));
        } else {
            for grapheme in text.graphemes(true) {
                let glyph =
                    grapheme.chars().next().map_or(Glyph::Text, |first| Glyph::of(first, post));
                glyphs.extend(std::iter::repeat_n(glyph, grapheme.width()));
            }
        }
        Self { text, glyphs, number }
    }

    pub fn at(&self, column: usize) -> Glyph {
        self.glyphs.get(column).copied().unwrap_or(Glyph::Blank)
    }

    pub fn position(&self, column: usize) -> Position {
        Position::new(self.number, column + 1)
    }

    /// The columns of the glyphs that pass a test.
    pub fn columns(&self, test: fn(Glyph) -> bool) -> impl DoubleEndedIterator<Item = usize> {
        self.glyphs
            .iter()
            .enumerate()
            .filter(move |&(_, &glyph)| test(glyph))
            .map(|(column, _)| column)
    }

    pub fn has_junctions(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.marks_a_row())
            || self.glyphs.windows(2).any(|pair| pair == [Glyph::Block; 2])
    }

    /// The text between each pair of `boundaries`, which are columns in order.
    pub fn texts_between(&self, boundaries: &[usize]) -> Vec<String> {
        let mut texts = vec![String::new(); boundaries.len() - 1];
        let (mut column, mut passed) = (0, 0);
        for grapheme in self.text.graphemes(true) {
            while boundaries.get(passed).is_some_and(|&boundary| boundary < column) {
                passed += 1;
            }
            if passed > 0 && boundaries.get(passed).is_some_and(|&boundary| column < boundary) {
                texts[passed - 1].push_str(grapheme);
            }
            column += grapheme.width();
        }
        texts
    }
}

fn is_one_column(character: char) -> bool {
    matches!(character, ' '..='~' | '\u{2500}'..='\u{259f}')
}

/// The text as a terminal shows it: without colour codes, and with tabs as spaces.
pub(super) fn plain(text: &str) -> String {
    if !text.contains(['\t', '\x1b']) {
        return text.into();
    }
    let (mut shown, mut width) = (String::new(), 0);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\t' => {
                shown.extend(std::iter::repeat_n(' ', 8 - width % 8));
                width += 8 - width % 8;
            }
            _ => {
                shown.push(character);
                width += 1;
            }
        }
    }
    shown
}

/// Whether a line is made of `post`s and the walls between them, allowing for a slip.
pub(super) fn is_post_line(line: &str, post: char) -> bool {
    let line = line.trim();
    let has_wall = line.as_bytes().windows(2).any(|pair| {
        pair.contains(&(post as u8)) && pair.iter().any(|byte| matches!(byte, b'-' | b'='))
    });
    let is_between_posts = line.len() > 1 && line.starts_with(post) && line.ends_with(post);
    if !has_wall && !is_between_posts {
        return false;
    }
    let foreign =
        line.chars().filter(|&c| c != post && !matches!(c, '-' | '=' | '|' | ' ' | '*')).count();
    foreign <= line.matches(post).count() / 2 && !(line.starts_with('|') && foreign > 0)
}

pub(super) fn post_of(line: &str) -> Option<char> {
    ['+', 'o', 'O'].into_iter().find(|&post| is_post_line(line, post))
}

/// Reads the lines of one drawing. Blank lines in it are dropped.
pub(super) fn read(source: &mut Source<'_>) -> Result<Vec<SheetLine>, ReadError> {
    let mut lines: Vec<SheetLine> = Vec::new();
    let (mut post, mut has_inside, mut after_gap, mut columns) = (None, false, false, 0);
    while let Some(line) = source.line()? {
        let text = line.text();
        if lines.is_empty() {
            post = post_of(&plain(&text));
        }
        let next = SheetLine::new(&text, line.position.line, post);
        let last = lines.last();
        let is_blank = next.glyphs.iter().all(|&glyph| glyph == Glyph::Blank);
        // A row that is open from side to side is spaces, as wide as the drawing.
        let is_open_row = last.is_some_and(|last| {
            next.glyphs.len() >= last.text.trim_end().width() || lines.len() == 1 && !is_blank
        }) && !next.glyphs.iter().any(|glyph| glyph.is_structure())
            && (is_blank || next.glyphs.first() == Some(&Glyph::Blank));
        if is_blank && !is_open_row {
            after_gap = true;
            continue;
        }
        let is_text = is_separator(&text)
            || split_note(&text).is_some()
            || !is_open_row && !next.glyphs.iter().any(|glyph| glyph.is_structure());
        if last.is_some_and(|last| {
            is_text || (has_inside || after_gap) && are_two_borders(last, &next, has_inside)
        }) {
            source.unread();
            break;
        }
        has_inside |= !next.has_junctions();
        after_gap = false;
        columns += next.glyphs.len();
        limits::check_size(Size::new(1, columns / 4))?;
        lines.push(next);
    }
    while lines.len() > 1
        && lines.last().is_some_and(|last| !last.glyphs.iter().any(|glyph| glyph.is_structure()))
    {
        lines.pop();
    }
    join_blocks(&mut lines);
    Ok(lines)
}

/// Whether one drawing ends with `above` and the next begins with `below`.
fn are_two_borders(above: &SheetLine, below: &SheetLine, has_inside: bool) -> bool {
    let is_joined = above.glyphs.iter().zip(&below.glyphs).any(|(&upper, &lower)| {
        upper.has_arm(Direction::South) && lower.has_arm(Direction::North)
            || !has_inside && upper == Glyph::Post
    });
    above.has_junctions() && below.has_junctions() && !is_joined
}

/// Gives each full block the arms that lead to the blocks beside it.
fn join_blocks(lines: &mut [SheetLine]) {
    if !lines.iter().any(|line| line.glyphs.contains(&Glyph::Block)) {
        return;
    }
    for y in 0..lines.len() {
        for x in 0..lines[y].glyphs.len() {
            if lines[y].glyphs[x] == Glyph::Block {
                let arms = Links::from_fn(|way| {
                    let (dx, dy) = way.delta();
                    lines
                        .get(y.wrapping_add_signed(dy))
                        .is_some_and(|line| line.at(x.wrapping_add_signed(dx)).is_structure())
                });
                lines[y].glyphs[x] = Glyph::Wall(arms);
            }
        }
    }
}
