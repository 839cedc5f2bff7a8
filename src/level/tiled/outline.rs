//! The shape that the attributes of an object give it.

use super::node::{Node, pixels};
use crate::input::Problem;
use crate::level::{Point, Shape};

const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

pub(super) fn size_of(object: &Node) -> Result<Point, Problem> {
    Ok([object.pixels("width")?.unwrap_or(0.0), object.pixels("height")?.unwrap_or(0.0)])
}

/// Turns a shape about an object's own point, and puts it there.
pub(super) fn placed(shape: Shape, object: &Node) -> Result<Shape, Problem> {
    let [x, y, rotation] =
        ["x", "y", "rotation"].map(|name| object.pixels(name).map(|own| own.unwrap_or(0.0)));
    Ok(shape.turned(rotation?).moved([x?, y?]))
}

/// The shape of an object that is no tile.
pub(super) fn plain_shape(object: &Node) -> Result<Shape, Problem> {
    placed(unplaced_shape(object)?, object)
}

/// The same from the object's own point, before it is turned.
pub(super) fn unplaced_shape(object: &Node) -> Result<Shape, Problem> {
    let size @ [width, height] = size_of(object)?;
    let points = |node: &Node| {
        let point =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([pixels(x)?, pixels(y)?]));
        let points: Option<Vec<_>> =
            node.text("points").unwrap_or_default().split_whitespace().map(point).collect();
        points.filter(|points| !points.is_empty()).ok_or_else(|| {
            Problem::at(
                object.position,
                format!("the points of a {} must be pairs such as 0,0 16,-8", node.tag),
            )
        })
    };
    let form = object.children.iter().find(|child| SHAPES.contains(&child.tag.as_str()));
    Ok(match form.map(|node| (node.tag.as_str(), node)) {
        Some(("point", _)) => Shape::Point([0.0; 2]),
        Some(("polygon", node)) => Shape::Polygon(points(node)?),
        Some(("polyline", node)) => Shape::Line(points(node)?),
        Some(("ellipse", _)) if width * height > 0.0 => {
            Shape::rounded(size, [width / 2.0, height / 2.0])
        }
        Some(("capsule", _)) if width * height > 0.0 => {
            Shape::rounded(size, [width.min(height) / 2.0; 2])
        }
        _ => Shape::rectangle([0.0; 2], size),
    })
}
