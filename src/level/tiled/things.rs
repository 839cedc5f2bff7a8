//! Hands the tiles and the objects of a Tiled map to the game's rules.

use super::data::ID_BITS;
use super::objects::{Assets, Object};
use super::tileset::{Sprite, TileRef};
use super::{Chunk, ObjectLayer, TileLayer, TiledMap};
use crate::game::thing::Thing;
use crate::input::{Notices, Problem, ReadError, Subject};
use crate::level::{Collider, Figure, Judge, Level, Point, Run, Shape, Sheet, Sighting, Targets};
use crate::maze::Size;
use crate::support::limits;
use crate::support::text::{counted, quoted};
use crate::tiles::check_names;

pub(super) fn level_of(map: &TiledMap, judge: &mut Judge<'_>) -> Result<Level, ReadError> {
    let names = map.layers.iter().map(|layer| layer.name.as_str());
    let names = names.chain(map.object_layers.iter().map(|layer| layer.name.as_str()));
    check_names(names, &judge.options.layers)?;
    check_sizes(map)?;
    let assets = Assets::new(map, judge.options.folder.as_deref())?;
    let tile = tile_size(map, judge)?;
    let mut level = Level::new(tile);
    level.boxes = map.boxes(tile.unwrap_or([1.0; 2])).collect();
    level.is_endless = map.is_infinite;
    for layer in &map.layers {
        if judge.heeds(&layer.name) {
            level.sheets.push(sheet_of(layer, &assets, tile, judge)?);
        }
    }
    for layer in &map.object_layers {
        judge.heeds(&layer.name);
        add_objects(layer, &assets, &mut level, judge)?;
    }
    let has_tiles = map.layers.iter().any(|layer| layer.chunks().next().is_some());
    if judge.game.is_built_in && !has_tiles && !level.has_terrain_objects() {
        let advice = "say which of its objects are terrain with --game FILE";
        let problem = Problem::new("the Tiled map has no tile layer with tiles in it");
        return Err(problem.advising_if(!map.object_layers.is_empty(), advice).into());
    }
    if judge.needs_targets() {
        add_targets(map, &assets, &mut level.targets)?;
    }
    Ok(level)
}

fn check_sizes(map: &TiledMap) -> Result<(), limits::TooLarge> {
    let all = || map.layers.iter().flat_map(TileLayer::chunks);
    all().try_for_each(|chunk| limits::check_size(chunk.size))?;
    // Chunks may overlap, so the box around them does not bound them.
    limits::check_size(Size::new(1, all().map(|chunk| chunk.size.area()).sum()))
}

/// Without a game file, a map that does not say can still be read for its tiles.
fn tile_size(map: &TiledMap, judge: &Judge<'_>) -> Result<Option<Point>, Problem> {
    let game = &judge.game;
    let own = Some(map.tile_size).filter(|size| size.iter().all(|side| (1.0..1e9).contains(side)));
    let size = own.or(game.tile.map(|own| [own.width as f64, own.height as f64]));
    if size.is_none() && !game.is_built_in {
        return Err(Problem::new(
            "the Tiled map has no tilewidth and tileheight; add tile = N under [map] in the game file",
        ));
    }
    Ok(size)
}

fn sheet_of(
    layer: &TileLayer,
    assets: &Assets<'_>,
    pixels: Option<Point>,
    judge: &mut Judge<'_>,
) -> Result<Sheet, ReadError> {
    let options = judge.options;
    let position = layer.chunks.first().and_then(|chunk| chunk.position);
    let is_moved = layer.offset.iter().any(|&own| own != 0.0);
    let size = pixels.unwrap_or([1.0; 2]);
    let is_near = |axis: usize| (layer.offset[axis] / size[axis]).abs() <= f64::from(i32::MAX);
    if is_moved && !(pixels.is_some() && (0..2).all(is_near)) {
        let message = format!(
            "layer {} has an offset that the map's tilewidth and tileheight do not turn into tiles",
            quoted(&layer.name)
        );
        return Err(Problem::at(position, message).into());
    }
    let chunks = layer.chunks().map(|chunk| Ok((chunk, layer.decode(chunk)?)));
    let chunks: Vec<_> = chunks.collect::<Result<_, Problem>>()?;
    let runs = chunks.iter().flat_map(|(chunk, ids)| runs_of(chunk, ids, layer.offset, size));
    Sheet::new(&layer.name, position, size, is_moved).filled(runs, |Run { kind, corner, cells }| {
        let tile = assets.tilesets.tile(kind);
        let mut thing = Thing {
            layer: layer.name.clone(),
            has_parallax: layer.has_parallax,
            ..Thing::default()
        };
        let sighting = Sighting {
            count: cells as usize,
            place: [0, 1].map(|axis| corner[axis] / size[axis]),
            position,
            given: options
                .overrides
                .look_up_number((kind & ID_BITS).into(), &mut judge.usage.symbols),
            unread: tile.describe(&mut thing).err(),
        };
        let has_shapes = sighting.unread.is_none() && pixels.is_some();
        let colliders = if has_shapes { colliders_of(tile, size) } else { Ok(Vec::new()) };
        let place = &|part| {
            let sprite = tile.sprite().unwrap_or_else(|_| tile.plain_sprite());
            let (corner, size) = box_of(&sprite, size);
            Ok(sprite.place(&part, corner, size))
        };
        let outline = Ok(Shape::rectangle([0.0; 2], size));
        Ok(judge.pieces(&thing, &sighting, Figure { outline, colliders, place })?)
    })
}

