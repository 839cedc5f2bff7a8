//! A map as the tables of its cells, passages and items.

use std::io::Write;

use anyhow::Result;

use crate::cli::tables::TableArgs;
use crate::cli::{Entry, Session};
use crate::format::Loss;
use crate::input::ReadOptions;
use crate::maze::{Cell, Joint, Maze};
use crate::table::schema::{CELLS, ITEMS, PASSAGE_ENDS, PASSAGES};
use crate::table::{Dialect, TableWriter, row};
use crate::tiles::{Items, TileMap, tile_of};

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
        session.lose(entry.origin, "a table", &Loss::of_notes(entry.map.notes(), |_| false))?;
        let (out, map) = (&mut session.out, entry.origin.number);
        let (maze, tiles) = entry.map.into_cells();
        let items = tiles.as_ref().or(entry.provenance.tiles.as_deref()).map(TileMap::items);
        let has_walls_as_tiles = tiles.is_none() && maze.is_square();
        self.write_maze(
            out,
            map,
            &maze,
            |cell| if has_walls_as_tiles { tile_of(cell) } else { cell },
        )?;
        if self.0.enter(out, &ITEMS)? {
            for (kind, cell) in items.into_iter().flat_map(Items::iter) {
                self.0.row(out, &row![map, kind, cell.x, cell.y])?;
            }
        }
        Ok(())
    }

    /// A place under a cell is a row of its own, with that cell's x and y.
    fn write_maze(
        &mut self,
        out: &mut impl Write,
        map: usize,
        maze: &Maze,
        tile: impl Fn(Cell) -> Cell,
    ) -> Result<()> {
        let writer = &mut self.0;
        if writer.enter(out, &CELLS)? {
            for place in maze.places() {
                let (cell, links) = (maze.above(place), usize::from(maze.open_ways(place).bits()));
                writer.row(
                    out,
                    &row![map, maze.slot(place), cell.x, cell.y, links, tile(cell).x, tile(cell).y],
                )?;
            }
        }
        if writer.enter(out, &PASSAGES)? {
            for Joint { from, way, to, .. } in maze.joints(|place| maze.open_ways(place)) {
                writer.row(
                    out,
                    &row![map, maze.slot(from), maze.slot(to), &*maze.way_name(from, way)],
                )?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        Ok(self.0.finish(&mut session.out)?)
    }
}
