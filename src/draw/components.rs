//! An SVG of wall components: one path each, in the coordinates of the report.

use std::io::{self, Write};

use super::palette::Rgb;
use super::svg::PIECES_PER_PATH;
use crate::maze::Size;
use crate::support::text::Decimal;
use crate::tiles::Units;
use crate::walls::{Component, Corner, Polygon, Rectangle};

const FILLS: [Rgb; 6] =
    [Rgb::BLUE, Rgb::GOLD, Rgb::GREEN, Rgb::RED, Rgb([0x8e, 0x5c, 0xd9]), Rgb([0x12, 0xa5, 0xb0])];

/// On a larger map, one path for a whole component could be more than XML parsers take.
const SMALL_MAP_TILES: usize = 1001 * 1001;

/// Draws wall components as `maze-walls` does: a path each, in the coordinates of some units. Where a
/// unit is a tile or more, the picture is enlarged to be seen.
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
/// assert_eq!(String::from_utf8(svg)?.matches("<path").count(), 2);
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
    let (across, down) = (units.width(size.width as f64), units.height(size.height as f64));
    let step = units.width(1.0).max(units.height(1.0));
    let zoom =
        if step <= 1.0 { (1200.0 / across.max(down)).floor().clamp(1.0, 32.0 / step) } else { 1.0 };
    let pen = Decimal(units.width(1.0).min(units.height(1.0)) / 16.0);
    let ([left, top], [width, height]) =
        (at(units, Corner::default()), [across, down].map(Decimal));
    let frame = format!(
        "width=\"{}\" height=\"{}\" viewBox=\"{left} {top} {width} {height}\"",
        Decimal(across * zoom),
        Decimal(down * zoom)
    );
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {frame} stroke-width=\"{pen}\" stroke-linejoin=\"round\">"
    )?;
    let corner = if (left.0, top.0) == (0.0, 0.0) {
        String::new()
    } else {
        format!(" x=\"{left}\" y=\"{top}\"")
    };
    writeln!(out, "<rect{corner} width=\"{width}\" height=\"{height}\" fill=\"{}\"/>", Rgb::WHITE)?;
    let write_box = |out: &mut dyn Write, Rectangle { min, max }: Rectangle, color: Rgb| {
        let [x, y] = at(units, min);
        let [width, height] =
            [units.width((max.x - min.x).into()), units.height((max.y - min.y).into())]
                .map(Decimal);
        writeln!(
            out,
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"{color}\"/>"
        )
    };
    for component in components {
        let (id, fill) = (component.id(), FILLS[component.id() % FILLS.len()]);
        if component.polygons().next().is_none() {
            write_box(out, component.bounds(), fill)?;
        } else if size.area() > SMALL_MAP_TILES
            && rings(component).map(<[_]>::len).sum::<usize>() > PIECES_PER_PATH
        {
            write_in_pieces(out, component, fill, units)?;
        } else {
            write!(
                out,
                "<path id=\"component-{id}\" fill=\"{fill}\" fill-opacity=\"0.6\" fill-rule=\"evenodd\" stroke=\"{}\" d=\"",
                Rgb::INK
            )?;
            for ring in rings(component) {
                for (index, &corner) in ring.iter().enumerate() {
                    let [x, y] = at(units, corner);
                    write!(out, "{}{x} {y}", if index == 0 { 'M' } else { 'L' })?;
                }
                out.write_all(b"Z")?;
            }
            out.write_all(b"\"/>\n")?;
        }
        component
            .rectangles()
            .iter()
            .try_for_each(|&rectangle| write_box(out, rectangle, Rgb::INK))?;
    }
    out.write_all(b"</svg>\n")
}

fn at(units: Units, Corner { x, y }: Corner) -> [Decimal; 2] {
    units.point([x, y].map(f64::from)).map(Decimal)
}

fn rings(component: Component<'_>) -> impl Iterator<Item = &[Corner]> {
    component.polygons().flat_map(Polygon::rings)
}

/// A component as a group of short paths: its runs of tiles, then its edges.
fn write_in_pieces(
    out: &mut impl Write,
    component: Component<'_>,
    fill: Rgb,
    units: Units,
) -> io::Result<()> {
    let edges = || rings(component).flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    // Along a row, the upright edges are the starts and the ends of its runs in turn.
    let crossings =
        edges().flat_map(|(from, to)| (from.y.min(to.y)..from.y.max(to.y)).map(|y| (y, from.x)));
    let mut crossings: Vec<_> = crossings.collect();
    crossings.sort_unstable();
    let row = Decimal(units.height(1.0));
    writeln!(out, "<g id=\"component-{}\">", component.id())?;
    for runs in crossings.as_chunks().0.chunks(PIECES_PER_PATH) {
        write!(
            out,
            "<path fill=\"{fill}\" fill-opacity=\"0.6\" shape-rendering=\"crispEdges\" d=\""
        )?;
        for &[(y, start), (_, end)] in runs {
            let [[start, y], [end, _]] = [start, end].map(|x| at(units, Corner { x, y }));
            write!(out, "M{start} {y}H{end}v{row}H{start}z")?;
        }
        out.write_all(b"\"/>\n")?;
    }
    let mut edges = edges().peekable();
    while edges.peek().is_some() {
        write!(out, "<path fill=\"none\" stroke=\"{}\" stroke-linecap=\"round\" d=\"", Rgb::INK)?;
        let mut pen = None;
        for (from, to) in edges.by_ref().take(PIECES_PER_PATH) {
            if pen.replace(to) != Some(from) {
                let [x, y] = at(units, *from);
                write!(out, "M{x} {y}")?;
            }
            let [x, y] = at(units, *to);
            write!(out, "L{x} {y}")?;
        }
        out.write_all(b"\"/>\n")?;
    }
    out.write_all(b"</g>\n")
}
