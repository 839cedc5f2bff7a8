//! Checking every level of a 2.5 MB `LDtk` project, beside parsing its JSON.

mod common;

use std::sync::Arc;

use mazekit::format::{ReadOptions, Reader, read_game};
use mazekit::platforms::{Graph, Playthrough};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

const BYTES: usize = 2_500_000;
const WIDTH: usize = 60;
const HEIGHT: usize = 24;
const GAME: &str = r#"
    body = { width = 12, height = 22 }
    movement = { gravity = 900, jump-speed = 310, run-speed = 110 }
    rule = [
      { name = "rock", is = "solid" }, { name = "ladder", is = "ladder" },
      { name = "Player", is = "start" }, { name = "Exit", is = "goal" }, { name = "Gem", is = "item" },
    ]
"#;

/// A closed room with 20 ledges and two ladders. As in the editor's own samples, most of its bytes
/// are the tiles that rules have placed: one on each rock, and a backdrop on every other open cell.
fn level(number: usize, below: &mut impl FnMut(u64) -> u64) -> Value {
    let mut below = |bound: usize| below(bound as u64) as usize;
    let is_border = |at: usize| {
        !(1..WIDTH - 1).contains(&(at % WIDTH)) || !(1..HEIGHT - 3).contains(&(at / WIDTH))
    };
    let mut values: Vec<_> = (0..WIDTH * HEIGHT).map(|at| u8::from(is_border(at))).collect();
    for _ in 0..20 {
        let at = (4 + 2 * below(8)) * WIDTH + 3 + below(WIDTH - 12);
        values[at..at + 2 + below(4)].fill(1);
    }
    for x in [WIDTH / 3, 2 * WIDTH / 3] {
        (10..HEIGHT - 3).for_each(|y| values[y * WIDTH + x] = 2);
    }
    let tile = |at: usize| json!({"px": [at % WIDTH * 16, at / WIDTH * 16], "src": [96, 32], "f": 0, "t": 52, "d": [17, at], "a": 1});
    let tiles: Vec<_> =
        (0..values.len()).filter(|&at| values[at] == 1 || at % 2 == 0).map(tile).collect();
    let entity = |name: &str, x: usize| json!({"__identifier": name, "__pivot": [0.5, 1], "px": [x * 16 + 8, (HEIGHT - 3) * 16], "width": 16, "height": 16});
    let entities = [entity("Player", 1), entity("Gem", WIDTH / 2), entity("Exit", WIDTH - 2)];
    json!({"identifier": format!("Level_{number}"), "pxWid": WIDTH * 16, "pxHei": HEIGHT * 16, "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "__cWid": WIDTH, "__cHei": HEIGHT, "entityInstances": entities},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": WIDTH, "__cHei": HEIGHT, "intGridCsv": values, "autoLayerTiles": tiles},
    ]})
}

/// Reads, builds and checks each level, and counts the findings.
fn check(project: &[u8]) -> Result<usize, Box<dyn std::error::Error>> {
    let (game, mut options, mut findings) =
        (Arc::new(read_game(GAME.as_bytes())?), ReadOptions::default(), 0);
    options.game = Some(Arc::clone(&game));
    for map in Reader::new(project, options)? {
        let map = map?.into_tiles()?;
        let graph = Graph::build(&map, &game.movement(&map)?)?;
        findings += Playthrough::new(&map, &graph, game.play_options())?.check().failures.len();
    }
    Ok(findings)
}

fn main() {
    let mut below = common::dice();
    let count = BYTES.div_ceil(level(0, &mut below).to_string().len());
    let levels: Vec<_> = (0..count).map(|number| level(number, &mut below)).collect();
    let values = json!([{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "ladder"}]);
    let project = json!({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]}, "levels": levels});
    let text = project.to_string().into_bytes();

    let ours = common::fastest(|| check(&text).expect("a sound project"));
    let parsing = common::fastest(|| serde_json::from_slice::<Value>(&text));
    let skipping = common::fastest(|| serde_json::from_slice::<IgnoredAny>(&text));
    println!("{count} levels in {:.1} MB.\n", text.len() as f64 / 1e6);
    println!("| Work | Time | The check takes |\n| --- | --: | --: |");
    for (name, time) in [
        ("the check", ours),
        ("parsing into a tree", parsing),
        ("parsing and keeping nothing", skipping),
    ] {
        println!("| {name} | {:.1} ms | {:.2} of it |", 1e3 * time, ours / time);
    }
}
