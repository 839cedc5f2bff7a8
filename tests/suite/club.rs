//! `maze-club`: finding exercises, marking them, running programs, and the club file.

use std::collections::BTreeMap;

use insta::assert_snapshot;
use mazekit::club::{Club, Control};
use serde_json::Value;

use crate::support::{Run, root, scratch, sh, with_files};

const RING: &str = "6 12\n3 9\n";
const TREE: &str = "6 12\n1 1\n";

/// The state and the message of each exercise of a JSON report.
fn marks(run: &Run) -> BTreeMap<String, String> {
    let mark = |line| {
        let mark: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| mark[key].as_str().unwrap().to_owned();
        (text("exercise"), format!("{}: {}", text("state"), text("message")))
    };
    run.stdout.lines().map(mark).collect()
}

/// The mark of one program, which is run.
fn mark_of(name: &str, program: &str) -> String {
    let run = with_files(
        &[(&format!("m/{name}"), program)],
        "maze-club --run --timeout 5 --format json m",
    );
    let mark = marks(&run).into_values().next().unwrap_or_else(|| panic!("{run:?}"));
    run.exits(i32::from(!mark.starts_with("ok")));
    mark
}

#[track_caller]
fn assert_begins(mark: &str, start: &str) {
    assert!(mark.starts_with(start), "{mark}");
}

#[test]
fn the_table_has_a_blank_for_what_was_not_handed_in_and_each_reason_below() {
    let files = [
        ("a/braid.txt", RING),
        ("a/text", TREE),
        ("b/Text.out", RING),
        ("b/wilson.py", ""),
        ("b/notes.md", ""),
    ];
    let run = with_files(&files, "maze-club a b | tr '\\t' '|'");
    run.eprints(1, &["b: warning: 1 file matches no exercise: notes.md"]);
    assert_snapshot!(run.stdout, @r"
    exercise|a|b
    text|ok|fail
    wilson||not-run
    braid|ok|

    b, text: fail
        Text.out: 2x2 links; perfect fails: 1 loop, through (0,0) (0,1) (1,1) (1,0)
        ┌───────┐
        │ X   X │
        │       │
        │ X   X │
        └───────┘

    b, wilson: not-run
        wilson.py is a program; --run runs it
    ");
}

#[test]
fn a_file_is_known_by_any_usual_name() {
    for (name, exercise) in [
        ("BinaryTreeDemo.rb", "binary-tree"),
        ("ch01-binary_tree.py", "binary-tree"),
        ("recursive_backtracker_demo.js", "backtracker"),
        ("Wilson's.py", "wilson"),
        ("lib/ELLERS.rb", "eller"),
        ("huntandkill.sh", "hunt-and-kill"),
        ("kruskals_weave.rb", "kruskal-weave"),
        ("simplified_prims_20x20.py", "simple-prim"),
        ("grid3d_demo.rb", "3d"),
        ("aldous_broder/main.py", "aldous-broder"),
        ("sidewinder/007.py", "sidewinder"),
        ("delta_maze.rb", "triangle"),
    ] {
        let run = with_files(&[(&format!("m/{name}"), "")], "maze-club --format json m");
        assert_eq!(run.json()["exercise"], exercise, "{name}");
    }
}

#[test]
fn no_two_exercises_of_the_book_share_a_name() {
    let club = Club::book();
    for exercise in club.exercises() {
        for name in exercise.other_names.iter().chain([&exercise.name]) {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(format!("{name}.py")), "").unwrap();
            let marks = club.mark(&[club.member("m", folder.path()).unwrap()], &Control::default());
            assert_eq!(marks[0].exercise, exercise.name);
        }
    }
}

