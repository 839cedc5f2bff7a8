//! What a format cannot hold of a map, and whether that changes how the map plays.

use std::collections::BTreeSet;
use std::fmt;

use super::slips::border::Openings;
use super::tiles::is_reserved;
use crate::input::Format;
use crate::maze::notes::Note;
use crate::maze::{Maze, Notes};
use crate::support::text::{counted, listed};
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap};

/// Something that a format cannot hold.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// Notes of these names, which only describe the map.
    Notes(Vec<String>),
    /// Notes of these names, which say what a step costs, where it leads or how long it is.
    Rules(Vec<String>),
    /// This many items.
    Items(usize),
    /// Ladders, hazards and one-way platforms, which become open or solid.
    TileKinds,
    /// What locks need, what items give, and where exits lead.
    Props,
    /// This many layers, which are merged.
    Layers(usize),
    /// The output is also valid as `links`, so it must be read with its format named.
    Identity,
    /// The note that a border which is open all round is meant, so it must be read with that said.
    OpenBorder,
    /// Openings in the border, which are written, but for which the mms simulator refuses a maze.
    Openings,
    /// A further maze, which is written, but for which the mms simulator refuses the file.
    FurtherMaze,
}

impl Loss {
    /// Whether a path or a check may come out differently without it.
    pub fn changes_play(&self) -> bool {
        matches!(
            self,
            Self::Rules(_) | Self::Items(_) | Self::TileKinds | Self::Props | Self::Layers(_)
        )
    }

    /// Those of some notes that are not held.
    pub(crate) fn of_notes(notes: &Notes, mut is_held: impl FnMut(&Note) -> bool) -> Vec<Self> {
        let mut rules = BTreeSet::new();
        let mut others = BTreeSet::new();
        for note in notes.iter().filter(|note| !is_held(note)) {
            let is_rule = matches!(note, Note::Weight(..) | Note::Device(..) | Note::Divide(2..));
            if is_rule { &mut rules } else { &mut others }.insert(note.name().to_owned());
        }
        let mut losses = Vec::new();
        if !rules.is_empty() {
            losses.push(Self::Rules(rules.into_iter().collect()));
        }
        if !others.is_empty() {
            losses.push(Self::Notes(others.into_iter().collect()));
        }
        losses
    }

    fn of_props(map: &TileMap) -> Option<Self> {
        let has_exits = map.props().iter().any(|prop| matches!(prop.meaning, Meaning::Exit { .. }));
        (has_exits || map.first_lock().is_some()).then_some(Self::Props)
    }

    /// All that a map has besides solid and open tiles.
    pub(crate) fn of_things(map: &TileMap) -> Vec<Self> {
        let kinds = map.has_special_tiles().then_some(Self::TileKinds);
        let items = (!map.items().is_empty()).then(|| Self::Items(map.items().len()));
        kinds.into_iter().chain(items).chain(Self::of_props(map)).collect()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Notes(names) => write!(f, "notes; left out: {}", listed(names, ", ", 10)),
            Self::Rules(names) => write!(f, "the notes {}", listed(names, ", ", 10)),
            Self::Items(count) => write!(f, "items, and the map has {}", counted(*count, "item")),
            Self::TileKinds => f.write_str("ladders, hazards or one-way platforms"),
            Self::Props => f.write_str("locks, exits or the moves that items give"),
            Self::Layers(count) => write!(f, "layers, and the map has {count}"),
            Self::Openings => {
                f.write_str("openings in a way that mms accepts; it needs a closed border")
            }
            Self::FurtherMaze => {
                f.write_str("several mazes in a way that mms accepts; it needs a file for each")
            }
            Self::OpenBorder => f.write_str("the note that its open border is meant"),
            Self::Identity => f.write_str("this map in a way that can be detected"),
        }
    }
}

/// For a format of mazes. `is_further` if another has been written before it.
pub(super) fn of_maze(maze: &Maze, format: Format, is_further: bool) -> Vec<Loss> {
    let notes = maze.notes();
    let has_trailer =
        format == Format::Hex && notes.start().is_some() && notes.goals().next().is_some();
    let mut goals = 0;
    let mut losses = Loss::of_notes(notes, |note| {
        goals += usize::from(matches!(note, Note::Goal(_)));
        let is_in_trailer = matches!(note, Note::Start(_) | Note::Path(_))
            || matches!(note, Note::Goal(_)) && goals == 1;
        format == Format::Links || has_trailer && is_in_trailer
    });
    let has_letters = || maze.as_slice().iter().any(|&links| (!links).bits() > 9);
    if format == Format::Num {
        losses.extend(maze.openings().next().map(|_| Loss::Openings));
        losses.extend(is_further.then_some(Loss::FurtherMaze));
        losses.extend((maze.size().area() == 1).then_some(Loss::Identity));
    } else if format == Format::Hex && maze.size().width < 3 && !has_letters() {
        losses.push(Loss::Identity);
    } else if format == Format::Json && Openings::of(maze).are_all_round(maze.size()) {
        losses.push(Loss::OpenBorder);
    }
    losses
}

/// For a format of tiles.
pub(super) fn of_tiles(map: &TileMap, format: Format) -> Vec<Loss> {
    if matches!(format, Format::Tiles | Format::Blocks) {
        return [
            Loss::of_props(map).into_iter().collect(),
            Loss::of_notes(map.notes(), |note| !is_reserved(note)),
        ]
        .concat();
    }
    let mut losses = [Loss::of_things(map), Loss::of_notes(map.notes(), |_| false)].concat();
    if format == Format::Grid && !map.as_slice().contains(&Tile::Solid) {
        losses.push(Loss::Identity);
    }
    losses
}
