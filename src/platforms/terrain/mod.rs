//! Where on a map a body of one size can be, and where it can stand. Its parts are the things on
//! the map that matter to a move.

mod doors;
mod grain;
mod rides;
mod springs;
mod targets;
mod uniform_rows;

use std::ops::Range;

pub(super) use doors::Exit;
pub(super) use rides::{number_tracks, rides};
pub(super) use targets::{Targets, Touch};

use self::doors::Doors;
use self::grain::Grain;
use self::rides::track_of;
use self::springs::Springs;
use self::uniform_rows::UniformRows;
use super::platform::platform_of;
use super::span::{EPSILON, Span, ceil, floor};
use super::window::Window;
use super::{Movement, Parts, Platform};
use crate::maze::{Cell, Size};
use crate::support::bit_grid::BitGrid;
use crate::tiles::{Tile, TileMap};

pub(super) struct Terrain {
    pub movement: Movement<Parts>,
    pub size: Size,
    /// Half of the body's width.
    pub half: f64,
    pub grain: Grain,
    divide: usize,
    /// Solid and hazard tiles.
    pub blocked: BitGrid,
    pub solid: BitGrid,
    /// One-way tiles and the tops of ladders.
    pub one_way: BitGrid,
    pub row_has_one_way: Vec<bool>,
    pub ladder: BitGrid,
    pub has_ladders: bool,
    /// Only for a map with ladders or lifts.
    pub uniform_rows: Option<UniformRows>,
    pub springs: Option<Springs>,
    pub doors: Option<Doors>,
    /// The tiles that lifts pass.
    pub track: Option<BitGrid>,
    /// For each platform, a number that the places of one lift share.
    pub track_numbers: Vec<u32>,
    /// The part of the map whose platforms are listed.
    pub window: Window,
    /// In reading order.
    pub platforms: Vec<Platform>,
    /// The platforms of the crouching body, likewise; none if it cannot crouch.
    crawlways: Vec<Platform>,
    /// For each row, the id of the first platform in it or below it.
    first_in_row: Vec<usize>,
}

/// A stretch of a flight, or a place where the body stays.
#[derive(Debug, Clone)]
pub(super) struct Pass {
    /// The rows that the body overlaps.
    pub rows: Range<usize>,
    /// Where it can be meanwhile.
    pub span: Span,
    /// The stage that the stretch ends at.
    pub stage: Option<usize>,
}

impl Terrain {
    pub fn new(map: &TileMap, movement: &Movement) -> Self {
        Self::barred(map, movement, &[], &[])
    }

    /// The body cannot enter the `barriers`, and no fall skips the rows of what is `watched`.
    pub fn barred(map: &TileMap, movement: &Movement, barriers: &[Cell], watched: &[Cell]) -> Self {
        let size = map.size();
        let mut one_way = BitGrid::new(size);
        let mut row_has_one_way = vec![false; size.height];
        let mut has_ladders = false;
        for cell in
            size.cells().filter(|&cell| map.tile(cell) != Tile::Solid && map.holds_feet(cell))
        {
            one_way.set(cell.x, cell.y);
            row_has_one_way[cell.y] = true;
            has_ladders |= map.tile(cell) == Tile::Ladder;
        }
        let movement = movement.on(map);
        let mut terrain = Self {
            half: movement.body_width / 2.0,
            grain: Grain::ONE,
            divide: map.notes().divide(),
            springs: Springs::new(map, movement.spring_factor),
            movement,
            size,
            blocked: BitGrid::pack(size, map.as_slice(), Tile::blocks),
            solid: BitGrid::pack(size, map.as_slice(), |tile| tile == Tile::Solid),
            one_way,
            row_has_one_way,
            ladder: BitGrid::pack(size, map.as_slice(), |tile| tile == Tile::Ladder),
            has_ladders,
            uniform_rows: None,

            doors: Doors::new(map),
            track: track_of(map),
            track_numbers: Vec::new(),
            window: Window::whole(size),
            platforms: Vec::new(),
            crawlways: Vec::new(),
            first_in_row: Vec::new(),
        };
        terrain.grain = terrain.find_grain(map);
        for tile in barriers {
            terrain.blocked.set(tile.x, tile.y);
        }
        terrain.look_at(map, Window::whole(size));
        let is_climbed = has_ladders || terrain.track.is_some();
        terrain.uniform_rows = is_climbed.then(|| UniformRows::new(map, &terrain, watched));
        terrain.track_numbers = number_tracks(&terrain);
        terrain
    }

