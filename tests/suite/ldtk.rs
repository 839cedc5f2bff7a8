//! `LDtk`'s projects and level files, with and without a game file.

use serde_json::{Value, json};

use crate::support::{Run, pipe, saved_every_way, sh, with_files};

const RULES: &str = r#"rule = [
  { name = "rock", is = "solid" }, { layer = "ground", id = 2, is = "ladder" },
  { name = "Hero", is = "start" }, { class = "exit", property.open = true, is = "goal" },
]
"#;

/// An `IntGrid` of digits, a row a word.
fn grid(name: &str, side: usize, rows: &str) -> Value {
    let values: Vec<_> = rows.chars().filter_map(|digit| digit.to_digit(10)).collect();
    let height = rows.split(' ').count();
    json!({"__identifier": name, "__type": "IntGrid", "__gridSize": side, "__cWid": values.len() / height, "__cHei": height, "intGridCsv": values})
}

fn entities(all: &[Value]) -> Value {
    json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 0, "__cHei": 0, "entityInstances": all})
}

/// One tile large, and held by the middle of its bottom edge.
fn entity(name: &str, [x, y]: [i32; 2]) -> Value {
    json!({"__identifier": name, "__pivot": [0.5, 1], "px": [x, y], "width": 16, "height": 16})
}

fn door(place: [i32; 2], is_open: bool) -> Value {
    let fields = json!([{"__identifier": "open", "__value": is_open}, {"__identifier": "key", "__value": null}]);
    with(entity("Door", place), &json!({"__tags": ["Exit"], "fieldInstances": fields}))
}

fn with(mut object: Value, more: &Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// Of 4 by 2 tiles.
fn level(name: &str, [x, y]: [i32; 2], layers: &[Value]) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 64, "pxHei": 32, "layerInstances": layers})
}

