//! Puts the chunks of each layer in their places, in one box around them all.

use super::data::ID_BITS;
use super::{Chunk, TileLayer, TiledMap};
use crate::format::Context;
use crate::format::advice::Advice;
use crate::format::error::{Notices, Problem, ReadError};
use crate::format::level::TOLERANCE;
use crate::maze::{Cell, Size};
use crate::support::limits::{self, TooLarge};
use crate::support::text::{Decimal, quoted};
use crate::tiles::legend::Meaning;
use crate::tiles::{Layer, Tile, TileMap, is_picked};

/// Tiled's coordinates of a tile.
type Place = [i64; 2];

/// The first and the last tile of a box.
#[derive(Debug, Clone, Copy)]
struct Bounds(Place, Place);

impl Bounds {
    fn join(self, other: Self) -> Self {
        Self(
            [0, 1].map(|axis| self.0[axis].min(other.0[axis])),
            [0, 1].map(|axis| self.1[axis].max(other.1[axis])),
        )
    }

    fn size(self) -> Size {
        let [width, height] = [0, 1].map(|axis| (self.1[axis] - self.0[axis] + 1) as usize);
        Size::new(width, height)
    }

    fn cell(self, [x, y]: Place) -> Option<Cell> {
        let cell = Cell::new((x - self.0[0]).try_into().ok()?, (y - self.0[1]).try_into().ok()?);
        self.size().contains(cell).then_some(cell)
    }
}

/// A chunk that is decoded and moved by its layer's offset.
struct Piece {
    corner: Place,
    size: Size,
    tiles: Vec<Tile>,
    /// By their index among the tiles.
    things: Vec<(usize, Meaning)>,
}

impl Piece {
    fn place(&self, index: usize) -> Place {
        let Cell { x, y } = self.size.cell(index);
        [self.corner[0] + x as i64, self.corner[1] + y as i64]
    }

    /// Where it has anything.
    fn filled_places(&self) -> impl Iterator<Item = Place> {
        let terrain = (0..self.tiles.len()).filter(|&index| self.tiles[index] != Tile::Open);
        terrain.chain(self.things.iter().map(|&(index, _)| index)).map(|index| self.place(index))
    }
}

/// The layers, and the place of their top left tile.
///
/// The box grows for what an offset moves out of it, but only for the layers that are picked: a
/// backdrop must not shift the coordinates of a level.
pub(super) fn lay_out(
    map: &TiledMap,
    context: &mut Context<'_>,
) -> Result<(Vec<Layer>, Place), ReadError> {
    let all = || map.layers.iter().flat_map(chunks_of);
    check_sizes(map)?;
    let boxes = all().map(|&Chunk { x, y, size, .. }| {
        let (x, y) = (i64::from(x), i64::from(y));
        Bounds([x, y], [x + size.width as i64 - 1, y + size.height as i64 - 1])
    });
    let bounds = boxes.reduce(Bounds::join);
    let mut bounds = bounds.ok_or_else(|| {
        let advice =
            (!map.object_layers.is_empty()).then_some(Advice::NameTerrain("of its objects"));
        Problem::new("the Tiled map has no tile layer with tiles in it").advising(advice)
    })?;
    let check = |bounds: Bounds| {
        let Size { width, height } = bounds.size();
        limits::check_size(bounds.size())?;
        limits::check_size(Size::new(width, height * map.layers.len()))
    };
    check(bounds)?;
    let mut pieces = Vec::new();
    let picked = map.layers.iter().filter(|own| is_picked(&own.name, &context.options.layers));
    let is_alone = picked.count() == 1 && map.object_layers.is_empty();
    for layer in &map.layers {
        let is_picked = is_picked(&layer.name, &context.options.layers);
        let shift = if is_picked {
            shift_of(layer, map.tile_size, is_alone, &mut context.notices)?
        } else {
            [0, 0]
        };
        let own = chunks_of(layer)
            .map(|chunk| decode(layer, chunk, shift, context))
            .collect::<Result<Vec<_>, _>>()?;
        if shift != [0, 0] {
            let filled = own.iter().flat_map(Piece::filled_places);
            bounds = filled.map(|place| Bounds(place, place)).fold(bounds, Bounds::join);
        }
        pieces.push(own);
    }
    check(bounds)?;
    let layers = map.layers.iter().zip(pieces).map(|(layer, pieces)| {
        Ok(Layer { name: layer.name.clone(), map: assemble(pieces, bounds)? })
    });
    Ok((layers.collect::<Result<_, ReadError>>()?, bounds.0))
}

