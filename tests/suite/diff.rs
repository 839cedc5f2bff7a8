//! `maze-diff`, and the comparison behind it.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use mazekit::diff::{Change, Scope, compare};
use mazekit::format::Map;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::{Cell, Grid, Size};
use mazekit::tiles::{Tile, TileMap};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::{PRINTERS, Run, SHAPES, scratch, seeded, sh, with_files};

fn diff(flags: &str, old: &str, new: &str) -> Run {
    with_files(&[("old", old), ("new", new)], &format!("maze-diff {flags} old new"))
}

const TREE: &str = "6 10 12\n3 8 1\n";
const LEVEL: &str = "S.....c.G\n##..H.###\n##^^H####\n";

#[test]
fn the_format_does_not_count() {
    for printer in PRINTERS.into_iter().chain(["maze-draw --format png", "maze-draw --format svg"])
    {
        let script = format!("maze-gen 7x5 -s 1 > m; {printer} < m | maze-diff m -");
        assert_eq!(scratch(&script, "").clean(), "", "{printer}");
    }
    for printer in
        ["maze-draw", "maze-draw --style ascii", "maze-convert --to tiles", "sed /^start/d"]
    {
        scratch(&format!("maze-gen 7x5 -s 1 | maze-solve > m; {printer} < m | maze-diff - m"), "")
            .clean();
    }
    let level = "--game mine/mine.toml";
    sh(&format!(
        "maze-convert {level} --to tiles mine/mine.tmx | maze-diff {level} mine/mine.tmx -"
    ))
    .exits(0);
}

