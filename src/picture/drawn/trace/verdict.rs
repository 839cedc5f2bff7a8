//! Holds the traced walls to the ink: whatever else is drawn must be a label, a path or a fill.

use super::{Scan, Tally, Traced, Tracer};
use crate::maze::grid::tiling::{Edge, Point};
use crate::maze::{Cell, Grid, Maze, Shape, Way, Ways};
use crate::picture::drawn::layout::Layout;
use crate::picture::drawn::misfit::{Fault, LEAST_TELLING, Misfit};
use crate::picture::pixels::contrast;
use crate::support::union_find::UnionFind;

/// Pixels of paper across a cell, under which other drawings might fit the grid too.
const CRAMPED: f64 = 7.0;
/// The same where square walls lie just on their lines and are all the ink.
const CRAMPED_IF_CRISP: f64 = 2.0;
/// The same for a grid that does not quite fit, to be named as the picture's.
const NEAT_PAPER: f64 = 5.0;
/// One pixel of ink in so many: that is no wall in a neat drawing, in a bare one, and in a clean one.
const NEAT: usize = 12;
const BARE: usize = 50;
const CLEAN: usize = 100;
/// Pixels of paper between labels and walls, under which they may run together.
const LABEL_GAP: f64 = 0.3;
/// The passages to a cell of a perfect maze of middling size.
const PASSAGES_A_CELL: f64 = 0.95;

/// Pixels of ink.
#[derive(Clone, Copy)]
struct Account {
    all: usize,
    /// Those that are no wall.
    left_over: usize,
    /// Those of them that lie inside the border.
    marks: usize,
}

