//! A wrong maze is far worse than a refusal.

use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};

use super::book::{BLACK, Figure, Pen, WHITE};
use super::{READ, maze, run_on};
use crate::support::sh;

/// The same on every run, and in no order.
pub fn noise(x: u32, y: u32) -> u8 {
    let mixed = (x.wrapping_mul(0x9e37_79b9) ^ y.wrapping_mul(0x85eb_ca6b)).rotate_left(13);
    (mixed.wrapping_mul(0xc2b2_ae35) >> 24) as u8
}

#[test]
fn a_wall_that_is_not_clearly_there_is_named() {
    let pen = Pen { size: 20.0, ..Pen::default() };
    let whole = pen.draw(Figure::Square, &maze("8x8 -a binary-tree -s 1"));
    for (end, color, cause) in [
        (0.5, BLACK, "only a part of a wall"),
        (1.0, Rgba([190, 190, 190, 255]), "paler than the walls"),
    ] {
        let mut picture = whole.clone();
        pen.line(&mut picture, [[3.0, 0.05], [3.0, end]], color);
        let phrases = [
            "8x8 square maze with cells of 20 pixels",
            "(60,10)",
            cause,
            "--shape",
            "--cell",
            "--from png",
        ];
        run_on(READ, &picture).refuses(&phrases);
    }
}

#[test]
fn ink_that_is_no_wall_is_named() {
    let pen = Pen { size: 30.0, ..Pen::default() };
    let mut picture = pen.draw(Figure::Square, &maze("8x8 -a binary-tree -s 1"));
    pen.line(&mut picture, [[1.2, 0.2], [5.8, 0.2]], BLACK);
    run_on(READ, &picture).refuses(&["8x8 square", "ink that is no wall"]);
}

#[test]
fn the_grids_that_do_not_lie_flat_are_refused() {
    for grid in ["3d 5x4x2", "3d 4x4x3", "cube 4", "sphere 4", "sphere 8", "mobius 8x3"] {
        for style in ["", "--cell-size 10", "--cell-size 16 --heat"] {
            let drawn = format!("maze-gen --shape {grid} -s 2 | maze-draw --format png {style}");
            sh(&format!("{drawn} | {READ}")).refuses(&["the picture looks like"]);
        }
    }
}

#[test]
fn photographs_and_hand_drawings_are_refused() {
    let coarse =
        RgbaImage::from_fn(20, 15, |x, y| Rgba([noise(x, y), noise(y, x), noise(x + y, 1), 255]));
    let photograph = resize(&coarse, 400, 300, FilterType::CatmullRom);
    let pen = Pen { size: 30.0, margin: 20, ..Pen::default() };
    let ruled = pen.draw(Figure::Square, &maze("9x9 -s 1"));
    let wobbly = RgbaImage::from_fn(ruled.width(), ruled.height(), |x, y| {
        let shaken =
            |own: u32, other: u32| (f64::from(own) + 6.0 * (f64::from(other) / 17.0).sin()) as u32;
        *ruled.get_pixel_checked(shaken(x, y), shaken(y, x)).unwrap_or(&WHITE)
    });
    for picture in [photograph, wobbly] {
        run_on("maze-stats", &picture).refuses(&["--from png"]);
    }
}
