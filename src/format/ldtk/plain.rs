//! An `LDtk` level without a game file: each value of its grids is solid, unless a flag names it.

use super::file::{Layer, LayerKind};
use super::scenes::{Cells, Scene};
use super::{Progress, label_of_entity, label_of_layer};
use crate::format::advice::Advice;
use crate::format::error::{Notices, Problem, ReadError};
use crate::format::heading::Heading;
use crate::format::level::{Canvas, PlainObjects};
use crate::format::{Context, FoundTiles};
use crate::game::rules::Role;
use crate::game::words::{hint, plain_end_of};
use crate::maze::Size;
use crate::maze::notes::Note;
use crate::support::limits;
use crate::support::text::{listed, quoted};
use crate::tiles::legend::Meaning;
use crate::tiles::{self, Tile, is_picked};

pub(super) fn read(
    scene: &Scene,
    progress: &Progress,
    context: &mut Context<'_>,
) -> Result<FoundTiles, ReadError> {
    let Context { options, used, notices, .. } = context;
    let has_grids = scene.layers().any(|(layer, _)| layer.kind == LayerKind::IntGrid);
    let is_terrain = |layer: &Layer| match layer.kind {
        LayerKind::IntGrid => true,
        LayerKind::Tiles => !has_grids || options.layers.contains(&layer.name),
        LayerKind::Entities | LayerKind::AutoLayer => false,
    };
    let mut all = Vec::new();
    for (layer, corner) in scene.layers().filter(|(layer, _)| is_terrain(layer)) {
        let mut unnamed = Vec::new();
        all.push(Cells::new(layer, corner, |value, _| {
            let given =
                value.and_then(|value| options.overrides.look_up_number(value.into(), used));
            unnamed.extend(value.filter(|_| given.is_none()));
            Ok(Some(given.cloned().unwrap_or(Meaning::Tile(Tile::Solid))))
        })?);
        if is_picked(&layer.name, &options.layers) {
            notices.doubt(doubt_of_values(layer, &unnamed, progress));
        }
    }
    if all.is_empty() {
        return Err(Problem::new("there is no IntGrid and no layer of tiles")
            .advising(Advice::NameTerrain("entities"))
            .into());
    }
    let is_seen = |cells: &&Cells<'_>| is_picked(&cells.layer.name, &options.layers);
    let grid = scene.grid(all.iter().filter(is_seen), 1)?;
    limits::check_size(Size::new(
        grid.parts().width,
        grid.parts().height.saturating_mul(all.len()),
    ))?;
    let (mut layers, mut heading) = (Vec::new(), Heading::default());
    for cells in &all {
        let (mut canvas, mut own) = (Canvas::new(grid)?, Notices::default());
        cells.put(&mut canvas, &label_of_layer(cells.layer));
        let mut map = canvas.finish(options, &mut own)?;
        if is_seen(&cells) {
            notices.append(own);
        }
        // Devices belong to their layer, and the other notes to the whole map.
        heading.notes = map.notes().clone();
        heading.notes.retain(|note| !matches!(note, Note::Device(..)));
        map.notes_mut().retain(|note| matches!(note, Note::Device(..)));
        layers.push(tiles::Layer { name: cells.layer.name.clone(), map });
    }
    if let Some(title) = &scene.title {
        heading.notes.push(Note::Title(title.clone()));
    }
    plain_objects(scene, progress).mark(&grid, &mut layers, context);
    Ok(FoundTiles { layers, heading, rows: Vec::new() })
}

fn plain_objects(scene: &Scene, progress: &Progress) -> PlainObjects {
    let mut objects = PlainObjects::default();
    for (layer, _) in scene.layers() {
        for entity in &layer.entities {
            let thing = progress.thing_of(layer, entity);
            if plain_end_of(&thing).is_some() {
                objects.add_end(&thing, layer.shape_of(entity), label_of_entity(entity));
            } else {
                objects.add_other(&thing);
            }
        }
    }
    objects
}

/// A doubt unless the values that no flag explains are named as solid, or there is just one and its
/// name says nothing.
fn doubt_of_values(layer: &Layer, values: &[u32], progress: &Progress) -> Option<Problem> {
    let name_of = |value: u32| progress.known_definitions()?.name_of_value(&layer.name, value);
    let is_doubtful = |&value: &u32| match name_of(value).and_then(hint) {
        Some(role) => role != Role::Solid,
        None => values.len() > 1,
    };
    let spelled = |&value: &u32| {
        name_of(value).map_or(value.to_string(), |name| format!("{value} {}", quoted(name)))
    };
    values.iter().any(is_doubtful).then(|| {
        let (name, values) = (quoted(&layer.name), listed(values.iter().map(spelled), ", ", 10));
        Problem::new(format!("not every value of layer {name} need be solid: {values}"))
            .advising(Advice::ExplainValues)
    })
}
