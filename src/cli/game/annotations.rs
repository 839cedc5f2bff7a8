//! The commands that make annotations in a job of GitHub Actions.

use std::io::{self, Write};

use crate::support::text::printable;

pub(super) struct Annotation<'a> {
    pub file: &'a str,
    pub line: Option<usize>,
    pub title: &'a str,
    pub message: &'a str,
}

/// No line break is left in it, so none can begin a command.
fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25")
}

pub(super) fn write(
    out: &mut impl Write,
    &Annotation { file, line, title, message }: &Annotation<'_>,
) -> io::Result<()> {
    let [file, title] =
        [file, title].map(|own| escaped(own).replace(':', "%3A").replace(',', "%2C"));
    let line = line.map(|own| format!(",line={own}")).unwrap_or_default();
    writeln!(out, "::error file={file}{line},title={title}::{}", escaped(message))
}

/// A line that is no command: that begins with `::`, or has `##[` anywhere.
pub(super) fn write_plain(out: &mut impl Write, line: &str) -> io::Result<()> {
    writeln!(out, "maze-game: {}", printable(line).replace("##[", "## ["))
}
