//! `maze-gen`.

use insta::assert_snapshot;
use mazekit::analyze::Stats;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Cell, Direction, Mask, Maze, Size};
use proptest::prelude::*;

use crate::support::{ALGORITHMS, pipe, seeded, sh};

/// This snapshot is a promise to users. It never changes.
#[test]
fn a_seed_always_gives_the_same_maze() {
    let options = [
        "-a houston",
        "-a binary-tree --bias sw",
        "-a growing-tree --pick oldest",
        "-a growing-tree --pick newest:3,oldest:1,random:2",
        "-a eller --braid 0.5 --openings",
        "-s 18446744073709551615 -n 2",
    ];
    let all =
        ALGORITHMS.map(|name| format!("-a {name}")).into_iter().chain(options.map(Into::into));
    // The larger sizes reach the wider draws, and the fence of the random walks.
    let script = all.map(|flags| {
        format!("echo '== {flags}'; maze-gen 7x3 -s 1 {flags}; for size in 90x70 3x200; do maze-gen $size -s 2 {flags} | cksum; done\n")
    });
    let masked = "for a in backtracker wilson kruskal true-prim; do printf 'X...\\n..X.\\n.X..\\n' | maze-gen --mask - -s 1 -a $a --notes; done";
    assert_snapshot!(sh(&(script.collect::<String>() + masked)).clean());
}

#[test]
fn a_seed_gives_the_same_maze_with_masks_braids_and_openings() {
    let masks = "printf 'X....X\\n..XX..\\n......\\n.X..X.\\n' > one; printf '..X...\\n..X.X.\\nXXX...\\n' > two
        maze-gen 20x15 -s 1 --braid 1 | maze-convert --to tiles | tr '#' X > large\n";
    let script = ALGORITHMS.into_iter().chain(["houston"]).map(|name| {
        format!(
            "printf '%-14s' {name}
            for grid in 1x1 1x9 9x1 2x2 33x65 200x3 '--mask one' '--mask two' '--mask large'; do
              for flags in '' '--braid 0.3' '--braid 1 --openings'; do maze-gen -a {name} -s 5 -n 3 $grid $flags 2>/dev/null; done |
                cksum | xargs printf ' %10s%.0s'
            done; echo\n"
        )
    });
    assert_snapshot!(
        crate::support::scratch(&(masks.to_owned() + &script.collect::<String>()), "").clean()
    );
}

#[test]
fn maze_k_of_a_batch_can_be_made_again_alone() {
    assert_eq!(
        sh("maze-gen 4x4 -s 7 -n 2 --notes").clean(),
        sh("maze-gen 4x4 -s 7 --notes; echo ---; maze-gen 4x4 -s 8 --notes").clean()
    );
    assert_ne!(sh("maze-gen").clean(), sh("maze-gen").clean());
}

#[test]
fn dead_ends_have_the_known_shares() {
    let shares = [
        (Algorithm::BinaryTree, 24.7..25.3),
        (Algorithm::Sidewinder, 27.0..28.0),
        (Algorithm::AldousBroder, 29.15..29.75),
        (Algorithm::Wilson, 29.15..29.75),
        (Algorithm::Kruskal, 30.0..31.0),
        (Algorithm::Prim, 35.0..36.0),
        // 44% at 20x20, where the border counts for more.
        (Algorithm::TruePrim, 45.4..46.3),
        (Algorithm::Backtracker, 9.7..10.3),
        (Algorithm::HuntAndKill, 9.0..10.0),
    ];
    for (algorithm, expected) in shares {
        let stats = Stats::of(&Generator::new(algorithm, Size::new(400, 400)).generate(1).unwrap());
        let share = 100.0 * stats.dead_ends as f64 / stats.cells as f64;
        assert!(expected.contains(&share), "{algorithm}: {share}");
    }
}

/// A quadratic algorithm would take hours here.
#[test]
fn long_strips_are_ordinary() {
    for name in ALGORITHMS {
        sh(&format!("for size in 1x50000 50000x1 20000x2; do maze-gen $size -a {name} -s 1 | maze-check -q --perfect --size $size; done")).clean();
    }
}

