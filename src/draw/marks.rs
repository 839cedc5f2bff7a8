//! What is drawn inside the cells: labels, items, the start, the goals, the path and the heat.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::palette::{Rgb, Role};
use super::trail::Trail;
use super::{DrawOptions, Label, Style};
use crate::analyze::{Distances, Ends};
use crate::maze::{Cell, Maze, Notes, Size, Way, Ways};
use crate::support::text::{base_36, printable};
use crate::tiles::{Device, Items, Tile, TileMap};

/// A step of a path, in Unicode and in ASCII.
pub(super) const TRAIL_MARKS: [&str; 2] = ["•", "*"];
/// A cell that is being worked on, likewise.
pub(super) const ACTIVE_MARKS: [&str; 2] = ["●", "@"];

#[derive(Debug, Clone)]
pub(super) struct Mark<'a> {
    pub text: Cow<'a, str>,
    pub role: Role,
}

/// Lays marks over a maze, or over the open tiles of a map.
pub(crate) struct Marks<'a> {
    size: Size,
    is_ascii: bool,
    is_masked: bool,
    /// Only if a label, the heat or a path needs it.
    maze: Option<Cow<'a, Maze>>,
    label: Option<Label>,
    distances: Option<Distances>,
    has_heat: bool,
    is_flooding: bool,
    trail: Trail,
    /// Single marks, by reading order.
    spots: BTreeMap<(usize, usize), Mark<'a>>,
    /// The start, the goals and the active cells, which keep their colour under a label.
    ends: BTreeMap<(usize, usize), Role>,
}

impl<'a> Marks<'a> {
    pub fn of_tiles(map: &'a TileMap, options: &DrawOptions) -> Self {
        let needs_maze = options.label.is_some() || options.heat || map.notes().path().is_some();
        let maze = needs_maze.then(|| Cow::Owned(map.to_open_cells()));
        let mut marks = Self::new(map.size(), maze, map.notes(), Some(map.items()), options);
        map.starts().skip(1).for_each(|start| marks.put(start, "S", Role::Start));
        marks
    }
    pub fn of_maze(maze: &'a Maze, options: &DrawOptions) -> Self {
        Self::new(maze.size(), Some(Cow::Borrowed(maze)), maze.notes(), None, options)
    }

    fn new(
        size: Size,
        maze: Option<Cow<'a, Maze>>,
        notes: &'a Notes,
        items: Option<&Items>,
        options: &DrawOptions,
    ) -> Self {
        let distances = maze.as_deref().filter(|_| options.measures()).and_then(|maze| {
            let start = Ends::given(maze, options.start, &[])?.start;
            if !maze.contains(start) {
                return None;
            }
            // A mask may have switched the corner off.
            let is_guessed =
                options.start.or(notes.start()).is_none() && maze.open_ways(start) == Ways::NONE;
            let linked =
                is_guessed.then(|| maze.cells().find(|&cell| maze.open_ways(cell) != Ways::NONE));
            Some(Distances::measure(maze, linked.flatten().unwrap_or(start)))
        });
        let mut marks = Self {
            size,
            is_ascii: options.style == Style::Ascii,
            is_masked: options.masked && items.is_none(),
            trail: maze.as_deref().map(Trail::of).unwrap_or_default(),
            maze,
            label: options.label,
            distances,
            has_heat: options.heat,
            is_flooding: notes.active().next().is_some() && notes.labels().next().is_some(),
            spots: BTreeMap::new(),
            ends: BTreeMap::new(),
        };
        for (cell, _) in notes.weights().filter(|&(_, cost)| cost > 1) {
            if size.contains(cell) && marks.trail(cell) == Ways::NONE {
                marks.put(cell, "~", Role::Hazard);
            }
        }
        notes.devices().for_each(|(cell, device)| marks.put_device(cell, device));
        items.into_iter().flat_map(Items::iter).for_each(|(kind, cell)| marks.put_item(cell, kind));
        let start = notes.start().map(|start| (start, "S", Role::Start));
        let active = ACTIVE_MARKS[usize::from(marks.is_ascii)];
        let active = notes.active().map(|cell| (cell, active, Role::Active));
        let goals = notes.goals().map(|goal| (goal, "G", Role::Goal));
        for (cell, text, role) in active.chain(goals).chain(start) {
            marks.put(cell, text, role);
            marks.ends.insert(cell.reading_order(), role);
        }
        notes.labels().for_each(|(cell, text)| marks.put(cell, printable(text), Role::Label));
        marks
    }

