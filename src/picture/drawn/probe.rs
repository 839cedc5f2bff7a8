//! Looks at one side of a cell, and says whether a wall is drawn there.

use super::ink::Ink;
use super::layout::{Layout, Strokes};
use crate::maze::grid::tiling::{Edge, Point, distance};
use crate::maze::{Shape, Size};
use crate::picture::pixels::{Color, Pixels, contrast, lightness};
use crate::support::bit_grid::BitGrid;

/// Points of a side that are looked at.
const MOST_POINTS: f64 = 8.0;
/// Round bends take this share of each end of a side.
const BEND: f64 = 0.28;
/// How far a wall may be off its line in a close fit and in a rough one, as shares of a cell.
const CLOSE: f64 = 0.04;
const ROUGH: f64 = 0.1;
/// Larger cells, in pixels, have all the slack that they need in a close fit.
const LARGEST_ROUGH: f64 = 125.0;
/// A wall may have one hole in so many points, or two in a rough fit.
const POINTS_A_HOLE: u32 = 8;
/// Shares of a side that are clear of its ends, for a closer look than its points give.
const MIDDLE: [f64; 5] = [0.3, 0.4, 0.5, 0.6, 0.7];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Wall,
    Open,
    /// A part of a wall.
    Unclear,
    /// Just beyond the edge of the picture.
    CutOff,
}

/// How far a wall may be off its line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Exact,
    /// By a pixel, or a little more among large cells.
    Close,
    /// By two or more, as where the book rounds both ends of a slanted wall down, and the picture
    /// is then enlarged. A smoothed wall may also fade out for a pixel, as `ChunkyPNG`'s do.
    Rough,
}

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub layout: &'a Layout,
    ink: &'a BitGrid,
    fit: Fit,
    /// How many pixels a wall may be off its line, besides its own thickness.
    slack: usize,
    /// Pixels at each end of a side that belong to the walls that meet there.
    junction: f64,
    /// Among squares, those of every upright side and of every level one.
    square_points: Option<[Points; 2]>,
}

/// The points of a side that are looked at: so many, a step apart, as shares of its length.
#[derive(Clone, Copy)]
struct Points {
    first: f64,
    step: f64,
    count: u32,
    /// The axis of the picture that runs more across the side than along it.
    across: usize,
}

/// A side as it lies in the picture.
#[derive(Clone, Copy)]
struct Placed<'a> {
    /// Set for an arc, which is then still in the grid's units.
    layout: Option<&'a Layout>,
    edge: Edge,
}

impl Placed<'_> {
    #[inline]
    fn at(self, share: f64) -> Point {
        let point = self.edge.at(share);
        self.layout.map_or(point, |layout| layout.pixel(point))
    }
}

impl<'a> Probe<'a> {
    /// One for each of the fits that the cells are large enough for.
    pub fn each(layout: &'a Layout, ink: &'a BitGrid, fits: &[Fit]) -> impl Iterator<Item = Self> {
        fits.iter().filter_map(move |&fit| Self::new(layout, ink, fit))
    }

    /// `None` if the cells are too small for such a fit.
    pub fn new(layout: &'a Layout, ink: &'a BitGrid, fit: Fit) -> Option<Self> {
        let unit = layout.unit();
        let thickness = layout.thickness;
        let slack = match (fit, layout.shape, layout.strokes) {
            (Fit::Exact, ..) => 0.0,
            (_, _, Strokes::Inset(inset)) => {
                let paper = (2.0 * inset.half).min(1.0 - 2.0 * inset.half) * unit - thickness;
                (CLOSE * unit).max(1.0).min((paper - 0.5) / 2.0)
            }
            (_, Shape::Square, _) | (Fit::Close, ..) => {
                (CLOSE * unit).max(1.0).min((unit - thickness) / 3.0)
            }
            (Fit::Rough, ..) => (ROUGH * unit).clamp(2.0, 5.0).min((unit - thickness) / 4.0),
        } as usize;
        let smoothing = if layout.shape == Shape::Square { 0.4 } else { 1.0 };
        let junction = 0.6 * (thickness + slack as f64) + smoothing;

        let mut probe = Self { layout, ink, fit, slack, junction, square_points: None };
        let len = if let Strokes::Inset(inset) = layout.strokes { 2.0 * inset.half } else { 1.0 };
        probe.square_points = (layout.shape == Shape::Square).then(|| {
            [[0.0, len], [len, 0.0]]
                .map(|end| probe.points(probe.placed(Edge::Line([0.0; 2], end))))
        });
        // With no paper between the walls' reach, any ink would fit.
        let paper = unit - 2.0 * probe.reach();
        let is_of_use = match fit {
            Fit::Exact => paper > 0.0,
            Fit::Close => slack > 0 && paper > 1.0,
            Fit::Rough => {
                let has_room = paper > 2.0 && layout.shortest_side() > 2.0 * junction + 1.0;
                slack > 1 && has_room && layout.shape != Shape::Square && unit < LARGEST_ROUGH
            }
        };
        is_of_use.then_some(probe)
    }

