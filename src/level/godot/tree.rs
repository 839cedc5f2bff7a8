//! A scene's nodes, with those of the scenes that it inherits, instances and paints as tiles.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tscn::SectionKind;

use super::file::File;
use super::project::Project;
use super::properties::{Entry, Properties, Property};
use super::transform::Transform;
use crate::input::{Notices, ReadError};
use crate::support::limits::{MAX_FILE, MAX_NESTING, MAX_SCENE_NODES};
use crate::support::text::{printable, quoted, stem_of};

#[derive(Clone)]
pub(super) struct Node {
    /// It comes before its children.
    pub parent: Option<usize>,
    pub properties: Properties,
    /// Of the outermost file that says anything of it or brings it in.
    pub line: usize,
    /// Only for the root of a scene that is painted as a tile.
    pub painting: Option<Rc<Painting>>,
    /// The connections of its signals.
    pub signals: Vec<Entry>,
}

pub(super) struct Painting {
    pub scene: Arc<File>,
    /// The path of its layer.
    pub layer: Rc<str>,
    /// From the middle of its cell to its layer.
    pub cell: Transform,
}

#[derive(Default, Clone)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// By a parent and a name. A scene's root also has its unique nodes here, as `%Name`.
    children: FxHashMap<(usize, Rc<str>), usize>,
    /// Of its nodes' text, with each instance written out.
    bytes: usize,
}

/// The trees of the scenes of one level, each built once.
pub(super) struct Scenes<'a> {
    pub project: &'a Project<'a>,
    trees: HashMap<*const File, Rc<Tree>>,
    /// Those that are being built, the outermost first.
    open: Vec<Arc<File>>,
    /// In all the trees together.
    nodes: usize,
    pub notices: Notices,
}

impl Node {
    pub fn name(&self) -> &str {
        self.properties.latest().block().text("name").unwrap_or_default()
    }

    pub fn kind(&self) -> &str {
        self.properties.kind()
    }

    /// The stems of the scenes that it is an instance of, the nearest first.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        let painted =
            self.painting.iter().filter_map(|own| Some(own.scene.origin.as_ref()?.name.as_str()));
        let instances = self.properties.entries().filter_map(instance_of);
        painted.chain(instances.filter_map(|own| own.path().or(own.text()))).map(stem_of)
    }
}

fn instance_of(entry: &Entry) -> Option<Property<'_>> {
    entry.field("instance").or_else(|| entry.field("instance_placeholder"))
}

impl Tree {
    /// A node and all above it, up to the root.
    pub fn line_of_descent(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&own| self.nodes[own].parent)
    }

    /// The node that a `NodePath` leads to from another.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        let child = |parent: usize, name: &str| self.children.get(&(parent, name.into())).copied();
        path.split('/').try_fold(from, |node, name| match name {
            "." | "" => Some(node),
            ".." => self.nodes[node].parent,
            _ if name.starts_with('%') => {
                self.line_of_descent(node).find_map(|own| child(own, name))
            }
            _ => child(node, name),
        })
    }

    pub fn has_children(&self, node: usize) -> bool {
        self.nodes.get(node + 1).is_some_and(|next| next.parent == Some(node))
    }

    /// From the root, which is `.` itself.
    pub fn path_of(&self, node: usize) -> String {
        let below_root = self.line_of_descent(node).filter(|&own| own > 0);
        let mut names: Vec<_> = below_root.map(|own| self.nodes[own].name()).collect();
        names.reverse();
        if names.is_empty() { ".".into() } else { names.join("/") }
    }

    /// Adds a copy of another tree, and returns the number of its root.
    pub fn graft(&mut self, other: &Self, parent: Option<usize>, line: usize) -> usize {
        let root = self.nodes.len();
        self.nodes.extend(other.nodes.iter().map(|node| Node {
            parent: node.parent.map(|own| root + own).or(parent),
            line,
            ..node.clone()
        }));
        let children = other.children.iter();
        self.children.extend(
            children.map(|((parent, name), child)| ((root + parent, name.clone()), root + child)),
        );
        self.bytes += other.bytes;
        root
    }

    fn name_node(&mut self, node: usize) {
        let own = &self.nodes[node];
        if let Some(parent) = own.parent {
            self.children.entry((parent, own.name().into())).or_insert(node);
        }
        if own.properties.latest().block().properties.contains_key("unique_name_in_owner") {
            self.children.insert((0, format!("%{}", own.name()).into()), node);
        }
    }
}

impl<'a> Scenes<'a> {
    pub fn new(project: &'a Project<'a>) -> Self {
        Self {
            project,
            trees: HashMap::new(),
            open: Vec::new(),
            nodes: 0,
            notices: Notices::default(),
        }
    }

