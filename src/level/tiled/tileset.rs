//! Tilesets, which are opened only when something in them is needed.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::data::ID_BITS;
use super::node::{Node, inherit};
use super::outline::plain_shape;
use super::parse_part;
use super::template::Template;
use crate::game::thing::{Thing, Unread};
use crate::input::Problem;
use crate::level::{Collider, Point, Reference, Shape};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

pub(super) struct Tileset {
    node: Node,
    /// Only those that it says anything of.
    tiles: BTreeMap<u32, Node>,
}

/// A tileset as a map or a template names it.
struct Entry {
    first_gid: u32,
    file: Option<Reference>,
    /// Where the templates of its collision shapes are.
    folder: Option<PathBuf>,
    content: OnceCell<Result<Tileset, Problem>>,
}

/// In the order of their first ids.
pub(super) struct Tilesets(Vec<Entry>);

/// One tile of a tileset, with its flips.
#[derive(Clone, Copy)]
pub(super) struct TileRef<'a> {
    gid: u32,
    entry: Option<&'a Entry>,
}

/// How a tile is drawn, and what of it collides.
pub(super) struct Sprite {
    /// In pixels; 0 where the tileset does not say.
    pub size: Point,
    pub offset: Point,
    /// The point by which an object holds it, as shares of its sides.
    pub anchor: Point,
    /// In a layer it is stretched to one tile of the map.
    pub fits_grid: bool,
    /// The top bits of its id.
    flips: u32,
    /// From its top left corner, before it is flipped.
    colliders: Vec<Collider>,
}

impl Tileset {
    fn new(mut node: Node) -> Result<Self, Problem> {
        let mut tiles: BTreeMap<u32, Node> = BTreeMap::new();
        for mut tile in node.children.extract_if(.., |child| child.tag == "tile") {
            let known = tiles.entry(tile.number("id")?.unwrap_or(0)).or_default();
            known.attributes.append(&mut tile.attributes);
            known.children.append(&mut tile.children);
        }
        Ok(Self { node, tiles })
    }
}

impl Tilesets {
    pub fn new<'n>(
        nodes: impl Iterator<Item = &'n Node>,
        folder: Option<&Path>,
    ) -> Result<Self, Problem> {
        let mut entries = Vec::new();
        for node in nodes {
            let file = node
                .text("source")
                .map(|source| Reference::new("tileset", folder, source, node.position));
            let content =
                if file.is_some() { OnceCell::new() } else { Tileset::new(node.clone()).into() };
            let folder = file.as_ref().map_or(folder, Reference::folder).map(Into::into);
            entries.push(Entry {
                first_gid: node.number("firstgid")?.unwrap_or(1),
                file,
                folder,
                content,
            });
        }
        entries.sort_by_key(|entry| entry.first_gid);
        Ok(Self(entries))
    }

    pub fn tile(&self, gid: u32) -> TileRef<'_> {
        let later = self.0.partition_point(|entry| entry.first_gid <= gid & ID_BITS);
        TileRef { gid, entry: self.0[..later].last() }
    }
}

impl<'a> TileRef<'a> {
    fn id(self) -> u32 {
        (self.gid & ID_BITS).saturating_sub(self.entry.map_or(1, |entry| entry.first_gid))
    }

