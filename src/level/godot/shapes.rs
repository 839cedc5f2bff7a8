//! The shapes of bodies and areas.

use super::project::Project;
use super::properties::{Properties, Property};
use super::transform::Transform;
use crate::input::Problem;
use crate::level::{Point, Shape};
use crate::support::text::quoted;

/// In the level's pixels.
#[derive(Clone)]
pub(super) enum Outline {
    Bounded(Shape),
    HalfPlane(HalfPlane),
}

/// All that lies behind a line.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane {
    pub point: Point,
    /// It points away from it.
    pub normal: Point,
}

/// Those of a `CollisionShape2D` or a `CollisionPolygon2D`.
pub(super) fn of(
    node: &Properties,
    place: Transform,
    project: &Project<'_>,
) -> Result<Vec<Outline>, Problem> {
    let points = |own: &Properties, key| own.get(key).map_or(Ok(Vec::new()), Property::points);
    let placed =
        |shapes: Vec<Shape>| shapes.iter().map(|own| Outline::Bounded(place.shape(own))).collect();
    if node.kind() == "CollisionPolygon2D" {
        let mut corners = points(node, "polygon")?;
        if node.number("build_mode", 0.0)? == 0.0 || corners.len() < 2 {
            return Ok(placed(Shape::polygon(corners).into_iter().collect()));
        }
        corners.push(corners[0]);
        return Ok(placed(vec![Shape::Line(corners)]));
    }
    let Some(reference) = node.get("shape") else { return Ok(Vec::new()) };
    let shape = project.resource(reference, "shape")?;
    let centred =
        |own: Shape, [width, height]: Point| vec![own.moved([-width / 2.0, -height / 2.0])];
    Ok(placed(match shape.kind() {
        "RectangleShape2D" => {
            let size = shape.pair("size", [20.0; 2])?;
            centred(Shape::rectangle([0.0; 2], size), size)
        }
        kind @ ("CircleShape2D" | "CapsuleShape2D") => {
            let radius = shape.number("radius", 10.0)?;
            let height = if kind == "CapsuleShape2D" { shape.number("height", 30.0)? } else { 0.0 };
            let size = [2.0 * radius, height.max(2.0 * radius)];
            centred(Shape::rounded(size, [radius; 2]), size)
        }
        "ConvexPolygonShape2D" => Shape::polygon(points(&shape, "points")?).into_iter().collect(),
        "ConcavePolygonShape2D" => points(&shape, "segments")?
            .chunks_exact(2)
            .map(|ends| Shape::Line(ends.into()))
            .collect(),
        "SegmentShape2D" => {
            vec![Shape::Line(vec![shape.pair("a", [0.0; 2])?, shape.pair("b", [0.0, 10.0])?])]
        }
        "SeparationRayShape2D" => {
            vec![Shape::Line(vec![[0.0; 2], [0.0, shape.number("length", 20.0)?]])]
        }
        "WorldBoundaryShape2D" => {
            return Ok(vec![Outline::HalfPlane(HalfPlane::of(&shape, place)?)]);
        }
        other => return Err(shape.latest().blame(format!("{} is no known shape", quoted(other)))),
    }))
}

impl HalfPlane {
    fn of(shape: &Properties, place: Transform) -> Result<Self, Problem> {
        let normal @ [x, y] = shape.pair("normal", [0.0, -1.0])?;
        let distance = shape.number("distance", 0.0)?;
        // A scale or a skew keeps the line's direction true, but not that of its normal.
        let [along_x, along_y] = place.step([-y, x]);
        let [out_x, out_y] = place.step(normal);
        let side = (along_y * out_x - along_x * out_y).signum();
        Ok(Self {
            point: place.point([x * distance, y * distance]),
            normal: [side * along_y, -side * along_x],
        })
    }

    /// A box that is grown, if need be, to hold a `tile` of it. One that is slanted needs none.
    pub fn held_by(self, [mut min, mut max]: [Point; 2], tile: Point) -> [Point; 2] {
        for axis in (0..2).filter(|&axis| self.normal[1 - axis] == 0.0) {
            if self.normal[axis] > 0.0 {
                min[axis] = min[axis].min(self.point[axis] - tile[axis]);
            } else {
                max[axis] = max[axis].max(self.point[axis] + tile[axis]);
            }
        }
        [min, max]
    }

    /// What of it lies in a box.
    pub fn cut_to(self, frame: [Point; 2]) -> Option<Shape> {
        let height = |own: Point| {
            (0..2).map(|axis| (own[axis] - self.point[axis]) * self.normal[axis]).sum::<f64>()
        };
        let mut corners = Vec::new();
        for [from, to] in Shape::Box(frame).into_polygon().edges() {
            if height(from) <= 0.0 {
                corners.push(from);
            }
            if height(from) * height(to) < 0.0 {
                let share = height(from) / (height(from) - height(to));
                corners.push([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
        Shape::polygon(corners)
    }
}
