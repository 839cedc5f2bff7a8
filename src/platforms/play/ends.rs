//! Where a level starts and ends, and what is guessed where it does not say.

use super::start::Start;
use crate::maze::Cell;
use crate::platforms::span::EPSILON;
use crate::platforms::{Foothold, Graph, Place, Platform};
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

#[derive(Clone)]
pub(crate) struct Ends {
    /// At least one.
    pub starts: Vec<Place>,
    /// The tiles of each goal.
    pub goals: Vec<Vec<Cell>>,
    /// Where the goal is guessed: to stand on one of these tiles is to reach it.
    pub floors: Vec<Cell>,
    pub guesses: Vec<Guess>,
}

impl Ends {
    /// Those that a map marks.
    pub fn marked(map: &TileMap) -> Result<Self, PlayError> {
        let starts: Vec<_> = map.starts().map(Place::at).collect();
        if starts.len() > MAX_STARTS {
            return Err(PlayError::TooManyStarts(starts.len()));
        }
        Ok(Self { starts, goals: map.goals(), floors: Vec::new(), guesses: Vec::new() })
    }

    pub(super) fn new(map: &TileMap, graph: &Graph, may_guess: bool) -> Result<Self, PlayError> {
        let mut ends = Self::marked(map)?;
        if may_guess && (ends.starts.is_empty() || ends.goals.is_empty()) {
            ends.guess(map, graph)?;
        }
        if ends.starts.is_empty() { Err(PlayError::NoStart) } else { Ok(ends) }
    }

    /// The marked goals, or the one that is guessed.
    pub(super) fn goals_of(
        map: &TileMap,
        graph: &Graph,
        goals: &[impl AsRef<[Cell]>],
        floors: &[Cell],
    ) -> Vec<Goal> {
        let on_floor = |&tile: &Cell| Some(graph.foothold(graph.platform_of(tile)?, tile.x));
        let footholds: Vec<_> = floors.iter().filter_map(on_floor).collect();
        let guessed = footholds.first().copied().map(|first| Goal {
            place: tile_of(graph.point(first)),
            tiles: Vec::new(),
            footholds,
        });
        goals
            .iter()
            .map(|tiles| marked_goal(map, graph, tiles.as_ref().to_vec()))
            .chain(guessed)
            .collect()
    }

    fn guess(&mut self, map: &TileMap, graph: &Graph) -> Result<(), PlayError> {
        let is_start_guessed = self.starts.is_empty();
        if is_start_guessed {
            let feet = graph.far_left().map_or([0.0; 2], |start| graph.point(start));
            self.starts.push(Place::standing(tile_of(feet), feet));
        }
        let Ok(start) = Start::of(map, graph, self.starts[0]) else { return Ok(()) };
        let outside = Outside::new(map, graph);
        let is_on_roof = |end: Foothold| outside.is_roof(&graph.platforms()[end.platform()]);
        if is_start_guessed {
            let guess = Guess::Start(start.landings[0]);
            if is_on_roof(start.landings[0]) {
                return Err(PlayError::OnTheRoof(guess));
            }
            self.guesses.push(guess);
        }
        if self.goals.is_empty() {
            let all = graph.far_right();
            let footholds: Vec<_> = all.iter().copied().filter(|&end| !is_on_roof(end)).collect();
            let &first = footholds.first().ok_or(PlayError::OnTheRoof(Guess::Goal(all[0])))?;
            let platforms = footholds.iter().map(|end| graph.platforms()[end.platform()]);
            self.floors = platforms.map(|own| Cell::new(own.x1(), own.y())).collect();
            self.guesses.push(Guess::Goal(first));
        }
        Ok(())
    }
}

/// The tile that some feet stand in.
pub(crate) fn tile_of([x, y]: [f64; 2]) -> Cell {
    Cell::new(x as usize, (y - 1.0) as usize)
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