fn runs_of(
    chunk: &Chunk,
    ids: &[u32],
    [left, top]: Point,
    [width, height]: Point,
) -> impl Iterator<Item = Run<u32>> {
    let rows = ids.chunks(chunk.size.width).zip(i64::from(chunk.y)..);
    let runs = rows.flat_map(move |(row, y)| {
        let mut x = f64::from(chunk.x);
        row.chunk_by(u32::eq).map(move |same| {
            let corner = [left + x * width, top + y as f64 * height];
            x += same.len() as f64;
            Run { kind: same[0], corner, cells: same.len() as u32 }
        })
    });
    runs.filter(|run| run.kind & ID_BITS != 0)
}

/// The corner and the size of a tile. One that is larger than the map's stands on the bottom left
/// corner of its place.
fn box_of(sprite: &Sprite, place: Point) -> (Point, Point) {
    let size = if sprite.fits_grid || sprite.size[1] == 0.0 { place } else { sprite.size };
    ([sprite.offset[0], sprite.offset[1] + place[1] - size[1]], size)
}

fn colliders_of(tile: TileRef<'_>, place: Point) -> Result<Vec<Collider>, Problem> {
    let sprite = tile.sprite()?;
    let (corner, size) = box_of(&sprite, place);
    Ok(sprite.colliders_in(corner, size).collect())
}

fn add_objects(
    layer: &ObjectLayer,
    assets: &Assets<'_>,
    level: &mut Level,
    judge: &mut Judge<'_>,
) -> Result<(), Problem> {
    let Some(tile) = level.tile else {
        let count = counted(layer.objects().count(), "object");
        let message = format!("left out: {count} in {}", quoted(&layer.name));
        let problem = layer.objects().next().map(|_| Problem::new(message));
        if judge.options.judges_level {
            let advice = "; the map needs a tilewidth and a tileheight to place them";
            judge.notices.doubt(problem.map(|own| own.followed_by(advice)));
        } else {
            judge.notices.remark(problem);
        }
        return Ok(());
    };
    for node in layer.objects() {
        let added =
            assets.object(layer, node).and_then(|object| add_object(&object, tile, level, judge));
        let Err(problem) = added else { continue };
        if judge.has_rule_for(&layer.name) || judge.usage.stock.is_some() {
            return Err(problem);
        } else if judge.game.is_built_in {
            for end in [Subject::Start, Subject::Goal] {
                let problem = problem.clone().followed_by("; its object may be an end");
                judge.notices.doubt(problem.about(end));
            }
        }
    }
    Ok(())
}

fn add_object(
    object: &Object<'_>,
    tile: Point,
    level: &mut Level,
    judge: &mut Judge<'_>,
) -> Result<(), Problem> {
    let label = object.label();
    let mut remarks = Notices::default();
    let outline = object.outline(&mut remarks);
    let corner = outline.as_ref().map_or([0.0; 2], |shape| shape.bounds()[0]);
    let (thing, unread) = object.thing();
    let colliders = if unread.is_none() { object.colliders() } else { Ok(Vec::new()) };
    let place = [0, 1].map(|axis| corner[axis] / tile[axis]);
    let sighting = Sighting { count: 1, place, position: label.position, given: None, unread };
    let figure = Figure { outline, colliders, place: &|part| object.place(&part) };
    let pieces = judge.pieces(&thing, &sighting, figure)?;
    if !pieces.is_empty() {
        judge.notices.append(remarks);
    }
    level.add_object(&thing, &label, pieces);
    Ok(())
}

/// A lift or a door may lead to any object, whatever the rules make of it.
fn add_targets(map: &TiledMap, assets: &Assets<'_>, targets: &mut Targets) -> Result<(), Problem> {
    for layer in &map.object_layers {
        for node in layer.objects() {
            let object = assets.object(layer, node)?;
            let shape = object.outline(&mut Notices::default())?;
            targets.add(node.text("id"), object.name(), &shape);
        }
    }
    Ok(())
}
