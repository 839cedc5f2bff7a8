//! Edits of one tile that mend what a check has found.
//!
//! The tiles are tried from where play gets stuck outwards. The live graph shows cheaply whether an
//! edit leads anywhere new, and only then is the whole level checked with it.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::search::Search;
use crate::maze::{Cell, Direction, Size};
use crate::platforms::{Finding, Footing, Graph, Link, LiveGraph, Playthrough, Verdict};
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile, TileMap, block_at};

const MOST_SUGGESTIONS: usize = 3;
/// For one finding: the edits that are tried, the whole checks among them, and the successes that
/// are chosen from. On a level of 200x15 that takes a fifth of a second.
const MOST_TRIED: usize = 1000;
const MOST_CHECKED: usize = 250;
const MOST_KEPT: usize = 6;

/// An edit that has been tried.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The tile. On a divided map it is the first part of a whole one.
    pub tile: Cell,
    /// What to make of it, as [`TileMap::write_character`] takes it.
    pub character: char,
    /// The numbers of the failures that are then gone. None is new.
    pub mends: Vec<usize>,
}

/// What single edits can do for a level.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Suggestions {
    /// At most three.
    pub edits: Vec<Suggestion>,
    /// The numbers of the failures for which edits were tried in vain.
    pub unmended: Vec<usize>,
}

/// What one finding asks for: a way from some footings to others, or to a tile.
struct Gap {
    from: Vec<Footing>,
    to: Vec<Footing>,
    target: Cell,
    /// The percentage by which the jump is less while that is looked for.
    shrink: i32,
}

/// Findings that share it are the same.
fn key(finding: &Finding) -> (&'static str, Option<Cell>, Option<&str>) {
    (finding.kind(), (!finding.is_no_route()).then(|| finding.place()), finding.item())
}

impl Playthrough<'_> {
    /// Tries edits for the first failures of this level's verdict. `margin` is that of any finding
    /// `tight`, and the characters are those of a legend.
    pub fn suggestions(&self, verdict: &Verdict, margin: i32, legend: &Legend) -> Suggestions {
        let mut tried = Vec::<Suggestion>::new();
        let mut unmended = Vec::new();
        let mut attempts = 0..MOST_SUGGESTIONS;
        for (number, finding) in verdict.failures.iter().enumerate() {
            if tried.iter().any(|own| own.mends.contains(&number)) || attempts.next().is_none() {
                continue;
            }
            let mender = Mender { play: self, verdict, number, margin, legend };
            let found =
                self.gap_of(finding, margin).map(|gap| mender.edits_for(&gap)).unwrap_or_default();
            unmended.extend(found.is_empty().then_some(number));
            tried.extend(found);
        }
        let mut edits = Vec::<Suggestion>::new();
        while edits.len() < MOST_SUGGESTIONS {
            let is_open = |number: &&usize| !edits.iter().any(|own| own.mends.contains(number));
            let worth = |&nth: &usize| {
                (tried[nth].mends.iter().filter(is_open).count(), tried[nth].mends.len())
            };
            let Some(best) = (0..tried.len()).rev().max_by_key(worth) else { break };
            edits.push(tried.remove(best));
        }
        unmended.retain(|number| !edits.iter().any(|own| own.mends.contains(number)));
        Suggestions { edits, unmended }
    }

    fn gap_of(&self, finding: &Finding, margin: i32) -> Option<Gap> {
        let shrink = if matches!(finding, Finding::Tight(..)) { margin } else { 0 };
        let mut search = self.search(shrink).ok()?;
        let from = match finding {
            Finding::SoftLock(_, id) => vec![self.graph.platforms()[*id].footing()],
            Finding::Trap(_, trap) if !trap.footings.is_empty() => {
                trap.footings.iter().map(|own| own.1).collect()
            }
            _ => search.reached(0),
        };
        let to =
            if finding.item().is_some() { Vec::new() } else { search.winning_footings(0).ok()? };
        Some(Gap { from, to, target: finding.place(), shrink })
    }
}

