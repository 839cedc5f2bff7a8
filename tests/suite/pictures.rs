//! SVG and PNG.

use insta::assert_snapshot;
use mazekit::draw::{DrawOptions, Painter};
use mazekit::format::Map;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Cell, Direction, Maze, Size};

use crate::support::{pipe, scratch, sh};

#[test]
fn an_svg_has_the_walls_the_path_and_the_ends() {
    assert_snapshot!(
        pipe(
            "maze-solve | maze-draw --format svg --cell-size 20 --wall-thickness 2",
            "6 12\n1 1\n"
        )
        .clean()
    );
}

#[test]
fn every_svg_is_well_formed_whatever_the_user_wrote() {
    let level = "title: </title><script>&\x07\nlabel: 1,0 <b>\"\nS.cG\n#H^=\n";
    for command in [
        "maze-draw",
        "maze-draw --style outline --heat",
        "maze-walls --rectangles",
        "maze-platforms",
    ] {
        let svg = pipe(&format!("{command} --format svg"), level).clean();
        let document = roxmltree::Document::parse(&svg).unwrap();
        for element in document.descendants().filter(roxmltree::Node::is_element) {
            let name = element.tag_name().name();
            assert!(
                ["svg", "title", "rect", "path", "circle", "text", "g"].contains(&name),
                "{svg}"
            );
        }
        assert!(svg.ends_with("</svg>\n") && !svg.contains('\x07'));
    }
}

/// The picture is large enough to be painted in several bands.
#[test]
fn a_png_is_dark_exactly_where_the_maze_has_walls() {
    const SIDE: usize = 30;
    const MARGIN: usize = SIDE / 2 + 3;
    let maze =
        Generator::new(Algorithm::Kruskal, Size::new(70, 70)).openings(true).generate(1).unwrap();
    let (mut options, mut bytes) = (DrawOptions::default(), Vec::new());
    (options.cell_size, options.wall_thickness) = (Some(SIDE), Some(3));
    Painter::new(options).unwrap().png(&mut bytes, &Map::Maze(maze.clone())).unwrap();
    let picture = mazekit::format::read_tiles(&bytes[..]).unwrap();
    assert_eq!(picture.size(), Size::new(70 * SIDE + 2 * MARGIN, 70 * SIDE + 2 * MARGIN));
    for (cell, along) in
        maze.size().cells().flat_map(|cell| (2..SIDE - 1).map(move |along| (cell, along)))
    {
        let sides = [
            (Direction::North, along, 0),
            (Direction::South, along, SIDE),
            (Direction::West, 0, along),
            (Direction::East, SIDE, along),
        ];
        for (way, dx, dy) in sides {
            let pixel =
                mazekit::maze::Cell::new(MARGIN + cell.x * SIDE + dx, MARGIN + cell.y * SIDE + dy);
            assert_eq!(
                picture.tile(pixel) == mazekit::tiles::Tile::Open,
                maze.links(cell).has(way),
                "{way} of {cell}"
            );
        }
    }
}

