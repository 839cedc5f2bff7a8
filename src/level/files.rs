//! The files that a level refers to: tilesets, templates, and levels of their own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::input::{Position, Problem, ReadError, Source};
use crate::support::limits;
use crate::support::text::printable;

/// A file that another names.
#[derive(Debug, Clone)]
pub(crate) struct Reference {
    /// Such as `tileset`.
    what: &'static str,
    path: PathBuf,
    /// False if the level came from nowhere, so that nothing can be found beside it.
    has_folder: bool,
    position: Option<Position>,
}

impl Reference {
    pub fn new(
        what: &'static str,
        folder: Option<&Path>,
        written: &str,
        position: Option<Position>,
    ) -> Self {
        let path = folder.unwrap_or(Path::new("")).join(written.replace('\\', "/"));
        Self { what, path, has_folder: folder.is_some(), position }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the files are that this one names.
    pub fn folder(&self) -> Option<&Path> {
        if self.has_folder { self.path.parent() } else { None }
    }

    /// An error, at the place of the reference, about the file that it names.
    pub fn blame(&self, cause: impl std::fmt::Display) -> Problem {
        let path = self.path.display().to_string();
        Problem::at(
            self.position,
            format!("the {} '{}' cannot be read: {cause}", self.what, printable(&path)),
        )
    }

    pub fn read<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T, ReadError>) -> Result<T, Problem> {
        if !self.has_folder {
            return Err(self.blame("the folder of the level is not known"));
        }
        // Opening a pipe would wait for ever, and a device may have no end.
        match fs::metadata(&self.path) {
            Err(error) => return Err(self.blame(error)),
            Ok(found) if !found.is_file() => return Err(self.blame("it is not a regular file")),
            Ok(found) => limits::check_file(found.len()).map_err(|error| self.blame(error))?,
        }
        let read = || parse(Source::new(File::open(&self.path)?).into_text()?.rest()?);
        read().map_err(|error: ReadError| self.blame(error))
    }
}

/// The file of a name in a folder or in the nearest above it, by way of that folder.
pub(crate) fn find_above(folder: &Path, name: &str) -> Option<PathBuf> {
    let depth = folder.join(".").canonicalize().ok()?.ancestors().count();
    let up = |own: &PathBuf| {
        Some(if own.file_name().is_some() && !own.is_symlink() {
            own.parent()?.into()
        } else {
            own.join("..")
        })
    };
    let folders = std::iter::successors(Some(folder.to_owned()), up).take(depth);
    folders.map(|own| own.join(name)).find(|path| path.is_file())
}