    /// The tree of a scene that another wants.
    pub fn tree_of(&mut self, file: &Arc<File>, wanted_by: &Entry) -> Result<Rc<Tree>, ReadError> {
        if let Some(known) = self.trees.get(&Arc::as_ptr(file)) {
            return Ok(Rc::clone(known));
        } else if self.open.iter().any(|own| Arc::ptr_eq(own, file)) {
            return Err(includes_itself(file, wanted_by));
        } else if self.open.len() > MAX_NESTING {
            return Err(too_deep(wanted_by));
        }
        let tree = Rc::new(self.build(file)?);
        self.trees.insert(Arc::as_ptr(file), Rc::clone(&tree));
        Ok(tree)
    }

    pub fn build(&mut self, file: &Arc<File>) -> Result<Tree, ReadError> {
        self.open.push(Arc::clone(file));
        let mut tree = Tree::default();
        let numbers_of =
            |kind| (0..file.blocks.len()).filter(move |&own| file.blocks[own].kind == kind);
        for number in numbers_of(SectionKind::Node) {
            self.add(&mut tree, Entry { file: Arc::clone(file), number })?;
        }
        self.open.pop();
        if tree.nodes.is_empty() {
            return Err(file.blame(1, "the Godot scene has no nodes").into());
        }
        for number in numbers_of(SectionKind::Connection) {
            let entry = Entry { file: Arc::clone(file), number };
            tree.bytes += entry.block().bytes;
            if let Some(node) = entry.block().text("from").and_then(|path| tree.find(0, path)) {
                tree.nodes[node].signals.push(entry);
            }
        }
        Ok(tree)
    }

    /// Refuses so many more copies of a tree, if they would be too much.
    pub fn make_room(
        &mut self,
        tree: &Tree,
        more: &Tree,
        copies: usize,
        blamed: &Entry,
    ) -> Result<(), ReadError> {
        self.nodes = self.nodes.saturating_add(more.nodes.len().saturating_mul(copies));
        let excess = if self.nodes > MAX_SCENE_NODES {
            format!("{MAX_SCENE_NODES} nodes")
        } else if tree.bytes.saturating_add(more.bytes.saturating_mul(copies)) > MAX_FILE {
            format!("{MAX_FILE} bytes")
        } else {
            return Ok(());
        };
        let message = format!(
            "with each instance written out, the scene has over {excess}, which is the limit"
        );
        Err(ReadError::Refused(blamed.blame(message)))
    }

    fn add(&mut self, tree: &mut Tree, entry: Entry) -> Result<(), ReadError> {
        let block = entry.block();
        let name = block.text("name").unwrap_or_default();
        let line = block.line;
        let parent = match (block.text("parent"), tree.nodes.is_empty()) {
            (None, true) => None,
            // Godot hangs a node whose parent has gone on the root.
            (Some(path), false) => tree.find(0, path).or_else(|| {
                self.note_loss(&entry, path);
                Some(0)
            }),
            _ => {
                return Err(entry
                    .blame("the first node must have no parent, and every other one must")
                    .into());
            }
        };
        tree.bytes += block.bytes;
        let node = if let Some(instance) = instance_of(&entry) {
            let scene = self.tree_of(&self.project.scene(instance)?, &entry)?;
            self.make_room(tree, &scene, 1, &entry)?;
            let root = tree.graft(&scene, parent, line);
            tree.nodes[root].properties.override_by(entry);
            root
        } else if block.text("type").is_some() {
            tree.nodes.push(Node {
                parent,
                properties: Properties::of(entry),
                line,
                painting: None,
                signals: Vec::new(),
            });
            tree.nodes.len() - 1
        } else if let Some(node) = parent.and_then(|parent| tree.find(parent, name)) {
            tree.nodes[node].line = line;
            tree.nodes[node].properties.override_by(entry);
            node
        } else {
            self.note_loss(&entry, name);
            return Ok(());
        };
        tree.name_node(node);
        Ok(())
    }

    /// Godot drops the changes to a node that is gone. From 4.6 on it may find it under a new name.
    fn note_loss(&mut self, entry: &Entry, name: &str) {
        let problem = entry.blame(format!(
            "the node {} is not in the scene that it came from; open this scene in Godot, and save it again",
            quoted(name)
        ));
        if ["unique_id", "parent_id_path"].iter().any(|key| entry.block().field(key).is_some()) {
            self.notices.doubt(problem);
        } else {
            self.notices.remark(problem);
        }
    }
}

pub(super) fn includes_itself(scene: &File, wanted_by: &Entry) -> ReadError {
    let name = scene.origin.as_ref().map(|own| printable(&own.name)).unwrap_or_default();
    ReadError::Refused(wanted_by.blame(format!("the scene '{name}' includes itself")))
}

pub(super) fn too_deep(blamed: &Entry) -> ReadError {
    let message = format!(
        "scenes or nodes lie over {MAX_NESTING} deep inside one another, which is the limit"
    );
    ReadError::Refused(blamed.blame(message))
}
