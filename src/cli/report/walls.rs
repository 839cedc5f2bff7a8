//! The components that `maze-walls` found, in each of its formats.

use std::cell::RefCell;
use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::{TableArgs, json};
use crate::cli::{Entry, ONE_PICTURE, Origin, Session, Status};
use crate::draw::components::write_svg;
use crate::maze::{Cell, Size};
use crate::table::schema::{COMPONENTS, CORNERS, RECTANGLES, RING_CORNERS, RINGS};
use crate::table::{Dialect, TableWriter, Value, push_integer, row};
use crate::walls::{Component, Corner, Polygon, Rectangle, WallOptions, Walls};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum WallFormat {
    Text,
    Json,
    Csv,
    Sql,
    Geojson,
    Svg,
}

pub struct WallReport {
    format: WallFormat,
    options: WallOptions,
    at: Option<Cell>,
    scale: Scale,
    writer: TableWriter,
    /// In text, the components' rows carry their rings and rectangles.
    is_overview: bool,
    has_drawn: bool,
    /// How many features the collection has, once it is begun. Their ids run on through all maps.
    features: Option<usize>,
    next_feature_id: usize,
}

/// Pixels a tile.
#[derive(Debug, Clone, Copy)]
struct Scale(u64);

impl Scale {
    fn corner(self, Corner { x, y }: Corner) -> [u64; 2] {
        [u64::from(x) * self.0, u64::from(y) * self.0]
    }

    fn rectangle(self, Rectangle { min, max }: Rectangle) -> [u64; 4] {
        let ([x0, y0], [x1, y1]) = (self.corner(min), self.corner(max));
        [x0, y0, x1, y1]
    }
}

/// Appends groups of numbers, each as `open`, the numbers with commas between, and `close`.
#[inline]
fn push_groups<const N: usize>(
    text: &mut Vec<u8>,
    groups: impl Iterator<Item = [u64; N]>,
    open: &[u8],
    close: &[u8],
) {
    for group in groups {
        text.extend_from_slice(open);
        for (index, number) in group.into_iter().enumerate() {
            if index > 0 {
                text.push(b',');
            }
            push_integer(text, number);
        }
        text.extend_from_slice(close);
    }
}

/// One ring can have millions of corners, so rings are written this many at a time.
const PIECE: usize = 4096;

/// Writes the text out and empties it, if it is longer than `keep`.
fn spill(out: &mut dyn Write, text: &mut Vec<u8>, keep: usize) -> io::Result<()> {
    if text.len() > keep {
        out.write_all(text)?;
        text.clear();
    }
    Ok(())
}

/// Appends `[[a,b],[c,d],...]`.
#[inline]
fn push_arrays<const N: usize>(text: &mut Vec<u8>, groups: impl Iterator<Item = [u64; N]>) {
    text.push(b'[');
    push_groups(text, groups, b"[", b"],");
    text.pop_if(|last| *last == b',');
    text.push(b']');
}

