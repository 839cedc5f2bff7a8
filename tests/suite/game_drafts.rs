//! `maze-convert --to game`: a first game file that loads, and names all that the levels hold.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{pipe, scratch, sh, with_files};

/// The level, as its own draft reads it.
fn redrawn(level: &str) -> String {
    scratch("cat > a; maze-convert -o g.toml a; maze-convert --to tiles --game g.toml a", level)
        .clean()
}

#[test]
fn a_draft_guesses_rules_and_counts_what_the_levels_hold() {
    assert_snapshot!(
        sh("maze-convert --to game games/roles.tmx games/object-collision.tmx games/mini.ldtk")
            .clean()
    );
}

#[test]
fn no_rule_of_a_draft_is_idle_or_needs_a_missing_file() {
    let script = r"for level in games/*.{tmx,ldtk,txt}; do
        maze-convert --to game $level 2>/dev/null | maze-walls --format json --game - $level 2>&1 >/dev/null | grep -v 'missing.tmx.*warning: the tileset'
    done; true";
    assert_eq!(sh(script).clean(), "");
    sh("maze-convert --to game games/missing.tmx")
        .prints(0, &["[[rule]]"])
        .eprints(0, &["gone.tsx", "left out of the draft"]);
}

#[test]
fn texts_and_grids_mean_what_they_do_without_a_game_file() {
    assert_eq!(redrawn("S*c.G\n#=H^#\n"), "S*c.G\n#=H^#\n");
    assert_eq!(redrawn("0,0,7,\n1,1,1\n"), "..#\n###\n");
    assert_eq!(redrawn("-1,-1,0\n0,3,3\n"), "..#\n###\n");
}

#[test]
fn a_property_that_says_which_tiles_collide_beats_the_name_of_their_layer() {
    let tiles = json!([{"id": 0, "properties": [{"name": "collides", "value": true}]}, {"id": 2, "type": "Lava"}]);
    let layer =
        |name: &str, data: [u8; 4]| json!({"name": name, "width": 4, "height": 1, "data": data});
    let level = json!({"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "name": "t", "tiles": tiles}],
        "layers": [layer("Background", [1; 4]), layer("Ground", [1, 2, 3, 0]), layer("Ladders", [0, 0, 0, 2])]});
    assert_eq!(redrawn(&level.to_string()), "#.^H\n");
}

#[test]
fn once_each_level_has_a_start_nothing_else_is_taken_for_one() {
    let objects =
        json!([{"type": "PlayerSpawn", "x": 12, "y": 8}, {"name": "Start", "x": 4, "y": 8}]);
    let level = json!({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"name": "Player", "objects": objects}]});
    assert_eq!(redrawn(&level.to_string()), ".S\n");
}

#[test]
fn any_name_is_quoted_so_that_it_reads_back() {
    let name = "wall \"a\" \\ \n\u{7f}\u{a0}\u{202e}é";
    let level = json!({"tilewidth": 8, "tileheight": 8, "layers": [{"name": name, "width": 2, "height": 1, "data": [1, 0]}]});
    assert_eq!(
        redrawn(&level.to_string().replace('\u{7f}', "\\u007f").replace('\u{a0}', "\\u00a0")),
        "#.\n"
    );
}

#[test]
fn a_maze_has_nothing_to_draft_and_a_bad_file_spares_the_rest() {
    pipe("maze-convert --to game", "2 8\n").refuses(&["has no characters, numbers or objects"]);
    with_files(&[("a", "S.G\n###\n")], "maze-convert --to game gone a")
        .prints(2, &["is = \"start\""])
        .eprints(2, &["gone: "]);
    pipe("maze-convert --to game --solid W", "W.\nWW\n").refuses(&["--solid does nothing here"]);
}
