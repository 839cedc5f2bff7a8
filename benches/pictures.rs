//! Reading a maze from a PNG, beside decoding it. All but the smallest have about 4000x4000 pixels.

#[allow(dead_code, reason = "this benchmark needs no dice")]
mod common;

use mazekit::draw::{DrawOptions, Painter};
use mazekit::format::{Map, ReadOptions, Reader};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Grid, Shape};

/// Each with the pixels of a cell, and whether it is coloured.
const GRIDS: [(Shape, &[usize], usize, bool); 10] = [
    (Shape::Square, &[20, 20], 10, false),
    (Shape::Square, &[20, 20], 32, true),
    (Shape::Square, &[124, 124], 32, false),
    (Shape::Square, &[124, 124], 32, true),
    (Shape::Square, &[399, 399], 10, false),
    (Shape::Square, &[399, 399], 10, true),
    (Shape::Weave, &[124, 124], 32, false),
    (Shape::Hex, &[143, 124], 32, false),
    (Shape::Triangle, &[164, 95], 32, false),
    (Shape::Polar, &[62], 32, false),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("| Maze | Pixels | Decoding | Reading | Times the decoding |");
    println!("| --- | --- | --: | --: | --: |");
    for (shape, sides, cell, heat) in GRIDS {
        let grid = Grid::new(shape, sides)?;
        let name = grid.to_string();
        let map = Map::Maze(Generator::new(Algorithm::Backtracker, grid).generate(1)?);
        let (mut drawing, mut png) = (DrawOptions::default(), Vec::new());
        (drawing.cell_size, drawing.heat) = (Some(cell), heat);
        Painter::new(drawing)?.png(&mut png, &map)?;

        let read = || Reader::new(&png[..], ReadOptions::default()).ok()?.next()?.ok();
        assert!(read() == Some(map), "{name} is misread");
        let decode = || image::load_from_memory(&png).expect("a sound PNG");
        let (decoding, reading, picture) =
            (common::fastest(decode), common::fastest(read), decode());
        println!(
            "| {name}{} | {}x{} | {:.1} ms | {:.1} ms | {:.1} |",
            if heat { ", with heat" } else { "" },
            picture.width(),
            picture.height(),
            1e3 * decoding,
            1e3 * reading,
            reading / decoding
        );
    }
    Ok(())
}
