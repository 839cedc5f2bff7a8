//! What objects are without a game file: a start or a goal if their names plainly say so.

use super::marks::Marks;
use super::{Grid, Label, Shape};
use crate::format::Context;
use crate::format::advice::Advice;
use crate::format::error::Problem;
use crate::game::rules::{Role, Thing};
use crate::game::words::{hint, is_creature, is_only_a_flag, plain_end, plain_end_of};
use crate::support::text::{counted, listed, quoted};
use crate::tiles::legend::Meaning;
use crate::tiles::{Layer, is_picked};

#[derive(Default)]
pub(in crate::format) struct PlainObjects {
    /// In pixels.
    ends: Vec<(Meaning, Shape, Label)>,
    /// How many starts have the player in their names. They come first.
    players: usize,
    /// Flags are goals only where nothing else is, since they also mark checkpoints.
    flags: Vec<(Meaning, Shape, Label)>,
    /// How many others have an area, and their layers.
    left_out: usize,
    layers: Vec<String>,
    /// The first of those whose name, class or layer says that it is terrain.
    terrain: Option<String>,
}

fn names_terrain(name: &str) -> bool {
    matches!(hint(name), Some(Role::Solid | Role::Hazard | Role::Ladder | Role::OneWay))
}

impl PlainObjects {
    /// For an object that is [plainly an end](plain_end_of).
    pub fn add_end(&mut self, thing: &Thing, shape: Shape, label: Label) {
        let is_player = thing.names().any(|name| name.to_lowercase().contains("player"));
        let meaning =
            if plain_end_of(thing) == Some(Role::Start) { Meaning::Start } else { Meaning::Goal };
        if meaning == Meaning::Goal
            && thing.names().filter(|name| plain_end(name).is_some()).all(is_only_a_flag)
        {
            return self.flags.push((meaning, shape, label));
        }
        let at =
            if is_player && meaning == Meaning::Start { self.players } else { self.ends.len() };
        self.players += usize::from(is_player && meaning == Meaning::Start);
        self.ends.insert(at, (meaning, shape, label));
    }

    /// For any other that has an area.
    pub fn add_other(&mut self, thing: &Thing) {
        if !thing.names().any(|name| is_creature(name) || hint(name) == Some(Role::Item)) {
            self.leave_out(&thing.layer);
            let name = thing.names().find(|name| names_terrain(name));
            self.terrain =
                self.terrain.take().or(name.map(|name| format!("the object {}", quoted(name))));
        }
    }

    /// Counts an object that may be terrain.
    pub fn leave_out(&mut self, layer: &str) {
        self.left_out += 1;
        if self.terrain.is_none() && names_terrain(layer) {
            self.terrain = Some(format!("the objects of layer {}", quoted(layer)));
        }
        if self.layers.last().is_none_or(|last| last != layer) {
            self.layers.push(layer.into());
        }
    }

    /// Says what is left out. Layers that are picked by name are known to hold all that collides.
    fn report(&self, context: &mut Context<'_>) {
        let mut layers: Vec<_> = self.layers.iter().map(|layer| quoted(layer)).collect();
        layers.sort();
        layers.dedup();
        let (count, layers) = (counted(self.left_out, "object"), listed(layers, ", ", 5));
        let advised = |message| Problem::new(message).advising(Advice::DraftGame);
        match &self.terrain {
            Some(what) if context.options.layers.is_empty() => {
                context.notices.doubt(advised(format!("{what} may be terrain")));
            }
            _ if self.left_out > 0 => {
                context.notices.remark(advised(format!("left out: {count} in {layers}")));
            }
            _ => {}
        }
    }

    /// Marks the ends on the first layer that is picked.
    pub fn mark(self, grid: &Grid, layers: &mut [Layer], context: &mut Context<'_>) {
        self.report(context);
        let mut marks = Marks::default();
        let has_goal = self.ends.iter().any(|(meaning, ..)| *meaning == Meaning::Goal);
        for (meaning, shape, label) in
            self.ends.iter().chain(self.flags.iter().filter(|_| !has_goal))
        {
            marks.add(meaning, grid.place(shape), label);
        }
        let mut picked: Vec<_> = layers
            .iter_mut()
            .filter(|layer| is_picked(&layer.name, &context.options.layers))
            .collect();
        let is_blocked = |tile| picked.iter().any(|layer| layer.map.tile(tile).blocks());
        let mut placed = marks.place(grid, is_blocked, &mut context.notices);
        for (end, problem) in placed.lost_ends.drain(..) {
            context.notices.doubt_of(end, problem);
        }
        if let Some(first) = picked.first_mut() {
            placed.add_to(&mut first.map);
        }
    }
}
