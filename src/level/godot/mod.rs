//! `godot`: the scenes of Godot 4.
//!
//! 1. [`file`](mod@file) parses a scene, and the [`project`] opens those that it refers to.
//! 2. [`tree`] joins them into one tree of nodes, to which [`layers`] adds the scenes that are
//!    painted as tiles.
//! 3. [`placement`] finds where each node is, and [`motion`] which of them move.
//! 4. [`objects`] and [`sheets`] say what the engine makes of each body and each tile, and
//!    [`things`] hands them to the game's rules.

mod cells;
mod file;
mod layers;
mod motion;
mod naming;
mod objects;
mod parts;
mod placement;
mod project;
mod properties;
mod shapes;
mod sheets;
mod things;
mod tile_set;
mod transform;
mod tree;

use std::sync::Arc;

use self::file::File;
use self::motion::Motion;
use self::placement::Placement;
use self::project::Project;
use self::tree::{Scenes, Tree};
use super::{Judge, Painted};
use crate::input::{Input, Problem, ReadError};

pub(crate) const BINARY: &str = "a binary Godot file; save it as .tscn or .tres";

/// All that is known of a scene's nodes, by their numbers.
struct Stage<'a> {
    project: &'a Project<'a>,
    tree: Tree,
    placements: Vec<Placement>,
    motions: Vec<Option<Motion>>,
}

/// Whether a line is the heading of a scene or of a resource.
pub(crate) fn is_heading(line: &str) -> bool {
    ["[gd_scene", "[gd_resource"].iter().any(|tag| line.trim_start().starts_with(tag))
}

pub(crate) fn read(input: &mut Input<'_>) -> Result<Painted, ReadError> {
    let file = Arc::new(File::parse(input.source.rest()?, None)?);
    if !file.is_scene() {
        let message = "the input is a Godot resource; give a scene that uses it";
        return Err(ReadError::Refused(Problem::new(message)));
    }
    let project = &Project::new(&input.options);
    let mut scenes = Scenes::new(project);
    let mut tree = scenes.build(&file)?;
    let layers = layers::find(&mut tree, &mut scenes)?;
    input.notices.append(scenes.notices);
    let placements = placement::of(&tree)?;
    let motions = motion::of(&tree, &placements, project);
    let stage = Stage { project, tree, placements, motions };
    let judge = &mut Judge::new(&input.options, &mut input.notices, &mut input.usage);
    things::level_of(&stage, layers, judge)?.paint(judge)
}
