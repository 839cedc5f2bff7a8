//! Finds the layers of tiles in a tree, and adds to it the scenes that they paint.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::cells::{self, Cell};
use super::file::GODOT_3;
use super::properties::{Properties, Property};
use super::tile_set::{TileSet, holds_scenes};
use super::transform::Transform;
use super::tree::{Painting, Scenes, Tree, includes_itself, too_deep};
use crate::input::{Problem, ReadError};
use crate::support::limits::MAX_NESTING;

/// Nodes that are drawn apart from the level, with all below them.
const NO_PART: [&str; 5] =
    ["CanvasLayer", "ParallaxBackground", "ParallaxLayer", "Parallax2D", "Window"];

pub(super) struct TileLayer {
    pub node: usize,
    /// The path of its node, and then any name that it has in a `TileMap`.
    pub name: Rc<str>,
    pub set: Rc<TileSet>,
    /// In reading order, without those that paint scenes.
    pub cells: Vec<Cell>,
    pub collides: bool,
}

pub(super) fn is_no_part(kind: &str) -> bool {
    NO_PART.contains(&kind)
}

pub(super) fn find(tree: &mut Tree, scenes: &mut Scenes<'_>) -> Result<Vec<TileLayer>, ReadError> {
    let mut layers = Vec::new();
    // How deep each node lies, unless it is no part of the level.
    let mut depths: Vec<Option<usize>> = Vec::new();
    while let Some(own) = tree.nodes.get(depths.len()) {
        let node = depths.len();
        let depth = own.parent.map_or(Some(0), |parent| Some(depths[parent]? + 1));
        depths.push(if is_no_part(own.kind()) { None } else { depth });
        if depth.is_some_and(|depth| depth > MAX_NESTING) {
            return Err(too_deep(own.properties.latest()));
        } else if depth.is_some() && matches!(own.kind(), "TileMap" | "TileMapLayer") {
            for mut layer in layers_of(tree, node, scenes)? {
                paint_scenes(&mut layer, tree, scenes)?;
                layers.push(layer);
            }
        }
    }
    Ok(layers)
}

fn layers_of(tree: &Tree, node: usize, scenes: &Scenes<'_>) -> Result<Vec<TileLayer>, ReadError> {
    let own = &tree.nodes[node].properties;
    let path = if node == 0 { tree.nodes[0].name().into() } else { tree.path_of(node) };
    let is_map = own.kind() == "TileMap";
    if is_map && (own.get("tile_data").is_some() || own.number("format", 2.0)? < 2.0) {
        let message = format!("the TileMap cannot be read: {GODOT_3}");
        return Err(ReadError::Refused(own.latest().blame(message)));
    }
    let mut found = Vec::new();
    if is_map {
        for (key, data) in own.below("layer_") {
            let Some(number) = key.strip_suffix("/tile_data") else { continue };
            let name = own.text(&format!("layer_{number}/name"));
            let name = name.map_or(path.clone(), |name| format!("{path}/{name}"));
            let is_enabled = own.is_on(&format!("layer_{number}/enabled"), true);
            found.push((name, if is_enabled { cells::of_map(data)? } else { Vec::new() }));
        }
    } else {
        let data = own.get("tile_map_data").filter(|_| own.is_on("enabled", true));
        found.push((path, data.map_or(Ok(Vec::new()), cells::of_layer)?));
    }
    let Some(reference) = own.get("tile_set") else {
        let is_empty = found.iter().all(|(_, cells)| cells.is_empty());
        return if is_empty { Ok(Vec::new()) } else { Err(lacks_tile_set(own).into()) };
    };
    let set = Rc::new(TileSet::read(reference, scenes.project)?);
    let collides = own.is_on("collision_enabled", true) && set.has_physics;
    let layer = |(name, cells): (String, _)| TileLayer {
        node,
        name: name.into(),
        set: Rc::clone(&set),
        cells,
        collides,
    };
    Ok(found.into_iter().map(layer).collect())
}

fn lacks_tile_set(layer: &Properties) -> Problem {
    layer.latest().blame("the layer has cells, but no tile set to say what they are")
}

fn paint_scenes(
    layer: &mut TileLayer,
    tree: &mut Tree,
    scenes: &mut Scenes<'_>,
) -> Result<(), ReadError> {
    let used: BTreeSet<_> = layer
        .cells
        .chunk_by(|a, b| a.tile.source == b.tile.source)
        .map(|same| same[0].tile.source)
        .collect();
    let mut sources = BTreeMap::new();
    for number in used {
        let source = layer.set.source(number, scenes.project)?.filter(holds_scenes);
        sources.extend(source.map(|own| (number, own)));
    }
    let mut painted = BTreeMap::<_, Vec<_>>::new();
    for cell in layer.cells.extract_if(.., |cell| sources.contains_key(&cell.tile.source)) {
        painted.entry((cell.tile.source, cell.tile.alternative())).or_default().push(cell);
    }
    for ((source, alternative), cells) in painted {
        let key = format!("scenes/{alternative}/scene");
        if let Some(reference) = sources[&source].get(&key) {
            paint(reference, &cells, layer, tree, scenes)?;
        }
    }
    Ok(())
}

fn paint(
    reference: Property<'_>,
    cells: &[Cell],
    layer: &TileLayer,
    tree: &mut Tree,
    scenes: &mut Scenes<'_>,
) -> Result<(), ReadError> {
    let scene = scenes.project.scene(reference)?;
    let is_it = |node: usize| {
        tree.nodes[node].painting.as_ref().is_some_and(|own| Arc::ptr_eq(&own.scene, &scene))
    };
    if tree.line_of_descent(layer.node).any(is_it) {
        return Err(includes_itself(&scene, reference.entry));
    }
    let copy = scenes.tree_of(&scene, reference.entry)?;
    scenes.make_room(tree, &copy, cells.len(), tree.nodes[layer.node].properties.latest())?;
    let [width, height] = layer.set.size;
    for &Cell { x, y, tile } in cells {
        let origin = [(f64::from(x) + 0.5) * width, (f64::from(y) + 0.5) * height];
        let cell = Transform { origin, ..tile.flips() };
        let root = tree.graft(&copy, Some(layer.node), tree.nodes[layer.node].line);
        let painting = Painting { scene: Arc::clone(&scene), layer: Rc::clone(&layer.name), cell };
        tree.nodes[root].painting = Some(Rc::new(painting));
    }
    Ok(())
}
