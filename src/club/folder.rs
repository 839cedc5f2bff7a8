//! Lists the files of a member's folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{FileType, WalkDir};

/// Each plain file, as a path from `folder`, in order.
pub(super) fn files_in(
    folder: &Path,
    is_left_out: impl Fn(&str) -> bool,
) -> io::Result<Vec<PathBuf>> {
    entries_in(folder, is_left_out, FileType::is_file)
}

/// Likewise, for any kind of entry. It enters no folder whose name `is_left_out`.
///
/// A link counts only if it leads to something inside, so that no report can quote a file of ours.
pub(super) fn entries_in(
    folder: &Path,
    is_left_out: impl Fn(&str) -> bool,
    is_wanted: fn(&FileType) -> bool,
) -> io::Result<Vec<PathBuf>> {
    let root = folder.canonicalize()?;
    let mut files = Vec::new();
    let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    let wanted = walk.filter_entry(|entry| {
        let stays_inside = || entry.path().canonicalize().is_ok_and(|own| own.starts_with(&root));
        entry.depth() == 0
            || !is_left_out(&entry.file_name().to_string_lossy())
                && (!entry.path_is_symlink() || stays_inside())
    });
    for entry in wanted {
        match entry {
            Ok(entry) if is_wanted(&entry.file_type()) => {
                files.extend(entry.path().strip_prefix(&root).map(Path::to_path_buf));
            }
            Ok(_) => {}
            // A link that dangles, or leads round in a circle, holds nothing.
            Err(error) if error.path().is_some_and(Path::is_symlink) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(files)
}
