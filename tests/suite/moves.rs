//! The moves beyond walking, jumping and climbing.

use crate::support::{expectations, sh, with_files};

#[test]
fn each_small_case_has_a_route_just_if_it_should() {
    for row in expectations("moves/expected.tsv") {
        sh(&format!("cd moves; {}", row[0])).says(row[1].parse().unwrap(), &[&row[2]]);
    }
}

/// The links of a level under some keys of `[movement]` are those under some flags, and not those
/// without. A tile is 16 pixels.
#[track_caller]
fn assert_same(keys: &str, flags: &str, level: &str) {
    let game = format!(
        "map.tile = 16\nrule = [{{ name = '#', is = 'solid' }}, {{ name = '^', is = 'hazard' }}]\n[movement]\n{keys}"
    );
    let links = |flags: &str| {
        let script = format!("maze-platforms --table links {flags} level");
        with_files(&[("game", &game), ("level", level)], &script).stdout
    };
    assert_eq!(links("--game game"), links(flags), "{keys}");
    assert_ne!(links(flags), links(""), "{flags}");
}

/// They make the default jump, at 10 tiles a second.
const JUMP: &str = "gravity = 1536\njump-speed = 384\nrun-speed = 160\n";
const LEDGES: &str = ".....................\n##..##.......#.......\n.....................\n.....................\n.........#..........#\n";

#[test]
fn a_game_file_says_how_the_body_jumps() {
    assert_same(&format!("{JUMP}fixed-jump = true"), "--fixed-jump", LEDGES);
    assert_same("gravity = 1536\nrun-speed = 160\nno-jump = true", "--no-jump", LEDGES);
}

#[test]
fn a_game_file_gives_a_falling_speed_in_pixels() {
    assert_same(&format!("{JUMP}max-fall-speed = 80"), "--max-fall-speed 0.5", LEDGES);
    let check = "maze-platforms --game game level";
    with_files(&[("game", "movement.max-fall-speed = 80"), ("level", LEDGES)], check)
        .refuses(&["game:1:27: max-fall-speed needs run-speed"]);
    sh("maze-platforms --max-fall-speed 0 levels/cave.txt").refuses(&["from 0.01 to 1000 times"]);
}
