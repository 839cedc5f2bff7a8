//! One field of a row, and how each output spells it.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::support::text::{Decimal, printable, push_integer};

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Integer(u64),
    Real(f64),
    /// Anything, perhaps from the user.
    Text(&'a str),
    /// Printable ASCII that a report writes itself, being too long to hold. Only for text output.
    Long(&'a dyn Fn(&mut dyn Write) -> io::Result<()>),
    Null,
}

impl From<usize> for Value<'_> {
    #[inline]
    fn from(number: usize) -> Self {
        Self::Integer(number as u64)
    }
}

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        Self::Real(number)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Serialize for Value<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Integer(number) => serializer.serialize_u64(number),
            Self::Real(number) => serializer.serialize_f64(number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Long(_) | Self::Null => serializer.serialize_none(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Text,
    Csv,
    Markdown,
    Sql,
}

impl Value<'_> {
    #[inline]
    pub fn spell(&self, dialect: Dialect, line: &mut Vec<u8>) {
        match *self {
            Self::Integer(number) => push_integer(line, number),
            _ => self.spell_other(dialect, line),
        }
    }

    fn spell_other(&self, dialect: Dialect, line: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        _ = match (*self, dialect) {
            (Self::Integer(number), _) => write!(line, "{number}"),
            (Self::Real(number), _) => return Decimal(number).push_to(line),
            (Self::Long(write), _) => write(line),
            (Self::Null, Dialect::Text) => line.write_all(b"-"),
            (Self::Null, Dialect::Csv | Dialect::Markdown) => Ok(()),
            (Self::Null, Dialect::Sql) => line.write_all(b"NULL"),
            (Self::Text(text), Dialect::Text) => line.write_all(printable(text).as_bytes()),
            (Self::Text(text), Dialect::Markdown) => printable(text).chars().try_for_each(|own| {
                let is_markup = own.is_ascii_punctuation() && !"-,".contains(own);
                write!(line, "{}{own}", if is_markup { "\\" } else { "" })
            }),
            (Self::Text(text), Dialect::Sql) => {
                write!(line, "'{}'", printable(text).replace('\'', "''"))
            }
            (Self::Text(text), Dialect::Csv) => {
                // A spreadsheet would run such a field as a formula.
                let guard =
                    if text.len() > 1 && text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                match printable(text) {
                    text if text.contains([',', '"']) => {
                        write!(line, "\"{guard}{}\"", text.replace('"', "\"\""))
                    }
                    text => write!(line, "{guard}{text}"),
                }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_every_dialect() {
        let spelled = [Dialect::Text, Dialect::Csv, Dialect::Sql].map(|dialect| {
            let mut line = Vec::new();
            Value::Text("=a,'b'\t\"").spell(dialect, &mut line);
            String::from_utf8(line).unwrap()
        });
        assert_eq!(spelled, [r#"=a,'b'\t""#, r#""'=a,'b'\t""""#, r#"'=a,''b''\t"'"#]);
    }
}
