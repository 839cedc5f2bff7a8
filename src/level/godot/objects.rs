//! The nodes that are things for the rules: bodies, areas, markers, and small scenes made of them.

use super::Stage;
use super::motion::Motion;
use super::placement::is_shape;
use super::shapes::{self, Outline};
use super::transform::Transform;
use crate::game::thing::{Change, Collision, Form, PHYSICS_LAYER, Thing};
use crate::input::{Position, ReadError};
use crate::level::{Label, Point, Shape};
use crate::support::limits::{MAX_SCENE_NODES, MAX_SCENE_VALUES};
use crate::support::text::quoted;
use crate::tiles::Tile;

/// A node with more bodies and areas below it is a collection of things, and not one.
const MOST_PARTS: usize = 4;
/// What a layer of tiles counts as, so that no node above it is taken for a thing.
const A_LEVEL: usize = MAX_SCENE_NODES + 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Static,
    Animatable,
    Rigid,
    Character,
    Area,
    Marker,
    /// It has no shapes of its own, but stands for the few bodies and areas below it.
    Whole,
    /// The same for many, each of which is a thing of its own.
    Collection,
}

pub(super) struct Object {
    pub node: usize,
    pub kind: Kind,
    pub thing: Thing,
    pub label: Label,
    pub origin: Point,
    /// A marker has its point.
    pub solids: Vec<Solid>,
    /// The bits of its collision layers, and of those that it collides with.
    pub layers: u32,
    pub mask: u32,
    pub motion: Option<Motion>,
    /// Those of a whole.
    pub parts: Vec<Self>,
}

/// One shape of an object.
#[derive(Clone)]
pub(super) struct Solid {
    pub outline: Outline,
    /// What it is to the player.
    pub tile: Tile,
    pub is_disabled: bool,
    /// It is one-way, but not from above.
    is_askew: bool,
}

impl Kind {
    /// A door is often an area that holds the body which bars the way.
    fn has_as_a_part(self, other: Self) -> bool {
        match self {
            Self::Whole | Self::Collection => {
                !matches!(other, Self::Whole | Self::Collection | Self::Marker)
            }
            Self::Area => matches!(other, Self::Static | Self::Animatable),
            _ => false,
        }
    }

    fn of(kind: &str) -> Option<Self> {
        Some(match kind {
            "StaticBody2D" => Self::Static,
            "AnimatableBody2D" => Self::Animatable,
            "RigidBody2D" => Self::Rigid,
            "CharacterBody2D" => Self::Character,
            "Area2D" => Self::Area,
            _ => return None,
        })
    }
}

/// A one-way shape stops what goes along its own down. It is a platform if that is nearly down.
pub(super) fn is_upright(place: Transform, direction: Point) -> bool {
    let [across, down] = place.step(direction);
    down > across.abs()
}