#[test]
fn the_output_of_each_row_of_the_guide_is_ok_as_its_exercises() {
    let page = std::fs::read_to_string(root().join("docs/book-club.md")).unwrap();
    let mut script = vec!["mkdir m".to_owned()];
    for row in page.lines().filter(|line| line.starts_with('|') && line.contains("| maze-check")) {
        let row = row.replace("\\|", "¦");
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let program = cells[3].rsplit_once('¦').unwrap().0.replace('¦', "|");
        script.push(format!("{program} > m/{}", cells[2]));
    }
    let run = scratch(&format!("{}; maze-club --format json m", script.join("; ")), "");
    run.exits(0);
    assert_eq!(marks(&run).len(), Club::book().exercises().len());
}

#[test]
fn a_plain_maze_does_not_pass_for_one_of_a_later_chapter() {
    let copies = "for name in weave cylinder 3d mask rooms hex; do maze-gen -s 1 > m/$name; done";
    let weights = "maze-gen -s 1 | maze-solve > m/weights";
    let run = scratch(&format!("mkdir m; {copies}; {weights}; maze-club --format json m"), "");
    assert_eq!(marks(&run).len(), 7);
    assert!(marks(&run).values().all(|mark| !mark.starts_with("ok")), "{run:#?}");
}

#[test]
fn numbered_files_are_one_batch_and_small_mazes_are_tested_for_bias() {
    let many = "for i in $(seq 100); do maze-gen 20x20 -s $i -a eller > m/eller_$i.txt; done";
    let small = "maze-gen 3x3 -s 1 -n 40000 -a houston > m/wilson; maze-gen 3x3 -s 1 -n 4000 -a wilson > m/aldous-broder";
    let marks =
        marks(&scratch(&format!("mkdir m; {many}; {small}; maze-club --format json m"), ""));
    assert_begins(&marks["eller"], "ok: 100 mazes: the texture fits eller");
    assert_begins(&marks["aldous-broder"], "ok: 4000 mazes");
    assert!(marks["wilson"].starts_with("fail") && marks["wilson"].contains("not uniform"));
}

#[test]
fn the_mask_that_a_program_reads_is_not_its_output() {
    let files = [("m/mask.txt", "X..\n...\n"), ("m/ascii_mask.sh", "maze-gen --mask mask.txt")];
    with_files(&files, "maze-club --run m").prints(0, &["mask\tok"]);
}

#[test]
fn a_maze_is_held_to_a_mask_of_its_size() {
    let files = [("m/mask.txt", "X..\n...\n"), ("m/mask_demo.txt", "2 14 8\n0 3 8\n")];
    with_files(&files, "maze-club m").prints(1, &["(0,0) is off but was carved"]);
}

#[test]
fn a_file_of_another_kind_counts_if_it_holds_a_maze_and_is_else_named() {
    let files =
        [("m/text.md", "```\n6 12\n3 9\n```\n"), ("m/braid.toml", "[a]\n"), ("m/braid.txt", RING)];
    let run = with_files(&files, "maze-club m");
    run.prints(1, &["text\tfail\nbraid\tok"]).eprints(1, &["matches no exercise: braid.toml"]);
}

#[test]
fn a_title_in_a_box_is_no_maze() {
    let title = "+-------+\n| Title |\n+-------+\n\n";
    with_files(&[("m/text.txt", title)], "maze-club m").prints(1, &["unsure"]);
    let both = format!("{title}+--+--+\n|     |\n+  +  +\n|     |\n+--+--+\n");
    with_files(&[("m/braid.txt", &both)], "maze-club m").exits(0);
}

#[test]
fn copies_are_no_further_mazes() {
    let twice = "maze-gen 30x30 -a binary-tree -s 1 | tee m/binary_tree.txt | maze-draw -o m/binary_tree.png";
    scratch(&format!("mkdir m; {twice}; maze-club m"), "").exits(0);
    assert_begins(
        &mark_of("sidewinder.sh", "maze-gen 10x10 -n 100 -s 1 -a sidewinder"),
        "ok: 100 mazes",
    );
}

#[test]
fn a_program_finds_its_empty_folders() {
    let script = "mkdir -p m/out; echo 'maze-gen -s 1 | maze-draw -o out/a.png' > m/png.sh; maze-club --run m";
    scratch(script, "").exits(0);
}

