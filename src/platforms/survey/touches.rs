//! The targets that the moves from one spot touch, and where the body is then.
//!
//! The sweep stops at a barrier or a lock. The body touches one where a nudge would take it in.

use std::ops::Range;

use super::ground::Place;
use super::visit::{NUDGE, Spot, Visit};
use crate::platforms::on_foot;
use crate::platforms::span::{EPSILON, GRIP, Span, floor, is_whole, rounded};
use crate::platforms::stage::Stage;
use crate::platforms::terrain::{Pass, Touch};

#[derive(Debug, Clone, Copy)]
pub(super) enum When {
    AtRest,
    /// On the way to a stage.
    Before(usize),
    /// Straight above or below the stage, from some of its places.
    At(usize, Span),
    /// Falling from there into a barrier, and so past any floor at that height.
    Below(usize, Span),
}

impl Visit<'_> {
    pub fn for_each_touch(&self, mut take: impl FnMut(Touch, When)) {
        let site = self.site;
        if !site.overlaps.is_empty() {
            for pass in self.passes().chain(self.crawl()) {
                let when = pass.stage.map_or(When::AtRest, When::Before);
                site.overlaps.touched(&site.terrain, &pass).for_each(|touch| take(touch, when));
            }
        }
        if site.barriers.is_empty() && site.locks.is_empty() {
            return;
        }
        let mut press = |rows: Range<usize>, span: Span, when: When| {
            let pass = |span| Pass { rows: rows.clone(), span, stage: None };
            let on_top =
                if let When::Below(stage, span) = when { When::At(stage, span) } else { when };
            site.locks.touched(&site.terrain, &pass(span)).for_each(|touch| take(touch, on_top));
            if site.barriers.touched(&site.terrain, &pass(span)).next().is_some() {
                for part in site.open().clear_parts(rows.clone(), span) {
                    let when = if let When::Below(stage, _) = when {
                        When::Below(stage, part)
                    } else {
                        when
                    };
                    site.barriers
                        .touched(&site.terrain, &pass(part))
                        .for_each(|touch| take(touch, when));
                }
            }
        };
        self.press_at_rest(&mut |rows, span| press(rows, span, When::AtRest));
        for stage in 0..self.sweep.stages.len() {
            if self.is_near_a_hindrance(stage) {
                self.press_sideways(stage, &mut press);
                self.press_onward(stage, &mut press);
            }
        }
    }

    #[inline]
    fn is_near_a_hindrance(&self, stage: usize) -> bool {
        let Stage { y, .. } = self.sweep.stages[stage];
        let rows = self.site.terrain.rows_passed(y - 1.0, y + 1.0);
        self.site.barriers.has_any_in(rows.clone()) || self.site.locks.has_any_in(rows)
    }

    fn press_at_rest(&self, press: &mut impl FnMut(Range<usize>, Span)) {
        let open = self.site.open();
        let Self { span, y, .. } = *self;
        match self.spot {
            Spot::Air(_) => return,
            Spot::Rung(rung) => {
                let rows = self.site.ladders.as_ref().map_or(0..0, |all| all.tiles_of(rung).1);
                let upper = (y - NUDGE).max(rows.start as f64);
                press(open.rows_passed(upper, y + NUDGE), span);
            }
            Spot::Platform(_) => {
                let platforms = || open.platforms_at(y as usize, span);
                if let Some(way) = self.crawl() {
                    let whole = platforms().find_map(|id| open.crawl_from(&open.platforms[id]));
                    let nudged = way.span.widened(NUDGE);
                    let is_hemmed_in = |x: f64| {
                        open.clear_parts(way.rows.clone(), Span::point(x)).next().is_none()
                    };
                    // It cannot crawl off the end of a floor.
                    let floor = whole.map_or(way.span, |own| own.span);
                    let end = |x: f64| if is_hemmed_in(x) { x } else { floor.nearest_to(x) };
                    press(way.rows.clone(), Span::new(end(nudged.lo), end(nudged.hi)));
                }
                // A barrier takes away the step or the ride that would end in it.
                let mut walks = Vec::new();
                platforms().for_each(|id| on_foot::add_links(open, id, &mut walks));
                for walk in
                    walks.iter().filter(|walk| span.meet(Span::point(walk.takeoff())).is_some())
                {
                    let end = walk.path[1].y;
                    let at = Span::point(walk.takeoff());
                    press(open.rows_passed(y.min(end), y.max(end)), at);
                    press(open.rows_passed(end, end), at.widened(NUDGE));
                }
            }
        }
        press(open.rows_passed(y, y), span.widened(NUDGE));
    }

    fn press_sideways(&self, stage: usize, press: &mut impl FnMut(Range<usize>, Span, When)) {
        let Stage { span, room, time, parent, .. } = self.sweep.stages[stage];
        let Some(rows) = self.sweep.rows_before(stage) else { return };
        let before = self.sweep.stages[parent];
        let wanted = before.span.clipped(room).widened(time - before.time);
        for (x, beyond, way) in
            [(span.lo, room.lo - wanted.lo, -1.0), (span.hi, wanted.hi - room.hi, 1.0)]
        {
            if beyond > EPSILON || self.sweep.is_pushed(stage) {
                press(rows.clone(), Span::point(x + way * NUDGE), When::Before(stage));
            }
        }
    }

    fn press_onward(&self, stage: usize, press: &mut impl FnMut(Range<usize>, Span, When)) {
        let terrain = &self.site.terrain;
        let Stage { span, y, .. } = self.sweep.stages[stage];
        if self.sweep.is_rising(stage) && y > self.sweep.top_of(stage) + EPSILON {
            return press(terrain.rows_passed(y - NUDGE, y), span, When::At(stage, span));
        } else if !self.sweep.survives_below(stage) {
            return;
        }
        let rows = terrain.rows_passed(y, y + NUDGE);
        let row = floor(y) as usize;
        let drops =
            stage == 0 && terrain.movement.drop_through && matches!(self.spot, Spot::Platform(_));
        let is_at_a_row = is_whole(y) && row < terrain.size.height;
        if is_at_a_row {
            // A barrier may stand on all of a platform, whose corner is still a landing.
            let open = self.site.open();
            for landing in
                open.platforms_at(row, span).map(|id| span.clipped(open.platforms[id].standing))
            {
                press(terrain.rows_passed(y, y), landing.widened(NUDGE), When::At(stage, landing));
            }
        }
        if is_at_a_row && !drops {
            let gaps = terrain
                .rooms(&terrain.one_way, row..row + 1, span)
                .filter_map(|gap| gap.meet(span));
            gaps.for_each(|gap| press(rows.clone(), gap, When::Below(stage, gap)));
        } else {
            press(rows, span, When::Below(stage, span));
        }
    }

    /// Where the body can be when it has just touched a target from a spot.
    pub fn places_after(&mut self, spot: Spot, target: usize) -> Vec<Place> {
        let mut places = Vec::new();
        self.go_to(spot);
        self.for_each_touch(|touch, when| {
            if touch.id == target {
                places.push(self.place_after(touch, when));
            }
        });
        places.dedup_by_key(|own| {
            let flight = own.moment.map(|own| (own.motion(), rounded(own.span.len())));
            (own.point.map(|own| own.map(rounded)), flight)
        });
        places
    }

    fn place_after(&self, Touch { tile, .. }: Touch, when: When) -> Place {
        let open = self.site.open();
        let over = open.touching(&(tile.x..tile.x + 1)).widened(-GRIP);
        let (stage, before, reach) = match when {
            When::AtRest => {
                return Place::standing(tile, [self.span.nearest_to(over.middle()), self.y]);
            }
            When::At(stage, span) | When::Below(stage, span) => (stage, span, 0.0),
            When::Before(stage) => {
                let Stage { room, time, parent, .. } = self.sweep.stages[stage];
                let parent = self.sweep.stages[parent];
                (stage, parent.span.clipped(room), time - parent.time)
            }
        };
        let is_below = matches!(when, When::Below(..));
        let y = self.sweep.stages[stage].y + if is_below { NUDGE } else { 0.0 };
        let first = before.meet(over).unwrap_or(Span::point(over.nearest_to(before.middle())));
        let detour = (before.nearest_to(first.lo) - first.lo).abs();
        let rows = self.sweep.rows_before(stage).unwrap_or(open.rows_passed(y, y));
        let mut rooms = open.rooms(&open.blocked, rows, before.widened(reach));
        let room = rooms.find(|room| room.meet(before).is_some()).unwrap_or(before);
        let onward = first.widened((reach - detour).max(0.0));
        let span = Span::new(room.nearest_to(onward.lo), room.nearest_to(onward.hi));
        let mut moment = self.sweep.moment(stage, span);
        match (when, self.spot) {
            (When::At(..) | When::Below(..), _) => (moment.y, moment.since) = (y, y),
            (When::Before(0), Spot::Air(own)) => moment.since = own.since,
            _ => {}
        }
        Place {
            tile,
            point: Some([moment.span.nearest_to(first.middle()), y]),
            moment: Some(moment),
        }
    }
}
