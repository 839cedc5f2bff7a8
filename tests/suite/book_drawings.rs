//! The book's ways of drawing: base 36, masks and insets.

use crate::support::{pipe, sh};

#[test]
fn base_36_labels_are_the_distances() {
    let drawn = sh("maze-gen 38x1 | maze-draw --style ascii --label base36").clean();
    assert!(drawn.contains(" 9   a   b ") && drawn.contains(" z  10  11 |"), "{drawn}");
    pipe("maze-check -q --distances", drawn).clean();
}
