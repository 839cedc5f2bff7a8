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
        assert_eq!(sh(&format!("{command} | head -c 1 | wc -c")).clean().trim(), "1", "{command}");
    }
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
    run.says(2, &["maze-draw: b:1:1: ", "maze-draw: missing: ", "maze-draw: .: "]);
    sh("maze-check missing").refuses(&["missing"]);
}

#[test]
fn an_output_file_is_replaced_only_on_success() {
    let script = "echo old > out; ln -s out link; chmod 640 out
        echo 16 | maze-draw -o out; echo 0 0 | maze-solve -o out; cat out
        echo 2 8 > out; maze-solve out -o link; tail -n 2 out; ls -l out | cut -c 1-10; ls -A";
    assert_eq!(scratch(script, "").stdout, "old\npath: E\n2 8\n-rw-r-----\nlink\nout\n");
    scratch("maze-gen -o maze.png", "").refuses(&["cannot write a .png file"]);
    scratch("maze-gen -o no/such/folder", "").refuses(&["cannot write to no/such/folder"]);
    assert!(
        scratch("echo 0 0 | maze-check --perfect -o report.json; cat report.json", "")
            .stdout
            .contains("\"ok\":false")
    );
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
            scratch(example, "").says(0, &[]);
        }
    }
}
