//! The levels of one game as the search takes them: features, and counters of what is held.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use crate::maze::Cell;
use crate::platforms::{Movement, Place, Platform, PlayOptions, Site};
use crate::support::components::components;
use crate::tiles::legend::{Meaning, Need, Terms};
use crate::tiles::{Prop, TileMap, bottom_middle};

/// One map, which holds one level, or several that join at their edges.
#[derive(Clone)]
pub(in crate::game) struct Stage<'a> {
    pub map: &'a TileMap,
    pub movement: Movement,
    /// The percentage by which every jump is shrunk.
    pub shrink: i32,
    pub starts: Vec<Place>,
    /// To stand on one of these tiles wins.
    pub winning_floors: Vec<Cell>,
    /// The platforms that no move joins, whatever the sweep says.
    pub bans: &'a [[Platform; 2]],
    /// Where its exits lead, by their numbers among its props. Any other leads out of the game.
    pub exits: BTreeMap<usize, Vec<Site>>,
    /// Its levels; none for one that is played without a name.
    pub rooms: Vec<Room>,
}

#[derive(Debug, Clone)]
pub(in crate::game) struct Room {
    pub name: String,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Room {
    pub fn holds(&self, Cell { x, y }: Cell) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    fn border(&self) -> Vec<Cell> {
        let Self { columns, rows, .. } = self;
        let level =
            columns.clone().flat_map(|x| [rows.start, rows.end - 1].map(|y| Cell::new(x, y)));
        let upright =
            rows.clone().flat_map(|y| [columns.start, columns.end - 1].map(|x| Cell::new(x, y)));
        level.chain(upright).collect()
    }
}

/// At least so many of what a counter counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ask {
    pub counter: usize,
    pub count: i32,
}

/// Counts the items of a kind, those that give the same moves, or all that there are.
#[derive(Debug, Default)]
pub(super) struct Counter {
    pub kind: String,
    pub ability: Option<usize>,
    pub items: Vec<usize>,
    pub is_spent: bool,
}

#[derive(Debug)]
pub(super) enum What {
    /// Terrain or a device.
    Fixture,
    Item {
        kind: String,
        counters: Vec<usize>,
    },
    Goal {
        wins: bool,
        ends_play: bool,
    },
    /// `None` if it leads out of the game.
    Exit(Option<(usize, Vec<Place>)>),
    /// By its number in its stage.
    Room(usize),
}

#[derive(Debug)]
pub(super) struct Feature<'a> {
    pub what: What,
    pub site: Site,
    pub tiles: Vec<Cell>,
    pub prop: Option<&'a Prop>,
    /// It is an exit that cannot be walked past.
    pub is_trigger: bool,
    pub needs: Vec<Ask>,
    pub until: Vec<Ask>,
}

impl Feature<'_> {
    /// Whether the player may spend something to open it.
    pub fn is_lock(&self) -> bool {
        self.prop.is_some_and(|prop| prop.script.terms.spends)
    }

    pub fn asks(&self) -> impl Iterator<Item = Ask> {
        self.until.iter().chain(&self.needs).copied()
    }

    pub fn counters(&self) -> &[usize] {
        if let What::Item { counters, .. } = &self.what { counters } else { &[] }
    }

    /// The kind of an item, or the name of anything else.
    pub fn name(&self) -> Option<String> {
        match &self.what {
            What::Item { kind, .. } => Some(kind.clone()),
            _ => self.prop?.script.name.clone(),
        }
    }
}

/// What can still matter in a stage, given the exits that there are.
#[derive(Clone)]
pub(super) struct Outlook {
    /// For each stage, whether it is this one or may follow it.
    pub stages: Vec<bool>,
    /// For each counter, the count beyond which more changes nothing.
    pub caps: Vec<i32>,
}

pub(in crate::game) struct Quest<'a> {
    pub(super) stages: Vec<Stage<'a>>,
    pub(super) first: usize,
    pub(super) options: PlayOptions,
    pub(super) features: Vec<Feature<'a>>,
    /// The features of each stage.
    pub(super) by_stage: Vec<Range<usize>>,
    pub(super) counters: Vec<Counter>,
    /// What wins, if that is to take every item.
    pub(super) every_item: Option<Ask>,
    pub are_exits_goals: bool,
    /// For each stage.
    pub(super) outlooks: Vec<Outlook>,
}

