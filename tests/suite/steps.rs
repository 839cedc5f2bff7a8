//! Watching an algorithm work: `--steps`, and the `active:` note.

use mazekit::analyze::Stats;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Cell, Maze, Size};

use crate::support::{ALGORITHMS, pipe, scratch, sh};

fn frames(stream: &str) -> Vec<&str> {
    stream.split("---\n").collect()
}

fn changed(before: &Maze, after: &Maze) -> Vec<Cell> {
    after.size().cells().filter(|&cell| before.links(cell) != after.links(cell)).collect()
}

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
fn an_active_note_is_passed_on_unless_it_begins_with_a_cell() {
    pipe("maze-convert --to links", "active: 1,2,3\n2 8\n").refuses(&["bad 'active:' note"]);
    for value in ["yes", "10 20"] {
        let maze = format!("active: {value}\n2 8\n");
        assert_eq!(pipe("maze-convert --to blocks | maze-convert --to links", &maze).clean(), maze);
    }
}

#[test]
fn each_step_changes_just_its_active_cells() {
    for name in ALGORITHMS.into_iter().chain(["houston"]) {
        for size in [Size::new(1, 1), Size::new(7, 4), Size::new(3, 6)] {
            let algorithm: Algorithm = name.parse().unwrap();
            let generator = Generator::new(algorithm, size).braid(0.3).openings(true).cull(1);
            let steps: Vec<_> = generator.steps(5, None).unwrap().collect();
            assert_eq!(steps[0], Maze::new(size).unwrap());
            assert_eq!(steps.last(), generator.generate(5).ok().as_ref());
            for pair in steps[..steps.len() - 1].windows(2) {
                let (changed, mut active) =
                    (changed(&pair[0], &pair[1]), pair[1].notes().active().collect::<Vec<_>>());
                active.sort_by_key(|cell| (cell.y, cell.x));
                assert!(!changed.is_empty(), "{name}");
                assert!(active == changed || changed.len() == size.area(), "{name}: {active:?}");
            }
        }
    }
}

#[test]
fn every_algorithm_but_division_carves_one_passage_a_step() {
    for name in ALGORITHMS {
        let generator = Generator::new(name.parse().unwrap(), Size::new(4, 4));
        let passages: Vec<_> =
            generator.steps(1, None).unwrap().map(|maze| Stats::of(&maze).passages).collect();
        if name == "division" {
            assert_eq!(passages[..3], [0, 24, 21]);
            assert!(passages[1..].is_sorted_by(|before, after| before > after));
        } else {
            assert_eq!(passages, (0..16).collect::<Vec<_>>(), "{name}");
        }
    }
}

#[test]
fn sidewinder_carves_a_run_before_it_leaves_it() {
    let generator = Generator::new(Algorithm::Sidewinder, Size::new(9, 5));
    let finished = generator.generate(1).unwrap();
    for maze in generator.steps(1, None).unwrap() {
        if let [from, to] = maze.notes().active().collect::<Vec<_>>()[..]
            && to.y < from.y
        {
            assert_eq!(maze.links(from).bits(), finished.links(from).bits() & !4);
        }
    }
}

#[test]
fn the_steps_of_every_shape_are_valid_and_end_in_the_seeds_maze() {
    let script = "printf 'X....\\n..X..\\n.....\\n' > mask
        for grid in 6x5 '--mask mask' '--shape hex --mask mask' '--shape '{hex,triangle,cylinder,torus,mobius}' 5x4' \\
            '--shape weave 8x8' '--shape polar 4' '--shape sphere 6' '--shape cube 2' '--shape 3d 3x3x2'; do
          for name in $ALGORITHMS houston; do
            make=\"maze-gen $grid -a $name -s 3 --notes --braid 0.2 --cull 1\"
            $make > whole 2>/dev/null || continue
            $make --steps > steps && maze-check -q steps && tail -n $(wc -l < whole) steps | cmp - whole && echo ok
          done
        done";
    let run = scratch(&format!("ALGORITHMS='{}'\n{script}", ALGORITHMS.join(" ")), "");
    assert_eq!(run.clean(), "ok\n".repeat(14 + 12 * 10 + 3 * 2));
}

#[test]
fn a_count_picks_evenly_spaced_steps() {
    let steps = |flag: &str| sh(&format!("maze-gen 5x2 -s 1 {flag}")).clean();
    let all = steps("--steps");
    assert_eq!(frames(&steps("--steps=4")), [0, 3, 6, 9].map(|nth| frames(&all)[nth]));
    assert_eq!(steps("--steps=1"), steps(""));
    assert_eq!(steps("--steps=99"), all);
    sh("maze-gen --steps 5").refuses(&["write --steps=5"]);
    sh("maze-gen --steps=0").refuses(&["a number from 1"]);
}

#[test]
fn the_flood_goes_wave_by_wave_and_ends_in_the_solution() {
    let maze = "title: fork\nlabel: 1,1 here\n6 10 8\n3 10 8\n";
    let steps = pipe("maze-solve --goal 1,1 --steps", maze).clean();
    let steps = frames(&steps);
    let wave = "title: fork\nstart: 0,0\ngoal: 1,1\nactive: 1,0 0,1\nlabel: 0,0 0\nlabel: 1,0 1\nlabel: 0,1 1\n";
    assert_eq!((steps.len(), steps[1]), (4, &*format!("{wave}6 10 8\n3 10 8\n")));
    assert_eq!(steps[3], pipe("maze-solve --goal 1,1", maze).clean());
    let heat = pipe("maze-draw --heat --format svg", steps[1]).clean();
    assert_eq!(heat.matches("crispEdges").count(), 3);
}

#[test]
fn any_map_can_be_flooded_in_at_most_so_many_steps() {
    for (map, flags) in [
        ("maze-gen --shape weave 8x8 -s 1", ""),
        ("maze-gen --shape polar 5 -s 1", "--longest"),
        ("echo weight: 1,0 9; maze-gen 6x6 --braid 1 -s 1", ""),
        ("printf 'S..#....\\n.#...#.G\\n'", ""),
    ] {
        let solve = format!("({map}) | maze-solve {flags}");
        let steps = sh(&format!("{solve} --steps=5 | maze-check -q --pass")).clean();
        assert_eq!(frames(&steps)[4..], [sh(&solve).clean()], "{map}");
    }
}

#[test]
fn a_flood_that_meets_no_goal_is_shown_and_fails() {
    let run = pipe("maze-solve --steps", "2 8 0\n");
    run.eprints(1, &["no path from (0,0) to (2,0)"]);
    assert_eq!(frames(&run.stdout).len(), 2);
    pipe("maze-solve --steps --format json", "2 8\n").refuses(&["--steps"]);
}
