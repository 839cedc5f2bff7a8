//! The verdicts on all the mazes together: their texture, and whether they are uniform.

use std::io::Write;

use anyhow::Result;

use super::json::{Answer, OfBatch, OfCensus};
use super::verdicts::Verdicts;
use crate::analyze::{Likeness, Uniformity, are_twins};
use crate::cli::{Session, Status};
use crate::generate::Algorithm;
use crate::input::{Doubt, Problem};
use crate::support::text::{Decimal, counted, listed};
use crate::table::json::write_line;
use crate::table::schema::RANKING;
use crate::table::{Dialect, TableWriter, row};

/// How many mazes were read, and how many of them have failed on their own.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    pub mazes: usize,
    pub failures: usize,
}

impl Tally {
    /// One verdict on all the mazes. It is never ok if some of them have failed.
    pub fn conclude(
        self,
        session: &mut Session,
        verdicts: Verdicts,
        (holds, text): (bool, &str),
        object: OfBatch<'_>,
    ) -> Result<()> {
        let text = match self.failures {
            0 => text.into(),
            failures if holds || text.is_empty() => format!("{failures} failed"),
            _ => text.into(),
        };
        let is_ok = holds && self.failures == 0;
        if is_ok && session.has_failed() {
            return self.doubt(
                session,
                verdicts,
                object.batch,
                "some of the input has no verdict".into(),
            );
        }
        if verdicts != Verdicts::Json {
            return verdicts.line(session, &counted(self.mazes, "maze"), is_ok, &text);
        }
        session.raise(if is_ok { Status::Yes } else { Status::No });
        let answer = Some(Answer { ok: Some(is_ok), message: text });
        Ok(write_line(&mut session.out, &OfBatch { mazes: self.mazes, answer, ..object })?)
    }

    /// Says why the mazes together have no verdict, unless some of them have failed.
    pub fn doubt(
        self,
        session: &mut Session,
        verdicts: Verdicts,
        batch: &'static str,
        cause: String,
    ) -> Result<()> {
        if self.failures > 0 {
            return self.conclude(session, verdicts, (false, ""), OfBatch::new(batch, &[]));
        }
        let place = counted(self.mazes, "maze");
        // The last line must not be that of a maze that passed.
        match verdicts {
            Verdicts::Text => writeln!(session.out, "{place}: no verdict")?,
            Verdicts::Json => {
                let answer = Some(Answer { ok: None, message: cause.clone() });
                let object = OfBatch { mazes: self.mazes, answer, ..OfBatch::new(batch, &[]) };
                write_line(&mut session.out, &object)?;
            }
            Verdicts::Messages | Verdicts::Quiet => {}
        }
        session.doubt(place, &Doubt::new(Problem::new(cause)));
        Ok(())
    }
}

pub(super) fn texture(
    session: &mut Session,
    verdicts: Verdicts,
    claimed: Algorithm,
    tally: Tally,
    ranking: &[Likeness],
    rivals: &[Algorithm],
) -> Result<()> {
    let objection = ranking
        .iter()
        .find(|likeness| likeness.algorithm == claimed)
        .and_then(|own| own.objection.as_ref());
    let fitting = |is_twin: bool| {
        let others = ranking
            .iter()
            .filter(|other| other.fits && other.algorithm != claimed)
            .map(|other| other.algorithm);
        let others: Vec<_> = others.filter(|&other| are_twins(claimed, other) == is_twin).collect();
        (!others.is_empty()).then(|| listed(others, ", ", usize::MAX))
    };
    let text = if let Some(objection) = objection {
        let nearest = ranking
            .iter()
            .map(|other| other.algorithm)
            .find(|&other| other != claimed)
            .unwrap_or(claimed);
        let instead = fitting(false)
            .or_else(|| fitting(true))
            .unwrap_or_else(|| format!("no algorithm of the book; the nearest other is {nearest}"));
        format!("the texture is not {claimed}'s ({objection}); it looks like {instead}")
    } else if rivals.is_empty() {
        let twins = fitting(true).map(|twins| format!("; it cannot be told apart from {twins}"));
        format!("the texture fits {claimed} (false alarms under 0.1%){}", twins.unwrap_or_default())
    } else {
        let cause = format!(
            "the input is too little to tell {claimed} from {}; give more: 100 mazes of 20x20 are enough",
            listed(rivals, ", ", 3)
        );
        return tally.doubt(session, verdicts, "algorithm", cause);
    };
    let object = OfBatch { algorithm: Some(claimed.name()), ..OfBatch::new("algorithm", ranking) };
    tally.conclude(session, verdicts, (objection.is_none(), &text), object)
}

pub(super) fn ranking(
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

pub(super) fn uniformity(
    session: &mut Session,
    verdicts: Verdicts,
    tally: Tally,
    result: Uniformity,
) -> Result<()> {
    let Uniformity { trees, seen, chi_square, p_value, range: (rarest, commonest), .. } = result;
    let lean = if result.leans_like_kruskal {
        "; those that Kruskal's favours came too often"
    } else {
        ""
    };
    let holds = result.holds();
    let p =
        if p_value < 0.0001 { "p < 0.0001".into() } else { format!("p = {}", Decimal(p_value)) };
    let text = format!(
        "{}: chi-square {} on {} degrees of freedom, {p}; {seen} of the {trees} possible mazes came, each {rarest} to {commonest} times{lean}",
        if holds { "uniform" } else { "not uniform" },
        Decimal(chi_square),
        trees - 1
    );
    let census = Some(OfCensus { trees, seen, chi_square, p_value });
    let object = OfBatch { census, ..OfBatch::new("uniform", &[]) };
    tally.conclude(session, verdicts, (holds, &text), object)
}
