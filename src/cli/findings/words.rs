//! Findings and plays as sentences.

use super::Teller;
use crate::platforms::{
    Action, Aim, Blockage, Deed, EndError, Finding, Miss, Obstacle, Site, Trap, Want,
};
use crate::support::text::{Decimal, listed, printable, quoted};

/// Of the places of one kind of item.
const MOST_PLACES: usize = 3;
/// Of a play that gets stuck. The JSON has them all.
const MOST_ACTIONS: usize = 12;

impl Teller<'_> {
    pub fn sentence(&self, finding: &Finding) -> String {
        let place = self.here.tile(finding.place());
        match finding {
            Finding::BadStart(_, error) => {
                let cause = match error {
                    EndError::Blocked(_) => {
                        "is inside a solid or hazard tile; give a tile above the floor"
                    }
                    EndError::NoFloor(_) => "has no platform below it that the body can stand on",
                    EndError::NoRoom(_) => "has no room for the body",
                    other => return format!("no route: the start {other}"),
                };
                format!("no route: the start {place} {cause}")
            }
            Finding::NoRoute(miss) => format!(
                "no route from {}{} to the goal at {}{}",
                if self.has_several_starts { "the start at " } else { "" },
                self.foothold(miss.start),
                miss.floor.map_or(place, |floor| self.foothold(floor)),
                self.approach(miss)
            ),
            Finding::UnreachableGoal(miss) => {
                format!(
                    "unreachable goal: the goal at {place} cannot be touched{}",
                    self.approach(miss)
                )
            }
            Finding::UnreachableItem(_, kind) => {
                format!("unreachable item: the {} at {place} cannot be touched", printable(kind))
            }
            Finding::DeadlyItem(_, kind) => {
                format!(
                    "deadly item: the {} at {place} can be touched only on the way to death",
                    printable(kind)
                )
            }
            Finding::SoftLock(tile, id) => {
                let last = self.graph.map_or(tile.x, |graph| graph.platforms()[*id].x1());
                let right = self.here.units.x(last as f64 + 1.0)
                    - if self.is_in_pixels { 0.0 } else { 1.0 };
                let [x1, y] = [right, self.here.units.y(tile.y as f64)].map(Decimal);
                format!(
                    "soft-lock: platform {id}, from {place} to ({x1},{y}), can be reached, but the goal cannot be reached from it"
                )
            }
            Finding::Trap(_, trap) => self.trap(trap),
            Finding::Blocked(_, blockage) => self.blockage(blockage, &place),
            Finding::BrokenExit(_, cause) => format!("broken exit: the exit at {place} {cause}"),
            Finding::Tight(_, percent) => {
                format!("tight: the slack is only {percent}%, for the move from {place}")
            }
            Finding::Undecided(error) => error.to_string(),
        }
    }

    /// Such as `take the red key at (4,1) in cellar`.
    pub fn action(&self, Action { deed, name, site, to }: &Action) -> String {
        let at = self.site(*site);
        let thing = |noun: &str| named(noun, name.as_deref());
        match deed {
            Deed::Start => format!("start at {at}"),
            Deed::Take => {
                format!("take the {} at {at}", printable(name.as_deref().unwrap_or("item")))
            }
            Deed::Open => format!("open {} at {at}", thing("lock")),
            Deed::Exit => format!("go through {} at {at}{}", thing("exit"), self.towards(*to)),
            Deed::Go => format!("go to {at}"),
            Deed::Respawn => format!("die, and come back at {at}"),
            Deed::Goal => format!("reach {} at {at}", thing("goal")),
        }
    }

    fn towards(&self, to: Option<Site>) -> String {
        let level = to.and_then(|site| self.locate(site).level);
        level.map(|level| format!(" to {}", printable(level))).unwrap_or_default()
    }

    fn approach(&self, miss: &Miss) -> String {
        let cause = if miss.is_buried { "; it is inside a solid or hazard tile" } else { "" };
        format!("{cause}; the closest it gets is {}", self.foothold(miss.closest))
    }

    fn trap(&self, Trap { play, .. }: &Trap) -> String {
        let skipped = play.len().saturating_sub(MOST_ACTIONS + 1);
        let mut steps: Vec<_> =
            play.iter().skip(1 + skipped).map(|action| self.action(action)).collect();
        if skipped > 0 {
            steps.insert(0, format!("play {skipped} steps"));
        }
        if self.has_several_starts {
            steps.insert(0, self.action(&play[0]));
        }
        format!("soft-lock: play is stuck if you {}", steps.join(", then "))
    }

    fn blockage(&self, Blockage { aim, obstacle, behind }: &Blockage, place: &str) -> String {
        let subject = match aim {
            Aim::Win => "no route:".into(),
            Aim::Goal => format!("unreachable goal: the goal at {place} cannot be touched;"),
            Aim::Item(kind) => {
                format!("unreachable item: the {} at {place} cannot be touched;", printable(kind))
            }
            Aim::Level(name) => format!("unreachable level: no play enters {};", printable(name)),
        };
        let cause = match obstacle {
            Obstacle::Lock { noun, name, site, wants } => {
                let wants: Vec<_> = wants.iter().map(|want| self.want(want)).collect();
                format!(
                    "{} at {} needs {}",
                    named(noun, name.as_deref()),
                    self.site(*site),
                    wants.join("; and ")
                )
            }
            Obstacle::Terrain { name, site, kind } => format!(
                "the way is shut by what comes with the {}, such as {} at {}",
                quoted(kind),
                named("terrain", name.as_deref()),
                self.site(*site)
            ),
            Obstacle::Moves(want) => {
                format!("the way takes the moves that come with {}", self.want(want))
            }
            Obstacle::Items(Want { total, missing, .. }) if missing.is_empty() => {
                format!("each of the {total} items can be taken, but no one play takes them all")
            }
            Obstacle::Items(want) => {
                format!("play must take every item, and cannot reach {}", self.sites(&want.missing))
            }
            Obstacle::Gap { site, to, closest } => {
                let there = Teller { here: self.locate(*site), ..*self };
                let closest = closest
                    .map(|feet| format!("; the closest it gets is {}", there.foothold(feet)));
                let noun = if to.is_some() { "exit" } else { "goal" };
                format!(
                    "the body cannot get to the {noun} at {}{}{}",
                    self.site(*site),
                    self.towards(*to),
                    closest.unwrap_or_default()
                )
            }
            Obstacle::NoExit(_) if *aim != Aim::Win => "no exit in reach leads there".into(),
            Obstacle::NoExit(site) => {
                format!("no exit in reach leads to the goal at {}", self.site(*site))
            }
        };
        let more = match behind {
            0 => String::new(),
            1 => "; 1 more item or level lies behind that".into(),
            count => format!("; {count} more items or levels lie behind that"),
        };
        format!("{subject} {cause}{more}")
    }

    fn want(&self, Want { kind, count, total, missing }: &Want) -> String {
        let kind = quoted(kind);
        let needed = match (count, total) {
            (1, 1) => format!("the {kind}"),
            (1, _) => format!("one {kind}"),
            _ if count == total => format!("all {count} of {kind}"),
            _ => format!("{count} of {kind}"),
        };
        let fate = match (total, missing.len()) {
            (0, _) => "and there is none".into(),
            (1, _) if *count > 1 => "and there is only one".into(),
            _ if total < count => format!("and there are only {total}"),
            (_, 0) => "and no play comes there alive holding that".into(),
            (1, 1) => format!("which lies out of reach at {}", self.sites(missing)),
            _ => format!("and play cannot reach {}", self.sites(missing)),
        };
        format!("{needed}, {fate}")
    }

    fn sites(&self, sites: &[Site]) -> String {
        listed(sites.iter().map(|&site| self.site(site)), ", ", MOST_PLACES)
    }
}

/// `the lock 'gate'`, or just `the lock`.
fn named(noun: &str, name: Option<&str>) -> String {
    match name {
        Some(name) if !name.eq_ignore_ascii_case(noun) => format!("the {noun} {}", quoted(name)),
        _ => format!("the {noun}"),
    }
}
