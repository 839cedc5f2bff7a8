//! Maps from the Tiled editor.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::support::{pipe, saved_every_way};

/// One tile is flipped, and one is empty but for its flip bits.
const IDS: [u32; 4] = [7, 0x8000_0000, 0, 0xE000_0003];
const TILES: &str = "#.\n.#\n";
const COPY: &str = "maze-convert --to tiles";

pub fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

pub fn tmx(attributes: &str, data: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\">\n <tileset firstgid=\"1\" source=\"missing.tsx\"/>\n \
         <layer name=\"a\" width=\"2\" height=\"2\">\n  <data {attributes}>\n{data}\n  </data>\n </layer>\n</map>\n"
    )
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let mut maps = vec![
        tmx("encoding=\"csv\"", "7,2147483648,\n0,3758096387"),
        tmx("", "<tile gid=\"7\"/><tile gid=\"2147483648\"/><tile/><tile gid=\"3\"/>"),
        json!({"layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": IDS}]})
            .to_string(),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&IDS, compression);
        maps.push(tmx(&format!("encoding=\"base64\" compression=\"{compression}\""), &data));
        let layer = json!({"type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": compression, "data": data});
        maps.push(format!("{:#}\n", json!({"orientation": "orthogonal", "layers": [layer]})));
    }
    for saved in maps.iter().flat_map(|map| saved_every_way(map)) {
        assert_eq!(pipe(COPY, &saved).clean(), TILES, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn layers_are_found_inside_groups_and_chunks_at_negative_origins() {
    let map = r#"<map infinite="1"><group name="in"><layer name="R&amp;D"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>
        </data></layer></group><layer name="empty"><data encoding="csv"/></layer></map>"#;
    pipe("maze-walls", map).refuses(&["'in/R&D', 'empty'"]);
    assert_eq!(pipe(&format!("{COPY} --layer 'R&D'"), map).clean(), "origin: -2,-1\n#...\n...#\n");
    let chunk = json!({"x": -2, "y": 0, "width": 2, "height": 2, "data": IDS});
    let map = json!({"layers": [{"type": "group", "name": "in", "layers": [{"type": "tilelayer", "name": "a", "chunks": [chunk]}]}]});
    assert_eq!(
        pipe(&format!("{COPY} --layer in/a"), map.to_string()).clean(),
        format!("origin: -2,0\n{TILES}")
    );
}

#[test]
fn a_bad_map_is_named_for_what_it_is() {
    let good = tmx("encoding=\"csv\"", "1,0,0,1");
    pipe(COPY, good.replace("orthogonal", "isometric")).refuses(&["<stdin>:2:1:", "'isometric'"]);
    pipe(COPY, good.replace("1,0,0,1", "1,0,0"))
        .refuses(&["<stdin>:5:3: layer 'a'", "ends after 3 tiles"]);
    pipe(COPY, good.replace("1,0,0,1", "1,x,0,1")).refuses(&["'x' is not a tile id"]);
    pipe(COPY, &good[..good.len() - 20]).refuses(&["cut short"]);
    pipe(COPY, tmx("encoding=\"base64\" compression=\"zlib\"", &packed(&IDS, "gzip")))
        .refuses(&["bad zlib data"]);
    pipe(COPY, "{\"layers\": [{\"data\": [1,").refuses(&["<stdin>:1:", "cut short"]);
    pipe("maze-draw formats/legend.json", "").refuses(&["--legend"]);
}
