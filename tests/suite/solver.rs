//! `maze-solve`, and the measures behind `maze-stats`.

use mazekit::analyze::{Distances, Stats, shortest_path};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Cell, Maze, Size};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{mazes, pipe, seeded, sh, with_files};

#[test]
fn ends_come_from_flags_then_notes_then_openings_then_corners() {
    let ends = |flags: &str, maze: &str| {
        let solution = pipe(&format!("maze-solve --format json {flags}"), maze).json();
        json!([solution["start"], solution["goal"], solution["length"], solution["path"]])
    };
    assert_eq!(ends("", "2 10 10 8\n"), json!([[0, 0], [3, 0], 3, "EEE"]));
    assert_eq!(ends("", "2 11 14 8\n"), json!([[1, 0], [2, 0], 1, "E"]));
    assert_eq!(
        ends("", "start: 3,0\ngoal: 0,0\ngoal: 1,0\n2 11 14 8\n"),
        json!([[3, 0], [1, 0], 2, "WW"])
    );
    assert_eq!(
        ends("--start 2,0 --goal 2,0", "start: 3,0\n2 11 14 8\n"),
        json!([[2, 0], [2, 0], 0, ""])
    );
    assert_eq!(ends("--masked", "0 2 8 0\n"), json!([[1, 0], [2, 0], 1, "E"]));
}

#[test]
fn no_path_is_a_no_with_its_reason() {
    let run = pipe("maze-solve", "2 8 0\n");
    run.eprints(1, &["no path from (0,0) to (2,0)", "reaches 2 cells"]);
    assert_eq!(run.stdout, "");
    pipe("maze-solve --goal 3,0", "2 8 0\n").refuses(&["outside the 3x1 grid"]);
    pipe("maze-solve --longest", "6 12\n3 9\n").refuses(&["has loops"]);
}

#[test]
fn tile_maps_are_solved_in_tiles_and_blocks_in_cells() {
    assert_eq!(
        pipe("maze-solve", "S^G\n.*.\n").clean(),
        "start: 0,0\ngoal: 2,0\npath: SEEN\n.^.\n.*.\n"
    );
    let blocks = "#####\nS   E\n#####\n";
    assert_eq!(pipe("maze-solve", blocks).clean(), "start: 0,0\ngoal: 1,0\npath: E\n10 10\n");
    assert_eq!(
        pipe("maze-solve --as tiles | maze-convert --to links", blocks).clean(),
        pipe("maze-solve", blocks).clean()
    );
    pipe("maze-solve --as tiles | maze-check --as tiles --solution", blocks).prints(0, &["5x3"]);
}

#[test]
fn a_stream_of_both_models_comes_out_in_one_format() {
    let run =
        pipe("maze-solve | maze-check --solution", "S.G.\n---\n#####\n#   #\n#####\n").clean();
    assert_eq!(
        run,
        "<stdin>: ok: 4x1 tiles, solution\n<stdin> (map 1): ok: 2x1 blocks, solution\n"
    );
}

#[test]
fn a_micromouse_runs_from_the_bottom_left_to_the_centre() {
    assert_eq!(sh("maze-solve --format json faults/mouse.num").json()["path"], "NE");
    let solved = sh("maze-solve released/maze.maz | maze-check -q --pass --solution").clean();
    assert!(
        solved.starts_with("start: 0,15\ngoal: 7,7\ngoal: 8,7\ngoal: 7,8\ngoal: 8,8\n"),
        "{solved}"
    );
    assert_eq!(
        sh("maze-solve --format json --goal 0,0 released/maze.num").json()["start"],
        json!([0, 15])
    );
}

#[test]
fn a_layout_s_only_dot_is_its_goal() {
    assert_eq!(sh("maze-solve --format json faults/one-dot.lay").json()["goal"], json!([1, 4]));
    let maze = "%%%%%%%\n%  .  %\n% %%% %\n%   %P%\n%%%%%%%\n";
    assert_eq!(pipe("maze-solve --format json", maze).json()["path"], "NNWW");
}

