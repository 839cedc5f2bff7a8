//! `LDtk` levels as a game's rules see them.

use super::scenes::{Cells, Scene};
use super::{Progress, label_of_entity, label_of_layer};
use crate::format::Context;
use crate::format::error::ReadError;
use crate::format::level::{Canvas, Shape, Targets};
use crate::game::rules::{Thing, Unread};
use crate::maze::notes::Note;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap, check_names};

pub(super) fn read(
    scene: &Scene,
    progress: &Progress,
    context: &mut Context<'_>,
) -> Result<TileMap, ReadError> {
    let Context { judge: Some(judge), options, used, notices, .. } = context else {
        unreachable!("a game is given")
    };
    check_names(scene.layers().map(|(layer, _)| layer.name.as_str()), &options.layers)?;
    let (mut layers, mut entities, mut targets) = (Vec::new(), Vec::new(), Targets::default());
    for (layer, corner) in scene.layers() {
        for entity in layer.entities.iter().filter(|_| judge.needs_targets()) {
            let shape = layer.shape_of(entity).moved(corner);
            targets.add(entity.iid.as_deref(), Some(&entity.name), &shape);
        }
        if !judge.heeds(&layer.name) && !options.overrides.has_numbers() {
            continue;
        }
        layers.push(Cells::new(layer, corner, |value, count| {
            let id = value.map(i64::from);
            let mut thing = Thing {
                layer: layer.name.clone(),
                id,
                unread: id.and(Some(Unread::Project)),
                ..Thing::default()
            };
            let complete = |thing: &mut Thing| {
                let definitions = progress.definitions(options.folder.as_deref())?;
                let name = value.and_then(|value| definitions.name_of_value(&layer.name, value));
                (thing.name, thing.unread) = (name.map(Into::into), None);
                Ok(())
            };
            let overrides = id.and_then(|id| options.overrides.look_up_number(id, used));
            judge.meaning(&mut thing, count, overrides, complete)
        })?);
        for entity in &layer.entities {
            if let Some(mut meaning) =
                judge.meaning(&mut progress.thing_of(layer, entity), 1, None, |_| Ok(()))?
            {
                if let Meaning::GameDevice(device) = &mut meaning {
                    for target in device.targets_mut().into_iter().flatten() {
                        let Some(cell) = layer.cell_named(target) else { continue };
                        // Each level of a world has its own cell of that name.
                        *target = format!("{:?}", cell.moved(corner).bounds());
                        targets.add(Some(target), None, &cell.moved(corner));
                    }
                }
                entities.push((meaning, layer.shape_of(entity).moved(corner), entity));
            }
        }
    }
    let grid =
        scene.grid(layers.iter().filter(|cells| cells.has_terrain()), judge.game.divide())?;
    let mut canvas = Canvas::new(grid)?;
    canvas.targets = targets;
    if scene.is_joined {
        canvas.fill(Tile::Solid, &Shape::Box(grid.pixels()));
        scene.level_boxes().for_each(|corners| canvas.fill(Tile::Open, &Shape::Box(corners)));
    }
    for cells in &layers {
        cells.put(&mut canvas, &label_of_layer(cells.layer));
    }
    for (meaning, shape, entity) in &entities {
        canvas.put(meaning, shape, &label_of_entity(entity));
    }
    let mut map = canvas.finish(options, notices)?;
    if let Some(title) = &scene.title {
        map.notes_mut().push(Note::Title(title.clone()));
    }
    Ok(map)
}
