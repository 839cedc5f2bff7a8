//! Where a level starts and ends, and what is guessed where it does not say.

use super::start::Start;
use crate::maze::Cell;
use crate::platforms::span::EPSILON;
use crate::platforms::{EndError, Foothold, Graph, Platform};
use crate::tiles::{Tile, TileMap, bottom_middle};
use crate::walls::{WallOptions, Walls};

/// Each is a check of the whole level.
const MAX_STARTS: usize = 256;

/// An end that the level does not give as such.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Guess {
    /// No start is marked, so it is the lowest platform at the far left.
    Start(Foothold),
    /// No goal is marked, so it is this platform at the far right, or another as far.
    Goal(Foothold),
}

/// Why a level cannot be played at all.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// No start is marked, and none may be guessed.
    #[error("the level has no start")]
    NoStart,
    /// It has more starts than are checked.
    #[error("the level has {0} starts, which is over the limit of {MAX_STARTS}")]
    TooManyStarts(usize),
    /// The guess falls outside the walls that the level is in.
    #[error("an end that is not marked would fall on the roof of a closed level")]
    OnTheRoof(Guess),
}

#[derive(Clone)]
pub(super) struct Goal {
    /// The tile that names it.
    pub place: Cell,
    /// None if it is guessed.
    pub tiles: Vec<Cell>,
    /// Where standing is enough.
    pub footholds: Vec<Foothold>,
}

/// The middle of a tile's bottom edge.
pub(super) fn foot_of(tile: Cell) -> [f64; 2] {
    [tile.x as f64 + 0.5, tile.y as f64 + 1.0]
}

pub(super) struct Ends {
    pub start: Result<Start, (Cell, EndError)>,
    pub goals: Vec<Goal>,
    pub guesses: Vec<Guess>,
}

impl Ends {
    pub fn new(map: &TileMap, graph: &Graph, may_guess: bool) -> Result<Self, PlayError> {
        let starts = map.starts().count();
        let start = match map.notes().start() {
            Some(_) if starts > MAX_STARTS => return Err(PlayError::TooManyStarts(starts)),
            Some(tile) => marked_start(map, graph, tile),
            None if may_guess => {
                Start::far_left(graph).ok_or((Cell::new(0, 0), EndError::NoPlatforms))
            }
            None => return Err(PlayError::NoStart),
        };
        let goals = map.goals().into_iter().map(|tiles| marked_goal(map, graph, tiles)).collect();
        let mut ends = Self { start, goals, guesses: Vec::new() };
        if may_guess && (map.notes().start().is_none() || ends.goals.is_empty()) {
            ends.guess(map, graph)?;
        }
        Ok(ends)
    }

    /// The same goals from another start.
    pub fn starting_at(&self, map: &TileMap, graph: &Graph, tile: Cell) -> Self {
        Self {
            start: marked_start(map, graph, tile),
            goals: self.goals.clone(),
            guesses: Vec::new(),
        }
    }

    fn guess(&mut self, map: &TileMap, graph: &Graph) -> Result<(), PlayError> {
        let Ok(start) = self.start.as_ref().map(|start| start.landings[0]) else { return Ok(()) };
        let outside = Outside::new(map, graph);
        let is_on_roof = |end: Foothold| outside.is_roof(&graph.platforms()[end.platform()]);
        if map.notes().start().is_none() {
            if is_on_roof(start) {
                return Err(PlayError::OnTheRoof(Guess::Start(start)));
            }
            self.guesses.push(Guess::Start(start));
        }
        if self.goals.is_empty() {
            let all = graph.far_right();
            let footholds: Vec<_> = all.iter().copied().filter(|&end| !is_on_roof(end)).collect();
            let &first = footholds.first().ok_or(PlayError::OnTheRoof(Guess::Goal(all[0])))?;
            let [x, y] = graph.point(first);
            let place = Cell::new(x as usize, (y - 1.0) as usize);
            self.goals.push(Goal { place, tiles: Vec::new(), footholds });
            self.guesses.push(Guess::Goal(first));
        }
        Ok(())
    }
}

fn marked_start(map: &TileMap, graph: &Graph, tile: Cell) -> Result<Start, (Cell, EndError)> {
    Start::at(map, graph, tile).map_err(|error| (tile, error))
}

fn marked_goal(map: &TileMap, graph: &Graph, tiles: Vec<Cell>) -> Goal {
    let standing_in = |&tile: &Cell| {
        let floor = graph.foothold_below(map, tile).ok()?;
        let gap = graph.point(floor)[1] - foot_of(tile)[1];
        (gap < graph.scaled.body_height - EPSILON).then_some(floor)
    };
    let mut footholds: Vec<_> = tiles.iter().filter_map(standing_in).collect();
    if tiles.len() > 1 {
        footholds.sort_by(|a, b| a.platform().cmp(&b.platform()).then(a.x().total_cmp(&b.x())));
        footholds.dedup();
    }
    Goal { place: bottom_middle(&tiles), tiles, footholds }
}

/// The air that is joined to the sky above a map.
struct Outside {
    air: Walls,
    /// Most of the level is walled in, and no mark says that it is played out here.
    is_closed: bool,
    /// The first row is a roof, if one with a hatch.
    has_lid: bool,
}

impl Outside {
    fn new(map: &TileMap, graph: &Graph) -> Self {
        let air = Walls::find(
            map,
            &WallOptions { open: true, outlines: false, ..WallOptions::default() },
        );
        let mut outside = Self { air, is_closed: false, has_lid: false };
        let length = |is_outside: bool| -> usize {
            let platforms =
                graph.platforms().iter().filter(|own| outside.is_over(own) == is_outside);
            platforms.map(|own| own.x1() - own.x0() + 1).sum()
        };
        let notes = map.notes();
        let width = map.size().width;
        let is_marked_outside =
            notes.start().into_iter().chain(notes.goals()).any(|tile| outside.has(tile));
        let is_closed =
            !is_marked_outside && (notes.start().is_some() || 3 * length(false) >= length(true));
        let lid = map.rows().take(1).flatten().filter(|&&tile| tile == Tile::Solid).count();
        outside.has_lid = 3 * lid >= 2 * width && graph.platforms().iter().any(|own| own.y() > 0);
        outside.is_closed = is_closed;
        outside
    }

    fn has(&self, tile: Cell) -> bool {
        self.air.component_at(tile).is_some_and(|air| air.bounds().min.y == 0)
    }

    fn is_over(&self, platform: &Platform) -> bool {
        platform.y() == 0 || self.has(Cell::new(platform.x0(), platform.y() - 1))
    }

    fn is_roof(&self, platform: &Platform) -> bool {
        self.is_closed && self.is_over(platform) || self.has_lid && platform.y() == 0
    }
}
