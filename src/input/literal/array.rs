//! The ways in which one group of brackets can hold the rows of a map.

use super::ends::NamedEnd;
use super::groups::{Group, is_value};
use super::rewrite::Rewrite;
use crate::input::lines::{END_OF_BLOCK, text_of};
use crate::input::tokens::{Kind, Token};

/// An array that holds a map.
pub(super) struct Array<'a> {
    pub group: &'a Group,
    pub rows: Rows<'a>,
    /// The name that it is given, in an object.
    pub key: Option<String>,
    /// Those that its object names.
    pub ends: Vec<NamedEnd>,
}

pub(super) enum Rows<'a> {
    /// A group for each row.
    Nested(Vec<(&'a Group, Vec<&'a Token>)>),
    /// One list, and the indices at which its later rows begin.
    Flat(Vec<&'a Token>, Vec<usize>),
    /// Strings, or rows of quoted characters.
    Picture(Vec<Vec<u8>>),
    /// One row of quoted characters, on a line of its own.
    Line(Vec<u8>),
}

impl<'a> Rows<'a> {
    /// One list of all the cells, cut into rows of a width that is stated elsewhere.
    pub fn cut(group: &'a Group, width: usize, text: &[u8]) -> Option<Self> {
        if width == 0 {
            return None;
        }
        let tokens = group.as_row(text)?;
        let values = (0..tokens.len())
            .filter(|&index| matches!(tokens[index].kind, Kind::Word | Kind::Quoted));
        let starts: Vec<_> = values.step_by(width).collect();
        if starts.iter().any(|&start| tokens[start].kind != Kind::Word) {
            return None;
        }
        Some(Self::Flat(tokens, starts.get(1..)?.to_vec()))
    }

    /// How many values the first of several rows of numbers has.
    pub fn width(&self) -> Option<usize> {
        let Self::Nested(rows) = self else { return None };
        Some(
            rows.first()?
                .1
                .iter()
                .filter(|token| matches!(token.kind, Kind::Word | Kind::Quoted))
                .count(),
        )
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Nested(rows) => rows.len(),
            Self::Flat(_, breaks) => breaks.len() + 1,
            Self::Picture(rows) => rows.len(),
            Self::Line(_) => 1,
        }
    }
}

impl Array<'_> {
    pub fn write(self, rewrite: &mut Rewrite<'_>, len: usize) {
        match self.rows {
            Rows::Nested(rows) => {
                rewrite.bracket(&self.group.open);
                for (group, tokens) in rows {
                    rewrite.row(group, &tokens, &[]);
                }
                if let Some(close) = &self.group.close {
                    rewrite.bracket(close);
                }
            }
            Rows::Flat(tokens, breaks) => rewrite.row(self.group, &tokens, &breaks),
            Rows::Picture(mut rows) => {
                rows.push(END_OF_BLOCK.into());
                rewrite.lines(&rows, self.group.open.span.start..self.group.end(len));
            }
            Rows::Line(row) => {
                rewrite.lines(&[row], self.group.open.span.start..self.group.end(len));
            }
        }
    }
}

/// Whether strings are all as long, and are neither numbers nor names.
fn are_a_block(rows: &[Vec<u8>]) -> bool {
    let bytes = || rows.iter().flatten();
    rows.iter().all(|row| row.len() == rows[0].len())
        && bytes().any(|byte| !byte.is_ascii_digit() && !b" ,-".contains(byte))
        && 2 * bytes().filter(|byte| byte.is_ascii_lowercase()).count() < bytes().count()
}

/// The rows of a group of rows, or of a list of strings.
pub(super) fn rows_of<'a>(group: &'a Group, text: &[u8]) -> Option<Rows<'a>> {
    // A picture has quotes around everything, and something in it that no number has.
    let drawn = |tokens: &[&Token]| {
        let values =
            || tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Quoted));
        let strings = values().map(|token| (token.kind == Kind::Quoted).then(|| token.text(text)));
        strings.collect::<Option<Vec<_>>>().filter(|strings| !strings.is_empty())
    };
    let is_picture = |rows: &Vec<Vec<u8>>| {
        rows.len() > 1
            && group.close.is_some()
            && (rows.iter().flatten().any(|byte| b"#%*|XW".contains(byte) || !byte.is_ascii())
                || rows
                    .iter()
                    .all(|row| row.len() > 2 && row.iter().all(|byte| b"01".contains(byte)))
                || are_a_block(rows))
            && !rows.iter().any(|row| row.contains(&b'\\'))
    };
    if let Some(rows) = group.as_grid(text) {
        let characters = |(_, row): &(&Group, Vec<&Token>)| {
            let cells = drawn(row)?;
            cells.iter().all(|cell| text_of(cell).chars().count() == 1).then(|| cells.concat())
        };
        let picture = rows.iter().map(characters).collect::<Option<Vec<_>>>().filter(is_picture);
        return Some(picture.map_or(Rows::Nested(rows), Rows::Picture));
    }
    let strings = drawn(&group.as_row(text)?)?.into_iter().map(<[u8]>::to_vec).collect();
    let are_rows = |rows: &Vec<Vec<u8>>| rows.iter().any(|row| text_of(row).chars().count() > 1);
    Some(strings).filter(are_rows).filter(is_picture).map(Rows::Picture)
}

/// One list of numbers that stands alone: a row, or a whole matrix as MATLAB writes it.
///
/// `NumPy` wraps each long row over several lines, so lines are rows only if the list `is_lone`.
pub(super) fn list_of<'a>(group: &'a Group, text: &[u8], is_lone: bool) -> Option<Rows<'a>> {
    let tokens = group.as_row(text)?;
    if rows_of(group, text).is_some() {
        return None;
    }
    let values = || tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Quoted));
    let is_character = |token: &&Token| {
        token.kind == Kind::Quoted && text_of(token.text(text)).chars().count() == 1
    };
    if group.close.is_some()
        && values().all(is_character)
        && values().any(|token| !token.text(text)[0].is_ascii_digit())
    {
        return Some(Rows::Line(values().flat_map(|token| token.text(text)).copied().collect()));
    }
    let rows_ended_by = |ends: &[Kind]| {
        let mut rows: Vec<(usize, usize)> = Vec::new();
        let mut is_in_row = false;
        for (index, token) in tokens.iter().enumerate() {
            if matches!(token.kind, Kind::Word | Kind::Quoted) {
                match rows.last_mut() {
                    Some((_, width)) if is_in_row => *width += 1,
                    _ => rows.push((index, 1)),
                }
                is_in_row = true;
            }
            is_in_row &= !ends.contains(&token.kind);
        }
        rows
    };
    let is_wide = |rows: &[(usize, usize)]| rows.len() > 1 && rows.iter().any(|row| row.1 > 1);
    let rows = rows_ended_by(&[Kind::Semicolon, Kind::Newline]);
    let is_matrix = is_wide(&rows_ended_by(&[Kind::Semicolon])) || is_lone && is_wide(&rows);
    let breaks =
        if is_matrix { rows.iter().skip(1).map(|&(index, _)| index).collect() } else { Vec::new() };
    // `int m[2][2] = {6, 12, 1, 1}` does not show where its rows end.
    let line = text[..group.open.span.start].iter().rev().take_while(|&&byte| byte != b'\n');
    let is_declared = group.opens_with(b'{', text) && line.take(200).any(|&byte| byte == b'=');
    let has_values = tokens.iter().any(|token| is_value(token, text));
    (has_values && (is_matrix || !is_declared)).then_some(Rows::Flat(tokens, breaks))
}