    /// Lists just the platforms that reach into a window, each of them whole, and perhaps some beside
    /// it. The tracks are left to be numbered.
    pub fn look_at(&mut self, map: &TileMap, window: Window) {
        self.platforms.clear();
        self.crawlways.clear();
        self.first_in_row = vec![0];
        for y in 0..self.size.height {
            if window.rows.contains(&y) {
                let standing = self.rows_passed(y as f64, y as f64);
                let crouched = self.rows_crouched(y);
                let columns = self.to_the_gaps(
                    map,
                    y,
                    crouched.as_ref().unwrap_or(&standing),
                    &window.columns,
                );
                let found = self.find_platforms(map, y, standing, columns.clone());
                self.platforms.extend(found);
                let found = crouched.map(|rows| self.find_platforms(map, y, rows, columns));
                self.crawlways.extend(found.into_iter().flatten());
            }
            self.first_in_row.push(self.platforms.len());
        }
        self.window = window;
    }

    /// Widens some columns until there is a gap at each end that no platform in row `y` crosses.
    fn to_the_gaps(
        &self,
        map: &TileMap,
        y: usize,
        body: &Range<usize>,
        columns: &Range<usize>,
    ) -> Range<usize> {
        let gap = self.movement.body_width.ceil() as usize + 1;
        let is_floor = |x: usize| {
            (map.holds_feet(Cell::new(x, y)) || self.is_track(x, y))
                && !body.clone().any(|row| self.blocked.get(x, row))
        };
        let Range { mut start, mut end } = *columns;
        while let Some(x) = (start.saturating_sub(gap)..start).find(|&x| is_floor(x)) {
            start = x;
        }
        while let Some(x) = (end..self.size.width.min(end + gap)).rfind(|&x| is_floor(x)) {
            end = x + 1;
        }
        start.saturating_sub(gap)..self.size.width.min(end + gap)
    }

    /// Takes in a change of one tile. The platforms are left to be looked at again.
    pub fn update(&mut self, map: &TileMap, Cell { x, y }: Cell) {
        let tile = map.tile(Cell::new(x, y));
        self.blocked.put(x, y, tile.blocks());
        self.solid.put(x, y, tile == Tile::Solid);
        self.ladder.put(x, y, tile == Tile::Ladder);
        // The tile below may have become a ladder's top, or ceased to be one.
        for y in y..self.size.height.min(y + 2) {
            let cell = Cell::new(x, y);
            let holds = map.tile(cell) != Tile::Solid && map.holds_feet(cell);
            if holds != self.one_way.get(x, y) {
                self.one_way.put(x, y, holds);
                self.row_has_one_way[y] =
                    holds || self.one_way.row(y).iter().any(|&word| word != 0);
            }
        }
        self.grain = self.find_grain(map);
        self.uniform_rows = match self.uniform_rows.take() {
            _ if !self.has_ladders && self.track.is_none() => None,
            Some(mut uniform_rows) => {
                uniform_rows.measure(self, x);
                Some(uniform_rows)
            }
            None => Some(UniformRows::new(map, self, &[])),
        };
    }

    #[inline]
    fn is_track(&self, x: usize, y: usize) -> bool {
        self.track.as_ref().is_some_and(|track| track.get(x, y))
    }

    /// Whether two platforms are one, or places of one lift. No move but a ride joins those.
    #[inline]
    pub fn are_one(&self, a: usize, b: usize) -> bool {
        a == b || self.track_numbers.get(a).is_some_and(|&track| track == self.track_numbers[b])
    }

    /// For a body that overlaps some rows.
    fn find_platforms(
        &self,
        map: &TileMap,
        y: usize,
        rows: Range<usize>,
        within: Range<usize>,
    ) -> Vec<Platform> {
        let mut platforms: Vec<Platform> = Vec::new();
        for columns in self.blocked.runs(rows, within, false) {
            let Some(room) = self.room_in(&columns) else { continue };
            let first = platforms.len();
            for x in columns {
                let is_lift = !map.holds_feet(Cell::new(x, y));
                if is_lift && !self.is_track(x, y) {
                    continue;
                }
                let standing = self.touching(&(x..x + 1)).clipped(room);
                let bridges = |last: &&mut Platform| {
                    ((x - last.x1 - 1) as f64) < self.movement.body_width - EPSILON
                        && last.is_lift == is_lift
                };
                match platforms[first..].last_mut().filter(bridges) {
                    Some(last) => (last.x1, last.standing.hi) = (x, standing.hi),
                    None => platforms.push(Platform { y, x0: x, x1: x, standing, is_lift }),
                }
            }
        }
        platforms
    }

