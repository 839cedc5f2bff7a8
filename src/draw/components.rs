//! An SVG of wall components: one path each, in the coordinates of the report.

use std::io::{self, Write};

use super::palette::Rgb;
use super::svg::PIECES_PER_PATH;
use crate::maze::Size;
use crate::walls::{Component, Corner, Polygon, Rectangle};

const FILLS: [Rgb; 6] =
    [Rgb::BLUE, Rgb::GOLD, Rgb::GREEN, Rgb::RED, Rgb([0x8e, 0x5c, 0xd9]), Rgb([0x12, 0xa5, 0xb0])];

/// On a larger map, one path for a whole component could be more than XML parsers take.
const SMALL_MAP_TILES: usize = 1001 * 1001;

/// Without a `scale`, a unit is a tile and the picture is enlarged to be seen.
pub(crate) fn write_svg<'a>(
    out: &mut impl Write,
    size: Size,
    components: impl Iterator<Item = Component<'a>>,
    scale: u64,
) -> io::Result<()> {
    let (width, height) = (size.width as u64 * scale, size.height as u64 * scale);
    let zoom = if scale == 1 { (1200 / width.max(height)).clamp(1, 32) } else { 1 };
    let pen = crate::text::Decimal(scale as f64 / 16.0);
    let frame = format!(
        "width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\"",
        width * zoom,
        height * zoom
    );
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {frame} stroke-width=\"{pen}\" stroke-linejoin=\"round\">"
    )?;
    writeln!(out, "<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>", Rgb::WHITE)?;
    let write_box = |out: &mut dyn Write, Rectangle { min, max }: Rectangle, color: Rgb| {
        let [x, y, width, height] =
            [min.x, min.y, max.x - min.x, max.y - min.y].map(|length| u64::from(length) * scale);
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
            write_in_pieces(out, component, fill, scale)?;
        } else {
            write!(
                out,
                "<path id=\"component-{id}\" fill=\"{fill}\" fill-opacity=\"0.6\" fill-rule=\"evenodd\" stroke=\"{}\" d=\"",
                Rgb::INK
            )?;
            for ring in rings(component) {
                for (index, corner) in ring.iter().enumerate() {
                    write!(
                        out,
                        "{}{} {}",
                        if index == 0 { 'M' } else { 'L' },
                        u64::from(corner.x) * scale,
                        u64::from(corner.y) * scale
                    )?;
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

fn rings(component: Component<'_>) -> impl Iterator<Item = &[Corner]> {
    component.polygons().flat_map(Polygon::rings)
}

/// A component as a group of short paths: its runs of tiles, then its edges.
fn write_in_pieces(
    out: &mut impl Write,
    component: Component<'_>,
    fill: Rgb,
    scale: u64,
) -> io::Result<()> {
    let edges = || rings(component).flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    // Along a row, the upright edges are the starts and the ends of its runs in turn.
    let crossings =
        edges().flat_map(|(from, to)| (from.y.min(to.y)..from.y.max(to.y)).map(|y| (y, from.x)));
    let mut crossings: Vec<_> = crossings.collect();
    crossings.sort_unstable();
    let at = |place: u32| u64::from(place) * scale;
    writeln!(out, "<g id=\"component-{}\">", component.id())?;
    for runs in crossings.as_chunks().0.chunks(PIECES_PER_PATH) {
        write!(
            out,
            "<path fill=\"{fill}\" fill-opacity=\"0.6\" shape-rendering=\"crispEdges\" d=\""
        )?;
        for &[(y, start), (_, end)] in runs {
            write!(out, "M{} {}H{}v{scale}H{}z", at(start), at(y), at(end), at(start))?;
        }
        out.write_all(b"\"/>\n")?;
    }
    let mut edges = edges().peekable();
    while edges.peek().is_some() {
        write!(out, "<path fill=\"none\" stroke=\"{}\" stroke-linecap=\"round\" d=\"", Rgb::INK)?;
        let mut pen = None;
        for (from, to) in edges.by_ref().take(PIECES_PER_PATH) {
            if pen.replace(to) != Some(from) {
                write!(out, "M{} {}", at(from.x), at(from.y))?;
            }
            write!(out, "L{} {}", at(to.x), at(to.y))?;
        }
        out.write_all(b"\"/>\n")?;
    }
    out.write_all(b"</g>\n")
}
