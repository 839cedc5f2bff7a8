//! A Tiled map as a game's rules see it.

use std::collections::BTreeMap;

use super::data::ID_BITS;
use super::layout::{check_sizes, chunks_of, decode_chunk};
use super::objects::Assets;
use super::tileset::TileRef;
use super::{Chunk, TileLayer, TiledMap};
use crate::format::Context;
use crate::format::error::{Notices, Problem, ReadError};
use crate::format::level::{Canvas, Grid, Judge, Label, Point, Shape, Targets};
use crate::game::rules::Thing;
use crate::maze::Cell;
use crate::support::text::quoted;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap, check_names};

/// What something means, and its shapes in pixels.
type Piece = (Meaning, Vec<Shape>);

/// A tile layer that means something.
struct Tiles<'a> {
    layer: &'a TileLayer,
    ids: Vec<(&'a Chunk, Vec<u32>)>,
    /// For each id with its flips. The shapes count from the top left corner of its tile.
    pieces: BTreeMap<u32, Piece>,
}

pub(super) fn read(map: &TiledMap, context: &mut Context<'_>) -> Result<TileMap, ReadError> {
    let Context { judge: Some(judge), options, used, notices, .. } = context else {
        unreachable!("a game is given")
    };
    let names = map
        .layers
        .iter()
        .map(|layer| &layer.name)
        .chain(map.object_layers.iter().map(|layer| &layer.name));
    check_names(names.map(String::as_str), &options.layers)?;
    check_sizes(map)?;
    let tile = tile_size(map, judge)?;
    let (assets, divide) = (Assets::new(map, options.folder.as_deref())?, judge.game.divide());
    let mut layers = Vec::new();
    for layer in &map.layers {
        if judge.heeds(&layer.name) || options.overrides.has_numbers() {
            let overrides =
                |gid: u32| options.overrides.look_up_number((gid & ID_BITS).into(), used);
            layers.extend(Tiles::judged(layer, &assets, tile, judge, overrides)?);
        }
    }
    let objects = judge_objects(map, &assets, judge, notices)?;

    let mut boxes: Vec<_> = map.boxes(tile).collect();
    for tiles in layers.iter().filter(|tiles| tiles.layer.offset.iter().any(|&own| own != 0.0)) {
        // The map grows only for a part whose middle is moved out of it.
        let inset = tile.map(|side| side / (2 * divide) as f64);
        let inner = |(_, [x, y]): (_, Point)| {
            [[x + inset[0], y + inset[1]], [x + tile[0] - inset[0], y + tile[1] - inset[1]]]
        };
        boxes.extend(Grid::around(tiles.each(tile).map(inner), tile, 1).map(|grid| grid.pixels()));
    }
    if map.is_infinite || boxes.is_empty() {
        boxes.extend(
            objects.iter().flat_map(|((_, shapes), _)| shapes).map(|shape| room_for(shape, tile)),
        );
    }
    if judge.stock.is_some() {
        // No object has a meaning yet, and they may be all that the map has.
        boxes = vec![[[0.0; 2], tile]];
    }
    let grid = Grid::around(boxes.into_iter(), tile, divide);
    let mut canvas = Canvas::new(grid.ok_or_else(|| {
        Problem::new("the Tiled map has no size, no tiles, and no object that a rule matches")
    })?)?;
    for tiles in &layers {
        let position = tiles.ids.first().and_then(|(chunk, _)| chunk.position);
        let label =
            Label { name: format!("a tile of layer {}", quoted(&tiles.layer.name)), position };
        for ((meaning, shapes), corner) in tiles.each(tile) {
            for shape in shapes {
                canvas.put(meaning, &shape.moved(corner), &label);
            }
        }
        if divide == 1 {
            tiles.compare_collision_shapes(&assets, tile, &mut canvas, &label);
        }
    }
    for ((meaning, shapes), label) in &objects {
        for shape in shapes {
            canvas.put(meaning, shape, label);
        }
    }
    if judge.needs_targets() {
        add_targets(map, &assets, &mut canvas.targets)?;
    }
    canvas.finish(options, notices)
}

/// A lift or a door may lead to any object, whatever the rules make of it.
fn add_targets(map: &TiledMap, assets: &Assets<'_>, targets: &mut Targets) -> Result<(), Problem> {
    for layer in &map.object_layers {
        for node in layer.objects() {
            let object = assets.object(layer, node)?;
            let shape = object.outline(&mut Notices::default())?;
            targets.add(node.text("id"), object.thing().name.as_deref(), &shape);
        }
    }
    Ok(())
}

fn tile_size(map: &TiledMap, judge: &Judge) -> Result<Point, Problem> {
    let given = judge.game.tile.map(|side| [side as f64; 2]);
    let size = Some(map.tile_size)
        .filter(|size| size.iter().all(|side| (1.0..1e9).contains(side)))
        .or(given);
    size.ok_or_else(|| Problem::new("the Tiled map has no tilewidth and tileheight; add tile = N under [map] in the game file"))
}

/// The box that a map must hold for a shape. A line takes the tiles under it, and a point stands
/// in the tile above it.
fn room_for(shape: &Shape, [_, height]: Point) -> [Point; 2] {
    let [[left, top], [right, bottom]] = shape.bounds();
    match shape {
        Shape::Line(_) => [[left, top], [right, bottom + height]],
        Shape::Point(_) => [[left, top - height], [right + 0.5, bottom]],
        Shape::Box(_) | Shape::Polygon(_) => [[left, top], [right, bottom]],
    }
}

