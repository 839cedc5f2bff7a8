//! A message about a place in an input.

use std::fmt;

use crate::maze::Cell;

/// The part of a map that a problem is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// Its walls or its terrain, on which every answer hangs.
    Walls,
    /// Whether the gaps in its border are openings, or what is left of lost rows.
    Border,
    /// Its start.
    Start,
    /// Which of several starts is meant.
    OtherStarts,
    /// Its goals.
    Goal,
    /// Its items, springs, lifts and doors.
    Things,
    /// Which of its tiles that are no walls are hazards, ladders or one-way.
    Kinds,
}

impl Subject {
    /// All that a map holds besides its walls.
    pub const MARKS: [Self; 4] = [Self::Start, Self::Goal, Self::Things, Self::Kinds];
}

/// A place in a text, counted from 1. Columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    /// The place that is `step` in a text which begins here.
    pub fn moved_by(self, step: Self) -> Self {
        match step.line {
            1 => Self::new(self.line, self.column + step.column - 1),
            _ => Self::new(self.line + step.line - 1, step.column),
        }
    }

    /// The place of a byte in a whole text.
    pub fn of_offset(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Self::new(
            1 + memchr::memchr_iter(b'\n', before).count(),
            1 + char_count(&before[line_start..]),
        )
    }
}

pub(crate) fn char_count(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// What an error, a doubt or a remark says. Displays as `LINE:COLUMN: message` where the place is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    position: Option<Position>,
    cell: Option<Cell>,
    message: String,
    advice: Option<Box<str>>,
    subject: Subject,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            position: None,
            cell: None,
            message: message.into(),
            advice: None,
            subject: Subject::Walls,
        }
    }

    pub(crate) fn at(position: impl Into<Option<Position>>, message: impl Into<String>) -> Self {
        Self { position: position.into(), ..Self::new(message) }
    }

    pub(crate) fn followed_by(self, more: &str) -> Self {
        Self { message: self.message + more, ..self }
    }

    pub(crate) fn precede_by(&mut self, text: &str) {
        self.message.insert_str(0, text);
    }

    /// Adds the flag that would settle it.
    pub(crate) fn advising(self, advice: impl Into<Box<str>>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub(crate) fn advising_if(self, would_help: bool, advice: &str) -> Self {
        if would_help { self.advising(advice) } else { self }
    }

    pub(crate) fn without_advice(self) -> Self {
        Self { advice: None, ..self }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// For gaps in the border that may be meant.
    pub(crate) fn about_border(self) -> Self {
        self.about(Subject::Border).advising("if the gaps are meant, give --open-border")
    }

    pub(crate) fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }

    /// The cell or tile that it concerns.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// What is wrong, and what would mend it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What it is about.
    pub(crate) fn subject(&self) -> Subject {
        self.subject
    }

    /// The tools' flag that would settle it, in words. Each flag sets a field of
    /// [`ReadOptions`](crate::input::ReadOptions).
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.message)
    }
}
