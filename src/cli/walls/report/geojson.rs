//! Wall components as `GeoJSON`: one collection for all the maps.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::json::{Facts, push_unclosed};
use super::rings::{push_list, spill};
use crate::walls::Polygon;

#[derive(Default)]
pub(super) struct Collection {
    is_begun: bool,
    has_features: bool,
    /// Ids run on through all maps.
    next_id: usize,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a, R> {
    id: usize,
    properties: Properties<'a, R>,
}

#[derive(Serialize)]
struct Properties<'a, R> {
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "Option::is_none")]
    rectangles: Option<R>,
    map: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
}

impl Collection {
    pub fn add(&mut self, out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_begun, true) {
            out.write_all(b"{\"type\":\"FeatureCollection\",\"features\":[")?;
        }
        let (first_id, text) = (self.next_id, &mut Vec::new());
        for component in page.components() {
            if std::mem::replace(&mut self.has_features, true) {
                text.push(b',');
            }
            let properties = Properties {
                facts: page.facts(component),
                rectangles: page.rectangles(component),
                map: page.origin.number,
                origin: page.origin.corner,
                title: page.origin.level,
            };
            let id = first_id + component.id();
            self.next_id = id + 1;
            push_unclosed(text, &Feature { id, properties })?;
            let mut push_polygon = |text: &mut Vec<u8>, polygon: Polygon<'_>| {
                push_list(text, polygon.rings(), |text, ring| {
                    page.ruler.push_ring(out, text, ring, true)
                })
            };
            text.extend_from_slice(b",\"geometry\":");
            match (component.polygons().next(), component.polygons().nth(1)) {
                (None, _) => text.extend_from_slice(b"null"),
                (Some(polygon), None) => {
                    text.extend_from_slice(b"{\"type\":\"Polygon\",\"coordinates\":");
                    push_polygon(text, polygon)?;
                    text.push(b'}');
                }
                _ => {
                    text.extend_from_slice(b"{\"type\":\"MultiPolygon\",\"coordinates\":");
                    push_list(text, component.polygons(), push_polygon)?;
                    text.push(b'}');
                }
            }
            text.push(b'}');
            spill(out, text)?;
        }
        Ok(())
    }

    pub fn finish(&self, out: &mut impl Write) -> io::Result<()> {
        if self.is_begun { out.write_all(b"]}\n") } else { Ok(()) }
    }
}
