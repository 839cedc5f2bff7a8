//! Prints the verdicts on all the mazes of a batch together.

use std::io::Write;

use anyhow::Result;

use super::json::{OfAnswer, OfBatch, OfCensus};
use super::verdicts::Verdicts;
use crate::analyze::Likeness;
use crate::analyze::identify::are_twins;
use crate::check::{Answer, Conclusion, Demands, Detail, Finding, Tally};
use crate::cli::{Session, Status};
use crate::generate::Algorithm;
use crate::input::{Doubt, Problem};
use crate::support::text::counted;
use crate::table::json::write_line;
use crate::table::schema::RANKING;
use crate::table::{Dialect, TableWriter, row};

pub(super) struct BatchReport {
    verdicts: Verdicts,
    algorithm: Option<Algorithm>,
    pub identifies: bool,
    pub has_claims: bool,
}

impl BatchReport {
    pub fn new(verdicts: Verdicts, demands: &Demands) -> Self {
        Self {
            verdicts,
            algorithm: demands.algorithms.first().copied(),
            identifies: demands.identify,
            has_claims: demands.needs_perfect() || demands.claims.len() + demands.same_as.len() > 0,
        }
    }

    /// `other_count` is how many mazes `--same-as` has, if that is wrong.
    pub fn write(
        &self,
        session: &mut Session,
        tally: &Tally,
        other_count: Option<usize>,
    ) -> Result<()> {
        let conclusion = tally.conclude(match self.verdicts {
            Verdicts::Quiet => Detail::Answer,
            Verdicts::Json => Detail::Ranking,
            _ => Detail::Twins,
        });
        let Conclusion { mazes, failures, findings, .. } = &conclusion;
        let is_ranked = self.identifies && !conclusion.ranking.is_empty();
        for finding in findings {
            self.finding(session, &conclusion, finding)?;
        }
        if is_ranked {
            ranking(session, self.verdicts, mazes - failures, &conclusion.ranking)?;
        }
        if let Some(count) = other_count {
            let message = format!("same-as fails: the other file has {}", counted(count, "maze"));
            return self.finding(
                session,
                &conclusion,
                &Finding::new("same-as", Answer::No, message),
            );
        }
        let has_last_word = is_ranked || !findings.is_empty();
        if self.verdicts == Verdicts::Text && !has_last_word && (1..*mazes).contains(failures) {
            self.verdicts.line(
                session,
                &counted(*mazes, "maze"),
                false,
                &conclusion.to_string(),
            )?;
        }
        Ok(())
    }

    /// It is never ok if some of the mazes have failed, or have no verdict.
    fn finding(&self, session: &mut Session, batch: &Conclusion, finding: &Finding) -> Result<()> {
        let (answer, message) = match (finding.answer, batch.failed()) {
            (Answer::Yes | Answer::Unsure, Some(failed)) => (Answer::No, failed),
            (Answer::Yes, None) if session.has_failed() => {
                (Answer::Unsure, "some of the input has no verdict".into())
            }
            (answer, _) => (answer, finding.message.clone()),
        };
        let place = counted(batch.mazes, "maze");
        if self.verdicts == Verdicts::Json {
            session.raise(if answer == Answer::No { Status::No } else { Status::Yes });
            write_line(&mut session.out, &self.object(batch, finding, answer, &message))?;
        } else if answer != Answer::Unsure {
            self.verdicts.line(session, &place, answer == Answer::Yes, &message)?;
        } else if self.verdicts == Verdicts::Text {
            // The last line must not be that of a maze that passed.
            writeln!(session.out, "{place}: no verdict")?;
        }
        if answer == Answer::Unsure {
            session.doubt(place, &Doubt::new(Problem::new(message)));
        }
        Ok(())
    }

    fn object<'a>(
        &self,
        batch: &'a Conclusion,
        finding: &Finding,
        answer: Answer,
        message: &'a str,
    ) -> OfBatch<'a> {
        let ok = (answer != Answer::Unsure).then_some(answer == Answer::Yes);
        let is_texture = finding.test == "algorithm";
        OfBatch {
            mazes: batch.mazes,
            answer: Some(OfAnswer { ok, message }),
            algorithm: if is_texture { self.algorithm.map(Algorithm::name) } else { None },
            census: finding.uniformity.map(OfCensus::new),
            ..OfBatch::new(finding.test, if is_texture { &batch.ranking } else { &[] })
        }
    }
}

fn ranking(
    session: &mut Session,
    verdicts: Verdicts,
    mazes: usize,
    ranking: &[Likeness],
) -> Result<()> {
    if verdicts == Verdicts::Json {
        let object = OfBatch { mazes, ..OfBatch::new("identify", ranking) };
        return Ok(write_line(&mut session.out, &object)?);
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