    /// The rows that the body overlaps while its feet are between two heights.
    #[inline]
    pub fn rows_passed(&self, upper: f64, lower: f64) -> Range<usize> {
        let clamp = |row: i64| row.clamp(0, self.size.height as i64) as usize;
        clamp(floor(upper - self.movement.body_height))..clamp(ceil(lower))
    }

    /// `None` unless crouching makes the body lower.
    fn rows_crouched(&self, y: usize) -> Option<Range<usize>> {
        let height = self.movement.crouch.filter(|&height| height < self.movement.body_height)?;
        Some(floor(y as f64 - height).max(0) as usize..y)
    }

    /// The platform of the crouching body that one is a part of.
    pub fn crawlway_of(&self, platform: &Platform) -> Option<&Platform> {
        let passed =
            self.crawlways.partition_point(|own| (own.y, own.x1) < (platform.y, platform.x0));
        self.crawlways.get(passed)
    }

    /// Everywhere that the body can crawl to from a platform.
    pub fn crawl_from(&self, platform: &Platform) -> Option<Pass> {
        let rows = self.rows_crouched(platform.y)?;
        let span = self.crawlway_of(platform)?.standing;
        Some(Pass { rows, span, stage: None })
    }

    /// The body at rest anywhere in a span.
    pub fn pass_at(&self, span: Span, y: f64) -> Pass {
        Pass { rows: self.rows_passed(y, y), span, stage: None }
    }

    /// The columns that the body overlaps somewhere in a span.
    #[inline]
    pub fn columns_under(&self, span: Span) -> Range<usize> {
        let clamp = |column: i64| column.clamp(0, self.size.width as i64) as usize;
        clamp(floor(span.lo - self.half))..clamp(ceil(span.hi + self.half))
    }

    /// The column that the body's side is up against, on the left for a `way` below 0. It may be
    /// outside the map.
    #[inline]
    pub fn column_beside(&self, x: f64, way: f64) -> Option<usize> {
        let side = x + way * self.half;
        let edge = Some(floor(side)).filter(|&edge| edge == ceil(side))?;
        Some((edge as usize).wrapping_sub(usize::from(way < 0.0)))
    }

    #[inline]
    pub fn is_solid_in(&self, column: usize, mut rows: Range<usize>) -> bool {
        rows.any(|y| self.solid.get(column, y))
    }

    /// Where the body lies wholly within some columns, if it fits.
    #[inline]
    pub fn room_in(&self, columns: &Range<usize>) -> Option<Span> {
        Some(Span::new(columns.start as f64, columns.end as f64).widened(-self.half))
            .filter(|room| room.len() >= -EPSILON)
    }

    /// Where the body overlaps or touches some columns.
    #[inline]
    pub fn touching(&self, columns: &Range<usize>) -> Span {
        Span::new(columns.start as f64, columns.end as f64).widened(self.half)
    }

    /// The stretches in which the body is clear of a grid's tiles in some rows. They are cut off a
    /// tile beyond `near`, so the cost does not depend on the width of the world.
    #[inline]
    pub fn rooms(
        &self,
        grid: &BitGrid,
        rows: Range<usize>,
        near: Span,
    ) -> impl Iterator<Item = Span> {
        grid.runs(rows, self.columns_under(near.widened(1.0)), false)
            .filter_map(|columns| self.room_in(&columns))
    }

    /// The parts of a span in which the body is clear of all that blocks it in some rows.
    pub fn clear_parts(&self, rows: Range<usize>, span: Span) -> impl Iterator<Item = Span> {
        self.rooms(&self.blocked, rows, span).filter_map(move |room| room.meet(span))
    }

    /// The middle of a tile that is cut into an even number of parts is the left edge of one.
    pub fn middle_of(&self, column: usize) -> f64 {
        column as f64 + if self.divide.is_multiple_of(2) { 0.0 } else { 0.5 }
    }

    /// The id of the platform that a tile supports.
    pub fn platform_of(&self, tile: Cell) -> Option<usize> {
        platform_of(&self.platforms, tile)
    }

    /// The ids of the platforms in row `y` that the body can stand on somewhere in a span.
    #[inline]
    pub fn platforms_at(&self, y: usize, span: Span) -> impl Iterator<Item = usize> {
        let row = self.first_in_row[y]..self.first_in_row[y + 1];
        let passed = self.platforms[row.clone()]
            .partition_point(|platform| platform.standing.hi < span.lo - EPSILON);
        (row.start + passed..row.end)
            .take_while(move |&id| self.platforms[id].standing.lo <= span.hi + EPSILON)
    }
}
