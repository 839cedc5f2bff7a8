//! Finds the grids in source code or in a JSON object, and blanks out all that is around them.
//!
//! What is left is plain arrays of rows, each on the line where it stood, so every language is read
//! by the one scanner and an error still names the right place.

mod array;
mod ends;
mod fields;
mod groups;
mod rewrite;

pub(crate) use ends::{NamedEnd, Place};

use self::array::{Array, Rows, list_of};
use self::groups::{Item, nest};
use self::rewrite::Rewrite;
use super::lines::{is_separator, is_word, text_of};
use super::tokens::Kind;
use super::{Notices, Position, Problem, ReadError};
use crate::support::limits::MAX_LITERAL;

/// Bytes that show whether a text has anything around its arrays.
const SAMPLE: usize = 16 << 10;

/// What the text around the grids has to say.
#[derive(Default)]
pub(crate) struct Around {
    pub notices: Notices,
    /// For each map in turn. It is empty if no map has any.
    pub ends: Vec<Vec<NamedEnd>>,
}

/// Whether the text that begins with `head` has arrays that must be unwrapped to be read.
pub(crate) fn is_in(head: &[u8]) -> bool {
    let mut sample = &head[..head.len().min(SAMPLE)];
    if !sample.iter().any(|byte| b"[({".contains(byte)) {
        return false;
    }
    if sample.len() < head.len() {
        sample = &sample[..sample.iter().rposition(|byte| b",\n ".contains(byte)).unwrap_or(0)];
    }
    !matches!(unwrap(sample, &mut Around::default()), Ok(None))
}

pub(crate) fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes <= MAX_LITERAL as u64 {
        return Ok(());
    }
    Err(ReadError::Refused(Problem::new(format!(
        "code or an object around a grid is over the limit of {MAX_LITERAL} bytes; give the bare array"
    ))))
}

/// The text with nothing around its arrays, or `None` if it is so already or has none.
pub(crate) fn unwrap(text: &[u8], around: &mut Around) -> Result<Option<Vec<u8>>, ReadError> {
    let notices = &mut around.notices;
    check_length(text.len() as u64)?;
    let Some(items) = nest(text) else { return Ok(None) };
    let statements = || items.split_inclusive(|item| item.token(Kind::Newline).is_some());
    let is_lone = statements().filter(|statement| statement[0].group().is_some()).count() == 1;
    let found = statements()
        .map(|statement| Ok((statement, arrays_of(statement, text, is_lone, notices)?)));
    let mut found = found.collect::<Result<Vec<_>, Problem>>()?;
    // Beside a whole grid, `start = (0, 0)` is no row.
    if found.iter().flat_map(|(_, arrays)| arrays).any(|array| array.rows.count() > 1) {
        for (_, arrays) in found.iter_mut().filter(|(statement, _)| statement[0].group().is_none())
        {
            arrays
                .retain(|array| !matches!(&array.rows, Rows::Flat(_, breaks) if breaks.is_empty()));
        }
    }
    let has_arrays = |(_, arrays): &(_, Vec<_>)| !arrays.is_empty();
    let Some((first, last)) =
        found.iter().position(has_arrays).zip(found.iter().rposition(has_arrays))
    else {
        return Ok(None);
    };
    let ends = ends_of_maps(&found, text);
    let mut rewrite = Rewrite::new(text);
    let mut remark = None;
    for (index, (statement, arrays)) in found.into_iter().enumerate() {
        let start = statement[0].start();
        if arrays.is_empty() && is_data(statement, text, index > first) {
            return Ok(None);
        }
        rewrite.copy_to(start);
        let is_remark = index > last && statement.iter().any(is_syntax);
        let names_ends = arrays.is_empty() && !ends::assigned_in(statement, text).is_empty();
        remark = remark.or((is_remark && !names_ends).then_some(start));
        if !arrays.is_empty() || is_remark || names_ends || is_code(statement, text) {
            for array in arrays {
                array.write(&mut rewrite, text.len());
            }
            rewrite.blank_to(statement[statement.len() - 1].end(text.len()));
        }
    }
    rewrite.copy_to(text.len());
    notices.remark(remark.map(|start| {
        Problem::at(
            Position::of_offset(text, start),
            "the code from here on holds no grid and is left out",
        )
    }));
    if ends.iter().any(|own| !own.is_empty()) {
        around.ends = ends;
    }
    Ok(rewrite.into_changed())
}

