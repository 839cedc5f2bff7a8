//! Finds where the exits of a game's levels lead.

use std::collections::BTreeMap;
use std::path::Path;

use super::area::Area;
use crate::maze::Cell;
use crate::platforms::{Finding, Site};
use crate::support::text::{counted, quoted, stem_of};
use crate::tiles::legend::Meaning;
use crate::tiles::{Prop, Units};

/// A name is suggested if it is at most so many letters off.
const NEAR: usize = 2;

/// The number of a map, and of a level in it.
type Address = [usize; 2];

/// The levels of a game, by what an exit may call them.
pub(crate) struct Directory<'a> {
    areas: &'a [Area],
    by_name: BTreeMap<String, Vec<Address>>,
    /// The names of levels that are there, but are not played.
    skipped: &'a [String],
    /// There is no other level.
    is_whole: bool,
}

impl<'a> Directory<'a> {
    pub fn new(areas: &'a [Area], skipped: &'a [String], is_whole: bool) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (number, area) in areas.iter().enumerate() {
            for (nth, level) in area.levels.iter().enumerate() {
                by_name.entry(level.name().to_lowercase()).or_default().push([number, nth]);
            }
        }
        Self { areas, by_name, skipped, is_whole }
    }

    /// The levels that a name, a stem or a path names. Of several with one stem, a path picks by
    /// its folders, and a bare name the one in the folder `beside`.
    pub fn find(&self, name: &str, beside: Option<&str>) -> Vec<Address> {
        let named = |key: &str| self.by_name.get(&key.trim().to_lowercase());
        let file_of = |&[area, level]: &Address| Path::new(&self.areas[area].levels[level].file);
        let name = name.replace('\\', "/");
        let last = name.rsplit('/').next().unwrap_or_default();
        let mut found = named(&name)
            .or(named(last))
            .or_else(|| named(stem_of(&name)))
            .cloned()
            .unwrap_or_default();
        let tail = name.trim_start_matches("res://").trim_start_matches(['.', '/']);
        let has_tail = |own: &Address| {
            // A game may load an export of the level, with another extension.
            let file = std::path::absolute(file_of(own)).unwrap_or_default();
            file.with_extension("").ends_with(Path::new(tail).with_extension(""))
        };
        if named(&name).is_none() {
            found.retain(has_tail);
        }
        let is_beside = |own: &Address| {
            beside.is_some_and(|file| Path::new(file).parent() == file_of(own).parent())
        };
        if found.iter().any(is_beside) {
            found.retain(is_beside);
        }
        found
    }

    /// Says which level may be meant by a name that none has.
    pub fn tip(&self, name: &str) -> String {
        let wanted = stem_of(name).to_lowercase();
        let distance = |own: &&String| strsim::osa_distance(own, &wanted);
        let nearest = self.by_name.keys().min_by_key(distance).filter(|own| distance(own) <= NEAR);
        let spelled = |own: &String| {
            let [area, level] = self.by_name[own][0];
            let level = &self.areas[area].levels[level];
            if *own == wanted { level.file() } else { level.name() }
        };
        nearest.map(|own| format!("; {} may be meant", quoted(spelled(own)))).unwrap_or_default()
    }

    /// Where the exits of a map lead, by their numbers among its props, and those that are broken.
    pub(super) fn exits_of(&self, number: usize) -> (BTreeMap<usize, Vec<Site>>, Vec<Finding>) {
        let mut exits = BTreeMap::new();
        let mut broken = Vec::new();
        for (nth, prop) in self.areas[number].map.props().into_iter().enumerate() {
            let Meaning::Exit { level, at } = &prop.meaning else { continue };
            match self.follow(number, prop, level.as_deref(), at.as_deref()) {
                Ok(sites) if sites.is_empty() => {}
                Ok(sites) => _ = exits.insert(nth, sites),
                Err(cause) => broken.push(Finding::BrokenExit(prop.place, cause)),
            }
        }
        (exits, broken)
    }

    /// None if it leads to a level that is not played.
    fn follow(
        &self,
        number: usize,
        exit: &Prop,
        level: Option<&str>,
        at: Option<&str>,
    ) -> Result<Vec<Site>, String> {
        let own = [number, self.areas[number].number_at(exit.place)];
        let from = Site { level: number, tile: exit.place };
        let Some(name) = level else {
            let Some(at) = at else { return Ok(Vec::new()) };
            let by_id = |area: usize| {
                let id = self.areas[area]
                    .landmarks
                    .places
                    .iter()
                    .find(|own| own.is_unique && own.name == at)?;
                Some([area, self.areas[area].number_at(tile_in(&self.areas[area], id.corners))])
            };
            return self.arrive(
                (0..self.areas.len()).find_map(by_id).unwrap_or(own),
                Some(at),
                from,
            );
        };
        match self.find(name, Some(&self.areas[number].levels[own[1]].file))[..] {
            [only] => self.arrive(only, at, from),
            [] if !self.is_whole
                || self.skipped.iter().any(|own| own.eq_ignore_ascii_case(stem_of(name))) =>
            {
                Ok(Vec::new())
            }
            [] if name.trim().is_empty() => Err("names no level".into()),
            [] => Err(format!("leads to {}, which is no level{}", quoted(name), self.tip(name))),
            ref several => Err(format!(
                "leads to {}, which is the name of {}; give more of its path",
                quoted(name),
                counted(several.len(), "level")
            )),
        }
    }

    fn arrive(
        &self,
        [number, level]: Address,
        at: Option<&str>,
        from: Site,
    ) -> Result<Vec<Site>, String> {
        let area = &self.areas[number];
        let name = quoted(area.levels[level].name());
        let site = |tile| Site { level: number, tile };
        let Some(at) = at else {
            let starts: Vec<_> = area.starts_in(level).map(site).collect();
            return if starts.is_empty() {
                Err(format!("leads to the start of {name}, which has none"))
            } else {
                Ok(starts)
            };
        };
        let is_named = |own: &str| {
            if at.chars().count() == 1 { own == at } else { own.eq_ignore_ascii_case(at) }
        };
        let props = area
            .map
            .props()
            .into_iter()
            .filter(|own| own.script.name.as_deref().is_some_and(is_named));
        let mut tiles: Vec<_> = props.map(|own| own.place).collect();
        if tiles.is_empty() {
            let places = area.landmarks.places.iter().filter(|own| is_named(&own.name));
            tiles = places.map(|own| tile_in(area, own.corners)).collect();
        }
        tiles.retain(|&tile| area.number_at(tile) == level);
        if tiles.len() > 1 {
            tiles.retain(|&tile| site(tile) != from);
        }
        match tiles[..] {
            [only] if area.map.with_only(std::iter::empty()).tile(only).blocks() => Err(format!(
                "leads to {} in {name}, which is inside a solid or hazard tile",
                quoted(at)
            )),
            [only] => Ok(vec![site(only)]),
            [] => Err(format!("leads to {}, and nothing in {name} has that name", quoted(at))),
            _ => Err(format!(
                "leads to {}, and {} in {name} have that name",
                quoted(at),
                counted(tiles.len(), "thing")
            )),
        }
    }
}

/// The tile that the body stands in at a box of the editor's tiles: as low in it as is free.
fn tile_in(area: &Area, corners: [[f64; 2]; 2]) -> Cell {
    let size = area.map.size();
    let [[left, top], [right, bottom]] =
        corners.map(|corner| Units::editor_tiles(&area.map).place(corner));
    let x = (f64::midpoint(left, right) as usize).min(size.width - 1);
    let row = |y: f64| ((y.ceil() - 1.0) as usize).min(size.height - 1);
    let highest = row(top.min(bottom - 0.25 * area.map.notes().divide() as f64) + 1e-3);
    let mut tiles = (highest..=row(bottom)).rev().map(|y| Cell::new(x, y));
    tiles.find(|&tile| !area.map.tile(tile).blocks()).unwrap_or(Cell::new(x, row(bottom)))
}
