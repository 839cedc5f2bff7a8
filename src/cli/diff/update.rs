//! Stores a new snapshot.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::input::broken_path;
use crate::cli::open::{beside, length_of};
use crate::cli::output::file_behind;
use crate::cli::replacement::{Replacement, folder_of};
use crate::cli::{Session, name_of};
use crate::format::{Reader, is_authored};
use crate::input::ReadOptions;

/// Replaces `old` with the bytes of `new`, once every map in them has been read.
pub(super) fn store(
    session: &mut Session,
    old: &Path,
    new: &Path,
    options: &ReadOptions,
) -> Result<()> {
    ensure!(
        old != "-" && (old.is_file() || !old.exists()),
        "--update stores into OLD, which must be a file"
    );
    let bytes = session.read_bytes(new)?;
    let (maps, summary) = session.take_maps(
        &name_of(new),
        Reader::new(&bytes[..], beside(new, options)),
        usize::MAX,
    )?;
    if let Some(broken) = maps.iter().find_map(|(map, _)| broken_path(map)) {
        bail!("{}: {broken}", name_of(new));
    }
    let is_a_level = is_authored(&bytes[..]);
    if is_a_level {
        let there = ReadOptions { length: None, ..beside(old, options) };
        session
            .take_maps(&name_of(old), Reader::new(&bytes[..], there), usize::MAX)
            .context("the snapshot could not be read there; store what maze-convert --to tiles makes of the level")?;
    }
    session.judge_reading(&summary);
    session.report_idle();
    let is_stored =
        length_of(old) == Some(bytes.len() as u64) && fs::read(old).is_ok_and(|own| own == bytes);
    if is_stored || session.troubles > 0 {
        return Ok(());
    }
    let was_a_level = fs::File::open(old).is_ok_and(is_authored);
    ensure!(
        !was_a_level || is_a_level,
        "{}: it holds an editor's level or a game file, which would be lost; the snapshot comes first, as OLD",
        old.display()
    );
    replace(old, &bytes).with_context(|| format!("cannot write to {}", old.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file_behind(path)?;
    fs::create_dir_all(folder_of(&file))?;
    let mut snapshot = Replacement::even_if_read_only(file)?;
    snapshot.staged.write_all(bytes)?;
    snapshot.commit()
}
