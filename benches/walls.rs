//! Prints the seconds that labelling a map's components takes in process, as the peers are timed.
//! `benches/run walls` gives it each map.

#[allow(dead_code, reason = "this benchmark needs no dice")]
mod common;

use std::fs::File;

use mazekit::format::read_tiles;
use mazekit::walls::{WallOptions, Walls};

fn main() {
    let mut options = WallOptions::default();
    options.outlines = false;
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let map = read_tiles(File::open(path).expect("a file")).expect("a map");
        println!("{}", common::fastest(|| Walls::find(&map, &options)));
    }
}
