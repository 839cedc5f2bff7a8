//! The `name: value` lines that travel with a maze or a tile map.

use std::fmt;

use super::device::Device;
use super::{Cell, Direction, Way};
use crate::ParseError;
use crate::support::limits::{MAX_CELLS, MAX_DIVIDE};
use crate::support::text::printable;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Note {
    Title(String),
    Start(Cell),
    Goal(Cell),
    /// Steps from the start. They are written as letters, so only those of squares are written.
    Path(Vec<Way>),
    /// A `path:` as it is written on the other grids: a list of cells.
    Route(Vec<Cell>),
    Label(Cell, String),
    Weight(Cell, u32),
    /// The cells that an algorithm is working on.
    Active(Vec<Cell>),
    Device(Cell, Device),
    /// The editor's coordinates of the top left tile.
    Origin([i64; 2]),
    /// Into how many parts each side of the game's tiles is cut.
    Divide(usize),
    /// `border: open`: every gap in the border is meant.
    OpenBorder,
    /// `unit: tiles`: the notes above a map of maze shape count in tiles for every tool.
    InTiles,
    Other {
        name: String,
        value: String,
    },
}

impl Note {
    pub fn parse(name: &str, value: &str) -> Result<Self, ParseError> {
        let other = || Self::Other { name: name.into(), value: value.into() };
        Ok(match name {
            "title" => Self::Title(value.into()),
            "start" => Self::Start(value.parse()?),
            "goal" => Self::Goal(value.parse()?),
            "path"
                if value
                    .trim_start_matches(['(', '[', ' '])
                    .starts_with(|c: char| c.is_ascii_digit()) =>
            {
                Self::Route(parse_route(value)?)
            }
            "weight" if has_a_place(value) => {
                let (cell, cost) = split_place(value)
                    .ok()
                    .and_then(|(cell, cost)| {
                        Some((cell, cost.parse().ok().filter(|&cost| cost > 0)?))
                    })
                    .ok_or_else(|| {
                        ParseError::expected(format!(
                            "a place and a whole number from 1 to {}, such as 3,4 50",
                            u32::MAX
                        ))
                    })?;
                Self::Weight(cell, cost)
            }
            "active" if has_a_place(value) && value.contains(',') => Self::Active(
                parse_cells(value).ok_or_else(|| ParseError::expected("cells such as 0,0 1,0"))?,
            ),
            "spring" | "lift" | "door" if has_a_place(value) => parse_device(name, value)?,
            "divide"
                if value
                    .trim_start_matches(['+', '-'])
                    .starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let parts = value.parse().ok().filter(|parts| (1..=MAX_DIVIDE).contains(parts));
                let expected =
                    || ParseError::expected(format!("a whole number from 1 to {MAX_DIVIDE}"));
                Self::Divide(parts.ok_or_else(expected)?)
            }
            "origin" => parse_origin(value).map_or_else(other, Self::Origin),
            "border" if value == "open" => Self::OpenBorder,
            "unit" if value == "tiles" => Self::InTiles,
            "path" => Self::Path(parse_path(value)?),
            "label" => {
                let (cell, text) = split_place(value)?;
                Self::Label(cell, text.into())
            }
            _ => other(),
        })
    }

    /// What a text in a drawn cell says.
    pub fn of_label(cell: Cell, text: &str) -> Option<Self> {
        match text {
            "" => None,
            "S" => Some(Self::Start(cell)),
            "G" => Some(Self::Goal(cell)),
            _ => Some(Self::Label(cell, text.into())),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Title(_) => "title",
            Self::Start(_) => "start",
            Self::Goal(_) => "goal",
            Self::Path(_) | Self::Route(_) => "path",
            Self::Weight(..) => "weight",
            Self::Active(_) => "active",
            Self::Label(..) => "label",
            Self::Device(_, device) => device.name(),
            Self::Origin(_) => "origin",
            Self::Divide(_) => "divide",
            Self::OpenBorder => "border",
            Self::InTiles => "unit",
            Self::Other { name, .. } => name,
        }
    }

    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Start(cell) | Self::Goal(cell) | Self::Label(cell, _) | Self::Weight(cell, _) => {
                Some(cell)
            }
            _ => None,
        }
    }

    /// Every place that must lie on its map.
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        let [own, exit] = match *self {
            Self::Device(cell, Device::DoorTo(exit)) => [Some(cell), Some(exit)],
            Self::Device(cell, _) => [Some(cell), None],
            _ => [self.cell(), None],
        };
        own.into_iter().chain(exit)
    }

    /// Whether its meaning depends on counting in cells or in tiles.
    pub fn is_spatial(&self) -> bool {
        self.cell().is_some()
            || matches!(self, Self::Path(_) | Self::Route(_) | Self::Active(_) | Self::Device(..))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match self {
            Self::Title(value) | Self::Other { value, .. } => value.clone(),
            Self::Start(cell) | Self::Goal(cell) => format!("{},{}", cell.x, cell.y),
            Self::Path(steps) => spell_path(steps),
            Self::Route(cells) | Self::Active(cells) => spell_route(cells.iter().copied()),
            Self::Weight(cell, cost) => format!("{},{} {cost}", cell.x, cell.y),
            Self::Origin([x, y]) => format!("{x},{y}"),
            Self::Divide(parts) => parts.to_string(),
            Self::OpenBorder => "open".into(),
            Self::InTiles => "tiles".into(),
            Self::Label(cell, text) => format!("{},{} {text}", cell.x, cell.y),
            Self::Device(cell, device) => format!("{},{} {}", cell.x, cell.y, device.value()),
        };
        // A control character could end the line, steer a terminal or make the file look binary.
        let value = value.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        let value = value.trim_end();
        write!(f, "{}:{}{value}", self.name(), if value.is_empty() { "" } else { " " })
    }
}

