//! The answers of `maze-floor`, one line a point.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::json;
use crate::cli::Session;
use crate::cli::input::{located, name_of};
use crate::floors::{Coordinate, Floors, Point, Segment, items_within, top_surfaces};
use crate::format::segments::parse_point;
use crate::format::source::Source;
use crate::format::{ReadError, ReadOptions, read_segments};
use crate::maze::Cell;
use crate::table::schema::ITEMS;
use crate::table::{Dialect, Value, row};
use crate::text::printable;
use crate::tiles::TileMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum FloorFormat {
    Text,
    Json,
    Csv,
}

pub struct FloorReport {
    pub format: FloorFormat,
    pub tolerance: Coordinate,
    pub radius: Option<Coordinate>,
    floors: Floors,
    level: Option<TileMap>,
    is_y_up: bool,
    /// The end of each JSON object, after its own fields.
    origin: String,
}

impl FloorReport {
    pub fn of_segments(session: &mut Session, path: &Path, is_y_up: bool) -> Result<Self> {
        let mut segments = session
            .open(path)
            .and_then(read_segments)
            .map_err(|error| anyhow!(located(&name_of(path), &error)))?;
        for segment in segments.iter_mut().filter(|_| is_y_up) {
            let [left, right] = segment.ends().map(Point::mirrored);
            *segment = Segment::new(left, right);
        }
        Ok(Self::new(segments, None, is_y_up))
    }

    pub fn of_level(
        session: &mut Session,
        path: &Path,
        options: &ReadOptions,
        is_y_up: bool,
    ) -> Result<Self> {
        let (map, corner) = session.read_level(path, options)?;
        let map = map.into_tiles()?;
        Ok(Self {
            origin: json::origin(corner),
            ..Self::new(top_surfaces(&map), Some(map), is_y_up)
        })
    }

    fn new(segments: Vec<Segment>, level: Option<TileMap>, is_y_up: bool) -> Self {
        Self {
            format: FloorFormat::Text,
            tolerance: Coordinate::ZERO,
            radius: None,
            floors: Floors::new(segments),
            level,
            is_y_up,
            origin: String::new(),
        }
    }

    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        match (self.format, self.radius) {
            (FloorFormat::Csv, None) => writeln!(out, "x,y,state,id,floor_y"),
            (FloorFormat::Csv, Some(_)) => writeln!(out, "x,y,floors,items"),
            _ => Ok(()),
        }
    }

    /// Answers each line of standard input. An answer never waits for more input.
    pub fn serve(&self, session: &mut Session) -> Result<()> {
        let stdin = Path::new("-");
        let place = |error: ReadError| anyhow!(located(&name_of(stdin), &error));
        session.out.flush()?;
        let mut source =
            session.open(stdin).and_then(|input| Source::new(input).into_text()).map_err(place)?;
        while let Some(line) = source.line().map_err(place)? {
            if let Some(point) =
                parse_point(&line.text(), line.position).map_err(|problem| place(problem.into()))?
            {
                self.answer(&mut session.out, point)?;
            }
            if !source.has_line_ready() {
                session.out.flush()?;
            }
        }
        Ok(())
    }

    /// Converts a height between the user's direction and ours. A level's y = 0 is then its bottom.
    fn flipped(&self, y: Coordinate) -> Coordinate {
        if self.is_y_up {
            y.measured_up_from(self.level.as_ref().map_or(0, |map| map.size().height))
        } else {
            y
        }
    }

    pub fn answer(&self, out: &mut impl Write, asked: Point) -> io::Result<()> {
        let (Point { x, y }, point) = (asked, Point { y: self.flipped(asked.y), ..asked });
        if let Some(radius) = self.radius {
            return self.list_near(out, asked, point, radius);
        }
        let found = self.floors.below(point, self.tolerance);
        let found = found.map(|floor| {
            (if floor.is_on() { "on" } else { "above" }, floor.id(), self.flipped(floor.y()))
        });
        let origin = &self.origin;
        match (self.format, found) {
            (FloorFormat::Text, Some((state, id, floor_y))) => {
                writeln!(out, "{x} {y} {state} {id} {floor_y}")
            }
            (FloorFormat::Text, None) => writeln!(out, "{x} {y} none"),
            (FloorFormat::Csv, Some((state, id, floor_y))) => {
                writeln!(out, "{x},{y},{state},{id},{floor_y}")
            }
            (FloorFormat::Csv, None) => writeln!(out, "{x},{y},none,,"),
            (FloorFormat::Json, Some((state, id, floor_y))) => writeln!(
                out,
                r#"{{"x":{x},"y":{y},"state":"{state}","id":{id},"floor_y":{floor_y}{origin}}}"#
            ),
            (FloorFormat::Json, None) => {
                writeln!(
                    out,
                    r#"{{"x":{x},"y":{y},"state":"none","id":null,"floor_y":null{origin}}}"#
                )
            }
        }
    }

    fn list_near(
        &self,
        out: &mut impl Write,
        Point { x, y }: Point,
        point: Point,
        radius: Coordinate,
    ) -> io::Result<()> {
        let floors = self.floors.within(point, radius);
        let items = self.level.iter().flat_map(|map| {
            let row = move |y: usize| if self.is_y_up { map.size().height - 1 - y } else { y };
            items_within(map, point, radius)
                .map(move |(kind, cell)| (kind, Cell::new(cell.x, row(cell.y))))
        });
        if self.format == FloorFormat::Json {
            write!(out, r#"{{"x":{x},"y":{y},"floors":{},"items":"#, serde_json::json!(floors))?;
            let rows = items.map(|(kind, cell)| json::Row(&ITEMS, row![0, kind, cell.x, cell.y]));
            json::write(out, &rows.collect::<Vec<_>>())?;
            return writeln!(out, "{}}}", self.origin);
        }
        let floors = floors.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let items = items
            .map(|(kind, cell)| {
                format!("{}@{},{}", printable(kind).replace(' ', "-"), cell.x, cell.y)
            })
            .collect::<Vec<_>>()
            .join(" ");
        if self.format == FloorFormat::Csv {
            let mut line = format!("{x},{y},{floors},").into_bytes();
            Value::Text(&items).spell(Dialect::Csv, &mut line);
            line.push(b'\n');
            return out.write_all(&line);
        }
        match format!("{floors} {items}").trim() {
            "" => writeln!(out, "{x} {y} none"),
            near => writeln!(out, "{x} {y} within {near}"),
        }
    }
}
