//! Sorts the files of a member's folder by exercise.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::exercise::Exercise;
use super::folder::files_in;
use super::names;
use super::program::{Kind, Program, is_picture};
use crate::format::{read_mask, read_maze, read_tiles};
use crate::input::{Numbering, ReadError};
use crate::maze::Mask;
use crate::tiles::TileMap;

/// Folders that tools fill, and in which nobody hands anything in.
const TOOLS_FOLDERS: [&str; 4] = ["node_modules", "__pycache__", "target", "venv"];

/// What the club file says of one member. The files and the commands are by exercise.
#[derive(Debug, Clone, Default)]
pub(super) struct Arrangement {
    pub numbering: Option<Numbering>,
    pub files: BTreeMap<String, Vec<PathBuf>>,
    pub commands: BTreeMap<String, Program>,
}

/// What was handed in for one exercise.
#[derive(Debug, Clone)]
pub(super) struct Work {
    pub exercise: Exercise,
    /// Text and pictures, which are one batch.
    pub files: Vec<PathBuf>,
    pub programs: Vec<Program>,
    /// Those that its programs read.
    pub masks: Vec<Mask>,
}

/// One folder, and what is handed in there.
#[derive(Debug, Clone)]
pub struct Member {
    name: String,
    folder: PathBuf,
    pub(super) numbering: Option<Numbering>,
    work: Vec<Work>,
    unmatched: Vec<PathBuf>,
}

impl Member {
    pub(super) fn find(
        name: &str,
        folder: &Path,
        exercises: &[Exercise],
        arrangement: Option<&Arrangement>,
    ) -> io::Result<Self> {
        let arrangement = arrangement.cloned().unwrap_or_default();
        let all = files_in(folder, |name| name.starts_with('.') || TOOLS_FOLDERS.contains(&name))?;
        let mut unmatched: Vec<_> =
            all.into_iter().map(|path| (names::key_of_file(&path), path)).collect();
        let mut named = BTreeMap::new();
        for (exercise, paths) in &arrangement.files {
            let paths: Vec<_> =
                paths.iter().map(|path| inside(folder, path)).collect::<Result<_, _>>()?;
            unmatched.retain(|(_, own)| !paths.contains(own));
            named.insert(exercise, paths);
        }
        let mut work = Vec::new();
        for exercise in exercises {
            let keys = exercise.keys();
            let mut found = Vec::new();
            unmatched.retain(|(key, path)| {
                let kind = if keys.contains(key) { Kind::of(folder, path) } else { Kind::Other };
                let is_other = matches!(kind, Kind::Other);
                if !is_other {
                    found.push((path.clone(), kind));
                }
                is_other
            });
            let mut masks = Vec::new();
            if exercise.demands.masked {
                found.retain(|(path, _)| {
                    let Some(mask) = mask_in(&folder.join(path)) else { return true };
                    masks.push(mask);
                    false
                });
            }
            let command = arrangement.commands.get(&exercise.name);
            let handed_in = match named.get(&exercise.name) {
                Some(paths) => {
                    paths.iter().map(|own| (own.clone(), Kind::of(folder, own))).collect()
                }
                None if command.is_some() => Vec::new(),
                None => found,
            };
            let mut own = Work::of(exercise, handed_in, masks);
            own.programs.extend(command.cloned());
            if !own.files.is_empty() || !own.programs.is_empty() {
                work.push(own);
            }
        }
        Ok(Self {
            name: name.into(),
            folder: folder.into(),
            numbering: arrangement.numbering,
            work,
            unmatched: unmatched.into_iter().map(|(_, path)| path).collect(),
        })
    }

    /// What reports call them.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many exercises they have handed in.
    pub fn handed_in(&self) -> usize {
        self.work.len()
    }

    /// The files that are named like no exercise.
    pub fn unmatched(&self) -> &[PathBuf] {
        &self.unmatched
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn work(&self) -> &[Work] {
        &self.work
    }
}

/// The book's `mask.txt` and `mask.png` are what a program reads, and not what it makes.
fn mask_in(path: &Path) -> Option<Mask> {
    let open = || File::open(path).map_err(ReadError::from);
    // A maze in blocks would pass for one too.
    let is_in_blocks = |map: TileMap| map.has_maze_shape();
    let mask = open().and_then(read_mask).ok()?;
    let is_a_maze = if is_picture(path) {
        open().and_then(read_maze).is_ok()
    } else {
        open().and_then(read_tiles).is_ok_and(is_in_blocks)
    };
    (!is_a_maze).then_some(mask)
}

/// A path from the club file, as the folder's listing has it.
fn inside(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    let root = folder.canonicalize()?;
    let whole = root.join(path).canonicalize().ok().filter(|own| own.is_file());
    whole.and_then(|own| Some(own.strip_prefix(&root).ok()?.into())).ok_or_else(|| {
        io::Error::other(format!(
            "the club file names {}, which is no file in this folder",
            path.display()
        ))
    })
}

impl Work {
    fn of(exercise: &Exercise, handed_in: Vec<(PathBuf, Kind)>, masks: Vec<Mask>) -> Self {
        let mut files = Vec::new();
        let mut programs = Vec::new();
        for (path, kind) in handed_in {
            match kind {
                // Only the club file can have named one that seems to be no maze.
                Kind::Output | Kind::Other => files.push(path),
                Kind::Program(program) => programs.push(program),
            }
        }
        // A picture shows no labels and no path.
        if exercise.demands.needs_labels() || exercise.demands.needs_path() {
            prefer(&mut files, |path| !is_picture(path));
        }
        // The book keeps an algorithm in one file, and the demo that prints a maze in another.
        prefer(&mut programs, |own| !matches!(own, Program::Source(_)));
        prefer(&mut programs, |own| own.path().is_some_and(names::is_demo));
        if !files.is_empty() {
            programs.retain(|own| !matches!(own, Program::Source(_)));
        }
        Self { exercise: exercise.clone(), files, programs, masks }
    }
}

/// Keeps just the better ones, if there are any.
fn prefer<T>(all: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if all.iter().any(&is_better) {
        all.retain(is_better);
    }
}