impl WallReport {
    pub fn new(
        session: &mut Session,
        format: WallFormat,
        mut options: WallOptions,
        tables: &TableArgs,
        at: Option<Cell>,
        scale: u32,
    ) -> Result<Self> {
        session.tells_origin = matches!(format, WallFormat::Json | WallFormat::Geojson);
        options.rectangles |= tables.wants(RECTANGLES.name);
        let dialect = match format {
            WallFormat::Csv => Dialect::Csv,
            WallFormat::Sql => Dialect::Sql,
            _ => Dialect::Text,
        };
        let is_overview = format == WallFormat::Text && tables.table.is_none();
        let is_tabular = matches!(format, WallFormat::Text | WallFormat::Csv);
        TableArgs::judge(session, is_tabular);
        let shows_all = is_overview || !is_tabular;
        session.flags.need(
            &["--rectangles"],
            shows_all || tables.wants(RECTANGLES.name),
            "outputs that hold them; in CSV give --table rectangles",
        );
        if tables.wants(RECTANGLES.name) {
            session.flags.applied(&["--table"]);
        }
        let all = [
            (&COMPONENTS, true),
            (&RINGS, options.outlines),
            (&CORNERS, options.outlines),
            (&RECTANGLES, options.rectangles),
        ];
        let all: Vec<_> =
            all.into_iter().filter_map(|(table, is_found)| is_found.then_some(table)).collect();
        let writer = tables.writer(
            session,
            dialect,
            &all,
            &[&COMPONENTS],
            options.outlines.then_some(RING_CORNERS),
        )?;
        Ok(Self {
            format,
            options,
            at,
            scale: Scale(scale.into()),
            writer,
            is_overview,
            has_drawn: false,
            features: None,
            next_feature_id: 0,
        })
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let (origin, walls) = (entry.origin, Walls::find(&entry.map.into_tiles()?, &self.options));
        let mut ids = 0..walls.components().len();
        if let Some(at) = self.at {
            ensure!(
                walls.size().contains(at),
                "{at} is outside the {} map; x and y count tiles from 0",
                walls.size()
            );
            let Some(component) = walls.component_at(at) else {
                let kind = if self.options.open { "solid" } else { "open" };
                session.report(
                    Status::No,
                    format_args!("{origin}: no component at {at}: the tile is {kind}"),
                );
                return Ok(());
            };
            ids = component.id()..component.id() + 1;
        }
        let (out, components) =
            (&mut session.out, walls.components().skip(ids.start).take(ids.len()));
        match self.format {
            WallFormat::Text if self.is_overview => {
                self.write_overview(out, origin.number, components)?;
            }
            WallFormat::Text | WallFormat::Csv | WallFormat::Sql => {
                self.write_tables(out, origin.number, &components)?;
            }
            WallFormat::Json => self.write_json(out, origin, walls.size(), components)?,
            WallFormat::Geojson => self.write_geojson(out, origin, components)?,
            WallFormat::Svg => {
                ensure!(!std::mem::replace(&mut self.has_drawn, true), ONE_PICTURE);
                write_svg(out, walls.size(), components, self.scale.0)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        if self.features.is_some() {
            session.out.write_all(b"]}\n")?;
        }
        Ok(self.writer.finish(&mut session.out)?)
    }

    #[inline]
    fn summary(&self, map: usize, component: Component<'_>) -> [Value<'static>; 7] {
        let [x0, y0, x1, y1] = self.scale.rectangle(component.bounds()).map(Value::Integer);
        row![map, component.id(), component.cells(), x0, y0, x1, y1]
    }

    fn write_overview<'a>(
        &mut self,
        out: &mut impl Write,
        map: usize,
        components: impl Iterator<Item = Component<'a>>,
    ) -> io::Result<()> {
        let extra = [
            self.options.outlines.then_some("rings"),
            self.options.rectangles.then_some("rectangles"),
        ];
        let extra: Vec<_> = extra.into_iter().flatten().collect();
        self.writer.select(out, &COMPONENTS, &extra)?;
        let (scale, scratch) = (self.scale, RefCell::new(Vec::new()));
        for component in components {
            let rings = |out: &mut dyn Write| {
                let text = &mut *scratch.borrow_mut();
                let rings = component.polygons().flat_map(|polygon| polygon.rings().enumerate());
                for (number, (nth, ring)) in rings.enumerate() {
                    text.extend_from_slice(if number == 0 {
                        b"outer"
                    } else if nth == 0 {
                        b"; outer"
                    } else {
                        b"; hole"
                    });
                    for corners in ring.chunks(PIECE) {
                        spill(out, text, PIECE)?;
                        push_groups(
                            text,
                            corners.iter().map(|&corner| scale.corner(corner)),
                            b" ",
                            b"",
                        );
                    }
                }
                spill(out, text, 0)
            };
            let rectangles = |out: &mut dyn Write| {
                let text = &mut *scratch.borrow_mut();
                push_groups(
                    text,
                    component.rectangles().iter().map(|&found| scale.rectangle(found)),
                    b"",
                    b" ",
                );
                text.pop();
                spill(out, text, 0)
            };
            let mut row = [Value::Long(&rectangles); 9];
            row[..7].copy_from_slice(&self.summary(map, component));
            if self.options.outlines {
                row[7] = Value::Long(&rings);
            }
            self.writer.row(out, &row[..7 + extra.len()])?;
        }
        Ok(())
    }

    fn write_tables<'a>(
        &mut self,
        out: &mut impl Write,
        map: usize,
        components: &(impl Iterator<Item = Component<'a>> + Clone),
    ) -> io::Result<()> {
        // A ring's number counts through all the polygons of its component.
        let rings = || {
            components.clone().flat_map(|component| {
                let polygons = component.polygons().enumerate();
                let rings = polygons.flat_map(|(polygon, rings)| {
                    rings.rings().enumerate().map(move |(nth, ring)| (polygon, nth, ring))
                });
                rings.enumerate().map(move |(number, ring)| (component.id(), number, ring))
            })
        };
        if self.writer.enter(out, &COMPONENTS)? {
            components
                .clone()
                .try_for_each(|component| self.writer.row(out, &self.summary(map, component)))?;
        }
        if self.writer.enter(out, &RINGS)? {
            for (id, number, (polygon, nth, _)) in rings() {
                self.writer.row(
                    out,
                    &row![map, id, number, polygon, if nth == 0 { "outer" } else { "hole" }],
                )?;
            }
        }
        if self.writer.enter(out, &CORNERS)? {
            for (id, number, (.., ring)) in rings() {
                for (seq, &corner) in ring.iter().enumerate() {
                    let [x, y] = self.scale.corner(corner).map(Value::Integer);
                    self.writer.row(out, &row![map, id, number, seq, x, y])?;
                }
            }
        }
        if self.writer.enter(out, &RECTANGLES)? {
            for (id, &rectangle) in components.clone().flat_map(|component| {
                component.rectangles().iter().map(move |found| (component.id(), found))
            }) {
                let [x0, y0, x1, y1] = self.scale.rectangle(rectangle).map(Value::Integer);
                self.writer.row(out, &row![map, id, x0, y0, x1, y1])?;
            }
        }
        Ok(())
    }

    /// Appends the fields that JSON and `GeoJSON` share.
    fn push_facts(&self, text: &mut Vec<u8>, component: Component<'_>) {
        push_groups(text, [[component.id() as u64]].into_iter(), b"\"id\":", b",");
        push_groups(text, [[component.cells() as u64]].into_iter(), b"\"cells\":", b",");
        push_groups(
            text,
            [self.scale.rectangle(component.bounds())].into_iter(),
            b"\"box\":[",
            b"]",
        );
    }

    fn push_rectangles(&self, text: &mut Vec<u8>, component: Component<'_>) {
        if self.options.rectangles {
            text.extend_from_slice(b",\"rectangles\":");
            push_arrays(
                text,
                component.rectangles().iter().map(|&found| self.scale.rectangle(found)),
            );
        }
    }

    fn write_ring(
        &self,
        out: &mut impl Write,
        text: &mut Vec<u8>,
        ring: &[Corner],
        is_closed: bool,
    ) -> io::Result<()> {
        text.clear();
        text.push(b'[');
        for corners in ring.chunks(PIECE).chain(is_closed.then(|| &ring[..1])) {
            spill(out, text, PIECE)?;
            push_groups(text, corners.iter().map(|&corner| self.scale.corner(corner)), b"[", b"],");
        }
        text.pop();
        text.push(b']');
        out.write_all(text)
    }

    fn write_json<'a>(
        &self,
        out: &mut impl Write,
        origin: Origin<'_>,
        size: Size,
        components: impl Iterator<Item = Component<'a>>,
    ) -> io::Result<()> {
        let (width, height) = (size.width as u64 * self.scale.0, size.height as u64 * self.scale.0);
        write!(out, "{{\"width\":{width},\"height\":{height},\"components\":")?;
        let mut text = Vec::new();
        json::list(out, components, |out, component| {
            text.clear();
            text.push(b'{');
            self.push_facts(&mut text, component);
            out.write_all(&text)?;
            if self.options.outlines {
                out.write_all(b",\"polygons\":")?;
                json::list(out, component.polygons(), |out, polygon| {
                    out.write_all(b"{\"outer\":")?;
                    self.write_ring(out, &mut text, polygon.outer(), false)?;
                    out.write_all(b",\"holes\":")?;
                    json::list(out, polygon.holes(), |out, hole| {
                        self.write_ring(out, &mut text, hole, false)
                    })?;
                    out.write_all(b"}")
                })?;
            }
            text.clear();
            self.push_rectangles(&mut text, component);
            text.push(b'}');
            out.write_all(&text)
        })?;
        writeln!(out, "{}}}", json::origin(origin.corner))
    }

