//! The ways in which a grid might lie on the ink. Each file proposes those of some shapes, from
//! the measures of the ink alone. Tracing then shows which is right.

mod inset;
mod polar;
mod slanted;
mod square;

use super::area::Area;
use super::lines::{Lines, Span};
use crate::maze::grid::inset::Inset;
use crate::maze::grid::tiling::{Edge, Point};
use crate::maze::{Cell, Grid, Shape, Size, Way};
use crate::support::bit_grid::BitGrid;

/// How a drawing shows the side of a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Strokes {
    /// As the shape has it.
    Plain,
    /// Arcs are straight, as in the book, except on the rim.
    Chords,
    /// The rim's are too.
    Polygon,
    Inset(Inset),
}

/// The ink of one area, with its measures.
pub(super) struct Sheet {
    pub ink: BitGrid,
    pub across: Lines,
    pub down: Lines,
}

impl Sheet {
    pub fn new(ink: &BitGrid, area: &Area) -> Self {
        let ink = ink.within(&area.columns, &area.rows);
        let across = Lines::measure(&ink.transposed(), area.columns.clone());
        Self { across, down: Lines::measure(&ink, area.rows.clone()), ink }
    }

    /// About how many cells a bare maze has if its rows and columns cross as many strokes as these.
    pub fn likely_cells(&self) -> usize {
        self.across.crossings * self.down.crossings
    }

    /// Along the grid's x and its y.
    fn axes(&self, is_transposed: bool) -> [&Lines; 2] {
        if is_transposed { [&self.down, &self.across] } else { [&self.across, &self.down] }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub shape: Shape,
    /// Of a polar grid, about the cells of an average ring, and the rings.
    pub size: Size,
    pub strokes: Strokes,
    /// Of the walls, in pixels.
    pub thickness: f64,
    /// Where the walls are expected to end, along the grid's x and its y.
    pub spans: [Span; 2],
    /// The pixel of the grid's own origin, and the pixels of its unit, along the same axes.
    origin: Point,
    scale: Point,
    /// The grid's rows are columns of the picture.
    pub is_transposed: bool,
    /// Its cells are plainly wider than high, or higher than wide.
    pub is_stretched: bool,
    /// Its first column is there only to make the second an odd one.
    pub is_padded: bool,
    /// The border is as thick as the other walls.
    pub has_plain_border: bool,
}

impl Layout {
    /// The coarsest first. With `cell`, only those whose rows are that many pixels apart.
    pub fn all(sheet: &Sheet, shape: Option<Shape>, cell: Option<Size>) -> Vec<Self> {
        let mut layouts = Vec::new();
        let wants = |own: Shape| shape.is_none_or(|shape| shape == own);
        if shape.is_none_or(Shape::has_squares) {
            // Two lines close together would also pass for one wall, with the crossings lost.
            layouts.extend(inset::layouts(sheet, shape == Some(Shape::Weave)));
            layouts.extend(square::layouts(sheet, cell));
        }
        for is_transposed in [false, true] {
            for own in [Shape::Hex, Shape::Triangle].into_iter().filter(|&own| wants(own)) {
                layouts.extend(slanted::layouts(sheet, own, is_transposed, cell));
            }
            if wants(Shape::Polar) {
                layouts.extend(polar::layouts(sheet, is_transposed));
            }
        }
        layouts.retain(|layout| cell.is_none_or(|cell| layout.has_cell(cell)));
        layouts.sort_by_key(Self::fineness);
        layouts
    }

    /// One in which the part of the grid from `corner`, `extent` units large, fills the spans.
    fn new(
        shape: Shape,
        size: Size,
        thickness: f64,
        spans: [Span; 2],
        corner: Point,
        extent: Point,
    ) -> Self {
        let scale = [0, 1].map(|axis| spans[axis].len() / extent[axis]);
        let origin = [0, 1].map(|axis| spans[axis].start - corner[axis] * scale[axis]);
        Self {
            shape,
            size,
            strokes: Strokes::Plain,
            thickness,
            spans,
            origin,
            scale,
            is_transposed: false,
            is_stretched: false,
            is_padded: false,
            has_plain_border: true,
        }
    }

    /// About how many cells lie on the ink.
    fn fineness(&self) -> usize {
        match self.shape {
            Shape::Square => self.size.area(),
            // They reach beyond the ink, and the plain way round is to come first.
            _ => (self.size.width - usize::from(self.is_padded)) * self.size.height,
        }
    }

