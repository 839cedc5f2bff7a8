//! A game that digs a tile, and finds its way again without building the whole graph anew.
//!
//! Run it with `cargo run --example dig`.

use std::error::Error;

use mazekit::format::read_tiles;
use mazekit::maze::Cell;
use mazekit::platforms::{LiveGraph, Movement};
use mazekit::tiles::Tile;

const LEVEL: &str = "\
..............
S.............
####..########
##############
#............#
#...........G#
##############
";

fn main() -> Result<(), Box<dyn Error>> {
    let map = read_tiles(LEVEL.as_bytes())?;
    let start = map.notes().start().ok_or("the level has no start")?;
    let goal = map.notes().goals().next().ok_or("the level has no goal")?;
    let mut graph = LiveGraph::new(map, &Movement::default())?;
    show_route(&graph, start, goal)?;

    for tile in [Cell::new(4, 3), Cell::new(5, 3)] {
        let changes = graph.set_tile(tile, Tile::Open)?;
        println!("Dug {tile}. The platforms with other links now: {:?}", changes.relinked);
        show_route(&graph, start, goal)?;
    }
    Ok(())
}

fn show_route(graph: &LiveGraph, start: Cell, goal: Cell) -> Result<(), Box<dyn Error>> {
    let (start, goal) = (graph.foothold_below(start)?, graph.foothold_below(goal)?);
    let Some(route) = graph.route(start, &[goal]) else {
        println!("There is no way to the goal.");
        return Ok(());
    };
    for link in route.links() {
        let (kind, x) = (link.kind(), link.takeoff());
        println!(
            "  At x = {x:.1}, {kind} from platform {} to platform {}.",
            link.from(),
            link.to()
        );
    }
    Ok(())
}
