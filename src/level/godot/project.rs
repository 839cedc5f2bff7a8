//! Opens the files that a scene refers to, and none outside its project.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tscn::{Document, SectionKind};
use walkdir::WalkDir;

use super::file::{File, Origin};
use super::properties::{Entry, Properties, Property};
use crate::input::{ParsedFiles, Problem, ReadOptions};
use crate::level::{Reference, find_above};
use crate::support::text::{printable, quoted};

const SETTINGS: &str = "project.godot";
const ROOT: &str = "res://";
const OUTSIDE: &str = "it lies outside the project's folder";
/// Bytes within which a file gives its `uid`.
const HEADING: u64 = 1024;

pub(super) struct Project<'a> {
    /// That of the input.
    folder: Option<&'a Path>,
    /// The folder that holds the settings.
    root: Option<PathBuf>,
    files: &'a ParsedFiles,
    /// By the heading that names each, since a scene may be wanted for every coin.
    opened: RefCell<HashMap<(*const File, usize), Arc<File>>>,
    /// The names of the physics layers, by their numbers from 1.
    layer_names: BTreeMap<u32, String>,
}

/// The `res://` path of each scene and resource, by its `uid://`.
struct Uids(HashMap<String, String>);

impl<'a> Project<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let folder = options.folder.as_deref();
        let settings = folder.and_then(|folder| find_above(folder, SETTINGS));
        let root = settings.and_then(|path| Some(path.parent()?.to_owned()));
        let layer_names = Reference::new("project", root.as_deref(), SETTINGS, None)
            .read(|text| Ok(String::from_utf8_lossy(text).lines().filter_map(layer_name).collect()))
            .unwrap_or_default();
        Self { folder, root, files: &options.parsed_files, opened: RefCell::default(), layer_names }
    }

    /// The names of the physics layers in a set of them, or else their numbers.
    pub fn layers_in(&self, bits: u32) -> impl Iterator<Item = String> {
        let numbers = (1..=u32::BITS).filter(move |number| bits >> (number - 1) & 1 == 1);
        numbers.map(|number| self.layer_names.get(&number).cloned().unwrap_or(number.to_string()))
    }

    /// The resource that a property names, in its own file or in another.
    pub fn resource(
        &self,
        reference: Property<'_>,
        what: &'static str,
    ) -> Result<Properties, Problem> {
        let entry = target_of(reference, what)?;
        if entry.block().kind == SectionKind::SubResource {
            return Ok(Properties::of(entry));
        }
        let file = self.open(&entry, "path", what)?;
        let number = file.blocks.iter().position(|block| block.kind == SectionKind::Resource);
        let number = number.ok_or_else(|| reference.must_be(&format!("a {what}")))?;
        Ok(Properties::of(Entry { file, number }))
    }

    pub fn scene(&self, reference: Property<'_>) -> Result<Arc<File>, Problem> {
        let file = if reference.key == "instance_placeholder" {
            self.open(reference.entry, reference.key, "scene")?
        } else {
            self.open(&target_of(reference, "scene")?, "path", "scene")?
        };
        if file.is_scene() { Ok(file) } else { Err(reference.must_be("a scene")) }
    }

    /// The path in a field of a heading. Godot finds a file that has moved by its uid.
    pub fn current_path(&self, entry: &Entry, field: &str) -> String {
        let path = self.resolved(entry.block().text(field).unwrap_or_default());
        let is_there = |path: &str| self.locate(path, &entry.file).is_ok_and(|own| own.exists());
        match entry.block().text("uid") {
            Some(uid) if !is_there(&path) && is_there(&self.resolved(uid)) => self.resolved(uid),
            _ => path,
        }
    }

    /// The file that a field of a heading names.
    fn open(&self, entry: &Entry, field: &str, what: &'static str) -> Result<Arc<File>, Problem> {
        if let Some(known) = self.opened.borrow().get(&entry.identity()) {
            return Ok(Arc::clone(known));
        }
        let name = self.current_path(entry, field);
        let blame = |cause: &str| {
            entry.blame(format!("the {what} '{}' cannot be read: {cause}", printable(&name)))
        };
        let path = self.locate(&name, &entry.file).map_err(blame)?;
        let reference = Reference::new(what, Some(Path::new("")), &path.to_string_lossy(), None);
        if path.extension().is_some_and(|own| own == "scn" || own == "res") {
            return Err(blame(&format!("it is {}", super::BINARY)));
        }
        let origin = Some(Origin { name: name.clone(), path: path.clone() });
        let parsed = self.files.get(&path, || reference.read(|text| File::parse(text, origin)));
        let file = parsed.map_err(|problem| entry.blame(problem.message()))?;
        self.opened.borrow_mut().insert(entry.identity(), Arc::clone(&file));
        Ok(file)
    }

    /// Where a path leads that is written in a file.
    fn locate(&self, written: &str, file: &File) -> Result<PathBuf, &'static str> {
        let root = self
            .root
            .as_deref()
            .ok_or("there is no project.godot in the scene's folder, or above it")?;
        let beside = file.origin.as_ref().map_or(self.folder, |own| own.path.parent());
        let (folder, rest) = match written.strip_prefix(ROOT) {
            Some(rest) => (root, rest.trim_start_matches('/')),
            None if written.starts_with("uid://") => {
                return Err("no file of the project has that uid");
            }
            None if written.contains("://") => return Err(OUTSIDE),
            None => (beside.unwrap_or(root), written),
        };
        let whole = |path: &Path| Path::new(".").join(path).canonicalize();
        let (Ok(whole_root), Ok(whole_folder)) = (whole(root), whole(folder)) else {
            return Err(OUTSIDE);
        };
        let rest = rest.replace('\\', "/");
        let path = folder.join(&rest);
        // A link is followed, and what is not there is judged by its name.
        let target = whole(&path).unwrap_or_else(|_| without_dots(&whole_folder.join(&rest)));
        if target.starts_with(whole_root) { Ok(path) } else { Err(OUTSIDE) }
    }

    /// The path that a `uid://` stands for. Any other text is itself.
    pub fn resolved(&self, text: &str) -> String {
        let Some(root) = self.root.as_deref().filter(|_| text.starts_with("uid://")) else {
            return text.into();
        };
        let Ok(uids) = self
            .files
            .get::<_, std::convert::Infallible>(&root.join(SETTINGS), || Ok(Uids::of(root)));
        uids.0.get(text).map_or(text, String::as_str).into()
    }
}

