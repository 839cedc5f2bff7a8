//! Where the path through a map begins and ends by the custom of its format or its game.

use super::reading::Provenance;
use crate::analyze::End;
use crate::analyze::ends::{doors, micromouse_ends};
use crate::input::note_names::speaks_of_an_end;
use crate::input::{Doubt, Format, Problem, ReadOptions, advice};
use crate::map::Map;
use crate::maze::{Cell, Notes};
use crate::support::text::quoted;
use crate::tiles::legend::Genre;
use crate::tiles::{Legend, Tile, TileMap, cell_of};

/// Adds the ends that a map has by custom, and the doubt of its ends.
pub(super) fn note(map: &Map, options: &ReadOptions, provenance: &mut Provenance) {
    let notes = map.notes();
    let format = provenance.format;
    let legend = provenance.legend.as_deref();
    let (start, goals) = match (map, format) {
        (Map::Maze(maze), Format::Maz | Format::Num)
            if maze.is_square() && doors(maze).is_none() && !options.masked =>
        {
            let (start, goals) = micromouse_ends(maze.size());
            (Some(start), goals)
        }
        _ if legend.is_some_and(Legend::has_dots_for_pellets) => {
            (None, Vec::from_iter(only_pellet(map, provenance)))
        }
        _ => (None, Vec::new()),
    };
    if notes.start().is_none() {
        provenance.customary_start = start;
    }
    if notes.goals().next().is_none() {
        provenance.customary_goals = goals;
    }
    let of_floor = match map {
        Map::Tiles(map) if format == Format::Grid && !options.has_legend() => doubt_of_floor(map),
        _ => None,
    };
    let is_level = options.game.is_some()
        || legend.is_some_and(|own| own.genre() != Genre::Any && own.has_goal());
    let unread =
        || Some(Problem::new(sign_of_ends(notes, format, is_level)?).advising(advice::GIVE_ENDS));
    let of_gravity = options.game.as_ref().filter(|game| game.has_gravity()).map(|_| {
        Problem::new("the game has gravity, and a path through a maze would fly")
            .advising("use maze-platforms --route, or say view = \"top\" under [map]")
    });
    provenance.doubt_of_ends = of_gravity.or(of_floor).or_else(unread).map(Doubt::new);
}

fn only_pellet(map: &Map, provenance: &Provenance) -> Option<Cell> {
    let tiles = if let Map::Tiles(map) = map { map } else { provenance.tiles.as_ref()? };
    let mut pellets = tiles.items().of_kind("pellet");
    let (Some(pellet), None) = (pellets.next(), pellets.next()) else { return None };
    Some(if provenance.is_halved(map) { cell_of(pellet, map.size()) } else { pellet })
}

/// What shows that an end which the notes lack was meant to be there.
fn sign_of_ends(notes: &Notes, format: Format, is_level: bool) -> Option<String> {
    let has_goal = notes.goals().next().is_some();
    let lacking = usize::from(notes.start().is_none()) + usize::from(!has_goal);
    if lacking == 0 || notes.has_path() {
        return None;
    }
    if is_level {
        return Some(format!("the level has no {}", if has_goal { End::Start } else { End::Goal }));
    }
    let is_letters = |(_, text): &(Cell, &str)| text.chars().all(char::is_alphabetic);
    // Beside one end that is marked, any of several letters may be the other.
    let is_one_of_several = lacking == 1 && notes.labels().all(|label| is_letters(&label));
    if format == Format::Drawing && (notes.labels().count() == lacking || is_one_of_several) {
        let (cell, text) = notes.labels().last().filter(is_letters)?;
        return Some(format!("{} at {cell} may mark an end", quoted(text)));
    }
    let title = notes.title().filter(|&title| speaks_of_an_end(title))?;
    Some(format!("the title {} may give an end", quoted(title)))
}

/// In many exercises, 1 is the floor.
fn doubt_of_floor(map: &TileMap) -> Option<Problem> {
    let size = map.size();
    let notes = map.notes();
    let is_open = |tile| map.tile(tile) != Tile::Solid;
    let has_doors = size.border().filter(|&(tile, _)| is_open(tile)).nth(2).is_none();
    if notes.start().is_none() && has_doors {
        return None;
    }
    let start = notes.start().unwrap_or(Cell::new(0, 0));
    let goal = notes.goals().next().unwrap_or(Cell::new(size.width - 1, size.height - 1));
    let message = format!("both ends, {start} and {goal}, are 1, which may be the floor");
    (!is_open(start) && !is_open(goal))
        .then(|| Problem::new(message).advising(advice::GIVE_WALL_DIGIT))
}
