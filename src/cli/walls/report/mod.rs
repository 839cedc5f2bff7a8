//! The components that `maze-walls` found. Each output format has its file.

mod geojson;
mod json;
mod rings;
mod tables;

use std::ops::Range;

use anyhow::{Result, ensure};

use self::geojson::Collection;
use self::rings::Ruler;
use self::tables::{components_table, rectangles_table};
use super::coordinates::CoordinateArgs;
use crate::cli::tables::TableArgs;
use crate::cli::{Entry, OnePicture, Origin, Place, Session, Status};
use crate::draw::write_components_svg;
use crate::table::schema::{CONVEX, CORNERS, RECTANGLES, RING_CORNERS, RINGS};
use crate::table::{Dialect, TableWriter, Value};
use crate::tiles::{Tile, Units};
use crate::walls::{Component, WallOptions, Walls};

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
    at: Option<Place>,
    coordinates: CoordinateArgs,
    /// Components say what kind of tile they are.
    has_kinds: bool,
    writer: TableWriter,
    /// In text, the components' rows carry their rings and rectangles.
    is_overview: bool,
    has_drawn: bool,
    collection: Collection,
}

/// What there is to report of one map.
struct Page<'a> {
    origin: Origin<'a>,
    walls: &'a Walls,
    ids: Range<usize>,
    options: &'a WallOptions,
    /// Of the map, where the ruler is for the corners of its walls.
    units: Units,
    ruler: Ruler,
    divide: usize,
    has_kinds: bool,
}

impl Page<'_> {
    fn components(&self) -> impl Iterator<Item = Component<'_>> {
        self.walls.components().skip(self.ids.start).take(self.ids.len())
    }

    /// In whole tiles.
    #[inline]
    fn cells(&self, component: Component<'_>) -> Value<'static> {
        let area = component.area() / (self.divide * self.divide) as f64;
        if area.fract() == 0.0 { Value::Integer(area as u64) } else { area.into() }
    }
}

impl WallReport {
    pub fn new(
        session: &mut Session,
        format: WallFormat,
        mut options: WallOptions,
        tables: &TableArgs,
        at: Option<Place>,
        mut coordinates: CoordinateArgs,
        has_kinds: bool,
    ) -> Result<Self> {
        session.tells_origin =
            coordinates.pixels || matches!(format, WallFormat::Json | WallFormat::Geojson);
        session.idle(
            "--y-up",
            coordinates.y_up && format == WallFormat::Svg,
            "numbers; a picture is always upright",
        );
        coordinates.y_up &= format != WallFormat::Svg;
        options.rectangles |= tables.wants(RECTANGLES.name);
        options.convex |= tables.wants(CONVEX.name);
        let dialect = match format {
            WallFormat::Csv => Dialect::Csv,
            WallFormat::Sql => Dialect::Sql,
            _ => Dialect::Text,
        };
        let is_overview = format == WallFormat::Text && tables.table.is_none();
        let is_tabular = matches!(format, WallFormat::Text | WallFormat::Csv);
        tables.judge(session, is_tabular, &[RECTANGLES.name, CONVEX.name]);
        let shows_all = is_overview || !is_tabular;
        for (name, is_asked) in
            [(RECTANGLES.name, options.rectangles), (CONVEX.name, options.convex)]
        {
            let purpose = format!("outputs that hold them; in CSV give --table {name}");
            session.idle(
                &format!("--{name}"),
                is_asked && !shows_all && !tables.wants(name),
                &purpose,
            );
        }
        let all = [
            (components_table(has_kinds), true),
            (&RINGS, options.outlines),
            (&CORNERS, options.outlines),
            (rectangles_table(has_kinds), options.rectangles),
            (&CONVEX, options.convex),
        ];
        let all: Vec<_> =
            all.into_iter().filter_map(|(table, is_found)| is_found.then_some(table)).collect();
        let writer = tables.writer(
            session,
            dialect,
            &all,
            &[components_table(has_kinds)],
            options.outlines.then_some(RING_CORNERS),
        )?;
        Ok(Self {
            format,
            options,
            at,
            coordinates,
            has_kinds,
            writer,
            is_overview,
            has_drawn: false,
            collection: Collection::default(),
        })
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let origin = entry.origin;
        let map = entry.map.into_tiles()?;
        let units = self.coordinates.units(&map)?;
        let divide = map.notes().divide();
        let at = self
            .at
            .map(|at| {
                at.tiles(&map, Units::tiles(&map)).map(|tiles| (at, map.tile(tiles[0]), tiles))
            })
            .transpose()?;
        self.options.written_in = Some(units);
        let walls = Walls::find(&map, &self.options);
        drop(map);
        if walls.has_steps() {
            session.remark(origin, "rectangles follow a slope in steps; --convex keeps its shape");
        }
        let mut ids = 0..walls.components().len();
        if let Some((at, found, tiles)) = at {
            let Some(component) =
                tiles.into_iter().find_map(|tile| walls.component_in(at.box_in(tile, divide)))
            else {
                let kind = if self.has_kinds || self.options.open { found } else { Tile::Open };
                session.report(
                    Status::No,
                    format_args!("{origin}: no component at {at}: the tile is {kind}"),
                );
                return Ok(());
            };
            ids = component.id()..component.id() + 1;
        }
        let page = Page {
            origin,
            walls: &walls,
            ids,
            options: &self.options,
            units,
            ruler: Ruler::new(walls.units(units)),
            divide,
            has_kinds: self.has_kinds,
        };
        let (out, writer) = (&mut session.out, &mut self.writer);
        match self.format {
            WallFormat::Text if self.is_overview => tables::write_overview(out, writer, &page)?,
            WallFormat::Text | WallFormat::Csv | WallFormat::Sql => {
                tables::write(out, writer, &page)?;
            }
            WallFormat::Json => json::write(out, &page)?,
            WallFormat::Geojson => self.collection.add(out, &page)?,
            WallFormat::Svg => {
                ensure!(!std::mem::replace(&mut self.has_drawn, true), OnePicture);
                write_components_svg(out, walls.size(), page.components(), units)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        self.collection.finish(&mut session.out)?;
        Ok(self.writer.finish(&mut session.out)?)
    }
}
