//! Hands the cells of a layer to the game's rules.

use super::Stage;
use super::cells::{Cell, TileId};
use super::layers::TileLayer;
use super::objects::is_upright;
use super::tile_set::TilePolygon;
use super::transform::Transform;
use crate::game::thing::{Change, Collision, PHYSICS_LAYER, Thing};
use crate::input::{Position, Problem, ReadError};
use crate::level::{Collider, Figure, Judge, Point, Run, Shape, Sheet, Sighting};
use crate::support::text::{counted, quoted};
use crate::tiles::Tile;

/// What the player collides with.
pub(super) struct Mask {
    /// The bits of collision layers. All of them if there is no player to say.
    pub bits: u32,
    /// Those that all the terrain so far is on.
    pub shared: u32,
}

impl Mask {
    pub fn meet(&mut self, layers: u32) {
        self.shared &= layers;
    }
}

impl Stage<'_> {
    /// The pixels of a layer's cell, as it is scaled.
    pub(super) fn cell_of(&self, layer: &TileLayer) -> Point {
        let axes = self.placements[layer.node].transform.axes;
        [0, 1].map(|axis| libm::hypot(axes[axis][0], axes[axis][1]) * layer.set.size[axis])
    }

    /// `tile` is the pixels of a tile of the map.
    pub(super) fn sheet(
        &self,
        layer: &TileLayer,
        tile: Point,
        mask: &mut Mask,
        judge: &mut Judge<'_>,
    ) -> Result<Sheet, ReadError> {
        let transform = self.placements[layer.node].transform;
        let size = layer.set.size;
        let position = Some(Position::new(self.tree.nodes[layer.node].line, 1));
        let from_middle =
            transform.without_shift().around(Transform::shift(size.map(|side| side / 2.0)));
        let mut unknown = 0;
        let sheet = Sheet::new(&layer.name, position, self.cell_of(layer), false);
        let sheet = sheet.filled(runs_of(layer, transform), |Run { kind, corner, cells }| {
            let mut thing = Thing { layer: layer.name.to_string(), ..Thing::default() };
            let source = layer.set.source(kind.source, self.project)?;
            let polygons = source.map(|source| layer.set.describe(&source, kind, &mut thing));
            let Some(polygons) = polygons.transpose()?.flatten() else {
                unknown += cells as usize;
                return Ok(Vec::new());
            };
            let layers = polygons.iter().fold(0, |all, own| all | own.layers);
            thing
                .properties
                .extend(self.project.layers_in(layers).map(|name| (PHYSICS_LAYER.into(), name)));
            let colliders = self.colliders(layer, polygons, from_middle, mask.bits, &mut thing);
            let place = [0, 1].map(|axis| corner[axis] / tile[axis]);
            let sighting =
                Sighting { count: cells as usize, place, position, ..Sighting::default() };
            let place = &|part: Shape| {
                Ok(from_middle
                    .around(kind.flips())
                    .shape(&part.moved(size.map(|side| -side / 2.0))))
            };
            let outline = Ok(transform.without_shift().shape(&Shape::rectangle([0.0; 2], size)));
            if judge.leaves_terrain_to_engine(&thing) {
                mask.meet(layers);
            }
            Ok(judge.pieces(
                &thing,
                &sighting,
                Figure { outline, colliders: Ok(colliders), place },
            )?)
        })?;
        if unknown > 0 {
            let count = counted(unknown, "cell");
            let message = format!(
                "left out, as in Godot: {count} of layer {} that its tile set lacks",
                quoted(&layer.name)
            );
            judge.notices.remark(Problem::at(position, message));
        }
        Ok(sheet)
    }

    /// It also tells the thing what the engine makes of it.
    fn colliders(
        &self,
        layer: &TileLayer,
        polygons: Vec<TilePolygon>,
        place: Transform,
        mask: u32,
        thing: &mut Thing,
    ) -> Vec<Collider> {
        let is_askew = !is_upright(place, [0.0, 1.0]) && polygons.iter().any(|own| own.is_one_way);
        let collider = |TilePolygon { shape, layers, is_one_way }| {
            let tile = match is_one_way && !is_askew {
                _ if !layer.collides || layers & mask == 0 => Tile::Open,
                true => Tile::OneWay,
                false => Tile::Solid,
            };
            Collider { shape: place.shape(&shape), class: None, native: Some(tile) }
        };
        let colliders: Vec<_> = polygons.into_iter().map(collider).collect();
        thing.collision =
            match colliders.iter().filter_map(|own| own.native).max().unwrap_or_default() {
                _ if !layer.collides => Collision::Off,
                Tile::Open => Collision::Fixed(Tile::Open),
                _ if self.motions[layer.node].is_some() => Collision::Changing(Change::Animation),
                _ if is_askew => Collision::Changing(Change::Direction),
                tile => Collision::Fixed(tile),
            };
        colliders
    }
}

/// Cells make a run only if the layer's rows go to the right.
fn runs_of(layer: &TileLayer, transform: Transform) -> impl Iterator<Item = Run<TileId>> {
    let [[rightward, downward], _] = transform.axes;
    let has_rows = rightward > 0.0 && downward == 0.0;
    let goes_on =
        move |a: &Cell, b: &Cell| has_rows && a.tile == b.tile && a.y == b.y && a.x + 1 == b.x;
    let [width, height] = layer.set.size;
    layer.cells.chunk_by(goes_on).map(move |same| {
        let Cell { x, y, tile } = same[0];
        let corner = transform.point([f64::from(x) * width, f64::from(y) * height]);
        Run { kind: tile, corner, cells: same.len() as u32 }
    })
}
