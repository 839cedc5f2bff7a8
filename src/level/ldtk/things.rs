//! Hands the cells and the entities of `LDtk` levels to the game's rules.

use super::Levels;
use super::file::{Content, Entity, Layer, LayerKind};
use super::scenes::Scene;
use crate::game::thing::{Role, Sort, Thing, Unread};
use crate::game::words::{hint, plain_terrain};
use crate::input::{Problem, ReadError};
use crate::level::{Figure, Judge, Label, Level, Point, Run, Shape, Sheet, Sighting};
use crate::support::limits::MAX_DIVIDE;
use crate::support::text::{listed, quoted};
use crate::tiles::legend::Meaning;
use crate::tiles::{check_names, is_picked};

pub(super) fn level_of(
    scene: &Scene,
    project: &Levels,
    judge: &mut Judge<'_>,
) -> Result<Level, ReadError> {
    check_names(scene.layers().map(|(layer, _)| layer.name.as_str()), &judge.options.layers)?;
    let is_built_in = judge.game.is_built_in;
    let has_grids = scene.layers().any(|(layer, _)| layer.kind == LayerKind::IntGrid);
    let mut sheets = Vec::new();
    for (layer, corner) in scene.layers() {
        let has_cells = match layer.kind {
            LayerKind::IntGrid => true,
            // Beside a grid of values, tiles are art unless a rule or a flag says otherwise.
            LayerKind::Tiles => {
                !is_built_in || !has_grids || judge.options.layers.contains(&layer.name)
            }
            LayerKind::Entities | LayerKind::AutoLayer => false,
        };
        if judge.heeds(&layer.name) && has_cells {
            sheets.push(sheet_of(layer, corner, project, judge)?);
        }
    }
    let side = side_of(scene, &sheets)?;
    let mut level = Level::new(Some([side; 2]));
    level.title.clone_from(&scene.title);
    level.least_divide = divide_for(&sheets, side, judge.game.divide.unwrap_or(1));
    level.boxes = scene.level_boxes().collect();
    if scene.is_joined {
        level.rooms = scene.levels.iter().map(|(own, _)| own.identifier.clone()).collect();
    }
    level.sheets = sheets;
    for (layer, corner) in scene.layers() {
        for entity in &layer.entities {
            add_entity(entity, layer, corner, project, &mut level, judge)?;
        }
    }
    if is_built_in && level.sheets.is_empty() && !level.has_terrain_objects() {
        let problem = Problem::new("there is no IntGrid and no layer of tiles");
        return Err(problem.advising("say which entities are terrain with --game FILE").into());
    }
    Ok(level)
}

