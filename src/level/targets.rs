//! Finds the objects that a lift or a door names.

use std::collections::HashMap;

use super::{Label, Point, Shape};
use crate::input::{Notices, Problem, Subject};
use crate::support::text::{counted, quoted};
use crate::tiles::Landmark;

/// The objects of a level, by what a property may call them. Shapes count pixels.
#[derive(Default)]
pub(crate) struct Targets {
    by_id: HashMap<String, Shape>,
    by_name: HashMap<String, Vec<Shape>>,
}

/// Tiled writes 0 for a reference to nothing.
pub(super) fn is_unset(target: &str) -> bool {
    target.is_empty() || target == "0"
}

impl Targets {
    pub fn add(&mut self, id: Option<&str>, name: Option<&str>, shape: &Shape) {
        self.by_id.extend(id.map(|id| (id.into(), shape.clone())));
        if let Some(name) = name {
            self.by_name.entry(name.into()).or_default().push(shape.clone());
        }
    }

    /// Each object by its name and by its id. An id that is no mere number is unique in a game.
    pub(super) fn landmarks(&self, in_tiles: impl Fn([Point; 2]) -> [Point; 2]) -> Vec<Landmark> {
        let landmark = |name: &String, is_unique, shape: &Shape| Landmark {
            name: name.clone(),
            is_unique,
            corners: in_tiles(shape.bounds()),
        };
        let by_id =
            self.by_id.iter().map(|(id, shape)| landmark(id, id.parse::<u64>().is_err(), shape));
        let by_name = self
            .by_name
            .iter()
            .flat_map(|(name, shapes)| shapes.iter().map(|shape| landmark(name, false, shape)));
        by_id.chain(by_name).collect()
    }

    /// The objects that some texts name, for the object `own`. A text that names none is a doubt.
    pub(super) fn find(
        &self,
        targets: &[String],
        own: &Shape,
        label: &Label,
        notices: &mut Notices,
    ) -> Vec<&Shape> {
        let mut found = Vec::new();
        for target in targets.iter().filter(|target| !is_unset(target)) {
            let by_name = || {
                self.by_name
                    .get(target)
                    .into_iter()
                    .flatten()
                    .filter(|&other| other != own)
                    .collect()
            };
            let named: Vec<_> = self.by_id.get(target).map_or_else(by_name, |only| vec![only]);
            if let [only] = named[..] {
                found.push(only);
                continue;
            }
            let cause = match named.len() {
                0 => "no other object of this map".into(),
                count => format!("the name of {}", counted(count, "object")),
            };
            let message = format!("{} leads to {}, which is {cause}", label.name, quoted(target));
            notices.doubt(Problem::at(label.position, message).about(Subject::Things));
        }
        found
    }
}
