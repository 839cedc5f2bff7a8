//! The platform graph, its paths and its routes.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{expectations, pipe, sh};

#[test]
fn the_reference_levels_have_their_exact_graphs() {
    let joined = |list: &Value, spell: fn(&Value) -> String| {
        list.as_array().unwrap().iter().map(spell).collect::<Vec<_>>().join(" ")
    };
    for row in expectations("platforms/expected.tsv") {
        let found = sh(&format!(
            "maze-platforms --format json --route --check {} platforms/{}",
            row[1], row[0]
        ))
        .json();
        let findings = found["check"]["findings"].as_array().unwrap().iter();
        let soft_locks: Value =
            findings.filter(|own| own["kind"] == "soft-lock").cloned().collect();
        let soft_locks = joined(&soft_locks, |own| own["platform"].to_string());
        let has_route = found["route"].is_object();
        let summary = [
            joined(&found["platforms"], |p| format!("{}:{}-{}", p["y"], p["x0"], p["x1"])),
            joined(&found["links"], |link| {
                format!("{}>{}:{}", link["from"], link["to"], link["kind"].as_str().unwrap())
            }),
            if has_route { "yes" } else { "no" }.into(),
            if has_route && soft_locks.is_empty() { "none".into() } else { soft_locks },
        ];
        assert_eq!(summary, row[2..], "{} {}", row[0], row[1]);
    }
}

#[test]
fn a_gap_splits_a_platform_from_the_body_s_width_on() {
    let links = |width| {
        pipe(
            &format!("maze-platforms --body {width}x1 --table links --no-header | cut -f 2-4"),
            ".....\n##.##\n",
        )
        .clean()
    };
    assert_eq!(
        [1.2, 1.0, 0.8].map(links),
        ["", "0\t1\tfall\n1\t0\tfall\n", "0\t1\tjump\n1\t0\tjump\n"]
    );
}

#[test]
fn a_route_is_told_in_steps_and_drawn() {
    assert_snapshot!(sh("maze-platforms --route levels/cave.txt; maze-platforms --format picture levels/cave.txt").clean());
}

#[test]
fn an_unmarked_level_runs_from_the_lowest_left_to_the_far_right() {
    pipe("maze-platforms --route", "#.....\n.....#\n###...\n")
        .prints(0, &["start at (0.5,2)", "goal at (5.5,1)"]);
    pipe("maze-platforms --route --start 0,0 --goal 9,0", "..........\n##.......#\n")
        .eprints(1, &["no route", "the closest it gets is (1.5,1) on platform 0"]);
    sh("maze-gen 3x3 | maze-platforms --check").refuses(&["on the roof", "--start"]);
    sh("maze-gen 5x1 | maze-solve | maze-platforms --route")
        .prints(0, &["start at (1.5,2)", "goal at (9.5,2)"]);
}

#[test]
fn check_names_soft_locks_and_items_out_of_reach_and_an_edit_mends_them() {
    sh("maze-platforms --check levels/cave.txt")
        .prints(1, &["soft-lock: platform 7, from (4,11) to (4,11)"]);
    sh("maze-platforms --check --set 4,9=# levels/cave.txt").prints(0, &["ok"]);
    let sealed = "###c##\n####*#\n.*....\nS....G\n######\n";
    let run = pipe("maze-platforms --check", sealed);
    run.prints(1, &["the cherry at (3,0) cannot be touched"]);
    assert_eq!(run.stdout.lines().count(), 1);
    pipe("maze-platforms --check --set 3,1=.", sealed).prints(0, &["3 items"]);
}

#[test]
fn bad_options_get_clear_errors() {
    let errors = [
        ("--jump-height 0", "jump height"),
        ("--jump-height inf", "jump height"),
        ("--jump-distance NaN", "jump distance"),
        ("--max-fall -1", "longest fall"),
        ("--body 30x1", "wider than the map"),
        ("--body 1", "WxH"),
        ("--set 99,0=#", "outside"),
        ("--set '0,0=?'", "no '?'"),
        ("--route --start 0,7", "solid"),
        ("--table ledges", "platforms, links, items"),
    ];
    for (flags, phrase) in errors {
        sh(&format!("maze-platforms {flags} levels/cave.txt")).refuses(&[phrase]);
    }
}
