//! Routes, guesses and findings in words.

use std::collections::HashSet;
use std::io::{self, Write};

use super::Page;
use crate::maze::Cell;
use crate::platforms::{
    AirMove, Finding, Foothold, Guess, Link, LinkKind, PlayError, Playthrough, Step, Verdict,
    Waypoint,
};
use crate::support::text::{Decimal, counted, printable};
use crate::tiles::Units;

impl Page<'_> {
    fn point(&self, point: [f64; 2]) -> String {
        self.here().point(point)
    }

    fn tile(&self, tile: Cell) -> String {
        self.here().tile(tile)
    }

    fn foothold(&self, end: Foothold) -> String {
        format!("{} on platform {}", self.point(self.graph.point(end)), end.platform())
    }

    /// The route as lines that a person can follow.
    pub(super) fn write_route(
        &self,
        out: &mut impl Write,
        play: &Playthrough<'_>,
    ) -> io::Result<()> {
        let Some(route) = play.route() else { return Ok(()) };
        writeln!(out, "{}:", printable(&self.origin.to_string()))?;
        writeln!(out, "start at {}", self.foothold(route.start()))?;
        let steps = play.steps();
        for (index, step) in steps.iter().enumerate() {
            let is_finish = index + 1 == steps.len() && route.finish().is_some();
            writeln!(out, "{}", self.direction(step, is_finish))?;
        }
        let goal = route.finish().map_or(self.foothold(route.goal()), |(_, tile)| self.tile(tile));
        writeln!(out, "goal at {goal}, at a cost of {}", Decimal(self.units.width(route.cost())))
    }

    fn direction(&self, step: &Step<'_>, is_finish: bool) -> String {
        if step.is_ride {
            return format!(
                "ride to {} on platform {}",
                self.point([step.x, step.y]),
                step.platform
            );
        }
        let Some(link) = step.link else {
            return format!("walk to x={}", Decimal(self.units.x(step.x)));
        };
        let end = if is_finish {
            "touch the goal".into()
        } else {
            format!("{} on platform {}", self.point([step.x, step.y]), step.platform)
        };
        let rise = Decimal(self.units.height(link.rise()));
        match link.kind() {
            _ if link.path().iter().any(|point| point.air_move.is_some()) => {
                format!("{} to {end}", self.actions(link).join(", then ").replace(",,", ","))
            }
            LinkKind::Jump => format!("jump {rise} high to {end}"),
            _ if link.rise() > 0.0 => {
                format!("jump {rise} high, catch the ladder and climb to {end}")
            }
            kind => format!("{kind} to {end}"),
        }
    }

    /// What a player does for a link that has moves in the air.
    fn actions(&self, link: &Link) -> Vec<String> {
        let high = |rise: f64| Decimal(self.units.height(rise));
        let mut actions = Vec::from_iter(match link.path()[1] {
            first if matches!(first.air_move, Some(AirMove::Spring(_) | AirMove::Door)) => None,
            _ if link.rise() > 0.0 => Some(format!("jump {} high", high(link.rise()))),
            first if first.is_climbing => None,
            _ => Some("fall".into()),
        });
        let is_off_a_wall =
            |pair: &&[Waypoint]| matches!(pair[1].air_move, Some(AirMove::WallJump(_)));
        let mut pairs = link
            .path()
            .windows(2)
            .filter(|pair| pair[1].air_move.is_some() || pair[1].is_climbing)
            .peekable();
        while let Some(pair) = pairs.next() {
            let (from, to) = (pair[0], pair[1]);
            let at = self.point([from.x, from.y]);
            actions.extend(match to.air_move {
                Some(AirMove::CoyoteJump(rise) | AirMove::Jump(rise)) => {
                    Some(format!("jump {} high in the air at {at}", high(rise)))
                }
                Some(AirMove::WallJump(rise)) => {
                    let more: Vec<_> =
                        std::iter::from_fn(|| pairs.next_if(is_off_a_wall)).collect();
                    Some(match more.last().map(|last| self.point([last[0].x, last[0].y])) {
                        Some(last) => format!(
                            "jump off the walls {} times, first at {at} and last at {last},",
                            more.len() + 1
                        ),
                        None => format!("jump {} high off the wall at {at}", high(rise)),
                    })
                }
                Some(AirMove::Dash) => {
                    let side = if to.x < from.x { "left" } else { "right" };
                    let length = Decimal(self.units.width((to.x - from.x).abs()));
                    Some(format!("dash {length} {side} at {at}"))
                }
                Some(AirMove::Spring(rise)) => Some(format!("spring {} high", high(rise))),
                Some(AirMove::Door) => Some(format!("go through the door at {at}")),
                None => (to.is_climbing && !from.is_climbing).then(|| "climb".into()),
            });
        }
        actions
    }

    /// One for the first device that is idle in each way.
    pub(super) fn doubts_of_devices(&self) -> Vec<String> {
        let mut idle = self.graph.idle_devices(self.map);
        let mut kinds = HashSet::new();
        idle.retain(|own| kinds.insert(std::mem::discriminant(own)));
        idle.into_iter().map(|device| device.in_words(Units::editor_tiles(self.map))).collect()
    }

    pub(super) fn guess(&self, guess: Guess) -> String {
        match guess {
            Guess::Start(end) => format!(
                "no start is marked, so it is guessed: {}; mark it, or give --start",
                self.foothold(end)
            ),
            Guess::Goal(end) => format!(
                "no goal is marked, so it is guessed: the far right, at {}; mark it, or give --goal",
                self.foothold(end)
            ),
        }
    }

    /// Why a check has no verdict, since it guesses nothing.
    pub(super) fn unmarked(guess: Guess) -> &'static str {
        match guess {
            Guess::Start(_) => "no start is marked; mark it, or give --start",
            Guess::Goal(_) => "no goal is marked; mark it, or give --goal",
        }
    }

    pub(super) fn refusal(&self, error: PlayError) -> String {
        match error {
            PlayError::NoStart => "the level has no start; give it one that a rule with is = \"start\" matches, or give --start".into(),
            PlayError::TooManyStarts(_) => error.to_string(),
            PlayError::OnTheRoof(Guess::Start(end)) => format!("no start is marked, and a guess would be on the roof, at {}; mark S and G, or give --start and --goal", self.point(self.graph.point(end))),
            PlayError::OnTheRoof(Guess::Goal(end)) => format!("no goal is marked, and a guess would be on the roof, at {}; mark G, or give --goal", self.point(self.graph.point(end))),
        }
    }

    pub(super) fn sentence(&self, finding: &Finding) -> String {
        self.tell(|teller| teller.sentence(finding))
    }

    /// What a check without failures has shown, and no more.
    pub(super) fn approval(&self, play: &Playthrough<'_>, verdict: &Verdict) -> String {
        let options = play.options();
        let items = if options.needs_items { self.map.items().len() } else { 0 };
        let is_accepted = |test: fn(&Finding) -> bool| verdict.accepted.iter().any(test);
        let goal = match self.map.goals().len() {
            _ if options.wins_by_items => "every item is in reach of one play".into(),
            0 if !play.has_goal() => "an exit is in reach".into(),
            count @ 2.. if options.needs_every_goal => {
                format!("all {count} goals are in reach, and one is")
            }
            2.. if !options.guesses_ends => "a goal is in reach".into(),
            _ => "the goal is in reach".into(),
        };
        let proviso = if options.respawns { ", if need be after a respawn" } else { "" };
        let starts = if self.has_several_starts() { "any start" } else { "the start" };
        let shown = match (play.has_aim(), items) {
            _ if is_accepted(|own| matches!(own, Finding::BadStart(..)))
                && !self.has_several_starts() =>
            {
                "the fault of its start is accepted, so nothing is checked".into()
            }
            (true, _) if is_accepted(Finding::is_no_route) => {
                "it is accepted that there is no route, so no soft-lock is looked for".into()
            }
            _ if !verdict.accepted.is_empty() => {
                let scope = if play.has_aim() { "" } else { "there is no goal, and " };
                format!(
                    "{scope}nothing is wrong but {}",
                    counted(verdict.accepted.len(), "accepted finding")
                )
            }
            (true, 0) => format!("{goal} from everywhere that {starts} leads{proviso}"),
            (true, _) => format!(
                "{goal} from everywhere that {starts} leads{proviso}, with {}",
                counted(items, "item")
            ),
            (false, 0) => {
                "there is no goal and no item to check; the body can stand at the start".into()
            }
            (false, _) => format!(
                "there is no goal, so the check is of the items: {} in reach",
                counted(items, "item")
            ),
        };
        format!("ok: {shown}")
    }
}
