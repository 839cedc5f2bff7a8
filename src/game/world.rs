//! Levels that are played together, and the check of them.

use std::collections::BTreeMap;

use super::area::{Area, Level};
#[cfg(feature = "game-file")]
use super::exits::Directory;
use super::passages::{Passage, passages};
use super::search::{Found, Quest, Search, Stage};
use super::verdict::GameVerdict;
use crate::maze::Cell;
use crate::platforms::{Action, CheckError, Ends, Finding, Footing, PlayError, PlayOptions, Site};
use crate::tiles::Units;

/// A game, or a level that is played on its own.
///
/// ```
/// use std::sync::Arc;
///
/// use mazekit::format::{ReadOptions, Reader, read_game};
/// use mazekit::game::{Area, World};
///
/// let rules = r#"rule = [
///     { name = "W", is = "solid" }, { name = "p", is = "start" }, { name = "x", is = "goal" },
///     { name = "k", is = "item", kind = "key" }, { name = "L", is = "solid", until = "key" },
/// ]"#;
/// let game = Arc::new(read_game(rules.as_bytes())?);
/// let mut options = ReadOptions::default();
/// options.game = Some(game.clone());
/// for map in Reader::new("WWWWWW\nWpLkxW\nWWWWWW\n".as_bytes(), options)? {
///     let map = map?.into_tiles()?;
///     let movement = game.movement(&map)?;
///     let world = World::of_one(Area::new("cave.txt", map, movement), game.play_options())?;
///     assert_eq!(world.play()?.verdict()?.failures()?[0].1.kind(), "no-route");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct World {
    areas: Vec<Area>,
    /// The number of the map in which play begins, and of the level in it.
    first: [usize; 2],
    options: PlayOptions,
    /// For each map, where its exits lead, by their numbers among its props.
    exits: Vec<BTreeMap<usize, Vec<Site>>>,
    broken_exits: Vec<(usize, Finding)>,
}

impl World {
    /// A level on its own. To touch an exit is to leave it.
    ///
    /// # Errors
    /// If it has no start, or too many.
    pub fn of_one(area: Area, options: PlayOptions) -> Result<Self, PlayError> {
        let first = area.map.starts().next().map_or(0, |tile| area.number_at(tile));
        let world = Self {
            areas: vec![area],
            first: [0, first],
            options,
            exits: vec![BTreeMap::new()],
            broken_exits: Vec::new(),
        };
        world.check_starts().map(|()| world)
    }

    /// The same, with the exits found that lead to nothing in a game.
    #[cfg(feature = "game-file")]
    pub(crate) fn among(mut self, directory: &Directory<'_>, number: usize) -> Self {
        let (exits, broken) = directory.exits_of(number);
        self.exits[0] = exits.into_iter().filter(|(_, sites)| sites[0].level == number).collect();
        self.exits[0].values_mut().flatten().for_each(|site| site.level = 0);
        self.broken_exits = broken.into_iter().map(|finding| (0, finding)).collect();
        self
    }

    #[cfg(feature = "game-file")]
    pub(crate) fn of_all(
        areas: Vec<Area>,
        first: [usize; 2],
        options: PlayOptions,
        skipped: &[String],
    ) -> Result<Self, PlayError> {
        let directory = Directory::new(&areas, skipped, true);
        let mut exits = Vec::new();
        let mut broken_exits = Vec::new();
        for number in 0..areas.len() {
            let (own, broken) = directory.exits_of(number);
            exits.push(own);
            broken_exits.extend(broken.into_iter().map(|finding| (number, finding)));
        }
        let world = Self { areas, first, options, exits, broken_exits };
        world.check_starts().map(|()| world)
    }

    fn check_starts(&self) -> Result<(), PlayError> {
        let [area, level] = self.first;
        Ends::marked(&self.areas[area].map)?;
        self.areas[area].starts_in(level).next().map(drop).ok_or(PlayError::NoStart)
    }

    /// Its maps. The `level` of a [`Site`] is an index into them.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// Its levels, each with its top left tile.
    pub fn levels(&self) -> impl Iterator<Item = (Site, &Level)> {
        self.areas.iter().enumerate().flat_map(|(level, area)| {
            area.levels.iter().map(move |own| {
                (Site { level, tile: Cell::new(own.room.columns.start, own.room.rows.start) }, own)
            })
        })
    }

    /// The level in which play begins.
    pub fn first(&self) -> &Level {
        &self.areas[self.first[0]].levels[self.first[1]]
    }

    /// The level that a tile is in.
    pub fn level_at(&self, Site { level, tile }: Site) -> &Level {
        &self.areas[level].levels[self.areas[level].number_at(tile)]
    }

