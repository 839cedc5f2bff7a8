//! The `links` reader: strict about mazes, forgiving about how they are saved.

use crate::support::{pipe, saved_every_way, sh};

const CLEAN: &str = "10 12 0\n0 5 0\n0 3 12\n";
const COPY: &str = "maze-convert --to links";

#[test]
fn a_grid_reads_the_same_however_it_is_saved() {
    for saved in saved_every_way(CLEAN) {
        assert_eq!(pipe(COPY, &saved).clean(), CLEAN, "{saved:?}");
    }
}

#[test]
fn a_grid_reads_the_same_however_it_is_typed() {
    let typed = [
        "10\t12\t0\n0\t5\t0\n0\t3\t12\n",
        "10,12,0,\n0,5,0,\n0,3,12,\n,,,\n",
        "sep=;\n10;12;0;;\n0; 5; 0\n0;3;12\n",
        " 10  12   0\n  0   5   0\n  0   3  12\n",
        "10 12 00\n00 05 00\n00 03 12\n",
        "\"10\",\"12\",\"0\"\n\"0\",\"5\",\"0\"\n\"0\",\"3\",\"12\"\n",
        "10.0 12.0 0.0\n0.0 5.0 0.0\n0.0 3.0 1.2e+01\n",
        "10 12 0\n\n0 5 0\n\n0 3 12\n",
        "10 12 0\n0 5 0\n \n\n0 3 12\n",
        "[[10,12,0],[0,5,0],[0,3,12]]",
        "[\n  [\n    10,\n    12,\n    0\n  ],\n\n  [0, 5, 0],\n  [0, 3, 12]\n]\n",
        "[10, 12, 0]\n[0, 5, 0]\n[0, 3, 12]\n",
        "[(10, 12, 0), (0, 5, 0), (0, 3, 12)]\n",
        "[[10 12\n   0]\n [ 0  5  0]\n [ 0  3 12]]\n",
        "array([[10, 12,  0],\n       [ 0,  5,  0],\n       [ 0,  3, 12]], dtype=uint8)\n",
        "3 3\n10 12 0\n0 5 0\n0 3 12\n",
        "3 3\n\n10 12 0\n0 5 0\n0 3 12\n",
        "3 3\n[[10,12,0],[0,5,0],[0,3,12]]\n",
    ];
    for text in typed {
        assert_eq!(pipe(COPY, text).clean(), CLEAN, "{text:?}");
    }
}

#[test]
fn a_line_of_words_above_the_grid_is_its_title() {
    for title in
        ["My maze", "Maze 1", "Maze 3 by 3", "Binary tree (seed 42)", "迷路", "Wilson: 3x3"]
    {
        assert_eq!(
            pipe(COPY, format!("{title}\n\n{CLEAN}")).clean(),
            format!("title: {title}\n{CLEAN}")
        );
    }
    pipe(COPY, b"0\r\n---\r\nCaf\xe9 maze\r\n0\r\n")
        .refuses(&["<stdin>:3:4: the byte 0xe9 is not UTF-8; save the file as UTF-8"]);
    pipe(COPY, b"2\x00 \x008\x00\n\x00").refuses(&["if it is text, save it as UTF-8"]);
}

#[test]
fn a_first_row_with_a_typo_is_never_a_title() {
    for row in ["1O 12 0", "ten 12 0", "10 12 zero", "x y z", "10 12 0 oops", "l0 l2 O"] {
        pipe("maze-draw", format!("{row}\n0 5 0\n0 3 12\n"))
            .refuses(&["<stdin>:1:", "not a whole number"]);
    }
    for row in ["Oops 12", "#DIV/0!,12", "0x6 0xc", "None None", "NaN,NaN", "what what"] {
        pipe("maze-draw", format!("{row}\n3 9\n")).refuses(&["<stdin>:1:1: cell (0,0)"]);
    }
}

#[test]
fn two_numbers_are_a_size_only_if_they_cannot_be_a_row() {
    assert_eq!(pipe(COPY, "2 2\n6 12\n3 9\n").clean(), "6 12\n3 9\n");
    assert_eq!(pipe(COPY, "2 8\n6 12\n3 9\n").clean(), "2 8\n6 12\n3 9\n");
    assert_eq!(pipe(COPY, "8 1\n---\n0\n").clean(), "8 1\n---\n0\n");
    assert_eq!(pipe(COPY, "2 8\n\n7 12\n3 9\n").clean(), "2 8\n---\n7 12\n3 9\n");
    pipe(COPY, format!("3 4\n{CLEAN}")).refuses(&["<stdin>:1:1:", "says 3x4", "is 3x3"]);
}

#[test]
fn notes_pass_through_in_their_order() {
    let noted = format!(
        "x-by: a: b\ntitle: a small one\nstart: 0,0\ngoal: 2,2\ngoal: 1,1\npath: ESSE\nlabel: 2,0 a b\n{CLEAN}"
    );
    assert_eq!(pipe("maze-check -q --pass", &noted).clean(), noted);
    assert_eq!(
        pipe(COPY, "title: a\x07\x1b[2J\tb\n2 8\n").clean(),
        "title: a\\u{7}\\u{1b}[2J\tb\n2 8\n"
    );
    assert_eq!(pipe(COPY, "Start: (0, 0)\nPATH: e\n2 8\n").clean(), "start: 0,0\npath: E\n2 8\n");
}

