//! The floors and items of a tile map, as segments and points.

use super::{Coordinate, Point, Segment};
use crate::maze::Cell;
use crate::tiles::{Tile, TileMap};

/// The top surfaces of a map in reading order: each run of solid tiles, one-way tiles and ladder
/// tops that has no solid tile on it.
pub fn top_surfaces(map: &TileMap) -> Vec<Segment> {
    let corner =
        |x: usize, y: usize| Point::new(Coordinate::halves(2 * x), Coordinate::halves(2 * y));
    let mut surfaces: Vec<Segment> = Vec::new();
    for cell @ Cell { x, y } in map.size().cells() {
        if !map.holds_feet(cell) || y > 0 && map.tile(Cell::new(x, y - 1)) == Tile::Solid {
            continue;
        }
        match surfaces.last_mut().filter(|last| last.right == corner(x, y)) {
            Some(last) => last.right = corner(x + 1, y),
            None => surfaces.push(Segment::new(corner(x, y), corner(x + 1, y))),
        }
    }
    surfaces
}

/// The items whose tile's middle is within `radius` of a point, in reading order.
pub fn items_within(
    map: &TileMap,
    point: Point,
    radius: Coordinate,
) -> impl Iterator<Item = (&str, Cell)> {
    let tiles = move |middle: Coordinate, count: usize| {
        Coordinate(middle.0 - radius.0).tile()
            ..count.min(Coordinate(middle.0 + radius.0).tile() + 1)
    };
    let columns = tiles(point.x, map.size().width);
    let near =
        tiles(point.y, map.size().height).flat_map(move |y| map.items().in_row(y, columns.clone()));
    near.filter(move |&(_, Cell { x, y })| {
        point.is_within(
            radius,
            Point::new(Coordinate::halves(2 * x + 1), Coordinate::halves(2 * y + 1)),
        )
    })
}