    fn tileset(self) -> Result<Option<&'a Tileset>, Problem> {
        let Some(entry) = self.entry else { return Ok(None) };
        let content = entry.content.get_or_init(|| {
            let file = entry.file.as_ref().expect("an embedded tileset is there from the start");
            file.read(|text| Ok(Tileset::new(parse_part(text, "tileset")?)?))
        });
        content.as_ref().map(Some).map_err(Clone::clone)
    }

    /// Adds what the map and the tileset say of the tile, where a thing has nothing of its own.
    ///
    /// # Errors
    /// If the tileset cannot be read. The thing then has what the map says.
    pub fn describe(self, thing: &mut Thing) -> Result<(), Problem> {
        let stem = self.entry.and_then(|entry| entry.file.as_ref()?.path().file_stem());
        thing.tilesets.extend(stem.map(|stem| stem.to_string_lossy().into_owned()));
        thing.id = Some(self.id().into());
        thing.unread = Some(Unread::Tileset);
        if let Some(tileset) = self.tileset()? {
            thing.tilesets.extend(tileset.node.text("name").map(Into::into));
            if let Some(tile) = tileset.tiles.get(&self.id()) {
                inherit(thing, tile);
            }
        }
        thing.unread = None;
        Ok(())
    }

    /// What is known of it without its tileset.
    pub fn plain_sprite(self) -> Sprite {
        Sprite {
            size: [0.0; 2],
            offset: [0.0; 2],
            anchor: [0.0, 1.0],
            fits_grid: false,
            flips: self.gid,
            colliders: Vec::new(),
        }
    }

    pub fn sprite(self) -> Result<Sprite, Problem> {
        let Some(tileset) = self.tileset()? else { return Ok(self.plain_sprite()) };
        let file = self.entry.and_then(|entry| entry.file.as_ref());
        self.sprite_in(tileset)
            .map_err(|problem| file.map_or(problem.clone(), |file| file.blame(problem)))
    }

    fn sprite_in(self, Tileset { node, tiles }: &Tileset) -> Result<Sprite, Problem> {
        let blank = Node::default();
        let alignment = node.text("objectalignment").unwrap_or_default();
        let tile = tiles.get(&self.id()).unwrap_or(&blank);
        let image = tile.child("image").unwrap_or(&blank);
        let offset = node.child("tileoffset").unwrap_or(&blank);
        // In a collection of images each tile has its own size.
        let side = |name: &str| -> Result<f64, Problem> {
            let own = tile
                .pixels(name)?
                .or(image.pixels(name)?)
                .or(tile.pixels(&format!("image{name}"))?);
            Ok(own.or(node.pixels(&format!("tile{name}"))?).unwrap_or(0.0))
        };
        let mut sprite = Sprite {
            size: [side("width")?, side("height")?],
            offset: [offset.pixels("x")?.unwrap_or(0.0), offset.pixels("y")?.unwrap_or(0.0)],
            anchor: anchor_of(alignment),
            fits_grid: node.text("tilerendersize") == Some("grid"),
            ..self.plain_sprite()
        };
        if self.gid & FLIPPED_DIAGONALLY != 0 {
            sprite.size.reverse();
        }
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let mut object = object.clone();
            if let Some(path) = object.text("template").filter(|path| !path.is_empty()) {
                let folder = self.entry.and_then(|entry| entry.folder.as_deref());
                Template::read(folder, path, object.position, |_, _| Ok(()))?.complete(&mut object);
            }
            let shape = plain_shape(&object)?;
            if !matches!(shape, Shape::Point(_)) {
                let class = object.class().map(Into::into);
                sprite.colliders.push(Collider { shape, class, native: None });
            }
        }
        Ok(sprite)
    }
}

fn anchor_of(alignment: &str) -> Point {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

impl Sprite {
    /// Its collision shapes, when it is stretched over a box.
    pub fn colliders_in(&self, corner: Point, size: Point) -> impl Iterator<Item = Collider> {
        self.colliders.iter().map(move |Collider { shape, class, .. }| Collider {
            shape: self.place(shape, corner, size),
            class: class.clone(),
            native: None,
        })
    }

    /// A part of it, when it is flipped and then stretched over a box.
    pub fn place(&self, part: &Shape, corner: Point, size: Point) -> Shape {
        let has = |flip: u32| self.flips & flip != 0;
        let along = |axis: usize, place: f64, flip: u32| {
            let length = if self.size[axis] > 0.0 { self.size[axis] } else { size[axis] };
            let scale = if length > 0.0 { size[axis] / length } else { 1.0 };
            corner[axis] + scale * if has(flip) { length - place } else { place }
        };
        part.mapped(|[x, y]| {
            let [x, y] = if has(FLIPPED_DIAGONALLY) { [y, x] } else { [x, y] };
            [along(0, x, FLIPPED_ACROSS), along(1, y, FLIPPED_DOWN)]
        })
    }
}
