//! Runs the tools in a shell, and makes random mazes and maps.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use mazekit::ParseError;
use mazekit::format::{Format, Map, ReadOptions, Reader, Writer};
use mazekit::maze::{Direction, Maze, Size};
use mazekit::tiles::{Tile, TileMap};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const TOOLS: [&str; 12] = [
    "maze-gen",
    "maze-check",
    "maze-stats",
    "maze-solve",
    "maze-draw",
    "maze-convert",
    "maze-diff",
    "maze-club",
    "maze-walls",
    "maze-platforms",
    "maze-floor",
    "maze-game",
];

pub const ALGORITHMS: [&str; 13] = [
    "backtracker",
    "binary-tree",
    "sidewinder",
    "aldous-broder",
    "wilson",
    "hunt-and-kill",
    "kruskal",
    "prim",
    "simple-prim",
    "true-prim",
    "growing-tree",
    "eller",
    "division",
];

/// Each shape but the square, with a small size.
pub const SHAPES: [&str; 10] = [
    "hex 5x3",
    "triangle 7x3",
    "polar 3",
    "sphere 4",
    "weave 5x4",
    "3d 3x2x2",
    "cylinder 4x2",
    "torus 4x3",
    "mobius 3x2",
    "cube 2",
];

/// The commands that print a maze in each text format and style.
pub const PRINTERS: [&str; 14] = [
    "cat",
    "maze-convert --to json",
    "maze-convert --to hex",
    "maze-convert --to num",
    "maze-convert --to blocks",
    "maze-convert --to tiles",
    "maze-convert --to grid",
    "maze-draw",
    "maze-draw -w 6 -h 0",
    "maze-draw -w 5 -h 2 --style heavy",
    "maze-draw --style double",
    "maze-draw --style ascii",
    "maze-draw --style ascii -w 2",
    "maze-draw --style blocks",
];

/// Every variant of an enum that users name, as the error for a wrong name lists them.
pub fn variants<T: FromStr<Err = ParseError> + Debug>() -> Vec<T> {
    let error = "?".parse::<T>().unwrap_err().to_string();
    error.split_once("one of ").unwrap().1.split(", ").map(|name| name.parse().unwrap()).collect()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(root().join("fixtures").join(name)).unwrap()
}

/// The rows of a fixture's table, without its header.
pub fn expectations(name: &str) -> Vec<Vec<String>> {
    fixture(name).lines().skip(1).map(|row| row.split('\t').map(Into::into).collect()).collect()
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that succeeded without a word on standard error.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn exits(&self, code: i32) {
        assert_eq!(self.code, code, "{self:#?}");
    }

    /// Asserts the exit code, and each of some phrases on standard output.
    #[track_caller]
    pub fn prints(&self, code: i32, phrases: &[&str]) -> &Self {
        self.has_in(&self.stdout, code, phrases)
    }

    /// Asserts the exit code, and each of some phrases on standard error.
    #[track_caller]
    pub fn eprints(&self, code: i32, phrases: &[&str]) -> &Self {
        self.has_in(&self.stderr, code, phrases)
    }

    #[track_caller]
    fn has_in(&self, stream: &str, code: i32, phrases: &[&str]) -> &Self {
        self.exits(code);
        for phrase in phrases {
            assert!(stream.contains(phrase), "no {phrase:?} in {stream:?} of {self:#?}");
        }
        self
    }

    /// Asserts exit code 2, nothing on standard output, and each of some phrases on standard error.
    #[track_caller]
    pub fn refuses(&self, phrases: &[&str]) {
        self.eprints(2, phrases);
        assert_eq!(self.stdout, "");
    }
}

