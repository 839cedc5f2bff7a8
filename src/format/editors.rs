//! `tiled`, `ldtk` and `godot` as formats. [`crate::level`] reads them.

use super::container::Container;
use super::found::{Found, FoundTiles, Next};
use super::heading::Heading;
use crate::input::Input;
use crate::level::{Editor, Painted, godot, ldtk, tiled};

pub(super) fn is_tiled(container: &Container<'_>) -> bool {
    match container {
        Container::Xml(root) => root == "map",
        Container::Json(text) => Editor::of(text) == Some(Editor::Tiled),
        _ => false,
    }
}

pub(super) fn is_ldtk(container: &Container<'_>) -> bool {
    let Container::Json(text) = container else { return false };
    matches!(Editor::of(text), Some(Editor::LdtkProject | Editor::LdtkLevel))
}

pub(super) fn is_godot(container: &Container<'_>) -> bool {
    matches!(container, Container::Text(text) if text.is_from_godot())
}

pub(super) fn read_godot(input: &mut Input<'_>) -> Next {
    Ok(Some(found(godot::read(input)?)))
}

pub(super) fn read_tiled(input: &mut Input<'_>) -> Next {
    Ok(Some(found(tiled::read(input)?)))
}

/// The project is parsed once, and hands out a level at each call.
pub(super) fn ldtk_reader() -> impl FnMut(&mut Input<'_>) -> Next {
    let mut project = ldtk::Levels::default();
    move |input| Ok(project.read(input)?.map(found))
}

fn found(Painted { layers, notes, is_picked }: Painted) -> Found {
    let mut heading = Heading::default();
    heading.notes = notes;
    Found::Tiles(FoundTiles { layers, heading, is_picked, ..FoundTiles::default() })
}
