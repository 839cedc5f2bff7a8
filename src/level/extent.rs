//! The box of whole tiles that holds all of a level that play can reach.

use super::fit::TOLERANCE;
use super::{Grid, Label, Level, Loose, Piece, Point, Shape, Sheet};
use crate::input::{Notices, Problem, ReadOptions};
use crate::support::text::Decimal;
use crate::tiles::legend::Meaning;
use crate::tiles::{Edge, Tile};

/// Rows that may be added above a level. Only a very high jump gets further.
const MAX_HEADROOM: f64 = 100.0;

pub(super) fn of(level: &Level, divide: Option<usize>) -> Result<Grid, Problem> {
    let tile = level.tile();
    // An offset makes the map grow only for what is well out of it.
    let slack = divide.map_or(TOLERANCE, |divide| 0.5 / divide as f64);
    let [across, down] = tile.map(|side| side * slack);
    let moved = level.sheets.iter().filter(|sheet| sheet.is_moved).flat_map(Sheet::boxes);
    let moved = moved.map(|[[left, top], [right, bottom]]| {
        [[left + across, top + down], [right - across, bottom - down]]
    });
    let holds_objects = level.is_endless || level.boxes.is_empty();
    let objects = if holds_objects { &level.objects[..] } else { &[] };
    let objects = objects.iter().map(|object| room_for(&object.piece.shape, tile));
    let grid = Grid::around(level.boxes.iter().copied().chain(moved).chain(objects), tile);
    grid.ok_or_else(|| {
        Problem::new("the level has no size, no tiles, and no object that a rule matches")
    })
}

/// The box that a map must hold for a shape. A line takes the tiles under it, and a point stands
/// in the tile above it.
fn room_for(shape: &Shape, [_, height]: Point) -> [Point; 2] {
    let [[left, top], [right, bottom]] = shape.bounds();
    match shape {
        Shape::Line(_) => [[left, top], [right, bottom + height]],
        Shape::Point(_) => [[left, top - height], [right + 0.5, bottom]],
        Shape::Box(_) | Shape::Polygon(_) => [[left, top], [right, bottom]],
    }
}

/// The sides of a map are walls and below it is death, but a jump may rise above it.
pub(super) fn with_headroom(
    loose: &Loose<'_>,
    grid: Grid,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Grid {
    let width = grid.size.width as f64;
    let height = grid.size.height as f64;
    let edges = options.game.as_ref().map(|game| game.edges).unwrap_or_default();
    let keeps_top = options.keeps_edges || edges.top.is_some();
    let mut highest = 0.0_f64;
    let mut in_reach = None;
    let mut outside = None;
    loose.for_each(|Piece { meaning, .. }, pixels, label| {
        let [[left, top], [right, bottom]] = grid.place(pixels).bounds();
        let tile = meaning.tile();
        let blame = |cause| cut_off(&grid, pixels, tile, label, cause);
        let is_beside = right <= 0.0 && left < 0.0 || left >= width;
        let is_above = if keeps_top { top < -TOLERANCE } else { bottom < -MAX_HEADROOM };
        if is_beside || is_above || top >= height {
            // A hazard below the map is no worse than the pit that it is in.
            let ends_a_fall = !is_beside
                && !is_above
                && !matches!(tile, Tile::Open | Tile::Hazard)
                && edges.bottom.is_none();
            let side = if left < 0.0 { edges.left } else { edges.right };
            let is_in_the_open = is_beside && side == Some(Edge::Open) && tile != Tile::Open;
            if ends_a_fall && options.judges_level {
                in_reach
                    .get_or_insert_with(|| blame(", where it may end a fall; make the map taller"));
            } else if is_in_the_open && options.judges_level {
                in_reach.get_or_insert_with(|| blame(", which is open there; make the map wider"));
            } else if tile != Tile::Open && outside.is_none() {
                outside = Some(blame(""));
            }
            return;
        }
        let is_side_wall = tile.blocks()
            && (left < 0.5 || right > width - 0.5)
            && right.min(width) - left.max(0.0) < width / 2.0
            && bottom > 0.0;
        let matters = match meaning {
            Meaning::Tile(_) => !is_side_wall,
            Meaning::Start => false,
            _ => bottom <= TOLERANCE,
        };
        if matters && top < -TOLERANCE && edges.top.is_none() {
            highest = highest.min(top);
            if tile.blocks() && top < -MAX_HEADROOM && in_reach.is_none() {
                in_reach = Some(blame(", where it may stop a jump; make it shorter"));
            }
        }
    });
    notices.doubt(in_reach);
    notices.remark(outside);
    grid.raised_by((-highest).min(MAX_HEADROOM).ceil() as usize)
}

fn cut_off(grid: &Grid, pixels: &Shape, tile: Tile, label: &Label, cause: &str) -> Problem {
    let [x, y] = grid.in_editor(pixels).map(Decimal);
    let article = if matches!(tile, Tile::Hazard | Tile::Ladder) { "a " } else { "" };
    let message = format!(
        "{} at ({x},{y}) is {article}{tile} and is cut off by the edge of the {} map{cause}",
        label.name, grid.size
    );
    Problem::at(label.position, message)
}
