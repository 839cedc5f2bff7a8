//! Which format each fixture is taken for.

use insta::assert_snapshot;
use mazekit::format::{ReadOptions, Reader};

use crate::support::{root, sh};

#[test]
fn every_fixture_is_detected_as_its_format() {
    let names = sh("find * -type f ! -name expected.tsv | LC_ALL=C sort").clean();
    let detected = names.lines().map(|name| {
        let bytes = std::fs::read(root().join("fixtures").join(name)).unwrap();
        let Ok(mut reader) = Reader::new(&bytes[..], ReadOptions::default()) else {
            return format!("{name}: none\n");
        };
        let mut format = reader.format();
        let is_read = std::iter::from_fn(|| reader.read()).all(|reading| {
            format = reading.provenance.format;
            reading.map.is_ok()
        });
        format!("{name}: {format}{}\n", if is_read { "" } else { ", refused" })
    });
    assert_snapshot!(detected.collect::<String>());
}
