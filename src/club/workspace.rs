//! A temporary copy of a member's folder, in which one program runs at a time.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::folder::{entries_in, files_in};
use super::program::is_picture;
use crate::support::limits::{MAX_CLUB_FOLDER, MAX_PROGRAM_OUTPUT};

pub(super) struct Workspace {
    /// It holds the copy, and beside that a folder for the program's temporary files.
    root: TempDir,
}

/// A picture with this time has not been written since it was last looked at.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

fn backdate(path: &Path) -> io::Result<()> {
    File::options().read(true).write(cfg!(windows)).open(path)?.set_modified(long_ago())
}

impl Workspace {
    pub fn copy_of(folder: &Path) -> io::Result<Self> {
        let files = files_in(folder, |name| name == ".git")?;
        let sizes = files.iter().map(|path| folder.join(path).metadata().map(|own| own.len()));
        if sizes.sum::<io::Result<u64>>()? > MAX_CLUB_FOLDER {
            return Err(io::Error::other(format!(
                "it is over the limit of {MAX_CLUB_FOLDER} bytes"
            )));
        }
        let workspace = Self { root: tempfile::Builder::new().prefix("maze-club").tempdir()? };
        for path in entries_in(folder, |name| name == ".git", walkdir::FileType::is_dir)? {
            fs::create_dir_all(workspace.copy().join(path))?;
        }
        fs::create_dir(workspace.scratch())?;
        for path in files {
            let copied = workspace.copy().join(&path);
            fs::copy(folder.join(&path), &copied)?;
            if is_picture(&path) {
                backdate(&copied)?;
            }
        }
        Ok(workspace)
    }

    pub fn copy(&self) -> PathBuf {
        self.root.path().join("folder")
    }

    pub fn scratch(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    /// The pictures that were written since the last call, with their bytes.
    pub fn take_pictures(&self) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut pictures = Vec::new();
        let mut total = 0;
        for path in files_in(&self.copy(), |name| name == "node_modules")? {
            let whole = self.copy().join(&path);
            if !is_picture(&path) || whole.metadata()?.modified()? == long_ago() {
                continue;
            }
            total += whole.metadata()?.len();
            if total > MAX_PROGRAM_OUTPUT as u64 {
                return Err(io::Error::other(format!(
                    "its pictures are over the limit of {MAX_PROGRAM_OUTPUT} bytes"
                )));
            }
            pictures.push((path, fs::read(&whole)?));
            backdate(&whole)?;
        }
        Ok(pictures)
    }
}