#[test]
fn it_says_the_changes_then_their_effects_and_then_draws_them() {
    let run = diff("", TREE, "4 2 12\n3 10 9\n");
    assert_eq!((run.code, &*run.stderr), (1, ""));
    assert_snapshot!(run.stdout, @r"
    new: 2 changes from old
      the wall east of (0,0) is new
      the wall east of (1,1) is gone
    ┌───┬───────┐
    │   ┃       │
    │   └───╴   │
    │       ┊   │
    └───────────┘
    legend: ┊ ┈ gone, ┃ ━ new
    ");
    diff("", TREE, "6 10 12\n3 10 9\n").prints(1, &["that makes a loop\n"]);
    diff("", TREE, "6 8 4\n3 8 1\n").prints(1, &["a region cut off", "no solution any more"]);
    diff("", "goal: 1,0\n6 12\n3 9\n", "goal: 1,0\n4 4\n3 9\n")
        .prints(1, &["longer: 3, where it was 1"]);
}

#[test]
fn marks_count_unless_only_walls_are_asked_for() {
    for (old, new, line) in [
        ("start: 0,0", "start: 1,0", "the start has moved from (0,0) to (1,0)"),
        ("title: a", "goal: 1,1", "the goal at (1,1) is new"),
        ("label: 1,1 3", "label: 1,1 7", "the label at (1,1) is '7', and was '3'"),
        ("weight: 1,1 9", "weight: 1,1 1", "the weight '9' at (1,1) is gone"),
        ("goal: 2,1\npath: EES", "goal: 2,1\npath: SE", "the path goes another way from (0,0)"),
    ] {
        let [old, new] = [old, new].map(|notes| format!("{notes}\n{TREE}"));
        diff("", &old, &new).prints(1, &["1 change", line]);
        assert_eq!(diff("--walls", &old, &new).clean(), "");
    }
    diff("", "#####\n#ScG#\n#####\n", "#####\n#S G#\n#####\n").prints(1, &["at (2,1) is gone"]);
}

#[test]
fn a_picture_is_not_said_to_lack_a_path() {
    let script = "maze-gen -s 1 | maze-solve > m; maze-draw m -o m.png; maze-diff m m.png";
    scratch(script, "").refuses(&["only the walls of a picture are read", "--walls"]);
    scratch(&format!("{script} --walls"), "").clean();
}

#[test]
fn another_maze_is_called_that_and_a_turn_is_named() {
    let against =
        |other: &str| scratch(&format!("maze-gen 12x9 -s 1 > m; {other} | maze-diff m -"), "");
    let run = against("maze-gen 12x9 -s 2");
    run.prints(1, &["more\nthis is another maze, and not the old one"]);
    assert_eq!(run.stdout.lines().count(), 11);
    let blocks = "maze-convert --to blocks m";
    let turned = |flags: &str| format!("maze-convert --to links {flags} m");
    against(&format!("{blocks} | tac")).prints(1, &["the old one, flipped upside down"]);
    against(&format!("{blocks} | rev")).prints(1, &["flipped left to right"]);
    against(&format!("{blocks} | tac | rev")).prints(1, &["turned by half"]);
    against(&turned("--transpose --bits wsen"))
        .prints(1, &["the size is 9x12, and was 12x9", "transposed"]);
    against("maze-gen --shape hex 12x9").prints(1, &["the size is 12x9 hex, and was 12x9"]);
}

#[test]
fn a_large_maze_is_cropped_to_its_changes() {
    let run =
        scratch("maze-gen 60x40 -s 1 > m; maze-gen 60x40 -s 1 --braid 0.01 | maze-diff m -", "");
    run.prints(1, &["from (43,0) to (49,6):", "┊"]);
    assert!(run.stdout.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn maps_are_paired_by_title_or_else_in_order() {
    let [a, b] = ["title: a\n2 8\n", "title: b\n4\n1\n"];
    diff("", &format!("{a}---\n{b}"), &format!("{b}---\n{a}")).clean();
    diff("", &format!("{a}---\n{b}"), "2 8\n---\n4\n1\n").clean();
    let run = diff("", &format!("{a}---\n{b}"), &format!("{b}---\n{}", a.replace(": a", ": c")));
    assert_eq!(
        run.prints(1, &[]).stdout,
        "new (c): this map is new\nold (a): this map is missing from new\n"
    );
    diff("", "2 8\n---\n2 8\n", "2 8\n").prints(1, &["old (map 1): this map is missing"]);
}

#[test]
fn a_level_that_has_gained_rows_or_columns_is_aligned() {
    let only_change = |new: &str| {
        let run = diff("", LEVEL, new);
        run.prints(1, &["1 change"])
            .stdout
            .lines()
            .nth(1)
            .unwrap()
            .split_once(": ")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(only_change("#S.....c.G\n###..H.###\n###^^H####\n"), "1 column gained at x=0");
    assert_eq!(only_change("S......c.G\n##..HH.###\n##^^HH####\n"), "1 column gained at x=5");
    assert_eq!(
        only_change("=.........\n#S.....c.G\n###..H.###\n###^^H####\n"),
        "1 column gained at x=0, 1 row gained at y=0"
    );
    diff("", LEVEL, "#S.....c.G\n###..H.###\n###^.H####\n")
        .prints(1, &["2 changes", "(4,2) is open, and was hazard"]);
    let run = diff("", "origin: 5,0\n.#\n##\n", "origin: 4,0\n..^\n###\n");
    run.prints(
        1,
        &["2 changes", "1 column gained at x=4", "the tile (6,0) is hazard, and was solid"],
    );
}

#[test]
fn a_divided_level_is_compared_in_whole_tiles() {
    diff("", "=#\n", "divide: 2\n==##\n..##\n").clean();
    diff("", "=#\n", "divide: 2\n==..\n..##\n")
        .prints(1, &["1 change", "the tile (1,0) is open, and was solid"]);
    diff("", "divide: 2\nc.\n..\n", "divide: 2\n..\n.c\n")
        .prints(1, &["has moved inside its tile"]);
}

#[test]
fn a_check_lists_the_findings_that_are_new_and_those_that_are_gone() {
    let [whole, broken] =
        ["S..............G\n###...####...###\n", "S..............G\n###..........###\n"];
    diff("--check", whole, broken).prints(1, &["\nnew finding: no route from"]);
    diff("--check", broken, whole).prints(1, &["\nfinding gone: no route from"]);
    diff("--check --jump-distance 12", whole, broken)
        .prints(1, &["no finding is new, and none is gone"]);
    let moved = diff(
        "--check",
        "c....\n#....\n#....\n#....\n#....\n#....\n#.S.G\n#####\n",
        ".c....\n##....\n##....\n##....\n##....\n##....\n##.S.G\n######\n",
    );
    moved.prints(1, &["no finding is new, and none is gone"]);
    diff("--check", "..G\n###\n", "S.G\n###\n").eprints(1, &["the old level cannot be checked"]);
    diff("--check", "S.G\n###\n", "..G\n###\n").eprints(2, &["no start is marked"]);
}

#[test]
fn json_has_one_flat_object_for_each_change() {
    let report = diff("--format json", TREE, "goal: 1,0\n6 10 12\n3 10 9\n").json();
    assert_eq!(
        report["changes"],
        json!([
            {"kind": "wall", "x": 1, "y": 1, "side": "east", "old": "wall", "new": "open"},
            {"kind": "goal", "x": 1, "y": 0, "old": null, "new": "goal"},
        ])
    );
    assert_eq!(
        (&report["status"], &report["effects"][0]),
        (&json!("changed"), &json!("that makes a loop"))
    );
    assert_eq!(diff("--format json", "2 8\n---\n2 8\n", "2 8\n").json()["status"], "missing");
}

#[test]
fn every_shape_is_drawn_in_text_and_in_pictures() {
    for shape in SHAPES.into_iter().chain(["square 4x3"]) {
        let both = format!(
            "maze-gen --shape {shape} -s 1 > a; maze-gen --shape {shape} -s 1 --braid 1 > b"
        );
        scratch(&format!("{both}; maze-diff a b"), "").prints(1, &["is gone"]);
        let pictures = "maze-diff a b -o d.png; maze-diff a b -o d.svg; head -c 4 d.png | tail -c 3; cat d.svg";
        scratch(&format!("{both}; {pictures}"), "").prints(0, &["PNG", "#d6333c"]);
    }
    diff("-o d.svg", "2 8\n---\n2 8\n", "0 0\n---\n0 0\n").eprints(2, &["a picture holds one map"]);
}

#[test]
fn an_update_stores_the_new_bytes_and_never_a_malformed_map() {
    let drawn = "maze-gen 3x2 -s 1 | maze-draw | sed 's/$/\\r/' > new";
    scratch(&format!("{drawn}; maze-diff --update a/b new && cmp a/b new"), "").clean();
    let kept = "echo 2 8 > real; chmod a-w real; ln -s real old; maze-diff --update old - < new && cmp real new";
    assert_eq!(
        scratch(&format!("{drawn}; {kept} && ls -l real | cut -c 1-3"), "").clean(),
        "-r-\n"
    );
    for bad in ["echo 2 2", "printf '2 8\\n---\\n2 0\\n'", "true", "maze-gen -s 1 | head -n 5"] {
        let run = scratch(
            &format!("echo 2 8 > old; {bad} | maze-diff --update old -; echo $?; cat old"),
            "",
        );
        assert_eq!(run.stdout, "2\n2 8\n", "{bad}");
    }
    with_files(&[("a.tmx", "<map/>"), ("snap", TREE)], "maze-diff --update a.tmx snap")
        .refuses(&["would be lost"]);
    with_files(&[("new", TREE)], "maze-diff old new")
        .refuses(&["old: there is no such snapshot; --update makes it"]);
}

#[test]
fn git_s_arguments_are_taken_for_a_file_that_is_changed_added_deleted_or_renamed() {
    let level = |tiles: &str| {
        format!(
            "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='t.tsx'/><layer name='a' width='2' height='1'><data encoding='csv'>{tiles}</data></layer></map>"
        )
    };
    let [old, new] = [level("1,1"), level("1,0")];
    let files = [
        ("blob", &*old),
        ("levels/a.tmx", &new),
        ("levels/t.tsx", "<tileset name='t' tilecount='1'><tile id='0' class='Rock'/></tileset>"),
        ("game", "rule = [{ class = 'Rock', is = 'solid' }]"),
    ];
    let git = |arguments: &str| {
        with_files(&files, &format!("maze-diff --git --game game -- {arguments}"))
    };
    let report = git("levels/a.tmx blob 1 100644 levels/a.tmx 2 100644").clean();
    assert!(
        report.starts_with("levels/a.tmx: 1 change\n  the tile (1,0) is open, and was solid\n")
    );
    git("levels/a.tmx /dev/null . . blob 2 100644").prints(0, &["levels/a.tmx: this map is new"]);
    git("levels/a.tmx blob 1 100644 /dev/null . .").prints(0, &["is missing"]);
    git("levels/b.tmx blob 1 100644 levels/a.tmx 2 100644 levels/a.tmx 'similarity index 90%'")
        .prints(0, &["levels/a.tmx: 1 change from levels/b.tmx"]);
    git("levels/a.tmx blob 1 100644 blob 2 100755").eprints(0, &["but not its maps"]);
    git("levels/a.tmx").eprints(0, &["unmerged"]);
    git("levels/a.tmx game 1 100644 blob 2 100644").prints(0, &["the old version cannot be read"]);
    git("levels/a.tmx game 1 100644 game 2 100644").prints(0, &["not compared"]);
    git("levels/a.tmx blob 1 100644 game 2 100644").exits(2);
    git("a b").refuses(&["7 or 9 arguments"]);
}

#[test]
fn a_change_is_not_lost_in_the_reading() {
    let level = |row: &str| format!("#######\n{row}\n# ### #\n#G    #\n#######\n");
    diff("", &level("#S    #"), &level("# S   #"))
        .prints(1, &["the start has moved from (1,1) to (2,1)"]);
    diff("", &format!("path: N\n{TREE}"), &format!("path: W\n{TREE}")).prints(1, &["the path"]);
    sh("sed 's/x=\"-4\" y=\"-2\"/x=\"0\" y=\"0\"/' games/infinite.tmx | maze-diff games/infinite.tmx -").prints(1, &["still"]);
    diff("--map 1", "2 8\n---\n0 0\n", "0 0\n").refuses(&["there is no map 1"]);
}

#[test]
fn a_drawing_is_not_said_to_differ_in_what_it_shows_alike() {
    scratch(
        "(echo 'label: 1,1 ab'; maze-gen 6x5 -s 1 | maze-solve) > m; maze-draw m | maze-diff m -",
        "",
    )
    .clean();
    scratch("maze-gen --shape hex -s 1 | maze-solve > m; maze-draw m | maze-diff m -", "")
        .refuses(&["--walls"]);
}

#[test]
fn an_update_stores_nothing_that_would_not_be_read_back() {
    diff("--update", TREE, &format!("path: NNN\n{TREE}")).refuses(&["cannot be walked"]);
    diff("--update --map 0", TREE, TREE).refuses(&["cannot be used with"]);
    let mine = crate::support::root().join("fixtures/mine");
    scratch(
        &format!("maze-diff --game '{0}/mine.toml' --update a.tmx '{0}/mine.tmx'", mine.display()),
        "",
    )
    .refuses(&["could not be read there"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn k_edits_of_a_maze_are_just_those_k_changes(
        shape in prop::sample::select([&SHAPES[..], &["square 9x8", "square 1x3", "torus 2x1"]].concat()),
        seed: u64,
        edits in prop::collection::vec(any::<(Index, Index)>(), 0..12),
    ) {
        let (name, size) = shape.split_once(' ').unwrap();
        let size: Vec<usize> = size.split('x').map(|side| side.parse().unwrap()).collect();
        let Ok(grid) = Grid::new(name.parse().unwrap(), &size) else { return Ok(()) };
        let old = Generator::new(Algorithm::Backtracker, grid.clone()).generate(seed).unwrap();
        let mut new = old.clone();
        let cells: Vec<_> = grid.cells().collect();
        // Each wall that was edited an odd number of times, by its sides.
        let mut edited = BTreeSet::new();
        let sides_of = |cell, way| {
            let sides = [Some((cell, way)), grid.step(cell, way)].into_iter().flatten();
            sides.map(|(cell, way)| (cell.x, cell.y, way)).collect::<BTreeSet<_>>()
        };
        for (cell, way) in edits {
            let cell = *cell.get(&cells);
            let way = *way.get(&grid.ways(cell).iter().collect::<Vec<_>>());
            let before = new.clone();
            if new.ways(cell).has(way) { new.unlink(cell, way) } else { new.link(cell, way) }
            // Beside a crossing nothing can be changed.
            if new != before && !edited.remove(&sides_of(cell, way)) {
                edited.insert(sides_of(cell, way));
            }
        }
        let maps = [Map::Maze(old), Map::Maze(new.clone())];
        let difference = compare(&maps[0], &maps[1], Scope::All);
        prop_assert_eq!(difference.len(), edited.len());
        for change in difference.changes() {
            let Change::Wall { cell, way, is_open } = change else { panic!("{change:?}") };
            prop_assert!(edited.remove(&sides_of(cell, way)) && is_open == new.ways(cell).has(way));
        }
        prop_assert!(edited.is_empty());
    }

    #[test]
    fn k_edits_of_a_level_are_just_those_k_changes(
        edits in prop::collection::btree_set((0..7usize, 0..9usize), 0..12),
    ) {
        let old = TileMap::new(Size::new(9, 7)).unwrap();
        let mut new = old.clone();
        for &(y, x) in &edits {
            new.set_tile(Cell::new(x, y), Tile::Ladder);
        }
        let maps = [Map::Tiles(old), Map::Tiles(new)];
        let difference = compare(&maps[0], &maps[1], Scope::All);
        let places = difference.changes().filter_map(|change| change.place());
        prop_assert!(places.map(|own| (own.y as usize, own.x as usize)).eq(edits));
    }
}

#[test]
fn an_edit_that_changes_only_how_things_play_is_a_change() {
    let game = r#"rule = [
  { class = "key", is = "item" }, { class = "lock", is = "solid", until = "key", spends = true },
  { class = "boots", is = "item", kind = "gear", gives = { air-jumps = 1 } }, { class = "hat", is = "item", kind = "gear" },
  { class = "door", is = "exit", level = "z" }, { class = "trap", is = "exit", level = "z", trigger = true },
]"#;
    let object = |class: &str, x: u32, width: u32| {
        format!(r#"<object class="{class}" x="{x}" y="0" width="{width}" height="16"/>"#)
    };
    let one = |class| object(class, 16, 16);
    let named = |name: &str| one("door").replace("<object", &format!("<object name='{name}'"));
    for (old, new, words) in [
        (object("lock", 16, 32), one("lock") + &object("lock", 32, 16), "2 tiles at once"),
        (one("boots"), one("hat"), "gives ability 1"),
        (one("door"), one("trap"), "on touch"),
        (one("key").repeat(2), one("key"), "stack of 2 of key"),
        (named("up"), named("down"), "down"),
    ] {
        let [old, new] = [old, new].map(|objects| {
            format!(r#"<map width="4" height="1" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#)
        });
        with_files(&[("old", &old), ("new", &new), ("g", game)], "maze-diff --game g old new")
            .prints(1, &[words]);
    }
}

#[test]
fn a_player_of_another_size_is_a_change() {
    let script = "cp -R burrow \"$d\"/a; cp -R burrow \"$d\"/b; cd \"$d\"; sed s/5.0/4.0/ a/things/player.tscn > b/things/player.tscn; maze-diff a/levels/cave.tscn b/levels/cave.tscn";
    let folder = tempfile::tempdir().unwrap();
    sh(&format!("d='{}'; {script}", folder.path().display())).prints(1, &["body of 8x14 pixels"]);
}
