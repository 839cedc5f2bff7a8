//! How all JSON is spelled.

use std::io::{self, Write};

use serde::Serialize;

use crate::support::text::{Decimal, steers};

/// Prints numbers as every other output does, and escapes all that could steer a terminal.
struct Spelling;

impl serde_json::ser::Formatter for Spelling {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write!(out, "{}", Decimal(number))
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        // An escape costs JSON nothing, so the marks of direction that titles keep are escaped too.
        let is_hidden = |c| steers(c) || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
        while let Some((at, control)) = text.char_indices().find(|&(_, own)| is_hidden(own)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

pub(crate) fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Spelling))?)
}

pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value)?;
    out.write_all(b"\n")
}
