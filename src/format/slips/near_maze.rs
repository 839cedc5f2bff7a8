//! Finds a tile map that one slip has made out of a maze in blocks.
//!
//! In a maze, rows of posts and rows of cells take turns. This walks down the rows and counts where
//! that fails, against how much of a maze there is to see: a level fails at once, or shows too little.

use super::border::{Openings, falls_apart, gap_between_mazes, side_by_side};
use crate::input::{Position, Problem, advice};
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::tiles::{Tile, TileMap};

/// Inner walls and passages that make a maze of a map with one slip, and more for each further one.
const LEAST_EVIDENCE: usize = 3;
const EVIDENCE_A_SLIP: usize = 12;

/// Where a row of tiles stands in the text, and how many tiles long it is there.
#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct WrittenRow {
    pub line: usize,
    pub len: usize,
}

/// For a map that has a maze's shape: whether it looks cut short, or is two.
pub(in crate::format) fn doubt_of_maze(map: &TileMap, rows: &[WrittenRow]) -> Option<Problem> {
    let size = map.size();
    let first = rows.first()?;
    let last = rows.last()?;
    let openings: Openings =
        size.border().filter(|&(tile, _)| !map.tile(tile).blocks()).map(|(_, out)| out).collect();
    let short_line = || {
        let short = rows.iter().find(|row| row.len < size.width)?;
        openings.doubt_of_short_line(
            Position::new(short.line, short.len + 1),
            map.notes().has_spatial(),
        )
    };
    let gap = || {
        let position = Position::new(first.line, gap_in(map)? + 1);
        Some(side_by_side(position).about_border())
    };
    gap()
        .or_else(|| {
            openings.doubt(first.line, last.line, || {
                map.to_maze().is_some_and(|maze| falls_apart(&maze))
            })
        })
        .or_else(short_line)
}

/// For a map that has no maze's shape: whether it was meant to.
///
/// A tool that counts in tiles misreads nothing, so it takes more of a maze before it doubts.
pub(in crate::format) fn doubt_of_tiles(
    map: &TileMap,
    rows: &[WrittenRow],
    counts_cells: bool,
) -> Option<Problem> {
    let first = rows.first()?;
    let frame = |step, columns| {
        let least_evidence = if counts_cells { LEAST_EVIDENCE } else { EVIDENCE_A_SLIP };
        Frame::of(map, rows, step, columns, least_evidence)
    };
    let pair = || {
        let gap = gap_in(map).or_else(|| double_wall_in(map))?;
        let is_maze = |step| {
            frame(step, gap).and_then(|frame| frame.walk()).is_some_and(|slips| slips.is_empty())
        };
        let position = Position::new(first.line, gap + 1);
        (is_maze(1) || is_maze(2)).then(|| side_by_side(position).advising(advice::CONFIRM_TILES))
    };
    let slip = || [1, 2].into_iter().find_map(|step| frame(step, map.size().width)?.doubt());
    if let Some(doubt) = pair().or_else(slip).or_else(|| doubt_of_east_side(map, first.line))
        && !map.has_special_tiles()
    {
        return Some(doubt);
    }
    if counts_cells { doubt_of_scrap(map, rows) } else { None }
}

/// The note without which a map would be doubted once it is written, if it needs one.
pub(in crate::format) fn note_to_vouch_for(map: &TileMap, is_maze: bool) -> Option<Note> {
    let Size { width, height } = map.size();
    let rows: Vec<_> = (0..height).map(|line| WrittenRow { line, len: width }).collect();
    if is_maze {
        let is_open = |x| (0..height).all(|y| !map.tile(Cell::new(x, y)).blocks());
        let seems_spaced = width > 3 && (1..width).step_by(2).all(is_open);
        (seems_spaced || doubt_of_maze(map, &rows).is_some()).then_some(Note::OpenBorder)
    } else {
        doubt_of_tiles(map, &rows, true).map(|_| Note::InTiles)
    }
}

/// For a tool that counts in cells: whether the map is no more than the top of a maze.
fn doubt_of_scrap(map: &TileMap, rows: &[WrittenRow]) -> Option<Problem> {
    if rows.len() > 2 || !map.items().is_empty() {
        return None;
    }
    let last = rows.last()?;
    let top = map.rows().next()?;
    let gaps = top.iter().filter(|&&tile| tile != Tile::Solid).count();
    let message = "the map is hardly more than one wall, as if the file were cut short";
    (top.len() >= 5 && top.len() % 2 == 1 && top[0] == Tile::Solid && gaps <= 1 + top.len() / 12)
        .then(|| Problem::at(Position::new(last.line, 1), message).advising(advice::CONFIRM_TILES))
}

