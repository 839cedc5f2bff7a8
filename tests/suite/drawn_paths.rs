//! A path that is drawn into a maze is its path.

use crate::support::{pipe, sh};

const COPY: &str = "maze-convert --to links";
const ROUTE: &str = "start: 0,0\ngoal: 2,1\npath: EES\n";
const MAZE: &str = "6 10 12\n3 8 1\n";

fn book(cells: [&str; 4]) -> String {
    let [a, b, c, d] = cells;
    format!("+---+---+---+\n| {a}   {b}   {c} |\n+   +---+   +\n|       | {d} |\n+---+---+---+\n")
}

#[test]
fn marks_in_the_cells_of_a_drawing_are_the_path() {
    let trails = [
        ["*"; 4],
        ["."; 4],
        ["x"; 4],
        [">", ">", "v", "v"],
        ["S", "*", "*", "G"],
        ["·", "·", "·", "G"],
        ["S", "o", "o", "E"],
    ];
    for trail in trails {
        assert_eq!(pipe(COPY, book(trail)).clean(), format!("{ROUTE}{MAZE}"), "{trail:?}");
    }
    let dots = sh("maze-gen 9x6 -s 1 | maze-solve | maze-draw | sed 's/[SG•]/./g'").clean();
    assert_eq!(pipe(COPY, dots).clean(), sh("maze-gen 9x6 -s 1 | maze-solve").clean());
    pipe(COPY, book(["*", " ", "*", "*"])).eprints(0, &["do not form one path"]);
}

#[test]
fn the_book_s_numbered_path_keeps_its_labels() {
    for numbers @ [a, b, c, d] in [["0", "1", "2", "3"], ["1", "2", "3", "4"], ["S", "1", "2", "G"]]
    {
        let labels = format!("label: 0,0 {a}\nlabel: 1,0 {b}\nlabel: 2,0 {c}\nlabel: 2,1 {d}\n");
        assert_eq!(pipe(COPY, book(numbers)).clean(), format!("{ROUTE}{labels}{MAZE}"));
    }
    sh("maze-draw faults/path-labels.txt").prints(0, &["│ 0 • 1 • 2 │"]);
    let in_base_36 =
        "0123456789abcdefghijklmnopqrstu".chars().flat_map(|digit| [' ', digit, ' ', ' ']);
    let (top, row) = ("+---".repeat(32), in_base_36.collect::<String>());
    let corridor = format!("{top}+\n|{row}   |\n{top}+\n");
    pipe("maze-check --solution", &corridor).refuses(&["stops at (30,0)", "--goal"]);
    pipe("maze-check --solution --goal 30,0", corridor).clean();
    let through_a_wall = "+---+---+\n| 0 | 1 |\n+   +   +\n|       |\n+---+---+\n";
    pipe("maze-check --solution", through_a_wall).prints(1, &["step 1 goes east from (0,0)"]);
}

#[test]
fn any_mark_in_blocks_is_the_path_but_stays_a_pellet_among_tiles() {
    let solved = sh("maze-gen 7x5 -s 3 | maze-solve").clean();
    let blocks = pipe("maze-convert --to blocks", &solved).clean();
    for mark in ["*", ".", "o", "·"] {
        let drawn = blocks.replace('+', mark);
        for text in [drawn.replace(['S', 'G'], mark), drawn.replace('#', "█"), drawn] {
            assert_eq!(pipe(COPY, &text).clean(), solved, "{text}");
        }
    }
    assert_eq!(
        pipe(COPY, "#######\n#* * *#\n# ### #\n#   #*#\n#######\n").clean(),
        format!("{ROUTE}{MAZE}")
    );
    assert!(pipe("maze-convert --to tiles", blocks.replace('+', "*")).clean().contains("**"));
}

#[test]
fn ends_that_nobody_marked_are_held_to_the_openings_or_named() {
    let check = |drawing: String| pipe("maze-check -q --solution", drawing);
    check(book(["*"; 4])).clean();
    check(book(["*", "*", " ", " "])).refuses(&["stops at (1,0)", "S or G"]);
    let doors = |drawing: String| {
        drawing.replacen("+---", "+   ", 1).replace("+---+---+---+", "+---+---+   +")
    };
    check(doors(book(["*"; 4]))).clean();
    check(doors(book(["*", "*", "*", " "]))).eprints(1, &["stops at (2,0), not at the opening"]);
}

#[test]
fn a_lone_0_is_no_set_of_distances() {
    sh("maze-check --distances faults/only-zero.txt").refuses(&["only 1 of 6 cells"]);
    sh("maze-check --distances faults/path-labels.txt").clean();
}

#[test]
fn dots_may_touch_the_ends_and_the_ends_may_have_other_names() {
    let touching = "+--+--+\n|S....|\n+--+..+\n|G....|\n+--+--+\n";
    assert_eq!(pipe(COPY, touching).clean(), "start: 0,0\ngoal: 0,1\npath: ESW\n2 12\n2 9\n");
    let wide = "+---+---+---+\n| S.... |   |\n+---+ . +   +\n|     ....G |\n+---+---+---+\n";
    assert_eq!(pipe(COPY, wide).clean(), "start: 0,0\ngoal: 2,1\npath: ESE\n2 12 4\n2 11 9\n");
    assert_eq!(
        pipe(COPY, book(["A", "*", "*", "B"])).clean(),
        format!("{ROUTE}label: 0,0 A\nlabel: 2,1 B\n{MAZE}")
    );
}

#[test]
fn arrows_must_point_along_the_path() {
    assert!(
        pipe(COPY, book(["<", "<", "<", "^"]))
            .clean()
            .starts_with("start: 2,1\ngoal: 0,0\npath: NWW\n")
    );
    pipe("maze-check --solution", book(["S", "<", "v", "G"])).prints(1, &["no path"]);
}

#[test]
fn a_guess_about_a_drawn_path_is_named() {
    pipe("maze-solve", book(["*", "*", " ", " "])).refuses(&["the drawn path stops at (1,0)"]);
    pipe("maze-solve", book(["*"; 4])).clean();
    pipe("maze-check", "+---+---+\n| S---+ |\n+---+ | +\n| G---+ |\n+---+---+\n")
        .eprints(1, &["<stdin>:3:7: ", "halve the cells"]);
    let pellets = pipe("maze-convert --to csv --table items", "#######\n#S***G#\n#######\n");
    assert_eq!(pellets.stdout.matches("pellet").count(), 3);
}

#[test]
fn flat_cells_hold_no_path() {
    let batch = "maze-gen 4x6 -s 1 -n 20";
    assert_eq!(
        sh(&format!("{batch} | maze-solve | maze-draw -w 6 -h 0 2> /dev/null | {COPY}")).clean(),
        sh(batch).clean()
    );
}

#[test]
fn a_few_marks_are_no_path_but_dots_may_stop_short() {
    pipe(COPY, "#######\n#S * G#\n# ### #\n#     #\n#######\n").refuses(&["has 1 item", "--lossy"]);
    assert_eq!(
        pipe(COPY, book(["1", "2", " ", " "])).clean(),
        format!("label: 0,0 1\nlabel: 1,0 2\n{MAZE}")
    );
    pipe("maze-check --solution", "#######\n#S..  #\n# ### #\n#   #G#\n#######\n")
        .prints(1, &["ends at (1,0)"]);
}
