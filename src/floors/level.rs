//! The floors and items of a tile map, as segments and points.

use super::{Coordinate, Point, Segment};
use crate::maze::Cell;
use crate::tiles::{Tile, TileMap, Units};

/// The top surfaces of a map in reading order: each run of solid tiles, one-way tiles and ladder
/// tops that has no solid tile on it. `None` if the units take the map out of the range of a
/// [`Coordinate`].
pub fn top_surfaces(map: &TileMap, units: Units) -> Option<Vec<Segment>> {
    Coordinate::from_f64(units.reach(map.size().width))?;
    let is_surface = |cell @ Cell { x, y }: Cell| {
        map.holds_feet(cell) && (y == 0 || map.tile(Cell::new(x, y - 1)) != Tile::Solid)
    };
    let mut runs: Vec<(Cell, usize)> = Vec::new();
    for cell in map.size().cells().filter(|&cell| is_surface(cell)) {
        match runs.last_mut().filter(|(first, end)| Cell::new(*end, first.y) == cell) {
            Some((_, end)) => *end += 1,
            None => runs.push((cell, cell.x + 1)),
        }
    }
    let corner = |x: usize, y: usize| point_in(units, [x as f64, y as f64]);
    runs.into_iter()
        .map(|(Cell { x, y }, end)| Some(Segment::new(corner(x, y)?, corner(end, y)?)))
        .collect()
}

/// The items whose tile's middle is within `radius` of a point, in reading order.
pub fn items_within(
    map: &TileMap,
    units: Units,
    point: Point,
    radius: Coordinate,
) -> impl Iterator<Item = (&str, Cell)> {
    let [first, last] = [-1.0, 1.0].map(|side| {
        units.place([point.x, point.y].map(|own| own.to_f64() + side * radius.to_f64()))
    });
    let tiles = |axis: usize, count: usize| {
        let from = first[axis].min(last[axis]);
        let to = first[axis].max(last[axis]);
        from as usize..count.min((to as usize).saturating_add(1))
    };
    let columns = tiles(0, map.size().width);
    let near =
        tiles(1, map.size().height).flat_map(move |y| map.items().in_row(y, columns.clone()));
    near.filter(move |&(_, Cell { x, y })| {
        point_in(units, [x as f64 + 0.5, y as f64 + 0.5])
            .is_some_and(|middle| point.is_within(radius, middle))
    })
}

fn point_in(units: Units, place: [f64; 2]) -> Option<Point> {
    let [x, y] = units.point(place).map(Coordinate::from_f64);
    Some(Point::new(x?, y?))
}
