//! Any bytes as a game file, put to a level in each format.
#![no_main]

use mazekit::format::read_game;

const LEVELS: [&str; 3] = [
    "layer: a\nS.c.G\n#=H^#\n",
    include_str!("../../fixtures/games/objects.tmx"),
    include_str!("../../fixtures/games/mini.ldtk"),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(game) = read_game(input) else { return };
    mazekit_fuzz::play(LEVELS[input.len() % LEVELS.len()].as_bytes(), game);
});