impl<'a> Quest<'a> {
    pub fn new(stages: Vec<Stage<'a>>, first: usize, options: PlayOptions) -> Self {
        let mut quest = Self {
            stages,
            first,
            options,
            features: Vec::new(),
            by_stage: Vec::new(),
            counters: Vec::new(),
            every_item: None,
            are_exits_goals: false,
            outlooks: Vec::new(),
        };
        for level in 0..quest.stages.len() {
            let start = quest.features.len();
            quest.add_features(level);
            quest.by_stage.push(start..quest.features.len());
        }
        quest.count_items();
        quest.settle_triggers();
        quest.settle_goals();
        quest.outlooks = quest.find_outlooks();
        quest
    }

    /// Whether there is anything to win.
    pub fn has_aim(&self) -> bool {
        self.every_item.is_some()
            || self.goals().next().is_some()
            || self.stages.iter().any(|stage| !stage.winning_floors.is_empty())
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = usize> {
        self.all(|feature| matches!(feature.what, What::Goal { wins: true, .. }))
    }

    /// For each ability, what it takes to have it.
    pub(super) fn abilities(&self) -> impl Iterator<Item = Ask> {
        let counters = (0..self.counters.len()).filter(|&own| self.counters[own].ability.is_some());
        counters.map(|counter| Ask { counter, count: 1 })
    }

    pub(super) fn all(&self, test: impl Fn(&Feature<'a>) -> bool) -> impl Iterator<Item = usize> {
        (0..self.features.len()).filter(move |&id| test(&self.features[id]))
    }

    /// Whether it is one level, in which nothing hangs on what is held.
    pub(super) fn is_plain(&self) -> bool {
        self.stages.len() == 1 && self.stages[0].rooms.len() <= 1 && self.counters.is_empty()
    }

    fn add_features(&mut self, level: usize) {
        let stage = &self.stages[level];
        let props = stage.map.props();
        let mut add = |what, tile, tiles, prop| {
            let site = Site { level, tile };
            self.features.push(Feature {
                what,
                site,
                tiles,
                prop,
                is_trigger: false,
                needs: Vec::new(),
                until: Vec::new(),
            });
        };
        let item = |kind: &str| What::Item { kind: kind.into(), counters: Vec::new() };
        let goal = || What::Goal { wins: true, ends_play: true };
        let tiles_of_props = |is_goal: bool| -> HashSet<Cell> {
            let own = props.iter().filter(|prop| match prop.meaning {
                Meaning::Goal => is_goal,
                Meaning::Item(_) => !is_goal,
                _ => false,
            });
            own.map(|prop| if is_goal { prop.tiles[0] } else { prop.place }).collect()
        };
        let scripted = tiles_of_props(true);
        for tiles in stage.map.goals().into_iter().filter(|tiles| !scripted.contains(&tiles[0])) {
            add(goal(), bottom_middle(&tiles), tiles, None);
        }
        let scripted = tiles_of_props(false);
        for (kind, tile) in stage.map.items().iter().filter(|(_, tile)| !scripted.contains(tile)) {
            add(item(kind), tile, stage.map.items().tiles_at(tile).collect(), None);
        }
        for (number, &prop) in props.iter().enumerate() {
            let what = match &prop.meaning {
                Meaning::Item(kind) => item(kind),
                Meaning::Goal => goal(),
                Meaning::Exit { .. } => What::Exit(stage.exits.get(&number).map(|sites| {
                    (sites[0].level, sites.iter().map(|own| Place::at(own.tile)).collect())
                })),
                _ => What::Fixture,
            };
            add(what, prop.place, prop.tiles.clone(), Some(prop));
        }
        for (number, room) in stage.rooms.iter().enumerate() {
            let border = if stage.rooms.len() > 1 { room.border() } else { Vec::new() };
            add(What::Room(number), Cell::new(room.columns.start, room.rows.start), border, None);
        }
    }

    /// Makes a counter for each kind that is asked for, and for each set of moves that is given.
    fn count_items(&mut self) {
        let Self { features, counters, .. } = self;
        let mut numbers = BTreeMap::new();
        let mut counter_of = |kind: &str, ability: Option<usize>, counters: &mut Vec<Counter>| {
            let name = if ability.is_some() { String::new() } else { kind.to_lowercase() };
            *numbers.entry((name, ability)).or_insert_with(|| {
                counters.push(Counter { kind: kind.into(), ability, ..Counter::default() });
                counters.len() - 1
            })
        };
        let terms = |feature: &Feature<'a>| feature.prop.map(|prop| &prop.script.terms);
        let needs = features.iter().filter_map(terms).flat_map(Terms::all);
        let asked: HashSet<_> = needs.map(|need| need.kind.to_lowercase()).collect();
        let has_items = features.iter().any(|own| matches!(own.what, What::Item { .. }));
        let every =
            (self.options.wins_by_items && has_items).then(|| counter_of("\0", None, counters));
        for (id, feature) in features.iter_mut().enumerate() {
            let ability = feature.prop.and_then(|prop| prop.script.ability);
            let What::Item { kind, counters: own } = &mut feature.what else { continue };
            own.extend(every);
            own.extend(
                asked.contains(&kind.to_lowercase()).then(|| counter_of(kind, None, counters)),
            );
            own.extend(ability.map(|_| counter_of(kind, ability, counters)));
            for &counter in &*own {
                counters[counter].items.push(id);
            }
        }
        for feature in features {
            let Some(terms) = terms(feature) else { continue };
            let mut ask = |Need { kind, count }: &Need| {
                let counter = counter_of(kind, None, counters);
                let all = counters[counter].items.len().max(terms.needs_some.into());
                Ask { counter, count: count.unwrap_or(all as u32) as i32 }
            };
            feature.needs = terms.needs.iter().map(&mut ask).collect();
            feature.until = terms.until.iter().map(&mut ask).collect();
            feature.until.iter().for_each(|ask| counters[ask.counter].is_spent |= terms.spends);
        }
        self.every_item = every.map(|counter| {
            counters[counter].kind = "item".into();
            Ask { counter, count: counters[counter].items.len() as i32 }
        });
    }

    /// A game must let the player step out of an exit at which another comes out.
    fn settle_triggers(&mut self) {
        let arrivals: HashSet<_> =
            self.stages.iter().flat_map(|stage| stage.exits.values()).flatten().collect();
        for Feature { is_trigger, prop, site, tiles, .. } in &mut self.features {
            let is_arrival = |&tile: &Cell| arrivals.contains(&Site { tile, ..*site });
            *is_trigger =
                prop.is_some_and(|own| own.script.is_trigger) && !tiles.iter().any(is_arrival);
        }
    }

    /// Says what a goal does, and makes the exits of a lone level without one its goals.
    fn settle_goals(&mut self) {
        let goals = self.goals().count();
        let are_exits_goals = !self.has_aim() && self.stages.len() == 1;
        let is_each_needed = self.options.needs_every_goal && goals > 1;
        let every_item = self.every_item;
        for feature in &mut self.features {
            let comes_last = feature
                .needs
                .iter()
                .any(|ask| every_item.is_some_and(|all| ask.count >= all.count));
            feature.what = match feature.what {
                What::Goal { .. } => What::Goal {
                    wins: every_item.is_none(),
                    ends_play: !is_each_needed && !comes_last,
                },
                What::Exit(None) if are_exits_goals => {
                    What::Goal { wins: true, ends_play: feature.is_trigger }
                }
                _ => continue,
            };
        }
        self.are_exits_goals = are_exits_goals && self.has_aim();
    }

    fn find_outlooks(&self) -> Vec<Outlook> {
        let features = |level: usize| &self.features[self.by_stage[level].clone()];
        let next = |level: usize| {
            let exits = features(level).iter().filter_map(|feature| match feature.what {
                What::Exit(Some((to, _))) => Some(to),
                _ => None,
            });
            exits.collect::<Vec<_>>()
        };
        let count = self.stages.len();
        let always = self.counters.iter().map(|counter| i32::from(counter.ability.is_some()));
        let mut nothing = Outlook { stages: vec![false; count], caps: always.collect() };
        self.every_item.iter().for_each(|ask| nothing.caps[ask.counter] = ask.count);
        let mut outlooks = vec![nothing.clone(); count];
        let Ok(groups) =
            components(0..count, |level| Ok::<_, std::convert::Infallible>(next(level)));
        for group in groups {
            let mut outlook = nothing.clone();
            for &level in &group {
                outlook.stages[level] = true;
                for feature in features(level) {
                    for Ask { counter, count } in feature.asks() {
                        let cap = if feature.is_lock() { i32::MAX } else { count };
                        outlook.caps[counter] = outlook.caps[counter].max(cap);
                    }
                }
                for later in next(level).into_iter().map(|to| &outlooks[to]) {
                    outlook
                        .stages
                        .iter_mut()
                        .zip(&later.stages)
                        .for_each(|(own, more)| *own |= more);
                    outlook
                        .caps
                        .iter_mut()
                        .zip(&later.caps)
                        .for_each(|(own, &more)| *own = more.max(*own));
                }
            }
            for level in group {
                outlooks[level] = outlook.clone();
            }
        }
        outlooks
    }
}
