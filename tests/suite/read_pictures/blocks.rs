//! Pictures whose walls are blocks, so that the passages between them look like walls too.

use image::imageops::invert;
use image::{Rgba, RgbaImage};

use super::book::{BLACK, WHITE, rows_of};
use super::{READ, maze, read, run_on};
use crate::support::sh;

/// The widths are in pixels.
#[derive(Debug, Clone, Copy)]
struct Blocks {
    wall: u32,
    passage: u32,
    margin: u32,
    margin_color: Rgba<u8>,
}

impl Blocks {
    fn even(side: u32, margin: u32, margin_color: Rgba<u8>) -> Self {
        Self { wall: side, passage: side, margin, margin_color }
    }

    /// `arguments` are those of `maze-gen`.
    fn draw(self, arguments: &str) -> RgbaImage {
        let tiles = rows_of(&sh(&format!("maze-gen {arguments} | maze-convert --to grid")).clean());
        let pitch = self.wall + self.passage;
        let pixels = |tiles: usize| tiles as u32 / 2 * pitch + self.wall + 2 * self.margin;
        let tile = |pixel: u32| {
            let inside = pixel.checked_sub(self.margin)?;
            Some((2 * (inside / pitch) + u32::from(inside % pitch >= self.wall)) as usize)
        };
        RgbaImage::from_fn(pixels(tiles[0].len()), pixels(tiles.len()), |x, y| {
            match tile(x).zip(tile(y)).and_then(|(x, y)| tiles.get(y)?.get(x)) {
                Some(1) => BLACK,
                Some(_) => WHITE,
                None => self.margin_color,
            }
        })
    }

    #[track_caller]
    fn reads_back(self, arguments: &str) {
        assert_eq!(read(&self.draw(arguments)), maze(arguments), "{arguments} in {self:?}");
    }
}

#[test]
fn thick_blocks_read_with_a_margin_or_without() {
    for (side, margin) in [(2, 0), (7, 0), (7, 20), (12, 5)] {
        Blocks::even(side, margin, WHITE).reads_back("8x6 -s 5 --openings");
    }
}

#[test]
fn an_opening_may_end_in_a_margin_of_ink() {
    for seed in 1..=4 {
        Blocks::even(6, 20, BLACK).reads_back(&format!("9x7 --openings -s {seed}"));
    }
}

#[test]
fn the_lone_posts_of_a_braid_are_no_stray_ink() {
    Blocks::even(6, 0, WHITE).reads_back("8x10 -a sidewinder --braid 1 -s 808");
    Blocks::even(7, 29, BLACK).reads_back("14x10 -a sidewinder --braid 0.5 -s 68");
    Blocks { passage: 18, ..Blocks::even(6, 12, BLACK) }
        .reads_back("6x15 -a binary-tree --braid 1 -s 463");
}

#[test]
fn a_braid_is_not_cut_into_finer_cells() {
    Blocks { passage: 30, ..Blocks::even(10, 26, WHITE) }
        .reads_back("3x9 -a sidewinder --braid 0.5 -s 1030");
}

#[test]
fn the_islands_of_a_braid_are_not_read_as_passages() {
    for (arguments, blocks) in [
        ("6x9 -a wilson --braid 1 -s 138", Blocks::even(7, 12, BLACK)),
        ("15x4 -a binary-tree --braid 1 -s 968", Blocks::even(9, 0, BLACK)),
    ] {
        let picture = blocks.draw(arguments);
        let guessed = run_on(READ, &picture);
        assert!(guessed.stderr.contains("--ink") || rows_of(&guessed.stdout) == maze(arguments));
        assert_eq!(
            rows_of(&run_on(&format!("{READ} --ink dark"), &picture).clean()),
            maze(arguments)
        );
    }
}

#[test]
fn a_small_picture_in_blocks_is_not_silently_a_pixel_a_tile() {
    let picture = Blocks::even(4, 0, WHITE).draw("2x2 --braid 1 -s 1");
    run_on(READ, &picture).refuses(&["--from png"]);
}

#[test]
fn a_margin_of_ink_is_not_silently_a_ring_of_closed_cells() {
    let picture = Blocks::even(6, 21, BLACK).draw("8x4 -a binary-tree --braid 0.5 -s 5919");
    run_on(READ, &picture).refuses(&["either colour could be the walls"]);
}

#[test]
fn wide_dark_passages_are_no_filled_cells() {
    let arguments = "15x14 -a backtracker -s 6042";
    let mut negative = Blocks { passage: 20, ..Blocks::even(10, 4, WHITE) }.draw(arguments);
    invert(&mut negative);
    assert_eq!(rows_of(&run_on(READ, &negative).stdout), maze(arguments));
}

#[test]
fn light_walls_are_read_where_their_border_is_a_wall() {
    for arguments in ["3x3 -a wilson -s 3129", "4x4 -s 1", "5x4 -s 2 --openings", "9x7 -s 3"] {
        for side in [1, 2, 5] {
            let mut negative = Blocks::even(side, 0, WHITE).draw(arguments);
            invert(&mut negative);
            assert_eq!(read(&negative), maze(arguments), "{arguments} at {side}");
        }
    }
}

#[test]
fn a_maze_that_has_a_border_in_either_colour_is_a_doubt() {
    let arguments = "3x3 -a sidewinder --braid 1 -s 13926";
    let mut negative = Blocks::even(5, 0, WHITE).draw(arguments);
    invert(&mut negative);
    run_on(READ, &negative).refuses(&["either colour could be the walls", "--ink"]);
    let told = run_on(&format!("{READ} --ink light"), &negative).clean();
    assert_eq!(rows_of(&told), maze(arguments));
}
