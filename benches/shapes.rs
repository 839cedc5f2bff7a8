//! Making and printing a maze of a million cells in each shape, beside the square one and amaze.

#[allow(dead_code, reason = "this benchmark needs no dice")]
mod common;

use std::io::sink;

use amaze::generators::RecursiveBacktracker6;
use mazekit::format::{Format, Writer};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Grid, Shape, Size};

const SIDE: usize = 1000;
const GRIDS: [(Shape, &[usize]); 8] = [
    (Shape::Hex, &[SIDE, SIDE]),
    (Shape::Triangle, &[SIDE, SIDE]),
    (Shape::Torus, &[SIDE, SIDE]),
    (Shape::Levels, &[100, 100, 100]),
    (Shape::Cube, &[408]),
    (Shape::Weave, &[SIDE, SIDE]),
    (Shape::Polar, &[564]),
    (Shape::Sphere, &[886]),
];

fn main() {
    let time_of = |grid: Grid| {
        let generator = Generator::new(Algorithm::Backtracker, grid);
        common::fastest(|| {
            let maze = generator.generate(1).expect("a sound grid");
            Writer::new(Format::Links).write_maze(&mut sink(), &maze)
        })
    };
    let square = time_of(Size::new(SIDE, SIDE).into());
    println!("| Maze | Time | Times the square's |\n| --- | --: | --: |");
    let row = |name: &str, time: f64| {
        println!("| {name} | {:.0} ms | {:.1} |", 1e3 * time, time / square);
    };
    row("1000x1000 square", square);
    let times = GRIDS.map(|(shape, size)| {
        let grid = Grid::new(shape, size).expect("a sound size");
        let time = time_of(grid.clone());
        row(&grid.to_string(), time);
        time
    });
    let peer = common::fastest(|| RecursiveBacktracker6::new_from_seed(1).generate(SIDE, SIDE));
    row("1000x1000 hex by amaze, not printed", peer);
    println!("\nThe hex maze is {:.1} times faster than amaze's.", peer / times[0]);
}
