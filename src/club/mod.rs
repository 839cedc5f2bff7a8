//! Finds each member's exercises in their folder, runs those that are programs, and marks them.
//!
//! ```
//! use mazekit::club::{Club, Control, State};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("Braiding.txt"), "6 12\n3 9\n")?;
//! let club = Club::book();
//! let members = [club.member("ann", folder.path())?];
//! let marks = club.mark(&members, &Control::default());
//! assert_eq!((marks[0].exercise.as_str(), marks[0].state), ("braid", State::Ok));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod control;
mod exercise;
mod file;
mod folder;
mod mark;
mod marking;
mod member;
mod names;
mod process;
mod program;
mod runs;
mod sign;
mod workspace;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rayon::prelude::*;

pub use control::Control;
pub use exercise::Exercise;
pub use mark::{Mark, State};
pub use member::Member;

use self::marking::Marking;
use self::member::{Arrangement, Work};
use crate::input::ReadError;

/// The exercises that a club does, and what it says of its members' own files and commands.
#[derive(Debug, Clone, Default)]
pub struct Club {
    exercises: Vec<Exercise>,
    arrangements: BTreeMap<String, Arrangement>,
}

impl Club {
    /// All the exercises of *Mazes for Programmers*.
    #[expect(clippy::missing_panics_doc, reason = "the tests read the built-in file")]
    pub fn book() -> Self {
        let book = include_str!("book.toml").as_bytes();
        file::read(book, Vec::new()).map(Self::of).expect("the book is a sound club file")
    }

    /// Reads a club file, which picks from the book's exercises and adds its own.
    ///
    /// # Errors
    /// If it is no TOML, or has a key or a value that means nothing.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        file::read(input, Self::book().exercises).map(Self::of)
    }

    fn of((exercises, arrangements): file::Contents) -> Self {
        Self { exercises, arrangements }
    }

    /// In the order in which they are reported.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// The members of whom the club file says something.
    pub fn named_members(&self) -> impl Iterator<Item = &str> {
        self.arrangements.keys().map(String::as_str)
    }

    /// Finds what a member has handed in. It opens nothing outside their folder.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn member(&self, name: &str, folder: &Path) -> io::Result<Member> {
        Member::find(name, folder, &self.exercises, self.arrangements.get(name))
    }

    /// Marks all that was handed in, on all cores. The marks come member by member.
    pub fn mark(&self, members: &[Member], control: &Control) -> Vec<Mark> {
        let of_member = |member| Member::work(member).iter().map(move |work| (member, work));
        let all: Vec<_> = members.iter().flat_map(of_member).collect();
        let mark = |&(member, work): &(&Member, &Work)| {
            let mark = mark_work(member, work, control);
            control.count_mark();
            mark
        };
        all.par_iter().with_max_len(1).map(mark).collect()
    }
}

/// The worst mark of the files and of each program.
fn mark_work(member: &Member, work: &Work, control: &Control) -> Mark {
    let fresh = || Marking::new(member, work);
    let mut of_files = fresh();
    for path in work.files.iter().take_while(|_| !control.is_stopped()) {
        let file = File::open(member.folder().join(path)).map_err(ReadError::from);
        of_files.read(&path.to_string_lossy(), file);
    }
    let mut marks = Vec::new();
    // Without leave to run it, a program beside its own output is only the source of that.
    if control.timeout.is_some() || work.files.is_empty() {
        marks.extend(work.programs.iter().filter_map(|own| runs::mark(own, &fresh, control)));
    }
    // A sample that is right but small takes nothing from a program that was run enough.
    let has_run = marks.iter().any(|mark| mark.state == State::Ok);
    if !work.files.is_empty() {
        let mark = of_files.mark();
        if !(has_run && mark.state == State::Unsure && !of_files.has_doubt()) {
            marks.push(mark);
        }
    }
    let worst = marks.into_iter().rev().max_by_key(|mark| mark.state);
    worst.unwrap_or_else(|| {
        let names: Vec<_> = work.programs.iter().map(ToString::to_string).collect();
        let message = format!("{} printed no maze and wrote no picture", names.join(" and "));
        fresh().stated(State::Unsure, message)
    })
}