    pub fn put(&mut self, cell: Cell, text: impl Into<Cow<'a, str>>, role: Role) {
        if self.size.contains(cell) {
            self.spots.insert(cell.reading_order(), Mark { text: text.into(), role });
        }
    }

    fn put_device(&mut self, cell: Cell, device: &Device) {
        let (fancy, plain) = match device {
            Device::Spring(_) => ("↑", "!"),
            Device::Lift => ("≡", "-"),
            Device::Door(_) | Device::DoorTo(_) => ("∩", "D"),
        };
        self.put(cell, if self.is_ascii { plain } else { fancy }, Role::Device);
    }

    fn put_item(&mut self, cell: Cell, kind: &str) {
        let (fancy, plain, role) = match kind {
            "pellet" => ("·", ".", Role::Pellet),
            "power-pellet" => ("●", "o", Role::PowerPellet),
            "cherry" => ("♦", "c", Role::Cherry),
            "ghost" => ("Ω", "M", Role::Ghost),
            "coin" => ("○", "o", Role::Item),
            _ => ("◆", "$", Role::Item),
        };
        if role != Role::Pellet || self.trail(cell) == Ways::NONE {
            self.put(cell, if self.is_ascii { plain } else { fancy }, role);
        }
    }

    /// Whether a mask leaves a cell out of the drawing.
    pub(super) fn is_blank(&self, cell: Cell) -> bool {
        self.is_masked
            && self.maze.as_deref().is_some_and(|maze| maze.open_ways(cell) == Ways::NONE)
    }

    pub(super) fn has_heat(&self) -> bool {
        self.has_heat
    }

    pub(super) fn has_text(&self) -> bool {
        self.label.is_some() || !self.spots.is_empty()
    }

    pub(super) fn trail(&self, place: Cell) -> Ways {
        let slot = self.maze.as_deref().filter(|_| self.has_trail()).map(|maze| maze.slot(place));
        slot.map_or(Ways::NONE, |slot| self.trail.at(slot))
    }

    /// Of a square maze; empty without a path.
    pub(super) fn trail_in_row(&self, y: usize) -> &[u8] {
        self.trail.row(y, self.size.width)
    }

    /// The columns of a row that have a mark of their own, from the left.
    pub(super) fn singles_in_row(&self, y: usize) -> impl Iterator<Item = usize> {
        self.spots.range((y, 0)..(y + 1, 0)).map(|(&(_, x), _)| x)
    }

    /// The cells of a row that may show more than the path, from the left.
    pub(super) fn marked_in_row(&self, y: usize) -> impl Iterator<Item = Cell> {
        let all = 0..if self.label.is_some() { self.size.width } else { 0 };
        let singles = self.singles_in_row(y).filter(|_| self.label.is_none());
        all.chain(singles).map(move |x| Cell::new(x, y))
    }

    pub(super) fn has_trail(&self) -> bool {
        !self.trail.is_empty()
    }

