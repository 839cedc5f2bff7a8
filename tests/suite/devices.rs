//! Springs, lifts and doors.

use mazekit::format::read_tiles;
use mazekit::maze::Cell;
use mazekit::platforms::{Graph, LinkKind, Movement};
use mazekit::tiles::Device;

use crate::support::{Run, pipe, sh, with_files};

/// The default jump, on tiles of 16 pixels.
const PHYSICS: &str = "movement = { gravity = 1536, jump-speed = 384, run-speed = 160 }";

fn under_rules(rules: &str, level: &str, command: &str) -> Run {
    let game = format!("{PHYSICS}\nmap.tile = 16\nrule = [{rules}]");
    with_files(&[("game", &game), ("level", level)], &format!("{command} --game game level"))
}

/// The tiles of the notes of one name that a Tiled map of 8x6 tiles gets.
fn notes_of(name: &str, rule: &str, objects: &str) -> Run {
    let level = format!(
        r#"<map width="8" height="6" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#
    );
    let game = format!("{PHYSICS}\nrule = [{{ class = 'it', is = '{name}', {rule} }}]")
        .replace(",  }", " }");
    let script = format!(
        "maze-convert --game game --to tiles level | sed -n 's/^{name}: //p' | paste -sd ';'"
    );
    with_files(&[("game", &game), ("level", &level)], &script)
}

#[test]
fn routes_and_pictures_show_each_device() {
    let cases = [
        "--spring J=6 spring.txt",
        "--lift M lift.txt",
        "--lift M --no-jump lift-up.txt",
        "--door a doors.txt",
    ];
    let script = cases.map(|case| {
        format!("maze-platforms --route {case}; maze-platforms --format picture {case}; maze-platforms --table paths {case} | cut -f 7 | sort -u | xargs;")
    });
    insta::assert_snapshot!(sh(&format!("cd moves; {}", script.concat())).clean());
}

#[test]
fn a_spring_an_air_jump_and_a_dash_make_one_flight() {
    let level = "...............G\n...............#\n".to_owned()
        + &"................\n".repeat(5)
        + "SJ..............\n##..............\n";
    let route = |flags: &str| pipe(&format!("maze-platforms --route --spring J=6 {flags}"), &level);
    route("--air-jumps 1 --dash 5")
        .prints(0, &["spring 6 high, then ", " in the air at ", "dash "]);
    route("--air-jumps 1").eprints(1, &["no route"]);
    route("--dash 5").eprints(1, &["no route"]);
}

#[test]
fn a_converted_level_keeps_its_devices() {
    for (flags, level) in [("--spring J=6", "spring"), ("--lift M", "lift"), ("--door a", "doors")]
    {
        let links = "maze-platforms --table links";
        assert_eq!(
            sh(&format!("maze-convert {flags} --to tiles moves/{level}.txt | {links}")).clean(),
            sh(&format!("{links} {flags} moves/{level}.txt")).clean()
        );
    }
    let foreign = "door: red\n.#\n##\n";
    assert_eq!(pipe("maze-convert --to tiles", foreign).clean(), foreign);
    for mistyped in ["lift: 1,0 out of order", "spring: 0,0"] {
        pipe("maze-convert --to tiles", format!("{mistyped}\n.#\n##\n"))
            .refuses(&["<stdin>:1:1: bad '"]);
    }
}

#[test]
fn numbers_are_devices_too_and_each_is_a_door_of_its_own() {
    let notes = pipe(
        "maze-convert --door 2-3 --lift 4 --spring 5=1.5 --to tiles | grep :",
        "2,3,2,4,5,\n1,1,1,1,1\n",
    );
    assert_eq!(
        notes.clean(),
        "door: 0,0 2\ndoor: 1,0 3\ndoor: 2,0 2\nlift: 3,0\nspring: 4,0 1.5\n"
    );
}

#[test]
fn a_door_leads_to_items_and_into_soft_locks() {
    let level = "##########\n#SaG#a.*##\n#######.##\n";
    pipe("maze-platforms --door a --check", level).prints(0, &["ok: ", "1 item"]);
    let one_way = "door: 2,1 to 5,1\n".to_owned() + &level.replace('a', ".");
    pipe("maze-platforms --check", one_way).prints(1, &["soft-lock: platform 2"]);
}

#[test]
fn a_door_in_the_air_is_entered_in_flight_and_left_falling() {
    let level = "#########\n#.a.#.a.#\n#...#.*.#\n#S..#..G#\n#########\n";
    pipe("maze-platforms --door a --route", level)
        .prints(0, &[" high, then go through the door at (2.5,"]);
    pipe("maze-platforms --door a --check", level).prints(0, &["1 item"]);
    pipe("maze-platforms --door a --no-jump --route", level).eprints(1, &["no route"]);
}

