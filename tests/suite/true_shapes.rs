//! Colliders that keep the shapes of a level's terrain, and their convex pieces.

use std::fmt::Write;
use std::sync::Arc;

use mazekit::format::{ReadOptions, Reader, read_game};
use mazekit::maze::Cell;
use mazekit::tiles::{Tile, TileMap, Units};
use mazekit::walls::{Component, Corner, Polygon, WallOptions, Walls};
use proptest::prelude::*;

use crate::support::{Run, seeded, solid_or_open, tile_maps, with_files};

const RULES: &str = r#"rule = [
    { name = "plank", is = "one-way" }, { name = "spikes", is = "hazard" },
    { name = "key", is = "item" }, { name = "bridge", is = "solid", needs = "key" }, { is = "solid" },
]"#;
const RAMP: &str =
    r#"<object x="0" y="48"><polygon points="0,0 32,0 64,-32 128,-32 128,16 0,16"/></object>"#;

/// A map of 8x4 tiles of 16 pixels.
fn level(content: &str) -> String {
    format!(r#"<map width="8" height="4" tilewidth="16" tileheight="16">{content}</map>"#)
}

fn objects(objects: &str) -> String {
    level(&format!(r#"<objectgroup name="a">{objects}</objectgroup>"#))
}

fn polygon(points: &str) -> String {
    format!(r#"<object><polygon points="{points}"/></object>"#)
}

fn walls(level: &str, flags: &str) -> Run {
    let script = format!(
        "maze-walls --game g.toml --pixels --no-header {flags} a.tmx 2>err; code=$?; grep -v 'this rule' err >&2; exit $code"
    );
    with_files(&[("a.tmx", level), ("g.toml", RULES)], &script)
}

/// The last column of each row.
fn shapes(level: &str, flags: &str) -> Vec<String> {
    let rows = walls(level, flags).clean();
    rows.lines().map(|row| row.rsplit('\t').next().unwrap().into()).collect()
}

#[test]
fn a_ramp_keeps_its_six_corners_and_its_area() {
    assert_eq!(
        walls(&objects(RAMP), "").clean(),
        "0\t0\t18\t0\t16\t128\t64\touter 64,16 128,16 128,64 0,64 0,48 32,48\n"
    );
    assert_eq!(
        shapes(&objects(RAMP), "--y-up --scale 0.5"),
        ["outer 32,24 64,24 64,0 0,0 0,8 16,8"]
    );
    assert_eq!(shapes(&objects(RAMP), "--open"), ["outer 0,0 128,0 128,16 64,16 32,48 0,48"]);
}

#[test]
fn a_ramp_is_two_convex_pieces_in_every_format() {
    let pieces = "piece 64,16 128,16 128,64 32,48; piece 0,48 32,48 128,64 0,64";
    assert_eq!(shapes(&objects(RAMP), "--convex --no-outlines"), [pieces]);
    let rows = walls(&objects(RAMP), "--table convex --format csv").clean();
    assert_eq!(rows.lines().nth(5), Some("0,0,1,1,32,48"));
    let script = "maze-walls --layer a --pixels --convex --format json a.tmx";
    let report = with_files(&[("a.tmx", &objects(RAMP))], script).json();
    assert_eq!(
        report["components"][0]["convex"][1].to_string(),
        "[[0,48],[32,48],[128,64],[0,64]]"
    );
    assert_eq!([&report["width"], &report["height"]], [128, 64]);
}

#[test]
fn sloped_tiles_join_with_no_seam_and_no_needless_corner() {
    let tile = |id, points| {
        format!(r#"<tile id="{id}"><objectgroup>{}</objectgroup></tile>"#, polygon(points))
    };
    let thirds = [
        tile(1, "0,16 16,10.6667 16,16"),
        tile(2, "0,10.6667 0,16 16,16 16,5.33333"),
        tile(3, "0,5.33333 16,0 16,16 0,16"),
    ];
    let tiles = format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{}</tileset><layer name="a" width="8" height="4">
        <data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,3,4,1,0,0,0,0,1,1,1,1,1,0,0,0</data></layer>"#,
        thirds.concat()
    );
    assert_eq!(shapes(&level(&tiles), ""), ["outer 48,32 64,32 64,48 80,48 80,64 0,64 0,48"]);
}

#[test]
fn an_offset_of_a_pixel_is_kept_even_beyond_the_edge() {
    let row = r#"<layer name="a" width="2" height="1" offsetx="-1"><data encoding="csv">1,1</data></layer>"#;
    assert_eq!(shapes(&level(row), ""), ["outer -1,0 31,0 31,16 -1,16"]);
}

#[test]
fn divide_1_still_snaps_to_whole_tiles() {
    let level = objects(r#"<object x="1" y="17" width="30" height="14"/>"#);
    let game = format!("map.divide = 1\n{RULES}");
    with_files(&[("a.tmx", &level), ("g.toml", &game)], "maze-walls --game g.toml --pixels a.tmx")
        .prints(0, &["outer 0,16 32,16 32,32 0,32"]);
}

#[test]
fn rectangles_off_the_grid_are_exact_and_those_of_a_slope_are_steps() {
    let cross = r#"<object x="1.5" y="9" width="30" height="3"/><object x="7" y="1" width="3" height="21"/>"#;
    assert_eq!(shapes(&objects(cross), "--rectangles"), ["7,1,10,9 1.5,9,31.5,12 7,12,10,22"]);
    walls(&objects(&polygon("0,4 4,0 4,4")), "--rectangles")
        .prints(0, &["\t2,0,4,2 0,2,4,4\n"])
        .eprints(0, &["rectangles follow a slope in steps; --convex keeps its shape"]);
}

#[test]
fn kinds_overlap_as_on_tiles_and_what_is_yet_to_come_is_left_out() {
    let things = r#"<object name="spikes" x="1" y="1" width="9" height="9"/><object x="1" y="7" width="20" height="9"/>
        <object name="plank" x="15" y="7" width="20" height="3"/><object name="bridge" x="51" y="7" width="9" height="9"/>"#;
    assert_eq!(
        shapes(&objects(things), "--kind solid,hazard,one-way"),
        ["outer 1,1 10,1 10,7 1,7", "outer 1,7 21,7 21,16 1,16", "outer 21,7 35,7 35,10 21,10"]
    );
}

#[test]
fn shapes_that_touch_at_a_point_are_one_only_with_connectivity_8() {
    let level = objects(&[polygon("1,9 21,9 21,19 1,19"), polygon("5,1 15,1 10,9")].concat());
    let rings = ["outer 5,1 15,1 10,9", "outer 1,9 21,9 21,19 1,19"];
    assert_eq!(shapes(&level, ""), rings);
    assert_eq!(shapes(&level, "--connectivity 8"), [rings.join("; ")]);
    assert_eq!(shapes(&level, "--at 0.2,0.9"), rings[1..]);
    assert_eq!(shapes(&level, "--at 1,0"), rings[1..]);
    walls(&level, "--at 0.1,0.1").eprints(1, &["no component at (0.1,0.1)"]);
}

#[test]
fn a_line_gets_a_thickness_and_a_twisted_polygon_keeps_both_halves() {
    let line = r#"<object><polyline points="0,16 32,8"/></object>"#;
    assert_eq!(shapes(&objects(line), ""), ["outer 32,8 32,10 0,18 0,16"]);
    let twisted = polygon("0,0 20,10 20,0 0,10");
    assert_eq!(shapes(&objects(&twisted), ""), ["outer 0,0 10,5 0,10", "outer 20,0 20,10 10,5"]);
}

fn read(level: &str) -> TileMap {
    let mut options = ReadOptions::default();
    options.game = Some(Arc::new(read_game(RULES.as_bytes()).unwrap()));
    options.for_colliders();
    Reader::new(level.as_bytes(), options).unwrap().next().unwrap().unwrap().into_tiles().unwrap()
}

#[test]
fn a_map_that_is_edited_has_only_its_tiles() {
    let mut map = read(&objects(&polygon("1,1 15,1 15,15 1,15")));
    let area = |map: &TileMap| -> f64 {
        Walls::find(map, &WallOptions::default()).components().map(Component::area).sum()
    };
    assert_eq!((area(&map) * 256.0).round() as u32, 196);
    map.set_tile(Cell::new(3, 3), Tile::Solid);
    assert_eq!((area(&map) * 256.0).round() as u32, 512);
}

type Point = [f64; 2];

/// Twice the area, which is above 0 for a ring that runs as an outer one does.
fn doubled_area(ring: &[Corner]) -> i128 {
    let next = ring.iter().cycle().skip(1);
    let product = |a: u32, b: u32| i128::from(a) * i128::from(b);
    ring.iter().zip(next).map(|(a, b)| product(a.x, b.y) - product(b.x, a.y)).sum()
}

fn contains(ring: &[Point], [x, y]: Point) -> bool {
    let crosses = |(a, b): &(&Point, &Point)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

/// The pieces are convex and small, have just the area of the outlines, and hold each of some
/// points once if it `is_wall` and else not at all.
fn check_pieces(
    map: &TileMap,
    units: Units,
    points: impl Iterator<Item = Point>,
    is_wall: impl Fn(Point) -> bool,
) {
    let mut options = WallOptions::default();
    options.convex = true;
    let walls = Walls::find(map, &options);
    for component in walls.components() {
        let rings = component.polygons().flat_map(Polygon::rings);
        let [whole, cut] =
            [rings.map(doubled_area).sum::<i128>(), component.convex().map(doubled_area).sum()];
        assert_eq!(whole, cut);
        for ring in component.convex() {
            assert!((3..=8).contains(&ring.len()));
            let turn =
                |nth: usize| doubled_area(&[0, 1, 2].map(|step| ring[(nth + step) % ring.len()]));
            assert!((0..ring.len()).all(|nth| turn(nth) > 0), "{ring:?}");
        }
    }
    let units = walls.units(units);
    let placed = |ring: &[Corner]| -> Vec<_> {
        ring.iter().map(|own| units.point([own.x.into(), own.y.into()])).collect()
    };
    let pieces: Vec<_> = walls.components().flat_map(Component::convex).map(placed).collect();
    for point in points {
        let holding = pieces.iter().filter(|ring| contains(ring, point)).count();
        assert_eq!(holding, usize::from(is_wall(point)), "{point:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Corners on a coarse grid make the shapes touch and share edges. No point that is tried lies
    /// on an edge.
    #[test]
    fn convex_pieces_cover_the_union_of_any_shapes_exactly_once(
        rings in prop::collection::vec(prop::collection::vec([0..9_u32, 0..9_u32], 3..12), 1..7),
    ) {
        let in_pixels = |ring: &Vec<[u32; 2]>| ring.iter().map(|own| own.map(|place| f64::from(7 * place + 1))).collect();
        let mut rings: Vec<Vec<Point>> = rings.iter().map(in_pixels).collect();
        rings.retain(|ring| (0..2).all(|axis| ring.iter().any(|own| (own[axis] - ring[0][axis]).abs() > 0.0)));
        rings.push(vec![[100.0, 1.0], [110.0, 1.0], [110.0, 9.0]]);
        let spelled = |ring: &Vec<Point>| {
            polygon(&ring.iter().fold(String::new(), |mut text, [x, y]| { _ = write!(text, "{x},{y} "); text }))
        };
        let map = read(&objects(&rings.iter().map(spelled).collect::<String>()));
        let points = (0..81).map(|nth| [f64::from(nth % 9) * 7.0 + 3.137, f64::from(nth / 9) * 7.0 + 1.913]);
        let is_wall = |point| rings.iter().any(|ring| contains(ring, point));
        check_pieces(&map, Units::pixels(&map).unwrap(), points, is_wall);
    }

    #[test]
    fn convex_pieces_cover_the_walls_of_any_tiles_exactly_once(map in tile_maps((1..12_usize, 1..12_usize), solid_or_open(0.7))) {
        let size = map.size();
        let points = (0..size.width * size.height).map(|nth| [(nth % size.width) as f64 + 0.3, (nth / size.width) as f64 + 0.6]);
        let is_wall = |[x, y]: Point| map.tile(Cell::new(x as usize, y as usize)) == Tile::Solid;
        check_pieces(&map, Units::tiles(&map), points, is_wall);
    }
}

#[test]
fn shapes_that_meet_along_a_slanted_edge_have_no_seam() {
    // The second stands on a part of the first one's top, and both are turned by 0.3 radians.
    let turned = |points: [Point; 4]| {
        let (sine, cosine) = 0.3_f64.sin_cos();
        polygon(
            &points
                .map(|[x, y]| format!("{},{}", 20.0 + x * cosine - y * sine, x * sine + y * cosine))
                .join(" "),
        )
    };
    let steps = (0..8)
        .map(f64::from)
        .map(|nth| 1.0 + 9.0 * nth)
        .map(|x| turned([[x, 3.0], [x + 5.0, 3.0], [x + 5.0, 9.0], [x, 9.0]]));
    let level = objects(
        &steps
            .chain([turned([[0.0, 9.0], [80.0, 9.0], [80.0, 20.0], [0.0, 20.0]])])
            .collect::<String>(),
    );
    for flags in ["", "--scale 0.01"] {
        let rings = shapes(&level, flags);
        assert_eq!((rings.len(), rings[0].matches(',').count()), (1, 4 + 8 * 4), "{rings:?}");
    }
}

#[test]
fn pieces_are_convex_in_the_numbers_that_are_written() {
    let ellipses = (1..9).map(|nth| {
        format!(
            r#"<object x="{}" y="9" width="17" height="9" rotation="{}"><ellipse/></object>"#,
            13 * nth,
            11 * nth
        )
    });
    let level = objects(&ellipses.collect::<String>());
    for units in ["", "--pixels --scale 0.01"] {
        let script = format!("maze-walls --layer a --convex --format json {units} a.tmx");
        let report = with_files(&[("a.tmx", &level)], &script).json();
        for component in report["components"].as_array().unwrap() {
            let pieces: Vec<Vec<Point>> =
                serde_json::from_value(component["convex"].clone()).unwrap();
            for piece in pieces {
                let corner =
                    |nth: usize| piece[nth % piece.len()].map(|own| (own * 1e4).round() as u32);
                let turn = |nth| {
                    doubled_area(&[nth, nth + 1, nth + 2].map(corner).map(|[x, y]| Corner { x, y }))
                };
                assert!((0..piece.len()).all(|nth| turn(nth) > 0), "{piece:?}");
            }
        }
    }
}

#[test]
fn a_tall_wall_with_a_jagged_side_is_cut_in_little_memory() {
    let side: Vec<_> = (0..=12_000).map(|y| format!("{},{}", 16 - y % 2 * 16, y * 16)).collect();
    let wall = polygon(&format!("{} 32,192000 32,0", side.join(" ")));
    let level = objects(&wall).replace(r#"height="4""#, r#"height="12000""#);
    let script = "ulimit -v 900000; RAYON_NUM_THREADS=1 maze-walls --game g.toml --convex --format json a.tmx 2> err";
    let report = with_files(&[("a.tmx", &level), ("g.toml", RULES)], script).json();
    assert!(report["components"][0]["convex"].as_array().unwrap().len() >= 6000);
}
