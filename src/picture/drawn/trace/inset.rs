//! Reads inset cells. Stubs lead from each open side to the next cell. Where they lead to a closed
//! side instead, the passage goes under that cell.

use super::Tracer;
use crate::maze::grid::inset::Inset;
use crate::maze::grid::tiling::{Edge, Point, distance};
use crate::maze::grid::{UNDER, is_crossing};
use crate::maze::{Cell, Direction, Links, Ways};

impl Tracer<'_> {
    /// `None` as soon as too many sides are unclear.
    pub(super) fn inset_numbers(&mut self, inset: Inset) -> Option<Vec<Ways>> {
        let grid = self.grid;
        let number = |cell| {
            let ways = self.inset_number(inset, cell);
            self.is_hopeful().then_some(ways)
        };
        grid.cells().map(number).collect()
    }

    fn inset_number(&mut self, inset: Inset, cell: Cell) -> Ways {
        let size = self.grid.size();
        let centre = self.grid.tiling().centre(cell);
        let inward = Links::from_fn(|way| size.neighbour(cell, way).is_some());
        let open = Links::from_fn(|way| self.is_open(cell, way.into(), !inward.has(way)));
        let joined = Links::from_fn(|way| inward.has(way) && self.has_stubs(inset, centre, way));
        if open == Links::ALL && joined == Links::NONE {
            // A masked cell is not drawn.
            return Ways::NONE;
        }
        for way in (open | joined).directions() {
            inset.stub_walls(centre, way).into_iter().for_each(|stub| self.add_wall(stub));
        }
        let crossed = Ways::from(open) | UNDER;
        if joined == Links::ALL && is_crossing(crossed) {
            return crossed;
        }
        if joined != open & inward {
            self.doubt(centre);
        }
        open.into()
    }

    /// They are looked for on the edge of the square, so that both cells see the same.
    fn has_stubs(&mut self, inset: Inset, centre: Point, way: Direction) -> bool {
        let outer_end = |stub: Edge| {
            let ends = [stub.at(0.0), stub.at(1.0)];
            ends[usize::from(distance(ends[1], centre) > distance(ends[0], centre))]
        };
        let across = usize::from(way.delta().1 == 0);
        let ends = inset.stub_walls(centre, way).map(outer_end);
        // The nudge keeps rounding from putting the two cells' points in different pixels.
        let [one, other] = ends.map(|end| {
            self.probe.has_ink(self.probe.layout.pixel(end).map(|own| own + 1e-6), across)
        });
        if one != other {
            self.doubt(ends[0]);
        }
        one
    }
}
