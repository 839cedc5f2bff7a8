//! Any bytes, with the format detected.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    mazekit_fuzz::read_and_exercise(input, mazekit::format::ReadOptions::default());
});
