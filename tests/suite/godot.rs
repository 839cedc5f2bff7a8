//! The scenes of Godot 4.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::support::{Run, fixture, saved_every_way, scratch, sh, with_files};

/// The places in the atlas of the fixture's tile set.
const BLOCK: u16 = 0;
const RAMP: u16 = 1;
const PLANK: u16 = 2;
const GRASS: u16 = 3;
const THORNS: u16 = 4;

const RESOURCES: &str = r#"[gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://things/player.tscn" id="player"]
[ext_resource type="PackedScene" path="res://things/exit.tscn" id="exit"]
[ext_resource type="PackedScene" path="res://part.tscn" id="part"]
[ext_resource type="Script" path="res://toggle.gd" id="script"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(16, 16)
[sub_resource type="WorldBoundaryShape2D" id="plane"]
"#;
const ROOT: &str = "[node name=\"Level\" type=\"Node2D\"]\n";
const ENDS: &str = r#"{ class = "player", is = "start" }, { class = "exit", is = "goal" }"#;

fn scene(nodes: &str) -> String {
    format!("{RESOURCES}{ROOT}{nodes}")
}

/// A column, a row, a place in the atlas, and an alternative with its flips.
type Cell = (i16, i16, u16, u16);

fn bytes_of(cells: &[Cell]) -> Vec<u8> {
    let words =
        |&(x, y, atlas, flips): &Cell| [x.cast_unsigned(), y.cast_unsigned(), 0, atlas, 0, flips];
    cells.iter().flat_map(words).flat_map(u16::to_le_bytes).collect()
}

fn layer(name: &str, cells: &[Cell], more: &str) -> String {
    let data = STANDARD.encode([vec![0, 0], bytes_of(cells)].concat());
    format!(
        "[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = ExtResource(\"tiles\")\ntile_map_data = PackedByteArray(\"{data}\")\n{more}\n"
    )
}

/// A body or an area with a box of 16 pixels around its position.
fn boxed(kind: &str, path: &str, own: &str, of_shape: &str) -> String {
    let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
    format!(
        "[node name=\"{name}\" type=\"{kind}\" parent=\"{parent}\"]\n{own}\n[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{path}\"]\nshape = SubResource(\"box\")\n{of_shape}\n"
    )
}

fn instance(name: &str, id: &str, [x, y]: [i32; 2]) -> String {
    format!(
        "[node name=\"{name}\" parent=\".\" instance=ExtResource(\"{id}\")]\nposition = Vector2({x}, {y})\n"
    )
}

/// The player at the left, and the exit at the right, of a floor at y=0 with a gap from x=1 to 11.
fn chasm(more: &str) -> String {
    let floor = layer("Ground", &[(0, 0, BLOCK, 0), (11, 0, BLOCK, 0)], "");
    scene(
        &[
            floor,
            instance("Player", "player", [8, -7]),
            instance("Exit", "exit", [184, -8]),
            more.into(),
        ]
        .concat(),
    )
}

/// Runs a script in a copy of the fixture's project, with some more files.
fn in_project(files: &[(&str, &str)], script: &str) -> Run {
    let project = crate::support::root().join("fixtures/burrow");
    with_files(files, &format!("cp -Rn '{}'/* .; {script}", project.display()))
}

fn outlines(level: &str, flags: &str) -> Vec<String> {
    let run = in_project(
        &[("a.tscn", level)],
        &format!("maze-walls --pixels --no-header {flags} a.tscn"),
    );
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout.lines().map(|row| row.rsplit('\t').next().unwrap().replace("outer ", "")).collect()
}

fn check(level: &str, rules: &str) -> Run {
    let game = format!("rule = [{ENDS}, {rules}]");
    in_project(&[("a.tscn", level), ("game.toml", &game)], "maze-game a.tscn")
}

#[test]
fn a_scene_is_drawn_as_the_engine_has_it() {
    let picture = sh("maze-convert --to tiles burrow/levels/cave.tscn");
    picture.prints(0, &["##########\n#.......G#\n#......###\n#S.##..###\n##########\n"]);
    sh("cd burrow/levels; maze-check cave.tscn; maze-check < cave.tscn")
        .prints(0, &["cave.tscn: ok: 10x5 godot", "<stdin>: ok"]);
}

#[test]
fn cells_may_be_base64_decimals_or_those_of_a_tile_map() {
    let cells = [(-1, -2, BLOCK, 0), (0, -2, GRASS, 0), (1, -2, BLOCK, 0), (1, -2, RAMP, 0)];
    let expected = ["-16,-32 0,-32 0,-16 -16,-16", "32,-32 32,-16 16,-16"];
    let bytes = bytes_of(&cells);
    let decimals: Vec<_> = bytes.iter().map(u8::to_string).collect();
    let numbers: Vec<_> =
        bytes.as_chunks().0.iter().map(|&own| i32::from_le_bytes(own).to_string()).collect();
    let node = |kind, data: String| {
        format!(
            "[node name=\"A\" type=\"{kind}\" parent=\".\"]\ntile_set = ExtResource(\"tiles\")\n{data}\n"
        )
    };
    let map = |more| {
        format!(
            "layer_1/name = \"Rock\"\nlayer_1/tile_data = PackedInt32Array({})\n{more}",
            numbers.join(", ")
        )
    };
    assert_eq!(outlines(&scene(&layer("A", &cells, "")), ""), expected);
    let data = format!("tile_map_data = PackedByteArray(0, 0, {})", decimals.join(", "));
    assert_eq!(outlines(&scene(&node("TileMapLayer", data)), ""), expected);
    assert_eq!(outlines(&scene(&node("TileMap", map(""))), "--layer Rock"), expected);
    let disabled = node("TileMap", map("layer_1/enabled = false")) + &layer("B", &cells[..1], "");
    assert_eq!(outlines(&scene(&disabled), ""), expected[..1]);
}

#[test]
fn a_tile_is_transposed_before_it_is_flipped() {
    let flipped = |atlas, bits: u16| {
        outlines(&scene(&layer("A", &[(0, 0, atlas, bits << 12)], "")), "--kind solid,one-way")
            .remove(0)
    };
    assert_eq!(flipped(RAMP, 1), "0,0 16,16 0,16");
    assert_eq!(flipped(RAMP, 2), "0,0 16,0 16,16");
    assert_eq!(flipped(PLANK, 4), "0,0 4,0 4,16 0,16");
    assert_eq!(flipped(PLANK, 5), "12,0 16,0 16,16 12,16");
}

#[test]
fn transforms_apply_to_all_below_but_not_through_a_plain_node() {
    let below = |kind: &str, own: &str| {
        let parent = format!(
            "[node name=\"P\" type=\"Node2D\" parent=\".\"]\n{own}\n[node name=\"Q\" type=\"{kind}\" parent=\"P\"]\n"
        );
        outlines(
            &scene(&(parent + &boxed("StaticBody2D", "P/Q/B", "position = Vector2(40, 8)", ""))),
            "",
        )
        .remove(0)
    };
    assert_eq!(
        below("Node2D", "position = Vector2(1, 2)\nscale = Vector2(2, -1)"),
        "65,-14 97,-14 97,2 65,2"
    );
    assert_eq!(below("Node2D", "rotation = 1.5708"), "-16,32 0,32 0,48 -16,48");
    assert_eq!(below("Node2D", "skew = 0.523599"), "32,0 48,0 40,13.8564 24,13.8564");
    assert_eq!(below("Node", "position = Vector2(100, 100)"), "32,0 48,0 48,16 32,16");
    let turned = layer(
        "A",
        &[(0, 0, BLOCK, 0), (1, 0, BLOCK, 0)],
        "rotation = 1.5708\nscale = Vector2(2, 2)",
    );
    assert_eq!(outlines(&scene(&turned), ""), ["-32,0 0,0 0,64 -32,64"]);
}

#[test]
fn what_does_not_stop_the_player_is_no_terrain() {
    let at = "position = Vector2(40, 8)";
    let cell = [(5, 0, BLOCK, 0)];
    let apart = |kind| {
        format!("[node name=\"P\" type=\"{kind}\" parent=\".\"]\n")
            + &boxed("StaticBody2D", "P/B", at, "")
    };
    let others = [
        layer("Off", &cell, "enabled = false"),
        layer("Art", &cell, "collision_enabled = false"),
        boxed("StaticBody2D", "Wall", at, "disabled = true"),
        boxed("StaticBody2D", "Wall", &format!("{at}\ncollision_layer = 4"), ""),
        boxed("StaticBody2D", "Wall", &format!("{at}\nprocess_mode = 4"), ""),
        boxed("Area2D", "Wall", at, ""),
        apart("CanvasLayer"),
        apart("Parallax2D"),
    ];
    let base = layer("Background", &[(0, 0, BLOCK, 0)], "visible = false")
        + &instance("Player", "player", [8, -7]);
    for other in others {
        assert_eq!(
            outlines(&scene(&format!("{base}{other}")), ""),
            ["0,0 16,0 16,16 0,16"],
            "{other}"
        );
    }
}

#[test]
fn a_half_plane_is_cut_to_the_level() {
    let plane = |kind, name: &str, own| {
        boxed(kind, name, own, "").replace("SubResource(\"box\")", "SubResource(\"plane\")")
    };
    let floor = plane("StaticBody2D", "Floor", "position = Vector2(0, 32)");
    assert_eq!(outlines(&chasm(&floor), "")[2], "0,32 192,32 192,48 0,48");
    check(&chasm(&floor), "").prints(0, &["ok"]);
    let lava = plane("Area2D", "Lava", "position = Vector2(0, 24)");
    check(&chasm(&(floor + &lava)), r#"{ name = "Lava", is = "hazard" }"#).prints(1, &["no route"]);
}

#[test]
fn the_player_s_shape_is_the_body_unless_the_game_file_gives_one() {
    let hall = |height: i32| {
        let floor: Vec<_> = (0..12).map(|x| (x, 0, BLOCK, 0)).collect();
        let roof = format!("position = Vector2(100, {})\nscale = Vector2(1, 20)", -height - 160);
        chasm(&(layer("Floor", &floor, "") + &boxed("StaticBody2D", "Roof", &roof, "")))
    };
    check(&hall(14), "").prints(0, &["ok"]);
    check(&hall(12), "").prints(1, &["no route"]);
    in_project(&[("a.tscn", &hall(14))], "maze-platforms --check a.tscn").prints(0, &["ok"]);
    let game = format!("body.height = 10\nrule = [{ENDS}]");
    in_project(&[("a.tscn", &hall(12)), ("game.toml", &game)], "maze-game a.tscn")
        .prints(0, &["ok"]);
}

#[test]
fn a_scene_has_no_walls_at_its_sides() {
    let ledges = layer("A", &[(0, 0, BLOCK, 0), (0, 3, BLOCK, 0)], "");
    let level = scene(
        &[ledges, instance("Player", "player", [8, -7]), instance("Exit", "exit", [8, 40])]
            .concat(),
    );
    check(&level, "").prints(0, &["ok"]);
    let game = format!("map.edges = {{ left = \"solid\", right = \"solid\" }}\nrule = [{ENDS}]");
    in_project(&[("a.tscn", &level), ("game.toml", &game)], "maze-game a.tscn")
        .prints(1, &["no route"]);
}

#[test]
fn a_body_that_may_move_is_a_doubt_until_a_rule_names_it() {
    let at = "position = Vector2(96, 8)";
    for (body, cause) in [
        (
            boxed("StaticBody2D", "Step", &format!("{at}\nscript = ExtResource(\"script\")"), ""),
            "by a script",
        ),
        (boxed("RigidBody2D", "Step", at, ""), "can be pushed about"),
        (
            boxed("StaticBody2D", "Step", at, "one_way_collision = true\nrotation = 1.5708"),
            "not from above",
        ),
    ] {
        check(&chasm(&body), "").refuses(&["a.tscn:", "'Step' at (5.5,0)", cause]);
        check(&chasm(&body), r#"{ layer = "*", is = "solid" }"#).refuses(&[cause]);
        check(&chasm(&body), r#"{ name = "Step", is = "solid" }"#).prints(0, &["ok"]);
        check(&chasm(&body), r#"{ name = "Step", is = "open" }"#).prints(1, &["no route"]);
    }
}

#[test]
fn a_lift_follows_its_animation_or_its_path() {
    let resources = r#"[sub_resource type="Animation" id="go"]
loop_mode = 1
tracks/0/path = NodePath(".:position")
tracks/0/keys = {
"times": PackedFloat32Array(0, 0.5),
"values": [Vector2(24, 8), Vector2(168, 8)]
}
[sub_resource type="AnimationLibrary" id="all"]
_data = { &"go": SubResource("go") }
[sub_resource type="Curve2D" id="curve"]
_data = { "points": PackedVector2Array(0, 0, 0, 0, 24, 8, 0, 0, 0, 0, 168, 8) }
"#;
    let player =
        "[node name=\"A\" type=\"AnimationPlayer\" parent=\"Platform\"]\nautoplay = &\"go\"\n";
    let animated = boxed("StaticBody2D", "Platform", "position = Vector2(24, 8)", "") + player;
    let path = "[node name=\"P\" type=\"Path2D\" parent=\".\"]\ncurve = SubResource(\"curve\")\n\
        [node name=\"F\" type=\"PathFollow2D\" parent=\"P\"]\nposition = Vector2(24, 8)\n";
    for nodes in [
        format!("{animated}libraries/ = SubResource(\"all\")\n"),
        format!("{animated}libraries = {{ &\"\": SubResource(\"all\") }}\n"),
        format!("{path}{}", boxed("AnimatableBody2D", "P/F/Platform", "", "")),
    ] {
        let level = chasm(&nodes).replace(ROOT, &format!("{resources}{ROOT}"));
        check(&level, "").refuses(&[r#"{ name = "Platform", is = "lift" }"#]);
        if nodes.contains("autoplay") {
            check(&level.replace("loop_mode = 1\n", ""), "")
                .refuses(&["moved or switched by an animation"]);
        }
        let files = [("a.tscn", level.as_str())];
        in_project(&files, "maze-convert --to game a.tscn > game.toml; maze-game")
            .prints(0, &["ok"]);
        in_project(&files, "maze-walls a.tscn").eprints(0, &["is taken as it stands"]);
    }
}

#[test]
fn rules_ask_for_a_tile_s_atlas_place_and_custom_data() {
    let floor: Vec<_> = (1..11).flat_map(|x| [(x, 0, BLOCK, 0), (x, -1, THORNS, 0)]).collect();
    let level = chasm(&layer("Floor", &floor, ""));
    check(&level, "").refuses(&[r#"{ property = { "deadly" = "true" }, is = "hazard" }"#]);
    for condition in
        [r#"id = "4:0""#, "property = { deadly = true }", r#"tileset = "earth", id = "4:0""#]
    {
        check(&level, &format!("{{ {condition}, is = \"hazard\" }}")).prints(1, &["no route"]);
    }
    // To call a layer solid makes no floor of its grass.
    let lawn: Vec<_> = (1..11).map(|x| (x, 0, GRASS, 0)).collect();
    let level = chasm(&layer("Lawn", &lawn, ""));
    check(&level, r#"{ layer = "Lawn", is = "solid" }"#).prints(1, &["no route"]);
    check(&level, r#"{ id = "3:0", is = "solid" }"#).prints(0, &["ok"]);
}

#[test]
fn a_small_scene_stands_for_its_bodies_and_areas() {
    let part = format!(
        "{RESOURCES}[node name=\"Part\" type=\"Node2D\" groups=[\"trap\"]]\n{}{}",
        boxed("StaticBody2D", "Base", "", ""),
        boxed("Area2D", "Top", "position = Vector2(0, -16)", "")
    );
    let level = chasm(&instance("Stump", "part", [96, 8]));
    let run = |role: &str, tool: &str| {
        let game = format!("rule = [{ENDS}, {{ name = \"Stump\", is = \"{role}\" }}]");
        in_project(&[("a.tscn", &level), ("part.tscn", &part), ("game.toml", &game)], tool)
    };
    let walls = "maze-walls --game game.toml --pixels --kind solid,hazard --no-outlines a.tscn";
    run("hazard", walls).prints(0, &["88\t-16\t104\t0\thazard\n", "88\t0\t104\t16\tsolid\n"]);
    run("open", "maze-game a.tscn").prints(1, &["no route"]);
    run("solid", "maze-game a.tscn").prints(0, &["ok"]);
    run("open", "maze-platforms --check a.tscn").refuses(&[r#"{ class = "trap", is = "hazard" }"#]);
}

#[test]
fn terrain_on_several_layers_needs_a_player_or_a_mask() {
    let marker =
        "[node name=\"Spawn\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(8, -4)\n";
    let step = boxed("StaticBody2D", "Step", "position = Vector2(96, 8)\ncollision_layer = 4", "");
    let level =
        chasm(&format!("{marker}{step}")).replace(&instance("Player", "player", [8, -7]), "");
    let check = |map: &str| {
        let game = format!("{map}\nrule = [{{ name = \"Spawn\", is = \"start\" }}, {ENDS}]");
        in_project(&[("a.tscn", &level), ("game.toml", &game)], "maze-game a.tscn")
    };
    check("").refuses(&["add collision-mask = N"]);
    check("map.collision-mask = 5").prints(0, &["ok"]);
    check("map.collision-mask = 1").prints(1, &["no route"]);
}

#[test]
fn a_draft_follows_a_game_from_scene_to_scene() {
    let script = "maze-convert --to game levels/*.tscn > game.toml; maze-game --route";
    let play = "go through the exit at (14.5,3.875) in meadow to cave";
    in_project(&[], script).prints(0, &[play, "with 2 levels and 2 items in reach"]);
    let by_uid = fixture("burrow/levels/meadow.tscn")
        .replace("ExtResource(\"2_next\")", "\"uid://burrowcave\"");
    in_project(&[("levels/meadow.tscn", &by_uid)], script).prints(0, &[play]);
}

#[test]
fn a_file_that_has_moved_is_found_by_its_uid() {
    in_project(&[], "mkdir art; mv tiles.tres art; maze-check levels/cave.tscn").prints(0, &["ok"]);
}

#[test]
fn a_missing_file_is_an_error_that_names_who_wants_it() {
    in_project(&[], "rm tiles.tres; maze-draw levels/cave.tscn").refuses(&[
        "levels/cave.tscn: in res://base.tscn:3, the tile set 'tiles.tres' cannot be read",
    ]);
    in_project(&[], "rm base.tscn; maze-draw levels/cave.tscn")
        .refuses(&["cave.tscn:3:1: the scene 'base.tscn' cannot"]);
    in_project(&[], "rm project.godot; maze-draw levels/cave.tscn")
        .refuses(&["there is no project.godot"]);
}

#[test]
fn no_path_leads_out_of_the_project() {
    let outside = scene(&boxed("StaticBody2D", "B", "", ""));
    for path in [
        "res://../out.tscn",
        "../out.tscn",
        "res://link.tscn",
        "res://../none.tscn",
        "/none.tscn",
        "user://out.tscn",
    ] {
        let level = scene(&instance("A", "part", [0, 0])).replace("res://part.tscn", path);
        let files =
            [("out.tscn", outside.as_str()), ("game/a.tscn", &level), ("game/project.godot", "")];
        with_files(&files, "ln -s ../out.tscn game/link.tscn; maze-draw game/a.tscn")
            .refuses(&["outside the project's folder"]);
    }
}

#[test]
fn a_scene_that_includes_itself_or_multiplies_is_refused() {
    let own = scene(&instance("A", "part", [0, 0]));
    in_project(&[("part.tscn", &own)], "maze-draw part.tscn")
        .refuses(&["'res://part.tscn' includes itself"]);
    let painted = fixture("burrow/levels/cave.tscn");
    in_project(&[("things/coin.tscn", &painted)], "maze-draw levels/cave.tscn")
        .refuses(&["coin.tscn' includes itself"]);
    let tenfold = |nth: usize| {
        let copies: String =
            (0..10).map(|own| instance(&own.to_string(), "part", [0, 0])).collect();
        let nodes = if nth == 0 { String::new() } else { copies };
        (
            format!("{nth}.tscn"),
            scene(&nodes).replace("part.tscn", &format!("{}.tscn", nth.max(1) - 1)),
        )
    };
    let files: Vec<_> = (0..13).map(tenfold).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    in_project(&files, "maze-draw 12.tscn").refuses(&["over 1000000 nodes, which is the limit"]);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let read = |text: &str| scratch("maze-draw", text);
    read("[gd_scene load_steps=2 format=2]\n[node name=\"A\" type=\"TileMap\"]\n")
        .refuses(&["Godot 3"]);
    read("RSRC\0\0\0\0").refuses(&["a binary Godot file"]);
    read(&fixture("burrow/tiles.tres")).refuses(&["a Godot resource; give a scene"]);
    read(&scene("")).refuses(&["is no level"]);
    read(&scene("position = Vector2(1,\n")).refuses(&["12:1: bad Godot file"]);
    read(&scene("position = \"here\"\n")).refuses(&["10:1: 'position' must be"]);
    for (number, name) in [(1, "isometric"), (3, "hexagonal")] {
        let script =
            format!("echo 'tile_shape = {number}' >> tiles.tres; maze-draw levels/cave.tscn");
        in_project(&[], &script).refuses(&["in res://tiles.tres:", name]);
    }
    let cut_short = scene(&layer("A", &[(0, 0, BLOCK, 0)], "")).replace("AAA=", "");
    in_project(&[("a.tscn", &cut_short)], "maze-draw a.tscn").refuses(&["is cut short"]);
    in_project(&[], "cp base.tscn a.txt; maze-gen -o a.txt").refuses(&["a.txt"]);
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let label = "[node name=\"Sign\" type=\"Label\" parent=\".\"]\ntext = \"Run\t→\n```\n[node]\n```\n\\\"far\\\"\"\n";
    let level = format!("; a comment\n{}{label}", fixture("burrow/levels/meadow.tscn"));
    let plain = sh("maze-walls --pixels burrow/levels/meadow.tscn").stdout;
    for saved in saved_every_way(&level) {
        let run = crate::support::pipe("cd burrow; maze-walls --pixels", &saved);
        assert_eq!(run.stdout, plain, "{run:?}");
    }
}

/// A closed hall across the chasm, one tile high.
fn hall(more: &str) -> String {
    let mut cells: Vec<_> = (-1..13).flat_map(|x| [(x, 0, BLOCK, 0), (x, -2, BLOCK, 0)]).collect();
    cells.extend([(-1, -1, BLOCK, 0), (12, -1, BLOCK, 0)]);
    chasm(&(layer("Hall", &cells, "") + more))
}

fn drafted(level: &str) -> Run {
    in_project(&[("a.tscn", level)], "maze-convert --to game a.tscn > game.toml; maze-game")
}

#[test]
fn an_area_that_seems_to_hurt_is_never_dropped_in_silence() {
    let at = "position = Vector2(96, -8)";
    let signal =
        "[connection signal=\"body_entered\" from=\"Zone\" to=\"Player\" method=\"die\"]\n";
    let many: String = (0..5).map(|nth| boxed("Area2D", &format!("All/A{nth}"), at, "")).collect();
    for nodes in [
        boxed("Area2D", "Laser", at, ""),
        boxed("Area2D", "Zone", at, "") + signal,
        format!("[node name=\"All\" type=\"Node2D\" parent=\".\" groups=[\"hazard\"]]\n{many}"),
    ] {
        check(&hall(&nodes), "").refuses(&["is = \"hazard\""]);
        drafted(&hall(&nodes)).prints(1, &["no route"]);
    }
    check(&hall(&boxed("Area2D", "Zone", at, "")), "").eprints(0, &["so they do nothing: 'Zone'"]);
}

#[test]
fn a_draft_opens_one_door_with_each_key_and_takes_no_checkpoint_for_a_goal() {
    let at = |x: i32| format!("position = Vector2({x}, -8)");
    let door = |name: &str, x| {
        boxed("Area2D", name, &format!("{}\nscript = ExtResource(\"script\")", at(x)), "")
            + &boxed("StaticBody2D", &format!("{name}/Body"), "", "")
    };
    let one = boxed("Area2D", "Key", &at(40), "") + &door("Door", 88);
    drafted(&hall(&one)).prints(0, &["ok"]);
    drafted(&hall(&(one + &door("Door2", 136)))).prints(1, &["no route"]);
    let flag = boxed("Area2D", "Flag", &at(8), "");
    drafted(&chasm(&flag)).prints(1, &["no route"]);
}

#[test]
fn an_animatable_body_that_nothing_moves_is_a_floor() {
    let step = boxed("AnimatableBody2D", "Step", "position = Vector2(96, 8)", "");
    check(&chasm(&step), "").prints(0, &["ok"]);
    let scripted = chasm(&step).replace(ROOT, &format!("{ROOT}script = ExtResource(\"script\")\n"));
    check(&scripted, "").refuses(&["by a script"]);
}

#[test]
fn a_tile_that_may_be_a_hazard_is_a_doubt_where_hazards_are_asked_for() {
    sh("maze-walls --kind hazard burrow/levels/meadow.tscn").eprints(2, &["deadly", "--game"]);
    sh("maze-walls --kind solid burrow/levels/meadow.tscn").prints(0, &["outer"]);
}

#[test]
fn a_hazard_that_moves_is_a_doubt_until_its_rule_has_a_hitbox() {
    let curve = r#"[sub_resource type="Curve2D" id="curve"]
_data = { "points": PackedVector2Array(0, 0, 0, 0, 96, -88, 0, 0, 0, 0, 96, -8) }
"#;
    let path = "[node name=\"P\" type=\"Path2D\" parent=\".\"]\ncurve = SubResource(\"curve\")\n\
        [node name=\"F\" type=\"PathFollow2D\" parent=\"P\"]\nposition = Vector2(96, -88)\n";
    let level = hall(&(path.to_owned() + &boxed("Area2D", "P/F/Saw", "", "")))
        .replace(ROOT, &format!("{curve}{ROOT}"));
    let with = |keys: &str| check(&level, &format!(r#"{{ name = "Saw", is = "hazard"{keys} }},"#));
    with("").refuses(&["'Saw' moves", "hitbox"]);
    with(", hitbox = [0, 0, 16, 16]").prints(0, &["ok"]);
    with(", hitbox = [0, 0, 16, 96]").prints(1, &["no route"]);
}
