//! Where each node is, and whether it takes part in the level.

use super::layers::is_no_part;
use super::transform::Transform;
use super::tree::{Node, Tree};
use crate::input::Problem;

/// Nodes that are not drawn. Godot does not hand a transform down through them.
const UNPLACED: [&str; 6] =
    ["Node", "SubViewport", "Timer", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer"];
const INHERITED: i64 = 0;
const DISABLED: i64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// That in which its own position counts.
    pub frame: Transform,
    pub transform: Transform,
    /// It is drawn apart from the level, or is carried by a body that moves about.
    pub is_apart: bool,
    /// Its `process_mode` takes it out of the physics.
    pub is_disabled: bool,
}

pub(super) fn of(tree: &Tree) -> Result<Vec<Placement>, Problem> {
    let top = Placement {
        frame: Transform::NONE,
        transform: Transform::NONE,
        is_apart: false,
        is_disabled: false,
    };
    let mut all: Vec<Placement> = Vec::with_capacity(tree.nodes.len());
    for node @ Node { parent, properties, painting, .. } in &tree.nodes {
        let above = parent.map_or(top, |parent| all[parent]);
        let is_carried =
            parent.is_some_and(|parent| carries_its_children(tree.nodes[parent].kind()));
        let is_apart =
            above.is_apart || is_no_part(node.kind()) || is_carried && !is_shape(node.kind());
        if is_apart || node.kind().ends_with("3D") {
            all.push(Placement { is_apart, ..top });
            continue;
        }
        let frame = match painting {
            _ if UNPLACED.contains(&node.kind()) || properties.is_on("top_level", false) => {
                Transform::NONE
            }
            Some(painting) => above.transform.around(painting.cell),
            None => above.transform,
        };
        let is_disabled = match properties.number("process_mode", 0.0)? as i64 {
            INHERITED => above.is_disabled,
            mode => mode == DISABLED,
        };
        let own = if UNPLACED.contains(&node.kind()) {
            Transform::NONE
        } else {
            Transform::of(properties)?
        };
        all.push(Placement { frame, transform: frame.around(own), is_apart, is_disabled });
    }
    Ok(all)
}

fn carries_its_children(kind: &str) -> bool {
    matches!(kind, "CharacterBody2D" | "RigidBody2D")
}

pub(super) fn is_shape(kind: &str) -> bool {
    matches!(kind, "CollisionShape2D" | "CollisionPolygon2D")
}
