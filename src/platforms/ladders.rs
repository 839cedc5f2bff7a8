//! Ladders, as the heights at which the body can hold on to them.
//!
//! The body may let go at any height. The heights tried are those where its feet or its head cross
//! a row boundary, every half tile, and the highest from which each row is a survivable fall.

use std::ops::Range;

use super::span::{EPSILON, Endpoint, GRIP, Span};
use super::stage::Stage;
use super::sweep::Sweep;
use super::terrain::Terrain;
use crate::support::groups::Groups;

#[derive(Debug, Clone, Copy)]
pub(super) struct Rung {
    pub ladder: usize,
    pub y: f64,
    /// Where the body can be at this height; it would rather be in the ladder's middle.
    pub endpoint: Endpoint,
    /// Where it can be on the way to the next rung, if that way is open.
    pub way_down: Option<Span>,
}

#[derive(Debug, Clone)]
struct Ladder {
    x: usize,
    rows: Range<usize>,
    /// Its rungs, from the top.
    rungs: Range<usize>,
}

pub(super) struct Ladders {
    all: Vec<Ladder>,
    /// The ladders of each column of the window, from the top.
    by_column: Groups<u32>,
    pub rungs: Vec<Rung>,
}

impl Ladders {
    /// Those in the columns of the terrain's window; `None` if there are none.
    pub fn new(terrain: &Terrain) -> Option<Self> {
        if !terrain.has_ladders {
            return None;
        }
        let size = terrain.size;
        let tiles = &terrain.ladder;
        let columns = terrain.window.columns.clone();
        let mut ladders = Vec::new();
        let mut rungs = Vec::new();
        for top in 0..size.height {
            for x in tiles
                .runs(top..top + 1, columns.clone(), true)
                .flatten()
                .filter(|&x| !tiles.get(x, top.wrapping_sub(1)))
            {
                let rows = top..top + (top..size.height).take_while(|&y| tiles.get(x, y)).count();
                let first = rungs.len();
                add_rungs(terrain, ladders.len(), x, &rows, &mut rungs);
                ladders.push(Ladder { x, rows, rungs: first..rungs.len() });
            }
        }
        let by_column = Groups::new(
            columns.len(),
            ladders.iter().map(|ladder| ladder.x - columns.start).zip(0..),
        );
        (!rungs.is_empty()).then_some(Self { all: ladders, by_column, rungs })
    }

    /// The rungs that can be taken at one height from somewhere in `span`, without moving up or
    /// down: those of the ladders that the body overlaps, or stands on top of.
    pub fn at_height(&self, terrain: &Terrain, span: Span, y: f64) -> impl Iterator<Item = usize> {
        let rungs = self.within_reach(terrain, terrain.rows_passed(y, y + 4.0 * EPSILON), span, y);
        rungs.filter(move |&rung| (self.rungs[rung].y - y).abs() <= EPSILON)
    }

    /// The column and the rows of the ladder that a rung is on.
    pub fn tiles_of(&self, rung: usize) -> (usize, Range<usize>) {
        let Ladder { x, rows, .. } = &self.all[self.rungs[rung].ladder];
        (*x, rows.clone())
    }

    /// The rungs above and below one, where the way is open.
    pub fn neighbours(&self, rung: usize) -> impl Iterator<Item = usize> + use<> {
        let up = rung.checked_sub(1).filter(|&above| self.rungs[above].way_down.is_some());
        up.into_iter().chain(self.rungs[rung].way_down.map(|_| rung + 1))
    }

    /// Each rung that can be caught at a stage, with that stage.
    pub fn caught(
        &self,
        terrain: &Terrain,
        sweep: &Sweep<'_>,
    ) -> impl Iterator<Item = (usize, usize)> {
        sweep.passages().flat_map(move |(stage, rows)| {
            let Stage { span, y, .. } = sweep.stages[stage];
            self.within_reach(terrain, rows, span, y).map(move |rung| (rung, stage))
        })
    }

    /// For each ladder in `rows` that the body overlaps somewhere in `span`, its rung nearest `y`.
    fn within_reach(
        &self,
        terrain: &Terrain,
        rows: Range<usize>,
        span: Span,
        y: f64,
    ) -> impl Iterator<Item = usize> {
        let under = terrain.columns_under(span);
        let window = &terrain.window.columns;
        let under = under.start.max(window.start)..under.end.min(window.end);
        let columns = terrain.ladder.runs(rows.clone(), under, true).flatten();
        let ladders = columns.flat_map(move |x| {
            let ladder = |&id: &u32| &self.all[id as usize];
            let column = &self.by_column[x - window.start];
            let Range { start, end } = rows.clone();
            let passed = column.partition_point(|id| ladder(id).rows.end <= start);
            column[passed..].iter().map(ladder).take_while(move |ladder| ladder.rows.start < end)
        });
        ladders.filter_map(move |ladder| {
            let below = ladder.rungs.start
                + self.rungs[ladder.rungs.clone()].partition_point(|rung| rung.y < y);
            let around =
                below.saturating_sub(1).max(ladder.rungs.start)..(below + 1).min(ladder.rungs.end);
            let distance = |rung: usize| (self.rungs[rung].y - y).abs();
            let nearest = around.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
            (distance(nearest) < 0.5 * terrain.grain.rows as f64
                && self.rungs[nearest].endpoint.allowed.meet(span).is_some())
            .then_some(nearest)
        })
    }
}

fn add_rungs(
    terrain: &Terrain,
    ladder: usize,
    x: usize,
    rows: &Range<usize>,
    rungs: &mut Vec<Rung>,
) {
    let movement = &terrain.movement;
    let bottom = rows.end as f64 + movement.body_height;
    let grain = terrain.grain.rows as f64;
    let mut offsets = [
        0.0,
        0.5 * grain,
        movement.body_height % grain,
        (-movement.max_fall.unwrap_or(0.0)).rem_euclid(grain).abs(),
    ];
    offsets.sort_by(f64::total_cmp);
    let heights = (rows.start..)
        .step_by(terrain.grain.rows)
        .flat_map(|row| offsets.map(|offset| row as f64 + offset));
    let mut heights: Vec<_> = heights.take_while(|&y| y <= bottom + EPSILON).collect();
    heights.dedup_by(|lower, upper| *lower - *upper <= EPSILON);

    let grip = terrain.touching(&(x..x + 1)).widened(-GRIP);
    let room = |upper, lower| {
        terrain
            .rooms(&terrain.blocked, terrain.rows_passed(upper, lower), grip)
            .find_map(|room| room.meet(grip))
    };
    for (index, &y) in heights.iter().enumerate() {
        if let Some(allowed) = room(y, y) {
            let endpoint =
                Endpoint { allowed, comfortable: Span::point(allowed.nearest_to(x as f64 + 0.5)) };
            rungs.push(Rung {
                ladder,
                y,
                endpoint,
                way_down: heights.get(index + 1).and_then(|&next| room(y, next)),
            });
        }
    }
}
