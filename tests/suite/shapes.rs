//! Making, checking, solving and measuring the mazes that are not square.

use insta::assert_snapshot;
use mazekit::analyze::{Stats, longest_path, shortest_path};
use mazekit::format::{Format, Map, ReadOptions};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Grid, Mask, Shape, Size};
use proptest::prelude::*;

use crate::support::{
    ALGORITHMS, SHAPES, pipe, read_all, scratch, seeded, sh, transcript, variants, written,
};

/// It is written and read again, which is what validates it.
fn reread(map: &Map) -> Map {
    read_all(&written(Format::Links, std::slice::from_ref(map)), ReadOptions::default()).0.remove(0)
}

/// `SHAPES` takes a shape through every tool.
#[test]
fn every_shape_but_the_square_is_in_the_list_that_the_tests_use() {
    let listed = SHAPES.map(|own| own.split(' ').next().unwrap().parse::<Shape>().unwrap());
    assert_eq!(listed, variants::<Shape>()[1..]);
}

fn shapes() -> impl Strategy<Value = Shape> {
    prop::sample::select(variants()[1..].to_vec())
}

fn algorithms() -> impl Strategy<Value = Algorithm> {
    prop::sample::select(ALGORITHMS.map(|name| name.parse().unwrap()).to_vec())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn each_algorithm_makes_a_perfect_maze_of_each_shape_that_it_suits(
        shape in shapes(), algorithm in algorithms(), size in [1..9usize, 1..8, 1..4], seed: u64,
        bias in prop::sample::select(vec!["ne", "nw", "se", "sw"]),
    ) {
        let Ok(grid) = Grid::new(shape, &size[..shape.dimensions().len()]) else { return Ok(()) };
        let generator = Generator::new(algorithm, grid.clone()).bias(bias.parse().unwrap());
        let made = generator.generate(seed);
        prop_assert_eq!(made.is_ok(), algorithm.suits(shape));
        let Ok(maze) = made else { return Ok(()) };
        let (stats, is_column) = (Stats::of(&maze), shape == Shape::Triangle && size[0] == 1);
        prop_assert_eq!((stats.loops, stats.openings, stats.cells), (0, 0, grid.area()));
        prop_assert_eq!(stats.regions, if is_column { size[1].div_ceil(2) } else { 1 });
        prop_assert_eq!(stats.passages, stats.cells + stats.crossings - stats.regions);
        prop_assert_eq!(longest_path(&maze).map(|walk| walk.steps().len()), stats.longest_path);
        let braided = generator.braid(1.0).generate(seed).unwrap();
        let exits = |cell| grid.ways(cell).iter().filter(|&way| grid.step(cell, way).is_some()).count();
        prop_assert!(grid.cells().all(|cell| braided.ways(cell).count() != 1 || exits(cell) == 1));
        for map in [maze, braided].map(Map::Maze) {
            prop_assert_eq!(reread(&map), map);
        }
    }

    #[test]
    fn a_mask_is_never_carved_or_tunnelled_into(
        shape in prop::sample::select(vec![Shape::Hex, Shape::Triangle, Shape::Weave]), algorithm in algorithms(),
        on in prop::collection::vec(prop::bool::weighted(0.8), 42), seed: u64,
    ) {
        let (mask, grid) = (Mask::from_fn(Size::new(7, 6), |cell| on[7 * cell.y + cell.x]), Grid::new(shape, &[7, 6]).unwrap());
        let Ok(maze) = Generator::new(algorithm, grid.clone()).mask(mask.clone()).generate(seed) else {
            prop_assert!(!algorithm.honours_masks());
            return Ok(());
        };
        for cell in grid.cells() {
            let neighbours = grid.ways(cell).iter().filter_map(|way| grid.step(cell, way)).map(|(next, _)| next);
            let neighbours: Vec<_> = neighbours.filter(|&next| mask.is_on(next) && mask.is_on(cell)).collect();
            prop_assert_eq!(maze.ways(cell).count() == 0, neighbours.is_empty());
            prop_assert!(neighbours.first().is_none_or(|&next| shortest_path(&maze, cell, &[next]).is_some()));
        }
        prop_assert_eq!(Stats::of(&maze).loops, 0);
        let map = Map::Maze(maze);
        prop_assert_eq!(reread(&map), map);
    }
}

