//! How close a check was, and the edits that mend it.

use insta::assert_snapshot;
use mazekit::maze::Cell;
use mazekit::platforms::{Finding, Graph, Movement, PlayOptions, Playthrough, Verdict};
use mazekit::tiles::{Legend, Tile, TileMap};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::replay::replay;
use crate::simulation::World;
use crate::support::{pipe, seeded, sh};
use crate::sweep::{all_moves, any_levels, levels, mark_start, movements, picture_of};

fn shrunk(movement: &Movement, percent: i32) -> Movement {
    let mut own = movement.clone();
    own.jump_height = own.jump_height * f64::from(100 - percent) / 100.0;
    own.jump_distance = own.jump_distance * f64::from(100 - percent) / 100.0;
    own
}

fn played<T>(map: &TileMap, movement: &Movement, ask: impl Fn(&Playthrough<'_>) -> T) -> T {
    let graph = Graph::build(map, movement).unwrap();
    ask(&Playthrough::new(map, &graph, PlayOptions::default()).unwrap())
}

fn check(map: &TileMap, movement: &Movement) -> Verdict {
    let graph = Graph::build(map, movement).unwrap();
    Playthrough::new(map, &graph, PlayOptions::default()).unwrap().check()
}

/// With a start on a platform and a goal anywhere else.
fn with_ends(mut map: TileMap, movement: &Movement, start: Index, goal: Index) -> Option<TileMap> {
    let graph = Graph::build(&map, movement).unwrap();
    let start = mark_start(&mut map, &graph, start)?;
    let goal = map.size().cells().nth(goal.index(map.size().area()))?;
    map.notes_mut().set_route(start, &[goal], None);
    Some(map)
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The search stops at a goal, and the route flies through it.
    #[test]
    fn a_check_finds_a_route_just_if_there_is_one(map in any_levels(), movement in all_moves(), start: Index, goal: Index) {
        let Some(map) = with_ends(map, &movement, start, goal) else { return Ok(()) };
        let [by_links, by_search] = played(&map, &movement, |play| [play.route().is_some(), !play.check().failures.iter().any(Finding::is_no_route)]);
        prop_assert_eq!(by_links, by_search, "\n{}", picture_of(&map));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Where deaths count, every move is swept. Without a goal they change nothing else.
    #[test]
    fn to_sweep_fewer_moves_where_they_are_enough_loses_no_item(mut map in any_levels(), movement in all_moves(), start: Index, items: [Index; 2]) {
        let graph = Graph::build(&map, &movement).unwrap();
        prop_assume!(mark_start(&mut map, &graph, start).is_some());
        let cells: Vec<_> = map.size().cells().collect();
        for item in items {
            map.set_item(*item.get(&cells), Some("coin"));
        }
        let verdicts = [false, true].map(|respawns| {
            let mut options = PlayOptions::default();
            (options.respawns, options.guesses_ends) = (respawns, false);
            Playthrough::new(&map, &graph, options).unwrap().check()
        });
        prop_assert_eq!(&verdicts[0], &verdicts[1], "{}", picture_of(&map));
    }

    #[test]
    fn there_is_a_route_at_the_slack_and_none_at_the_next_percent(map in any_levels(), movement in prop_oneof![3 => movements(), 1 => all_moves()], start: Index, goal: Index) {
        let Some(map) = with_ends(map, &movement, start, goal) else { return Ok(()) };
        let has_route = |percent| !check(&map, &shrunk(&movement, percent)).failures.iter().any(Finding::is_no_route);
        let Some(slack) = played(&map, &movement, |play| play.slack().unwrap()) else {
            prop_assert!(!has_route(-300));
            return Ok(());
        };
        if slack.percent < 97 {
            prop_assert_eq!([slack.percent, slack.percent + 1].map(has_route), [true, false], "{:?} in\n{}", slack, picture_of(&map));
        }
        if let Some(link) = slack.deciding.filter(|_| slack.percent < 97) {
            replay(&World { map: &map, movement: &shrunk(&movement, slack.percent) }, &link)?;
        }
    }

    #[test]
    fn each_suggestion_mends_and_none_is_missed_for_a_route(map in levels(), movement in movements(), start: Index, goal: Index) {
        let Some(map) = with_ends(map, &movement, start, goal) else { return Ok(()) };
        let before = check(&map, &movement);
        let suggestions = played(&map, &movement, |play| play.suggestions(&before, 0, &Legend::standard()));
        let edited = |tile: Cell, character: char| {
            let mut map = map.clone();
            map.write_character(&[tile], character, &Legend::standard());
            check(&map, &movement).failures
        };
        let key = |finding: &Finding| (finding.kind(), finding.place());
        for edit in &suggestions.edits {
            let after = edited(edit.tile, edit.character);
            prop_assert!(after.iter().all(|own| before.failures.iter().any(|old| key(old) == key(own))));
            prop_assert!(edit.mends.iter().all(|&nth| after.iter().all(|own| key(own) != key(&before.failures[nth]))));
        }
        if suggestions.edits.is_empty() && matches!(before.failures[..], [Finding::NoRoute(_)]) {
            let is_an_end = |tile: &Cell| map.starts().chain(map.notes().goals()).any(|own| own == *tile);
            for tile in map.size().cells().filter(|tile| !is_an_end(tile)) {
                let character = if map.tile(tile) == Tile::Open { '#' } else { '.' };
                prop_assert!(!edited(tile, character).is_empty(), "{} at {} in\n{}", character, tile, picture_of(&map));
            }
        }
    }
}

#[test]
fn the_slack_is_told_with_its_move_and_ends_in_a_table() {
    let run = sh(
        "cd physics; maze-platforms --slack ledge-3.txt ledge-4.txt gap-5.txt ledge-2.txt low-roof.txt",
    );
    run.exits(1);
    assert_snapshot!(run.stdout);
}

#[test]
fn the_picture_marks_the_move_that_decides() {
    assert_snapshot!(sh("maze-platforms --slack --format picture physics/gap-5.txt").stdout);
    sh("maze-platforms --slack --format svg physics/gap-5.txt").prints(0, &[">slack 16%<"]);
}

#[test]
fn a_walk_has_all_the_slack_and_a_wall_has_none() {
    let slack = |level: &str| {
        pipe("maze-platforms --slack --format json", level).json()["check"]["slack"].clone()
    };
    assert_eq!(slack("S..G\n####\n"), json!(100));
    assert_eq!(slack("#####\n#S#G#\n#####\n"), json!(null));
}

#[test]
fn a_margin_is_met_at_its_own_figure() {
    sh("maze-platforms --margin 33 physics/ledge-2.txt").prints(0, &["ok: "]);
    sh("maze-platforms --margin 34 physics/ledge-2.txt")
        .prints(1, &["tight: the slack is only 33%"]);
    sh("maze-platforms --margin 34 --suggest physics/ledge-2.txt")
        .prints(1, &["--set '2,2=#' mends it"]);
}

#[test]
fn a_suggestion_can_be_pasted_and_leaves_the_pit_in_play() {
    let run = sh("maze-platforms --suggest levels/cave.txt");
    let edits: Vec<_> = run
        .stdout
        .lines()
        .filter_map(|line| line.split_once(": --")?.1.strip_suffix(" mends it"))
        .collect();
    assert_eq!(edits.len(), 3, "{run:?}");
    for edit in edits {
        sh(&format!("maze-platforms --check levels/cave.txt --{edit}")).prints(0, &["ok: "]);
        sh(&format!("maze-platforms --route --goal 4,10 levels/cave.txt --{edit}")).exits(0);
    }
}

#[test]
fn where_no_tile_mends_a_level_the_slack_is_given() {
    let level = format!("S{0}G\n#{0}#\n", ".".repeat(14));
    pipe("maze-platforms --suggest", level)
        .prints(1, &["no single tile near there mends it", "slack -164%"]);
}
