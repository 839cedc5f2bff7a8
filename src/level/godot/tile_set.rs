//! What a tile set says of each tile.

use super::cells::TileId;
use super::project::Project;
use super::properties::{Properties, Property};
use crate::game::thing::{Thing, atlas_id};
use crate::input::{Problem, ReadError};
use crate::level::{Point, Shape};
use crate::support::text::stem_of;

const DEFAULT_SIZE: Point = [16.0; 2];

pub(super) struct TileSet {
    properties: Properties,
    pub size: Point,
    /// Without a physics layer, it cannot say that a tile does not collide.
    pub has_physics: bool,
}

/// A polygon by which a tile collides, around the middle of its cell.
pub(super) struct TilePolygon {
    pub shape: Shape,
    /// The bits of its collision layers.
    pub layers: u32,
    pub is_one_way: bool,
}

impl TileSet {
    pub fn read(reference: Property<'_>, project: &Project<'_>) -> Result<Self, ReadError> {
        let properties = project.resource(reference, "tile set")?;
        if properties.kind() != "TileSet" {
            return Err(reference.must_be("a tile set").into());
        }
        let shape = match properties.number("tile_shape", 0.0)? as i64 {
            0 => None,
            1 => Some("isometric"),
            2 => Some("of half-offset squares"),
            _ => Some("hexagonal"),
        };
        if let Some(shape) = shape {
            let message = format!("the tile set is {shape}; only square tiles can be read");
            return Err(ReadError::Refused(properties.latest().blame(message)));
        }
        let size = properties.pair("tile_size", DEFAULT_SIZE)?;
        if size.iter().any(|&side| side < 1.0) {
            return Err(properties.latest().blame("'tile_size' must be at least 1 by 1").into());
        }
        let has_physics = !properties.below("physics_layer_").is_empty();
        Ok(Self { properties, size, has_physics })
    }

    /// The atlas or the collection of scenes of a number, if the set still has it.
    pub fn source(
        &self,
        number: u16,
        project: &Project<'_>,
    ) -> Result<Option<Properties>, Problem> {
        let reference = self.properties.get(&format!("sources/{number}"));
        reference.map(|own| project.resource(own, "source of tiles")).transpose()
    }

    /// Adds what rules can ask of a tile of an atlas. `None` if the atlas no longer has it.
    pub fn describe(
        &self,
        source: &Properties,
        tile: TileId,
        thing: &mut Thing,
    ) -> Result<Option<Vec<TilePolygon>>, Problem> {
        let [x, y] = tile.atlas;
        let key = format!("{x}:{y}/{}", tile.alternative());
        let own = source.below(&format!("{key}/"));
        if own.is_empty() && source.get(&key).is_none() {
            return Ok(None);
        }
        let texture = source.get("texture").and_then(Property::path).map(stem_of);
        thing.tilesets =
            source.text("resource_name").into_iter().chain(texture).map(Into::into).collect();
        thing.id = Some(atlas_id(x, y));
        let spelled = |key: &str| own.get(key)?.spelled();
        if let Some((set, terrain)) = spelled("terrain_set").zip(spelled("terrain")) {
            let name = self.properties.text(&format!("terrain_set_{set}/terrain_{terrain}/name"));
            thing.classes.extend(name.map(Into::into));
        }
        let mut polygons = Vec::new();
        for (&key, &property) in &own {
            if let Some(number) = key.strip_prefix("custom_data_") {
                let name = self.properties.text(&format!("custom_data_layer_{number}/name"));
                thing.properties.extend(name.map(Into::into).zip(property.spelled()));
            } else if let [layer, polygon, "points"] = key.split('/').collect::<Vec<_>>()[..] {
                let layers =
                    self.properties.number(&format!("{layer}/collision_layer"), 1.0)? as u32;
                let is_one_way =
                    spelled(&format!("{layer}/{polygon}/one_way")).is_some_and(|own| own == "true");
                let shape = Shape::polygon(property.points()?).map(|own| tile.flips().shape(&own));
                polygons.extend(shape.map(|shape| TilePolygon { shape, layers, is_one_way }));
            }
        }
        Ok(Some(polygons))
    }
}

pub(super) fn holds_scenes(source: &Properties) -> bool {
    source.kind() == "TileSetScenesCollectionSource"
}
