//! Refuses a graph that would take minutes or gigabytes, soon after it is begun.
//!
//! The work depends on the terrain as much as on the movement, so no formula foretells it. It is
//! counted in steps of the sweep, which are the same on every machine. Once there have been many, a
//! sample of the other platforms shows how many are to come.

use std::ops::Range;

use super::build::Builder;
use super::sweep::MAX_STEPS_AT_ONCE;
use super::{Link, MovementError};
use crate::maze::Size;

/// About a minute, and a gigabyte. A large map is allowed as much for each of its tiles.
const MAX: Work = Work { steps: 1_000_000_000, points: 25_000_000 };
const MAX_A_TILE: Work = Work { steps: 2000, points: 100 };
/// The sample is taken when this share of either is used.
const FIRST_SHARE: u64 = 100;
const SAMPLE: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
struct Work {
    steps: u64,
    /// Of the links' paths.
    points: u64,
}

pub(super) struct Budget {
    size: Size,
    limit: Work,
    /// It counts for one of so many equal shares of the platforms.
    shares: u64,
    points: u64,
    has_sampled: bool,
}

fn points_of(links: &[Link]) -> u64 {
    links.iter().map(|link| link.path.len() as u64).sum()
}

/// Passes the steps that sweeps have taken on a map, unless they are too many. `None` stands for a
/// sweep that was full.
pub(super) fn check_steps(size: Size, steps: Option<u64>) -> Result<u64, MovementError> {
    let steps = steps.ok_or(MovementError::TooMuchWork {
        what: "steps for the flights from one place",
        limit: MAX_STEPS_AT_ONCE as u64,
    })?;
    Budget::new(size, 1).allow(Work { steps, points: 0 }).map(|()| steps)
}

impl Budget {
    pub fn new(size: Size, shares: usize) -> Self {
        let tiles = size.area() as u64;
        let limit = Work {
            steps: MAX.steps.max(tiles * MAX_A_TILE.steps),
            points: MAX.points.max(tiles * MAX_A_TILE.points),
        };
        Self { size, limit, shares: shares as u64, points: 0, has_sampled: false }
    }

    /// Counts the links of one more platform. `remaining` are the ids of those to come, in all shares.
    pub fn spend(
        &mut self,
        builder: &mut Builder<'_>,
        links: &[Link],
        remaining: Range<usize>,
    ) -> Result<(), MovementError> {
        self.points += points_of(links);
        let mut work = Work {
            steps: self.shares * check_steps(self.size, builder.steps())?,
            points: self.shares * self.points,
        };
        self.allow(work)?;
        let is_much =
            work.steps > MAX.steps / FIRST_SHARE || work.points > MAX.points / FIRST_SHARE;
        if !is_much
            || remaining.len() < 4 * SAMPLE
            || std::mem::replace(&mut self.has_sampled, true)
        {
            return Ok(());
        }
        let stride = remaining.len() / SAMPLE;
        for from in remaining.skip(stride / 2).step_by(stride).take(SAMPLE) {
            let mut links = Vec::new();
            builder.add_links(from, &mut links);
            check_steps(self.size, builder.steps())?;
            // The falls from ladders are swept once for all platforms, so they are not multiplied.
            work.steps += stride as u64 * builder.steps_of_last_platform();
            work.points += stride as u64 * points_of(&links);
            self.allow(work)?;
        }
        Ok(())
    }

    fn allow(&self, Work { steps, points }: Work) -> Result<(), MovementError> {
        let too_much = |what, limit| Err(MovementError::TooMuchWork { what, limit });
        if steps > self.limit.steps {
            return too_much("steps to find the links", self.limit.steps);
        }
        if points > self.limit.points {
            return too_much("points for the paths of the links", self.limit.points);
        }
        Ok(())
    }
}
