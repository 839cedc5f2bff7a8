//! What every painted level has: its terrain, its devices and marks, and labels.

use std::ops::Range;

use crate::draw::DrawOptions;
use crate::draw::frame::Frame;
use crate::draw::marks::Marks;
use crate::draw::palette::Rgb;
use crate::draw::scene::Scene;
use crate::draw::surface::{COLUMN_WIDTH, Pen, Point, Stroke, Surface};
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::support::text::printable;
use crate::tiles::{Device, TileMap, bottom_middle};

/// Pixels a whole tile, and the fewest for a part of one.
pub(super) const SIDE: usize = 24;
const LEAST_SIDE: usize = 6;

pub(super) const ALARM: Pen = Pen { color: Rgb([0xff, 0x6a, 0x00]), width: 4.0, is_round: true };
pub(super) const DEVICE_TINT: Rgb = Rgb([0xe6, 0xda, 0xf5]);
const WIDE_GOAL: Rgb = Rgb([0xfb, 0xdc, 0xde]);

/// `headroom` counts the map's own rows.
pub(super) fn with_scene<T>(
    map: &TileMap,
    caption: Option<&str>,
    headroom: usize,
    paint: impl FnOnce(&Scene<'_>) -> T,
) -> T {
    // A goal of many tiles is a tint with one mark.
    let mut marked = map.clone();
    marked.notes_mut().retain(|note| !matches!(note, Note::Goal(_)));
    map.goals().iter().for_each(|tiles| marked.add_goal(vec![bottom_middle(tiles)]));
    let divide = map.notes().divide();
    // So is a device. A spring or a door has its mark in the middle of each whole tile.
    marked.notes_mut().retain(|note| match note {
        Note::Device(tile, device) => {
            *device != Device::Lift && [tile.x, tile.y].map(|own| own % divide) == [divide / 2; 2]
        }
        _ => true,
    });
    paint(&Scene {
        size: map.size(),
        walls: None,
        tiles: Some(map),
        marks: &Marks::of_tiles(&marked, &DrawOptions::default()),
        mark_side: SIDE,
        is_rounded: false,
        widest: 1,
        frame: Frame {
            extent: Frame::extent_of(map.size()),
            is_arcade: false,
            title: caption.map(|title| printable(title).into_owned()),
            side: (SIDE / divide).max(LEAST_SIDE),
            thickness: 0,
            headroom,
        },
    })
}

pub(super) fn paint_furniture(
    map: &TileMap,
    scene: &Scene<'_>,
    surface: &mut dyn Surface,
    rows: &Range<usize>,
) {
    let wide_goals = map.goals().into_iter().filter(|tiles| tiles.len() > 1).flatten();
    let corners = |Cell { x, y }| [0.0, 1.0].map(|by| scene.point(x as f64 + by, y as f64 + by));
    surface.fill(WIDE_GOAL, &mut wide_goals.map(corners));
    surface.fill(DEVICE_TINT, &mut map.devices().map(|(tile, _)| corners(tile)));
    scene.paint_terrain(surface, rows);
}

pub(super) fn paint_marks(scene: &Scene<'_>, surface: &mut dyn Surface, rows: &Range<usize>) {
    // A mark on a divided map covers the rows around its own.
    let around = scene.mark_side / scene.frame.side - 1;
    scene.paint_marks(
        surface,
        &(rows.start.saturating_sub(around)..scene.size.height.min(rows.end + around)),
    );
}

/// A word on a plate, moved sideways if it would leave the picture.
pub(super) fn label(scene: &Scene<'_>, surface: &mut dyn Surface, (x, y): Point, text: &str) {
    const SIZE: f64 = 12.0;
    let half = COLUMN_WIDTH * SIZE * text.len() as f64 / 2.0 + 3.0;
    let x = x.min(scene.frame.pixels().width as f64 - half).max(half);
    surface.fill_box(ALARM.color, [(x - half, y - 8.0), (x + half, y + 8.0)]);
    surface.text(Rgb::NIGHT, (x, y), SIZE, text);
}

/// Four curves, which make a rounded square.
pub(super) fn ring((x, y): Point, radius: f64) -> impl Iterator<Item = Stroke> {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter();
    corners.map(move |(across, down)| {
        let (far_x, far_y) = (x + across * radius, y + down * radius);
        Stroke::Curve([(far_x, y), (far_x, far_y), (x, far_y)])
    })
}
