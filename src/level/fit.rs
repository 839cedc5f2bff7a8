//! Into how many parts a level's tiles must be cut for its terrain to keep its form.

use super::{Grid, Loose, Point, Shape};
use crate::input::{Notices, Problem};
use crate::maze::Size;
use crate::support::limits;
use crate::support::text::Decimal;
use crate::tiles::Tile;

/// How far terrain may be from the grid and still fit it, in whole tiles.
pub(crate) const TOLERANCE: f64 = 0.1;
/// The finest `divide` that is chosen. Every place is then within the tolerance.
const FINEST: usize = 8;
/// Places are snapped to a grid far finer than this.
const ROUNDING: f64 = 1e-4;

/// The grid with the `given` divide, or else with the least that the terrain fits.
pub(super) fn divided(
    loose: &Loose<'_>,
    whole: Grid,
    least: usize,
    given: Option<usize>,
    notices: &mut Notices,
) -> Grid {
    let least = least.max(given.unwrap_or(1));
    let most = if given.is_some() { least } else { FINEST.max(least) };
    let mut fitting: Vec<_> = [1, 2, 4, 8].map(|times| times * least).into();
    fitting.retain(|&divide| divide <= most);
    let finest = fitting[fitting.len() - 1];
    let mut misfit = None;
    loose.for_each(|piece, pixels, label| {
        let tile = match piece.meaning.tile() {
            Tile::Open if piece.is_hitbox => Tile::Solid,
            tile => tile,
        };
        if tile == Tile::Open || fitting.is_empty() {
            return;
        }
        let shape = whole.place(pixels);
        let before = fitting.len();
        fitting.retain(|&divide| fits(tile, &shape, whole.size, divide as f64));
        if fitting.len() < before && misfit.is_none() {
            let [x, y] = whole.in_editor(pixels).map(Decimal);
            let message = format!("{} at ({x},{y}) is off the grid", label.name);
            misfit = Some(Problem::at(label.position, message));
        }
    });
    let grid = Grid { divide: fitting.first().copied().unwrap_or(finest), ..whole };
    if let Some(misfit) = misfit {
        if given.is_some_and(|given| given > 1 && given < FINEST) {
            notices.remark(misfit.followed_by(", so it loses its form; leave out divide"));
        } else if given.is_none() && limits::check_size(grid.parts()).is_err() {
            notices.doubt(misfit.followed_by(
                ", and the level is too large to divide for it; set divide under [map] in a game file",
            ));
            return Grid { divide: least, ..whole };
        }
    }
    grid
}

/// For a shape that counts whole tiles. Only what lies on the map matters.
fn fits(tile: Tile, shape: &Shape, size: Size, parts: f64) -> bool {
    let sides = [size.width as f64, size.height as f64];
    let is_near = |place: f64, axis: usize, round: fn(f64) -> f64| {
        let place = place.clamp(0.0, sides[axis]) * parts;
        (place - round(place)).abs() <= TOLERANCE * parts + ROUNDING
    };
    let is_corner = |point: Point, round| (0..2).all(|axis| is_near(point[axis], axis, round));
    let is_slanted =
        |[from, to]: [Point; 2]| (0..2).all(|axis| (from[axis] - to[axis]).abs() > TOLERANCE);
    let [min, max] = shape.bounds();
    if (0..2).any(|axis| max[axis] < 0.0 || min[axis] > sides[axis]) {
        return true;
    } else if shape.edges().any(is_slanted) {
        return false;
    }
    // What is thinner than a part still takes one.
    let is_thick = |axis: usize| max[axis] - min[axis] >= 1.0 / parts - 2.0 * TOLERANCE - ROUNDING;
    let has_corners = || shape.points().iter().all(|&point| is_corner(point, f64::round));
    match tile {
        Tile::OneWay => is_corner(min, f64::round) && is_near(max[0], 0, f64::round),
        Tile::Hazard => has_corners() && is_corner(min, f64::floor) && is_corner(max, f64::ceil),
        _ => has_corners() && (!matches!(shape, Shape::Box(_)) || (0..2).all(is_thick)),
    }
}
