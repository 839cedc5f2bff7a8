//! `weight:` notes, in mazes of any shape.

use mazekit::analyze::Distances;
use mazekit::maze::{Cell, Direction};
use proptest::prelude::*;

use crate::support::{mazes, pipe, seeded, sh};

proptest! {
    #![proptest_config(seeded(200))]

    /// Only the least costs satisfy Bellman's equations.
    #[test]
    fn distances_are_the_least_costs(mut maze in mazes((1..7usize, 1..6usize), false), weights in prop::collection::vec(prop_oneof![1..9u32, Just(u32::MAX)], 30)) {
        let (size, weight) = (maze.size(), |cell: Cell| weights[6 * cell.y + cell.x]);
        size.cells().for_each(|cell| maze.notes_mut().add_weight(cell, weight(cell)));
        let distances = Distances::measure(&maze, Cell::new(0, 0));
        for cell in size.cells().skip(1) {
            let before = Direction::ALL.into_iter().filter(|&way| maze.links(cell).has(way)).filter_map(|way| distances.to(size.neighbour(cell, way)?));
            prop_assert_eq!(distances.to(cell), before.min().map(|cost| cost + weight(cell) as usize));
        }
    }
}

#[test]
fn a_solution_must_be_the_cheapest() {
    sh("maze-solve grids/lava.maze | maze-check --solution").clean();
    sh("(echo 'path: EE'; cat grids/lava.maze) | maze-check --solution")
        .prints(1, &["the path costs 51, but the cheapest costs 4"]);
    assert_eq!(
        pipe("maze-solve --format json --goal 1,0", "weight: 1,0 7\n@hex\n4 32\n").json()["cost"],
        7
    );
}

#[test]
fn a_heavy_cell_is_drawn_and_labels_are_costs() {
    assert_eq!(sh("maze-solve grids/lava.maze | maze-draw | sed -n 2p").clean(), "│ S   ~   G │\n");
    assert_eq!(
        sh("maze-draw --label distance grids/lava.maze | sed -n 2p").clean(),
        "│ 0  50   4 │\n"
    );
}

#[test]
fn a_bad_weight_is_an_error_and_a_note_about_something_else_passes() {
    for bad in ["1,0 0", "1,0 2.5", "1,0", "1,0 -3", "1 0 5", "1,0 99999999999"] {
        pipe("maze-solve", format!("weight: {bad}\n2 8\n"))
            .refuses(&["<stdin>:1:1: bad 'weight:' note"]);
    }
    pipe("maze-solve", "weight: 2,0 5\n2 8\n").refuses(&["the weight (2,0) is outside"]);
    assert_eq!(
        pipe("maze-convert --to links", "weight: 5 kg\n2 8\n").clean(),
        "weight: 5 kg\n2 8\n"
    );
}