fn judge_objects(
    map: &TiledMap,
    assets: &Assets<'_>,
    judge: &mut Judge,
    notices: &mut Notices,
) -> Result<Vec<(Piece, Label)>, Problem> {
    let mut found = Vec::new();
    for layer in &map.object_layers {
        let is_heeded = judge.heeds(&layer.name);
        for node in layer.objects().filter(|_| is_heeded) {
            let object = assets.object(layer, node)?;
            let Some(meaning) =
                judge.meaning(&mut object.thing(), 1, None, |thing| object.complete(thing))?
            else {
                continue;
            };
            let is_terrain = matches!(meaning, Meaning::Tile(_));
            let mut shapes = if is_terrain && judge.game.divide() > 1 {
                object.collision_shapes()?
            } else {
                Vec::new()
            };
            if shapes.is_empty() {
                shapes.push(object.outline(notices)?);
            }
            found.push(((meaning, shapes), object.label()));
        }
    }
    Ok(found)
}

impl<'a> Tiles<'a> {
    fn judged<'m>(
        layer: &'a TileLayer,
        assets: &Assets<'_>,
        size: Point,
        judge: &mut Judge,
        mut overrides: impl FnMut(u32) -> Option<&'m Meaning>,
    ) -> Result<Option<Self>, Problem> {
        let ids = chunks_of(layer).map(|chunk| Ok((chunk, decode_chunk(layer, chunk, |gid| gid)?)));
        let ids: Vec<_> = ids.collect::<Result<_, Problem>>()?;
        let mut counts = BTreeMap::new();
        for run in ids
            .iter()
            .flat_map(|(_, ids)| ids.chunk_by(u32::eq))
            .filter(|run| run[0] & ID_BITS != 0)
        {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        let mut pieces = BTreeMap::new();
        for (gid, count) in counts {
            let (tile, mut thing) = (
                assets.tilesets.tile(gid),
                Thing { layer: layer.name.clone(), ..Thing::default() },
            );
            tile.describe(&mut thing);
            let Some(meaning) =
                judge.meaning(&mut thing, count, overrides(gid), |thing| tile.complete(thing))?
            else {
                continue;
            };
            let is_terrain = matches!(meaning, Meaning::Tile(_));
            let mut shapes = if is_terrain && judge.game.divide() > 1 {
                collision_shapes(tile, size)?
            } else {
                Vec::new()
            };
            if shapes.is_empty() {
                shapes.push(Shape::rectangle([0.0; 2], size));
            }
            pieces.insert(gid, (meaning, shapes));
        }
        Ok((!pieces.is_empty()).then_some(Self { layer, ids, pieces }))
    }

    /// Each tile that means something, with its top left corner in pixels.
    fn each(&self, size: Point) -> impl Iterator<Item = (&Piece, Point)> {
        self.placed(size).filter_map(|(gid, corner)| Some((self.pieces.get(&gid)?, corner)))
    }

    fn placed(&self, [width, height]: Point) -> impl Iterator<Item = (u32, Point)> {
        let [left, top] = self.layer.offset;
        self.ids.iter().flat_map(move |(chunk, ids)| {
            chunk.size.cells().zip(ids).filter(|&(_, &gid)| gid != 0).map(
                move |(Cell { x, y }, &gid)| {
                    (
                        gid,
                        [
                            left + (f64::from(chunk.x) + x as f64) * width,
                            top + (f64::from(chunk.y) + y as f64) * height,
                        ],
                    )
                },
            )
        })
    }

    /// An undivided map takes whole tiles, which is noticed where a tileset that is open
    /// anyway gives them other shapes.
    fn compare_collision_shapes(
        &self,
        assets: &Assets<'_>,
        size: Point,
        canvas: &mut Canvas,
        label: &Label,
    ) {
        let mut unseen: BTreeMap<_, _> = self
            .pieces
            .iter()
            .filter(|(_, (meaning, _))| matches!(meaning.tile(), Tile::Solid | Tile::OneWay))
            .filter_map(|(&gid, (meaning, _))| {
                let tile = Some(assets.tilesets.tile(gid)).filter(|tile| tile.is_at_hand())?;
                Some((
                    gid,
                    (meaning, collision_shapes(tile, size).ok().filter(|all| !all.is_empty())?),
                ))
            })
            .collect();
        let is_needed = !unseen.is_empty();
        for (gid, corner) in self.placed(size).take_while(|_| is_needed) {
            if let Some((meaning, shapes)) = unseen.remove(&gid) {
                for shape in &shapes {
                    canvas.compare(meaning, &shape.moved(corner), label);
                }
            }
        }
    }
}

/// A tile that is larger than the map's stands on the bottom left corner of its place.
fn collision_shapes(tile: TileRef<'_>, place: Point) -> Result<Vec<Shape>, Problem> {
    let sprite = tile.sprite()?;
    let size = if sprite.fits_grid || sprite.size[1] == 0.0 { place } else { sprite.size };
    Ok(sprite.shapes_in([sprite.offset[0], sprite.offset[1] + place[1] - size[1]], size).collect())
}
