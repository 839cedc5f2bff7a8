//! Tells the editors apart by their JSON.

use crate::input::json;

/// What saved a JSON object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Editor {
    Tiled,
    LdtkProject,
    LdtkLevel,
}

impl Editor {
    /// The first telling key decides, so that a large file is not searched to its end.
    pub fn of(json: &[u8]) -> Option<Self> {
        json::first_key(json, &["layers", "jsonVersion", "layerInstances"]).map(|key| match key {
            "layers" => Self::Tiled,
            "jsonVersion" => Self::LdtkProject,
            _ => Self::LdtkLevel,
        })
    }
}