#[test]
fn a_label_is_painted_in_the_middle_of_its_cell_and_nowhere_else() {
    const SIDE: usize = 60;
    let painted = |label: &str| {
        let mut maze = Maze::new(Size::new(3, 2)).unwrap();
        maze.notes_mut().add_label(Cell::new(2, 1), label);
        let (mut options, mut file) = (DrawOptions::default(), Vec::new());
        (options.cell_size, options.wall_thickness) = (Some(SIDE), Some(2));
        Painter::new(options).unwrap().png(&mut file, &Map::Maze(maze)).unwrap();
        image::load_from_memory(&file).unwrap().into_luma8()
    };
    let (bare, middle) =
        (painted(""), [2.5, 1.5].map(|cells| (SIDE / 2 + 2) as f64 + cells * SIDE as f64));
    // The width and the height of its ink, and whether that covers its very middle.
    let ink_of = |label| {
        let picture = painted(label);
        let ink: Vec<_> = (picture.enumerate_pixels())
            .filter(|&(x, y, pixel)| pixel != bare.get_pixel(x, y))
            .map(|(x, y, _)| [x, y])
            .collect();
        let sides = [0, 1].map(|axis| {
            let places = || ink.iter().map(|pixel| pixel[axis]);
            let (first, last) = (places().min().unwrap(), places().max().unwrap());
            assert!(
                (f64::from(first + last) / 2.0 - middle[axis]).abs() < 3.0,
                "{label} is off centre"
            );
            last - first
        });
        (sides, ink.contains(&middle.map(|place| place as u32)))
    };
    let (([width, height], is_filled), (ring, is_ring_filled)) = (ink_of("I"), ink_of("O"));
    assert!((19..=24).contains(&height) && width < height && is_filled, "{width}x{height}");
    assert!(ring[1].abs_diff(height) <= 2 && !is_ring_filled, "{ring:?}");
    assert!(ink_of("II").0[0] > 2 * width);
}

#[test]
fn the_extension_picks_the_picture() {
    let script = "maze-gen 3x3 -s 1 > m; maze-draw m -o b.PNG; maze-draw m -o c.svg
        head -c 4 b.PNG | tail -c 3; head -c 4 c.svg";
    assert_eq!(scratch(script, "").clean(), "PNG<svg");
    pipe("maze-draw --format png >/dev/null", "label: 0,0 迷\n0\n").eprints(0, &["fonts lack"]);
    sh("maze-gen -n 2 | maze-draw --format svg >/dev/null").refuses(&["one map"]);
}

#[test]
fn a_large_svg_has_only_short_paths() {
    for tool in ["maze-draw", "maze-walls"] {
        let svg = sh(&format!("maze-gen 520x520 -a sidewinder -s 1 | {tool} --format svg")).clean();
        let most = svg.lines().map(|element| element.matches(['M', 'L']).count()).max().unwrap();
        assert!((2000..=4000).contains(&most), "{tool}: {most}");
    }
}

#[test]
fn a_large_component_s_runs_cover_just_its_tiles() {
    let maze = "maze-gen 520x520 -a sidewinder -s 1 --braid 0.5";
    let svg = sh(&format!("{maze} | maze-walls --at 0,0 --format svg")).clean();
    let runs = svg.split('M').filter_map(|piece| {
        let (start, rest) = piece.split_once(' ')?;
        let end = rest.split_once('H')?.1.split_once('V')?.0;
        Some(end.parse::<u64>().ok()? - start.parse::<u64>().ok()?)
    });
    let report = sh(&format!("{maze} | maze-walls --at 0,0 --no-outlines --format json")).json();
    assert_eq!(report["components"][0]["cells"], runs.sum::<u64>());
}

#[test]
fn runs_of_spaces_in_an_svg_are_kept() {
    sh("maze-draw --format svg faults/labels.maze")
        .prints(0, &["xml:space=\"preserve\" style=\"white-space:pre\">a   b<"]);
}

#[test]
fn a_large_picture_of_two_colours_has_the_pixels_of_any_other() {
    let mut maze = Generator::new(Algorithm::Backtracker, Size::new(70, 60)).generate(1).unwrap();
    let painted = |maze: &Maze| {
        let mut file = Vec::new();
        Painter::new(DrawOptions::default())
            .unwrap()
            .png(&mut file, &Map::Maze(maze.clone()))
            .unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(&file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        (reader.info().bit_depth, pixels)
    };
    let (depth, pixels) = painted(&maze);
    // A label of no text draws nothing, but might have.
    maze.notes_mut().add_label(Cell::new(0, 0), "");
    let (other_depth, other_pixels) = painted(&maze);
    assert_eq!([depth, other_depth], [png::BitDepth::One, png::BitDepth::Eight]);
    assert!(pixels == other_pixels);
}
