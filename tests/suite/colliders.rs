//! Reports in the editor's pixels, for other kinds of tile, and with y up.

use mazekit::tiles::Tile;
use mazekit::walls::{WallOptions, Walls};
use proptest::prelude::*;

use crate::support::{pipe, scratch, seeded, sh, tile_maps, with_files};

/// Tiles of 16x8. The top left one is the editor's -4,-2, and its rows are `.c..` and `###.`.
const LEVEL: &str = r#"<map infinite="1" tilewidth="16" tileheight="8"><layer name="a"><data encoding="csv">
    <chunk x="-4" y="-2" width="4" height="2">0,2,0,0,1,1,1,0</chunk></data></layer></map>"#;

fn report(command: &str) -> String {
    pipe(&format!("{command} --item 2=gem"), LEVEL).clean()
}

#[test]
fn a_platform_says_its_kind_and_whether_a_start_leads_to_it() {
    let facts = |flags: &str, start: &str| {
        let level = format!("{start}..........\n#.=.#=.M...\n").replace("...\n", "............#\n");
        let report = pipe(&format!("maze-platforms --lift M --format json {flags}"), level).json();
        let platforms = report["platforms"].as_array().unwrap().iter();
        platforms
            .map(|own| format!("{} {}", own["kind"].as_str().unwrap(), own["reachable"]))
            .collect::<Vec<_>>()
    };
    let reached = ["solid false", "solid true", "one-way true", "mixed true", "lift true"];
    assert_eq!(facts("", "S"), reached);
    assert_eq!(facts("--start 0,0", "."), reached);
    assert_eq!(facts("", ".")[1], "solid null");
}

#[test]
fn a_rectangle_says_its_kind() {
    let rows =
        pipe("maze-walls --kind solid,one-way --table rectangles --format csv", "##=\n").clean();
    assert_eq!(rows, "map,component,x0,y0,x1,y1,kind\n0,0,0,0,2,1,solid\n0,1,2,0,3,1,one-way\n");
}

#[test]
fn geojson_has_outer_rings_anticlockwise_and_holes_clockwise_in_its_numbers() {
    for flag in ["", "--y-up"] {
        let collection =
            pipe(&format!("maze-walls --format geojson {flag}"), "###\n#.#\n###\n").json();
        let rings = collection["features"][0]["geometry"]["coordinates"].clone();
        let rings: Vec<Vec<[i64; 2]>> = serde_json::from_value(rings).unwrap();
        let area = |ring: &Vec<[i64; 2]>| {
            ring.windows(2).map(|own| own[0][0] * own[1][1] - own[1][0] * own[0][1]).sum::<i64>()
                / 2
        };
        assert_eq!(rings.iter().map(area).collect::<Vec<_>>(), [9, -1], "{flag}");
    }
}

