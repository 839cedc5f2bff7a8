//! `maze-game`: keys, locks and exits, and what it says of them.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::{
    Run, fixture, root, saved_every_way, scratch, seeded, transcript, with_files,
};

const ENDS: &str =
    r##"{ name = "S", is = "start" }, { name = "G", is = "goal" }, { name = "#", is = "solid" }"##;

fn game(keys: &str, rules: &str) -> String {
    format!("{keys}\nrule = [{ENDS}, {rules}]\n")
}

fn play(game: &str, level: &str) -> Run {
    with_files(&[("game.toml", game), ("a.txt", level)], "maze-game a.txt")
}

/// Runs a script in a copy of a game's folder.
fn in_copy(folder: &str, script: &str, stdin: impl AsRef<[u8]>) -> Run {
    scratch(&format!("cp -R '{}/fixtures/{folder}'/* .; {script}", root().display()), stdin)
}

fn in_keep(script: &str) -> Run {
    in_copy("keep", script, "")
}

fn in_world(script: &str) -> Run {
    in_copy("quests/world", script, "")
}

#[test]
fn each_small_case_has_its_exit_code_and_its_output() {
    let text = transcript("quests", |_| true);
    assert_snapshot!(
        text.lines().filter(|line| !line.contains("warning")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn a_slip_in_the_game_file_is_an_error_with_its_line() {
    for (edit, message) in [
        ("s/until/untill/", "game.toml:9:35: unknown key 'untill'"),
        (r#"s/until = "{colour} key"/until = "coin"/"#, "game.toml:9:43: nothing gives 'coin'"),
        ("s/{level}/{room}/", "game.toml:10"),
        ("s/maps/mops/", "game.toml:1:1: 'mops/*.tmx' matches no file"),
        ("s/title/tittle/", "game.toml:2:1: 'tittle' matches no level"),
        ("s/hall/hal/", "game.toml:3:1: 'hal' is to be the first level"),
        ("s/hall/title/", "skip leaves it out"),
    ] {
        in_world(&format!("sed -i '{edit}' game.toml; maze-game")).refuses(&[message]);
    }
}

#[test]
fn the_game_is_found_from_its_folder_its_file_or_a_folder_within() {
    for script in ["maze-game .", "maze-game game.toml", "cd levels; maze-game"] {
        in_keep(script).prints(0, &["ok: every play can be finished, with 3 levels and 4 items"]);
    }
    scratch("maze-game", "").refuses(&["there is no game.toml here or in a folder above"]);
}

#[test]
fn files_as_people_save_them_give_the_same_verdict() {
    let clean = in_keep("maze-game --route").clean();
    for name in ["game.toml", "levels/cellar.txt"] {
        for saved in saved_every_way(&fixture(&format!("keep/{name}"))) {
            assert_eq!(
                in_copy("keep", &format!("cat > {name}; maze-game --route"), saved).clean(),
                clean
            );
        }
    }
}

#[test]
fn what_is_passed_on_nothing_is_refused() {
    let slip = game(
        "",
        r#"{ name = "X", is = "goal", needs = { coins = "all" } }, { name = "c", is = "item", kind = "{name}" }"#,
    );
    play(&slip, "ScX\n###\n").prints(1, &["needs one 'coins', and there is none"]);
    let plain = slip.replace("{name}", "coins");
    play(&plain, "S.X\n###\n").exits(0);
    play(&game("check.goals = 'items'", ""), "S..\n###\n").refuses(&["and there is none"]);
    play(&game("", ""), "S..\n###\n").refuses(&["there is no goal"]);
    in_world("sed -i s/gate/Portcullis/ maps/hall.tmx; maze-game")
        .refuses(&["'Portcullis' at (6,1) is left out"]);
    let spikes = game("map.tile = 16", r#"{ name = "^", is = "hazard", hitbox = [4, 20, 8, 8] }"#);
    play(&spikes, "S^G\n###\n").refuses(&["lies wholly outside it"]);
}

#[test]
fn an_exit_may_give_a_path_whose_folders_must_be_right() {
    let leading_to = |name: &str| {
        in_world(&format!("sed -i 's|\"cellar\"|\"{name}\"|' maps/hall.tmx; maze-game"))
    };
    for name in ["cellar.tmx", "../maps/cellar.tmx", "res://maps/cellar.json"] {
        leading_to(name).exits(0);
    }
    leading_to("old/cellar.tmx").prints(1, &["broken exit", "'maps/cellar.tmx' may be meant"]);
}

#[test]
fn no_route_names_the_first_cause_once() {
    let keys = game(
        "map.view = 'top'",
        r#"{ name = "k", is = "item", kind = "key" }, { name = "K", is = "solid", until = "key", spends = true }"#,
    );
    play(&keys, "GK.KkS\n").prints(1, &["the lock 'K' at (1,0)"]);
    play(&keys, "SkK.KG\n").prints(1, &["the lock 'K' at (4,0)"]);
    let lever = game(
        "map.view = 'top'",
        r#"{ name = "l", is = "item", kind = "lever" }, { name = "B", is = "solid", needs = "lever" }"#,
    );
    play(&lever, "SlB.G\n").prints(1, &["shut by what comes with the 'lever'", "(2,0)"]);
    let run = in_keep("sed -i 's/k..H...K./...H...Kk/' levels/cellar.txt; maze-game");
    assert_eq!(run.prints(1, &["the lock 'K' at (8,4) needs the 'key'"]).stdout.lines().count(), 1);
}

#[test]
fn an_ability_that_can_be_passed_by_may_be_missed_for_good() {
    let boots = game("", r#"{ name = "b", is = "item", gives = { air-jumps = 1 } }"#);
    let level = "Sb......\n###.....\n###....G\n###....#\n###....#\n###....#\n###....#\n########\n";
    play(&boots, level).prints(1, &["soft-lock: play is stuck if you go to"]);
    play(&boots, &level.replace('b', ".").replace("###....#\n####", "###b...#\n####")).exits(0);
}

#[test]
fn an_item_below_the_edge_of_a_floor_is_taken_only_by_falling_in() {
    let rules = r#"{ name = "l", is = "item" }, { name = "B", is = "solid", needs = "l" }, { name = "X", is = "goal", needs = "l" }"#;
    play(&game("movement.no-jump = true", rules), "XS..\n##l.\n##.B\n####\n")
        .prints(1, &["no route"]);
}

#[test]
fn an_exit_that_leaves_the_body_nowhere_to_stand_is_broken() {
    let rules = r#"{ name = "^", is = "hazard" }, { name = "l", is = "item" }, { name = "k", is = "item" },
        { name = "K", is = "solid", until = "k" }, { name = "L", is = "hazard", until = "l" },
        { name = "b", is = "exit", level = "b" }"#;
    let run = |keys: &str, second: &str| {
        let game = game(&format!("levels = ['*.txt']\nfirst = 'a'\nmap.tile = 10\n{keys}"), rules);
        let first = "############\nl.S.k.K.b.G#\n############\n";
        with_files(&[("game.toml", &game), ("a.txt", first), ("b.txt", second)], "maze-game")
    };
    run("", "SG\n##\n").exits(0);
    for (keys, second) in [
        ("", "S\n.\n^\n"),
        ("check.respawn = true", "S\n.\n.\n"),
        ("override = [{ levels = 'b', body.height = 15 }]", "###\nS.G\n###\n"),
        ("", "#S##\n#.##\n#LG#\n####\n"),
    ] {
        run(keys, second).prints(1, &["a.txt:2: broken exit: the exit at (8,1) leads to a place"]);
    }
}

#[test]
fn to_come_back_where_play_cannot_win_is_a_soft_lock() {
    let rules = r#"{ name = "l", is = "item" }, { name = "B", is = "solid", until = "l" }"#;
    let game = game("check = { respawn = true, items = false }", rules);
    for level in ["G.........S..l.\n###BBBBBBBBBBBB\n", "S.........l..G.\nBBBBBBBBB#####.\n"] {
        play(&game, level).prints(1, &["soft-lock", "take the l", "then die, and come back at"]);
    }
}

#[test]
fn an_override_changes_the_moves_in_some_levels() {
    let add = |level: &str| {
        format!(
            "sed -i '1i map.tile = 10' game.toml; printf '[[override]]\\nlevels = [\"{level}\"]\\nmovement.no-jump = true\\n' >> game.toml; maze-game"
        )
    };
    in_keep(&add("tow*")).prints(1, &["levels/tower.txt", "no route"]);
    in_keep(&add("moon")).refuses(&["'moon' matches no level"]);
}

#[test]
fn a_finding_is_accepted_by_its_place_and_a_level_by_its_name() {
    let attic = "printf 'S\\n#\\n' > levels/attic.txt";
    in_keep(&format!("{attic}; maze-game")).prints(1, &["no play enters attic"]);
    in_keep(&format!("{attic}; sed -i '1i check.accept = [\"attic\"]' game.toml; maze-game"))
        .prints(0, &["nothing is wrong but 1 accepted finding"]);
}

#[test]
fn many_keys_that_only_open_the_way_are_no_choice_but_spent_ones_pass_the_limit() {
    let comb = |count: usize| {
        let [closets, locks] = ["k#", "K#"].map(|own| own.repeat(count));
        format!("##{closets}\n##{locks}\nSk{}G\n", ".".repeat(2 * count - 1))
    };
    let keys = game(
        "map.view = 'top'",
        r#"{ name = "k", is = "item", kind = "key" }, { name = "K", is = "solid", until = "key" }"#,
    );
    play(&keys, &comb(500)).prints(0, &["501 items"]);
    play(&keys.replace("until", "spends = true, until"), &comb(40))
        .refuses(&["too many ways to play, by the choices with 'key': the limit is"]);
}

#[test]
fn spent_keys_that_can_be_taken_in_any_flight_pass_the_limit() {
    let rules = r#"{ name = "k", is = "item" }, { name = "K", is = "solid", until = "k", spends = true },
        { name = "j", is = "item", gives = { air-jumps = 1 } }"#;
    let level = [
        "##kkjkkkkkkkkk#kkjkkkkkkkkkkkkKkkkk###",
        "#..##.................................",
        "#...S...#k#####kkkKkkkk###............",
        "#..##................................G",
        "#.......#k#########...................",
    ];
    play(&game("", rules), &level.join("\n")).refuses(&["too many ways to play"]);
}

#[test]
fn names_stay_text_in_annotations_and_graphs() {
    let script = "sed -i 's/\"cellar\"/\"x%0A\\&#10;::stop-commands::y\"/' maps/hall.tmx; mv maps/cellar.tmx 'maps/a\"b,c.tmx'";
    let run = in_world(&format!("{script}; maze-game --format github"));
    run.prints(1, &["::error file=maps/hall.tmx,line=4,title=broken-exit::", "x%250A"]);
    assert_eq!(run.stdout.lines().count(), 1);
    in_world(&format!("{script}; maze-game --format dot"))
        .prints(1, &[r#"[label="a\"b,c", style=dashed]"#]);
}

#[test]
fn a_draft_of_a_game_with_keys_and_doors_can_be_played() {
    let draft = "maze-convert --to game maps/hall.tmx maps/cellar.tmx > draft.toml";
    let run = in_world(&format!(
        "sed -i s/crown/goal/ maps/hall.tmx; {draft}; cat draft.toml; maze-game --game draft.toml --route"
    ));
    run.prints(0, &[r#"until = "{colour} key""#, r#"level = "{level}""#, "take the red key"]);
}

#[test]
fn maze_solve_refuses_locks() {
    in_copy("quests", "maze-solve --game top.toml wrong-lock.txt", "").refuses(&["maze-game"]);
}

/// A room of 4 by 2 tiles with a floor. Each thing is a name, a column, and where it leads.
fn room(name: &str, x: i32, things: &[(&str, i32, Option<&str>)]) -> serde_json::Value {
    let things = things.iter().map(|&(kind, column, to)| {
        let fields = to.map(|to| json!({"__identifier": "to", "__value": {"entityIid": to}}));
        json!({"__identifier": kind, "iid": format!("{name}-{column}"), "__pivot": [0, 0], "px": [16 * column, 0],
            "width": 16, "height": 16, "fieldInstances": Vec::from_iter(fields)})
    });
    let layers = json!([
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "entityInstances": things.collect::<Vec<_>>()},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]},
    ]);
    json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": layers})
}

fn in_project(rooms: &[serde_json::Value]) -> Run {
    let project = json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": []}, "levels": rooms});
    let script = "maze-convert --to game p.ldtk > game.toml; maze-game --route";
    with_files(&[("p.ldtk", &project.to_string())], script)
}

#[test]
fn the_levels_of_an_ldtk_project_join_at_their_edges_and_by_their_doors() {
    let first = room("A", 0, &[("Player", 0, None)]);
    let last = room("C", 640, &[("Door", 0, Some("B-3")), ("Goal", 3, None)]);
    let between = |to| room("B", 64, &[("Door", 3, Some(to))]);
    in_project(&[first.clone(), between("C-0"), last.clone()])
        .prints(0, &["go through the exit 'Door' at (3,0) in B to C", "with 3 levels in reach"]);
    in_project(&[first.clone(), between("D-0"), last.clone()])
        .prints(1, &["p.ldtk (B): broken exit"]);
    in_project(&[first, room("B", 80, &[("Door", 3, Some("C-0"))]), last]).prints(1, &["no route"]);
}

#[test]
fn rooms_that_only_lead_to_each_other_have_no_goal() {
    let rooms = [("A", 0, "B-3"), ("B", 640, "A-3")]
        .map(|(name, x, to)| room(name, x, &[("Player", 0, None), ("Door", 3, Some(to))]));
    in_project(&rooms).refuses(&["there is no goal"]);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    /// A limit to falls that no fall comes near makes each ability a choice, and changes nothing else.
    #[test]
    fn to_take_abilities_at_once_hides_nothing(
        levels in prop::collection::vec(prop::collection::vec(select(&b"......................######^cjd"[..]), 12 * 7), 8),
    ) {
        let rules = r#"{ name = "^", is = "hazard" }, { name = "c", is = "item" },
            { name = "j", is = "item", gives = { air-jumps = 1 } }, { name = "d", is = "item", gives = { dash = 20 } }"#;
        let helpful = game("map.tile = 10\nmovement = { jump-height = 10, jump-distance = 20 }", rules);
        let mut files = vec![("b.toml".into(), helpful.replace("gives = {", "gives = { max-fall = 900,")), ("a.toml".into(), helpful)];
        for (nth, mut tiles) in levels.into_iter().enumerate() {
            (tiles[36], tiles[48], tiles[23]) = (b'S', b'#', b'G');
            let rows = tiles.chunks(12).map(|row| String::from_utf8_lossy(row) + "\n");
            files.push((format!("{nth}.txt"), rows.collect::<String>() + "############\n"));
        }
        let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let verdicts = |game: &str| {
            let run = with_files(&files, &format!("maze-game --game {game} --format json ?.txt"));
            let verdict = |line: &str| ["\"ok\":true", "no-route", "soft-lock"].map(|own| line.contains(own));
            run.stdout.lines().map(verdict).collect::<Vec<_>>()
        };
        let at_once = verdicts("a.toml");
        prop_assert_eq!(at_once.len(), 8);
        for ((one, other), (_, level)) in at_once.into_iter().zip(verdicts("b.toml")).zip(&files[2..]) {
prop_assert_eq!(one, other, "\n{}", level);
}
    }
}

#[test]
fn an_exit_that_is_a_trigger_cannot_be_walked_past() {
    let check = |keys: &str, hall: &str, flags: &str| {
        let game = format!(
            r##"levels = ["*.txt"]
            first = "a"
            rule = [{{ name = "#", is = "solid" }}, {{ name = "S", is = "start" }}, {{ name = "G", is = "goal" }},
              {{ name = ["o", "k"], is = "item" }}, {{ name = "e", is = "exit", level = "b", {keys} }},
              {{ name = "d", is = "exit", level = "a", at = "e" }}]"##
        );
        let hall = format!("#######\n#{hall}#\n#######\n");
        let end = if keys.contains("at =") { "dSG\n###\n" } else { "SG\n##\n" };
        with_files(
            &[("game.toml", &game), ("a.txt", &hall), ("b.txt", end)],
            &format!("maze-game {flags}"),
        )
    };
    check("trigger = false", "S.e.o", "").prints(0, &["ok"]);
    check("trigger = true", "So.e.", "").prints(0, &["ok"]);
    for flags in ["", "a.txt"] {
        check("trigger = true", "S.e.o", flags).prints(1, &["the o at (5,1)"]);
    }
    // It is not there until the key is taken, and the way back leads out of it.
    check(r#"trigger = true, needs = "k""#, "Se.ok", "").prints(0, &["ok"]);
    check(r#"trigger = true, needs = "k""#, "Ske.o", "").prints(1, &["the o at (5,1)"]);
    check(r#"trigger = true, at = "d""#, "S.e.o", "").prints(0, &["ok"]);
}
