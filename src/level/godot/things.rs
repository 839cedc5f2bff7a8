//! Hands the tiles and the objects of a scene to the game's rules.

use std::collections::BTreeSet;

use super::Stage;
use super::layers::TileLayer;
use super::objects::{Kind, Object, Solid};
use super::parts::divided_by_rules;
use super::shapes::Outline;
use super::sheets::Mask;
use crate::game::thing::{Role, Thing};
use crate::game::words::plain_end_of;
use crate::input::{Problem, ReadError, advice};
use crate::level::shape::bounds_of;
use crate::level::{Collider, Figure, Grid, Judge, Level, Piece, Point, Shape, Sighting};
use crate::tiles::legend::{GameDevice, Meaning};
use crate::tiles::{Tile, check_names};

const DEFAULT_TILE: Point = [16.0; 2];
/// In a check, a half plane goes on for so many tiles beyond the level, lest a jump get round it.
const BEYOND_A_JUMP: f64 = 12.0;

pub(super) fn level_of(
    stage: &Stage<'_>,
    mut layers: Vec<TileLayer>,
    judge: &mut Judge<'_>,
) -> Result<Level, ReadError> {
    layers.retain(|layer| !stage.placements[layer.node].is_apart);
    let mut objects = stage.objects(judge.usage.stock.is_some())?;
    if layers.iter().all(|own| own.cells.is_empty())
        && objects.iter().all(|own| own.kind == Kind::Marker)
    {
        return Err(
            Problem::new("the Godot scene is no level: it has no tiles, bodies or areas").into()
        );
    }
    if objects.first().is_some_and(|own| own.node == 0 && !matches!(own.kind, Kind::Static))
        && layers.is_empty()
    {
        let message =
            format!("the Godot scene is no level, but one {}", stage.tree.nodes[0].kind());
        return Err(Problem::new(message).into());
    }
    let of_objects = objects.iter().flat_map(with_parts).map(|own| own.thing.layer.as_str());
    let names: BTreeSet<_> = layers.iter().map(|own| &*own.name).chain(of_objects).collect();
    check_names(names.iter().copied(), &judge.options.layers)?;
    let tile = tile_size(stage, &layers, judge);
    let mut level = Level::new(Some(tile));
    level.is_endless = true;
    level.says_what_collides = true;
    let player = player_among(&objects, judge);
    level.body = player.and_then(size_of_body);
    let given = judge.game.collision_mask.or(player.map(|own| own.mask));
    let mut mask = Mask { bits: given.unwrap_or(u32::MAX), shared: u32::MAX };
    for layer in &layers {
        judge.heeds(&layer.name);
        level.sheets.push(stage.sheet(layer, tile, &mut mask, judge)?);
    }
    for object in &mut objects {
        stage.settle(object, mask.bits);
    }
    if judge.needs_targets() {
        add_targets(stage, &objects, &mut level);
    }
    if judge.game.is_built_in && level.body.is_some() {
        // A player that is in the scene starts where it is.
        objects.retain(|own| {
            own.kind != Kind::Marker || plain_end_of(&own.thing) != Some(Role::Start)
        });
    }
    let objects: Vec<_> =
        objects.into_iter().flat_map(|own| divided_by_rules(own, judge)).collect();
    for object in objects.iter().filter(|own| judge.leaves_terrain_to_engine(&own.thing)) {
        mask.meet(object.layers);
    }
    add_objects(objects, &mut level, judge)?;
    if given.is_none() && mask.shared == 0 && judge.options.judges_level {
        judge.notices.doubt(Problem::new(
            "the terrain is on different collision layers, and the scene has no player to say which of them count; \
             add collision-mask = N under [map] in a game file",
        ));
    }
    if judge.game.is_built_in && !level.has_terrain() {
        let problem = Problem::new("nothing in the Godot scene stops the player");
        return Err(problem.advising("say what does with --layer, or with --game FILE").into());
    }
    Ok(level)
}

fn with_parts(object: &Object) -> impl Iterator<Item = &Object> + Clone {
    std::iter::once(object).chain(&object.parts)
}

