//! Reading drawings, ours and other people's.

use mazekit::draw::{DrawOptions, Painter, Style};
use mazekit::format::{Format, Map, ReadError, ReadOptions, Reader};
use mazekit::maze::{Cell, Direction, Size};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{mazes, pipe, read_all, saved_every_way, seeded, sh};

const MAZE: &str = "6 14 8\n1 3 8\n";
const BOOK: &str = "\
+---+---+---+
|           |
+   +   +---+
|   |       |
+---+---+---+
";
const BLOCKS: &str = "#######\n#     #\n# # ###\n# #   #\n#######\n";
const COPY: &str = "maze-convert --to links";

#[test]
fn every_way_of_printing_a_maze_gives_the_same_one() {
    let printed = [
        BOOK.into(),
        BOOK.replace('+', "o"),
        BOOK.replace('\n', "\n\n"),
        BOOK.replace('|', "\x1b[1m|\x1b[0m"),
        BOOK.lines().flat_map(|line| ["\t  ", line, "\n"]).collect::<String>(),
        "+--+--+--+\n|        |\n|        |\n+  +  +--+\n|  |     |\n|  |     |\n+--+--+--+\n"
            .into(),
        "┏━━━━━━━━━━━┓\n┃           ┃\n┃       ━━━━┫\n┃   ┃       ┃\n┗━━━┻━━━━━━━┛\n".into(),
        "╔═════╗\n║     ║\n║ │ ──╢\n║ │   ║\n╚═╧═══╝\n".into(),
        "┌──┐\n│╷╶┤\n└┴─┘\n".into(),
        " _____\n|    _|\n|_|___|\n".into(),
        ".__.__.__.\n|  .  .__|\n|__|__.__|\n".into(),
        BLOCKS.lines().flat_map(|line| ["    ", line, "\n"]).collect::<String>(),
        BLOCKS.replace(' ', "  ").replace('#', "██"),
        BLOCKS.replace(' ', "  ").replace('#', "# "),
    ];
    for saved in printed.iter().flat_map(|text| saved_every_way(text)) {
        assert_eq!(pipe(COPY, &saved).clean(), MAZE, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn drawings_follow_one_another_with_or_without_a_gap() {
    for between in ["", "\n", "---\n"] {
        assert_eq!(
            pipe(COPY, format!("{BOOK}{between}{BOOK}")).clean(),
            format!("{MAZE}---\n{MAZE}")
        );
    }
    let run = pipe(COPY, format!("First try\n{BOOK}\n3 dead ends\n"));
    assert_eq!(run.stdout, format!("title: First try\n{MAZE}"));
    run.eprints(0, &["from line 8 on is no drawing"]);
}

#[test]
fn s_and_g_are_the_ends_beside_other_labels_too() {
    assert_eq!(
        pipe(COPY, "+---+---+\n| S   G |\n+---+---+\n").clean(),
        "start: 0,0\ngoal: 1,0\n2 8\n"
    );
    assert_eq!(
        pipe(COPY, "+---+---+\n| S   T |\n+---+---+\n").clean(),
        "start: 0,0\nlabel: 1,0 T\n2 8\n"
    );
    let solved = "maze-gen 9x6 -s 1 --braid 0.5 | maze-solve";
    assert_eq!(sh(&format!("{solved} | maze-draw | {COPY}")).clean(), sh(solved).clean());
}

#[test]
fn two_character_distances_push_their_line_to_the_right() {
    let pushed = "+---+---+---+\n| 9   10   11 |\n+   +   +---+\n| 8 | 11   12 |\n+---+---+---+\n";
    let labels =
        "label: 0,0 9\nlabel: 1,0 10\nlabel: 2,0 11\nlabel: 0,1 8\nlabel: 1,1 11\nlabel: 2,1 12\n";
    assert_eq!(pipe(COPY, pushed).clean(), format!("{labels}{MAZE}"));
}

#[test]
fn pushed_lines_are_read_when_the_east_side_is_open() {
    assert_eq!(
        pipe(COPY, "+---+---+\n| 10   11\n+---+---+\n").clean(),
        "label: 0,0 10\nlabel: 1,0 11\n2 10\n"
    );
    let boxed = "┌───┬───────┐\n│ 12 │ 3   4\n└───┴───────┘\n";
    assert_eq!(pipe("maze-convert --to json", boxed).stdout, "[[0,2,10]]\n");
    assert_eq!(
        pipe("maze-convert --to json", "+---+---+\n  0   1\n+---+---+\n").stdout,
        "[[10,10]]\n"
    );
}

#[test]
fn arrows_and_stripped_spaces_are_openings() {
    assert_eq!(pipe(COPY, "┌───┐\n⇨   │\n├─┐ │\n│ │\n└─┴─┘\n").clean(), "10 12\n0 3\n");
}

#[test]
fn cells_of_3x1_are_preferred_and_the_flag_overrides() {
    let room = "┌───────┐\n│       │\n└───────┘\n";
    assert_eq!(pipe(COPY, room).clean(), "2 8\n");
    assert_eq!(pipe(&format!("{COPY} --cell 7x1"), room).clean(), "0\n");
    assert_eq!(pipe(COPY, room.replace("       ", "  hall ")).clean(), "label: 0,0 hall\n0\n");
    pipe(&format!("{COPY} --cell 2x1"), room).refuses(&["out of step with cells of 2x1"]);
    let doubled = |size| sh(&format!("maze-gen {size} -s 1 | maze-draw -w 7 -h 3 | {COPY}"));
    assert_eq!(doubled("4x4").clean(), sh("maze-gen 4x4 -s 1").clean());
    doubled("2x2").refuses(&["--cell 7x3"]);
}

#[test]
fn a_slip_in_a_drawing_is_an_error_and_not_another_maze() {
    pipe(COPY, BOOK.replace("|   |       |", "|  |        |"))
        .refuses(&["<stdin>:4:4:", "out of line"]);
    pipe(COPY, BOOK.replace("+   +   +---+", "+   +  +---+"))
        .refuses(&["<stdin>:3:8:", "out of step"]);
    pipe(COPY, &BOOK[..4 * 14]).refuses(&["cut short"]);
    sh(&format!("maze-gen 8x8 -s 1 | maze-draw | sed '$d' | {COPY}")).refuses(&["cut short"]);
    sh(&format!("maze-gen 8x8 -s 1 | maze-draw | sed '5s/ //' | {COPY}")).refuses(&["<stdin>:5:"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn our_drawings_read_back(
        maze in mazes((1..7usize, 1..6usize), false),
        style in prop::sample::select(vec![Style::Light, Style::Rounded, Style::Heavy, Style::Double, Style::Ascii, Style::Blocks]),
        (width, height, trim) in (0..7usize, 0..4usize, any::<bool>()),
    ) {
        // Posts and blocks have no arms to read.
        let least = usize::from(matches!(style, Style::Ascii | Style::Blocks));
        let cell = Size::new(width.max(least), height.max(least));
        let mut drawn = DrawOptions::default();
        (drawn.style, drawn.width, drawn.height, drawn.trim) = (style, Some(cell.width), Some(cell.height), trim);
        let (map, mut text) = (Map::Maze(maze), Vec::new());
        Painter::new(drawn).unwrap().text(&mut text, &map).unwrap();
        let mut options = ReadOptions::default();
        options.cell = Some(cell);
        prop_assert_eq!(read_all(&text, options), (vec![map], Format::Drawing), "\n{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn the_cell_size_of_a_real_maze_is_found_without_help() {
    for flags in [
        "-w 0 -h 0",
        "-w 6 -h 0",
        "-w 0 -h 1",
        "-w 1",
        "-w 2 -h 2",
        "--style blocks",
        "--style ascii -w 7 -h 3",
        "--style double",
    ] {
        let batch = "maze-gen 8x7 -s 1 -n 25 -a wilson --openings";
        assert_eq!(
            sh(&format!("{batch} | maze-draw --trim {flags} | {COPY}")).clean(),
            sh(batch).clean(),
            "{flags}"
        );
    }
}

#[test]
fn posts_may_be_any_usual_mark() {
    for post in ["*", "#", ".", "·", "x"] {
        assert_eq!(pipe(COPY, BOOK.replace('+', post)).clean(), MAZE, "{post}");
        let narrow = "+-+-+-+\n|     |\n+ + +-+\n| |   |\n+-+-+-+\n";
        assert_eq!(pipe(COPY, narrow.replace('+', post)).clean(), MAZE, "{post}");
    }
}

#[test]
fn posts_of_full_stops_may_go_on_as_colons() {
    assert_eq!(pipe(COPY, ".--.--.\n|     |\n:--:  :\n|     |\n'--'--'\n").clean(), "2 12\n2 9\n");
}

#[test]
fn cells_in_boxes_of_their_own_must_agree() {
    let boxed = "\
+---++---++---+
| S           |
+   ++   ++---+
+   ++   ++---+
|   ||      G |
+---++---++---+
";
    let expected = format!("start: 0,0\ngoal: 2,1\n{MAZE}");
    assert_eq!(pipe(COPY, boxed).clean(), expected);
    assert_eq!(
        pipe(COPY, format!("{boxed}\n{boxed}")).clean(),
        format!("{expected}---\n{expected}")
    );
    let in_lines = "┌─┐┌─┐\n│    │\n└ ┘└─┘\n┌ ┐┌─┐\n│    │\n└─┘└─┘\n";
    assert_eq!(pipe(COPY, in_lines).clean(), "6 8\n3 8\n");
    pipe(COPY, boxed.replace("||", "| ")).refuses(&["<stdin>:5:6:", "only one of the two cells"]);
    pipe(COPY, boxed.replacen("+   ++   +", "+---++   +", 1)).refuses(&["<stdin>:4:3:"]);
    pipe(COPY, &boxed[..5 * 16]).refuses(&["<stdin>:5:1:", "a whole box"]);
}

#[test]
fn blank_space_around_a_masked_drawing_is_closed_cells() {
    assert_eq!(sh(&format!("{COPY} faults/ragged-mask.txt")).clean(), "0 4 0\n2 15 8\n0 1 0\n");
    let heart = "\
+---+   +---+
|   |   |   |
+   +---+   +
|           |
+---+   +---+
    |   |
    +---+
";
    let in_lines = "┌───┐   ┌───┐\n│   │   │   │\n│   └───┘   │\n│           │\n└───┐   ┌───┘\n    │   │\n    └───┘\n";
    for drawing in [heart, in_lines] {
        assert_eq!(pipe(COPY, drawing).clean(), "4 0 4\n3 14 9\n0 1 0\n");
    }
    let open_all_round = "draw/every-junction";
    assert_eq!(
        sh(&format!("{COPY} {open_all_round}.default.txt")).clean(),
        sh(&format!("{COPY} {open_all_round}.maze")).clean()
    );
    let leaking = "        +---+\n        |   |\n        +   +\n            |\n+---+---+   +\n|           |\n+---+---+---+\n";
    pipe(COPY, leaking).refuses(&["<stdin>:1:1: the blank space here is joined"]);
}

#[test]
fn blocks_that_are_enlarged_by_whole_numbers_are_the_same_maze() {
    let maze = sh("maze-gen 6x4 -s 2 --openings").clean();
    let (blocks, grid) = ("maze-convert --to blocks", "maze-convert --to grid");
    for enlarge in [
        format!("{blocks} | sed 's/./&&/g;p'"),
        format!("{blocks} | sed 's/./&&&&&&/g;p;p'"),
        format!("{blocks} | sed p"),
        format!("{grid} | sed 's/[01]/& & &/g;p;p'"),
    ] {
        let read = pipe(&format!("{enlarge} | maze-convert --to links"), &maze).clean();
        assert_eq!(read, maze, "{enlarge}");
    }
    let doubled = "##########\n##########\n##S     ##\n##      ##\n######  ##\n######  ##\n\
                   ##GG    ##\n##GG    ##\n##########\n##########\n";
    assert_eq!(
        pipe("maze-convert --to links", doubled).clean(),
        "start: 0,0\ngoal: 0,1\n2 12\n2 9\n"
    );
    pipe("maze-check --as tiles", doubled).prints(0, &["10x10 tiles"]);
    pipe("maze-check", format!("start: 7,3\n{doubled}")).prints(0, &["10x10 tiles"]);
    assert_eq!(pipe("maze-convert --to tiles | wc -l", doubled).clean().trim(), "10");
}

/// The mazes of a text, or its error, with the remarks. No place is named.
fn outcome(text: &str) -> (Result<Vec<Map>, String>, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default()).unwrap();
    let mut remarks = Vec::new();
    let next = || {
        let reading = reader.read()?;
        remarks.extend(reading.provenance.remarks);
        Some(reading.map)
    };
    let maps: Result<Vec<_>, _> = std::iter::from_fn(next).collect();
    remarks.extend(reader.finish().remarks);
    let unplaced = |error: ReadError| error.to_string().replace(|c: char| c.is_ascii_digit(), "");
    (maps.map_err(unplaced), remarks.iter().map(|own| own.problem().message().to_owned()).collect())
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Only the plain reader takes a drawing that is indented.
    #[test]
    fn an_exact_drawing_is_read_as_the_plain_reader_does(
        mut maze in mazes((8..12usize, 8..11usize), false),
        style in prop::sample::select(vec![Style::Light, Style::Ascii]),
        openings in prop::collection::vec((0..8usize, any::<bool>()), 0..4),
        slip in prop::option::of((any::<Index>(), prop::sample::select(vec![' ', '|', '│', '┼', '+', '-', 'S']))),
        copies in 1..3usize,
    ) {
        for (nth, is_on_top) in openings {
            let (cell, way) = if is_on_top { (Cell::new(nth, 0), Direction::North) } else { (Cell::new(0, nth), Direction::West) };
            maze.link(cell, way);
        }
        let (mut options, mut drawn) = (DrawOptions::default(), Vec::new());
        options.style = style;
        Painter::new(options).unwrap().text(&mut drawn, &Map::Maze(maze)).unwrap();
        let mut text: Vec<_> = vec![String::from_utf8(drawn).unwrap(); copies].join("\n").chars().collect();
        if let Some((place, character)) = slip.filter(|(place, _)| *place.get(&text) != '\n') {
            *place.get_mut(&mut text) = character;
        }
        let text = String::from_iter(text);
        let indented: Vec<_> = text.lines().map(|line| if line.is_empty() { String::new() } else { format!(" {line}") }).collect();
        prop_assert_eq!(outcome(&text), outcome(&(indented.join("\n") + "\n")), "\n{}", text);
    }
}
