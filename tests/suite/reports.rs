//! Each report in each format. Their columns and keys are a contract.

use insta::assert_snapshot;
use rusqlite::Connection;

use crate::support::{pipe, sh};

fn in_each_format(command: &str, formats: &str, input: &str) -> String {
    pipe(&format!("map=$(cat); for format in {formats}; do echo \"== $format\"; {command} --format $format <<< \"$map\"; done"), input).clean()
}

#[test]
fn stats() {
    let mazes = "10 12 0\n0 5 0\n0 3 12\n---\n6 12\n3 9\n";
    assert_snapshot!(
        in_each_format("maze-stats", "text csv json sql", mazes)
            + &in_each_format("maze-stats --summary", "text csv json", mazes)
    );
}

#[test]
fn walls() {
    let map = "##.#\n#.#.\n###.\n";
    let walls = |flags, formats| {
        in_each_format(&format!("maze-walls --connectivity 8 {flags}"), formats, map)
    };
    assert_snapshot!(
        walls("--rectangles", "text json")
            + &walls("", "csv 'csv --table corners'")
            + &walls("--rectangles", "geojson svg sql")
    );
}

#[test]
fn platforms() {
    let level = "title: \"a\" \\ <b>\n...G\nS*.#\n##.#\n";
    let runs = [
        ("--paths", "text csv"),
        ("", "'csv --table links'"),
        ("--paths", "sql"),
        ("--route --check", "text"),
        ("--paths --route --check", "json"),
        ("--route --check", "csv dot"),
    ];
    let outputs = runs
        .map(|(flags, formats)| in_each_format(&format!("maze-platforms {flags}"), formats, level));
    assert_snapshot!(outputs.concat());
}

#[test]
fn cells() {
    assert_snapshot!(in_each_format(
        "maze-convert",
        "csv 'csv --table passages' sql",
        "#####\n#*.c#\n#.###\n#...#\n#####\n"
    ));
}

#[test]
fn floors() {
    let ask = |flags| {
        in_each_format(
            &format!("maze-floor --level - 0.5,0 1,1 9,9 {flags}"),
            "text csv json",
            ".c\n##\n",
        )
    };
    assert_snapshot!(ask("") + &ask("--within 1"));
}

#[test]
fn solutions() {
    assert_snapshot!(pipe("maze-solve --format json", "6 12\n1 1\n---\n0 0\n").stdout, @r#"
    {"map":0,"start":[0,0],"goal":[1,1],"length":2,"path":"ES","cells":[[0,0],[1,0],[1,1]],"unit":"cells","shape":"square","crossings":0}
    {"map":1,"start":[0,0],"goal":[1,0],"length":null,"path":null,"cells":null,"unit":"cells","shape":"square","crossings":0}
    "#);
}

#[test]
fn the_dumps_of_all_tools_load_into_one_database_and_join() {
    let database = Connection::open_in_memory().unwrap();
    database.pragma_update(None, "foreign_keys", true).unwrap();
    for tool in
        ["maze-walls --rectangles", "maze-platforms --paths --route", "maze-convert", "maze-stats"]
    {
        let dump = sh(&format!(
            "{tool} --format sql --item \"c=o'; DROP TABLE items; --\" levels/cave.txt levels/cave.txt"
        ));
        assert_eq!(dump.code, 0);
        database.execute_batch(&dump.stdout).unwrap();
    }
    let number =
        |query: &str| database.query_row(query, [], |row| row.get::<_, f64>(0)).unwrap() as i64;
    assert_eq!(number("SELECT count(*) FROM items"), 4);
    assert_eq!(
        number("SELECT x FROM items WHERE map = 1 AND kind = 'o''; DROP TABLE items; --'"),
        13
    );
    assert_eq!(
        number("SELECT sum(cells) FROM components"),
        number("SELECT sum((x1 - x0) * (y1 - y0)) FROM rectangles")
    );
    assert_eq!(number("SELECT count(*) FROM ring_corners"), number("SELECT count(*) FROM corners"));
    assert_eq!(number("SELECT count(*) FROM platform_links"), number("SELECT count(*) FROM links"));
    assert_eq!(
        number("SELECT count(*) FROM passage_ends"),
        number("SELECT sum(passages) FROM stats")
    );
    assert_eq!(
        number(
            "SELECT count(*) FROM items i JOIN cells c ON (c.map, c.tile_x, c.tile_y) = (i.map, i.x, i.y)"
        ),
        4
    );
    assert_eq!(
        number(
            "SELECT count(*) FROM items i JOIN platforms p ON p.map = i.map AND p.y = i.y + 1 AND i.x BETWEEN p.x0 AND p.x1"
        ),
        4
    );
}

#[test]
fn the_geojson_of_several_maps_is_one_collection() {
    let collection = pipe("maze-walls --format geojson", "#.#.\n---\n....\n---\n.##.\n").json();
    let features = collection["features"].as_array().unwrap().iter();
    let ids = features.map(|one| {
        format!("{} {} {}", one["id"], one["properties"]["map"], one["properties"]["id"])
    });
    assert_eq!(ids.collect::<Vec<_>>(), ["0 0 0", "1 0 1", "2 2 0"]);
}
