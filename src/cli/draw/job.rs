//! Feeds maps to the painter, a row at a time where the drawing allows.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::player::Player;
use crate::cli::entry::IN_CELLS;
use crate::cli::{Consumer, Entry, OnePicture, Origin, Session, advice};
use crate::draw::{
    Animation, AnimationFormat, DrawError, DrawOptions, FrameRate, Omission, Painter, Pdf, Style,
};
use crate::format::{Map, RowReader};
use crate::input::ReadError;
use crate::maze::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DrawFormat {
    Text,
    Svg,
    Png,
    Gif,
    Pdf,
}

/// What becomes of the maps.
enum Destination {
    /// Text that parts them by a blank line, or a picture of just one.
    Stills,
    Pages(Box<Pdf>),
    Film(Box<Animation>),
    Screen(Player),
}

pub struct DrawJob {
    painter: Painter,
    format: DrawFormat,
    destination: Destination,
    is_animated: bool,
    has_drawn: bool,
}

impl DrawJob {
    /// With a `rate`, the maps are the frames of an animation.
    pub fn new(
        session: &mut Session,
        options: DrawOptions,
        format: DrawFormat,
        rate: Option<FrameRate>,
    ) -> Result<Self> {
        let film = |format| {
            let film = Animation::new(options.clone(), format, rate.unwrap_or_default());
            film.map(|film| Destination::Film(Box::new(film)))
        };
        let destination = match (format, rate) {
            (DrawFormat::Svg | DrawFormat::Pdf, Some(_)) => {
                bail!("--animate plays text, or writes a PNG or a GIF")
            }
            (DrawFormat::Text, Some(_))
                if session.extension.as_ref().is_some_and(|own| own != "txt") =>
            {
                bail!(
                    "--animate writes only a PNG or a GIF; give -o a name that ends in .png or .gif"
                )
            }
            (DrawFormat::Text, Some(rate)) if session.out.is_terminal() => {
                Destination::Screen(Player::new(rate))
            }
            (DrawFormat::Png, Some(_)) => film(AnimationFormat::Png)?,
            (DrawFormat::Gif, _) => film(AnimationFormat::Gif)?,
            (DrawFormat::Pdf, None) => Destination::Pages(Box::default()),
            (DrawFormat::Text | DrawFormat::Svg | DrawFormat::Png, _) => Destination::Stills,
        };
        session.only_shows = true;
        let is_animated = rate.is_some() && !matches!(destination, Destination::Stills);
        session.idle("--animate", rate.is_some() && !is_animated, "a terminal, a PNG or a GIF");
        Ok(Self {
            painter: Painter::new(options)?,
            format,
            destination,
            is_animated,
            has_drawn: false,
        })
    }

