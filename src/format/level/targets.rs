//! Joins each door to the object that it names.

use std::collections::HashMap;

use super::{Label, Shape};
use crate::format::error::Problem;
use crate::text::{counted, quoted};

/// The objects of a level by what a door may call them, and the doors. Shapes count pixels.
#[derive(Default)]
pub(in crate::format) struct Targets {
    by_id: HashMap<String, Vec<Shape>>,
    by_name: HashMap<String, Vec<Shape>>,
    doors: Vec<(String, Shape, Label)>,
}

impl Targets {
    pub fn add(&mut self, id: Option<&str>, name: Option<&str>, shape: &Shape) {
        for (key, table) in [(id, &mut self.by_id), (name, &mut self.by_name)] {
            if let Some(key) = key.filter(|key| !key.is_empty()) {
                table.entry(key.into()).or_default().push(shape.clone());
            }
        }
    }

    pub(super) fn add_door(&mut self, target: &str, shape: Shape, label: &Label) {
        self.doors.push((target.into(), shape, label.clone()));
    }

    /// Each door that leads somewhere, then where. One that is only a way out needs no target.
    pub(super) fn joined(&self, warnings: &mut Vec<Problem>) -> Vec<([&Shape; 2], &Label)> {
        let (mut joined, mut unset) = (Vec::new(), Vec::new());
        for (target, door, label) in &self.doors {
            let named = self.by_id.get(target).or(self.by_name.get(target));
            let others: Vec<_> = named.into_iter().flatten().filter(|&own| own != door).collect();
            let cause = match others[..] {
                [exit] => {
                    joined.push(([door, exit], label));
                    continue;
                }
                // Tiled writes 0 for a reference to nothing.
                [] if target.is_empty() || target == "0" => {
                    unset.push((door, label));
                    continue;
                }
                [] => "which is no other object of this map".into(),
                _ => format!("which is the name of {}", counted(others.len(), "object")),
            };
            let message =
                format!("{} leads to {}, {cause}; it is left out", label.name, quoted(target));
            warnings.push(Problem::at(label.position, message));
        }
        let is_exit = |door: &Shape| joined.iter().any(|([_, exit], _)| *exit == door);
        if let Some((_, Label { name, position })) = unset.iter().find(|(door, _)| !is_exit(door)) {
            let message =
                format!("{name} is a door, but lacks the property that its rule's 'to' names");
            warnings.push(Problem::at(*position, message));
        }
        joined
    }
}
