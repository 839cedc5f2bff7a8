//! The nodes that an animation or a path moves or switches off, and where they go.

use std::collections::HashMap;
use std::rc::Rc;

use super::placement::{Placement, is_shape};
use super::project::Project;
use super::properties::{Properties, Property};
use super::tree::Tree;
use crate::level::Point;

/// Animated properties that change what collides.
const TELLING: [&str; 10] = [
    "position",
    "global_position",
    "rotation",
    "rotation_degrees",
    "scale",
    "skew",
    "disabled",
    "enabled",
    "collision_enabled",
    "collision_layer",
];
/// The `update` of a track that jumps from key to key.
const DISCRETE: f64 = 1.0;
/// Straight pieces for each curve of a path.
const CURVE_STEPS: u32 = 8;

/// The places that a node goes to of its own accord, from where it is. None if they are not known.
pub(super) type Motion = Rc<[Point]>;

struct Track {
    animation: String,
    node: String,
    /// If it glides through them for ever. A track may set just one axis.
    places: Vec<[Option<f64>; 2]>,
}

/// For each node.
pub(super) fn of(
    tree: &Tree,
    placements: &[Placement],
    project: &Project<'_>,
) -> Vec<Option<Motion>> {
    let mut motions: Vec<Option<Motion>> = vec![None; tree.nodes.len()];
    let from_here = |node: usize, places: &[Point]| {
        let Placement { frame, transform, .. } = placements[node];
        let away = |&place| [0, 1].map(|axis| frame.point(place)[axis] - transform.origin[axis]);
        places.iter().map(away).collect::<Motion>()
    };
    let mut libraries = HashMap::new();
    for (number, node) in tree.nodes.iter().enumerate() {
        let own = &node.properties;
        if node.kind() == "PathFollow2D" {
            let curve =
                node.parent.and_then(|path| curve_of(&tree.nodes[path].properties, project));
            motions[number] = Some(from_here(number, &curve.unwrap_or_default()));
        } else if node.kind() == "AnimationPlayer" {
            let root = tree.find(number, own.text("root_node").unwrap_or(".."));
            for reference in libraries_of(own) {
                let tracks = libraries
                    .entry(reference.target().map(|entry| entry.identity()))
                    .or_insert_with(|| tracks_of(reference, project));
                let Some(tracks) = tracks else {
                    // What cannot be read may move the body that it belongs to.
                    let body = root.filter(|&own| tree.nodes[own].kind().ends_with("Body2D"));
                    if let Some(body) = body {
                        motions[body] = Some(Motion::default());
                    }
                    continue;
                };
                for track in tracks {
                    let Some(target) = root.and_then(|root| tree.find(root, &track.node)) else {
                        continue;
                    };
                    let here = tree.nodes[target]
                        .properties
                        .pair("position", [0.0; 2])
                        .unwrap_or_default();
                    let places =
                        track.places.iter().filter(|_| autoplay_of(own) == Some(&track.animation));
                    let places: Vec<_> = places
                        .map(|own| [0, 1].map(|axis| own[axis].unwrap_or(here[axis])))
                        .collect();
                    if motions[target].is_none() || !places.is_empty() {
                        motions[target] = Some(from_here(target, &places));
                    }
                }
            }
        }
    }
    hand_on(tree, &mut motions);
    motions
}

/// What moves takes along all below it, and what it steers from afar. A shape changes its body.
fn hand_on(tree: &Tree, motions: &mut [Option<Motion>]) {
    for (number, node) in tree.nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        let motion = motions[number].take().or_else(|| motions[parent].clone());
        if is_shape(node.kind()) {
            motions[parent] = motions[parent].take().or_else(|| motion.clone());
        } else if node.kind() == "RemoteTransform2D"
            && let Some(target) =
                node.properties.text("remote_path").and_then(|path| tree.find(number, path))
        {
            motions[target] = motion.clone().or(motions[target].take());
        }
        motions[number] = motion;
    }
}

/// They are one dictionary up to Godot 4.5, and a property each since.
fn libraries_of(player: &Properties) -> impl Iterator<Item = Property<'_>> {
    let members = player.get("libraries").into_iter().flat_map(Property::members);
    members.map(|(_, library)| library).chain(player.below("libraries/").into_values())
}

/// The name of the animation that plays by itself, without that of its library.
fn autoplay_of(player: &Properties) -> Option<&str> {
    let runs = player.is_on("active", true) && player.is_on("speed_scale", true);
    if runs { player.text("autoplay")?.rsplit('/').next() } else { None }
}

/// `None` if it cannot be read.
fn tracks_of(library: Property<'_>, project: &Project<'_>) -> Option<Vec<Track>> {
    let library = project.resource(library, "library").ok()?;
    let mut tracks = Vec::new();
    for (name, reference) in library.get("_data").into_iter().flat_map(Property::members) {
        let animation = project.resource(reference, "animation").ok()?;
        for (key, path) in animation.below("tracks/") {
            let Some(number) = key.strip_suffix("/path") else { continue };
            let Some((node, property)) = path.text().and_then(|path| path.split_once(':')) else {
                continue;
            };
            let is_telling = TELLING.contains(&property.split(':').next().unwrap_or_default());
            if name != "RESET"
                && is_telling
                && animation.is_on(&format!("tracks/{number}/enabled"), true)
            {
                let places = places_of(&animation, number, property).unwrap_or_default();
                tracks.push(Track { animation: name.into(), node: node.into(), places });
            }
        }
    }
    Some(tracks)
}

/// `None` unless a track loops, and glides from key to key.
fn places_of(animation: &Properties, track: &str, property: &str) -> Option<Vec<[Option<f64>; 2]>> {
    let keys = animation.get(&format!("tracks/{track}/keys"))?;
    let is_stepped = keys.member("update").and_then(|own| own.value.as_num()) == Some(DISCRETE);
    let glides = animation.is_on(&format!("tracks/{track}/interp"), true) && !is_stepped;
    if !glides || !animation.is_on("loop_mode", false) {
        return None;
    }
    let length = animation.number("length", 1.0).ok()?;
    let times = keys.member("times")?.items().map(|own| own.value.as_num());
    let values =
        times.zip(keys.member("values")?.items()).filter(|(time, _)| *time <= Some(length));
    let place = |(_, value): (_, Property<'_>)| match property {
        "position" => Some(value.pair().ok()?.map(Some)),
        "position:x" => Some([Some(value.number().ok()?), None]),
        "position:y" => Some([None, Some(value.number().ok()?)]),
        _ => None,
    };
    values.map(place).collect()
}

/// Each point of a `Curve2D` comes after its two handles.
fn curve_of(path: &Properties, project: &Project<'_>) -> Option<Vec<Point>> {
    let curve = project.resource(path.get("curve")?, "curve").ok()?;
    let points = curve.get("_data")?.member("points")?.points().ok()?;
    let knots: &[[Point; 3]] = points.as_chunks().0;
    let mut places = vec![knots.first()?[2]];
    for (&[_, out, from], &[into, _, to]) in knots.iter().zip(&knots[1..]) {
        let is_straight = out.iter().chain(&into).all(|&length| length == 0.0);
        let steps = if is_straight { 1 } else { CURVE_STEPS };
        places.extend((1..=steps).map(|step| {
            let gone = f64::from(step) / f64::from(steps);
            let left = 1.0 - gone;
            [0, 1].map(|axis| {
                let start = left * from[axis] + 3.0 * gone * (from[axis] + out[axis]);
                let end = gone * to[axis] + 3.0 * left * (to[axis] + into[axis]);
                left * left * start + gone * gone * end
            })
        }));
    }
    Some(places)
}