    /// The line of its file on which the thing at a tile stands, if the format has lines.
    pub fn line_of(&self, Site { level, tile }: Site) -> Option<usize> {
        let Area { map, landmarks, .. } = &self.areas[level];
        landmarks
            .line_at(Units::editor_tiles(map).point([tile.x as f64 + 0.5, tile.y as f64 + 0.5]))
    }

    /// What its check demands.
    pub fn options(&self) -> &PlayOptions {
        &self.options
    }

    /// Whether there is anything to win.
    pub fn has_aim(&self) -> bool {
        self.quest().has_aim()
    }

    /// Whether it is a level on its own that has no goal, so that its exits stand for one.
    pub fn is_won_by_leaving(&self) -> bool {
        self.quest().are_exits_goals
    }

    /// The number of the map in which play begins.
    pub fn first_area(&self) -> usize {
        self.first[0]
    }

    /// Whether play may begin in several places.
    pub fn has_several_starts(&self) -> bool {
        self.areas[self.first[0]].starts_in(self.first[1]).nth(1).is_some()
    }

    /// Plays it in every way.
    ///
    /// # Errors
    /// If the movement makes no sense on a level, or play passes a limit.
    pub fn play(&self) -> Result<Play<'_>, CheckError> {
        Ok(Play { world: self, search: Search::new(self.quest())?.settled()? })
    }

    fn quest(&self) -> Quest<'_> {
        let [first, room] = self.first;
        let stages =
            self.areas.iter().zip(&self.exits).enumerate().map(|(number, (area, exits))| {
                let starts: Vec<_> = if number == first {
                    area.starts_in(room).collect()
                } else {
                    area.map.starts().collect()
                };
                Stage {
                    map: &area.map,
                    movement: area.movement.clone(),
                    shrink: 0,
                    starts: starts.into_iter().map(crate::platforms::Place::at).collect(),
                    winning_floors: Vec::new(),
                    bans: &[],
                    exits: exits.clone(),
                    rooms: area.levels.iter().map(|level| level.room.clone()).collect(),
                }
            });
        Quest::new(stages.collect(), first, self.options.clone())
    }
}

/// All that can happen in a world.
pub struct Play<'a> {
    world: &'a World,
    search: Search<'a>,
}

impl Play<'_> {
    /// What is wrong, one finding for each cause.
    ///
    /// # Errors
    /// If to explain a finding passes a limit.
    pub fn verdict(&mut self) -> Result<GameVerdict, CheckError> {
        let found = self.search.findings()?.into_iter().filter(|own| !own.is_consequence);
        let found = found.map(|Found { level, finding, .. }| (level, finding));
        let all = self.world.broken_exits.iter().cloned().chain(found);
        let all =
            all.map(|(level, finding)| (Site { level, tile: finding.place() }, finding)).collect();
        let is_whole = self.world.levels().nth(1).is_some() && !self.world.broken_exits.is_empty();
        let dead_ends = if is_whole { self.search.touched_exits() } else { Vec::new() };
        Ok(GameVerdict::new(all, dead_ends, self.search.doubt.clone()))
    }

    /// For each of the world's [levels](World::levels), whether some play enters it.
    pub fn entered_levels(&self) -> Vec<bool> {
        self.search.entered_levels()
    }

    /// Every way from one level into another: by an exit, or across an edge that they share.
    ///
    /// # Errors
    /// If to find what they need passes a limit.
    pub fn passages(&self) -> Result<Vec<Passage>, CheckError> {
        let areas = self.world.areas.iter().zip(&self.world.exits).enumerate();
        let mut all: Vec<_> =
            areas.flat_map(|(number, (area, exits))| passages(number, area, exits)).collect();
        let needs = self.search.needs_of_exits()?;
        for passage in &mut all {
            let own: Vec<_> = needs
                .iter()
                .filter(|own| own.0 == passage.from)
                .map(|own| own.1.to_string())
                .collect();
            if !own.is_empty() {
                passage.needs = own;
            }
        }
        Ok(all)
    }

    /// A play that wins from the first start that has one, with nothing taken that it can do without.
    ///
    /// # Errors
    /// If that passes a limit.
    pub fn route(&mut self) -> Result<Option<Vec<Action>>, CheckError> {
        self.search.routes().next().transpose()
    }

    /// The footings of a map that play reaches, each with the number of steps before it.
    pub(crate) fn footings_in_order(&self, level: usize) -> Vec<(usize, Footing)> {
        self.search.footings_in_order(level)
    }
}
