//! Reading the mazes that are not square.

use mazekit::analyze::Batch;
use mazekit::format::{ReadError, read_maze, read_tiles};
use mazekit::maze::Shape;
use mazekit::tiles::{NoTiles, TileMap};

use crate::support::{SHAPES, pasted_every_way, pipe, saved_every_way, scratch, sh};

const COPY: &str = "maze-convert --to links";
const HEX: &str = "@hex\n12 40\n1 1\n";

#[test]
fn a_shaped_maze_may_be_saved_or_printed_in_any_way() {
    let text = format!("start: 0,0\npath: 0,0 1,0\n{HEX}");
    for saved in saved_every_way(&text).into_iter().chain(pasted_every_way(&text)) {
        assert_eq!(pipe(COPY, saved).clean(), text);
    }
    for printed in [
        "@Hexagon\n12,40,\n1,1\n",
        "@hex\n\n 12  40\n\n  1   1\n",
        "@hex\n[[12, 40], [1, 1]]\n",
        "@hex\n[12, 40]\n[1, 1]\n",
    ] {
        assert_eq!(pipe(COPY, printed).clean(), HEX, "{printed}");
    }
    for bare in ["12 40\n1 1\n", "[[12,40],[1,1]]", "int m[2][2] = {{12, 40}, {1, 1}};"] {
        assert_eq!(pipe(&format!("{COPY} --shape hex"), bare).clean(), HEX, "{bare}");
    }
    assert_eq!(
        pipe(COPY, "path: [(0, 0), (1, 0)]\n@hex\n4 32\n").clean(),
        "path: 0,0 1,0\n@hex\n4 32\n"
    );
}

#[test]
fn the_flag_stands_in_for_the_line_of_every_shape() {
    for grid in SHAPES {
        let shape = grid.split(' ').next().unwrap();
        scratch(&format!("maze-gen --shape {grid} -s 1 -n 3 > a; grep -v @ a | {COPY} --shape {shape} | cmp - a"), "").clean();
    }
}

#[test]
fn a_stream_may_mix_shapes_with_or_without_separators() {
    let stream = format!("2 8\n@3d 2\n16\n32\n{HEX}title: next\n@triangle\n2 8\n---\n2 8\n");
    let verdicts = pipe("maze-check --perfect | cut -d: -f3", stream).clean();
    assert_eq!(
        verdicts,
        " 2x1 links, perfect\n 1x1x2 3d links, perfect\n 2x2 hex links, perfect\n 2x1 triangle links, perfect\n 2x1 links, perfect\n"
    );
}

#[test]
fn an_error_names_the_line_and_the_cell() {
    for (text, message) in [
        (
            "@hex\n12 40\n1 65\n",
            "<stdin>:3:3: cell (1,1) = 65 has the bit 64, which it cannot have",
        ),
        ("@hex\n12 40\n1\n", "<stdin>:3:1: this row has 1 cell, but the first has 2"),
        ("@hex\n12 -4\n", "<stdin>:2:4: cell (1,0) is -4"),
        ("@hex\n", "<stdin>:1:1: there are no rows"),
        ("@polar\n0 0\n", "ring 0 is one cell"),
        (
            "@polar\n8\n0 0\n",
            "cell (0,0) in ring 0 = 8 links outward (bit 8) to (0,1) in ring 1 = 0, which does not link inward",
        ),
        ("@sphere\n0\n0 0\n0\n", "an even number of rows"),
        ("@cube\n0\n0\n", "a cube of side 1 has 6 rows, not 2"),
        ("@3d 2\n0\n0\n0\n", "3 rows cannot be 2 levels"),
        ("@3d x\n16\n32\n", "<stdin>:1:1: expected the number of levels"),
        ("@3d 0\n16\n32\n", "<stdin>:1:1: expected the number of levels"),
        ("@hex\n12 40\n1 1\n\n6 12\n1 1\n", "begins at line 5, put --- above it"),
        ("@3d\n16 0\n0 32\n", "such as @3d 4"),
        ("@weave\n0 4\n2 21\n", "which a cell of the border cannot have"),
        ("@cylinder\n2 8\n", "at least 3"),
        ("@cylinder\n8 0 0\n", "links west to (2,0) = 0"),
        ("goal: 1,0\n@polar\n0\n0 0\n", "the goal (1,0) is outside the 2-ring polar grid"),
        ("path: ES\n@hex\n0\n", "expected cells such as 0,0 1,0"),
        ("path: 0,0 1,0\n2 8\n", "only a shaped maze lists its cells"),
    ] {
        pipe("maze-draw", text).refuses(&[message]);
    }
}