/// Looks for the edits that mend one failure.
struct Mender<'a> {
    play: &'a Playthrough<'a>,
    verdict: &'a Verdict,
    number: usize,
    margin: i32,
    legend: &'a Legend,
}

impl Mender<'_> {
    fn edits_for(&self, gap: &Gap) -> Vec<Suggestion> {
        let map = self.play.map;
        let is_plain = map.first_lock().is_none() && !self.play.options().is_from_above;
        let movement = self.play.graph.movement().shrunk(gap.shrink);
        let mut live = if is_plain { LiveGraph::new(map.clone(), &movement).ok() } else { None };
        let edits = candidates(map, gap).into_iter();
        let promising = edits.filter(|&(whole, tile)| {
            live.as_mut().is_none_or(|live| leads_on(live, gap, whole, tile))
        });
        let checked =
            promising.take(MOST_CHECKED).filter_map(|(whole, tile)| self.check(whole, tile));
        checked.take(MOST_KEPT).collect()
    }

    /// The edit, if it mends the failure and brings no new one.
    fn check(&self, whole: Cell, tile: Tile) -> Option<Suggestion> {
        let Verdict { failures, accepted } = self.verdict;
        let character = self.legend.character_for(tile)?;
        let parts: Vec<_> = block_at(whole, self.play.map.notes().divide()).collect();
        let mut map = self.play.map.clone();
        map.write_character(&parts, character, self.legend);
        let graph = Graph::unlinked(&map, self.play.graph.movement()).ok()?;
        let play =
            Playthrough::between(&map, &graph, self.play.options().clone(), self.play.ends.clone());
        let search = play.search(0).ok()?;
        if failures[self.number].is_no_route() && !search.has_route() {
            return None;
        }
        let mut search = search.settled().ok()?;
        let mut after = play.findings_of(&mut search).ok()?;
        let tight = failures.iter().chain(accepted).find(|own| matches!(own, Finding::Tight(..)));
        if self.margin > 0 && search.has_route() && !play.search(self.margin).ok()?.has_route() {
            after.push(tight?.clone());
        }
        let before: HashSet<_> = failures.iter().chain(accepted).map(key).collect();
        let after: HashSet<_> = after.iter().map(key).collect();
        let is_mended = |&number: &usize| {
            let finding = &failures[number];
            !after.contains(&key(finding)) && self.is_still_played(finding, &search)
        };
        let mends: Vec<_> = (0..failures.len()).filter(is_mended).collect();
        (after.is_subset(&before) && mends.contains(&self.number)).then(|| Suggestion {
            tile: parts[0],
            character,
            mends,
        })
    }

    /// To wall up the place of a soft-lock, or to take away its floor, is no way out of it.
    fn is_still_played(&self, finding: &Finding, search: &Search<'_>) -> bool {
        let stuck = match finding {
            Finding::SoftLock(_, id) => self.play.graph.platforms()[*id].footing(),
            Finding::Trap(_, trap) if !trap.footings.is_empty() => trap.footings[0].1,
            _ => return true,
        };
        search.reached(0).iter().any(|own| own.meets(stuck))
    }
}

/// Whether an edit opens a way to where a gap leads, or might open one to its target.
fn leads_on(live: &mut LiveGraph, gap: &Gap, whole: Cell, tile: Tile) -> bool {
    let divide = live.map().notes().divide();
    let reach = (2.0 * live.movement().jump_distance
        + live.movement().dash
        + live.movement().body_width) as usize
        * divide;
    let is_near = |x0: usize, x1: usize| x0 <= gap.target.x + reach && gap.target.x <= x1 + reach;
    let parts: Vec<_> = block_at(whole, divide).map(|part| (part, live.map().tile(part))).collect();
    if is_near(parts[0].0.x, parts[0].0.x) && (gap.to.is_empty() || gap.from.is_empty()) {
        return true;
    }
    let is_swept = live.set_tiles(parts.iter().map(|&(part, _)| (part, tile))).is_ok();
    let mut pending: Vec<_> = gap.from.iter().flat_map(|own| live.platforms_on(*own)).collect();
    let mut reached: BTreeSet<_> = pending.iter().copied().collect();
    let sources = reached.clone();
    while let Some(id) = pending.pop() {
        pending.extend(live.links_from(id).iter().map(Link::to).filter(|&to| reached.insert(to)));
    }
    let is_joined =
        gap.to.iter().flat_map(|own| live.platforms_on(*own)).any(|id| reached.contains(&id));
    let mut gained = reached.difference(&sources).filter_map(|&id| live.platform(id));
    let gets_near = gap.to.is_empty() && gained.any(|own| is_near(own.x0(), own.x1()));
    live.set_tiles(parts.into_iter()).is_ok() && is_swept && (is_joined || gets_near)
}

