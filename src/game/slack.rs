//! How much weaker a level's jump could be, and the move that decides that.

use super::search::{Leg, Search};
use crate::platforms::{CheckError, Finding, Graph, Link, Playthrough, Slack, tile_of};

/// The percentages by which a jump is grown in search of a route. The last is the most.
const GROWTH: [i32; 4] = [-16, -48, -112, -300];

impl Slack {
    /// The most by which a jump is grown, in percent.
    pub const MOST_GROWTH: i32 = -GROWTH[GROWTH.len() - 1];
}

impl<'a> Playthrough<'a> {
    /// By how much the jump could shrink, or must grow, for every start to have a route. `None` if
    /// there is none even with [the most](Slack::MOST_GROWTH) that is tried.
    ///
    /// ```
    /// use mazekit::format::read_tiles;
    /// use mazekit::platforms::{Graph, Movement, PlayOptions, Playthrough};
    ///
    /// let map = read_tiles("...G\n..##\nS.##\n####\n".as_bytes())?;
    /// let graph = Graph::build(&map, &Movement::default())?;
    /// let slack = Playthrough::new(&map, &graph, PlayOptions::default())?.slack()?;
    /// assert_eq!(slack.map(|own| own.percent), Some(33));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If some jump on the way to the answer passes a limit.
    pub fn slack(&self) -> Result<Option<Slack>, CheckError> {
        let Some((percent, mut search)) = self.least_jump()? else { return Ok(None) };
        let mut deciding = None;
        let plays: Vec<_> =
            if percent < 100 { search.routes().collect::<Result<_, _>>()? } else { Vec::new() };
        for leg in plays.iter().flat_map(|play| search.legs(play)) {
            deciding = deciding.or_else(|| self.deciding_move(&leg, percent));
        }
        Ok(Some(Slack { percent, deciding }))
    }

    /// The finding `tight`, if some slack is less than a margin. A level without a route has
    /// another finding.
    pub fn tightness(&self, slack: &Slack, margin: i32) -> Option<Finding> {
        let takeoff =
            slack.deciding.as_ref().map(|link| tile_of([link.takeoff(), link.path()[0].y]));
        let place = takeoff.unwrap_or(self.ends.starts[0].tile);
        (0..margin).contains(&slack.percent).then_some(Finding::Tight(place, slack.percent))
    }

    fn least_jump(&self) -> Result<Option<(i32, Search<'a>)>, CheckError> {
        let with_route =
            |percent| Ok(Some((percent, self.search(percent)?)).filter(|own| own.1.has_route()));
        let first_of = |percents: &mut dyn Iterator<Item = i32>| {
            percents.map(with_route).find_map(Result::transpose).transpose()
        };
        // A jump that cannot be cut short may be too high as well as too low.
        if self.graph.movement().fixed_jump {
            return first_of(&mut (-Slack::MOST_GROWTH..=100).rev());
        }
        let tried = || std::iter::once(0).chain(GROWTH);
        let Some(mut best) = first_of(&mut tried())? else { return Ok(None) };
        let mut too_much = tried().rfind(|&own| own > best.0).unwrap_or(101);
        while too_much > best.0 + 1 {
            let middle = best.0 + (too_much - best.0) / 2;
            match with_route(middle)? {
                Some(better) => best = better,
                None => too_much = middle,
            }
        }
        Ok(Some(best))
    }

    /// The last move of a leg's route that sets out from somewhere in reach of a weaker jump.
    fn deciding_move(&self, Leg { map, movement, ends }: &Leg, percent: i32) -> Option<Link> {
        let graph = |percent| Graph::build(map, &movement.shrunk(percent)).ok();
        let play = |graph| Playthrough::between(map, graph, self.options().clone(), ends.clone());
        let weaker = graph(percent + 1)?;
        let weaker = play(&weaker);
        if weaker.route().is_some() {
            return None;
        }
        let enough = graph(percent)?;
        let enough = play(&enough);
        let route = enough.route()?;
        let moves = route.links().iter().copied().chain(route.finish().map(|(link, _)| link));
        moves.rev().find(|link| weaker.reaches(link.from())).cloned()
    }
}
