//! The conditions of the built-in rules.

use super::thing::{Collision, Form, Role, Sort, Thing};
use super::words::{plain_end_of, plain_terrain};

/// A condition that only built-in rules have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plain {
    /// Its name or its class plainly is what the rule says.
    Name,
    /// It is a tile, and the name of its layer plainly is that.
    Layer,
    /// The same, for a tile of a scene.
    SceneLayer,
    Tile,
    Area,
}

impl Plain {
    pub(super) fn holds(self, thing: &Thing, role: Role) -> bool {
        let is_object = thing.sort == Sort::Object;
        match self {
            Self::Name if matches!(role, Role::Start | Role::Goal) => {
                is_object && plain_end_of(thing) == Some(role)
            }
            Self::Name => {
                thing.form == Form::Area && thing.names().find_map(plain_terrain) == Some(role)
            }
            Self::Layer => {
                !is_object && thing.layer.rsplit('/').find_map(plain_terrain) == Some(role)
            }
            Self::SceneLayer => {
                thing.collision != Collision::Unstated && Self::Layer.holds(thing, role)
            }
            Self::Tile => !is_object && thing.collision == Collision::Unstated,
            Self::Area => thing.form == Form::Area,
        }
    }
}
