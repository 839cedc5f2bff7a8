//! A level that is seen from above.
//!
//! The body's box moves wherever it fits. It passes between two walls just if the least block of
//! whole tiles that holds it does, so that block stands for it. A place is its top left tile.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::maze::{Cell, Direction, Size};
use crate::platforms::{
    Contact, Footing, Ground, Movement, MovementError, Place, Stop, Target, Touched,
};
use crate::support::bit_grid::BitGrid;
use crate::support::groups::Groups;
use crate::support::union_find::UnionFind;
use crate::tiles::{Device, Tile, TileMap};

/// A body that is so little over a whole number of tiles is that, but for a rounding error.
const ROUNDING: f64 = 1e-7;

/// Places side by side in one row.
#[derive(Debug, Clone, Copy)]
struct Run {
    y: usize,
    x0: usize,
    x1: usize,
}

pub(super) struct Floor {
    size: Size,
    block: Size,
    /// Solid and hazard tiles.
    blocked: BitGrid,
    /// In reading order. The barriers are no part of them.
    runs: Vec<Run>,
    /// The stop of each run, and the runs of each stop that has any.
    stop_of: Vec<u32>,
    runs_of: Groups<u32>,
    stops: Vec<Stop>,
    barriers: FxHashMap<Cell, Vec<usize>>,
    /// By the stop and the target: where the body is when it has touched that, and the tile.
    contacts: FxHashMap<(usize, usize), Vec<(Cell, Cell)>>,
    /// The stops that stand for several places.
    entered: FxHashMap<Vec<Cell>, usize>,
}