#[test]
fn a_seed_always_gives_the_same_shaped_maze() {
    let script = SHAPES.map(|grid| {
        format!(
            "printf '%-13s' '{grid}'; for a in {} houston; do
              for flags in '' '--braid 0.5 --openings'; do maze-gen --shape {grid} -a $a -s 1 -n 9 $flags 2>/dev/null; done | cksum | xargs printf ' %10s%.0s'
            done; echo\n",
            ALGORITHMS[..11].join(" ")
        )
    });
    assert_snapshot!(sh(&script.concat()).stdout);
}

#[test]
fn each_small_case_has_its_exit_code_and_its_output() {
    assert_snapshot!(transcript("grids", |_| true));
}

#[test]
fn the_random_walks_are_uniform_on_every_kind_of_grid_and_the_backtracker_is_not() {
    for (grid, count, trees) in [
        ("hex 3x2", 5000, 55),
        ("torus 3x3", 60_000, 11_664),
        ("polar 2", 12_000, 320),
        ("cube 1", 25_000, 384),
    ] {
        let test = |algorithm: &str| {
            sh(&format!(
                "maze-gen --shape {grid} -a {algorithm} -s 1 -n {count} | maze-check --uniform | tail -n 1"
            ))
        };
        test("wilson").prints(0, &[": ok: uniform", &format!("of the {trees} possible")]);
        if trees < 1000 {
            test("aldous-broder").prints(0, &[": ok: uniform"]);
            test("backtracker").prints(1, &["not uniform"]);
        }
    }
}

#[test]
fn the_solver_s_path_passes_the_check_on_every_shape() {
    for grid in SHAPES {
        let script = format!(
            "maze-gen --shape {grid} -s 1 -n 20 --braid 0.5 | maze-solve | maze-check -q --solution --connected --closed"
        );
        sh(&script).clean();
        sh(&format!("maze-gen --shape {grid} -s 1 -n 20 | maze-solve --longest | maze-check -q --solution --perfect")).clean();
    }
}

#[test]
fn every_walking_algorithm_tunnels_and_kruskal_lays_crossings_as_asked() {
    let crossings = |flags: &str| {
        sh(&format!("maze-gen --shape weave 20x20 -s 1 {flags} | maze-stats --format json")).json()
            ["crossings"]
            .as_u64()
            .unwrap()
    };
    for algorithm in
        ["backtracker", "wilson", "aldous-broder", "hunt-and-kill", "prim", "growing-tree"]
    {
        assert!(crossings(&format!("-a {algorithm}")) > 0, "{algorithm}");
    }
    let laid = ["0", "0.1", "1"].map(|tries| crossings(&format!("-a kruskal --crossings {tries}")));
    assert!(laid[0] == 0 && laid[1] > 0 && laid[2] > 2 * laid[1], "{laid:?}");
}

#[test]
fn what_a_shape_cannot_have_is_refused_with_what_it_can() {
    for (flags, message) in [
        (
            "--shape polar -a sidewinder",
            "sidewinder cannot make a polar maze; these can: backtracker, aldous-broder",
        ),
        ("--shape polar 3x3", "the size of a polar maze is RINGS"),
        ("--shape 3d 3x3", "WxHxL"),
        ("--shape torus 5x2", "a side that wraps is at least 3"),
        ("--shape sphere 5", "even"),
        ("--shape cube 0", "at least one cell"),
        ("--shape cube 99999", "over the limit"),
        ("--shape polar 99999999999", "over the limit"),
        ("--shape torus --openings", "no border"),
        ("--shape polar --mask faults/split-mask.txt", "cannot have a mask"),
        ("--shape weave --crossings 1", "-a kruskal"),
    ] {
        sh(&format!("maze-gen {flags}")).refuses(&[message]);
    }
    for (tool, message) in [
        ("maze-check -a wilson", "square mazes only"),
        ("maze-platforms", "a hex grid has no tiles"),
        ("maze-convert --to num", "num needs a square maze"),
        ("maze-draw --style outline", "needs a square maze"),
        ("maze-stats --shape polar", "says that it is hex"),
        ("maze-solve --goal 2,0", "outside the 2x2 hex grid"),
    ] {
        sh(&format!("{tool} grids/hex.maze")).refuses(&[message]);
    }
}

