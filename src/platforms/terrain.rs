//! Where on a map a body of one size can be, and where it can stand.

use std::ops::Range;

use super::calm::Calm;
use super::doors::Doors;
use super::rides::{number_tracks, track_of};
use super::span::{EPSILON, Span, ceil, floor};
use super::springs::Springs;
use super::sweep::Pass;
use super::{Movement, Platform};
use crate::bit_grid::BitGrid;
use crate::maze::{Cell, Size};
use crate::tiles::{Tile, TileMap};

pub(super) struct Terrain {
    pub movement: Movement,
    pub size: Size,
    /// Half of the body's width.
    pub half: f64,
    /// Solid and hazard tiles.
    pub blocked: BitGrid,
    pub solid: BitGrid,
    /// One-way tiles and the tops of ladders.
    pub one_way: BitGrid,
    pub row_has_one_way: Vec<bool>,
    pub ladder: BitGrid,
    pub has_ladders: bool,
    /// Only for a map with ladders.
    pub calm: Option<Calm>,
    pub springs: Option<Springs>,
    pub doors: Option<Doors>,
    /// The tiles that lifts pass.
    pub track: Option<BitGrid>,
    track_numbers: Vec<u32>,
    /// In reading order.
    pub platforms: Vec<Platform>,
    /// The platforms of the crouching body, likewise; none if it cannot crouch.
    crawlways: Vec<Platform>,
    /// For each row, the id of the first platform in it or below it.
    first_in_row: Vec<usize>,
}

impl Terrain {
    pub fn new(map: &TileMap, movement: &Movement) -> Self {
        let size = map.size();
        let mut one_way = BitGrid::new(size);
        let mut row_has_one_way = vec![false; size.height];
        let mut has_ladders = false;
        if map.has_special_tiles() {
            for cell in
                size.cells().filter(|&cell| map.tile(cell) != Tile::Solid && map.holds_feet(cell))
            {
                one_way.set(cell.x, cell.y);
                row_has_one_way[cell.y] = true;
                has_ladders |= map.tile(cell) == Tile::Ladder;
            }
        }
        let mut terrain = Self {
            movement: movement.clone(),
            size,
            half: movement.body_width / 2.0,
            blocked: BitGrid::pack(size, map.as_slice(), Tile::blocks),
            solid: BitGrid::pack(size, map.as_slice(), |tile| tile == Tile::Solid),
            one_way,
            row_has_one_way,
            ladder: if has_ladders {
                BitGrid::pack(size, map.as_slice(), |tile| tile == Tile::Ladder)
            } else {
                BitGrid::new(size)
            },
            has_ladders,
            calm: None,
            springs: Springs::new(map),
            doors: Doors::new(map),
            track: track_of(map),
            track_numbers: Vec::new(),
            platforms: Vec::new(),
            crawlways: Vec::new(),
            first_in_row: vec![0],
        };
        for y in 0..size.height {
            let found = terrain.find_platforms(map, y, terrain.rows_passed(y as f64, y as f64));
            terrain.platforms.extend(found);
            if let Some(rows) = terrain.rows_crouched(y) {
                let found = terrain.find_platforms(map, y, rows);
                terrain.crawlways.extend(found);
            }
            terrain.first_in_row.push(terrain.platforms.len());
        }
        terrain.calm = has_ladders.then(|| Calm::new(map, &terrain));
        terrain.track_numbers = number_tracks(&terrain);
        terrain
    }

    /// Whether two platforms are one, or places of one lift. No move but a ride joins those.
    #[inline]
    pub fn are_one(&self, a: usize, b: usize) -> bool {
        a == b || self.track_numbers.get(a).is_some_and(|&track| track == self.track_numbers[b])
    }

    /// For a body that overlaps some rows.
    fn find_platforms(&self, map: &TileMap, y: usize, rows: Range<usize>) -> Vec<Platform> {
        let mut platforms: Vec<Platform> = Vec::new();
        for columns in self.blocked.runs(rows, 0..self.size.width, false) {
            let Some(room) = self.room_in(&columns) else { continue };
            let first = platforms.len();
            for x in columns {
                let is_lift = !map.holds_feet(Cell::new(x, y));
                if is_lift && !self.track.as_ref().is_some_and(|track| track.get(x, y)) {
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
        let (rows, span) = (self.rows_crouched(platform.y)?, self.crawlway_of(platform)?.standing);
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
