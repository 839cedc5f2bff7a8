//! The components that `maze-walls` found. Each output format has its file.

mod geojson;
mod json;
mod rings;
mod tables;

use std::ops::Range;

use anyhow::{Result, ensure};

use self::geojson::Collection;
use self::rings::Ruler;
use super::TableArgs;
use crate::cli::{Entry, OnePicture, Origin, Session, Status};
use crate::draw::components::write_svg;
use crate::maze::Cell;
use crate::table::schema::{COMPONENTS, CORNERS, RECTANGLES, RING_CORNERS, RINGS};
use crate::table::{Dialect, TableWriter};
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
    at: Option<Cell>,
    scale: u32,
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
    ruler: Ruler,
}

impl Page<'_> {
    fn components(&self) -> impl Iterator<Item = Component<'_>> + Clone {
        self.walls.components().skip(self.ids.start).take(self.ids.len())
    }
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
            scale,
            writer,
            is_overview,
            has_drawn: false,
            collection: Collection::default(),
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
        let ruler = Ruler::new(self.scale.into());
        let page = Page { origin, walls: &walls, ids, options: &self.options, ruler };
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
                write_svg(out, walls.size(), page.components(), self.scale.into())?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        self.collection.finish(&mut session.out)?;
        Ok(self.writer.finish(&mut session.out)?)
    }
}
