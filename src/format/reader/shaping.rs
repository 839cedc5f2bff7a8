//! Gives a map the shape that the options name.

use super::Reader;
use crate::format::error::{Problem, ReadError};
use crate::format::lines::{is_separator, text_of};
use crate::format::source::Source;
use crate::format::{Format, Found, Map, advice, catalog, shaped};
use crate::maze::{Maze, Shape};

impl Reader<'_> {
    /// `earlier` is how many of the notices are about other maps.
    pub(super) fn shaped_map_of(&mut self, found: Found, earlier: usize) -> Result<Map, ReadError> {
        if let Found::Maze(maze) = &found
            && !maze.is_square()
        {
            let map = self.map_of(found)?;
            return self.reshaped(map);
        }
        if let (Found::Maze(maze), Some(Shape::Levels)) = (&found, self.context.options.shape)
            && let Some(levels) = shaped::side_by_side(maze)
        {
            // As one square maze it looked odd.
            self.context.notices.truncate(earlier);
            return shaped::stack(&levels).map(Map::Maze);
        }
        if let (Found::Maze(maze), Some(Shape::Mobius)) = (&found, self.context.options.shape)
            && let Some(faces) = self.faces(maze)?
        {
            self.context.notices.truncate(earlier);
            return shaped::strip(&faces).map(Map::Maze);
        }
        if matches!(&found, Found::Maze(maze) if self.format == Format::Drawing && shaped::has_only_stairs(maze))
            && self.context.options.shape.is_none()
        {
            self.context.notices.truncate(earlier);
            let message = "U and D may be labels or stairs";
            self.context
                .notices
                .doubt(Problem::new(message).advising("give --shape square or --shape 3d"));
        }
        let map = self.map_of(found)?;
        self.reshaped(map)
    }

    /// The faces of a strip, if a maze shows both or the second is drawn below it.
    fn faces(&mut self, maze: &Maze) -> Result<Option<[Maze; 2]>, ReadError> {
        match shaped::faces_of(maze) {
            None if self.format == Format::Drawing => {
                Ok(self.next_part()?.map(|back| [maze.clone(), back]))
            }
            faces => Ok(faces),
        }
    }

    /// The next drawing, unless `---` comes first.
    fn next_part(&mut self) -> Result<Option<Maze>, ReadError> {
        self.context.is_first = false;
        if is_at_separator(&mut self.context.source)? {
            return Ok(None);
        }
        match (catalog::entry(self.format).read)(&mut self.context)? {
            Some(Found::Maze(part)) if part.is_square() => Ok(Some(part)),
            Some(_) => Err(Problem::new("a level or a face must be a drawing of squares").into()),
            None => Ok(None),
        }
    }

    /// A map in the shape that the options give.
    fn reshaped(&mut self, map: Map) -> Result<Map, ReadError> {
        let Some(shape) = self.context.options.shape else { return Ok(map) };
        let found = if let Map::Maze(maze) = &map { maze.shape() } else { Shape::Square };
        match (found, shape) {
            _ if found == shape => Ok(map),
            (Shape::Square, _) if shape.wraps() => {
                let (maze, tiles) = self.viewed(map)?.into_cells();
                self.left_behind = tiles.or(self.left_behind.take());
                let is_halved =
                    self.left_behind.as_ref().is_some_and(|tiles| tiles.size() != maze.size());
                match shaped::wrapped(&maze, shape) {
                    Err(ReadError::Refused(problem)) if is_halved => Err(ReadError::Refused(
                        Problem::new(format!("{}, counted in cells", problem.message()))
                            .advising(advice::COUNT_TILES),
                    )),
                    result => result.map(Map::Maze),
                }
            }
            (Shape::Square, Shape::Levels) if self.format == Format::Drawing => {
                let mut levels = vec![map.into_maze()];
                while let Some(level) = self.next_part()? {
                    levels.push(level);
                }
                shaped::stack(&levels).map(Map::Maze)
            }
            _ => Err(ReadError::Refused(Problem::new(format!(
                "this {} is {found}, and cannot be read as {shape}; print the maze as links",
                self.format
            )))),
        }
    }
}

/// Whether `---` has just been read, or comes next.
fn is_at_separator(source: &mut Source<'_>) -> Result<bool, ReadError> {
    Ok(is_separator(&source.current().text()) || is_separator(&text_of(source.next_filled_line()?)))
}
