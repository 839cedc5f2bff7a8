//! Any bytes put to every parser, whether or not they look like its format.
#![no_main]

use mazekit::format::{ReadOptions, View};
use mazekit::maze::Size;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The length picks the options, so that the same files seed every target.
    let choice = input.len();
    for name in [
        "links", "drawing", "hex", "maz", "num", "blocks", "tiles", "grid", "tiled", "ldtk",
        "movingai",
    ] {
        let mut options = ReadOptions::default();
        options.format = name.parse().ok();
        options.view = [None, Some(View::Maze), Some(View::Tiles)][choice % 3];
        options.cell = (choice % 5 == 0).then(|| Size::new(choice / 5 % 4, choice / 20 % 3));
        options.numbering = "walls:nsew".parse().ok().filter(|_| choice % 7 == 0);
        (options.transpose, options.flip) = (choice % 11 == 0, choice % 13 == 0);
        options.find_all_errors = true;
        mazekit_fuzz::read_and_exercise(input, options);
    }
});
