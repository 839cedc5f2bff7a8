//! Text maps and grids of numbers under a game file, whose rules become a legend.

use std::collections::BTreeMap;

use super::judge::hitbox_outside;
use super::sighting::described;
use super::{Canvas, Grid, Judge, Label, Loose, Object, Piece, Shape, Sighting, fit};
use crate::game::NoTileSize;
use crate::game::thing::{Sort, Thing};
use crate::game::words::is_blank;
use crate::input::{Notices, Position, Problem, ReadError};
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::tiles::legend::{Crop, GameDevice, Meaning};
use crate::tiles::{Device, Landmark, Tile, TileMap, block_at, bottom_middle};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Character(char),
    Number(i64),
}

/// How often each symbol of a layer is there, and where it first is.
#[derive(Default)]
pub(crate) struct Census(BTreeMap<Symbol, Sighting<'static>>);

impl Census {
    pub fn add(&mut self, symbol: Symbol, count: usize, tile: Cell, position: Option<Position>) {
        let place = [tile.x as f64, tile.y as f64];
        let first = || Sighting { place, position, ..Sighting::default() };
        self.0.entry(symbol).or_insert_with(first).count += count;
    }
}

impl Judge<'_> {
    /// What each symbol of a layer means. A character that nothing names is a doubt.
    pub fn meanings(
        &mut self,
        layer: &str,
        census: Census,
    ) -> Result<BTreeMap<Symbol, Meaning>, Problem> {
        let options = self.options;
        let mut meanings = BTreeMap::new();
        for (symbol, sighting) in census.0 {
            let (sort, name, given) = match symbol {
                Symbol::Number(own) => {
                    (Sort::Tile, own.to_string(), options.overrides.meaning_of_number(own))
                }
                Symbol::Character(own) => {
                    let in_legend = || options.legend.as_ref()?.meaning(own);
                    (Sort::Character, own.into(), options.overrides.meaning(own).or_else(in_legend))
                }
            };
            let id = name.parse().ok();
            let thing =
                Thing { layer: layer.into(), sort, id, name: Some(name), ..Thing::default() };
            let given = given.filter(|&meaning| *meaning != Meaning::Trail);
            let sighting = Sighting { given, ..sighting };
            let meaning = self.meaning(&thing, &sighting, None)?;
            if self.needs_targets() {
                let corners = [sighting.place, sighting.place.map(|own| own + 1.0)];
                let own = Landmark {
                    name: thing.name.clone().unwrap_or_default(),
                    is_unique: false,
                    corners,
                };
                // An exit must tell that several have the name.
                self.usage.landmarks.places.extend(std::iter::repeat_n(own, sighting.count.min(2)));
            }
            if let Symbol::Character(own) = symbol
                && meaning.is_none()
                && self.usage.stock.is_none()
                && !is_blank(own)
            {
                let message = format!(
                    "no rule names {}; add one such as {{ name = {:?}, is = \"open\" }}",
                    described(&thing, &sighting),
                    own.to_string()
                );
                self.doubts.add(Problem::at(sighting.position, message));
            }
            let meaning = meaning.unwrap_or(Meaning::Tile(Tile::Open));
            let mut meaning = in_tiles(meaning, self.game.tile)?;
            if let Some(hitbox) = self.hitbox(&thing, &sighting) {
                let Size { width, height } = known(self.game.tile)?;
                let corners = hitbox.map(|[x, y]| [x / width as f64, y / height as f64]);
                if corners[0].iter().any(|&own| own >= 1.0)
                    || corners[1].iter().any(|&own| own <= 0.0)
                {
                    return Err(hitbox_outside(&thing, &sighting));
                }
                meaning = Meaning::Cropped(Box::new(Crop { meaning, corners }));
            }
            meanings.insert(symbol, meaning);
        }
        Ok(meanings)
    }
}

fn known(tile: Option<Size>) -> Result<Size, Problem> {
    tile.ok_or_else(|| Problem::new(NoTileSize.to_string()))
}

/// A symbol is a whole tile, and names no object.
fn in_tiles(meaning: Meaning, tile: Option<Size>) -> Result<Meaning, Problem> {
    let device = match meaning {
        Meaning::GameDevice(device) => device,
        Meaning::Scripted(own, script) => {
            return Ok(Meaning::Scripted(Box::new(in_tiles(*own, tile)?), script));
        }
        other => return Ok(other),
    };
    Ok(Meaning::Device(match device {
        GameDevice::Spring(pixels) => Device::Spring(pixels / known(tile)?.height as f64),
        GameDevice::Lift { .. } => Device::Lift,
        GameDevice::DoorTo(_) => {
            return Err(Problem::new(
                "this format has no properties, so a door's rule can have no 'to'; without it, doors of one character are joined",
            ));
        }
    }))
}

/// A map of whole tiles, with each cut into the `given` number of parts, or into as many as its
/// hitboxes need. One that says that it is divided is not divided again.
pub(crate) fn divided(
    mut map: TileMap,
    given: Option<usize>,
    notices: &mut Notices,
) -> Result<TileMap, ReadError> {
    let given = if map.notes().divide() > 1 || map.polygons().is_some() { Some(1) } else { given };
    if map.crops.is_empty() && given.unwrap_or(1) == 1 {
        return Ok(map);
    }
    let label = Label { name: "a hitbox".into(), position: None };
    let hitbox = |(Cell { x, y }, Crop { meaning, corners })| {
        let shape = Shape::Box(corners).moved([x as f64, y as f64]);
        let piece = Piece { meaning, shape, is_hitbox: true };
        Object { layer: String::new(), label: label.clone(), piece, is_flag: false }
    };
    let objects: Vec<_> = std::mem::take(&mut map.crops).into_iter().map(hitbox).collect();
    let whole = Grid { corner: [0, 0], size: map.size(), tile: [1.0; 2], divide: 1 };
    let grid =
        fit::divided(&Loose { sheets: Vec::new(), objects: &objects }, whole, 1, given, notices);
    let divide = grid.divide;
    let mut canvas = Canvas::new(grid)?;
    let mut put = |meaning: Meaning, Cell { x, y }: Cell| {
        canvas.put(&meaning, &Shape::rectangle([x as f64, y as f64], [1.0; 2]), &label);
    };
    let foot = |tile: Cell| bottom_middle(&block_at(tile, divide).collect::<Vec<_>>());
    map.size().cells().for_each(|tile| put(Meaning::Tile(map.tile(tile)), tile));
    map.starts().for_each(|tile| put(Meaning::Start, tile));
    map.notes().goals().for_each(|tile| put(Meaning::Goal, tile));
    map.items().iter().for_each(|(kind, tile)| put(Meaning::Item(kind.into()), tile));
    map.devices().for_each(|(tile, device)| put(Meaning::Device(device.moved(foot)), tile));
    for Object { piece, .. } in &objects {
        canvas.put(&piece.meaning, &piece.shape, &label);
    }
    // Whatever there is to say of the map was said of its whole tiles.
    let mut parts = canvas.finish(true, &mut Notices::default())?;
    let stretched =
        |steps: &[_]| steps.iter().flat_map(|&step| std::iter::repeat_n(step, divide)).collect();
    let mut notes = map.notes().clone();
    notes.retain(|note| !matches!(note, Note::Start(_) | Note::Goal(_) | Note::Device(..)));
    notes.retain(|note| divide == 1 || !matches!(note, Note::Divide(_)));
    *parts.notes_mut() = notes.moved(foot, stretched).over(&grid.notes()).over(parts.notes());
    parts.set_tile_pixels(map.tile_pixels());
    Ok(parts)
}
