//! Text maps and grids of numbers, under a game's rules.

use std::collections::BTreeMap;

use super::{Canvas, Grid, Label, Shape};
use crate::format::error::{Problem, ReadError};
use crate::format::heading::{Heading, is_unit};
use crate::format::{Context, Found};
use crate::game::NoTileSize;
use crate::game::rules::{Sort, Thing};
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::support::text::quoted;
use crate::tiles::legend::{GameDevice, Meaning};
use crate::tiles::{Device, Legend, Tile, block_at, bottom_middle, check_names};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::format) enum Symbol {
    Character(char),
    Number(i64),
}

pub(in crate::format) struct SymbolLayer<'a, I> {
    pub name: &'a str,
    /// Each tile that is written.
    pub symbols: I,
}

/// The level that some layers make. `items` are those that notes give.
pub(in crate::format) fn read_symbols<I: Iterator<Item = (Cell, Symbol)> + Clone>(
    layers: &[SymbolLayer<'_, I>],
    size: Size,
    heading: Heading,
    items: &[(Cell, &str)],
    context: &mut Context<'_>,
) -> Result<Found, ReadError> {
    let mut notes = heading.finish(size)?;
    let Context { judge: Some(judge), options, used, legend, notices, .. } = context else {
        unreachable!("a game is given")
    };
    check_names(layers.iter().map(|layer| layer.name), &options.layers)?;
    // A map that says that it is divided is not divided again.
    let divide = if notes.divide() > 1 { 1 } else { judge.game.divide() };
    let mut canvas = Canvas::new(Grid { corner: [0, 0], size, tile: [1.0; 2], divide })?;
    *legend = Legend::empty();
    for layer in layers {
        let mut counts = BTreeMap::new();
        layer.symbols.clone().for_each(|(_, symbol)| *counts.entry(symbol).or_insert(0usize) += 1);
        let mut meanings = BTreeMap::new();
        for (symbol, count) in counts {
            let (mut thing, overrides) = match symbol {
                Symbol::Number(number) => (
                    thing_of(layer.name, Sort::Tile, number.to_string()),
                    options.overrides.look_up_number(number, used),
                ),
                Symbol::Character(character) => {
                    used.characters.insert(character);
                    let given = options
                        .overrides
                        .meaning(character)
                        .or_else(|| options.legend.as_ref()?.meaning(character));
                    (thing_of(layer.name, Sort::Character, character.into()), given)
                }
            };
            let meaning = judge
                .meaning(&mut thing, count, overrides, |_| Ok(()))?
                .unwrap_or(Meaning::Tile(Tile::Open));
            let meaning = in_tiles(meaning, judge.game.tile)?;
            if let Symbol::Character(character) = symbol {
                *legend = legend.clone().with(&character.to_string(), &meaning);
            }
            let name = quoted(&thing.name.unwrap_or_default());
            meanings.insert(symbol, (meaning, Label { name, position: None }));
        }
        for (Cell { x, y }, symbol) in layer.symbols.clone() {
            let (meaning, label) = &meanings[&symbol];
            canvas.put(meaning, &Shape::rectangle([x as f64, y as f64], [1.0; 2]), label);
        }
    }
    *legend = legend.clone().overridden_by(&options.overrides);
    let foot = |tile: Cell| bottom_middle(&block_at(tile, divide).collect::<Vec<_>>());
    for (Cell { x, y }, device) in notes.devices().filter(|&(whole, _)| size.contains(whole)) {
        let (tile, name) = (Shape::rectangle([x as f64, y as f64], [1.0; 2]), device.name().into());
        canvas.put(&Meaning::Device(device.moved(foot)), &tile, &Label { name, position: None });
    }
    let mut map = canvas.finish(options, notices)?;
    for &(tile, kind) in items {
        map.set_item(foot(tile), Some(kind));
    }
    notes.retain(|note| !matches!(note, Note::Device(..)));
    let stretched =
        |steps: &[_]| steps.iter().flat_map(|&step| std::iter::repeat_n(step, divide)).collect();
    *map.notes_mut() = notes.moved(foot, stretched).over(map.notes());
    map.notes_mut().retain(|note| !is_unit(note));
    map.set_tile_pixels(None);
    Ok(Found::Level(map))
}

/// A symbol is a whole tile, and names no object.
fn in_tiles(meaning: Meaning, tile: Option<usize>) -> Result<Meaning, Problem> {
    let Meaning::GameDevice(device) = meaning else { return Ok(meaning) };
    Ok(Meaning::Device(match device {
        GameDevice::Spring(pixels) => Device::Spring(
            pixels / tile.ok_or_else(|| Problem::new(NoTileSize.to_string()))? as f64,
        ),
        GameDevice::Lift { .. } => Device::Lift,
        GameDevice::DoorTo(_) => {
            return Err(Problem::new(
                "this format has no properties, so a door's rule can have no 'to'; without it, doors of one character are joined",
            ));
        }
    }))
}

fn thing_of(layer: &str, sort: Sort, name: String) -> Thing {
    Thing { layer: layer.into(), sort, id: name.parse().ok(), name: Some(name), ..Thing::default() }
}
