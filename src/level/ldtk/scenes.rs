//! Which levels of a project make each map, and where they lie in it.

use std::collections::HashMap;
use std::path::Path;

use super::file::{Layer, Layout, Level, Project, World};
use crate::input::{Notices, Problem, ReadError, ReadOptions, json};
use crate::level::{Point, Reference};
use crate::support::text::{counted, listed, quoted};
use crate::support::union_find::UnionFind;

/// The levels of one map.
pub(super) struct Scene {
    pub title: Option<String>,
    /// Each with its top left corner in pixels.
    pub levels: Vec<(Level, Point)>,
    /// What lies between the levels is solid.
    pub is_joined: bool,
}

/// The maps of a project, or those that the options pick.
pub(super) fn of(
    project: Project,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<Scene>, ReadError> {
    let mut worlds = project.worlds;
    worlds.push(World {
        identifier: String::new(),
        levels: project.levels,
        layout: project.world_layout,
    });
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        return Err(Problem::new("the LDtk project has no levels").into());
    }
    let is_named = |own: &str, name: &str| own.eq_ignore_ascii_case(name);
    let is_picked = |own: &str| {
        options.levels.is_empty() || options.levels.iter().any(|name| is_named(own, name))
    };
    let is_a_world = |name: &String| worlds.iter().any(|own| is_named(&own.identifier, name));
    let joins = options.game.as_ref().is_some_and(|game| game.joins_world);
    if joins && options.levels.iter().all(is_a_world) {
        worlds.retain(|world| is_picked(&world.identifier));
        return Ok(worlds.into_iter().map(|world| joined(world, notices)).collect());
    }
    if options.joins_rooms {
        let is_skipped = |level: &Level| {
            options
                .game
                .as_ref()
                .is_some_and(|game| game.roster.skips(Path::new(""), Some(&level.identifier)))
        };
        return Ok(worlds
            .into_iter()
            .flat_map(|world| clusters(world, is_skipped, notices))
            .collect());
    }
    let mut scenes = apart(worlds);
    let titles = || scenes.iter().filter_map(|scene| scene.title.as_deref());
    if let Some(name) = options.levels.iter().find(|name| !titles().any(|own| is_named(own, name)))
    {
        let cause = format!("there is no level {}", quoted(name));
        let names = listed(titles().map(quoted), ", ", 40);
        let advice = format!("pick with --map from {names}");
        return Err(ReadError::Refused(Problem::new(cause).advising(advice)));
    }
    scenes.retain(|scene| is_picked(scene.title.as_deref().unwrap_or_default()));
    Ok(scenes)
}

/// A level whose name another world has too is titled `world/level`.
fn apart(worlds: Vec<World>) -> Vec<Scene> {
    let mut uses: HashMap<_, usize> = HashMap::new();
    for level in worlds.iter().flat_map(|world| &world.levels) {
        *uses.entry(level.identifier.clone()).or_default() += 1;
    }
    let mut scenes = Vec::new();
    for World { identifier: world, levels, .. } in worlds {
        for level in levels {
            let own = &level.identifier;
            let title = if uses[own] > 1 && !world.is_empty() {
                format!("{world}/{own}")
            } else {
                own.clone()
            };
            scenes.push(Scene {
                title: title_of(title),
                levels: vec![(level, [0.0; 2])],
                is_joined: false,
            });
        }
    }
    scenes
}

fn joined(World { identifier, mut levels, layout }: World, notices: &mut Notices) -> Scene {
    let others: Vec<_> = levels.extract_if(.., |level| level.world_depth != 0).collect();
    if !others.is_empty() {
        let names = listed(others.iter().map(|level| quoted(&level.identifier)), ", ", 5);
        let count = counted(others.len(), "level");
        notices.remark(Problem::new(format!(
            "left out, being at a depth other than 0: {count}, {names}"
        )));
    }
    Scene { title: title_of(identifier), levels: placed(levels, layout), is_joined: true }
}

