//! The platform graph for Graphviz.

use std::io::{self, Write};

use super::Page;
use crate::platforms::LinkKind;
use crate::text::{Decimal, printable};

pub(super) fn write(out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
    let Page { map, graph, routed: play, .. } = *page;
    writeln!(out, "digraph platforms {{\n  node [shape=box];")?;
    if let Some(title) = map.notes().title() {
        writeln!(
            out,
            "  label=\"{}\";",
            printable(title).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
        )?;
    }
    for (id, platform) in graph.platforms().iter().enumerate() {
        writeln!(
            out,
            "  {id} [label=\"{id}\\ny={} x={}..{}\"];",
            platform.y(),
            platform.x0(),
            platform.x1()
        )?;
    }
    let route = play.and_then(|play| play.route().ok()).map_or(&[][..], |route| route.links());
    let taken: std::collections::HashSet<_> =
        route.iter().map(|link| (link.from(), link.to())).collect();
    for link in graph.links() {
        let style = match link.kind() {
            LinkKind::Fall => "dashed",
            LinkKind::Jump => "solid",
            LinkKind::Climb => "dotted",
        };
        let emphasis =
            if taken.contains(&(link.from(), link.to())) { ", color=red, penwidth=2" } else { "" };
        writeln!(
            out,
            "  {} -> {} [label=\"{} {}\", style={style}{emphasis}];",
            link.from(),
            link.to(),
            link.kind(),
            Decimal(link.cost())
        )?;
    }
    writeln!(out, "}}")
}
