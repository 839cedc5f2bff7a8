//! Whether a rule is about a node with bodies and areas below it, or about those one by one.

use super::objects::{Kind, Object};
use crate::game::thing::Role;
use crate::level::Judge;

/// A rule that names a node takes those of its parts that fit its role, and that no earlier rule
/// names: the bodies for terrain, and else the areas. The other parts stand for themselves.
pub(super) fn divided_by_rules(mut whole: Object, judge: &Judge<'_>) -> Vec<Object> {
    let mut parts = std::mem::take(&mut whole.parts);
    let rank = |part: &Object| judge.naming_rule(&part.thing).map(|(index, _)| index);
    let has_shapes = !whole.solids.is_empty();
    let naming = if parts.is_empty() { None } else { judge.naming_rule(&whole.thing) };
    let is_ground = |role| matches!(role, Role::Solid | Role::OneWay | Role::Lift | Role::Start);
    let Some((index, role)) =
        naming.filter(|&(_, role)| !has_shapes || is_ground(role) || role == Role::Open)
    else {
        // Its name may still raise a doubt, unless a rule has settled one of its parts.
        if has_shapes || parts.iter().all(|part| rank(part).is_none()) {
            parts.insert(0, whole);
        }
        return parts;
    };
    let is_wanted = |part: &Object| (part.kind == Kind::Area) != is_ground(role);
    // A collection may be most of a level, so its name never takes the floor away.
    let is_one = whole.kind != Kind::Collection;
    let takes_any = is_one && (role == Role::Open || !parts.iter().any(is_wanted));
    let is_alone = parts.len() == 1;
    let is_taken = |part: &mut Object| {
        let is_free = rank(part).is_none_or(|own| own > index || own == index && is_alone);
        is_free && (takes_any || is_wanted(part))
    };
    let mut taken: Vec<_> = parts.extract_if(.., is_taken).collect();
    if is_one && !taken.is_empty() {
        let others: Vec<_> = taken.drain(1..).flat_map(|part| part.solids).collect();
        taken[0].solids.extend(others);
    }
    let named = taken.into_iter().map(|part| {
        let mut thing = whole.thing.clone();
        thing.collision = part.thing.collision;
        Object { thing, label: if is_one { whole.label.clone() } else { part.label }, ..part }
    });
    named.chain(parts).collect()
}
