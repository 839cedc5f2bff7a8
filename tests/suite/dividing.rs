//! Cutting the tiles of a level that lies on the grid changes no verdict.

use std::sync::Arc;

use mazekit::format::{ReadOptions, Reader, read_game, read_tiles};
use mazekit::maze::Cell;
use mazekit::platforms::{Finding, Graph, LiveGraph, Movement, PlayOptions, Playthrough};
use mazekit::tiles::Tile;
use proptest::prelude::*;

use crate::support::seeded;

const RULES: &str = "rule = [
  { name = '#', is = 'solid' }, { name = '=', is = 'one-way' }, { name = 'H', is = 'ladder' },
  { name = '^', is = 'hazard' }, { name = 'S', is = 'start' }, { name = 'G', is = 'goal' },
  { name = 'c', is = 'item' },
]";
const WIDTH: usize = 10;
const HEIGHT: usize = 7;

fn levels() -> impl Strategy<Value = String> {
    let tile = prop::sample::select(b"....................########==HH^^c".to_vec());
    let tiles = prop::collection::vec(tile, WIDTH * HEIGHT);
    let ends = prop::sample::subsequence((0..WIDTH * HEIGHT).collect::<Vec<_>>(), 2).prop_shuffle();
    (tiles, ends).prop_map(|(mut tiles, ends)| {
        tiles[ends[0]] = b'S';
        tiles[ends[1]] = b'G';
        tiles.chunks(WIDTH).flat_map(|row| [str::from_utf8(row).unwrap(), "\n"]).collect()
    })
}

fn movements() -> impl Strategy<Value = Movement> {
    let body = prop::sample::select(vec![(0.8, 0.9), (0.6, 1.7), (1.3, 0.7)]);
    let jump = prop::sample::select(vec![(3.0, 5.0), (1.4, 3.3), (2.3, 2.1)]);
    (body, jump, any::<bool>(), 0..2_u32).prop_map(|(body, jump, drop_through, air_jumps)| {
        let mut movement = Movement::default();
        (movement.body_width, movement.body_height) = body;
        (movement.jump_height, movement.jump_distance) = jump;
        movement.drop_through = drop_through;
        movement.air_jumps = air_jumps;
        movement
    })
}

/// The kind of each finding, with the whole tile of each item.
fn verdict(level: &str, movement: &Movement, divide: usize) -> Vec<String> {
    let game = read_game(format!("map.divide = {divide}\n{RULES}").as_bytes()).unwrap();
    let mut options = ReadOptions::default();
    options.game = Some(Arc::new(game));
    let map = Reader::new(level.as_bytes(), options).unwrap().next().unwrap().unwrap();
    let map = map.into_tiles().unwrap();
    let graph = Graph::build(&map, movement).unwrap();
    let play = Playthrough::new(&map, &graph, PlayOptions::default()).unwrap();
    let words = |finding: &Finding| {
        let tile = finding.item().map(|_| [finding.place().x / divide, finding.place().y / divide]);
        format!("{} {tile:?}", finding.kind())
    };
    let mut findings: Vec<_> = play.check().failures.iter().map(words).collect();
    findings.dedup();
    findings
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn dividing_changes_no_verdict(level in levels(), movement in movements()) {
        let whole = verdict(&level, &movement, 1);
        for divide in [2, 3, 4] {
            prop_assert_eq!(&verdict(&level, &movement, divide), &whole, "{}:\n{}", divide, level);
        }
    }
}

#[test]
fn a_live_graph_follows_an_edit_that_takes_its_map_off_the_grid() {
    let rows = ["..........\n".repeat(4), "##......##\n".repeat(2)].concat();
    let map = read_tiles(format!("divide: 2\n{rows}").as_bytes()).unwrap();
    let mut live = LiveGraph::new(map, &Movement::default()).unwrap();
    for tile in [Tile::Solid, Tile::Open] {
        live.set_tile(Cell::new(0, 3), tile).unwrap();
        assert_eq!(live.to_graph(), Graph::build(live.map(), live.movement()).unwrap());
    }
}
