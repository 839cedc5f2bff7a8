//! Hexagons and triangles in `/`, `\` and `_`.

use super::page::Page;
use crate::draw::DrawOptions;
use crate::draw::marks::Marks;
use crate::maze::grid::stencil::Stencil;
use crate::maze::{Cell, Maze, Shape};
use crate::support::limits::TooLarge;

/// The lines of a triangle that has room for a mark of some columns.
pub(in crate::draw) fn triangle_height(widest: usize) -> usize {
    2 + widest.div_ceil(2)
}

/// The page, and how many columns a mark has on it.
pub(super) fn page<'a>(
    maze: &Maze,
    marks: &'a Marks<'_>,
    options: &DrawOptions,
) -> Result<(Page<'a>, usize), TooLarge> {
    let (grid, widest) = (maze.grid(), marks.widest().max(marks.has_trail().into()));
    let (stencil, room) = if grid.shape() == Shape::Hex {
        let (width, slant) =
            (options.width.unwrap_or(widest.max(3)).max(1), options.height.unwrap_or(1).max(1));
        (Stencil::Hex { width, slant }, width + 2 * slant - 2)
    } else {
        let slant = options.height.unwrap_or(triangle_height(widest)).max(2);
        (Stencil::Triangle { slant }, 2 * slant - 4)
    };
    let mut page = Page::new(stencil.text_size(grid.size()))?;
    for cell in grid.cells().filter(|&cell| !marks.is_blank(cell)) {
        for wall in (grid.ways(cell) & !maze.ways(cell)).iter().map(|way| stencil.wall(cell, way)) {
            wall.places().for_each(|place| *page.character(place) = wall.character);
            for place in stencil.trimmings(wall) {
                if *page.character(place) == ' ' {
                    *page.character(place) = '_';
                }
            }
        }
        for (y, columns) in stencil.inside(cell).filter(|_| options.heat) {
            // The slanted side on its left too, so that heat flows through a gap.
            (columns.start - 1..columns.end)
                .for_each(|x| page.tint(Cell::new(x, y), marks.heat(cell)));
        }
        if let Some(mark) = marks.at(cell).filter(|_| room > 0) {
            let (line, columns) = stencil.label(cell);
            page.mark(line, columns, mark);
        }
    }
    Ok((page, room))
}
