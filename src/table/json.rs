//! The one JSON writer. A report is a type that is `Serialize`, and is written as it is walked.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::schema::Table;
use super::value::Value;
use crate::support::text::{Decimal, steers, write_integer};

/// A row of a table as an object, without the `map` that a report gives once. Values beyond the
/// table's columns are left out.
pub(crate) struct Row<'a, const N: usize>(pub &'static Table, pub [Value<'a>; N]);

impl<const N: usize> Serialize for Row<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.0.columns.iter().map(|&(name, _)| name);
        serializer.collect_map(names.zip(&self.1).skip_while(|&(name, _)| name == "map"))
    }
}

/// An array whose elements are made as they are written, by a function that returns an iterator.
pub(crate) struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Prints numbers as every other output does, and escapes all that could steer a terminal.
#[derive(Default)]
struct Spelling {
    /// Room to spell a number in.
    digits: Vec<u8>,
}

impl serde_json::ser::Formatter for Spelling {
    #[inline]
    fn write_u64<W: Write + ?Sized>(&mut self, out: &mut W, number: u64) -> io::Result<()> {
        write_integer(out, number)
    }

    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        self.digits.clear();
        Decimal(number).push_to(&mut self.digits);
        out.write_all(&self.digits)
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        // Every key passes here.
        if text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return out.write_all(text.as_bytes());
        }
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
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Spelling::default()))?)
}

pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value)?;
    out.write_all(b"\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(value: &impl Serialize) -> String {
        let mut text = Vec::new();
        write(&mut text, value).unwrap();
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(spelled(&Value::Text("=a,'b'\t\"")), r#""=a,'b'\t\"""#);
        assert_eq!(spelled(&"a\u{7f}\u{200e}"), r#""a\u007f\u200e""#);
    }

    #[test]
    fn integers_are_spelled_as_the_standard_library_does() {
        for number in (0..10_100).chain([u64::MAX]) {
            assert_eq!(spelled(&number), number.to_string());
        }
    }
}
