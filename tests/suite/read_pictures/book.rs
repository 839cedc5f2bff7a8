//! A plain painter that draws as *Mazes for Programmers* does: lines of one pixel, whose ends are
//! rounded down, with no margin. It has its own geometry, and shares nothing with the reader.

use std::f64::consts::TAU;
use std::io::Cursor;

use image::{ImageFormat, Pixel, Rgba, RgbaImage};

pub type Color = Rgba<u8>;
type Point = [f64; 2];

pub const BLACK: Color = Rgba([0, 0, 0, 255]);
pub const WHITE: Color = Rgba([255, 255, 255, 255]);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Figure {
    Square,
    /// By this share of a cell. It also draws weaves.
    Inset(f64),
    Hex,
    Triangle,
    Polar,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stroke {
    Sharp,
    /// Smoothed, with the paler of each two pixels a step late, so that it fades here and there.
    Fading,
    /// Smoothed and centred between pixels, as on a browser's canvas. All that was drawn before is
    /// drawn again with each wall, so that the last ones are the palest.
    Growing,
}

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub stroke: Stroke,
    pub size: f64,
    pub ink: Color,
    pub paper: Color,
    pub margin: u32,
    /// Cells go from white to the book's darkest green.
    pub is_filled: bool,
    /// Closed cells are not drawn.
    pub is_masked: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            stroke: Stroke::Sharp,
            size: 10.0,
            ink: BLACK,
            paper: WHITE,
            margin: 0,
            is_filled: false,
            is_masked: false,
        }
    }
}

/// One cell: its corners in order, and its walls.
struct Patch {
    corners: Vec<Point>,
    walls: Vec<[Point; 2]>,
}

/// The numbers of a maze in `links`.
pub fn rows_of(links: &str) -> Vec<Vec<u32>> {
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
    links.lines().filter_map(numbers).collect()
}

pub fn encoded(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let (mut bytes, picture) =
        (Cursor::new(Vec::new()), image::DynamicImage::from(picture.clone()));
    match format {
        ImageFormat::Jpeg | ImageFormat::Pnm => picture.to_rgb8().write_to(&mut bytes, format),
        _ => picture.write_to(&mut bytes, format),
    }
    .unwrap();
    bytes.into_inner()
}

impl Pen {
    pub fn draw(&self, figure: Figure, rows: &[Vec<u32>]) -> RgbaImage {
        let cells =
            rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
        let patches: Vec<_> = cells
            .filter(|&(x, y)| !self.is_masked || rows[y][x] != 0)
            .map(|(x, y)| patch(figure, rows, x, y))
            .collect();
        let [width, height] = [0, 1].map(|axis| {
            let corners = patches.iter().flat_map(|patch| &patch.corners);
            (corners.map(|corner| corner[axis]).fold(0.0, f64::max) * self.size).ceil() as u32
        });
        let around = 1 + 2 * self.margin;
        let mut picture = RgbaImage::from_pixel(width + around, height + around, self.paper);
        for (nth, patch) in patches.iter().enumerate().filter(|_| self.is_filled) {
            let dark = (255 * (nth * 7 % patches.len()) / patches.len()) as u8;
            self.fill(&mut picture, &patch.corners, Rgba([dark, 128 + dark / 2, dark, 255]));
        }
        for (later, &wall) in patches.iter().flat_map(|patch| &patch.walls).rev().enumerate() {
            let times = if self.stroke == Stroke::Growing { 1 + later.min(7) } else { 1 };
            (0..times).for_each(|_| self.line(&mut picture, wall, self.ink));
        }
        picture
    }

    fn pixel(&self, point: Point) -> Point {
        point.map(|own| (own * self.size + 1e-9).floor() + f64::from(self.margin))
    }

