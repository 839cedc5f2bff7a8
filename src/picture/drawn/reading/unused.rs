//! Lines of a square grid that have no wall, which show that it is not the picture's grid.

use super::Reading;
use crate::maze::{Cell, Direction, Shape, Ways};
use crate::picture::drawn::lines::off_step;
use crate::picture::drawn::misfit::Fault;

impl Reading {
    /// The grid is too fine if only every second line of it has walls, or every third of a stretched
    /// one. If one has none where the others have many, shrinking may have dropped it.
    pub(super) fn unused_lines(&self) -> Option<Fault> {
        const MANY: usize = 8;
        if self.layout.shape != Shape::Square {
            return None;
        }
        let walls = [Direction::West, Direction::North].map(|way| self.walls_by_line(way));
        let [across, down] = walls.each_ref().map(|walls| {
            let [even, odd] =
                [2, 1].map(|first| walls.iter().skip(first).step_by(2).sum::<usize>());
            (walls.len().is_multiple_of(2) && 16 * odd <= even).then_some(even)
        });
        let is_empty = walls.iter().all(|walls| walls[1..].iter().all(|&count| count == 0));
        let is_sliced = self.layout.is_stretched && walls.iter().any(|walls| skips_lines(walls));
        if is_empty || is_sliced || across.and(down).is_some() || across.max(down) >= Some(MANY) {
            return Some(Fault::FewWalls);
        }
        let unused =
            walls.iter().flat_map(|walls| &walls[1..]).filter(|&&count| count == 0).count();
        let is_shrunk = self.layout.thickness < 2.0 && off_step(self.layout.pitch()) > 0.01;
        if !is_shrunk {
            return None;
        }
        walls.into_iter().enumerate().find_map(|(axis, mut walls)| {
            let mut place = [0.0; 2];
            place[axis] = (1..walls.len()).find(|&line| walls[line] == 0)? as f64;
            walls.sort_unstable();
            (walls[walls.len() / 2] > 2 || unused > 2)
                .then(|| Fault::LostLine(self.layout.place(place)))
        })
    }

    /// Whether its triangles lie in sixes round corners that no wall reaches, and so are hexagons.
    pub(super) fn is_of_hexagons(&self) -> bool {
        // Counted in half sides, the middles of hexagons are three apart.
        let mut has_wall = [false; 3];
        let grid = self.maze.grid();
        for cell in grid.cells().filter(|&cell| self.maze.ways(cell) != Ways::NONE) {
            for way in (grid.ways(cell) & !self.maze.ways(cell)).iter() {
                let ends = match way.direction() {
                    Direction::West => [0, 1],
                    Direction::East => [1, 2],
                    Direction::North | Direction::South => [0, 2],
                };
                for end in ends {
                    has_wall[(cell.x + end) % 3] = true;
                }
            }
        }
        has_wall.contains(&false)
    }

    /// How many walls are west of each column, or north of each row.
    fn walls_by_line(&self, way: Direction) -> Vec<usize> {
        let size = self.maze.size();
        let line = |cell: Cell| if way == Direction::West { cell.x } else { cell.y };
        let mut walls = vec![0; line(Cell::new(size.width, size.height))];
        for cell in size.cells() {
            walls[line(cell)] += usize::from(!self.maze.ways(cell).has(way.into()));
        }
        walls
    }
}

/// Whether only every second or every third line has walls.
fn skips_lines(walls: &[usize]) -> bool {
    let has_only = |step: usize| {
        walls.len() > step
            && walls.len().is_multiple_of(step)
            && walls.iter().enumerate().all(|(line, &count)| count == 0 || line % step == 0)
    };
    has_only(2) || has_only(3)
}
