//! Whatever parses must also draw, trace, solve and convert without a panic.

use std::io::sink;
use std::sync::Arc;

use mazekit::analyze::{Stats, longest_path, shortest_path};
use mazekit::draw::{DrawOptions, Label, Painter, Style};
use mazekit::format::{Format, GameAudit, Map, ReadOptions, Reader, View, Writer};
use mazekit::game::Game;
use mazekit::maze::{Cell, Shape};
use mazekit::platforms::{Graph, Movement, PlayOptions, Playthrough};
use mazekit::walls::{Connectivity, WallOptions, Walls};

/// Larger maps only slow the search down.
const MAX_CELLS: usize = 64;

thread_local! {
    static PAINTERS: std::cell::RefCell<[Painter; 3]> = [Style::Light, Style::Ascii, Style::Outline]
        .map(|style| {
            let mut options = DrawOptions::default();
            (options.style, options.label) = (style, (style == Style::Ascii).then_some(Label::Distance));
            Painter::new(options).expect("sound options")
        })
        .into();
}

/// The work on a map takes far longer than reading it, so one input in so many gets it.
const ONE_IN: u32 = 32;

pub fn is_chosen(input: &[u8]) -> bool {
    input.iter().copied().map(u32::from).sum::<u32>().is_multiple_of(ONE_IN)
}

pub fn read_and_exercise(input: &[u8], options: ReadOptions) {
    let Ok(reader) = Reader::new(input, options) else { return };
    for (count, map) in reader.enumerate() {
        assert!(count <= input.len(), "the reader makes no progress");
        match map {
            Ok(map) if count < 3 && is_chosen(input) => exercise(&map),
            Ok(_) => {}
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

/// Checks each level of an input by a game's rules, or only reads it.
pub fn play(input: &[u8], game: &Arc<Game>, mut options: ReadOptions, is_played: bool) {
    (options.game, options.view) = (Some(Arc::clone(game)), Some(View::Tiles));
    let Ok(reader) = Reader::new(input, options) else { return };
    for map in reader.take(3) {
        let Ok(Map::Tiles(map)) = map else { continue };
        let Ok(movement) = game.movement(&map) else { continue };
        if !is_played || map.size().area() > 4 * MAX_CELLS || movement.jump_height > 20.0 {
            continue;
        }
        let Ok(graph) = Graph::build(&map, &movement) else {
            continue;
        };
        if let Ok(play) = Playthrough::new(&map, &graph, game.play_options()) {
            GameAudit::new(String::new(), game.clone()).accept(
                "level",
                &map,
                &graph,
                &mut play.check(),
            );
        }
    }
}

/// Finds the colliders of the first level, in every form.
pub fn bake(input: &[u8], mut options: ReadOptions) {
    options.for_colliders();
    let first = Reader::new(input, options).ok().and_then(|mut reader| reader.next()?.ok());
    let Some(Map::Tiles(map)) = first else { return };
    if map.size().area() > 100 * MAX_CELLS {
        return;
    }
    let mut options = WallOptions::default();
    options.open = input.len().is_multiple_of(7);
    options.rectangles = true;
    options.convex = true;
    for component in Walls::find(&map, &options).components() {
        assert!(component.convex().all(|piece| (3..=8).contains(&piece.len())));
        assert!(!component.rectangles().is_empty());
    }
}

fn exercise(map: &Map) {
    let (size, is_square) = match map {
        Map::Maze(maze) => (maze.size(), maze.shape() == Shape::Square),
        Map::Tiles(tiles) => (tiles.size(), true),
        _ => return,
    };
    if size.area() > MAX_CELLS {
        return;
    }
    PAINTERS.with_borrow_mut(|painters| {
        for painter in painters {
            _ = (painter.text(&mut sink(), map), painter.svg(&mut sink(), map));
        }
    });
    let formats = [Format::Links, Format::Hex, Format::Blocks, Format::Tiles];
    for &format in if is_square { &formats[..] } else { &formats[..1] } {
        let mut text = Vec::new();
        Writer::new(format).lossy(true).write(&mut text, map).expect("these formats hold any map");
        let mut options = ReadOptions::default();
        options.format = Some(format);
        let back = Reader::new(&text[..], options).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        assert!(
            matches!(back.as_deref(), Ok([_])),
            "{format} does not read back: {back:?}\n{}",
            String::from_utf8_lossy(&text)
        );
    }

    let maze = map.clone().into_maze();
    let goals: Vec<_> = maze.notes().goals().collect();
    shortest_path(&maze, maze.notes().start().unwrap_or(Cell::new(0, 0)), &goals);
    let stats = Stats::of(&maze);
    assert_eq!(longest_path(&maze).is_none(), stats.loops > 0 || stats.cells == 0);
    let Ok(tiles) = map.clone().into_tiles() else { return assert!(!is_square) };
    let mut options = WallOptions::default();
    (options.connectivity, options.rectangles) = (Connectivity::Eight, true);
    Walls::find(&tiles, &options);
    let graph = Graph::build(&tiles, &Movement::default()).expect("the default movement");
    if let Some(start) = graph.far_left() {
        graph.route(start, &graph.far_right());
    }
    if let Ok(play) = Playthrough::new(&tiles, &graph, PlayOptions::default()) {
        play.check();
    }
}
