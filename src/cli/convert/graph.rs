//! A maze for Graphviz: a node for each cell, at its place in the picture.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::{Entry, Session};
use crate::format::Loss;
use crate::maze::notes::Note;
use crate::maze::{Joint, Maze};
use crate::support::text::{Decimal, printable};

pub fn write_graph(session: &mut Session, entry: Entry<'_>) -> Result<()> {
    let notes = Loss::of_notes(entry.map.notes(), |note| matches!(note, Note::Title(_)));
    session.lose(entry.origin, "dot", &[entry.things(), notes].concat())?;
    Ok(write(&mut session.out, &entry.map.into_cells().0)?)
}

/// The line that gives a graph its title.
pub fn write_title(out: &mut impl Write, title: Option<&str>) -> io::Result<()> {
    title.map_or(Ok(()), |title| writeln!(out, "  label={};", quoted_for_dot(title)))
}

pub fn quoted_for_dot(text: &str) -> String {
    format!(
        "\"{}\"",
        printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}

fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    // A square stands at its own x and y.
    let shift = if maze.is_square() { 0.5 } else { 0.0 };
    writeln!(out, "graph maze {{\n  layout=neato;")?;
    write_title(out, maze.notes().title())?;
    for place in maze.places() {
        let cell = maze.above(place);
        let [x, y] = maze.grid().tiling().centre(place).map(|own| own - shift);
        let look = if cell == place {
            format!("label=\"{},{}\"", cell.x, cell.y)
        } else {
            "shape=point".into()
        };
        writeln!(out, "  {} [{look}, pos=\"{},{}!\"];", maze.slot(place), Decimal(x), Decimal(-y))?;
    }
    for Joint { from, to, .. } in maze.joints(|place| maze.open_ways(place)) {
        writeln!(out, "  {} -- {};", maze.slot(from), maze.slot(to))?;
    }
    writeln!(out, "}}")
}
