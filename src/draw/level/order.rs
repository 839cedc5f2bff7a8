//! A level of a game, with its regions coloured by the order in which they open.

use std::io::{self, Write};
use std::ops::Range;

use super::furniture::{ALARM, SIDE, label, paint_furniture, paint_marks, ring, with_scene};
use crate::draw::DrawError;
use crate::draw::palette::Rgb;
use crate::draw::raster::{Colors, write_png};
use crate::draw::scene::Scene;
use crate::draw::surface::{Pen, Surface};
use crate::draw::svg::Svg;
use crate::game::{Play, World};
use crate::maze::Cell;
use crate::platforms::{Finding, Footing, Site};
use crate::support::bit_grid::BitGrid;
use crate::tiles::legend::Meaning;
use crate::tiles::{Prop, TileMap};

/// Light, so that marks show on them, and each unlike the one before. They repeat after the last.
const TINTS: [Rgb; 8] = [
    Rgb([0xb8, 0xe6, 0xb0]),
    Rgb([0xa9, 0xd3, 0xf5]),
    Rgb([0xfd, 0xe6, 0x8a]),
    Rgb([0xf5, 0xb8, 0xd8]),
    Rgb([0xa0, 0xe8, 0xe0]),
    Rgb([0xfd, 0xc5, 0x9a]),
    Rgb([0xcd, 0xbd, 0xf2]),
    Rgb([0xd5, 0xd9, 0xb0]),
];
const PROP: Rgb = Rgb([0x7b, 0x3f, 0xc4]);

/// One map of a game, as `maze-game` draws it. Each region has the number of its turn, and what no
/// play reaches stays white.
pub struct OrderPicture<'a> {
    map: &'a TileMap,
    title: String,
    /// For each turn, the boxes of tiles that the body first gets to then.
    turns: Vec<Vec<[Range<usize>; 2]>>,
    findings: Vec<&'a Finding>,
}

impl<'a> OrderPicture<'a> {
    /// `area` is the number of the map. Those of the failures are marked that lie in it.
    pub fn new(
        world: &'a World,
        play: &Play<'_>,
        area: usize,
        failures: &[&'a (Site, Finding)],
    ) -> Self {
        let own = &world.areas()[area];
        let map = own.map();
        let body = own.body_in_parts();
        let is_from_above = world.options().is_from_above;
        let mut is_painted = BitGrid::new(map.size());
        let mut turns = Vec::new();
        for footings in play.footings_in_order(area).chunk_by(|a, b| a.0 == b.0) {
            let mut boxes = Vec::new();
            for &(_, Footing { y, x0, x1, .. }) in footings {
                let (columns, rows) = if is_from_above {
                    (x0..x1 + body.width, y..y + body.height)
                } else {
                    (x0..x1 + 1, y.saturating_sub(body.height)..y.max(1))
                };
                for y in rows {
                    let new: Vec<_> = is_painted.runs(y..y + 1, columns.clone(), false).collect();
                    new.iter().cloned().flatten().for_each(|x| is_painted.set(x, y));
                    boxes.extend(new.into_iter().map(|run| [run, y..y + 1]));
                }
            }
            turns.extend((!boxes.is_empty()).then_some(boxes));
        }
        let names = crate::support::text::listed(
            own.levels().iter().map(crate::game::Level::name),
            ", ",
            3,
        );
        let here = failures.iter().filter(|(site, _)| site.level == area);
        Self {
            map,
            title: format!("{names}: the order in which it opens"),
            turns,
            findings: here.map(|own| &own.1).collect(),
        }
    }

    /// Draws it as SVG.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        self.with_scene(|scene| {
            let mut svg = Svg::new(out, &scene.frame, Some(&self.title));
            self.paint(scene, &mut svg, &(0..scene.size.height));
            svg.finish()
        })
    }

    /// Draws it as PNG.
    ///
    /// # Errors
    /// If the picture is over a limit, or writing fails.
    pub fn write_png(&self, out: &mut impl Write) -> Result<(), DrawError> {
        self.with_scene(|scene| {
            write_png(out, &scene.frame, Colors::Any, |band, rows| self.paint(scene, band, rows))
        })
        .map(drop)
    }

    fn with_scene<T>(&self, paint: impl FnOnce(&Scene<'_>) -> T) -> T {
        with_scene(self.map, Some(&self.title), self.map.notes().divide(), paint)
    }

    fn paint(&self, scene: &Scene<'_>, surface: &mut dyn Surface, rows: &Range<usize>) {
        let corners = |[columns, rows]: &[Range<usize>; 2]| {
            [
                scene.point(columns.start as f64, rows.start as f64),
                scene.point(columns.end as f64, rows.end as f64),
            ]
        };
        for (boxes, &tint) in self.turns.iter().zip(TINTS.iter().cycle()) {
            surface.fill(tint, &mut boxes.iter().map(corners));
        }
        paint_furniture(self.map, scene, surface, rows);
        self.map.props().into_iter().for_each(|prop| paint_prop(scene, surface, prop));
        paint_marks(scene, surface, rows);
        for (boxes, number) in self.turns.iter().zip(1..) {
            let is_free =
                |&tile: &Cell| scene.marks.at(tile).is_none() && !self.map.tile(tile).blocks();
            let tiles = boxes
                .iter()
                .flat_map(|[columns, rows]| columns.clone().map(|x| Cell::new(x, rows.start)));
            let free: Vec<_> = tiles.filter(is_free).collect();
            if let Some(&Cell { x, y }) = free.get(free.len() / 2) {
                surface.text(
                    Rgb::INK,
                    scene.point(x as f64 + 0.5, y as f64 + 0.5),
                    14.0,
                    &i32::to_string(&number),
                );
            }
        }
        for finding in self.findings.iter().filter(|own| own.kind() != "unreachable-level") {
            let Cell { x, y } = finding.place();
            let (x, y) = scene.point(x as f64 + 0.5, y as f64 + 0.5);
            surface.stroke(Pen { width: 3.0, ..ALARM }, &mut ring((x, y), 0.65 * SIDE as f64));
            label(scene, surface, (x, y - 1.1 * SIDE as f64), &finding.kind().replace('-', " "));
        }
    }
}

/// A lock is filled, and what is yet to come is an outline.
fn paint_prop(scene: &Scene<'_>, surface: &mut dyn Surface, prop: &Prop) {
    let sign = match prop.meaning {
        Meaning::Tile(_) if prop.script.terms.needs.is_empty() => "L",
        Meaning::Tile(_) => "+",
        Meaning::Exit { .. } => "E",
        _ => return,
    };
    let (ground, ink) =
        if sign == "L" { (PROP, Rgb::WHITE) } else { (super::furniture::DEVICE_TINT, PROP) };
    let corners =
        |&Cell { x, y }: &Cell| [0.0, 1.0].map(|by| scene.point(x as f64 + by, y as f64 + by));
    surface.fill(ground, &mut prop.tiles.iter().map(corners));
    let [(left, top), _] = corners(&prop.tiles[0]);
    let [_, (right, bottom)] = corners(&prop.tiles[prop.tiles.len() - 1]);
    surface.text(ink, (f64::midpoint(left, right), f64::midpoint(top, bottom)), 14.0, sign);
}