#[test]
fn of_several_goals_the_nearest_counts() {
    let run = pipe("maze-solve --start 1,0 --goal 4,0 --goal 0,0 --goal 3,0", "2 10 10 10 8\n");
    assert_eq!(run.clean(), "start: 1,0\ngoal: 4,0\ngoal: 0,0\ngoal: 3,0\npath: W\n2 10 10 10 8\n");
}

#[test]
fn the_unit_is_named_and_moving_ai_counts_in_tiles() {
    let solve = |rest: &str| sh(&format!("cd faults; maze-solve --format json {rest}"));
    let tiles = solve("--start 1,1 --goal 1,3 mz.map").json();
    assert_eq!((&tiles["length"], &tiles["unit"]), (&json!(6), &json!("tiles")));
    assert_eq!(solve("--as maze mz.map").json()["unit"], "cells");
    solve("--start 1,1 --goal 9,9 end-in-wall.txt").refuses(&["--as tiles"]);
    solve("--start 1,1 --goal 3,3 end-in-wall.txt")
        .refuses(&["may count cells or tiles", "--as tiles"]);
    solve("--start 1,1 --goal 3,3 --as maze end-in-wall.txt").clean();
    sh("maze-draw --heat --start 9,9 faults/end-in-wall.txt").refuses(&["--as tiles"]);
}

/// Distances by relaxing every passage until nothing changes.
fn plain_distances(maze: &Maze, source: Cell) -> Vec<Option<usize>> {
    let size = maze.size();
    let mut distances: Vec<_> = size.cells().map(|cell| (cell == source).then_some(0)).collect();
    for _ in 0..size.area() {
        for (index, cell) in size.cells().enumerate() {
            let beside = maze.links(cell).directions().filter_map(|way| size.neighbour(cell, way));
            distances[index] = beside
                .filter_map(|next| Some(distances[next.y * size.width + next.x]? + 1))
                .chain(distances[index])
                .min();
        }
    }
    distances
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn paths_are_shortest_among_loops(maze in mazes((1..7usize, 1..7usize), true)) {
        let (size, start) = (maze.size(), Cell::new(0, 0));
        let distances = Distances::measure(&maze, start);
        for (goal, plain) in size.cells().zip(plain_distances(&maze, start)) {
            let path = shortest_path(&maze, start, &[goal]);
            prop_assert_eq!((distances.to(goal), path.as_ref().map(|path| path.steps().len())), (plain, plain));
            let walk = |path: mazekit::analyze::Walk| {
                path.steps().iter().try_fold(start, |at, &way| Some(maze.grid().step(at, way).filter(|_| maze.ways(at).has(way))?.0))
            };
            prop_assert_eq!(path.and_then(walk), plain.map(|_| goal));
        }
    }

    #[test]
    fn the_longest_path_is_the_greatest_of_all_distances(width in 1..6usize, height in 1..6usize, seed: u64) {
        let maze = Generator::new(Algorithm::Kruskal, Size::new(width, height)).generate(seed).unwrap();
        let greatest = maze.size().cells().flat_map(|cell| plain_distances(&maze, cell)).max().unwrap();
        prop_assert_eq!(Stats::of(&maze).longest_path, greatest);
        prop_assert_eq!(mazekit::analyze::longest_path(&maze).map(|path| path.steps().len()), greatest);
    }
}

#[test]
fn a_game_with_gravity_has_no_path_through_the_air() {
    let rules = r##"movement = { jump-height = 16, jump-distance = 16 }
rule = [{ name = "#", is = "solid" }, { name = "S", is = "start" }, { name = "G", is = "goal" }]"##;
    let solve = |game: &str| with_files(&[("g", game), ("a", "G.\nS#\n")], "maze-solve --game g a");
    solve(rules).refuses(&["gravity", "maze-platforms --route"]);
    solve(&format!("map.view = 'top'\n{rules}")).prints(0, &["path: N\n"]);
}

#[test]
fn beside_a_start_any_of_several_letters_may_be_the_goal() {
    for row in ["F   A   S", "S   T   K"] {
        let drawing = format!("+---+---+---+\n| {row} |\n+---+---+---+\n");
        pipe("maze-solve", &drawing).refuses(&["may mark an end"]);
    }
}
