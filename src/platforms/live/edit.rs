//! Brings a live graph up to date with one changed tile.

use std::cmp::Reverse;

use super::{Changes, LiveGraph};
use crate::maze::Cell;
use crate::platforms::budget::Budget;
use crate::platforms::build::Builder;
use crate::platforms::ladders::Ladders;
use crate::platforms::span::Span;
use crate::platforms::terrain::number_tracks;
use crate::platforms::window::Window;
use crate::platforms::{MovementError, Platform};
use crate::tiles::Tile;

/// Tiles that are looked at around what was read before, since a sweep may now get a little further.
const SPARE: usize = 8;

/// How many tiles two platforms share.
fn shared(a: &Platform, b: &Platform) -> usize {
    let is_alike = a.y == b.y && a.is_lift == b.is_lift;
    if is_alike { (a.x1.min(b.x1) + 1).saturating_sub(a.x0.max(b.x0)) } else { 0 }
}

impl LiveGraph {
    /// If it fails, the platforms that are still to be swept are kept for the next edit.
    pub(super) fn edit(&mut self, cell: Cell, tile: Tile) -> Result<Changes, MovementError> {
        let mut changes = self.put(cell, tile);
        changes.relinked.extend(self.sweep_stale()?);
        changes.relinked.sort_unstable();
        changes.relinked.dedup();
        Ok(changes)
    }

    /// Changes some tiles at once.
    pub(crate) fn set_tiles(
        &mut self,
        tiles: impl Iterator<Item = (Cell, Tile)>,
    ) -> Result<(), MovementError> {
        tiles.for_each(|(cell, tile)| _ = self.put(cell, tile));
        self.sweep_stale().map(drop)
    }

    /// Changes a tile and the platforms, and leaves those stale whose links may change.
    fn put(&mut self, cell: Cell, tile: Tile) -> Changes {
        let old = self.map.tile(cell);
        let size = self.map.size();
        self.map.set_tile(cell, tile);
        self.ladder_tiles = self.ladder_tiles + usize::from(tile == Tile::Ladder)
            - usize::from(old == Tile::Ladder);
        let rows = cell.y..size.height.min(cell.y + 2);
        let had_one_way = self.terrain.row_has_one_way[rows.clone()].to_vec();
        let had_ladders = std::mem::replace(&mut self.terrain.has_ladders, self.ladder_tiles > 0);
        let grain = self.terrain.grain;
        self.terrain.update(&self.map, cell);

        // A wide body bridges a gap, so a tile changes where it can stand further off.
        let bridged = self.terrain.movement.body_width.ceil() as usize - 1;
        let changes_a_ladder = [old, tile].contains(&Tile::Ladder);
        let mut touched = Window::of(cell).grown(bridged, usize::from(changes_a_ladder), size);
        // These decide the heights at which every flight is looked at.
        if had_ladders != self.terrain.has_ladders || grain != self.terrain.grain {
            touched = Window::whole(size);
        } else if had_one_way != self.terrain.row_has_one_way[rows] {
            touched.columns = 0..size.width;
            touched = touched.grown(0, 1, size);
        }
        self.stale.extend(self.store.readers_of(&touched));
        self.reshape(cell)
    }

    /// Finds the platforms near a tile again. Each keeps the id of the old one that it has most of.
    fn reshape(&mut self, cell: Cell) -> Changes {
        let movement = &self.terrain.movement;
        let size = self.map.size();
        let across = movement.body_width.ceil() as usize + 1;
        let down = movement.body_height.ceil() as usize + 1;
        let mut near = Window::of(cell).grown(across, down, size);
        near.rows.start = cell.y;
        self.terrain.look_at(&self.map, near.clone());
        let found = &self.terrain.platforms;
        let is_there = |own: &Platform| {
            found
                .binary_search_by_key(&(own.y, own.x0), |own| (own.y, own.x0))
                .is_ok_and(|nth| found[nth] == *own)
        };
        let old = near.rows.flat_map(|y| self.store.within(y, near.columns.clone()));
        let mut gone: Vec<_> = old.filter(|(_, own)| !is_there(own)).collect();
        let is_known = |own: &Platform| {
            self.store.within(own.y, own.x0..own.x0 + 1).any(|(_, old)| old == *own)
        };
        let mut new: Vec<_> = found.iter().copied().filter(|own| !is_known(own)).collect();
        new.sort_by_key(|own| Reverse(own.x1 - own.x0));

        let mut changes = Changes::default();
        let has_lifts = gone.iter().map(|(_, own)| own).chain(&new).any(|own| own.is_lift);
        let before = gone.clone();
        for &(id, _) in &before {
            self.store.lift(id);
        }
        for platform in new {
            let shares = gone.iter().map(|(_, old)| shared(old, &platform)).zip(0..);
            let heir =
                shares.max().filter(|&(tiles, _)| tiles > 0).map(|(_, nth)| gone.remove(nth).0);
            let id = self.store.put(heir, platform);
            if heir.is_some() { &mut changes.resized } else { &mut changes.added }.push(id);
            self.stale.insert(id);
        }
        if has_lifts {
            self.number_tracks();
            self.stale.extend(self.store.ids().filter(|&id| self.store[id].platform.is_lift));
        }
        changes.removed = gone.into_iter().map(|(id, _)| id).collect();
        for &(id, platform) in &before {
            self.redirect(id, platform.y, &mut changes);
        }
        for &id in &changes.removed {
            self.store.remove(id);
            self.stale.remove(&id);
        }
        changes
    }

