//! Watching an algorithm work: `--steps`, and the `active:` note.

use crate::support::pipe;

#[test]
fn active_cells_are_drawn_and_move_with_the_map() {
    let maze = "active: 0,0 2,0\nactive: 9,9\n2 10 8\n";
    assert_eq!(
        pipe("maze-draw --style ascii", maze).clean(),
        "+---+---+---+\n| @       @ |\n+---+---+---+\n"
    );
    let there_and_back = "maze-convert --to tiles | tee /dev/stderr | maze-convert --to links";
    let run = pipe(there_and_back, "active: 2,0\n2 10 8\n");
    assert!(run.stderr.contains("active: 5,1\n"), "{}", run.stderr);
    assert_eq!(run.stdout, "active: 2,0\n2 10 8\n");
}

#[test]
fn an_active_note_that_lists_no_cells_is_passed_on() {
    for value in ["yes", "10 20", "1,2,3", "18446744073709551615,1"] {
        let maze = format!("active: {value}\n2 8\n");
        assert_eq!(pipe("maze-convert --to blocks | maze-convert --to links", &maze).clean(), maze);
    }
}
