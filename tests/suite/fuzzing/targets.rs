//! What the fuzzer does with an input, for each reader. The length of the input picks the options, so
//! that the same files seed every target.

#[path = "blots.rs"]
mod blots;
#[path = "exercise.rs"]
mod exercise;

use std::fs;
use std::sync::{Arc, LazyLock};

use mazekit::draw::FrameRate;
use mazekit::floors::{Coordinate, Floors, Point};
use mazekit::format::{
    Format, GameDraft, LevelFile, Map, Numbering, ReadOptions, Reader, Selection, Streamed, View,
    read_game, read_legend, read_segments, read_worlds,
};
use mazekit::game::Game;
use mazekit::generate::Pick;
use mazekit::maze::{Cell, Size};
use tempfile::TempDir;

use self::exercise::{bake, is_chosen, play, read_and_exercise};

/// It panics where it finds a fault.
pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 24] = [
    ("detect", detect),
    ("links", |input| read_as(Format::Links, input)),
    ("drawing", |input| read_as(Format::Drawing, input)),
    ("hex", |input| read_as(Format::Hex, input)),
    ("maz", |input| read_as(Format::Maz, input)),
    ("num", |input| read_as(Format::Num, input)),
    ("tiles", |input| read_as([Format::Tiles, Format::Blocks][input.len() % 2], input)),
    ("grid", |input| read_as(Format::Grid, input)),
    ("png", |input| read_as(Format::Png, input)),
    ("tiled", |input| read_as(Format::Tiled, input)),
    ("ldtk", |input| read_as(Format::Ldtk, input)),
    ("godot", godot),
    ("movingai", |input| read_as(Format::Movingai, input)),
    ("shapes", shapes),
    ("rows", rows),
    ("levels", levels),
    ("parts", parts),
    ("game", game),
    ("quests", quests),
    ("club", |input| _ = mazekit::club::Club::read(input)),
    ("legend", legend),
    ("floors", floors),
    ("values", values),
    ("pictures", blots::read_blotted),
];

/// SVG is another crate's to read, and painting it would take nearly all the time.
fn may_be_svg(input: &[u8]) -> bool {
    input.windows(3).any(|word| word.eq_ignore_ascii_case(b"svg"))
}

fn detect(input: &[u8]) {
    if !may_be_svg(input) {
        read_and_exercise(input, ReadOptions::default());
    }
}

fn read_as(format: Format, input: &[u8]) {
    let (choice, mut options) = (input.len(), ReadOptions::default());
    options.format = Some(format);
    options.view = [None, Some(View::Maze), Some(View::Tiles)][choice % 3];
    options.cell = choice.is_multiple_of(5).then(|| Size::new(choice / 5 % 4, choice / 20 % 3));
    options.numbering = choice.is_multiple_of(7).then(|| "walls:nsew".parse().expect("an order"));
    (options.transpose, options.flip) = (choice.is_multiple_of(11), choice.is_multiple_of(13));
    options.find_all_errors = true;
    read_and_exercise(input, options);
}

fn shapes(input: &[u8]) {
    if may_be_svg(input) {
        return;
    }
    let names = "hex triangle polar sphere weave 3d cylinder torus mobius cube";
    let mut options = ReadOptions::default();
    options.shape = names.split(' ').nth(input.len() % 10).and_then(|name| name.parse().ok());
    read_and_exercise(input, options);
}

/// A maze's rows are the same whether it is streamed or read whole.
fn rows(input: &[u8]) {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Links);
    let open = || Reader::new(input, options.clone());
    let (Ok(mut streamed), Ok(mut whole)) = (open(), open()) else { return };
    while let Some(Streamed::Rows(mut rows)) = streamed.next_streamed() {
        let (mut cells, maze) = (Vec::new(), whole.next());
        let is_valid = loop {
            match rows.next_row() {
                Ok(Some(row)) => cells.push(row.to_vec()),
                end => break end.is_ok(),
            }
        };
        match maze {
            Some(Ok(Map::Maze(maze))) => assert!(is_valid && maze.rows().eq(&cells)),
            _ => return assert!(!is_valid),
        }
    }
}

/// Rules that ask for everything, for each way to divide the tiles and to join the levels.
static GAMES: LazyLock<[Arc<Game>; 6]> = LazyLock::new(|| {
    let rules = r#"rule = [
      { name = ["p*", "*start*"], is = "start" }, { name = "*e*", is = "goal" }, { class = "*", is = "item" },
      { property = { "*" = true }, is = "hazard" }, { id = "2-3", is = "ladder" }, { is = "solid" },
    ]"#;
    std::array::from_fn(|nth| {
        let game = format!("map = {{ divide = {}, world = {} }}\n{rules}", 1 + nth % 3, nth < 3);
        Arc::new(read_game(game.as_bytes()).expect("a sound game file"))
    })
});

