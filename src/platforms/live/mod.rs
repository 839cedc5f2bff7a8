//! A graph that follows the edits of its map.
//!
//! Each platform remembers the tiles that its sweeps read. An edit sweeps again only the platforms
//! that read its tile, with the same code as a whole build, on a window of the map.

mod edit;
mod store;

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;

use self::store::Store;
use super::route::{cheapest_route, foothold_below};
use super::terrain::Terrain;
use super::{EndError, Foothold, Footing, Graph, Link, Movement, MovementError, Platform, Route};
use crate::maze::Cell;
use crate::tiles::{Tile, TileMap};

/// The platforms and links of a map whose tiles change. After every edit they are those of
/// [`Graph::build`], but for their ids.
///
/// A platform keeps its id for as long as any of it is left: also when it grows or shrinks. If it is
/// cut in two, the longer part keeps it. No id is used twice.
///
/// ```
/// use mazekit::format::read_tiles;
/// use mazekit::maze::Cell;
/// use mazekit::platforms::{LiveGraph, Movement};
/// use mazekit::tiles::Tile;
///
/// let map = read_tiles("...........\n##.......##\n".as_bytes())?;
/// let mut graph = LiveGraph::new(map, &Movement::default())?;
/// let start = graph.foothold_below(Cell::new(0, 0))?;
/// let goal = graph.foothold_below(Cell::new(10, 0))?;
/// assert!(graph.route(start, &[goal]).is_none());
///
/// let changes = graph.set_tile(Cell::new(5, 1), Tile::Solid)?;
/// let route = graph.route(start, &[goal]).expect("two jumps");
/// assert_eq!(changes.added, [route.links()[0].to()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LiveGraph {
    map: TileMap,
    movement: Movement,
    terrain: Terrain,
    store: Store,
    ladder_tiles: usize,
    /// The platforms that are to be swept again. Between edits there are none.
    stale: BTreeSet<usize>,
}

/// What an edit did, by the ids of platforms.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Changes {
    /// Those that are new.
    pub added: Vec<usize>,
    /// Those that are gone, or have become a part of another.
    pub removed: Vec<usize>,
    /// Those that have grown or shrunk.
    pub resized: Vec<usize>,
    /// Those with other links from them than before. A route that leaves none of these, and ends
    /// on none that is resized or removed, can still be played.
    pub relinked: Vec<usize>,
}

impl LiveGraph {
    /// Finds every platform and every link. The ids are at first those of [`Graph::build`].
    ///
    /// # Errors
    /// As for [`Graph::build`].
    pub fn new(map: TileMap, movement: &Movement) -> Result<Self, MovementError> {
        movement.check_on(&map)?;
        let terrain = Terrain::new(&map, movement);
        let mut store = Store::new(map.size());
        let stale = terrain.platforms.iter().map(|&platform| store.put(None, platform)).collect();
        let ladder_tiles = map.as_slice().iter().filter(|&&tile| tile == Tile::Ladder).count();
        let movement = movement.clone();
        let mut graph = Self { map, movement, terrain, store, ladder_tiles, stale };
        graph.number_tracks();
        graph.sweep_stale()?;
        Ok(graph)
    }

    /// Changes a tile, and with it the platforms and the links.
    ///
    /// It takes time with the platforms whose flights pass the tile, not with the map. Some edits
    /// take longer: the map's first ladder or its last, a row's first one-way tile or its last, one
    /// that changes where a lift can be stood on, and the first that takes a divided map off the grid.
    ///
    /// # Errors
    /// If the graph would now take minutes or gigabytes. The tile is then put back, and the
    /// platforms at it may have new ids.
    ///
    /// # Panics
    /// If the place is outside the map.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<Changes, MovementError> {
        let old = self.map.tile(cell);
        if old == tile {
            return Ok(Changes::default());
        }
        self.edit(cell, tile).inspect_err(|_| _ = self.edit(cell, old))
    }

    /// The map as it is now.
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// The movement that it was built for.
    pub fn movement(&self) -> &Movement {
        &self.movement
    }

    /// The platform with an id, unless it is gone.
    pub fn platform(&self, id: usize) -> Option<Platform> {
        self.store.get(id).map(|entry| entry.platform)
    }

    /// Each platform with its id, in reading order.
    pub fn platforms(&self) -> impl Iterator<Item = (usize, Platform)> {
        self.store.ids().map(|id| (id, self.store[id].platform))
    }

    /// The ids of those that share a tile with a footing.
    pub(crate) fn platforms_on(&self, footing: Footing) -> impl Iterator<Item = usize> {
        self.store.within(footing.y, footing.x0..footing.x1 + 1).map(|(id, _)| id)
    }

    /// The links that leave a platform; none if it is gone.
    pub fn links_from(&self, id: usize) -> &[Link] {
        self.store.get(id).map_or(&[], |entry| &entry.links)
    }

    /// The links that reach a platform; none if it is gone.
    pub fn links_to(&self, id: usize) -> impl Iterator<Item = &Link> {
        let sources = self.store.get(id).into_iter().flat_map(|entry| &entry.sources);
        sources.filter_map(move |&from| self.links_from(from).iter().find(|link| link.to == id))
    }

    /// Drops from a tile to the platform below it.
    ///
    /// # Errors
    /// If the tile is off the map or blocked, or has no platform below it.
    pub fn foothold_below(&self, cell: Cell) -> Result<Foothold, EndError> {
        foothold_below(&self.map, cell, |Cell { x, y }| self.store.within(y, x..x + 1).next())
    }

    /// The cheapest route to any of the goals. A foothold that an edit has taken away leads nowhere.
    pub fn route(&self, start: Foothold, goals: &[Foothold]) -> Option<Route<'_>> {
        let goals: Vec<_> = goals.iter().copied().filter(|&goal| self.holds(goal)).collect();
        let links = self.store.ids().flat_map(|id| self.links_from(id));
        self.holds(start)
            .then(|| {
                cheapest_route(links.collect(), &self.terrain.movement, start, &goals, |_| 0.0)
            })?
            .map(|(route, _)| route)
    }

    fn holds(&self, Foothold { platform, x }: Foothold) -> bool {
        self.platform(platform).is_some_and(|own| (own.standing.lo..=own.standing.hi).contains(&x))
    }

    /// A copy whose ids count the platforms in reading order, as a [`Playthrough`](super::Playthrough) needs.
    pub fn to_graph(&self) -> Graph {
        let numbers: FxHashMap<_, _> = self.store.ids().zip(0..).collect();
        let links = self.store.ids().flat_map(|id| self.links_from(id));
        let links = links.map(|link| Link {
            from: numbers[&link.from],
            to: numbers[&link.to],
            ..link.clone()
        });
        Graph::of(
            &self.map,
            &self.movement,
            self.platforms().map(|(_, own)| own).collect(),
            links.collect(),
        )
    }
}

impl fmt::Debug for LiveGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveGraph")
            .field("map", &self.map)
            .field("movement", self.movement())
            .finish_non_exhaustive()
    }
}
