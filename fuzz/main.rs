//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names.
#![no_main]

#[path = "../tests/suite/fuzzing/targets.rs"]
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|(name, _)| *name == wanted).expect("the name of a target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
