//! Wall jumps: where the body touches a wall in flight, and from which of those places it jumps.
//!
//! From wall to wall it could cross a whole level in one flight, and link every platform to every
//! other. So a wall jump joins other moves only where the body cannot land first and do the same
//! from that platform. What lies beyond is still reached, by way of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::push::{Push, Top};
use super::{Abilities, Leg, Source, Stage, Sweep};
use crate::platforms::span::{EPSILON, Span, floor, is_whole};
use crate::platforms::terrain::Terrain;
use crate::platforms::{AirMove, LinkKind};

/// Of the heights between those that every flight stops at, one is tried in each such part of a tile.
const PARTS: f64 = 8.0;

/// A place on the side of a wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    column: u32,
    is_left_of_body: bool,
    part: i32,
    /// The top of a part is tried besides any other height in it.
    is_at_its_top: bool,
}

#[derive(Debug, Clone, Copy)]
struct Contact {
    spot: Spot,
    source: Source,
    is_in_first_leg: bool,
}

/// A plain jump or fall from a platform to a spot.
#[derive(Debug, Clone, Copy)]
struct Approach {
    platform: usize,
    time: f64,
    deepest: f64,
}

#[derive(Default)]
pub(super) struct Walls<'a> {
    /// In this sweep: what the body had left when it jumped from a spot, and its deepest landing.
    tried: FxHashMap<Spot, Vec<(Abilities, f64)>>,
    landed: FxHashSet<usize>,
    /// So many landings are in `landed`.
    landings_seen: usize,
    /// These are kept for all sweeps.
    approaches: FxHashMap<Spot, Vec<Approach>>,
    /// The platforms that are in `approaches`, and the sweep that puts them there.
    listed: FxHashSet<usize>,
    scout: Option<Box<Sweep<'a>>>,
}

impl<'a> Walls<'a> {
    pub fn clear(&mut self) {
        self.tried.clear();
        self.landed.clear();
        self.landings_seen = 0;
    }

    /// Adds the approaches from a platform, and returns the steps that this took.
    fn list(&mut self, terrain: &'a Terrain, platform: usize) -> usize {
        let scout = self.scout.get_or_insert_with(|| Box::new(Sweep::new(terrain)));
        scout.fly_first_legs(platform);
        let mut contacts = Vec::new();
        (0..scout.legs.len()).for_each(|leg| scout.add_contacts(leg, &mut contacts));
        for Contact { spot, source: Source { time, deepest, .. }, .. } in contacts {
            let all = self.approaches.entry(spot).or_default();
            let mut own = all.iter().rev().take_while(|other| other.platform == platform);
            if !own.any(|other| other.time <= time && other.deepest >= deepest) {
                all.push(Approach { platform, time, deepest });
            }
        }
        scout.stages.len()
    }

    /// Whether a platform that the body has landed on serves a contact better. Of two platforms
    /// that reach each other and the spot, the nearer must not leave it to the other.
    fn is_left_to_another(&self, contact: &Contact, origin: Option<usize>) -> bool {
        let Contact { spot, source, is_in_first_leg } = contact;
        let own = (source.time, origin.unwrap_or(usize::MAX));
        self.approaches.get(spot).into_iter().flatten().any(|other| {
            (!is_in_first_leg || (other.time, other.platform) < own)
                && other.deepest >= source.deepest - EPSILON
                && self.landed.contains(&other.platform)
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
        let Some(until) = self.terrain.movement.wall_jump else { return };
        if self.terrain.movement.no_jump || legs.is_empty() {
            return;
        }
        let mut contacts = Vec::new();
        for &leg in legs {
            self.add_contacts(leg, &mut contacts);
        }
        self.list_landings();
        contacts
            .retain(|own| own.is_in_first_leg || !self.walls.is_left_to_another(own, self.origin));
        contacts.sort_by(|a, b| a.source.time.total_cmp(&b.source.time));
        for contact in contacts {
            let is_last_move =
                left != Abilities::NONE && self.walls.is_left_to_another(&contact, self.origin);
            let left = if is_last_move { Abilities::NONE } else { left };
            if !self.is_full() && self.walls.try_first(&contact, left) {
                let way = if contact.spot.is_left_of_body { 1.0 } else { -1.0 };
                self.jump_off(contact.source, Push { way, until, end: 0 }, left);
            }
        }
    }

    fn jump_off(&mut self, source: Source, push: Push, left: Abilities) {
        let movement = &self.terrain.movement;
        let sources = self.add_source(source);
        for rise in movement.further_jumps(self.terrain.grain.air_rows) {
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
    fn add_contacts(&self, number: usize, contacts: &mut Vec<Contact>) {
        let terrain = self.terrain;
        let leg = &self.legs[number];
        for stage in self.steered_stages_of(number) {
            let Stage { span, room, y, time, parent } = self.stages[stage];
            for (x, end, way) in [(span.lo, room.lo, -1.0), (span.hi, room.hi, 1.0)] {
                if (x - end).abs() <= EPSILON
                    && let Some(column) = terrain.column_beside(x, way)
                    && time > self.stages[parent].time
                    && (self.heights.suits(LinkKind::WallJump, y)
                        || y <= self.apex_of(leg) + EPSILON)
                    && terrain.is_solid_in(column, terrain.rows_passed(y, y))
                {
                    let parts = y * PARTS / terrain.grain.air_rows as f64;
                    let spot = Spot {
                        column: column as u32,
                        is_left_of_body: way < 0.0,
                        part: floor(parts) as i32,
                        is_at_its_top: is_whole(parts),
                    };
                    let source = self.source_in(leg, stage, Span::point(x));
                    contacts.push(Contact {
                        spot,
                        source,
                        is_in_first_leg: leg.sources.is_empty(),
                    });
                }
            }
        }
    }

    /// Brings `landed` up to date, and lists the walls that each of those platforms touches.
    fn list_landings(&mut self) {
        for landing in std::mem::replace(&mut self.walls.landings_seen, self.landings.len())
            ..self.landings.len()
        {
            let platform = self.landings[landing].platform;
            if self.walls.landed.insert(platform)
                && !self.is_full()
                && self.walls.listed.insert(platform)
            {
                self.borrowed_steps += self.walls.list(self.terrain, platform);
            }
        }
    }
}
