//! What the Rust benchmarks share.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The fastest of the runs that fit in half a second, in seconds.
pub fn fastest<T>(mut run: impl FnMut() -> T) -> f64 {
    let (begun, mut best) = (Instant::now(), f64::MAX);
    while begun.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(run());
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

/// Numbers below a bound, the same on every run.
pub fn dice() -> impl FnMut(u64) -> u64 {
    let mut words = Xoshiro256PlusPlus::seed_from_u64(1);
    move |bound| words.next_u64() % bound
}
