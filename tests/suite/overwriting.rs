//! No tool destroys an input, or feeds on its own output.

use crate::support::{root, scratch};

/// Runs a script beside copies of some fixtures and a few maps of its own.
fn run(script: &str) -> crate::support::Run {
    let setup = format!(
        "cp '{}'/mine/* .; printf 'S..*..G\\n###^###\\n' > level; maze-gen 4x3 -s 1 > maze",
        root().join("fixtures").display()
    );
    scratch(&format!("{setup}\n{script}"), "")
}

#[test]
fn an_input_is_not_replaced_by_something_else() {
    let cases = [
        ("level", "maze-platforms --check level -o level"),
        ("level", "maze-walls -o ./level < level"),
        ("maze", "ln -s maze link; maze-draw maze -o link"),
        ("maze", "ln maze other; maze-stats other -o maze"),
        ("maze", "maze-convert --to blocks maze -o maze"),
        ("maze", "maze-solve --steps maze -o maze"),
        ("maze", "maze-solve maze maze -o maze"),
        ("maze", "maze-check --same-as maze -o maze < <(cat maze)"),
        ("level", "maze-convert --to tiles --empty '^' level -o level"),
        ("mine.tmx", "maze-convert --to tiles --game mine.toml mine.tmx -o mine.tmx"),
        ("mine.toml", "maze-platforms --check --game mine.toml mine.tmx -o mine.toml"),
    ];
    for (file, command) in cases {
        run(&format!("cp {file} old; {command}; code=$?; cmp {file} old && exit $code"))
            .refuses(&["it is an input", "give -o another name"]);
    }
}

#[test]
fn an_input_is_not_replaced_if_it_says_more_than_its_maps() {
    let inputs = [
        "int maze[1][2] = {{2, 8}}; // mine\n",
        "{\"name\": \"mine\", \"grid\": [[2, 8]]}\n",
        "%%%%\n%P.%\n%%%%\n",
        "```\n2 8\n```\n",
    ];
    for input in inputs {
        let script = "tee old > f; maze-solve f -o f; code=$?; cmp f old && exit $code";
        scratch(script, input).refuses(&["it is an input"]);
    }
    scratch("echo X.. > m; maze-gen --mask m -o m", "").refuses(&["it is an input"]);
}

#[test]
fn a_tileset_or_a_game_file_is_not_replaced_even_if_it_is_not_named_as_an_input() {
    for (file, command) in [
        ("mine.tsx", "maze-walls --game mine.toml mine.tmx -o mine.tsx"),
        ("mine.toml", "maze-convert mine.tmx -o mine.toml"),
    ] {
        run(&format!("cp {file} old; {command}; code=$?; cmp {file} old && exit $code"))
            .refuses(&["an editor's level or a game file"]);
    }
    run("maze-convert mine.tmx -o new.toml; maze-convert mine.tmx -o new.toml").clean();
    run("for _ in 1 2; do maze-draw maze -o a.svg; maze-walls maze -o a.json; maze-gen > maze; done")
        .clean();
}

#[test]
fn a_filter_works_in_place_if_nothing_is_lost() {
    let solved = "start: 0,0\ngoal: 1,0\npath: E\n2 8\n";
    let in_place = |input: &str| scratch("cat > f; maze-solve f -o f; cat f", input).clean();
    assert_eq!(in_place("2 8\r\n"), solved);
    assert_eq!(in_place(solved), solved);
    assert_eq!(in_place("Two cells\n2  8\n"), format!("title: Two cells\n{solved}"));
    assert_eq!(in_place("S G\n###\n"), "start: 0,0\ngoal: 2,0\npath: EE\n...\n###\n");
}

#[test]
fn a_tool_does_not_feed_on_its_own_output() {
    for command in [
        "maze-solve maze >> maze",
        "maze-draw < maze >> maze",
        "maze-stats maze -o /dev/fd/3 3>> maze",
    ] {
        run(&format!("cp maze old; {command}; code=$?; cmp maze old && exit $code"))
            .refuses(&["feed on itself"]);
    }
}
