//! A map as the tables of its cells, passages and items.

use anyhow::Result;

use super::TableArgs;
use crate::cli::{Entry, Session};
use crate::format::ReadOptions;
use crate::maze::{Cell, Direction};
use crate::table::schema::{CELLS, ITEMS, PASSAGE_ENDS, PASSAGES};
use crate::table::{Dialect, TableWriter, row};
use crate::tiles::{TileMap, tile_of};

pub struct CellReport(TableWriter);

impl CellReport {
    pub fn new(session: &Session, is_sql: bool, tables: &TableArgs) -> Result<Self> {
        let dialect = if is_sql { Dialect::Sql } else { Dialect::Csv };
        Ok(Self(tables.writer(
            session,
            dialect,
            &[&CELLS, &PASSAGES, &ITEMS],
            &[&CELLS],
            Some(PASSAGE_ENDS),
        )?))
    }

    /// The tables hold items and no path.
    pub fn options(options: ReadOptions) -> ReadOptions {
        ReadOptions { keeps_items: true, ..options }
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        if !entry.map.notes().is_empty() {
            session.warn(entry.origin.file, "the tables cannot hold notes; they are left out");
        }
        let (writer, out, map) = (&mut self.0, &mut session.out, entry.origin.number);
        let (maze, tiles) = entry.map.into_cells();
        let left_behind = entry.left_behind.map(|left| left.items).unwrap_or_default();
        let items = tiles.as_ref().map_or(&left_behind, TileMap::items);
        let tile = |cell: Cell| if tiles.is_some() { cell } else { tile_of(cell) };
        let size = maze.size();
        if writer.enter(out, &CELLS)? {
            for cell in maze.cells() {
                writer.row(
                    out,
                    &row![
                        map,
                        size.index(cell),
                        cell.x,
                        cell.y,
                        maze.links(cell).index(),
                        tile(cell).x,
                        tile(cell).y
                    ],
                )?;
            }
        }
        if writer.enter(out, &PASSAGES)? {
            for (cell, (way, name)) in maze.cells().flat_map(|cell| {
                [(Direction::East, "east"), (Direction::South, "south")].map(|way| (cell, way))
            }) {
                if let Some(next) = maze.step(cell, way) {
                    writer.row(out, &row![map, size.index(cell), size.index(next), name])?;
                }
            }
        }
        if writer.enter(out, &ITEMS)? {
            for (kind, cell) in items.iter() {
                writer.row(out, &row![map, kind, cell.x, cell.y])?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        Ok(self.0.finish(&mut session.out)?)
    }
}
