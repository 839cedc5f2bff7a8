//! Building the graph of a 40-platform room, beside simulating it frame by frame.

mod common;
#[path = "../tests/suite/simulation.rs"]
mod simulation;

use mazekit::maze::{Cell, Size};
use mazekit::platforms::{Graph, Movement};
use mazekit::tiles::{Tile, TileMap};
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
}
