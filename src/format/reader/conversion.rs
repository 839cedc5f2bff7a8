//! Turns a map as it was written into the model and the shape that the options ask for.

use std::borrow::Cow;
use std::sync::Arc;

use super::reading::Provenance;
use super::{customs, given_ends};
use crate::format::found::{Found, FoundTiles};
use crate::format::heading::Heading;
use crate::format::reshape;
use crate::format::slips::near_maze;
use crate::format::slips::near_maze::WrittenRow;
use crate::game::Game;
use crate::input::{
    Expected, Format, Input, Notices, Problem, ReadError, ReadOptions, Subject, View, advice,
};
use crate::level::divided;
use crate::map::Map;
use crate::maze::notes::Note;
use crate::maze::{Notes, Shape};
use crate::tiles::legend::Symbols;
use crate::tiles::{Landmarks, Layers, TileMap};

pub(super) struct Conversion<'a> {
    /// They change for a map that turns out to be a level.
    options: Cow<'a, ReadOptions>,
    notices: &'a mut Notices,
    symbols: &'a Symbols,
    landmarks: &'a mut Landmarks,
    provenance: &'a mut Provenance,
}

impl<'a> Conversion<'a> {
    pub fn new(input: &'a mut Input<'_>, provenance: &'a mut Provenance) -> Self {
        let Input { options, notices, usage, .. } = input;
        Self {
            options: Cow::Borrowed(options),
            notices,
            symbols: &usage.symbols,
            landmarks: &mut usage.landmarks,
            provenance,
        }
    }

    /// `earlier` is how many of the notices are about other maps.
    pub fn of(mut self, found: Found, earlier: usize) -> Result<Map, ReadError> {
        let map = match found {
            Found::Maze(mut maze, guessed) => {
                self.provenance.guessed_ends = guessed;
                if self.options.shape == Some(Shape::Mobius)
                    && maze.is_square()
                    && let Some(faces) = reshape::faces_of(&maze)
                {
                    // As one square maze it looked odd.
                    self.notices.truncate(earlier);
                    maze = reshape::strip(&faces)?;
                }
                Map::Maze(maze)
            }
            Found::Tiles(found) => self.of_tiles(found)?,
        };
        let mut map = match self.options.shape {
            Some(shape) if shape != map.grid().shape() => self.joined(map, shape)?,
            _ => self.viewed(map)?,
        };
        let Self { options, notices, symbols, provenance, .. } = self;
        given_ends::mark(&mut map, &options, symbols, provenance, notices)?;
        let is_a_scene = options.judges_level && provenance.format == Format::Godot;
        if let Map::Tiles(tiles) = &mut map
            && let Some(game) = options.game.clone().or_else(|| is_a_scene.then(Arc::default))
        {
            tiles.set_tile_pixels(tiles.tile_pixels().or(game.tile));
            if !options.keeps_edges {
                map = Map::Tiles(game.surround(
                    map.into_tiles()?,
                    is_a_scene,
                    options.goals.is_empty(),
                )?);
            }
        }
        customs::note(&map, &options, provenance);
        Ok(map)
    }

    fn of_tiles(&mut self, mut found: FoundTiles) -> Result<Map, ReadError> {
        self.provenance.legend = found.legend.take().map(Box::new);
        self.provenance.guessed_ends = found.guessed_ends;
        let landmarks = std::mem::take(self.landmarks);
        if self.options.judges_level {
            let rows = found.rows.iter().map(|row| row.line).collect();
            self.provenance.landmarks = Some(Box::new(Landmarks { rows, ..landmarks }));
        }
        let game = if found.is_picked { self.options.game.clone() } else { None };
        if found.is_level || game.is_some() {
            self.options.to_mut().count_in_tiles();
        }
        match self.with_heading(found)? {
            Map::Tiles(map) => Ok(Map::Tiles(self.finished(map, game.as_deref())?)),
            other => Ok(other),
        }
    }

    /// A map that says that it is divided is not divided again.
    fn finished(&mut self, map: TileMap, game: Option<&Game>) -> Result<TileMap, ReadError> {
        if let Some(second) = map.starts().nth(1) {
            let problem = Problem::new(format!("a second start, at {second}"));
            self.notices.doubt(problem.about(Subject::OtherStarts).advising(advice::GIVE_ENDS));
        }
        let Some(game) = game else { return Ok(map) };
        let map = divided(map, game.divide, self.notices)?;
        self.provenance.lock = map
            .props()
            .into_iter()
            .find(|prop| prop.script.terms.are_given())
            .map(|prop| prop.place);
        Ok(map)
    }