/// In a linear layout the levels have no coordinates, and follow one another.
fn placed(levels: Vec<Level>, layout: Option<Layout>) -> Vec<(Level, Point)> {
    let mut end = [0.0; 2];
    let placed = levels.into_iter().map(|level| {
        let corner = match layout {
            Some(Layout::LinearHorizontal) => [end[0], 0.0],
            Some(Layout::LinearVertical) => [0.0, end[1]],
            Some(Layout::Placed) | None => [level.world_x, level.world_y].map(f64::from),
        };
        end = [0, 1].map(|axis| corner[axis] + level.size()[axis]);
        (level, corner)
    });
    placed.collect()
}

/// The levels of one depth that share some of an edge are one map.
fn clusters(
    world: World,
    is_skipped: impl Fn(&Level) -> bool,
    notices: &mut Notices,
) -> Vec<Scene> {
    let levels = placed(world.levels, world.layout);
    let mut groups = UnionFind::new(levels.len());
    let played: Vec<_> = (0..levels.len()).filter(|&nth| !is_skipped(&levels[nth].0)).collect();
    for (count, &one) in played.iter().enumerate() {
        for &other in &played[..count] {
            let [(a, from), (b, to)] = [&levels[one], &levels[other]];
            let shared = |axis: usize| {
                (from[axis] + a.size()[axis]).min(to[axis] + b.size()[axis])
                    - from[axis].max(to[axis])
            };
            let [across, down] = [0, 1].map(shared);
            if a.world_depth != b.world_depth || across.min(down) < 0.0 || across.max(down) <= 0.0 {
                continue;
            }
            if across.min(down) > 0.0 {
                let [a, b] = [a, b].map(|level| quoted(&level.identifier));
                notices.doubt(Problem::new(format!(
                    "the levels {b} and {a} overlap; move one, or name it under skip in a game file"
                )));
            }
            groups.union(one, other);
        }
    }
    let (labels, count) = groups.into_labels();
    let mut members: Vec<_> = std::iter::repeat_with(Vec::new).take(count).collect();
    levels.into_iter().zip(labels).for_each(|(level, label)| members[label as usize].push(level));
    let scene = |mut levels: Vec<(Level, Point)>| match &mut levels[..] {
        [(only, corner)] => {
            *corner = [0.0; 2];
            Scene { title: title_of(only.identifier.clone()), levels, is_joined: false }
        }
        _ => Scene { title: None, levels, is_joined: true },
    };
    members.into_iter().map(scene).collect()
}

fn title_of(name: String) -> Option<String> {
    Some(name).filter(|name| !name.is_empty())
}

impl Scene {
    /// Reads the levels that have files of their own.
    pub fn load(&mut self, folder: Option<&Path>) -> Result<(), Problem> {
        for (level, _) in
            self.levels.iter_mut().filter(|(level, _)| level.layer_instances.is_none())
        {
            let path = level.external_rel_path.as_deref();
            let path = path.ok_or_else(|| {
                Problem::new("a level has neither layerInstances nor an externalRelPath")
            })?;
            let file = Reference::new("level file", folder, path, None);
            let layers = file.read(json::parse::<Level>)?.layer_instances;
            level.layer_instances =
                Some(layers.ok_or_else(|| file.blame("it has no layerInstances"))?);
        }
        Ok(())
    }

    /// Each layer of each level, with that level's corner.
    pub fn layers(&self) -> impl Iterator<Item = (&Layer, Point)> + Clone {
        self.levels
            .iter()
            .flat_map(|(level, corner)| level.layers().iter().map(move |layer| (layer, *corner)))
    }

    pub fn level_boxes(&self) -> impl Iterator<Item = [Point; 2]> {
        self.levels
            .iter()
            .map(|(level, corner)| [*corner, [0, 1].map(|axis| corner[axis] + level.size()[axis])])
    }
}
