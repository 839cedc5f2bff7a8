//! Drawing the mazes that are not square.

use insta::assert_snapshot;

use crate::support::{SHAPES, scratch, sh};

#[test]
fn each_shape_is_drawn_in_the_terminal_with_its_path() {
    let script = SHAPES.map(|grid| {
        format!("echo '== {grid}'; maze-gen --shape {grid} -s 3 | maze-solve | maze-draw --trim\n")
    });
    assert_snapshot!(sh(&script.concat()).clean());
}

#[test]
fn a_polar_svg_has_true_arcs() {
    assert_snapshot!(sh("maze-draw --format svg grids/polar.maze").clean());
}

#[test]
fn heat_and_labels_change_every_kind_of_drawing() {
    for grid in SHAPES {
        for medium in ["--format svg", "--format png", "--color always"] {
            let script = format!(
                "maze-gen --shape {grid} -s 1 > a; for flags in '' --heat '--label mask' '--label coords' '--label distance'; do maze-draw {medium} $flags a | cksum; done | sort -u | grep -c ."
            );
            assert_eq!(scratch(&script, "").clean(), "5\n", "{grid} {medium}");
        }
    }
}

/// The picture is painted in several bands, and the walls of a closed maze must hold the paper out.
#[test]
fn a_large_png_has_no_gap_between_its_bands() {
    let folder = tempfile::tempdir().unwrap();
    let script = "maze-gen --shape polar 30 -s 1 | maze-draw --cell-size 32 -o a.png; maze-walls --open --no-outlines --no-header a.png | awk '$3 > 20' | grep -c .";
    assert_eq!(crate::support::shell_in(folder.path(), script, "").clean(), "2\n");
}

#[test]
fn triangles_that_are_too_low_for_labels_show_none_and_name_the_height() {
    let run = sh("maze-gen --shape triangle 5x2 -s 1 | maze-draw -h 2 --label distance");
    run.eprints(0, &["the triangles need -h 3"]);
    assert!(!run.stdout.contains(char::is_numeric), "{}", run.stdout);
}
