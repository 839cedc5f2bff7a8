//! Makes games and lone levels of the maps that have been read.

use std::path::{Path, PathBuf};

use super::files::blame;
use super::{Selection, Shelf, Worlds};
use crate::game::exits::Directory;
use crate::game::roster::Mention;
use crate::game::{Area, Game, Level, World};
use crate::input::located::name_of;
use crate::input::{Problem, ReadError};
use crate::platforms::{PlayError, PlayOptions};
use crate::support::text::{counted, printable, stem_of};

const NO_GOAL: &str = "there is no goal; give it one that a rule with is = \"goal\" matches, \
     or say goals = \"none\" or \"items\" under [check]";

const NO_ITEM: &str =
    "play is won by taking every item, and there is none; add a rule with is = \"item\"";

pub(super) fn gather(
    mut shelves: Vec<Shelf>,
    skipped: &[PathBuf],
    selection: Selection<'_>,
    game: &Game,
) -> Worlds {
    let mut found = Worlds::default();
    let is_sound = shelves.iter().all(|shelf| shelf.errors.is_empty());
    let mut others: Vec<_> = shelves.iter().flat_map(|shelf| shelf.skipped.clone()).collect();
    let stem = |path: &PathBuf| stem_of(&path.to_string_lossy()).to_owned();
    others.extend(skipped.iter().map(stem));
    if let (Selection::Whole(path), true) = (selection, is_sound) {
        found
            .errors
            .extend(idle_patterns(&shelves, skipped, game).map(|error| (name_of(path), error)));
    }
    for shelf in &mut shelves {
        if shelf.is_project && !shelf.errors.is_empty() {
            shelf.areas.clear();
        }
        found.errors.extend(shelf.errors.drain(..).map(|error| (shelf.name.clone(), error)));
        found.remarks.extend(shelf.remarks.drain(..).map(|remark| (shelf.name.clone(), remark)));
        found.summaries.extend(shelf.summary.take());
    }
    let is_whole = match (selection, &game.roster.first) {
        (Selection::Whole(path), Some(first)) => {
            if found.errors.is_empty() {
                let areas = shelves
                    .into_iter()
                    .flat_map(|shelf| shelf.areas)
                    .map(|(area, _)| area)
                    .collect();
                found.add(
                    name_of(path),
                    joined(areas, Some(first), &others, game.play_options()),
                    game,
                );
            }
            return found;
        }
        (Selection::Whole(_), None) => is_sound,
        (Selection::Named(files), _) => {
            others.extend(files.iter().map(stem));
            !files.is_empty()
                && files.iter().all(|file| file.extension().is_none_or(|own| own != "ldtk"))
        }
    };
    found.add_apart(shelves, others, is_whole, game);
    found
}

impl Worlds {
    /// Each project is a game, and each other level is on its own.
    fn add_apart(
        &mut self,
        shelves: Vec<Shelf>,
        mut others: Vec<String>,
        is_whole: bool,
        game: &Game,
    ) {
        let all: Vec<_> =
            shelves.iter().flat_map(|shelf| &shelf.areas).map(|(area, _)| area.clone()).collect();
        others.extend(all.iter().flat_map(Area::levels).map(|level| level.name().to_owned()));
        let directory = Directory::new(&all, &others, is_whole);
        let mut number = 0;
        for Shelf { name, areas, is_project, .. } in shelves {
            let count = areas.len();
            if is_project && areas.iter().map(|(area, _)| area.levels().len()).sum::<usize>() > 1 {
                let areas: Vec<_> = areas.into_iter().map(|(area, _)| area).collect();
                let first = game.roster.first.as_ref().filter(|own| {
                    !Directory::new(&areas, &[], true).find(&own.text, None).is_empty()
                });
                self.add(name, joined(areas, first, &others, game.play_options()), game);
            } else {
                for (nth, (area, options)) in areas.into_iter().enumerate() {
                    let name = match area.levels()[0].title() {
                        Some(title) if count > 1 => format!("{name} ({title})"),
                        None if nth > 0 => format!("{name} (map {nth})"),
                        _ => name.clone(),
                    };
                    let world = World::of_one(area, options)
                        .map(|world| world.among(&directory, number + nth));
                    self.add(name, world.map_err(|error| unplayable(error, "the level")), game);
                }
            }
            number += count;
        }
    }

    fn add(&mut self, name: String, world: Result<World, ReadError>, game: &Game) {
        match world {
            Ok(world) if world.has_aim() || game.has_no_goals() => self.worlds.push((name, world)),
            Ok(world) if world.options().wins_by_items => {
                self.errors.push((name, ReadError::Refused(Problem::new(NO_ITEM))));
            }
            Ok(_) => self.errors.push((name, ReadError::Refused(Problem::new(NO_GOAL)))),
            Err(error) => self.errors.push((name, error)),
        }
    }
}

/// Without a `first`, play begins in the level that has a start.
fn joined(
    areas: Vec<Area>,
    first: Option<&Mention>,
    others: &[String],
    options: PlayOptions,
) -> Result<World, ReadError> {
    let directory = Directory::new(&areas, others, true);
    let address @ [area, level] = if let Some(first) = first {
        match directory.find(&first.text, None)[..] {
            [only] => only,
            [] if others.iter().any(|own| own.eq_ignore_ascii_case(&first.text)) => {
                return Err(blame(first, "is to be the first level, but skip leaves it out"));
            }
            [] => {
                return Err(blame(
                    first,
                    &format!(
                        "is to be the first level, and there is none of that name{}",
                        directory.tip(&first.text)
                    ),
                ));
            }
            ref all => {
                return Err(blame(
                    first,
                    &format!(
                        "is the name of {}; give more of its path",
                        counted(all.len(), "level")
                    ),
                ));
            }
        }
    } else {
        let mut all = areas
            .iter()
            .enumerate()
            .flat_map(|(number, area)| (0..area.levels().len()).map(move |nth| [number, nth]));
        let with_a_start = all.find(|&[area, level]| areas[area].starts_in(level).next().is_some());
        with_a_start.ok_or_else(|| unplayable(PlayError::NoStart, "the game"))?
    };
    let name = format!("the first level, {},", printable(areas[area].levels()[level].name()));
    World::of_all(areas, address, options, others).map_err(|error| unplayable(error, &name))
}

fn unplayable(error: PlayError, subject: &str) -> ReadError {
    ReadError::Refused(Problem::new(match error {
        PlayError::NoStart => {
            format!("{subject} has no start; give it one that a rule with is = \"start\" matches")
        }
        other => other.to_string(),
    }))
}

/// The patterns of `skip` and of the overrides that match no level.
fn idle_patterns(
    shelves: &[Shelf],
    skipped: &[PathBuf],
    game: &Game,
) -> impl Iterator<Item = ReadError> {
    let levels =
        || shelves.iter().flat_map(|shelf| &shelf.areas).flat_map(|(area, _)| area.levels());
    let is_played = move |own: &Mention| {
        levels().any(|level: &Level| own.names(Path::new(level.file()), level.title()))
    };
    let is_skipped = |own: &Mention| {
        let mut titles = shelves.iter().flat_map(|shelf| &shelf.skipped);
        skipped.iter().any(|path| own.names(path, None))
            || titles.any(|title| own.names(Path::new(""), Some(title)))
    };
    let overridden = game.roster.overrides.iter().flat_map(|own| &own.levels);
    let idle = game
        .roster
        .skip
        .iter()
        .chain(overridden)
        .filter(move |own| !is_played(own) && !is_skipped(own));
    idle.map(|own| blame(own, "matches no level"))
}