#[test]
fn a_claim_that_fails_names_the_ring_the_level_or_the_face() {
    pipe("maze-check --connected", "@polar\n8\n1 0 0 0 0 0\n").prints(1, &["(1,1) in ring 1"]);
    pipe("maze-check --braided", "@3d 2\n16\n32\n")
        .prints(1, &["(0,0) on level 0, (0,1) on level 1"]);
    pipe("maze-check --closed", "@hex\n2\n").prints(1, &["1 opening: north-east of (0,0)"]);
    let path = |cells: &str| {
        sh(&format!(
            "(printf 'start: 0,1\\ngoal: 1,1\\npath: {cells}\\n'; cat grids/weave.maze) | maze-check --solution"
        ))
    };
    path("0,1 1,1").prints(1, &["the path ends at (1,1) underneath"]);
    path("0,1 1,1 1,0")
        .prints(1, &["step 2 goes from (1,1) underneath to (1,0), where there is no passage"]);
    path("0,0 1,0 1,1").prints(1, &["it begins at (0,0), not at the start (0,1)"]);
    path("0,1 0,0 1,0 1,1").clean();
    let same = |other: &str| {
        scratch(
            &format!("maze-gen --shape cube 2 -s 1 > a; maze-gen {other} | maze-check --same-as a"),
            "",
        )
    };
    same("--shape cube 2 -s 1").clean();
    same("--shape cube 2 -s 2").prints(1, &["different walls", "on face"]);
    same("--shape cylinder 3x8")
        .prints(1, &["the size is 3x8 cylinder, and the other maze's is 2x2 cube"]);
}

#[test]
fn a_square_maze_that_would_hold_as_a_cylinder_gets_that_hint() {
    sh("maze-gen --shape cylinder 6x4 -s 1 | maze-draw | maze-check --perfect")
        .prints(1, &["read it with --shape cylinder"]);
    sh("maze-gen --shape torus 5x4 -s 1 | sed 1d | maze-check --perfect")
        .prints(1, &["--shape torus"]);
}

#[test]
fn reports_have_the_shape_and_the_places_underneath() {
    let script = "for tool in maze-stats 'maze-stats --summary --format csv' 'maze-stats --format json' 'maze-convert --to csv' \
        'maze-convert --to csv --table passages' 'maze-convert --to dot' 'maze-check --format json'; do $tool grids/weave.maze; done";
    assert_snapshot!(sh(script).clean());
    let database = rusqlite::Connection::open_in_memory().unwrap();
    for tool in ["maze-stats", "maze-convert"] {
        database
            .execute_batch(&sh(&format!("{tool} --format sql grids/weave.maze")).clean())
            .unwrap();
    }
    let row = database.query_row(
        "SELECT shape, passages = (SELECT count(*) FROM passage_ends) FROM stats",
        [],
        |row| <(String, bool)>::try_from(row),
    );
    assert_eq!(row.unwrap(), ("weave".into(), true));
}

#[test]
fn pieces_are_counted_by_the_shape_s_own_neighbours() {
    pipe("maze-gen --shape hex --mask -", "X.\n.X\n").clean();
    pipe("maze-gen --shape triangle --mask -", "X...\n.X..\n...X\n")
        .eprints(0, &["the mask is in 3 pieces"]);
    sh("maze-gen --shape triangle 1x4").eprints(0, &["the grid is in 2 pieces"]);
}

#[test]
fn a_size_is_claimed_as_it_is_given_to_the_generator() {
    for grid in SHAPES {
        sh(&format!(
            "maze-gen --shape {grid} | maze-check --size {}",
            grid.split(' ').nth(1).unwrap()
        ))
        .clean();
    }
    sh("maze-gen --shape 3d 3x2x2 | maze-check --size 3x2")
        .prints(1, &["the size is 3x2x2 3d, not 3x2"]);
}

/// 192 have no crossing. With either crossing, the corners join its two passages in 32 ways.
#[test]
fn the_weaves_of_a_grid_are_counted_with_their_crossings() {
    sh("maze-gen --shape weave 3x3 -a wilson -s 1 -n 20000 | maze-check -q --uniform")
        .eprints(1, &["not uniform", "of the 256 possible mazes came"]);
    sh("maze-gen --shape weave 9x9 -s 1 -n 2 | maze-check -q --uniform").refuses(&["billions"]);
}

#[test]
fn kruskal_in_rounds_makes_a_perfect_maze() {
    sh("maze-gen --shape hex 520x520 -a kruskal -s 1 | maze-check -q --perfect").clean();
}
