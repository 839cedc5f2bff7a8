//! Makes an error of each doubt that nothing settles, once its map has been read.

use crate::format::Map;
use crate::input::{Doubt, Input, ReadError, ReadOptions, Subject};
use crate::maze::Notes;
use crate::maze::notes::Note;

/// For a whole map, or for the end of the input.
pub(super) fn settle(
    input: &mut Input<'_>,
    read: Result<Option<Map>, ReadError>,
) -> Result<Option<Map>, ReadError> {
    let has_no_notes = matches!(&read, Ok(Some(map)) if map.notes().is_empty());
    if has_no_notes && input.notices.is_empty() {
        return read;
    }
    let mut map = read.inspect_err(|_| drop_doubts(input))?;
    let mut doubts = input.notices.take_doubts();
    if let Some(map) = &mut map
        && map.notes().contains(&Note::OpenBorder)
    {
        // A writer adds it again wherever it is needed.
        map.notes_mut().remove(&Note::OpenBorder);
        doubts.retain(|doubt| doubt.problem().subject() != Subject::Border);
    }
    match doubts.into_iter().find(|doubt| matters(&input.options, doubt)) {
        Some(doubt) => Err(ReadError::InDoubt(doubt.with_reading(map))),
        None => Ok(map),
    }
}

/// For a maze whose rows have all been handed out.
pub(super) fn settle_rows(
    input: &mut Input<'_>,
    read: Result<(), ReadError>,
    notes: &Notes,
) -> Result<(), ReadError> {
    if input.notices.is_empty() {
        return read;
    }
    read.inspect_err(|_| drop_doubts(input))?;
    let is_settled = |doubt: &Doubt| {
        doubt.problem().subject() == Subject::Border && notes.contains(&Note::OpenBorder)
    };
    let doubts = input.notices.take_doubts().into_iter();
    let mut doubts = doubts.filter(|doubt| matters(&input.options, doubt) && !is_settled(doubt));
    doubts.next().map_or(Ok(()), |doubt| Err(ReadError::InDoubt(doubt)))
}

fn matters(options: &ReadOptions, doubt: &Doubt) -> bool {
    match doubt.problem().subject() {
        Subject::Walls => true,
        Subject::Border => !options.has_open_border,
        Subject::OtherStarts if options.unused.contains(&Subject::Start) => false,
        part => !options.unused.contains(&part),
    }
}

/// A map that is malformed has no answer anyway, and its doubts may help to explain why.
fn drop_doubts(input: &mut Input<'_>) {
    for doubt in input.notices.take_doubts() {
        input.notices.remark(doubt.problem().clone());
    }
}