impl Stage<'_> {
    /// In the order of the tree.
    pub(super) fn objects(&self, is_for_a_draft: bool) -> Result<Vec<Object>, ReadError> {
        let nodes = &self.tree.nodes;
        let mut solids = self.solids()?;
        let weights = self.weights(&solids);
        let mut objects: Vec<Object> = Vec::new();
        // For each node, the object that it is, or lies in.
        let mut owners: Vec<Option<usize>> = vec![None; nodes.len()];
        for (number, node) in nodes.iter().enumerate() {
            let owner = node.parent.and_then(|parent| owners[parent]);
            owners[number] = owner;
            let kind = match Kind::of(node.kind()) {
                _ if self.placements[number].is_apart => continue,
                Some(_) if solids[number].is_empty() => continue,
                Some(kind) => kind,
                None if weights[number] == 0
                    && owner.is_none_or(|own| objects[own].kind == Kind::Collection)
                    && self.is_marker(number) =>
                {
                    Kind::Marker
                }
                None if (1..=MOST_PARTS).contains(&weights[number]) && self.has_a_class(number) => {
                    Kind::Whole
                }
                None if (1..A_LEVEL).contains(&weights[number]) && self.has_a_class(number) => {
                    Kind::Collection
                }
                None => continue,
            };
            let object =
                self.object(number, kind, std::mem::take(&mut solids[number]), is_for_a_draft)?;
            let whole = owner.filter(|&own| objects[own].kind.has_as_a_part(kind));
            if let Some(whole) = whole {
                objects[whole].parts.push(object);
            } else {
                owners[number] = Some(objects.len());
                objects.push(object);
            }
        }
        objects.retain(|own| !own.solids.is_empty() || !own.parts.is_empty());
        Ok(objects)
    }

    /// For each node, the shapes among its children.
    fn solids(&self) -> Result<Vec<Vec<Solid>>, ReadError> {
        let mut all = vec![Vec::new(); self.tree.nodes.len()];
        let mut corners = 0;
        for (node, placement) in self.tree.nodes.iter().zip(&self.placements) {
            let own = &node.properties;
            let body =
                node.parent.filter(|&parent| Kind::of(self.tree.nodes[parent].kind()).is_some());
            let Some(body) = body.filter(|_| is_shape(node.kind()) && !placement.is_apart) else {
                continue;
            };
            let is_one_way = own.is_on("one_way_collision", false);
            let direction = own.pair("one_way_collision_direction", [0.0, 1.0])?;
            let is_askew = is_one_way && !is_upright(placement.transform, direction);
            let is_disabled = own.is_on("disabled", false);
            let tile = match is_one_way && !is_askew {
                _ if is_disabled => Tile::Open,
                true => Tile::OneWay,
                false => Tile::Solid,
            };
            for outline in shapes::of(own, placement.transform, self.project)? {
                corners +=
                    if let Outline::Bounded(shape) = &outline { shape.points().len() } else { 1 };
                all[body].push(Solid { outline, tile, is_disabled, is_askew });
            }
            if corners > MAX_SCENE_VALUES {
                let message = format!(
                    "the scene's shapes have over {MAX_SCENE_VALUES} corners, which is the limit"
                );
                return Err(ReadError::Refused(own.latest().blame(message)));
            }
        }
        Ok(all)
    }

    /// How many bodies and areas each node has in and below it.
    fn weights(&self, solids: &[Vec<Solid>]) -> Vec<usize> {
        let mut weights = vec![0; solids.len()];
        for (number, node) in self.tree.nodes.iter().enumerate().rev() {
            let is_layer = node.kind().starts_with("TileMap") && !self.placements[number].is_apart;
            weights[number] +=
                if is_layer { A_LEVEL } else { usize::from(!solids[number].is_empty()) };
            if let Some(parent) = node.parent {
                weights[parent] += weights[number];
            }
        }
        weights
    }

    /// A `Node2D` that was never moved is a folder.
    pub(super) fn is_marker(&self, number: usize) -> bool {
        let node = &self.tree.nodes[number];
        let is_placed = node.properties.get("position").is_some() || node.painting.is_some();
        let is_bare = self.has_a_class(number) || !self.tree.has_children(number);
        number > 0 && (node.kind() == "Marker2D" || node.kind() == "Node2D" && is_placed && is_bare)
    }

    /// Besides its type. The root is the level itself.
    fn has_a_class(&self, number: usize) -> bool {
        let node = &self.tree.nodes[number];
        let has_group = node.properties.entries().any(|entry| entry.field("groups").is_some());
        number > 0
            && (has_group
                || node.scenes().next().is_some()
                || node.properties.get("script").is_some())
    }

    fn object(
        &self,
        number: usize,
        kind: Kind,
        mut solids: Vec<Solid>,
        is_for_a_draft: bool,
    ) -> Result<Object, ReadError> {
        let node = &self.tree.nodes[number];
        let own = &node.properties;
        let placement = self.placements[number];
        let mut thing = self.thing(number, is_for_a_draft);
        let is_removed = placement.is_disabled && own.number("disable_mode", 0.0)? == 0.0;
        let has_layers =
            !matches!(kind, Kind::Marker | Kind::Whole | Kind::Collection) && !is_removed;
        let layers = if has_layers { own.number("collision_layer", 1.0)? as u32 } else { 0 };
        thing
            .properties
            .extend(self.project.layers_in(layers).map(|name| (PHYSICS_LAYER.into(), name)));
        if kind == Kind::Marker {
            thing.form = Form::Point;
            let outline = Outline::Bounded(Shape::Point(placement.transform.origin));
            solids.push(Solid { outline, tile: Tile::Open, is_disabled: false, is_askew: false });
        }
        let is_frozen = kind == Kind::Rigid && own.is_on("freeze", false);
        Ok(Object {
            node: number,
            kind: if is_frozen { Kind::Static } else { kind },
            thing,
            label: Label {
                name: format!("the node {}", quoted(node.name())),
                position: Some(Position::new(node.line, 1)),
            },
            origin: placement.transform.origin,
            solids,
            layers,
            mask: own.number("collision_mask", 1.0)? as u32,
            motion: self.motions[number].clone(),
            parts: Vec::new(),
        })
    }

    /// Says what an object is to a player who collides with some layers.
    pub(super) fn settle(&self, object: &mut Object, mask: u32) {
        self.settle_in(object, mask, false);
    }

    fn settle_in(&self, object: &mut Object, mask: u32, is_in_a_script: bool) {
        let is_scripted = |node: usize| self.tree.nodes[node].properties.get("script").is_some();
        let is_own = is_scripted(object.node) && object.kind != Kind::Collection;
        for part in &mut object.parts {
            self.settle_in(part, mask, is_own);
        }
        // An animatable body is made to be moved, so any script above it may do that.
        let is_steered = object.kind == Kind::Animatable
            && self.tree.line_of_descent(object.node).any(is_scripted);
        let has_script = is_own || is_in_a_script || is_steered;
        let is_body = matches!(object.kind, Kind::Static | Kind::Animatable | Kind::Rigid);
        let is_in_the_way = is_body && object.layers & mask != 0;
        let tile = object.solids.iter().map(|own| own.tile).max().unwrap_or_default();
        let change = match &object.motion {
            _ if object.kind == Kind::Rigid => Some(Change::Physics),
            Some(places) if !places.is_empty() => Some(Change::Track),
            Some(_) => Some(Change::Animation),
            None if has_script => Some(Change::Script),
            None => object.solids.iter().any(|own| own.is_askew).then_some(Change::Direction),
        };
        object.thing.collision = match change {
            // Creatures are not modelled, but a platform may be made like one.
            _ if object.kind == Kind::Character => Collision::Unstated,
            _ if !is_in_the_way => Collision::Fixed(Tile::Open),
            Some(change) => Collision::Changing(change),
            None => Collision::Fixed(tile),
        };
        if !is_in_the_way || object.kind == Kind::Rigid {
            object.solids.iter_mut().for_each(|own| own.tile = Tile::Open);
        }
    }
}
