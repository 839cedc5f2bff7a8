//! Wall components as text, CSV and SQL.

use std::cell::RefCell;
use std::io::{self, Write};

use super::Page;
use super::rings::spill;
use crate::table::schema::{
    COMPONENTS, COMPONENTS_WITH_KINDS, CONVEX, CORNERS, RECTANGLES, RECTANGLES_WITH_KINDS, RINGS,
    Table,
};
use crate::table::{Dialect, TableWriter, Value, row};
use crate::walls::Component;

pub(super) fn components_table(has_kinds: bool) -> &'static Table {
    if has_kinds { &COMPONENTS_WITH_KINDS } else { &COMPONENTS }
}

pub(super) fn rectangles_table(has_kinds: bool) -> &'static Table {
    if has_kinds { &RECTANGLES_WITH_KINDS } else { &RECTANGLES }
}

/// The last field is only for a table that has it.
#[inline]
fn summary(page: &Page<'_>, component: Component<'_>) -> [Value<'static>; 8] {
    let ([x0, y0, x1, y1], kind) =
        (page.ruler.rectangle(component.bounds()), component.kind().name());
    row![page.origin.number, component.id(), page.cells(component), x0, y0, x1, y1, kind]
}

fn write_summaries(
    out: &mut impl Write,
    writer: &mut TableWriter,
    page: &Page<'_>,
) -> io::Result<()> {
    let columns = components_table(page.has_kinds).columns.len();
    page.components().try_for_each(|own| writer.row(out, &summary(page, own)[..columns]))
}

/// The table of components, whose rows carry their rings and rectangles.
pub(super) fn write_overview(
    out: &mut impl Write,
    writer: &mut TableWriter,
    page: &Page<'_>,
) -> io::Result<()> {
    let Page { options, ruler, .. } = *page;
    let extra = [
        options.outlines.then_some("rings"),
        options.rectangles.then_some("rectangles"),
        options.convex.then_some("convex"),
    ];
    let extra: Vec<_> = extra.into_iter().flatten().collect();
    let table = components_table(page.has_kinds);
    writer.select(out, table, &extra)?;
    if extra.is_empty() {
        return write_summaries(out, writer, page);
    }
    let (scratch, columns) = (RefCell::new(Vec::new()), table.columns.len());
    for component in page.components() {
        let rings = |out: &mut dyn Write| {
            let text = &mut *scratch.borrow_mut();
            let rings = component.polygons().flat_map(|polygon| polygon.rings().enumerate());
            for (number, (nth, ring)) in rings.enumerate() {
                text.extend_from_slice(match (number, nth) {
                    (0, _) => b"outer",
                    (_, 0) => b"; outer",
                    _ => b"; hole",
                });
                ruler.push_corners(out, text, ring)?;
            }
            spill(out, text)
        };
        let rectangles = |out: &mut dyn Write| {
            let text = &mut *scratch.borrow_mut();
            for &found in component.rectangles() {
                for (number, after) in ruler.rectangle(found).iter().zip(*b",,, ") {
                    number.spell(Dialect::Text, text);
                    text.push(after);
                }
            }
            text.pop();
            spill(out, text)
        };
        let convex = |out: &mut dyn Write| {
            let text = &mut *scratch.borrow_mut();
            for (nth, ring) in component.convex().enumerate() {
                text.extend_from_slice(if nth == 0 { b"piece" } else { b"; piece" });
                ruler.push_corners(out, text, ring)?;
            }
            spill(out, text)
        };
        let mut row = [Value::Null; 11];
        row[..columns].copy_from_slice(&summary(page, component)[..columns]);
        let all = [
            (options.outlines, Value::Long(&rings)),
            (options.rectangles, Value::Long(&rectangles)),
            (options.convex, Value::Long(&convex)),
        ];
        let shown = all.into_iter().filter(|&(is_shown, _)| is_shown);
        row[columns..].iter_mut().zip(shown).for_each(|(field, (_, long))| *field = long);
        writer.row(out, &row[..columns + extra.len()])?;
    }
    Ok(())
}

pub(super) fn write(
    out: &mut impl Write,
    writer: &mut TableWriter,
    page: &Page<'_>,
) -> io::Result<()> {
    let map = page.origin.number;
    // A ring's number counts through all the polygons of its component.
    let rings = || {
        page.components().flat_map(|component| {
            let polygons = component.polygons().enumerate();
            let rings = polygons.flat_map(|(polygon, rings)| {
                rings.rings().enumerate().map(move |(nth, ring)| (polygon, nth, ring))
            });
            rings.enumerate().map(move |(number, ring)| (component.id(), number, ring))
        })
    };
    if writer.enter(out, components_table(page.has_kinds))? {
        write_summaries(out, writer, page)?;
    }
    if writer.enter(out, &RINGS)? {
        for (id, number, (polygon, nth, _)) in rings() {
            writer.row(
                out,
                &row![map, id, number, polygon, if nth == 0 { "outer" } else { "hole" }],
            )?;
        }
    }
    if writer.enter(out, &CORNERS)? {
        for (id, number, (.., ring)) in rings() {
            for (seq, &corner) in ring.iter().enumerate() {
                let [x, y] = page.ruler.corner(corner);
                writer.row(out, &row![map, id, number, seq, x, y])?;
            }
        }
    }
    let table = rectangles_table(page.has_kinds);
    if writer.enter(out, table)? {
        for component in page.components() {
            for &rectangle in component.rectangles() {
                let [x0, y0, x1, y1] = page.ruler.rectangle(rectangle);
                let row = row![map, component.id(), x0, y0, x1, y1, component.kind().name()];
                writer.row(out, &row[..table.columns.len()])?;
            }
        }
    }
    if writer.enter(out, &CONVEX)? {
        for component in page.components() {
            for (piece, ring) in component.convex().enumerate() {
                for (seq, &corner) in ring.iter().enumerate() {
                    let [x, y] = page.ruler.corner(corner);
                    writer.row(out, &row![map, component.id(), piece, seq, x, y])?;
                }
            }
        }
    }
    Ok(())
}
