//! Runs the fuzzer's targets on what it has found, and on the files that seed it.

mod targets;

use self::targets::TARGETS;
use crate::support::{root, sh};

#[test]
fn every_target_takes_every_small_fixture() {
    let names = sh("find * -type f -size -1500c | LC_ALL=C sort").clean();
    assert!(names.lines().count() > 100);
    for name in names.lines() {
        let input = std::fs::read(root().join("fixtures").join(name)).unwrap();
        for (target, run) in TARGETS.into_iter().filter(|&(target, _)| target != "pictures") {
            assert!(std::panic::catch_unwind(|| run(&input)).is_ok(), "{target}: {name}");
        }
    }
}
