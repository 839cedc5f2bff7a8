//! Opens each input, reads its maps and hands them to a tool.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::open::{beside, length_of};
use super::{Entry, InputArgs, OnePicture, Origin, Session, Status};
use crate::analyze::paths::{BrokenPath, walk};
use crate::format::{GameDraft, Map, Provenance, Reader, Reading, RowReader, Streamed};
use crate::input::live::{Piece, Pieces};
use crate::input::located::{located, name_of};
use crate::input::{Doubt, Problems, ReadError, ReadOptions, Setting};

/// What a tool does with its input. A closure takes whole maps.
pub trait Consumer {
    /// Whether a malformed map is an answer, which must not hide the maps around it.
    const JUDGES_FORM: bool = false;

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()>;

    /// Takes a maze a row at a time, or declines with false and is given it whole.
    fn rows(&mut self, _: &mut Session, _: Origin<'_>, _: &mut RowReader<'_, '_>) -> Result<bool> {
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

    /// All the maps of a file have come.
    fn end_file(&mut self, _: &mut Session, _: &str) -> Result<()> {
        Ok(())
    }

    /// Whether each map is to be shown as soon as it has come.
    fn is_live(&self) -> bool {
        false
    }

    /// Whether it deals with a `path:` note that cannot be walked. Else that gets a remark.
    fn minds_path(&self) -> bool {
        false
    }
}

impl<F: FnMut(&mut Session, Entry<'_>) -> Result<()>> Consumer for F {
    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        self(session, entry)
    }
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
        input.paths().try_for_each(|path| {
            self.consume_file(path, options, consumer)?;
            consumer.end_file(self, &name_of(path))
        })
    }

    /// Prints a first game file for all the inputs that can be read.
    pub fn draft_game(&mut self, input: &InputArgs, output: Option<&Path>) -> Result<()> {
        let folder = output.and_then(Path::parent).unwrap_or(Path::new(""));
        let (options, mut draft) = (input.read.options(self)?, GameDraft::default());
        // A draft gives nothing a meaning.
        self.has_read = true;
        self.unused_flags.retain(|flag| flag.setting != Setting::Level);
        self.idle("--game", options.game.is_some(), "reading levels, not for drafting a game file");
        self.idle("--as", options.view.is_some(), "reading levels, not for drafting a game file");
        for path in input.paths() {
            match self.open(path).and_then(|level| draft.add_level(level, beside(path, &options))) {
                Ok(remarks) => {
                    self.pass_on(&name_of(path), &remarks);
                    if path.is_file() {
                        draft.name_level(&seen_from(folder, path));
                    }
                }
                Err(error) => self.report(Status::Failed, located(&name_of(path), &error)),
            }
        }
        if !draft.is_empty() {
            write!(self.out, "{draft}")?;
        }
        Ok(())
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
        let is_live = consumer.is_live() && length_of(path).is_none() && options.levels.is_empty();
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
            let stops =
                |error: &ReadError| !(self.only_shows && matches!(error, ReadError::InDoubt(_)));
            if !C::JUDGES_FORM
                && !consumer.is_live()
                && let Some(Reading { map: Err(error), provenance }) = reader.rehearse(stops)
            {
                self.pass_on(file, &provenance.remarks);
                return self.deliver(Err(error.into()), origin, consumer).map(drop);
            }
            if !self.consume_all(reader, &mut origin, consumer)? {
                break;
            }
        }
        Ok(())
    }

    /// False if an error has ended the file early.
    fn consume_all(
        &mut self,
        mut reader: Reader<'static>,
        origin: &mut Origin<'_>,
        consumer: &mut impl Consumer,
    ) -> Result<bool> {
        let mut has_read = false;
        let mut goes_on = true;
        origin.format = Some(reader.format());
        while goes_on && let Some(next) = reader.next_streamed() {
            origin.number = self.maps;
            let (result, provenance) = match next {
                Streamed::Whole(reading) => self.consume_map(reading, *origin, consumer),
                Streamed::Rows(mut rows) => match consumer.rows(self, *origin, &mut rows) {
                    Ok(false) => self.consume_map(rows.into_reading(), *origin, consumer),
                    taken => {
                        self.pass_on(origin.file, &rows.into_remarks());
                        (taken.map(drop), None)
                    }
                },
            };
            has_read |= result.is_ok();
            let read = provenance.as_ref().map_or(*origin, |own| origin.with(own));
            goes_on = self.deliver(result, read, consumer)?;
            origin.number_in_file += 1;
        }
        let summary = reader.finish();
        self.pass_on(origin.file, &summary.remarks);
        if has_read {
            self.judge_reading(&summary);
        }
        Ok(goes_on)
    }

    fn consume_map(
        &mut self,
        Reading { map, provenance }: Reading,
        origin: Origin<'_>,
        consumer: &mut impl Consumer,
    ) -> (Result<()>, Option<Provenance>) {
        let mut origin = origin.with(&provenance);
        let map = match map {
            Err(ReadError::InDoubt(doubt)) if self.only_shows => {
                self.doubt(origin.file, &doubt);
                Ok(doubt.into_reading())
            }
            map => map.map(Some),
        };
        self.pass_on(origin.file, &provenance.remarks);
        let result = match map {
            Ok(Some(map)) => {
                if !consumer.minds_path()
                    && let Some(broken) = broken_path(&map)
                {
                    self.remark(origin, broken);
                }
                origin.corner = self.corner_of(origin, &map, provenance.format);
                consumer.map(self, Entry { map, origin, provenance: &provenance })
            }
            other => other.map(drop).map_err(Into::into),
        };
        (result, Some(provenance))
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
        if let Some(doubt) = error.downcast_ref::<Doubt>() {
            self.doubt(origin, doubt);
            return Ok(true);
        }
        // The levels of a project stand or fall apart.
        let is_level = origin.level.is_some();
        match error.downcast_ref::<ReadError>() {
            Some(ReadError::Malformed(problems)) => {
                return consumer
                    .malformed(self, origin, problems)
                    .map(|()| C::JUDGES_FORM || is_level);
            }
            Some(ReadError::InDoubt(doubt)) if C::JUDGES_FORM && doubt.is_slip() => {
                return consumer
                    .malformed(self, origin, &doubt.problem().clone().into())
                    .map(|()| true);
            }
            Some(ReadError::InDoubt(doubt)) => {
                self.doubt(origin.file, doubt);
                return Ok(C::JUDGES_FORM || self.only_shows || is_level);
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
}

/// A path as one in a folder would name it.
fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let whole = |own: &Path| Path::new(".").join(own).canonicalize().ok();
    let relative = whole(path)
        .zip(whole(folder))
        .and_then(|(path, folder)| pathdiff::diff_paths(path, folder));
    relative.unwrap_or_else(|| path.into())
}

pub(super) fn broken_path(map: &Map) -> Option<BrokenPath> {
    match map {
        _ if !map.notes().has_path() => None,
        Map::Maze(maze) => walk(maze).finish().err(),
        Map::Tiles(map) => walk(&map.to_open_cells()).finish().err(),
        Map::Layers(_) => None,
    }
}
