//! One slip in a printed maze must not pass quietly as another map.

use std::collections::BTreeMap;

use mazekit::draw::{DrawOptions, Painter, Style};
use mazekit::format::{Format, Map, ReadOptions, Reader};
use mazekit::generate::Generator;
use mazekit::maze::{Direction, Maze, Size};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{ALGORITHMS, pipe, seeded, sh, written};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    RowGone,
    RowDoubled,
    StrayLine,
    CutAtALine,
    CutAnywhere,
    EndOfRowLost,
    CharacterLost,
}

impl Slip {
    const ALL: [Self; 7] = [
        Self::RowGone,
        Self::RowDoubled,
        Self::StrayLine,
        Self::CutAtALine,
        Self::CutAnywhere,
        Self::EndOfRowLost,
        Self::CharacterLost,
    ];

    /// `down` and `along` pick the line and the place in it.
    fn apply(self, text: &str, down: usize, along: usize) -> String {
        const STRAYS: [&str; 6] = ["debug here", "Done", "42", "", "step: 3", "  x = 1, y = 2"];
        let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let y = down % lines.len();
        let len = lines[y].len();
        match self {
            Self::RowGone => _ = lines.remove(y),
            Self::RowDoubled => lines.insert(y, lines[y].clone()),
            Self::StrayLine => lines.insert(y, STRAYS[along % STRAYS.len()].chars().collect()),
            Self::CutAtALine => lines.truncate(y),
            Self::CutAnywhere => {
                lines.truncate(y + 1);
                lines[y].truncate(along % len);
            }
            Self::EndOfRowLost => lines[y].truncate(len.saturating_sub(1 + along % 4)),
            Self::CharacterLost => _ = lines[y].remove(along % len),
        }
        lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect()
    }
}

fn in_underscores(maze: &Maze) -> String {
    let wall = |is_open: bool, wall: char| if is_open { ' ' } else { wall };
    let top = maze.rows().next().unwrap().iter();
    let mut text: String =
        top.flat_map(|links| [' ', wall(links.has(Direction::North), '_')]).collect();
    for row in maze.rows() {
        text.extend(['\n', '|']);
        for links in row {
            text.extend([
                wall(links.has(Direction::South), '_'),
                wall(links.has(Direction::East), '|'),
            ]);
        }
    }
    text + "\n"
}

/// The maze in every text format and style, by name.
fn printed(maze: &Maze) -> Vec<(String, String)> {
    let map = [Map::Maze(maze.clone())];
    let text = |format| String::from_utf8(written(format, &map)).unwrap();
    let formats = [
        Format::Links,
        Format::Json,
        Format::Hex,
        Format::Num,
        Format::Blocks,
        Format::Tiles,
        Format::Grid,
    ];
    let mut forms: Vec<_> = formats.map(|format| (format.to_string(), text(format))).into();
    let styles = [
        (Style::Light, 3, 1),
        (Style::Light, 6, 0),
        (Style::Heavy, 5, 2),
        (Style::Double, 1, 1),
        (Style::Ascii, 3, 1),
        (Style::Ascii, 2, 1),
        (Style::Blocks, 3, 1),
    ];
    for (style, width, height) in styles {
        let (mut options, mut drawing) = (DrawOptions::default(), Vec::new());
        (options.style, options.width, options.height) = (style, Some(width), Some(height));
        Painter::new(options).unwrap().text(&mut drawing, &map[0]).unwrap();
        forms.push((format!("{style} {width}x{height}"), String::from_utf8(drawing).unwrap()));
    }
    let (rows, columns) = (2 * maze.size().height + 1, 2 * maze.size().width + 1);
    let tiles = text(Format::Tiles).replace('#', "@");
    let others = [
        ("json in rows", text(Format::Json).replace("],", "],\n")),
        ("packed grid", text(Format::Grid).replace(' ', "")),
        ("doubled blocks", text(Format::Blocks).replace('#', "██").replace(' ', "  ")),
        ("movingai", format!("type octile\nheight {rows}\nwidth {columns}\nmap\n{tiles}")),
        ("underscores", in_underscores(maze)),
    ];
    forms.extend(others.map(|(name, text)| (name.into(), text)));
    forms
}

/// The walls of each maze of a text, unless it gets an error. A remark leaves the exit code at 0.
fn accepted(text: &str) -> Option<Vec<Vec<u8>>> {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default()).ok()?;
    let maps: Vec<_> = reader.by_ref().collect::<Result<_, _>>().ok()?;
    let walls = |map: Map| written(Format::Json, &[Map::Maze(map.into_maze())]);
    // A maze that is one line long is the same maze twice when that line is doubled.
    let mut mazes: Vec<_> = maps.into_iter().map(walls).collect();
    mazes.dedup();
    Some(mazes)
}

fn sample<T>(runner: &mut TestRunner, strategy: impl Strategy<Value = T>) -> T {
    strategy.new_tree(runner).unwrap().current()
}

