//! Objects, with what they take from their templates and their tiles.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::node::{Node, pixels};
use super::tileset::{Sprite, TileRef, Tilesets};
use super::{ObjectLayer, TiledMap, parse_part};
use crate::format::error::{Position, Problem};
use crate::format::level::{Label, Point, Reference, Shape};
use crate::game::rules::{Sort, Thing};
use crate::support::text::quoted;

const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

pub(super) struct Template {
    object: Node,
    tilesets: Tilesets,
}

/// What a map's objects and tiles refer to.
pub(super) struct Assets<'a> {
    pub tilesets: Tilesets,
    folder: Option<&'a Path>,
    /// By the path as it is written. Each is opened when it is first needed.
    templates: BTreeMap<&'a str, OnceCell<Result<Template, Problem>>>,
}

pub(super) struct Object<'a> {
    /// With what its template adds.
    node: Node,
    layer: &'a ObjectLayer,
    tile: Option<TileRef<'a>>,
}

impl Template {
    /// `position` is that of an object which names it.
    pub fn read(
        folder: Option<&Path>,
        path: &str,
        position: Option<Position>,
    ) -> Result<Self, Problem> {
        let file = Reference::new("template", folder, path, position);
        let mut root = file.read(|text| parse_part(text, "template"))?;
        root.children.iter_mut().for_each(|child| child.position = position);
        let tilesets = Tilesets::new(root.all("tileset"), file.folder())
            .map_err(|error| file.blame(error.message()))?;
        let object = root.child("object").ok_or_else(|| file.blame("it holds no object"))?;
        Ok(Self { object: object.clone(), tilesets })
    }

    /// The first of an attribute or a shape counts, and the object's own come first.
    pub fn complete(&self, object: &mut Node) {
        object.attributes.extend(self.object.attributes.iter().cloned());
        object.children.extend(self.object.children.iter().cloned());
    }
}

impl<'a> Assets<'a> {
    pub fn new(map: &'a TiledMap, folder: Option<&'a Path>) -> Result<Self, Problem> {
        let objects = map.object_layers.iter().flat_map(ObjectLayer::objects);
        let templates = objects
            .filter_map(|object| Some((object.text("template")?, OnceCell::new())))
            .collect();
        Ok(Self { tilesets: Tilesets::new(map.tilesets.iter(), folder)?, folder, templates })
    }

    fn template_of(&self, object: &Node) -> Result<Option<&Template>, Problem> {
        let Some(path) = object.text("template").filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let template =
            self.templates[path].get_or_init(|| Template::read(self.folder, path, object.position));
        template.as_ref().map(Some).map_err(Clone::clone)
    }

    pub fn object<'s>(&'s self, layer: &'s ObjectLayer, own: &Node) -> Result<Object<'s>, Problem> {
        let (mut node, mut tile) =
            (own.clone(), own.number("gid")?.map(|gid| self.tilesets.tile(gid)));
        if let Some(template @ Template { object, tilesets }) = self.template_of(own)? {
            template.complete(&mut node);
            tile = tile.or(object.number("gid")?.map(|gid| tilesets.tile(gid)));
        }
        Ok(Object { tile: tile.filter(|_| node.text("gid") != Some("0")), node, layer })
    }
}

/// Gives a thing a node's class and properties, where it has none of its own.
pub(super) fn inherit(thing: &mut Thing, node: &Node) {
    if thing.classes.is_empty() {
        thing.classes.extend(node.class().map(Into::into));
    }
    for list in node.all("properties") {
        let mut more = list.values();
        more.retain(|(name, _)| thing.properties.iter().all(|(own, _)| own != name));
        thing.properties.append(&mut more);
    }
}

impl Object<'_> {
    pub fn thing(&self) -> Thing {
        let name = self.node.text("name").filter(|name| !name.is_empty()).map(Into::into);
        let mut thing =
            Thing { layer: self.layer.name.clone(), sort: Sort::Object, name, ..Thing::default() };
        inherit(&mut thing, &self.node);
        self.tile.inspect(|tile| tile.describe(&mut thing));
        thing
    }

    pub fn complete(&self, thing: &mut Thing) -> Result<(), Problem> {
        self.tile.map_or(Ok(()), |tile| tile.complete(thing))
    }

    pub fn label(&self) -> Label {
        let own = self.node.text("name").filter(|name| !name.is_empty()).or(self.node.class());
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

    pub fn is_text(&self) -> bool {
        self.node.child("text").is_some()
    }

    /// Whether it is more than a point or a remark.
    pub fn has_area(&self) -> bool {
        !self.is_text()
            && (self.tile.is_some() || !matches!(plain_shape(&self.node), Ok(Shape::Point(_))))
    }

    /// Its outline in the map's pixels. A tile whose tileset cannot be read is held as most are.
    pub fn outline(&self, warnings: &mut Vec<Problem>) -> Result<Shape, Problem> {
        let Some(tile) = self.tile else {
            return Ok(plain_shape(&self.node)?.moved(self.layer.whole_offset()?));
        };
        let sprite = tile.sprite().unwrap_or_else(|problem| {
            warnings.push(
                problem.followed_by("; its objects are taken to be anchored at the bottom left"),
            );
            Sprite::default()
        });
        let (corner, size) = self.box_of(&sprite)?;
        self.in_map(Shape::rectangle(corner, size))
    }

    /// Its tile's collision shapes; none if it has no such thing.
    pub fn collision_shapes(&self) -> Result<Vec<Shape>, Problem> {
        let sprite = self.tile.map_or(Ok(Sprite::default()), TileRef::sprite)?;
        let (corner, size) = self.box_of(&sprite)?;
        sprite.shapes_in(corner, size).map(|shape| self.in_map(shape)).collect()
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

fn size_of(object: &Node) -> Result<Point, Problem> {
    Ok([object.pixels("width")?.unwrap_or(0.0), object.pixels("height")?.unwrap_or(0.0)])
}

/// Turns a shape about an object's own point, and puts it there.
fn placed(shape: Shape, object: &Node) -> Result<Shape, Problem> {
    let [x, y, rotation] =
        ["x", "y", "rotation"].map(|name| object.pixels(name).map(|own| own.unwrap_or(0.0)));
    Ok(shape.turned(rotation?).moved([x?, y?]))
}

/// The shape of an object that is no tile.
pub(super) fn plain_shape(object: &Node) -> Result<Shape, Problem> {
    let size @ [width, height] = size_of(object)?;
    let points = |node: &Node| {
        let point =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([pixels(x)?, pixels(y)?]));
        let points: Option<Vec<_>> =
            node.text("points").unwrap_or_default().split_whitespace().map(point).collect();
        points.filter(|points| !points.is_empty()).ok_or_else(|| {
            Problem::at(
                object.position,
                format!("the points of a {} must be pairs such as 0,0 16,-8", node.tag),
            )
        })
    };
    let form = object.children.iter().find(|child| SHAPES.contains(&child.tag.as_str()));
    let shape = match form.map(|node| (node.tag.as_str(), node)) {
        Some(("point", _)) => Shape::Point([0.0; 2]),
        Some(("polygon", node)) => Shape::Polygon(points(node)?),
        Some(("polyline", node)) => Shape::Line(points(node)?),
        Some(("ellipse", _)) if width * height > 0.0 => {
            Shape::rounded(size, [width / 2.0, height / 2.0])
        }
        Some(("capsule", _)) if width * height > 0.0 => {
            Shape::rounded(size, [width.min(height) / 2.0; 2])
        }
        _ => Shape::rectangle([0.0; 2], size),
    };
    placed(shape, object)
}
