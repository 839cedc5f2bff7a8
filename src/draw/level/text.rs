//! A level in text, with its route as dots.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::LevelPicture;
use crate::draw::DrawOptions;
use crate::draw::line::Line;
use crate::draw::marks::{Marks, tile_fill};
use crate::draw::palette::Role;
use crate::draw::tiles::Tiles;
use crate::maze::{Cell, Size};
use crate::platforms::{Finding, Foothold, Miss};
use crate::tiles::Units;

impl LevelPicture<'_> {
    /// The tile of the map that the middle of a body is in. It may be above the map.
    fn tile_of(&self, x: f64, y: f64) -> (usize, isize) {
        (x as usize, (y - self.graph.scaled.body_height.min(1.0) / 2.0).floor() as isize)
    }

    fn ends(&self) -> impl Iterator<Item = (Foothold, &'static str, Role)> {
        self.route.into_iter().flat_map(|route| {
            let goal = route.finish().is_none().then_some((route.goal(), "G", Role::Goal));
            std::iter::once((route.start(), "S", Role::Start)).chain(goal)
        })
    }

    /// A level that is wider than `columns` is drawn in strips, one below the other.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_text(
        &self,
        out: &mut impl Write,
        has_color: bool,
        columns: Option<usize>,
    ) -> io::Result<()> {
        let is_on_top = |miss: Miss| miss.closest[1] <= 0.0;
        let needs_a_row = self.findings().filter_map(Finding::miss).any(is_on_top);
        let sky = self.headroom(self.moves()).max(usize::from(needs_a_row));
        let map = self.map.padded([0, sky, 0, 0]).map_err(io::Error::other)?;
        let cell = |(x, y): (usize, isize)| Cell::new(x, y.wrapping_add_unsigned(sky) as usize);
        let platforms = self.graph.platforms();
        let width = (platforms.len().saturating_sub(1).to_string().len()
            + usize::from(self.has_faulty_platform()))
        .max(2);

        let mut marks = Marks::of_tiles(&map, &DrawOptions::default());
        let deciding = self.deciding_move();
        let arcs = deciding.iter().map(|(link, movement)| (*link, movement, ("*", Role::Alarm)));
        let arcs =
            arcs.chain(self.moves().map(|link| (link, &self.graph.scaled, ("•", Role::Trail))));
        let curves = arcs
            .flat_map(|(link, movement, mark)| link.curves(movement).map(move |own| (own, mark)));
        for ([from, control, to], (dot, role)) in curves {
            let samples = 4 * ((to.0 - from.0).abs() + (to.1 - from.1).abs()).ceil() as usize + 1;
            for t in (0..=samples).map(|sample| sample as f64 / samples as f64) {
                let along = |a: f64, b: f64, c: f64| {
                    (1.0 - t) * (1.0 - t) * a + 2.0 * t * (1.0 - t) * b + t * t * c
                };
                let place = cell(
                    self.tile_of(along(from.0, control.0, to.0), along(from.1, control.1, to.1)),
                );
                if map.size().contains(place) && marks.at(place).is_none() {
                    marks.put(place, dot, role);
                }
            }
        }
        for (id, platform) in platforms.iter().enumerate() {
            let at = |x| Cell::new(x, platform.y() + sky);
            if self.reachable[id] {
                // Without colour to set a number off, a space beside it would look like a gap.
                let (fill, _) = tile_fill(map.tile(at(platform.x0())), false);
                let padding = std::iter::repeat(if has_color { ' ' } else { fill });
                let number: String = id.to_string().chars().chain(padding).take(width).collect();
                marks.put(at(platform.x0()), number, Role::Number);
            } else if self.findings.is_none() {
                self.shade(&mut marks, id, sky, width);
            }
        }
        for (end, text, role) in self.ends() {
            let is_marked = if role == Role::Start {
                map.notes().start().is_some()
            } else {
                map.notes().goals().next().is_some()
            };
            let place = cell(self.tile_of(end.x(), platforms[end.platform()].y() as f64));
            if !is_marked || marks.at(place).is_none() {
                marks.put(place, text, role);
            }
        }

        let mut keys = self.mark_findings(&mut marks, sky, width);
        keys.extend(deciding.as_ref().map(|_| "* marks the move that decides the slack"));

        let tiles = Tiles { map: &map, marks: &marks, tile: Size::new(width, 1), is_ascii: false };
        let strip = columns.map_or(map.size().width, |columns| (columns / width).max(1));
        for left in (0..map.size().width).step_by(strip) {
            let columns = left..map.size().width.min(left + strip);
            if strip < map.size().width {
                let [first, last] = [columns.start, columns.end - 1]
                    .map(|x| Units::editor_tiles(self.map).x(x as f64).floor() as i64);
                writeln!(out, "x {first} to {last}:")?;
            }
            tiles.write(out, &mut Line::new(has_color, true), &columns)?;
        }
        if self.findings.is_none() && self.has_faulty_platform() {
            writeln!(out, "! marks a platform that is unreachable from the start")?;
        }
        keys.iter().try_for_each(|key| writeln!(out, "{key}"))
    }

    fn has_faulty_platform(&self) -> bool {
        match self.findings {
            Some(_) => self.findings().any(|found| matches!(found, Finding::SoftLock(..))),
            None => self.reachable.contains(&false),
        }
    }

    fn shade(&self, marks: &mut Marks<'_>, id: usize, sky: usize, width: usize) {
        let platform = &self.graph.platforms()[id];
        let at = |x| Cell::new(x, platform.y() + sky);
        (platform.x0()..=platform.x1())
            .for_each(|x| marks.put(at(x), "▒".repeat(width), Role::Fault));
        marks.put(at(platform.x0()), format!("{:▒<width$}", format!("{id}!")), Role::Fault);
    }

    /// Returns a line for each kind of mark that it used.
    fn mark_findings(
        &self,
        marks: &mut Marks<'_>,
        sky: usize,
        width: usize,
    ) -> BTreeSet<&'static str> {
        let mut keys = BTreeSet::new();
        for finding in self.findings() {
            if let Finding::SoftLock(_, id) = *finding {
                self.shade(marks, id, sky, width);
                keys.insert(
                    "▒ marks a soft-lock: a platform from which the goal cannot be reached",
                );
                continue;
            }
            if let Some(miss) = finding.miss() {
                let [x, y] = miss.closest;
                let (x, y) = self.tile_of(x, y);
                marks.put(Cell::new(x, y.wrapping_add_unsigned(sky) as usize), "><", Role::Alarm);
                keys.insert(">< marks the closest that the body gets to a goal");
            }
            let (sign, key) = match finding {
                Finding::Tight(..) | Finding::Undecided(_) => continue,
                Finding::Trap(..) => ("!!", "!! marks what leads into a soft-lock"),
                Finding::Blocked(..) if finding.item().is_none() => {
                    ("#!", "#! marks what bars the way")
                }
                Finding::BadStart(..) => ("S!", "S! marks a start where the body cannot stand"),
                Finding::UnreachableItem(..) | Finding::Blocked(..) => {
                    ("◆!", "◆! marks an unreachable item")
                }
                Finding::DeadlyItem(..) => ("◆†", "◆† marks an item that costs a life"),
                _ => ("G!", "G! marks an unreachable goal"),
            };
            let Cell { x, y } = finding.place();
            marks.put(Cell::new(x, y + sky), sign, Role::Alarm);
            keys.insert(key);
        }
        keys
    }
}
