//! Pictures of a platform graph: in text with its route, and in SVG with every arc.

use std::io::{self, Write};

use super::DrawOptions;
use super::line::Line;
use super::marks::{Marks, tile_fill};
use super::palette::{Rgb, Role};
use super::scene::Scene;
use super::surface::{COLUMN_WIDTH, Pen, Stroke, Surface};
use super::svg::Svg;
use super::tiles::Tiles;
use crate::maze::{Cell, Size};
use crate::platforms::{Foothold, Graph, Link, LinkKind, Route};
use crate::text::printable;
use crate::tiles::TileMap;

/// Pixels a tile in SVG.
const SIDE: usize = 24;

pub(crate) struct Level<'a> {
    pub map: &'a TileMap,
    pub graph: &'a Graph,
    /// For each platform; all true if the level has no start.
    pub reachable: Vec<bool>,
    pub route: Option<&'a Route<'a>>,
}

impl Level<'_> {
    /// How many rows some links rise above the map.
    fn headroom<'l>(&self, links: impl Iterator<Item = &'l Link>) -> usize {
        let top = links.flat_map(Link::path).fold(f64::MAX, |top, point| top.min(point.y));
        (self.graph.movement().body_height / 2.0 - top).ceil() as usize
    }

    /// The tile of the map that the middle of a body is in. It may be above the map.
    fn tile_of(&self, x: f64, y: f64) -> (usize, isize) {
        (x as usize, (y - self.graph.movement().body_height.min(1.0) / 2.0).floor() as isize)
    }

    fn ends(&self) -> impl Iterator<Item = (Foothold, &'static str, Role)> {
        self.route
            .into_iter()
            .flat_map(|route| [(route.start(), "S", Role::Start), (route.goal(), "G", Role::Goal)])
    }

    /// A level that is wider than `columns` is drawn in strips, one below the other.
    pub fn write_text(
        &self,
        out: &mut impl Write,
        has_color: bool,
        columns: Option<usize>,
    ) -> io::Result<()> {
        let links = || self.route.into_iter().flat_map(|route| route.links().iter().copied());
        let sky = self.headroom(links());
        let map = self.map.with_rows_above(sky);
        let cell = |(x, y): (usize, isize)| Cell::new(x, y.wrapping_add_unsigned(sky) as usize);
        let platforms = self.graph.platforms();
        let width = (platforms.len().saturating_sub(1).to_string().len()
            + usize::from(self.reachable.contains(&false)))
        .max(2);

        let mut marks = Marks::of_tiles(&map, &DrawOptions::default());
        for [from, control, to] in links().flat_map(Link::curves) {
            let samples = 4 * ((to.0 - from.0).abs() + (to.1 - from.1).abs()).ceil() as usize + 1;
            for t in (0..=samples).map(|sample| sample as f64 / samples as f64) {
                let along = |a: f64, b: f64, c: f64| {
                    (1.0 - t) * (1.0 - t) * a + 2.0 * t * (1.0 - t) * b + t * t * c
                };
                let place = cell(
                    self.tile_of(along(from.0, control.0, to.0), along(from.1, control.1, to.1)),
                );
                if map.size().contains(place) && marks.at(place).is_none() {
                    marks.put(place, "•", Role::Trail);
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
            } else {
                (platform.x0()..=platform.x1())
                    .for_each(|x| marks.put(at(x), "▒".repeat(width), Role::Fault));
                marks.put(at(platform.x0()), format!("{:▒<width$}", format!("{id}!")), Role::Fault);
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

        let tiles = Tiles { map: &map, marks: &marks, tile: Size::new(width, 1), is_ascii: false };
        let strip = columns.map_or(map.size().width, |columns| (columns / width).max(1));
        for left in (0..map.size().width).step_by(strip) {
            let columns = left..map.size().width.min(left + strip);
            if strip < map.size().width {
                writeln!(out, "x {} to {}:", columns.start, columns.end - 1)?;
            }
            tiles.write(out, &mut Line::new(has_color, true), &columns)?;
        }
        if self.reachable.contains(&false) {
            writeln!(out, "! marks a platform that is unreachable from the start")?;
        }
        Ok(())
    }

    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let (map, graph) = (self.map, self.graph);
        let marks = &Marks::of_tiles(map, &DrawOptions::default());
        let title = map.notes().title().map(|title| printable(title).into_owned());
        let (size, headroom) = (map.size(), self.headroom(graph.links().iter()));
        let scene = Scene {
            size,
            walls: None,
            tiles: Some(map),
            marks,
            title,
            side: SIDE,
            thickness: 0,
            is_rounded: false,
            widest: 1,
            headroom,
        };
        let mut svg = Svg::new(out, &scene, map.notes().title());
        scene.paint_terrain(&mut svg, &(0..size.height));

        let arcs = |link: &Link| {
            link.curves()
                .map(|curve| Stroke::Curve(curve.map(|(x, y)| scene.point(x, y))))
                .collect::<Vec<_>>()
        };
        for link in graph.links() {
            let color = match link.kind() {
                LinkKind::Fall => Rgb::SLATE,
                LinkKind::Jump => Rgb::BLUE,
                LinkKind::Climb => Rgb::GOLD,
            };
            svg.write(format_args!(
                "<g opacity=\"0.55\"><title>{} from {} to {}</title>\n",
                link.kind(),
                link.from(),
                link.to()
            ));
            svg.stroke(Pen { color, width: 1.0, is_round: true }, &mut arcs(link).into_iter());
            svg.write(format_args!("</g>\n"));
        }
        for (id, platform) in graph.platforms().iter().enumerate() {
            let (left, y) = (platform.x0() as f64, platform.y() as f64);
            let color = if self.reachable[id] { Rgb::GREEN } else { Rgb::RED };
            let tab = [scene.point(left, y), scene.point(left + 1.0, y + 0.75)];
            svg.fill(
                color,
                &mut [tab, [tab[0], scene.point(platform.x1() as f64 + 1.0, y + 0.125)]]
                    .into_iter(),
            );
            let number = id.to_string();
            let size =
                (0.9 * SIDE as f64 / (COLUMN_WIDTH * number.len() as f64)).min(0.5 * SIDE as f64);
            svg.text(Rgb::WHITE, scene.point(left + 0.5, y + 0.4), size, &number);
        }
        if let Some(route) = self.route {
            let place =
                |end: Foothold| scene.point(end.x(), graph.platforms()[end.platform()].y() as f64);
            let (mut strokes, mut at) = (Vec::new(), place(route.start()));
            for link in route.links() {
                strokes.push(Stroke::Line(at, scene.point(link.takeoff(), link.path()[0].y)));
                strokes.extend(arcs(link));
                at = scene.point(link.landing(), graph.platforms()[link.to()].y() as f64);
            }
            strokes.push(Stroke::Line(at, place(route.goal())));
            svg.stroke(
                Pen { color: Rgb([0xf0, 0x4e, 0xc0]), width: 3.0, is_round: true },
                &mut strokes.into_iter(),
            );
        }
        scene.paint_marks(&mut svg, &(0..size.height));
        svg.finish()
    }
}