    /// Above a map of maze shape, notes count in what the map is read as, unless they name a unit.
    fn with_heading(&mut self, found: FoundTiles) -> Result<Map, ReadError> {
        let FoundTiles { mut layers, mut heading, mut rows, is_picked, .. } = found;
        heading.give_way_to_characters(&self.options);
        if let [layer] = &mut layers[..]
            && matches!(self.provenance.format, Format::Tiles | Format::Blocks | Format::Grid)
            && self.may_be_made_a_maze(&heading)
            && let Some(map) = layer.map.reduced_maze()
        {
            (layer.map, rows) = (map, Vec::new());
        }
        if let [layer] = &mut layers[..]
            && self.options.judges_maze
            && self.may_be_made_a_maze(&heading)
            && !layer.map.has_maze_shape()
            && let Some(map) = layer.map.with_uncarved_cells()
        {
            layer.map = map;
        }
        let size = layers[0].map.size();
        let is_maze = matches!(&layers[..], [layer] if layer.map.has_maze_shape());
        let is_text = matches!(self.provenance.format, Format::Tiles | Format::Blocks);
        if is_text && self.options.format == Some(Format::Blocks) && !is_maze {
            let message = format!(
                "this {size} map is not blocks, which has odd sides, solid posts and open cells"
            );
            return Err(Problem::new(message).advising("use --from tiles").into());
        }
        if is_text {
            self.provenance.format = if is_maze { Format::Blocks } else { Format::Tiles };
        }
        if heading.problems.count() == 0 {
            let is_meant = heading.notes.contains(&Note::InTiles) && !is_maze;
            if !is_meant {
                self.look_for_slips(&layers[0].map, &rows, is_maze);
            }
            if is_text {
                self.notices.slip(heading.doubt_of_size(size));
            }
        }
        self.provenance.guessed_ends.start &= heading.notes.start().is_none();
        self.provenance.guessed_ends.goal &= heading.notes.goals().next().is_none();
        let counts_in_tiles = heading.notes.contains(&Note::InTiles);
        if is_maze && !counts_in_tiles && self.options.view != Some(View::Tiles) {
            let map = self.merged(Layers::new(layers, Notes::default()), is_picked)?;
            let maze = self.viewed(map)?.into_maze();
            let notes = heading.finish(maze.size())?.over(maze.notes());
            return Ok(Map::Maze(maze.with_notes(notes)));
        }
        let mut notes = heading.finish(size)?;
        notes.remove(&Note::InTiles);
        self.merged(Layers::new(layers, notes), is_picked)
    }

    /// Notes that name places count in the tiles as they stand, so those stay.
    fn may_be_made_a_maze(&self, heading: &Heading) -> bool {
        let ReadOptions { view, expected, .. } = *self.options;
        !self.provenance.format.is_from_an_editor()
            && view != Some(View::Tiles)
            && expected == Expected::Anything
            && !heading.notes.iter().any(|note| note.is_spatial() || *note == Note::InTiles)
    }

    /// Doubts a map of tiles that is likely not what was meant.
    fn look_for_slips(&mut self, map: &TileMap, rows: &[WrittenRow], is_maze: bool) {
        let Self { options, notices, .. } = self;
        match options.expected {
            Expected::Anything if is_maze => notices.slip(near_maze::doubt_of_maze(map, rows)),
            Expected::Anything => {
                let counts_cells = options.view != Some(View::Tiles);
                notices.slip(near_maze::doubt_of_tiles(map, rows, counts_cells));
            }

            Expected::Mask | Expected::TileMap => {}
        }
    }

    fn merged(&self, layers: Layers, is_picked: bool) -> Result<Map, ReadError> {
        let options = &self.options;
        if is_picked {
            return Ok(Map::Tiles(layers.merge_where(|_| true)));
        } else if options.keep_layers && options.layers.is_empty() && layers.len() > 1 {
            return Ok(Map::Layers(layers));
        }
        Ok(Map::Tiles(layers.merge(&options.layers)?))
    }

    /// A square map with its edges joined into another shape. Its cells may be tiles.
    fn joined(&mut self, map: Map, shape: Shape) -> Result<Map, ReadError> {
        let found = map.grid().shape();
        if found != Shape::Square || !shape.wraps() {
            let format = self.provenance.format;
            let message = format!(
                "this {format} is {found}, and cannot be read as {shape}; print the maze as links"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        let (maze, tiles) = self.viewed(map)?.into_cells();
        self.provenance.tiles = tiles.map(Box::new).or(self.provenance.tiles.take());
        let is_halved =
            self.provenance.tiles.as_ref().is_some_and(|tiles| tiles.size() != maze.size());
        match reshape::wrapped(&maze, shape) {
            Err(ReadError::Refused(problem)) if is_halved => Err(ReadError::Refused(
                problem.followed_by(", counted in cells").advising(advice::COUNT_TILES),
            )),
            result => result.map(Map::Maze),
        }
    }

    /// A map in the model that the options give.
    fn viewed(&mut self, map: Map) -> Result<Map, ReadError> {
        Ok(match (map, self.options.view) {
            (Map::Maze(maze), Some(View::Tiles)) => Map::Tiles(TileMap::from_maze(&maze)?),
            (Map::Tiles(map), view @ (None | Some(View::Maze))) => {
                let Some(maze) = map.to_maze().or_else(|| view.map(|_| map.to_open_cells())) else {
                    return Ok(Map::Tiles(map));
                };
                self.provenance.tiles = Some(Box::new(map));
                Map::Maze(maze)
            }
            (map, _) => map,
        })
    }
}
