//! What printing does to a maze in blocks: batches, blank lines, indents, doubled tiles, and a
//! solution that is drawn in.

use super::page::Page;
use super::shape::{is_border, is_maze};
use crate::maze::{Cell, Direction};
use crate::tiles::{TileMap, tile_of};

fn is_block(character: char) -> bool {
    matches!(character, '#' | '█')
}

impl Page {
    fn is_wall(&self, code: u8) -> bool {
        is_block(self.character(code))
    }

    /// Whether the page is a whole maze, and a line the top of another.
    pub fn is_maze_before(&self, line: &str) -> bool {
        let walls = |row: &[u8]| row.iter().map(|&code| self.is_wall(code)).collect::<Vec<_>>();
        let top: Vec<_> = line.trim_end().chars().map(is_block).collect();
        let last = self
            .rows
            .len()
            .checked_sub(2)
            .map(|before| &self.codes[self.rows[before].0 as usize..]);
        is_border(&top)
            && last.is_some_and(|last| is_border(&walls(last)))
            && is_maze(self.row_codes().map(walls), self.width)
    }

    /// Undoes what printing does to a maze in blocks: blank lines, an indent, and if `may_halve`
    /// two characters a tile. No level has a maze's shape after that by chance.
    pub fn tidy_printed_maze(&mut self, may_halve: bool) {
        let filled = || self.row_codes().zip(&self.rows).filter(|(row, _)| !row.is_empty());
        let indent =
            filled().map(|(row, _)| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
        let tile = |codes: &[u8]| codes.iter().copied().find(|&code| code != b' ').unwrap_or(b' ');
        let tiles = |row: &[u8], step| row[indent..].chunks(step).map(tile).collect::<Vec<_>>();
        let is_maze_at = |step: usize| {
            let walls = filled()
                .map(|(row, _)| tiles(row, step).iter().map(|&code| self.is_wall(code)).collect());
            filled().count() >= 5 && is_maze(walls, (self.width - indent).div_ceil(step))
        };
        // A wall is `##` throughout, or `# ` throughout.
        let pairs = || {
            filled()
                .flat_map(|(row, _)| row[indent..].as_chunks().0)
                .map(|pair| pair.map(|code| self.is_wall(code)))
        };
        let is_doubled = || pairs().all(|[a, b]| a == b) || pairs().all(|[_, b]| !b);
        let step = if may_halve && is_maze_at(2) && is_doubled() {
            2
        } else if (indent > 0 || filled().count() < self.height()) && is_maze_at(1) {
            1
        } else {
            return;
        };
        let mut codes = Vec::new();
        let rows = filled().map(|(row, &(_, line))| {
            codes.extend(tiles(row, step));
            (codes.len() as u32, line)
        });
        (self.rows, self.width) = (rows.collect(), (self.width - indent).div_ceil(step));
        self.codes = codes;
    }
}

/// Turns the marks of a solution into notes, unless they are not one path.
pub(super) fn add_path(map: &mut TileMap, trail: &[Cell]) -> bool {
    let tiles = map.to_open_cells();
    let in_trail = |cell: Cell| {
        trail.binary_search_by_key(&cell.reading_order(), |mark| mark.reading_order()).is_ok()
    };
    let mut goals: Vec<_> = map.notes().goals().collect();
    let is_marked = |from, way: Direction| {
        tiles.step(from, way).is_some_and(|next| in_trail(next) || goals.contains(&next))
    };
    let is_an_end =
        |&cell: &Cell| Direction::ALL.into_iter().filter(|&way| is_marked(cell, way)).count() <= 1;
    let start = map
        .notes()
        .start()
        .or_else(|| trail.iter().copied().find(is_an_end))
        .unwrap_or(tile_of(Cell::default()));
    let steps = tiles.follow(start, is_marked);
    let visited = steps.iter().scan(start, |at, &way| {
        *at = tiles.step(*at, way)?;
        Some(*at)
    });
    let visited: Vec<_> = std::iter::once(start).chain(visited).collect();
    if visited.iter().filter(|&&cell| in_trail(cell)).count() != trail.len() {
        return false;
    }
    if goals.is_empty() {
        goals.extend(visited.last());
    }
    map.notes_mut().set_route(start, &goals, Some(steps));
    true
}
