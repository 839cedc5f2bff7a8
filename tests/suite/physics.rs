//! A game's own physics: its jump, its hitboxes and its edges.

use insta::assert_snapshot;

use crate::support::{Run, sh, transcript, with_files};

const RULES: &str = r##"rule = [
  { name = "#", is = "solid" }, { name = "S", is = "start" }, { name = "G", is = "goal" },
]
"##;

fn run(game: &str, level: &str, command: &str) -> Run {
    with_files(&[("g.toml", game), ("a", level)], &format!("{command} --game g.toml a"))
}

fn gap(width: usize) -> String {
    format!("S{0}G\n#{0}#\n", ".".repeat(width))
}

#[test]
fn each_small_case_has_its_exit_code_and_its_output() {
    assert_snapshot!(transcript("physics", |command| !command.contains("json")));
}

#[test]
fn a_jump_may_be_given_in_any_terms_that_fix_it() {
    // Each rises 64 pixels in 0.4 s at 160 a second. With a fall of 0.2 s that makes 96 pixels.
    for (keys, widest) in [
        ("jump-height = 64, jump-distance = 128", 8),
        ("jump-height = 64, gravity = 800, run-speed = 160", 8),
        ("gravity = 800, jump-speed = 320, run-speed = 160, fall-gravity = -3200", 6),
        ("jump-height = 64, jump-distance = 128, run-speed = 160, fall-gravity = 3200", 6),
        ("jump-height = 64, jump-distance = 128, gravity = 800, fall-gravity = 3200", 6),
    ] {
        let game = format!("map.tile = 16\nmovement = {{ {keys} }}\n{RULES}");
        let codes = [widest, widest + 1]
            .map(|width| run(&game, &gap(width), "maze-platforms --route").code);
        assert_eq!(codes, [0, 1], "{keys}");
    }
}

#[test]
fn keys_that_clash_or_lack_another_are_refused_with_their_line() {
    for (game, message) in [
        (
            "[movement]\njump-speed = 3\njump-height = 9",
            "g.toml:3:15: jump-height stands in place of",
        ),
        (
            "[movement]\njump-height = 9\nfall-gravity = 2",
            "g.toml:3:16: fall-gravity is in the unit of gravity",
        ),
        ("[movement]\njump-height = 9\ngravity = 2", "g.toml:3:11: run-speed is missing"),
        ("[movement]\nno-jump = 1", "g.toml:2:11: no-jump must be true or false"),
        ("map.tile = [16, 0]", "g.toml:1:12: each side of a tile must be a whole number"),
        ("map.edges.top = 'wall'", "g.toml:1:17: unknown value 'wall'"),
        (
            "[[rule]]\nis = 'hazard'\nhitbox = [1, 2, 3]",
            "g.toml:3:10: hitbox must be [x, y, width, height]",
        ),
        ("[[rule]]\nis = 'hazard'\nhitbox = [1, 2, 3, 4]", "add tile = N under [map]"),
    ] {
        run(game, "S.G\n###\n", "maze-platforms").refuses(&[message]);
    }
    sh("maze-platforms --fall-gravity 0 physics/gap-5.txt").refuses(&["the gravity of a fall"]);
}

#[test]
fn a_spring_may_give_its_height() {
    let game = |height: u32| {
        let spring = format!("rule = [{{ name = 'J', is = 'spring', height = {height} }},");
        format!("map.tile = [40, 10]\n{}", RULES.replace("rule = [", &spring))
    };
    let level = "..G\n..#\n..#\n..#\n..#\nSJ#\n###\n";
    assert_eq!(
        [50, 49].map(|height| run(&game(height), level, "maze-platforms --check").code),
        [0, 1]
    );
}

#[test]
fn a_hitbox_is_flipped_and_turned_with_its_tile() {
    let game = "map.divide = 2\nrule = [{ is = 'hazard', hitbox = [0, 8, 8, 8] }]";
    let map_of = |layer: &str| {
        format!(r#"<map width="4" height="1" tilewidth="16" tileheight="16">{layer}</map>"#)
    };
    let flips = [0_u32, 1 << 31, 1 << 30, 1 << 29].map(|flip| (flip | 1).to_string()).join(",");
    let tiles = format!(
        r#"<layer name="L" width="4" height="1"><data encoding="csv">{flips}</data></layer>"#
    );
    let objects = r#"<objectgroup name="O"><object x="0" y="0" width="16" height="16"/>
        <object x="32" y="16" width="16" height="16" rotation="180"/><object gid="1073741825" x="48" y="16" width="16" height="16"/></objectgroup>"#;
    let convert = |level: &str| run(game, level, "maze-convert --to tiles").clean();
    assert_eq!(convert(&map_of(&tiles)), "divide: 2\n....^..^\n^..^....\n");
    assert_eq!(convert(&map_of(objects)), "divide: 2\n...^..^.\n^.......\n");
    let ldtk = r#"{"layerInstances": [{"__identifier": "L", "__type": "Tiles", "__cWid": 2, "__cHei": 1,
        "__gridSize": 16, "gridTiles": [{"px": [0, 0], "f": 0}, {"px": [16, 0], "f": 3}]}]}"#;
    assert_eq!(run(game, ldtk, "maze-convert --to tiles").stdout, "divide: 2\n...^\n^...\n");
}

#[test]
fn a_goal_with_a_hitbox_is_touched_only_there() {
    let level = "..G\n...\n...\n...\nS..\n###\n";
    let code = |hitbox: &str| {
        let goal = format!(r#"is = "goal", hitbox = {hitbox}"#);
        run(
            &format!("map.tile = 16\n{}", RULES.replace(r#"is = "goal""#, &goal)),
            level,
            "maze-platforms --check --jump-height 3.5",
        )
        .code
    };
    assert_eq!(["[0, 8, 16, 8]", "[0, 0, 16, 4]"].map(code), [0, 1]);
}

#[test]
fn each_edge_may_be_a_wall_open_or_a_goal() {
    for (edges, level, code) in [
        ("right = 'goal'", "S..\n###\n", 0),
        ("left = 'goal'", "#S.\n###\n", 0),
        ("left = 'goal', top = 'solid'", "#S.\n###\n", 1),
        ("bottom = 'goal'", "S..\n##.\n", 0),
        ("top = 'solid'", "S#G\n###\n", 1),
        ("top = 'open'", "S#G\n###\n", 0),
        ("right = 'solid'", "S..\n###\n...\n..G\n###\n", 1),
        ("right = 'open'", "S..\n###\n...\n..G\n###\n", 0),
    ] {
        run(&format!("map.edges = {{ {edges} }}\n{RULES}"), level, "maze-platforms --check")
            .exits(code);
    }
}

#[test]
fn edges_move_no_place_and_are_no_colliders() {
    let game = format!("map.edges = {{ left = 'open', top = 'solid' }}\n{RULES}");
    run(&game, "S#G\n###\n", "maze-platforms --check")
        .prints(1, &["from (0.5,1)", "goal at (2.5,1)"]);
    run(&game, "S#G\n###\n", "maze-platforms --check --set 1,0=.").exits(0);
    assert_eq!(
        run(&game, "S#G\n###\n", "maze-walls").clean(),
        run(RULES, "S#G\n###\n", "maze-walls").clean()
    );
}
