//! Opens an input, and reads the one map, legend, mask or game file that an option names.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use same_file::Handle;

use super::{Session, Status};
use crate::format;
use crate::format::{GameAudit, Map, Provenance, Reader, Reading, Summary, read_game};
use crate::game::Game;
use crate::input::located::{located, name_of, place_of};
use crate::input::{Format, ReadError, ReadOptions, Remark};
use crate::maze::Mask;
use crate::support::limits;
use crate::support::text::listed;
use crate::tiles::Legend;

/// What a level on standard input refers to is looked for in the working folder.
pub(super) fn beside(path: &Path, options: &ReadOptions) -> ReadOptions {
    ReadOptions {
        folder: path.parent().map(Into::into),
        length: length_of(path),
        ..options.clone()
    }
}

/// `None` for a pipe, of which not all is there yet.
pub(super) fn length_of(path: &Path) -> Option<u64> {
    let file = if path == "-" { Path::new("/dev/stdin") } else { path }.metadata().ok()?;
    file.is_file().then_some(file.len())
}

fn only(mut maps: Vec<(Map, Provenance)>, path: &Path) -> Result<(Map, Provenance)> {
    let (map, provenance) = maps.pop().context("the input is empty")?;
    let name = if provenance.level.is_some() { "NAME" } else { "N" };
    ensure!(
        maps.is_empty(),
        "{}: one map is needed, and it has more; pick one with --map {name}",
        name_of(path)
    );
    Ok((map, provenance))
}

impl Session {
    pub(super) fn read_legend(&mut self, name: &Path) -> Result<Legend> {
        if let Some(legend) = name.to_str().and_then(Legend::named) {
            return Ok(legend);
        }
        ensure!(
            name == "-" || name.exists(),
            "the legend {} is no file, and not one of {}",
            name.display(),
            listed(Legend::NAMES, ", ", usize::MAX)
        );
        self.read_whole(name, format::read_legend)
    }

    /// For a file that is held in memory.
    pub(super) fn read_whole<T>(
        &mut self,
        path: &Path,
        parse: impl FnOnce(Box<dyn Read>) -> Result<T, ReadError>,
    ) -> Result<T> {
        let read = || {
            limits::check_file(length_of(path).unwrap_or(0))?;
            parse(self.open(path)?)
        };
        read().map_err(|error| anyhow!(located(&name_of(path), &error)))
    }

    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.read_whole(path, |input| {
            let mut bytes = Vec::new();
            input.take(limits::MAX_FILE as u64 + 1).read_to_end(&mut bytes)?;
            limits::check_file(bytes.len() as u64)?;
            Ok(bytes)
        })
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<Box<dyn Read>, ReadError> {
        if path != "-" {
            let file = File::open(path)?;
            self.out.admit(|| Handle::from_file(file.try_clone()?))?;
            return Ok(Box::new(self.progress.watch(file)));
        }
        self.out.admit(Handle::stdin)?;
        if io::stdin().is_terminal() {
            self.progress.hide(true);
            self.report(Status::Yes, "reading from the terminal; end with Ctrl-D, or see --help");
        }
        Ok(Box::new(self.progress.watch(io::stdin().lock())))
    }

    /// At most so many maps of a file that an option names, with how each was written.
    pub fn read_some(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        most: usize,
    ) -> Result<(Vec<(Map, Provenance)>, Summary)> {
        self.read_named(path, &name_of(path), beside(path, options), most)
    }

    pub(super) fn read_named(
        &mut self,
        path: &Path,
        name: &str,
        options: ReadOptions,
        most: usize,
    ) -> Result<(Vec<(Map, Provenance)>, Summary)> {
        let reader = self.open(path).and_then(|input| Reader::new(input, options));
        self.take_maps(name, reader, most)
    }

    pub(super) fn take_maps(
        &mut self,
        name: &str,
        reader: Result<Reader<'_>, ReadError>,
        most: usize,
    ) -> Result<(Vec<(Map, Provenance)>, Summary)> {
        let read = |mut reader: Reader<'_>| {
            let readings = std::iter::from_fn(|| reader.read()).take(most);
            let maps = readings.map(|Reading { map, provenance }| Ok((map?, provenance)));
            Ok((maps.collect::<Result<Vec<_>, ReadError>>()?, reader.finish()))
        };
        let (maps, summary) =
            reader.and_then(read).map_err(|error| anyhow!(located(name, &error)))?;
        for (_, provenance) in &maps {
            self.pass_on(name, &provenance.remarks);
        }
        self.pass_on(name, &summary.remarks);
        Ok((maps, summary))
    }

    /// The one map of a tool's main input, and the editor's coordinates of its top left tile.
    pub fn read_level(
        &mut self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<(Map, Option<[i64; 2]>)> {
        let (maps, summary) = self.read_some(path, options, 2)?;
        let (map, provenance) = only(maps, path)?;
        self.judge_reading(&summary);
        let corner = self.corner_of(name_of(path), &map, provenance.format);
        Ok((map, corner))
    }

    pub fn read_mask(&mut self, path: &Path) -> Result<Mask> {
        self.read_whole(path, format::read_mask)
    }

    /// Notes which flags and rules had a bearing on what a reader has read.
    pub(super) fn judge_reading(&mut self, summary: &Summary) {
        self.has_read = true;
        self.unused_flags.retain(|flag| !summary.used_settings.contains(&flag.setting));
        if let Some(file) = &mut self.game {
            file.note_rules(summary);
        }
    }

    /// The editor's coordinates of a map's top left tile, with a remark if the output lacks them.
    pub(super) fn corner_of(
        &mut self,
        place: impl fmt::Display,
        map: &Map,
        format: Format,
    ) -> Option<[i64; 2]> {
        if let parts @ 2.. = map.notes().divide()
            && !self.heeds_divide
        {
            self.remark(&place, format_args!("the map is divided, and this tool counts its parts: {parts} by {parts} to a tile"));
        }
        let corner @ [x, y] =
            map.notes().origin().or(format.is_from_an_editor().then_some([0, 0]))?;
        if corner != [0, 0] && !self.tells_origin {
            self.remark(
                place,
                format_args!(
                    "places count from the map's top left tile, which in the editor is {x},{y}"
                ),
            );
        }
        Some(corner)
    }

    pub(super) fn pass_on(&mut self, file: &str, remarks: &[Remark]) {
        for problem in remarks.iter().map(Remark::problem) {
            self.remark(place_of(file, problem), problem.advised());
        }
    }

    pub(super) fn load_game(&mut self, path: &Path) -> Result<Arc<Game>> {
        let game = Arc::new(self.read_whole(path, read_game)?.named(&name_of(path)));
        self.game = Some(GameAudit::new(name_of(path), Arc::clone(&game)));
        Ok(game)
    }
}
