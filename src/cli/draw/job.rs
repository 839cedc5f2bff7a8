//! Feeds maps to the painter, a row at a time where the drawing allows.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::player::Player;
use crate::cli::entry::IN_CELLS;
use crate::cli::flags::Flags;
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
        session.flags.need(&["--animate"], is_animated, "a terminal, a PNG or a GIF");
        session.flags.need(&["--fps"], is_animated, "--animate");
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

    fn judge_shaped(&self, flags: &mut Flags, shape: Shape) {
        let (options, is_text) = (self.painter.options(), self.format == DrawFormat::Text);
        flags.applied(&["--masked"]);
        flags.need(&["--inset"], shape.has_squares(), "square cells");
        flags.need(&["--trim"], is_text, "text");
        flags.need(
            &["--width"],
            is_text && shape != Shape::Triangle,
            "text; triangles take only -h",
        );
        flags.need(
            &["--height"],
            is_text && !matches!(shape, Shape::Polar | Shape::Sphere),
            "text; braille takes only -w",
        );
        flags.need(&["--debug"], false, "text drawings of square mazes");
        flags.need(&["--cell-size", "--wall-thickness"], !is_text, "pictures");
        flags.need(&["--start"], options.measures(), "--heat, and --label distance or base36");
        let is_styled = match options.style {
            Style::Light => true,
            Style::Ascii => is_text && !matches!(shape, Shape::Polar | Shape::Sphere),
            _ => !is_text || shape.has_squares(),
        };
        flags.need(&["--style"], is_styled, "pictures, and text drawings of square cells");
    }

    /// Says which flags bear on the drawing of a maze, or of a tile map.
    fn judge_flags(&self, flags: &mut Flags, is_maze: bool) {
        let (options, is_text) = (self.painter.options(), self.format == DrawFormat::Text);
        let has_walls = is_maze || options.style == Style::Outline;
        flags.need(&["--width", "--height", "--trim"], is_text, "text");
        flags.need(&["--masked", "--inset"], is_maze, "mazes with thin walls");
        flags.need(
            &["--debug"],
            is_text && has_walls && options.inset.is_none_or(|inset| inset == 0.0),
            "text drawings of thin walls with no inset",
        );
        flags.need(&["--cell-size", "--wall-thickness"], !is_text, "pictures");
        flags.need(&["--start"], options.measures(), "--heat, and --label distance or base36");
        match options.style {
            Style::Ascii => flags.need(&["--style"], is_text, "text, if it is ascii"),
            Style::Light | Style::Outline => {}
            _ => {
                flags.need(&["--style"], is_maze, "mazes; a tile map takes only ascii and outline");
            }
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
        match &entry.map {
            Map::Maze(maze) if !maze.is_square() => {
                self.judge_shaped(&mut session.flags, maze.shape());
            }
            map => self.judge_flags(&mut session.flags, matches!(map, Map::Maze(_))),
        }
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
        self.judge_flags(&mut session.flags, true);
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