pub(crate) fn spell_path(steps: &[Way]) -> String {
    steps.iter().map(|step| step.direction().letter()).collect()
}

pub(crate) fn spell_route(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|Cell { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

/// Reads `0,0 1,0`, also as a program prints a list of pairs.
fn parse_route(text: &str) -> Result<Vec<Cell>, ParseError> {
    let numbers = text
        .split(|c: char| c.is_whitespace() || ",;()[]".contains(c))
        .filter(|number| !number.is_empty());
    let numbers: Option<Vec<usize>> = numbers.map(|number| number.parse().ok()).collect();
    match numbers.as_deref().map(<[_]>::as_chunks) {
        Some((pairs, [])) => Ok(pairs.iter().map(|&[x, y]| Cell::new(x, y)).collect()),
        _ => Err(ParseError::expected(
            "the steps N, E, S and W, or for a shaped maze cells such as 0,0 1,0",
        )),
    }
}

fn parse_origin(text: &str) -> Option<[i64; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

fn parse_cells(text: &str) -> Option<Vec<Cell>> {
    parse_route(text).ok().filter(|cells| cells.iter().all(|cell| cell.x.max(cell.y) < MAX_CELLS))
}

fn parse_device(name: &str, value: &str) -> Result<Note, ParseError> {
    let device = split_place(value)
        .ok()
        .and_then(|(cell, rest)| Some(Note::Device(cell, Device::parse(name, rest)?)));
    device.ok_or_else(|| {
        ParseError::expected(match name {
            "spring" => "a place and a height above 0, such as 3,4 6",
            "lift" => "just a place, such as 3,4",
            _ => "a place and a name, such as 3,4 red, or two places, such as 3,4 to 9,4",
        })
    })
}

/// A note such as `weight: 5 kg` or `door: red` is about something else, and is passed on.
pub(crate) fn has_a_place(value: &str) -> bool {
    let is_numeric = |word: &&str| {
        word.trim_start_matches(['(', '[', '-']).starts_with(|c: char| c.is_ascii_digit())
    };
    value
        .split([' ', ',', ';', '\t'])
        .filter(|word| !word.is_empty())
        .take_while(is_numeric)
        .count()
        >= 2
}

pub(crate) fn parse_path(text: &str) -> Result<Vec<Way>, ParseError> {
    text.chars()
        .filter(|&c| !c.is_whitespace() && c != ',')
        .map(|c| {
            Direction::from_letter(c).map(Way::from).ok_or_else(|| {
                ParseError::expected(format!("the steps N, E, S and W, not '{}'", c.escape_debug()))
            })
        })
        .collect()
}

/// Splits `3,4 some text`, also as `(3, 4) some text`.
pub(crate) fn split_place(value: &str) -> Result<(Cell, &str), ParseError> {
    let expected = || ParseError::expected("a place and a text, such as 3,4 here");
    let (x, rest) = value.split_once([',', ';']).ok_or_else(expected)?;
    let rest = rest.trim_start();
    let (y, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    Ok((format!("{x},{y}").parse().map_err(|_| expected())?, text.trim()))
}

/// A title, a start, goals, a path, labels, and notes of any other name, in the order given.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    /// The `title:` note.
    pub fn title(&self) -> Option<&str> {
        self.iter()
            .find_map(|note| if let Note::Title(title) = note { Some(&**title) } else { None })
    }

    /// The `start:` note.
    pub fn start(&self) -> Option<Cell> {
        self.starts().next()
    }

    /// A map that has been read has at most one.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Cell> {
        self.iter().filter_map(|note| if let Note::Start(cell) = note { Some(*cell) } else { None })
    }

    /// The `goal:` notes.
    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.iter().filter_map(|note| if let Note::Goal(cell) = note { Some(*cell) } else { None })
    }

    /// The `path:` note: steps from the start.
    pub fn path(&self) -> Option<&[Way]> {
        self.iter()
            .find_map(|note| if let Note::Path(steps) = note { Some(&**steps) } else { None })
    }

    /// The `path:` note where it lists cells from the start, as a file does whose maze is not square.
    pub fn route(&self) -> Option<&[Cell]> {
        self.iter()
            .find_map(|note| if let Note::Route(cells) = note { Some(&**cells) } else { None })
    }

    pub(crate) fn has_path(&self) -> bool {
        self.path().is_some() || self.route().is_some()
    }

    /// The `weight:` notes: what it costs to enter a cell. Any other costs 1.
    pub fn weights(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.iter().filter_map(|note| {
            if let Note::Weight(cell, cost) = *note { Some((cell, cost)) } else { None }
        })
    }

    /// Adds a weight, of at least 1. The last for a cell counts.
    pub fn add_weight(&mut self, cell: Cell, cost: u32) {
        self.push(Note::Weight(cell, cost.max(1)));
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Note> {
        self.0.iter_mut()
    }

    pub(crate) fn has_weights(&self) -> bool {
        self.weights().next().is_some()
    }

    /// The `active:` notes: the cells that an algorithm is working on.
    pub fn active(&self) -> impl Iterator<Item = Cell> {
        self.iter()
            .flat_map(|note| if let Note::Active(cells) = note { &**cells } else { &[] })
            .copied()
    }

    pub(crate) fn devices(&self) -> impl Iterator<Item = (Cell, &Device)> {
        self.iter().filter_map(|note| {
            if let Note::Device(cell, device) = note { Some((*cell, device)) } else { None }
        })
    }

    /// The `label:` notes.
    pub fn labels(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.iter().filter_map(|note| match note {
            Note::Label(cell, text) => Some((*cell, text.as_str())),
            _ => None,
        })
    }

    /// The value of the first note of a name that mazekit gives no meaning to, such as `seed`.
    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.iter().find_map(|note| match note {
            Note::Other { name, value } if name == wanted => Some(value.as_str()),
            _ => None,
        })
    }

    /// The `origin:` note: the editor's coordinates of the top left tile.
    pub fn origin(&self) -> Option<[i64; 2]> {
        self.iter()
            .find_map(|note| if let Note::Origin(corner) = *note { Some(corner) } else { None })
    }

    /// The `divide:` note: into how many parts each side of the game's tiles is cut. Else 1.
    pub fn divide(&self) -> usize {
        self.iter()
            .find_map(|note| if let Note::Divide(parts) = *note { Some(parts) } else { None })
            .unwrap_or(1)
    }

    /// Replaces the start, the goals and the path.
    pub fn set_route(&mut self, start: Cell, goals: &[Cell], path: Option<Vec<Way>>) {
        self.retain(|note| {
            !matches!(note, Note::Start(_) | Note::Goal(_) | Note::Path(_) | Note::Route(_))
        });
        self.push(Note::Start(start));
        self.0.extend(goals.iter().copied().map(Note::Goal));
        self.0.extend(path.map(Note::Path));
    }

    /// Adds a label.
    pub fn add_label(&mut self, cell: Cell, text: impl Into<String>) {
        self.push(Note::Label(cell, text.into()));
    }

    pub(crate) fn add(&mut self, name: &str, value: impl fmt::Display) {
        self.push(Note::Other { name: name.into(), value: value.to_string() });
    }

    pub(crate) fn push(&mut self, note: Note) {
        self.0.push(note);
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&Note) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Note> {
        self.0.iter()
    }

    pub(crate) fn contains(&self, note: &Note) -> bool {
        self.0.contains(note)
    }

    pub(crate) fn remove(&mut self, note: &Note) {
        self.0.retain(|own| own != note);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has_spatial(&self) -> bool {
        self.iter().any(Note::is_spatial)
    }

    /// These notes, followed by those of `marks` that they do not overrule.
    pub(crate) fn over(mut self, marks: &Self) -> Self {
        let start = self.start().is_some();
        let goal = self.goals().next().is_some();
        let title = self.title().is_some();
        let path = self.has_path();
        let stands = |note: &&Note| match note {
            Note::Title(_) => !title,
            Note::Start(_) => !start,
            Note::Goal(_) => !goal,
            Note::Path(_) | Note::Route(_) => !path,
            _ => true,
        };
        self.0.extend(marks.iter().filter(stands).cloned());
        self
    }

    /// The same notes with every place moved and the path rewritten.
    pub(crate) fn moved(
        &self,
        place: impl Fn(Cell) -> Cell,
        path: impl Fn(&[Way]) -> Vec<Way>,
    ) -> Self {
        let moved = self.iter().map(|note| match note {
            Note::Start(cell) => Note::Start(place(*cell)),
            Note::Goal(cell) => Note::Goal(place(*cell)),
            Note::Label(cell, text) => Note::Label(place(*cell), text.clone()),
            Note::Path(steps) => Note::Path(path(steps)),
            Note::Route(cells) => Note::Route(cells.iter().copied().map(&place).collect()),
            Note::Active(cells) => Note::Active(cells.iter().copied().map(&place).collect()),
            Note::Weight(cell, cost) => Note::Weight(place(*cell), *cost),
            Note::Device(cell, device) => Note::Device(place(*cell), device.moved(&place)),
            Note::Title(_)
            | Note::Origin(_)
            | Note::Divide(_)
            | Note::OpenBorder
            | Note::InTiles
            | Note::Other { .. } => note.clone(),
        });
        Self(moved.collect())
    }
}
