//! Wall components as JSON: one object for each map.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::rings::Ring;
use crate::table::Value;
use crate::table::json::{self, Lazy};
use crate::walls::Component;

#[derive(Serialize)]
struct Report<'a, C> {
    map: usize,
    width: f64,
    height: f64,
    components: C,
    #[serde(flatten)]
    source: Source<'a>,
}

/// Where a map lies in its editor, and which level of a project it is.
#[derive(Serialize)]
pub(super) struct Source<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
}

#[derive(Serialize)]
struct Facts<P, R, C> {
    id: usize,
    cells: Value<'static>,
    r#box: [Value<'static>; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polygons: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rectangles: Option<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    convex: Option<C>,
}

#[derive(Serialize)]
struct Outline<'a, H> {
    outer: Ring<'a>,
    holes: H,
}

impl Page<'_> {
    pub(super) fn source(&self) -> Source<'_> {
        Source { origin: self.origin.corner, title: self.origin.level }
    }

    /// A component as an object. `GeoJSON` has its polygons elsewhere.
    pub(super) fn facts<'a>(
        &'a self,
        component: Component<'a>,
        has_polygons: bool,
    ) -> impl Serialize {
        let ruler = &self.ruler;
        let ring = move |corners| Ring { ruler, corners, is_closed: false, is_reversed: false };
        let polygons = move || {
            component.polygons().map(move |polygon| Outline {
                outer: ring(polygon.outer()),
                holes: Lazy(move || polygon.holes().map(ring)),
            })
        };
        let rectangles = move || component.rectangles().iter().map(|&own| ruler.rectangle(own));
        Facts {
            id: component.id(),
            cells: self.cells(component),
            r#box: ruler.rectangle(component.bounds()),
            kind: self.has_kinds.then(|| component.kind().name()),
            polygons: has_polygons.then_some(Lazy(polygons)),
            rectangles: self.options.rectangles.then_some(Lazy(rectangles)),
            convex: self.options.convex.then_some(Lazy(move || component.convex().map(ring))),
        }
    }
}

pub(super) fn write(out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
    let size = page.walls.size();
    let report = Report {
        map: page.origin.number,
        width: page.units.width(size.width as f64),
        height: page.units.height(size.height as f64),
        components: Lazy(|| page.components().map(|own| page.facts(own, page.options.outlines))),
        source: page.source(),
    };
    json::write_line(out, &report)
}
