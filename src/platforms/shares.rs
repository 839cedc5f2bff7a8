//! Finds the links of all the platforms, on two threads where the body has further moves.
//!
//! The platforms are shared out in the same way whether or not a thread can be had, so the links and
//! any refusal are the same everywhere. The second thread about halves the time.

use std::{panic, thread};

use super::budget::Budget;
use super::build::Builder;
use super::ladders::Ladders;
use super::sweep::tiers;
use super::terrain::Terrain;
use super::{Link, MovementError};

/// Fewer platforms are swept before a thread has started.
const FEWEST: usize = 16;

/// By the platform that they leave, then by the one that they reach.
pub(super) fn links_of(terrain: &Terrain) -> Result<Vec<Link>, MovementError> {
    let ladders = Ladders::new(terrain);
    let share = |first, shares| links_of_share(terrain, ladders.as_ref(), first, shares);
    if tiers(terrain).len() == 1 || terrain.platforms.len() < FEWEST {
        return share(0, 1);
    }
    let (even, odd) = thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || share(1, 2));
        let even = share(0, 2);
        let odd = match helper {
            Ok(helper) => helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => share(1, 2),
        };
        (even, odd)
    });
    let mut links = even?;
    links.append(&mut odd?);
    links.sort_by_key(Link::from);
    Ok(links)
}

/// Those of every so many platforms.
fn links_of_share(
    terrain: &Terrain,
    ladders: Option<&Ladders>,
    first: usize,
    shares: usize,
) -> Result<Vec<Link>, MovementError> {
    let mut builder = Builder::new(terrain, ladders);
    let mut budget = Budget::new(terrain.size, shares);
    let mut links = Vec::new();
    let count = terrain.platforms.len();
    for from in (first..count).step_by(shares) {
        let known = links.len();
        builder.add_links(from, &mut links);
        budget.spend(&mut builder, &links[known..], from + 1..count)?;
    }
    Ok(links)
}
