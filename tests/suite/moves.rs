//! The moves beyond walking, jumping and climbing.

use crate::support::{expectations, pipe, sh, with_files};

#[test]
fn each_small_case_has_a_route_just_if_it_should() {
    for row in expectations("moves/expected.tsv") {
        let run = sh(&format!("cd moves; {}", row[0]));
        match row[1].parse().unwrap() {
            0 => run.prints(0, &[&row[2]]),
            code => run.eprints(code, &[&row[2]]),
        };
    }
}

/// The links of a level under some keys of `[movement]` are those under some flags, and not those
/// without. A tile is 16 pixels.
#[track_caller]
fn assert_same(keys: &str, flags: &str, level: &str) {
    let game = format!(
        "map.tile = 16\nrule = [{{ name = '#', is = 'solid' }}, {{ name = '^', is = 'hazard' }}, {{ name = ['S', 'G'], is = 'open' }}]\n[movement]\n{keys}"
    );
    let links = |flags: &str| {
        let script = format!("maze-platforms --table links {flags} level");
        let run = with_files(&[("game", &game), ("level", level)], &script);
        assert_eq!(run.code, 0, "{run:#?}");
        run.stdout
    };
    assert_eq!(links("--game game"), links(flags), "{keys}");
    assert_ne!(links(flags), links(""), "{flags}");
}

/// They make the default jump, at 10 tiles a second.
const JUMP: &str = "gravity = 1536\njump-speed = 384\nrun-speed = 160\n";
const LEDGES: &str = ".....................\n##..##.......#.......\n.....................\n.....................\n.........#..........#\n";

#[test]
fn a_game_file_says_how_the_body_jumps() {
    assert_same(&format!("{JUMP}fixed-jump = true"), "--fixed-jump", LEDGES);
    assert_same("gravity = 1536\nrun-speed = 160\nno-jump = true", "--no-jump", LEDGES);
}

#[test]
fn a_game_file_gives_a_falling_speed_in_pixels() {
    assert_same(&format!("{JUMP}max-fall-speed = 80"), "--max-fall-speed 0.5", LEDGES);
    let check = "maze-platforms --game game level";
    with_files(&[("game", "movement.max-fall-speed = 80"), ("level", LEDGES)], check)
        .refuses(&["game:1:27: max-fall-speed needs run-speed"]);
    sh("maze-platforms --max-fall-speed 0 levels/cave.txt").refuses(&["from 0.01 to 1000 times"]);
}

#[test]
fn a_game_file_gives_the_moves_in_the_air() {
    assert_same(&format!("{JUMP}coyote = 0.25"), "--coyote 2.5", LEDGES);
    // It rises by 24 pixels and by 12, and lands after five frames.
    let by_frame = "fps = 8\ngravity = 12\njump-speed = 36\nrun-speed = 20\n";
    let jump = "--jump-height 2.25 --jump-distance 6.25";
    assert_same(&format!("{by_frame}coyote = 0.25"), &format!("{jump} --coyote 2.5"), LEDGES);
    assert_same("air-jumps = 1\ndash = 64", "--air-jumps 1 --dash 4", LEDGES);
}

#[test]
fn a_route_names_each_move_in_the_air() {
    let route = |flags: &str| format!("maze-platforms --route {flags};");
    let script =
        ["--coyote 2 gap-6.txt", "--air-jumps 2 ledge-7.txt", "--dash 4 --air-jumps 1 gap-12.txt"]
            .map(route);
    insta::assert_snapshot!(
        sh(&format!(
            "cd moves; {} maze-platforms --dash 4 --air-jumps 1 --paths --format json gap-12.txt",
            script.concat()
        ))
        .clean()
    );
}

#[test]
fn a_link_needs_no_more_than_it_must() {
    let kinds =
        "maze-platforms --air-jumps 1 --dash 4 --table links --no-header | cut -f 2-4 | grep ^0";
    let level = "...................\n#..#....#....#....#\n";
    assert_eq!(pipe(kinds, level).clean(), "0\t1\tjump\n0\t2\tair-jump\n0\t3\tdash\n");
}

#[test]
fn too_many_moves_are_refused() {
    sh("maze-platforms --air-jumps 9 levels/cave.txt").refuses(&["over the limit of 8"]);
    sh("maze-platforms --dash 1 --jump-height 101 levels/cave.txt")
        .refuses(&["from 0.01 to 100 tiles"]);
    sh("maze-platforms --dash -1 levels/cave.txt").refuses(&["the dash must be from 0"]);
}

