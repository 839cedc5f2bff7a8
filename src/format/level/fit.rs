//! Finds the terrain that a grid of tiles does not do justice to.

use super::cover::cover;
use super::{Grid, Label, Shape};
use crate::format::error::{Notices, Problem};
use crate::maze::{Cell, Size};
use crate::support::text::Decimal;
use crate::tiles::{Tile, TileMap};

/// How far terrain may be from the grid and still fit it, in whole tiles.
pub(in crate::format) const TOLERANCE: f64 = 0.1;
/// With this many parts, every place is that near to the grid.
const ALWAYS_FITS: usize = 5;

/// A shape in the map's own tiles, and what it is.
struct Misfit(Label, Shape, Tile);

#[derive(Default)]
pub(super) struct Fit {
    /// The first floor or wall that loses its form.
    off_grid: Option<Misfit>,
    /// For each `divide`, whether one would be off that grid too.
    misfits: [bool; ALWAYS_FITS],
    /// The first that would stop a jump above the map's top.
    overhead: Option<Misfit>,
    /// The first that is wholly outside the map.
    outside: Option<Misfit>,
    /// Those that are off the grid, which the floor under them may swallow.
    hazards: Vec<Misfit>,
}

impl Fit {
    #[inline]
    pub fn compare(&mut self, grid: &Grid, tile: Tile, shape: &Shape, label: &Label) {
        let (size, misfit) = (grid.parts(), || Misfit(label.clone(), shape.clone(), tile));
        let is_on_grid = |&[x, y]: &[f64; 2]| {
            [(x, size.width), (y, size.height)]
                .into_iter()
                .all(|(place, count)| place - (place as usize).min(count) as f64 == 0.0)
        };
        let is_flat =
            |[[left, top], [right, bottom]]: &[[f64; 2]; 2]| right <= left || bottom <= top;
        if matches!(shape, Shape::Box(corners) if corners.iter().all(is_on_grid) && !is_flat(corners))
        {
            return;
        }
        if is_overhead(shape, size, tile) {
            self.overhead.get_or_insert_with(misfit);
        } else if is_outside(shape, size) {
            self.outside.get_or_insert_with(misfit);
        }
        match tile {
            Tile::Solid | Tile::OneWay => {
                if misses(grid, tile, shape, grid.divide) {
                    self.off_grid.get_or_insert_with(misfit);
                }
                (2..ALWAYS_FITS)
                    .for_each(|divide| self.misfits[divide] |= misses(grid, tile, shape, divide));
            }
            Tile::Hazard if misses(grid, tile, shape, grid.divide) => self.hazards.push(misfit()),
            _ => {}
        }
    }

    /// If the game `gives_divide`, its terrain is meant to snap to that grid.
    pub fn report(self, grid: &Grid, map: &TileMap, gives_divide: bool, notices: &mut Notices) {
        let problem = |misfit: Option<Misfit>, cause: &str| {
            let Misfit(Label { name, position }, shape, tile) = misfit?;
            let [x, y] = shape.bounds()[0].map(|place| Decimal(place / grid.divide as f64));
            let kind = if matches!(tile, Tile::Hazard | Tile::Ladder) { "a " } else { "" };
            Some(Problem::at(position, format!("{name} at ({x},{y}) is {kind}{tile} and {cause}")))
        };
        let advice =
            |divide: usize| format!("in a game file, set divide = {divide} or more under [map]");
        let enough = (grid.divide + 1..ALWAYS_FITS)
            .find(|&divide| !self.misfits[divide])
            .unwrap_or(ALWAYS_FITS);
        let swallowed =
            self.hazards.into_iter().find(|Misfit(_, shape, _)| is_swallowed(shape, map));
        let cause = format!("off the grid, so it loses its form; {}", advice(enough));
        if gives_divide {
            notices.remark(problem(self.off_grid, &cause));
        } else {
            notices.doubt(problem(self.off_grid, &format!("{cause}, or 1 to snap it to the grid")));
        }
        let cause = format!("off the grid, so the solid tiles swallow it; {}", advice(ALWAYS_FITS));
        notices.doubt(problem(swallowed, &cause));
        let cut_off = format!("is cut off by the edge of the {} map", grid.size);
        let cause = format!("{cut_off}, where it would stop a jump; make the map larger");
        notices.doubt(problem(self.overhead, &cause));
        notices.remark(problem(self.outside, &cut_off));
    }
}

/// Whether a shape is off the grid of some `divide`. Of a one-way platform only the top counts.
fn misses(grid: &Grid, tile: Tile, shape: &Shape, divide: usize) -> bool {
    let (size, own, parts) = (grid.parts(), grid.divide as f64, divide as f64);
    let is_off = |place: f64, count: usize| {
        let place = place.clamp(0.0, count as f64) / own * parts;
        (place - place.round()).abs() > TOLERANCE * parts + 1e-4
    };
    if tile == Tile::OneWay {
        return is_off(shape.bounds()[0][1], size.height);
    }
    let is_slanted = |[from, to]: [[f64; 2]; 2]| {
        (0..2).all(|axis| (from[axis] - to[axis]).abs() > TOLERANCE * own)
    };
    divide == 1 && shape.edges().any(is_slanted)
        || shape.points().iter().any(|&[x, y]| is_off(x, size.width) || is_off(y, size.height))
}

/// To reach past a side or the bottom is usual, and changes nothing.
fn is_overhead(shape: &Shape, size: Size, tile: Tile) -> bool {
    let [[left, top], [right, _]] = shape.bounds();
    tile.blocks() && top < -0.5 && left > 0.5 && right < size.width as f64 - 0.5
}

fn is_outside(shape: &Shape, size: Size) -> bool {
    let mut is_lost = true;
    cover(shape, size, |columns, rows| is_lost &= columns.is_empty() || rows.is_empty());
    is_lost
}

fn is_swallowed(shape: &Shape, map: &TileMap) -> bool {
    let (mut is_inside, mut shows) = (false, false);
    cover(shape, map.size(), |columns, rows| {
        is_inside |= !columns.is_empty() && !rows.is_empty();
        shows = shows
            || rows
                .into_iter()
                .any(|y| columns.clone().any(|x| map.tile(Cell::new(x, y)) == Tile::Hazard));
    });
    is_inside && !shows
}
