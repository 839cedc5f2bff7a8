//! The tables of a game file that describe the body.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{FileError, blame};
use crate::platforms::{Conflict, Physics, Quantity};
use crate::support::names;
use crate::support::text::{listed, quoted};

/// `[body]` or `[movement]`.
pub(super) type Table = BTreeMap<Spanned<String>, Spanned<Value>>;

/// What a body and a movement say, and the physics that they make of some `base`.
pub(super) fn read(
    base: &Physics,
    body: &Table,
    movement: &Table,
) -> Result<[Physics; 2], FileError> {
    let mut own = Physics::default();
    for (table, is_body) in [(body, true), (movement, false)] {
        for (key, value) in table {
            let quantity = quantity_of(key, is_body)?;
            own.0.insert(quantity, value_of(quantity, value)?);
        }
    }
    let all = base.with(&own).map_err(|Conflict(quantity, message)| {
        let culprit = movement.get(quantity.name()).or(movement.values().next());
        FileError { offset: culprit.map(|value| value.span().start), message }
    })?;
    Ok([own, all])
}

fn quantity_of(key: &Spanned<String>, is_body: bool) -> Result<Quantity, FileError> {
    let known = || {
        names::all().filter(move |own| matches!(own, Quantity::Width | Quantity::Height) == is_body)
    };
    known().find(|own| own.name() == key.get_ref()).ok_or_else(|| {
        let names = known().map(|own| quoted(own.name()));
        let expected = if is_body {
            listed(names, " or ", usize::MAX)
        } else {
            format!("one of {}", listed(names, ", ", usize::MAX))
        };
        blame(key, format!("unknown key {}, expected {expected}", quoted(key.get_ref())))
    })
}

fn value_of(quantity: Quantity, value: &Spanned<Value>) -> Result<f64, FileError> {
    let written = value.get_ref();
    let whole = written.as_integer().map(|own| own as f64);
    let number = written.as_float().or(whole).filter(|own| own.is_finite());
    let (found, expected) = match quantity {
        Quantity::DropThrough | Quantity::NoJump | Quantity::FixedJump => {
            (written.as_bool().map(f64::from), "true or false")
        }
        Quantity::AirJumps => (whole.filter(|&own| own >= 0.0), "a whole number from 0"),
        Quantity::Coyote | Quantity::WallJump | Quantity::Dash | Quantity::Step => {
            (number.filter(|&own| own >= 0.0), "a number from 0")
        }
        // An engine's numbers are copied with their signs, which only say which way is up.
        Quantity::Gravity
        | Quantity::FallGravity
        | Quantity::JumpSpeed
        | Quantity::MaxFallSpeed => {
            (number.map(f64::abs).filter(|&own| own > 0.0), "a number above 0")
        }
        _ => (number.filter(|&own| own > 0.0), "a number above 0"),
    };
    found.ok_or_else(|| blame(value, format!("{quantity} must be {expected}")))
}
