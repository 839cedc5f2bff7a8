//! What a rule can ask of a tile or an object, and what it can say that one is.

use crate::support::names::named_enum;
use crate::tiles::Tile;

/// The property that names each collision layer of a Godot tile or node.
pub(crate) const PHYSICS_LAYER: &str = "physics_layer";
/// The property that names each method to which a Godot node's signals are connected.
pub(crate) const SIGNAL: &str = "calls";

named_enum! {
    /// What a rule says that something is.
    pub(crate) enum Role {
        Solid = "solid",
        Open = "open",
        OneWay = "one-way",
        Ladder = "ladder",
        Hazard = "hazard",
        Start = "start",
        Goal = "goal",
        Item = "item",
        Spring = "spring",
        Lift = "lift",
        Door = "door",
        Exit = "exit",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) enum Sort {
    #[default]
    Tile,
    Character,
    Object,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) enum Form {
    #[default]
    Area,
    Point,
    /// A remark in the editor, which means nothing.
    Text,
}

/// A file that cannot be read, and that has more to say of a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unread {
    /// With its own name, and a tile's class and properties.
    Tileset,
    /// With the names of the values of a grid.
    Project,
}

/// What an engine's own physics makes of a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) enum Collision {
    /// Its file does not say.
    #[default]
    Unstated,
    /// Its layer has no physics, so the game may have its own.
    Off,
    Fixed(Tile),
    /// It stops the player, but not always as it stands in the file.
    Changing(Change),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// It goes to known places of its own accord.
    Track,
    Animation,
    Script,
    Physics,
    /// It is one-way, but not from above.
    Direction,
}

impl Collision {
    /// What it is when play begins, if the engine says.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Unstated | Self::Off => None,
            Self::Fixed(tile) => Some(tile),
            Self::Changing(Change::Physics) => Some(Tile::Open),
            Self::Changing(_) => Some(Tile::Solid),
        }
    }
}

/// The id of a place in an atlas, beyond any that a number names.
pub(crate) fn atlas_id(x: u16, y: u16) -> i64 {
    1 << 48 | i64::from(y) << 16 | i64::from(x)
}

/// What rules can ask of a tile or an object, in any format.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct Thing {
    /// With the groups around it, as `group/layer`.
    pub layer: String,
    /// Its layer scrolls at another speed than the level.
    pub has_parallax: bool,
    pub sort: Sort,
    pub form: Form,
    /// The names that its tileset answers to.
    pub tilesets: Vec<String>,
    pub id: Option<i64>,
    pub name: Option<String>,
    pub classes: Vec<String>,
    /// A property with several values is here once for each.
    pub properties: Vec<(String, String)>,
    pub unread: Option<Unread>,
    pub collision: Collision,
}

impl Thing {
    /// Its name, then its classes.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.name.iter().chain(&self.classes).map(String::as_str)
    }

    /// What it has in common with the doors that it is joined to.
    pub(super) fn door_name(&self) -> String {
        let id = self.id.map(|id| id.to_string());
        let words = match (&self.name, self.sort) {
            (Some(name), _) => vec![name],
            (None, Sort::Object) if !self.classes.is_empty() => vec![&self.classes[0]],
            (None, _) => self.tilesets.first().into_iter().chain(&id).collect(),
        };
        let name = words.into_iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ");
        if self.sort == Sort::Character { name } else { name.to_lowercase() }
    }
}
