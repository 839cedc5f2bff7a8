//! The one way from a level to a tile map.
//!
//! 1. A reader hands each kind of tile and each object to the [`Judge`], who gives it a meaning by the
//!    game's rules, and notes the [`doubts`].
//! 2. The reader gathers what means something in a [`Level`], in the editor's pixels.
//! 3. [`extent`] finds the box that holds it, and [`fit`] how finely that must be divided.
//! 4. The [`canvas`] turns its shapes into tiles. For colliders, their true [`polygons`] are kept too.

mod canvas;
mod cover;
mod devices;
mod doubts;
pub(crate) mod draft;
mod editor;
mod extent;
mod files;
mod fit;
pub(crate) mod godot;
mod grid;
mod judge;
pub(crate) mod ldtk;
mod marks;
mod polygons;
mod props;
mod shape;
mod sheet;
mod sighting;
mod symbols;
mod targets;
pub(crate) mod tiled;
pub(crate) mod vglc;

pub(crate) use editor::Editor;
pub(crate) use files::{Reference, find_above};
pub(crate) use judge::{Collider, Figure, Judge};
pub(crate) use shape::{Point, Shape};
pub(crate) use sheet::{Run, Sheet};
pub(crate) use sighting::Sighting;
pub(crate) use symbols::{Census, Symbol, divided};
pub(crate) use targets::Targets;

use self::canvas::Canvas;
use self::grid::Grid;
use crate::game::thing::Thing;
use crate::game::words::is_only_a_flag;
use crate::input::{Notices, Position, Problem, ReadError};
use crate::maze::notes::Note;
use crate::maze::{Notes, Size};
use crate::support::limits;
use crate::tiles::legend::Meaning;
use crate::tiles::{Landmarks, Layer};

/// Shapes may lie on top of each other, so the size of the map does not bound the work.
const MAX_WORK: usize = 4 * limits::MAX_CELLS;

/// What a message calls a tile or an object, and where its file has it.
#[derive(Debug, Clone)]
pub(crate) struct Label {
    pub name: String,
    pub position: Option<Position>,
}

/// A shape in pixels that means something.
pub(crate) struct Piece {
    meaning: Meaning,
    shape: Shape,
    /// A rule gives its shape, which must keep its form even if it is no terrain.
    is_hitbox: bool,
}

impl Piece {
    fn new(meaning: Meaning, shape: Shape) -> Self {
        Self { meaning, shape, is_hitbox: false }
    }

    fn is_terrain(&self) -> bool {
        matches!(self.meaning, Meaning::Tile(_))
    }

    /// Without any script.
    pub fn meaning_mut(&mut self) -> &mut Meaning {
        match &mut self.meaning {
            Meaning::Scripted(own, _) => own,
            plain => plain,
        }
    }
}

struct Object {
    layer: String,
    label: Label,
    piece: Piece,
    /// Flags also mark checkpoints.
    is_flag: bool,
}

/// What may lie off the grid or outside a level's boxes.
struct Loose<'a> {
    sheets: Vec<&'a Sheet>,
    objects: &'a [Object],
}

impl Loose<'_> {
    fn for_each(&self, mut take: impl FnMut(&Piece, &Shape, &Label)) {
        for sheet in &self.sheets {
            sheet.for_each(|piece, shape| take(piece, shape, &sheet.label));
        }
        for Object { label, piece, .. } in self.objects {
            take(piece, &piece.shape, label);
        }
    }
}

/// What an editor's level holds that means something. Lengths are in pixels.
#[derive(Default)]
pub(crate) struct Level {
    pub title: Option<String>,
    /// `None` if the file does not say, and each tile then counts as one pixel.
    pub tile: Option<Point>,
    /// Each tile is cut into a multiple of this many parts, for a layer with a finer grid.
    pub least_divide: usize,
    /// The editor's own boxes, which the map must hold.
    pub boxes: Vec<[Point; 2]>,
    /// It has no edges, so the map must hold its objects too.
    pub is_endless: bool,
    pub says_what_collides: bool,
    /// If the boxes are rooms with rock between them, their names.
    pub rooms: Vec<String>,
    pub sheets: Vec<Sheet>,
    objects: Vec<Object>,
    pub targets: Targets,
    /// The player's width and height, if it is in the level.
    pub body: Option<Point>,
}