#[test]
fn nothing_that_matches_is_an_error() {
    with_files(&[("m/a.txt", TREE)], "maze-club m").refuses(&["nothing was checked; --list"]);
    with_files(&[("m/text", TREE)], "maze-club m missing").eprints(2, &["missing: "]);
}

#[test]
fn a_member_who_may_have_been_left_out_is_an_error() {
    let run = |club, script| with_files(&[("m/text", TREE), ("n.zip", ""), ("c", club)], script);
    run("", "maze-club m n.zip").eprints(2, &["n.zip: this is a file"]);
    run("[member.M]", "maze-club --club c m").eprints(2, &["the member 'M', who may be 'm'"]);
    run("[member.n]\n[member.m]", "maze-club --club c m").eprints(0, &["warning: no folder"]);
}

#[test]
fn a_program_is_run_as_often_as_its_claim_needs() {
    assert_begins(&mark_of("text.sh", "maze-gen 4x4"), "ok: 16 mazes");
    let counted =
        "echo >> runs; maze-gen 20x20 -a kruskal -s $(cksum <<< $PWD$(wc -l < runs) | cut -c 1-8)";
    assert!(mark_of("kruskals.sh", counted).contains(": 100 mazes"));
    assert_begins(&mark_of("kruskal.sh", "maze-gen 20x20 -a kruskal -s 1 -n 100"), "ok: 100 mazes");
    assert_begins(
        &mark_of("eller.sh", "maze-gen 20x20 -a eller -s 1"),
        "fail: 100 mazes: every maze is the same",
    );
}

#[test]
fn a_picture_is_read_if_no_maze_is_printed() {
    let painter = "maze-gen 5x5 -s 1 --braid 1 | maze-draw -o maze.png; echo saved to maze.png";
    assert_begins(
        &mark_of("png.sh", painter),
        "fail: maze.png of png.sh: 5x5 picture; perfect fails",
    );
    assert_begins(&mark_of("text.sh", &format!("maze-gen 3x3; {painter} >&2")), "ok");
    assert_begins(&mark_of("png.sh", &format!("maze-gen 3x3; {painter} >&2")), "fail");
    assert_begins(&mark_of("png.sh", "maze-gen 3x3"), "unsure: 16 mazes: none is a picture");
    assert_begins(&mark_of("text.sh", "echo saved to out.txt"), "unsure: text.sh printed no maze");
    assert_begins(
        &mark_of("png.sh", "true"),
        "unsure: png.sh printed no maze and wrote no picture",
    );
}

#[test]
fn a_demo_is_run_and_not_the_file_that_it_imports() {
    let files = [("m/braid.sh", "exit 1"), ("m/braid_demo.sh", "maze-gen --braid 1")];
    with_files(&files, "maze-club --run m").exits(0);
}

#[test]
fn a_program_that_goes_wrong_says_how() {
    assert_eq!(
        mark_of("text.sh", "seq 9 >&2; exit 3"),
        "crash: text.sh failed (exit status: 3)\n5\n6\n7\n8\n9"
    );
    assert_eq!(mark_of("text.sh", "yes"), "crash: text.sh printed over 20000000 bytes");
    assert_begins(&mark_of("text.sh", "maze-gen; read line"), "crash");
    assert_begins(&mark_of("text.rs", "fn main() {}"), "not-run: text.rs cannot be run as it is");
    assert_begins(&mark_of("text", "#!/bin/sh\nmaze-gen 3x3"), "ok");
}