fn project(content: &Value) -> String {
    let values = json!([{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": "rock"}]);
    with(json!({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]}}), content).to_string()
}

fn two_levels() -> [Value; 2] {
    [
        level(
            "West",
            [-64, 0],
            &[entities(&[entity("Hero", [8, 16])]), grid("Ground", 16, "0020 1111")],
        ),
        level(
            "East",
            [0, 16],
            &[
                entities(&[door([24, 16], false), door([56, 16], true)]),
                grid("Ground", 16, "0000 1111"),
            ],
        ),
    ]
}

fn run(game: &str, project: &str, command: &str) -> Run {
    with_files(&[("g", game), ("p.ldtk", project)], &format!("{command} p.ldtk"))
}

#[test]
fn each_level_is_a_map_with_its_title() {
    let file = project(&json!({"levels": two_levels()}));
    assert_eq!(
        run(RULES, &file, "maze-convert --to tiles --game g").clean(),
        "title: West\nS.H.\n####\n---\ntitle: East\n...G\n####\n"
    );
    assert_eq!(
        run(RULES, &file, "maze-walls --format json --game g --map east").json()["title"],
        "East"
    );
    run("", &file, "maze-walls --map North")
        .refuses(&["no level 'North'; pick with --map from 'West', 'East'"]);
    run("", &file, "maze-draw -o a.svg")
        .eprints(2, &["p.ldtk (East): a picture holds one map", "--map NAME"]);
}

#[test]
fn a_world_is_joined_by_its_coordinates_and_is_solid_between_its_levels() {
    let [west, east] = two_levels();
    let cellar = with(level("Cellar", [0, 0], &[]), &json!({"worldDepth": -1}));
    let game = format!("{RULES}map.world = true");
    let joined =
        |content: Value| run(&game, &project(&content), "maze-convert --to tiles --game g");
    let free = joined(json!({"worldLayout": "Free", "levels": [west, east, cellar]}));
    assert_eq!(free.stdout, "origin: -4,0\nS.H.####\n####...G\n########\n");
    free.eprints(0, &["warning: left out, being at a depth other than 0: 1 level, 'Cellar'"]);
    let world = |name: &str, layout: &str| json!({"identifier": name, "worldLayout": layout, "levels": [west, east]});
    let worlds = json!({"levels": [], "worlds": [world("Row", "LinearHorizontal"), world("Pile", "LinearVertical")]});
    assert_eq!(
        joined(worlds.clone()).clean(),
        "title: Row\nS.H....G\n########\n---\ntitle: Pile\nS.H.\n####\n...G\n####\n"
    );
    let apart = run(RULES, &project(&worlds), "maze-convert --to tiles --game g --map Pile/East");
    assert_eq!(apart.stdout, "title: Pile/East\n...G\n####\n");
}

#[test]
fn a_level_may_have_a_file_of_its_own_and_one_that_is_lost_spares_the_rest() {
    let stub = |name: &str| json!({"identifier": name, "layerInstances": null, "externalRelPath": format!("p/{name}.ldtkl")});
    let (file, west) =
        (project(&json!({"levels": [stub("Gone"), stub("West")]})), two_levels()[0].to_string());
    let files = [("g", RULES), ("p.ldtk", &file), ("p/West.ldtkl", &west), ("q/West.ldtkl", &west)];
    let convert = |input: &str| with_files(&files, &format!("maze-convert --to tiles {input}"));
    let (whole, rows) = (convert("--game g p.ldtk"), "title: West\nS.H.\n####\n");
    whole.eprints(
        2,
        &["p.ldtk: in 'Gone', the level file 'p/Gone.ldtkl' cannot be read: No such file"],
    );
    assert_eq!(whole.stdout, rows);
    assert_eq!(convert("--game g p/West.ldtkl").stdout, rows);
    convert("--game g q/West.ldtkl").refuses(&["the project 'q/../q.ldtk' cannot be read"]);
    assert_eq!(convert("--ladder 2 q/West.ldtkl").stdout, "title: West\n..H.\n####\n");
}

#[test]
fn layers_are_offset_and_a_finer_one_divides_the_tiles() {
    let moved = with(grid("Ground", 16, "1000 0001"), &json!({"__pxTotalOffsetX": 16}));
    let tiles = with(
        entities(&[]),
        &json!({"__identifier": "Ledges", "__type": "Tiles", "gridTiles": [{"px": [0, 16]}]}),
    );
    let layers = [grid("Fine", 8, "00000001 00000000 00000000 00000000"), moved, tiles];
    let file = project(&json!({"levels": [level("", [0, 0], &layers)]}));
    let convert = |rules: &str| {
        run(&format!("rule = [{rules}]"), &file, "maze-convert --to tiles --game g").clean()
    };
    assert_eq!(
        convert("{ layer = 'Ground', is = 'solid' }, { layer = 'Ledges', is = 'one-way' }"),
        ".#...\n=...#\n"
    );
    assert_eq!(
        convert("{ id = 1, is = 'solid' }"),
        "divide: 2\n..##...#..\n..##......\n........##\n........##\n"
    );
    run("", &file, "maze-walls")
        .refuses(&["the map has 2 layers; pick with --layer from 'Fine', 'Ground'"]);
    assert_eq!(run("", &file, "maze-convert --to tiles --layer Ledges").clean(), "....\n#...\n");
}

#[test]
fn without_a_game_values_that_may_not_be_solid_are_a_doubt() {
    assert_eq!(
        sh("maze-platforms --check games/mini.ldtk").clean(),
        "games/mini.ldtk (L0): ok: the goal is in reach from everywhere that the start leads\n"
    );
    let west = &two_levels()[0];
    let file = project(&json!({"levels": [west, west]}));
    run("", &file, "maze-convert --to tiles").prints(0, &["..H.\n####\n"]);
    let converted = run("", &file.replace("ladder", "goo"), "maze-convert --to tiles");
    converted.refuses(&["layer 'Ground' need be solid: 1 'rock', 2 'goo'", "--game"]);
    assert_eq!(converted.stderr.matches("1 object in 'Things'").count(), 1);
}

#[test]
fn map_repeats() {
    let [west, east] = two_levels();
    let file = project(&json!({"levels": [west, level("Far", [640, 0], &[]), east]}));
    let command = "maze-convert --to tiles --game g --map East --map West";
    let tiles = run(RULES, &file, command).clean();
    let names: Vec<_> = tiles.lines().filter_map(|line| line.strip_prefix("title: ")).collect();
    assert_eq!(names, ["West", "East"]);
}

#[test]
fn a_tile_s_enum_tags_are_its_classes() {
    let placed = json!([{"px": [0, 16], "t": 0}, {"px": [16, 16], "t": 5}]);
    let layer = json!({"__type": "Tiles", "__tilesetDefUid": 9, "gridTiles": placed});
    let tileset = json!({"uid": 9, "enumTags": [{"enumValueId": "Spikes", "tileIds": [5]}]});
    let only = level("A", [0, 0], &[with(entities(&[]), &layer)]);
    let file = project(&json!({"defs": {"tilesets": [tileset]}, "levels": [only]}));
    run("", &file, "maze-convert --to tiles").prints(0, &["....\n#^..\n"]);
}

#[test]
fn a_pivot_may_lie_outside_its_entity() {
    let hero = with(entity("Hero", [48, 32]), &json!({"__pivot": [2, 2]}));
    let only = level("A", [0, 0], &[entities(&[hero]), grid("Ground", 16, "0000 1111")]);
    run(RULES, &project(&json!({"levels": [only]})), "maze-convert --to tiles --game g")
        .prints(0, &[".S..\n####\n"]);
}

#[test]
fn the_rock_between_joined_levels_is_no_floor_under_a_pit() {
    let pit = level("A", [0, 0], &[grid("Ground", 16, "0000 1001")]);
    let lower = level("B", [64, 16], &[grid("Ground", 16, "0000 1111")]);
    let file = project(&json!({"levels": [pit, lower]}));
    run(&format!("map.world = true\n{RULES}"), &file, "maze-convert --to tiles --game g")
        .prints(0, &["#..#....\n#^^#####\n"]);
}

#[test]
fn a_level_that_fails_its_check_does_not_stop_the_next() {
    let [west, east] = two_levels();
    run(RULES, &project(&json!({"levels": [east, west]})), "maze-platforms --check --game g")
        .eprints(2, &["p.ldtk (East): ", "no start", "p.ldtk (West): the level has no goal"]);
}

#[test]
fn a_damaged_project_is_an_error_that_says_where() {
    let broken = |change: Value| {
        let layer = with(grid("Ground", 16, "0000 1111"), &change);
        pipe("maze-walls", project(&json!({"levels": [level("A", [0, 0], &[layer])]})))
    };
    broken(json!({"__cWid": 5}))
        .refuses(&["in 'A', layer 'Ground' is 5x2, but its intGridCsv has 8 values"]);
    broken(json!({"intGridCsv": null})).refuses(&["LDtk 0.8 or later"]);
    broken(json!({"__gridSize": 0})).refuses(&["<stdin>:1:", "expected a nonzero"]);
    let huge = with(
        level("A", [0, 0], &[grid("Ground", 1, "1")]),
        &json!({"pxWid": 4_000_000, "pxHei": 4_000_000}),
    );
    pipe("maze-walls", project(&json!({"levels": [huge]}))).refuses(&["over the limit"]);
    sh("head -c 300 games/mini.ldtk | maze-walls").refuses(&["cut short"]);
    sh("maze-walls games/roles.toml").refuses(&["is a game file; give it with --game"]);
}

#[test]
fn a_project_may_be_saved_in_any_way() {
    let (file, command) = (crate::support::fixture("games/level.ldtk"), "maze-convert --to tiles");
    for saved in saved_every_way(&file) {
        assert_eq!(pipe(command, saved).clean(), "title: L0\n#..#\n#..#\n####\n");
    }
}

/// Two rooms with no ceiling, of which the second begins at some x.
fn open_rooms(x: i32) -> String {
    let floor = || grid("Ground", 16, "0000 1111");
    let west = level("West", [0, 0], &[entities(&[entity("Player", [8, 16])]), floor()]);
    let east = level("East", [x, 0], &[entities(&[entity("Exit", [56, 16])]), floor()]);
    project(&json!({"worldLayout": "Free", "levels": [west, east]}))
}

#[test]
fn rooms_that_share_their_one_layer_need_no_flag() {
    with_files(&[("a.ldtk", &open_rooms(64))], "maze-game a.ldtk").prints(0, &["ok", "2 levels"]);
}

#[test]
fn the_top_of_the_rock_between_rooms_is_no_way_from_one_to_another() {
    let game = r#"map.world = true
rule = [{ name = "Player", is = "start" }, { name = "Exit", is = "goal" }, { name = "rock", is = "solid" }]"#;
    let run =
        |x, tool| with_files(&[("a", &open_rooms(x)), ("g", game)], &format!("{tool} --game g a"));
    run(64, "maze-platforms --check").prints(0, &["ok"]);
    run(480, "maze-platforms --check").prints(1, &["no route"]);
    run(480, "maze-walls").prints(0, &["outer 4,0 30,0 30,1"]);
}