    /// How far from its line the ink of a wall may be.
    pub fn reach(&self) -> f64 {
        let smoothing = if self.layout.shape == Shape::Square { 0.45 } else { 0.75 };
        self.layout.thickness / 2.0 + self.slack as f64 + smoothing
    }

    pub fn is_exact(&self) -> bool {
        self.slack == 0
    }

    #[inline]
    fn placed(&self, side: Edge) -> Placed<'a> {
        match side {
            Edge::Line(from, to) => Placed {
                layout: None,
                edge: Edge::Line(self.layout.pixel(from), self.layout.pixel(to)),
            },
            Edge::Arc { .. } => Placed { layout: Some(self.layout), edge: side },
        }
    }

    #[inline]
    fn points(&self, side: Placed<'_>) -> Points {
        if let (Some(points), Edge::Line(from, to)) = (&self.square_points, side.edge) {
            return points[usize::from((to[0] - from[0]).abs() > (to[1] - from[1]).abs())];
        }
        let from = side.at(0.25);
        let to = side.at(0.75);
        let wide = (to[0] - from[0]).abs();
        let high = (to[1] - from[1]).abs();
        let len = 2.0 * (wide * wide + high * high).sqrt();

        let usable = (len - 2.0 * self.junction.max(BEND * len)).max(0.0);
        let count = (usable + 0.5).clamp(1.0, MOST_POINTS) as u32;
        let step = usable / len / f64::from(count);
        Points {
            first: 0.5 - step * f64::from(count - 1) / 2.0,
            step,
            count,
            across: usize::from(wide > high),
        }
    }

    #[inline]
    pub fn side(&self, side: Edge, is_border: bool) -> Side {
        let side = self.placed(side);
        let Points { first, step, count, across } = self.points(side);

        let has_ink = |&nth: &u32| self.has_ink_on(side, first + step * f64::from(nth), across);
        let inked = (0..count).filter(has_ink).count() as u32;
        let holes = if self.fit == Fit::Rough { 2 } else { 1 };
        if (count - inked) * POINTS_A_HOLE <= holes * count {
            let may_be_thin = is_border && !self.layout.has_plain_border;
            let is_whole = self.reaches_ends(side, across)
                && (count > 1 || self.is_no_speck(side, across))
                && (may_be_thin || self.is_solid(side, across));
            if is_whole { Side::Wall } else { Side::Unclear }
        } else if 5 * inked > 2 * count {
            Side::Unclear
        } else if is_border
            && self.layout.shape == Shape::Square
            && !self.is_in_picture(side.at(first))
        {
            Side::CutOff
        } else {
            // A path in the walls' own ink may cross it.
            Side::Open
        }
    }

    /// A square wall may end in a bend. Smoothing leaves holes in a thin line where others meet it.
    #[inline]
    fn reaches_ends(&self, side: Placed<'_>, across: usize) -> bool {
        let has_ink = |share: f64| self.has_ink_on(side, share, across);
        self.layout.shape == Shape::Square
            || [[0.12, 0.2, 0.04], [0.88, 0.8, 0.96]]
                .into_iter()
                .all(|end| end.into_iter().any(has_ink))
    }

    /// A short side has room for one point, at which a path may meet a disc in a dark pixel.
    fn is_no_speck(&self, side: Placed<'_>, across: usize) -> bool {
        self.layout.shape == Shape::Square
            || MIDDLE.into_iter().all(|share| self.has_ink_on(side, share, across))
    }

    /// Whether a wall is seen in so few pixels that it may be a speck, and not a line that fades.
    pub fn is_patchy(&self, wall: Edge) -> bool {
        if self.fit != Fit::Rough {
            return false;
        }
        let wall = self.placed(wall);
        let across = self.points(wall).across;
        MIDDLE.into_iter().filter(|&share| !self.has_ink(wall.at(share), across)).count() > 1
    }

    /// Whether a wall is one line of about the full thickness. A mark may cover a part of it.
    #[inline]
    fn is_solid(&self, side: Placed<'_>, across: usize) -> bool {
        let Layout { thickness, shape, strokes, .. } = *self.layout;
        let is_plain_square = shape == Shape::Square && strokes == Strokes::Plain;
        let least = if is_plain_square { 0.7 * thickness - 0.5 } else { 0.5 * thickness - 0.5 };
        if least <= 1.0 && (self.is_exact() || !is_plain_square) {
            return true;
        }
        let reach = self.reach();
        // Nearer to its ends lie the posts of thick walls.
        let aside = self.points(side).first.max(0.3);
        [0.5, aside, 1.0 - aside].into_iter().any(|share| {
            let pixel = side.at(share);
            let mut at = pixel.map(whole);
            let mut inked = 0;
            let mut runs = 0;
            let mut was_inked = false;
            at[across] = whole(pixel[across] - reach + 0.5);
            for _ in 0..whole(pixel[across] + reach + 0.5).wrapping_sub(at[across]) {
                let is_inked = self.ink.get(at[0], at[1]);
                inked += u32::from(is_inked);
                runs += u32::from(is_inked && !was_inked);
                was_inked = is_inked;
                at[across] = at[across].wrapping_add(1);
            }
            let is_single = runs == 1 && f64::from(inked) <= 1.4 * thickness + 1.0;
            f64::from(inked) >= least && (is_single || !is_plain_square)
        })
    }

    #[inline]
    fn is_in_picture(&self, [x, y]: Point) -> bool {
        x >= 0.0
            && y >= 0.0
            && x < self.ink.size().width as f64
            && y < self.ink.size().height as f64
    }

    /// At a share of the way along a side.
    #[inline]
    fn has_ink_on(&self, side: Placed<'_>, share: f64, across: usize) -> bool {
        let mut pixel = side.at(share);
        if self.has_ink(pixel, across) {
            return true;
        } else if self.fit != Fit::Rough {
            return false;
        }
        // Towards the middle, so as not to come nearer to the walls at its ends.
        let along = 1 - across;
        pixel[along] += (side.at(0.5)[along] - pixel[along]).signum();
        self.has_ink(pixel, across)
    }

    /// At a pixel, or within the slack along one axis.
    #[inline]
    pub fn has_ink(&self, pixel: Point, across: usize) -> bool {
        let x = whole(pixel[0]);
        let y = whole(pixel[1]);
        self.ink.get(x, y) || self.slack > 0 && self.has_ink_beside(x, y, across)
    }

    fn has_ink_beside(&self, x: usize, y: usize, across: usize) -> bool {
        let near = |own: usize| {
            own.wrapping_add(self.slack + 1).saturating_sub(2 * self.slack + 1)
                ..own.wrapping_add(self.slack + 1)
        };
        let Size { width, height } = self.ink.size();
        if across == 0 {
            let columns = near(x).start..near(x).end.min(width);
            y < height && self.ink.seek(&(y..y + 1), columns.clone(), true) < columns.end
        } else {
            near(y).any(|y| self.ink.get(x, y))
        }
    }

    /// The fills on either hand of a point of a side, and the colours between them.
    fn section(
        &self,
        pixels: &Pixels,
        point: Point,
        across: usize,
    ) -> ([Color; 2], impl Iterator<Item = Color>) {
        let reach = self.slack as i32 + 1;
        let color = move |by: i32| {
            let mut pixel = point;
            pixel[across] += f64::from(by);
            pixels.color(pixel[0] as usize, pixel[1] as usize)
        };
        ([color(-reach), color(reach)], (1 - reach..reach).map(color))
    }

    /// A second look at a side, in colour, where unlike fills meet along it. The mask misses those of
    /// a smoothed wall's pixels that are no darker than the dark fill, and takes the rim that a JPEG
    /// gives that fill for a line.
    pub fn second_look(&self, side: Edge, seen: Side, pixels: &Pixels, ink: &Ink) -> Side {
        if self.fit != Fit::Rough || seen == Side::CutOff {
            return seen;
        }
        let side = self.placed(side);
        let Points { first, step, count, across } = self.points(side);
        let section = |share: f64| self.section(pixels, side.at(share), across);
        let are_unlike = |[one, other]: [Color; 2]| contrast(one, other) > ink.tolerance();
        let has_core = |&share: &f64| {
            let (fills, mut between) = section(share);
            between.any(|own| ink.is_core(own, fills))
        };
        let is_shaded = |share: f64| {
            let (fills, mut between) = section(share);
            self.has_ink(side.at(share), across)
                || are_unlike(fills) && between.any(|own| ink.shades(own, fills))
        };
        if seen == Side::Wall {
            let is_rim = |share: f64| {
                let fills = section(share).0;
                are_unlike(fills) && !fills.iter().any(|&own| ink.is_like(own)) && !has_core(&share)
            };
            return if MIDDLE.into_iter().all(is_rim) { Side::Unclear } else { seen };
        }
        if !(0..count).all(|nth| is_shaded(first + step * f64::from(nth))) {
            return seen;
        }
        match MIDDLE.into_iter().filter(has_core).count() {
            // A line that is pale all along is a grid.
            0 => seen,
            1 => Side::Unclear,
            _ => Side::Wall,
        }
    }

    /// Whether something near the ink runs along a side, or just beside it, that is not the fill `inside`.
    pub fn has_faint_wall(&self, side: Edge, pixels: &Pixels, ink: &Ink, inside: Point) -> bool {
        let side = self.placed(side);
        let from_ink = |[x, y]: Point| contrast(pixels.color(x as usize, y as usize), ink.color);
        let most = (ink.contrast / 3 * 2).min(from_ink(self.layout.pixel(inside)) / 6 * 5);
        let across = self.points(side).across;
        let reach = (self.reach() as i32).max(1);
        let is_near = |share: f64| {
            (-reach..=reach).any(|by| {
                let mut pixel = side.at(share);
                pixel[across] += f64::from(by);
                from_ink(pixel) < most
            })
        };
        // Among blocks, a start and a goal are often blocks of colour in the border.
        let may_be_end = self.layout.is_thick() && self.layout.shape == Shape::Square;
        !may_be_end && [0.3, 0.7, 0.5].into_iter().all(is_near)
    }

    /// Whether a line that is not of the ink runs along a side: one that is pale, or of another colour.
    pub fn has_other_line(&self, side: Edge, pixels: &Pixels, ink: &Ink) -> bool {
        let side = self.placed(side);
        let from = side.at(0.25);
        let to = side.at(0.75);
        let len = distance(from, to);
        let normal = [(from[1] - to[1]) / len, (to[0] - from[0]) / len];
        let least = ink.contrast / 8;
        let reach = (self.reach() + 1.0).min(0.45 * self.layout.unit());
        let stands_out = |share: f64| {
            let pixel = side.at(share);
            let color = |by: f64| {
                pixels.color(
                    (pixel[0] + by * normal[0]) as usize,
                    (pixel[1] + by * normal[1]) as usize,
                )
            };
            let before = color(-reach);
            let after = color(reach);
            [0.0, -1.0, 1.0].into_iter().take(if reach > 2.0 { 3 } else { 1 }).map(color).any(
                |own| {
                    let is_apart = |channel: usize| {
                        let low = before[channel].min(after[channel]);
                        let high = before[channel].max(after[channel]);
                        own[channel] < low.saturating_sub(least)
                            || own[channel] > high.saturating_add(least)
                    };
                    // A pale fill may show between a mark and the next cell, and a little of the paper
                    // between two smoothed fills.
                    let is_sliver = || {
                        ink.is_dark()
                            && lightness(own) > lightness(before).max(lightness(after))
                            && [ink.paper, before, after]
                                .into_iter()
                                .any(|other| contrast(own, other) < ink.contrast / 3)
                    };
                    own != before
                        && (0..4).any(is_apart)
                        && contrast(own, ink.paper) > least
                        && !is_sliver()
                },
            )
        };
        [0.25, 0.75, 0.5].into_iter().all(stands_out)
    }
}

/// The pixel that holds a coordinate. Below 0 it wraps round.
#[inline]
fn whole(coordinate: f64) -> usize {
    const SHIFT: i64 = 1 << 20;
    ((coordinate + SHIFT as f64) as i64 - SHIFT) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::Sketch;

    #[test]
    fn a_side_is_a_wall_or_open_or_unclear() {
        let sketch = Sketch::broken();
        let layout = sketch.layout(4, 3);
        let probe = Probe::new(&layout, &sketch.sheet.ink, Fit::Exact).unwrap();
        let sides =
            [0.0, 1.0, 2.0].map(|x| probe.side(Edge::Line([x, 1.0], [x + 1.0, 1.0]), false));
        assert_eq!(sides, [Side::Open, Side::Unclear, Side::Open]);
        assert_eq!(probe.side(Edge::Line([1.0, 1.0], [1.0, 2.0]), false), Side::Open);
        assert_eq!(probe.side(Edge::Line([2.0, 1.0], [2.0, 2.0]), false), Side::Wall);
    }
}
