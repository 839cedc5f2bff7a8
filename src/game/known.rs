//! The findings that a game file accepts.

use std::path::Path;

use super::Game;
use crate::maze::Cell;
use crate::platforms::{Finding, Graph, Verdict};
use crate::support::text::parse_point;
use crate::tiles::TileMap;

/// One entry of `accept`: a level, and a place in it in whole tiles.
#[derive(Debug, Clone, PartialEq)]
pub struct Known {
    text: String,
    line: usize,
    level: String,
    point: [f64; 2],
}

impl Known {
    /// Reads `cave.tmx 4,11`, also as a finding spells it: `world.ldtk (Cave) (4, 11)`.
    pub(crate) fn parse(text: &str, line: usize) -> Option<Self> {
        let (level, place) =
            text.split_at(text[..text.rfind(',')?].trim_end().rfind([' ', '\t', ':'])?);
        let level = level.trim().trim_end_matches(':');
        let point = parse_point(&place[1..]).filter(|_| !level.is_empty())?;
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
    fn is_at(&self, finding: &Finding, graph: &Graph, divide: usize) -> bool {
        let [x, y] = self.point.map(|place| place as usize);
        let whole = |tile: Cell| Cell::new(tile.x / divide, tile.y / divide);
        let first = whole(finding.place());
        let last = finding.platform().map_or(first.x, |id| graph.platforms()[id].x1() / divide);
        let floor = finding.miss().and_then(|miss| miss.floor).map(|floor| graph.point(floor));
        y == first.y && (first.x..=last).contains(&x)
            || floor.is_some_and(|[own_x, own_y]| {
                whole(Cell::new(own_x as usize, own_y as usize)) == Cell::new(x, y)
            })
    }
}

impl Game {
    /// The entries of `accept`.
    pub fn known_findings(&self) -> &[Known] {
        &self.known
    }

    /// Moves a level's known findings from its failures to those accepted. Returns for each of
    /// [`Self::known_findings`] whether it was found.
    pub fn accept(
        &self,
        file: &Path,
        map: &TileMap,
        graph: &Graph,
        verdict: &mut Verdict,
    ) -> Vec<bool> {
        let is_found = |known: &Known| {
            let is_it = |finding: &Finding| known.is_at(finding, graph, map.notes().divide());
            if !known.names(file, map.notes().title()) {
                return false;
            }
            verdict.accepted.extend(verdict.failures.extract_if(.., |finding| is_it(finding)));
            verdict.accepted.iter().any(is_it)
        };
        self.known.iter().map(is_found).collect()
    }
}
