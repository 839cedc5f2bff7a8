//! Hands each maze of the input to the judge, and prints its verdicts.

use anyhow::Result;

use super::batch::BatchReport;
use super::verdicts::Verdicts;
use crate::check::{Demands, Judge, Tally, Verdict};
use crate::cli::{Consumer, Entry, Origin, Session};
use crate::draw::write_evidence;
use crate::format::{Map, RowReader};
use crate::input::{Problems, ReadOptions};
use crate::maze::Size;

/// The largest maze whose evidence is drawn, and how many such drawings are shown.
const DRAWN_SIZE: Size = Size::new(25, 25);
const DRAWINGS: usize = 3;

pub struct Checker<'a> {
    options: &'a ReadOptions,
    judge: Judge,
    tally: Tally,
    report: BatchReport,
    verdicts: Verdicts,
    passes_on: bool,
    failures: usize,
}

impl<'a> Checker<'a> {
    pub fn new(
        demands: Demands,
        options: &'a ReadOptions,
        verdicts: Verdicts,
        passes_on: bool,
    ) -> Self {
        let report = BatchReport::new(verdicts, &demands);
        let judge = Judge::new(demands);
        Self { options, tally: judge.tally(), judge, report, verdicts, passes_on, failures: 0 }
    }

    /// Gives the verdicts on the batch.
    pub fn finish(self, session: &mut Session) -> Result<()> {
        self.report.write(session, &self.tally, self.judge.other_count())
    }

    fn draw_evidence(&self, session: &mut Session, verdict: &Verdict) {
        let (maze, cells) = (&verdict.maze, verdict.cells());
        let is_small = maze.size().width <= DRAWN_SIZE.width
            && maze.size().height <= DRAWN_SIZE.height
            || !maze.is_square() && maze.slots() <= DRAWN_SIZE.area() / 2;
        if is_small
            && !cells.is_empty()
            && self.failures <= DRAWINGS
            && matches!(self.verdicts, Verdicts::Text | Verdicts::Messages)
        {
            let mut drawing = Vec::new();
            // The verdict stands without a drawing that is over a limit.
            if write_evidence(&mut drawing, maze, &cells, session.has_color_in_messages()).is_ok() {
                session.print(&drawing);
            }
        }
    }
}

impl Consumer for Checker<'_> {
    const JUDGES_FORM: bool = true;

    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let kept = entry.tiles_to_keep();
        if self.passes_on && kept.is_none() {
            session.remark_on(entry.origin, "a maze", &entry.lost_things());
        }
        let (maze, tiles) = entry.map.into_cells();
        let verdict = self.judge.check_read(maze, entry.provenance, self.options)?;
        self.tally.add(&verdict);
        if !verdict.holds() || !self.report.identifies {
            self.verdicts.sound(session, entry.origin, &verdict)?;
        }
        if !verdict.holds() {
            self.failures += 1;
            self.draw_evidence(session, &verdict);
        } else if self.passes_on {
            let map = tiles.map_or(Map::Maze(verdict.maze), Map::Tiles);
            session.relay(entry.origin, &map, kept)?;
        }
        Ok(())
    }

    fn rows(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        rows: &mut RowReader<'_, '_>,
    ) -> Result<bool> {
        if self.report.has_claims || self.passes_on || rows.notes().has_path() {
            return Ok(false);
        }
        let mut size = Size::new(rows.width(), 0);
        while rows.next_row()?.is_some() {
            size.height += 1;
        }
        self.tally.count(true);
        self.verdicts.valid(session, origin, &size.into()).map(|()| true)
    }

    fn malformed(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
    ) -> Result<()> {
        self.judge.pass_over();
        self.tally.count(false);
        self.verdicts.malformed(session, origin, problems)
    }

    fn minds_path(&self) -> bool {
        true
    }
}
