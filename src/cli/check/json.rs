//! The verdicts as JSON. Every object of a maze has every key, so that a script need not ask which
//! kind it holds.

use serde::Serialize;

use crate::analyze::{Evidence, Likeness, Uniformity};
use crate::check::Outcome;
use crate::cli::Origin;
use crate::input::{Format, Problem};
use crate::maze::Grid;

#[derive(Serialize, Default)]
pub(super) struct OfMaze<'a> {
    pub claims: Vec<OfClaim>,
    pub error_count: usize,
    pub errors: Vec<OfError>,
    pub file: &'a str,
    pub format: Option<&'static str>,
    pub height: Option<usize>,
    pub hint: Option<&'a str>,
    pub map: usize,
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[i64; 2]>,
    pub shape: Option<&'static str>,
    pub valid: bool,
    pub width: Option<usize>,
}

impl<'a> OfMaze<'a> {
    pub fn new(origin: Origin<'a>, hint: Option<&'a str>) -> Self {
        Self {
            file: origin.file,
            format: origin.format.map(Format::name),
            hint,
            map: origin.number,
            origin: origin.corner,
            ..Self::default()
        }
    }

    pub fn valid(origin: Origin<'a>, grid: &Grid, hint: Option<&'a str>) -> Self {
        Self {
            ok: true,
            valid: true,
            width: Some(grid.size().width),
            height: Some(grid.size().height),
            shape: Some(grid.shape().name()),
            ..Self::new(origin, hint)
        }
    }
}

#[derive(Serialize)]
pub(super) struct OfClaim {
    cells: Vec<[usize; 2]>,
    claim: &'static str,
    holds: bool,
    message: Option<String>,
}

impl OfClaim {
    pub fn new(Outcome { claim, evidence }: &Outcome) -> Self {
        Self {
            cells: evidence.iter().flat_map(Evidence::cells).map(|cell| [cell.x, cell.y]).collect(),
            claim,
            holds: evidence.is_none(),
            message: evidence.as_ref().map(Evidence::to_string),
        }
    }
}

#[derive(Serialize)]
pub(super) struct OfError {
    cell: Option<[usize; 2]>,
    column: Option<usize>,
    line: Option<usize>,
    message: String,
}

impl OfError {
    pub fn new(problem: &Problem) -> Self {
        Self {
            cell: problem.cell().map(|cell| [cell.x, cell.y]),
            column: problem.column(),
            line: problem.line(),
            message: problem.advised(),
        }
    }
}

/// Of all the mazes together. It has only the keys of its test.
#[derive(Serialize, Default)]
pub(super) struct OfBatch<'a> {
    pub batch: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub mazes: usize,
    #[serde(flatten)]
    pub answer: Option<OfAnswer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranking: Vec<Rank<'a>>,
    #[serde(flatten)]
    pub census: Option<OfCensus>,
}

impl<'a> OfBatch<'a> {
    pub fn new(batch: &'static str, ranking: &'a [Likeness]) -> Self {
        let rank = |one: &'a Likeness| Rank {
            algorithm: one.algorithm.name(),
            distance: 100.0 * one.distance,
            fits: one.fits,
            reason: one.objection.as_deref(),
        };
        Self { batch, ranking: ranking.iter().map(rank).collect(), ..Self::default() }
    }
}

#[derive(Serialize)]
pub(super) struct OfAnswer<'a> {
    /// `None` if there is no verdict.
    pub ok: Option<bool>,
    pub message: &'a str,
}

#[derive(Serialize)]
pub(super) struct Rank<'a> {
    algorithm: &'static str,
    distance: f64,
    fits: bool,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct OfCensus {
    trees: usize,
    seen: usize,
    chi_square: f64,
    p_value: f64,
}

impl OfCensus {
    pub fn new(Uniformity { trees, seen, chi_square, p_value, .. }: Uniformity) -> Self {
        Self { trees, seen, chi_square, p_value }
    }
}