impl Floor {
    pub fn new(
        map: &TileMap,
        movement: &Movement,
        targets: &[Target<'_>],
        seeks_deaths: bool,
    ) -> Result<Self, MovementError> {
        let size = map.size();
        movement.check(map.notes().divide())?;
        let block = block_for(movement, map);
        let blocked = BitGrid::pack(size, map.as_slice(), Tile::blocks);
        let mut barred = blocked.clone();
        let mut barriers = FxHashMap::<_, Vec<_>>::default();
        for target in targets.iter().filter(|target| target.contact == Contact::Barrier) {
            for &tile in target.tiles.iter().filter(|&&tile| size.contains(tile)) {
                barred.set(tile.x, tile.y);
                barriers.entry(tile).or_default().push(target.id);
            }
        }
        let runs = runs_in(&barred, block);
        let (stop_of, count) = join(&runs);
        let mut floor = Self {
            size,
            block,
            blocked,
            runs,
            runs_of: Groups::new(count, stop_of.iter().map(|&stop| stop as usize).zip(0..)),
            stop_of,
            stops: std::iter::repeat_with(Stop::default).take(count).collect(),
            barriers,
            contacts: FxHashMap::default(),
            entered: FxHashMap::default(),
        };
        for target in targets {
            floor.add_target(target);
        }
        if seeks_deaths {
            for tile in size.cells().filter(|&tile| map.tile(tile) == Tile::Hazard) {
                let beside: Vec<_> = floor.touching(tile, Contact::Lock).collect();
                for (stop, _) in beside {
                    floor.stops[stop].can_die = true;
                }
            }
        }
        floor.add_doors(map);
        floor.stops = floor.stops.into_iter().map(Stop::tidied).collect();
        Ok(floor)
    }

    /// The places at which the body would overlap a tile, with those that stand on its middle first.
    fn places_over(&self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> + use<> {
        let Size { width, height } = self.block;
        let across = (0..width).map(move |nth| (width / 2 + nth) % width);
        let steps =
            (0..height).rev().flat_map(move |up| across.clone().map(move |left| (left, up)));
        steps
            .filter_map(move |(left, up)| Some(Cell::new(x.checked_sub(left)?, y.checked_sub(up)?)))
    }

    fn fits(&self, Cell { x, y }: Cell) -> bool {
        let columns = x..x + self.block.width;
        let rows = y..y + self.block.height;
        columns.end <= self.size.width
            && rows.end <= self.size.height
            && self.blocked.runs(rows, columns, true).next().is_none()
    }

    /// Each stop from which a tile is touched, with where the body then is.
    fn touching(&self, tile: Cell, contact: Contact) -> impl Iterator<Item = (usize, Cell)> {
        let over = self.places_over(tile).filter(move |&place| {
            self.size.contains(place) && (contact != Contact::Barrier || self.fits(place))
        });
        over.flat_map(move |place| {
            let ways = if contact == Contact::Overlap { &[][..] } else { &Direction::ALL };
            let beside = ways.iter().filter_map(move |&way| self.size.neighbour(place, way));
            let from = std::iter::once(place).chain(beside);
            from.filter_map(move |from| {
                Some((self.stop_at(from)?, if contact == Contact::Lock { from } else { place }))
            })
        })
    }

    fn add_target(&mut self, &Target { id, tiles, contact }: &Target<'_>) {
        let touches =
            tiles.iter().flat_map(|&tile| self.touching(tile, contact).map(move |own| (own, tile)));
        for ((stop, place), tile) in touches.collect::<Vec<_>>() {
            let places = self.contacts.entry((stop, id)).or_default();
            // Where the body passes through, one place is as good as another.
            if places.is_empty() || contact != Contact::Overlap {
                places.push((place, tile));
                self.stops[stop].touches.push(Touched { target: id, is_in_flight: false });
            }
        }
    }

    /// Doors of one name are one hub.
    fn add_doors(&mut self, map: &TileMap) {
        let mut hubs = BTreeMap::<_, [Vec<Cell>; 2]>::new();
        for (tile, device) in map.devices() {
            let (key, exit) = match *device {
                Device::Door(ref name) => (Ok(name), tile),
                Device::DoorTo(exit) => (Err(exit.reading_order()), exit),
                _ => continue,
            };
            let [entries, exits] = hubs.entry(key).or_default();
            entries.push(tile);
            exits.push(exit);
        }
        for [entries, exits] in hubs.into_values() {
            let hub = self.stop_for(&exits.into_iter().map(Place::at).collect::<Vec<_>>());
            let stops = entries.into_iter().flat_map(|tile| self.touching(tile, Contact::Overlap));
            for (stop, _) in stops.collect::<Vec<_>>() {
                self.stops[stop].next.push(hub);
            }
        }
    }

    fn stop_for(&mut self, places: &[Place]) -> usize {
        let settled = places.iter().filter_map(|place| {
            let given = place.point.map(|point| self.place_of(point));
            given.into_iter().chain(self.places_over(place.tile)).find(|&own| self.fits(own))
        });
        let mut places: Vec<_> = settled.collect();
        places.sort_by_key(|place| place.reading_order());
        places.dedup();
        let first = places.first().and_then(|&place| self.stop_at(place));
        if let Some(only) = first
            && places.iter().all(|&place| self.stop_at(place) == first)
        {
            return only;
        } else if let Some(&known) = self.entered.get(&places) {
            return known;
        }
        let number = self.stops.len();
        let mut stop = Stop::default();
        for &place in &places {
            stop.next.extend(self.stop_at(place));
            for tile in self.block.cells().map(|own| Cell::new(place.x + own.x, place.y + own.y)) {
                for &target in self.barriers.get(&tile).into_iter().flatten() {
                    stop.touches.push(Touched { target, is_in_flight: true });
                    self.contacts.entry((number, target)).or_default().push((place, tile));
                }
            }
        }
        self.stops.push(stop.tidied());
        self.entered.insert(places, number);
        number
    }

    fn feet_at(&self, Cell { x, y }: Cell) -> [f64; 2] {
        [x as f64 + self.block.width as f64 / 2.0, (y + self.block.height) as f64]
    }

    fn place_of(&self, [x, y]: [f64; 2]) -> Cell {
        Cell::new((x - self.block.width as f64 / 2.0) as usize, y as usize - self.block.height)
    }

    fn runs_of(&self, stop: usize) -> impl Iterator<Item = Run> {
        let numbers = if stop < self.runs_of.len() { &self.runs_of[stop] } else { &[] };
        numbers.iter().map(|&run| self.runs[run as usize])
    }
}

pub(in crate::game) fn block_for(movement: &Movement, map: &TileMap) -> Size {
    let side = |tiles: f64| (tiles * map.notes().divide() as f64 - ROUNDING).ceil() as usize;
    Size::new(side(movement.body_width), side(movement.body_height))
}

fn runs_in(blocked: &BitGrid, block: Size) -> Vec<Run> {
    let Size { width, height } = blocked.size();
    let rows = (0..(height + 1).saturating_sub(block.height)).flat_map(|y| {
        let gaps = blocked.runs(y..y + block.height, 0..width, false);
        gaps.filter(|gap| gap.len() >= block.width).map(move |gap| Run {
            y,
            x0: gap.start,
            x1: gap.end - block.width,
        })
    });
    rows.collect()
}

/// The number of each run's connected part, and how many there are.
fn join(runs: &[Run]) -> (Vec<u32>, usize) {
    let mut parts = UnionFind::new(runs.len());
    let mut above = 0;
    for (number, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].x1) < (run.y, run.x0) {
            above += 1;
        }
        let touching =
            (above..number).take_while(|&own| runs[own].y < run.y && runs[own].x0 <= run.x1);
        touching.for_each(|own| _ = parts.union(own, number));
    }
    parts.into_labels()
}

impl Ground for Floor {
    fn stops(&self) -> &[Stop] {
        &self.stops
    }

    fn work(&self) -> u64 {
        (self.size.area() / 8 + 4 * self.runs.len() + 16 * self.contacts.len()) as u64
    }

    fn enter(&mut self, places: &[Place]) -> Result<usize, MovementError> {
        Ok(self.stop_for(places))
    }

    fn places_after(&mut self, stop: usize, target: usize) -> Vec<Place> {
        let contacts = self.contacts.get(&(stop, target)).into_iter().flatten();
        contacts.map(|&(place, tile)| Place::standing(tile, self.feet_at(place))).collect()
    }

    fn place_on(&self, stop: usize) -> Option<Place> {
        let first = self.runs_of(stop).next().map(|run| Cell::new(run.x0, run.y))?;
        Some(Place::standing(first, self.feet_at(first)))
    }

    fn footings(&self, stop: usize) -> Vec<Footing> {
        let footing = |Run { y, x0, x1 }| Footing {
            y,
            x0,
            x1,
            ends: [x0, x1].map(|x| self.feet_at(Cell::new(x, y))),
        };
        self.runs_of(stop).map(footing).collect()
    }

    fn stop_at(&self, Cell { x, y }: Cell) -> Option<usize> {
        let number = self.runs.partition_point(|run| (run.y, run.x1) < (y, x));
        self.runs.get(number).filter(|run| run.y == y && run.x0 <= x)?;
        Some(self.stop_of[number] as usize)
    }
}
