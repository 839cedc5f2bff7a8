//! The platform graph as text, CSV and SQL, and the rows that JSON shares with them.

use std::io::{self, Write};

use super::Page;
use crate::maze::Cell;
use crate::platforms::{AirMove, Link, LinkKind, Platform, Playthrough, Step, Waypoint};
use crate::table::schema::{ITEMS, LINKS, PATHS, PLATFORMS, ROUTE};
use crate::table::{TableWriter, Value, row};

impl Page<'_> {
    /// A platform's `y`, `x0` and `x1`. In tiles `x1` is that of its last whole tile, and in pixels
    /// its right edge.
    pub(super) fn extent(&self, platform: &Platform) -> [f64; 3] {
        let [x0, y] = self.units.tile(Cell::new(platform.x0(), platform.y()));
        let right = self.units.x(platform.x1() as f64 + 1.0);
        [y, x0, if self.is_in_pixels { right } else { right - 1.0 }]
    }

    pub(super) fn platform_row(&self, id: usize, platform: &Platform) -> [Value<'static>; 5] {
        let [y, x0, x1] = self.extent(platform);
        row![self.origin.number, id, y, x0, x1]
    }

    pub(super) fn link_row(&self, link: &Link) -> [Value<'static>; 8] {
        let [takeoff, landing] = [link.takeoff(), link.landing()].map(|x| self.units.x(x));
        let (rise, cost) = (self.units.height(link.rise()), self.units.width(link.cost()));
        row![
            self.origin.number,
            link.from(),
            link.to(),
            link.kind().name(),
            rise,
            takeoff,
            landing,
            cost
        ]
    }

    pub(super) fn step_row(&self, number: usize, step: &Step<'_>) -> [Value<'static>; 7] {
        let ([x, y], cost) = (self.units.point([step.x, step.y]), self.units.width(step.cost));
        row![self.origin.number, number, step.name(), step.platform, x, y, cost]
    }

    pub(super) fn item_row<'k>(&self, kind: &'k str, tile: Cell) -> [Value<'k>; 4] {
        let [x, y] = self.units.tile(tile);
        row![self.origin.number, kind, x, y]
    }
}

/// How the body comes to a point of a path.
pub(super) fn move_to(link: &Link, point: &Waypoint) -> &'static str {
    match point.air_move {
        Some(AirMove::CoyoteJump(_)) => "jump",
        Some(AirMove::Jump(_)) => "air-jump",
        Some(AirMove::WallJump(_)) => "wall-jump",
        Some(AirMove::Dash) => "dash",
        Some(AirMove::Spring(_)) => "spring",
        Some(AirMove::Door) => "door",
        None if link.kind() == LinkKind::Ride => "ride",
        None if point.is_climbing => "climb",
        None if point.is_on_foot => "walk",
        None => "fly",
    }
}

pub(super) fn write(
    out: &mut impl Write,
    writer: &mut TableWriter,
    page: &Page<'_>,
) -> io::Result<()> {
    let graph = page.graph;
    if writer.enter(out, &PLATFORMS)? {
        for (id, platform) in graph.platforms().iter().enumerate() {
            writer.row(out, &page.platform_row(id, platform))?;
        }
    }
    if writer.enter(out, &LINKS)? {
        graph.links().iter().try_for_each(|link| writer.row(out, &page.link_row(link)))?;
    }
    if writer.enter(out, &PATHS)? {
        for link in graph.links() {
            for (seq, point) in link.path().iter().enumerate() {
                let how = if seq == 0 { "start" } else { move_to(link, point) };
                let [x, y] = page.units.point([point.x, point.y]);
                writer
                    .row(out, &row![page.origin.number, link.from(), link.to(), seq, x, y, how])?;
            }
        }
    }
    if writer.enter(out, &ROUTE)? {
        for (number, step) in page.routed().into_iter().flat_map(Playthrough::steps).enumerate() {
            writer.row(out, &page.step_row(number, &step))?;
        }
    }
    if writer.enter(out, &ITEMS)? {
        for (kind, cell) in page.map.items().iter() {
            writer.row(out, &page.item_row(kind, cell))?;
        }
    }
    Ok(())
}