/// The pixels along a cell of the layer that has most of the terrain.
fn side_of(scene: &Scene, sheets: &[Sheet]) -> Result<f64, Problem> {
    let areas = sheets.iter().map(|sheet| (sheet.area_of_terrain(), sheet.cell[0]));
    let main = areas.filter(|&(area, _)| area > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
    let coarsest = || scene.layers().map(|(layer, _)| layer.side()).reduce(f64::max);
    main.map(|(_, side)| side).or_else(coarsest).ok_or_else(|| Problem::new("there is no layer"))
}

/// The least multiple of a `divide` whose parts fit the cells of every layer of terrain.
fn divide_for(sheets: &[Sheet], side: f64, divide: usize) -> usize {
    let terrain = sheets.iter().filter(|sheet| sheet.area_of_terrain() > 0.0);
    let sides: Vec<_> = terrain.map(|sheet| sheet.cell[0]).collect();
    let fits = |&parts: &usize| sides.iter().all(|own| (own * parts as f64) % side == 0.0);
    (divide..=MAX_DIVIDE).step_by(divide).find(fits).unwrap_or(divide)
}

fn sheet_of(
    layer: &Layer,
    [left, top]: Point,
    project: &Levels,
    judge: &mut Judge<'_>,
) -> Result<Sheet, ReadError> {
    let options = judge.options;
    let definitions = project.definitions(options.folder.as_deref());
    let runs = layer.runs()?.into_iter();
    let runs = runs.map(|run| Run { corner: [left + run.corner[0], top + run.corner[1]], ..run });
    let cell = [layer.side(); 2];
    let mut unexplained = Vec::new();
    let sheet = Sheet::new(&layer.name, None, cell, layer.is_offset()).filled(runs, |run| {
        let mut thing = Thing { layer: layer.name.clone(), ..Thing::default() };
        let known = definitions.as_ref().ok();
        let mut given = None;
        match run.kind {
            Content::Value(value) => {
                let name = known.and_then(|known| known.name_of_value(&layer.name, value));
                thing.id = Some(value.into());
                thing.name = name.map(Into::into);
                thing.unread = known.is_none().then_some(Unread::Project);
                given = options.overrides.look_up_number(value.into(), &mut judge.usage.symbols);
                unexplained.extend(given.is_none().then_some((value, name)));
            }
            Content::Tile { id, .. } => {
                let tags = known.into_iter().flat_map(|known| known.tags_of_tile(layer, id));
                thing.classes = tags.map(Into::into).collect();
                thing.unread = known.is_none().then_some(Unread::Tileset);
            }
        }
        let sighting = Sighting {
            count: run.cells as usize,
            place: run.corner.map(|pixels| pixels / layer.side()),
            position: None,
            given,
            unread: definitions.as_ref().err().cloned(),
        };
        let flips = if let Content::Tile { flips, .. } = run.kind { flips } else { 0 };
        let flipped = |point: Point| {
            [0, 1].map(
                |axis| if flips >> axis & 1 == 1 { cell[axis] - point[axis] } else { point[axis] },
            )
        };
        let figure = Figure {
            outline: Ok(Shape::rectangle([0.0; 2], cell)),
            colliders: Ok(Vec::new()),
            place: &|part| Ok(part.mapped(flipped)),
        };
        Ok(judge.pieces(&thing, &sighting, figure)?)
    })?;
    if judge.game.is_built_in && is_picked(&layer.name, &options.layers) {
        judge.notices.doubt(doubt_of_values(layer, unexplained));
    }
    Ok(sheet)
}

/// A doubt unless each value has a plain name or one of something solid, or is the only other one.
fn doubt_of_values(layer: &Layer, mut values: Vec<(u32, Option<&str>)>) -> Option<Problem> {
    values.retain(|(_, name)| name.and_then(plain_terrain).is_none_or(|role| role == Role::Solid));
    values.sort_unstable();
    let is_doubtful = |(_, name): &(u32, Option<&str>)| match name.and_then(hint) {
        Some(role) => role != Role::Solid,
        None => values.len() > 1,
    };
    let spelled = |(value, name): &(u32, Option<&str>)| {
        name.map_or(value.to_string(), |name| format!("{value} {}", quoted(name)))
    };
    values.iter().any(is_doubtful).then(|| {
        let values = listed(values.iter().map(spelled), ", ", 10);
        let message = format!("not every value of layer {} need be solid", quoted(&layer.name));
        Problem::new(format!("{message}: {values}")).advising("say what they are with --solid, --hazard and the like, or with --game FILE, which maze-convert --to game drafts")
    })
}

fn add_entity(
    entity: &Entity,
    layer: &Layer,
    corner: Point,
    project: &Levels,
    level: &mut Level,
    judge: &mut Judge<'_>,
) -> Result<(), Problem> {
    let shape = layer.shape_of(entity).moved(corner);
    if judge.needs_targets() {
        level.targets.add(entity.iid.as_deref(), Some(&entity.name), &shape);
    }
    let definitions = project.definitions(judge.options.folder.as_deref()).ok();
    let thing = Thing {
        layer: layer.name.clone(),
        sort: Sort::Object,
        name: Some(entity.name.clone()),
        classes: entity.tags(definitions).to_vec(),
        properties: entity.properties(),
        ..Thing::default()
    };
    let top_left = shape.bounds()[0];
    let place = top_left.map(|pixels| pixels / layer.side());
    let sighting = Sighting { count: 1, place, ..Sighting::default() };
    let figure = Figure {
        outline: Ok(shape),
        colliders: Ok(Vec::new()),
        place: &|part| Ok(part.moved(top_left)),
    };
    let mut pieces = judge.pieces(&thing, &sighting, figure)?;
    for piece in &mut pieces {
        let Meaning::GameDevice(device) = piece.meaning_mut() else { continue };
        for target in device.targets_mut().into_iter().flatten() {
            let Some(cell) = layer.cell_named(target) else { continue };
            // Each level of a world has its own cell of that name.
            *target = format!("{:?}", cell.moved(corner).bounds());
            level.targets.add(Some(target), None, &cell.moved(corner));
        }
    }
    let label = Label { name: format!("the entity {}", quoted(&entity.name)), position: None };
    level.add_object(&thing, &label, pieces);
    Ok(())
}
