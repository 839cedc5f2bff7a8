//! A file that objects take their attributes from.

use std::path::Path;

use super::node::Node;
use super::parse_part;
use crate::input::{Position, Problem};
use crate::level::Reference;

pub(super) struct Template<T> {
    pub object: Node,
    /// What was made of the tilesets that it names.
    pub tilesets: T,
}

impl<T> Template<T> {
    /// `position` is that of an object which names it. `open_tilesets` is given the root and its folder.
    pub fn read(
        folder: Option<&Path>,
        path: &str,
        position: Option<Position>,
        open_tilesets: impl FnOnce(&Node, Option<&Path>) -> Result<T, Problem>,
    ) -> Result<Self, Problem> {
        let file = Reference::new("template", folder, path, position);
        let mut root = file.read(|text| parse_part(text, "template"))?;
        root.children.iter_mut().for_each(|child| child.position = position);
        let tilesets =
            open_tilesets(&root, file.folder()).map_err(|error| file.blame(error.message()))?;
        let object = root.child("object").ok_or_else(|| file.blame("it holds no object"))?;
        Ok(Self { object: object.clone(), tilesets })
    }

    /// The first of an attribute or a shape counts, and the object's own come first.
    pub fn complete(&self, object: &mut Node) {
        object.attributes.extend(self.object.attributes.iter().cloned());
        object.children.extend(self.object.children.iter().cloned());
    }
}