/// A level as tiles.
pub(crate) struct Painted {
    pub layers: Vec<Layer>,
    pub notes: Notes,
    /// The layers hold only terrain that collides.
    pub is_picked: bool,
}

impl Level {
    pub fn new(tile: Option<Point>) -> Self {
        Self { tile, least_divide: 1, ..Self::default() }
    }

    pub fn add_object(&mut self, thing: &Thing, label: &Label, pieces: Vec<Piece>) {
        self.objects.extend(pieces.into_iter().map(|piece| Object {
            layer: thing.layer.clone(),
            label: label.clone(),
            is_flag: piece.meaning == Meaning::Goal && is_only_a_flag(thing),
            piece,
        }));
    }

    pub fn has_terrain_objects(&self) -> bool {
        self.objects.iter().any(|object| object.piece.is_terrain())
    }

    fn has_terrain(&self) -> bool {
        self.has_terrain_objects() || self.sheets.iter().any(|sheet| sheet.area_of_terrain() > 0.0)
    }

    /// The box around all that means something.
    fn bounds(&self) -> Option<[Point; 2]> {
        let mut bounds = None;
        self.everything().for_each(|_, shape, _| {
            let own @ [low, high] = shape.bounds();
            let [min, max] = bounds.unwrap_or(own);
            bounds = Some(shape::bounds_of(&[min, max, low, high]));
        });
        bounds
    }

    fn tile(&self) -> Point {
        self.tile.unwrap_or([1.0; 2])
    }

    fn landmarks(&self) -> Landmarks {
        let [width, height] = self.tile();
        let in_tiles = |corners: [Point; 2]| corners.map(|[x, y]| [x / width, y / height]);
        let objects = self.objects.iter().filter(|object| !object.piece.is_terrain());
        let line_of = |object: &Object| {
            Some((object.label.position?.line, in_tiles(object.piece.shape.bounds())))
        };
        Landmarks {
            places: self.targets.landmarks(in_tiles),
            rooms: self
                .rooms
                .iter()
                .cloned()
                .zip(self.boxes.iter().copied().map(in_tiles))
                .collect(),
            objects: objects.filter_map(line_of).collect(),
            rows: Vec::new(),
        }
    }

