//! Reads a maze off the ink by one layout, and holds it to the ink: each wall must be clearly there
//! or clearly not, and the walls must be nearly all that is drawn.

mod inset;
mod verdict;

use super::ink::Ink;
use super::layout::{Sheet, Strokes};
use super::misfit::Misfit;
use super::probe::{Probe, Side};
use super::residue::Residue;
use crate::maze::grid::tiling::{Edge, Point};
use crate::maze::{Cell, Grid, Maze, Shape, Way, Ways};
use crate::picture::pixels::Pixels;

/// Cells that are looked at before a layout is traced.
const SAMPLED_CELLS: usize = 96;

/// A trace ends once so many more sides are unclear than a quarter of the walls.
const HOPELESS: usize = 8;
/// A maze has a wall on at least one side in so many. Rings fit sparse ink too easily, and need twice that.
const SIDES_A_WALL: usize = 12;

/// One picture, as one ink shows it.
#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    pub pixels: &'a Pixels,
    pub ink: &'a Ink,
    pub sheet: &'a Sheet,
}

pub(super) struct Traced {
    /// Blank space is still open cells.
    pub maze: Maze,
    /// Pixels of ink that are no wall.
    pub marks: usize,
    /// Those are very few, as the rims of a drawn start and goal leave.
    pub is_bare: bool,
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
    /// The open ones that have a line of another colour.
    lined: Places,
    unclear: Places,
    /// See [`Probe::is_patchy`].
    patchy: Vec<(Cell, Way)>,
    is_cut_off: bool,
    /// The least and the most of the walls' ends, along each axis of the grid.
    ends: Option<[Point; 2]>,
}

#[derive(Default, Clone, Copy)]
struct Places {
    count: usize,
    first: Option<Point>,
}

impl Places {
    fn add(&mut self, place: Point) {
        self.count += 1;
        self.first.get_or_insert(place);
    }
}

struct Tracer<'a> {
    scan: Scan<'a>,
    grid: &'a Grid,
    probe: Probe<'a>,
    residue: Residue<'a>,
    tally: Tally,
}

/// What the sides of some cells all over a grid show.
#[derive(Default)]
struct Sample {
    walls: usize,
    unclear: usize,
    all: usize,
}

impl Sample {
    /// `None` as soon as it is hopeless.
    fn at(probe: &Probe<'_>, grid: &Grid, is_hopeless: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut sample = Self::default();
        let area = grid.area();
        for nth in 0..area.min(SAMPLED_CELLS) {
            // A prime step visits each cell of a small grid once.
            let cell = grid.cell((nth as u64 * 2_654_435_761 % area as u64) as usize);
            for way in grid.ways(cell).iter() {
                let is_border = grid.tiling().beyond(cell, way).is_none();
                let side = probe.side(probe.layout.side(grid, cell, way), is_border);
                sample.walls += usize::from(side == Side::Wall);
                sample.unclear += usize::from(side == Side::Unclear);
                sample.all += 1;
            }
            if is_hopeless(&sample) {
                return None;
            }
        }
        Some(sample)
    }
}

/// Whether the sides are mostly clear, and some are walls.
pub(super) fn is_promising(probe: &Probe<'_>, grid: &Grid) -> bool {
    let sides_a_wall =
        if probe.layout.shape == Shape::Polar { SIDES_A_WALL / 2 } else { SIDES_A_WALL };
    Sample::at(probe, grid, |own| own.unclear > 4 + own.walls / 3)
        .is_some_and(|own| own.walls > 2 * own.unclear && own.walls * sides_a_wall > own.all)
}

/// Whether they are all clear, and many are walls. A wrong grid fails this within a few cells.
pub(super) fn is_striking(probe: &Probe<'_>, grid: &Grid) -> bool {
    Sample::at(probe, grid, |own| own.unclear > 0 || own.all > 16 + 6 * own.walls).is_some()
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
    let numbers = numbers.ok_or(None)?;
    if !tracer.fills_its_spans() || tracer.walls_run_on() {
        return Err(None);
    }
    let maze = Maze::from_numbers(grid.clone(), numbers);
    tracer.judge(maze).map_err(Some)
}

