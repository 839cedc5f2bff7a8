//! The findings of a check, as every tool that plays levels tells them.

mod json;
mod words;

pub(super) use json::{ActionJson, FindingJson};

use crate::game::World;
use crate::maze::Cell;
use crate::platforms::{Graph, Site};
use crate::support::text::{Decimal, printable};
use crate::tiles::Units;

/// How the places of one level are told.
#[derive(Clone, Copy)]
pub(super) struct Whereabouts<'a> {
    /// Its name, where several are played together.
    pub level: Option<&'a str>,
    pub units: Units,
}

/// Puts the findings of one level in words.
#[derive(Clone, Copy)]
pub(super) struct Teller<'a> {
    /// Where the finding is.
    pub here: Whereabouts<'a>,
    /// The game that it is a level of, if it is not played on its own.
    pub world: Option<&'a World>,
    /// With it, a place is also told by its platform.
    pub graph: Option<&'a Graph>,
    pub is_in_pixels: bool,
    pub has_several_starts: bool,
}

impl<'a> Whereabouts<'a> {
    pub fn in_world(world: &'a World, site: Site) -> Self {
        let level = world.level_at(site);
        Self { level: (world.levels().count() > 1).then(|| level.name()), units: level.units() }
    }

    pub fn point(&self, point: [f64; 2]) -> String {
        let [x, y] = self.units.point(point).map(Decimal);
        format!("({x},{y})")
    }

    pub fn tile(&self, Cell { x, y }: Cell) -> String {
        self.point([x as f64, y as f64])
    }
}

impl<'a> Teller<'a> {
    fn locate(&self, site: Site) -> Whereabouts<'a> {
        self.world.map_or(self.here, |world| Whereabouts::in_world(world, site))
    }

    /// With its level, unless that is the one which is spoken of.
    pub fn site(&self, site: Site) -> String {
        let there = self.locate(site);
        match there.level {
            Some(level) if there.level != self.here.level => {
                format!("{} in {}", there.tile(site.tile), printable(level))
            }
            _ => there.tile(site.tile),
        }
    }

    pub fn foothold(&self, feet: [f64; 2]) -> String {
        let platform = self.graph.and_then(|graph| graph.platform_under(feet));
        self.here.point(feet) + &platform.map(|id| format!(" on platform {id}")).unwrap_or_default()
    }
}