    /// Writes what has waited for the last map.
    pub fn finish(self, session: &mut Session) -> Result<()> {
        match self.destination {
            Destination::Pages(pdf) if self.has_drawn => pdf.finish(&mut session.out)?,
            Destination::Film(film) => film.finish(&mut session.out)?,
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, session: &mut Session, map: &Map) -> Result<Vec<Omission>> {
        Ok(match (&mut self.destination, self.format) {
            (Destination::Pages(pdf), _) => pdf.add_page(&self.painter, map)?,
            (Destination::Film(film), _) => film.add_frame(map)?,
            (Destination::Screen(player), _) => {
                let mut drawing = Vec::new();
                let omissions =
                    self.painter.text(&mut drawing, map).map_err(advice::of_draw_error)?;
                player.show(session, &String::from_utf8_lossy(&drawing)).map(|()| omissions)?
            }
            (Destination::Stills, DrawFormat::Svg) => {
                self.painter.svg(&mut session.out, map).map(|()| Vec::new())?
            }
            (Destination::Stills, DrawFormat::Png) => self.painter.png(&mut session.out, map)?,
            (Destination::Stills, _) => {
                separate(session, &mut self.has_drawn)?;
                self.painter.text(&mut session.out, map).map_err(advice::of_draw_error)?
            }
        })
    }

    /// Names the flags that have no bearing on the drawing of a maze of some shape, or of a tile map.
    fn judge_flags(&self, session: &mut Session, shape: Option<Shape>) {
        let options = self.painter.options();
        let is_text = self.format == DrawFormat::Text;
        let is_braille = matches!(shape, Some(Shape::Polar | Shape::Sphere));
        let has_squares = shape.is_some_and(Shape::has_squares);
        let has_junctions = shape == Some(Shape::Square) || options.style == Style::Outline;
        let is_inset = options.inset.is_some_and(|inset| inset > 0.0);
        let is_styled = match options.style {
            Style::Light | Style::Outline => true,
            Style::Ascii => is_text && !is_braille,
            _ => has_squares || shape.is_some() && !is_text,
        };
        let flags = [
            (
                "--width",
                options.width.is_some(),
                is_text && shape != Some(Shape::Triangle),
                "text; triangles take only -h",
            ),
            (
                "--height",
                options.height.is_some(),
                is_text && !is_braille,
                "text; braille takes only -w",
            ),
            (
                "--style",
                true,
                is_styled,
                "square cells and pictures of mazes; ascii is for any text but braille",
            ),
            (
                "--start",
                options.start.is_some(),
                options.measures(),
                "--heat, and --label distance or base36",
            ),
            ("--masked", options.masked, shape.is_some(), "mazes with thin walls"),
            ("--inset", options.inset.is_some(), has_squares, "square cells with thin walls"),
            ("--trim", options.trim, is_text, "text"),
            (
                "--debug",
                options.debug,
                is_text && has_junctions && !is_inset,
                "text drawings of square walls with no inset",
            ),
            ("--cell-size", options.cell_size.is_some(), !is_text, "pictures"),
            ("--wall-thickness", options.wall_thickness.is_some(), !is_text, "pictures"),
        ];
        for (flag, is_given, applies, purpose) in flags {
            session.idle(flag, is_given && !applies, purpose);
        }
    }
}

/// A blank line parts two drawings.
fn separate(session: &mut Session, has_drawn: &mut bool) -> Result<()> {
    if std::mem::replace(has_drawn, true) {
        session.out.write_all(b"\n")?;
    }
    Ok(())
}

impl Consumer for DrawJob {
    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let holds_many =
            self.is_animated || matches!(self.format, DrawFormat::Text | DrawFormat::Pdf);
        if self.has_drawn && !holds_many {
            ensure!(entry.origin.level.is_none(), OnePicture);
            bail!(
                "{OnePicture}; a PDF has a page for each, and --animate makes them the frames of a PNG or a GIF"
            );
        }
        ensure!(
            matches!(self.format, DrawFormat::Text | DrawFormat::Svg) || !session.out.is_terminal(),
            "a {} is not text; give -o FILE, or use a pipe",
            format!("{:?}", self.format).to_uppercase()
        );
        if let (Some(start), Map::Maze(maze)) = (self.painter.options().start, &entry.map) {
            let is_lost = entry.is_halved() && !maze.size().contains(start);
            ensure!(
                !is_lost,
                "{}{IN_CELLS}",
                DrawError::StartOutside(start, maze.grid().to_string())
            );
        }
        self.judge_flags(
            session,
            if let Map::Maze(maze) = &entry.map { Some(maze.shape()) } else { None },
        );
        for loss in entry.lost_things() {
            session.remark(
                entry.origin.file,
                format_args!("a maze cannot hold {loss}; --as tiles draws it all"),
            );
        }
        let omissions = self.draw(session, &entry.map)?;
        self.has_drawn = true;
        for omission in omissions {
            session.remark(entry.origin.file, advice::of_omission(omission));
        }
        Ok(())
    }

    fn is_live(&self) -> bool {
        matches!(self.destination, Destination::Screen(_))
    }

    fn rows(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        rows: &mut RowReader<'_, '_>,
    ) -> Result<bool> {
        if self.format != DrawFormat::Text || self.is_animated {
            return Ok(false);
        }
        self.judge_flags(session, Some(Shape::Square));
        let Some(mut painter) = self.painter.rows(rows.width(), rows.notes())? else {
            return Ok(false);
        };
        separate(session, &mut self.has_drawn)?;
        let doubt = loop {
            match rows.next_row() {
                Ok(Some(row)) => painter.row(&mut session.out, row)?,
                Ok(None) => break None,
                Err(ReadError::InDoubt(doubt)) => break Some(doubt),
                Err(error) => return Err(error.into()),
            }
        };
        painter.finish(&mut session.out)?;
        if let Some(doubt) = doubt {
            session.doubt(origin.file, &doubt);
        }
        Ok(true)
    }
}
