//! Keeps the true shapes of a level's terrain, if its tiles would change them.

use super::cover::cover;
use super::shape::bounds_of;
use super::{Grid, Level, Piece, Point, Shape};
use crate::tiles::legend::Meaning;
use crate::tiles::{Lattice, Polygons, Tile};

/// In steps of the lattice. Editors save six digits.
const ROUNDING: u32 = 10;
/// How far a shape may stick out of its map, in pixels.
const MAX_OVERHANG: f64 = 1e6;

/// `None` if all the terrain follows the parts of the grid.
pub(super) fn of(level: &Level, grid: &Grid) -> Option<Polygons> {
    let frame = grid.pixels();
    let mut is_on_grid = true;
    let mut bounds = frame;
    level.loose().for_each(|piece, shape, _| {
        if terrain_of(piece, shape, frame).is_some() {
            is_on_grid = is_on_grid && follows(&grid.place(shape));
            let [min, max] = shape.bounds();
            bounds = bounds_of(&[bounds[0], bounds[1], min, max]);
        }
    });
    if is_on_grid {
        return None;
    }
    let min = [0, 1].map(|axis| bounds[0][axis].max(frame[0][axis] - MAX_OVERHANG));
    let max = [0, 1].map(|axis| bounds[1][axis].min(frame[1][axis] + MAX_OVERHANG));
    let lattice = lattice_for([min, max], grid)?;
    let part = grid.tile.map(|side| side / grid.divide as f64);
    let place = |point: &Point| {
        lattice.place([0, 1].map(|axis| {
            let pixels = point[axis].clamp(min[axis] - part[axis], max[axis] + part[axis]);
            (pixels - frame[0][axis]) / grid.tile[axis]
        }))
    };
    let mut polygons = Polygons::new(lattice);
    let mut add = |kind, shape: &Shape| {
        for_each_ring(shape, part, |ring| polygons.push(kind, ring.iter().map(place)));
    };
    for rock in rock_around(level, grid) {
        add(Tile::Solid, &rock);
    }
    level.everything().for_each(|piece, shape, _| {
        if let Some(kind) = terrain_of(piece, shape, frame) {
            add(kind, shape);
        }
    });
    Some(polygons)
}

/// What a piece is when play begins, if that is terrain and touches the map.
fn terrain_of(piece: &Piece, shape: &Shape, [corner, far]: [Point; 2]) -> Option<Tile> {
    let is_to_come =
        matches!(&piece.meaning, Meaning::Scripted(_, script) if !script.terms.needs.is_empty());
    let [min, max] = shape.bounds();
    let is_before = |axis: usize| max[axis] <= corner[axis] && min[axis] < corner[axis];
    let is_outside = (0..2).any(|axis| is_before(axis) || min[axis] >= far[axis]);
    let kind = piece.meaning.tile();
    (kind != Tile::Open && !is_to_come && !is_outside).then_some(kind)
}

/// For a shape that counts the parts of a grid.
fn follows(shape: &Shape) -> bool {
    let is_straight = |[from, to]: [Point; 2]| (0..2).any(|axis| from[axis] - to[axis] == 0.0);
    matches!(shape, Shape::Point(_))
        || shape.points().iter().flatten().all(|place| place.fract() == 0.0)
            && shape.edges().all(is_straight)
}

/// It has a tile to spare on each side, for the thickness of lines.
fn lattice_for([min, max]: [Point; 2], grid: &Grid) -> Option<Lattice> {
    let sides = [0, 1].map(|axis| max[axis] - min[axis] + 2.0 * grid.tile[axis]);
    let fits = |precision: &f64| sides.iter().all(|side| side * precision <= Lattice::MAX_STEPS);
    let precision = Lattice::PRECISIONS.into_iter().find(fits)?;
    let steps = |pixels: f64| (pixels * precision).round() as u32;
    Some(Lattice {
        corner: [0, 1].map(|axis| steps(grid.pixels()[0][axis] - min[axis] + grid.tile[axis])),
        tile: grid.tile.map(steps),
        divide: grid.divide as u32,
        rounding: ROUNDING,
    })
}

/// What has no area is as thick as a `part`: a line lies on top of that, or to its left if steep.
fn for_each_ring(shape: &Shape, part: Point, mut take: impl FnMut(&[Point])) {
    let mut take_band = |[[ax, ay], [bx, by]]: [Point; 2]| {
        let is_steep = (by - ay).abs() > (bx - ax).abs();
        let [across, down] = if is_steep { [part[0], 0.0] } else { [0.0, part[1]] };
        take(&[[ax, ay], [bx, by], [bx + across, by + down], [ax + across, ay + down]]);
    };
    let bounds @ [[left, top], [right, bottom]] = shape.bounds();
    match shape {
        _ if right - left + bottom - top == 0.0 => take_band([[left, top], [left + part[0], top]]),
        _ if (right - left) * (bottom - top) == 0.0 => take_band(bounds),
        Shape::Polygon(corners) if corners.len() > 2 => take(corners),
        Shape::Box(_) => take(&[[left, top], [right, top], [right, bottom], [left, bottom]]),
        _ => shape.edges().for_each(take_band),
    }
}

/// What lies between the rooms of a world, as boxes a part high.
fn rock_around(level: &Level, grid: &Grid) -> Vec<Shape> {
    if level.rooms.is_empty() {
        return Vec::new();
    }
    let size = grid.parts();
    let mut rooms = vec![Vec::new(); size.height];
    for &room in &level.boxes {
        cover(&grid.place(&Shape::Box(room)), size, |columns, rows| {
            rows.for_each(|y| rooms[y].push((columns.start, columns.end)));
        });
    }
    let pixels = |x: usize, y: usize| {
        let tiles = grid.whole([x as f64, y as f64]);
        [0, 1].map(|axis| tiles[axis] * grid.tile[axis])
    };
    let mut rock = Vec::new();
    for (y, mut row) in rooms.into_iter().enumerate() {
        row.sort_unstable();
        let mut x = 0;
        for (start, end) in row.into_iter().chain([(size.width, size.width)]) {
            if x < start {
                rock.push(Shape::Box([pixels(x, y), pixels(start, y + 1)]));
            }
            x = x.max(end);
        }
    }
    rock
}
