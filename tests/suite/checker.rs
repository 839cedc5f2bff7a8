//! The claims of `maze-check`, on right generators and on ones with planted slips.

use insta::assert_snapshot;
use mazekit::maze::Cell;

use crate::students::{Student, batch};
use crate::support::{ALGORITHMS, pipe, scratch, sh};

type Program = fn(&mut Student);

#[test]
fn a_failure_shows_its_evidence() {
    let run = pipe("maze-check --perfect", "6 12 0\n3 11 8\n");
    assert_eq!(run.code, 1);
    assert_snapshot!(run.stdout + &run.stderr, @r"
    <stdin>: FAIL: 3x2 links; perfect fails: 1 loop, through (0,0) (0,1) (1,1) (1,0); 2 regions, with 1 cell cut off from (0,0): (2,0) (--masked leaves closed cells out)
    ┌───────┬───┐
    │ X   X │ X │
    │       └───┤
    │ X   X     │
    └───────────┘
    ");
}

#[test]
fn each_simple_claim_holds_or_names_what_breaks_it() {
    let ring = "6 12 0\n3 9 0\n";
    pipe("maze-check --connected --braided --closed --size 3x2 --masked", ring)
        .prints(0, &["ok: 3x2 links"]);
    pipe("maze-check --connected", ring).prints(1, &["3 regions", "(2,0)"]);
    pipe("maze-check --size 2x3", ring).prints(1, &["the size is 3x2, not 2x3"]);
    pipe("maze-check --braided", "2 8\n").prints(1, &["2 dead ends: (0,0), (1,0)"]);
    pipe("maze-check --closed", "2 10\n").prints(1, &["1 opening: east of (1,0)"]);
}

#[test]
fn a_solution_must_be_walkable_arrive_and_be_shortest() {
    let check = |path| {
        pipe("maze-check --solution", format!("start: 0,0\ngoal: 1,0\npath: {path}\n6 12\n3 9\n"))
    };
    check("E").prints(0, &["ok"]);
    check("EE").prints(1, &["step 2 goes east from (1,0)"]);
    check("S").prints(1, &["ends at (0,1), not at the goal (1,0)"]);
    check("SEN").prints(1, &["takes 3 steps, but the shortest takes 1"]);
    pipe("maze-check --solution", "2 8\n").prints(1, &["no path"]);
}

#[test]
fn distances_are_checked_in_either_base_for_all_cells_or_a_path() {
    let row = |labels: &[&str]| {
        let border = format!("+{}\n", "---+".repeat(labels.len()));
        let cells: Vec<_> = labels.iter().map(|label| format!(" {label:1} ")).collect();
        pipe("maze-check --distances", format!("{border}|{}|\n{border}", cells.join(" ")))
    };
    let digits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    row(&[&digits[..], &["a", "b"]].concat()).prints(0, &["ok"]);
    row(&[&digits[..], &["10", "11"]].concat()).prints(0, &["ok"]);
    row(&["", "0", "1", ""]).prints(0, &["ok"]);
    row(&["0", "1", "3"]).prints(1, &["(2,0) is labelled '3' but is 2 steps from (0,0)"]);
    row(&["1", "0", "1", ""]).prints(1, &["1 unlabelled cell: (3,0)"]);
    row(&["1", "2"]).prints(1, &["every label is one too high"]);
    sh("maze-gen 30x30 -s 1 | maze-draw --label distance | maze-check -q --distances").clean();
}

#[test]
fn same_as_lists_the_walls_that_differ_across_formats() {
    let compare = |other: &str| {
        scratch(
            &format!("echo '{other}' | maze-convert --to num > other; maze-check --same-as other"),
            "2 10 8\n",
        )
    };
    compare("2 10 8").prints(0, &["ok"]);
    compare("3 8 0").prints(
        1,
        &["2 different walls: north of (0,0) is closed here, east of (1,0) is open here"],
    );
    compare("2 8").prints(1, &["the other maze's is 2x1"]);
}

#[test]
fn json_verdicts_have_the_same_keys_for_every_outcome() {
    assert_snapshot!(
        pipe("maze-check --perfect --format json", "2 8\n---\n6 12\n3 9\n---\n2 0\n").stdout
    );
}

#[test]
fn our_own_mazes_pass_and_are_identified() {
    for name in ALGORITHMS {
        let batch = format!("maze-gen 20x20 -s 1 -n 60 -a {name}");
        sh(&format!("{batch} | maze-check -q --algorithm {name}")).clean();
        let ranking = sh(&format!("{batch} | maze-check --identify")).stdout;
        assert!(
            ranking.starts_with(&format!("{}\tfits", name.replace("wilson", "aldous-broder"))),
            "{name}: {ranking}"
        );
    }
}

#[test]
fn each_generator_passes_just_its_own_claim_and_those_of_its_twins() {
    let twins = [
        ("wilson", "aldous-broder"),
        ("aldous-broder", "wilson"),
        ("backtracker", "growing-tree"),
        ("simple-prim", "growing-tree"),
    ];
    for made in ALGORITHMS {
        let batch = sh(&format!("maze-gen 20x20 -s 1 -n 100 -a {made}")).clean();
        let script = format!(
            "cat > batch; for claim in {}; do maze-check -q -a $claim batch 2> /dev/null && echo $claim; done; true",
            ALGORITHMS.join(" ")
        );
        let expected =
            ALGORITHMS.into_iter().filter(|&claim| claim == made || twins.contains(&(made, claim)));
        assert_eq!(
            scratch(&script, batch).stdout.lines().collect::<Vec<_>>(),
            expected.collect::<Vec<_>>()
        );
    }
}

#[test]
fn another_algorithm_s_signature_counts_against_a_claim() {
    for batch in ["20x20", "40x12 -n 2", "8x8 -n 10", "5x5 -n 200"] {
        sh(&format!("maze-gen {batch} -s 1 -a sidewinder | maze-check -q -a eller"))
            .eprints(1, &["sidewinder"]);
    }
    sh("maze-gen 8x8 -n 3 -s 1 -a sidewinder | maze-check -q -a eller")
        .eprints(1, &["every maze obeys the signature of sidewinder"]);
    // In so small a grid every maze obeys them all.
    sh("maze-gen 2x2 -n 500 -s 1 -a wilson | maze-check -q -a wilson")
        .refuses(&["too little to tell wilson from"]);
}

#[test]
fn signatures_hold_in_any_orientation_and_name_what_breaks_them() {
    sh("for bias in ne nw se sw; do maze-gen 9x7 -s 1 -a binary-tree --bias $bias; echo ---; done | maze-check -q -a binary-tree").clean();
    // These flags turn the maze, once its bits are renamed to match.
    for turn in ["--flip --bits senw", "--transpose --bits wsen"] {
        sh(&format!("maze-gen 9x7 -s 1 -a sidewinder | maze-check -q -a sidewinder {turn}"))
            .clean();
    }
    for (name, evidence) in [
        ("binary-tree", " links "),
        ("sidewinder", "the run from"),
        ("backtracker", "backed out"),
        ("division", "no wall with one gap"),
    ] {
        sh(&format!("maze-gen 12x12 -s 1 -a wilson | maze-check -a {name}"))
            .prints(1, &["algorithm fails", evidence]);
    }
}

#[test]
fn other_peoples_right_generators_pass() {
    let programs: [(&str, Program); 10] = [
        ("binary-tree", |student| student.binary_tree(5)),
        ("sidewinder", |student| student.sidewinder(false)),
        ("aldous-broder", |student| student.aldous_broder(false)),
        ("hunt-and-kill", Student::hunt_and_kill),
        ("backtracker", |student| {
            student.growing_tree(Some(Cell::new(0, 0)), |costs, _| costs.len() - 1);
        }),
        ("simple-prim", |student| student.growing_tree(None, |_, random| random)),
        ("true-prim", |student| {
            student
                .growing_tree(None, |costs, _| (0..costs.len()).min_by_key(|&n| costs[n]).unwrap());
        }),
        ("growing-tree", |student| student.growing_tree(None, |_, _| 0)),
        ("kruskal", Student::kruskal),
        ("eller", |student| student.eller(false)),
    ];
    for (name, program) in programs {
        pipe(&format!("maze-check -q -a {name}"), batch(20, 100, program)).clean();
    }
}

#[test]
fn planted_slips_are_caught() {
    let check = |name: &str, program: Program| {
        pipe(&format!("maze-check -q -a {name}"), batch(20, 100, program))
    };
    check("eller", |student| student.eller(true)).eprints(1, &["loops, one through"]);
    check("sidewinder", |student| student.sidewinder(true))
        .eprints(1, &["it looks like binary-tree"]);
    check("binary-tree", |student| student.binary_tree(6))
        .eprints(1, &["the coin is biased: it picks north over east 60% of the time"]);
    check("aldous-broder", |student| student.aldous_broder(true))
        .eprints(1, &["the texture is not aldous-broder's"]);
    check("aldous-broder", Student::kruskal).eprints(1, &["it looks like kruskal"]);
    check("kruskal", |student| student.aldous_broder(false))
        .eprints(1, &["it looks like aldous-broder, wilson"]);
    check("backtracker", Student::hunt_and_kill).eprints(1, &["not a backtracker"]);
}

#[test]
fn the_checker_says_what_it_cannot_tell() {
    sh("maze-gen 5x5 -s 1 -a kruskal | maze-check -a kruskal")
        .prints(2, &["1 maze: no verdict"])
        .eprints(2, &["too little to tell kruskal from", "wilson", "100 mazes of 20x20"]);
    sh("maze-gen 20x20 -s 1 -n 100 -a wilson | maze-check -a wilson")
        .prints(0, &["cannot be told apart from aldous-broder"]);
}

#[test]
fn masked_and_mixed_batches_are_compared_like_for_like() {
    pipe(
        "maze-gen --mask - -a wilson -s 1 -n 5000 | maze-check -q --masked -a wilson",
        "X....X\n......\n..XX..\n......\n",
    )
    .clean();
    sh("for n in 5 9 14 20; do maze-gen ${n}x11 -a prim -s $n -n 9; echo ---; done | maze-check -q -a prim").clean();
}

#[test]
fn uniformity_is_tested_against_the_number_of_spanning_trees() {
    for name in ["wilson", "aldous-broder"] {
        sh(&format!("maze-gen 3x3 -s 1 -n 4000 -a {name} | maze-check --uniform"))
            .prints(0, &["192 of the 192"]);
    }
    pipe("maze-check -q --uniform", batch(3, 4000, |student| student.aldous_broder(true)))
        .eprints(1, &["not uniform"]);
    sh("maze-gen 3x3 -s 1 -n 40000 -a kruskal | maze-check -q --uniform")
        .eprints(1, &["not uniform"]);
    sh("maze-gen 4x4 -s 1 -n 9 -a wilson | maze-check -q --uniform")
        .refuses(&["at least 501760 mazes", "100352"]);
    sh("{ maze-gen 2x2; echo ---; maze-gen 3x2; } | maze-check -q --uniform")
        .refuses(&["one size"]);
}

#[test]
fn a_longest_path_is_one_of_a_perfect_maze_that_never_turns_back() {
    let check = |notes: &str| pipe("maze-check --longest", format!("{notes}\n6 10 12\n3 8 1\n"));
    check("start: 1,1\npath: WNEES").prints(0, &["ok: 3x2 links, longest"]);
    check("start: 2,1\ngoal: 1,1\npath: NWWSE").prints(0, &["ok: "]);
    check("path: EES").prints(1, &["takes 3 steps, but the longest takes 5, from (2,1) to (1,1)"]);
    check("path: EESNW").prints(1, &["turns back at (2,1)"]);
    check("start: 1,1\ngoal: 0,0\npath: WNEES").prints(1, &["not at the goal (0,0)"]);
    check("path: ES").prints(1, &["cannot be walked"]);
    check("title: none").prints(1, &["there is no path"]);
    pipe("maze-check --longest", "path: ESW\n6 12\n3 9\n").prints(1, &["not perfect: 1 loop"]);
}

#[test]
fn the_solvers_longest_path_passes_as_a_note_and_as_a_drawing() {
    for (grid, between) in [
        ("9x9", "maze-draw --style ascii"),
        ("9x9 --openings", "maze-draw"),
        ("9x9 --cull 2", "cat"),
        ("--shape weave 9x9 -a kruskal", "cat"),
        ("--shape polar 5", "cat"),
    ] {
        let solved = format!("maze-gen {grid} -s 1 -n 5 | maze-solve --masked --longest");
        sh(&format!("{solved} | {between} | maze-check -q --masked --longest")).clean();
    }
}

/// JSON has the whole ranking, so it takes no short cut past the rivals of a large maze.
#[test]
fn a_large_maze_has_the_same_verdict_in_words_as_in_json() {
    for algorithm in ["simple-prim", "hunt-and-kill"] {
        let check = |flags: &str| {
            sh(&format!(
                "maze-gen 300x300 -s 5 -a {algorithm} | maze-check -a {algorithm} {flags} | tail -n 1"
            ))
        };
        let message = check("--format json").json()["message"].as_str().unwrap().to_owned();
        assert_eq!(check("").clean(), format!("1 maze: ok: {message}\n"));
    }
}