#[test]
fn at_most_one_slip_in_fifty_passes_and_no_clean_maze_is_doubted() {
    let mut runner = TestRunner::new(seeded(1));
    let (mut tried, mut passed) = (0, BTreeMap::new());
    for (seed, algorithm) in (0..78).zip(ALGORITHMS.iter().cycle()) {
        let (width, height) = sample(&mut runner, (4..14usize, 4..11usize));
        let generator = Generator::new(algorithm.parse().unwrap(), Size::new(width, height));
        let braid = if seed % 5 == 0 { 0.5 } else { 0.0 };
        let maze = generator.openings(seed % 2 == 1).braid(braid).generate(seed).unwrap();
        let clean = Some(vec![written(Format::Json, &[Map::Maze(maze.clone())])]);
        for (form, text) in printed(&maze) {
            assert_eq!(accepted(&text), clean, "{form}:\n{text}");
            for slip in Slip::ALL {
                let (down, along) = sample(&mut runner, (0..9999usize, 0..9999usize));
                let read = accepted(&slip.apply(&text, down, along));
                tried += 1;
                if read.is_some() && read != clean {
                    *passed.entry((form.clone(), slip)).or_insert(0) += 1;
                }
            }
        }
    }
    let count: usize = passed.values().sum();
    println!("{count} of {tried} slips passed: {passed:?}");
    assert!(50 * count <= tried, "{count} of {tried}");
}

#[test]
fn each_slip_is_named_at_its_line() {
    let slips = [
        ("blocks-cut.txt", "8:1: the map is nearly a maze, but it has no bottom wall"),
        (
            "blocks-ragged.txt",
            "4:2: the map is nearly a maze, but this row is 10 tiles long, not 11",
        ),
        ("abutting.txt", "6:1: the map is nearly a maze, but a second one seems to begin"),
        ("box-row-deleted.txt", "4:1: this wall is out of step with cells of 3x1, as if a line"),
        ("ascii-row-deleted.txt", "4:1: this wall is out of step with cells of 3x1, as if a line"),
        ("box-word.txt", "3:1: this line stands inside a drawing"),
        ("links-cut.txt", "5:1: the bottom of the maze is open, as if the file were cut short"),
        ("ascii-cut.txt", "11:1: the bottom of the maze is open, as if the file were cut short"),
        (
            "short.map",
            "6:3: this row has 2 tiles, but the header declares 4; is the line cut short?",
        ),
        ("side-by-side.txt", "1:10: these look like mazes side by side"),
    ];
    for (name, message) in slips {
        let run = sh(&format!("maze-check faults/{name}"));
        run.eprints(1, &[&format!("{name}:{message}")]);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn mazes_side_by_side_are_named_at_any_distance() {
    for printer in ["maze-draw", "maze-draw --style ascii", "maze-convert --to blocks"] {
        for gap in 1..5 {
            let two = format!("maze-gen 4x3 -s 1 | {printer} | sed 's/.*/&{}&/'", " ".repeat(gap));
            assert!(sh(&format!("{two} | maze-check")).stderr.contains("side by side"), "{two}");
        }
    }
}

#[test]
fn levels_and_rooms_are_not_nearly_mazes() {
    sh("maze-walls levels/* platforms/*.txt walls/*.txt > /dev/null").clean();
    sh("maze-check draw/[cepr]*.maze draw/[cepr]*.default.txt draw/[cepr]*h0.txt").clean();
    pipe("maze-check", "#######\n#.....#\n#.....#\n#######\n#######\n").clean();
    sh("maze-check --as tiles faults/blocks-cut.txt").clean();
}

#[test]
fn a_maze_without_its_east_wall_is_nearly_one() {
    sh("maze-gen 5x4 -s 1 | maze-convert --to blocks | sed 's/.$//' | maze-check")
        .eprints(1, &["<stdin>:1:11: ", "no east wall"]);
}

#[test]
fn slips_in_sibling_formats_are_named_too() {
    let maze = "maze-gen 5x4 -s 2 | maze-convert --to";
    sh(&format!("{maze} grid | sed '8i oops' | maze-check"))
        .eprints(1, &["<stdin>:8:1: tile (0,7) is 'oops'"]);
    sh(&format!("{maze} blocks | sed 's/.*/&&/' | maze-check"))
        .eprints(1, &["<stdin>:1:12: ", "side by side"]);
    sh(&format!("{maze} num | head -n 4 | maze-check")).eprints(1, &["<stdin>:4:1: ", "cut short"]);
    pipe("maze-check", "{\"width\": 3, \"grid\": [[2, 8]]}")
        .eprints(1, &["width is 3, but this grid has 2 columns"]);
    pipe("maze-check", "int m[1][3] = {{2, 8}};").eprints(1, &["declared with 3 columns"]);
    assert_eq!(
        pipe("maze-gen --mask - | maze-check", ". . X\n. . .\n").clean(),
        "<stdin>: ok: 3x2 links\n"
    );
}

#[test]
fn a_small_level_is_no_slip_to_a_tool_that_counts_in_tiles() {
    pipe("maze-platforms", "#########\n#.......#\n#.###.#.#\n#S....#G#\n#########\n#########\n")
        .clean();
    pipe("maze-walls", "#########\n#S......#\n#.#.#.#.#\n#.......#\n#......G#\n#########\n")
        .clean();
}
