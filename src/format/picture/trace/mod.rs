//! Reads a maze off the ink by one layout, and holds it to the ink: each wall must be clearly there
//! or clearly not, and the walls must be nearly all that is drawn.

mod inset;

use super::ink::Ink;
use super::layout::{Layout, Sheet, Strokes};
use super::misfit::{Fault, Misfit};
use super::pixels::{Pixels, contrast};
use super::probe::{Probe, Side};
use super::residue::Residue;
use crate::maze::{Cell, Way, Ways};
use crate::shapes::tiling::{Edge, Point};
use crate::shapes::{Grid, Shape, ShapedMaze};

/// Cells that are looked at before a layout is traced.
const GLANCES: usize = 96;

/// One picture, as one ink shows it.
#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    pub pixels: &'a Pixels,
    pub ink: &'a Ink,
    pub sheet: &'a Sheet,
}

pub(super) struct Traced {
    /// Blank space is still open cells.
    pub maze: ShapedMaze,
    /// Pixels of ink that are no wall.
    pub marks: usize,
    /// Walls of the border lie beyond the picture.
    pub is_cut_off: bool,
    /// The cells are so small that other drawings might fit them too.
    pub is_cramped: bool,
    /// Square walls lie just on their lines, and are all the ink.
    pub is_crisp: bool,
    /// See [`Misfit::share`].
    pub share: f64,
}

/// What has been seen of the sides so far.
#[derive(Default)]
struct Tally {
    walls: usize,
    open: usize,
    /// The open ones that have a line of another colour, and the first of them.
    lined: (usize, Option<Point>),
    unclear: (usize, Option<Point>),
    is_cut_off: bool,
    /// The least and the most of the walls' ends, along each axis of the grid.
    ends: Option<[Point; 2]>,
}

struct Tracer<'a> {
    scan: Scan<'a>,
    grid: &'a Grid,
    probe: Probe<'a>,
    residue: Residue<'a>,
    tally: Tally,
}

/// Whether the sides of some cells all over the grid are mostly clear, and some are walls.
pub(super) fn is_promising(probe: &Probe<'_>, grid: &Grid) -> bool {
    let (layout, area) = (probe.layout, grid.area());
    let (mut walls, mut unclear, mut all) = (0, 0, 0);
    // A prime step visits each cell of a small grid once.
    for cell in (0..area.min(GLANCES))
        .map(|nth| grid.cell((nth as u64 * 2_654_435_761 % area as u64) as usize))
    {
        for way in grid.ways(cell).iter() {
            let side =
                probe.side(layout.side(grid, cell, way), grid.tiling().beyond(cell, way).is_none());
            walls += usize::from(side == Side::Wall);
            unclear += usize::from(side == Side::Unclear);
            all += 1;
        }
        if unclear > 4 + walls / 3 {
            return false;
        }
    }
    walls > 2 * unclear && walls * if layout.shape == Shape::Polar { 6 } else { 12 } > all
}

pub(super) fn trace(
    scan: Scan<'_>,
    probe: Probe<'_>,
    grid: &Grid,
) -> Result<Traced, Option<Misfit>> {
    let mut tracer = Tracer {
        scan,
        grid,
        probe,
        residue: Residue::new(&probe, &scan.sheet.ink),
        tally: Tally::default(),
    };
    let numbers = match probe.layout.strokes {
        Strokes::Inset(inset) => tracer.inset_numbers(inset),
        _ => tracer.numbers(),
    };
    let maze = ShapedMaze::from_numbers(
        grid.clone(),
        numbers.filter(|_| tracer.fills_its_spans()).ok_or(None)?,
    );
    tracer.judge(maze).map_err(Some)
}

impl Tracer<'_> {
    /// `None` as soon as too many sides are unclear.
    fn numbers(&mut self) -> Option<Vec<Ways>> {
        let (grid, tiling) = (self.grid, self.grid.tiling());
        let mut numbers = vec![Ways::NONE; grid.area()];
        for (index, cell) in grid.cells().enumerate() {
            for way in tiling.ways(cell).iter() {
                let beyond = tiling.beyond(cell, way).map(|(next, back)| (grid.index(next), back));
                if beyond.is_none_or(|(next, _)| next > index)
                    && self.is_open(cell, way, beyond.is_none())
                {
                    for (index, way) in beyond.into_iter().chain([(index, way)]) {
                        numbers[index] = numbers[index] | way;
                    }
                }
            }
            self.is_hopeful().then_some(())?;
        }
        Some(numbers)
    }

    fn is_hopeful(&self) -> bool {
        self.tally.unclear.0 <= 8 + self.tally.walls / 4
    }

    #[inline]
    fn is_open(&mut self, cell: Cell, way: Way, is_border: bool) -> bool {
        let (Scan { pixels, ink, .. }, side) =
            (self.scan, self.probe.layout.side(self.grid, cell, way));
        match self.probe.side(side, is_border) {
            Side::Open => {
                self.tally.open += usize::from(!is_border);
                // The ends are often blocks of colour in the border, so there it takes more.
                if is_border {
                    let inside = Edge::Line(side.at(0.2), self.grid.tiling().centre(cell)).at(0.5);
                    if self.probe.has_faint_wall(side, pixels, ink, inside) {
                        self.doubt(side.at(0.5));
                    }
                } else if self.probe.has_other_line(side, pixels, ink) {
                    self.tally.lined =
                        (self.tally.lined.0 + 1, self.tally.lined.1.or(Some(side.at(0.5))));
                }
                return true;
            }
            Side::Wall => {}
            Side::Unclear => self.doubt(side.at(0.5)),
            Side::CutOff => self.tally.is_cut_off = true,
        }
        self.add_wall(side);
        false
    }

    fn doubt(&mut self, place: Point) {
        self.tally.unclear = (self.tally.unclear.0 + 1, self.tally.unclear.1.or(Some(place)));
    }

    #[inline]
    fn add_wall(&mut self, wall: Edge) {
        self.tally.walls += 1;
        self.residue.rub_wall(wall);
        if let Edge::Line(from, to) = wall {
            let [least, most] = self.tally.ends.get_or_insert([from; 2]);
            for axis in 0..2 {
                least[axis] = least[axis].min(from[axis].min(to[axis]));
                most[axis] = most[axis].max(from[axis].max(to[axis]));
            }
        }
    }

    /// Whether it is walls that end the ink on each side, and not a title or some other mark.
    fn fills_its_spans(&self) -> bool {
        let layout = self.probe.layout;
        let fills =
            |ends: [Point; 2]| {
                let [least, most] = ends.map(|end| layout.scaled(end));
                layout.spans.iter().enumerate().all(|(axis, span)| {
                    least[axis] < span.start + 0.5 && most[axis] > span.end - 0.5
                })
            };
        layout.shape == Shape::Polar || self.tally.ends.is_some_and(fills)
    }

    fn judge(mut self, maze: ShapedMaze) -> Result<Traced, Misfit> {
        let (layout, Tally { lined, unclear, is_cut_off, open, .. }) =
            (self.probe.layout, &self.tally);
        let (ink, with_margin) = (self.scan.sheet.ink.count(), self.residue.count());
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
