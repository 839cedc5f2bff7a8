//! How a level plays from its start: its route, and what is wrong with it.

mod findings;
mod steps;

pub use findings::{Finding, Miss};
pub use steps::Step;

use super::{EndError, Foothold, Graph, Route};
use crate::maze::Cell;
use crate::tiles::TileMap;

/// How a level plays from its start.
pub struct Playthrough<'a> {
    map: &'a TileMap,
    graph: &'a Graph,
    start: Option<Foothold>,
    goals: Vec<Foothold>,
    route: Result<Route<'a>, Finding>,
}

impl<'a> Playthrough<'a> {
    /// Finds the ends of the map that the graph was built from, and the route between them.
    pub fn new(map: &'a TileMap, graph: &'a Graph) -> Self {
        let notes = map.notes();
        let start = notes.start().map_or(graph.far_left().ok_or(EndError::NoPlatforms), |cell| {
            graph.foothold_below(map, cell)
        });
        let marked: Vec<_> = notes.goals().map(|cell| graph.foothold_below(map, cell)).collect();
        let goals: Vec<_> = if marked.is_empty() {
            graph.far_right()
        } else {
            marked.iter().flatten().copied().collect()
        };
        let goal = notes.goals().next().unwrap_or(Cell::new(0, 0));
        let route = match (start.clone(), marked.first()) {
            (Err(error), _) => {
                Err(Finding::BadStart(notes.start().unwrap_or(Cell::new(0, 0)), error))
            }
            (_, Some(Err(error))) if goals.is_empty() => Err(Finding::BadGoal(goal, error.clone())),
            (Ok(start), _) => graph.route(start, &goals).ok_or_else(|| {
                Finding::NoRoute(Miss {
                    goal,
                    floor: Some(goals[0]),
                    closest: graph.closest(start, &goals),
                })
            }),
        };
        Self { map, graph, start: start.ok(), goals, route }
    }

    /// Where the body starts, if it can stand there.
    pub fn start(&self) -> Option<Foothold> {
        self.start
    }

    /// The cheapest way to a goal.
    ///
    /// # Errors
    /// Why there is none.
    pub fn route(&self) -> Result<&Route<'a>, &Finding> {
        self.route.as_ref()
    }

    /// The route's walks and links; none if there is no route.
    pub fn steps(&self) -> Vec<Step<'a>> {
        self.route.as_ref().map_or(Vec::new(), |route| steps::steps_of(self.graph, route))
    }

    /// Whether an end that the map does not mark fell on top of its first row, as it does on the
    /// outer wall of a closed room.
    pub fn has_an_end_on_the_roof(&self) -> bool {
        let (notes, platforms) = (self.map.notes(), self.graph.platforms());
        let guessed_start = self.start.iter().filter(|_| notes.start().is_none());
        let guessed_goals = self.goals.iter().filter(|_| notes.goals().next().is_none());
        platforms.iter().any(|platform| platform.y() > 0)
            && guessed_start.chain(guessed_goals).any(|end| platforms[end.platform()].y() == 0)
    }

    /// Everything that is wrong: the route, then the items, then the soft-locks.
    pub fn check(&self) -> Vec<Finding> {
        let mut findings: Vec<_> = self.route.clone().err().into_iter().collect();
        let Some(start) = self.start else { return findings };
        let items = self.graph.items_out_of_reach(self.map, start).into_iter();
        findings.extend(items.map(|(kind, cell)| Finding::UnreachableItem(cell, kind.into())));
        // Without a route every platform would be one.
        if self.route.is_ok() {
            findings.extend(self.graph.soft_locks(start, &self.goals).into_iter().map(|id| {
                let platform = &self.graph.platforms()[id];
                Finding::SoftLock(Cell::new(platform.x0(), platform.y()), id)
            }));
        }
        findings
    }
}
