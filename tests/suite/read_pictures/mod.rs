//! Reading a maze from its picture.

mod blocks;
mod book;
mod files;
mod painters;
mod refusals;
mod tiles;

use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::sample::select;

use self::book::{BLACK, Figure, Pen, WHITE, encoded, rows_of};
use crate::support::{Run, pipe, scratch, seeded, sh};

const READ: &str = "maze-convert --to links";

fn maze(arguments: &str) -> Vec<Vec<u32>> {
    rows_of(&sh(&format!("maze-gen {arguments}")).clean())
}

fn run_on(script: &str, picture: &RgbaImage) -> Run {
    pipe(script, encoded(picture, ImageFormat::Png))
}

#[track_caller]
fn read(picture: &RgbaImage) -> Vec<Vec<u32>> {
    rows_of(&run_on(READ, picture).clean())
}

/// The arguments of `maze-gen` for a shape.
fn grids(shape: &'static str) -> impl Strategy<Value = String> {
    let algorithm = select(&["backtracker", "wilson", "kruskal", "prim"][..]);
    let braid = select(&["", "", "--braid 0.5"][..]);
    (4..16, 3..12, algorithm, braid, 0..1000).prop_map(
        move |(width, height, algorithm, braid, seed)| {
            let size =
                if shape == "polar" { format!("{height}") } else { format!("{width}x{height}") };
            format!("--shape {shape} {size} -a {algorithm} {braid} -s {seed}")
        },
    )
}

