//! What a user of the library relies on, beyond its doctests.

use mazekit::analyze::{Batch, Claim, End, Ends, NoPath, Walk};
use mazekit::check::{Answer, Demands, Detail, Judge};
use mazekit::format::{Format, ReadError, ReadOptions, Reader, Streamed, Writer, read_maze};
use mazekit::generate::Algorithm;
use mazekit::maze::{Cell, Maze};

use crate::support::{root, sh};

fn maze(text: &str) -> Maze {
    read_maze(text.as_bytes()).unwrap()
}

#[test]
fn a_maze_with_a_loop_passes_no_test_that_is_for_perfect_ones() {
    let ring = maze("6 12\n3 9\n");
    let mut batch = Batch::default();
    assert!(batch.add(&ring).is_err());
    assert!(batch.test(Algorithm::Prim, None).is_none() && batch.identify().is_empty());
    let mut demands = Demands::default();
    demands.uniform = true;
    let mut judge = Judge::new(demands);
    let mut tally = judge.tally();
    tally.add(&judge.check(ring.clone()).unwrap());
    let conclusion = tally.conclude(Detail::Answer);
    assert_eq!((conclusion.answer(), conclusion.findings.len()), (Answer::No, 0));
    let evidence = Claim::Signature(Algorithm::Prim).check(&ring).unwrap_err();
    assert!(evidence.to_string().starts_with("the maze is not perfect: 1 loop"));
}

#[test]
fn why_there_is_no_path_is_a_value() {
    let maze = maze("2 8 0");
    let reason = |x| Walk::between(&maze, &Ends::given(&maze, None, &[Cell::new(x, 0)]).unwrap());
    assert!(matches!(reason(2), Err(NoPath::CutOff { reached: 2, .. })));
    assert!(matches!(reason(3), Err(NoPath::Outside { end: End::Goal, .. })));
}

#[test]
fn rows_that_are_not_taken_are_still_checked_and_passed() {
    let text = "4\n1\n---\n4\n5\n0\n---\n2 8\n";
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default()).unwrap();
    let mut width = || match reader.next_streamed() {
        Some(Streamed::Rows(rows)) => Ok(Some(rows.width())),
        Some(Streamed::Whole(reading)) => Err(matches!(reading.map, Err(ReadError::Malformed(_)))),
        None => Ok(None),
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
                while let Some(reading) = reader.read() {
                    messages.extend(reading.map.err().map(|error| error.to_string()));
                    messages.extend(reading.provenance.remarks.iter().map(ToString::to_string));
                }
                messages.extend(reader.finish().remarks.iter().map(ToString::to_string));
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

#[test]
fn a_maze_that_has_failed_never_comes_to_a_valid_end() {
    let mut reader = Reader::new("4\n5\n0\n".as_bytes(), ReadOptions::default()).unwrap();
    let Some(Streamed::Rows(mut rows)) = reader.next_streamed() else { panic!("links") };
    let is_sound: Vec<_> = (0..4).map(|_| rows.next_row().is_ok()).collect();
    assert_eq!(is_sound, [true, true, false, false]);
}

#[test]
fn rows_that_were_not_begun_are_a_maze_of_their_own() {
    let (maze, mut writer, mut text) = (maze("2 8"), Writer::new(Format::Links), Vec::new());
    for _ in 0..2 {
        writer.write_row(&mut text, maze.rows().next().unwrap()).unwrap();
        writer.write_maze(&mut text, &maze).unwrap();
    }
    assert_eq!(String::from_utf8(text).unwrap(), ["2 8\n"; 4].join("---\n"));
}

#[test]
fn a_label_outside_the_maze_is_evidence() {
    let mut maze = maze("2 8");
    maze.notes_mut().add_label(Cell::new(2, 2), "0");
    let evidence = Claim::Distances.check(&maze).unwrap_err();
    assert_eq!(evidence.to_string(), "the label at (2,2) is outside the 2x1 grid");
}

#[test]
fn a_problem_gives_the_value_to_try() {
    let nsew = "6 12 10\n3 2 3\n1 5 9\n";
    let Err(ReadError::Malformed(problems)) = read_maze(nsew.as_bytes()) else { panic!() };
    assert_eq!(problems.hint().unwrap().advice(), Some("read it with --bits nsew"));
}
