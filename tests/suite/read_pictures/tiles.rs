//! A picture that is a pixel a tile stays so.

use image::{ImageFormat, RgbaImage};
use mazekit::format::{Format, Map, ReadOptions};
use mazekit::tiles::{Tile, TileMap};
use proptest::prelude::*;

use super::book::{BLACK, Figure, Pen, WHITE, encoded};
use super::refusals::noise;
use super::{READ, maze, run_on};
use crate::support::{pipe, read_all, scratch, seeded, sh, solid_or_open, tile_maps};

/// As another program would save it.
fn picture_of(map: &TileMap) -> Vec<u8> {
    let rows: Vec<_> = map.rows().collect();
    let color =
        |x: u32, y: u32| if rows[y as usize][x as usize] == Tile::Solid { BLACK } else { WHITE };
    encoded(&RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, color), ImageFormat::Png)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_map_of_scattered_tiles_is_read_as_it_is(
        map in (0.05..0.95).prop_flat_map(|share| {
            tile_maps(prop_oneof![(1..12_usize, 1..12_usize), (1..90_usize, 1..90_usize)], solid_or_open(share))
        }),
    ) {
        let expected = map.to_maze().map_or_else(|| Map::Tiles(map.clone()), Map::Maze);
        let mut options = ReadOptions::default();
        options.prefer_tiles();
        let expected = Map::Tiles(expected.into_tiles().unwrap());
        prop_assert_eq!(read_all(&picture_of(&map), options), (vec![expected], Format::Png));
    }
}

#[test]
fn rooms_caves_and_levels_are_read_as_they_are() {
    let room = |x: u32, y: u32| x.is_multiple_of(19) || y.is_multiple_of(11);
    let cave = |x: u32, y: u32| {
        (0..16).map(|nth| u32::from(noise(x + nth % 4, y + nth / 4))).sum::<u32>() > 2040
    };
    let level = |x: u32, y: u32| y > 66 || y % 6 == 3 && noise(x / 5, y) > 200;
    let dungeon = |x: u32, y: u32| {
        !(3..97).contains(&x) || !(3..77).contains(&y) || x % 13 != 5 && y % 9 != 4
    };
    let maps = [
        (20, 12, room as fn(u32, u32) -> bool),
        (150, 100, cave),
        (300, 70, level),
        (100, 80, dungeon),
    ];
    for (width, height, is_solid) in maps {
        let picture =
            RgbaImage::from_fn(width, height, |x, y| if is_solid(x, y) { BLACK } else { WHITE });
        run_on("maze-convert --to tiles | maze-check", &picture)
            .prints(0, &[&format!("ok: {width}x{height} tiles")]);
    }
}

#[test]
fn a_tool_that_judges_never_falls_back_to_pixels() {
    let level = RgbaImage::from_fn(8, 3, |x, y| if y == 2 || x % 5 == 0 { BLACK } else { WHITE });
    for tool in ["maze-check", "maze-stats", "maze-solve", READ] {
        run_on(tool, &level).eprints(2, &["--from png reads each pixel as a tile"]);
    }
    let tiles = "#....#..\n#....#..\n########\n";
    assert_eq!(run_on("maze-convert --to tiles", &level).clean(), tiles);
    assert_eq!(run_on("maze-draw", &level).clean(), pipe("maze-draw", tiles).clean());
}

#[test]
fn one_bit_of_grey_is_a_drawn_maze_unless_tiles_are_asked_for() {
    sh("maze-check --perfect pictures/square.png").prints(0, &["ok: 5x4 picture"]);
    sh("maze-draw pictures/square.png | maze-check --perfect").prints(0, &["ok: 5x4 drawing"]);
    sh("maze-convert --to tiles pictures/square.png | maze-check").prints(0, &["ok: 51x41 tiles"]);
}

#[test]
fn the_mark_of_a_tile_map_does_not_outlast_its_size() {
    let drawn = Pen::default().draw(Figure::Square, &maze("6x6 -s 1"));
    for (mark, expected) in [("61x61 tiles", "ok: 61x61 png"), ("13x13 tiles", "ok: 6x6 picture")] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 61, 61);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk("mazekit".into(), mark.into()).unwrap();
        encoder.write_header().unwrap().write_image_data(&drawn).unwrap();
        pipe("maze-check", bytes).prints(0, &[expected]);
    }
}

#[test]
fn the_tools_that_count_in_tiles_keep_the_pixels_unless_told() {
    let picture = Pen::default().draw(Figure::Square, &maze("6x6 -s 1"));
    run_on("maze-check --from png", &picture).prints(0, &["ok: 61x61 png"]);
    run_on("maze-walls --format json", &picture).prints(0, &["\"width\":61"]);
    run_on("maze-walls --format json --from picture", &picture).prints(0, &["\"width\":13"]);
    run_on("maze-convert --to tiles | maze-check", &picture).prints(0, &["ok: 6x6 blocks"]);
    // What we write is a pixel a tile, even if it looks drawn.
    run_on("maze-convert --from png --to png | maze-check", &picture).prints(0, &["ok: 61x61 png"]);

    let framed =
        RgbaImage::from_fn(30, 20, |x, y| if x % 29 == 0 || y % 19 == 0 { BLACK } else { WHITE });
    scratch("cat > m.png; maze-gen --mask m.png | maze-check", encoded(&framed, ImageFormat::Png))
        .prints(0, &["30x20"]);
}
