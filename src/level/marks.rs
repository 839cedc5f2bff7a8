//! Puts starts, goals, items and devices on tiles, once the terrain is known.

use std::collections::HashSet;
use std::sync::Arc;

use super::cover::cover;
use super::props::Props;
use super::{Grid, Label, Shape};
use crate::input::{Notices, Problem, Subject};
use crate::maze::Cell;
use crate::support::text::Decimal;
use crate::tiles::legend::{Meaning, Script};
use crate::tiles::{Device, TileMap};

/// An exit is often put just off the screen. This is how far, in whole tiles.
const GREATEST_GAP: f64 = 0.5;

/// Shapes in the map's own tiles.
#[derive(Default)]
pub(super) struct Marks {
    things: Vec<Mark>,
    /// Where the tops of lifts pass. A lift among the things is the area that its whole box does.
    pub tracks: Vec<(Shape, Option<Arc<Script>>)>,
}

struct Mark {
    meaning: Meaning,
    script: Option<Arc<Script>>,
    shape: Shape,
    label: Label,
}

#[derive(Default)]
pub(super) struct Placed {
    starts: Vec<Cell>,
    goals: Vec<Vec<Cell>>,
    items: Vec<Item>,
    devices: Vec<(Cell, Device)>,
    props: Vec<Scripted>,
}

/// What [`Props::add`] takes.
type Scripted = (Meaning, Arc<Script>, Vec<Cell>, Option<Cell>);

struct Item {
    kind: String,
    foot: Cell,
    covered: Vec<Cell>,
}

impl Marks {
    pub fn add(
        &mut self,
        meaning: &Meaning,
        script: Option<&Arc<Script>>,
        shape: Shape,
        label: &Label,
    ) {
        self.things.push(Mark {
            meaning: meaning.clone(),
            script: script.cloned(),
            shape,
            label: label.clone(),
        });
    }

    /// How many tiles the devices cover, counting those twice where they overlap.
    pub fn device_tiles(&self, grid: &Grid) -> usize {
        let mut count = 0;
        let devices = self.things.iter().filter(|mark| matches!(mark.meaning, Meaning::Device(_)));
        for shape in
            devices.map(|mark| &mark.shape).chain(self.tracks.iter().map(|(shape, _)| shape))
        {
            cover(shape, grid.parts(), |columns, rows| count += columns.len() * rows.len());
        }
        count
    }

    pub fn place(
        self,
        grid: &Grid,
        is_blocked: impl Fn(Cell) -> bool,
        needs_items: bool,
        notices: &mut Notices,
    ) -> Placed {
        let mut placed = Placed::default();
        let whole = |place| grid.whole(place).map(Decimal);
        for Mark { meaning, script, shape, label: Label { name, position } } in self.things {
            let foot = foot_of(&shape, grid, meaning == Meaning::Start, &is_blocked);
            let foot = foot.filter(|&tile| match (&meaning, gap_to_map(&shape, grid)) {
                (Meaning::Item(_), Some(_)) => false,
                (Meaning::Goal | Meaning::Exit { .. }, Some(gap)) => {
                    gap <= GREATEST_GAP && !is_blocked(tile)
                }
                _ => true,
            });
            let covered = match meaning {
                Meaning::Device(Device::Lift) => taken_by(&shape, grid),
                Meaning::Goal | Meaning::Item(_) | Meaning::Device(_) | Meaning::Exit { .. } => {
                    covered_by(&shape, grid)
                }
                _ => Vec::new(),
            };
            if let (Some(script), Some(foot)) = (script, foot) {
                let is_item = matches!(meaning, Meaning::Item(_));
                let mut tiles = if covered.is_empty() && !is_item {
                    beside(&shape, foot, grid)
                } else {
                    covered
                };
                if meaning == Meaning::Device(Device::Lift) {
                    let mut area = tiles.iter().map(|&tile| (tile, Device::Lift)).collect();
                    keep_tops_of_lifts(&mut area, grid.divide);
                    tiles = area.into_iter().map(|(tile, _)| tile).collect();
                }
                placed.props.push((meaning, script, tiles, is_item.then_some(foot)));
                continue;
            }
            match (meaning, foot) {
                (Meaning::Device(device), _) if !covered.is_empty() => {
                    placed.devices.extend(covered.into_iter().map(|tile| (tile, device.clone())));
                }
                (Meaning::Device(device), Some(tile)) => placed.devices.push((tile, device)),
                (Meaning::Goal, _) if !covered.is_empty() => placed.goals.push(covered),
                (Meaning::Goal, Some(tile)) => placed.goals.push(beside(&shape, tile, grid)),
                (Meaning::Item(kind), Some(foot)) => {
                    placed.items.push(Item { kind, foot, covered });
                }
                (_, Some(tile)) => {
                    if placed.starts.len() == 1 {
                        let [x, y] = whole([tile.x as f64, tile.y as f64]);
                        let message = format!("{name} is a second start, at ({x},{y}); keep one");
                        notices.doubt(Problem::at(position, message).about(Subject::OtherStarts));
                    }
                    placed.starts.push(tile);
                }
                (meaning, None) => {
                    let [x, y] = whole(shape.bounds()[0]);
                    let message = format!("{name} at ({x},{y}) lies outside the {} map", grid.size);
                    let problem = Problem::at(position, message);
                    match meaning {
                        Meaning::Start => notices.doubt(problem.about(Subject::Start)),
                        Meaning::Goal => notices.doubt(problem.about(Subject::Goal)),
                        Meaning::Item(_) if !needs_items => notices.remark(problem),
                        _ => notices.doubt(problem.about(Subject::Things)),
                    }
                }
            }
        }
        keep_tops_of_lifts(&mut placed.devices, grid.divide);
        for (track, script) in self.tracks {
            let tiles = taken_by(&track, grid);
            match script {
                Some(script) => {
                    placed.props.push((Meaning::Device(Device::Lift), script, tiles, None));
                }
                None => placed.devices.extend(tiles.into_iter().map(|tile| (tile, Device::Lift))),
            }
        }
        placed
    }
}

