//! Bytes to text, places in it, what a reader is told about it, and what it may have to say.

pub(crate) mod advice;
mod choices;
mod end_mark;
mod error;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod literal;
#[cfg(feature = "cli")]
pub(crate) mod live;
#[cfg(any(feature = "club", feature = "game-file"))]
pub(crate) mod located;
pub(crate) mod note_names;
mod notice;
mod numbering;
mod options;
mod parsed_files;
mod problem;
pub(crate) mod scanner;
pub(crate) mod source;
pub(crate) mod tokens;
mod usage;
pub(crate) mod xml;

pub use choices::{Format, Tone, View};
pub use end_mark::EndMark;
pub(crate) use error::too_deep;
pub use error::{Problems, ReadError};
pub(crate) use notice::Notices;
pub use notice::{Doubt, Remark};
pub use numbering::Numbering;
pub(crate) use numbering::Turning;
pub use options::ReadOptions;
pub(crate) use options::{Expected, Setting};
pub(crate) use parsed_files::ParsedFiles;
pub(crate) use problem::{Position, char_count};
pub use problem::{Problem, Subject};
pub(crate) use source::Source;
pub(crate) use usage::{Stock, Usage};

use self::scanner::Scanner;

/// How many bytes detection, and the decision whether a file is double-spaced, look ahead.
pub(crate) const LOOKAHEAD: usize = 1 << 20;

/// What the reader of a format is given, to take the next map from.
pub(crate) struct Input<'a> {
    pub source: Source<'a>,
    pub options: ReadOptions,
    /// A line of numbers may hold the end of one map and the start of the next.
    pub scanner: Scanner,
    /// No map has been read yet.
    pub is_first: bool,
    /// The name of the level that is being read, in a project of levels.
    pub level: Option<String>,
    pub notices: Notices,
    pub usage: Usage,
}

impl<'a> Input<'a> {
    pub fn new(source: Source<'a>, options: ReadOptions) -> Self {
        let stock = options.takes_stock.then(Stock::default);
        Self {
            source,
            options,
            scanner: Scanner::default(),
            is_first: true,
            level: None,
            notices: Notices::default(),
            usage: Usage { stock, ..Usage::default() },
        }
    }
}
