//! A drawn maze with blots on it. Random bytes would never get past a decoder.

use image::{GrayImage, Luma};
use mazekit::draw::{DrawOptions, Painter};
use mazekit::format::{Format, Map, ReadOptions};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Grid, Shape, Size};

fn drawn([shape, width, height, cell]: [u8; 4]) -> Option<GrayImage> {
    let shapes = [Shape::Torus, Shape::Weave, Shape::Hex, Shape::Triangle, Shape::Polar];
    let shape = shapes[usize::from(shape) % shapes.len()];
    let sides = [width, height].map(|side| usize::from(side % 6) + 1);
    let grid = Grid::new(shape, &sides[..if shape == Shape::Polar { 1 } else { 2 }]).ok()?;
    let generator = Generator::new(Algorithm::Backtracker, grid);
    let map = Map::Maze(generator.generate(cell.into()).ok()?);
    let (mut options, mut png) = (DrawOptions::default(), Vec::new());
    options.cell_size = Some(usize::from(cell % 16) + 2);
    Painter::new(options).ok()?.png(&mut png, &map).ok()?;
    Some(image::load_from_memory(&png).ok()?.into_luma8())
}

pub fn read_blotted(input: &[u8]) {
    let Some((&maze, blots)) = input.split_first_chunk() else { return };
    let Some(mut picture) = drawn(maze) else { return };
    let (width, height) = picture.dimensions();
    for &[x, y, wide, high, shade] in blots.as_chunks().0 {
        let run = |from: u8, len: u8, side: u32| {
            (u32::from(from) % side..side).take(usize::from(len).pow(2) / 256 + 1)
        };
        for y in run(y, high, height) {
            run(x, wide, width).for_each(|x| picture.put_pixel(x, y, Luma([shade])));
        }
    }
    let mut file = format!("P5 {width} {height} 255\n").into_bytes();
    file.extend(picture.into_raw());
    let (choice, mut options) = (input.len(), ReadOptions::default());
    options.format = (choice % 2 == 0).then_some(Format::Picture);
    options.cell = (choice % 7 == 0).then(|| Size::new(choice / 7 % 20, choice / 7 % 13));
    super::exercise::read_and_exercise(&file, options);
}
