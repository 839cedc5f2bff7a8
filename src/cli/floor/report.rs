//! The answers of `maze-floor`, one line a point.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use crate::cli::Session;
use crate::cli::place::units_of;
use crate::floors::{Coordinate, Floors, Point, Segment, items_within, top_surfaces};
use crate::format::read_segments;
use crate::format::segments::parse_point;
use crate::input::located::{located, name_of};
use crate::input::{ReadError, ReadOptions, Source};
use crate::support::text::{Decimal, printable};
use crate::table::schema::ITEMS;
use crate::table::{Dialect, Value, json, row};
use crate::tiles::{TileMap, Units};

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
    level: Option<(TileMap, Units)>,
    /// With `--y-up`, where y is 0.
    bottom: Option<Coordinate>,
    /// The editor's coordinates of a level's top left tile.
    origin: Option<[i64; 2]>,
}

/// One line of JSON.
#[derive(Serialize)]
struct Answer<'a> {
    x: f64,
    y: f64,
    #[serde(flatten)]
    found: Found<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found<'a> {
    Below { state: &'a str, id: Option<usize>, floor_y: Option<f64> },
    Near { floors: Vec<usize>, items: Vec<json::Row<'a, 4>> },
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
        Ok(Self::new(segments, None, is_y_up.then_some(Coordinate::ZERO)))
    }

    pub fn of_level(
        session: &mut Session,
        path: &Path,
        options: &ReadOptions,
        is_y_up: bool,
        is_in_pixels: bool,
    ) -> Result<Self> {
        let (map, corner) = session.read_level(path, options)?;
        let map = map.into_tiles()?;
        let units =
            units_of(&map, is_in_pixels, Units::tiles(&map)).with_context(|| name_of(path))?;
        let surfaces = top_surfaces(&map, units)
            .context("the level reaches beyond 1000000000 pixels, which is the limit")?;
        let bottom = Coordinate::from_f64(units.y(map.size().height as f64)).filter(|_| is_y_up);
        Ok(Self { origin: corner, ..Self::new(surfaces, Some((map, units)), bottom) })
    }

    fn new(
        segments: Vec<Segment>,
        level: Option<(TileMap, Units)>,
        bottom: Option<Coordinate>,
    ) -> Self {
        Self {
            format: FloorFormat::Text,
            tolerance: Coordinate::ZERO,
            radius: None,
            floors: Floors::new(segments),
            level,
            bottom,
            origin: None,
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
        self.bottom.map_or(y, |bottom| y.measured_up_from(bottom))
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
        match (self.format, found) {
            (FloorFormat::Text, Some((state, id, floor_y))) => {
                writeln!(out, "{x} {y} {state} {id} {floor_y}")
            }
            (FloorFormat::Text, None) => writeln!(out, "{x} {y} none"),
            (FloorFormat::Csv, Some((state, id, floor_y))) => {
                writeln!(out, "{x},{y},{state},{id},{floor_y}")
            }
            (FloorFormat::Csv, None) => writeln!(out, "{x},{y},none,,"),
            (FloorFormat::Json, _) => {
                let below = Found::Below {
                    state: found.map_or("none", |(state, ..)| state),
                    id: found.map(|(_, id, _)| id),
                    floor_y: found.map(|(.., floor_y)| rounded(floor_y)),
                };
                self.write_json(out, asked, below)
            }
        }
    }

    fn write_json(&self, out: &mut impl Write, asked: Point, found: Found<'_>) -> io::Result<()> {
        let answer =
            Answer { x: rounded(asked.x), y: rounded(asked.y), found, origin: self.origin };
        json::write_line(out, &answer)
    }

    fn list_near(
        &self,
        out: &mut impl Write,
        asked @ Point { x, y }: Point,
        point: Point,
        radius: Coordinate,
    ) -> io::Result<()> {
        let floors = self.floors.within(point, radius);
        let items = self.level.iter().flat_map(|(map, units)| {
            let shown = if self.bottom.is_some() { units.y_up() } else { *units };
            items_within(map, *units, point, radius)
                .map(move |(kind, cell)| (kind, shown.tile(cell)))
        });
        if self.format == FloorFormat::Json {
            let items = items.map(|(kind, [x, y])| json::Row(&ITEMS, row![0, kind, x, y]));
            return self.write_json(out, asked, Found::Near { floors, items: items.collect() });
        }
        let floors = floors.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let items = items
            .map(|(kind, [x, y])| {
                format!("{}@{},{}", printable(kind).replace(' ', "-"), Decimal(x), Decimal(y))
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

/// The number that the text shows. Rounding its binary neighbour could turn a half the other way.
fn rounded(coordinate: Coordinate) -> f64 {
    coordinate.to_string().parse().expect("a coordinate displays as a number")
}