    /// Between two places, which count in cells.
    pub fn line(&self, picture: &mut RgbaImage, ends: [Point; 2], color: Color) {
        let [from, to] = ends.map(|end| self.pixel(end));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
        let at = |step: u32| {
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps)
        };
        let across = usize::from((to[0] - from[0]).abs() > (to[1] - from[1]).abs());
        let mut paint = |mut place: Point, line: f64, cover: f64| {
            place[across] = line;
            let [x, y] = place.map(|own| own.round() as i32 as u32);
            if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                pixel.blend(&Rgba([color[0], color[1], color[2], (255.0 * cover) as u8]));
            }
        };
        for step in 0..=steps as u32 {
            let middle = at(step)[across] - if self.stroke == Stroke::Growing { 0.5 } else { 0.0 };
            let share = middle - middle.floor();
            if self.stroke == Stroke::Sharp {
                paint(at(step), middle, 1.0);
            } else {
                let is_late = self.stroke == Stroke::Fading && share < 0.5;
                paint(at(step), middle.floor(), 1.0 - share);
                paint(at(step + u32::from(is_late)), middle.floor() + 1.0, share);
            }
        }
    }

    fn fill(&self, picture: &mut RgbaImage, corners: &[Point], color: Color) {
        let corners: Vec<_> = corners.iter().map(|&corner| self.pixel(corner)).collect();
        let [columns, rows] = [0, 1].map(|axis| {
            let places = || corners.iter().map(|corner| corner[axis] as u32);
            places().min().unwrap()..=places().max().unwrap()
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let is_on_the_right = |(a, b): (&Point, &Point)| {
                (b[0] - a[0]) * (f64::from(y) - a[1]) >= (b[1] - a[1]) * (f64::from(x) - a[0])
            };
            if corners.iter().zip(corners.iter().cycle().skip(1)).all(is_on_the_right) {
                picture.put_pixel(x, y, color);
            }
        }
    }
}

fn patch(figure: Figure, rows: &[Vec<u32>], x: usize, y: usize) -> Patch {
    let (number, half_row) = (rows[y][x], 3f64.sqrt() / 2.0);
    let (left, top) = (x as f64, y as f64);
    // Clockwise, each corner with the bit that opens the side after it.
    let sides: Vec<(Point, u32)> = match figure {
        Figure::Square => square([left, top], 0.0).into_iter().zip([1, 2, 4, 8]).collect(),
        Figure::Inset(inset) => return inset_patch([left, top], inset, number),
        Figure::Polar => return ring_patch(rows, x, y),
        Figure::Hex => {
            let centre = [1.0 + 1.5 * left, half_row * (1.0 + 2.0 * top + (x % 2) as f64)];
            (0..6).map(|nth| (turned(centre, 1.0, f64::from(nth + 4) / 6.0), 1 << nth)).collect()
        }
        Figure::Triangle => {
            let at = |across: f64, down: f64| [left.midpoint(across), (top + down) * half_row];
            if (x + y).is_multiple_of(2) {
                vec![(at(1.0, 0.0), 2), (at(2.0, 1.0), 4), (at(0.0, 1.0), 8)]
            } else {
                vec![(at(0.0, 0.0), 1), (at(2.0, 0.0), 2), (at(1.0, 1.0), 8)]
            }
        }
    };
    let pairs = sides.iter().zip(sides.iter().cycle().skip(1));
    Patch {
        walls: pairs
            .filter(|(own, _)| number & own.1 == 0)
            .map(|(own, next)| [own.0, next.0])
            .collect(),
        corners: sides.iter().map(|side| side.0).collect(),
    }
}

fn square([x, y]: Point, inset: f64) -> [Point; 4] {
    let (near, far) = (inset, 1.0 - inset);
    [[x + near, y + near], [x + far, y + near], [x + far, y + far], [x + near, y + far]]
}

fn turned([x, y]: Point, radius: f64, turns: f64) -> Point {
    [x + radius * (TAU * turns).cos(), y + radius * (TAU * turns).sin()]
}

fn inset_patch(corner: Point, inset: f64, number: u32) -> Patch {
    let (inner, mut walls) = (square(corner, inset), Vec::new());
    for (nth, [dx, dy]) in
        [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]].into_iter().enumerate()
    {
        let (side, is_open) = ([inner[nth], inner[(nth + 1) % 4]], number & 1 << nth != 0);
        walls.extend((!is_open).then_some(side));
        if is_open || number & 16 != 0 {
            walls.extend(side.map(|[x, y]| [[x, y], [x + dx * inset, y + dy * inset]]));
        }
    }
    Patch { corners: inner.into(), walls }
}

/// Inner walls are chords, and the rim is a circle.
fn ring_patch(rows: &[Vec<u32>], x: usize, ring: usize) -> Patch {
    let at = |out: usize, along: f64| {
        turned(
            [rows.len() as f64; 2],
            (ring + out) as f64,
            (x as f64 + along) / rows[ring].len() as f64,
        )
    };
    let mut walls = Vec::new();
    for (bit, wall) in [(1, [at(0, 0.0), at(0, 1.0)]), (2, [at(0, 1.0), at(1, 1.0)])] {
        walls.extend((ring > 0 && rows[ring][x] & bit == 0).then_some(wall));
    }
    if ring + 1 == rows.len() {
        walls.extend((0..4).map(|part| [part, part + 1].map(|end| at(1, f64::from(end) / 4.0))));
    }
    Patch { corners: vec![at(0, 0.0), at(1, 0.0), at(1, 1.0), at(0, 1.0)], walls }
}
