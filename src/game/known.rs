//! The findings that a game file accepts.

use std::path::Path;

use super::Game;
use crate::platforms::{Finding, Graph, Verdict};
use crate::tiles::{TileMap, Units};

/// One entry of `accept`: a level, and a place in it in the editor's tiles.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Known {
    text: String,
    line: usize,
    level: String,
    point: [f64; 2],
}

impl Known {
    /// Reads `cave.tmx 4,11`, also as a finding spells it: `world.ldtk (Cave) (4, 11)`.
    #[cfg(feature = "game-file")]
    pub(crate) fn parse(text: &str, line: usize) -> Option<Self> {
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
    pub fn names(&self, file: &Path, title: Option<&str>) -> bool {
        let is_file = |name: &str| {
            let name = name.trim_start_matches("./");
            file.ends_with(name) || std::path::absolute(file).is_ok_and(|file| file.ends_with(name))
        };
        let is_title = |title: &str| {
            let bare = self.level.strip_suffix(')').unwrap_or(&self.level);
            let before =
                bare.strip_suffix(title).and_then(|rest| rest.strip_suffix([' ', '(', ':', '/']));
            self.level == title || before.is_some_and(|name| is_file(name.trim_end()))
        };
        is_file(&self.level) || title.is_some_and(is_title)
    }

    /// A soft-lock is anywhere on its platform, and a goal also where the body would stand in it.
    fn is_at(&self, finding: &Finding, graph: &Graph, units: Units) -> bool {
        let whole = |point: [f64; 2]| point.map(|place| place.floor() as i64);
        let [x, y] = whole(self.point);
        let [first, row] = whole(units.tile(finding.place()));
        let end_of = |id: usize| units.x(graph.platforms()[id].x1() as f64).floor() as i64;
        let last = finding.platform().map_or(first, end_of);
        let floor = finding.miss().and_then(|miss| miss.floor);
        y == row && (first..=last).contains(&x)
            || floor.is_some_and(|floor| whole(units.point(graph.point(floor))) == [x, y])
    }
}

impl Game {
    /// The entries of `accept`.
    pub(crate) fn known_findings(&self) -> &[Known] {
        &self.known
    }

    /// Moves a level's known findings from its failures to those accepted. Returns for each of
    /// [`Self::known_findings`] whether it was found.
    pub(crate) fn accept(
        &self,
        file: &Path,
        map: &TileMap,
        graph: &Graph,
        verdict: &mut Verdict,
    ) -> Vec<bool> {
        let is_found = |known: &Known| {
            let is_it = |finding: &Finding| known.is_at(finding, graph, Units::editor_tiles(map));
            if !known.names(file, map.notes().title()) {
                return false;
            }
            verdict.accepted.extend(verdict.failures.extract_if(.., |finding| is_it(finding)));
            verdict.accepted.iter().any(is_it)
        };
        self.known.iter().map(is_found).collect()
    }
}
