//! A map as the tables of its cells, passages and items.

use anyhow::Result;

use super::{TableArgs, write_items};
use crate::cli::{Entry, Session};
use crate::format::Map;
use crate::maze::{Cell, Direction};
use crate::table::schema::{CELLS, ITEMS, PASSAGE_ENDS, PASSAGES};
use crate::table::{Dialect, TableWriter, row};
use crate::tiles::{Items, tile_of};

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

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        if !entry.map.notes().is_empty() {
            session.warn(entry.origin.file, "the tables cannot hold notes; they are left out");
        }
        let (writer, out, map) = (&mut self.0, &mut session.out, entry.origin.number);
        let (maze, items) = match entry.map {
            Map::Tiles(tiles) => (tiles.to_open_cells(), tiles.items().clone()),
            other => (
                other.into_maze(),
                entry.left_behind.map_or_else(Items::default, |left| left.items),
            ),
        };
        // The other tools count in tiles. Only a maze made of a map's open tiles has cells left out.
        let tile = |cell: Cell| if maze.mask().is_some() { cell } else { tile_of(cell) };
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
        write_items(session, writer, map, &items)
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        Ok(self.0.finish(&mut session.out)?)
    }
}
