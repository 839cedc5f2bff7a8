//! Building the graph of a 40-platform room, beside simulating it frame by frame.

mod common;
#[path = "../tests/suite/simulation/mod.rs"]
mod simulation;

use mazekit::maze::{Cell, Size};
use mazekit::platforms::{Graph, Movement};
use mazekit::tiles::{Device, Tile, TileMap};
use simulation::World;

const PLATFORMS: usize = 40;

/// A floor, with ledges of 2 to 5 tiles scattered over it.
fn room(movement: &Movement) -> TileMap {
    let (size, mut below) = (Size::new(60, 24), common::dice());
    let mut map = TileMap::new(size).expect("a small map");
    (0..size.width).for_each(|x| map.set_tile(Cell::new(x, size.height - 1), Tile::Solid));
    while Graph::build(&map, movement).expect("the default movement").platforms().len() != PLATFORMS
    {
        let [x, y, len] =
            [below(55), 2 + 2 * below(10), 2 + below(4)].map(|number| number as usize);
        (x..x + len).for_each(|x| map.set_tile(Cell::new(x, y), Tile::Solid));
    }
    map
}

fn main() {
    let movement = &Movement::default();
    let map = &room(movement);
    let world = World { map, movement };
    let ledges = world.ledges();
    let pairs = || {
        (0..PLATFORMS)
            .flat_map(|from| (0..PLATFORMS).map(move |to| (from, to)))
            .filter(|(from, to)| from != to)
    };
    let mut simulated = 0;

    let links = Graph::build(map, movement).expect("the default movement").links().len();
    let sweep = common::fastest(|| Graph::build(map, movement));
    let by_pair = common::fastest(|| {
        simulated =
            pairs().filter(|&(from, to)| world.links_from(&ledges, from).contains_key(&to)).count();
    });
    let by_platform = common::fastest(|| {
        (0..PLATFORMS).map(|from| world.links_from(&ledges, from).len()).sum::<usize>()
    });

    println!("| Builder | Links | Time | Times the sweep's |\n| --- | --: | --: | --: |");
    for (name, links, time) in [
        ("the sweep", links, sweep),
        ("simulating each pair", simulated, by_pair),
        ("simulating each platform once", simulated, by_platform),
    ] {
        println!("| {name} | {links} | {:.2} ms | {:.0} |", 1e3 * time, time / sweep);
    }
    println!("\nThe sweep takes {:.1}% of a 33 ms frame.", 100.0 * sweep / 0.033);
    further_moves(map, sweep);
}

/// So many rooms side by side. The doors of each lead only to each other.
fn row_of(room: &TileMap, rooms: usize) -> TileMap {
    let Size { width, height } = room.size();
    let mut map = TileMap::new(Size::new(rooms * width, height)).expect("a small map");
    for cell in map.size().cells() {
        map.set_tile(cell, room.tile(Cell::new(cell.x % width, cell.y)));
    }
    for nth in 0..rooms {
        for (Cell { x, y }, device) in room.devices() {
            let own =
                if let Device::Door(_) = device { &Device::Door(nth.to_string()) } else { device };
            map.add_device(Cell::new(nth * width + x, y), own.clone());
        }
    }
    map
}

fn add(room: &mut TileMap, device: &Device, tiles: impl IntoIterator<Item = (usize, usize)>) {
    tiles.into_iter().for_each(|(x, y)| room.add_device(Cell::new(x, y), device.clone()));
}

type Change = fn(&mut Movement, &mut TileMap);

const MOVES: [(&str, Change); 10] = [
    ("`--max-fall-speed 2`", |own, _| own.max_fall_speed = Some(2.0)),
    ("`--coyote 1`", |own, _| own.coyote = 1.0),
    ("`--air-jumps 1`", |own, _| own.air_jumps = 1),
    ("`--wall-jump 1`", |own, _| own.wall_jump = Some(1.0)),
    ("`--dash 4`", |own, _| own.dash = 4.0),
    ("`--step 1`", |own, _| own.step = 1.0),
    ("`--crouch 0.5`", |own, _| own.crouch = Some(0.5)),
    ("two springs", |_, room| add(room, &Device::Spring(8.0), [(10, 22), (45, 22)])),
    ("a lift 10 high", |_, room| add(room, &Device::Lift, (14..24).map(|y| (59, y)))),
    ("two doors", |_, room| add(room, &Device::Door("a".into()), [(1, 22), (58, 22)])),
];

fn further_moves(room: &TileMap, plain: f64) {
    println!("\n| Move | Links | Time | Times the plain body's | 100 rooms against 10 |");
    println!("| --- | --: | --: | --: | --: |");
    let alone = MOVES.chunks(1).map(|own| (own[0].0, own));
    for (name, changes) in alone.chain([("all of them", &MOVES[..])]) {
        let (mut movement, mut room) = (Movement::default(), room.clone());
        for (_, change) in changes {
            change(&mut movement, &mut room);
        }
        let links = Graph::build(&room, &movement).expect("a sound movement").links().len();
        let [one, ten, hundred] = [1, 10, 100].map(|rooms| {
            let map = row_of(&room, rooms);
            common::fastest(|| Graph::build(&map, &movement).expect("a sound movement"))
        });
        println!(
            "| {name} | {links} | {:.1} ms | {:.1} | {:.1} |",
            1e3 * one,
            one / plain,
            hundred / ten
        );
    }
}
