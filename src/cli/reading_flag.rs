//! A flag that says how to read, which only some inputs have a use for.

use crate::input::Setting;

#[derive(Debug, Clone, Copy)]
pub(super) struct ReadingFlag {
    pub name: &'static str,
    pub setting: Setting,
}

impl ReadingFlag {
    /// What it applies to.
    pub fn purpose(self) -> &'static str {
        match self.setting {
            Setting::Numbering => "links and json",
            Setting::CellSize => "drawings and pictures",
            Setting::Ink => "pictures",
            Setting::Legend => "maps of a character a tile",
            Setting::Layers => "tile maps that have layers",
            Setting::Level => "LDtk projects, or with a number for streams",
            Setting::Terrain(_) | Setting::Items | Setting::Devices(_) => {
                "characters that a map of tiles has, or numbers such as 2,10-14 that a grid or an editor's layer has"
            }
        }
    }

    /// Whether it was to change the map, and not only to say how that is written.
    pub fn changes_map(self) -> bool {
        !matches!(self.name, "--bits" | "--cell" | "--ink")
    }
}