/// Runs a script through `bash -o pipefail`, with the tools on its path.
pub fn shell_in(folder: &Path, script: &str, stdin: impl AsRef<[u8]>) -> Run {
    let tools = PathBuf::from(env!("CARGO_BIN_EXE_maze-gen")).with_file_name("");
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path =
        std::env::join_paths(std::iter::once(tools).chain(std::env::split_paths(&inherited)))
            .unwrap();
    let mut command = assert_cmd::Command::new("bash");
    command
        .args(["-o", "pipefail", "-c", script])
        .current_dir(folder)
        .env("PATH", path)
        .env_remove("NO_COLOR");
    let output = command.write_stdin(stdin.as_ref()).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        code: output.status.code().unwrap_or(-1),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// Runs a script in `fixtures/`.
pub fn pipe(script: &str, stdin: impl AsRef<[u8]>) -> Run {
    shell_in(&root().join("fixtures"), script, stdin)
}

pub fn sh(script: &str) -> Run {
    pipe(script, "")
}

/// Runs a script in an empty folder.
pub fn scratch(script: &str, stdin: impl AsRef<[u8]>) -> Run {
    shell_in(tempfile::tempdir().unwrap().path(), script, stdin)
}

/// Runs the table of a folder of fixtures, asserts its exit codes, and returns what the commands
/// that are `shown` print. What `cmp` says depends on the system, and is left out.
pub fn transcript(folder: &str, is_shown: impl Fn(&str) -> bool) -> String {
    let (files, mut text) = (root().join("fixtures").join(folder), String::new());
    for row in expectations(&format!("{folder}/expected.tsv")) {
        let run = scratch(&format!("cp -R '{}'/* .; exec 2>&1; {}", files.display(), row[0]), "");
        assert!(row[1].split('|').any(|code| code == run.code.to_string()), "{}: {run:?}", row[0]);
        if is_shown(&row[0]) && !row[0].starts_with("cmp") {
            text.extend(["$ ", &row[0], "\n", &run.stdout]);
        }
    }
    text
}

/// Runs a script in a folder that holds just these files.
pub fn with_files(files: &[(&str, &str)], script: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    shell_in(folder.path(), script, "")
}

/// Every map of an input, with the format that was detected.
#[track_caller]
pub fn read_all(input: &[u8], options: ReadOptions) -> (Vec<Map>, Format) {
    let context = || String::from_utf8_lossy(input);
    let mut reader = Reader::new(input, options).unwrap();
    let mut maps = Vec::new();
    let mut format = reader.format();
    while let Some(reading) = reader.read() {
        maps.push(reading.map.unwrap_or_else(|error| panic!("{error} in\n{}", context())));
        format = reading.provenance.format;
    }
    (maps, format)
}

pub fn written(format: Format, maps: &[Map]) -> Vec<u8> {
    let (mut bytes, mut writer) = (Vec::new(), Writer::new(format));
    for map in maps {
        writer.write(&mut bytes, map).unwrap();
    }
    bytes
}

/// The same text as Windows, a Mac and careless editors save it.
pub fn saved_every_way(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let crlf = text.replace('\n', "\r\n");
    vec![
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        format!("\u{feff}{text}").into(),
        crlf.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n").into(),
        text.trim_end_matches('\n').into(),
        format!("\n\n{text}\n\n").into(),
    ]
}

/// The same text after a terminal, a browser, Markdown or an editor has had it.
pub fn pasted_every_way(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| -> String {
        text.lines().flat_map(|line| [before, line, after, "\n"]).collect()
    };
    let coloured: String = text
        .chars()
        .map(|c| if c == '\n' { c.into() } else { format!("\x1b[38;5;12m{c}\x1b(B\x1b[m") })
        .collect();
    vec![
        each_line("\x1b[32m", "\x1b[0m\x1b[K").into(),
        format!("\x1b[2J\x1b[H{coloured}").into(),
        text.replace(' ', "\u{a0}").into(),
        format!("```\n{text}```\n").into(),
        format!("  ```text\r\n{text}  ```").into(),
    ]
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Mazes with loops and closed cells, and if `has_openings` with gaps in the border.
pub fn mazes(
    sizes: impl Strategy<Value = (usize, usize)>,
    has_openings: bool,
) -> impl Strategy<Value = Maze> {
    let links = sizes.prop_flat_map(|(width, height)| {
        (
            Just(Size::new(width, height)),
            prop::collection::vec(prop::bool::weighted(0.3), 4 * width * height),
        )
    });
    links.prop_map(move |(size, links)| {
        let mut maze = Maze::new(size).unwrap();
        let edges = size.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
        for ((cell, way), _) in edges.zip(links).filter(|&(_, is_open)| is_open) {
            if has_openings || size.neighbour(cell, way).is_some() {
                maze.link(cell, way);
            }
        }
        maze
    })
}

pub fn tile_maps(
    sizes: impl Strategy<Value = (usize, usize)>,
    tile: impl Strategy<Value = Tile> + Clone,
) -> impl Strategy<Value = TileMap> {
    let tiles = sizes.prop_flat_map(move |(width, height)| {
        (Just(Size::new(width, height)), prop::collection::vec(tile.clone(), width * height))
    });
    tiles.prop_map(|(size, tiles)| {
        let mut map = TileMap::new(size).unwrap();
        size.cells().zip(tiles).for_each(|(cell, tile)| map.set_tile(cell, tile));
        map
    })
}

pub fn solid_or_open(share_solid: f64) -> impl Strategy<Value = Tile> + Clone {
    prop::bool::weighted(share_solid)
        .prop_map(|is_solid| if is_solid { Tile::Solid } else { Tile::Open })
}
