//! The book's ways of drawing: base 36, masks and insets.

use crate::support::{pipe, scratch, sh};

#[test]
fn base_36_labels_are_the_distances() {
    let drawn = sh("maze-gen 38x1 | maze-draw --style ascii --label base36").clean();
    assert!(drawn.contains(" 9   a   b ") && drawn.contains(" z  10  11 |"), "{drawn}");
    pipe("maze-check -q --distances", drawn).clean();
}

const CROSS: &str = "0 4 0\n2 15 8\n0 1 0\n";

#[test]
fn masked_cells_are_bare_paper() {
    assert_eq!(
        pipe("maze-draw --masked --style ascii --trim --label mask", CROSS).clean(),
        "    +---+
    | 4 |
+---+   +---+
| 2  15   8 |
+---+   +---+
    | 1 |
    +---+
"
    );
    for style in ["light", "ascii", "rounded", "double"] {
        let back = format!("maze-draw --masked --style {style} | maze-convert --to links");
        assert_eq!(pipe(&back, CROSS).clean(), CROSS, "{style}");
    }
}

#[test]
fn a_masked_drawing_has_all_the_walls_of_its_open_cells_and_no_other() {
    assert_eq!(
        pipe("maze-draw --masked --trim", "@hex\n0 8\n0 1\n").clean(),
        "\n     ___\n    /   \\\n    \\   /\n    /   \\\n    \\___/\n"
    );
    for (maze, strokes) in [("@hex\n0 8\n0 1\n", 10), ("@triangle\n0 2 8 0\n", 4), (CROSS, 12)] {
        let svg = pipe("maze-draw --masked --format svg", maze).clean();
        assert_eq!(svg.matches('L').count(), strokes, "{svg}");
    }
}

#[test]
fn an_inset_in_text_parts_the_cells() {
    assert_eq!(
        pipe("maze-solve | maze-draw --inset 0.1 --trim", "6 12\n1 1\n").clean(),
        "\
┌───────────┐
│ S • • • • │
│   ┌───┐ • │
│   │   │ • │
│   │   │ • │
│   │   │ G │
└───┘   └───┘
"
    );
    assert_eq!(pipe("maze-draw --inset 0", CROSS).clean(), pipe("maze-draw", CROSS).clean());
    for inset in ["0.5", "-0.1", "nan"] {
        pipe(&format!("maze-draw --inset {inset}"), CROSS).refuses(&["from 0 to under 0.5"]);
    }
}

#[test]
fn an_inset_moves_each_wall_in_by_its_share() {
    let svg = "maze-draw --inset 0.25 --cell-size 40 --wall-thickness 2 --format svg";
    let svg = pipe(svg, "0\n").clean();
    assert!(svg.contains("M32 32L52 32M52 32L52 52M32 52L52 52M32 32L32 52"), "{svg}");
}

#[test]
fn every_shape_of_squares_takes_an_inset_and_a_mask() {
    for grid in ["weave 6x6", "cylinder 4x3", "torus 3x3", "mobius 4x2", "cube 2", "3d 3x2x2"] {
        for format in ["text", "svg"] {
            let draw = format!(
                "maze-gen --shape {grid} -s 1 --cull 1 | maze-draw --masked --format {format}"
            );
            let is_weave_text = grid.starts_with("weave") && format == "text";
            assert_eq!(
                sh(&format!("{draw} --inset 0.3")).clean() == sh(&draw).clean(),
                is_weave_text,
                "{draw}"
            );
        }
    }
}

#[cfg(feature = "picture")]
#[test]
fn inset_and_masked_pictures_read_back() {
    for flags in ["--inset 0.1", "--inset 0.2 --heat", "--inset 0.3", "--masked"] {
        let back = format!("maze-draw {flags} --format png | maze-convert --to links");
        let maze =
            sh("printf 'X....X\\n......\\n......\\nX....X\\n' | maze-gen --mask - -s 1").clean();
        assert_eq!(pipe(&back, &maze).clean(), maze, "{flags}");
    }
}

#[test]
fn a_masked_drawing_reads_back_with_its_holes_and_notches() {
    let heart = "XX..X..XX\nX.......X\n.........\nX.......X\nXXX...XXX\nXXXX.XXXX\n";
    let ring = ".......\n.......\n..XXX..\n..XXX..\n.......\n.......\n";
    for (shape, style) in [("square", "light"), ("square", "ascii"), ("hex", "ascii")] {
        for mask in [heart, ring, ".X.\n...\n.X.\n"] {
            let script = format!(
                "maze-gen --shape {shape} --mask - -s 1 > m; maze-draw --masked --style {style} m | maze-check --masked --perfect --same-as m"
            );
            scratch(&script, mask).prints(0, &["perfect, same-as"]);
        }
    }
}

#[test]
fn a_culled_maze_is_perfect_in_its_masked_drawing_too() {
    for shape in ["square", "hex", "triangle"] {
        for seed in 1..=8 {
            let maze = format!("maze-gen --shape {shape} -s {seed} --cull 2");
            let passages = |script: &str| {
                sh(&format!("{script} | maze-stats --masked --format json")).json()["passages"]
                    .clone()
            };
            assert_eq!(
                passages(&format!("{maze} | maze-draw --masked")),
                passages(&maze),
                "{maze}"
            );
        }
    }
}

#[test]
fn a_narrow_space_is_blank_only_in_a_masked_maze() {
    let notched = pipe("maze-draw --masked", "4 0 4\n3 10 9\n").clean();
    pipe("maze-check --masked --perfect", &notched).clean();
    pipe("maze-check --perfect", &notched).prints(1, &["2 regions"]);
    // Where closed cells are drawn, a sealed corridor is a fault.
    let sealed = "0 6 10 10 10 12\n0 5 2 8 0 5\n0 3 10 10 8 1\n";
    pipe("maze-draw | maze-check --masked --perfect", sealed).prints(1, &["2 regions"]);
}

#[test]
fn a_sealed_room_is_no_hole_if_its_post_or_the_mask_is_drawn() {
    let room = "6 10 10 12\n5 6 12 5\n5 3 9 5\n3 10 8 1\n";
    pipe("maze-draw --style ascii | maze-check --masked --perfect", room).prints(1, &["2 regions"]);
    let beside_a_mask = room.replace('\n', " 0\n");
    pipe("maze-draw | maze-check --masked --perfect", beside_a_mask).prints(1, &["2 regions"]);
}
