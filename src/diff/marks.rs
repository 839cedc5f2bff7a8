//! The ends, items, devices, labels, weights and paths in which two maps differ.

use std::collections::{BTreeMap, BTreeSet};

use super::{Change, Levels, Mark, Place, Terrain};
use crate::analyze::Ends;
use crate::analyze::paths::cells_along;
use crate::maze::{Cell, Grid, Maze, Notes, Way};
use crate::tiles::Device;
use crate::tiles::legend::Meaning;

/// What a mark says, and where it is in its tile.
type Value = (String, [usize; 2]);

/// All the marks of one map.
#[derive(Default)]
struct Marks {
    values: BTreeMap<(Mark, Place), BTreeSet<Value>>,
    path: Option<Vec<Place>>,
    /// What is left of the path once it has run off the grid.
    stray_steps: Vec<Way>,
}

/// Gives the place of a cell of one map in the new map, and where the cell is in that.
type Locate<'a> = &'a dyn Fn(Cell) -> (Place, [usize; 2]);

impl Marks {
    fn add(&mut self, mark: Mark, cell: Cell, value: impl Into<String>, locate: Locate<'_>) {
        let (place, within) = locate(cell);
        self.values.entry((mark, place)).or_default().insert((value.into(), within));
    }

    /// `start` is where the path begins if the notes do not say.
    fn of(
        notes: &Notes,
        grid: &Grid,
        start: impl Fn() -> Option<Cell>,
        locate: Locate<'_>,
    ) -> Self {
        let mut marks = Self::default();
        let path = path_of(notes, grid, start);
        // A drawing shows the ends of a path, whether or not notes name them.
        let start = notes.start().or_else(|| path.as_ref()?.first().copied());
        let mut goals: Vec<_> = notes.goals().collect();
        if goals.is_empty() {
            goals.extend(path.as_deref().and_then(<[_]>::last));
        }
        for (mark, cells) in [(Mark::Start, Vec::from_iter(start)), (Mark::Goal, goals)] {
            for cell in cells {
                marks.add(mark, cell, mark.name(), locate);
            }
        }
        // A drawing with other labels has the letters of its ends among them.
        let is_an_end = |&(cell, text): &(Cell, &str)| {
            text == "S" && start == Some(cell)
                || text == "G" && notes.goals().any(|goal| goal == cell)
        };
        for (cell, text) in notes.labels().filter(|label| !is_an_end(label)) {
            marks.add(Mark::Label, cell, text, locate);
        }
        let walked = path.as_ref().map_or(0, |cells| cells.len().saturating_sub(1));
        marks.stray_steps = notes.path().unwrap_or_default().iter().skip(walked).copied().collect();
        let weights: BTreeMap<_, _> =
            notes.weights().map(|(cell, cost)| (cell.reading_order(), (cell, cost))).collect();
        for &(cell, cost) in weights.values().filter(|&&(_, cost)| cost != 1) {
            marks.add(Mark::Weight, cell, cost.to_string(), locate);
        }
        for (cell, device) in notes.devices() {
            let value = match device {
                Device::DoorTo(exit) => format!("door to {}", locate(*exit).0),
                device => format!("{} {}", device.name(), device.value()),
            };
            marks.add(Mark::Device, cell, value.trim_end(), locate);
        }
        marks.path = path.map(|cells| cells.into_iter().map(|cell| locate(cell).0).collect());
        marks
    }

    fn changes_to(&self, new: &Self) -> Vec<Change> {
        let keys: BTreeSet<_> = self.values.keys().chain(new.values.keys()).collect();
        let value_in = |marks: &Self, key| {
            let texts: BTreeSet<_> =
                marks.values.get(key)?.iter().map(|(text, _)| text.as_str()).collect();
            Some(Vec::from_iter(texts).join(" and "))
        };
        let differing = keys.into_iter().filter(|&key| self.values.get(key) != new.values.get(key));
        let mut changes: Vec<_> = differing
            .map(|key| Change::Mark {
                mark: key.0,
                place: key.1,
                old: value_in(self, key),
                new: value_in(new, key),
            })
            .collect();
        for end in [Mark::Start, Mark::Goal] {
            join_into_a_move(&mut changes, end);
        }
        if self.path != new.path || self.stray_steps != new.stray_steps {
            changes.extend(path_change(self.path.as_deref(), new.path.as_deref()));
        }
        changes
    }
}

/// Its cells, whatever walls are between them.
fn path_of(notes: &Notes, grid: &Grid, start: impl Fn() -> Option<Cell>) -> Option<Vec<Cell>> {
    let Some(steps) = notes.path() else { return notes.route().map(<[_]>::to_vec) };
    Some(notes.start().or_else(start).map(|own| cells_along(grid, own, steps)).unwrap_or_default())
}