/// Code names the ends of the grid above it, or of the first if there is none above.
fn ends_of_maps(found: &[(&[Item], Vec<Array<'_>>)], text: &[u8]) -> Vec<Vec<NamedEnd>> {
    let mut maps = Vec::<Vec<NamedEnd>>::new();
    let mut early = Vec::new();
    for (statement, arrays) in found {
        if arrays.is_empty() {
            maps.last_mut().unwrap_or(&mut early).extend(ends::assigned_in(statement, text));
        }
        for array in arrays {
            maps.push([std::mem::take(&mut early), array.ends.clone()].concat());
        }
    }
    maps
}

fn is_syntax(item: &Item) -> bool {
    item.group().is_some() || item.token(Kind::Assign).or(item.token(Kind::Semicolon)).is_some()
}

/// The sizes in a declaration such as `int m[2][3]`.
fn declared_sides(before: &[Item], text: &[u8]) -> Vec<Option<usize>> {
    let sides = before.iter().filter_map(Item::group).filter(|side| side.opens_with(b'[', text));
    let number = |items: &[Item]| match items {
        [Item::Token(token)] => text_of(token.text(text)).parse().ok(),
        _ => None,
    };
    sides.map(|side| number(&side.items)).collect()
}

/// The arrays of one line, or of the lines over which its brackets reach.
fn arrays_of<'a>(
    statement: &'a [Item],
    text: &[u8],
    is_lone: bool,
    notices: &mut Notices,
) -> Result<Vec<Array<'a>>, Problem> {
    let mut arrays: Vec<Array<'_>> = Vec::new();
    let is_end = |end: &NamedEnd| end.place != Place::Unreadable;
    if ends::assigned_in(statement, text).iter().any(is_end) {
        return Ok(arrays);
    }
    for (index, item) in statement.iter().enumerate() {
        let Some(group) = item.group() else { continue };
        let sign = statement[..index].last().and_then(|item| item.token(Kind::Assign));
        let is_assigned = sign.is_some_and(|sign| sign.text(text) == b"=");
        // After a grid, a list is its shape or the like.
        let may_be_a_list = match arrays.last() {
            Some(last) => matches!(last.rows, Rows::Flat(..)),
            None => index == 0 || is_assigned,
        };
        let (height, width) = match declared_sides(&statement[..index], text)[..] {
            [height, width] if is_assigned && group.opens_with(b'{', text) => (height, width),
            _ => (None, None),
        };
        let list = if may_be_a_list {
            width
                .and_then(|width| Rows::cut(group, width, text))
                .or_else(|| list_of(group, text, is_assigned || is_lone))
        } else {
            None
        };
        match list {
            Some(rows) => arrays.push(Array { group, rows, key: None, ends: Vec::new() }),
            None => arrays.extend(fields::arrays_in(group, text, notices)?),
        }
        let Some(Array { rows, .. }) = arrays.last() else { continue };
        for (noun, declared, found) in
            [("rows", height, Some(rows.count())), ("columns", width, rows.width())]
        {
            if let Some((declared, found)) =
                declared.zip(found).filter(|(declared, found)| declared != found)
            {
                let message =
                    format!("this array is declared with {declared} {noun}, but has {found}");
                return Err(Problem::at(Position::of_offset(text, item.start()), message));
            }
        }
    }
    Ok(arrays)
}

/// Whether a line without arrays is a row of some other format. A size may stand above an array.
fn is_data(statement: &[Item], text: &[u8], is_below_an_array: bool) -> bool {
    let words: Vec<_> = statement.iter().filter_map(|item| item.token(Kind::Word)).collect();
    let is_size =
        words.len() <= 2 && words.iter().all(|word| text[word.span.start].is_ascii_digit());
    let is_rule = words.iter().all(|word| is_separator(&text_of(word.text(text))));
    let has_names = statement.iter().any(|item| item.token(Kind::Assign).is_some())
        || words.iter().any(|word| is_word(&text_of(word.text(text))));
    !(has_names || is_rule || is_size && !is_below_an_array)
}

/// Whether a line without arrays is code for sure, and so no title.
fn is_code(statement: &[Item], text: &[u8]) -> bool {
    const OPENERS: [&[u8]; 6] = [b"//", b"/*", b"#define ", b"#include ", b"#pragma ", b"import "];
    let mut items = statement.iter().filter(|item| item.token(Kind::Newline).is_none());
    let ends_a_statement =
        items.next_back().is_some_and(|last| last.token(Kind::Semicolon).is_some());
    let has_value = |pair: &[Item]| {
        pair[0].token(Kind::Assign).is_some_and(|sign| sign.text(text) == b"=")
            && pair[1].group().is_some()
    };
    OPENERS.iter().any(|opener| text[statement[0].start()..].starts_with(opener))
        || ends_a_statement
            && items.any(|item| is_syntax(item) && item.token(Kind::Semicolon).is_none())
        || statement.windows(2).any(has_value)
}
