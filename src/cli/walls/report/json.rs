//! Wall components as JSON. Serde writes all but the rings.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::rings::{push_list, spill};
use crate::cli::json;
use crate::cli::json::Lazy;
use crate::table::Value;
use crate::walls::Component;

/// The fields of a component that JSON and `GeoJSON` share.
#[derive(Serialize)]
pub(super) struct Facts {
    id: usize,
    cells: Value<'static>,
    r#box: [Value<'static>; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
}

impl Page<'_> {
    pub(super) fn facts(&self, component: Component<'_>) -> Facts {
        Facts {
            id: component.id(),
            cells: self.cells(component),
            kind: self.has_kinds.then(|| component.kind().name()),
            r#box: self.ruler.rectangle(component.bounds()),
        }
    }

    pub(super) fn rectangles(&self, component: Component<'_>) -> Option<impl Serialize> {
        let boxes = component.rectangles().iter().map(|&found| self.ruler.rectangle(found));
        self.options.rectangles.then_some(Lazy(boxes))
    }
}

pub(super) fn write(out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
    let (size, ruler, text) = (page.walls.size(), page.ruler, &mut Vec::new());
    let (width, height) =
        (ruler.units.width(size.width as f64), ruler.units.height(size.height as f64));
    push_unclosed(text, &Extent { width, height })?;
    text.extend_from_slice(b",\"components\":");
    push_list(text, page.components(), |text, component| {
        push_unclosed(text, &page.facts(component))?;
        if page.options.outlines {
            text.extend_from_slice(b",\"polygons\":");
            push_list(text, component.polygons(), |text, polygon| {
                text.extend_from_slice(b"{\"outer\":");
                ruler.push_ring(out, text, polygon.outer(), false)?;
                text.extend_from_slice(b",\"holes\":");
                push_list(text, polygon.holes(), |text, hole| {
                    ruler.push_ring(out, text, hole, false)
                })?;
                text.push(b'}');
                Ok(())
            })?;
        }
        if let Some(rectangles) = page.rectangles(component) {
            text.extend_from_slice(b",\"rectangles\":");
            json::write(text, &rectangles)?;
        }
        text.push(b'}');
        spill(out, text)
    })?;
    spill(out, text)?;
    writeln!(out, "{}{}}}", json::origin(page.origin.corner), json::title(page.origin.level))
}

#[derive(Serialize)]
struct Extent {
    width: f64,
    height: f64,
}

/// Appends an object without its closing brace, for rings to follow.
pub(super) fn push_unclosed(text: &mut Vec<u8>, object: &impl Serialize) -> io::Result<()> {
    json::write(text, object)?;
    text.pop();
    Ok(())
}