/// The cell of the layer with the most tiles, of those that collide if any does. It is whole pixels.
fn tile_size(stage: &Stage<'_>, layers: &[TileLayer], judge: &Judge<'_>) -> Point {
    let filled = layers.iter().filter(|layer| !layer.cells.is_empty());
    let main = filled.rev().max_by_key(|layer| (layer.collides, layer.cells.len()));
    let given = judge.game.tile.map(|own| [own.width as f64, own.height as f64]);
    let size = main.map(|layer| stage.cell_of(layer)).or(given).unwrap_or(DEFAULT_TILE);
    size.map(|side| side.round().max(1.0))
}

/// The body that a rule makes the start, or else one that is plainly called so.
fn player_among<'a>(objects: &'a [Object], judge: &Judge<'_>) -> Option<&'a Object> {
    let find = |is_start: &dyn Fn(&Thing) -> bool| {
        objects.iter().find_map(|whole| {
            let mut bodies =
                with_parts(whole).filter(|own| matches!(own.kind, Kind::Character | Kind::Rigid));
            bodies.find(|body| {
                is_start(&body.thing) || whole.kind == Kind::Whole && is_start(&whole.thing)
            })
        })
    };
    find(&|thing| judge.naming_rule(thing).is_some_and(|(_, role)| role == Role::Start))
        .or_else(|| find(&|thing| plain_end_of(thing) == Some(Role::Start)))
}

fn size_of_body(player: &Object) -> Option<Point> {
    let [min, max] = box_around(&in_use(&player.solids))?;
    let size = [0, 1].map(|axis| max[axis] - min[axis]);
    size.iter().all(|&side| side > 0.0).then_some(size)
}

/// Those that are not disabled, unless all are.
fn in_use(solids: &[Solid]) -> Vec<Solid> {
    let has_some = solids.iter().any(|own| !own.is_disabled);
    solids.iter().filter(|own| !own.is_disabled || !has_some).cloned().collect()
}

/// Without the half planes.
fn box_around(solids: &[Solid]) -> Option<[Point; 2]> {
    let corners = solids.iter().filter_map(|own| match &own.outline {
        Outline::Bounded(shape) => Some(shape.bounds()),
        Outline::HalfPlane(_) => None,
    });
    corners.reduce(|[min, max], [low, high]| bounds_of(&[min, max, low, high]))
}

/// A lift, a door or an exit may lead to any object, and to any marker in one.
fn add_targets(stage: &Stage<'_>, objects: &[Object], level: &mut Level) {
    let mut add = |node: usize, shape: Shape| {
        level.targets.add(None, Some(stage.tree.nodes[node].name()), &shape);
        level.targets.add(None, Some(&stage.address(node)), &shape);
    };
    for whole in objects.iter().filter(|own| own.kind != Kind::Marker) {
        for object in with_parts(whole) {
            let solids: Vec<_> = with_parts(object).flat_map(|own| in_use(&own.solids)).collect();
            if let Some(corners) = box_around(&solids) {
                add(object.node, Shape::Box(corners));
            }
        }
    }
    let shaped: BTreeSet<_> =
        objects.iter().filter(|own| own.kind != Kind::Marker).map(|own| own.node).collect();
    for (node, placement) in stage.placements.iter().enumerate() {
        if !placement.is_apart && stage.is_marker(node) && !shaped.contains(&node) {
            add(node, Shape::Point(placement.transform.origin));
        }
    }
}

