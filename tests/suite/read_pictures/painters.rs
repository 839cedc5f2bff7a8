//! The habits of other painters: `ChunkyPNG`, a browser's canvas, and our own at small sizes.

use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgba};
use proptest::prelude::*;
use proptest::sample::select;

use super::book::{Figure, Pen, Stroke, WHITE, encoded, rows_of};
use super::{READ, grids, maze, pens, read, run_on};
use crate::support::{Run, fixture, pipe, seeded, sh};

/// A refusal says why, and prints no maze.
fn is_right_or_refused(run: &Run, rows: &[Vec<u32>]) -> bool {
    if run.code == 0 {
        rows_of(&run.stdout) == rows
    } else {
        run.code == 2 && run.stdout.is_empty() && run.stderr.contains("--")
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn however_a_maze_is_painted_it_is_never_read_as_another(
        (figure, grid) in select(vec![
            (Figure::Square, "square"),
            (Figure::Hex, "hex"),
            (Figure::Triangle, "triangle"),
            (Figure::Polar, "polar"),
        ]).prop_flat_map(|(figure, shape)| (Just(figure), grids(shape))),
        pen in pens(),
        stroke in select(&[Stroke::Sharp, Stroke::Fading, Stroke::Growing][..]),
        percent in select(&[100, 100, 100, 150, 230][..]),
        filter in select(&[FilterType::Nearest, FilterType::Triangle][..]),
        format in select(&[ImageFormat::Png, ImageFormat::Png, ImageFormat::Jpeg][..]),
    ) {
        let rows = maze(&grid);
        let picture = Pen { stroke, ..pen }.draw(figure, &rows);
        let [width, height] = [picture.width(), picture.height()].map(|side| side * percent / 100);
        let format = if pen.paper[3] == 0 { ImageFormat::Png } else { format };
        let run = pipe(READ, encoded(&resize(&picture, width, height, filter), format));
        prop_assert!(is_right_or_refused(&run, &rows), "{}{}", run.stdout, run.stderr);
    }

    #[test]
    fn a_solution_in_small_cells_is_never_read_as_a_wall(
        grid in select(&["square", "hex", "triangle", "polar"][..]).prop_flat_map(grids),
        openings in select(&["", "--openings"][..]),
        heat in select(&["", "--heat"][..]),
        cell in 8..18,
        thickness in 1..4,
    ) {
        let grid = format!("{grid} {openings}");
        let draw = format!("maze-draw {heat} --cell-size {cell} --wall-thickness {thickness} --format png");
        let run = sh(&format!("maze-gen {grid} | maze-solve | {draw} | {READ}"));
        prop_assert!(is_right_or_refused(&run, &maze(&grid)), "{}{}", run.stdout, run.stderr);
    }
}

/// `ChunkyPNG` painted these at the book's usual sizes, with the book's geometry and greens.
#[test]
fn what_chunky_png_painted_reads_back_the_same() {
    for name in ["square", "hex", "hex-green", "triangle", "triangle-green", "polar", "polar-green"]
    {
        let read = sh(&format!("{READ} pictures/{name}.png")).clean();
        assert_eq!(read, fixture(&format!("pictures/{name}.maze")), "{name}");
    }
}

#[test]
fn a_seam_may_be_drawn_at_either_edge_alone() {
    for seed in 1..=6 {
        let grid = format!("--shape cylinder 7x5 -s {seed}");
        let rows = maze(&grid);
        for blank in [0, 70] {
            let mut picture = Pen::default().draw(Figure::Square, &rows);
            (1..50).filter(|y| y % 10 != 0).for_each(|y| picture.put_pixel(blank, y, WHITE));
            let read = run_on(&format!("{READ} --shape cylinder"), &picture).clean();
            assert_eq!(rows_of(&read), rows, "{grid}, blank at {blank}");
            run_on(READ, &picture).refuses(&["--shape"]);
        }
    }
}

#[test]
fn the_last_walls_of_a_growing_path_may_be_paler() {
    let rows = maze("8x6 -s 2");
    for (paper, is_filled) in [(WHITE, false), (Rgba([0; 4]), false), (Rgba([0; 4]), true)] {
        for margin in [0, 1, 10] {
            let pen = Pen {
                stroke: Stroke::Growing,
                size: 20.0,
                paper,
                is_filled,
                margin,
                ..Pen::default()
            };
            assert_eq!(read(&pen.draw(Figure::Square, &rows)), rows, "{pen:?}");
        }
    }
}

#[test]
fn the_discs_and_the_line_of_a_solution_are_no_walls() {
    for (grid, style) in [
        ("5x5 -s 137 --braid 1", "--cell-size 10"),
        ("3x4 -s 1 --openings", "--cell-size 8 --wall-thickness 3"),
        ("7x7 -s 2 --openings", "--cell-size 8 --wall-thickness 3 --heat"),
        ("--shape hex 8x6 -s 3", "--cell-size 10"),
        ("--shape polar 5 -s 4", "--cell-size 10 --wall-thickness 2"),
    ] {
        let script =
            format!("maze-gen {grid} | maze-solve | maze-draw --format png {style} | {READ}");
        assert_eq!(rows_of(&sh(&script).clean()), maze(grid), "{grid}");
    }
}
