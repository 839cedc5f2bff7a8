//! The parts of an `LDtk` project or level file that a map is made of. The rest, which is mostly
//! the tiles that rules have placed, is skipped unparsed.

use serde::Deserialize;
use serde_json::Value;

use crate::input::Problem;
use crate::level::{Point, Run, Shape};
use crate::support::text::quoted;

/// A pivot may lie outside its entity. This only keeps it finite.
const MAX_PIVOT: f32 = 1e4;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Project {
    pub defs: Definitions,
    /// Those of its one world, unless it has `worlds`.
    pub levels: Vec<Level>,
    pub world_layout: Option<Layout>,
    pub worlds: Vec<World>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Definitions {
    layers: Vec<LayerDefinition>,
    entities: Vec<EntityDefinition>,
    tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct TilesetDefinition {
    uid: i64,
    enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Early versions number the values by their order.
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct EntityDefinition {
    identifier: String,
    tags: Vec<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<Layout>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    LinearHorizontal,
    LinearVertical,
    /// Each level says where it is.
    #[serde(other)]
    Placed,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk level")]
pub(super) struct Level {
    pub identifier: String,
    pub world_x: i32,
    pub world_y: i32,
    pub world_depth: i32,
    px_wid: u32,
    px_hei: u32,
    pub external_rel_path: Option<String>,
    /// The top one first. They are missing where the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__cHei")]
    rows: u32,
    #[serde(rename = "__gridSize")]
    pub tile: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: i32,
    #[serde(rename = "intGridCsv")]
    values: Option<Vec<u32>>,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(rename = "gridTiles", default)]
    tiles: Vec<PlacedTile>,
    #[serde(rename = "entityInstances", default)]
    pub entities: Vec<Entity>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [i32; 2],
    #[serde(rename = "t", default)]
    id: u32,
    #[serde(rename = "f", default)]
    flips: u8,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    pub iid: Option<String>,
    #[serde(rename = "__tags")]
    tags: Option<Vec<String>>,
    /// The point of its box that `px` places, as shares of its sides.
    #[serde(rename = "__pivot", default)]
    pivot: [f32; 2],
    px: [i32; 2],
    #[serde(default)]
    width: u32,
    #[serde(default)]
    height: u32,
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Value(u32),
    /// By its id in the layer's tileset. Bit 0 of `flips` is across, and bit 1 is down.
    Tile {
        id: u32,
        flips: u8,
    },
}

impl Definitions {
    pub fn name_of_value(&self, layer: &str, value: u32) -> Option<&str> {
        let values = &self.layers.iter().find(|own| own.identifier == layer)?.int_grid_values;
        let (found, _) =
            values.iter().zip(1..).find(|(own, nth)| own.value.unwrap_or(*nth) == value)?;
        found.identifier.as_deref()
    }

    pub fn tags_of_tile(&self, layer: &Layer, id: u32) -> impl Iterator<Item = &str> {
        let tileset = self.tilesets.iter().find(|own| Some(own.uid) == layer.tileset);
        let tags = tileset.into_iter().flat_map(|own| &own.enum_tags);
        tags.filter(move |tag| tag.tile_ids.contains(&id)).map(|tag| tag.enum_value_id.as_str())
    }
}

impl Level {
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    /// In pixels.
    pub fn size(&self) -> Point {
        if self.px_wid > 0 && self.px_hei > 0 {
            return [self.px_wid, self.px_hei].map(f64::from);
        }
        let sizes = self
            .layers()
            .iter()
            .map(|layer| [layer.columns, layer.rows].map(|cells| f64::from(cells) * layer.side()));
        sizes.fold([0.0; 2], |[width, height], own| [width.max(own[0]), height.max(own[1])])
    }
}

impl Layer {
    /// The pixels along a cell.
    pub fn side(&self) -> f64 {
        self.tile.get().into()
    }

    pub fn is_offset(&self) -> bool {
        [self.offset_x, self.offset_y] != [0, 0]
    }

    fn placed(&self, [x, y]: Point) -> Point {
        [x + f64::from(self.offset_x), y + f64::from(self.offset_y)]
    }

    /// Its cells that are not empty.
    pub fn runs(&self) -> Result<Vec<Run<Content>>, Problem> {
        if self.kind != LayerKind::IntGrid {
            let run = |tile: &PlacedTile| Run {
                kind: Content::Tile { id: tile.id, flips: tile.flips },
                corner: self.placed(tile.px.map(f64::from)),
                cells: 1,
            };
            return Ok(self.tiles.iter().map(run).collect());
        }
        let blame = |cause: &str| Problem::new(format!("layer {} {cause}", quoted(&self.name)));
        let Self { columns, rows, .. } = self;
        let mut runs = Vec::new();
        let values = self
            .values
            .as_ref()
            .ok_or_else(|| blame("has no intGridCsv; save the project with LDtk 0.8 or later"))?;
        if values.len() as u64 != u64::from(*columns) * u64::from(*rows) {
            return Err(blame(&format!(
                "is {columns}x{rows}, but its intGridCsv has {} values",
                values.len()
            )));
        }
        for (y, row) in values.chunks((*columns as usize).max(1)).enumerate() {
            let mut x = 0;
            for same in row.chunk_by(u32::eq) {
                if same[0] != 0 {
                    let corner = self.placed([x, y].map(|cells| cells as f64 * self.side()));
                    runs.push(Run {
                        kind: Content::Value(same[0]),
                        corner,
                        cells: same.len() as u32,
                    });
                }
                x += same.len();
            }
        }
        Ok(runs)
    }

    /// In the level's pixels.
    pub fn shape_of(&self, entity: &Entity) -> Shape {
        let size = [entity.width, entity.height].map(f64::from);
        let corner = [0, 1].map(|axis| {
            f64::from(entity.px[axis])
                - f64::from(entity.pivot[axis].clamp(-MAX_PIVOT, MAX_PIVOT)) * size[axis]
        });
        Shape::rectangle(self.placed(corner), size)
    }

    /// The cell that a field of the type Point names, as [`Entity::properties`] spells it.
    pub fn cell_named(&self, point: &str) -> Option<Shape> {
        let (x, y) = point.split_once(',')?;
        let cell: [i32; 2] = [x.parse().ok()?, y.parse().ok()?];
        let corner = cell.map(|cells| f64::from(cells) * self.side());
        Some(Shape::rectangle(self.placed(corner), [self.side(); 2]))
    }
}

impl Entity {
    /// Before version 1 an entity does not repeat those of its definition.
    pub fn tags<'a>(&'a self, definitions: Option<&'a Definitions>) -> &'a [String] {
        let defined =
            || Some(&definitions?.entities.iter().find(|own| own.identifier == self.name)?.tags);
        self.tags.as_ref().or_else(defined).map_or(&[], Vec::as_slice)
    }

    /// A list gives each of its values, and a field that is not set gives none.
    pub fn properties(&self) -> Vec<(String, String)> {
        let spelled = |value: &Value| match value {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            _ if value["entityIid"].is_string() => value["entityIid"].as_str().map(Into::into),
            _ if value["cx"].is_number() => Some(format!("{},{}", value["cx"], value["cy"])),
            _ => Some(value.to_string()),
        };
        let each = self.fields.iter().flat_map(|Field { name, value }| {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            values.iter().filter_map(spelled).map(|value| (name.clone(), value))
        });
        each.collect()
    }
}
