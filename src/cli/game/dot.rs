//! The graph of a game's levels, for Graphviz.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::cli::convert::graph::quoted_for_dot;
use crate::game::{Passage, Play, World};
use crate::platforms::Site;

/// The first level is bold, and one that no play enters is dashed. A shared edge has no arrow.
pub(super) fn write(
    out: &mut impl Write,
    world: &World,
    play: &Play<'_>,
    passages: &[Passage],
) -> io::Result<()> {
    let levels: Vec<_> = world.levels().map(|(_, level)| level).collect();
    let number_of =
        |site: Site| levels.iter().position(|&own| std::ptr::eq(own, world.level_at(site)));
    writeln!(out, "digraph game {{\n  node [shape=box];")?;
    for (number, (&level, is_entered)) in levels.iter().zip(play.entered_levels()).enumerate() {
        let style = match is_entered {
            _ if std::ptr::eq(level, world.first()) => ", style=bold",
            false => ", style=dashed",
            true => "",
        };
        writeln!(out, "  {number} [label={}{style}];", quoted_for_dot(level.name()))?;
    }
    let edges = passages.iter().filter_map(|own| {
        Some((number_of(own.from)?, number_of(own.to)?, own.is_edge, &own.needs))
    });
    for (from, to, is_edge, needs) in edges.collect::<BTreeSet<_>>() {
        let direction = if is_edge { ", dir=none" } else { "" };
        writeln!(
            out,
            "  {from} -> {to} [label={}{direction}];",
            quoted_for_dot(&needs.join(", "))
        )?;
    }
    writeln!(out, "}}")
}
