//! Holds the traced walls to the ink: whatever else is drawn must be a label, a path or a fill.

use super::{Scan, Tally, Traced, Tracer};
use crate::format::picture::layout::Layout;
use crate::format::picture::misfit::{Fault, Misfit};
use crate::format::picture::pixels::contrast;
use crate::maze::{Cell, Way, Ways};
use crate::shapes::tiling::{Edge, Point};
use crate::shapes::{Grid, Shape, ShapedMaze};

impl Tracer<'_> {
    pub(super) fn judge(mut self, maze: ShapedMaze) -> Result<Traced, Misfit> {
        let (layout, Tally { lined, unclear, is_cut_off, open, .. }) =
            (self.probe.layout, &self.tally);
        let (ink, mut with_margin) = (self.scan.sheet.ink.count(), self.residue.count());
        // Among blocks, a loop round one corner leaves its post standing, and that is no mark.
        if layout.is_in_blocks() && with_margin > 0 {
            self.residue.rub_posts();
            with_margin = self.residue.count();
        }
        if layout.shape == Shape::Square && with_margin > 0 {
            self.residue.rub_margin();
        }
        let marks = if with_margin > 0 { self.residue.count() } else { 0 };
        if marks > 0 {
            self.residue.rub_marks(&maze, |cell| is_filled(self.scan, layout, self.grid, cell));
        }
        let at = |point: Point| layout.place(point);
        // A pale line on every open side is the grid itself, as on squared paper.
        let is_squared_paper = *open > 3 && 10 * lined.0 > 9 * open;
        let fault = (unclear.1.map(|place| Fault::Unclear(at(place))))
            .or_else(|| {
                lined.1.filter(|_| !is_squared_paper).map(|place| Fault::OtherLine(at(place)))
            })
            .or_else(|| self.residue.stray(ink - marks).map(Fault::Stray))
            .or_else(|| self.blot(&maze, marks).map(|place| Fault::Stray(at(place))))
            .or_else(|| self.spur(&maze, marks).map(|place| Fault::Stray(at(place))))
            .or_else(|| self.clutter(&maze, marks, ink).map(|place| Fault::Stray(at(place))));
        let walls = self.tally.walls as f64;
        let clear = 1.0 - 3.0 * unclear.0 as f64 / walls;
        let explained = 1.0 - (self.residue.count() as f64 + marks as f64 / 4.0) / ink as f64;
        // A fine enough grid nearly fits anything, but not with about one passage to a cell.
        let density = (1.5 - (*open as f64 / self.grid.area() as f64 - 0.95).abs()).min(1.0);
        // So does the paper of another ink, which covers more than walls do.
        let [wide, high] = layout.spans.map(|span| span.len() + layout.thickness);
        let share = clear * explained * density * (1.6 - ink as f64 / wide / high).min(1.0);
        let paper = layout.unit() * layout.room(self.grid) - 2.0 * self.probe.reach();
        let Some(fault) = fault else {
            let is_crisp = layout.shape == Shape::Square
                && self.probe.is_exact()
                && marks == 0
                && layout.has_plain_border;
            let is_full =
                2 * marks > ink || 100 * marks > ink && self.residue.label_room(self.grid).1 < 0.3;
            let is_cramped = is_full
                || paper < if is_crisp { 2.0 } else { 7.0 }
                || !layout.has_plain_border && layout.is_thick()
                || with_margin > marks + ink / 100;
            return Ok(Traced {
                maze,
                marks,
                is_bare: 50 * marks <= ink,
                is_cut_off: *is_cut_off,
                is_cramped,
                is_crisp,
                share,
            });
        };
        let mut misfit = Misfit::new(layout, self.grid, fault, share);
        misfit.is_neat = layout.is_ordinary() && paper >= 5.0 && 12 * with_margin < ink;
        Err(misfit)
    }

    /// A fill that is only near the ink closes its cell on every side, and hides the true walls.
    fn blot(&self, maze: &ShapedMaze, marks: usize) -> Option<Point> {
        let (layout, grid) = (self.probe.layout, self.grid);
        let is_inked = |pixel: Cell| self.scan.sheet.ink.get(pixel.x, pixel.y);
        let mut closed =
            grid.cells().take_while(|_| marks > 0).filter(|&cell| maze.links(cell) == Ways::NONE);
        closed
            .find(|&cell| {
                inside(layout, grid, cell).all(is_inked)
                    && !is_filled(self.scan, layout, grid, cell)
            })
            .map(|cell| grid.tiling().centre(cell))
    }

    /// A line that runs from a wall into a cell is no label, but a wall of a finer grid.
    fn spur(&self, maze: &ShapedMaze, marks: usize) -> Option<Point> {
        const FEW_CELLS: usize = 36;
        let (layout, grid) = (self.probe.layout, self.grid);
        let cells = grid.cells().take_while(|_| marks > 0 && grid.area() < FEW_CELLS);
        let open = cells.filter(|&cell| maze.links(cell) != Ways::NONE);
        let mut walls = open.flat_map(|cell| walls_of(maze, cell).map(move |way| (cell, way)));
        walls.find_map(|(cell, way)| {
            let (side, centre) = (layout.side(grid, cell, way), grid.tiling().centre(cell));
            let inward = [0, 1].map(|axis| centre[axis] - side.at(0.5)[axis]);
            let place = |along: f64, depth: f64| {
                [0, 1].map(|axis| side.at(along)[axis] + depth * inward[axis])
            };
            let is_spur = |&along: &f64| {
                (0..=24).all(|step| {
                    let Cell { x, y } = layout.place(place(along, f64::from(step) / 30.0));
                    self.scan.sheet.ink.get(x, y)
                })
            };
            [1.0 / 3.0, 0.5, 2.0 / 3.0].into_iter().find(is_spur).map(|along| place(along, 0.5))
        })
    }

    /// A frame round anything at all would pass for a maze of a few cells. In a real one the labels
    /// are less than the walls, and nothing of any colour stands against a wall.
    fn clutter(&self, maze: &ShapedMaze, marks: usize, ink: usize) -> Option<Point> {
        let (layout, grid) = (self.probe.layout, self.grid);
        if grid.area() >= 9 {
            return None;
        }
        if grid.area() < 4 && 2 * marks > ink {
            return Some(grid.tiling().centre(Cell::default()));
        }
        let gap = (self.probe.reach() + 1.5) / layout.unit();
        let walls = grid.cells().flat_map(|cell| walls_of(maze, cell).map(move |way| (cell, way)));
        walls.filter(|_| gap < 0.08).find_map(|(cell, way)| {
            let (side, centre) = (layout.side(grid, cell, way), grid.tiling().centre(cell));
            let place =
                |percent: u8| Edge::Line(side.at(f64::from(percent) / 100.0), centre).at(2.0 * gap);
            let color = |percent: u8| {
                let [x, y] = layout.pixel(place(percent));
                self.scan.pixels.color(x as usize, y as usize)
            };
            (25..75)
                .find(|&percent| contrast(color(percent), color(25)) > self.scan.ink.contrast / 6)
                .map(place)
        })
    }
}

/// Whether a cell is painted in the ink itself.
fn is_filled(scan: Scan<'_>, layout: &Layout, grid: &Grid, cell: Cell) -> bool {
    let is_ink = |pixel: Cell| contrast(scan.pixels.color(pixel.x, pixel.y), scan.ink.color) < 12;
    grid.area() > 1 && inside(layout, grid, cell).all(is_ink)
}

/// Pixels all over a cell.
fn inside(layout: &Layout, grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let centre = grid.tiling().centre(cell);
    grid.ways(cell).iter().map(move |way| layout.side(grid, cell, way)).flat_map(move |side| {
        [0.2, 0.5, 0.8].map(|share| layout.place(Edge::Line(centre, side.at(share)).at(share)))
    })
}

fn walls_of(maze: &ShapedMaze, cell: Cell) -> impl Iterator<Item = Way> + use<> {
    (maze.grid().ways(cell) & !maze.links(cell)).iter()
}
