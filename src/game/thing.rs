//! What a rule can ask of a tile or an object, and what it can say that one is.

use crate::support::names::named_enum;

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
