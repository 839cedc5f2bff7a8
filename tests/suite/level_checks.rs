//! What a check of a level may say.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{pipe, scratch, sh};

const CHECK: &str = "maze-platforms --check";
const ROUTE: &str = "maze-platforms --route";
const OK: &str = "<stdin>: ok: the goal is in reach from everywhere that the start leads\n";

#[test]
fn a_goal_is_touched_where_it_is_and_is_not_dropped_to_the_floor() {
    assert_eq!(
        sh("maze-platforms --check games/goal-in-the-sky.txt").stdout,
        "games/goal-in-the-sky.txt: no route from (0.5,9) on platform 0 to the goal at (6,0); the closest it gets is (6.5,9) on platform 0\n"
    );
    // The feet rise by 3, and the head is 0.9 above them.
    let above = |rows: usize| format!("..G\n{}S..\n###\n", "...\n".repeat(rows - 1));
    assert_eq!([3, 4].map(|rows| pipe(CHECK, above(rows)).code), [0, 1]);
    let routes = "for level in exit-over-pit exit-down-ladder; do maze-platforms --route --check games/$level.txt; done";
    assert_snapshot!(sh(routes).clean());
    pipe("maze-platforms --check --set 2,0=#", "S.G\n###\n")
        .prints(1, &["inside a solid or hazard tile"]);
}

#[test]
fn a_goal_that_a_flag_gives_must_be_touched_too() {
    sh("maze-platforms --route --goal 6,0 games/goal-in-the-sky.txt")
        .eprints(1, &["no route from (0.5,9) on platform 0 to the goal at (6,0)"]);
    assert!(
        sh("maze-platforms --route --goal 6,6 games/goal-in-the-sky.txt")
            .clean()
            .contains("jump 2 high to touch the goal")
    );
}

#[test]
fn what_lies_beyond_a_goal_in_the_air_is_no_soft_lock() {
    let shaft = |top: &str| format!("S...\n{top}\n##.#\n##.#\n##.#\n##.#\n##.#\n####\n");
    assert_eq!(pipe(CHECK, shaft("##G#")).clean(), OK);
    pipe(CHECK, shaft("#G..")).prints(1, &["soft-lock", "(2,7)"]);
}

#[test]
fn a_check_guesses_no_end_and_a_route_names_its_guess() {
    sh("maze-platforms --check games/goal-deleted.txt").refuses(&["no goal is marked", "--goal"]);
    pipe(CHECK, "..G\n###\n").refuses(&["no start is marked", "--start"]);
    for room in
        ["#####\n#...#\n#####\n", ".....\n#####\n#...#\n#####\n", "##.###\n#....#\n######\n"]
    {
        pipe(ROUTE, room).refuses(&["no start is marked", "on the roof", "--start"]);
        pipe(ROUTE, room.replace("#...", "#S..")).refuses(&["no goal is marked", "--goal"]);
        pipe("maze-platforms --format picture", room).eprints(0, &["warning", "on the roof"]);
    }
    let outdoors = "............\n############\n#.##########\n############\n";
    pipe(ROUTE, outdoors).eprints(0, &["guessed: (0.5,1)"]);
    pipe(ROUTE, "#####\n#....\n#S...\n#####\n").eprints(0, &["the far right, at (4.5,3)"]);
}

#[test]
fn an_item_that_costs_a_life_fails_the_check() {
    sh("maze-platforms --check games/coin-by-dying.txt").prints(
        1,
        &["deadly item: the power-pellet at (3,5) can be touched only on the way to death"],
    );
    // From the ledge on the right, an item above its level is a hop there and back.
    let pit = |item: usize| {
        let rows = (0..7).map(|y| {
            if y == item {
                "##*....\n"
            } else if y == 3 {
                "##...##\n"
            } else {
                "##.....\n"
            }
        });
        format!("S......\n{}", rows.collect::<String>())
    };
    let is_deadly =
        |item| pipe("maze-platforms --check --goal 6,3", pit(item)).stdout.contains("deadly item");
    assert_eq!([0, 2, 4, 5].map(is_deadly), [false, false, true, true]);
    pipe(CHECK, "S..\n#*#\n#G#\n").clean();
    pipe(CHECK, "S..\n...\n*..\n...\n...\n...\n...\n...\n..G\n###\n").clean();
}

const FAULTY: &str = "..........*\n...........\n.###.......\n...........\n...........\n...........\n...........\nS.........G\n##.###o####\n##.###.####\n##.###.####\n##.###.####\n##.###.####\n######.####\n";

#[test]
fn findings_are_data_in_json() {
    let check = &pipe("maze-platforms --check --format json", FAULTY).json()["check"];
    let findings = check["findings"].as_array().unwrap().iter();
    let data: Vec<_> = findings
        .map(|found| json!([found["kind"], found["x"], found["y"], found["status"], found["file"]]))
        .collect();
    assert_eq!(
        json!(data),
        json!([
            ["unreachable-item", 10, 0, "failure", "<stdin>"],
            ["deadly-item", 6, 8, "failure", "<stdin>"],
            ["soft-lock", 2, 13, "failure", "<stdin>"]
        ])
    );
    let missed = sh("maze-platforms --check --format json games/goal-in-the-sky.txt").json();
    assert_eq!(missed["check"]["findings"][0]["closest"], json!([6.5, 9]));
}

#[test]
fn the_picture_of_a_check_shows_its_findings_and_not_harmless_ledges() {
    let draw = "maze-platforms --check --format picture";
    assert_snapshot!(
        pipe(draw, FAULTY).stdout + &sh(&format!("{draw} games/goal-in-the-sky.txt")).stdout
    );
    let svg = pipe("maze-platforms --check --format svg", FAULTY).stdout;
    assert!(svg.contains(">soft-lock<") && svg.contains(">unreachable item<"));
    let red_boxes = "fill=\"#d6333c\" shape-rendering";
    assert!(
        !svg.contains(red_boxes)
            && pipe("maze-platforms --format svg", FAULTY).clean().contains(red_boxes)
    );
}

#[test]
fn a_png_has_the_colour_of_alarm_just_where_there_is_a_finding() {
    let has_alarm = |level: &str| {
        let hex = scratch(
            "maze-platforms --check -o level.png 2>/dev/null; od -An -v -tu1 level.png",
            level,
        )
        .stdout;
        let bytes: Vec<u8> = hex.split_whitespace().map(|byte| byte.parse().unwrap()).collect();
        let mut image = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; image.output_buffer_size().unwrap()];
        image.next_frame(&mut pixels).unwrap();
        pixels.as_chunks().0.contains(&[0xff, 0x6a, 0x00])
    };
    assert_eq!([FAULTY, "S.G\n###\n"].map(has_alarm), [true, false]);
}
