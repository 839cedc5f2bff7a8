//! Text that has been through a terminal, a browser, Markdown or an editor.

use crate::support::{PRINTERS, pasted_every_way, pipe, sh};

const MAZE: &str = "maze-gen 9x6 -s 2";
const COPY: &str = "maze-convert --to links";

#[test]
fn every_text_format_reads_the_same_however_it_is_pasted() {
    let clean = sh(MAZE).clean();
    for printer in PRINTERS {
        for pasted in pasted_every_way(&sh(&format!("{MAZE} | {printer}")).clean()) {
            assert_eq!(pipe(COPY, &pasted).clean(), clean, "{}", String::from_utf8_lossy(&pasted));
        }
    }
    let others = [
        "type octile\nheight 1\nwidth 2\nmap\n@.\n",
        "{\"layers\": [{\"width\": 2, \"height\": 1, \"data\": [1, 0]}]}\n",
        "<map><layer width=\"2\" height=\"1\"><data encoding=\"csv\">1,0</data></layer></map>\n",
    ];
    for pasted in others.into_iter().flat_map(pasted_every_way) {
        assert_eq!(pipe("maze-convert --to tiles", pasted).clean(), "#.\n");
    }
}

#[test]
fn tabs_are_put_back_wherever_their_stops_were() {
    let clean = sh(MAZE).clean();
    for printer in ["maze-draw", "maze-draw --style ascii", "maze-convert --to blocks"] {
        for stops in [8, 4] {
            let tabbed = format!("{MAZE} | {printer} | unexpand -a -t {stops} | {COPY}");
            assert_eq!(sh(&tabbed).clean(), clean, "{tabbed}");
        }
    }
    assert_eq!(pipe(COPY, "#\t#\t#\t#\t#\n#\t\t\t\t#\n#\t#\t#\t#\t#\n").clean(), "2 8\n");
    pipe("maze-walls", "#######\n#\t#\n#######\n").refuses(&["<stdin>:2:1: tabs"]);
}

#[test]
fn each_block_of_markdown_is_a_map_and_lines_keep_their_numbers() {
    let two = "One\n```\n###\n#.#\n```\nTwo\n```\n##\n.#\n```\n";
    assert_eq!(
        pipe("maze-convert --to tiles", two).clean(),
        "title: One\n###\n#.#\n---\ntitle: Two\n##\n.#\n"
    );
    assert_eq!(pipe(COPY, "~~~\n6 12\n3 9\n~~~\n").clean(), "6 12\n3 9\n");
    assert_eq!(pipe("maze-convert --to tiles --hazard '~'", "~~~\n###\n").clean(), "^^^\n###\n");
    pipe(COPY, "```\n\x1b[1m6 12\n3 x\n```\n").refuses(&["<stdin>:3:3:"]);
}

#[test]
fn the_text_of_a_note_is_left_as_it_is() {
    assert_eq!(pipe(COPY, "title: a\u{a0}b\n2\u{a0}8\n").clean(), "title: a\u{a0}b\n2 8\n");
    assert_eq!(pipe(COPY, "start: \x1b[1m1,0\x1b[m\n2 8\n").clean(), "start: 1,0\n2 8\n");
}

#[test]
fn words_below_the_last_block_are_left_out() {
    for map in ["2 8\n", "#####\n#   #\n#####\n", "D57\n"] {
        let run = pipe("maze-check", format!("```\n{map}```\nDone, I think.\n"));
        run.eprints(0, &["is no map and is left out"]);
        assert_eq!(run.stdout.lines().count(), 1, "{}", run.stdout);
    }
}

#[test]
fn a_control_character_among_colour_codes_is_pointed_at() {
    for control in ['\x01', '\x07', '\x7f'] {
        pipe(COPY, format!("6 12\n\x1b[1m3 \x1b[m{control}9\n")).refuses(&["<stdin>:2:3:"]);
    }
    assert_eq!(pipe(COPY, "\x1b]0;a title\x072 8\n").clean(), "2 8\n");
}

#[test]
fn a_question_stands_before_a_row_of_two_cells_too() {
    pipe("maze-convert --to json", "Width? 6 8\n3 8\n").prints(0, &["[[6,8],[3,8]]"]);
}

#[test]
fn a_line_of_spaces_is_no_row_of_a_map_of_dots() {
    for map in ["S#G\n.#.\n   \n", "   \n.#.\nS#G\n"] {
        pipe("maze-solve", map).exits(1);
    }
}

#[test]
fn a_moving_ai_map_below_a_title_is_not_read_as_other_tiles() {
    pipe("maze-solve", "My maze\ntype octile\nheight 1\nwidth 4\nmap\n.S.G\n")
        .refuses(&["1:1", "expected 'type'"]);
}
