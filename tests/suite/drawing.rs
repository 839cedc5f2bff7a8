//! `maze-draw` in text.

use insta::assert_snapshot;
use unicode_width::UnicodeWidthStr;

use crate::support::{fixture, pipe, root, sh};

#[test]
fn every_reference_drawing_matches_to_the_byte() {
    let names = std::fs::read_dir(root().join("fixtures/draw"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let drawings: Vec<_> = names.filter(|name| name.matches('.').count() == 2).collect();
    assert_eq!(drawings.len(), 22);
    for name in drawings {
        let [maze, variant, _] = name.split('.').collect::<Vec<_>>()[..] else { unreachable!() };
        let flags = match variant {
            "default" => String::new(),
            "debug" => "-D".into(),
            size => size.replace('w', "-w ").replace('h', " -h "),
        };
        assert_eq!(
            sh(&format!("maze-draw {flags} draw/{maze}.maze")).stdout,
            fixture(&format!("draw/{name}")),
            "{name}"
        );
    }
}

#[test]
fn each_style_has_its_own_glyphs() {
    assert_snapshot!(sh("for style in light rounded heavy double ascii blocks; do maze-draw --style $style draw/every-junction.maze; done").clean());
}

#[test]
fn the_start_the_goal_and_the_path_are_drawn_in() {
    assert_snapshot!(pipe("maze-draw --style ascii", "title: unseen\nstart: 0,1\ngoal: 1,1\npath: NES\n6 12\n1 1\n").clean(), @r"
    +---+---+
    | * * * |
    + * + * +
    | S | G |
    +---+---+
    ");
}

#[test]
fn cells_widen_to_fit_their_labels() {
    assert_snapshot!(pipe("maze-draw", "label: 1,0 treasure\n2 8\n").clean(), @r"
    ┌─────────────────┐
    │         treasure│
    └─────────────────┘
    ");
    assert_snapshot!(pipe("maze-draw --label mask; maze-draw --label coords -w 5 <<< '2 8'", "6 12\n1 1\n").clean(), @r"
    ┌───────┐
    │ 6  12 │
    │   ╷   │
    │ 1 │ 1 │
    └───┴───┘
    ┌───────────┐
    │ 0,0   1,0 │
    └───────────┘
    ");
}

#[test]
fn wide_and_combining_characters_keep_the_walls_straight() {
    let maze =
        "label: 0,0 迷路\nlabel: 1,0 👨‍👩‍👧\nlabel: 0,1 e\u{301}\nlabel: 1,1 \x1b[2J\n0 0\n0 0\n";
    for flags in ["", "-w 11", "-w 12 -h 2"] {
        let drawing = pipe(&format!("maze-draw {flags}"), maze).stdout;
        let widths: Vec<_> = drawing.lines().map(UnicodeWidthStr::width).collect();
        assert!(
            widths.len() >= 5
                && widths.iter().all(|&width| width == widths[0])
                && !drawing.contains('\x1b'),
            "{drawing}"
        );
    }
    pipe("maze-draw -w 1", maze).refuses(&["give -w "]);
    pipe("maze-draw -h 0", maze).eprints(0, &["left out"]);
}

#[test]
fn trim_drops_trailing_spaces_and_nothing_else() {
    for flags in ["", "--label mask"] {
        let draw = |trim| sh(&format!("maze-draw {flags} {trim} draw/every-junction.maze")).clean();
        assert_eq!(
            draw("--trim").lines().collect::<Vec<_>>(),
            draw("").lines().map(str::trim_end).collect::<Vec<_>>()
        );
        assert_ne!(draw("--trim"), draw(""));
    }
}

#[test]
fn colour_is_only_for_a_terminal_unless_asked_for() {
    let draw = |flags| sh(&format!("maze-solve draw/perfect.maze | maze-draw {flags}")).stdout;
    assert!(!draw("--heat").contains('\x1b'));
    let coloured = draw("--heat --color always");
    assert!(coloured.contains("\x1b[48;5;"));
    let bare: String = coloured
        .split('\x1b')
        .enumerate()
        .map(|(n, piece)| if n == 0 { piece } else { piece.split_once('m').unwrap().1 })
        .collect();
    assert_eq!(bare, draw(""));
}

#[test]
fn a_small_bad_input_prints_nothing_even_after_a_good_maze() {
    sh("{ maze-gen 500x500 -s 1; echo ---; echo 2 0; } | maze-draw").refuses(&["one-sided"]);
}

#[test]
fn tile_maps_are_drawn_as_tiles_or_as_outlines() {
    assert_snapshot!(
        sh("maze-draw --trim levels/cave.txt; maze-draw --style outline levels/arcade.lay").clean()
    );
}