#[test]
fn a_track_in_a_pit_is_one_soft_lock() {
    let level = "S...G\n##.##\n".to_owned() + &"##.##\n".repeat(4) + &"##M##\n".repeat(3);
    let run = pipe("maze-platforms --lift M --check", level);
    run.prints(1, &["soft-lock: platform 2, from (2,6)"]);
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn a_lift_runs_through_a_floor_but_not_through_a_ceiling() {
    let route = |middle: char| {
        let track = [1, 2, 3, 4, 5].map(|y| format!("lift: 1,{y}\n")).concat();
        pipe(
            "maze-platforms --no-jump --route",
            format!("{track}..G\n..#\n...\n#{middle}#\nS..\n#.#\n"),
        )
        .code
    };
    assert_eq!([route('='), route('#')], [0, 1]);
}

#[test]
fn rules_make_devices_of_characters() {
    let rules = "{ name = 'J', is = 'spring', speed = -768 }, { name = 'M', is = 'lift' }, { name = ['a', 'b'], is = 'door' }";
    let notes = under_rules(rules, "JMab\n", "maze-convert --to tiles").clean();
    assert_eq!(notes, "spring: 0,0 12\nlift: 1,0\ndoor: 2,0 a\ndoor: 3,0 b\n....\n");
}

#[test]
fn a_line_is_a_track_as_wide_as_its_lift() {
    let level = r#"<object class="it" x="32" y="16"><polyline points="0,0 48,0"/></object>"#;
    assert_eq!(notes_of("lift", "width = 32", level).clean(), "1,1;2,1;3,1;4,1;5,1\n");
    let upright = r#"<object class="it" x="32" y="16"><polyline points="0,0 0,32"/></object>"#;
    assert_eq!(notes_of("lift", "width = 32", upright).clean(), "1,1;2,1;1,2;2,2;1,3;2,3\n");
}

#[test]
fn a_lift_runs_to_the_objects_that_it_names() {
    let objects = r#"<object id="1" class="it" x="16" y="64" width="16" height="16">
        <properties><property name="Turn" type="object" value="2"/></properties></object>
        <object id="2" x="24" y="40"><point/></object>"#;
    assert_eq!(notes_of("lift", "to = 'turn'", objects).clean(), "1,2;1,3;1,4\n");
}

#[test]
fn a_door_leads_one_way_to_the_object_that_it_names() {
    let door = |target: &str| {
        let objects = format!(
            r#"<object id="1" class="it" x="0" y="0" width="16" height="32">
            <properties><property name="exit" value="{target}"/></properties></object>
            <object id="2" name="hall" x="88" y="80"><point/></object>
            <object id="3" name="twin"/><object id="4" name="twin"/>"#
        );
        notes_of("door", "to = 'exit'", &objects)
    };
    assert_eq!(door("2").clean(), "0,0 to 5,4;0,1 to 5,4\n");
    assert_eq!(door("hall").clean(), door("2").clean());
    door("attic").eprints(2, &["leads to 'attic', which is no other object of this map"]);
    door("twin").eprints(2, &["which is the name of 2 objects"]);
    door("").eprints(2, &["lacks the property"]);
}

#[test]
fn an_entity_names_another_or_a_point() {
    let level = r#"{"identifier": "L", "pxWid": 64, "pxHei": 16, "layerInstances": [{"__identifier": "E", "__type": "Entities",
        "__cWid": 4, "__cHei": 1, "__gridSize": 16, "entityInstances": [
        {"__identifier": "Gate", "iid": "a", "px": [0, 0], "width": 16, "height": 16,
         "fieldInstances": [{"__identifier": "to", "__value": {"entityIid": "b"}}]},
        {"__identifier": "Gate", "iid": "b", "px": [48, 0], "width": 16, "height": 16,
         "fieldInstances": [{"__identifier": "to", "__value": {"cx": 1, "cy": 0}}]}]}]}"#;
    under_rules("{ name = 'Gate', is = 'door', to = 'to' }", level, "maze-convert --to tiles")
        .prints(0, &["door: 0,0 to 3,0\ndoor: 3,0 to 1,0\n"]);
}

