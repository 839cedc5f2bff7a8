//! A flag that does nothing is a doubt or gets a remark, and one that does something gets no word.

use crate::support::{TOOLS, pipe, sh};

const MAZE: &str = "6 14 8\n1 3 8\n";
const DRAWING: &str = "+---+---+\n|       |\n+---+---+\n";
const LEVEL: &str = "S..H.G\n##.###\n";
const GRID: &str = "0,0,2,\n1,1,1\n";
const TILED: &str =
    "{\"layers\": [{\"name\": \"a\", \"width\": 2, \"height\": 1, \"data\": [2, 0]}]}";

/// A flag with its value, then a command and an input where it is idle, and where it is not.
type Case = (&'static str, [&'static str; 2], [&'static str; 2]);

const CASES: &[Case] = &[
    ("--bits nesw", ["maze-draw", DRAWING], ["maze-draw", MAZE]),
    ("--flip", ["maze-check", DRAWING], ["maze-check", "2 8\n"]),
    ("--transpose", ["maze-stats", LEVEL], ["maze-stats", "2\n8\n"]),
    ("--cell 3x1", ["maze-solve", MAZE], ["maze-solve", DRAWING]),
    ("--ink dark", ["maze-check", MAZE], ["maze-draw --format png | maze-check", MAZE]),
    ("--legend default", ["maze-walls", GRID], ["maze-walls", LEVEL]),
    ("--layer a", ["maze-draw", MAZE], ["maze-draw", TILED]),
    ("--map L0", ["maze-draw", MAZE], ["maze-draw games/mini.ldtk", ""]),
    ("--solid H", ["maze-walls", MAZE], ["maze-walls", LEVEL]),
    ("--empty 3", ["maze-walls", GRID], ["maze-walls", "0,3,\n1,1\n"]),
    ("--one-way 2", ["maze-walls", LEVEL], ["maze-walls", TILED]),
    ("--ladder 1-2", ["maze-walls", MAZE], ["maze-walls", GRID]),
    ("--hazard L", ["maze-platforms", TILED], ["maze-platforms --set 1,0=L", LEVEL]),
    ("--item H=key", ["maze-walls", GRID], ["maze-walls", LEVEL]),
    ("--spring H=4", ["maze-walls", GRID], ["maze-platforms", LEVEL]),
    ("--lift 2", ["maze-walls", LEVEL], ["maze-platforms", TILED]),
    ("--door 2", ["maze-walls", LEVEL], ["maze-platforms", "2,0,2,\n1,1,1\n"]),
    ("--as maze", ["maze-walls", MAZE], ["maze-stats", LEVEL]),
    ("--color always", ["maze-draw --format svg", MAZE], ["maze-draw", MAZE]),
    ("--color always", ["maze-stats", MAZE], ["maze-check", MAZE]),
    ("--width 2", ["maze-draw --format svg", MAZE], ["maze-draw", LEVEL]),
    ("--height 2", ["maze-draw --format svg", MAZE], ["maze-draw", MAZE]),
    ("--trim", ["maze-draw --format svg", MAZE], ["maze-draw", MAZE]),
    ("--debug", ["maze-draw", LEVEL], ["maze-draw --style outline", LEVEL]),
    ("--cell-size 9", ["maze-draw", MAZE], ["maze-draw --format svg", LEVEL]),
    ("--wall-thickness 2", ["maze-draw", MAZE], ["maze-draw --format svg", MAZE]),
    ("--style heavy", ["maze-draw", LEVEL], ["maze-draw --format svg", MAZE]),
    ("--start 0,0", ["maze-draw", MAZE], ["maze-draw --label distance", MAZE]),
    ("--start 0,0", ["maze-platforms", LEVEL], ["maze-platforms --route", LEVEL]),
    ("--goal 1,0", ["maze-platforms --format dot", LEVEL], ["maze-platforms --format svg", LEVEL]),
    ("--paths", ["maze-platforms --route", LEVEL], ["maze-platforms --format csv", LEVEL]),
    ("--table rings", ["maze-walls --format json", MAZE], ["maze-walls --format csv", MAZE]),
    ("--table cells", ["maze-convert --to sql", MAZE], ["maze-convert --to csv", MAZE]),
    ("--no-header", ["maze-convert --to hex", MAZE], ["maze-walls", MAZE]),
    ("--no-header", ["maze-stats --format json", MAZE], ["maze-stats", MAZE]),
    (
        "--no-header",
        ["maze-floor --level - 0,0", LEVEL],
        ["maze-floor --format csv --level - 0,0", LEVEL],
    ),
    ("--rectangles", ["maze-walls --format csv", MAZE], ["maze-walls --format sql", MAZE]),
    ("--convex", ["maze-walls --format csv", MAZE], ["maze-walls --format sql", MAZE]),
    (
        "--tolerance 1",
        ["maze-floor --within 1 --level - 0,0", LEVEL],
        ["maze-floor --level - 0,0", LEVEL],
    ),
    ("--masked", ["maze-check --closed", MAZE], ["maze-check --perfect", MAZE]),
    ("--format json", ["maze-check -q", MAZE], ["maze-check", MAZE]),
    ("--format tiles", ["maze-solve", MAZE], ["maze-solve", "S.G\n"]),
    ("--y-up", ["maze-walls --format svg", MAZE], ["maze-walls", MAZE]),
    (
        "--pixels",
        ["maze-platforms --format svg games/mini.ldtk", ""],
        ["maze-platforms games/mini.ldtk", ""],
    ),
    ("--rooms 2", ["maze-gen -s 1 -a division", ""], ["maze-gen -a division --rooms 3 #", ""]),
    ("--cull 1", ["maze-gen -s 1 --braid 1", ""], ["maze-gen", ""]),
    ("--masked", ["maze-draw", LEVEL], ["maze-draw", MAZE]),
    ("--inset 0.1", ["maze-draw", LEVEL], ["maze-draw", MAZE]),
    ("--inset 0.1", ["maze-draw", "@hex\n4 32\n"], ["maze-draw", "@cylinder\n10 10 10\n"]),
    ("--animate", ["maze-draw", MAZE], ["maze-draw --format gif", MAZE]),
    ("--fps 5", ["maze-draw", MAZE], ["maze-draw --animate --format png", MAZE]),
    ("--timeout 5", ["maze-club club/member-1", ""], ["maze-club --run club/member-1", ""]),
    ("--level yard", ["maze-game keep", ""], ["maze-game keep --format svg 2>/dev/null", ""]),
    ("--seed 1", ["maze-gen --generate bash", ""], ["maze-gen", ""]),
];

/// These bear on every run, or are an error where they cannot, or describe the game.
const NEVER_IDLE: &str = "--output --generate --help --version --to --algorithm --count --notes --bias --pick \
    --braid --openings --mask --quiet --pass --perfect --connected --braided --closed --size --identify \
    --uniform --distances --solution --same-as --summary --longest --label --heat --connectivity --open \
    --no-outlines --at --scale --route --check --slack --margin --suggest --fall-gravity --set --jump-height --jump-distance --body --max-fall \
    --segments --within --shape --crossings --kind --game --no-jump --fixed-jump --max-fall-speed --coyote --air-jumps --wall-jump --dash --step --crouch --steps \
    --walls --update --git --run --club --list --open-border --lossy --from --drop-through";

/// These say what the input means, so an input that has no use for one may be misread.
const DOUBTED: &str = "--flip --transpose --legend --layer --map --solid --empty --one-way --ladder \
    --hazard --item --spring --lift --door";

#[test]
fn an_idle_flag_is_a_doubt_or_changes_nothing_but_for_its_remark() {
    for (flag, [idle, input], [useful, other]) in CASES.iter().copied() {
        let name = flag.split(' ').next().unwrap();
        let (with, without) = (pipe(&format!("{idle} {flag}"), input), pipe(idle, input).clean());
        let message = format!("{name} does nothing here; it is for ");
        if DOUBTED.split(' ').any(|doubted| doubted == name) && !idle.starts_with("maze-draw") {
            with.refuses(&[&message]);
        } else {
            with.eprints(0, &[&format!("warning: {message}")]);
            assert_eq!((with.stderr.lines().count(), with.stdout), (1, without), "{idle} {flag}");
        }
        pipe(&format!("{useful} {flag}"), other).clean();
    }
}

#[test]
fn every_flag_is_judged_or_is_known_always_to_apply() {
    for tool in TOOLS {
        let help =
            sh(&format!("{tool} --help | grep -E '^ {{2,6}}(-., )?--' | grep -oE -- '--[a-z-]+'"))
                .clean();
        for name in help.lines() {
            let has_case = CASES.iter().any(|(flag, ..)| flag.split(' ').next() == Some(name));
            assert!(has_case || NEVER_IDLE.split(' ').any(|known| known == name), "{tool} {name}");
        }
    }
}

#[test]
fn a_flag_that_applies_to_one_input_of_several_is_not_idle() {
    sh("maze-check --cell 3x1 draw/perfect.maze draw/perfect.default.txt draw/closed.maze").clean();
}

#[test]
fn segments_take_no_option_that_is_for_a_level() {
    for flag in ["--from tiles", "--solid x", "--pixels"] {
        pipe(&format!("maze-floor --segments - 0,0 {flag}"), "0 0 1 1\n")
            .refuses(&["cannot be used with"]);
    }
}
