//! Carves a weave. Besides its four neighbours, a cell has the one beyond each straight passage
//! that lies across its way.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::observer::Observer;
use super::table::Table;
use crate::maze::grid::UNDER;
use crate::maze::{Direction, Links, Size, Way, Ways};
use crate::support::union_find::UnionFind;

/// A tunnel's way is its direction's and this many more.
const TUNNEL: u8 = 4;

pub(super) struct WeaveCarver<'a, O>(pub Table<'a, O>);

impl<O: Observer> WeaveCarver<'_, O> {
    fn is_crossed(&self, spot: Spot) -> bool {
        self.0.links[spot.index()].has(UNDER)
    }

    /// The tunnels from a cell that end at one which passes a test.
    fn tunnels(&self, spot: Spot, test: impl Fn(Spot) -> bool) -> Ways {
        let can_tunnel = |way: Way| {
            let over = self.0.beside(spot, way);
            let across = way.direction().transposed();
            self.0.links[over.index()] == (Links::from(across) | across.opposite()).into()
                && self.0.neighbours(over).has(way)
                && test(self.0.beside(over, way))
        };
        Ways(self.0.visited_neighbours(spot).filter(can_tunnel).bits() << TUNNEL)
    }

    /// For Kruskal's algorithm: tries a crossing at random inner cells, and returns what they join.
    pub fn lay_crossings(&mut self, size: Size, tries: usize, dice: &mut Dice) -> UnionFind {
        let mut sets = UnionFind::new(self.len());
        for _ in (0..tries).take_while(|_| size.width > 2 && size.height > 2) {
            let spot = Spot::at(
                (1 + dice.below(size.height - 2)) * size.width + 1 + dice.below(size.width - 2),
            );
            if !self.is_fresh(spot) || self.0.neighbours(spot) != Links::ALL.into() {
                continue;
            }
            let ends = Direction::ALL.map(|way| self.0.beside(spot, way.into()));
            let [north, east, south, west] = ends.map(|end| sets.find(end.index()));
            // The first passage may be what joins the ends of the second.
            if north == south
                || east == west
                || [[east, west], [west, east]].contains(&[north, south])
            {
                continue;
            }
            let top = if dice.coin() { Direction::North } else { Direction::East };
            for way in [top, top.opposite()] {
                sets.union(spot.index(), self.carve(spot, way.into()).0.index());
            }
            let from = ends[top.transposed().opposite() as usize];
            sets.union(
                from.index(),
                self.carve(from, Way(top.transposed() as u8 + TUNNEL)).0.index(),
            );
        }
        sets
    }
}

impl<O: Observer> Carver for WeaveCarver<'_, O> {
    const OWN_WALLS: usize = 2;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn nth(&self, number: usize) -> Spot {
        self.0.nth(number)
    }

    fn area(&self) -> usize {
        self.0.area()
    }

    fn is_on(&self, spot: Spot) -> bool {
        self.0.is_on(spot)
    }

    fn is_fresh(&self, spot: Spot) -> bool {
        self.0.is_fresh(spot)
    }

    fn beside(&self, spot: Spot, way: Way) -> Spot {
        let straight = way.direction().into();
        let steps = 1 + way.0 / TUNNEL;
        (0..steps).fold(spot, |at, _| self.0.beside(at, straight))
    }

    fn fresh_neighbours(&self, spot: Spot) -> Ways {
        self.0.fresh_neighbours(spot) | self.tunnels(spot, |end| self.is_fresh(end))
    }

    fn visited_neighbours(&self, spot: Spot) -> Ways {
        self.0.visited_neighbours(spot) | self.tunnels(spot, |end| !self.is_fresh(end))
    }

    /// A crossing has no side to spare.
    fn own_wall(&self, spot: Spot, nth: usize) -> Option<Way> {
        self.0
            .own_wall(spot, nth)
            .filter(|&way| !self.is_crossed(spot) && !self.is_crossed(self.0.beside(spot, way)))
    }

    fn pick(ways: Ways, dice: &mut Dice) -> Way {
        dice.way(ways)
    }

    fn visit(&mut self, spot: Spot) {
        self.0.visit(spot);
    }

    fn carve(&mut self, spot: Spot, way: Way) -> (Spot, Way) {
        let straight = Way::from(way.direction());
        let back = Way::from(way.direction().opposite());
        let near = self.0.beside(spot, straight);
        let end = self.beside(spot, way);
        if way.0 >= TUNNEL {
            self.0.open(spot, straight.into());
            self.0.open(near, UNDER.into());
            self.0.open(end, back.into());
            self.0.tell(&[spot, near, end]);
            return (end, Way(back.0 + TUNNEL));
        }
        // One of Wilson's walks may end in the cell that it has just gone under. That is a junction.
        if self.is_crossed(near) {
            self.0.links[near.index()] = Links::ALL.into();
        }
        self.0.carve(spot, way)
    }

    fn arrow(&self, spot: Spot) -> Way {
        self.0.arrow(spot)
    }

    fn set_arrow(&mut self, spot: Spot, way: Way) {
        self.0.set_arrow(spot, way);
    }
}