    /// Adds features to the one collection, which [`Self::finish`] closes.
    fn write_geojson<'a, W: Write>(
        &mut self,
        out: &mut W,
        origin: Origin<'_>,
        mut components: impl Iterator<Item = Component<'a>>,
    ) -> io::Result<()> {
        if self.features.is_none() {
            out.write_all(b"{\"type\":\"FeatureCollection\",\"features\":[")?;
        }
        let (mut text, mut count) = (Vec::new(), self.features.unwrap_or(0));
        let (first_id, place) = (self.next_feature_id, json::origin(origin.corner));
        let mut last_id = None;
        let written = components.try_for_each(|component| {
            text.clear();
            self.push_facts(&mut text, component);
            self.push_rectangles(&mut text, component);
            last_id = Some(first_id + component.id());
            write!(
                out,
                "{}{{\"type\":\"Feature\",\"id\":{},\"properties\":{{{},\"map\":{}{place}}},\"geometry\":",
                if count == 0 { "" } else { "," },
                first_id + component.id(),
                String::from_utf8_lossy(&text),
                origin.number,
            )?;
            count += 1;
            // GeoJSON repeats a ring's first corner.
            let mut write_polygon = |out: &mut W, polygon: Polygon<'_>| {
                json::list(out, polygon.rings(), |out, ring| {
                    self.write_ring(out, &mut text, ring, true)
                })
            };
            match (component.polygons().next(), component.polygons().nth(1)) {
                (None, _) => return out.write_all(b"null}"),
                (Some(polygon), None) => out
                    .write_all(b"{\"type\":\"Polygon\",\"coordinates\":")
                    .and_then(|()| write_polygon(out, polygon))?,
                _ => out
                    .write_all(b"{\"type\":\"MultiPolygon\",\"coordinates\":")
                    .and_then(|()| json::list(out, component.polygons(), write_polygon))?,
            }
            out.write_all(b"}}")
        });
        self.features = Some(count);
        self.next_feature_id = last_id.map_or(first_id, |id| id + 1);
        written
    }
}
