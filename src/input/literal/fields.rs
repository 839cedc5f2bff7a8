//! Picks the map out of the arrays that an object or a call holds.

use std::collections::BTreeSet;

use super::array::{Array, Rows, rows_of};
use super::ends::{NamedEnd, named_by};
use super::groups::{Group, Item, is_value};
use crate::input::lines::text_of;
use crate::input::tokens::{Kind, Token};
use crate::input::{Notices, Position, Problem};
use crate::support::text::{listed, quoted};

/// What people call the map.
const MAP_KEYS: [&str; 11] =
    ["grid", "maze", "links", "cells", "tiles", "map", "data", "rows", "board", "matrix", "layout"];
/// How the keys begin that would change an answer if they were read, and those that would not.
const TELLING_KEYS: [&str; 4] = ["wall", "legend", "weight", "cost"];
const PATH_KEYS: [&str; 2] = ["path", "solution"];

/// The arrays that hold the maps of an outermost group.
pub(super) fn arrays_in<'a>(
    group: &'a Group,
    text: &[u8],
    notices: &mut Notices,
) -> Result<Vec<Array<'a>>, Problem> {
    let mut search =
        Search { text, arrays: Vec::new(), keys: BTreeSet::new(), misfit: None, is_broken: false };
    _ = search.visit(group, None, &[]);
    let Search { mut arrays, keys, misfit, is_broken, .. } = search;
    if is_broken && keys.is_empty() {
        return Ok(Vec::new());
    }
    if keys.is_empty() {
        return Ok(arrays);
    }
    let is_map = |array: &Array<'_>| array.key.as_deref().is_none_or(|key| MAP_KEYS.contains(&key));
    let is_named = arrays.iter().any(is_map);
    let is_points = |array: &Array<'_>| {
        let is_pair =
            |row: &[&Token]| row.iter().filter(|token| is_value(token, text)).count() == 2;
        matches!(&array.rows, Rows::Nested(rows) if rows.len() > 2 && is_pair(&rows[0].1))
    };
    arrays.retain(|array| is_map(array) || !is_named && !is_points(array));
    let Some(first) = arrays.first() else { return Ok(arrays) };
    let names: BTreeSet<_> = arrays.iter().filter_map(|array| array.key.as_deref()).collect();
    let listing = listed(names.iter().map(|name| quoted(name)), ", ", 6);
    let position = Position::of_offset(text, first.group.open.span.start);
    if names.len() > 1 {
        let message =
            format!("the object holds several grids, {listing}; keep the one that is the map");
        return Err(Problem::at(position, message));
    }
    let unread = |prefixes: &[&str]| {
        let is_unread = |key: &&String| {
            !names.contains(key.as_str()) && prefixes.iter().any(|own| key.starts_with(own))
        };
        let keys: Vec<_> = keys.iter().filter(is_unread).map(|key| quoted(key)).collect();
        let message = format!("the object's {} cannot be read", listed(&keys, ", ", 6));
        (!keys.is_empty()).then(|| Problem::at(position, message))
    };
    notices.remark(unread(&PATH_KEYS));
    notices.doubt(unread(&TELLING_KEYS).map(|own| own.followed_by("; give the grid alone")));
    misfit.map_or(Ok(arrays), Err)
}

struct Search<'a, 't> {
    text: &'t [u8],
    arrays: Vec<Array<'a>>,
    keys: BTreeSet<String>,
    /// The first grid that is not the size that its object states.
    misfit: Option<Problem>,
    /// A number stands outside any row, and must not be blanked out: the scanner will report it.
    is_broken: bool,
}

impl<'a> Search<'a, '_> {
    /// `fields` are those of the object in which the group has its `key`.
    /// It returns the ends of an object that has no grid, which are those of one beside it.
    fn visit(
        &mut self,
        group: &'a Group,
        key: Option<&str>,
        fields: &[(String, &Item)],
    ) -> Vec<NamedEnd> {
        let [width, height] = [["width", "cols"], ["height", "rows"]].map(|names| {
            let (_, value) = fields.iter().find(|(key, _)| names.contains(&key.as_str()))?;
            text_of(value.token(Kind::Word)?.text(self.text)).parse::<usize>().ok()
        });
        let is_map = key.is_some_and(|key| MAP_KEYS.contains(&key));
        let flat = || if is_map { Rows::cut(group, width?, self.text) } else { None };
        if let Some(rows) = rows_of(group, self.text).or_else(flat) {
            if is_map && self.misfit.is_none() {
                self.misfit = self.misfit_of(group, &rows, width, height);
            }
            self.arrays.push(Array { group, rows, key: key.map(Into::into), ends: Vec::new() });
            return Vec::new();
        }
        let fields = self.fields_of(group);
        self.keys.extend(fields.iter().map(|(key, _)| key.clone()));
        if fields.is_empty() {
            self.is_broken |=
                group.opens_with(b'[', self.text) && group.has_loose_values(self.text);
            group
                .items
                .iter()
                .filter_map(Item::group)
                .for_each(|inner| _ = self.visit(inner, key, &[]));
        }
        let earlier = self.arrays.len();
        let mut ends = Vec::new();
        for (key, value) in &fields {
            let named = named_by(key, value, self.text);
            if let Some(inner) = value.group()
                && named.is_empty()
            {
                ends.extend(self.visit(inner, Some(key), &fields));
            }
            ends.extend(named);
        }
        self.arrays[earlier..].iter_mut().for_each(|array| array.ends.extend(ends.clone()));
        if self.arrays.len() == earlier { ends } else { Vec::new() }
    }

    /// Each `"key": value` of an object.
    fn fields_of(&self, group: &'a Group) -> Vec<(String, &'a Item)> {
        let is_filler =
            |item: &&Item| item.token(Kind::Newline).or(item.token(Kind::Comment)).is_some();
        let items: Vec<_> = group.items.iter().filter(|item| !is_filler(item)).collect();
        let fields = items.windows(3).filter_map(|field| {
            let key = field[0].token(Kind::Quoted).or(field[0].token(Kind::Word))?;
            let is_colon = field[1].token(Kind::Assign)?.text(self.text) == b":";
            is_colon.then(|| (text_of(key.text(self.text)).to_lowercase(), field[2]))
        });
        fields.collect()
    }

    /// A size may count the cells of a maze whose rows are tiles.
    fn misfit_of(
        &self,
        group: &Group,
        rows: &Rows<'_>,
        width: Option<usize>,
        height: Option<usize>,
    ) -> Option<Problem> {
        group.close.as_ref()?;
        let sides = [
            ("height", "rows", height, Some(rows.count())),
            ("width", "columns", width, rows.width()),
        ];
        let message = sides.into_iter().find_map(|(key, noun, stated, found)| {
            let (stated, found) = stated.zip(found)?;
            let fits = found == stated || found % 2 == 1 && found / 2 == stated;
            (!fits).then(|| {
                format!("the object's {key} is {stated}, but this grid has {found} {noun}")
            })
        })?;
        let is_turned = (width, height) == (Some(rows.count()), rows.width());
        Some(
            Problem::at(Position::of_offset(self.text, group.open.span.start), message)
                .advising_if(
                    is_turned,
                    "if the rows are columns, swap width and height, and give --transpose",
                ),
        )
    }
}
