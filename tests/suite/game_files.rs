//! The game file: its keys, its rules on text maps, its physics and its `[check]`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Run, saved_every_way, scratch, sh, transcript, with_files};

const PLAIN: &str = r##"rule = [
  { name = "#", is = "solid" }, { name = "^", is = "hazard" }, { name = "c", is = "item" },
  { name = "S", is = "start" }, { name = "G", is = "goal" },
]
"##;

fn run(game: &str, level: &str, command: &str) -> Run {
    with_files(&[("g.toml", game), ("a.txt", level)], &format!("{command} --game g.toml a.txt"))
}

#[test]
fn a_slip_in_a_game_file_is_an_error_with_its_line() {
    for (game, message) in [
        ("[body]\nwidht = 3", "g.toml:2:1: unknown key 'widht', expected 'width' or 'height'"),
        ("[bodies]", "g.toml:1:2: unknown key 'bodies'"),
        ("[body]\nwidth = 0", "g.toml:2:9: width must be a number above 0"),
        ("[body]\nwidth = nan", "g.toml:2:9: width must be a number above 0"),
        ("[movement]\ngravity = 9", "g.toml:2:11: jump-speed is missing"),
        ("map.divide = 1.5", "g.toml:1:14: divide must be a whole number from 1 to 64"),
        ("[[rule]]\nlayer = 'a'", "missing key 'is'"),
        ("[[rule]]\nis = 'wall'", "g.toml:2:6: unknown value 'wall'"),
        ("[[rule]]\nis = 'solid'\nid = '7-3'", "g.toml:3:6: the id '7-3' is no whole number"),
        ("[[rule]]\nis = 'solid'\nname = []", "g.toml:3:8: expected a string, or a list"),
        ("[[rule]]\nis = 'solid'\nkind = 'a'", "g.toml:3:8: only a rule with is = \"item\""),
        ("check.accept = ['4,11']", "g.toml:1:17: expected a level and a place"),
        ("check.goals = 'both'", "g.toml:1:15: unknown value 'both'"),
        ("", "has no [[rule]]"),
        ("body.width = 12\n[[rule]]\nis = 'solid'", "add tile = N under [map]"),
    ] {
        run(game, "S.G\n###\n", "maze-platforms").refuses(&[message]);
    }
    sh("maze-walls --game gone.toml games/kinds.txt").refuses(&["gone.toml: "]);
}

#[test]
fn a_game_file_may_be_saved_in_any_way() {
    let script = "printf 'S.c.G\\n##^##\\n' > a; maze-convert --to tiles --game - a";
    let clean = scratch(script, PLAIN).clean();
    for saved in saved_every_way(PLAIN) {
        assert_eq!(scratch(script, saved).clean(), clean);
    }
}

#[test]
fn the_first_rule_that_holds_decides() {
    let game = r#"rule = [
      { name = ["*", "w"], is = "hazard" }, { name = "W", is = "solid" }, { id = "2-3", is = "ladder" },
      { name = "X", is = "one-way" }, { is = "open" },
    ]"#;
    let converted = run(game, "W*w#?\n12345\n", "maze-convert --to tiles");
    assert_eq!(converted.stdout, "#^^..\n.HH..\n");
    assert_eq!(
        converted.stderr,
        "maze-convert: g.toml:3: warning: this rule matches nothing, or only what earlier rules decide\n"
    );
    assert_eq!(
        run(game, "W*w#?\n12345\n", "maze-convert --to tiles --solid '?w'").stdout,
        "#^#.#\n.HH..\n"
    );
}

#[test]
fn rules_name_the_numbers_of_a_grid_and_the_layers_of_a_text() {
    let numbers = "rule = [{ id = [17, '20-29'], is = 'solid' }, { id = -1, is = 'hazard' }]";
    assert_eq!(
        run(numbers, "0,-1,30\n17,20,29\n", "maze-convert --to tiles").clean(),
        ".^.\n###\n"
    );
    let layers =
        "rule = [{ layer = 'rope*', name = '#', is = 'ladder' }, { name = '#', is = 'one-way' }]";
    let level = "layer: Ropes\n.#.\n.#.\n\nlayer: ledges\n###\n...\n";
    assert_eq!(run(layers, level, "maze-convert --to tiles").clean(), "=H=\n.H.\n");
}

