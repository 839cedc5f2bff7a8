//! Hands each maze of the input to the judge, and sorts the verdicts into batches.
//!
//! A file of several mazes is a batch of its own. The files of one maze are one batch together.

use anyhow::Result;

use super::batch::{BatchReport, Source};
use super::case::{Case, Room};
use super::verdicts::Verdicts;
use crate::check::{Demands, Judge, Tally};
use crate::cli::{Consumer, Entry, Origin, Session};
use crate::format::{Map, RowReader};
use crate::input::{Problems, ReadOptions};
use crate::maze::Size;

/// How many mazes that fail are drawn, beside the example of each batch that is summed up.
const DRAWINGS: usize = 3;

/// The first map of a file, until it is known whether more follow.
struct First {
    case: Case,
    origin: Origin<'static>,
}

/// The maps so far of a file that has several.
struct Several {
    tally: Tally,
    has_example: bool,
}

pub struct Checker<'a> {
    options: &'a ReadOptions,
    judge: Judge,
    report: BatchReport,
    passes_on: bool,
    first: Option<First>,
    several: Option<Several>,
    /// Of the mazes that are alone in their files, or are the levels of a project.
    singles: Tally,
    drawings: usize,
    /// How often the job had gone wrong before this file.
    earlier_troubles: usize,
}

impl<'a> Checker<'a> {
    pub fn new(
        demands: Demands,
        options: &'a ReadOptions,
        report: BatchReport,
        passes_on: bool,
    ) -> Self {
        let judge = Judge::new(demands);
        Self {
            options,
            singles: judge.tally(),
            judge,
            report,
            passes_on,
            first: None,
            several: None,
            drawings: 0,
            earlier_troubles: 0,
        }
    }

    /// Gives the verdicts that wait for the end of the input.
    pub fn finish(self, session: &mut Session) -> Result<()> {
        let is_whole = session.troubles == 0;
        self.report.write(session, Source { file: None, is_whole }, &self.singles)?;
        self.report.write_count(session, &self.judge)
    }

    /// Prints a case now, unless it may turn out to be part of a summary.
    fn announce(&mut self, session: &mut Session, origin: Origin<'_>, case: &Case) -> Result<()> {
        if self.report.sums_up && origin.level.is_none() {
            return Ok(());
        }
        self.write(session, origin, case)
    }

    fn write(&mut self, session: &mut Session, origin: Origin<'_>, case: &Case) -> Result<()> {
        if case.holds() && self.report.identifies {
            return Ok(());
        }
        self.drawings += usize::from(!case.holds());
        let is_drawn = self.drawings <= DRAWINGS && self.report.verdicts != Verdicts::Quiet;
        let room = if is_drawn { Room::AMPLE } else { Room::NO_DRAWING };
        case.write(session, self.report.verdicts, origin, room)
    }

    /// Puts a case into its batch.
    fn file(&mut self, session: &mut Session, origin: Origin<'_>, case: Case) -> Result<()> {
        if origin.level.is_some() {
            case.add_to(&mut self.singles);
            return Ok(());
        }
        if let Some(first) = self.first.take() {
            self.several = Some(Several { tally: self.judge.tally(), has_example: false });
            self.add(session, Origin { file: origin.file, ..first.origin }, &first.case)?;
        }
        if self.several.is_none() {
            self.first = Some(First { case, origin: origin.unnamed() });
            return Ok(());
        }
        self.add(session, origin, &case)
    }

    fn add(&mut self, session: &mut Session, origin: Origin<'_>, case: &Case) -> Result<()> {
        let Some(Several { tally, has_example }) = &mut self.several else { return Ok(()) };
        case.add_to(tally);
        if self.report.sums_up && !case.holds() && !std::mem::replace(has_example, true) {
            case.write(session, self.report.verdicts, origin, Room::EXAMPLE)?;
        }
        Ok(())
    }

    fn take(&mut self, session: &mut Session, origin: Origin<'_>, case: Case) -> Result<()> {
        self.announce(session, origin, &case)?;
        self.file(session, origin, case)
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
        let passed = (self.passes_on && verdict.holds())
            .then(|| tiles.map_or_else(|| Map::Maze(verdict.maze.clone()), Map::Tiles));
        self.take(session, entry.origin, Case::Judged(verdict))?;
        passed.map_or(Ok(()), |map| session.relay(entry.origin, &map, kept))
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
        self.take(session, origin, Case::Valid(size.into())).map(|()| true)
    }

    fn malformed(
        &mut self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
    ) -> Result<()> {
        self.judge.pass_over();
        self.take(session, origin, Case::Malformed(problems.clone()))
    }

    fn end_file(&mut self, session: &mut Session, file: &str) -> Result<()> {
        if let Some(First { case, origin }) = self.first.take() {
            case.add_to(&mut self.singles);
            if self.report.sums_up {
                self.write(session, Origin { file, ..origin }, &case)?;
            }
        }
        if let Some(Several { tally, .. }) = self.several.take() {
            let is_whole = session.troubles == self.earlier_troubles;
            self.report.write(session, Source { file: Some(file), is_whole }, &tally)?;
        }
        self.earlier_troubles = session.troubles;
        Ok(())
    }

    fn minds_path(&self) -> bool {
        true
    }
}
