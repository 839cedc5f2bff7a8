//! Where a level has a thing, for the messages about it.

use super::Point;
use crate::game::thing::{Sort, Thing};
use crate::input::{Position, Problem};
use crate::support::text::{Decimal, quoted};
use crate::tiles::legend::Meaning;

/// Where a level first has a thing, and what is known of it besides what rules can ask.
#[derive(Debug, Default, Clone)]
pub(crate) struct Sighting<'a> {
    pub count: usize,
    /// In the editor's tiles.
    pub place: Point,
    pub position: Option<Position>,
    /// What a flag or a legend says that it means, which comes before the rules.
    pub given: Option<&'a Meaning>,
    /// Why the file that would say more of it cannot be read.
    pub unread: Option<Problem>,
}

/// Such as `the object 'Wall' at (3,4)`.
pub(super) fn described(thing: &Thing, sighting: &Sighting<'_>) -> String {
    let noun = match thing.sort {
        Sort::Tile => "tile",
        Sort::Character => "character",
        Sort::Object => "object",
    };
    let [x, y] = sighting.place.map(Decimal);
    match thing.names().next() {
        Some(name) => format!("the {noun} {} at ({x},{y})", quoted(name)),
        None => format!("the {noun} of layer {} at ({x},{y})", quoted(&thing.layer)),
    }
}
