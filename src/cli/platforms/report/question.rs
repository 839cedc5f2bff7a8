//! Builds a level's graph and plays it, as far as the flags ask.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::Page;
use super::advice::Advice;
use crate::cli::place::units_of;
use crate::cli::platforms::movement::MovementArgs;
use crate::cli::platforms::questions::LevelArgs;
use crate::cli::{Origin, Session};
use crate::format::{Map, Provenance};
use crate::input::{Doubt, Problem};
use crate::platforms::{Finding, Graph, Movement, Playthrough, Verdict};
use crate::support::text::Decimal;
use crate::tiles::legend::Genre;
use crate::tiles::{Legend, TileMap, Units};

const NO_GOAL: &str = "the level has no goal; give it one that a rule with is = \"goal\" matches, \
    or give --goal, or say goals = \"none\" under [check]";

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub args: &'a LevelArgs,
    pub movement: &'a MovementArgs,
    /// A picture shows the route unasked.
    pub is_drawn: bool,
    /// A check alone needs none.
    pub needs_links: bool,
}

impl Question<'_> {
    /// Builds a level's graph, plays it if that is asked for, and hands the results to `take`.
    pub fn with_page<T>(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        map: Map,
        provenance: &Provenance,
        take: impl FnOnce(&mut Session, &Page<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut map = map.into_tiles()?;
        let legend = provenance.legend.as_deref().cloned().unwrap_or_else(Legend::standard);
        self.args.prepare(&mut map, &legend)?;
        self.args.judge_legend_flags(session);
        self.check_fit(session, &map)?;
        let movement = self.movement_on(session, origin, &map)?;
        let graph = if self.needs_links {
            Graph::build(&map, &movement)
        } else {
            Graph::unlinked(&map, &movement)
        }?;
        let no_advice = Advice::default();
        let mut page = Page {
            origin,
            map: &map,
            graph: &graph,
            units: units_of(&map, self.args.pixels, Units::editor_tiles(&map))?,
            is_in_pixels: self.args.pixels,
            play: None,
            has_route: self.args.route,
            verdict: None,
            advice: &no_advice,
        };
        if !self.args.checks() {
            for doubt in page.doubts_of_devices() {
                session.remark(origin, doubt);
            }
        }
        let play = self.play(session, &page, legend.genre())?;
        let checked = play.as_ref().filter(|_| self.args.checks());
        let checked = checked.map(|play| self.check(session, &page, play, &legend)).transpose()?;
        page.play = play.as_ref();
        if let Some((verdict, advice)) = &checked {
            page.verdict = Some(verdict);
            page.advice = advice;
        }
        take(session, &page)
    }

    fn check(
        self,
        session: &mut Session,
        page: &Page<'_>,
        play: &Playthrough<'_>,
        legend: &Legend,
    ) -> Result<(Verdict, Advice)> {
        let LevelArgs { slack, margin, suggest, .. } = *self.args;
        let has_a_jump = play.has_aim() && !play.options().is_from_above;
        let mut advice = Advice { has_slack: slack || margin.is_some(), ..Advice::default() };
        ensure!(
            has_a_jump || !advice.has_slack,
            "the slack is that of the jump on the way to a goal, and the level lacks one or the other"
        );
        let mut verdict = play.check();
        if advice.has_slack {
            advice.slack = play.slack()?;
        }
        let tight = advice
            .slack
            .as_ref()
            .zip(margin)
            .and_then(|(slack, margin)| play.tightness(slack, margin));
        verdict.failures.extend(tight);
        if let Some(file) = &mut session.game {
            file.accept(page.origin.file, page.map, page.graph, &mut verdict);
        }
        if let Some(error) = verdict.take_doubt()? {
            session.remark(page.origin, format_args!("there may be more to find: {error}"));
        }
        if suggest {
            let suggestions = play.suggestions(&verdict, margin.unwrap_or(0), legend);
            if !suggestions.unmended.is_empty()
                && has_a_jump
                && !std::mem::replace(&mut advice.has_slack, true)
            {
                advice.slack = play.slack()?;
            }
            advice.suggestions = Some(suggestions);
        }
        Ok((verdict, advice))
    }

    /// A graph is of one terrain, seen from the side.
    fn check_fit(self, session: &Session, map: &TileMap) -> Result<()> {
        let is_from_above =
            session.game.as_ref().is_some_and(|file| file.game.play_options().is_from_above);
        ensure!(
            !is_from_above || !self.needs_links,
            "the game is seen from above, so it has no platforms; use maze-game"
        );
        let lock = map
            .first_lock()
            .filter(|_| self.args.route)
            .map(|prop| Units::editor_tiles(map).tile(prop.place).map(Decimal));
        if let Some([x, y]) = lock {
            bail!("the way hangs on what the player holds, as at ({x},{y}); use maze-game --route");
        }
        Ok(())
    }

    fn movement_on(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        map: &TileMap,
    ) -> Result<Movement> {
        let game = session.game.as_ref().map(|file| Arc::clone(&file.game)).unwrap_or_default();
        let own = game.movement_in(Path::new(origin.file), map.notes().title(), map)?;
        if let Some(drop) = own.max_fall.filter(|&drop| drop < 1.0) {
            session.remark(
                origin,
                format_args!("max-fall counts pixels, so it is only {} of a tile", Decimal(drop)),
            );
        }
        Ok(self.movement.over(&own))
    }

    /// Plays the level if that is asked for, and names whatever had to be guessed.
    fn play<'p>(
        self,
        session: &mut Session,
        page: &Page<'p>,
        genre: Genre,
    ) -> Result<Option<Playthrough<'p>>> {
        let is_asked = self.args.route || self.args.checks();
        if !is_asked && !self.is_drawn {
            return Ok(None);
        }
        let mut options =
            session.game.as_ref().map(|file| file.game.play_options()).unwrap_or_default();
        // The legend states where its levels begin and end, so that is no guess.
        let runs_rightward = genre == Genre::SideScroller;
        options.guesses_ends |= runs_rightward;
        match Playthrough::new(page.map, page.graph, options) {
            Ok(play) => {
                let guesses = if runs_rightward { &[] } else { play.guesses() };
                for &guess in guesses {
                    if self.args.checks() {
                        bail!(Doubt::new(Problem::new(Page::unmarked(guess))));
                    }
                    session.remark(page.origin, page.guess(guess));
                }
                let has_no_goals =
                    session.game.as_ref().is_some_and(|file| file.game.has_no_goals());
                if self.args.checks()
                    && !play.has_aim()
                    && (play.options().is_from_above || !page.graph.platforms().is_empty())
                    && !has_no_goals
                {
                    bail!(Doubt::new(Problem::new(NO_GOAL)));
                }
                ensure!(
                    play.has_goal() || play.obstacle().is_some() || !self.args.route,
                    "the level has no goal for a route to lead to; give it one that a rule with is = \"goal\" matches, or give --goal"
                );
                Ok(Some(play))
            }
            Err(error) if is_asked => bail!(page.refusal(error)),
            Err(error) => {
                session.remark(page.origin, page.refusal(error));
                Ok(None)
            }
        }
    }
}

/// What `--check` finds in a level, each with its sentence.
pub(in crate::cli) fn findings_of(
    session: &mut Session,
    origin: Origin<'_>,
    map: &Map,
    provenance: &Provenance,
    movement: &MovementArgs,
) -> Result<Vec<(Finding, String)>> {
    let args = &LevelArgs::of_a_check();
    let question = Question { args, movement, is_drawn: false, needs_links: false };
    question.with_page(session, origin, map.clone(), provenance, |_, page| {
        let failures = page.verdict.iter().flat_map(|verdict| &verdict.failures);
        Ok(failures.map(|finding| (finding.clone(), page.sentence(finding))).collect())
    })
}
