//! An SVG of wall components: one path each, in the coordinates of the report.

use std::io::{self, Write};

use super::palette::Rgb;
use crate::maze::Size;
use crate::walls::{Component, Polygon, Rectangle};

const FILLS: [Rgb; 6] =
    [Rgb::BLUE, Rgb::GOLD, Rgb::GREEN, Rgb::RED, Rgb([0x8e, 0x5c, 0xd9]), Rgb([0x12, 0xa5, 0xb0])];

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
    let size = format!(
        "width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\"",
        width * zoom,
        height * zoom
    );
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} stroke-width=\"{pen}\" stroke-linejoin=\"round\">"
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
        } else {
            write!(
                out,
                "<path id=\"component-{id}\" fill=\"{fill}\" fill-opacity=\"0.6\" fill-rule=\"evenodd\" stroke=\"{}\" d=\"",
                Rgb::INK
            )?;
            for ring in component.polygons().flat_map(Polygon::rings) {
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