    /// The links to a platform that has changed far from them stay as they are, but for its id.
    fn redirect(&mut self, old: usize, y: usize, changes: &mut Changes) {
        let reach = self.terrain.movement.body_width.ceil() as usize + 1;
        for from in self.store[old].sources.clone() {
            if self.stale.contains(&from) || changes.removed.contains(&from) {
                continue;
            }
            let links = &self.store[from].links;
            let nth = links.iter().position(|link| link.to == old).expect("a source has a link");
            let x = links[nth].landing();
            let is_lift = self.store[old].platform.is_lift;
            let near =
                self.store.within(y, (x as usize).saturating_sub(reach)..x as usize + reach + 1);
            let under: Vec<_> = near
                .filter(|(_, own)| {
                    own.is_lift == is_lift && own.standing.meet(Span::point(x)).is_some()
                })
                .collect();
            match under[..] {
                [(to, _)] if !links[nth].is_cramped => {
                    if to != old {
                        self.store.entry(from).links[nth].to = to;
                        self.store.entry(old).sources.remove(&from);
                        self.store.entry(to).sources.insert(from);
                        changes.relinked.push(from);
                    }
                }
                _ => _ = self.stale.insert(from),
            }
        }
    }

    /// It takes time with the whole map, but sweeps nothing.
    pub(super) fn number_tracks(&mut self) {
        self.terrain.look_at(&self.map, Window::whole(self.map.size()));
        for (platform, track) in self.terrain.platforms.iter().zip(number_tracks(&self.terrain)) {
            self.store.entry(self.store.id_of(platform)).track = track;
        }
    }

    /// Sweeps each stale platform in a window that holds all that it reads, and returns those
    /// whose links have changed.
    pub(super) fn sweep_stale(&mut self) -> Result<Vec<usize>, MovementError> {
        let size = self.map.size();
        let mut relinked = Vec::new();
        let mut spare = SPARE;
        let needs = |id: usize, store: &super::Store| {
            let Platform { y, x0, x1, .. } = store[id].platform;
            let own = Window { columns: x0..x1 + 1, rows: y..y + 1 };
            store[id].reads.window().map_or(own.clone(), |read| read.with(&own))
        };
        let mut window =
            self.stale.iter().map(|&id| needs(id, &self.store)).reduce(|a, b| a.with(&b));
        while let Some(least) = window {
            self.terrain.look_at(&self.map, least.grown(spare, spare, size));
            window = self.sweep_in_window(&mut relinked)?.map(|beyond| beyond.with(&least));
            spare *= 4;
        }
        Ok(relinked)
    }

    /// Returns what was read by those that read beyond the window, and so stay stale.
    fn sweep_in_window(
        &mut self,
        relinked: &mut Vec<usize>,
    ) -> Result<Option<Window>, MovementError> {
        let Self { terrain, store, stale, .. } = self;
        let ids: Vec<_> = terrain.platforms.iter().map(|own| store.id_of(own)).collect();
        if terrain.track.is_some() {
            // The ground shares no number.
            let number = |(&id, nth)| {
                if store[id].platform.is_lift { store[id].track } else { u32::MAX - nth }
            };
            terrain.track_numbers = ids.iter().zip(0..).map(number).collect();
        }
        let ladders = Ladders::new(terrain);
        let mut budget = Budget::new(terrain.size, 1);
        let mut builder = Builder::new(terrain, ladders.as_ref());
        builder.keep_reads();
        let is_all = stale.len() == ids.len();
        let mut beyond = None::<Window>;
        let sweeps: Vec<_> = (0..ids.len()).filter(|&nth| stale.contains(&ids[nth])).collect();
        for from in sweeps {
            let mut links = Vec::new();
            builder.add_links(from, &mut links);
            let reads = builder.reads(from);
            budget.spend(&mut builder, &links, if is_all { from + 1..ids.len() } else { 0..0 })?;
            if let Some(read) = reads.window().filter(|read| !terrain.window.holds(read)) {
                beyond = Some(beyond.map_or(read.clone(), |others| others.with(&read)));
                continue;
            }
            for link in &mut links {
                link.from = ids[link.from];
                link.to = ids[link.to];
            }
            relinked.extend(store.set_links(ids[from], links, reads).then_some(ids[from]));
            stale.remove(&ids[from]);
        }
        Ok(beyond)
    }
}
