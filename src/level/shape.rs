//! The form of a tile or an object.

pub(crate) type Point = [f64; 2];

/// Corners of a quarter of an ellipse. The edges then stray by a thousandth of its radius.
const ARC_CORNERS: u32 = 16;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Point(Point),
    /// Its top left and its bottom right corner.
    Box([Point; 2]),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

impl Shape {
    /// A box of no size is a point.
    pub fn rectangle([x, y]: Point, [width, height]: Point) -> Self {
        if width == 0.0 && height == 0.0 {
            return Self::Point([x, y]);
        }
        Self::Box(bounds_of(&[[x, y], [x + width, y + height]]))
    }

    /// A box if that is what the corners make, and `None` if they are too few.
    pub fn polygon(corners: Vec<Point>) -> Option<Self> {
        let whole = Self::Box(bounds_of(&corners));
        let own = Self::Polygon(corners);
        let is_straight = |[from, to]: [Point; 2]| (0..2).any(|axis| from[axis] - to[axis] == 0.0);
        let is_whole = own.points().len() == 4
            && own.edges().all(is_straight)
            && whole
                .clone()
                .into_polygon()
                .points()
                .iter()
                .all(|corner| own.points().contains(corner));
        (own.points().len() > 2).then_some(if is_whole { whole } else { own })
    }

    /// A box as its four corners, and any other shape as it is.
    pub fn into_polygon(self) -> Self {
        let Self::Box([[left, top], [right, bottom]]) = self else { return self };
        Self::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// A box from the origin, whose corners are quarters of an ellipse with these radii.
    pub fn rounded([width, height]: Point, [across, down]: Point) -> Self {
        let arc = || {
            (0..=ARC_CORNERS).map(|step| {
                (f64::from(step) / f64::from(ARC_CORNERS)) * std::f64::consts::FRAC_PI_2
            })
        };
        let insets =
            || arc().map(|angle| [across * (1.0 - angle.cos()), down * (1.0 - angle.sin())]);
        let top: Vec<_> = insets().chain(insets().rev().map(|[x, y]| [width - x, y])).collect();
        let bottom = top.iter().rev().map(|&[x, y]| [x, height - y]);
        Self::Polygon(top.iter().copied().chain(bottom).collect())
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Box(corners) => corners,
            Self::Polygon(points) | Self::Line(points) => points,
        }
    }

    pub fn bounds(&self) -> [Point; 2] {
        bounds_of(self.points())
    }

    /// For a change that keeps level edges level and upright ones upright, or swaps the two.
    #[inline]
    pub fn mapped(&self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Point(point) => Self::Point(change(*point)),
            Self::Box(corners) => Self::Box(bounds_of(&corners.map(change))),
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(change).collect()),
            Self::Line(points) => Self::Line(points.iter().copied().map(change).collect()),
        }
    }

    #[inline]
    pub fn moved(&self, [across, down]: Point) -> Self {
        self.mapped(|[x, y]| [x + across, y + down])
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let shape = match self {
            _ if degrees == 0.0 => return self,
            shape if degrees % 90.0 != 0.0 => shape.into_polygon(),
            shape => shape,
        };
        shape.mapped(|[x, y]| [x * cosine - y * sine, x * sine + y * cosine])
    }

    /// The ends of each edge of a polygon or a line.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let (points, count) = match self {
            Self::Polygon(points) => (&points[..], points.len()),
            Self::Line(points) => (&points[..], points.len().saturating_sub(1)),
            Self::Point(_) | Self::Box(_) => (&[][..], 0),
        };
        (0..count).map(move |nth| [points[nth], points[(nth + 1) % points.len()]])
    }
}

#[inline]
pub(super) fn bounds_of(points: &[Point]) -> [Point; 2] {
    points.iter().fold([[f64::MAX; 2], [f64::MIN; 2]], |[min, max], &[x, y]| {
        [[min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]]
    })
}