#[test]
fn braiding_removes_the_share_of_dead_ends_that_is_asked_for() {
    let dead_ends = |share| {
        Stats::of(
            &Generator::new(Algorithm::Prim, Size::new(40, 40)).braid(share).generate(1).unwrap(),
        )
        .dead_ends
    };
    assert!(dead_ends(0.5).abs_diff(dead_ends(0.0) / 2) <= 1);
    assert_eq!(dead_ends(1.0), 0);
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    pipe("maze-gen -a eller --mask -", "..\n.X\n").refuses(&["eller cannot honour a mask"]);
    pipe("maze-gen --mask -", "XX\n").refuses(&["at least one cell"]);
    pipe("maze-gen 3x3 --mask -", "..\n").refuses(&["the mask is 2x1"]);
    sh("maze-gen 0x5").refuses(&["at least one cell"]);
    sh("maze-gen --braid 1.5").refuses(&["from 0 to 1"]);
    sh("maze-gen --bias sw").refuses(&["binary-tree"]);
    sh("maze-gen -a prism").refuses(&["one of backtracker"]);
}

#[test]
fn long_names_and_png_masks_work() {
    assert_eq!(
        sh("maze-gen -s 1 -a recursive-division").clean(),
        sh("maze-gen -s 1 -a division").clean()
    );
    assert_eq!(pipe("maze-convert --to png | maze-gen --mask -", "#.\n..\n").clean(), "0 4\n2 9\n");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_algorithm_makes_perfect_mazes_of_any_size(width in 1..40usize, height in 1..12usize, seed: u64) {
        for name in ALGORITHMS {
            let stats = Stats::of(&Generator::new(name.parse().unwrap(), Size::new(width, height)).openings(true).generate(seed).unwrap());
            prop_assert_eq!((stats.regions, stats.loops, stats.openings), (1, 0, 2), "{}", name);
        }
    }

    #[test]
    fn a_mask_gets_one_perfect_maze_in_each_piece(on in prop::collection::vec(prop::bool::weighted(0.65), 64), seed: u64) {
        let size = Size::new(8, 8);
        let mask = Mask::from_fn(size, |cell| on[8 * cell.y + cell.x]);
        let picture: String = on.chunks(8).flat_map(|row| row.iter().map(|&on| if on { '.' } else { '#' }).chain(['\n'])).collect();
        let shape = Stats::of(&mazekit::format::read_maze(picture.as_bytes()).unwrap());
        for algorithm in ALGORITHMS.map(|name| name.parse::<Algorithm>().unwrap()).into_iter().filter(|a| a.honours_masks()) {
            let maze = Generator::new(algorithm, size).mask(mask.clone()).generate(seed).unwrap();
            prop_assert!(size.cells().all(|cell| mask.is_on(cell) || maze.links(cell).count() == 0));
            prop_assert_eq!((Stats::of(&maze).passages, Stats::of(&maze).loops), (shape.cells - shape.regions, 0), "{}", algorithm);
        }
    }
}

#[test]
fn a_streamed_maze_equals_the_one_held_in_memory() {
    for name in ["binary-tree", "sidewinder", "eller"] {
        let held = Generator::new(name.parse().unwrap(), Size::new(37, 9))
            .openings(true)
            .generate(5)
            .unwrap();
        let streamed = sh(&format!("maze-gen 37x9 -s 5 --openings -a {name}")).clean();
        assert_eq!(mazekit::format::read_maze(streamed.as_bytes()).unwrap(), held);
    }
}

#[test]
fn a_mask_in_pieces_gets_a_remark_and_one_in_digits_is_a_doubt() {
    sh("maze-gen --mask faults/split-mask.txt")
        .prints(0, &["2 10 8\n0 0 0\n2 10 8\n"])
        .eprints(0, &["in 2 pieces"]);
    sh("maze-gen --mask faults/digit-mask.txt").refuses(&["1 may mean on or off"]);
}

#[test]
fn houston_is_perfect_in_any_grid_but_not_uniform() {
    for grid in ["1x1", "20x20", "3x3000", "3000x2", "--shape hex 9x7", "--shape weave 9x9"] {
        sh(&format!("maze-gen {grid} -a houston -s 1 -n 5 | maze-check -q --perfect")).clean();
    }
    pipe("maze-gen --mask - -a houston -s 1 | maze-check -q --masked --perfect", "X..\n..X\n")
        .clean();
    sh("maze-gen 3x3 -a houston -s 1 -n 100000 | maze-check -q --uniform")
        .eprints(1, &["not uniform"]);
}