impl Tracer<'_> {
    pub(super) fn judge(mut self, maze: Maze) -> Result<Traced, Misfit> {
        let layout = self.probe.layout;
        let account @ Account { all, left_over, marks } = self.account(&maze);
        let share = self.share(account);
        let paper = layout.unit() * layout.room(self.grid) - 2.0 * self.probe.reach();
        if let Some(fault) = self.fault(&maze, account) {
            let mut misfit = Misfit::new(layout, self.grid, self.scan.ink, fault, share);
            misfit.is_neat = layout.is_ordinary() && paper >= NEAT_PAPER && NEAT * left_over < all;
            return Err(misfit);
        }
        let is_crisp = layout.shape == Shape::Square
            && self.probe.is_exact()
            && marks == 0
            && layout.has_plain_border;
        let is_full = 2 * marks > all
            || CLEAN * marks > all && self.residue.label_room(self.grid).1 < LABEL_GAP;
        let is_cramped = is_full
            || paper < if is_crisp { CRAMPED_IF_CRISP } else { CRAMPED }
            || !layout.has_plain_border && layout.is_thick()
            || left_over > marks + all / CLEAN;
        let is_bare = BARE * marks <= all;
        let is_cut_off = self.tally.is_cut_off;
        Ok(Traced { maze, marks, is_bare, is_cut_off, is_cramped, is_crisp, share })
    }

    /// Rubs out all that a maze may have besides its walls, and counts it on the way.
    fn account(&mut self, maze: &Maze) -> Account {
        let layout = self.probe.layout;
        let mut left_over = self.residue.count();
        // Among blocks, a loop round one corner leaves its post standing, and that is no mark.
        if layout.is_in_blocks() && left_over > 0 {
            self.residue.rub_posts();
            left_over = self.residue.count();
        }
        if layout.shape == Shape::Square && left_over > 0 {
            self.residue.rub_margin();
        }
        let marks = if left_over > 0 { self.residue.count() } else { 0 };
        if marks > 0 {
            self.residue.rub_marks(maze, |cell| is_filled(self.scan, layout, self.grid, cell));
        }
        Account { all: self.scan.sheet.ink.count(), left_over, marks }
    }

    fn fault(&self, maze: &Maze, Account { all, marks, .. }: Account) -> Option<Fault> {
        let Tally { lined, unclear, open, .. } = self.tally;
        let at = |point: Point| self.probe.layout.place(point);
        // A pale line on nearly every open side is the grid itself, as on squared paper.
        let is_squared_paper = open > 3 && 10 * lined.count > 9 * open;
        if let Some(place) = unclear.first.or_else(|| self.parting_speck(maze)) {
            return Some(Fault::Unclear(at(place)));
        } else if !is_squared_paper && let Some(place) = lined.first {
            return Some(Fault::OtherLine(at(place)));
        }
        let misplaced = || {
            let blot = self.blot(maze, marks);
            blot.or_else(|| self.spur(maze, marks)).or_else(|| self.clutter(maze, marks, all))
        };
        self.residue.stray(all - marks).or_else(|| misplaced().map(at)).map(Fault::Stray)
    }

    /// A patchy wall is believed, unless it is what cuts the maze in two.
    fn parting_speck(&self, maze: &Maze) -> Option<Point> {
        if self.tally.patchy.is_empty() {
            return None;
        }
        let grid = self.grid;
        let beyond = |cell, way| grid.tiling().beyond(cell, way).map(|(next, _)| grid.index(next));
        let mut pieces = UnionFind::new(grid.area());
        for (index, cell) in grid.cells().enumerate() {
            for next in maze.ways(cell).iter().filter_map(|way| beyond(cell, way)) {
                pieces.union(index, next);
            }
        }
        let &(cell, way) = self.tally.patchy.iter().find(|&&(cell, way)| {
            beyond(cell, way).is_some_and(|next| pieces.find(next) != pieces.find(grid.index(cell)))
        })?;
        Some(self.probe.layout.side(grid, cell, way).at(0.5))
    }

    /// See [`Misfit::share`].
    fn share(&self, Account { all, marks, .. }: Account) -> f64 {
        let Tally { walls, open, unclear, .. } = self.tally;
        let layout = self.probe.layout;
        let clear = 1.0 - 3.0 * unclear.count as f64 / walls as f64;
        let explained = 1.0 - (self.residue.count() as f64 + marks as f64 / 4.0) / all as f64;
        // A fine enough grid nearly fits anything, but not with about one passage to a cell.
        let passages = open as f64 / self.grid.area() as f64;
        let density = (1.5 - (passages - PASSAGES_A_CELL).abs()).min(1.0);
        // So does the paper of another ink, which covers more than walls do.
        let [wide, high] = layout.spans.map(|span| span.len() + layout.thickness);
        let thinness = (1.6 - all as f64 / wide / high).min(1.0);
        clear * explained * density * thinness
    }

    /// A fill that is only near the ink closes its cell on every side, and hides the true walls.
    fn blot(&self, maze: &Maze, marks: usize) -> Option<Point> {
        let layout = self.probe.layout;
        let grid = self.grid;
        let is_inked = |pixel: Cell| self.scan.sheet.ink.get(pixel.x, pixel.y);
        let mut closed =
            grid.cells().take_while(|_| marks > 0).filter(|&cell| maze.ways(cell) == Ways::NONE);
        closed
            .find(|&cell| {
                inside(layout, grid, cell).all(is_inked)
                    && !is_filled(self.scan, layout, grid, cell)
            })
            .map(|cell| grid.tiling().centre(cell))
    }

    /// A line that runs from a wall into a cell is no label, but a wall of a finer grid.
    fn spur(&self, maze: &Maze, marks: usize) -> Option<Point> {
        const FEW_CELLS: usize = 36;
        let layout = self.probe.layout;
        let grid = self.grid;
        let cells = grid.cells().take_while(|_| marks > 0 && grid.area() < FEW_CELLS);
        let open = cells.filter(|&cell| maze.ways(cell) != Ways::NONE);
        let mut walls = open.flat_map(|cell| walls_of(maze, cell).map(move |way| (cell, way)));
        walls.find_map(|(cell, way)| {
            let side = layout.side(grid, cell, way);
            let centre = grid.tiling().centre(cell);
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
    fn clutter(&self, maze: &Maze, marks: usize, ink: usize) -> Option<Point> {
        let layout = self.probe.layout;
        let grid = self.grid;
        if grid.area() >= LEAST_TELLING {
            return None;
        }
        if grid.area() < 4 && 2 * marks > ink {
            return Some(grid.tiling().centre(Cell::default()));
        }
        let gap = (self.probe.reach() + 1.5) / layout.unit();
        if gap >= 0.08 {
            return None;
        }
        let mut walls =
            grid.cells().flat_map(|cell| walls_of(maze, cell).map(move |way| (cell, way)));
        walls.find_map(|(cell, way)| {
            let side = layout.side(grid, cell, way);
            let centre = grid.tiling().centre(cell);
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

fn walls_of(maze: &Maze, cell: Cell) -> impl Iterator<Item = Way> + use<> {
    (maze.grid().ways(cell) & !maze.ways(cell)).iter()
}