/// Each whole tile that holds nothing, with what it could be made. Those come first that are
/// nearest to both sides of a gap.
fn candidates(map: &TileMap, gap: &Gap) -> Vec<(Cell, Tile)> {
    let divide = map.notes().divide();
    let whole_of = |part: Cell| Cell::new(part.x / divide, part.y / divide);
    let size = Size::new(map.size().width / divide, map.size().height / divide);
    let tiles_of = |footings: &[Footing]| {
        footings.iter().flat_map(|own| own.tiles()).map(whole_of).collect::<Vec<_>>()
    };
    let or_the_target =
        |tiles: Vec<Cell>| if tiles.is_empty() { vec![whole_of(gap.target)] } else { tiles };
    let [from, to] = [&gap.from, &gap.to].map(|own| distances(size, or_the_target(tiles_of(own))));
    let props = map
        .props()
        .into_iter()
        .filter(|prop| !matches!(prop.meaning, Meaning::Tile(_)))
        .flat_map(|prop| &prop.tiles)
        .copied();
    let items = map.items().iter().flat_map(|(_, tile)| map.items().tiles_at(tile));
    let things: HashSet<_> =
        props.chain(items).chain(map.devices().map(|(tile, _)| tile)).map(whole_of).collect();
    let ends: HashSet<_> = map.starts().chain(map.notes().goals()).map(whole_of).collect();
    let [left, top, right, bottom] = map.margins.map(|parts| parts / divide);
    let is_inside = |tile: &Cell| {
        (left..size.width - right).contains(&tile.x)
            && (top..size.height - bottom).contains(&tile.y)
    };
    let mut tiles: Vec<_> =
        size.cells().filter(|tile| is_inside(tile) && !things.contains(tile)).collect();
    tiles.sort_by_key(|&tile| {
        (
            from[size.index(tile)] + to[size.index(tile)],
            from[size.index(tile)].abs_diff(to[size.index(tile)]),
        )
    });
    // A game that has no ladders or one-way platforms may not know them.
    let known =
        [Tile::OneWay, Tile::Ladder].into_iter().filter(|kind| map.as_slice().contains(kind));
    let kinds: Vec<_> = [Tile::Solid, Tile::Open].into_iter().chain(known).collect();
    let edits = tiles.into_iter().flat_map(|whole| kinds.iter().map(move |&kind| (whole, kind)));
    let is_an_edit = |&(whole, kind): &(Cell, Tile)| {
        (kind == Tile::Open || !ends.contains(&whole))
            && block_at(whole, divide).any(|part| map.tile(part) != kind)
    };
    edits.filter(is_an_edit).take(MOST_TRIED).collect()
}

/// For each tile, the steps to the nearest of some, whatever lies between.
fn distances(size: Size, seeds: Vec<Cell>) -> Vec<u32> {
    let mut distances = vec![u32::MAX / 2; size.area()];
    let mut pending: VecDeque<_> =
        seeds.into_iter().filter(|&tile| size.contains(tile)).map(|tile| (tile, 0)).collect();
    while let Some((tile, distance)) = pending.pop_front() {
        if distance < distances[size.index(tile)] {
            distances[size.index(tile)] = distance;
            let beside = Direction::ALL.into_iter().filter_map(|way| size.neighbour(tile, way));
            pending.extend(beside.map(|next| (next, distance + 1)));
        }
    }
    distances
}