#[test]
fn a_device_that_makes_no_sense_is_refused() {
    let convert = |rule: &str| {
        under_rules(&format!("{{ name = 'J', {rule} }}"), "J\n", "maze-convert --to tiles")
    };
    convert("is = 'spring'").refuses(&["game:3:", "a spring needs speed"]);
    convert("is = 'lift', speed = 3").refuses(&["only the rule of a spring has the key 'speed'"]);
    convert("is = 'door', to = 'exit'").refuses(&["this format has no properties"]);
    sh("maze-platforms --spring J moves/spring.txt").refuses(&["CHARS=HEIGHT"]);
    sh("maze-platforms --spring J=0 moves/spring.txt").refuses(&["a height above 0"]);
    sh("maze-platforms --spring J=2000 moves/spring.txt")
        .refuses(&["the height of a spring must be"]);
}

#[test]
fn the_library_adds_and_removes_a_device() {
    let mut map = read_tiles("..\n.#\n.#\n.#\n.#\n##\n".as_bytes()).unwrap();
    let kinds = |map: &_| {
        let graph = Graph::build(map, &Movement::default()).unwrap();
        graph.links_from(1).map(|link| (link.kind(), link.rise())).collect::<Vec<_>>()
    };
    map.add_device(Cell::new(0, 4), Device::Spring(4.5));
    assert_eq!(kinds(&map), [(LinkKind::Spring, 4.5)]);
    map.remove_devices(Cell::new(0, 4));
    assert_eq!(kinds(&map), []);
}

#[test]
fn dividing_a_map_does_not_let_a_lift_sink() {
    let route = |level: &str| {
        let game = "map = { tile = 16, divide = 4 }\nbody.height = 22\nmovement.no-jump = true\nrule = [{ name = '#', is = 'solid' }, { name = 'M', is = 'lift' }, { name = 'S', is = 'start' }, { name = 'G', is = 'goal' }]";
        with_files(&[("game", game), ("level", level)], "maze-platforms --game game --route level")
            .code
    };
    assert_eq!(route("...##...\n...##...\nS......G\n#MMMMMM#\n"), 1);
    assert_eq!(route("...##...\n........\nS......G\n#MMMMMM#\n"), 0);
    assert_eq!(route("....\n...G\n..M#\nSM..\n#M..\n"), 0);
}

#[test]
fn a_wide_door_is_left_anywhere_and_a_sunken_one_on_the_floor() {
    let route = |level: &str| pipe("maze-platforms --door a --as tiles --route", level).code;
    assert_eq!(route("##########\n#S.a#G.aa#\n########.#\n"), 0);
    assert_eq!(route("##########\n#aa.G#a.S#\n#.########\n"), 0);
    assert_eq!(route("door: 5,2 a\n########\n#S.a#aG#\n########\n"), 0);
}

#[test]
fn a_spring_may_lie_in_the_floor() {
    pipe("maze-platforms --route", "spring: 0,5 5\n.G\n.#\n.#\n.#\nS#\n##\n")
        .prints(0, &["spring 5 high"]);
}

#[test]
fn a_device_that_can_do_nothing_gets_a_warning() {
    let level = "door: 1,2 to 0,3\n.J....\n......\nS..a.G\n######\n";
    pipe("maze-platforms --spring J=5 --door a", level).eprints(
        0,
        &[
            "the spring at (1,0) does nothing",
            "the door at (3,2) leads nowhere: no other has",
            "the door at (1,2) leads nowhere: the body does not fit",
        ],
    );
}

#[test]
fn no_check_passes_with_a_device_that_can_do_nothing() {
    for tool in ["maze-platforms --check", "maze-game"] {
        let lone = "the door at (2,0) leads nowhere: no other has its character or name";
        pipe(&format!("{tool} --door a -"), "S.a.G\n#####\n").refuses(&[lone, "make it open"]);
        pipe(&format!("{tool} --spring J=5 -"), "..J..\n.....\nS...G\n#####\n")
            .refuses(&["spring at (2,0)"]);
        pipe(&format!("{tool} --door a -"), "S.a........G\n###........#\n")
            .prints(1, &["no route"])
            .eprints(1, &[lone]);
    }
    let game = r##"rule = [{ name = "#", is = "solid" }, { name = "S", is = "start" }, { name = "G", is = "goal" },
        { name = "k", is = "item" }, { name = "B", is = "solid", needs = "k" }, { name = "J", is = "spring", height = 1 }]
        map.tile = 1"##;
    let files = [("game.toml", game), ("a.txt", "Sk.J.G\n###B##\n")];
    crate::support::with_files(&files, "maze-game a.txt").prints(0, &["ok"]);
}

#[test]
fn a_route_goes_through_no_more_doors_than_it_must() {
    let run =
        pipe("maze-platforms --door a --as tiles --route", "#######\n#S#a#G#\n#a###a#\n#######\n");
    assert_eq!(run.clean().matches("door").count(), 1);
}
