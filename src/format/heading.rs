//! What stands above a grid in every text format: notes, a title, and `---` between maps.

use std::io::{self, Write};

use super::slips::widths::{is_size_of, lacks_rows};
use crate::input::lines::{
    is_empty, is_padding, is_separator, is_word, is_words, lines_of, split_note, text_of,
    tokens_of, unquoted,
};
use crate::input::note_names::{end_named, meant_by};
use crate::input::{
    EndMark, Input, Notices, Position, Problem, Problems, ReadError, ReadOptions, Source, Subject,
};
use crate::maze::notes::Note;
use crate::maze::{Cell, Grid, Notes, Shape, Size};
use crate::support::text::quoted;

/// Programs print a figure or a row of stars after a map. More such lines are likely another map.
const MOST_WORDLESS_LINES: usize = 1;

/// The notes above one map.
#[derive(Debug, Default)]
pub(super) struct Heading {
    pub notes: Notes,
    /// Where each note stands.
    positions: Vec<Position>,
    pub problems: Problems,
    /// Its title is a line of words, and no note.
    pub has_bare_title: bool,
    /// How many of its bare lines have no word.
    wordless_lines: usize,
}

impl Heading {
    /// Reads up to the first line of a grid and leaves that unread. False if the input ends first.
    ///
    /// `is_title` judges a line that is no note, given the next line that is not blank.
    pub fn read(
        &mut self,
        source: &mut Source<'_>,
        is_title: impl Fn(&str, &str) -> bool,
    ) -> Result<bool, ReadError> {
        while let Some(line) = source.piece()? {
            let position = line.position;
            let text = line.text();
            if self.take_note(&text, position) || is_empty(&text) || is_separator(&text) {
                continue;
            }
            if text.contains(char::is_alphabetic) {
                let text = text.into_owned();
                if is_title(&text, &text_of(source.next_filled_line()?)) {
                    self.add_title(&text, position);
                    continue;
                }
            }
            source.unread();
            self.read_other_names();
            return Ok(true);
        }
        Ok(false)
    }

    /// Once all the notes are there: makes ends of such notes as `end: 3,4`, unless the usual name
    /// gives that end, and adds an error for each other note that is misspelt.
    pub fn read_other_names(&mut self) {
        let has_start = self.notes.start().is_some();
        let has_goal = self.notes.goals().next().is_some();
        for (note, &position) in self.notes.iter_mut().zip(&self.positions) {
            let (name, value) = match &*note {
                Note::Other { name, value } if name != "comment" => (name.as_str(), value.as_str()),
                Note::Title(line) | Note::Other { value: line, .. } if self.has_bare_title => line
                    .split_once([':', '='])
                    .map_or(("", ""), |(name, value)| (name.trim(), value.trim())),
                _ => continue,
            };
            let Some(meant) = meant_by(name, value).filter(|&meant| meant != note.name()) else {
                continue;
            };
            let is_end = end_named(&name.to_lowercase()).is_some();
            match (meant, value.parse()) {
                ("start", _) if is_end && has_start => {}
                ("goal", _) if is_end && has_goal => {}
                ("start", Ok(cell)) if is_end => *note = Note::Start(cell),
                ("goal", Ok(cell)) if is_end => *note = Note::Goal(cell),
                _ => self.problems.add(|| {
                    let name = quoted(name);
                    Problem::at(position, format!("{name} is no note; write '{meant}:' if that is meant, or give it another name"))
                }),
            }
        }
    }

    /// Adds the line if it is a note.
    pub fn take_note(&mut self, line: &str, position: Position) -> bool {
        let Some((name, value)) = split_note(line) else { return false };
        match Note::parse(name, value) {
            Ok(note) => self.add(note, position),
            Err(error) => {
                self.problems.add(|| Problem::at(position, format!("bad '{name}:' note: {error}")));
            }
        }
        true
    }

    pub fn add(&mut self, note: Note, position: Position) {
        let is_single = matches!(note, Note::Start(_) | Note::Path(_) | Note::Route(_));
        if is_single && self.notes.iter().any(|other| other.name() == note.name()) {
            let name = note.name();
            self.problems
                .add(|| Problem::at(position, format!("a second '{name}:' note; keep one")));
        } else {
            self.notes.push(note);
            self.positions.push(position);
        }
    }

