//! Where a node puts what is below it.

use std::f64::consts::FRAC_PI_2;

use super::properties::Properties;
use crate::input::Problem;
use crate::level::{Point, Shape};

/// Godot saves six digits, so a half turn is 3.14159. This near, in radians, it is meant.
const NEAR_A_QUARTER_TURN: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Transform {
    /// Where a step to the right and a step down lead.
    pub axes: [Point; 2],
    pub origin: Point,
}

impl Transform {
    pub const NONE: Self = Self::shift([0.0; 2]);

    pub const fn shift(origin: Point) -> Self {
        Self { axes: [[1.0, 0.0], [0.0, 1.0]], origin }
    }

    /// A control has offsets in place of a position.
    pub fn of(node: &Properties) -> Result<Self, Problem> {
        let offset = [node.number("offset_left", 0.0)?, node.number("offset_top", 0.0)?];
        let [across, down] = node.pair("scale", [1.0; 2])?;
        let rotation = node.number("rotation", 0.0)?;
        let [x, y] = direction(rotation);
        let [skewed_x, skewed_y] = direction(rotation + node.number("skew", 0.0)?);
        Ok(Self {
            axes: [[x * across, y * across], [-skewed_y * down, skewed_x * down]],
            origin: node.pair("position", offset)?,
        })
    }

    /// For what is first moved by `inner`, and then by this.
    pub fn around(self, inner: Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.step(axis)), origin: self.point(inner.origin) }
    }

    pub fn without_shift(self) -> Self {
        Self { origin: [0.0; 2], ..self }
    }

    pub fn step(self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| self.axes[0][axis] * x + self.axes[1][axis] * y)
    }

    pub fn point(self, point: Point) -> Point {
        let [x, y] = self.step(point);
        [self.origin[0] + x, self.origin[1] + y]
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        let [[xx, xy], [yx, yy]] = self.axes;
        let keeps_boxes = xy == 0.0 && yx == 0.0 || xx == 0.0 && yy == 0.0;
        if keeps_boxes {
            shape.mapped(|own| self.point(own))
        } else {
            shape.clone().into_polygon().mapped(|own| self.point(own))
        }
    }
}

fn direction(radians: f64) -> Point {
    let quarters = (radians / FRAC_PI_2).round();
    if (radians - quarters * FRAC_PI_2).abs() > NEAR_A_QUARTER_TURN {
        return [libm::cos(radians), libm::sin(radians)];
    }
    [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][quarters.rem_euclid(4.0) as usize]
}
