//! `hex`, `maz`, `num`, `blocks`, `json`, `grid` and `png`, and round trips through them.

use mazekit::format::{Format, Map, ReadOptions, Reader, View, WriteError, Writer, read_maze};
use mazekit::tiles::Tile;
use proptest::prelude::*;

use crate::support::{
    mazes, pipe, read_all, saved_every_way, seeded, sh, solid_or_open, tile_maps, variants, written,
};

const MAZE: &str = "6 14 8\n1 3 8\n";
const SOLVED: &str = "start: 0,1\ngoal: 2,1\npath: NESE\n6 14 8\n1 3 8\n";
const TO_LINKS: &str = "maze-convert --to links";
const TO_TILES: &str = "maze-convert --to tiles";

#[track_caller]
fn assert_all_read_as(command: &str, texts: &[&str], expected: &str) {
    for saved in texts.iter().flat_map(|text| saved_every_way(text)) {
        assert_eq!(pipe(command, &saved).clean(), expected, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn hex_has_wall_bits_and_a_trailer_that_becomes_notes() {
    let hex = "917\nEC7\n\n0,1\n2,1\nNESE\n";
    assert_eq!(pipe("maze-convert --to hex", SOLVED).clean(), hex);
    assert_all_read_as(
        TO_LINKS,
        &[
            hex,
            "917\n\nec7\n\n\n(0, 1)\n\n2, 1\nne\nse\n",
            "917\nEC7\n0,1  # entry\n2,1\nNESE\n",
            "917\nEC7\n\nENTRY=0,1\n2 1\nNESE\n",
        ],
        SOLVED,
    );
    pipe(TO_LINKS, "917\nEG7\n").refuses(&["<stdin>:2:2:", "not a hex digit"]);
    pipe(TO_LINKS, "917\nED7\n").refuses(&["<stdin>:1:2: one-sided wall"]);
    pipe(TO_LINKS, "917\nEC").refuses(&["<stdin>:2:3: ragged row"]);
    pipe(TO_LINKS, "917\nEC7\n\n0,1\n9,9\n").refuses(&["<stdin>:5:1: the goal (9,9) is outside"]);
}

#[test]
fn num_counts_from_the_bottom_left() {
    let num = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n2 0 1 1 1 0\n2 1 1 1 1 0\n";
    assert_eq!(pipe("maze-convert --to num", MAZE).clean(), num);
    let reordered: String = num.lines().rev().flat_map(|line| [line, "\n\n"]).collect();
    assert_all_read_as(TO_LINKS, &[num, &reordered, &num.replace(' ', ",")], MAZE);
    pipe(TO_LINKS, format!("{num}{}", &num[12..24]))
        .refuses(&["<stdin>:7:1: X 0 Y 1 is already on line 2"]);
    pipe(TO_LINKS, &num[..60]).refuses(&["no line for X 2 Y 1"]);
    pipe(TO_LINKS, &num[..66]).refuses(&["<stdin>:6:1: expected X Y N E S W"]);
}

#[test]
fn maz_is_256_bytes_by_columns_from_the_bottom_left() {
    let mut bytes = [0xFF; 256];
    // The bottom left cell opens north.
    (bytes[0], bytes[1]) = (0x0E, 0x0B);
    let links = pipe(TO_LINKS, bytes).clean();
    assert_eq!(links.lines().map(|row| &row[..3]).collect::<Vec<_>>()[13..], ["0 0", "4 0", "1 0"]);
    pipe(TO_LINKS, [0x0E; 200]).refuses(&["256 bytes", "cut short after 200"]);
    bytes[1] = 0x0F;
    pipe(TO_LINKS, bytes).refuses(&["byte 0: one-sided wall"]);
    pipe("maze-convert --to maz", MAZE).refuses(&["only a 16x16 maze"]);
}

#[test]
fn blocks_have_marks_in_the_border_and_a_drawn_path() {
    let blocks = "#######\n#+++  #\n#+#+###\n#S#++G#\n#######\n";
    assert_eq!(pipe("maze-convert --to blocks", SOLVED).clean(), blocks);
    assert_all_read_as(
        TO_LINKS,
        &[blocks, &blocks.replace('+', "X"), &blocks.to_lowercase(), &blocks.replace('\n', "\n\n")],
        SOLVED,
    );
    assert_eq!(
        pipe(TO_LINKS, "#S###\n#+++E\n#####\n").clean(),
        "start: 0,0\ngoal: 1,0\npath: E\n3 10\n"
    );
    pipe("maze-check --from blocks", "##\n##\n").eprints(1, &["is not blocks"]);
}

#[test]
fn a_batch_may_be_parted_by_blank_lines_or_titles() {
    let batch = "maze-gen 4x3 -s 1 -n 3";
    let expected = sh(&format!("{batch} | maze-convert --to json")).clean();
    let untitled = ["hex", "num", "blocks", "grid"].map(|format| (format, ""));
    for (format, between) in
        untitled.into_iter().chain([("hex", "Maze two"), ("blocks", "Maze two")])
    {
        let run = sh(&format!(
            "{batch} | maze-convert --to {format} | sed 's/^---$/{between}/' | maze-convert --to json"
        ));
        assert_eq!(run.stdout, expected, "{format} {between}: {}", run.stderr);
    }
}

#[test]
fn a_title_is_not_taken_for_a_row_in_any_format() {
    for title in ["Cave", "Maze", "Beach", "Seed: 1", "Echoes", "== Maze ==", "LEVEL 1"] {
        for (grid, verdict) in [
            ("917\nEC7\n", "3x2 hex"),
            ("S.....G\n#######\n", "7x2 tiles"),
            ("#####\n#   #\n#####\n", "2x1 blocks"),
        ] {
            assert_eq!(
                pipe("maze-check", format!("{title}\n{grid}")).clean(),
                format!("<stdin>: ok: {verdict}\n"),
                "{title}"
            );
        }
    }
    pipe("maze-check", "  TT  MM\nS      G\n########\n").refuses(&["<stdin>:1:3: ", "'M' 'T'"]);
}

#[test]
fn a_maze_s_own_notes_cannot_pass_for_those_of_a_tile_map() {
    let run = pipe(
        "maze-convert --to blocks | maze-convert --to links",
        "unit: feet\nitem: sword\nlayer: 2\nlabel: 1,0 x\n2 8\n",
    );
    assert_eq!(run.stdout, "unit: feet\nlabel: 1,0 x\n2 8\n");
    run.eprints(0, &["left out: item, layer"]);
}

#[test]
fn each_kind_of_number_grid_has_its_own_empty_tile() {
    let grids = [
        "0 1 1 0\n1 1 0 0\n",
        "0110\n1100\n",
        "[[0,1,1,0],[1,1,0,0]]\n",
        "0,2,1,0,\n7,1,0,0\n",
        "-1,0,395,-1\n-2147483645,0,-1,-1\n",
    ];
    assert_all_read_as(TO_TILES, &grids, ".##.\n##..\n");
    pipe("maze-walls", "0 7 3\n21 0 0\n").refuses(&["<stdin>:1:3:", "--from grid"]);
    assert_eq!(pipe(&format!("{TO_TILES} --from grid"), "0 7 3\n21 0 0\n").clean(), ".##\n#..\n");
    pipe("maze-check", "1 1\n0 0\n").prints(0, &["2x2 grid"]);
}

#[test]
fn a_png_is_solid_where_it_is_dark_and_opaque() {
    let encode = |color, depth, palette: &[u8], row: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if !palette.is_empty() {
            encoder.set_palette(palette.to_vec());
            encoder.set_trns(vec![255, 255, 0]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        bytes
    };
    let images = [
        encode(png::ColorType::Grayscale, png::BitDepth::One, &[], &[0b0110_0000]),
        encode(
            png::ColorType::Grayscale,
            png::BitDepth::Sixteen,
            &[],
            &[0, 255, 255, 0, 200, 0, 90, 0],
        ),
        encode(
            png::ColorType::Indexed,
            png::BitDepth::Two,
            &[255, 255, 255, 0, 0, 90, 0, 0, 0],
            &[0b0100_1001],
        ),
        encode(
            png::ColorType::Rgba,
            png::BitDepth::Eight,
            &[],
            &[0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 0, 255, 90, 20, 20, 255],
        ),
    ];
    for image in &images {
        assert_eq!(pipe(TO_TILES, image).clean(), "#..#\n");
    }
    pipe(TO_TILES, &images[0][..40]).refuses(&["cut short"]);
    pipe("maze-draw --from hex", &images[0]).refuses(&["the input is png, not hex"]);
    pipe("maze-draw", b"\x1f\x8b\x08\0").refuses(&["gzip"]);
}

#[test]
fn the_converter_says_what_the_target_cannot_hold() {
    // The one line of a 1x1 maze is also a row of links.
    pipe("maze-convert --to num", "0\n").eprints(0, &["read it back with --from"]);
    pipe("maze-convert --to num", "3 8\n---\n2 8\n")
        .eprints(0, &["mms accepts; it needs a closed border", "a file for each"]);
    pipe("maze-convert --to json", SOLVED)
        .eprints(0, &["json cannot hold notes; left out: goal, path, start"]);
    let layered = "layer: a\n#.\nlayer: b\n.#\n";
    for (command, map, loss) in [
        ("--to grid levels/cave.txt", "", "ladders, hazards or one-way platforms"),
        ("--to links", "#####\n#*.c#\n#####\n", "2 items"),
        ("--to grid", layered, "cannot hold layers"),
        ("--to json", "weight: 0,0 5\n2 8\n", "the notes weight"),
    ] {
        pipe(&format!("maze-convert {command}"), map).refuses(&[loss, "--lossy"]);
        pipe(&format!("maze-convert --lossy {command}"), map).eprints(0, &["warning: ", loss]);
    }
    sh("maze-gen -n 2 | maze-convert --to png >/dev/null").refuses(&["holds one map"]);
}

fn forced(format: Format, view: View) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.format, options.view) = (Some(format), Some(view));
    options
}

#[test]
fn every_format_has_a_reader_and_is_read_only_or_survives_the_converter() {
    let links = sh("maze-gen 16x16 -s 1").clean();
    let maze = read_maze(links.as_bytes()).unwrap();
    for format in variants() {
        let reader = Reader::new(links.as_bytes(), forced(format, View::Maze)).unwrap();
        assert_eq!(reader.format(), format);
        let result = Writer::new(format).write_maze(&mut Vec::new(), &maze);
        if !matches!(result, Err(WriteError::ReadOnly(_))) {
            let script = format!("maze-convert --to {format} | {TO_LINKS}");
            assert_eq!(pipe(&script, &links).clean(), links, "{format}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn streams_of_mazes_survive_every_text_format(mazes in prop::collection::vec(mazes((1..6usize, 1..5usize), true), 1..4)) {
        let maps: Vec<_> = mazes.into_iter().map(Map::Maze).collect();
        for format in [Format::Links, Format::Json, Format::Hex, Format::Num, Format::Blocks, Format::Tiles, Format::Grid] {
            let mut options = forced(format, View::Maze);
            // JSON has no notes with which to say so.
            options.has_open_border = format == Format::Json;
            prop_assert_eq!(&read_all(&written(format, &maps), options).0, &maps, "{}", format);
        }
    }

    #[test]
    fn a_closed_maze_is_detected_in_every_format(maze in mazes(prop_oneof![(1..9usize, 2..9usize), (2..9usize, Just(1)), Just((16, 16))], false)) {
        let fits_maz = maze.size().width == 16;
        let maps = [Map::Maze(maze)];
        let formats = [Format::Links, Format::Hex, Format::Num, Format::Blocks, Format::Grid, Format::Png];
        for format in formats.into_iter().chain(fits_maz.then_some(Format::Maz)) {
            prop_assert_eq!(read_all(&written(format, &maps), ReadOptions::default()), (maps.to_vec(), format));
        }
    }

    #[test]
    fn solid_tiles_survive_every_tile_format(map in tile_maps((1..20usize, 1..6usize), solid_or_open(0.5))) {
        let maps = [Map::Tiles(map)];
        for format in [Format::Tiles, Format::Grid, Format::Png] {
            prop_assert_eq!(&read_all(&written(format, &maps), forced(format, View::Tiles)).0, &maps, "{}", format);
        }
    }

    #[test]
    fn tiles_keep_everything(
        mut maps in prop::collection::vec(tile_maps((1..6usize, 1..5usize), prop::sample::select(vec![Tile::Open, Tile::Open, Tile::Solid, Tile::Ladder, Tile::OneWay, Tile::Hazard])), 1..4),
        kind in "pellet|cherry|gold bar",
    ) {
        for map in &mut maps {
            let (first, last) = (map.size().cells().next().unwrap(), map.size().cells().next_back().unwrap());
            map.set_item(last, Some(&kind));
            map.notes_mut().set_route(first, &[last], None);
        }
        let maps: Vec<_> = maps.into_iter().map(Map::Tiles).collect();
        prop_assert_eq!(read_all(&written(Format::Tiles, &maps), forced(Format::Tiles, View::Tiles)).0, maps);
    }
}

#[test]
fn a_first_row_that_differs_from_all_the_others_is_the_one_to_blame() {
    for text in ["6 12 0 0\n5 5 4\n3 11 9\n", "9133\nAC3\nC56\n", "1 1 1 1\n1 0 1\n1 1 1\n"] {
        let run = pipe("maze-check", text);
        run.prints(1, &["1 error"])
            .eprints(1, &["<stdin>:1:1: ragged row: it has 4 cells, but the rows below have 3"]);
    }
}