    /// The first bare line is the title, and any more are comments.
    pub fn add_title(&mut self, line: &str, position: Position) {
        let text = unquoted(line).trim_start_matches('#').trim_matches(is_padding).to_owned();
        // Excel's hint about the separator is no title.
        if text.starts_with("sep=") {
            return;
        }
        self.wordless_lines += usize::from(!tokens_of(line).any(is_word));
        self.has_bare_title |= self.notes.title().is_none();
        let note = match self.notes.title() {
            None => Note::Title(text),
            Some(_) => Note::Other { name: "comment".into(), value: text },
        };
        self.add(note, position);
    }

    /// Drops the notes of those ends that the options name by a character, which the grid has.
    pub fn give_way_to_characters(&mut self, options: &ReadOptions) {
        let is_named = |marks: &[EndMark]| marks.iter().any(|mark| mark.character().is_some());
        let is_kept = |note: &Note| match note {
            Note::Start(_) => !is_named(options.start.as_slice()),
            Note::Goal(_) => !is_named(&options.goals),
            _ => true,
        };
        let mut notes = self.notes.iter();
        self.positions.retain(|_| notes.next().is_none_or(is_kept));
        drop(notes);
        self.notes.retain(is_kept);
    }

    pub fn first_position(&self) -> Option<Position> {
        self.positions.first().copied()
    }

    /// For a heading with no grid below it: an error, unless it is empty.
    pub fn expect_nothing(mut self) -> Result<(), ReadError> {
        if let Some(&position) = self.positions.first() {
            let message = "there is no grid below this line; notes and titles come before the grid";
            self.problems.add(|| Problem::at(position, message));
        }
        self.problems.into_result()
    }

    /// Like [`Self::expect_nothing`], but lines of words below the last map are only a remark.
    pub fn expect_remark(self, input: &mut Input<'_>) -> Result<(), ReadError> {
        if self.notes.has_spatial() || self.problems.count() > 0 {
            return self.expect_nothing();
        }
        self.leave_out(input, "map")
    }

    /// Programs print a remark after a map as often as before it.
    pub fn leave_out(self, input: &mut Input<'_>, noun: &str) -> Result<(), ReadError> {
        if input.is_first {
            return self.expect_nothing();
        }
        self.report_left_out(&mut input.notices, noun);
        Ok(())
    }

    /// Words change no answer, but a further map or a note that comes too late would.
    fn report_left_out(&self, notices: &mut Notices, noun: &str) {
        let lines = self.positions.iter().map(|position| position.line);
        let Some(line) = lines.chain(self.problems.iter().filter_map(Problem::line)).min() else {
            return;
        };
        let at_line = |message| Problem::at(Position::new(line, 1), message);
        if self.notes.has_spatial() {
            let message = "a note stands below the map; notes come before the grid".into();
            let problem = at_line(message);
            for subject in Subject::MARKS {
                notices.doubt(problem.clone().about(subject));
            }
        } else if self.notes.iter().any(|note| tells_of_a_crash(&note.to_string())) {
            notices.slip(at_line(format!(
                "the text from here on tells of an error, so a {noun} may be missing"
            )));
        } else if self.wordless_lines > MOST_WORDLESS_LINES {
            notices.slip(at_line(format!(
                "the text from here on is no {noun}; give each format a file of its own"
            )));
        } else {
            notices.remark(at_line(format!(
                "the text from line {line} on is no {noun} and is left out"
            )));
        }
    }

    /// A doubt if the title is two numbers that are not the size of these tiles.
    pub fn doubt_of_size(&self, tiles: Size) -> Option<Problem> {
        let Cell { x, y } = self.notes.title().filter(|title| title.contains(' '))?.parse().ok()?;
        let stated = Size::new(x, y);
        let message = format!(
            "this line seems to give the size {stated}, but the map below is {tiles}; is it cut short?"
        );
        (!is_size_of(stated, tiles)).then(|| Problem::at(self.positions.first().copied(), message))
    }

