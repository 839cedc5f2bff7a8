//! How the platform graph grows with ladders and with dividing, and what an edit of a live graph costs.

mod common;

use std::time::Instant;

use mazekit::format::read_tiles;
use mazekit::maze::{Cell, Size};
use mazekit::platforms::{Graph, LiveGraph, Movement, PlayOptions, Playthrough};
use mazekit::tiles::{Tile, TileMap};

const EDITS: usize = 200;

fn level(size: Size, mut tile: impl FnMut(Cell) -> Tile) -> TileMap {
    let mut map = TileMap::new(size).expect("a small map");
    for cell in size.cells() {
        map.set_tile(cell, if cell.y + 1 == size.height { Tile::Solid } else { tile(cell) });
    }
    map
}

fn build(map: &TileMap) -> Graph {
    Graph::build(map, &Movement::default()).expect("the default movement")
}

/// So many, three tiles apart, standing on a floor.
fn ladders(count: usize, height: usize) -> TileMap {
    let tile = |Cell { x, y }| if x % 3 == 1 && y > 0 { Tile::Ladder } else { Tile::Open };
    level(Size::new(3 * count, height + 2), tile)
}

/// Ledges of 2 to 5 tiles in every third row, which they fill by a third, and a few short ladders.
fn ledges(width: usize) -> TileMap {
    let (mut map, mut below) = (level(Size::new(width, 100), |_| Tile::Open), common::dice());
    for nth in 0..3 * width {
        let [x, y, len] =
            [below(width as u64 - 5), 3 + 3 * below(31), 2 + below(4)].map(|own| own as usize);
        (x..x + len).for_each(|x| map.set_tile(Cell::new(x, y), Tile::Solid));
        (y..y + 3)
            .filter(|_| nth % 50 == 0)
            .for_each(|y| map.set_tile(Cell::new(x, y), Tile::Ladder));
    }
    map
}

/// One tile in twenty is solid, so falls are long.
fn scattered(width: usize) -> TileMap {
    let mut below = common::dice();
    level(Size::new(width, 100), |_| if below(20) == 0 { Tile::Solid } else { Tile::Open })
}

/// The mean time of digging out a solid tile of some rows. Each is put back.
fn dig(map: &TileMap, rows: &std::ops::Range<usize>) -> f64 {
    let is_solid = |cell: &Cell| rows.contains(&cell.y) && map.tile(*cell) == Tile::Solid;
    let (tiles, mut below): (Vec<_>, _) =
        (map.size().cells().filter(is_solid).collect(), common::dice());
    let mut graph =
        LiveGraph::new(map.clone(), &Movement::default()).expect("the default movement");
    let mut timed = |cell| {
        let begun = Instant::now();
        graph.set_tile(cell, Tile::Open).expect("a small edit");
        let seconds = begun.elapsed().as_secs_f64();
        graph.set_tile(cell, Tile::Solid).expect("a small edit");
        seconds
    };
    let each = (0..EDITS)
        .map(|_| tiles[below(tiles.len() as u64) as usize])
        .map(|cell| timed(cell).min(timed(cell)));
    each.sum::<f64>() / EDITS as f64
}

/// A Tiled level of ledges, with its ends on the floor and some other objects.
fn in_tiled(map: &TileMap, objects: &str) -> String {
    let Size { width, height } = map.size();
    let id = |&tile: &Tile| if tile == Tile::Solid { "1" } else { "0" };
    let ids = map.size().cells().map(|cell| id(&map.tile(cell))).collect::<Vec<_>>().join(",");
    let (right, floor) = (16 * width - 8, 16 * (height - 1));
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <layer name="Ground" width="{width}" height="{height}"><data encoding="csv">{ids}</data></layer>
        <objectgroup name="Things"><object name="Player" x="8" y="{floor}"/>
        <object name="Exit" x="{right}" y="{floor}"/>{objects}</objectgroup></map>"#
    )
}

/// Reads, builds and checks a level, and returns how finely it was divided.
fn check(level: &str) -> usize {
    let map = read_tiles(level.as_bytes()).expect("a plain level");
    let graph = build(&map);
    let play = Playthrough::new(&map, &graph, PlayOptions::default()).expect("two ends");
    std::hint::black_box(play.check());
    map.notes().divide()
}

fn print_dividing() {
    let map = ledges(200);
    let plain = in_tiled(&map, "");
    let whole = common::fastest(|| check(&plain));
    println!("\n| Level of 200x100 | Divide | Check | Times the plain level's |");
    println!("| --- | --: | --: | --: |");
    for (name, object) in [
        ("on the grid", ""),
        ("with a half tile", r#"<object name="Wall" x="32" y="8" width="16" height="8"/>"#),
        (
            "with a slope",
            r#"<object name="Wall" x="32" y="32"><polygon points="0,0 16,-16 16,0"/></object>"#,
        ),
    ] {
        let level = in_tiled(&map, object);
        let time = common::fastest(|| check(&level));
        println!("| {name} | {} | {:.0} ms | {:.1} |", check(&level), 1e3 * time, time / whole);
    }
}

fn main() {
    println!("| Work | Links | Time | Times the smaller's |\n| --- | --: | --: | --: |");
    for (name, small, large) in [
        ("one ladder of 2000 tiles, against 200", ladders(1, 200), ladders(1, 2000)),
        ("90 ladders of 10 tiles, against 30", ladders(30, 10), ladders(90, 10)),
    ] {
        let [less, more] = [&small, &large].map(|map| common::fastest(|| build(map)));
        println!(
            "| {name} | {} | {:.1} ms | {:.1} |",
            build(&large).links().len(),
            1e3 * more,
            more / less
        );
    }
    print_dividing();
    println!(
        "\n| Level of 1000x100 | Build | Dug | Edit | Edits in a build | Edit in ten times the length |"
    );
    println!("| --- | --: | --- | --: | --: | --: |");
    for (name, level) in
        [("ledges", ledges as fn(usize) -> TileMap), ("scattered tiles", scattered)]
    {
        let (short, long) = (level(1000), level(10_000));
        let whole = common::fastest(|| build(&short));
        for (place, rows) in [("above the floor", 0..99), ("the floor", 99..100)] {
            let [near, far] = [&short, &long].map(|map| dig(map, &rows));
            println!(
                "| {name} | {:.0} ms | {place} | {:.2} ms | {:.0} | {:.2} ms |",
                1e3 * whole,
                1e3 * near,
                whole / near,
                1e3 * far
            );
        }
    }
}
