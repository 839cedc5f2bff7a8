//! A game file: what a game's levels mean, how its body moves, and what a check demands.
//!
//! [`read_game`](crate::format::read_game) reads one, and a reader that is given it follows its
//! rules.
//!
//! ```
//! use mazekit::format::{ReadOptions, Reader, read_game};
//! use mazekit::platforms::{Graph, Playthrough};
//!
//! let file = r#"
//!     map.tile = 16
//!     movement = { gravity = 1000, jump-speed = 300, run-speed = 160 }
//!     rule = [{ name = "W", is = "solid" }, { name = "p", is = "start" }, { name = "x", is = "goal" }]
//! "#;
//! let game = std::sync::Arc::new(read_game(file.as_bytes())?);
//! let mut options = ReadOptions::default();
//! options.game = Some(game.clone());
//! for map in Reader::new("p.......x\nWW......W\n".as_bytes(), options)? {
//!     let map = map?.into_tiles()?;
//!     let graph = Graph::build(&map, &game.movement(&map)?)?;
//!     let verdict = Playthrough::new(&map, &graph, game.play_options())?.check();
//!     assert!(verdict.failures.is_empty());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod built_in;
mod check;
#[cfg(feature = "game-file")]
pub(crate) mod exits;
#[cfg(feature = "game-file")]
pub(crate) mod file;
mod known;
mod passages;
mod pattern;
mod plain;
pub(crate) mod roster;
pub(crate) mod rules;
mod search;
pub(crate) mod signs;
mod slack;
mod suggestions;
mod template;
pub(crate) mod thing;
mod verdict;
pub(crate) mod words;
mod world;

use std::path::Path;
use std::sync::Arc;

pub use area::{Area, Level};
pub(crate) use known::{Known, KnownTiles};
pub use passages::Passage;
pub(crate) use pattern::{Pattern, Patterns};
pub(crate) use rules::Rule;
pub use suggestions::{Suggestion, Suggestions};
pub use verdict::GameVerdict;
pub use world::{Play, World};

use self::roster::Roster;
use crate::maze::Size;
use crate::platforms::{Movement, Physics, PlayOptions, Upgrades};
use crate::support::limits::TooLarge;
use crate::tiles::{Edge, Edges, TileMap};

/// What a game file says.
#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    /// What messages call its file.
    pub(crate) name: Option<String>,
    /// It stands in for a file that was not given.
    pub(crate) is_built_in: bool,
    pub(crate) rules: Vec<Rule>,
    pub(crate) divide: Option<usize>,
    /// The pixels of a tile, for formats that do not give them.
    pub(crate) tile: Option<Size>,
    /// Those that are not as usual.
    pub(crate) edges: Edges,
    /// The same for a scene, which has no walls but those that it shows.
    scene_edges: Edges,
    /// The bits of the collision layers that stop the player, in place of its own mask.
    pub(crate) collision_mask: Option<u32>,
    pub(crate) joins_world: bool,
    physics: Physics,
    /// What each rule that gives moves changes of them.
    abilities: Vec<Physics>,
    pub(crate) roster: Roster,
    pub(crate) check: PlayOptions,
    pub(crate) has_no_goals: bool,
    pub(crate) known: Vec<Known>,
}

/// The game file counts in pixels, and the map does not say how many a tile has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the game file counts in pixels, and this format does not say how many a tile has; add tile = N under [map]"
)]
#[non_exhaustive]
pub struct NoTileSize;

impl Default for Game {
    /// What an empty file says.
    fn default() -> Self {
        Self {
            name: None,
            is_built_in: false,
            rules: Vec::new(),
            divide: None,
            tile: None,
            edges: Edges::default(),
            scene_edges: Edges::default().around_a_scene(false),
            collision_mask: None,
            joins_world: false,
            physics: Physics::default(),
            abilities: Vec::new(),
            roster: Roster::default(),
            check: PlayOptions { guesses_ends: false, ..PlayOptions::default() },
            has_no_goals: false,
            known: Vec::new(),
        }
    }
}

impl Game {
    /// Its rules, in order.
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Gives its file a name, for the messages that speak of its rules.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn place_of(&self, rule: &Rule) -> String {
        match &self.name {
            Some(name) => format!("{name}:{}", rule.line),
            None => format!("line {} of the game file", rule.line),
        }
    }

    /// Whether its `[check]` says that levels need no goal.
    pub fn has_no_goals(&self) -> bool {
        self.has_no_goals
    }

    /// How the body moves on a map at first, in whole tiles. What the file does not say is the default.
    ///
    /// # Errors
    /// If the file gives a length, and the pixels of the map's tiles are not known.
    pub fn movement(&self, map: &TileMap) -> Result<Movement, NoTileSize> {
        self.movement_in(Path::new(""), map.notes().title(), map)
    }

    /// The same for the level of a file and a title, to which an `[[override]]` may apply.
    ///
    /// # Errors
    /// As for [`Self::movement`].
    pub fn movement_in(
        &self,
        file: &Path,
        title: Option<&str>,
        map: &TileMap,
    ) -> Result<Movement, NoTileSize> {
        let pixels = map.tile_pixels();
        let overrides = self.roster.overrides_of(file, title);
        let base = overrides.fold(self.physics.with_body(map.body()), |so_far, own| {
            so_far.with(&own.physics).unwrap_or(so_far)
        });
        let mut movement = base.movement(pixels).ok_or(NoTileSize)?;
        movement.spring_factor = base.lightness_against(&self.physics);
        if self
            .abilities
            .iter()
            .any(|own| base.with(own).is_ok_and(|all| all.movement(pixels).is_none()))
        {
            return Err(NoTileSize);
        } else if !self.abilities.is_empty() {
            movement.upgrades =
                Some(Arc::new(Upgrades { base, abilities: self.abilities.clone(), tile: pixels }));
        }
        Ok(movement)
    }

    /// Whether it says that its player falls.
    pub(crate) fn has_gravity(&self) -> bool {
        self.physics.has_jump() && !self.check.is_from_above
    }

    /// Whether anything hangs on what the player holds.
    pub(crate) fn has_state(&self) -> bool {
        self.check.wins_by_items
            || self.rules.iter().any(|rule| rule.terms.are_given() || rule.ability.is_some())
    }

    /// The map with what lies beyond its edges. Those are goals only if it `has_own_goals`.
    pub(crate) fn surround(
        &self,
        map: TileMap,
        is_a_scene: bool,
        has_own_goals: bool,
    ) -> Result<TileMap, TooLarge> {
        let edges = if is_a_scene { self.scene_edges } else { self.edges };
        if edges == Edges::default() {
            return Ok(map);
        }
        let body = self.movement(&map).unwrap_or_default();
        let edges = if has_own_goals { edges } else { edges.without(Edge::Goal, Edge::Goal) };
        map.with_edges(edges, body.body_width.max(body.body_height).ceil() as usize + 1)
    }

    /// What its `[check]` demands. Nothing is guessed.
    pub fn play_options(&self) -> PlayOptions {
        self.check.clone()
    }
}
