//! The files in `fixtures/released` were written by the first release, and must open whole for ever.

use crate::support::{fixture, sh};

fn converted(name: &str, format: &str) -> String {
    sh(&format!("maze-convert --to {format} released/{name}")).clean()
}

/// Its lines, without the notes whose names are not among some.
fn keeping(text: &str, notes: &[&str]) -> Vec<String> {
    let is_kept = |line: &&str| line.split_once(':').is_none_or(|(name, _)| notes.contains(&name));
    let mut lines: Vec<String> = text.lines().filter(is_kept).map(Into::into).collect();
    let heading = lines.iter().take_while(|line| line.contains(':')).count();
    lines[..heading].sort();
    lines
}

#[test]
fn a_maze_has_its_walls_and_every_note_that_its_format_holds() {
    const ALL: &[&str] = &["algorithm", "seed", "braid", "start", "goal", "path"];
    let original = fixture("released/maze.links");
    for (formats, notes) in [
        ("links blocks tiles", ALL),
        ("hex", &["start", "goal", "path"]),
        ("json maz num grid png", &[]),
    ] {
        for format in formats.split(' ') {
            let read = converted(&format!("maze.{format}"), "links");
            assert_eq!(keeping(&read, ALL), keeping(&original, notes), "{format}");
        }
    }
}

#[test]
fn a_stream_has_all_its_mazes_and_their_openings() {
    for format in ["json", "hex", "blocks", "tiles"] {
        let read = converted(&format!("stream.{format}"), "links");
        assert_eq!(read, fixture("released/stream.links"), "{format}");
    }
}

#[test]
fn notes_items_and_layers_are_written_again_to_the_byte() {
    for name in ["notes.links", "level.tiles", "layers.tiles"] {
        let format = name.split_once('.').unwrap().1;
        assert_eq!(converted(name, format), fixture(&format!("released/{name}")));
    }
}

#[test]
fn a_drawing_has_its_walls_and_its_path_and_a_picture_its_walls() {
    let original = fixture("released/solved.links");
    for style in ["light", "rounded", "heavy", "double", "ascii", "blocks"] {
        assert_eq!(converted(&format!("solved.{style}.txt"), "links"), original, "{style}");
    }
    for name in ["drawn.png", "drawn.svg"] {
        assert_eq!(keeping(&converted(name, "links"), &[]), keeping(&original, &[]), "{name}");
    }
}