#[test]
fn houston_is_ranked_only_when_it_is_claimed() {
    let batch = "maze-gen 12x12 -a houston -s 1 -n 300";
    sh(&format!("{batch} | maze-check -a houston")).prints(0, &["the texture fits houston"]);
    let ranking = sh(&format!("{batch} | maze-check --identify")).stdout;
    assert_eq!((ranking.lines().count(), ranking.contains("houston")), (13, false));
    sh("maze-gen 12x12 -s 1 -n 50 | maze-check -q -a houston").eprints(1, &["not houston's"]);
}

#[test]
fn growing_tree_takes_the_books_words_and_the_middle() {
    let maze = |pick: &str| sh(&format!("maze-gen 9x9 -s 1 -a growing-tree --pick {pick}")).clean();
    assert_eq!(maze("last"), maze("newest"));
    assert_eq!(maze("first:1,last:3"), maze("oldest:1,newest:3"));
    for pick in ["middle", "middle,random", "middle:3,last,first"] {
        assert_ne!(maze(pick), maze("oldest"));
        pipe("maze-check -q --perfect", maze(pick)).clean();
    }
}

/// The side of the largest square of cells with no wall inside it.
fn largest_room(maze: &Maze) -> usize {
    let is_room = |corner: Cell, side: usize| {
        Size::new(side, side).cells().all(|Cell { x, y }| {
            let cell = Cell::new(corner.x + x, corner.y + y);
            let is_open = |way, place| place + 1 == side || maze.links(cell).has(way);
            maze.size().contains(cell)
                && is_open(Direction::East, x)
                && is_open(Direction::South, y)
        })
    };
    (1..=maze.size().width)
        .take_while(|&side| maze.size().cells().any(|cell| is_room(cell, side)))
        .count()
}

#[test]
fn rooms_are_under_the_given_side() {
    let division = Generator::new(Algorithm::Division, Size::new(80, 80));
    for side in [2, 3, 5, 7] {
        let maze = division.clone().rooms(side).generate(1).unwrap();
        assert_eq!((largest_room(&maze), Stats::of(&maze).regions), (side - 1, 1));
    }
    sh("maze-gen --rooms 5").refuses(&["--rooms goes with -a division"]);
    sh("maze-gen -a division --rooms 2").eprints(0, &["--rooms does nothing here"]);
}

#[test]
fn each_round_of_culling_closes_the_dead_ends_of_the_last() {
    let generator = Generator::new(Algorithm::Kruskal, Size::new(15, 12));
    let mut expected = generator.generate(3).unwrap();
    for rounds in 1..6 {
        let before = expected.clone();
        for cell in before.size().cells().filter(|&cell| before.links(cell).count() == 1) {
            before.links(cell).directions().for_each(|way| expected.unlink(cell, way));
        }
        assert_eq!(generator.clone().cull(rounds).generate(3).unwrap(), expected);
    }
}

#[test]
fn culling_keeps_the_way_through_or_else_one_passage() {
    let measure =
        |script: &str, key: &str| sh(&format!("{script} --format json")).json()[key].clone();
    let maze = "maze-gen 9x9 -s 2 -a eller";
    assert_eq!(
        measure(&format!("{maze} --openings --cull 9999 | maze-stats"), "passages"),
        measure(&format!("{maze} --openings | maze-solve"), "length")
    );
    assert_eq!(measure(&format!("{maze} --cull 99999999999 | maze-stats"), "passages"), 1);
}

#[test]
fn what_culling_leaves_is_perfect_in_every_shape() {
    for grid in
        ["weave 12x12 -a kruskal", "weave 12x12", "hex 8x8", "polar 6", "3d 4x4x3", "torus 3x6"]
    {
        for rounds in [1, 3, 99] {
            let mazes = format!("maze-gen --shape {grid} -s 1 -n 30 --cull {rounds}");
            sh(&format!("{mazes} | maze-check -q --masked --perfect")).clean();
            sh(&format!("{mazes} | maze-check -q --connected")).eprints(1, &["regions"]);
        }
    }
}