    fn loose(&self) -> Loose<'_> {
        let sheets = self.sheets.iter().filter(|sheet| !sheet.is_on_grid(self.tile())).collect();
        Loose { sheets, objects: &self.objects }
    }

    fn everything(&self) -> Loose<'_> {
        Loose { sheets: self.sheets.iter().collect(), objects: &self.objects }
    }

    pub fn paint(mut self, judge: &mut Judge<'_>) -> Result<Painted, ReadError> {
        judge.end_level();
        let Judge { game, options, notices, usage, .. } = judge;
        let is_exit = |object: &Object| object.piece.meaning == Meaning::Goal && !object.is_flag;
        if game.is_built_in && self.objects.iter().any(is_exit) {
            self.objects.retain(|object| !object.is_flag);
        }
        if usage.stock.is_some() {
            // Nothing has a meaning yet, and objects may be all that the level has.
            self.boxes = vec![[[0.0; 2], self.tile()]];
        }
        usage.landmarks = self.landmarks();
        let whole = extent::of(&self, game.divide)?;
        let loose = self.loose();
        let whole = extent::with_headroom(&loose, whole, options, notices);
        // Only rules, the options or an engine can say which of several layers collide.
        let is_picked = !game.is_built_in
            || !options.layers.is_empty()
            || layer_names(&self.sheets, &self.rooms).len() < 2
            || self.says_what_collides;
        let mut of_tiles = Notices::default();
        let divided = fit::divided(&loose, whole, self.least_divide, game.divide, &mut of_tiles);
        let wants_polygons =
            options.keeps_shapes && is_picked && self.tile.is_some() && game.divide != Some(1);
        let mut polygons = if wants_polygons { polygons::of(&self, &divided) } else { None };
        let is_exact = polygons.is_some();
        let grid = if is_exact { whole } else { divided };
        limits::check_size(grid.parts())?;
        check_work(&loose, &grid)?;
        let mut notes = grid.notes();
        if let Some(title) = self.title.take() {
            notes.push(Note::Title(title));
        }
        let pixels = self.tile.and(grid.tile_pixels());
        let body = self.body;
        let mut layers = Vec::new();
        for (name, mut canvas) in self.canvases(grid, is_picked)? {
            if !options.keeps_edges {
                canvas.bar_the_way_over();
            }
            let mut map = canvas.finish(game.check.needs_items, &mut of_tiles)?;
            map.set_polygons(polygons.take());
            map.set_tile_pixels(pixels);
            map.set_body(body);
            layers.push(Layer { name, map });
        }
        // What tiles would get wrong has no bearing on the true shapes.
        if !is_exact {
            notices.append(of_tiles);
        }
        Ok(Painted { layers, notes, is_picked })
    }

    /// One canvas, or one for each layer that has terrain. The first has the marks.
    fn canvases(self, grid: Grid, is_one: bool) -> Result<Vec<(String, Canvas)>, ReadError> {
        let mut names = vec![Layer::UNNAMED];
        if !is_one {
            names = layer_names(&self.sheets, &self.rooms);
            for object in self.objects.iter().filter(|object| object.piece.is_terrain()) {
                if !names.contains(&object.layer.as_str()) {
                    names.push(&object.layer);
                }
            }
        }
        let Size { width, height } = grid.parts();
        limits::check_size(Size::new(width, height.saturating_mul(names.len())))?;
        let canvases = names.iter().map(|_| Canvas::new(grid));
        let mut canvases = canvases.collect::<Result<Vec<_>, _>>()?;
        if !self.rooms.is_empty() {
            canvases[0].wall_in(&self.boxes);
        }
        for (nth, sheet) in self.sheets.iter().enumerate() {
            let by_name = || names.iter().position(|&name| name == sheet.layer).unwrap_or(0);
            let canvas =
                &mut canvases[if is_one || !self.rooms.is_empty() { by_name() } else { nth }];
            sheet.for_each(|piece, shape| canvas.put(&piece.meaning, shape, &sheet.label));
        }
        for Object { layer, label, piece, .. } in &self.objects {
            let own = names.iter().position(|name| piece.is_terrain() && name == layer);
            canvases[own.unwrap_or(0)].put_object(piece, label);
        }
        canvases[0].targets = self.targets;
        Ok(names.into_iter().map(Into::into).zip(canvases).collect())
    }
}

/// Refuses a level whose shapes would take too long to paint, before any is.
fn check_work(loose: &Loose<'_>, grid: &Grid) -> Result<(), ReadError> {
    let mut work = 0_usize;
    loose.for_each(|_, shape, _| {
        work = work.saturating_add(cover::work_for(&grid.place(shape), grid.parts()));
    });
    if work <= MAX_WORK {
        return Ok(());
    }
    let message =
        format!("the level's shapes cover over {MAX_WORK} tiles in all, which is the limit");
    Err(ReadError::Refused(Problem::new(message)))
}

/// Each room has its own sheet of a layer.
fn layer_names<'a>(sheets: &'a [Sheet], rooms: &[String]) -> Vec<&'a str> {
    let mut names: Vec<_> = sheets.iter().map(|sheet| sheet.layer.as_str()).collect();
    if !rooms.is_empty() {
        names.sort_unstable();
        names.dedup();
    }
    names
}