/// A small level with keys, locks and exits, played in every way.
fn quests(input: &[u8]) {
    let rules = r##"map.tile = 16
    rule = [
      { name = "S", is = "start" }, { name = "G", is = "goal", needs = { c = "all" } },
      { name = ["k", "l", "c"], is = "item" }, { name = "j", is = "item", gives = { air-jumps = 1 } },
      { name = "K", is = "solid", until = "k", spends = true }, { name = "L", is = "hazard", until = "l" },
      { name = "B", is = "solid", needs = "l" }, { name = "X", is = "exit", at = "k" },
      { name = "H", is = "ladder" }, { name = "#", is = "solid" }, { name = "*", is = "open" },
    ]"##;
    if input.len() > 400 || may_be_svg(input) {
        return;
    }
    let view = ["side", "top"][input.len() % 2];
    let game = read_game(format!("map.view = '{view}'\n{rules}").as_bytes());
    let mut options = ReadOptions::default();
    options.game = Some(Arc::new(game.expect("a sound game file")));
    let file = LevelFile { path: "level".into(), bytes: Some(input.into()) };
    for (_, world) in read_worlds(&[file], Selection::Named(&[]), &options, || ()).worlds {
        _ = world.play().map(|mut play| (play.verdict(), play.route(), play.passages()));
    }
}

/// An editor's level: by those rules, and by its own draft.
fn levels(input: &[u8]) {
    if input.len().is_multiple_of(5) && !may_be_svg(input) {
        let mut options = ReadOptions::default();
        options.game = Some(Arc::clone(&GAMES[1]));
        return bake(input, options);
    }
    if may_be_svg(input) {
        return;
    }
    play(input, &GAMES[input.len() % GAMES.len()], ReadOptions::default(), is_chosen(input));
    let mut draft = GameDraft::default();
    if is_chosen(input) && draft.add_level(input, ReadOptions::default()).is_ok() {
        let game = read_game(draft.to_string().as_bytes()).expect("a draft loads");
        play(input, &Arc::new(game), ReadOptions::default(), true);
    }
}

/// A tileset or a template that a level refers to.
fn parts(input: &[u8]) {
    thread_local! {
        static FOLDER: TempDir = tempfile::tempdir().expect("a temporary folder");
    }
    let layer = r#"<layer name="a"><data encoding="csv">1,2,3,2147483649</data></layer>"#;
    let rest = if input.len().is_multiple_of(2) {
        r#"<tileset firstgid="1" source="part"/><objectgroup><object gid="2" x="3" y="9"/></objectgroup>"#
    } else {
        r#"<objectgroup><object template="part" x="3" y="9"/></objectgroup>"#
    };
    let level =
        format!(r#"<map width="2" height="2" tilewidth="8" tileheight="8">{rest}{layer}</map>"#);
    let mut options = ReadOptions::default();
    options.folder = Some(FOLDER.with(|folder| folder.path().to_owned()));
    FOLDER.with(|folder| fs::write(folder.path().join("part"), input)).expect("room for a file");
    play(level.as_bytes(), &GAMES[input.len() / 2 % GAMES.len()], options, is_chosen(input));
}

/// A scene, in a project whose one other file is the same scene.
fn godot(input: &[u8]) {
    thread_local! {
        static PROJECT: TempDir = tempfile::tempdir().expect("a temporary folder");
    }
    let mut options = ReadOptions::default();
    options.format = Some(Format::Godot);
    if input.windows(4).any(|word| word == b"res:") {
        let folder = PROJECT.with(|folder| folder.path().to_owned());
        fs::write(folder.join("project.godot"), "").expect("room for a file");
        fs::write(folder.join("part.tscn"), input).expect("room for a file");
        options.folder = Some(folder);
    }
    if input.len().is_multiple_of(3) {
        return bake(input, options);
    }
    options.judges_level = input.len().is_multiple_of(2);
    play(input, &GAMES[input.len() / 6 % GAMES.len()], options, is_chosen(input));
}

/// A game file, put to a level in each format.
fn game(input: &[u8]) {
    const LEVELS: [&str; 3] = [
        "layer: a\nS.c.G\n#=H^#\n",
        include_str!("../../../fixtures/games/objects.tmx"),
        include_str!("../../../fixtures/games/mini.ldtk"),
    ];
    let Ok(game) = read_game(input) else { return };
    let level = LEVELS[input.len() % LEVELS.len()].as_bytes();
    play(level, &Arc::new(game), ReadOptions::default(), is_chosen(input));
}

fn legend(input: &[u8]) {
    let mut options = ReadOptions::default();
    options.legend = read_legend(input).ok();
    if options.legend.is_some() {
        read_and_exercise(b"-o?E\nXXS#\n", options);
    }
}

/// A file of segments, and queries at their own ends.
fn floors(input: &[u8]) {
    let Ok(segments) = read_segments(input) else { return };
    let floors = Floors::new(segments.clone());
    for (id, [left, right]) in segments.iter().map(|segment| segment.ends()).enumerate() {
        let is_floor = left.x != right.x;
        assert!(floors.on(left, Coordinate::ZERO).is_some() || !is_floor);
        assert_eq!(floors.within(right, left.y.max(-left.y)).contains(&id), is_floor);
        floors.below(right.mirrored(), left.x);
    }
}

/// What options take. A value that is printed reads back as itself.
fn values(input: &[u8]) {
    fn round_trip<T: std::str::FromStr + std::fmt::Display + PartialEq>(text: &str) {
        if let Ok(value) = text.parse::<T>() {
            assert!(value.to_string().parse().ok() == Some(value), "{text}");
        }
    }
    let text = String::from_utf8_lossy(input);
    round_trip::<Cell>(&text);
    round_trip::<Size>(&text);
    round_trip::<Pick>(&text);
    round_trip::<Numbering>(&text);
    _ = (text.parse::<Point>(), text.parse::<FrameRate>());
}
