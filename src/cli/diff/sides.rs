//! Reads the two files that are compared.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::open::beside;
use crate::cli::{Session, name_of};
use crate::format::{Map, Provenance, Reader};
use crate::input::ReadOptions;

/// Where one of the two is.
pub(super) struct Side<'a> {
    /// Its bytes. There are none for a file that git adds or deletes.
    file: Option<&'a Path>,
    /// What it is called, and what its tilesets lie beside.
    pub path: &'a Path,
    /// What a pipe held, if it may have to be read twice.
    held: Option<Vec<u8>>,
}

pub(super) struct Stream {
    pub name: String,
    pub maps: Vec<Map>,
    /// Of each map.
    pub provenances: Vec<Provenance>,
}

impl<'a> Side<'a> {
    pub fn of_file(path: &'a Path) -> Self {
        Self { file: Some(path), path, held: None }
    }

    /// Git gives a path, then a file, a hash and a mode for each side, and after a rename the new
    /// path and a message.
    pub fn of_git(arguments: &'a [PathBuf]) -> Result<[Self; 2]> {
        let side = |file: &'a PathBuf, path| Self {
            file: (file != "/dev/null").then_some(file.as_path()),
            path,
            held: None,
        };
        match arguments {
            [path, old, _, _, new, _, _] => Ok([side(old, path), side(new, path)]),
            [old_path, old, _, _, new, _, _, path] | [old_path, old, _, _, new, _, _, path, _] => {
                Ok([side(old, old_path), side(new, path)])
            }
            _ => bail!("--git takes the 7 or 9 arguments that git gives an external diff"),
        }
    }

    fn read(&self, session: &mut Session, options: &ReadOptions) -> Result<Stream> {
        let mut stream =
            Stream { name: name_of(self.path), maps: Vec::new(), provenances: Vec::new() };
        let Some(file) = self.file else { return Ok(stream) };
        let options =
            ReadOptions { folder: self.path.parent().map(Into::into), ..beside(file, options) };
        let (maps, summary) = match &self.held {
            Some(bytes) => {
                session.take_maps(&stream.name, Reader::new(&bytes[..], options), usize::MAX)?
            }
            None => session.read_named(file, &stream.name, options, usize::MAX)?,
        };
        session.judge_reading(&summary);
        for (map, provenance) in maps {
            stream.maps.push(provenance.as_written(map));
            stream.provenances.push(provenance);
        }
        Ok(stream)
    }
}

/// One of the two may be a stored copy of the other, which the options of a game do not fit.
pub(super) fn read(
    session: &mut Session,
    mut sides: [Side<'_>; 2],
    options: &ReadOptions,
) -> Result<[Result<Stream>; 2]> {
    if !options.is_for_a_game() {
        return Ok(sides.each_ref().map(|side| side.read(session, options)));
    }
    for side in &mut sides {
        if let Some(file) = side.file.filter(|&file| file == "-" || !file.is_file()) {
            side.held = Some(session.read_bytes(file)?);
        }
    }
    let plain = options.for_a_snapshot();
    let has_both = sides.iter().all(|side| side.file.is_some());
    Ok(match sides.each_ref().map(|side| side.read(session, options)) {
        [Err(error), Ok(new)] if has_both => {
            [sides[0].read(session, &plain).or(Err(error)), Ok(new)]
        }
        [Ok(old), Err(error)] if has_both => {
            [Ok(old), sides[1].read(session, &plain).or(Err(error))]
        }
        both => both,
    })
}
