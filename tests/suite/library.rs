//! What a user of the library relies on, beyond its doctests.

use mazekit::analyze::{Batch, Census, Claim, Ends, NoPath, Walk};
use mazekit::format::{ReadError, ReadOptions, Reader, Streamed, read_maze};
use mazekit::generate::Algorithm;
use mazekit::maze::{Cell, Maze};

use crate::support::{root, sh};

fn maze(text: &str) -> Maze {
    read_maze(text.as_bytes()).unwrap()
}

#[test]
fn a_maze_with_a_loop_passes_no_test_that_is_for_perfect_ones() {
    let (ring, mut batch, mut census) = (maze("6 12\n3 9\n"), Batch::default(), Census::default());
    assert!(batch.add(&ring).is_err() && census.add(&ring).is_err());
    assert!(batch.test(Algorithm::Prim, None).is_none() && batch.identify().is_empty());
    assert!(census.test().is_none());
    let evidence = Claim::Signature(Algorithm::Prim).check(&ring).unwrap_err();
    assert!(evidence.to_string().starts_with("the maze is not perfect: 1 loop"));
}

#[test]
fn why_there_is_no_path_is_a_value() {
    let maze = maze("2 8 0");
    let reason = |x| Walk::between(&maze, &Ends::given(&maze, None, &[Cell::new(x, 0)]).unwrap());
    assert_eq!(reason(2), Err(NoPath::CutOff { reached: 2 }));
    assert!(matches!(reason(3), Err(NoPath::Outside { end: "goal", .. })));
}

#[test]
fn rows_that_are_not_taken_are_still_checked_and_passed() {
    let text = "4\n1\n---\n4\n5\n0\n---\n2 8\n";
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default()).unwrap();
    let mut width = || match reader.next_streamed() {
        Ok(Some(Streamed::Rows(rows))) => Ok(Some(rows.width())),
        Ok(_) => Ok(None),
        Err(error) => Err(matches!(error, ReadError::Malformed(_))),
    };
    let found = [width(), width(), width(), width(), width()];
    assert_eq!(found, [Ok(Some(1)), Ok(Some(1)), Err(true), Ok(Some(2)), Ok(None)]);
}

#[test]
fn no_error_or_warning_about_a_fixture_names_a_flag() {
    let mut messages = Vec::new();
    for name in sh("find * -type f ! -name '*.tsv'").clean().lines() {
        let bytes = std::fs::read(root().join("fixtures").join(name)).unwrap();
        match Reader::new(&bytes[..], ReadOptions::default()) {
            Ok(mut reader) => {
                messages.extend(reader.by_ref().filter_map(|map| Some(map.err()?.to_string())));
                messages.extend(reader.take_warnings().iter().map(ToString::to_string));
            }
            Err(error) => messages.push(error.to_string()),
        }
    }
    assert!(messages.len() > 30, "{messages:#?}");
    let is_flag = |word: &str| {
        word.strip_prefix("--").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    messages.retain(|message| message.split(' ').any(is_flag));
    assert_eq!(messages, [""; 0]);
}
