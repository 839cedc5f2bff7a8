//! The questions that `maze-platforms` asks of a level, and their answers in words.

use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};

use crate::ParseError;
use crate::cli::Session;
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::platforms::{EndError, Foothold, Graph, Link, LinkKind, Route};
use crate::text::{Decimal, printable};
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

/// How a level plays from its start.
pub(super) struct Playthrough<'a> {
    pub graph: &'a Graph,
    pub start: Option<Foothold>,
    goals: Vec<Foothold>,
    /// The route, or why there is none.
    pub route: Result<Route<'a>, String>,
}

/// One thing to do on a route, and where it ends.
pub(super) struct Step<'a> {
    /// `None` for a walk.
    pub link: Option<&'a Link>,
    pub platform: usize,
    pub x: f64,
    pub cost: f64,
}

impl Step<'_> {
    pub fn name(&self) -> &'static str {
        self.link.map_or("walk", |link| link.kind().name())
    }
}

/// What `--check` finds.
pub(super) struct Faults<'m> {
    pub soft_locks: Vec<usize>,
    pub items: Vec<(&'m str, Cell)>,
    /// Every fault in words, the missing route included.
    pub messages: Vec<String>,
}

impl<'a> Playthrough<'a> {
    pub fn new(map: &TileMap, graph: &'a Graph) -> Self {
        let (marked_start, marked_goals) = (map.notes().start(), map.notes().goals());
        let start = marked_start.map_or(graph.far_left().ok_or(EndError::NoPlatforms), |cell| {
            graph.foothold_below(map, cell)
        });
        let marked: Vec<_> = marked_goals.map(|cell| graph.foothold_below(map, cell)).collect();
        let goals: Vec<_> = if marked.is_empty() {
            graph.far_right()
        } else {
            marked.iter().flatten().copied().collect()
        };
        let mut found = Self { graph, start: start.clone().ok(), goals, route: Err(String::new()) };
        found.route = match (start, marked.first()) {
            (Err(error), _) => Err(format!("no route: the start {error}")),
            (_, Some(Err(error))) if found.goals.is_empty() => {
                Err(format!("no route: the goal {error}"))
            }
            (Ok(start), _) => graph.route(start, &found.goals).ok_or_else(|| {
                let [from, to, closest] =
                    [start, found.goals[0], graph.closest(start, &found.goals)]
                        .map(|end| found.place(end.platform(), end.x()));
                format!(
                    "no route from {from} to the goal at {to}; the closest it gets is {closest}"
                )
            }),
        };
        found
    }

    /// Whether an end that the map does not mark fell on top of its first row, as it does on the
    /// outer wall of a closed room.
    pub fn has_an_end_on_the_roof(&self, map: &TileMap) -> bool {
        let (notes, platforms) = (map.notes(), self.graph.platforms());
        let guessed_start = self.start.iter().filter(|_| notes.start().is_none());
        let guessed_goals = self.goals.iter().filter(|_| notes.goals().next().is_none());
        platforms.iter().any(|platform| platform.y() > 0)
            && guessed_start.chain(guessed_goals).any(|end| platforms[end.platform()].y() == 0)
    }

    fn place(&self, platform: usize, x: f64) -> String {
        format!("({},{}) on platform {platform}", Decimal(x), self.graph.platforms()[platform].y())
    }

    pub fn steps(&self) -> Vec<Step<'a>> {
        let Ok(route) = &self.route else { return Vec::new() };
        let (mut steps, mut at) = (Vec::new(), route.start().x());
        let walk = |platform, from: f64, to: f64| {
            ((to - from).abs() >= 5e-5).then(|| Step {
                link: None,
                platform,
                x: to,
                cost: (to - from).abs(),
            })
        };
        for &link in route.links() {
            steps.extend(walk(link.from(), at, link.takeoff()));
            steps.push(Step {
                link: Some(link),
                platform: link.to(),
                x: link.landing(),
                cost: link.cost(),
            });
            at = link.landing();
        }
        steps.extend(walk(route.goal().platform(), at, route.goal().x()));
        steps
    }

    /// The route as lines that a person can follow.
    pub fn directions(&self) -> Vec<String> {
        let Ok(route) = &self.route else { return Vec::new() };
        let steps = self.steps().into_iter().map(|step| {
            let place = self.place(step.platform, step.x);
            match step.link.map(|link| (link.kind(), Decimal(link.rise()))) {
                None => format!("walk to x={}", Decimal(step.x)),
                Some((LinkKind::Jump, rise)) => format!("jump {rise} high to {place}"),
                Some((_, rise)) if rise.0 > 0.0 => {
                    format!("jump {rise} high, catch the ladder and climb to {place}")
                }
                Some((kind, _)) => format!("{kind} to {place}"),
            }
        });
        let [start, goal] =
            [route.start(), route.goal()].map(|end| self.place(end.platform(), end.x()));
        let ending = format!("goal at {goal}, at a cost of {}", Decimal(route.cost()));
        std::iter::once(format!("start at {start}")).chain(steps).chain([ending]).collect()
    }

    pub fn faults<'m>(&self, map: &'m TileMap) -> Faults<'m> {
        let items =
            self.start.map(|start| self.graph.items_out_of_reach(map, start)).unwrap_or_default();
        // Without a route every platform would be one.
        let soft_locks = self
            .start
            .filter(|_| self.route.is_ok())
            .map(|start| self.graph.soft_locks(start, &self.goals))
            .unwrap_or_default();
        let lost_items = items.iter().map(|(kind, cell)| {
            format!("unreachable item: the {} at {cell} cannot be touched", printable(kind))
        });
        let traps = soft_locks.iter().map(|&id| {
            let platform = &self.graph.platforms()[id];
            let (y, x0, x1) = (platform.y(), platform.x0(), platform.x1());
            format!("soft-lock: platform {id}, from ({x0},{y}) to ({x1},{y}), can be reached, but the goal cannot be reached from it")
        });
        let messages =
            self.route.clone().err().into_iter().chain(lost_items).chain(traps).collect();
        Faults { soft_locks, items, messages }
    }
}
