//! Wall jumps: where the body touches a wall in flight, and from which of those places it jumps.
//!
//! From wall to wall it could cross a whole level in one flight, and link every platform to every
//! other. So after its first leg it passes over a wall that it can also reach by a plain jump or
//! fall from a platform that it has landed on. What lies beyond is reached from that platform.

use std::collections::{HashMap, HashSet};

use super::push::{Push, Top};
use super::{Abilities, Leg, Source, Stage, Sweep};
use crate::platforms::AirMove;
use crate::platforms::span::{EPSILON, Span, ceil, floor};

/// Of the heights between those that every flight stops at, one is tried in each such part of a tile.
const PARTS: f64 = 8.0;

/// A place on the side of a wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    column: u32,
    is_left_of_body: bool,
    part: i32,
    is_at_half_tile: bool,
}

#[derive(Debug, Clone, Copy)]
struct Contact {
    spot: Spot,
    source: Source,
    is_in_first_leg: bool,
}

#[derive(Default)]
pub(super) struct Walls<'a> {
    /// In this sweep: what the body had left when it jumped from a spot, and its deepest landing.
    tried: HashMap<Spot, Vec<(Abilities, f64)>>,
    landed: HashSet<usize>,
    /// So many landings are in `landed`.
    landings_seen: usize,
    /// For all sweeps: the platforms whose first legs touch a spot, likewise with a deepest landing.
    touched_from: HashMap<Spot, Vec<(usize, f64)>>,
    /// The platforms that are in `touched_from`, and the sweep that puts them there.
    listed: HashSet<usize>,
    scout: Option<Box<Sweep<'a>>>,
}

impl Walls<'_> {
    pub fn clear(&mut self) {
        self.tried.clear();
        self.landed.clear();
        self.landings_seen = 0;
    }

    fn is_reached_on_foot(&self, Contact { spot, source, .. }: &Contact) -> bool {
        self.touched_from.get(spot).into_iter().flatten().any(|(platform, deepest)| {
            *deepest >= source.deepest - EPSILON && self.landed.contains(platform)
        })
    }

    /// Notes a jump from a contact, unless it can do no more than one before it.
    fn try_first(&mut self, Contact { spot, source, .. }: &Contact, left: Abilities) -> bool {
        let tried = self.tried.entry(*spot).or_default();
        let is_done = tried
            .iter()
            .any(|(own, deepest)| own.include(left) && *deepest >= source.deepest - EPSILON);
        tried.extend((!is_done).then_some((left, source.deepest)));
        !is_done
    }
}

impl Sweep<'_> {
    /// Jumps from the walls that some legs touch, which all have the same abilities `left`.
    pub(super) fn jump_off_walls(&mut self, legs: &[usize], left: Abilities) {
        let Some(until) = self.terrain.movement.wall_jump.filter(|_| left.uses_walls) else {
            return;
        };
        let mut contacts: Vec<_> = legs.iter().flat_map(|&leg| self.contacts_in(leg)).collect();
        contacts.sort_by(|a, b| a.source.time.total_cmp(&b.source.time));
        for contact in contacts {
            if !contact.is_in_first_leg {
                self.list_landings();
                if self.walls.is_reached_on_foot(&contact) {
                    continue;
                }
            }
            if self.walls.try_first(&contact, left) {
                let way = if contact.spot.is_left_of_body { 1.0 } else { -1.0 };
                self.jump_off(contact.source, Push { way, until, end: 0 }, left);
            }
        }
    }

    fn jump_off(&mut self, source: Source, push: Push, left: Abilities) {
        let (movement, sources) = (&self.terrain.movement, self.add_source(source));
        for rise in movement.further_jumps() {
            let leg = Leg {
                air_move: Some(AirMove::WallJump(rise)),
                sources: sources.clone(),
                elapsed: source.time,
                deepest: source.deepest,
                push: Some(push),
                ..Leg::first(rise, left)
            };
            self.take_off(source.span, source.y, leg);
            self.fly_from_start(Top { y: source.y - rise, time: movement.reach(rise) });
        }
    }

    /// Only the ends of a stage can be at a wall.
    fn contacts_in(&self, leg: usize) -> impl Iterator<Item = Contact> {
        let (terrain, is_in_first_leg) = (self.terrain, self.legs[leg].sources.is_empty());
        let contact = move |stage: usize, way: f64| {
            let Stage { span, y, time, parent, .. } = self.stages[stage];
            let x = if way < 0.0 { span.lo } else { span.hi };
            let column = terrain.column_beside(x, way)?;
            let is_in_flight = time > self.stages[parent].time;
            (is_in_flight && terrain.is_solid_in(column, terrain.rows_passed(y, y))).then(|| {
                let spot = Spot {
                    column: column as u32,
                    is_left_of_body: way < 0.0,
                    part: floor(y * PARTS) as i32,
                    is_at_half_tile: floor(2.0 * y) == ceil(2.0 * y),
                };
                Contact { spot, source: self.source(stage, Span::point(x)), is_in_first_leg }
            })
        };
        self.stages_of(leg)
            .flat_map(move |stage| [-1.0, 1.0].map(|way| contact(stage, way)))
            .flatten()
    }

    /// Brings `landed` up to date, and lists the walls that each of those platforms touches.
    fn list_landings(&mut self) {
        let (terrain, walls) = (self.terrain, &mut self.walls);
        for landing in &self.landings[walls.landings_seen..] {
            if !walls.landed.insert(landing.platform) || !walls.listed.insert(landing.platform) {
                continue;
            }
            let scout =
                walls.scout.get_or_insert_with(|| Box::new(Sweep::with(terrain, self.abilities)));
            scout.fly_first_legs(&terrain.platforms[landing.platform]);
            for Contact { spot, source, .. } in
                (0..scout.legs.len()).flat_map(|leg| scout.contacts_in(leg))
            {
                walls
                    .touched_from
                    .entry(spot)
                    .or_default()
                    .push((landing.platform, source.deepest));
            }
        }
        walls.landings_seen = self.landings.len();
    }
}
