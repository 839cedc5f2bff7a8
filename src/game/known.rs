//! The findings that a game file accepts.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::Game;
use crate::platforms::{Finding, Footing, Graph};
use crate::tiles::Units;

/// One entry of `accept`: a level, and a place in it in the editor's tiles.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Known {
    text: String,
    line: usize,
    level: String,
    point: [f64; 2],
}

impl Known {
    /// Reads `cave.tmx 4,11`, also as a finding spells it: `world.ldtk (Cave) (4, 11)`. A level alone
    /// stands for its top left tile, which is where a finding about all of it is.
    #[cfg(feature = "game-file")]
    pub(crate) fn parse(text: &str, line: usize) -> Option<Self> {
        if !text.contains(',') && !text.trim().is_empty() {
            return Some(Self {
                text: text.into(),
                line,
                level: text.trim().into(),
                point: [0.0; 2],
            });
        }
        let (level, place) =
            text.split_at(text[..text.rfind(',')?].trim_end().rfind([' ', '\t', ':'])?);
        let level = level.trim().trim_end_matches(':');
        if level.is_empty() {
            return None;
        }
        let point = crate::support::text::parse_point(&place[1..])?;
        Some(Self { text: text.into(), line, level: level.into(), point })
    }

    /// The entry as it is written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its line in the game file.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The level that it names: the end of a file's path, a title, or the two together.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// Whether it is about the level of this file and title.
    fn names(&self, paths: [&Path; 2], title: Option<&str>) -> bool {
        let is_file = |name: &str| {
            let name = name.trim_start_matches("./");
            paths.iter().any(|path| path.ends_with(name) || path.with_extension("").ends_with(name))
        };
        let is_title = |title: &str| {
            let bare = self.level.strip_suffix(')').unwrap_or(&self.level);
            let before =
                bare.strip_suffix(title).and_then(|rest| rest.strip_suffix([' ', '(', ':', '/']));
            self.level == title || before.is_some_and(|name| is_file(name.trim_end()))
        };
        is_file(&self.level) || title.is_some_and(is_title)
    }
}

impl Game {
    /// The entries of `accept`.
    pub(crate) fn known_findings(&self) -> &[Known] {
        &self.known
    }

    /// Those that are about the level of this file and title.
    pub(crate) fn known_in(&self, file: &Path, title: Option<&str>) -> KnownTiles {
        let absolute = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let mut tiles = KnownTiles::default();
        for (number, known) in self.known.iter().enumerate() {
            if known.names([file, &absolute], title) {
                tiles.0.entry(whole(known.point)).or_default().push(number);
            }
        }
        tiles
    }
}

/// The numbers of one level's known findings, by their tiles.
#[derive(Default)]
pub(crate) struct KnownTiles(FxHashMap<[i64; 2], Vec<usize>>);

fn whole(point: [f64; 2]) -> [i64; 2] {
    point.map(|place| place.floor() as i64)
}

impl KnownTiles {
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.0.values().flatten().copied()
    }

    /// Those that name a finding. A soft-lock is anywhere on its platforms, and a goal also where
    /// the body would stand in it.
    pub fn of(&self, finding: &Finding, graph: Option<&Graph>, units: Units) -> Vec<usize> {
        let footings = match finding {
            Finding::Undecided(_) => return Vec::new(),
            _ if self.0.is_empty() => return Vec::new(),
            Finding::Trap(_, trap) => {
                let own = trap
                    .footings
                    .iter()
                    .filter(|own| trap.play.last().is_some_and(|last| last.site.level == own.0));
                own.map(|own| own.1).collect()
            }
            _ => Vec::from_iter(
                finding.platform().zip(graph).map(|(id, graph)| graph.platforms()[id].footing()),
            ),
        };
        let tiles = footings.into_iter().flat_map(Footing::tiles).chain([finding.place()]);
        let floor = finding.miss().and_then(|miss| miss.floor);
        let points =
            tiles.map(|tile| units.tile(tile)).chain(floor.map(|floor| units.point(floor)));
        points.filter_map(|point| self.0.get(&whole(point))).flatten().copied().collect()
    }
}
