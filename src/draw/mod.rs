//! Drawings of mazes and tile maps, as text, SVG, PNG or PDF, and animations of them.
//!
//! ```
//! use mazekit::draw::{DrawOptions, Painter};
//! use mazekit::format::{Map, read_maze};
//!
//! let maze = read_maze("6 12\n1 1\n".as_bytes())?;
//! let mut text = Vec::new();
//! Painter::new(DrawOptions::default())?.text(&mut text, &Map::Maze(maze))?;
//! assert_eq!(String::from_utf8(text)?, "\
//! ┌───────┐
//! │       │
//! │   ╷   │
//! │   │   │
//! └───┴───┘
//! ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "animation")]
mod animation;
mod components;
mod difference;
mod evidence;
mod fonts;
mod frame;
mod level;
mod line;
mod lines;
mod marks;
mod options;
mod palette;
#[cfg(feature = "pdf")]
mod pdf;
mod raster;
mod rows;
mod scene;
mod shaped;
mod sprites;
mod stamps;
mod style;
mod subject;
mod surface;
mod svg;
mod tiles;
mod trail;
mod window;

use std::io::Write;
use std::ops::Range;

#[cfg(feature = "animation")]
pub use animation::{Animation, AnimationFormat, FrameRate};
pub use components::write_components_svg;
pub use difference::DiffPicture;
pub use evidence::write_evidence;
pub use level::{LevelPicture, OrderPicture};
pub use options::{DrawError, DrawOptions, Label, Omission};
#[cfg(feature = "pdf")]
pub use pdf::Pdf;
pub use rows::RowPainter;
pub use style::Style;

use self::frame::Frame;
use self::line::Line;
use self::lines::Lines;
use self::marks::Marks;
use self::options::check_room;
use self::palette::Rgb;
use self::raster::Colors;
use self::scene::Scene;
use self::shaped::Picture;
use self::stamps::Stamps;
use self::style::Glyphs;
use self::subject::Subject;
use self::surface::Surface;
use self::svg::Svg;
use self::tiles::Tiles;
use crate::map::Map;
use crate::maze::{Maze, Notes, Shape, Size};
use crate::support::limits::{MAX_CELL_SIDE, MAX_LINE};
use crate::support::text::printable;

/// Columns and lines inside a cell, unless the options or the labels say otherwise.
const USUAL_CELL: Size = Size::new(3, 1);

/// Draws any number of maps with one set of options.
pub struct Painter {
    options: DrawOptions,
    stamps: Stamps,
}

impl Painter {
    /// Checks the options and prepares for them.
    ///
    /// # Errors
    /// If a size is over the limit.
    pub fn new(options: DrawOptions) -> Result<Self, DrawError> {
        options.check()?;
        let stamps =
            Stamps::new(Glyphs::of(options.style), options.cell_or(USUAL_CELL), options.trim);
        Ok(Self { options, stamps })
    }

    /// Draws a map as text, and returns what could not be shown.
    ///
    /// # Errors
    /// If the drawing is over a limit, or writing fails.
    pub fn text(&mut self, out: &mut impl Write, map: &Map) -> Result<Vec<Omission>, DrawError> {
        if let Map::Maze(maze) = map
            && maze.is_square()
            && let Some(mut stamps) = self.rows(maze.size().width, maze.notes())?
        {
            maze.rows().try_for_each(|row| stamps.row(out, row))?;
            stamps.finish(out)?;
            return Ok(Vec::new());
        }
        let options = &self.options;
        if let Some(maze) = self.shaped(map) {
            let marks = self.marks_of(maze)?;
            let room = shaped::write_text(out, maze, &marks, options)?;
            let mut omissions = self.omissions(marks.has_text(), room);
            // Their width follows from their height.
            if let (Shape::Triangle, Some(first @ Omission::NoRoom)) =
                (maze.shape(), omissions.first_mut())
            {
                *first = Omission::TrianglesTooLow(shaped::triangle_height(marks.widest().max(1)));
            }
            return Ok(omissions);
        }
        let subject = Subject::of(map, options)?;
        let (size, marks) = subject.marks(options)?;
        let (is_ascii, widest) = (options.style == Style::Ascii, marks.widest());
        let usual = if subject.walls.is_some() {
            USUAL_CELL
        } else {
            Size::new(if is_ascii { 1 } else { 2 }, 1)
        };
        let mut cell =
            options.cell_or(Size::new(usual.width.max(widest).min(MAX_CELL_SIDE), usual.height));
        check_line(size.width, cell)?;
        if subject.walls.is_none() {
            cell = Size::new(cell.width.max(1), cell.height.max(1));
        }
        let room = if cell.area() == 0 { 0 } else { cell.width };
        check_room(widest, room, 0)?;
        let mut line = Line::new(options.color, options.trim);
        if let Map::Maze(maze) = map
            && options.adds_nothing()
            && self.stamps.fit(&marks, options.color)
        {
            self.stamps.write_marked(out, maze, &marks, options.color)?;
        } else if let Some(walls) = &subject.walls {
            let glyphs = Glyphs::of(options.style);
            if options.debug {
                lines::write_debug(out, walls, &glyphs)?;
            }
            let wall_style = subject
                .tiles
                .as_ref()
                .map(|_| Rgb::ARCADE_BLUE.in_terminal().on_default().bold())
                .unwrap_or_default();
            Lines { walls, marks: &marks, glyphs, cell, wall_style }.write(out, &mut line)?;
        } else if let Some(map) = &subject.tiles {
            Tiles { map, marks: &marks, tile: cell, is_ascii }.write(
                out,
                &mut line,
                &(0..size.width),
            )?;
        }
        Ok(self.omissions(marks.has_text(), room))
    }