#[test]
fn a_program_gets_a_copy_of_the_folder_and_no_secret() {
    let files = [
        ("m/-$(touch x); text.sh", ""),
        ("m/text.sh", "touch left; test -z \"$TOKEN\" && maze-gen"),
    ];
    let script = "mkdir t; TOKEN=1 TMPDIR=$PWD/t maze-club --run m 2>/dev/null && ls m t | wc -l";
    with_files(&files, script).prints(0, &["text\tok\n5\n"]);
    with_files(&[("m/-text;.sh", "maze-gen")], "maze-club --run m").exits(0);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_read() {
    let script = "mkdir m; echo secret > s; ln -s ../s m/text.txt; ln -s . m/loop; ln -s gone m/x; maze-club m";
    scratch(script, "").refuses(&["nothing was checked"]);
}

#[cfg(target_os = "linux")]
#[test]
fn all_that_a_program_started_is_ended_on_a_timeout_or_a_signal() {
    let program = "echo \"sleep 99 & echo \\$! >> $PWD/pids; setsid sleep 99 & echo \\$! >> $PWD/pids; sleep 99\" > m/text.sh";
    let survivors = "for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo alive; done; wc -l < pids; ls t";
    for (ending, code) in [
        ("maze-club --run --timeout 1 m > /dev/null", 1),
        (
            "maze-club --run m & until [ \"$(wc -l < pids)\" = 2 ]; do sleep 0.05; done; kill $!; wait $!",
            143,
        ),
    ] {
        let script = format!(
            "mkdir m t; touch pids; export TMPDIR=$PWD/t; {program}; {ending}; echo $?; {survivors}"
        );
        assert_eq!(scratch(&script, "").stdout, format!("{code}\n2\n"));
    }
}

#[test]
fn names_and_messages_stay_text_in_markdown() {
    let files = [("a|<b>*/text.sh", "printf '```\\n# big\\n\\033[2J' >&2; exit 1")];
    assert_snapshot!(with_files(&files, "maze-club --run --format markdown a*").stdout, @r"
    | exercise | a\|\<b\>\* |
    | --- | --- |
    | text | crash |

    ### a\|\<b\>\*, text: crash

        text.sh failed (exit status: 1)
        ```
        # big
    ");
}

const CLUB: &str = r#"
only = ["Ellers", "braid"]

[[exercise]]
name = "spiral"
claims = ["perfect"]
size = "2x2"

[member.m]
bits = "nsew"
files.braid = "out/week 9.txt"
commands.spiral = "printf '4 10\n4 9\n'"
"#;

#[test]
fn a_club_file_picks_and_adds_exercises_and_names_a_member_s_own() {
    let files = [("club.toml", CLUB), ("m/out/week 9.txt", "6 10\n5 9\n"), ("m/wilson.txt", TREE)];
    let list = with_files(&files, "maze-club --club club.toml --list | cut -f 2,3").clean();
    assert_eq!(
        list,
        "exercise\tcheck\nbraid\t--connected --braided\neller\t--algorithm eller\nspiral\t--size 2x2 --perfect\n"
    );
    with_files(&files, "maze-club --club club.toml --run m")
        .prints(0, &["braid\tok\nspiral\tok\n"]);
    with_files(&files, "maze-club --club club.toml m").prints(1, &["spiral\tnot-run"]);
    with_files(&files, "rm -r m/out; maze-club --club club.toml m")
        .refuses(&["names out/week 9.txt"]);
}

#[test]
fn a_fault_in_a_club_file_is_named_with_its_place() {
    for (old, new, message) in [
        ("Ellers", "Elers", "2:9: the club has no exercise 'Elers'"),
        ("\"perfect\"", "\"prefect\"", "6:11: unknown variant `prefect`"),
        ("size =", "sise =", "7:1: unknown field `sise`"),
        ("\"spiral\"", "\"braiding\"", "5:8: a file of this name is braid"),
        ("claims = [\"perfect\"]\nsize = \"2x2\"", "", "nothing is claimed"),
        ("out/week", "../week", "inside the member's folder"),
        ("printf", "make && printf", "no shell reads them"),
    ] {
        with_files(&[("c", &CLUB.replace(old, new))], "maze-club --club c --list")
            .refuses(&[message]);
    }
    sh("maze-club --club missing.toml --list").refuses(&["missing.toml"]);
}
