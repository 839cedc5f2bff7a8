//! Tile maps that are written as numbers.

use crate::support::{pipe, sh};

const TO_TILES: &str = "maze-convert --to tiles";

#[test]
fn a_size_line_is_checked_and_a_footer_is_left_out() {
    let maze = sh("maze-gen 5x4 -s 1").clean();
    let spaced = pipe("maze-convert --to grid", &maze).clean();
    for grid in [spaced.replace(' ', ""), spaced.replace(' ', ","), spaced] {
        let copy = |text: String| pipe("maze-convert --to links", text);
        for size in ["11 9", "9 11", "11x9", "5,4"] {
            assert_eq!(copy(format!("{size}\n{grid}")).clean(), maze, "{size}");
            assert_eq!(
                copy(format!("{size}\n{grid}\n{size}\n{grid}")).clean(),
                format!("{maze}---\n{maze}")
            );
        }
        copy(format!("11 10\n{grid}")).refuses(&["<stdin>:1:1:", "size 11x10", "is 11x9"]);
        let run = copy(format!("{grid}Done\n\nSolved in 3 steps\n"));
        assert_eq!(run.stdout, maze);
        run.eprints(0, &["<stdin>:10:1: warning: the text from line 10 on is no map"]);
    }
    assert_eq!(pipe(TO_TILES, "3\n0 0 0\n0 1 0\n1 1 1\n").clean(), "...\n.#.\n###\n");
}

#[test]
fn a_slip_among_0s_and_1s_is_no_fault_of_links_or_hex() {
    let grid = "1 1 1 1 1\n1 0 0 0 1\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n";
    for grid in [grid.to_owned(), grid.replace(' ', "")] {
        let with = |typo: &str| pipe("maze-check", grid.replacen('0', typo, 1));
        with("O")
            .prints(1, &["invalid grid, 1 error"])
            .eprints(1, &["<stdin>:2:", "tile (1,1) is 'O'"]);
        with("2").refuses(&["<stdin>:2:1: this row has a 2", "--empty 2"]);
        pipe("maze-check", format!("{grid}1 1\n"))
            .prints(1, &["invalid grid"])
            .eprints(1, &["<stdin>:6:"]);
    }
    pipe("maze-check", grid.replacen('\n', "\ndebug here\n", 1))
        .prints(1, &["invalid grid"])
        .eprints(1, &["<stdin>:2:1:"]);
}

#[test]
fn only_0s_and_1s_are_a_grid_though_they_are_valid_as_links() {
    sh("maze-check faults/grid-as-links.txt").prints(0, &["3x2 grid"]);
    sh("maze-check faults/digit-mask.txt").refuses(&["--from links or --from grid"]);
    sh("maze-check --from links faults/grid-as-links.txt").prints(0, &["3x2 links"]);
    pipe("maze-check", "0 0\n0 0\n").clean();
}

#[test]
fn terrain_flags_name_numbers_and_ranges() {
    let flags = "--ladder 2,10-14 --empty 3 --hazard 13 --one-way 20 --item 7=cherry";
    for grid in ["0 1 2 3\n12 13 20 7\n", "0,1,2,3,\n12,13,20,7\n", "[[0,1,2,3],[12,13,20,7]]"] {
        assert_eq!(pipe(&format!("{TO_TILES} {flags}"), grid).clean(), ".#H.\nH^=c\n", "{grid}");
    }
    assert_eq!(
        pipe(&format!("{TO_TILES} --solid=-1 --empty 0-5"), "-1,0\n5,6\n").clean(),
        "#.\n.#\n"
    );
    assert_eq!(pipe(&format!("{TO_TILES} --solid 0 --empty 1"), "0 1\n1 1\n").clean(), "#.\n..\n");
}

#[test]
fn digits_with_spaces_for_the_floor_are_characters() {
    assert_eq!(pipe(&format!("{TO_TILES} --ladder 2"), "0020\n1111\n").clean(), "..H.\n####\n");
    sh("maze-check --solid 1 --perfect faults/ones-and-spaces.txt").prints(0, &["3x3 blocks"]);
}

#[test]
fn notes_of_any_length_do_not_hide_the_format() {
    let notes = "label: 0,0 a label\n".repeat(70_000);
    let path = format!("start: 0,0\npath: {}\n", "EW".repeat(600_000));
    for heading in [notes, path] {
        pipe("maze-check", format!("{heading}..#\n")).prints(0, &["3x1 tiles"]);
    }
}

#[test]
fn letters_among_0s_and_1s_are_the_ends_and_other_marks_stay_in_the_grid() {
    for grid in [
        "S 0 1\n1 0 1\n1 0 G\n",
        "S01\n101\n10E\n",
        "[['S', 0, 1], [1, 0, 1], [1, 0, 'E']]\n".replace("], ", "],\n").as_str(),
    ] {
        assert_eq!(pipe(TO_TILES, grid).clean(), "S.#\n#.#\n#.G\n", "{grid}");
    }
    pipe("maze-check", "1 1 1 1 1\n1 2 0 3 1\n1 1 1 1 1\n").refuses(&["has a 2 among"]);
    pipe("maze-check", "3 3\n0 0 0\n1 1 0\n0 0 0\n0 0\n2 0\n")
        .prints(1, &["invalid grid"])
        .eprints(1, &["<stdin>:5:1: ragged row"]);
    pipe("maze-check", "5 5\n#####\n#S..#\n#####\n").eprints(1, &["<stdin>:1:1: ", "size 5x5"]);
}