/// A maze in every row, but one column short.
fn doubt_of_east_side(map: &TileMap, line: usize) -> Option<Problem> {
    let Size { width, height } = map.size();
    let is_maze = width.min(height) >= 6 && width % 2 == 0 && has_posts(map);
    is_maze.then(|| nearly(Position::new(line, width + 1), "it has no east wall"))
}

/// Whether every place of a post is solid, and no place of a cell is.
fn has_posts(map: &TileMap) -> bool {
    let mut posts_and_cells = map.size().cells().filter(|tile| tile.x % 2 == tile.y % 2);
    posts_and_cells.all(|tile| (map.tile(tile) == Tile::Solid) == (tile.x % 2 == 0))
}

fn nearly(position: Position, fault: &str) -> Problem {
    let message = format!("the map is nearly a maze, but {fault}");
    Problem::at(position, message).advising(advice::CONFIRM_TILES)
}

/// The second column of a wall that is two thick from top to bottom, with room for a maze on each side.
fn double_wall_in(map: &TileMap) -> Option<usize> {
    let is_wall = |x: usize| map.rows().all(|row| row[x] == Tile::Solid);
    let has_cells = |x: usize| map.rows().skip(1).step_by(2).all(|row| row[x] != Tile::Solid);
    (5..map.size().width.saturating_sub(4))
        .step_by(2)
        .find(|&x| has_cells(x + 1) && is_wall(x) && is_wall(x - 1))
}

fn gap_in(map: &TileMap) -> Option<usize> {
    let Size { width, height } = map.size();
    gap_between_mazes(width, height, |x, y| map.tile(Cell::new(x, y)) == Tile::Solid)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Posts,
    Cells,
}