pub(super) fn check_sizes(map: &TiledMap) -> Result<(), TooLarge> {
    let all = || map.layers.iter().flat_map(chunks_of);
    all().try_for_each(|chunk| limits::check_size(chunk.size))?;
    // Chunks may overlap, so the box around them does not bound them.
    limits::check_size(Size::new(1, all().map(|chunk| chunk.size.area()).sum()))
}

pub(super) fn decode_chunk<T>(
    layer: &TileLayer,
    chunk: &Chunk,
    tile: impl FnMut(u32) -> T,
) -> Result<Vec<T>, Problem> {
    let blame =
        |cause| Problem::at(chunk.position, format!("layer {}: {cause}", quoted(&layer.name)));
    chunk.data.decode(chunk.size, tile).map_err(blame)
}

pub(super) fn chunks_of(layer: &TileLayer) -> impl Iterator<Item = &Chunk> {
    layer.chunks.iter().filter(|chunk| chunk.size.area() > 0)
}

/// A layer's offset in whole tiles. Rounding it changes no form if the layer `is_alone`.
fn shift_of(
    layer: &TileLayer,
    tile_size: [f64; 2],
    is_alone: bool,
    notices: &mut Notices,
) -> Result<Place, Problem> {
    let position = layer.chunks.first().and_then(|chunk| chunk.position);
    let (name, [x, y]) = (quoted(&layer.name), layer.offset);
    let tiles = [0, 1].map(|axis| {
        if layer.offset[axis] == 0.0 { 0.0 } else { layer.offset[axis] / tile_size[axis] }
    });
    if !tiles.iter().all(|tiles| tiles.abs() <= f64::from(i32::MAX)) {
        let message = format!(
            "layer {name} has an offset that the map's tilewidth and tileheight do not turn into tiles"
        );
        return Err(Problem::at(position, message));
    }
    let shift = tiles.map(|tiles| tiles.round() as i64);
    if tiles.iter().any(|tiles| (tiles - tiles.round()).abs() > TOLERANCE) {
        let message = format!(
            "layer {name} is offset by {},{} pixels, which is no whole number of tiles",
            Decimal(x),
            Decimal(y)
        );
        let problem = Problem::at(position, message);
        if is_alone {
            notices.remark(problem.followed_by("; the offset is rounded"));
        } else {
            notices.doubt(problem.followed_by("; in a game file, set divide under [map]"));
        }
    }
    Ok(shift)
}

fn decode(
    layer: &TileLayer,
    chunk: &Chunk,
    shift: Place,
    context: &mut Context<'_>,
) -> Result<Piece, Problem> {
    let Context { options, used, .. } = context;
    let (mut things, mut count) = (Vec::new(), 0);
    let tiles = decode_chunk(layer, chunk, |gid| {
        let id = gid & ID_BITS;
        count += 1;
        let meaning = options.overrides.look_up_number(id.into(), used);
        if let Some(meaning) = meaning.filter(|meaning| meaning.is_thing()) {
            things.push((count - 1, meaning.clone()));
        }
        meaning.map_or(if id == 0 { Tile::Open } else { Tile::Solid }, Meaning::tile)
    })?;
    let corner = [i64::from(chunk.x) + shift[0], i64::from(chunk.y) + shift[1]];
    Ok(Piece { corner, size: chunk.size, tiles, things })
}

fn assemble(pieces: Vec<Piece>, bounds: Bounds) -> Result<TileMap, ReadError> {
    let mut map = TileMap::new(bounds.size())?;
    for piece in pieces {
        for (row, y) in piece.tiles.chunks(piece.size.width).zip(piece.corner[1]..) {
            let filled = row.iter().zip(piece.corner[0]..).filter(|&(&tile, _)| tile != Tile::Open);
            for (&tile, x) in filled {
                map.set_tile(bounds.cell([x, y]).expect("the box holds all that is filled"), tile);
            }
        }
        for (index, meaning) in &piece.things {
            let tile = bounds.cell(piece.place(*index)).expect("the box holds each thing");
            map.add_thing(tile, meaning);
        }
    }
    Ok(map)
}
