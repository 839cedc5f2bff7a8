//! Any shape in braille, whose characters have two by four dots that are about equally far apart.

use unicode_width::UnicodeWidthStr;

use super::page::Page;
use crate::draw::DrawOptions;
use crate::draw::marks::Marks;
use crate::maze::grid::tiling::{Edge, Point};
use crate::maze::{Cell, Maze, Size};
use crate::support::limits::TooLarge;

const BLANK: u32 = 0x2800;
/// The bit of each dot, by line and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The page, and how many columns a mark has on it.
pub(super) fn page<'a>(
    maze: &Maze,
    marks: &'a Marks<'_>,
    options: &DrawOptions,
) -> Result<(Page<'a>, usize), TooLarge> {
    // An even number of columns to a cell keeps the rows of a sphere in step with the lines.
    let room = options.width.unwrap_or(marks.widest().max(3) | 1).max(1);
    let (tiling, scale) = (maze.grid().tiling(), 2.0 * (room + 1) as f64);
    let dot = |point: Point| point.map(|place| (place * scale + 0.5) as usize);
    let place = |point: Point| Cell::new(dot(point)[0] / 2, dot(point)[1] / 4);
    let last = place(tiling.extent());
    let mut page = Page::new(Size::new(last.x + 1, last.y + 1))?;
    for cell in maze.grid().cells().filter(|&cell| !marks.is_blank(cell)) {
        let centre = tiling.centre(cell);
        for point in tiling
            .walls(cell, maze.ways(cell), &|next| marks.is_blank(next))
            .into_iter()
            .flat_map(|wall| wall.points(0.5 / scale))
        {
            let ([x, y], character) = (dot(point), page.character(place(point)));
            *character = char::from_u32(u32::from(*character).max(BLANK) | DOTS[y % 4][x % 2])
                .unwrap_or(' ');
        }
        for floor in marks.heat(cell).into_iter().flat_map(|_| tiling.floors(cell, maze.ways(cell)))
        {
            let rim = floor
                .iter()
                .zip(floor.iter().cycle().skip(1))
                .flat_map(|(&from, &to)| Edge::Line(from, to).points(2.0 / scale));
            rim.flat_map(|end| Edge::Line(centre, end).points(2.0 / scale))
                .for_each(|point| page.tint(place(point), marks.heat(cell)));
        }
        if let Some(mark) = marks.at(cell) {
            let (Cell { x, y }, width) = (place(centre), mark.text.width().min(room));
            let first = x.saturating_sub(width / 2);
            page.mark(y, first..first + width, mark);
        }
    }
    Ok((page, room))
}
