//! Tiled's objects, tilesets and templates, with and without a game file.

use crate::support::{Run, sh, with_files};

const SOLID: &str = "[[rule]]\nis = 'solid'\n";
const SNAPPED: &str = "map.divide = 1\n[[rule]]\nis = 'solid'\n";

/// A map of 6 by 4 tiles of 16 pixels.
pub fn map(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

pub fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

/// A layer whose bottom row has these ids.
pub fn floor(ids: &str) -> String {
    format!(
        r#"<layer name="floor" width="6" height="4"><data encoding="csv">{}{ids}</data></layer>"#,
        "0,".repeat(18)
    )
}

fn convert(game: &str, level: &str, others: &[(&str, &str)]) -> Run {
    let files = [&[("g.toml", game), ("maps/a.tmx", level)], others].concat();
    with_files(&files, "maze-convert --to tiles --game g.toml maps/a.tmx")
}

/// The rows that some objects make solid, on one line.
fn covered(shapes: &str) -> String {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"/>"#;
    convert(SNAPPED, &map(&format!("{tileset}{}", objects(shapes))), &[])
        .stdout
        .trim()
        .replace('\n', " ")
}

#[test]
fn an_object_of_any_shape_takes_the_tiles_whose_centres_it_covers() {
    for (object, rows) in [
        (r#"x="16" y="16" width="48" height="16">"#, "...... .###.. ...... ......"),
        (r#"x="16" y="17" width="32" height="2">"#, "...... .##... ...... ......"),
        (r#"x="-99" y="48" width="999" height="99">"#, "...... ...... ...... ######"),
        (r#"x="32" y="0" width="48" height="16" rotation="90">"#, ".#.... .#.... .#.... ......"),
        (r#"x="0" y="0" width="96" height="64"><ellipse/>"#, ".####. ###### ###### .####."),
        (r#"x="0" y="64"><polygon points="0,0 64,-64 64,0"/>"#, "...#.. ..##.. .###.. ####.."),
        (r#"x="16" y="32"><polyline points="0,0 48,0"/>"#, "...... ...... .###.. ......"),
        (r#"gid="1" x="16" y="32" width="32" height="16">"#, "...... .##... ...... ......"),
        (r#"gid="1" x="16" y="32">"#, "...... .#.... ...... ......"),
    ] {
        assert_eq!(covered(&format!("<object {object}</object>")), rows, "{object}");
    }
}

#[test]
fn a_start_and_an_item_stand_on_their_bottom_edge_and_a_goal_is_all_that_it_covers() {
    let game = "rule = [{ name = 'hero', is = 'start' }, { class = 'door', is = 'goal' }, { class = 'gem', is = 'item' }, { layer = 'floor', is = 'solid' }]";
    let things = objects(
        r#"<object name="Hero" x="4" y="9" width="24" height="40"/>
        <object class="Door" x="80" y="16" width="16" height="32"/>
        <object type="Gem" x="56" y="32"><point/></object>"#,
    );
    let level = map(&(floor("1,1,1,1,1,1") + &things));
    let report = with_files(
        &[("g", game), ("a", &level)],
        "maze-platforms --route --format json --game g a",
    )
    .json();
    assert_eq!(report["route"]["start"].to_string(), "[1.5,3]");
    assert_eq!(report["items"].to_string(), r#"[{"kind":"Gem","x":3,"y":1}]"#);
    assert_eq!(
        convert(game, &level, &[]).clean(),
        "item: 3,1 Gem\n......\n.....G\n.S...G\n######\n"
    );
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    let tileset = r#"<tileset name="Props" tilewidth="16" tileheight="16">
        <tile id="2" type="trap"><properties><property name="armed" type="bool" value="true"/></properties></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="5" source="../sets/p.tsx"/><object gid="7" width="32" height="16"/></template>"#;
    let json_template = r#"{"type":"template","object":{"type":"trap","width":16,"height":16,"properties":[{"name":"armed","value":true}]}}"#;
    let level = map(&objects(
        r#"<object template="../parts/t.tx" x="0" y="16"/>
        <object template="../parts/t.tx" x="0" y="48"><properties><property name="armed" value="false"/></properties></object>
        <object template="../parts/t.tj" x="80" y="48"/>"#,
    ));
    let game = "rule = [{ class = 'trap', property.armed = true, is = 'hazard' }, { tileset = 'props', id = 2, is = 'solid' }]";
    let files = [("sets/p.tsx", tileset), ("parts/t.tx", template), ("parts/t.tj", json_template)];
    assert_eq!(convert(game, &level, &files).clean(), "^^....\n......\n##....\n.....^\n");
}

#[test]
fn json_and_xml_give_the_same_level() {
    let json = r#"{"width":6,"height":4,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"source":"t.tsj"}],
        "layers":[{"type":"group","name":"g","offsetx":16,"layers":[{"type":"objectgroup","name":"things","offsety":16,"objects":[
        {"x":0,"y":0,"polyline":[{"x":0,"y":0},{"x":32,"y":0}]},{"gid":2,"x":64,"y":48,"width":16,"height":16}]}]}]}"#;
    let xml = map(
        r#"<tileset firstgid="1" source="t.tsj"/><group name="g" offsetx="16"><objectgroup name="things" offsety="16">
        <object x="0" y="0"><polyline points="0,0 32,0"/></object><object gid="2" x="64" y="48" width="16" height="16"/></objectgroup></group>"#,
    );
    let tileset = r#"{"name":"t","tilewidth":16,"tileheight":16,"tiles":[{"id":1,"type":"rope"}]}"#;
    let game = "rule = [{ class = 'rope', is = 'ladder' }, { layer = 'g/things', is = 'one-way' }]";
    for level in [json, &xml] {
        assert_eq!(
            convert(game, level, &[("maps/t.tsj", tileset)]).clean(),
            "......\n.==...\n......\n.....H\n"
        );
    }
}

#[test]
fn collision_shapes_keep_their_form_and_their_flips_on_a_divided_map() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="0">
        <objectgroup><object x="0" y="8" width="8" height="8"/></objectgroup></tile></tileset>"#;
    let level = map(&(tileset.to_owned() + &floor("1,2147483649,1073741825,2,0,0")));
    let divided = convert(&format!("map.divide = 2\n{SOLID}"), &level, &[]).clean();
    assert!(
        divided.starts_with("divide: 2\n") && divided.ends_with("....#.##....\n#..#..##....\n"),
        "{divided}"
    );
    assert_eq!(convert(SOLID, &level, &[]).clean(), divided);
    convert(SNAPPED, &level, &[]).prints(0, &["####..\n"]);
}

#[test]
fn a_file_that_a_rule_needs_must_be_there_and_be_what_it_says() {
    let level =
        map(&(r#"<tileset firstgid="1" source="t.tsx"/>"#.to_owned() + &floor("1,1,1,1,1,1")));
    let needy = "rule = [{ class = '*', is = 'solid' }]";
    let blame = "maps/a.tmx:1:83: the tileset 'maps/t.tsx' cannot be read: ";
    convert(needy, &level, &[]).refuses(&[blame, "No such file"]);
    convert(needy, &level, &[("maps/t.tsx/x", "")]).refuses(&[blame, "not a regular file"]);
    convert(needy, &level, &[("maps/t.tsx", &level)]).refuses(&[blame, "no tileset"]);
    convert(needy, &level, &[("maps/t.tsx", "<tileset><tile")]).refuses(&[blame]);
    let special = |make: &str| {
        with_files(&[("g", needy), ("a", &level)], &format!("{make} t.tsx; maze-walls --game g a"))
    };
    special("mkfifo").refuses(&["not a regular file"]);
    special("truncate -s 600M").refuses(&["over the limit"]);
    let content = "rule = [{ tileset = 't', id = 0, is = 'solid' }]";
    assert!(convert(content, &level, &[]).clean().ends_with("######\n"));
}

#[test]
fn without_a_game_only_plain_ends_count_and_other_objects_get_one_warning() {
    let check = |things: &str| {
        with_files(
            &[("a", &map(&(floor("1,1,1,1,1,1") + &objects(things))))],
            "maze-platforms --route a",
        )
    };
    let ends = r#"<object name="Player Spawn" x="40" y="48"/><object type="exit" x="0" y="32" width="16" height="16"/>
        <object name="EnemySpawn" x="80" y="32" width="16" height="16"/>"#;
    let route = check(ends).clean();
    assert!(route.contains("start at (2.5,3)") && route.contains("goal at (0.5,3)"), "{route}");
    let crate_ = r#"<object x="16" y="32" width="16" height="16"/>"#;
    let doubtful = check(&format!("{ends}{crate_}{crate_}"));
    doubtful.eprints(0, &["2 objects in 'things'", "--game"]);
    assert_eq!((doubtful.stderr.lines().count(), doubtful.stdout), (1, route));
    sh("maze-platforms --check games/exit-walled.tmx").prints(1, &["no route"]);
}

#[test]
fn a_map_of_objects_only_needs_a_game_file() {
    let level = map(&objects(r#"<object x="0" y="48" width="96" height="16"/>"#));
    with_files(&[("a", &level)], "maze-walls a").refuses(&["--game"]);
    let endless = level.replace("<map", r#"<map infinite="1""#).replace(r#"x="0""#, r#"x="-32""#);
    assert_eq!(convert(SOLID, &endless, &[]).clean(), "origin: -2,3\n######\n");
}

#[test]
fn a_one_way_platform_has_one_floor_however_it_is_divided() {
    let files = [
        ("g", "map.divide = 4\nrule = [{ is = 'one-way' }]"),
        ("a", &map(&objects(r#"<object x="16" y="16" width="32" height="16"/>"#))),
    ];
    let run = |command: &str| {
        with_files(&files, &format!("{command} --no-header --pixels --game g a")).clean()
    };
    assert_eq!(run("maze-platforms --table platforms"), "0\t0\t16\t16\t48\n");
    assert_eq!(
        run("maze-walls --kind one-way --no-outlines"),
        "0\t0\t2\t16\t16\t48\t32\tone-way\n"
    );
}

#[test]
fn terrain_that_the_grid_moves_or_loses_is_named() {
    let game = "map.divide = 2\nrule = [{ name = 'h', is = 'hazard' }, { name = 'p', is = 'one-way' }, { is = 'solid' }]";
    let warning = |object: &str| {
        let run = convert(
            game,
            &map(&(floor("1,1,1,1,1,1") + &objects(&format!("<object {object}/>")))),
            &[],
        );
        run.stderr.lines().filter(|line| !line.contains("g.toml")).collect::<String>()
    };
    for (object, words) in [
        (
            r#"name="h" x="16" y="52" width="32" height="8""#,
            "is a hazard, but solid tiles swallow it",
        ),
        (
            r#"name="p" x="16" y="20" width="32" height="8""#,
            "is off the grid, so it loses its form; leave out divide",
        ),
        (r#"x="32" y="-1700" width="16" height="1732""#, "where it may stop a jump"),
        (r#"x="0" y="64" width="96" height="16""#, "is cut off"),
    ] {
        assert!(warning(object).contains(words), "{object}: {}", warning(object));
    }
    for harmless in [
        r#"name="h" x="17" y="40" width="14" height="8""#,
        r#"name="p" x="17" y="16" width="30" height="3""#,
        r#"x="-32" y="-32" width="48" height="999""#,
    ] {
        assert_eq!(warning(harmless), "", "{harmless}");
    }
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object template="half.tx" x="0" y="8"/></objectgroup></tile></tileset>"#;
    let files = [
        ("sets/t.tsx", tileset),
        ("sets/half.tx", r#"<template><object width="16" height="8"/></template>"#),
    ];
    let level =
        map(&(r#"<tileset firstgid="1" source="../sets/t.tsx"/>"#.to_owned()
            + &floor("1,0,0,0,0,0")));
    assert!(
        convert(&format!("map.divide = 2\n{SOLID}"), &level, &files)
            .clean()
            .ends_with("............\n##..........\n")
    );
}

#[test]
fn a_map_grows_only_for_tiles_that_an_offset_moves_out_of_it() {
    let rows = |offset: u8| {
        let layer =
            floor("1,1,1,1,1,1").replace("<layer", &format!(r#"<layer offsety="{offset}""#));
        convert(SNAPPED, &map(&layer), &[]).stdout.lines().count()
    };
    assert_eq!([4, 12, 16].map(rows), [4, 5, 5]);
}

#[test]
fn a_flag_is_the_goal_only_where_nothing_else_is_and_a_checkpoint_never() {
    let goals = |kinds: [&str; 2]| {
        let things =
            format!(r#"<object {} x="8" y="48"/><object {} x="88" y="48"/>"#, kinds[0], kinds[1]);
        let level = map(&(floor("1,1,1,1,1,1") + &objects(&things)));
        with_files(&[("a", &level)], "maze-convert --to tiles a | sed -n 3p").clean()
    };
    assert_eq!(goals([r#"name="flag""#, r#"name="exit""#]), ".....G\n");
    assert_eq!(goals([r#"name="flag""#, r#"name="flag" type="checkpoint""#]), "G.....\n");
}
