//! What every tool does alike.

use crate::support::{TOOLS, scratch, sh};

/// Each prints more than a pipe holds.
const TALKERS: [&str; 10] = [
    "maze-gen 500x500",
    "maze-gen 2x2 -n 9000 | maze-check",
    "maze-gen 2x2 -n 9000 | maze-stats",
    "maze-gen 300x300 | maze-solve",
    "maze-gen 300x300 | maze-draw",
    "maze-gen 200x200 | maze-draw --format png",
    "maze-gen 300x300 | maze-convert --to num",
    "maze-gen 300x300 | maze-walls --format json",
    "maze-gen 90x90 | maze-platforms",
    "maze-floor --level levels/cave.txt $(seq -f '1,%g' 20000)",
];

#[test]
fn a_closed_pipe_ends_a_tool_quietly() {
    for command in TALKERS {
        let run = sh(&format!("{command} | head -c 1 | wc -c"));
        let code = if command.contains("maze-check") { 2 } else { 0 };
        assert_eq!((run.code, run.stdout.trim(), &*run.stderr), (code, "1", ""), "{command}");
    }
}

#[test]
fn a_check_that_a_closed_pipe_cuts_short_does_not_pass() {
    for command in [
        "maze-gen 3x3 -s 1 -n 90000 | maze-check -q --pass --perfect",
        "maze-gen 3x3 -s 1 -n 90000 -a prim | maze-check --uniform",
        "printf 'S..G\\n####\\n---\\n%.0s' {1..9000} | maze-platforms --check",
    ] {
        let run = sh(&format!("{command} | head -n 1"));
        assert_eq!((run.code, &*run.stderr), (2, ""), "{command}");
    }
    sh("maze-gen 3x3 -s 1 | maze-check --perfect | head -c 1").clean();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in TALKERS.into_iter().chain(["maze-gen 1x1", "maze-gen --generate bash"]) {
        sh(&format!("{command} > /dev/full")).refuses(&["cannot write to standard output"]);
    }
}

#[test]
fn a_bad_file_among_several_does_not_stop_the_rest() {
    let run = scratch("echo 0 > a; echo 16 > b; maze-draw -w 0 -h 0 a b missing - . a", "2 8\n");
    assert_eq!(run.stdout, "┌┐\n└┘\n\n┌─┐\n└─┘\n\n┌┐\n└┘\n");
    run.eprints(2, &["maze-draw: b:1:1: ", "maze-draw: missing: ", "maze-draw: .: "]);
    sh("maze-check missing").refuses(&["missing"]);
}

#[test]
fn an_output_file_is_replaced_only_on_success() {
    let script = "echo old > out; ln -s out link; chmod 640 out
        echo 16 | maze-draw -o out; echo 0 0 | maze-solve -o out; cat out
        echo 2 8 > out; maze-solve out -o link; tail -n 2 out; ls -l out | cut -c 1-10; ls -A";
    assert_eq!(scratch(script, "").stdout, "old\npath: E\n2 8\n-rw-r-----\nlink\nout\n");
    scratch("maze-gen -o maze.png", "").refuses(&["cannot write a .png file"]);
    scratch("maze-gen -o no/such/folder", "")
        .refuses(&["cannot write to no/such/folder: there is no folder no/such"]);
    assert!(
        scratch("echo 0 0 | maze-check --perfect -o report.json; cat report.json", "")
            .stdout
            .contains("\"ok\":false")
    );
}

