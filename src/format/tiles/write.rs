//! Writes `tiles` and `blocks` in the default legend. What the picture cannot hold becomes notes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::is_reserved;
use crate::format::heading::write_notes;
use crate::maze::notes::Note;
use crate::maze::{Cell, Notes};
use crate::tiles::legend::{ITEMS, symbol};
use crate::tiles::{Layers, Tile, TileMap};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Open tiles are dots, and a path is a note.
    Tiles,
    /// Open tiles are spaces, and a path is drawn with `+`.
    Blocks,
}

/// Characters that stand in place of open tiles, by reading order.
type Marks = BTreeMap<(usize, usize), char>;

/// `follows_narrow` if the map before it in the stream is 3 wide.
pub(crate) fn write(
    out: &mut impl Write,
    map: &TileMap,
    dialect: Dialect,
    follows_narrow: bool,
) -> io::Result<()> {
    let (mut marks, item_notes) = item_marks(map);
    let mut notes = map.notes().clone();
    notes.retain(|note| !is_reserved(note));
    if let Some(route) = route_marks(map, dialect) {
        marks.extend(route);
        notes.retain(|note| !matches!(note, Note::Start(_) | Note::Goal(_) | Note::Path(_)));
    }
    // Below a map that is 3 wide, `---` is a row unless a note follows it.
    let needs_a_note = follows_narrow && notes.is_empty() && item_notes.is_empty();
    if needs_a_note || (notes.has_spatial() && map.has_maze_shape()) {
        notes.push(Note::InTiles);
    }
    write_notes(out, &notes)?;
    write_notes(out, &item_notes)?;
    write_rows(out, map, &marks, dialect)
}

pub(crate) fn write_layers(out: &mut impl Write, layers: &Layers) -> io::Result<()> {
    write_notes(out, layers.notes())?;
    for (name, map) in layers.iter() {
        let mut heading = Notes::default();
        heading.add("layer", name);
        let (mut marks, item_notes) = item_marks(map);
        if let Some(route) = route_marks(map, Dialect::Blocks) {
            marks.extend(route);
        } else {
            let ends =
                map.notes().iter().filter(|note| matches!(note, Note::Start(_) | Note::Goal(_)));
            ends.for_each(|note| heading.push(note.clone()));
        }
        for (tile, device) in map.devices() {
            heading.push(Note::Device(tile, device.clone()));
        }
        write_notes(out, &heading)?;
        write_notes(out, &item_notes)?;
        write_rows(out, map, &marks, Dialect::Tiles)?;
    }
    Ok(())
}

fn item_marks(map: &TileMap) -> (Marks, Notes) {
    let mut marks = Marks::new();
    let mut notes = Notes::default();
    for (kind, cell) in map.items().iter() {
        match ITEMS.iter().find(|&&(_, name)| name == kind && map.tile(cell) == Tile::Open) {
            Some(&(symbol, _)) => _ = marks.insert(cell.reading_order(), symbol),
            None => notes.add("item", format_args!("{},{} {kind}", cell.x, cell.y)),
        }
    }
    (marks, notes)
}

/// The start, the goals and the path as characters, if they would be read back the same.
fn route_marks(map: &TileMap, dialect: Dialect) -> Option<Marks> {
    let notes = map.notes();
    let mut marks = Marks::new();
    let mut mark = |cell: Cell, symbol| {
        let is_free = map.size().contains(cell)
            && map.tile(cell) == Tile::Open
            && map.items().at(cell).is_none();
        (is_free && marks.insert(cell.reading_order(), symbol).is_none()).then_some(())
    };
    notes.start().map_or(Some(()), |start| mark(start, 'S'))?;
    notes.goals().try_for_each(|goal| mark(goal, 'G'))?;
    if let Some(path) = notes.path() {
        if dialect != Dialect::Blocks || !map.has_maze_shape() {
            return None;
        }
        let (last, steps) = path.split_last()?;
        let end = steps.iter().try_fold(notes.start()?, |at, &step| {
            map.size().neighbour(at, step.direction()).filter(|&next| mark(next, '+').is_some())
        })?;
        let end = map.size().neighbour(end, last.direction())?;
        if steps.is_empty() || !notes.goals().eq([end]) {
            return None;
        }
    }
    Some(marks)
}

fn write_rows(
    out: &mut impl Write,
    map: &TileMap,
    marks: &Marks,
    dialect: Dialect,
) -> io::Result<()> {
    let open = if dialect == Dialect::Blocks { b' ' } else { b'.' };
    let solid = symbol(Tile::Solid) as u8;
    let mut text = Vec::with_capacity(map.size().width + 1);
    for (y, row) in map.rows().enumerate() {
        text.clear();
        // A row of nothing but walls and floor is vector code.
        text.extend(row.iter().map(|&tile| if tile == Tile::Open { open } else { solid }));
        let is_plain = |tile: Tile| (tile == Tile::Open) | (tile == Tile::Solid);
        if !row.iter().fold(true, |all, &tile| all & is_plain(tile)) {
            let others = text.iter_mut().zip(row).filter(|&(_, &tile)| !is_plain(tile));
            others.for_each(|(byte, &tile)| *byte = symbol(tile) as u8);
        }
        marks.range((y, 0)..(y + 1, 0)).for_each(|(&(_, x), &mark)| text[x] = mark as u8);
        // A row of nothing but spaces would pass for a blank line.
        if text.trim_ascii().is_empty() {
            text.fill(b'.');
        }
        text.push(b'\n');
        out.write_all(&text)?;
    }
    Ok(())
}