#[test]
fn a_flight_of_steps_is_one_walk() {
    let hill = "......\n..##..\nS####G\n######\n";
    assert_eq!(
        pipe("maze-platforms --no-jump --step 1 --route", hill).clean(),
        "<stdin>:\nstart at (0.5,3) on platform 3\nwalk to x=5.5\ngoal at (5.5,3) on platform 4, at a cost of 5\n"
    );
    assert_same("step = 16", "--step 1", hill);
}

#[test]
fn a_step_needs_room_for_the_head() {
    let route = |level: &str| pipe("maze-platforms --no-jump --step 1 --route", level).code;
    assert_eq!([route("..G\nS.#\n###\n"), route("##G\nS.#\n###\n")], [0, 1]);
}

#[test]
fn a_divided_polygon_is_a_slope_that_can_be_walked() {
    let level = r#"<map width="6" height="4" tilewidth="16" tileheight="16"><objectgroup>
        <object name="ground" x="0" y="48"><polygon points="0,0 16,0 80,-32 96,-32 96,16 0,16"/></object>
        <object name="start" x="2" y="36" width="12" height="12"/><object name="goal" x="82" y="4" width="12" height="12"/>
        </objectgroup></map>"#;
    let game = "map.divide = 4\nmovement.no-jump = true\nrule = [{ name = 'ground', is = 'solid' }, { name = 'start', is = 'start' }, { name = 'goal', is = 'goal' }]";
    let route = |flags: &str| {
        with_files(
            &[("game", game), ("level", level)],
            &format!("maze-platforms --game game --route {flags} level"),
        )
    };
    route("").eprints(1, &["no route"]);
    let walked = route("--step 0.25");
    assert_eq!((walked.code, walked.stdout.lines().count()), (0, 4), "{walked:?}");
}

#[test]
fn what_lies_in_a_tunnel_is_reached_by_crawling() {
    let run = |flags: &str| {
        pipe(
            &format!("maze-platforms --body 0.6x1.7 {flags}"),
            "...#####\n".repeat(5) + "S...*.G#\n########\n",
        )
    };
    run("--check").prints(1, &["no route", "the pellet at (4,5) cannot be touched"]);
    run("--crouch 0.8 --check").prints(0, &["ok: ", "1 item"]);
    run("--crouch 0.8 --route").prints(0, &["walk to x=2.7\ncrawl to touch the goal\n"]);
    assert_same(
        "crouch = 8\n[body]\nwidth = 8\nheight = 24",
        "--crouch 0.5 --body 0.5x1.5",
        "..#..\n.....\n#####\n",
    );
}

const SHAFT: &str = ".....G\n#..###\n#..###\n#..###\n#..###\n#..###\n#S.###\n######\n";

#[test]
fn a_wall_jump_is_told_with_its_place() {
    assert_eq!(
        pipe("maze-platforms --wall-jump 1 --route | sed -n 4p", SHAFT).clean(),
        "jump 3 high, then jump 3 high off the wall at (1.4,4) to (2.6,1) on platform 1\n"
    );
    sh("maze-platforms --wall-jump 1 --route moves/shaft.txt")
        .prints(0, &["then jump off the walls 3 times, first at (1.4,10) and last at ("]);
    assert_same("wall-jump = 16", "--wall-jump 1", SHAFT);
}

#[test]
fn a_hazard_is_no_wall_to_jump_off() {
    let spiked = ".....G\n^..###\n^..^##\n^..^##\n^..^##\n^..^##\n^..^##\n^S.^##\n######\n";
    pipe("maze-platforms --wall-jump 1 --route", spiked).eprints(1, &["no route"]);
}

#[test]
fn the_links_of_a_wall_jumper_grow_in_step_with_the_level() {
    let links = |pillars: usize| {
        let level = ["....", "....", "#...", "#..."].map(|row| row.repeat(pillars)).join("\n");
        let script = "maze-platforms --wall-jump 1 --table links --no-header";
        pipe(script, level).clean().lines().count()
    };
    // Each pillar leads to two on either side.
    assert_eq!([10, 100].map(links), [34, 394]);
}

#[test]
fn a_graph_that_would_take_gigabytes_is_refused() {
    let room = ("#..".repeat(100) + "\n" + &"...".repeat(100) + "\n").repeat(40);
    pipe("maze-platforms --jump-height 1000 --jump-distance 100000", &room)
        .refuses(&["more than 4000000 steps", "give a lower or shorter jump"]);
    pipe("maze-platforms --jump-distance 100000", &room).refuses(&["more than 25000000 points"]);
}
