//! The things of a level that bear on more than the next move: keys, locks, exits and their like.
//!
//! The map shows its terrain and its devices as they are when play begins, and all its items and
//! goals. A prop says on what terms some of that is there.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::legend::{Meaning, Script, Terms};
use super::{Tile, TileMap};
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::support::text::{listed, quoted};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Prop {
    pub meaning: Meaning,
    pub script: Arc<Script>,
    /// At least one, in reading order.
    pub tiles: Vec<Cell>,
    /// The tile that names it.
    pub place: Cell,
}

impl Prop {
    /// Such as `solid until red key`. `None` if the map shows all that there is to say of it.
    pub fn in_words(&self) -> Option<String> {
        let Terms { until, needs, spends, .. } = &self.script.terms;
        let mut words = match &self.meaning {
            Meaning::Exit { level, at } => {
                let [level, at] = [(" to ", level), (" at ", at)]
                    .map(|(word, own)| own.as_ref().map(|own| [word, own].concat()));
                // Another exit may lead to it by its name.
                let name = self.script.name.as_deref().map(|own| format!(" {}", quoted(own)));
                format!("exit{}", [name, level, at].into_iter().flatten().collect::<String>())
            }
            _ if !self.is_lock() => return None,
            Meaning::Tile(tile) => tile.to_string(),
            Meaning::Device(device) => {
                format!("{} {}", device.name(), device.value()).trim_end().into()
            }
            Meaning::Item(kind) => kind.clone(),
            _ => "goal".into(),
        };
        for (word, all) in
            [(" that needs ", needs), (if *spends { " that takes " } else { " until " }, until)]
        {
            if !all.is_empty() {
                words = words + word + &listed(all, " and ", usize::MAX);
            }
        }
        if let Some(ability) = self.script.ability {
            words = format!("{words} that gives ability {}", ability + 1);
        }
        Some(if self.script.is_trigger { words + " on touch" } else { words })
    }

    /// Whether it makes where the body can go hang on what it holds.
    fn is_lock(&self) -> bool {
        self.script.terms.are_given() || self.script.ability.is_some()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub(super) struct Props {
    all: Vec<Prop>,
    /// The terrain without any of them, where one may cover it.
    under: Vec<(Cell, Tile)>,
}

impl Props {
    pub fn moved(&self, to: impl Fn(Cell) -> Cell + Copy) -> Self {
        let all = self.all.iter().map(|prop| Prop {
            meaning: match &prop.meaning {
                Meaning::Device(device) => Meaning::Device(device.moved(to)),
                other => other.clone(),
            },
            script: Arc::clone(&prop.script),
            tiles: prop.tiles.iter().copied().map(to).collect(),
            place: to(prop.place),
        });
        Self {
            all: all.collect(),
            under: self.under.iter().map(|&(cell, tile)| (to(cell), tile)).collect(),
        }
    }

    /// Takes away all that is on some tiles.
    pub fn clear(&mut self, tiles: &[Cell]) {
        self.under.retain(|(cell, _)| !tiles.contains(cell));
        self.all.iter_mut().for_each(|prop| prop.tiles.retain(|cell| !tiles.contains(cell)));
        self.all.retain(|prop| !prop.tiles.is_empty());
    }
}

impl TileMap {
    /// An item or a goal that has been taken off the map is no prop any more.
    pub(crate) fn props(&self) -> Vec<&Prop> {
        let has_goals = self.props.all.iter().any(|prop| prop.meaning == Meaning::Goal);
        let goals: HashSet<_> =
            if has_goals { self.notes.goals().collect() } else { HashSet::new() };
        let is_left = |prop: &&Prop| match prop.meaning {
            Meaning::Item(_) => self.items.at(prop.place).is_some(),
            Meaning::Goal => goals.contains(&prop.tiles[0]),
            _ => true,
        };
        self.props.all.iter().filter(is_left).collect()
    }

    pub(crate) fn first_lock(&self) -> Option<&Prop> {
        self.props().into_iter().find(|prop| prop.is_lock())
    }

    /// Makes the goals wait for every item of a kind, as the custom of a game has it. True for a
    /// Pac-Man layout, which is won by taking its items. A ghost is none of them.
    #[cfg(feature = "game-file")]
    pub(crate) fn demand_every(&mut self, kind: &str) -> bool {
        let needs = vec![super::legend::Need { kind: kind.into(), count: None }];
        let script = Arc::new(Script {
            terms: Terms { needs, ..Terms::default() },
            ability: None,
            is_trigger: false,
            name: None,
            tiles_of: None,
        });
        let goals = self.goals();
        let has_none = goals.is_empty() && kind == "pellet";
        let prop = |tiles: Vec<Cell>| Prop {
            meaning: Meaning::Goal,
            script: Arc::clone(&script),
            place: tiles[0],
            tiles,
        };
        self.props.all.extend(goals.into_iter().map(prop));
        let ghosts: Vec<_> = self.items.of_kind("ghost").collect();
        for tile in ghosts {
            self.set_item(tile, None);
        }
        has_none
    }

    /// Adds props, and puts those on the map that are there when play begins.
    pub(crate) fn add_props(&mut self, props: Vec<Prop>) {
        let terrain = props.iter().filter(|prop| matches!(prop.meaning, Meaning::Tile(_)));
        let under = terrain.flat_map(|prop| &prop.tiles).map(|&cell| (cell, self.tile(cell)));
        let under: Vec<_> = under.collect();
        self.props.under.extend(under);
        for prop in &props {
            match &prop.meaning {
                Meaning::Item(kind) => self.add_item(prop.place, kind, prop.tiles.clone()),
                Meaning::Goal => self.add_goal(prop.tiles.clone()),
                _ if prop.script.terms.needs.is_empty() => self.put(prop),
                _ => {}
            }
        }
        self.props.all.extend(props);
    }

    /// The same map with just some of its props' terrain and devices.
    pub(crate) fn with_only<'a>(&self, props: impl Iterator<Item = &'a Prop>) -> Self {
        let mut map = self.clone();
        self.props.under.iter().for_each(|&(cell, tile)| map.set_tile(cell, tile));
        let devices = self.props.all.iter().filter_map(|prop| match &prop.meaning {
            Meaning::Device(device) => {
                Some(prop.tiles.iter().map(|tile| (tile.reading_order(), device.name())))
            }
            _ => None,
        });
        let devices: BTreeSet<_> = devices.flatten().collect();
        map.notes.retain(|note| match note {
            Note::Device(tile, device) => !devices.contains(&(tile.reading_order(), device.name())),
            _ => true,
        });
        props.for_each(|prop| map.put(prop));
        map
    }

    fn put(&mut self, prop: &Prop) {
        for &cell in &prop.tiles {
            match &prop.meaning {
                Meaning::Tile(tile) => self.set_tile(cell, self.tile(cell).overlaid(*tile)),
                Meaning::Device(device) => self.add_device(cell, device.clone()),
                _ => {}
            }
        }
    }
}