#[test]
fn bad_notes_are_errors_and_a_bad_path_a_warning() {
    pipe("maze-draw", "start: 5,0\n2 8\n")
        .refuses(&["<stdin>:1:1: the start (5,0) is outside the 2x1 grid"]);
    pipe("maze-draw", "path: EX\n2 8\n").refuses(&["bad 'path:' note"]);
    pipe("maze-draw", "2 8\nstart: 0,0\n").refuses(&["<stdin>:2:1:", "before the grid"]);
    pipe("maze-draw", "start: 0,0\npath: ES\n2 8\n")
        .eprints(0, &["warning", "step 2 goes south from (1,0)"]);
}

#[test]
fn a_blank_line_parts_mazes_unless_passages_cross_it() {
    let two = "6 12\n3 9\n---\n2 8\n";
    assert_eq!(pipe(COPY, "6 12\n3 9\n\n2 8\n").clean(), two);
    assert_eq!(pipe(COPY, "2 2\n6 12\n3 9\n\n2 1\n2 8\n").clean(), two);
    assert_eq!(pipe(COPY, "```\n6 12\n3 9\n========\n2 8\n```\n").clean(), two);
    assert_eq!(
        pipe(COPY, "6 12\n3 9\nMaze 2\n2 8\n").clean(),
        two.replace("---", "---\ntitle: Maze 2")
    );
    assert_eq!(pipe(COPY, "[[6,12],[3,9]]\n[[2,8]]\n").clean(), two);
    assert_eq!(pipe(COPY, "2 8\n\n2 8\n\n0 0\n").clean(), "2 8\n2 8\n0 0\n");
    assert_eq!(pipe(COPY, "2 8\n\n2 8\n\n6 12\n3 9\n").clean(), "2 8\n---\n2 8\n---\n6 12\n3 9\n");
    pipe(COPY, "6 12\n5 5\n\n1 4\n0 1\n").refuses(&["<stdin>:4:1: ", "---"]);
}

#[test]
fn each_error_names_its_place_and_cell() {
    let errors = [
        (
            "0 0 0\n0 2 0\n0 0 0\n",
            "<stdin>:2:3: one-sided link: cell (1,1) = 2 links east to (2,1) = 0",
        ),
        ("10 12\n0 0\n", "<stdin>:1:4: one-sided link: cell (1,0) = 12 links south to (1,1) = 0"),
        ("0 16\n0 0\n", "<stdin>:1:3: cell (1,0) is 16, which is over 15"),
        ("16\n", "<stdin>:1:1: cell (0,0) is 16"),
        ("6 12\n3 -1\n", "<stdin>:2:3: cell (1,1) is -1"),
        ("6 12\n3 nine\n", "<stdin>:2:3: cell (1,1) is 'nine'"),
        ("10 12 0\nfoo bar baz\n0 3 12\n", "<stdin>:2:1: cell (0,1) is 'foo'"),
        ("2,,8\n", "<stdin>:1:3: cell (1,0) is empty"),
        ("6 12 0\n3 9\n", "<stdin>:2:3: ragged row"),
        ("[[6,12],[3,9]", "<stdin>:1:1: this bracket is never closed"),
        ("", "<stdin>:1:1: the input is empty"),
        (" \n\n", "the input is empty"),
    ];
    for (input, error) in errors {
        pipe("maze-draw", input).refuses(&[error]);
        pipe("maze-check", input).eprints(1, &[error]);
    }
}

#[test]
fn the_checker_counts_every_error_and_goes_on_to_the_next_maze() {
    let run = pipe("maze-check", format!("{}---\n2 8\n", "2 0\n".repeat(30)));
    run.eprints(1, &["<stdin>:20:1:", "and 10 more errors"]);
    assert_eq!(
        run.stdout,
        "<stdin>: FAIL: invalid links, 30 errors\n<stdin> (map 1): ok: 2x1 links\n2 mazes: FAIL: 1 failed, malformed\n"
    );
    let run = pipe("maze-check -q --pass", "2 8\n---\n2 0\n---\n4\n1\n");
    assert_eq!((run.code, run.stdout.as_str()), (1, "2 8\n---\n4\n1\n"));
}

#[test]
fn another_numbering_is_named_with_the_flag_that_reads_it() {
    let maze = "6 14 8\n1 3 12\n2 10 9\n";
    let others = [
        ("6 14 8\n1 5 10\n4 12 9\n", "--bits nsew"),
        ("2 10 9\n1 3 12\n6 14 8\n", "--flip"),
        ("6 1 2\n14 3 10\n8 12 9\n", "--transpose"),
        ("9 1 7\n14 10 5\n11 3 6\n", "--bits walls:nsew"),
    ];
    for (text, flag) in others {
        pipe("maze-draw", text).refuses(&[flag]);
        assert_eq!(pipe(&format!("{COPY} {flag}"), text).clean(), maze);
    }
}

#[test]
fn bits_are_walls_where_only_that_makes_a_maze() {
    let walls = "9 1 7\n14 12 3\n13 5 6\n";
    assert_eq!(pipe(COPY, walls).clean(), "6 14 8\n1 3 12\n2 10 9\n");
    pipe("maze-check --bits nesw", walls).refuses(&["open all round", "--open-border"]);
    pipe("maze-check -q --perfect --bits walls", walls).clean();
}

#[test]
fn a_large_maze_of_closed_cells_is_not_taken_for_a_matrix() {
    let json = format!("[{}[0,0,0]]", "[0,0,0],".repeat(600_000));
    pipe("maze-check", json).prints(0, &["3x600001 links"]);
}

#[test]
fn a_large_maze_reads_the_same_in_every_layout() {
    let sum = |filter: &str| {
        sh(&format!("maze-gen 700x700 -a eller -s 1 | {filter} | maze-draw -w 0 -h 0 | cksum"))
            .clean()
    };
    for filter in ["maze-convert --to json", "sed G", "sed 's/ /, /g'"] {
        assert_eq!(sum(filter), sum("cat"), "{filter}");
    }
}