#[test]
fn pixels_count_from_the_editor_s_origin_in_every_tool() {
    let walls =
        |flags: &str| report(&format!("maze-walls --pixels --rectangles --no-header {flags}"));
    assert_eq!(
        walls(""),
        "0\t0\t3\t-64\t-8\t-16\t0\touter -64,-8 -16,-8 -16,0 -64,0\t-64,-8,-16,0\n"
    );
    assert_eq!(
        walls("--y-up --scale 0.5"),
        "0\t0\t3\t-32\t0\t-8\t4\touter -32,4 -8,4 -8,0 -32,0\t-32,0,-8,4\n"
    );
    let picture = report("maze-walls --pixels --format svg");
    assert!(
        picture.contains(r#"viewBox="-64 -16 64 16""#) && picture.contains("M-64 -8L-16 -8"),
        "{picture}"
    );
    assert_eq!(
        report("maze-platforms --pixels --table platforms"),
        "map\tid\ty\tx0\tx1\n0\t0\t-8\t-64\t-16\n"
    );
    let floor = |flags: &str| report(&format!("maze-floor --pixels --level - {flags}"));
    assert_eq!(floor("-16,-20 -15.9,-20"), "-16 -20 above 0 -8\n-15.9 -20 none\n");
    assert_eq!(floor("--y-up -20,8"), "-20 8 on 0 8\n");
    assert_eq!(
        floor("--within 3 -40,-15 -40,-15.1"),
        "-40 -15 within gem@-48,-16\n-40 -15.1 none\n"
    );
}

#[test]
fn pixels_need_the_size_of_a_tile() {
    for tool in ["maze-walls", "maze-platforms", "maze-floor 0,0 --level"] {
        sh(&format!("{tool} games/kinds.txt --pixels"))
            .refuses(&["games/kinds.txt: --pixels needs", "tile = N"]);
    }
    let files = [("g", "map.tile = 10\nrule = [{ name = '#', is = 'solid' }]"), ("a", ".#\n")];
    assert_eq!(
        with_files(&files, "maze-walls --game g --pixels --format json a").json()["components"][0]
            ["box"]
            .to_string(),
        "[10,0,20,10]"
    );
}

#[test]
fn a_scale_may_have_decimals_and_two_sides() {
    assert_eq!(
        pipe("maze-walls --scale 0.25x3 --no-header", ".#\n").clean(),
        "0\t0\t1\t0.25\t0\t0.5\t3\touter 0.25,0 0.5,0 0.5,3 0.25,3\n"
    );
    for bad in ["0", "2x", "nan", "1e7", "1x2x3"] {
        pipe(&format!("maze-walls --scale {bad}"), ".#\n")
            .refuses(&["expected a number from 0.0001"]);
    }
    let database = rusqlite::Connection::open_in_memory().unwrap();
    database
        .execute_batch(&pipe("maze-walls --scale 0.25 --kind solid --format sql", ".#\n").clean())
        .unwrap();
    let row = database
        .query_row("SELECT x0, kind FROM components", [], |row| <(f64, String)>::try_from(row));
    assert_eq!(row.unwrap(), (0.25, "solid".into()));
}

#[test]
fn a_divided_map_is_reported_in_whole_tiles() {
    let run = |command: &str| {
        sh(&format!("{command} --game games/halves.toml games/half-tile.tmx")).clean()
    };
    assert_eq!(run("maze-walls --no-outlines --no-header --at 0,1"), "0\t0\t1\t0.5\t1.5\t2.5\t2\n");
    assert_eq!(
        sh("maze-floor --game games/halves.toml --level games/half-tile.tmx 1,0").clean(),
        "1 0 above 0 1.5\n"
    );
    assert_eq!(
        scratch("maze-walls --no-outlines --no-header", "divide: 2\n.#\n").clean(),
        "0\t0\t0.25\t0.5\t0\t1\t0.5\n"
    );
}

#[test]
fn each_kind_has_components_of_its_own() {
    let command = "maze-walls --kind solid --kind ladder,one-way --no-outlines --format csv";
    assert_eq!(
        pipe(command, "==H^\n##H#\n").clean(),
        "map,id,cells,x0,y0,x1,y1,kind\n0,0,2,0,0,2,1,one-way\n0,1,2,2,0,3,2,ladder\n0,2,2,0,1,2,2,solid\n0,3,1,3,1,4,2,solid\n"
    );
    pipe("maze-walls --kind ladder --at 3,0", "==H^\n##H#\n").eprints(1, &["the tile is hazard"]);
    pipe("maze-walls --kind hazard --format geojson", "==H^\n##H#\n")
        .prints(0, &[r#""kind":"hazard""#]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn components_of_several_kinds_are_numbered_in_reading_order(
        map in tile_maps((1..70usize, 1..8usize), prop::sample::select(vec![Tile::Open, Tile::Solid, Tile::Ladder, Tile::Hazard])),
    ) {
        let mut options = WallOptions::default();
        options.kinds = vec![Tile::Hazard, Tile::Solid, Tile::Hazard];
        let (walls, mut counts) = (Walls::find(&map, &options), Vec::new());
        for tile in map.size().cells() {
            let component = walls.component_at(tile);
            prop_assert_eq!(component.map(mazekit::walls::Component::kind), Some(map.tile(tile)).filter(|kind| options.kinds.contains(kind)));
            let Some(component) = component else { continue };
            if component.id() == counts.len() {
                counts.push((component.id(), 0));
            }
            counts[component.id()].1 += 1;
        }
        prop_assert_eq!(walls.components().map(|own| (own.id(), own.cells())).collect::<Vec<_>>(), counts);
    }
}
