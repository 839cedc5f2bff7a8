//! Exit 0 means that the input was understood, and that the answer is yes.

use serde_json::json;

use crate::support::{PRINTERS, SHAPES, pipe, sh, with_files};

const MAZE: &str = "6 10 12\n3 8 1\n";
const DRAWN: &str = "+---+---+---+\n|           |\n+   +---+   +\n|       |   |\n+---+---+---+\n";
const SO_LONG: &str = "1111111\n1P00001\n1011101\n10C00E1\n1111111\n";
const SOLVE: &str = "maze-solve --format json";

#[test]
fn a_claim_that_checks_nothing_never_passes() {
    for text in [
        "#####\n#####\n#####\n",
        "#<Grid:0x000055d0c0a8>\n",
        "here goes\n",
        "Error: stack level too deep\n...\n",
        "######\n#.####\n######\n######\n",
        "#######\n#   ###\n#######\n",
    ] {
        let run = pipe("maze-check --perfect", text);
        assert!(matches!(run.code, 1 | 2) && !run.stdout.contains("ok"), "{text}{run:?}");
    }
    pipe("maze-check --masked --perfect", "0 0\n0 0\n").prints(1, &["FAIL"]);
    pipe("maze-check --perfect --as tiles", "...\n").clean();
}

#[test]
fn an_error_below_a_maze_is_a_slip_and_other_words_are_a_remark() {
    for maze in [MAZE, DRAWN] {
        let crash = format!("{maze}Exception in thread main\n  at Maze.carve\n");
        pipe("maze-check --perfect", crash).eprints(1, &["tells of an error"]);
        pipe("maze-check --perfect", format!("{maze}Done in 3 ms\n")).eprints(0, &["left out"]);
    }
}

#[test]
fn a_tile_map_is_closed_if_no_floor_leads_out() {
    let closed = |flags: &str, map: &str| pipe(&format!("maze-check --closed {flags}"), map);
    closed("", "######\n#S..G#\n######\n").clean();
    closed("", "  ####\n###..#\n#S..G#\n######\n").clean();
    let leak = closed("", "111111\n1P0C0E\n111111\n");
    leak.prints(1, &["east of (5,1)"]);
    assert!(!leak.stdout.contains("--shape"), "{}", leak.stdout);
    closed("--shape cylinder", "######\n......\n######\n").clean();
    closed("--shape cylinder", "######\n#....#\n#....#\n").prints(1, &["south of (1,2)"]);
}

#[test]
fn what_the_tools_write_is_never_doubted() {
    for size in ["1x1", "1x2", "2x1", "2x2", "1x5", "5x1", "3x2", "4x4"] {
        let mazes =
            format!("for s in 1 2 3; do for o in '' --openings; do maze-gen {size} -s $s $o");
        for printer in PRINTERS {
            // These leave a remark where their text would be detected as another format.
            let from = ["hex", "num"].iter().find(|&name| printer.ends_with(name));
            let from = from.map(|name| format!("--from {name}")).unwrap_or_default();
            let script =
                format!("{mazes} | {printer} 2> /dev/null | maze-check {from} || exit; done; done");
            let run = sh(&script);
            assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{script}");
        }
    }
    for shape in SHAPES {
        sh(&format!("maze-gen --shape {shape} -s 1 --braid 1 -n 20 | maze-solve | maze-check -q"))
            .clean();
    }
    sh("maze-gen 4x3 -s 1 --steps --openings | maze-convert --to blocks | maze-check -q").clean();
}

#[test]
fn gaps_that_are_meant_are_said_once_and_then_travel_with_the_maze() {
    let torn = "6 14 12\n5 5 5\n";
    pipe("maze-stats", torn).refuses(&["cut short", "--open-border"]);
    pipe("maze-draw", torn)
        .prints(0, &["┌"])
        .eprints(0, &["warning: the bottom of the maze is open"]);
    for format in ["links", "hex", "blocks", "grid"] {
        let script = format!("maze-convert --open-border --to {format} | maze-check -q");
        pipe(&script, torn).clean();
    }
}

#[test]
fn a_stated_size_shows_that_rows_are_lost() {
    for size in ["width: 3\nheight: 5", "size: 3x5", "Maze 3x5"] {
        pipe("maze-check --perfect", format!("{size}\n{MAZE}")).eprints(1, &["the size 3x5"]);
    }
    for size in ["size: 3x2", "size: 2x3", "World 1x4"] {
        pipe("maze-convert --to blocks | maze-check -q", format!("{size}\n{MAZE}")).clean();
    }
}

#[test]
fn a_short_row_opens_no_way_in_a_walled_map() {
    for map in ["111111\n1P01E1\n1C01\n100001\n111111\n", "######\n#S.#G#\n#..\n######\n"] {
        pipe("maze-solve", map).refuses(&["<stdin>:3:", "tiles long, not 6"]);
    }
    pipe("maze-check", "######\n#S..G#\n#.####\n###\n######\n").clean();
}

