//! Objects, with what they take from their templates and their tiles.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::node::{Node, inherit};
use super::outline::{placed, plain_shape, size_of, unplaced_shape};
use super::template::Template;
use super::tileset::{Sprite, TileRef, Tilesets};
use super::{ObjectLayer, TiledMap};
use crate::game::thing::{Form, Sort, Thing};
use crate::input::{Notices, Problem};
use crate::level::{Collider, Label, Point, Shape};
use crate::support::text::quoted;

/// What a map's objects and tiles refer to.
pub(super) struct Assets<'a> {
    pub tilesets: Tilesets,
    folder: Option<&'a Path>,
    /// By the path as it is written. Each is opened when it is first needed.
    templates: BTreeMap<&'a str, OnceCell<Result<Template<Tilesets>, Problem>>>,
}

pub(super) struct Object<'a> {
    /// With what its template adds.
    node: Node,
    layer: &'a ObjectLayer,
    tile: Option<TileRef<'a>>,
}

impl<'a> Assets<'a> {
    pub fn new(map: &'a TiledMap, folder: Option<&'a Path>) -> Result<Self, Problem> {
        let objects = map.object_layers.iter().flat_map(ObjectLayer::objects);
        let templates = objects
            .filter_map(|object| Some((object.text("template")?, OnceCell::new())))
            .collect();
        Ok(Self { tilesets: Tilesets::new(map.tilesets.iter(), folder)?, folder, templates })
    }

    fn template_of(&self, object: &Node) -> Result<Option<&Template<Tilesets>>, Problem> {
        let Some(path) = object.text("template").filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let open = |root: &Node, folder: Option<&Path>| Tilesets::new(root.all("tileset"), folder);
        let template = self.templates[path]
            .get_or_init(|| Template::read(self.folder, path, object.position, open));
        template.as_ref().map(Some).map_err(Clone::clone)
    }

    pub fn object<'s>(&'s self, layer: &'s ObjectLayer, own: &Node) -> Result<Object<'s>, Problem> {
        let mut node = own.clone();
        let mut tile = own.number("gid")?.map(|gid| self.tilesets.tile(gid));
        if let Some(template @ Template { object, tilesets }) = self.template_of(own)? {
            template.complete(&mut node);
            tile = tile.or(object.number("gid")?.map(|gid| tilesets.tile(gid)));
        }
        if node.text("gid") == Some("0") {
            tile = None;
        }
        Ok(Object { node, layer, tile })
    }
}

impl Object<'_> {
    pub fn name(&self) -> Option<&str> {
        self.node.text("name").filter(|name| !name.is_empty())
    }

    /// With the reason if its tileset cannot be read.
    pub fn thing(&self) -> (Thing, Option<Problem>) {
        let mut thing = Thing {
            layer: self.layer.name.clone(),
            has_parallax: self.layer.has_parallax,
            sort: Sort::Object,
            form: self.form(),
            name: self.name().map(Into::into),
            ..Thing::default()
        };
        inherit(&mut thing, &self.node);
        let unread = self.tile.and_then(|tile| tile.describe(&mut thing).err());
        (thing, unread)
    }

    pub fn label(&self) -> Label {
        let own = self.name().or(self.node.class());
        let name = match (own, self.node.text("id")) {
            (Some(name), _) => format!("the object {}", quoted(name)),
            (None, Some(id)) => format!(
                "object {} of layer {}",
                quoted(id).trim_matches('\''),
                quoted(&self.layer.name)
            ),
            (None, None) => format!("an object of layer {}", quoted(&self.layer.name)),
        };
        Label { name, position: self.node.position }
    }

    fn form(&self) -> Form {
        if self.node.child("text").is_some() {
            Form::Text
        } else if self.tile.is_none() && matches!(plain_shape(&self.node), Ok(Shape::Point(_))) {
            Form::Point
        } else {
            Form::Area
        }
    }

    /// Its outline in the map's pixels. A tile whose tileset cannot be read is held as most are.
    pub fn outline(&self, notices: &mut Notices) -> Result<Shape, Problem> {
        let Some(tile) = self.tile else {
            return Ok(plain_shape(&self.node)?.moved(self.layer.whole_offset()?));
        };
        let sprite = tile.sprite().unwrap_or_else(|problem| {
            notices.remark(
                problem.followed_by("; its objects are taken to be anchored at the bottom left"),
            );
            tile.plain_sprite()
        });
        let (corner, size) = self.box_of(&sprite)?;
        self.in_map(Shape::rectangle(corner, size))
    }

    /// Its tile's collision shapes; none if it has no such thing.
    pub fn colliders(&self) -> Result<Vec<Collider>, Problem> {
        let Some(tile) = self.tile else { return Ok(Vec::new()) };
        let sprite = tile.sprite()?;
        let (corner, size) = self.box_of(&sprite)?;
        let placed = |own: Collider| Ok(Collider { shape: self.in_map(own.shape)?, ..own });
        sprite.colliders_in(corner, size).map(placed).collect()
    }

    /// A shape that counts from its top left corner, in the map's pixels.
    pub fn place(&self, part: &Shape) -> Result<Shape, Problem> {
        let Some(tile) = self.tile else {
            return self.in_map(part.moved(unplaced_shape(&self.node)?.bounds()[0]));
        };
        let sprite = tile.sprite().unwrap_or_else(|_| tile.plain_sprite());
        let (corner, size) = self.box_of(&sprite)?;
        self.in_map(sprite.place(part, corner, size))
    }

    /// The top left corner and the size of its tile, from the point that it is held by.
    fn box_of(&self, sprite: &Sprite) -> Result<(Point, Point), Problem> {
        let own = size_of(&self.node)?;
        let size = [0, 1].map(|axis| if own[axis] == 0.0 { sprite.size[axis] } else { own[axis] });
        let scale = |axis: usize| {
            if sprite.size[axis] > 0.0 { size[axis] / sprite.size[axis] } else { 1.0 }
        };
        Ok((
            [0, 1].map(|axis| sprite.offset[axis] * scale(axis) - sprite.anchor[axis] * size[axis]),
            size,
        ))
    }

    fn in_map(&self, shape: Shape) -> Result<Shape, Problem> {
        Ok(placed(shape, &self.node)?.moved(self.layer.whole_offset()?))
    }
}
