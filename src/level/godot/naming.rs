//! What rules can ask of a node: its name, its classes and its properties.

use std::collections::BTreeSet;

use tscn::Value;

use super::Stage;
use super::properties::Property;
use crate::game::thing::{Collision, SIGNAL, Sort, Thing};
use crate::support::text::stem_of;
use crate::tiles::Tile;

/// Godot's own properties. Rules may ask for them, but they would only clutter a draft.
const OF_THE_ENGINE: [&str; 22] = [
    "collision_",
    "rotation",
    "skew",
    "z_",
    "y_sort",
    "visible",
    "show_behind",
    "top_level",
    "light_mask",
    "visibility_",
    "texture_",
    "use_parent",
    "process_",
    "physics_",
    "monitor",
    "input_pickable",
    "disable_mode",
    "floor_",
    "platform_",
    "sync_to",
    "gizmo_",
    "unique_name",
];

impl Stage<'_> {
    /// As something that stops nothing.
    pub(super) fn thing(&self, number: usize, is_for_a_draft: bool) -> Thing {
        let node = &self.tree.nodes[number];
        let own = &node.properties;
        let script = own.get("script").and_then(Property::path).map(stem_of);
        let groups =
            own.entries().filter_map(|entry| entry.field("groups")).flat_map(Property::items);
        let classes = node.scenes().chain(script).chain(groups.filter_map(Property::text));
        let mut seen = BTreeSet::new();
        let classes = classes.chain([node.kind()]).filter(|&class| seen.insert(class));
        let mut properties = Vec::new();
        for (key, property) in own.below("") {
            let is_clutter = is_for_a_draft && OF_THE_ENGINE.iter().any(|own| key.starts_with(own));
            let name = key.strip_prefix("metadata/").unwrap_or(key);
            if !is_clutter && !name.starts_with('_') {
                properties.extend(self.values(number, property).map(|value| (name.into(), value)));
            }
        }
        let methods = node.signals.iter().filter_map(|entry| entry.block().text("method"));
        // The editor's own name for a method says only what the signal is.
        let methods = methods.filter(|name| !is_for_a_draft || !name.ends_with("_entered"));
        properties.extend(methods.map(|name| (SIGNAL.into(), name.into())));
        Thing {
            layer: self.layer_of(number),
            sort: Sort::Object,
            name: Some(node.name().into()),
            classes: classes.map(Into::into).collect(),
            properties,
            collision: Collision::Fixed(Tile::Open),
            ..Thing::default()
        }
    }

    /// The path of its parent, or the layer that paints it.
    fn layer_of(&self, number: usize) -> String {
        let node = &self.tree.nodes[number];
        match &node.painting {
            Some(painting) => painting.layer.to_string(),
            None => self.tree.path_of(node.parent.unwrap_or(0)),
        }
    }

    /// What a `NodePath` in a property becomes, so that it names one node of the level.
    pub(super) fn address(&self, number: usize) -> String {
        format!("./{}", self.tree.path_of(number))
    }

    /// One for each item of an array. A scene is its path.
    fn values(&self, node: usize, property: Property<'_>) -> impl Iterator<Item = String> {
        let is_array = matches!(property.value, Value::Array(_) | Value::TypedArray { .. });
        let items: Vec<_> = if is_array { property.items().collect() } else { vec![property] };
        items.into_iter().filter_map(move |item| {
            let scene = item.target().filter(|own| own.block().text("type") == Some("PackedScene"));
            if let Some(scene) = scene {
                Some(self.project.current_path(&scene, "path"))
            } else if let Some(target) =
                item.node_path().and_then(|path| self.tree.find(node, path))
            {
                item.text().filter(|path| !path.is_empty()).map(|_| self.address(target))
            } else {
                item.spelled().map(|text| self.project.resolved(&text))
            }
        })
    }
}
