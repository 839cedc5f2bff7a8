//! Opens each input, reads its maps and hands them to a tool.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{InputArgs, OnePicture, Session, Status};
use crate::analyze::paths::{Stumble, walk};
use crate::format::live::{Piece, Pieces};
use crate::format::{
    self, Expected, Format, GuessedEnds, LeftBehind, Map, Problem, Problems, ReadError,
    ReadOptions, Reader, View,
};
use crate::maze::Mask;
use crate::support::text::counted;
use crate::tiles::{Legend, Tile};

/// For an error about a place in a map that [`Entry::is_halved`].
pub(super) const IN_CELLS: &str =
    "; the map has a maze's shape, so they count cells, unless you give --as tiles";

/// Where a map came from. Displays as the file, with the level's name, or else from its second map
/// on with its number.
#[derive(Debug, Clone, Copy)]
pub struct Origin<'a> {
    pub(super) file: &'a str,
    pub(super) format: Option<Format>,
    /// Its name, in a project of levels.
    pub(super) level: Option<&'a str>,
    /// Its number among the maps of all the inputs, and among those of its file.
    pub(super) number: usize,
    pub(super) number_in_file: usize,
    /// Where its top left tile is in the editor, if it came from one. JSON calls this `origin`.
    pub(super) corner: Option<[i64; 2]>,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.level, self.number_in_file) {
            (Some(level), _) => write!(f, "{} ({level})", self.file),
            (None, 0) => f.write_str(self.file),
            (None, number) => write!(f, "{} (map {number})", self.file),
        }
    }
}

pub struct Entry<'a> {
    pub map: Map,
    pub origin: Origin<'a>,
    /// What its characters meant, if it was a text of tiles.
    pub(super) legend: &'a Legend,
    pub(super) left_behind: Option<LeftBehind>,
    pub(super) guessed_ends: GuessedEnds,
}

impl Entry<'_> {
    /// Whether the map was written in tiles and is counted in cells, which are fewer.
    pub(super) fn is_halved(&self) -> bool {
        matches!((&self.map, &self.left_behind), (Map::Maze(maze), Some(tiles)) if maze.size() != tiles.size)
    }

    /// For a tool that shows or passes on the map, and has just read a tile map as a maze.
    pub fn warn_of_lost_tiles(&self, session: &mut Session) {
        let Some(LeftBehind { items, has_special_tiles, .. }) = &self.left_behind else { return };
        let lost = [
            (!items.is_empty()).then(|| counted(items.len(), "item")),
            has_special_tiles.then(|| "its kinds of tile".into()),
        ];
        let lost: Vec<_> = lost.into_iter().flatten().collect();
        if !lost.is_empty() {
            session.warn(
                self.origin.file,
                format!(
                    "the map is read as a maze, without {}; --as tiles keeps them",
                    lost.join(" and ")
                ),
            );
        }
    }
}

/// What a tool does with its input. A closure takes whole maps.
pub trait Consumer {
    /// Whether an error in one map must not hide the maps around it.
    const WANTS_EVERY_MAP: bool = false;

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()>;

    /// Takes a maze a row at a time, or declines with false and is given it whole.
    fn rows(&mut self, _: &mut Session, _: Origin<'_>, _: &mut Reader<'_>) -> Result<bool> {
        Ok(false)
    }

    fn malformed(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
    ) -> Result<()> {
        session
            .report(Status::Failed, located(origin.file, &ReadError::Malformed(problems.clone())));
        Ok(())
    }

    /// Whether each map is to be shown as soon as it has come.
    fn is_live(&self) -> bool {
        false
    }

    /// Whether to warn of a `path:` note that cannot be walked.
    fn wants_path_warning(&self) -> bool {
        true
    }
}

impl<F: FnMut(&mut Session, Entry<'_>) -> Result<()>> Consumer for F {
    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        self(session, entry)
    }
}

/// `FILE:LINE:COLUMN: message`, or `FILE: message` where there is no place.
pub(super) fn located(file: &str, error: &ReadError) -> String {
    let has_place = match error {
        ReadError::Malformed(problems) => problems.iter().next().and_then(Problem::line).is_some(),
        ReadError::Refused(problem) => problem.line().is_some(),
        ReadError::Io(_) => false,
    };
    format!("{file}:{}{error}", if has_place { "" } else { " " })
}

/// `FILE:LINE:COLUMN`, or as much as is known.
pub(super) fn place_of(file: &str, problem: &Problem) -> String {
    problem
        .line()
        .zip(problem.column())
        .map_or(file.into(), |(line, column)| format!("{file}:{line}:{column}"))
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}

/// Whether all of an input is there already, as that of a pipe is not.
fn is_a_file(path: &Path) -> bool {
    if path == "-" { Path::new("/dev/stdin").is_file() } else { path.is_file() }
}

/// What a level on standard input refers to is looked for in the working folder.
pub(super) fn beside(path: &Path, options: &ReadOptions) -> ReadOptions {
    ReadOptions { folder: path.parent().map(Into::into), ..options.clone() }
}