impl Placed {
    pub fn add_to(mut self, map: &mut TileMap, props: &mut Props) {
        self.props
            .into_iter()
            .for_each(|(meaning, script, tiles, foot)| props.add(meaning, &script, tiles, foot));
        self.starts.into_iter().for_each(|tile| map.add_start(tile));
        self.goals.into_iter().for_each(|tiles| map.add_goal(tiles));
        for Item { kind, foot, covered } in self.items {
            map.add_item(foot, &kind, covered);
        }
        // The parts of one track overlap.
        self.devices.sort_by_key(|(tile, device)| (device.name(), tile.reading_order()));
        self.devices.dedup();
        self.devices.into_iter().for_each(|(tile, device)| map.add_device(tile, device));
    }
}

/// A lift is a whole tile thick, so its top stays that far from the bottom of its area. Where the area
/// goes on from a lower corner, the top gets there along its side.
fn keep_tops_of_lifts(devices: &mut Vec<(Cell, Device)>, divide: usize) {
    let lifts = devices.iter().filter(|(_, device)| *device == Device::Lift && divide > 1);
    let area: HashSet<_> = lifts.map(|&(tile, _)| tile).collect();
    let has = |x: usize, y: usize| area.contains(&Cell::new(x, y));
    devices.retain(|&(Cell { x, y }, ref device)| {
        if *device != Device::Lift {
            return true;
        }
        let bottom = (y..y + divide).find(|&y| !has(x, y));
        !has(x, y.wrapping_sub(1))
            || bottom.is_none_or(|below| has(x.wrapping_sub(1), below) || has(x + 1, below))
    });
}

/// The tile of the middle of a shape's bottom edge, just inside it.
///
/// Levels are drawn by hand. What has sunk a little into the floor stands on it, and what lies just
/// beyond an edge of the map is at that edge. A start may be any way up in the sky.
pub(super) fn foot_of(
    shape: &Shape,
    grid: &Grid,
    is_start: bool,
    is_blocked: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let [[left, top], [right, bottom]] = shape.bounds();
    let size = grid.parts();
    let tile = grid.divide as f64;
    let is_near = right >= -tile
        && left <= size.width as f64 + tile
        && top <= size.height as f64 + tile
        && (is_start || bottom >= -tile);
    let x = (f64::midpoint(left, right) as usize).min(size.width - 1);
    let row = |y: f64| ((y.ceil() - 1.0) as usize).min(size.height - 1);
    // A start rises to wherever its box is still clear of the floor.
    let most = if is_start { bottom - top - 0.25 * tile } else { 0.0 };
    let deepest = (bottom - top).clamp(0.25 * tile, 0.5 * tile - 1e-3).max(most);
    let mut tiles = (row(bottom - deepest)..=row(bottom)).rev().map(|y| Cell::new(x, y));
    is_near.then(|| tiles.find(|&tile| !is_blocked(tile)).unwrap_or(Cell::new(x, row(bottom))))
}

/// How many whole tiles a shape lies outside the map, if it does. A point on the edge is inside.
fn gap_to_map(shape: &Shape, grid: &Grid) -> Option<f64> {
    let [[left, top], [right, bottom]] = shape.bounds();
    let size = grid.parts();
    let gaps = [-right, -bottom, left - size.width as f64, top - size.height as f64];
    let gap = gaps.into_iter().fold(f64::MIN, f64::max) / grid.divide as f64;
    (gap > 0.0 || gap == 0.0 && !matches!(shape, Shape::Point(_))).then_some(gap)
}

/// In reading order. A point covers nothing, and a level line the tiles just above it.
fn covered_by(shape: &Shape, grid: &Grid) -> Vec<Cell> {
    let [[_, top], [_, bottom]] = shape.bounds();
    let shape = match shape {
        Shape::Point(_) => return Vec::new(),
        _ if bottom - top == 0.0 => Shape::Box(shape.bounds()).moved([0.0, -1e-3]),
        _ => shape.clone(),
    };
    taken_by(&shape, grid)
}

/// The tiles that a shape would take as terrain, in reading order.
fn taken_by(shape: &Shape, grid: &Grid) -> Vec<Cell> {
    let mut tiles = Vec::new();
    cover(shape, grid.parts(), |columns, rows| {
        tiles.extend(rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))));
    });
    tiles.sort_by_key(|tile| tile.reading_order());
    tiles.dedup();
    tiles
}

/// The tiles at the edge of the map beside a goal that is just beyond it.
fn beside(shape: &Shape, foot: Cell, grid: &Grid) -> Vec<Cell> {
    let size = grid.parts();
    let pulled_in = shape.mapped(|[x, y]| {
        [x.clamp(0.25, size.width as f64 - 0.25), y.clamp(0.25, size.height as f64 - 0.25)]
    });
    Some(covered_by(&pulled_in, grid)).filter(|tiles| !tiles.is_empty()).unwrap_or(vec![foot])
}
