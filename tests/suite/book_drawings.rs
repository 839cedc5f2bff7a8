//! The book's ways of drawing: base 36, masks and insets.

use crate::support::{pipe, sh};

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
