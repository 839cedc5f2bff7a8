//! `maze-check` names the likely slip, and reads what the book's demos print.

use crate::support::{pipe, scratch, sh};

/// A drawing of 3x2 cells with these labels. Its one path runs east, south and west.
fn labelled(labels: [&str; 6]) -> String {
    let cells = labels.map(|label| format!("{label:^3}"));
    let [top, bottom] = [&cells[..3], &cells[3..]].map(|row| row.join(" "));
    format!("+---+---+---+\n|{top}|\n+---+---+   +\n|{bottom}|\n+---+---+---+\n")
}

#[test]
fn a_seed_that_is_set_inside_the_loop_is_named() {
    let repeated = |seed: &str, claim: &str| {
        sh(&format!(
            "for i in $(seq 40); do maze-gen 12x12 -s {seed} -a wilson; echo ---; done | maze-check -q {claim}"
        ))
    };
    repeated("1", "-a wilson")
        .eprints(1, &["every maze is the same; is the seed set inside the loop?"]);
    repeated("1", "--uniform").eprints(1, &["every maze is the same"]);
    repeated("$((i / 15))", "-a wilson").eprints(1, &["only 3 of the mazes differ"]);
    repeated("1", "--perfect").clean();
}

#[test]
fn small_mazes_may_repeat() {
    sh("maze-gen 3x3 -s 1 -n 4000 -a binary-tree | maze-check -q -a binary-tree").clean();
    sh("maze-gen 8x8 -s 1 -n 4000 -a growing-tree --pick oldest | maze-check -q -a growing-tree --pick oldest").clean();
}

#[test]
fn labels_that_are_one_too_high_are_named() {
    pipe("maze-check --distances", labelled(["1", "2", "3", "6", "5", "4"]))
        .prints(1, &["every label is one too high: (0,0) is the start"]);
    pipe("maze-check --distances", labelled(["0", "2", "3", "6", "5", "4"]))
        .prints(1, &["every label but the 0 at (0,0) is one too high"]);
    pipe("maze-check --distances", labelled(["1", "2", "3", "9", "5", "4"]))
        .prints(1, &["no cell is labelled 0"]);
}

#[test]
fn a_numbered_path_says_where_it_breaks() {
    for (labels, slip) in [
        (["0", "1", "2", "", "", "5"], "skips from 2 at (2,0) to 5 at (2,1)"),
        (["0", "1", "2", "3", "", ""], "jumps from 2 at (2,0) to 3 at (0,1)"),
        (["0", "1", "1", "", "", ""], "forks: (1,0) and (2,0) are both 1"),
        (["0", "1", "2", "5", "4", "3"], "every cell has a label"),
    ] {
        pipe("maze-check --solution", labelled(labels)).prints(1, &[slip]);
    }
}

#[test]
fn a_row_or_a_column_that_was_never_carved_is_named_and_every_cell_is_counted() {
    pipe("maze-check --perfect", "6 10 12\n1 2 9\n0 0 0\n")
        .prints(1, &["4 regions, with 3 cells cut off", "; row 2 was never carved"]);
    pipe("maze-check --perfect", "6 12 0\n1 1 0\n").prints(1, &["; column 2 was never carved"]);
    pipe("maze-check --perfect", "0 2 10 8 2 8\n").prints(1, &["3 regions, with 3 cells cut off"]);
}

#[test]
fn labels_may_be_in_base_16() {
    let labels = "for x in $(seq 0 17); do printf 'label: %d,0 %x\\n' $x $x; done";
    sh(&format!("({labels}; maze-gen 18x1) | maze-draw | maze-check -q --distances")).clean();
    sh(&format!(
        "({labels}; echo 2 {} 12; echo {}0 1) | maze-draw | maze-check -q --solution --goal 17,0",
        "10 ".repeat(17),
        "0 ".repeat(17)
    ))
    .clean();
}

#[test]
fn a_demo_s_prints_of_one_maze_are_one_maze() {
    let plain = labelled([""; 6]);
    let distances = labelled(["0", "1", "2", "5", "4", "3"]);
    let path = labelled(["0", "1", "2", "", "", "3"]);
    let demo =
        format!("{plain}Distances:\n{distances}path from corner to corner:\n{path}\n{plain}");
    pipe("maze-check -q --distances", &demo).clean();
    for claims in ["--solution", "--distances --solution"] {
        assert_eq!(pipe(&format!("maze-check {claims}"), &demo).clean().lines().count(), 1);
    }
    let wrong = demo.replace(" 4 ", " 9 ");
    pipe("maze-check --distances --solution", wrong).prints(1, &["is labelled '9'"]);
    let broken = format!("{plain}\n{}\n{path}", labelled(["0", "1", "2", "", "", "5"]));
    pipe("maze-check --solution", broken).prints(1, &["skips from 2"]);
    pipe("maze-check --distances", "2 8\n---\nlabel: 0,0 0\nlabel: 0,1 1\n4\n1\n")
        .prints(1, &["no cell is labelled"]);
}

#[test]
fn a_heading_may_say_that_a_path_follows() {
    for heading in ["Path:", "PATH:", "Path: 3 steps"] {
        let demo = format!("{heading}\n{}", labelled(["0", "1", "2", "", "", "3"]));
        pipe("maze-check -q --solution", demo).clean();
    }
}

#[test]
fn a_batch_counts_a_maze_once_though_it_is_printed_again_with_its_solution() {
    let both = "for i in $(seq 100); do maze-gen 20x20 -s $i > m; cat m; echo ---; maze-solve m; echo ---; done";
    scratch(&format!("{both} | maze-check -q -a backtracker"), "").clean();
}

#[test]
fn just_the_cells_of_a_mask_must_be_carved() {
    let check = |mask: &str, maze: &str| {
        scratch(&format!("printf '{mask}' > m; {maze} | maze-check --mask m --perfect"), "")
    };
    check("X..\\n...\\n", "maze-gen --mask m -s 1").prints(0, &["mask, perfect"]);
    check("X..\\n...\\n", "maze-gen 3x2 -s 1").prints(1, &["(0,0) is off but was carved"]);
    check("X..\\n...\\n", "printf '0 6 8\\n0 3 8\\n'")
        .prints(1, &["(0,1) is on but was never carved"]);
    check("X..\\n...\\n", "maze-gen 2x3 -s 1").prints(1, &["are rows and columns swapped?"]);
    check("XXXX\\nX...\\nX..X\\n", "maze-gen --mask m -s 1 | maze-draw --masked --trim").exits(0);
}
