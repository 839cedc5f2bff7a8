//! The verdicts on all the mazes together: their texture, and whether they are uniform.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::verdicts::{Verdicts, write_json};
use crate::analyze::{Likeness, Uniformity, are_twins};
use crate::cli::{Session, Status};
use crate::generate::Algorithm;
use crate::support::text::{Decimal, counted, listed};
use crate::table::schema::RANKING;
use crate::table::{Dialect, TableWriter, row};

fn ranking_json(ranking: &[Likeness]) -> Value {
    let entry = |one: &Likeness| json!({"algorithm": one.algorithm.name(), "fits": one.fits, "distance": 100.0 * one.distance, "reason": one.objection});
    ranking.iter().map(entry).collect()
}

pub(super) fn texture(
    session: &mut Session,
    verdicts: Verdicts,
    claimed: Algorithm,
    mazes: usize,
    ranking: &[Likeness],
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
    } else {
        let twins = fitting(true).map(|twins| format!("; it cannot be told apart from {twins}"));
        let rivals = fitting(false)
            .map(|rivals| format!("; the input is too little to tell it from {rivals}"));
        format!(
            "the texture fits {claimed} (false alarms under 0.1%){}{}",
            twins.unwrap_or_default(),
            rivals.unwrap_or_default()
        )
    };
    if verdicts == Verdicts::Json {
        let (ok, ranking) = (objection.is_none(), ranking_json(ranking));
        return write_json(
            session,
            &json!({"batch": "algorithm", "algorithm": claimed.name(), "mazes": mazes, "ok": ok, "message": text, "ranking": ranking}),
        );
    }
    verdicts.line(session, &counted(mazes, "maze"), objection.is_none(), &text)
}

pub(super) fn ranking(
    session: &mut Session,
    verdicts: Verdicts,
    mazes: usize,
    ranking: &[Likeness],
) -> Result<()> {
    if verdicts == Verdicts::Json {
        return write_json(
            session,
            &json!({"batch": "identify", "mazes": mazes, "ranking": ranking_json(ranking)}),
        );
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
    mazes: usize,
    result: Uniformity,
) -> Result<()> {
    let Uniformity { trees, seen, chi_square, p_value, range: (rarest, commonest) } = result;
    let holds = result.holds();
    let p =
        if p_value < 0.0001 { "p < 0.0001".into() } else { format!("p = {}", Decimal(p_value)) };
    let text = format!(
        "{}: chi-square {} on {} degrees of freedom, {p}; {seen} of the {trees} possible mazes came, each {rarest} to {commonest} times",
        if holds { "uniform" } else { "not uniform" },
        Decimal(chi_square),
        trees - 1
    );
    if verdicts == Verdicts::Json {
        return write_json(
            session,
            &json!({"batch": "uniform", "mazes": mazes, "ok": holds, "message": text, "trees": trees, "seen": seen, "chi_square": chi_square, "p_value": p_value}),
        );
    }
    verdicts.line(session, &counted(mazes, "maze"), holds, &text)
}
