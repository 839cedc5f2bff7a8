//! Maps from the Tiled editor.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::support::{pipe, saved_every_way, sh};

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
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\">\n <tileset firstgid=\"1\" name=\"t\"/>\n \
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

/// The same map as TMX and as JSON: a layer `a` of `#..`, and in a group a layer `b` of `##.`.
fn with_offsets(group: [i32; 2], layer: [i32; 2]) -> [String; 2] {
    let offset = |[x, y]: [i32; 2]| format!("offsetx=\"{x}\" offsety=\"{y}\"");
    let xml_layer = |name: &str, offset: String, ids: &str| {
        format!(
            "<layer name=\"{name}\" width=\"3\" height=\"1\" {offset}><data encoding=\"csv\">{ids}</data></layer>"
        )
    };
    let (a, b) = (xml_layer("a", String::new(), "1,0,0"), xml_layer("b", offset(layer), "2,3,0"));
    let json_layer = |name: &str, [x, y]: [i32; 2], ids: [u32; 3]| json!({"name": name, "width": 3, "height": 1, "offsetx": x, "offsety": y, "data": ids});
    let json_group = json!({"name": "g", "offsetx": group[0], "offsety": group[1], "layers": [json_layer("b", layer, [2, 3, 0])]});
    [
        format!("<map tilewidth=\"16\" tileheight=\"8\">{a}<group name=\"g\" {}>{b}</group></map>", offset(group)),
        json!({"tilewidth": 16, "tileheight": 8, "layers": [json_layer("a", [0, 0], [1, 0, 0]), json_group]}).to_string(),
    ]
}

#[test]
fn offsets_of_layers_and_groups_move_their_tiles() {
    let both = format!("{COPY} --layer a --layer b");
    let cases = [
        ([0, 0], [16, 0], "###\n"),
        ([48, 0], [-16, 8], "#...\n..##\n"),
        ([-32, -8], [0, 0], "origin: -2,-1\n##...\n..#..\n"),
    ];
    for (group, layer, expected) in cases {
        for map in with_offsets(group, layer) {
            assert_eq!(pipe(&both, &map).clean(), expected, "{map}");
            assert_eq!(pipe(&format!("{COPY} --layer a"), &map).clean(), "#..\n", "{map}");
        }
    }
    for map in with_offsets([0, 0], [20, 0]) {
        pipe(&both, &map).prints(0, &["divide: 4\n####.########...\n"]);
        pipe(&both, map.replace("tilewidth", "w")).refuses(&["tilewidth"]);
    }
    assert_eq!(sh(&format!("{COPY} --layer ground --layer b faults/xy.tmx")).clean(), "#..##.\n");
}

#[test]
fn terrain_flags_name_tile_ids() {
    for map in with_offsets([0, 0], [0, 0]) {
        assert_eq!(
            pipe(&format!("{COPY} --layer b --one-way 1-2 --item 3=cherry"), map).clean(),
            "=c.\n"
        );
    }
    assert_eq!(
        pipe(&format!("{COPY} --hazard 3"), tmx("encoding=\"base64\"", &packed(&IDS, ""))).clean(),
        "#.\n.^\n"
    );
}

#[test]
fn an_infinite_map_s_origin_is_in_every_json_report_and_a_warning_elsewhere() {
    let tools = [
        "maze-walls",
        "maze-platforms",
        "maze-solve",
        "maze-stats",
        "maze-check",
        "maze-floor 1,1 --level",
        "maze-floor 1,1 --within 2 --level",
    ];
    for tool in tools {
        let report = sh(&format!("{tool} faults/chunks.tmx --format json"));
        assert_eq!(report.stderr, "", "{tool}");
        assert_eq!(report.json()["origin"], json!([-16, 0]), "{tool}");
        let text = sh(&format!("{tool} faults/chunks.tmx"));
        match tool {
            "maze-platforms" => text.prints(0, &["\t5\t-2\t2\n"]),
            "maze-solve" => text.prints(0, &["origin: -16,0"]),
            _ => text.eprints(0, &["-16,0"]),
        };
    }
    let piped = sh(&format!("{COPY} faults/chunks.tmx | maze-walls --format geojson")).json();
    assert_eq!(piped["features"][0]["properties"]["origin"], json!([-16, 0]));
    sh("maze-draw faults/chunks.tmx").eprints(0, &["warning: places count from", "-16,0"]);
}

#[test]
fn a_fault_in_xml_is_placed() {
    let faults = [
        ("\n<map>\n <layer></map>", "<stdin>:3:9: bad XML: expected 'layer' tag, not 'map'"),
        ("<map>\n <layer>", "<stdin>:2:9: bad XML: the root node was opened but never closed"),
        (
            "<map>\n<layer><data><tile/><tile gid='x'/></data></layer></map>",
            "<stdin>:2:21: gid='x'",
        ),
        (
            "<!DOCTYPE map [\n<!ENTITY a '&b;&b;'>]><map>&a;</map>",
            "<stdin>:2:1: this XML entity is not plain text",
        ),
    ];
    for (map, message) in faults {
        pipe("maze-walls", map).refuses(&[message]);
    }
}

#[test]
fn xml_that_would_swell_is_refused_before_it_is_parsed() {
    let prefixes: Vec<_> = (0..65).map(|nth| format!("xmlns:a{nth}='b'")).collect();
    for root in ["map", "svg"] {
        pipe("maze-draw", format!("<{root} {}/>", prefixes.join(" "))).refuses(&["64 namespaces"]);
        let long =
            format!("<!DOCTYPE {root} [<!ENTITY a '{}'>]><{root} b='&a;'/>", "x".repeat(600));
        pipe("maze-draw", &long).refuses(&["up to 512 bytes"]);
    }
}

#[test]
fn the_prolog_of_an_old_map_is_passed_over() {
    let map = "\n<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n<!-- no <svg> -->\n\
        <map><layer width='2' height='1'><data><tile gid='1'/><tile/></data></layer></map>";
    assert_eq!(pipe("maze-convert --to tiles", map).clean(), "#.\n");
}

#[test]
fn nesting_is_limited_even_where_text_looks_like_the_end_of_a_tag() {
    let map =
        format!("<map>{}{}</map>", "<group name='/>'>".repeat(100_000), "</group>".repeat(100_000));
    pipe("maze-walls", map).refuses(&["nesting is over the limit"]);
}
