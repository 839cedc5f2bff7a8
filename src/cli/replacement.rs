//! A file that takes its new content only once all of that is written.
//!
//! Until then the content is in a file without a name, so that no signal can leave it behind.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::is_authored;
use crate::support::text::printable;

/// Whether a file's old content, the first, has nothing that the new lacks.
pub(super) type IsKept = fn(&[u8], &[u8]) -> bool;

pub(super) struct Replacement {
    pub staged: File,
    path: PathBuf,
    old: Option<Metadata>,
    /// The file itself, if a new one in its place would lose its links or its owner, or cannot be made.
    in_place: Option<File>,
}

impl Replacement {
    /// `path` is no symbolic link.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        // Renaming asks only the folder's leave, and root needs nobody's.
        if is_read_only(&path) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Self::even_if_read_only(path)
    }

    /// A file that is read-only stays so.
    pub fn even_if_read_only(path: PathBuf) -> io::Result<Self> {
        let old = fs::metadata(&path).ok();
        let is_writable = old.is_some() && !is_read_only(&path);
        let existing = is_writable.then(|| File::options().write(true).open(&path)).transpose()?;
        let (staged, can_swap) = match tempfile::tempfile_in(folder_of(&path)) {
            Ok(staged) => {
                let own = staged.metadata()?;
                (staged, old.as_ref().is_none_or(|old| is_lone_and_alike(old, &own)))
            }
            Err(_) if existing.is_some() => (tempfile::tempfile()?, false),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let cause = format!("there is no folder {}", folder_of(&path).display());
                return Err(io::Error::new(ErrorKind::NotFound, printable(&cause)));
            }
            // Its own message would name the temporary file.
            Err(error) => return Err(error.kind().into()),
        };
        Ok(Self { staged, path, old, in_place: existing.filter(|_| !can_swap) })
    }

    /// Fails if the old content is work that the new would destroy. `is_input` if the run has read it.
    pub fn spare(&mut self, is_input: bool, is_kept_by: IsKept) -> io::Result<()> {
        let cause = if is_input {
            "it is an input, and the output is not the same map in the same format with nothing lost"
        } else if File::open(&self.path).is_ok_and(is_authored) {
            "it holds an editor's level or a game file, which would be lost"
        } else {
            return Ok(());
        };
        let (old, mut new) = (fs::read(&self.path)?, Vec::new());
        self.staged.rewind()?;
        self.staged.read_to_end(&mut new)?;
        if old == new || is_kept_by(&old, &new) {
            return Ok(());
        }
        Err(io::Error::other(format!("{cause}; give -o another name")))
    }

    pub fn commit(mut self) -> io::Result<()> {
        // The job is done, and stopping now would leave a file half written.
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default())?;
        self.staged.rewind()?;
        if let Some(mut file) = self.in_place {
            let len = io::copy(&mut self.staged, &mut file)?;
            return file.set_len(len);
        }
        // Made like any other file, so that the umask decides who may read it.
        let mut named = tempfile::Builder::new()
            .prefix(".maze")
            .make_in(folder_of(&self.path), |path| File::create_new(path))?;
        if let Some(old) = self.old {
            named.as_file().set_permissions(old.permissions())?;
        }
        io::copy(&mut self.staged, named.as_file_mut())?;
        named.into_temp_path().persist(self.path).map_err(|failure| failure.error)
    }
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|own| own.permissions().readonly())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

#[cfg(unix)]
fn is_lone_and_alike(old: &Metadata, new: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() == 1 && (old.uid(), old.gid()) == (new.uid(), new.gid())
}

#[cfg(not(unix))]
fn is_lone_and_alike(_: &Metadata, _: &Metadata) -> bool {
    true
}
