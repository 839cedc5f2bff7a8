//! What each shape defines: its neighbours, its walls and its centres.
//!
//! Lengths are in units of about one cell, with y down. The defaults are those of square cells, so
//! cells with other ways override all that names, pairs or draws them.

use crate::maze::{Cell, Direction, Links, Size, Way, Ways};

pub(crate) type Point = [f64; 2];

/// A stretch of a wall or of a path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Line(Point, Point),
    /// The angles run clockwise from 3 o'clock, the smaller first.
    Arc {
        centre: Point,
        radius: f64,
        angles: [f64; 2],
    },
}

/// libm gives the same last bit on every machine.
pub(crate) fn on_circle([x, y]: Point, radius: f64, angle: f64) -> Point {
    let (sine, cosine) = libm::sincos(angle);
    [x + radius * cosine, y + radius * sine]
}

impl Edge {
    /// The point that is a share of the way along it.
    #[inline]
    pub fn at(self, share: f64) -> Point {
        let between = |from: f64, to: f64| from + (to - from) * share;
        match self {
            Self::Line(from, to) => [between(from[0], to[0]), between(from[1], to[1])],
            Self::Arc { centre, radius, angles: [from, to] } => {
                on_circle(centre, radius, between(from, to))
            }
        }
    }

    pub fn len(self) -> f64 {
        match self {
            Self::Line(from, to) => distance(from, to),
            Self::Arc { radius, angles: [from, to], .. } => radius * (to - from),
        }
    }

    /// Points from end to end, at most `step` apart.
    pub fn points(self, step: f64) -> impl DoubleEndedIterator<Item = Point> {
        let count = (self.len() / step).ceil().max(1.0) as u32;
        (0..=count).map(move |nth| self.at(f64::from(nth) / f64::from(count)))
    }
}

#[inline]
pub(crate) fn distance(from: Point, to: Point) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

pub(crate) trait Tiling {
    /// The ways that a cell has, also those that lead off the grid.
    fn ways(&self, _cell: Cell) -> Ways {
        Links::ALL.into()
    }

    /// Where one of them leads, and the way back from there.
    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)>;

    /// From 1 to 3 for the cells of one kind, whose neighbours all lie equally far from them in
    /// reading order. 0 for a cell that is like no other.
    fn kind(&self, cell: Cell) -> u8;

    /// The kind of each cell of a row, in one call.
    fn kinds(&self, y: usize, row: &mut [u8]) {
        row.iter_mut().zip(0..).for_each(|(kind, x)| *kind = self.kind(Cell::new(x, y)));
    }

    fn way_name(&self, _cell: Cell, way: Way) -> String {
        way.direction().to_string()
    }

    /// What a message adds to a cell.
    fn region(&self, _cell: Cell) -> Option<String> {
        None
    }

    /// The ways that run along a row.
    fn level_ways(&self) -> Ways {
        (Links::from(Direction::East) | Direction::West).into()
    }

    /// Whether two ways lie opposite each other.
    fn is_straight(&self, pair: Ways) -> bool {
        matches!(pair.bits(), 0b0101 | 0b1010 | 0b11_0000)
    }

    /// The width and the height of its picture.
    fn extent(&self) -> Point;

    fn centre(&self, cell: Cell) -> Point;

    /// The side of the square that a mark may fill.
    fn room(&self) -> f64 {
        1.0
    }

    /// `None` for a way that leaves the paper. If the shape `has_squares`, a line runs east or south,
    /// since it is painted as a box.
    fn side(&self, cell: Cell, way: Way) -> Option<Edge> {
        (way.index() < 4).then(|| side_of_box(self.centre(cell), [0.5; 2], way.direction()))
    }

    /// A wall at the edge of the picture that stands for no way.
    fn rim(&self, _cell: Cell) -> Option<Edge> {
        None
    }

    /// The walls of a cell. One that two cells share in the picture is the earlier one's, unless that
    /// `is_blank`.
    fn walls(&self, cell: Cell, open: Ways, is_blank: &dyn Fn(Cell) -> bool) -> Vec<Edge> {
        let own_side = |way| {
            let side = self.side(cell, way)?;
            let earlier = self.beyond(cell, way).filter(|&(next, _)| {
                next.reading_order() < cell.reading_order() && !is_blank(next)
            });
            let theirs = earlier.and_then(|(next, back)| self.side(next, back));
            theirs
                .is_none_or(|theirs| distance(theirs.at(0.5), side.at(0.5)) > 1e-6)
                .then_some(side)
        };
        (self.ways(cell) & !open).iter().filter_map(own_side).chain(self.rim(cell)).collect()
    }

    /// The polygons that a cell's colour fills.
    fn floors(&self, cell: Cell, _open: Ways) -> Vec<Vec<Point>> {
        vec![corners_of_box(self.centre(cell), [0.5; 2])]
    }

    /// The part of a path that lies in a cell, and leaves it by some ways.
    fn trail(&self, cell: Cell, ways: Ways) -> Vec<Edge> {
        ways.iter()
            .filter_map(|way| Some(Edge::Line(self.centre(cell), self.side(cell, way)?.at(0.5))))
            .collect()
    }
}

/// `half` is half its width and half its height.
pub(super) fn corners_of_box([x, y]: Point, half: Point) -> Vec<Point> {
    let left = x - half[0];
    let top = y - half[1];
    let right = x + half[0];
    let bottom = y + half[1];
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub(super) fn side_of_box([x, y]: Point, half: Point, side: Direction) -> Edge {
    let left = x - half[0];
    let top = y - half[1];
    let right = x + half[0];
    let bottom = y + half[1];
    match side {
        Direction::North => Edge::Line([left, top], [right, top]),
        Direction::East => Edge::Line([right, top], [right, bottom]),
        Direction::South => Edge::Line([left, bottom], [right, bottom]),
        Direction::West => Edge::Line([left, top], [left, bottom]),
    }
}

/// The middle of a square in a column and a row of the picture.
pub(super) fn middle_of(x: usize, y: usize) -> Point {
    [x as f64 + 0.5, y as f64 + 0.5]
}

/// A step among plain squares.
#[inline]
pub(super) fn square_step(size: Size, cell: Cell, way: Way) -> Option<(Cell, Way)> {
    Some((size.neighbour(cell, way.direction())?, way.direction().opposite().into()))
}

/// Whether a cell is off the border.
pub(super) fn is_inner(size: Size, cell: Cell) -> bool {
    (1..size.width - 1).contains(&cell.x) && (1..size.height - 1).contains(&cell.y)
}