impl Tracer<'_> {
    /// `None` as soon as too many sides are unclear.
    fn numbers(&mut self) -> Option<Vec<Ways>> {
        let grid = self.grid;
        let tiling = grid.tiling();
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
            if !self.is_hopeful() {
                return None;
            }
        }
        Some(numbers)
    }

    fn is_hopeful(&self) -> bool {
        self.tally.unclear.count <= HOPELESS + self.tally.walls / 4
    }

    #[inline]
    fn is_open(&mut self, cell: Cell, way: Way, is_border: bool) -> bool {
        let Scan { pixels, ink, .. } = self.scan;
        let side = self.probe.layout.side(self.grid, cell, way);
        let seen = self.probe.side(side, is_border);
        match self.probe.second_look(side, seen, pixels, ink) {
            Side::Open => {
                self.tally.open += usize::from(!is_border);
                // The ends are often blocks of colour in the border, so there it takes more.
                if is_border {
                    let inside = Edge::Line(side.at(0.2), self.grid.tiling().centre(cell)).at(0.5);
                    if self.probe.has_faint_wall(side, pixels, ink, inside) {
                        self.doubt(side.at(0.5));
                    }
                } else if self.probe.has_other_line(side, pixels, ink) {
                    self.tally.lined.add(side.at(0.5));
                }
                return true;
            }
            Side::Wall if self.probe.is_patchy(side) => self.tally.patchy.push((cell, way)),
            Side::Wall => {}
            Side::Unclear => self.doubt(side.at(0.5)),
            Side::CutOff => self.tally.is_cut_off = true,
        }
        self.add_wall(side);
        false
    }

    fn doubt(&mut self, place: Point) {
        self.tally.unclear.add(place);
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

    /// Whether a stroke runs on along a line of the grid for a whole cell beyond it. That is no
    /// tick, but a wall between cells whose outer side is open all along, as a seam may be.
    fn walls_run_on(&self) -> bool {
        let layout = self.probe.layout;
        let size = self.grid.size();
        let runs_on = |[cells, lines]: [usize; 2], across: usize| {
            let has_ink = |along: f64, line: f64| {
                let point = if across == 1 { [along, line] } else { [line, along] };
                self.probe.has_ink(layout.pixel(point), across)
            };
            [-1.0, cells as f64].into_iter().any(|from| {
                (0..=lines).any(|line| {
                    // A margin of ink would fill the cell beside it too.
                    let beside = line.min(lines - 1) as f64 + 0.5;
                    (1..10).all(|tenths| has_ink(from + f64::from(tenths) / 10.0, line as f64))
                        && !has_ink(from + 0.5, beside)
                })
            })
        };
        layout.shape == Shape::Square
            && (runs_on([size.width, size.height], 1) || runs_on([size.height, size.width], 0))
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::misfit::Fault;
    use crate::picture::drawn::probe::Fit;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    fn traced(sketch: &Sketch) -> Result<Traced, Option<Misfit>> {
        let layout = sketch.layout(4, 3);
        let probe = Probe::new(&layout, &sketch.sheet.ink, Fit::Exact).unwrap();
        trace(sketch.scan(), probe, &layout.grid().unwrap())
    }

    #[test]
    fn each_wall_is_found_and_no_ink_is_left() {
        let traced = traced(&Sketch::thin(MAZE)).unwrap();
        let numbers: Vec<_> = traced.maze.numbers().map(Ways::bits).collect();
        assert_eq!(numbers, [6, 10, 12, 4, 3, 12, 3, 13, 2, 11, 8, 1]);
        assert!(traced.is_crisp);
    }

    #[test]
    fn a_part_of_a_wall_is_a_fault_at_its_pixel() {
        let misfit = traced(&Sketch::broken()).err().flatten().unwrap();
        assert_eq!(misfit.fault, Fault::Unclear(Cell::new(31, 21)));
    }
}
