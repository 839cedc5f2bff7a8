//! How `maze-check` sorts mazes into batches, and sums a batch up.

use insta::assert_snapshot;

use crate::support::{pipe, scratch, sh};

const TWO_FILES: &str =
    "maze-gen 20x20 -s 1 -n 100 -a sidewinder > a; maze-gen 20x20 -s 1 -n 100 -a eller > b";

#[test]
fn a_file_of_several_mazes_is_a_batch_of_its_own() {
    scratch(&format!("{TWO_FILES}; maze-check -a sidewinder a b | grep mazes"), "").prints(
        1,
        &[
            "a: 100 mazes: ok: the texture fits sidewinder",
            "\nb: 100 mazes: FAIL: 100 failed, against",
        ],
    );
    let lines = scratch(&format!("{TWO_FILES}; maze-check --perfect a b | grep mazes"), "").clean();
    assert_eq!(lines, "a: 100 mazes: ok: perfect\nb: 100 mazes: ok: perfect\n");
    let json = "maze-check -a sidewinder --format json a | tail -n 1";
    assert_eq!(scratch(&format!("{TWO_FILES}; {json}"), "").json()["file"], "a");
}

#[test]
fn the_files_of_one_maze_are_one_batch() {
    let files = "for i in $(seq 100); do maze-gen 20x20 -s $i -a kruskal > $i.maze; done";
    let last = scratch(&format!("{files}; maze-check -a kruskal *.maze | tail -n 1"), "").clean();
    assert_eq!(last, "100 mazes: ok: the texture fits kruskal (false alarms under 0.1%)\n");
}

#[test]
fn a_file_that_cannot_be_read_takes_nothing_from_another_s_batch() {
    scratch("maze-gen -s 1 -n 2 > a; maze-check --perfect missing a", "")
        .prints(2, &["a: 2 mazes: ok: perfect"]);
}

#[test]
fn a_quiet_batch_is_one_example_and_a_count_of_each_fault() {
    let run = pipe(
        "maze-check -q --perfect --closed",
        "2 8\n---\n6 12\n3 9\n---\n0 0\n---\n6 12 0\n3 9 0\n---\n2 0\n",
    );
    assert_eq!((run.code, &*run.stdout), (1, ""));
    assert_snapshot!(run.stderr, @r"
    maze-check: <stdin> (map 1): FAIL: 2x2 links; perfect fails: 1 loop, through (0,0) (0,1) (1,1) (1,0)
    ┌───────┐
    │ X   X │
    │       │
    │ X   X │
    └───────┘
    maze-check: 5 mazes: FAIL: 4 failed: 2 with a loop, 2 with cells cut off, 1 malformed
    ");
}

#[test]
fn the_summary_of_any_batch_is_under_20_lines_that_a_terminal_holds() {
    for mazes in
        ["maze-gen 20x20 --braid 1", "maze-gen 90x90 --braid 1", "maze-gen --shape hex --braid 1"]
    {
        let run = sh(&format!("{mazes} -s 1 -n 30 | maze-check -q --perfect --size 3x3"));
        run.eprints(1, &["30 failed: 30 of another size, 30 with a loop"]);
        assert!(run.stderr.lines().count() < 20, "{}", run.stderr);
        assert!(run.stderr.lines().all(|line| line.chars().count() < 200), "{}", run.stderr);
    }
    let malformed =
        sh("for i in $(seq 50); do yes '2 2 2' | head -n 9; echo ---; done | maze-check -q");
    assert!(malformed.eprints(1, &["50 failed, malformed"]).stderr.lines().count() < 20);
}

#[test]
fn evidence_is_drawn_within_80_columns() {
    for maze in [
        "20x20 --braid 0.1",
        "40x9 --braid 0.1",
        "20x20 | maze-draw --label base36 | sed '2s/0/1/'",
    ] {
        let drawing =
            sh(&format!("maze-gen -s 1 {maze} | maze-check --perfect --distances --size 1x1"))
                .stderr;
        assert!(drawing.lines().all(|line| line.chars().count() <= 80), "{drawing}");
    }
    let whole = sh("maze-gen -s 1 20x20 --braid 0.1 | maze-check --perfect").stderr;
    assert_eq!(whole.lines().count(), 41);
    sh("maze-gen -s 1 90x90 --braid 0.01 | maze-check --perfect").eprints(1, &["from (", "X"]);
}

#[test]
fn a_number_picks_a_map_of_a_stream() {
    let stream = "2 8\n---\n2 0\n---\n2 10 8\n";
    assert_eq!(pipe("maze-check --map 2", stream).clean(), "<stdin> (map 2): ok: 3x1 links\n");
    assert_eq!(
        pipe("maze-convert --to links --map 2 --map 0", stream).clean(),
        "2 8\n---\n2 10 8\n"
    );
    pipe("maze-check --map 1", stream).prints(1, &["(map 1): FAIL: invalid links"]);
    pipe("maze-check --map 3", stream).refuses(&["there is no map 3; the input has 3 maps"]);
}
