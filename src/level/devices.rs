//! Turns the springs, lifts and doors of a game's rules into those of a map.

use std::sync::Arc;

use super::cover::swept;
use super::marks::{Marks, foot_of};
use super::targets::is_unset;
use super::{Grid, Label, Point, Shape, Targets};
use crate::input::{Notices, Problem, Subject};
use crate::maze::Cell;
use crate::tiles::Device;
use crate::tiles::legend::{GameDevice, Meaning, Script};

/// They wait until every object and all the terrain is known. Shapes count pixels.
#[derive(Default)]
pub(super) struct Devices(Vec<Waiting>);

struct Waiting {
    device: GameDevice,
    script: Option<Arc<Script>>,
    shape: Shape,
    label: Label,
}

impl Devices {
    pub fn add(
        &mut self,
        device: &GameDevice,
        script: Option<&Arc<Script>>,
        shape: &Shape,
        label: &Label,
    ) {
        self.0.push(Waiting {
            device: device.clone(),
            script: script.cloned(),
            shape: shape.clone(),
            label: label.clone(),
        });
    }

    pub fn mark(
        &self,
        marks: &mut Marks,
        grid: &Grid,
        targets: &Targets,
        is_blocked: impl Fn(Cell) -> bool,
        notices: &mut Notices,
    ) {
        let mut exits = Vec::new();
        for Waiting { device, script, shape: own, label } in &self.0 {
            let mut mark =
                |device, shape| marks.add(&Meaning::Device(device), script.as_ref(), shape, label);
            match device {
                GameDevice::Spring(height) => {
                    mark(Device::Spring(height / grid.tile[1]), grid.place(own));
                }
                GameDevice::Lift { width, stops } => {
                    let stops = targets.find(stops, own, label, notices);
                    match track(own, *width, &stops, grid) {
                        Some(parts) => marks
                            .tracks
                            .extend(parts.into_iter().map(|part| (part, script.clone()))),
                        None => mark(Device::Lift, grid.place(own)),
                    }
                }
                GameDevice::DoorTo(names) => {
                    for exit in targets.find(names, own, label, notices) {
                        exits.push(exit);
                        if let Some(tile) = foot_of(&grid.place(exit), grid, false, &is_blocked) {
                            mark(Device::DoorTo(tile), grid.place(own));
                        } else {
                            let message = format!("{} leads out of the map", label.name);
                            notices
                                .doubt(Problem::at(label.position, message).about(Subject::Things));
                        }
                    }
                }
            }
        }
        notices.doubt(self.doubt_of_doors(&exits).map(|doubt| doubt.about(Subject::Things)));
    }

    /// A door that is only a way out needs to name nothing.
    fn doubt_of_doors(&self, exits: &[&Shape]) -> Option<Problem> {
        let Waiting { label: Label { name, position }, .. } = self.0.iter().find(|Waiting { device, shape: own, .. }| {
            matches!(device, GameDevice::DoorTo(names) if names.iter().all(|name| is_unset(name)))
                && !exits.contains(&own)
        })?;
        let message =
            format!("{name} is a door, but lacks the property that its rule's 'to' names");
        Some(Problem::at(*position, message))
    }
}

/// The shapes, in the map's own tiles, that the top of a lift passes over. With stops, the lift is
/// its own box, whose middle goes from each to the next. `None` for a track that is an area.
fn track(own: &Shape, width: Option<f64>, stops: &[&Shape], grid: &Grid) -> Option<Vec<Shape>> {
    let in_parts = |pixels: f64| pixels / grid.tile[0] * grid.divide as f64;
    if stops.is_empty() {
        let width = match own {
            Shape::Box(_) => return None,
            Shape::Line(_) => width.unwrap_or(0.0),
            _ => width?,
        };
        return Some(swept(&grid.place(own), in_parts(width)));
    }
    let [[left, top], [right, bottom]] = own.bounds();
    let top_at = |shape: &Shape| -> Point {
        let [min, max] = shape.bounds();
        [f64::midpoint(min[0], max[0]), f64::midpoint(min[1], max[1]) - (bottom - top) / 2.0]
    };
    let line = Shape::Line([own].iter().chain(stops).copied().map(top_at).collect());
    Some(swept(&grid.place(&line), in_parts(width.unwrap_or(right - left))))
}
