//! The platform graph for Graphviz.

use std::io::{self, Write};

use super::Page;
use crate::cli::convert::graph::write_title;
use crate::platforms::{LinkKind, Playthrough};
use crate::support::text::Decimal;

pub(super) fn write(out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
    let Page { map, graph, .. } = *page;
    writeln!(out, "digraph platforms {{\n  node [shape=box];")?;
    write_title(out, map.notes().title())?;
    for (id, platform) in graph.platforms().iter().enumerate() {
        let [y, x0, x1] = page.extent(platform).map(Decimal);
        writeln!(out, "  {id} [label=\"{id}\\ny={y} x={x0}..{x1}\"];")?;
    }
    let route = page.routed().and_then(Playthrough::route).map_or(&[][..], |route| route.links());
    let taken: std::collections::HashSet<_> =
        route.iter().map(|link| (link.from(), link.to())).collect();
    for link in graph.links() {
        let style = match link.kind() {
            LinkKind::Fall => "dashed",
            LinkKind::Jump | LinkKind::Walk | LinkKind::Crawl | LinkKind::Ride => "solid",
            LinkKind::Climb => "dotted",
            LinkKind::AirJump
            | LinkKind::WallJump
            | LinkKind::Dash
            | LinkKind::Spring
            | LinkKind::Door => "bold",
        };
        let emphasis =
            if taken.contains(&(link.from(), link.to())) { ", color=red, penwidth=2" } else { "" };
        writeln!(
            out,
            "  {} -> {} [label=\"{} {}\", style={style}{emphasis}];",
            link.from(),
            link.to(),
            link.kind(),
            Decimal(page.units.width(link.cost()))
        )?;
    }
    writeln!(out, "}}")
}
