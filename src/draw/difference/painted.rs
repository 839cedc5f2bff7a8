//! A difference as SVG or PNG.

use std::io::Write;
use std::ops::Range;

use super::DiffPicture;
use super::excerpt::{Excerpt, Sign};
use super::text::signed;
use crate::draw::frame::Frame;
use crate::draw::marks::Marks;
use crate::draw::palette::Rgb;
use crate::draw::raster::{self, Colors};
use crate::draw::scene::Scene;
use crate::draw::shaped::Picture;
use crate::draw::surface::{Pen, Surface};
use crate::draw::svg::Svg;
use crate::draw::{DrawError, DrawOptions, Omission, Painter};
use crate::map::Map;
use crate::maze::{Notes, Shape, Size};

/// A picture of more is too fine to show a change.
const MOST: Size = Size::new(120, 120);

impl DiffPicture<'_> {
    /// Draws the new map, or of a large one the part with the first changes. A wall that is gone is
    /// thin and red, and a new one thick and green.
    ///
    /// # Errors
    /// If the picture is over a limit, or writing fails.
    pub fn write_svg(&self, out: &mut impl Write) -> Result<(), DrawError> {
        self.with_scene(|frame, paint| {
            let mut svg = Svg::new(out, frame, None);
            paint(&mut svg, &frame.rows());
            Ok(svg.finish()?)
        })
    }

    /// The same as PNG.
    ///
    /// # Errors
    /// If the picture is over a limit, or writing fails.
    pub fn write_png(&self, out: &mut impl Write) -> Result<Vec<Omission>, DrawError> {
        self.with_scene(|frame, paint| raster::write_png(out, frame, Colors::Any, paint))
    }

    fn with_scene<T>(
        &self,
        write: impl FnOnce(&Frame, &dyn Fn(&mut dyn Surface, &Range<usize>)) -> Result<T, DrawError>,
    ) -> Result<T, DrawError> {
        let mut excerpt =
            Excerpt::of(self.difference, MOST, MOST).ok_or(DrawError::NothingAlike)?;
        // A weave's walls are no single lines, and stairs are none at all.
        if matches!(excerpt.map.grid().shape(), Shape::Weave | Shape::Levels) {
            excerpt.mark_cells_for_walls();
        }
        let options = DrawOptions::default();
        let painter = Painter::new(options.clone())?;
        let frame_of = |extent| Frame {
            title: excerpt.caption.clone(),
            ..painter.frame(extent, &Notes::default(), 1)
        };
        match &excerpt.map {
            Map::Maze(maze) => {
                let marks = &signed(Marks::of_maze(maze, &options), &excerpt, 1);
                let frame = frame_of(maze.grid().tiling().extent());
                let inset = options.inset_of(maze.shape()).map(|share| frame.inset(share));
                let picture = Picture { maze, marks, frame, is_rounded: false, inset };
                let thickness = picture.frame.thickness as f64;
                write(&picture.frame, &|surface, rows| {
                    picture.paint(surface, rows);
                    for (sign, color, width) in
                        [(Sign::Gone, Rgb::RED, 0.7), (Sign::New, Rgb::GREEN, 2.3)]
                    {
                        let walls = excerpt.walls.iter().filter(|wall| wall.sign == sign);
                        let pen = Pen { color, width: width * thickness, is_round: true };
                        surface.stroke(
                            pen,
                            &mut walls.flat_map(|wall| picture.side(wall.cell, wall.way)),
                        );
                    }
                })
            }
            Map::Tiles(map) => {
                let marks = &signed(Marks::of_tiles(map, &options), &excerpt, 1);
                let size = map.size();
                let frame = frame_of(Frame::extent_of(size));
                let scene = Scene {
                    size,
                    walls: None,
                    tiles: Some(map),
                    marks,
                    mark_side: frame.side,
                    frame,
                    is_rounded: false,
                    widest: 1,
                };
                write(&scene.frame, &|surface, rows| scene.paint(surface, rows))
            }
            Map::Layers(_) => Err(DrawError::NothingAlike),
        }
    }
}
