//! Where the path through a map begins and ends: by the options, or by custom.

use std::collections::HashSet;

use super::Reader;
use crate::analyze::ends::doors;
use crate::analyze::{End, NoPath, micromouse_ends};
use crate::format::note_names::speaks_of_an_end;
use crate::format::{Doubt, EndMark, Format, Map, Problem, ReadError, advice};
use crate::maze::notes::Note;
use crate::maze::{Cell, Notes};
use crate::support::text::quoted;
use crate::tiles::legend::Genre;
use crate::tiles::{Tile, cell_of};

const IN_CELLS: &str = ", in cells, since the map has a maze's shape";

impl Reader<'_> {
    /// The start and the goals that the map just read has by custom, for
    /// [`Ends::given`](crate::analyze::Ends::given). Its own notes come first.
    ///
    /// A micromouse maze with no way in and out runs from the bottom left to the centre. A Pac-Man
    /// layout with one pellet ends there.
    ///
    /// ```
    /// use mazekit::format::{ReadOptions, Reader};
    /// use mazekit::maze::Cell;
    ///
    /// let mut reader = Reader::new("%%%%%%\n%P  .%\n%%%%%%\n".as_bytes(), ReadOptions::default())?;
    /// let map = reader.next().expect("a map")?;
    /// assert_eq!(reader.customary_ends(&map), (Some(Cell::new(1, 1)), vec![Cell::new(4, 1)]));
    /// # Ok::<(), mazekit::format::ReadError>(())
    /// ```
    pub fn customary_ends(&self, map: &Map) -> (Option<Cell>, Vec<Cell>) {
        let (start, goals) = match (map, self.format) {
            (Map::Maze(maze), Format::Maz | Format::Num)
                if maze.is_square() && doors(maze).is_none() && !self.context.options.masked =>
            {
                let (start, goals) = micromouse_ends(maze.size());
                (Some(start), goals)
            }
            _ => (None, self.only_dot(map).into_iter().collect()),
        };
        let own: Vec<_> = map.notes().goals().collect();
        (map.notes().start().or(start), if own.is_empty() { goals } else { own })
    }

    fn only_dot(&self, map: &Map) -> Option<Cell> {
        let items = match map {
            Map::Tiles(map) => map.items(),
            _ => self.left_behind.as_ref()?.items(),
        };
        let mut pellets = items.of_kind("pellet");
        let dot = pellets
            .next()
            .filter(|_| pellets.next().is_none() && self.context.legend.has_dots_for_pellets())?;
        Some(if self.is_halved(map) { cell_of(dot, map.size()) } else { dot })
    }

    /// For a path through the map just read: a doubt if its ends are likely not the usual ones, or
    /// say that in a grid 1 is the floor.
    ///
    /// ```
    /// use mazekit::format::{ReadOptions, Reader};
    ///
    /// // In many exercises, 1 is the floor.
    /// let mut reader = Reader::new("1 1 0\n0 1 0\n0 1 1\n".as_bytes(), ReadOptions::default())?;
    /// let map = reader.next().expect("a map")?;
    /// assert!(reader.doubt_of_ends(&map).is_some());
    /// # Ok::<(), mazekit::format::ReadError>(())
    /// ```
    pub fn doubt_of_ends(&self, map: &Map) -> Option<Doubt> {
        let unread =
            || Some(Problem::new(self.sign_of_ends(map.notes())?).advising(advice::GIVE_ENDS));
        self.doubt_of_floor(map).or_else(unread).map(Doubt::new)
    }

    /// What shows that an end which the notes lack was meant to be there.
    fn sign_of_ends(&self, notes: &Notes) -> Option<String> {
        let has_goal = notes.goals().next().is_some();
        let lacking = usize::from(notes.start().is_none()) + usize::from(!has_goal);
        if lacking == 0 || notes.has_path() {
            return None;
        }
        let legend = &self.context.legend;
        if self.context.options.game.is_some() || legend.genre() != Genre::Any && legend.has_goal()
        {
            return Some(format!(
                "the level has no {}",
                if has_goal { End::Start } else { End::Goal }
            ));
        }
        if self.format == Format::Drawing && notes.labels().count() == lacking {
            let (cell, text) =
                notes.labels().last().filter(|(_, own)| own.chars().all(char::is_alphabetic))?;
            return Some(format!("{} at {cell} may mark an end", quoted(text)));
        }
        let title = notes.title().filter(|&title| speaks_of_an_end(title))?;
        Some(format!("the title {} may give an end", quoted(title)))
    }

    fn doubt_of_floor(&self, map: &Map) -> Option<Problem> {
        let (Map::Tiles(map), options) = (map, &self.context.options) else { return None };
        if self.format != Format::Grid || options.has_legend() {
            return None;
        }
        let (size, notes) = (map.size(), map.notes());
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

    /// Puts the ends that the options give in the place of the map's own.
    pub(super) fn mark_ends(&mut self, map: &mut Map) -> Result<(), ReadError> {
        let (start, goals) = (self.context.options.start, self.context.options.goals.clone());
        let starts = start.map(|mark| self.cells_of(End::Start, mark, map)).transpose()?;
        let mut goal_cells = Vec::new();
        for &mark in &goals {
            goal_cells.extend(self.cells_of(End::Goal, mark, map)?);
        }
        self.look_for_tiles_as_cells(map, &[start.as_slice(), &goals].concat());
        let notes = map.notes_mut();
        if let Some(cells) = starts {
            if let [_, second, ..] = cells[..] {
                let message = format!("a second start, at {second}; keep one");
                self.context.notices.doubt(Problem::new(message).in_cell(second));
            }
            notes.retain(|note| !matches!(note, Note::Start(_)));
            notes.push(Note::Start(cells[0]));
            self.context.guessed_ends.start = false;
        }
        if !goals.is_empty() {
            notes.retain(|note| !matches!(note, Note::Goal(_)));
            let mut known = HashSet::new();
            for cell in goal_cells.into_iter().filter(|&cell| known.insert(cell)) {
                notes.push(Note::Goal(cell));
            }
            self.context.guessed_ends.goal = false;
        }
        Ok(())
    }

    /// At least one.
    fn cells_of(&self, end: End, mark: EndMark, map: &Map) -> Result<Vec<Cell>, ReadError> {
        let character = match mark {
            EndMark::At(cell) => return self.check_place(end, cell, map).map(|()| vec![cell]),
            EndMark::Character(character) => character,
        };
        let (notes, label) = (map.notes(), character.to_string());
        let is_in_tiles =
            self.left_behind.is_some() || matches!(map, Map::Tiles(_) | Map::Layers(_));
        // The reader of tiles has made ends of the characters, and that of drawings of some letters.
        let own_end = match character {
            _ if is_in_tiles => Some(end).filter(|_| self.context.used.has(character)),
            'S' => Some(End::Start),
            'G' | 'E' | 'F' => Some(End::Goal),
            _ => None,
        };
        let labelled = notes.labels().filter(|&(_, text)| text == label).map(|(cell, _)| cell);
        let mut cells: Vec<_> = labelled.collect();
        match own_end.filter(|_| cells.is_empty()) {
            Some(End::Start) => cells.extend(notes.starts()),
            Some(End::Goal) => cells.extend(notes.goals()),
            None => {}
        }
        if cells.is_empty() {
            let message = format!("the {end} is to be at {}, which the map lacks", quoted(&label));
            return Err(ReadError::Refused(Problem::new(message)));
        }
        Ok(cells)
    }

    fn check_place(&self, end: End, cell: Cell, map: &Map) -> Result<(), ReadError> {
        let grid = map.grid();
        if grid.contains(cell) {
            return Ok(());
        }
        let problem =
            Problem::new(NoPath::Outside { end, cell, grid: grid.to_string() }.to_string());
        Err(ReadError::Refused(if self.is_halved(map) {
            problem.followed_by(IN_CELLS).advising(advice::COUNT_TILES)
        } else {
            problem
        }))
    }

    /// Odd places are the tiles that cells stand on, so they may well have been counted in the file.
    fn look_for_tiles_as_cells(&mut self, map: &Map, marks: &[EndMark]) {
        let is_odd = |mark| matches!(mark, EndMark::At(Cell { x, y }) if x % 2 == 1 && y % 2 == 1);
        let is_unsaid = self.context.options.view.is_none();
        if is_unsaid && self.is_halved(map) && marks.len() > 1 && marks.iter().copied().all(is_odd)
        {
            let message = "the map has a maze's shape, so the ends may count cells or tiles";
            self.context
                .notices
                .doubt(Problem::new(message).advising("give --as maze or --as tiles"));
        }
    }

    /// Whether the map just read was written in tiles and is counted in cells, which are fewer.
    pub(crate) fn is_halved(&self, map: &Map) -> bool {
        self.left_behind.as_ref().is_some_and(|tiles| tiles.size() != map.size())
    }
}
