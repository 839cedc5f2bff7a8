//! Inputs that are too large are refused at once, and large ones stream.
//!
//! `ulimit -v` turns memory that should not be needed into a failure.
#![cfg(target_os = "linux")]

use crate::support::{Run, pipe, scratch};
use crate::tiled::{packed, tmx};

fn within_60_mib(script: &str, input: impl AsRef<[u8]>) -> Run {
    pipe(&format!("ulimit -v 61440; {script}"), input)
}

#[test]
fn huge_options_are_refused() {
    let commands = [
        "maze-gen 900000x900000 -a wilson",
        "maze-gen 18446744073709551615x2 -a eller",
        "maze-gen 900000x900000 -a eller --braid 1",
        "maze-draw -w 4000000000 draw/closed.maze",
        "maze-draw -h 4000000000 draw/closed.maze",
        "maze-gen 200x200 | maze-draw --format png --cell-size 9000",
    ];
    for command in commands {
        within_60_mib(command, "").refuses(&["limit"]);
    }
    within_60_mib("maze-platforms --jump-height 1e12 levels/cave.txt", "")
        .refuses(&["jump height must be"]);
}

#[test]
fn huge_headers_and_deep_nesting_are_refused() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 900_000, 900_000).write_header().unwrap());
    let inputs = [
        png,
        "type octile\nheight 900000\nwidth 900000\nmap\n.\n".into(),
        "900000 900000\n0 0 0\n".into(),
        "0 0 1 1 1 1\n900000 900000 1 1 1 1\n".into(),
        tmx("encoding=\"csv\"", "1").replace("\"2\"", "\"900000\"").into(),
        r#"{"layers":[{"chunks":[{"width":1,"height":1,"data":[1]},{"x":2e9,"y":2e9,"width":1,"height":1,"data":[1]}],"type":"tilelayer"}]}"#.into(),
        "[".repeat(1_000_000).into(),
        format!("{{\"layers\":{}", "[{\"layers\":".repeat(100_000)).into(),
        format!("<map>{}", "<group>".repeat(100_000)).into(),
    ];
    for input in inputs {
        within_60_mib("maze-check", input).refuses(&["limit"]);
    }
}

#[test]
fn nothing_is_inflated_beyond_the_declared_size() {
    let bomb =
        tmx("encoding=\"base64\" compression=\"zlib\"", &packed(&vec![0; 20_000_000], "zlib"));
    within_60_mib("maze-walls", bomb).refuses(&["more tiles than the 2x2"]);
}

#[test]
fn running_out_of_memory_is_an_error_and_not_a_crash() {
    within_60_mib("maze-gen 20000x20000", "").refuses(&["out of memory"]);
    within_60_mib("maze-gen 4000x4000 -a kruskal", "").refuses(&["memory"]);
}

#[test]
fn endless_bad_input_ends() {
    within_60_mib("maze-draw < /dev/zero", "").refuses(&["no UTF-8 text"]);
    within_60_mib("maze-draw < <(yes 99)", "").refuses(&["over 15"]);
}

#[test]
fn a_maze_larger_than_memory_streams() {
    for tool in ["maze-draw -w 0 -h 0 | wc -l", "maze-check"] {
        within_60_mib(&format!("maze-gen 500x130000 -a binary-tree | {tool}"), "")
            .prints(0, &["13000"]);
    }
}

#[test]
fn a_file_over_the_limit_is_refused_before_it_is_read() {
    let heads = [
        ("maze-gen | maze-draw --format png", "maze-check f"),
        ("printf '<map>'; yes '<layer/>' | head -n 200000", "maze-walls < f"),
        ("printf '{\"layers\": ['; yes '{},' | head -n 400000", "maze-walls f"),
        ("echo '[[rule]]'", "maze-walls --game f /dev/null"),
        ("echo '{'", "maze-walls --legend f /dev/null"),
    ];
    for (head, command) in heads {
        let make = format!("{{ {head}; }} > f; dd if=/dev/null of=f bs=1 seek=500000001 2> log");
        scratch(&format!("{make}; ulimit -v 200000; {command}"), "")
            .refuses(&["the file is over the limit of 500000000 bytes"]);
    }
}