/// An end that is gone from one place and new in one other has moved.
fn join_into_a_move(changes: &mut Vec<Change>, end: Mark) {
    let is_its = |change: &Change| matches!(change, Change::Mark { mark, .. } if *mark == end);
    let Some(first) = changes.iter().position(is_its) else { return };
    let own = &changes[first..][..changes[first..].iter().take_while(|own| is_its(own)).count()];
    if let [Change::Mark { place: from, new: None, .. }, Change::Mark { place, old: None, .. }]
    | [Change::Mark { place, old: None, .. }, Change::Mark { place: from, new: None, .. }] = *own
    {
        changes.splice(first..first + 2, [Change::Moved { mark: end, from, place }]);
    }
}

fn path_change(old: Option<&[Place]>, new: Option<&[Place]>) -> Option<Change> {
    let shared = old
        .unwrap_or_default()
        .iter()
        .zip(new.unwrap_or_default())
        .take_while(|(was, is)| was == is);
    let place = shared.last().map(|(_, is)| is).or_else(|| new.or(old)?.first())?;
    let steps = |cells: &[Place]| cells.len().saturating_sub(1);
    Some(Change::Path { place: *place, old: old.map(steps), new: new.map(steps) })
}

pub(super) fn of_mazes(old: &Maze, new: &Maze) -> Vec<Change> {
    let [old, new] = [old, new].map(|maze| {
        let start = || Some(Ends::of(maze)?.start);
        Marks::of(maze.notes(), maze.grid(), start, &|cell| (cell.into(), [0, 0]))
    });
    old.changes_to(&new)
}

pub(super) fn of_levels(levels: &Levels<'_>) -> Vec<Change> {
    // Where one level is divided more finely, the places inside a tile cannot be held together.
    let parts = if levels.old.divide == levels.new.divide { levels.new.divide } else { 1 };
    // A converted map keeps no body.
    let has_bodies = levels.old.map.body().and(levels.new.map.body()).is_some();
    let of_level = |level: &Terrain<'_>, place_of: &dyn Fn(Cell) -> Place| {
        let locate = |cell: Cell| (place_of(cell), [cell.x % parts, cell.y % parts]);
        let map = &level.map;
        let start = || Some(Ends::of(&map.to_open_cells())?.start);
        let mut marks = Marks::of(map.notes(), &map.size().into(), start, &locate);
        map.starts().skip(1).for_each(|cell| marks.add(Mark::Start, cell, "start", &locate));
        map.items().iter().for_each(|(kind, cell)| marks.add(Mark::Item, cell, kind, &locate));
        let mut stacks = BTreeMap::new();
        for prop in map.props() {
            if let Meaning::Item(kind) = &prop.meaning {
                stacks.entry((prop.place.reading_order(), kind)).or_insert((prop.place, 0)).1 += 1;
            }
            let Some(mut words) = prop.in_words() else { continue };
            // One key opens all of it, so two locks side by side are not the same as one.
            let tiles: BTreeSet<_> = prop.tiles.iter().map(|&cell| place_of(cell)).collect();
            if prop.script.terms.spends && tiles.len() > 1 {
                words = format!("{words}, {} tiles at once", tiles.len());
            }
            prop.tiles.iter().for_each(|&cell| marks.add(Mark::Prop, cell, &words, &locate));
        }
        for ((_, kind), (cell, count)) in stacks.into_iter().filter(|(_, (_, count))| *count > 1) {
            marks.add(Mark::Prop, cell, format!("stack of {count} of {kind}"), &locate);
        }
        if let Some(([width, height], cell)) = map.body().zip(map.starts().next())
            && has_bodies
        {
            marks.add(Mark::Prop, cell, format!("body of {width}x{height} pixels"), &locate);
        }
        marks
    };
    let old = of_level(&levels.old, &|cell| levels.place_of_old(cell));
    old.changes_to(&of_level(&levels.new, &|cell| levels.place_of_new(cell)))
}

impl Levels<'_> {
    /// Where a tile of the old map is now. If its row or its column is lost, where it was.
    pub(super) fn place_of_old(&self, cell: Cell) -> Place {
        let whole = self.old.whole(cell);
        self.alignment
            .new_of(whole)
            .map_or_else(|| self.old.place(whole), |own| self.new.place(own))
    }

    pub(super) fn place_of_new(&self, cell: Cell) -> Place {
        self.new.place(self.new.whole(cell))
    }
}