#[test]
fn a_mistyped_line_or_a_lost_row_is_a_slip() {
    pipe("maze-check", "@cylindre\n2 8\n").eprints(1, &["this line names no shape", "cylinder"]);
    for grid in ["hex 9x6", "triangle 16x5", "3d 5x5x3 -a wilson"] {
        let rows =
            if grid.starts_with("3d") { "sed 's/@3d 3/@3d 2/' | head -n 11" } else { "sed '$d'" };
        sh(&format!("maze-gen --shape {grid} -s 1 | {rows} | maze-check"))
            .eprints(1, &["cut short"]);
    }
}

#[test]
fn the_library_reads_any_shape_and_makes_tiles_only_of_squares() {
    let maze = read_maze(HEX.as_bytes()).unwrap();
    assert_eq!(maze.shape(), Shape::Hex);
    assert_eq!(TileMap::from_maze(&maze), Err(NoTiles::Shape(Shape::Hex)));
    assert!(matches!(read_tiles(HEX.as_bytes()), Err(ReadError::Refused(_))));
    assert!(Batch::default().add(&maze).is_err());
}

#[test]
fn drawings_of_levels_must_agree_about_their_stairs() {
    let levels = |lower: &str, upper: &str| {
        pipe(
            &format!("{COPY} --shape 3d"),
            format!("+---+---+\n|{lower}|\n+---+---+\n\n+---+---+\n|{upper}|\n+---+---+\n"),
        )
    };
    assert_eq!(levels(" S   U ", " G   D ").clean(), "start: 0,0\ngoal: 0,1\n@3d 2\n2 24\n2 40\n");
    levels(" U     ", "     D ").refuses(&["one-sided stairs: cell (0,0) on level 0"]);
}

#[test]
fn our_own_text_drawings_read_back() {
    for (grid, drawn, read) in [
        ("hex 7x4", "", ""),
        ("hex 1x3", "-w 2", ""),
        ("hex 6x1 --openings", "-w 4 -h 2 --trim", ""),
        ("hex 6x5 --openings", "--label coords", ""),
        ("triangle 9x4", "", ""),
        ("hex 2x4 --openings", "", ""),
        ("triangle 3x3 --openings", "", "--shape triangle"),
        ("3d 3x3x3", "", "--shape 3d"),
        ("3d 4x2x2", "--style ascii", "--shape 3d"),
        ("triangle 8x3 --openings", "--label distance", ""),
        ("cylinder 5x3", "--style ascii", "--shape cylinder"),
        ("torus 5x3", "", "--shape torus"),
        ("mobius 4x3", "", "--shape mobius"),
        ("mobius 5x2 --openings", "--trim --label coords", "--shape mobius"),
    ] {
        let script = format!(
            "for seed in 1 2 3 4 5; do maze-gen --shape {grid} -s $seed > a; maze-draw {drawn} a | maze-check -q {read} --same-as a || exit; done"
        );
        assert_eq!(scratch(&script, "").code, 0, "{grid} {drawn}: {:?}", scratch(&script, ""));
    }
    sh("maze-gen --shape hex 6x4 -s 1 | maze-draw --label distance | maze-check --distances --perfect").clean();
    sh("maze-gen --shape hex 6x4 -s 1 | maze-draw | sed '4s/^/ /' | maze-check")
        .eprints(1, &["<stdin>:4:", "stops fitting"]);
}

#[test]
fn a_drawing_or_a_picture_is_never_taken_for_what_it_is_not() {
    for (grid, drawn) in [("cube 3", "--format png"), ("polar 3", "")] {
        let shape = grid.split(' ').next().unwrap();
        sh(&format!(
            "maze-gen --shape {grid} -s 1 | maze-draw {drawn} | maze-stats --shape {shape}"
        ))
        .refuses(&["print the maze as links"]);
    }
    let twice =
        sh("(cat grids/3d.txt; echo ---; cat grids/3d.txt) | maze-check --shape 3d --size 2x1x2");
    assert_eq!(twice.clean().matches(": ok: ").count(), 2);
}

#[test]
fn a_map_that_lacks_only_a_flag_names_it() {
    sh("maze-gen --shape 3d 3x2x2 -s 1 | maze-draw | maze-check").refuses(&["--shape 3d"]);
    sh("maze-check grids/3d.txt").refuses(&["--shape 3d"]);
    pipe("maze-check --shape cylinder", "###\n...\n###\n").refuses(&["--as tiles"]);
}

#[test]
fn a_trimmed_cylinder_has_no_line_that_is_too_short() {
    sh("maze-gen --shape cylinder 4x3 -s 1 -n 40 | maze-draw --trim | maze-check --shape cylinder")
        .clean();
}