    /// Adds an error for each note that does not fit a grid.
    pub fn check_bounds(&mut self, grid: &Grid) {
        let size = grid.size();
        let is_square = grid.shape() == Shape::Square;
        if let Some((index, stated)) = stated_size(&self.notes)
            && is_square
            && lacks_rows(stated, size)
        {
            let message = format!(
                "this line gives the size {stated}, but the map below is {size}; is it cut short?"
            );
            self.problems.add(|| Problem::at(self.positions[index], message));
        }
        for (note, &position) in self.notes.iter().zip(&self.positions) {
            let name = note.name();
            if let Some(cell) = note.places().find(|&cell| !grid.contains(cell)) {
                let message =
                    format!("the {name} {cell} is outside the {grid} grid; x and y count from 0");
                self.problems.add(|| Problem::at(position, message).in_cell(cell));
            }
            let expected = match note {
                Note::Route(_) if is_square => {
                    "the steps N, E, S and W; only a shaped maze lists its cells"
                }
                Note::Path(steps) if !is_square && !steps.is_empty() => {
                    "cells such as 0,0 1,0, since the maze is shaped"
                }
                _ => continue,
            };
            self.problems
                .add(|| Problem::at(position, format!("bad 'path:' note: expected {expected}")));
        }
    }

    /// The notes, if nothing was wrong with them or with the grid.
    pub fn finish(mut self, grid: impl Into<Grid>) -> Result<Notes, ReadError> {
        self.check_bounds(&grid.into());
        self.problems.into_result().map(|()| self.notes)
    }
}

fn tells_of_a_crash(line: &str) -> bool {
    const SIGNS: [&str; 7] =
        ["Traceback", "Error:", "Error)", "Exception", "panicked", "panic:", "Segmentation fault"];
    SIGNS.iter().any(|sign| line.contains(sign))
}

/// The size that a note or a title such as `Maze 20x20` states, with the index of that note.
fn stated_size(notes: &Notes) -> Option<(usize, Size)> {
    let side = |names: &[&str]| {
        notes.iter().enumerate().find_map(|(index, note)| match note {
            Note::Other { name, value } if names.contains(&name.as_str()) => {
                Some((index, value.parse().ok()?))
            }
            _ => None,
        })
    };
    if let Some(((_, width), (index, height))) =
        side(&["width", "columns", "cols"]).zip(side(&["height", "rows"]))
    {
        return Some((index, Size::new(width, height)));
    }
    notes.iter().enumerate().find_map(|(index, note)| {
        let text = match note {
            Note::Other { name, value } if name == "size" => value,
            Note::Title(title) => title,
            _ => return None,
        };
        Some((
            index,
            tokens_of(text).filter(|word| word.contains('x')).find_map(|word| word.parse().ok())?,
        ))
    })
}

/// Whether all that is left of the input is a few lines of words.
pub(super) fn has_only_words(source: &mut Source<'_>) -> Result<bool, ReadError> {
    const MOST_BYTES: usize = 4096;
    let rest = source.peek(MOST_BYTES)?;
    let mut lines = lines_of(rest).map(text_of);
    Ok(rest.len() < MOST_BYTES
        && lines.all(|line| is_empty(&line) || is_words(&line) || is_separator(&line)))
}

/// What a reader takes next from an input. Words below the last block of Markdown are passed over,
/// and an input with no map is an error.
pub(super) fn next_map<'a, T>(
    input: &mut Input<'a>,
    read: impl FnOnce(&mut Input<'a>) -> Result<Option<T>, ReadError>,
) -> Result<Option<T>, ReadError> {
    if input.source.is_after_block() && has_only_words(&mut input.source)? {
        leave_out_rest(input)?;
    }
    let next = read(input);
    if std::mem::take(&mut input.is_first) && matches!(next, Ok(None)) {
        let message = "the input is empty; expected a maze or a tile map";
        return Err(Problem::at(Position::new(1, 1), message).into());
    }
    next
}

/// Passes over the lines of words that are left, with a remark if there are any.
pub(super) fn leave_out_rest(input: &mut Input<'_>) -> Result<(), ReadError> {
    let mut remark = Heading::default();
    remark.read(&mut input.source, |_, _| true)?;
    remark.report_left_out(&mut input.notices, "map");
    Ok(())
}

pub(super) fn write_notes(out: &mut impl Write, notes: &Notes) -> io::Result<()> {
    notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}
