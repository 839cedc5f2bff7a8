//! Springs, lifts and doors, as notes hold them.

use std::fmt;

use super::Cell;

/// Something on a tile that moves the body.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Device {
    /// A body that stands in it may jump so many whole tiles high.
    Spring(f64),
    /// A part of the track of a moving platform.
    Lift,
    /// It is joined to every other door of this name. Tiles side by side are one door.
    Door(String),
    /// A door that leads to this tile, and not back.
    DoorTo(Cell),
}

/// A spring whose height is no number is refused wherever it is read or used.
impl Eq for Device {}

impl Device {
    /// Reads the note `name`, from what follows its place.
    pub(crate) fn parse(name: &str, value: &str) -> Option<Self> {
        match (name, value) {
            ("spring", height) => {
                let is_sound = |height: &f64| height.is_finite() && *height > 0.0;
                height.parse().ok().filter(is_sound).map(Self::Spring)
            }
            ("lift", "") => Some(Self::Lift),
            ("door", name) => {
                let exit = name.strip_prefix("to ").and_then(|exit| exit.parse().ok());
                Some(exit.map_or_else(|| Self::Door(name.into()), Self::DoorTo))
            }
            _ => None,
        }
    }

    /// `spring`, `lift` or `door`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Spring(_) => "spring",
            Self::Lift => "lift",
            Self::Door(_) | Self::DoorTo(_) => "door",
        }
    }

    /// What follows the place in its note.
    pub(crate) fn value(&self) -> impl fmt::Display {
        match self {
            Self::Spring(height) => height.to_string(),
            Self::Lift => String::new(),
            Self::Door(name) => name.clone(),
            Self::DoorTo(Cell { x, y }) => format!("to {x},{y}"),
        }
    }

    /// The same on a map whose places have moved.
    pub(crate) fn moved(&self, place: impl Fn(Cell) -> Cell) -> Self {
        if let Self::DoorTo(exit) = *self { Self::DoorTo(place(exit)) } else { self.clone() }
    }
}