#[cfg(unix)]
#[test]
fn an_output_file_keeps_its_links_and_what_is_appended_to() {
    let run = |script: &str| scratch(&format!("gen='maze-gen 2x1'; {script}"), "").clean();
    assert_eq!(
        run("echo before > log; $gen -o /dev/stdout >> log; $gen -o /dev/fd/3 3>> log; cat log"),
        "before\n2 8\n2 8\n"
    );
    assert_eq!(
        run(
            "mkdir d; ln -s ../end d/mid; ln -s d/mid link; $gen -o link; test -L link -a -L d/mid; cat end"
        ),
        "2 8\n"
    );
    assert_eq!(
        run(
            "echo a long old line > one; ln one two; $gen -o one; echo 16 | maze-draw -o one 2> /dev/null; cat two"
        ),
        "2 8\n"
    );
    assert_eq!(run("umask 027; $gen -o new; ls -l new | cut -c 1-10"), "-rw-r-----\n");
    scratch("ln -s a b; ln -s b a; maze-gen -o a", "").refuses(&["loop"]);
    let kept = scratch("echo old > out; chmod a-w out; maze-gen -o out; echo $?; cat out", "");
    assert_eq!(
        (&*kept.stdout, &*kept.stderr),
        ("2\nold\n", "maze-gen: cannot write to out: the file is read-only\n")
    );
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_nothing_behind() {
    for signal in ["TERM", "KILL"] {
        // The pipe holds far less than the maze, so the tool has written most of it by the kill.
        let script = format!(
            "mkdir d; echo old > d/out; mkfifo in; maze-draw -o d/out in & exec 3> in
            maze-gen 1000x3000 -a sidewinder >&3; kill -{signal} $!; wait; ls -A d; cat d/out"
        );
        assert_eq!(scratch(&script, "").stdout, "out\nold\n");
    }
}

#[test]
fn an_output_file_holds_what_its_extension_names() {
    let refusals = [
        ("maze-gen -o x.maz", "maze-convert writes it"),
        ("maze-gen -o x.csv", "only links"),
        ("maze-draw -o d.JPG", "maze-draw writes png, svg, gif and pdf"),
        ("maze-draw --format text -o d.png", "a .png file cannot hold text"),
        ("maze-check --pass -o x.json", "cannot write a .json file"),
        ("maze-solve -o x.hex", "maze-convert writes it"),
        ("maze-stats -o x.txt.gz", "pipe the output"),
    ];
    for (command, advice) in refusals {
        scratch(&format!("{command}; code=$?; ls; exit $code"), "2 8\n").refuses(&[advice]);
    }
    scratch("maze-stats --format csv -o x.json", "2 8\n").eprints(0, &["warning", "not the json"]);
    assert!(scratch("maze-platforms -o x.gv; cat x.gv", "2 8\n").clean().starts_with("digraph"));
    scratch("maze-convert --to num -o x.maz; maze-gen -o x.links; maze-gen -o x.maze", "2 8\n")
        .clean();
}

#[test]
fn json_escapes_what_could_steer_a_terminal() {
    let name = "a\u{9b}\u{202e}b";
    let commands = [
        format!("echo 2 8 > {name}; maze-check --format json {name}"),
        format!("printf 'K\\n#\\n' | maze-platforms --item K={name} --format json"),
        format!(
            "printf 'K\\n#\\n' | maze-floor --item K={name} --level - --within 1 --format json 0,0"
        ),
    ];
    for command in commands {
        let json = scratch(&command, "").clean();
        assert!(json.is_ascii() && json.contains(r#""a\u009b\u202eb""#), "{json}");
    }
}

#[test]
fn every_tool_has_a_version_completions_and_examples_that_run() {
    for tool in TOOLS {
        assert_eq!(
            sh(&format!("{tool} --version")).clean(),
            format!("{tool} {}\n", env!("CARGO_PKG_VERSION"))
        );
        for shell in ["bash", "zsh", "fish"] {
            assert!(sh(&format!("{tool} --generate {shell}")).clean().contains("generate"));
        }
        let help = sh(&format!("{tool} --help")).clean();
        let examples: Vec<_> = help
            .split_once("Examples:\n")
            .unwrap()
            .1
            .lines()
            .filter(|line| !line.starts_with("  #"))
            .collect();
        assert!((2..=3).contains(&examples.len()), "{help}");
        for example in examples {
            scratch(example, "").exits(0);
        }
    }
}