    pub(super) fn trail_mark(&self) -> Mark<'static> {
        Mark { text: TRAIL_MARKS[usize::from(self.is_ascii)].into(), role: Role::Trail }
    }

    /// The role of the start, a goal or an active cell.
    pub(super) fn end_at(&self, cell: Cell) -> Option<Role> {
        self.ends.get(&cell.reading_order()).copied()
    }

    pub(super) fn at(&self, cell: Cell) -> Option<Mark<'_>> {
        let spot = || {
            self.spots
                .get(&cell.reading_order())
                .map(|mark| Mark { text: mark.text.as_ref().into(), role: mark.role })
        };
        let is_on_trail = self.trail(cell) != Ways::NONE;
        let mark = self
            .computed_label(cell)
            .map(|text| Mark { text: text.into(), role: Role::Label })
            .or_else(spot);
        match mark {
            Some(Mark { text, role: Role::Label }) => Some(Mark {
                text,
                role: self.end_at(cell).unwrap_or(if is_on_trail {
                    Role::Trail
                } else {
                    Role::Label
                }),
            }),
            None if is_on_trail => Some(self.trail_mark()),
            mark => mark,
        }
    }

    fn computed_label(&self, cell: Cell) -> Option<String> {
        let maze = self
            .maze
            .as_deref()
            .filter(|maze| self.label.is_some() && maze.includes(cell) && !self.is_blank(cell))?;
        Some(match self.label? {
            Label::Mask => maze.number(cell).bits().to_string(),
            Label::Coords => format!("{},{}", cell.x, cell.y),
            Label::Distance => self.distances.as_ref()?.to(cell)?.to_string(),
            Label::Base36 => base_36(self.distances.as_ref()?.to(cell)?),
        })
    }

    /// The display width of the widest mark.
    pub(super) fn widest(&self) -> usize {
        let digits = |number: usize| number.to_string().len();
        let greatest = self.distances.as_ref().map_or(0, Distances::greatest);
        let computed = self.label.map_or(0, |label| match label {
            Label::Mask => {
                self.maze.as_deref().filter(|maze| !maze.is_square()).map_or(2, |maze| {
                    digits(maze.numbers().map(Ways::bits).max().unwrap_or(0).into())
                })
            }
            Label::Coords => digits(self.size.width - 1) + 1 + digits(self.size.height - 1),
            Label::Distance => digits(greatest),
            Label::Base36 => base_36(greatest).len(),
        });
        self.spots.values().map(|mark| mark.text.width()).fold(computed, usize::max)
    }

    pub(super) fn heat(&self, place: Cell) -> Option<Rgb> {
        let distances = self.distances.as_ref().filter(|_| self.has_heat)?;
        let maze = self.maze.as_deref().filter(|maze| maze.contains(maze.above(place)))?;
        // A flood that is under way has labelled as far as it has come.
        if self.is_flooding
            && !self
                .spots
                .get(&maze.above(place).reading_order())
                .is_some_and(|mark| mark.role == Role::Label)
        {
            return None;
        }
        Some(Rgb::heat(
            distances.to_slot(maze.slot(place))? as f64 / distances.greatest().max(1) as f64,
        ))
    }

    /// The path and the heat that go through one side of a place.
    pub(super) fn in_gap(&self, place: Cell, way: Way) -> (Option<Mark<'static>>, Option<Rgb>) {
        let is_open =
            |_: &Rgb| self.maze.as_deref().is_some_and(|maze| maze.open_ways(place).has(way));
        (self.trail(place).has(way).then(|| self.trail_mark()), self.heat(place).filter(is_open))
    }

    /// Marks some cells as the evidence against a claim. They keep their labels.
    pub(super) fn put_evidence(&mut self, notes: &Notes, cells: &[Cell]) {
        for &cell in cells {
            let label = notes.labels().find(|&(labelled, _)| labelled == cell);
            self.put(
                cell,
                label.map_or("X".into(), |(_, text)| format!("[{}]", printable(text))),
                Role::Fault,
            );
        }
    }
}

/// How a tile is filled in text.
pub(super) fn tile_fill(tile: Tile, is_ascii: bool) -> (char, Role) {
    let (fancy, role) = match tile {
        Tile::Open => return (' ', Role::Label),
        Tile::Solid => ('█', Role::Label),
        Tile::Ladder => ('╪', Role::Ladder),
        Tile::OneWay => ('▀', Role::OneWay),
        Tile::Hazard => ('▲', Role::Hazard),
    };
    (if is_ascii { crate::tiles::legend::symbol(tile) } else { fancy }, role)
}
