//! Wall components as `GeoJSON`: one collection for all the maps.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::json::Source;
use super::rings::Ring;
use crate::table::json::{self, Lazy};
use crate::walls::Component;

/// It stays open from one map to the next, so only its features are written as values.
#[derive(Default)]
pub(super) struct Collection {
    is_begun: bool,
    /// Ids run on through all maps.
    next_id: usize,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a, F, G> {
    id: usize,
    properties: Properties<'a, F>,
    geometry: G,
}

#[derive(Serialize)]
struct Properties<'a, F> {
    #[serde(flatten)]
    facts: F,
    map: usize,
    #[serde(flatten)]
    source: Source<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry<P, M> {
    Polygon(P),
    MultiPolygon(M),
}

impl Collection {
    pub fn add(&mut self, out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_begun, true) {
            out.write_all(b"{\"type\":\"FeatureCollection\",\"features\":[")?;
        }
        let first_id = self.next_id;
        for component in page.components() {
            if self.next_id > 0 {
                out.write_all(b",")?;
            }
            let id = first_id + component.id();
            self.next_id = id + 1;
            let properties = Properties {
                facts: page.facts(component, false),
                map: page.origin.number,
                source: page.source(),
            };
            json::write(out, &Feature { id, properties, geometry: geometry(page, component) })?;
        }
        Ok(())
    }

    pub fn finish(&self, out: &mut impl Write) -> io::Result<()> {
        if self.is_begun { out.write_all(b"]}\n") } else { Ok(()) }
    }
}

/// `None` without outlines.
fn geometry<'a>(page: &'a Page<'a>, component: Component<'a>) -> Option<impl Serialize> {
    // An outer ring must run anticlockwise in the numbers that are written.
    let is_reversed = page.ruler.is_y_up();
    let ring = move |corners| Ring { ruler: &page.ruler, corners, is_closed: true, is_reversed };
    let polygons = move || component.polygons().map(move |own| Lazy(move || own.rings().map(ring)));
    match polygons().nth(1) {
        None => polygons().next().map(Geometry::Polygon),
        Some(_) => Some(Geometry::MultiPolygon(Lazy(polygons))),
    }
}