    /// Squares are a weave, which may have no crossing.
    pub fn grid(&self) -> Option<Grid> {
        match self.shape {
            Shape::Polar => Grid::new(Shape::Polar, &[self.size.height]).ok(),
            Shape::Square => Grid::of_size(Shape::Weave, self.size, 1).ok(),
            shape => Grid::of_size(shape, self.size, 1).ok(),
        }
    }

    /// The pixels of a unit, which is about one cell.
    pub fn unit(&self) -> f64 {
        self.scale[0].min(self.scale[1])
    }

    /// Whether the paper between its walls could be the walls of another maze.
    pub fn is_thick(&self) -> bool {
        4.0 * self.thickness > self.unit()
    }

    /// Whether it is even squares with walls of some width, as an enlarged map of tiles is.
    pub fn is_in_blocks(&self) -> bool {
        (self.shape, self.strokes) == (Shape::Square, Strokes::Plain)
            && (self.is_thick() || self.thickness >= 3.0)
            && !self.is_stretched
    }

    /// Whether its walls are wider than its passages.
    pub fn is_heavy(&self) -> bool {
        self.thickness > 0.6 * self.unit()
    }

    /// Thin walls, a plain border and enough even cells: chance does not draw such a grid.
    pub fn is_ordinary(&self) -> bool {
        !self.is_thick()
            && self.has_plain_border
            && !self.is_stretched
            && self.size.width.min(self.size.height) >= 3
    }

    /// The pixels from one row or ring to the next.
    pub fn pitch(&self) -> f64 {
        self.scale[1] * if self.shape == Shape::Triangle { slanted::triangle_row() } else { 1.0 }
    }

    /// In pixels.
    pub fn shortest_side(&self) -> f64 {
        self.unit() / if self.shape == Shape::Hex { 3_f64.sqrt() } else { 1.0 }
    }

    /// The units across the inside of a cell.
    pub fn room(&self, grid: &Grid) -> f64 {
        match (self.strokes, self.shape) {
            (Strokes::Inset(inset), _) => 2.0 * inset.half,
            (_, Shape::Square) => 1.0,
            _ => grid.tiling().room(),
        }
    }

    fn has_cell(&self, cell: Size) -> bool {
        let is_near = |pixels: f64, given: usize| (pixels - given as f64).abs() < 1.0;
        let cell = if self.is_transposed { cell.transposed() } else { cell };
        is_near(self.pitch(), cell.height)
            && (self.shape != Shape::Square || is_near(self.scale[0], cell.width))
    }

    /// Along the grid's axes.
    #[inline]
    pub fn scaled(&self, [x, y]: Point) -> Point {
        [self.origin[0] + x * self.scale[0], self.origin[1] + y * self.scale[1]]
    }

    /// Where a point of the grid is in the picture.
    #[inline]
    pub fn pixel(&self, point: Point) -> Point {
        let [x, y] = self.scaled(point);
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    /// The same in whole pixels, for a message.
    pub fn place(&self, point: Point) -> Cell {
        let [x, y] = self.pixel(point);
        Cell::new(x as usize, y as usize)
    }

    /// The stroke that stands for a side when it is closed.
    #[inline]
    pub fn side(&self, grid: &Grid, cell: Cell, way: Way) -> Edge {
        let tiling = grid.tiling();
        let own = || tiling.side(cell, way).expect("each way of a flat grid has a side");
        match self.strokes {
            Strokes::Inset(inset) => inset.side(tiling.centre(cell), way.direction()),
            Strokes::Plain => own(),
            Strokes::Chords if tiling.beyond(cell, way).is_none() => own(),
            Strokes::Chords | Strokes::Polygon => Edge::Line(own().at(0.0), own().at(1.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    #[test]
    fn the_true_grid_is_proposed_with_its_corners_on_the_walls() {
        let layout = Sketch::thin(MAZE).layout(4, 3);
        assert_eq!(
            [[0.0, 0.0], [4.0, 3.0]].map(|own| layout.place(own)),
            [Cell::new(1, 1), Cell::new(81, 61)]
        );
        assert!(layout.is_ordinary());
    }

    #[test]
    fn a_given_shape_and_cell_rule_out_the_others() {
        let layouts =
            Layout::all(&Sketch::thin(MAZE).sheet, Some(Shape::Square), Some(Size::new(20, 20)));
        assert!(!layouts.is_empty());
        assert!(
            layouts.iter().all(|own| own.shape == Shape::Square && own.size == Size::new(4, 3))
        );
    }
}
