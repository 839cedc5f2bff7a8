//! Segment files and legends, and queries at the segments' own ends.
#![no_main]

use mazekit::floors::{Coordinate, Floors};
use mazekit::format::{read_legend, read_segments};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = read_legend(input);
    let Ok(segments) = read_segments(input) else { return };
    let floors = Floors::new(segments.clone());
    for (id, [left, right]) in segments.iter().map(|segment| segment.ends()).enumerate() {
        let is_floor = left.x != right.x;
        assert!(floors.on(left, Coordinate::ZERO).is_some() || !is_floor);
        assert_eq!(floors.within(right, left.y.max(-left.y)).contains(&id), is_floor);
        floors.below(right.mirrored(), left.x);
    }
});