impl RowKind {
    fn other(self) -> Self {
        if self == Self::Posts { Self::Cells } else { Self::Posts }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slip {
    /// A row of the kind that came last, or cells where the top should be.
    OutOfTurn,
    /// A whole wall below a whole wall.
    NextMaze,
    /// A row of neither kind, and the first column that is wrong.
    Misfit(usize),
    NoBottom,
}

/// The part of a map that would be the maze, without its indent and its blank lines.
struct Frame<'a> {
    rows: Vec<(&'a [Tile], WrittenRow)>,
    indent: usize,
    /// Characters a tile.
    step: usize,
    /// At two characters a tile, a wall fills both.
    has_thick_walls: bool,
    least_evidence: usize,
    width: usize,
}

impl<'a> Frame<'a> {
    /// Most of the first rows give the sides, since any one may be the slip.
    fn of(
        map: &'a TileMap,
        written: &[WrittenRow],
        step: usize,
        columns: usize,
        least_evidence: usize,
    ) -> Option<Self> {
        let rows = map.rows().map(|row| &row[..columns]).zip(written.iter().copied());
        let rows: Vec<_> = rows.filter(|(_, written)| written.len > 0).collect();
        let sides = rows.iter().take(7).filter_map(|(row, _)| {
            let is_solid = |&tile: &Tile| tile == Tile::Solid;
            Some((row.iter().position(is_solid)?, row.iter().rposition(is_solid)?))
        });
        let sides: Vec<_> = sides.collect();
        let votes = |own: &&(usize, usize)| {
            (sides.iter().filter(|other| other == own).count(), own.1 - own.0)
        };
        let &(indent, last) = sides.iter().max_by_key(votes)?;
        let width = (last - indent) / step + 1;
        let has_thick_walls = (last - indent) % 2 == 1;
        (width >= 5 && width % 2 == 1).then_some(Self {
            rows,
            indent,
            step,
            has_thick_walls,
            least_evidence,
            width,
        })
    }

    fn is_wall(&self, x: usize, y: usize) -> bool {
        self.rows[y].0.get(self.indent + x * self.step) == Some(&Tile::Solid)
    }

    /// The first column in which a row is not of a kind.
    fn misfit(&self, y: usize, kind: RowKind) -> Option<usize> {
        let mut columns = (usize::from(kind == RowKind::Cells)..self.width).step_by(2);
        let beyond = self.rows[y].0.get(self.indent + self.width * self.step..).unwrap_or_default();
        let is_long = beyond.contains(&Tile::Solid);
        let is_halved = |x: usize| {
            let second = self.rows[y].0.get(self.indent + 2 * x + 1) == Some(&Tile::Solid);
            self.step == 2 && second != (self.is_wall(x, y) && self.has_thick_walls)
        };
        let is_stray = !(0..self.width).any(|x| self.is_wall(x, y));
        columns
            .find(|&x| self.is_wall(x, y) != (kind == RowKind::Posts))
            .or_else(|| (0..self.width).find(|&x| is_halved(x)))
            .or(is_long.then_some(self.width))
            .or(is_stray.then_some(0))
    }

    fn gaps(&self, y: usize) -> usize {
        (1..self.width).step_by(2).filter(|&x| !self.is_wall(x, y)).count()
    }

    /// Each slip with its row, if the rest is enough of a maze.
    fn walk(&self) -> Option<Vec<(usize, Slip)>> {
        let mut slips = Vec::new();
        let mut expected = RowKind::Posts;
        let mut evidence = 0;
        let mut misfits = 0;
        let mut open_sides = 0;
        let last = self.rows.len() - 1;
        for y in 0..=last {
            let fitting = [expected, expected.other()]
                .into_iter()
                .find(|&kind| self.misfit(y, kind).is_none());
            let Some(kind) = fitting else {
                misfits += 1;
                if misfits > 1 {
                    return None;
                }
                slips.push((y, Slip::Misfit(self.misfit(y, expected)?)));
                let is_stray = y < last && self.misfit(y + 1, expected.other()).is_some();
                expected = if is_stray { expected } else { expected.other() };
                continue;
            };
            if kind != expected {
                let is_seam =
                    kind == RowKind::Posts && y < last && self.gaps(y - 1).max(self.gaps(y)) <= 1;
                slips.push((y, if is_seam { Slip::NextMaze } else { Slip::OutOfTurn }));
            }
            if kind == RowKind::Cells {
                evidence += (2..self.width - 1).step_by(2).filter(|&x| self.is_wall(x, y)).count();
                open_sides += [0, self.width - 1].iter().filter(|&&x| !self.is_wall(x, y)).count();
            } else if 0 < y && y < last {
                evidence += self.gaps(y);
            }
            expected = kind.other();
        }
        if expected == RowKind::Posts && slips.last().is_none_or(|&(y, _)| y < last) {
            slips.push((last, Slip::NoBottom));
        }
        let seams = slips.iter().filter(|&&(_, slip)| slip == Slip::NextMaze).count();
        let further = (slips.len() - seams).saturating_sub(1);
        // A level seldom has a roof and no floor, so the start of a maze is enough.
        let is_cut = matches!(slips[..], [(y, Slip::NoBottom | Slip::Misfit(_))] if y == last && self.gaps(y) > 1);
        let counts_cells = self.least_evidence == LEAST_EVIDENCE;
        let needed =
            if is_cut && self.width >= 9 && counts_cells { 1 } else { self.least_evidence };
        let is_maze = evidence >= needed + EVIDENCE_A_SLIP * further
            && further <= self.rows.len() / 8 + 1
            && open_sides <= 2 * seams + 3;
        is_maze.then_some(slips)
    }

    fn doubt(&self) -> Option<Problem> {
        let &(y, slip) = self.walk()?.first()?;
        let written = self.rows[y].1;
        let len = written.len.saturating_sub(self.indent).div_ceil(self.step);
        let width = self.width;
        let fault: String = match slip {
            Slip::OutOfTurn if y == 0 => "its top wall is missing".into(),
            Slip::OutOfTurn => "a row is missing or doubled here".into(),
            Slip::NextMaze => "a second one seems to begin here, with no --- above it".into(),
            Slip::NoBottom => "it has no bottom wall, as if the file were cut short".into(),
            Slip::Misfit(_) if len != width => format!("this row is {len} tiles long, not {width}"),
            Slip::Misfit(_) if self.step == 2 => "this tile is out of step".into(),
            Slip::Misfit(x) if self.is_wall(x, y) => {
                "this tile is a wall where a cell should be".into()
            }
            Slip::Misfit(_) => "this tile is open where a post should be".into(),
        };
        let column = if let Slip::Misfit(x) = slip {
            (self.indent + x * self.step).min(written.len)
        } else {
            0
        };
        Some(nearly(Position::new(written.line, column + 1), &fault))
    }
}