#[test]
fn a_batch_must_be_large_enough_to_tell() {
    let check =
        |batch: &str, claim: &str| sh(&format!("maze-gen {batch} -s 1 | maze-check {claim}"));
    check("8x8 -a kruskal", "-a wilson").eprints(2, &["too little", "100 mazes of 20x20"]);
    check("8x8 -a sidewinder", "-a sidewinder").prints(0, &["ok"]);
    check("3x3 -a kruskal -n 1000", "-q --uniform").refuses(&["needs at least"]);
    check("3x3 -a kruskal -n 4000", "-q --uniform").eprints(1, &["not uniform"]);
    check("3x3 -a wilson -n 4000", "-q --uniform").clean();
    let failed = check("3x3 -n 3 --braid 1", "--perfect -a wilson");
    assert!(failed.code == 1 && !failed.stdout.lines().last().unwrap().contains(": ok"));
}

#[test]
fn ends_are_read_however_they_are_named() {
    let grid = r#""grid": [[6, 10, 12], [3, 8, 1]]"#;
    let ends = r#""start": {"x": 1, "y": 1}, "end": {"x": 0, "y": 1}"#;
    for text in [
        format!("start: 1,1\nend: 0,1\n{MAZE}"),
        format!("from: 1,1\nto: 0,1\n{MAZE}"),
        format!("Start: (1, 1)\nEnd: (0, 1)\n{MAZE}"),
        format!("Start position: 1,1\nEnd position: 0,1\n{MAZE}"),
        format!("{{{grid}, {ends}}}"),
        format!("{{{grid}, \"meta\": {{{ends}}}}}"),
        DRAWN.replace("|       |", "| F   S |"),
    ] {
        assert_eq!(pipe(SOLVE, &text).json()["path"], "W", "{text}");
    }
}

#[test]
fn an_end_that_is_not_read_is_a_doubt() {
    let lettered = DRAWN.replace("|       |", "| Q   P |");
    for (text, cause) in [
        (format!("gaol: 0,1\n{MAZE}"), "write 'goal:'"),
        (format!("Start at (1,1), goal at (0,1)\n{MAZE}"), "may give an end"),
        (lettered.clone(), "may mark an end"),
        (SO_LONG.replace('E', "0"), "the level has no goal"),
    ] {
        pipe(SOLVE, text).refuses(&[cause]);
    }
    assert_eq!(pipe(&format!("{SOLVE} --start P --goal Q"), lettered).json()["path"], "W");
    pipe("maze-solve", "door: 1,0 to 3,0\nS.#.G\n").refuses(&["a door at (1,0)"]);
}

#[test]
fn a_trail_is_a_solution_only_if_it_points_the_way_and_arrives() {
    let check = |map: &str| pipe("maze-check --solution", map);
    check("#######\n#S>>>v#\n#####v#\n#G<<<<#\n#######\n").clean();
    assert_ne!(check("#######\n#S<<<^#\n#####^#\n#G>>>>#\n#######\n").code, 0);
    check(&DRAWN.replace("|           |", "| *   *   * |")).refuses(&["stops at (2,0)"]);
    let obstacles = "#########\n#S XXX G#\n# ##### #\n#       #\n#########\n";
    pipe(SOLVE, obstacles).refuses(&["--solid"]);
}

#[test]
fn maps_are_read_in_the_forms_that_people_have() {
    let solution = pipe(SOLVE, SO_LONG).json();
    assert_eq!((&solution["length"], &solution["unit"]), (&json!(6), &json!("tiles")));
    for text in [
        "[\"######\",\n \"#S..G#\",\n \"######\"]\n",
        "maze = \"\"\"\n######\n#S..G#\n######\n\"\"\"\n",
        "# # # # # #\n# S . . G #\n# # # # # #\n",
        "######\n#A..B#\n######\n",
        "1 1 1 1 1 1\n1 S 0 0 E 1\n1 1 1 1 1 1\n",
    ] {
        let tiles = pipe("maze-convert --to tiles", text).clean();
        assert_eq!(tiles, "######\n#S..G#\n######\n", "{text}");
    }
    assert_eq!(pipe("maze-convert --to links", DRAWN.replace('|', "I")).clean(), MAZE);
}

#[test]
fn a_legend_of_the_corpus_need_not_name_the_sky() {
    let files = [("l.json", r##"{"tiles": {"#": ["solid"]}}"##), ("a.txt", "--#\n###\n")];
    let tiles = with_files(&files, "maze-convert --to tiles --legend l.json a.txt").clean();
    assert_eq!(tiles, "..#\n###\n");
}

#[test]
fn zeros_are_walls_only_where_that_is_plainly_a_maze() {
    let maze = "maze-gen 3x3 -s 1";
    let inverse = format!("{maze} | maze-convert --to grid | tr 01 10 | maze-convert --to links");
    assert_eq!(sh(&inverse).clean(), sh(maze).clean());
    let ring = "0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n";
    pipe(SOLVE, ring).refuses(&["--solid"]);
    pipe("maze-gen --mask -", ".**.\n....\n").refuses(&["write X for off"]);
}

#[test]
fn a_conversion_in_place_never_loses_the_ends() {
    let files = [("a.txt", "start: 1,1\ngoal: 0,1\n6 10 12\n3 8 1\n")];
    let run = with_files(&files, "maze-convert --to json a.txt -o a.txt; cat a.txt");
    assert_eq!(run.stdout, files[0].1);
    run.eprints(0, &["give -o another name"]);
}
