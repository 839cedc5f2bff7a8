//! The keys of a rule that say when its things are there, what they give, and where they lead.

use toml::{Spanned, Value};

use super::{FileError, Key, blame};
use crate::game::Rule;
use crate::game::template::Template;
use crate::game::thing::Role;
use crate::support::text::{listed, quoted};
use crate::tiles::legend::{Need, Terms};

const FORMS: &str = "expected a kind, a list of kinds, or a table of counts such as { coin = 5 } or { coin = \"all\" }";

/// The kinds are templates.
pub(super) fn terms(
    [until, needs]: [&Key<Value>; 2],
    spends: Option<&Spanned<bool>>,
    role: Role,
) -> Result<Terms, FileError> {
    if let Some(key) = until.as_ref().or(needs.as_ref())
        && matches!(role, Role::Start | Role::Open)
    {
        return Err(blame(key, format!("what is {role} cannot come or go")));
    }
    let terms = Terms {
        until: needs_in(until.as_ref())?,
        needs: needs_in(needs.as_ref())?,
        spends: spends.is_some_and(|own| *own.get_ref()),
        needs_some: false,
    };
    let Some(spends) = spends.filter(|_| terms.spends) else { return Ok(terms) };
    let cause = match role {
        _ if terms.until.is_empty() => "spends needs until, which names what is spent",
        _ if terms.until.iter().any(|need| need.count.is_none()) => {
            "a lock cannot spend \"all\"; give a number"
        }
        Role::Solid | Role::Hazard => return Ok(terms),
        _ => {
            "only what is solid or a hazard can be a lock that spends; put one in front of the thing"
        }
    };
    Err(blame(spends, cause))
}

fn needs_in(key: Option<&Spanned<Value>>) -> Result<Vec<Need>, FileError> {
    let Some(key) = key else { return Ok(Vec::new()) };
    let one = |kind: &Value| Some((kind.as_str()?.to_owned(), Some(1)));
    let counted = |(kind, count): (&String, &Value)| match count {
        Value::String(word) if word == "all" => Some((kind.clone(), None)),
        _ => Some((
            kind.clone(),
            Some(count.as_integer().filter(|own| (1..=1_000_000).contains(own))? as u32),
        )),
    };
    let all: Option<Vec<_>> = match key.get_ref() {
        Value::Array(kinds) => kinds.iter().map(one).collect(),
        Value::Table(counts) => counts.iter().map(counted).collect(),
        kind => one(kind).map(|own| vec![own]),
    };
    let all = all.filter(|own| !own.is_empty()).ok_or_else(|| blame(key, FORMS))?;
    all.into_iter().map(|(kind, count)| Ok(Need { kind: checked(key, &kind)?, count })).collect()
}

/// A value in which `{name}` may stand for a property.
pub(super) fn template(key: Option<&Spanned<String>>) -> Result<Option<String>, FileError> {
    key.map(|key| checked(key, key.get_ref())).transpose()
}

fn checked<T>(key: &Spanned<T>, text: &str) -> Result<String, FileError> {
    if Template(text).is_sound() {
        return Ok(text.into());
    }
    Err(blame(
        key,
        format!("{} is empty, or has a brace that is no part of a {{property}}", quoted(text)),
    ))
}

/// Whether a rule waits for all of a kind that could be a slip, since only a pattern gives it.
pub(super) fn needs_some(own: &Rule, rules: &[Rule]) -> bool {
    let is_given = |kind: &str| {
        let mut kinds = rules.iter().filter(|rule| rule.role == Role::Item).flat_map(Rule::kinds);
        !kind.contains('{') && kinds.any(|own| own.eq_ignore_ascii_case(kind))
    };
    own.terms.all().any(|need| need.count.is_none() && !is_given(&need.kind))
}

/// Fails if a rule waits for a kind that no rule for items could give.
pub(super) fn check_kinds(
    [until, needs]: [&Key<Value>; 2],
    own: &Rule,
    rules: &[Rule],
) -> Result<(), FileError> {
    let items = || rules.iter().filter(|rule| rule.role == Role::Item);
    let keys = [(until, &own.terms.until), (needs, &own.terms.needs)];
    for (key, needs) in keys {
        let missing =
            needs.iter().find(|need| !items().any(|rule| rule.may_give(Template(&need.kind))));
        let (Some(key), Some(Need { kind, .. })) = (key, missing) else { continue };
        let kinds = items().flat_map(Rule::kinds).map(|own| quoted(&own));
        let known = match listed(kinds, ", ", 8) {
            none if none.is_empty() => "no rule has is = \"item\"".into(),
            some => format!("the rules give {some}"),
        };
        return Err(blame(key, format!("nothing gives {}; {known}", quoted(kind))));
    }
    Ok(())
}
