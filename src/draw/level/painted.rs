//! A level as SVG or PNG: with every arc, or with what its check found.

use std::io::{self, Write};
use std::ops::Range;

use super::LevelPicture;
use super::furniture::{ALARM, SIDE, label, paint_furniture, paint_marks, ring, with_scene};
use crate::draw::DrawError;
use crate::draw::palette::Rgb;
use crate::draw::raster::{Colors, write_png};
use crate::draw::scene::Scene;
use crate::draw::surface::{COLUMN_WIDTH, Pen, Point, Stroke, Surface};
use crate::draw::svg::Svg;
use crate::maze::Cell;
use crate::platforms::{AirMove, Finding, Link, LinkKind, Movement, Parts, Waypoint};

const ROUTE: Pen = Pen { color: Rgb([0xf0, 0x4e, 0xc0]), width: 3.0, is_round: true };
const DEVICE: Rgb = Rgb([0x7b, 0x3f, 0xc4]);

impl LevelPicture<'_> {
    /// Draws it as SVG.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        self.with_scene(|scene| {
            let mut svg = Svg::new(out, &scene.frame, self.map.notes().title());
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
        let divide = self.map.notes().divide();
        let headroom = match self.findings {
            // Room for a label above the first row.
            Some(_) => {
                self.headroom(self.moves()).max(2 * divide)
                    + divide * usize::from(self.slack.is_some())
            }
            None => self.headroom(self.graph.links().iter().chain(self.moves())),
        };
        with_scene(self.map, self.map.notes().title(), headroom, paint)
    }

    fn paint(&self, scene: &Scene<'_>, surface: &mut dyn Surface, rows: &Range<usize>) {
        paint_furniture(self.map, scene, surface, rows);
        if self.findings.is_none() {
            self.paint_links(scene, surface, rows);
        }
        // The rows of a divided track are too close for their numbers.
        let is_shown = |id: usize| {
            let platform = &self.graph.platforms()[id];
            let is_near =
                platform.y() + SIDE / scene.frame.side >= rows.start && platform.y() <= rows.end;
            is_near && (!platform.is_lift() || self.map.notes().divide() == 1)
        };
        for (id, &is_reachable) in self.reachable.iter().enumerate().filter(|&(id, _)| is_shown(id))
        {
            match (is_reachable, &self.findings) {
                (true, _) => self.paint_platform(scene, surface, id, Rgb::GREEN),
                (false, None) => self.paint_platform(scene, surface, id, Rgb::RED),
                (false, Some(_)) => {}
            }
        }
        self.paint_route(scene, surface);
        paint_marks(scene, surface, rows);
        self.paint_deciding_move(scene, surface);
        let mut labelled = Vec::new();
        self.findings()
            .filter(|own| !matches!(own, Finding::Tight(..)))
            .for_each(|finding| self.paint_finding(scene, surface, finding, &mut labelled));
    }

    fn paint_links(&self, scene: &Scene<'_>, surface: &mut dyn Surface, rows: &Range<usize>) {
        let is_in_rows = |link: &&Link| {
            let mut heights = link.path().iter().map(|point| point.y.max(0.0));
            heights.clone().any(|y| y <= rows.end as f64) && heights.any(|y| y >= rows.start as f64)
        };
        for link in self.graph.links().iter().filter(is_in_rows) {
            let color = match link.kind() {
                LinkKind::Fall => Rgb::SLATE,
                LinkKind::Jump => Rgb::BLUE,
                LinkKind::Climb => Rgb::GOLD,
                LinkKind::AirJump | LinkKind::WallJump => Rgb::GREEN,
                LinkKind::Dash => Rgb::EMBER,
                LinkKind::Spring | LinkKind::Door | LinkKind::Ride => DEVICE,
                LinkKind::Walk | LinkKind::Crawl => Rgb::BROWN,
            };
            let title = format!("{} from {} to {}", link.kind(), link.from(), link.to());
            surface.stroke_faintly(
                Pen { color, width: 1.0, is_round: true },
                &title,
                &mut arcs(scene, link, &self.graph.scaled),
            );
        }
    }

    /// A line along its top, and a tab with its number.
    fn paint_platform(&self, scene: &Scene<'_>, surface: &mut dyn Surface, id: usize, color: Rgb) {
        let (platform, side) = (&self.graph.platforms()[id], SIDE as f64);
        let (left, top) = scene.point(platform.x0() as f64, platform.y() as f64);
        let (right, _) = scene.point(platform.x1() as f64 + 1.0, 0.0);
        let width = side.min(right - left);
        let (corner, line) = ((left + width, top + 0.75 * width), (right, top + 0.125 * side));
        surface.fill(color, &mut [[(left, top), corner], [(left, top), line]].into_iter());
        let number = id.to_string();
        let font = (0.9 * width / (COLUMN_WIDTH * number.len() as f64)).min(0.5 * width);
        surface.text(Rgb::WHITE, (left + 0.5 * width, top + 0.4 * width), font, &number);
    }

    fn paint_route(&self, scene: &Scene<'_>, surface: &mut dyn Surface) {
        let Some(route) = self.route else { return };
        let place = |[x, y]: [f64; 2]| scene.point(x, y);
        let (mut strokes, mut at) = (Vec::new(), place(self.graph.point(route.start())));
        for link in self.moves() {
            let [first, last] = [0, link.path().len() - 1].map(|nth| link.path()[nth]);
            strokes.push(Stroke::Line(at, scene.point(first.x, first.y)));
            strokes.extend(arcs(scene, link, &self.graph.scaled));
            at = scene.point(last.x, last.y);
        }
        if route.finish().is_none() {
            strokes.push(Stroke::Line(at, place(self.graph.point(route.goal()))));
        }
        surface.stroke(ROUTE, &mut strokes.into_iter());
    }

    fn paint_deciding_move(&self, scene: &Scene<'_>, surface: &mut dyn Surface) {
        let Some(((link, movement), slack)) = self.deciding_move().zip(self.slack) else { return };
        surface.stroke(ALARM, &mut arcs(scene, link, &movement));
        let top = link.path().iter().fold(f64::MAX, |top, point| top.min(point.y));
        let (x, y) = scene.point(f64::midpoint(link.takeoff(), link.landing()), top);
        label(scene, surface, (x, y - 0.55 * SIDE as f64), &format!("slack {}%", slack.percent));
    }

    /// `labelled` has the places of the items that have a label, which come in reading order.
    fn paint_finding(
        &self,
        scene: &Scene<'_>,
        surface: &mut dyn Surface,
        finding: &Finding,
        labelled: &mut Vec<Point>,
    ) {
        let (side, Cell { x, y }) = (SIDE as f64, finding.place());
        if let Finding::SoftLock(_, id) = *finding {
            self.paint_platform(scene, surface, id, ALARM.color);
            let end = self.graph.platforms()[id].x1() + 1;
            let [left, right] = [x, end].map(|x| scene.point(x as f64, y as f64));
            surface.stroke(
                Pen { width: 6.0, ..ALARM },
                &mut std::iter::once(Stroke::Line(left, right)),
            );
            return label(
                scene,
                surface,
                (f64::midpoint(left.0, right.0), left.1 - 0.6 * side),
                "soft-lock",
            );
        }
        let foot = scene.point(x as f64 + 0.5, y as f64 + 1.0);
        let centre = (foot.0, foot.1 - 0.5 * side);
        if let Some(miss) = finding.miss() {
            let [x, y] = miss.closest;
            let feet = scene.point(x, y);
            surface.stroke(Pen { width: 2.0, ..ALARM }, &mut dashes(feet, centre));
            surface.disc(ALARM.color, feet, 0.3 * side);
            label(scene, surface, (feet.0, feet.1 + 0.75 * side), "closest");
        }
        surface.stroke(ALARM, &mut ring(centre, 0.65 * side));
        if finding.item().is_some() {
            // One label does for a cluster.
            let mut above =
                labelled.iter().rev().take_while(|(_, y)| (centre.1 - y).abs() < 3.0 * side);
            if above.any(|(x, _)| (centre.0 - x).abs() < 5.5 * side) {
                return;
            }
            labelled.push(centre);
        }
        label(scene, surface, (centre.0, centre.1 - 1.1 * side), &finding.kind().replace('-', " "));
    }
}

/// From door to door it is a dashed line.
fn arcs(
    scene: &Scene<'_>,
    link: &Link,
    movement: &Movement<Parts>,
) -> impl Iterator<Item = Stroke> {
    let doors = link.path().windows(2).filter(|pair| pair[1].air_move == Some(AirMove::Door));
    let place = |point: Waypoint| scene.point(point.x, point.y - movement.body_height / 2.0);
    let curves =
        link.curves(movement).map(|curve| Stroke::Curve(curve.map(|(x, y)| scene.point(x, y))));
    curves.chain(doors.flat_map(move |pair| dashes(place(pair[0]), place(pair[1]))))
}

fn dashes(from: Point, to: Point) -> impl Iterator<Item = Stroke> {
    let count = ((to.0 - from.0).abs().max((to.1 - from.1).abs()) / 12.0).ceil();
    let at = move |dash: f64| {
        (from.0 + (to.0 - from.0) * dash / count, from.1 + (to.1 - from.1) * dash / count)
    };
    (0..count as u32).map(f64::from).map(move |dash| Stroke::Line(at(dash), at(dash + 0.5)))
}
