//! Legends, items and layers.

use mazekit::format::read_tiles;
use mazekit::maze::Cell;

use crate::support::{fixture, pipe, saved_every_way, sh};

const COPY: &str = "maze-convert --to tiles";

#[test]
fn a_level_reads_the_same_however_it_is_saved() {
    let level = fixture("levels/cave.txt");
    for saved in saved_every_way(&level) {
        assert_eq!(pipe(COPY, saved).clean(), level);
    }
    assert_eq!(
        pipe(COPY, "Level one\n#\n\n# ##\n").clean(),
        "title: Level one\n#...\n....\n#.##\n"
    );
}

#[test]
fn built_in_legends_are_detected() {
    assert_eq!(
        pipe(COPY, "%%%%%%\n%P.oG%\n%%%%%%\n").clean(),
        "item: 4,1 ghost\n######\n#S*o.#\n######\n"
    );
    assert_eq!(pipe(COPY, "-o-E\nXS?[\n").clean(), "item: 1,0 coin\n....\n####\n");
    for saved in saved_every_way("type octile\nheight 2\nwidth 4\nmap\n.@GS\nOTW.\n") {
        assert_eq!(pipe(COPY, saved).clean(), ".#..\n###.\n");
    }
    pipe(COPY, "type octile\nheight 3\nwidth 2\nmap\n..\n")
        .refuses(&["<stdin>:5:1:", "declares 3 rows"]);
}

#[test]
fn a_legend_file_and_flags_say_what_characters_mean() {
    let level = "_z$I\nR!~R\n";
    assert_eq!(
        pipe(&format!("{COPY} --legend formats/legend.json"), level).clean(),
        "item: 2,0 gem\n...H\n#^=#\n"
    );
    let flags = "--legend formats/legend.json --solid '!' --hazard z --item '_=cherry' --empty '$'";
    assert_eq!(pipe(&format!("{COPY} {flags}"), level).clean(), "c^.H\n##=#\n");
    assert_eq!(
        pipe(&format!("{COPY} --solid 2 --empty 0"), "2020\n0220\n").clean(),
        "#.#.\n.##.\n"
    );
    pipe("maze-walls --legend mario", level)
        .refuses(&["mario is no file, and not one of default, pacman"]);
}

#[test]
fn unknown_characters_are_one_doubt() {
    let run = pipe(COPY, "#?~\n?é#\n");
    assert_eq!(run.stderr.lines().count(), 1);
    run.refuses(&["<stdin>:1:2: ", "'?' '~' 'é'", "--solid"]);
    for unknown in ["WWW\nWwW\n", "XXXX\nXXXX\n", "qrz\nzzq\n", "just some words\n", "hello\n"] {
        pipe("maze-walls", unknown).eprints(2, &["--legend"]);
    }
}

#[test]
fn layers_must_be_picked() {
    let layered = "title: two\nlayer: back\n#...\nlayer: front\n..=#\nlayer: things\n.c.S\n";
    pipe("maze-walls", layered).refuses(&["3 layers", "--layer", "'back', 'front', 'things'"]);
    pipe("maze-walls --layer side", layered).refuses(&["no layer 'side'"]);
    assert_eq!(pipe(&format!("{COPY} --layer back"), layered).clean(), "title: two\n#c.S\n");
    assert_eq!(
        pipe(&format!("{COPY} --layer back --layer front"), layered).clean(),
        "title: two\nstart: 3,0\n#c=#\n"
    );
    assert_eq!(pipe(COPY, layered).clean(), layered);
}

#[test]
fn three_dashes_part_maps_unless_those_are_three_wide() {
    assert_eq!(pipe(COPY, "#.\n---\n.#\n").clean(), "#.\n---\n.#\n");
    assert_eq!(
        pipe(&format!("{COPY} --legend smb"), "---\nX-X\n---\n-X-\n").clean(),
        "...\n#.#\n...\n.#.\n"
    );
}

#[test]
fn items_are_found_by_kind_and_by_place() {
    let mut map = read_tiles("*c\n*o\n".as_bytes()).unwrap();
    map.set_item(Cell::new(0, 0), Some("cherry"));
    map.set_item(Cell::new(1, 1), None);
    let items = map.items();
    assert_eq!(items.of_kind("cherry").collect::<Vec<_>>(), [Cell::new(0, 0), Cell::new(1, 0)]);
    assert_eq!(items.of_kind("pellet").collect::<Vec<_>>(), [Cell::new(0, 1)]);
    assert_eq!(
        (items.at(Cell::new(0, 1)), items.at(Cell::new(1, 1)), items.len()),
        (Some("pellet"), None, 3)
    );
}

#[test]
fn a_maze_in_any_wall_character_is_read() {
    let batch = "maze-gen 5x4 -s 1 -n 2";
    let clean = sh(batch).clean();
    let blocks = sh(&format!("{batch} | maze-convert --to blocks")).clean().replace("---", "");
    for (wall, floor) in
        [("*", " "), ("X", "."), ("@", " "), ("1", " "), ("||", "  "), ("[]", "  "), ("WW", "..")]
    {
        let text = blocks.replace(' ', floor).replace('#', wall);
        assert_eq!(
            pipe(&format!("maze-convert --to links --solid '{wall}'"), &text).clean(),
            clean,
            "{text}"
        );
        assert_eq!(pipe("maze-convert --to links", &text).clean(), clean, "{text}");
    }
    pipe("maze-walls", "******\n*    *\n******\n").refuses(&["no wall; if '*' is one"]);
}

#[test]
fn a_remark_below_a_maze_is_left_out() {
    let run = pipe("maze-check", "#####\n#   #\n#####\nDone\n\nSolved in 3 steps\n");
    run.prints(0, &["2x1 blocks"]).eprints(0, &["<stdin>:4:1: warning: the text from line 4 on"]);
}

#[test]
fn a_stray_letter_does_not_drop_a_legend() {
    let level = "%%%%%%\n%Pw.%%\n%%%%%%\n";
    pipe(COPY, level).refuses(&["<stdin>:2:3: unknown character", "'w'"]);
    assert_eq!(pipe(&format!("{COPY} --empty w"), level).clean(), "######\n#S.*##\n######\n");
}

#[test]
fn a_row_of_letters_that_are_tiles_is_no_remark() {
    let letters = "XXXXX\nXS  X\nXXX X\nXG  X\nXXXXX\n";
    assert_eq!(pipe("maze-solve --format json --solid X", letters).json()["path"], "ESW");
    assert_eq!(
        pipe("maze-check", "#####\n#...#\n#####\nc.o.G\n").clean(),
        "<stdin>: ok: 5x4 tiles\n"
    );
}

#[test]
fn spaces_between_tiles_are_no_way_through() {
    pipe("maze-solve", "S . .\n# # #\n. . G\n").eprints(1, &["no path from (0,0) to (2,2)"]);
}
