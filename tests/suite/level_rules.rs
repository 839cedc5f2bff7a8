//! What a level means with and without a game file, and the terrain that is in doubt.

use crate::support::{Run, pipe, with_files};
use crate::tiled_objects::{floor, map, objects};

const CHECK: &str = "maze-platforms --check --jump-distance 1";
const ENDS: &str = r#"<object name="Player" x="0" y="32" width="16" height="16"/>
    <object name="Exit" x="80" y="32" width="16" height="16"/>"#;
const END_RULES: &str = "{ name = 'Player', is = 'start' }, { name = 'Exit', is = 'goal' }";
const GROUND: &str = "{ layer = 'floor', is = 'solid' }";

/// A floor with four tiles of some kind between its ends, and some more objects.
fn level(tile: &str, others: &str) -> String {
    let tileset = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{tile}</tileset>"#
    );
    map(&[tileset, floor("1,2,2,2,2,1"), objects(&[ENDS, others].concat())].concat())
}

fn of_class(class: &str) -> String {
    level(&format!(r#"<tile id="1" class="{class}"/>"#), "")
}

/// The rules begin on line 2, one to a line.
fn under(rules: &[&str], level: &str, command: &str) -> Run {
    let game = format!("rule = [{END_RULES},\n{}]", rules.join(",\n"));
    with_files(&[("g", &game), ("a", level)], &format!("{command} --game g a"))
}

#[test]
fn plain_names_mean_the_same_with_and_without_a_game_file() {
    let convert = "maze-convert --to tiles";
    for (name, role, row) in [
        ("Spikes", "hazard", "#^^^^#"),
        ("lava", "hazard", "#^^^^#"),
        ("Ladder", "ladder", "#HHHH#"),
    ] {
        let plain = pipe(convert, of_class(name)).clean();
        let rule = format!("{{ class = '{name}', is = '{role}' }}");
        assert_eq!(under(&[&rule, GROUND], &of_class(name), convert).clean(), plain);
        assert_eq!(plain.lines().last(), Some(row));
    }
    pipe(CHECK, level("", "")).prints(0, &["ok: "]);
    pipe(CHECK, of_class("Spikes")).prints(1, &["no route"]);
}

#[test]
fn a_name_that_suggests_other_terrain_is_a_doubt_until_a_rule_settles_it() {
    for (class, role) in [
        ("SpikeTrap", "hazard"),
        ("Spiks", "hazard"),
        ("Lvaa", "hazard"),
        ("Water", "open"),
        ("Coin", "open"),
        ("vine", "ladder"),
    ] {
        let rule = format!("{{ class = \"{class}\", is = \"{role}\" }}");
        let words = [&format!("the tile '{class}' at (1,3) is taken as solid"), rule.as_str()];
        pipe(CHECK, of_class(class)).refuses(&words);
        under(&[GROUND], &of_class(class), CHECK).refuses(&[words[0], words[1], "above g:2"]);
        let settled = format!("{{ class = '{class}', is = 'solid' }}");
        under(&[&settled, GROUND], &of_class(class), CHECK).prints(0, &["ok: "]);
    }
    let walled = level("", r#"<object name="Wall" x="32" y="0" width="16" height="48"/>"#);
    under(&[GROUND], &walled, CHECK).refuses(&["the object 'Wall' at (2,0) is left out"]);
    under(&["{ name = 'Wall', is = 'open' }", GROUND], &walled, CHECK).prints(0, &["ok: "]);
}

#[test]
fn a_name_that_is_a_letter_from_a_rule_s_is_a_doubt() {
    let rules = ["{ class = 'Thorns', is = 'hazard' }", GROUND];
    under(&rules, &of_class("Throns"), CHECK).refuses(&["'Throns'", "is = \"hazard\""]);
    under(&rules, &of_class("Horns"), CHECK).prints(0, &["ok: "]);
}

#[test]
fn a_property_that_suggests_other_terrain_is_a_doubt() {
    for (name, value, code) in [
        ("type", "spikes", 2),
        ("damage", "10", 2),
        ("collides", "false", 2),
        ("damage", "0", 0),
        ("collides", "true", 0),
    ] {
        let property = format!(r#"<property name="{name}" value="{value}"/>"#);
        let tile = format!(r#"<tile id="1"><properties>{property}</properties></tile>"#);
        assert_eq!(pipe(CHECK, level(&tile, "")).code, code, "{property}");
    }
}

#[test]
fn a_check_doubts_a_layer_of_spikes_that_is_not_picked() {
    let spikes = floor("0,1,1,1,1,0").replace(r#"name="floor""#, r#"name="Spikes""#);
    let level = map(&[floor("1,0,0,0,0,1"), spikes, objects(ENDS)].concat());
    pipe(&format!("{CHECK} --layer floor"), &level)
        .refuses(&["layer 'Spikes' at (1,3) is left out"]);
    pipe(&format!("{CHECK} --layer floor --layer Spikes"), &level).prints(1, &["no route"]);
    pipe("maze-convert --to tiles --layer floor", &level).prints(0, &["#....#\n"]);
}

#[test]
fn only_a_goal_that_is_just_off_the_map_is_at_its_edge() {
    let exit_at = |place: &str| pipe(CHECK, level("", "").replace(r#"x="80" y="32""#, place));
    exit_at(r#"x="100" y="32""#).prints(0, &["ok: "]);
    exit_at(r#"x="110" y="32""#).refuses(&["'Exit' at (6.875,2) lies outside"]);
    exit_at(r#"x="32" y="64""#).refuses(&["'Exit' at (2,4) lies outside"]);
}

#[test]
fn a_rule_that_is_always_overruled_is_a_doubt() {
    let hazard = "{ class = 'Goo', is = 'hazard' }";
    under(&[GROUND, hazard], &of_class("Goo"), CHECK).refuses(&[
        "the tile 'Goo' at (1,3)",
        "the rule at g:2",
        "overrules the one at g:3",
    ]);
    under(&[hazard, GROUND], &of_class("Goo"), CHECK).prints(1, &["no route"]);
}

#[test]
fn a_character_that_no_rule_names_is_a_doubt() {
    let solid = "{ name = '#', is = 'solid' }";
    under(&[solid], ".. v\n####\n", "maze-walls")
        .refuses(&["a:1:4: no rule names the character 'v'"]);
    under(&[solid], ".. v\n####\n", "maze-walls --empty v").exits(0);
}

#[test]
fn a_missing_tileset_is_a_doubt_only_under_a_check() {
    let tileset = r#"<tileset firstgid="1" source="gone.tsx"/>"#;
    let level = map(&[tileset, &floor("1,1,1,1,1,1"), &objects(ENDS)].concat());
    under(&[GROUND], &level, CHECK).refuses(&["'gone.tsx' cannot be read", "may matter"]);
    under(&[GROUND], &level, "maze-walls").eprints(0, &["warning: the tileset 'gone.tsx'"]);
    under(&["{ id = 0, is = 'solid' }"], &level, CHECK).prints(0, &["ok: "]);
}

#[test]
fn a_level_is_divided_as_finely_as_its_terrain_needs() {
    for (y, divide) in
        [(16.0, None), (17.5, None), (24.0, Some(2)), (20.0, Some(4)), (18.0, Some(8))]
    {
        let wall =
            format!(r#"<object name="Wall" x="32" y="{y}" width="16" height="{}"/>"#, 48.0 - y);
        let rules = ["{ name = 'Wall', is = 'solid' }", GROUND];
        let tiles = under(&rules, &level("", &wall), "maze-convert --to tiles").clean();
        let note = tiles.lines().find_map(|line| line.strip_prefix("divide: ")?.parse().ok());
        assert_eq!(note, divide, "{y}");
    }
}

#[test]
fn a_ledge_off_the_grid_is_not_rounded_into_reach() {
    let wall = level("", r#"<object name="Wall" x="32" y="9" width="16" height="39"/>"#);
    let rules = ["{ name = 'Wall', is = 'solid' }", GROUND];
    let code = |height| under(&rules, &wall, &format!("{CHECK} --jump-height {height}")).code;
    assert_eq!([2.0, 2.5].map(code), [1, 0]);
}

#[test]
fn a_hazard_takes_every_part_that_it_touches() {
    let low = level("", r#"<object name="Spikes" x="16" y="47" width="64" height="1"/>"#);
    pipe(CHECK, &low).prints(1, &["no route"]);
    pipe(CHECK, low.replace(r#"y="47""#, r#"y="50""#)).refuses(&["solid tiles swallow it"]);
}

#[test]
fn a_wall_that_rises_above_the_map_stops_a_jump_and_moves_no_collider() {
    let tall = level("", r#"<object name="Wall" x="32" y="-48" width="16" height="96"/>"#);
    let rules = ["{ name = 'Wall', is = 'solid' }", GROUND];
    under(&rules, &tall, "maze-platforms --check --jump-height 5")
        .prints(1, &["no route from (0.5,3)"]);
    under(&rules, &tall, "maze-walls --no-outlines")
        .prints(0, &["\t0\t0\t6\t4\n"])
        .eprints(0, &["is cut off"]);
}

#[test]
fn a_check_doubts_objects_that_it_would_have_to_leave_out() {
    let below = level("", r#"<object name="Wall" x="0" y="64" width="96" height="16"/>"#);
    pipe(CHECK, &below).refuses(&["'Wall' at (0,4) is solid", "may end a fall"]);
    pipe("maze-walls", &below).eprints(0, &["warning: the object 'Wall' at (0,4)"]);
    pipe(CHECK, below.replace("Wall", "Lava")).prints(0, &["ok: "]);
    let unsized_map = level("", "").replacen(r#" tilewidth="16" tileheight="16""#, "", 1);
    pipe(&format!("{CHECK} --start 0,2 --goal 5,2"), unsized_map)
        .refuses(&["left out: 2 objects", "tilewidth"]);
}

#[test]
fn a_collision_shape_has_its_own_size_and_class() {
    let shaped = |shape: &str| {
        level(&format!(r#"<tile id="1"><objectgroup><object {shape}/></objectgroup></tile>"#), "")
    };
    let rows = |shape| pipe("maze-convert --to tiles | tail -3", shaped(shape)).clean();
    assert_eq!(rows(r#"x="0" y="-32" width="16" height="48""#), ".####.\nS####G\n######\n");
    assert_eq!(rows(r#"class="Spikes" width="16" height="16""#), "......\nS....G\n#^^^^#\n");
}

#[test]
fn a_text_object_means_nothing() {
    let note =
        r#"<object name="Exit" x="32" y="0" width="16" height="48"><text>wall</text></object>"#;
    let tiles = under(&["{ is = 'solid' }"], &level("", note), "maze-convert --to tiles").clean();
    assert_eq!(tiles, "......\n......\nS....G\n######\n");
}

#[test]
fn an_item_is_all_that_its_object_covers() {
    let rules = ["{ name = 'Gem', is = 'item' }", GROUND];
    let check = |x| {
        let gem = format!(r#"<object name="Gem" x="{x}" y="32" width="16" height="32"/>"#);
        under(&rules, &level("", &gem), CHECK)
    };
    check(32).prints(0, &["with 1 item"]);
    check(96).refuses(&["'Gem' at (6,2) lies outside the 6x4 map"]);
}

#[test]
fn an_item_that_is_touched_together_with_a_goal_is_taken() {
    for rock in ['#', 'H'] {
        pipe("maze-platforms --check", format!("S..G###\n##c.#{rock}#\n"))
            .prints(0, &["with 1 item"]);
    }
}

#[test]
fn an_unedited_draft_passes_no_level_that_cannot_be_finished() {
    let script = format!("maze-convert --to game a > g; {CHECK} --game g a");
    let drafted = |level: &str| with_files(&[("a", level)], &script);
    drafted("111111\n1S00G1\n111111\n").prints(0, &["ok: "]);
    drafted("111111\n1S10G1\n111111\n").prints(1, &["no route"]);
    drafted("S..G\nqqqq\n").prints(0, &["ok: "]);
    drafted("S.vvvv.G\n########\n").prints(1, &["no route"]);
    let hills = floor("1,1,1,1,1,1").replace(r#"name="floor""#, r#"name="rocks" parallaxx="0.5""#);
    drafted(&map(&[hills, floor("1,0,0,0,0,1"), objects(ENDS)].concat())).prints(1, &["no route"]);
}

#[test]
fn files_of_an_editor_that_hold_no_level_are_refused_by_name() {
    pipe("maze-platforms", r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"}"#)
        .refuses(&["Tiled world"]);
    pipe(
        "maze-platforms",
        "pico-8 cartridge // http://www.pico-8.com\nversion 42\n__map__\n0101\n",
    )
    .refuses(&["PICO-8"]);
}

#[test]
fn tiled_s_flags_entities_and_templates_are_read_as_it_writes_them() {
    let is_hazard = |rule: &str, level: &str| {
        let game = format!("rule = [{END_RULES}, {{ {rule}, is = 'hazard' }}, {GROUND}]");
        let template = r#"<template><object class="Rug" width="16" height="16"/></template>"#;
        let files = [("g", game.as_str()), ("a", level), ("rug.tx", template)];
        with_files(&files, "maze-convert --to tiles --game g a").stdout.contains('^')
    };
    let with = |property: &str| {
        level(
            &format!(
                r#"<tile id="1"><properties><property name="a" {property}/></properties></tile>"#
            ),
            "",
        )
    };
    assert!(is_hazard("property.a = 'Hot'", &with(r#"propertytype="Flags" value="Wet,Hot""#)));
    assert!(is_hazard("property.a = 'R&D'", &with(r#"value="R&amp;D""#)));
    let instance = level("", r#"<object template="rug.tx" type="Fire" x="32" y="32"/>"#);
    assert!(is_hazard("class = 'Fire'", &instance));
    assert!(!is_hazard("class = 'Rug'", &instance));
    let flipped = "-1,-1,-1\n0,-2147483646,2\n";
    assert_eq!(pipe("maze-convert --to tiles --hazard 2", flipped).clean(), "...\n#^^\n");
}

#[test]
fn same_as_reads_its_file_by_the_same_rules() {
    under(&[GROUND], &level("", ""), "maze-check --same-as a").prints(0, &["ok: "]);
}