pub(super) fn read_legend(name: &Path) -> Result<Legend> {
    if let Some(legend) = name.to_str().and_then(Legend::named) {
        return Ok(legend);
    }
    let file = File::open(name).with_context(|| {
        format!(
            "the legend {} is not default, pacman, movingai or smb, and as a file",
            name.display()
        )
    })?;
    format::read_legend(file).map_err(|error| anyhow!(located(&name_of(name), &error)))
}

impl Session {
    /// Hands each map of each input to a closure. A bad file is reported, and the rest are still done.
    pub fn each_map(
        &mut self,
        input: &InputArgs,
        options: &ReadOptions,
        mut take: impl FnMut(&mut Session, Entry<'_>) -> Result<()>,
    ) -> Result<()> {
        self.consume(input, options, &mut take)
    }

    pub fn consume(
        &mut self,
        input: &InputArgs,
        options: &ReadOptions,
        consumer: &mut impl Consumer,
    ) -> Result<()> {
        input.paths().try_for_each(|path| self.consume_file(path, options, consumer))
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<Box<dyn Read>, ReadError> {
        if path != "-" {
            return Ok(Box::new(self.progress.watch(File::open(path)?)));
        }
        if io::stdin().is_terminal() {
            self.progress.hide(true);
            self.report(Status::Yes, "reading from the terminal; end with Ctrl-D, or see --help");
        }
        Ok(Box::new(self.progress.watch(io::stdin().lock())))
    }

    fn reader(&mut self, path: &Path, options: &ReadOptions) -> Result<Reader<'static>, ReadError> {
        Reader::new(self.open(path)?, beside(path, options))
    }

    /// The one map of a file that an option names.
    pub fn read_one(&mut self, path: &Path, options: &ReadOptions) -> Result<Map> {
        Ok(self.read_first(path, options)?.0)
    }

    /// The one map of a tool's main input, and the editor's coordinates of its top left tile.
    pub fn read_level(
        &mut self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<(Map, Option<[i64; 2]>)> {
        let (map, reader) = self.read_first(path, options)?;
        self.judge_reading(&reader);
        let corner = self.corner_of(name_of(path), &map, reader.format());
        Ok((map, corner))
    }

    fn read_first(&mut self, path: &Path, options: &ReadOptions) -> Result<(Map, Reader<'static>)> {
        let name = name_of(path);
        let mut read = || {
            let mut reader = self.reader(path, options)?;
            Ok((reader.next().transpose()?, reader))
        };
        let (map, mut reader) = read().map_err(|error| anyhow!(located(&name, &error)))?;
        self.warn_of(&name, &reader.take_warnings());
        if reader.next().is_some() {
            let advice = if reader.level().is_some() { "; pick one with --map NAME" } else { "" };
            self.warn(&name, format_args!("only its first map is used{advice}"));
        }
        Ok((map.context("the input is empty")?, reader))
    }

    /// The book's masks, where `X` is off and `.` is on, or a PNG, where dark is off.
    pub fn read_mask(&mut self, path: &Path) -> Result<Mask> {
        let legend = Legend::empty().with_tiles("Xx#1", Tile::Solid).with_tiles(". 0", Tile::Open);
        let options = ReadOptions {
            legend: Some(legend),
            view: Some(View::Tiles),
            expected: Expected::Mask,
            ..ReadOptions::default()
        };
        let map = self.read_one(path, &options)?.into_tiles()?;
        Ok(Mask::from_fn(map.size(), |cell| map.tile(cell) != Tile::Solid))
    }

    /// Fails only if the output has.
    fn consume_file<C: Consumer>(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        consumer: &mut C,
    ) -> Result<()> {
        let file = &name_of(path);
        let mut origin = Origin {
            file,
            format: None,
            level: None,
            number: self.maps,
            number_in_file: 0,
            corner: None,
        };
        let input = match self.open(path) {
            Ok(input) => input,
            Err(error) => return self.deliver(Err(error.into()), origin, consumer).map(drop),
        };
        let is_live = consumer.is_live() && !is_a_file(path);
        let pieces: Box<dyn Iterator<Item = _>> = if is_live {
            Box::new(Pieces::new(input))
        } else {
            Box::new(std::iter::once(Ok(Piece { input, line: 1 })))
        };
        for piece in pieces {
            let open = |Piece { input, line }| {
                Reader::starting_at_line(input, line, beside(path, options))
            };
            let mut reader = match piece.map_err(ReadError::from).and_then(open) {
                Ok(reader) => reader,
                Err(error) => return self.deliver(Err(error.into()), origin, consumer).map(drop),
            };
            // A small input is read to its end first, so that a bad one prints nothing.
            if !C::WANTS_EVERY_MAP
                && !consumer.is_live()
                && let Some((error, warnings)) = reader.rehearse()
            {
                self.warn_of(file, &warnings);
                return self.deliver(Err(error.into()), origin, consumer).map(drop);
            }
            if !self.consume_all(&mut reader, &mut origin, consumer)? {
                break;
            }
        }
        Ok(())
    }

    /// False if an error has ended the file early.
    fn consume_all(
        &mut self,
        reader: &mut Reader<'_>,
        origin: &mut Origin<'_>,
        consumer: &mut impl Consumer,
    ) -> Result<bool> {
        let mut has_read = false;
        let is_whole = loop {
            (origin.format, origin.number) = (Some(reader.format()), self.maps);
            let result = self.consume_map(reader, *origin, consumer);
            self.warn_of(origin.file, &reader.take_warnings());
            has_read |= matches!(result, Ok(true));
            if matches!(result, Ok(false)) {
                break true;
            }
            let read = Origin { format: Some(reader.format()), level: reader.level(), ..*origin };
            if !self.deliver(result.map(drop), read, consumer)? {
                break false;
            }
            origin.number_in_file += 1;
        };
        if has_read {
            self.judge_reading(reader);
        }
        Ok(is_whole)
    }

    /// False at the end of the input.
    fn consume_map(
        &mut self,
        reader: &mut Reader<'_>,
        mut origin: Origin<'_>,
        consumer: &mut impl Consumer,
    ) -> Result<bool> {
        let map = if reader.can_stream() {
            if !reader.begin_rows()? {
                return Ok(false);
            }
            if !reader.is_shaped() && consumer.rows(self, origin, reader)? {
                return Ok(true);
            }
            reader.collect_rows()?
        } else {
            let Some(map) = reader.next().transpose()? else { return Ok(false) };
            map
        };
        origin.format = Some(reader.format());
        self.warn_of(origin.file, &reader.take_warnings());
        let left_behind = reader.take_left_behind();
        let mut origin = Origin { level: reader.level(), ..origin };
        if consumer.wants_path_warning()
            && let Some(stumble) = first_stumble(&map)
        {
            self.warn(origin, stumble);
        }
        origin.corner = self.corner_of(origin, &map, reader.format());
        consumer
            .map(
                self,
                Entry {
                    map,
                    origin,
                    legend: reader.legend(),
                    left_behind,
                    guessed_ends: reader.guessed_ends(),
                },
            )
            .map(|()| true)
    }

    /// Notes which flags and rules had a bearing on what a reader has read.
    fn judge_reading(&mut self, reader: &Reader<'_>) {
        self.flags.judge_reading(reader);
        self.game.iter_mut().for_each(|file| file.note_rules(reader));
    }

    /// The editor's coordinates of a map's top left tile, with a warning if the output lacks them.
    fn corner_of(
        &mut self,
        place: impl fmt::Display,
        map: &Map,
        format: Format,
    ) -> Option<[i64; 2]> {
        if let parts @ 2.. = map.notes().divide()
            && !self.heeds_divide
        {
            self.warn(&place, format_args!("the map is divided, and this tool counts its parts: {parts} by {parts} to a tile"));
        }
        let corner @ [x, y] =
            map.notes().origin().or(format.is_from_an_editor().then_some([0, 0]))?;
        if corner != [0, 0] && !self.tells_origin {
            self.warn(
                place,
                format_args!(
                    "places count from the map's top left tile, which in the editor is {x},{y}"
                ),
            );
        }
        Some(corner)
    }

    /// Counts a map and reports its error, if any. Says whether to go on with its file.
    fn deliver<C: Consumer>(
        &mut self,
        result: Result<()>,
        origin: Origin<'_>,
        consumer: &mut C,
    ) -> Result<bool> {
        self.maps += 1;
        let Err(error) = result else { return Ok(true) };
        if self.out.has_failed() {
            return Err(error);
        }
        // The levels of a project stand or fall apart.
        let is_level = origin.level.is_some();
        match error.downcast_ref::<ReadError>() {
            Some(ReadError::Malformed(problems)) => {
                return consumer
                    .malformed(self, origin, problems)
                    .map(|()| C::WANTS_EVERY_MAP || is_level);
            }
            Some(error) => self.report(Status::Failed, located(origin.file, error)),
            None if is_level && error.is::<OnePicture>() => {
                self.report(
                    Status::Failed,
                    format_args!("{origin}: {error}; pick one with --map NAME"),
                );
            }
            None => {
                self.report(Status::Failed, format_args!("{origin}: {error}"));
                return Ok(is_level);
            }
        }
        Ok(false)
    }

    pub(super) fn warn_of(&mut self, file: &str, warnings: &[Problem]) {
        for warning in warnings {
            self.warn(place_of(file, warning), warning.message());
        }
    }
}

fn first_stumble(map: &Map) -> Option<Stumble> {
    match map {
        _ if !map.notes().has_path() => None,
        Map::Maze(maze) => walk(maze).finish().err(),
        Map::Shaped(maze) => walk(maze).finish().err(),
        Map::Tiles(map) => walk(&map.to_open_cells()).finish().err(),
        Map::Layers(_) => None,
    }
}