fn pens() -> impl Strategy<Value = Pen> {
    let colors = select(vec![
        (BLACK, WHITE, false),
        (BLACK, WHITE, true),
        (BLACK, Rgba([0; 4]), false),
        (WHITE, BLACK, false),
        (Rgba([20, 30, 110, 255]), Rgba([250, 235, 200, 255]), false),
    ]);
    (select(&[10.0, 10.0, 15.0, 20.0, 33.3][..]), colors, select(&[0, 0, 1, 12][..])).prop_map(
        |(size, (ink, paper, is_filled), margin)| Pen {
            size,
            ink,
            paper,
            margin,
            is_filled,
            ..Pen::default()
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn what_maze_draw_paints_reads_back_the_same(
        grid in select(&["square", "hex", "triangle", "polar", "weave"][..]).prop_flat_map(grids),
        openings in select(&["", "--openings"][..]),
        solve in select(&["cat", "maze-solve"][..]),
        extra in select(&["", "", "--heat", "--label distance", "--heat --label distance"][..]),
        cell in 18..48,
        thickness in 1..4,
        format in select(&["png", "png", "png", "png", "svg"][..]),
    ) {
        let grid = format!("{grid} {openings}");
        let draw = format!("maze-draw {extra} --cell-size {cell} --wall-thickness {thickness} --format {format}");
        let read = sh(&format!("maze-gen {grid} | {solve} | {draw} | {READ}")).clean();
        prop_assert_eq!(rows_of(&read), maze(&grid));
    }

    #[test]
    fn what_the_book_paints_reads_back_the_same(
        (figure, grid) in select(vec![
            (Figure::Square, "square"),
            (Figure::Inset(0.1), "square"),
            (Figure::Inset(0.1), "weave"),
            (Figure::Inset(0.2), "weave"),
            (Figure::Hex, "hex"),
            (Figure::Triangle, "triangle"),
            (Figure::Polar, "polar"),
        ]).prop_flat_map(|(figure, shape)| (Just(figure), grids(shape))),
        pen in pens(),
    ) {
        let rows = maze(&grid);
        prop_assert_eq!(read(&pen.draw(figure, &rows)), rows);
    }
}

#[test]
fn every_kind_of_file_gives_the_same_maze() {
    let rows = maze("9x7 -s 1");
    let picture = Pen { size: 16.0, ..Pen::default() }.draw(Figure::Square, &rows);
    for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm] {
        let bytes = encoded(&picture, format);
        assert_eq!(rows_of(&pipe(READ, &bytes).clean()), rows, "{format:?}");
        pipe(READ, &bytes[..bytes.len() / 2]).refuses(&["cut short"]);
    }
    assert_eq!(
        run_on("maze-check --perfect", &picture).clean(),
        "<stdin>: ok: 9x7 picture, perfect\n"
    );
}

#[test]
fn a_picture_that_was_smoothly_enlarged_reads() {
    for (figure, grid) in [(Figure::Square, "11x8"), (Figure::Hex, "7x6 --shape hex")] {
        let rows = maze(&format!("{grid} -s 3"));
        let small = Pen { margin: 3, ..Pen::default() }.draw(figure, &rows);
        let large =
            resize(&small, small.width() * 17 / 10, small.height() * 17 / 10, FilterType::Triangle);
        assert_eq!(read(&large), rows, "{grid}");
    }
}

#[test]
fn a_drawn_solution_is_no_wall_in_any_colour() {
    let rows = maze("8x5 -a binary-tree -s 1");
    let pen = Pen { size: 20.0, ..Pen::default() };
    for color in [Rgba([255, 0, 0, 255]), BLACK] {
        let mut picture = pen.draw(Figure::Square, &rows);
        pen.line(&mut picture, [[0.5, 0.5], [7.5, 0.5]], color);
        pen.line(&mut picture, [[7.5, 0.5], [7.5, 4.5]], color);
        assert_eq!(read(&picture), rows);
    }
}

#[test]
fn blank_space_round_an_outline_and_in_its_holes_is_closed() {
    let mask = "XX....XX\nX......X\n...XX...\n...XX...\nX......X\nXX....XX\n";
    for (figure, shape) in [(Figure::Square, "square"), (Figure::Hex, "hex")] {
        let rows = rows_of(
            &scratch(&format!("cat > m; maze-gen --shape {shape} --mask m -s 1"), mask).clean(),
        );
        let picture = Pen { is_masked: true, ..Pen::default() }.draw(figure, &rows);
        assert_eq!(read(&picture), rows, "{shape}");
        run_on("maze-check --masked --perfect", &picture).prints(0, &["ok: 8x6"]);
    }
}

#[test]
fn a_fault_in_the_maze_is_found_in_its_picture() {
    let pen = Pen::default();
    let mut rows = maze("6x6 -a binary-tree -s 1");
    (rows[0][2], rows[0][3]) = (rows[0][2] & !2, rows[0][3] & !8);
    run_on("maze-check --perfect", &pen.draw(Figure::Square, &rows))
        .prints(1, &["6x6 picture", "2 regions"]);
    run_on("maze-check --braided", &pen.draw(Figure::Square, &maze("6x6 -s 1")))
        .prints(1, &["dead end"]);
}

#[test]
fn a_title_is_left_out() {
    let script = format!(
        "(echo 'title: My first maze'; maze-gen 9x5 -s 1) | maze-draw --format png | {READ}"
    );
    assert_eq!(rows_of(&sh(&script).clean()), maze("9x5 -s 1"));
}

#[test]
fn a_seam_that_is_open_all_along_loses_no_cells() {
    for (shape, arguments) in [
        ("cylinder", "8x8 -s 14"),
        ("cylinder", "3x3 -s 10"),
        ("cylinder", "7x4 -s 24"),
        ("torus", "6x3 -s 2"),
        ("torus", "3x6 -s 2"),
        ("torus", "3x7 -s 1491"),
    ] {
        let maze = format!("maze-gen --shape {shape} {arguments}");
        let read = format!("{maze} | maze-draw --format png | {READ}");
        assert_eq!(sh(&format!("{read} --shape {shape}")).clean(), sh(&maze).clean());
        sh(&read).refuses(&["--shape"]);
    }
}

#[test]
fn a_torus_is_not_read_on_a_finer_grid_than_its_own() {
    let maze = "maze-gen --shape torus 3x6 -s 353";
    let drawn = format!("{maze} | maze-solve | maze-draw --heat --cell-size 17 --format png");
    assert_eq!(sh(&format!("{drawn} | {READ} --shape torus")).clean(), sh(maze).clean());
}

#[test]
fn the_flags_settle_what_the_picture_leaves_open() {
    let cylinder = "maze-gen --shape cylinder 8x9 -s 1";
    let drawn = format!("{cylinder} | maze-draw --format png");
    sh(&format!("{drawn} | maze-check")).refuses(&["--shape cylinder"]);
    assert_eq!(sh(&format!("{drawn} | {READ} --shape cylinder")).clean(), sh(cylinder).clean());
    sh(&format!("{drawn} | maze-check --shape square")).prints(0, &["ok: 8x9 picture"]);

    let room = Pen::default().draw(Figure::Square, &[vec![6, 12], vec![3, 9]]);
    let room = resize(&room, 84, 84, FilterType::Nearest);
    run_on(&format!("{READ} --from picture"), &room).refuses(&["too few walls", "--cell"]);
    assert_eq!(run_on(&format!("{READ} --cell 40x40"), &room).clean(), "6 12\n3 9\n");
}

#[test]
fn small_triangles_with_loops_are_neither_tiles_nor_hexagons() {
    let large = Pen { size: 33.3, paper: Rgba([0; 4]), ..Pen::default() };
    let seeds = (1..20).map(|seed| (Pen::default(), seed));
    for (pen, seed) in seeds.chain([(large, 974)]) {
        let rows = maze(&format!("--shape triangle 6x5 -a kruskal --braid 0.5 -s {seed}"));
        assert_eq!(read(&pen.draw(Figure::Triangle, &rows)), rows, "{seed}");
    }
}

#[test]
fn a_weave_is_the_same_as_its_picture_with_crossings_or_without() {
    let same = |drawn: &str, kept: &str| {
        let weave = "maze-gen --shape weave 5x5 -a kruskal -s 3 --crossings";
        let check = "maze-check --same-as a b.png && maze-check --same-as b.png a";
        scratch(&format!("{weave} {kept} > a; {weave} {drawn} | maze-draw -o b.png; {check}"), "")
    };
    same("0", "0").prints(0, &["ok: 5x5 picture, same-as", "ok: 5x5 weave links, same-as"]);
    same("1", "1").prints(0, &["ok: 5x5 weave picture, same-as"]);
    same("0", "1").prints(1, &["different walls"]);
}

#[test]
fn hairlines_between_fills_and_beside_marks_read_back() {
    for (grid, solve, cell, extra) in [
        ("--shape hex 9x8 -s 88", "cat", 12, "--heat"),
        ("--shape hex 17x10 -s 11 --openings", "cat", 24, "--heat"),
        ("--shape polar 14 -s 103", "cat", 16, "--heat"),
        ("--shape hex 3x3 -s 1644", "maze-solve", 13, "--heat"),
        ("--shape hex 7x4 -s 898 --braid 0.5", "maze-solve", 13, ""),
        ("--shape triangle 6x5 -s 785 --braid 1", "maze-solve", 13, "--heat"),
        ("--shape triangle 5x10 -s 3454 --braid 1", "maze-solve", 26, "--heat"),
        ("3x5 -s 2330 --braid 1", "maze-solve", 15, "--heat"),
        ("3x9 -s 741 --braid 1", "maze-solve", 34, ""),
    ] {
        let draw = format!("maze-draw --format png --wall-thickness 1 --cell-size {cell} {extra}");
        let read = sh(&format!("maze-gen {grid} | {solve} | {draw} | {READ}")).clean();
        assert_eq!(rows_of(&read), maze(grid), "{grid}");
    }
}

#[test]
fn triangles_with_no_wall_between_them_are_not_silently_hexagons() {
    let grid = "--shape triangle 3x12 -s 141 --braid 1";
    let read = format!("maze-gen {grid} | maze-draw --format png | {READ}");
    sh(&read).refuses(&["may be six triangles; --shape"]);
    assert_eq!(rows_of(&sh(&format!("{read} --shape triangle")).clean()), maze(grid));
}

#[test]
fn squares_that_look_like_the_map_of_a_sphere_read_when_they_are_named() {
    let grid = "8x4 -s 13399 --braid 0.5";
    let read = format!("maze-gen {grid} | maze-draw --format png | {READ}");
    sh(&read).refuses(&["may be the map of a sphere", "--shape"]);
    assert_eq!(rows_of(&sh(&format!("{read} --shape square")).clean()), maze(grid));
}