#[test]
fn physics_count_pixels_a_second_or_a_frame_and_flags_override_them() {
    let gap = |width: usize| format!("S{0}G\n#{0}#\n", ".".repeat(width));
    let body = "map.tile = 16\nbody = { width = 12, height = 14 }\n";
    // Frame by frame the jump rises 30 pixels and not 45, and is over sooner.
    for (movement, widest) in [
        ("movement = { gravity = 1000, jump-speed = 300, run-speed = 160 }\n", 6),
        ("movement = { fps = 10, gravity = 10, jump-speed = -30, run-speed = 16 }\n", 5),
    ] {
        let game = [body, movement, PLAIN].concat();
        assert_eq!(
            [widest, widest + 1]
                .map(|width| run(&game, &gap(width), "maze-platforms --route").code),
            [0, 1]
        );
        assert_eq!(run(&game, &gap(7), "maze-platforms --route --jump-distance 7").code, 0);
    }
}

#[test]
fn with_a_game_no_end_is_guessed() {
    run(PLAIN, "..G\n###\n", "maze-platforms --check").refuses(&["no start"]);
    run(PLAIN, "S.c\n###\n", "maze-platforms --check").refuses(&["no goal", "goals = \"none\""]);
    let no_goals = format!("{PLAIN}\n[check]\ngoals = 'none'\n");
    run(&no_goals, "S.c\n###\n", "maze-platforms --check").prints(0, &["ok: there is no goal"]);
    run(&no_goals, "S#c\n###\n", "maze-platforms --check --jump-height 0.5").prints(1, &["(2,0)"]);
    run(PLAIN, "S.c\n###\n", "maze-platforms --route").refuses(&["no goal"]);
}

#[test]
fn the_check_table_says_what_is_demanded() {
    let check = |table: &str, level: &str| {
        let run =
            run(&format!("{PLAIN}[check]\n{table}"), level, "maze-platforms --check --format json");
        let findings = run.json()["check"]["findings"].as_array().unwrap().clone();
        json!(
            findings
                .iter()
                .map(|own| json!([own["kind"], own["x"], own["y"], own["status"]]))
                .collect::<Vec<_>>()
        )
    };
    let walled = "#########\n#S.G#G#c#\n#########\n";
    let item = json!(["unreachable-item", 7, 1, "failure"]);
    assert_eq!(check("", walled), json!([item]));
    assert_eq!(check("items = false", walled), json!([]));
    assert_eq!(
        check("goals = 'all'", walled),
        json!([["unreachable-goal", 5, 1, "failure"], item])
    );
    assert_eq!(
        check("accept = ['a.txt 7,1']", walled),
        json!([["unreachable-item", 7, 1, "accepted"]])
    );
    let pit = |floor: &str| format!("S....G\n#....#\n{}#{floor}#\n", "#....#\n".repeat(4));
    assert_eq!(check("", &pit("##^^")), json!([["soft-lock", 1, 6, "failure"]]));
    assert_eq!(check("respawn = true", &pit("##^^")), json!([]));
    assert_eq!(check("respawn = true", &pit("####")), json!([["soft-lock", 1, 6, "failure"]]));
}

#[test]
fn an_accepted_finding_that_is_gone_gets_a_warning() {
    let game = format!("{PLAIN}check.accept = ['a.txt 1,0', 'b.txt 1,0']");
    run(&game, "S.G\n###\n", "maze-platforms --check").eprints(
        0,
        &[
            "g.toml:5: warning: the accepted finding 'a.txt 1,0' is no longer found",
            "'b.txt 1,0' is not found: no level of that name was checked",
        ],
    );
}

#[test]
fn each_small_case_has_its_exit_code_and_its_output() {
    assert_snapshot!(transcript("games", |command| !command.contains("--to game")));
}

#[test]
fn an_accepted_obstacle_is_no_claim_that_the_rest_is_sound() {
    let game = format!("{PLAIN}check.accept = ['a.txt 0,0', 'a.txt 8,0']");
    run(&game, "S.......G\n#.......#\n", "maze-platforms --check")
        .prints(0, &["no soft-lock is looked for"]);
    run(&game, "S.G\n..#\n", "maze-platforms --check").prints(0, &["nothing is checked"]);
}