    /// The maze, if it is drawn by the geometry of its grid. Plain squares are drawn by rows, and
    /// outlines by tiles.
    fn shaped<'a>(&self, map: &'a Map) -> Option<&'a Maze> {
        let Map::Maze(maze) = map else { return None };
        let is_plain = maze.is_square() && self.options.inset_of(Shape::Square).is_none();
        (!is_plain && self.options.style != Style::Outline).then_some(maze)
    }

    /// What a text lacks in which a mark has `room` columns.
    fn omissions(&self, has_marks: bool, room: usize) -> Vec<Omission> {
        let omissions = [
            (has_marks && room == 0).then_some(Omission::NoRoom),
            (self.options.heat && !self.options.color).then_some(Omission::NoColor),
        ];
        omissions.into_iter().flatten().collect()
    }

    fn marks_of<'a>(&self, maze: &'a Maze) -> Result<Marks<'a>, DrawError> {
        self.options.check_start(maze.grid())?;
        Ok(Marks::of_maze(maze, &self.options))
    }

    /// Draws a map as SVG.
    ///
    /// # Errors
    /// If the picture is over a limit, or writing fails.
    pub fn svg(&self, out: &mut impl Write, map: &Map) -> Result<(), DrawError> {
        self.with_scene(map, |frame, paint| {
            let mut svg = Svg::new(out, frame, map.notes().title());
            paint(&mut svg, &frame.rows());
            Ok(svg.finish()?)
        })
    }

    /// Draws a map as PNG, a band of rows at a time, and returns what could not be shown.
    ///
    /// # Errors
    /// If the picture is over a limit, or writing fails.
    pub fn png(&self, out: &mut impl Write, map: &Map) -> Result<Vec<Omission>, DrawError> {
        let notes = map.notes();
        let is_bare = matches!(map, Map::Maze(maze) if maze.is_square())
            && self.options.adds_nothing()
            && !notes.has_spatial()
            && notes.title().is_none();
        let colors =
            if is_bare && self.options.style != Style::Rounded { Colors::Two } else { Colors::Any };
        self.with_scene(map, |frame, paint| raster::write_png(out, frame, colors, paint))
    }

    fn with_scene<T>(
        &self,
        map: &Map,
        write: impl FnOnce(&Frame, &dyn Fn(&mut dyn Surface, &Range<usize>)) -> Result<T, DrawError>,
    ) -> Result<T, DrawError> {
        let options = &self.options;
        let is_rounded = matches!(options.style, Style::Rounded | Style::Outline);
        if let Some(maze) = self.shaped(map) {
            let marks = &self.marks_of(maze)?;
            let frame = self.frame(maze.grid().tiling().extent(), maze.notes(), marks.widest());
            let inset = options.inset_of(maze.shape()).map(|share| frame.inset(share));
            let picture = Picture { maze, marks, frame, is_rounded, inset };
            return write(&picture.frame, &|surface, rows| picture.paint(surface, rows));
        }
        let subject = Subject::of(map, options)?;
        let (size, marks) = subject.marks(options)?;
        let widest = marks.widest();
        let is_arcade = subject.walls.is_some() && subject.tiles.is_some();
        let frame = Frame { is_arcade, ..self.frame(Frame::extent_of(size), map.notes(), widest) };
        let scene = Scene {
            size,
            walls: subject.walls.as_deref(),
            tiles: subject.tiles.as_deref(),
            marks: &marks,
            mark_side: frame.side,
            frame,
            is_rounded,
            widest,
        };
        write(&scene.frame, &|surface, rows| scene.paint(surface, rows))
    }

    fn frame(&self, extent: [f64; 2], notes: &Notes, widest: usize) -> Frame {
        let options = &self.options;
        // Large mazes get small cells, so that the picture stays near 4000 pixels.
        let fitting =
            ((4000.0 / extent[0].max(extent[1])) as usize).clamp(4, (12 * widest).clamp(32, 72));
        let side =
            options.cell_size.unwrap_or(fitting.max(2 * options.wall_thickness.unwrap_or(0)));
        let is_heavy = matches!(options.style, Style::Heavy | Style::Double | Style::Blocks);
        Frame {
            extent,
            title: notes.title().map(|title| printable(title).into_owned()),
            side,
            thickness: options
                .wall_thickness
                .unwrap_or((side / if is_heavy { 5 } else { 10 }).max(1)),
            headroom: 0,
            is_arcade: false,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn options(&self) -> &DrawOptions {
        &self.options
    }

    /// Begins a text drawing of a maze whose rows come one at a time. `None` if the drawing would show
    /// more than walls, which takes the whole maze.
    ///
    /// # Errors
    /// If its lines would be over the limit.
    pub fn rows(
        &mut self,
        width: usize,
        notes: &Notes,
    ) -> Result<Option<RowPainter<'_>>, DrawError> {
        if !self.options.adds_nothing() || notes.has_spatial() {
            return Ok(None);
        }
        check_line(width, self.options.cell_or(USUAL_CELL))?;
        Ok(Some(RowPainter::new(&mut self.stamps, width)))
    }
}

fn check_line(cells: usize, cell: Size) -> Result<(), DrawError> {
    let columns = cells.saturating_mul(cell.width + 1);
    if columns > MAX_LINE { Err(DrawError::LineTooLong(columns)) } else { Ok(()) }
}
