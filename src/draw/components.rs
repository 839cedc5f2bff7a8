//! An SVG of wall components: a group each, in the coordinates of the report.

use std::io::{self, Write};

use super::palette::Rgb;
use super::surface::{Pen, Point, Stroke, Surface};
use super::svg::{Svg, View};
use crate::maze::Size;
use crate::tiles::Units;
use crate::walls::rings::edges;
use crate::walls::{Component, Corner, Polygon, Rectangle};

/// Pale enough for an outline to show on them.
const FILLS: [Rgb; 6] = [
    Rgb([0x79, 0xa1, 0xe6]),
    Rgb([0xf1, 0xc6, 0x6d]),
    Rgb([0x76, 0xb9, 0x92]),
    Rgb([0xe6, 0x85, 0x8a]),
    Rgb([0xbb, 0x9d, 0xe8]),
    Rgb([0x71, 0xc9, 0xd0]),
];

/// Draws wall components as `maze-walls` does: a group each, with the id `component-N`, in the
/// coordinates of some units. Where a unit is a tile or more, the picture is enlarged to be seen.
///
/// ```
/// use mazekit::draw::write_components_svg;
/// use mazekit::format::read_tiles;
/// use mazekit::tiles::Units;
/// use mazekit::walls::{WallOptions, Walls};
///
/// let map = read_tiles("#.#\n".as_bytes())?;
/// let (walls, mut svg) = (Walls::find(&map, &WallOptions::default()), Vec::new());
/// write_components_svg(&mut svg, walls.size(), walls.components(), Units::tiles(&map))?;
/// assert_eq!(String::from_utf8(svg)?.matches("component-").count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_components_svg<'a>(
    out: &mut impl Write,
    size: Size,
    components: impl Iterator<Item = Component<'a>>,
    units: Units,
) -> io::Result<()> {
    let width = units.width(1.0).min(units.height(1.0)) / 16.0;
    let pen = Pen { color: Rgb::INK, width, is_round: true };
    let mut svg = Svg::of_view(out, view_of(size, units), Rgb::WHITE, None);
    for component in components {
        let units = component.units(units);
        let at = |Corner { x, y }| Point::from(units.point([x, y].map(f64::from)));
        let line = |[from, to]: [Corner; 2]| Stroke::Line(at(from), at(to));
        let color = FILLS[component.id() % FILLS.len()];
        svg.group(format_args!("component-{}", component.id()), |svg| {
            if component.polygons().next().is_none() {
                svg.stroke(Pen { color, ..pen }, &mut sides(component.bounds()).map(line));
            }
            if let Some(patches) = component.patches() {
                svg.fill_polygons(
                    color,
                    &mut patches.iter().map(|ring| ring.iter().copied().map(at)),
                );
            } else {
                svg.fill(color, &mut runs(component).map(|run| run.map(at)));
            }
            let boxes = component.rectangles().iter().copied().flat_map(sides);
            svg.stroke(
                pen,
                &mut outline(component)
                    .chain(boxes)
                    .chain(component.convex().flat_map(edges))
                    .map(line),
            );
        });
    }
    svg.finish()
}

fn view_of(size: Size, units: Units) -> View {
    let extent = [units.width(size.width as f64), units.height(size.height as f64)];
    let step = units.width(1.0).max(units.height(1.0));
    let fitting = (1200.0 / extent[0].max(extent[1])).floor();
    let zoom = if step <= 1.0 { fitting.clamp(1.0, 32.0 / step) } else { 1.0 };
    View { corner: units.point([0.0; 2]).into(), extent, zoom }
}

fn outline(component: Component<'_>) -> impl Iterator<Item = [Corner; 2]> {
    component.polygons().flat_map(Polygon::rings).flat_map(edges)
}

fn sides(rectangle: Rectangle) -> impl Iterator<Item = [Corner; 2]> {
    let corners = rectangle.corners();
    (0..4).map(move |nth| [corners[nth], corners[(nth + 1) % 4]])
}

/// Its runs of tiles, each as two corners. Unlike an outline, they can be shared among short paths.
fn runs(component: Component<'_>) -> impl Iterator<Item = [Corner; 2]> {
    // Along a row, the upright edges are the starts and the ends of its runs in turn.
    let mut crossings: Vec<_> = outline(component)
        .flat_map(|[from, to]| (from.y.min(to.y)..from.y.max(to.y)).map(move |y| (y, from.x)))
        .collect();
    crossings.sort_unstable();
    (0..crossings.len() / 2).map(move |nth| {
        let [(y, start), (_, end)] = crossings.as_chunks().0[nth];
        [Corner { x: start, y }, Corner { x: end, y: y + 1 }]
    })
}
