//! Runs the fuzzer's targets on what it has found, and on the files that seed it.

mod targets;

use self::targets::TARGETS;
use crate::support::{pipe, root, sh};

#[test]
fn every_target_takes_every_small_fixture() {
    let names = sh("find * -type f -size -1500c | LC_ALL=C sort").clean();
    assert!(names.lines().count() > 100);
    for name in names.lines() {
        let input = std::fs::read(root().join("fixtures").join(name)).unwrap();
        for (target, run) in TARGETS.into_iter().filter(|&(target, _)| target != "pictures") {
            assert!(std::panic::catch_unwind(|| run(&input)).is_ok(), "{target}: {name}");
        }
    }
}

#[test]
fn a_line_of_byte_order_marks_is_blank() {
    pipe("maze-draw --from num", "\n\u{feff}\u{feff}").refuses(&["the input is empty"]);
    let marked = "\n\u{feff}\u{feff}\u{feff}\n2 8\n";
    assert_eq!(pipe("maze-convert --to links", marked).clean(), "2 8\n");
}

#[test]
fn the_end_mark_of_dos_is_no_drawing() {
    pipe("maze-check --shape triangle", "\x1a")
        .prints(1, &["1 error"])
        .eprints(1, &["the input is empty"]);
    let script = r"{ maze-gen --shape hex 3x2 -s 1 | maze-draw --style ascii; printf '\n\032'; }";
    sh(&format!("{script} | maze-check --shape hex --perfect")).clean();
}

#[test]
fn a_note_that_looks_a_little_like_code_is_a_note() {
    for text in ["comment: a = [b\n2 8\n", "smile: :-[\n2 8\n", "todo: a = [\nstart: 0,0\n2 8\n"] {
        assert_eq!(pipe("maze-convert --to links", text).clean(), text);
    }
}

#[test]
fn blocks_that_look_like_spaced_tiles_read_back() {
    pipe("maze-convert --open-border --to blocks | maze-convert --to json", "7 13\n")
        .prints(0, &["[[7,13]]"]);
}
