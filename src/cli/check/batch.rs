//! Prints the verdicts on all the mazes of a batch together.

use std::io::Write;

use anyhow::Result;

use super::json::{OfAnswer, OfBatch, OfCensus};
use super::verdicts::Verdicts;
use crate::analyze::Likeness;
use crate::analyze::identify::are_twins;
use crate::check::{Answer, Conclusion, Demands, Detail, Finding, Judge, Tally};
use crate::cli::{Session, Status};
use crate::generate::Algorithm;
use crate::input::{Doubt, Problem};
use crate::support::text::{counted, printable};
use crate::table::json::write_line;
use crate::table::schema::RANKING;
use crate::table::{Dialect, TableWriter, row};

/// Where a batch came from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// `None` if it is of several.
    pub file: Option<&'a str>,
    /// Every map there has a verdict.
    pub is_whole: bool,
}

pub struct BatchReport {
    pub(super) verdicts: Verdicts,
    /// A file of several mazes gets one example and one line, and not a line for each.
    pub(super) sums_up: bool,
    pub(super) identifies: bool,
    pub(super) has_claims: bool,
    algorithm: Option<Algorithm>,
    /// There is more to read than standard input.
    names_files: bool,
}

impl BatchReport {
    pub fn new(
        session: &Session,
        verdicts: Verdicts,
        demands: &Demands,
        names_files: bool,
    ) -> Self {
        Self {
            verdicts,
            sums_up: verdicts == Verdicts::Quiet
                || verdicts == Verdicts::Text && session.out.is_terminal(),
            identifies: demands.identify,
            has_claims: demands.needs_perfect() || demands.claims.len() + demands.same_as.len() > 0,
            algorithm: demands.algorithms.first().copied(),
            names_files,
        }
    }

    pub(super) fn write(
        &self,
        session: &mut Session,
        source: Source<'_>,
        tally: &Tally,
    ) -> Result<()> {
        let conclusion = tally.conclude(match self.verdicts {
            Verdicts::Quiet => Detail::Answer,
            Verdicts::Json => Detail::Ranking,
            _ => Detail::Twins,
        });
        let Conclusion { mazes, failures, findings, .. } = &conclusion;
        let is_summed_up = self.sums_up && source.file.is_some();
        let source = Source { file: source.file.filter(|_| self.names_files), ..source };
        for finding in findings {
            self.finding(session, source, &conclusion, finding)?;
        }
        let is_ranked = self.identifies && !conclusion.ranking.is_empty();
        if is_ranked {
            ranking(session, self.verdicts, source.file, &conclusion)?;
        }
        if is_ranked || !findings.is_empty() || self.verdicts == Verdicts::Json {
            return Ok(());
        }
        let has_failed = *failures > 0 && *mazes > 1 && self.verdicts == Verdicts::Text;
        if is_summed_up || has_failed || source.file.is_some() && self.has_claims {
            let passed = conclusion.passed();
            self.line(session, source, &conclusion, Answer::Yes, &passed)?;
        }
        Ok(())
    }

    /// Fails if the file of `--same-as` has another number of mazes.
    pub(super) fn write_count(&self, session: &mut Session, judge: &Judge) -> Result<()> {
        let Some(batch) = judge.miscount() else { return Ok(()) };
        let source = Source { file: None, is_whole: true };
        batch.findings.iter().try_for_each(|own| self.finding(session, source, &batch, own))
    }

    fn finding(
        &self,
        session: &mut Session,
        source: Source<'_>,
        batch: &Conclusion,
        finding: &Finding,
    ) -> Result<()> {
        if self.verdicts == Verdicts::Json {
            let (answer, message) = overall(source, batch, finding.answer, &finding.message);
            let ok = (answer != Answer::Unsure).then_some(answer == Answer::Yes);
            let is_texture = finding.test == "algorithm";
            let object = OfBatch {
                file: source.file,
                mazes: batch.mazes,
                answer: Some(OfAnswer { ok, message: &message }),
                algorithm: if is_texture { self.algorithm.map(Algorithm::name) } else { None },
                census: finding.uniformity.map(OfCensus::new),
                ..OfBatch::new(finding.test, if is_texture { &batch.ranking } else { &[] })
            };
            write_line(&mut session.out, &object)?;
        }
        self.line(session, source, batch, finding.answer, &finding.message)
    }

    fn line(
        &self,
        session: &mut Session,
        source: Source<'_>,
        batch: &Conclusion,
        answer: Answer,
        message: &str,
    ) -> Result<()> {
        let (answer, message) = overall(source, batch, answer, message);
        let place = place_of(source.file, batch.mazes);
        match (answer, self.verdicts) {
            (Answer::Unsure, verdicts) => {
                // The last line must not be that of a maze that passed.
                if verdicts == Verdicts::Text {
                    writeln!(session.out, "{}: no verdict", printable(&place))?;
                }
                session.doubt(place, &Doubt::new(Problem::new(message)));
            }
            (Answer::No, Verdicts::Json) => session.raise(Status::No),
            (Answer::Yes, Verdicts::Json) => {}
            (_, verdicts) => verdicts.line(session, &place, answer == Answer::Yes, &message)?,
        }
        Ok(())
    }
}

/// A batch is never ok if some of its mazes have failed, or have no verdict.
fn overall(
    source: Source<'_>,
    batch: &Conclusion,
    answer: Answer,
    message: &str,
) -> (Answer, String) {
    match (answer, batch.failed()) {
        (Answer::No, Some(failed)) if batch.mazes > 1 => (answer, format!("{failed}; {message}")),
        (Answer::Yes | Answer::Unsure, Some(failed)) => (Answer::No, failed),
        (Answer::Yes, None) if !source.is_whole => {
            (Answer::Unsure, "some of the input has no verdict".into())
        }
        _ => (answer, message.into()),
    }
}

fn place_of(file: Option<&str>, mazes: usize) -> String {
    let count = counted(mazes, "maze");
    file.map_or(count.clone(), |file| format!("{file}: {count}"))
}

fn ranking(
    session: &mut Session,
    verdicts: Verdicts,
    file: Option<&str>,
    batch: &Conclusion,
) -> Result<()> {
    let ranking = &batch.ranking;
    let mazes = batch.mazes - batch.failures;
    if verdicts == Verdicts::Json {
        let object = OfBatch { file, mazes, ..OfBatch::new("identify", ranking) };
        return Ok(write_line(&mut session.out, &object)?);
    }
    if file.is_some() {
        session.report(Status::Yes, place_of(file, mazes));
    }
    let mut text = Vec::new();
    let mut table = TableWriter::new(Dialect::Text, false, session.out.is_terminal());
    table.select(&mut text, &RANKING, &[])?;
    for Likeness { algorithm, fits, distance, objection } in ranking {
        table.row(
            &mut text,
            &row![
                algorithm.name(),
                if *fits { "fits" } else { "no" },
                100.0 * distance,
                objection.as_deref()
            ],
        )?;
    }
    table.finish(&mut text)?;
    if verdicts == Verdicts::Messages {
        session.print(&text);
    } else {
        session.out.write_all(&text)?;
    }
    let fitting =
        || ranking.iter().filter(|likeness| likeness.fits).map(|likeness| likeness.algorithm);
    if let Some(best) = fitting().next().filter(|_| fitting().count() > 1) {
        let is_hopeless = fitting().all(|other| are_twins(best, other));
        session.report(
            Status::Yes,
            if is_hopeless {
                "the algorithms that fit cannot be told apart"
            } else {
                "the input is too little to tell the algorithms that fit apart"
            },
        );
    }
    Ok(())
}
