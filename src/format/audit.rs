//! What a game file says in vain.

use std::path::Path;
use std::sync::Arc;

use super::Summary;
use crate::game::{Game, GameVerdict, KnownTiles, World};
use crate::platforms::{Finding, Graph, Verdict};
use crate::support::text::quoted;
use crate::tiles::{TileMap, Units};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sighting {
    /// Its level has not been checked.
    Unseen,
    Gone,
    Found,
}

/// Follows a game file through the levels of a run, to find the rules that match nothing and the
/// accepted findings that are gone.
#[derive(Debug)]
pub struct GameAudit {
    name: String,
    pub(crate) game: Arc<Game>,
    /// For each rule; `None` until a map has been read.
    is_used: Option<Vec<bool>>,
    /// For each known finding.
    sightings: Vec<Sighting>,
    /// The levels that have been checked.
    files: Vec<String>,
}

impl GameAudit {
    /// `name` is the path of the file.
    pub fn new(name: String, game: Arc<Game>) -> Self {
        let sightings = vec![Sighting::Unseen; game.known_findings().len()];
        Self { name, game, is_used: None, sightings, files: Vec::new() }
    }

    /// Takes note of the rules that a reader has used.
    pub fn note_rules(&mut self, summary: &Summary) {
        let is_used = self.is_used.get_or_insert_with(|| vec![false; self.game.rules().len()]);
        summary.used_rules.iter().for_each(|&rule| is_used[rule] = true);
    }

    /// Moves the findings that the game accepts out of a level's failures. `file` is the level's path.
    pub fn accept(&mut self, file: &str, map: &TileMap, graph: &Graph, verdict: &mut Verdict) {
        let known = self.known_in(file, map.notes().title());
        let units = Units::editor_tiles(map);
        let is_known =
            |finding: &mut Finding| self.is_found(&known.of(finding, Some(graph), units));
        verdict.accepted.extend(verdict.failures.extract_if(.., is_known));
    }

    /// The same for the levels of a game.
    pub fn accept_in(&mut self, world: &World, verdict: &mut GameVerdict) {
        let levels: Vec<_> = world
            .levels()
            .map(|(_, level)| (level, self.known_in(level.file(), level.title())))
            .collect();
        verdict.accept(|site, finding| {
            let level = world.level_at(site);
            let own = levels.iter().find(|own| std::ptr::eq(own.0, level));
            own.is_some_and(|(_, known)| self.is_found(&known.of(finding, None, level.units())))
        });
    }

    /// Notes that a level is checked, and returns its known findings.
    fn known_in(&mut self, file: &str, title: Option<&str>) -> KnownTiles {
        let known = self.game.known_in(Path::new(file), title);
        known
            .all()
            .for_each(|number| self.sightings[number] = self.sightings[number].max(Sighting::Gone));
        self.files.push(file.into());
        known
    }

    /// Notes that some known findings are found, and says whether there are any.
    fn is_found(&mut self, numbers: &[usize]) -> bool {
        for &number in numbers {
            self.sightings[number] = Sighting::Found;
        }
        !numbers.is_empty()
    }

    /// Each place in the file with its remark.
    pub fn remarks(&self) -> Vec<(String, String)> {
        let at = |line: usize| format!("{}:{line}", self.name);
        let mut remarks = Vec::new();
        let rules = self.game.rules().iter().zip(self.is_used.iter().flatten());
        for (rule, _) in rules.filter(|&(_, &is_used)| !is_used) {
            remarks.push((
                at(rule.line()),
                "this rule matches nothing, or only what earlier rules decide".into(),
            ));
        }
        for (known, sighting) in self.game.known_findings().iter().zip(&self.sightings) {
            let cause = match sighting {
                Sighting::Gone => "is no longer found",
                Sighting::Unseen if !self.files.is_empty() && !self.is_a_file(known.level()) => {
                    "is not found: no level of that name was checked"
                }
                Sighting::Unseen | Sighting::Found => continue,
            };
            remarks.push((
                at(known.line()),
                format!("the accepted finding {} {cause}", quoted(known.text())),
            ));
        }
        remarks
    }

    /// A run may check just some of a game's levels.
    fn is_a_file(&self, level: &str) -> bool {
        let mut neighbours = self.files.iter().chain([&self.name]).map(Path::new);
        neighbours.any(|file| file.ancestors().skip(1).any(|folder| folder.join(level).is_file()))
    }
}