/// Half planes come last, since they are cut to the rest of the level.
fn add_objects(
    objects: Vec<Object>,
    level: &mut Level,
    judge: &mut Judge<'_>,
) -> Result<(), Problem> {
    let tile = level.tile();
    let is_bounded =
        |own: &Object| own.solids.iter().all(|own| matches!(own.outline, Outline::Bounded(_)));
    let (bounded, unbounded): (Vec<_>, Vec<_>) = objects.into_iter().partition(is_bounded);
    for object in &bounded {
        add_object(object, [[0.0; 2]; 2], level, judge)?;
    }
    level.boxes = level.bounds().into_iter().collect();
    let around = Grid::around(level.boxes.iter().copied(), tile);
    let [mut min, mut max] = around.map_or([[0.0; 2], tile], |grid| grid.pixels());
    if judge.options.judges_level {
        min = [0, 1].map(|axis| min[axis] - BEYOND_A_JUMP * tile[axis]);
        max[0] += BEYOND_A_JUMP * tile[0];
        // An end that is given may stand on the highest floor.
        level.boxes.iter_mut().for_each(|[corner, _]| corner[1] -= tile[1]);
    }
    let mut frame = [min, max];
    for object in &unbounded {
        for Solid { outline, tile: native, .. } in &object.solids {
            let Outline::HalfPlane(plane) = outline else { continue };
            // Below the level, a hazard is no worse than the pit.
            let role = judge.naming_rule(&object.thing).map(|(_, role)| role);
            let matters = match role {
                Some(Role::Hazard) => plane.normal[1] >= 0.0,
                Some(role) => role != Role::Open,
                None => *native != Tile::Open && judge.picks(&object.thing.layer),
            };
            frame = if matters { plane.held_by(frame, tile) } else { frame };
        }
    }
    unbounded.iter().try_for_each(|object| add_object(object, frame, level, judge))
}

fn add_object(
    object: &Object,
    frame: [Point; 2],
    level: &mut Level,
    judge: &mut Judge<'_>,
) -> Result<(), Problem> {
    let Object { thing, label, .. } = object;
    let collider = |Solid { outline, tile, .. }| {
        let shape = match outline {
            Outline::Bounded(shape) => shape,
            Outline::HalfPlane(plane) => plane.cut_to(frame)?,
        };
        Some(Collider { shape, class: None, native: Some(tile) })
    };
    let colliders: Vec<_> = in_use(&object.solids).into_iter().filter_map(collider).collect();
    let shapes: Vec<_> = colliders.iter().map(|own| own.shape.clone()).collect();
    let corners: Vec<_> = shapes.iter().flat_map(Shape::bounds).collect();
    let bounds = if shapes.is_empty() { [object.origin; 2] } else { bounds_of(&corners) };
    let outline = if let [only] = &shapes[..] { only.clone() } else { Shape::Box(bounds) };
    let place = [0, 1].map(|axis| bounds[0][axis] / level.tile()[axis]);
    let sighting = Sighting { count: 1, place, position: label.position, ..Sighting::default() };
    let figure = Figure {
        outline: Ok(outline),
        colliders: Ok(colliders),
        place: &|part| Ok(part.moved(bounds[0])),
    };
    let mut pieces = judge.pieces(thing, &sighting, figure)?;
    if shapes.is_empty() {
        return Ok(());
    }
    if let [piece] = &mut pieces[..] {
        let is_hitbox = piece.is_hitbox;
        match piece.meaning_mut() {
            Meaning::GameDevice(GameDevice::Lift { stops, .. }) if stops.is_empty() => {
                for (nth, &away) in object.motion.iter().flat_map(|own| own.iter()).enumerate() {
                    stops.push(format!("stop {nth} of node {}", object.node));
                    level.targets.add(
                        stops.last().map(String::as_str),
                        None,
                        &Shape::Box(bounds).moved(away),
                    );
                }
            }
            // What lies between its shapes is no way out.
            Meaning::Goal | Meaning::Exit { .. } if !is_hitbox => {
                pieces = shapes
                    .into_iter()
                    .map(|shape| Piece::new(piece.meaning.clone(), shape))
                    .collect();
            }
            _ => {}
        }
    }
    // A hitbox says where it counts.
    let is_at_stake = |piece: &mut Piece| {
        !piece.is_hitbox
            && matches!(
                piece.meaning_mut(),
                Meaning::Tile(Tile::Hazard) | Meaning::Goal | Meaning::Exit { .. }
            )
    };
    if object.motion.as_ref().is_some_and(|places| !places.is_empty())
        && pieces.iter_mut().any(is_at_stake)
    {
        let problem = Problem::at(label.position, format!("{} moves", label.name));
        if judge.options.judges_level {
            let advice = "; say where it counts, with a hitbox in its rule";
            let problem = problem.followed_by(advice);
            judge.notices.doubt(problem.advising_if(judge.game.is_built_in, advice::DRAFT_GAME));
        } else {
            judge.notices.remark(problem.followed_by(", and is taken as it stands"));
        }
    }
    level.add_object(thing, label, pieces);
    Ok(())
}
