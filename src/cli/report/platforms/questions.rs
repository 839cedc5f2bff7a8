//! The questions that `maze-platforms` asks of a level.

use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};

use crate::ParseError;
use crate::cli::Session;
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::platforms::EndError;
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, TileMap};

/// A change to one tile: `X,Y=CHAR`.
#[derive(Debug, Clone, Copy)]
struct Edit(Cell, char);

impl FromStr for Edit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts = text.split_once('=').and_then(|(place, character)| {
            Some(Self(place.parse().ok()?, character.parse().ok()?))
        });
        parts.ok_or_else(|| ParseError::expected("X,Y=CHAR with one character, such as '3,4=#'"))
    }
}

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct LevelArgs {
    /// Give each link the points of its path
    #[arg(long)]
    pub(super) paths: bool,

    /// Find the cheapest way from the start to a goal; exit 1 if there is none
    #[arg(long)]
    pub(super) route: bool,

    /// Exit 1 if the goal or an item is out of reach, or there is a soft-lock
    #[arg(long)]
    pub(super) check: bool,

    /// The tile to start from; else the map's mark, else the lowest platform at the far left
    #[arg(long, value_name = "X,Y")]
    start: Option<Cell>,

    /// A tile to reach; else the map's marks, else any platform at the far right
    #[arg(long, value_name = "X,Y")]
    goal: Vec<Cell>,

    /// Change a tile first, to a character of the legend; may be repeated
    #[arg(long, value_name = "X,Y=CHAR")]
    set: Vec<Edit>,
}

impl LevelArgs {
    /// An edit may use a character that the map itself does not have.
    pub(super) fn judge_legend_flags(&self, session: &mut Session) {
        if !self.set.is_empty() {
            session.flags.applied(&[
                "--solid",
                "--empty",
                "--one-way",
                "--ladder",
                "--hazard",
                "--item",
            ]);
        }
    }

    /// Applies the edits, and puts the ends that were given in place of the map's marks.
    pub(super) fn prepare(&self, map: &mut TileMap, legend: &Legend) -> Result<()> {
        let standard = Legend::standard();
        for &Edit(cell, character) in &self.set {
            ensure!(map.size().contains(cell), "--set: {}", EndError::Outside(cell, map.size()));
            let meaning = legend
                .meaning(character)
                .or(standard.meaning(character))
                .filter(|&meaning| *meaning != Meaning::Trail);
            let meaning = meaning.ok_or_else(|| {
                anyhow!(
                    "--set: the legend has no '{}'; --solid CHARS and its like add one",
                    character.escape_debug()
                )
            })?;
            map.set_tile(cell, meaning.tile());
            map.set_item(cell, if let Meaning::Item(kind) = meaning { Some(kind) } else { None });
            match meaning {
                Meaning::Start => replace_start(map, cell),
                Meaning::Goal => map.notes_mut().push(Note::Goal(cell)),
                _ => {}
            }
        }
        for (flag, &cell) in self
            .start
            .iter()
            .map(|start| ("--start", start))
            .chain(self.goal.iter().map(|goal| ("--goal", goal)))
        {
            ensure!(map.size().contains(cell), "{flag}: {}", EndError::Outside(cell, map.size()));
            ensure!(!map.tile(cell).blocks(), "{flag}: {}", EndError::Blocked(cell));
        }
        self.start.into_iter().for_each(|start| replace_start(map, start));
        let notes = map.notes_mut();
        notes.retain(|note| {
            !matches!(note, Note::Path(_))
                && (self.goal.is_empty() || !matches!(note, Note::Goal(_)))
        });
        self.goal.iter().for_each(|&goal| notes.push(Note::Goal(goal)));
        Ok(())
    }
}

fn replace_start(map: &mut TileMap, start: Cell) {
    map.notes_mut().retain(|note| !matches!(note, Note::Start(_)));
    map.notes_mut().push(Note::Start(start));
}