impl Uids {
    fn of(root: &Path) -> Self {
        let root = root.join(".");
        let is_shown = |own: &walkdir::DirEntry| {
            own.depth() == 0 || !own.file_name().to_string_lossy().starts_with('.')
        };
        let files = WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_shown);
        let files = files.flatten().filter(|own| {
            own.file_type().is_file()
                && own.path().extension().is_some_and(|own| own == "tscn" || own == "tres")
        });
        let entry = |file: walkdir::DirEntry| {
            let name = file.path().strip_prefix(&root).ok()?.to_string_lossy().replace('\\', "/");
            Some((uid_of(file.path())?, format!("{ROOT}{name}")))
        };
        Self(files.filter_map(entry).collect())
    }
}

fn uid_of(path: &Path) -> Option<String> {
    let text = crate::input::source::decoder(fs::File::open(path).ok()?.take(HEADING));
    let heading = BufReader::new(text).lines().next()?.ok()?;
    Some(Document::parse(&heading).ok()?.header().field_str("uid")?.into())
}

fn target_of(reference: Property<'_>, what: &str) -> Result<Entry, Problem> {
    reference.target().ok_or_else(|| {
        let key = quoted(reference.key);
        reference.entry.blame(format!("{key} names a {what} that its file does not list"))
    })
}

/// From a line such as `2d_physics/layer_3="Spikes"`.
fn layer_name(line: &str) -> Option<(u32, String)> {
    let (number, name) = line.trim().strip_prefix("2d_physics/layer_")?.split_once('=')?;
    Some((number.trim().parse().ok()?, name.trim().trim_matches('"').into()))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
