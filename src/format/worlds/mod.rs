//! Reads the levels of a game, and gathers those that are played together.

mod files;
mod gather;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use files::{find_game_file, level_files};
use rayon::prelude::*;

use super::{
    Format, Provenance, ReadError, ReadOptions, Reader, Reading, Remark, Subject, Summary, View,
};
use crate::game::{Area, Game, World};
use crate::input::Problem;
use crate::input::located::name_of;
use crate::platforms::PlayOptions;
use crate::support::text::quoted;
use crate::tiles::legend::Genre;

/// A level's file.
#[derive(Debug, Clone)]
pub struct LevelFile {
    /// Its path, which is also where the files are that it refers to.
    pub path: PathBuf,
    /// What it holds, if that is not to be read from its path.
    pub bytes: Option<Vec<u8>>,
}

/// Which levels are read.
#[derive(Debug, Clone, Copy)]
pub enum Selection<'a> {
    /// All that the game file at this path names. They are one game if it has a `first`.
    Whole(&'a Path),
    /// Some, each to be played on its own, of a game with these files.
    Named(&'a [PathBuf]),
}

/// What has come of reading some levels. Each message has the name of its file.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Worlds {
    /// Each game or level to play, with its name. A game that lacks one of its levels is not here.
    pub worlds: Vec<(String, World)>,
    /// Why some cannot be played.
    pub errors: Vec<(String, ReadError)>,
    /// What leaves the answer as it is.
    pub remarks: Vec<(String, Remark)>,
    /// One for each file that was read.
    pub summaries: Vec<Summary>,
}

/// The maps of one file.
#[derive(Default)]
struct Shelf {
    name: String,
    areas: Vec<(Area, PlayOptions)>,
    /// They are one game.
    is_project: bool,
    /// The titles of the levels that the game file leaves out.
    skipped: Vec<String>,
    errors: Vec<ReadError>,
    remarks: Vec<Remark>,
    summary: Option<Summary>,
}

/// Reads levels on all cores, by the game in the options. `on_read` is called after each file.
pub fn read_worlds(
    files: &[LevelFile],
    selection: Selection<'_>,
    options: &ReadOptions,
    on_read: impl Fn() + Sync,
) -> Worlds {
    let mut options =
        ReadOptions { view: Some(View::Tiles), judges_level: true, ..options.clone() };
    options.unused.push(Subject::OtherStarts);
    let game = options.game.clone().unwrap_or_default();
    let is_whole = matches!(selection, Selection::Whole(_));
    let (skipped, played): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| is_whole && game.roster.skips(&file.path, None));
    let read = |file: &&LevelFile| {
        let shelf = read_file(file, &game, &options);
        on_read();
        shelf
    };
    let shelves = played.par_iter().map(read).collect();
    let skipped: Vec<_> = skipped.into_iter().map(|file| file.path.clone()).collect();
    gather::gather(shelves, &skipped, selection, &game)
}

/// The levels of a project join at their edges, unless they seem to be separate: several have a
/// start, none is the first, and none has an exit.
fn read_file(file: &LevelFile, game: &Game, options: &ReadOptions) -> Shelf {
    let read = |joins_rooms: bool| {
        let mut shelf = Shelf { name: name_of(&file.path), ..Shelf::default() };
        let options = ReadOptions {
            joins_rooms,
            folder: file.path.parent().map(Into::into),
            ..options.clone()
        };
        let error = shelf.fill(file, game, options).err();
        shelf.errors.extend(error);
        shelf
    };
    let shelf = read(options.levels.is_empty());
    let has_start = |(area, _): &(Area, _)| {
        (0..area.levels().len()).filter(|&nth| area.starts_in(nth).next().is_some()).count()
    };
    let are_apart = game.roster.first.is_none()
        && !game.joins_world
        && !shelf.areas.iter().any(|(area, _)| area.has_exits())
        && shelf.areas.iter().map(has_start).sum::<usize>() > 1;
    if shelf.is_project && are_apart { read(false) } else { shelf }
}

impl Shelf {
    fn fill(
        &mut self,
        file: &LevelFile,
        game: &Game,
        mut options: ReadOptions,
    ) -> Result<(), ReadError> {
        let input: Box<dyn Read> = if let Some(bytes) = &file.bytes {
            Box::new(&bytes[..])
        } else {
            let opened = File::open(&file.path)?;
            options.length = Some(opened.metadata()?.len());
            Box::new(opened)
        };
        let has_game = options.game.is_some();
        let joins_rooms = options.joins_rooms;
        let mut reader = Reader::new(input, options)?;
        self.is_project = joins_rooms && reader.format() == Format::Ldtk;
        while let Some(Reading { map, mut provenance }) = reader.read() {
            let title = provenance
                .level
                .clone()
                .or_else(|| Some(map.as_ref().ok()?.notes().title()?.into()));
            if let Some(title) =
                title.as_ref().filter(|own| game.roster.skips(Path::new(""), Some(own)))
            {
                self.skipped.push(title.clone());
                continue;
            }
            self.remarks.append(&mut provenance.remarks);
            match map.and_then(|map| self.area_of(map, title, provenance, has_game.then_some(game)))
            {
                Ok(area) => self.areas.push(area),
                Err(error) => self.errors.push(error),
            }
        }
        let mut summary = reader.finish();
        self.remarks.append(&mut summary.remarks);
        self.summary = Some(summary);
        Ok(())
    }

    fn area_of(
        &self,
        map: super::Map,
        title: Option<String>,
        provenance: Provenance,
        game: Option<&Game>,
    ) -> Result<(Area, PlayOptions), ReadError> {
        let mut map = map.into_tiles()?;
        let landmarks = provenance.landmarks.map(|own| *own).unwrap_or_default();
        let plain = Game::default();
        let mut options = game.unwrap_or(&plain).play_options();
        if game.is_none() {
            let genre = provenance.legend.as_ref().map_or(Genre::Any, |legend| legend.genre());
            let is_a_maze = !provenance.format.is_from_an_editor()
                && !matches!(provenance.format, Format::Tiles | Format::Grid);
            options.is_from_above = is_a_maze || matches!(genre, Genre::FromAbove(_));
            if let Genre::FromAbove(Some(kind)) = genre {
                options.wins_by_items = map.demand_every(kind);
            }
        }
        let file = Path::new(&self.name);
        let rooms = landmarks.rooms.iter().map(|(name, _)| Some(name.as_str()));
        let titles: Vec<_> =
            rooms.chain(landmarks.rooms.is_empty().then_some(title.as_deref())).collect();
        let movement_of = |title| {
            game.unwrap_or(&plain)
                .movement_in(file, title, &map)
                .map_err(|error| Problem::new(error.to_string()))
        };
        let movement = movement_of(titles[0])?;
        if let Some(other) =
            titles.iter().find(|&&own| movement_of(own).is_ok_and(|own| own != movement))
        {
            let [one, other] = [titles[0], *other].map(|own| quoted(own.unwrap_or_default()));
            let message = format!(
                "{one} and {other} join at their edges, so an [[override]] must name both or neither"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        Ok((Area::with_landmarks(&self.name, title, map, movement, landmarks), options))
    }
}
