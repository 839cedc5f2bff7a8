//! Floors as text, `x1 y1 x2 y2` a line or CSV with a header, and points as `x y` a line.

use std::io::Read;

use crate::floors::{Coordinate, Point, Segment};
use crate::input::lines::{END_OF_BLOCK, is_empty};
use crate::input::{Position, Problem, ReadError, Source, char_count};
use crate::support::text::quoted;

const COLUMNS: [&str; 4] = ["x1", "y1", "x2", "y2"];

/// Reads segments: four numbers a line, or a table whose header names `x1`, `y1`, `x2` and `y2`.
///
/// # Errors
/// If a line is no segment, or there is none.
pub fn read_segments(input: impl Read) -> Result<Vec<Segment>, ReadError> {
    let mut source = Source::new(input).into_text()?;
    let mut segments = Vec::new();
    let mut layout = None;
    let mut titles = Vec::new();
    while let Some(line) = source.line()? {
        let text = line.text();
        let position = line.position;
        if is_ignored(&text) {
            continue;
        }
        let is_words = segments.is_empty()
            && layout.is_none()
            && !text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if is_words && let Some(header) = Layout::from_header(&text) {
            layout = Some(header);
            continue;
        }
        let parsed = layout
            .as_ref()
            .map_or_else(|| numbers(&text, position), |layout| layout.numbers(&text, position));
        match parsed {
            Ok([x1, y1, x2, y2]) => {
                segments.push(Segment::new(Point::new(x1, y1), Point::new(x2, y2)));
            }
            Err(_) if is_words && is_in_another_order(&text) => {
                return Err(Problem::at(
                    position,
                    "the columns are not in the order x y x y; name them x1, y1, x2 and y2",
                )
                .into());
            }
            Err(problem) if is_words && is_title(&text) => titles.push(problem),
            Err(problem) => return Err(problem.into()),
        }
    }
    if segments.is_empty() {
        let empty = || {
            Problem::at(Position::new(1, 1), "there are no segments; expected x1 y1 x2 y2 a line")
        };
        return Err(titles.pop().unwrap_or_else(empty).into());
    }
    Ok(segments)
}

/// A line of points: `None` for a blank line, a comment or an `x,y` header.
#[cfg(feature = "cli")]
pub(crate) fn parse_point(text: &str, position: Position) -> Result<Option<Point>, Problem> {
    if is_ignored(text) || fields(text).map(str::to_lowercase).eq(["x", "y"]) {
        return Ok(None);
    }
    numbers(text, position).map(|[x, y]| Some(Point::new(x, y)))
}

fn is_ignored(line: &str) -> bool {
    // A spreadsheet writes such as `#N/A` and `#DIV/0!` where a number has failed.
    let is_failure = |field: &str| {
        field == "#N/A" || field.ends_with(['!', '?']) && !field.contains(char::is_lowercase)
    };
    let is_comment = line.trim_start().starts_with('#') && !fields(line).take(1).any(is_failure);
    is_empty(line) || line == END_OF_BLOCK || is_comment
}

/// A header of four names that are not known, and that must not be taken by position.
fn is_in_another_order(line: &str) -> bool {
    let axis = |name: &str| {
        name.chars().rev().map(|c| c.to_ascii_lowercase()).find(|c| matches!(c, 'x' | 'y'))
    };
    fields(line)
        .map(axis)
        .collect::<Option<String>>()
        .is_some_and(|axes| axes.len() == 4 && axes != "xyxy")
}

/// Mostly words, so not a segment with a typo in it.
fn is_title(line: &str) -> bool {
    let numbers = fields(line).filter(|field| field.parse::<Coordinate>().is_ok()).count();
    let all = fields(line).count();
    2 * numbers < all + usize::from(all != COLUMNS.len())
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c))
        .filter(|field| !field.is_empty())
}

fn numbers<const N: usize>(line: &str, start: Position) -> Result<[Coordinate; N], Problem> {
    // Where commas do not separate the fields, they are decimal commas.
    if line.contains(',')
        && line.trim_end_matches([';', '\t']).contains([';', '\t'])
        && fields(line).count() != N
    {
        return numbers(&line.replace(',', "."), start);
    }
    let names = if N == 2 { "X,Y" } else { "x1 y1 x2 y2" };
    let mut values = [Coordinate::ZERO; N];
    let mut count = 0;
    for field in fields(line) {
        let value = field.parse().map_err(|error| {
            let column =
                1 + char_count(&line.as_bytes()[..field.as_ptr().addr() - line.as_ptr().addr()]);
            Problem::at(
                Position { column, ..start },
                format!("{} in {names}: {error}", quoted(field)),
            )
        })?;
        values[count.min(N - 1)] = value;
        count += 1;
    }
    if count == N {
        return Ok(values);
    }
    Err(Problem::at(
        start,
        format!("expected the {N} numbers {names}, found {count} in {}", quoted(line.trim())),
    ))
}

/// Where a table keeps the four numbers.
struct Layout {
    delimiter: u8,
    columns: [usize; 4],
}

impl Layout {
    fn from_header(line: &str) -> Option<Self> {
        [b',', b';', b'\t', b' '].into_iter().find_map(|delimiter| {
            let names = split(line, delimiter);
            let names: Vec<_> =
                names.iter().map(|name| name.to_lowercase().replace(['_', ' ', '-'], "")).collect();
            // Some count the ends from 0.
            [COLUMNS, ["x0", "y0", "x1", "y1"]].into_iter().find_map(|wanted| {
                let [a, b, c, d] =
                    wanted.map(|wanted| names.iter().position(|name| name == wanted));
                Some(Self { delimiter, columns: [a?, b?, c?, d?] })
            })
        })
    }

    fn numbers(&self, line: &str, position: Position) -> Result<[Coordinate; 4], Problem> {
        let fields = split(line, self.delimiter);
        let mut values = [Coordinate::ZERO; 4];
        for ((value, &column), name) in values.iter_mut().zip(&self.columns).zip(COLUMNS) {
            let field = fields.get(column).map_or("", String::as_str);
            let number =
                if self.delimiter == b',' { field.into() } else { field.replace(',', ".") };
            *value = number.parse().map_err(|error| {
                Problem::at(position, format!("{name} is {}: {error}", quoted(field)))
            })?;
        }
        Ok(values)
    }
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    if delimiter == b' ' {
        return line.split_whitespace().map(Into::into).collect();
    }
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|field| field.trim().into()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.trim().trim_matches('"').into()).collect()
}
