//! The ends that a kind of file has by custom.

use super::Reader;
use crate::analyze::ends::doors;
use crate::analyze::micromouse_ends;
use crate::format::{Format, Map};
use crate::maze::Cell;
use crate::tiles::cell_of;

impl Reader<'_> {
    /// The start and the goals that the map just read has by custom, for
    /// [`Ends::given`](crate::analyze::Ends::given). Its own notes come first.
    ///
    /// A micromouse maze with no way in and out runs from the bottom left to the centre. A Pac-Man
    /// layout with one pellet ends there.
    ///
    /// ```
    /// use mazekit::format::{ReadOptions, Reader};
    /// use mazekit::maze::Cell;
    ///
    /// let mut reader = Reader::new("%%%%%%\n%P  .%\n%%%%%%\n".as_bytes(), ReadOptions::default())?;
    /// let map = reader.next().expect("a map")?;
    /// assert_eq!(reader.customary_ends(&map), (Some(Cell::new(1, 1)), vec![Cell::new(4, 1)]));
    /// # Ok::<(), mazekit::format::ReadError>(())
    /// ```
    pub fn customary_ends(&self, map: &Map) -> (Option<Cell>, Vec<Cell>) {
        let (start, goals) = match (map, self.format) {
            (Map::Maze(maze), Format::Maz | Format::Num)
                if doors(maze).is_none() && !self.context.options.masked =>
            {
                let (start, goals) = micromouse_ends(maze.size());
                (Some(start), goals)
            }
            _ => (None, self.only_dot(map).into_iter().collect()),
        };
        let own: Vec<_> = map.notes().goals().collect();
        (map.notes().start().or(start), if own.is_empty() { goals } else { own })
    }

    fn only_dot(&self, map: &Map) -> Option<Cell> {
        let items = match map {
            Map::Tiles(map) => map.items(),
            _ => self.left_behind.as_ref()?.items(),
        };
        let mut pellets = items.of_kind("pellet");
        let dot = pellets
            .next()
            .filter(|_| pellets.next().is_none() && self.context.legend.has_dots_for_pellets())?;
        Some(match (map, &self.left_behind) {
            (Map::Maze(maze), Some(tiles)) if tiles.size() != maze.size() => {
                cell_of(dot, maze.size())
            }
            _ => dot,
        })
    }
}
