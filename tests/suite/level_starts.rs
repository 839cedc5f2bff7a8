//! Where play begins: at every start, in the air, and as the editor counts.

use serde_json::json;

use crate::support::{pipe, with_files};
use crate::tiled_objects::{floor, map, objects};

const CHECK: &str = "maze-platforms --check";

#[test]
fn every_start_must_lead_to_a_goal() {
    pipe(CHECK, "S.G.S\n#####\n").prints(0, &["from everywhere that any start leads"]);
    let walled_off = "S.G^^^^^^^^S\n############\n";
    pipe(CHECK, walled_off).prints(1, &["no route from the start at (11.5,1) on platform 1"]);
    let report = pipe(&format!("{CHECK} --format json"), walled_off).json();
    assert_eq!(report["check"]["findings"][0]["start"], json!([11.5, 1]));
    pipe(&format!("{CHECK} --start 0,0"), walled_off).prints(0, &["ok: "]);
    pipe("maze-platforms --route", walled_off).refuses(&["second"]);
    let crowd = format!("{}G\n{}\n", "S".repeat(257), "#".repeat(258));
    pipe(CHECK, &crowd).refuses(&["a second start", "--solid"]);
    let game = "rule = [{ name = '#', is = 'solid' }, { name = 'S', is = 'start' }, { name = 'G', is = 'goal' }]";
    with_files(&[("a", &crowd), ("g", game)], &format!("{CHECK} --game g a"))
        .refuses(&["257 starts", "limit of 256"]);
}

#[test]
fn the_picture_of_a_check_shows_every_start_and_its_platform() {
    let picture =
        pipe(&format!("{CHECK} --format picture"), "S.G^^^^^^^^..S\n##############\n").stdout;
    assert_eq!([picture.matches('S').count(), picture.matches('1').count()], [2, 1], "{picture}");
}

#[test]
fn an_item_is_in_reach_if_some_start_leads_to_it() {
    let ledge = "c...\n#...\n#...\n#...\n#...\n#S.G\n####\n";
    pipe(CHECK, ledge).prints(1, &["the cherry at (0,0)"]);
    pipe(CHECK, ledge.replace("c...\n#.", "cS..\n##")).prints(0, &["with 1 item"]);
}

#[test]
fn the_body_steers_as_it_falls_from_a_start() {
    // A fall of 3 tiles carries it 2.5 sideways, and its side reaches 0.4 further.
    let ledge_at = |x: usize| format!("S....\n.....\n.....\n....G\n{:.>5}\n", "#".repeat(5 - x));
    assert_eq!([3, 4].map(|x| pipe(CHECK, ledge_at(x)).code), [0, 1]);
    pipe("maze-platforms --route", ledge_at(3)).prints(0, &["start at (2.6,4) on platform 0"]);
    pipe(CHECK, ledge_at(4)).prints(1, &["the start (0,0) has no platform below it"]);
    pipe(CHECK, "S..G\n.H##\n.H..\n").prints(0, &["ok: "]);
}

#[test]
fn what_a_falling_start_can_steer_to_is_part_of_the_check() {
    let shaft = |top: &str| format!("{top}{}.G..\n####\n", "....\n".repeat(5));
    pipe(CHECK, shaft("S...\n....\n..c.\n")).prints(0, &["with 1 item"]);
    pipe(CHECK, shaft("S...\n...c\n....\n")).prints(1, &["the cherry at (3,1)"]);
    let trap = format!("S..\n...\n...\n{}G#.\n###\n", ".#.\n".repeat(4));
    pipe(CHECK, trap).prints(1, &["soft-lock"]);
}

#[test]
fn a_start_whose_box_is_sunk_in_the_floor_stands_on_it() {
    let ends = r#"<object name="Player" x="0" y="40" width="16" height="16"/>
        <object name="Exit" x="80" y="32" width="16" height="16"/>"#;
    pipe("maze-platforms --route --check", map(&(floor("1,1,1,1,1,1") + &objects(ends))))
        .prints(0, &["start at (0.5,3)", "ok: "]);
}

#[test]
fn places_count_from_the_editor_s_origin() {
    let level = "origin: -8,-3\nS.#...\n######\n";
    let flags = "maze-platforms --check --jump-height 0.5 --goal -3,-3";
    pipe(flags, level)
        .prints(1, &["no route from (-7.5,-2) on platform 1 to the goal at (-2.5,-2)"]);
    pipe(&format!("{flags} --set -6,-3=."), level).prints(0, &["ok: "]);
    pipe(&format!("{flags} --start -9,-3"), level)
        .refuses(&["(-9,-3) is outside the 6x2 map", "from -8,-3"]);
    let game = "check.accept = ['a -3,-3']\nrule = [{ name = '#', is = 'solid' }, { name = 'S', is = 'start' }]";
    with_files(&[("a", level), ("g", game)], &format!("{flags} --game g a"))
        .prints(0, &["accepted"]);
}
